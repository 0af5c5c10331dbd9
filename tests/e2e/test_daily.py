"""The daily maze: one for each UTC day, first attempts only, and secret until the day ends."""
import signal

import pytest

from programs import BRISK_BOARD, complaint_of, json_of, output_of
from records import BRISK_RULES, chart_with_id, ranking, ranking_on, verified
from wall_clock import seconds_at
from wire import DAILY, column

pytestmark = pytest.mark.on_both_databases

TODAY = {"day": "today", **BRISK_RULES}
TOKYO, LOS_ANGELES = "JST-9", "PST8"


@pytest.fixture
def serve_in(wall_clock, start_server):
    wall_clock.set("2031-03-09 23:00")
    return lambda zone, *options: start_server(*options, env={**wall_clock.environment, "TZ": zone})


@pytest.fixture
def server(serve_in):
    return serve_in(TOKYO)


def test_the_maze_changes_at_utc_midnight_and_only_then(serve_in, wall_clock, dial_to, tmp_path):
    def seen_on(server):
        player = dial_to(server).hello().begin_trial(**DAILY)
        closes_at = player.get("board", board=TODAY)["closes_at"]
        assert server.stop() == 0
        return player.go["walls"], closes_at

    walls, closes_at = seen_on(serve_in(TOKYO))
    assert closes_at == seconds_at("2031-03-10")
    assert seen_on(serve_in(TOKYO, "--data", tmp_path / "another"))[0] != walls
    wall_clock.set("2031-03-09 00:00:01")
    assert seen_on(serve_in(LOS_ANGELES)) == (walls, closes_at)
    wall_clock.set("2031-03-10 00:00:01")
    assert seen_on(serve_in(LOS_ANGELES))[0] != walls


@pytest.mark.quick
def test_only_the_first_attempt_is_ranked(server, sign_in, wall_clock):
    ann = sign_in("Ann")
    first, second = ann.run_trial(late_ms=50, **DAILY), ann.run_trial(**DAILY)
    assert (first["ranked"], second["ranked"]) == (True, False)
    sign_in("Bob").run_trial(late_ms=20, **DAILY)
    for zone in TOKYO, LOS_ANGELES:
        board = json_of("board", server.address, "--daily", *BRISK_BOARD,
                        env={**wall_clock.environment, "TZ": zone})
        assert ranking(board) == [(1, "Bob"), (2, "Ann")] and board[1]["run"] == first["run"]
    wall_clock.set("2031-03-10 00:00:01")
    assert ann.run_trial(**DAILY)["ranked"] and ranking_on(ann, TODAY) == [(1, "Ann")]


@pytest.mark.parametrize("look, ending", [
    ({}, "leave"), ({"step_ms": 20, "fog": 3}, "leave"), ({"private": True}, "cancel"),
], ids=["quit", "other rules", "cancelled"])
def test_a_look_at_the_maze_uses_up_the_attempt(sign_in, look, ending):
    sign_in("Ann").begin_trial(**DAILY, **look).send(ending)
    ann = sign_in("Ann")
    assert not ann.run_trial(**DAILY)["ranked"] and ranking_on(ann, TODAY) == []


def test_a_restart_or_a_crash_gives_no_second_first_attempt(server, serve_in, sign_in, sign_in_to):
    ann, bob = (sign_in(name).begin_trial(**DAILY) for name in ("Ann", "Bob"))
    assert ann.go["walls"] == ann.restart()["walls"] and not ann.end_trial()["ranked"]
    server.stop(signal.SIGKILL)
    assert not sign_in_to(serve_in(TOKYO), bob.welcome["name"]).run_trial(**DAILY)["ranked"]


def test_the_maze_is_kept_back_until_the_day_ends(server, sign_in, wall_clock):
    ann, bob = sign_in("Ann"), sign_in("Bob")
    results = ann.run_trial(**DAILY)
    run = results["run"]
    assert results["secret_until"] == seconds_at("2031-03-10")
    assert "2031-03-10 00:00" in complaint_of("replay", "get", server.address, run, "-o", "-")
    for player in ann, bob:
        assert player.refusal("get_replay", {"run": run, "offset": 1}) == "secret_maze"
        assert ranking_on(player, TODAY) == [(1, "Ann")] and player.get("boards")["boards"]
        for bests in False, True:
            assert column(player.get("history", name="Ann", bests=bests)["rows"], "run") == [run]
    assert bob.begin_trial(**DAILY).get("targets")["ghosts"] == []
    assert b"m1-" not in ann.received + bob.received and "m1-" not in server.errors()

    wall_clock.set("2031-03-10 00:00:01")
    maze_id = verified(server, run)["maze"]
    assert bytes(chart_with_id(maze_id)["walls"]) == ann.go["walls"]
    assert column(ann.get("history")["rows"], "maze") == [maze_id]
    assert maze_id in output_of("board", server.address, "--day", "yesterday", *BRISK_BOARD)


def test_nobody_can_watch_the_daily_maze(sign_in, connect):
    ann, watcher = sign_in("Ann").create(mode="solo"), connect()
    watcher.join(ann.code, spectate=True)
    assert ann.refusal("configure", {"daily": True}) == "bad_settings"
    watcher.leave()
    ann.send("configure", {"daily": True})
    ann.send("restart")
    ann.expect("go")
    assert watcher.refusal("join", {"code": ann.code, "spectate": True}) == "secret_maze"
    ann.finish()
    ann.send("configure", {"mode": "race"})
    ann.expect("room", lambda room: room["settings"]["mode"] == "race")
    assert watcher.refusal("join", {"code": ann.code}) == "secret_maze"


def test_a_run_across_midnight_counts_for_the_day_that_it_began(sign_in, wall_clock):
    ann = sign_in("Ann").begin_trial(**DAILY)
    wall_clock.set("2031-03-10 00:00:01")
    assert ann.end_trial()["board"]["day"] == "2031-03-09"
    assert ranking_on(ann, {**TODAY, "day": "yesterday"}) == [(1, "Ann")]
    assert ranking_on(ann, TODAY) == []


def test_the_first_request_after_a_night_asleep_is_of_the_new_day(sign_in, wall_clock):
    ann = sign_in("Ann")
    assert ann.get("board", board=TODAY)["board"]["day"] == "2031-03-09"
    wall_clock.set("2031-03-10 08:00")
    assert ann.get("board", board=TODAY)["board"]["day"] == "2031-03-10"
