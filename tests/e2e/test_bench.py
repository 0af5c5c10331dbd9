"""mazerace bench: that what it reports is what happened."""
import json
import resource
import signal
from collections import Counter

import pytest

from programs import BUILD, address_of, complaint_of, output_of, run, wait_for


def bench(server, *options, players=4, step_ms=20):
    return json.loads(output_of("bench", server.address, "--players", players, "--seconds", 1,
                                "--step-ms", step_ms, "--json", *options))


def sent(proxy, kind):
    return [message for message in proxy.messages if message[0] == kind]


def steps_through(proxy):
    return [step for move in sent(proxy, "move") for step in move[3]]


def test_it_counts_every_accepted_step_and_times_the_real_round_trip(server, start_proxy):
    proxy = start_proxy(server, round_trip_ms=60)
    report = bench(proxy, players=10)
    assert report["moves"] == len(steps_through(proxy)) > 0
    assert (report["errors"], report["rooms"], sent(proxy, "error")) == (0, 2, [])
    assert 60 <= report["ack_p50_ms"] <= report["ack_p99_ms"] <= report["ack_max_ms"]
    assert report["age_p50_ms"] >= 60


def test_races_end_are_saved_and_follow_one_another(server, start_proxy, start_client):
    proxy = start_proxy(server)
    load = start_client("bench", proxy.address, "--players", 40, "--room-size", 1, "--seconds", 600,
                        "--step-ms", 200, "--json")
    second = wait_for(lambda: [go for _, go in sent(proxy, "go") if go["round"] == 2], "a rematch")
    assert 45000 <= second[0]["par_ms"] <= 75000
    load.process.send_signal(signal.SIGINT)
    report = json.loads(load.line())
    assert load.wait() == 0
    assert report["saved"] == report["races"] >= 1
    assert sent(proxy, "results")[0][1]["racers"][0]["status"] == "finished"


def test_steps_are_spread_over_the_pace(server, start_proxy):
    proxy = start_proxy(server)
    bench(proxy, players=8, step_ms=400)
    phases = Counter(stamp % 400 for _, stamp in steps_through(proxy))
    assert len(phases) >= 6


@pytest.mark.parametrize("options", [["--fog", 6], ["--tls"], ["--spectators", 3, "--idle", 3]])
def test_other_kinds_of_load(server, options):
    report = bench(server, *options)
    assert report["errors"] == 0 and report["moves"] > 0 and report["age_p99_ms"] > 0


def test_batches_carry_several_steps_and_lose_none(server, start_proxy):
    proxy = start_proxy(server)
    report = bench(proxy, "--batch", 4)
    assert report["moves"] == len(steps_through(proxy))
    assert report["messages"] < report["moves"] * 0.7


def test_the_table_for_people(server):
    text = output_of("bench", server.address, "--players", 2, "--seconds", 1)
    assert "of 25 at full pace" in text and "Errors  0" in text and "Answer to a move" in text


def test_a_server_that_goes_away_is_reported_with_the_figures(server, start_client):
    load = start_client("bench", server.address, "--players", 3, "--seconds", 600, "--json")
    wait_for(lambda: "1 s:" in load.errors(), "the load to run")
    assert server.stop() == 0
    load.process.send_signal(signal.SIGINT)
    assert json.loads(load.line())["errors"] >= 3
    assert load.wait() == 1 and "shutting down" in load.errors()


def test_it_says_when_all_race_again_after_a_restart(server, start_client):
    load = start_client("bench", server.address, "--players", 3, "--seconds", 600, "--json")
    wait_for(lambda: "1 s:" in load.errors(), "the load to run")
    server.process.send_signal(signal.SIGUSR2)
    wait_for(lambda: "racing again: 3\n" in load.errors(), load.errors)
    load.process.send_signal(signal.SIGINT)
    assert json.loads(load.line())["errors"] == 3  # the lost connections


def test_a_second_interrupt_does_not_lose_the_figures(server, start_proxy, start_client):
    proxy = start_proxy(server, round_trip_ms=200)
    load = start_client("bench", proxy.address, "--players", 1, "--seconds", 600, "--json")
    wait_for(lambda: sent(proxy, "move"), "the load to run")
    load.process.send_signal(signal.SIGINT)
    wait_for(lambda: sent(proxy, "bye"), "the load to leave")
    load.process.send_signal(signal.SIGINT)
    assert json.loads(load.line())["moves"] > 0
    assert load.wait() == 0


@pytest.mark.server("--max-connections", 5)
def test_a_full_server_is_no_measurement(server):
    assert "full" in complaint_of("bench", server.address, "--players", 8)


def test_no_server_and_too_few_descriptors(unused_port):
    address = address_of(unused_port)
    assert "cannot reach a server" in complaint_of("bench", address)
    assert "ulimit -n" in complaint_of(
        "bench", address, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64)))


@pytest.mark.parametrize("options, cause", [
    (["--players", 0], "--idle"), (["--players", "many"], "--players"), (["--seconds", 0], "1 to"),
    (["--step-ms", 5], "10 to 1000"), (["--players", 60000, "--idle", 1], "together")])
def test_wrong_usage(unused_port, options, cause):
    done = run("bench", address_of(unused_port), *options)
    assert done.returncode == 2 and cause in done.stderr


@pytest.mark.needs("bench_floor")
def test_the_floor_takes_the_same_load(start_server):
    floor = start_server(program=BUILD / "tests" / "bench" / "bench_floor")
    report = bench(floor, step_ms=10)
    floor.stop()
    assert report["errors"] == 0 and report["moves"] > 0 and report["age_p99_ms"] is None


@pytest.mark.needs("bench_websocket_load")
def test_the_same_load_can_come_by_websocket(start_server):
    server = start_server("--http", "127.0.0.1:0", "--web-play")
    done = run("bench", server.web.removeprefix("http://"), "--players", 4, "--seconds", 1,
               "--json", program=BUILD / "tests" / "bench" / "bench_websocket_load")
    report = json.loads(done.stdout)
    assert report["errors"] == 0 and report["moves"] > 0
