"""The maze options in a room: the same mazes as offline, made without holding anyone up."""
import json

import pytest

from programs import run
from wire import maze, start_race

HOPELESS = {**maze(256), "route_min": 510, "route_max": 512}
BRISK = ["--countdown", 0, "--step-ms", 10]


def offline(*options):
    return json.loads(run("maze", "--format", "json", *options).stdout)


@pytest.mark.parametrize("options", [
    ["--preset", "easy", "--seed", "two words"],
    ["--algorithm", "mixed", "--size", "9×7", "--loops", "40%", "--ends", "random", "--seed", "a"],
    ["--algorithm", "eller", "--size", "8x8", "--route", "26-28", "--seed", "b"],
    ["--id", "m1-bt-8x4p50-x-r6"],
])
def test_a_room_races_the_maze_that_the_same_options_print(server, start_bot, options):
    result = start_bot(server.address, "--create", *BRISK, *options).result()
    printed = offline(*options)
    assert (result["maze"], result["steps"]) == (printed["id"], printed["stats"]["route_steps"])


def test_a_room_with_no_maze_options_is_normal(server, start_bot):
    results = [start_bot(server.address, "--create", *BRISK).result() for _ in range(3)]
    assert len({result["maze"] for result in results}) == 3
    for result in results:
        assert result["maze"].startswith("m1-mx-14x11-") and 41 <= result["steps"] <= 45


@pytest.mark.parametrize("preset, band", [
    ("easy", [5]), ("normal", [17, 18, 19]), ("hard", [46, 47, 48]), ("circuit", [21, 22, 23]),
])
def test_first_sight_mazes_need_about_the_same_decisions(connect, preset, band):
    player = connect().create(mode="solo", maze={"preset": preset})
    for results in player.run_set(*[None] * 6):
        assert offline("--id", results["maze"])["stats"]["decisions"] in band


@pytest.mark.parametrize("strategy", ["optimal", "explorer", "wall-follower"])
def test_every_bot_finds_an_exit_amid_loops(server, start_bot, strategy):
    bots = [start_bot(server.address, "--create", *BRISK, "--strategy", strategy, "--size", "6x6",
                      "--loops", 100, "--ends", "random", "--fog", fog, "--seed", seed)
            for seed in "abc" for fog in (0, 2)]
    assert [bot.result()["status"] for bot in bots] == ["finished"] * 6


def test_a_route_that_cannot_be_met_is_reported(server):
    done = run("bot", server.address, "--create", "--algorithm", "binary-tree", "--size", "4x4",
               "--route", "10-12")
    assert done.returncode == 1 and "could not be met" in done.stderr


def test_a_start_that_is_not_the_corner_waits_for_go(gather):
    host, = gather(1, countdown_s=60, maze={**maze(9), "ends": "random"})
    host.send("start")
    host.expect("room", phase="countdown")
    host.send("move", 1, 1, [[4, 10]])
    assert "cell" not in host.expect("error", code="not_started")


def test_long_searches_do_not_hold_up_another_room(gather):
    hosts = [gather(1, maze=HOPELESS)[0] for _ in range(5)]
    for host in hosts:
        host.send("start")
        host.expect("room", phase="preparing")
    start_race(*gather(1))
    assert [host.all_of("notice") for host in hosts] == [[]] * 5


@pytest.mark.tsan
def test_cancelled_searches_do_not_hold_up_another_room(gather):
    host, = gather(1, maze=HOPELESS)
    for _ in range(45):
        host.send("start")
        host.send("cancel")
    assert len(host.all_of("notice")) == 45
    other, = gather(1)
    start_race(other)
    assert other.all_of("go")
