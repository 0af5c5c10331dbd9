"""`mazerace bot`, and the example bot that is written from the protocol's manual."""
import ast
import json
import re
import sys
import time

import pytest

from programs import ROOT, Process, brisk, json_of, run
from wire import column, maze, start_race, token_for

EXAMPLE = ROOT / "docs" / "examples" / "bot.py"
STRATEGIES = ["optimal", "explorer", "wall-follower"]


def run_example(server, *room):
    done = run(EXAMPLE, server.host, server.port, *room, program=sys.executable)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_example_is_short_and_needs_only_msgpack():
    source = EXAMPLE.read_text()
    assert len(source.splitlines()) < 100
    nodes = list(ast.walk(ast.parse(source)))
    modules = {alias.name for n in nodes if isinstance(n, ast.Import) for alias in n.names}
    modules |= {n.module for n in nodes if isinstance(n, ast.ImportFrom)}
    assert modules - sys.stdlib_module_names == {"msgpack"}


@pytest.mark.quick
def test_the_example_finishes_alone(server):
    assert re.fullmatch(r"finished place 1 in \d+ ms\n", run_example(server))


def test_the_example_ties_with_the_optimal_bot_and_is_ranked(server, start_bot, monkeypatch):
    monkeypatch.setenv("MAZERACE_TOKEN", token_for("Python"))
    rival = start_bot(server.address, "--create", "--players", 2, *brisk(8))
    output = run_example(server, rival.event("room")["code"])
    assert output == f"finished place 1 in {rival.result()['par_ms']} ms\n"
    assert column(json_of("history", server.address, "--name", "Python", "--bests"), "place") == [1]


@pytest.mark.parametrize("fog", [1, 4])
def test_the_example_finishes_in_fog(server, start_bot, fog):
    rival = start_bot(server.address, "--create", "--players", 2, "--fog", fog, *brisk(8))
    assert run_example(server, rival.event("room")["code"]).startswith("finished")


def test_the_example_says_why_it_was_refused(server):
    done = run(EXAMPLE, server.host, server.port, "K7F3XD", program=sys.executable)
    assert done.returncode == 1 and "no room K7F3XD" in done.stderr


def test_the_example_is_ready_again_after_a_cancel_and_ends_when_kicked(server, gather, cleanup):
    ann, = gather(1, countdown_s=60)
    example = Process(sys.executable, EXAMPLE, server.host, server.port, ann.code)
    cleanup.callback(example.stop)
    ann.expect("room", lambda room: column(room["seats"], "ready") == [False, True])
    ann.send("start")
    ann.send("cancel")
    ann.expect("notice")
    room = ann.expect("room", lambda room: column(room["seats"], "ready") == [False, True])
    ann.send("kick", {"player": room["seats"][1]["player"]})
    assert example.wait() == 1 and "removed" in example.errors()


def test_json_has_the_promised_events_and_fields(server):
    done = run("bot", server.address, "--create", "--name", "Zoë", "--json", *brisk())
    assert (done.returncode, done.stderr) == (0, "")
    room, start, result = map(json.loads, done.stdout.splitlines())
    assert room == {"event": "room", "code": room["code"]} and len(room["code"]) == 6
    assert start == {"event": "start"}
    par = result["steps"] * 10
    assert result == {
        "event": "result", "name": "Zoë", "status": "finished", "place": 1, "time_ms": par,
        "par_ms": par, "steps": result["steps"], "maze": result["maze"], "run": result["run"],
        "ranked": True, "guest": False, "rank": 1, "personal_best": True, "unsaved": None,
    }
    assert len(result["run"]) == 26
    again = run("bot", server.address, "--create", "--id", result["maze"], "--json",
                "--step-ms", 10, "--countdown", 0)
    replayed = json.loads(again.stdout.splitlines()[-1])
    assert (replayed["maze"], replayed["par_ms"]) == (result["maze"], par)


@pytest.mark.parametrize("fog", [0, 1, 5])
def test_every_strategy_finishes_and_none_beats_par(server, gather, start_bot, fog):
    host, = gather(1, players=3, fog=fog, maze={**maze(6), "loops": 30})
    host.send("role", {"spectate": True})
    bots = [start_bot(server.address, "--room", host.code, "--strategy", s) for s in STRATEGIES]
    racers = {racer["name"]: racer for racer in host.expect("results")["racers"]}
    assert column(racers.values(), "bot") == [True] * 3
    for result in (bot.result() for bot in bots):
        assert result["status"] == "finished" and result["time_ms"] >= result["par_ms"]
        assert all(result[key] == racers[result["name"]][key] for key in ("place", "time_ms"))


def test_an_easy_explorer_is_slower_than_a_hard_one(server, start_bot):
    bots = [start_bot(server.address, "--create", *brisk(6), "--skill", skill, "--bot-seed", "s")
            for skill in ("easy", "hard")]
    easy, hard = (bot.result() for bot in bots)
    assert easy["time_ms"] > hard["time_ms"] > hard["par_ms"]


def test_a_bot_that_runs_out_of_time_has_no_place(server, start_bot):
    options = brisk(step_ms=1000, allowance=0)
    result = start_bot(server.address, "--create", *options, "--time-limit", 1).result()
    assert (result["status"], result["place"], result["time_ms"]) == ("timed_out", None, None)


def test_a_bot_that_comes_during_a_race_plays_the_next(server, race, start_bot):
    ann, = race(1)
    bot = start_bot(server.address, "--room", ann.code)
    bot.event("room")
    ann.finish()
    ann.send("ready", {"ready": True})
    ann.expect("go", round=2)
    ann.finish(late_ms=10)
    assert bot.result()["place"] == 1


def test_a_bot_that_is_refused_says_why(server, connect):
    ann = connect("Ann").create(password="sesame")
    for options, cause in [
        (["--room", ann.code], "password"),
        (["--room", ann.code, "--password", "wrong"], "password"),
        (["--room", "K7F3XD"], "no room K7F3XD"),
        (["--create", "--name", "ann"], "taken"),
    ]:
        done = run("bot", server.address, *options)
        assert (done.returncode, done.stdout) == (1, "") and cause in done.stderr


def test_a_kicked_bot_says_so(server, gather, start_bot):
    ann, = gather(1)
    bot = start_bot(server.address, "--room", ann.code.lower())
    seats = ann.expect("room", lambda room: len(room["seats"]) == 2)["seats"]
    ann.send("kick", {"player": seats[1]["player"]})
    assert bot.wait() == 1 and "removed" in bot.errors()


def test_a_stopped_bot_gives_up_its_seat(server, gather, start_bot):
    ann, = gather(1)
    bot = start_bot(server.address, "--room", ann.code)
    ann.expect("room", lambda room: len(room["seats"]) == 2)
    assert bot.stop() == 1
    assert ann.expect("room", lambda room: len(room["seats"]) == 1)["host"] == ann.number


def test_two_bots_play_a_whole_match(server, start_bot):
    host = start_bot(server.address, "--create", "--players", 2, "--first-to", 2, *brisk())
    guest = start_bot(server.address, "--room", host.event("room")["code"], "--match")
    for bot in host, guest:
        scores = [bot.event("match") for _ in range(2)]
        assert [(score["over"], score["rows"][0]["wins"]) for score in scores] == [
            (False, 1), (True, 2)]
        assert bot.wait() == 0


def test_a_bot_that_was_not_asked_for_a_match_plays_one_race(server, start_bot, connect):
    ann = connect("Ann").create(first_to=3, finish_window_s=1, lag_allowance_ms=0)
    bot = start_bot(server.address, "--room", ann.code)
    bot.event("room")
    start_race(ann)
    assert bot.result()["place"] == 1


def test_a_bot_lets_people_read_the_results_of_a_match(server, start_bot, connect):
    bot = start_bot(server.address, "--create", "--countdown", 2, "--first-to", 9, "--size", "3x3")
    ann = connect("Ann").join(bot.event("room")["code"])
    ann.expect("go")
    ann.finish()
    ann.expect("room", phase="results")
    shown = time.monotonic()
    ann.expect("room", phase="countdown")
    assert time.monotonic() - shown > 5


def test_play_without_a_terminal_ends_with_the_match():
    done = run("play", "--first-to", 3, "--bots", 1, "--strategy", "optimal", *brisk())
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("Go!") == 3
    assert re.search(r"The match is over\n 1 +3 wins", done.stdout)


def test_a_match_that_no_bot_can_finish_fails():
    done = run("play", "--first-to", 2, "--bots", 0, "--step-ms", 1000, "--time-limit", 1)
    assert done.returncode == 1 and "--time-limit" in done.stderr
