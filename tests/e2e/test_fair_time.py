"""Neither ping nor a stall decides a race."""
import time

import pytest

from programs import brisk
from wire import column, start_race

# A route has at least 38 steps at this size, so the race lasts over one and a half seconds.
LONG = {"side": 20, "step_ms": 40}


@pytest.mark.parametrize("play", [
    [*brisk(8), "--strategy", "optimal"],
    [*brisk(6), "--strategy", "explorer", "--skill", "easy", "--bot-seed", "same"],
    # The width that the room screen offers at this pace.
    [*brisk(4, step_ms=150), "--strategy", "optimal", "--fog", 3],
], ids=["optimal", "explorer", "fog"])
def test_ping_does_not_change_the_time(server, start_proxy, start_bot, play):
    bots = [start_bot(start_proxy(server, round_trip_ms=ping).address, "--create", *play)
            for ping in (0, 200)]
    near, far = (bot.result() for bot in bots)
    assert near["status"] == far["status"] == "finished"
    assert near["steps"] == far["steps"]
    assert abs(near["time_ms"] - far["time_ms"]) <= 20


def test_with_no_allowance_the_time_is_the_servers(server, start_proxy, start_bot):
    proxy = start_proxy(server, round_trip_ms=200)
    result = start_bot(proxy.address, "--create", *brisk(allowance=0)).result()
    assert result["time_ms"] >= result["par_ms"] + 199


def test_a_stall_in_mid_race_costs_nothing(server, start_proxy, start_bot):
    proxy = start_proxy(server, stall_at_ms=100)
    bot = start_bot(proxy.address, "--create", *brisk(**LONG, allowance=1000))
    proxy.wait_for_stamp(1400)
    proxy.release()
    result = bot.result()
    assert result["time_ms"] == result["par_ms"] > 1400


@pytest.mark.quick
def test_a_cut_connection_resumes_and_loses_no_step(server, start_proxy, start_bot):
    proxy = start_proxy(server, round_trip_ms=40, stall_at_ms=100)
    bot = start_bot(proxy.address, "--create", *brisk(20))
    proxy.wait_for_stamp(300)
    proxy.cut()
    result = bot.result()
    assert proxy.connections == 2
    assert result["time_ms"] == result["par_ms"] == result["steps"] * 10


def test_a_cut_in_fog_resumes_and_finishes(server, start_proxy, start_bot):
    proxy = start_proxy(server, stall_at_ms=100)
    bot = start_bot(proxy.address, "--create", *brisk(8), "--fog", 3)
    proxy.wait_for_stamp(100)
    proxy.cut()
    assert bot.result()["status"] == "finished" and proxy.connections == 2


def test_a_late_finish_is_forgiven_only_the_allowance(gather):
    ann, = gather(1, lag_allowance_ms=300)
    asked_at = time.monotonic()
    start_race(ann)
    arrival = ann.go["par_ms"] + 800
    ann.wait_until(arrival)
    ann.finish()
    time_ms = ann.expect("results")["racers"][0]["time_ms"]
    # The server's clock started after she asked, and before her own.
    assert arrival - 1 <= time_ms + 300 <= (time.monotonic() - asked_at) * 1000 + 1


def test_a_place_is_open_until_the_allowance_has_passed(race):
    ann, bob, watcher = race(3, lag_allowance_ms=2000)
    ann.finish(late_ms=50)
    first = watcher.expect("standings")["standings"][0]
    assert (first["place"], first["final"]) == (1, False)

    bob.finish()  # He arrives second, with the earlier stamps.
    assert column(watcher.expect("standings")["standings"], "place") == [2, 1, None]
    final = watcher.expect("standings", lambda fields: fields["standings"][0]["final"])
    assert column(final["standings"], "place") == [2, 1, None]
    assert column(final["standings"], "final") == [True, True, False]


def test_equal_times_share_a_place(race):
    ann, bob, cat = race(3)
    cat.finish(late_ms=1)
    ann.finish()
    bob.finish()
    results = ann.expect("results")
    par = results["par_ms"]
    assert column(results["racers"], "time_ms") == [par, par, par + 1]
    assert column(results["racers"], "place") == [1, 1, 3]
    assert bob.expect("results") == cat.expect("results") == results
