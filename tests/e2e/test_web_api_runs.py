"""The web's routes for one saved game: its summary, its replay and its playback."""
import os
import sqlite3
import zlib
from contextlib import closing
from itertools import accumulate

import pytest

import replay_file
from quest import COOP, OPPOSITE, OTHER_GATES, start_pair
from records import BRISK_RULES, replay_of, verdict_on
from web_api import WITH_WEB, read, refusal_of, reply_to
from wire import DAILY, WAIT, column, maze, offsets, start_race

SUMMARY = "run", "date", "mode", "rules", "ranked", "maze", "players"
MIB = 1024 * 1024


@pytest.fixture
def server(start_server, wall_clock):
    wall_clock.set("2031-03-09 23:00")
    return start_server(*WITH_WEB, env=wall_clock.environment)


@pytest.fixture
def rewrite(server, data):
    """Changes the only saved replay, since such long games would take hours to play."""
    def change(**changes):
        with closing(sqlite3.connect(data / "records.db")) as database, database:
            (file,), = database.execute("SELECT file FROM replays")
            file = replay_file.write({**replay_file.read(file), **changes})
            database.execute("UPDATE replays SET file = ?", [file])
        return file
    return change


def summary_of(file):
    return {key: replay_file.read(file)[key] for key in SUMMARY}


def cells_along(go, directions):
    return list(accumulate(map(offsets(go["width"]).get, directions), initial=go["start"]))


def test_a_run_gives_its_summary_and_its_replay(server, sign_in, tmp_path):
    run = sign_in("<i>Ann</i>").run_trial()["run"]
    reply = reply_to(server, f"runs/{run.upper()}/replay")
    assert reply.body == replay_of(server, run)
    assert f'"{run}.replay"' in reply.headers["Content-Disposition"]
    (tmp_path / "saved").write_bytes(reply.body)
    assert verdict_on(tmp_path / "saved")["run"] == run
    assert read(server, f"runs/{run}") == read(server, f"runs/{run.upper()}/") == summary_of(
        reply.body)


@pytest.mark.parametrize("fog", [0, 2])
@pytest.mark.quick
def test_the_playback_of_a_race_is_what_was_played(server, gather, fog):
    racers = winner, strayer, idler = gather(3, fog=fog)
    start_race(*racers)
    unfogged, = gather(1)
    start_race(unfogged)
    route = winner.route(unfogged.walls)
    detour = [route[0], OPPOSITE[route[0]]]
    winner.walk(route, late_ms=7)
    strayer.walk(detour)
    for racer in strayer, idler:
        racer.send("forfeit")
    results = winner.expect("results")

    playback = read(server, f"runs/{results['run']}/playback")
    assert playback.items() >= read(server, f"runs/{results['run']}").items()
    for key in "width", "height", "start", "exit":
        assert playback[key] == winner.go[key]
    assert bytes(playback["walls"]) == unfogged.walls and playback["par_ms"] == results["par_ms"]
    assert playback["route"] == cells_along(winner.go, route)
    tracks = playback["tracks"]
    assert column(tracks, "cells") == [cells_along(winner.go, way) for way in (route, detour, [])]
    assert column(tracks, "at_ms") == [[0, *range(17, winner.stamp + 1, 10)], [0, 10, 20], [0]]
    assert column(tracks, "wrong_steps") == [[], [2], []]  # The strayer gave up in a wrong turn.
    assert [(review["wrong_turns_ms"], review["hesitations_ms"])
            for review in column(tracks, "review")] == [(0, 7), (10, 0), (0, 0)]
    assert tracks[0]["ended_ms"] == results["racers"][0]["time_ms"]
    assert playback["length_ms"] == max(column(tracks, "ended_ms"))
    assert not {"story", "features"} & playback.keys()


def test_the_playback_of_a_quest_tells_the_explorers_story(server, gather):
    pair = start_pair(*gather(2, **COOP))
    pair.navigator.send("lever", {"open": pair.open})  # It does not move, so it is no news.
    pair.pull_lever(OTHER_GATES[pair.open])
    pair.take(WAIT)
    pair.get_caught()
    playback = read(server, f"runs/{pair.win()['run']}/playback")

    assert playback["features"] == pair.navigator.all_of("chart")[0]["features"]
    explorer, navigator = playback["tracks"]
    assert explorer["cells"] == [turn.place.cell for turn in pair.log]
    assert explorer["wrong_steps"] == [] and "review" not in explorer
    assert navigator["cells"] == [playback["start"]]
    story, scenes = playback["story"], pair.explorer.all_of("scene")
    for key in "event", "news", "text", "now", "keys":
        assert column(story, key) == column(scenes, key)
    assert column(story, "at_ms") == sorted(column(story, "at_ms"))
    assert [entry["at_ms"] for entry in story if entry["event"] != "lever"] == explorer["at_ms"]
    assert story[0]["open"] == OTHER_GATES[story[1]["open"]]
    end = pair.navigator.all_of("journey")[-1]
    assert end["penalty_ms"] > 0
    assert all(story[-1][key] == end[key] for key in ("open", "turns", "penalty_ms"))


def test_the_daily_maze_is_kept_back_until_the_day_ends(server, sign_in, wall_clock):
    ann = sign_in("Ann")
    run = ann.run_trial(**DAILY)["run"]
    for route in "", "/replay", "/playback":
        status, code, message = refusal_of(server, f"runs/{run}{route}")
        assert (status, code) == (403, "secret_maze") and "2031-03-10 00:00" in message
    for route in "board", "boards", "history":
        body = reply_to(server, route, name="Ann", day="today", **BRISK_RULES).body
        assert b"Ann" in body and b"m1-" not in body

    wall_clock.set("2031-03-10 00:00:01")
    maze_id = read(server, "board", day="yesterday", **BRISK_RULES)["maze"]
    assert read(server, f"runs/{run}")["maze"] == maze_id
    assert read(server, f"runs/{run}/playback")["walls"] == list(ann.go["walls"])


def test_a_large_replay_comes_whole_or_is_refused(server, sign_in, rewrite):
    run = sign_in("Ann").run_trial(maze=maze(2))["run"]
    file = rewrite(inputs=os.urandom(300_000))
    assert reply_to(server, f"runs/{run}/replay").body == file
    status, code, message = refusal_of(server, f"runs/{run}/playback")
    assert (status, code) == (500, "bad_record") and "inputs are damaged" in message

    file = rewrite(inputs=bytes(8 * MIB))
    assert read(server, f"runs/{run}") == summary_of(file)
    for route in "replay", "playback":
        status, code, message = refusal_of(server, f"runs/{run}/{route}")
        assert (status, code) == (422, "too_large") and f"replay get SERVER {run}" in message

    rewrite(mode=None)
    assert refusal_of(server, f"runs/{run}")[:2] == (500, "bad_record")


def paced(fields, ways, times):
    """The first player repeats these steps at full pace, and then gives up."""
    steps = len(ways) * times
    rules = {**fields["rules"], "time_limit_ms": 7_200_000}
    clock, number = bytearray(), steps * rules["step_ms"] << 3 | replay_file.CLOCK
    while number:
        clock.append(number & 0x7F | (0x80 if number > 0x7F else 0))
        number >>= 7
    journal = bytes(map(replay_file.DIRECTIONS.index, ways)) * times + clock + bytes(
        [replay_file.EVENTS.index("forfeit") << 3 | replay_file.EVENT])
    first, *others = fields["players"]
    return {"rules": rules, "inputs": zlib.compress(journal),
            "players": [{**first, "steps": steps}, *others]}


def give_up(server, player):
    player.send("forfeit")
    run = player.expect("results")["run"]
    return run, replay_file.read(reply_to(server, f"runs/{run}/replay").body)


def test_a_playback_has_up_to_500000_steps(server, race, rewrite):
    racer, = race(1)
    there_and_back = [racer.route()[0], OPPOSITE[racer.route()[0]]]
    racer.walk(there_and_back)
    run, fields = give_up(server, racer)
    rewrite(**paced(fields, there_and_back, 250_000))
    assert len(read(server, f"runs/{run}/playback")["tracks"][0]["cells"]) == 500_001
    rewrite(**paced(fields, there_and_back, 250_001))
    status, _, message = refusal_of(server, f"runs/{run}/playback")
    assert status == 422 and "500000 steps" in message and "mazerace replay watch" in message


def test_a_story_has_up_to_20000_scenes(server, gather, rewrite):
    pair = start_pair(*gather(2, **COOP))
    pair.take(WAIT)
    run, fields = give_up(server, pair.explorer)
    rewrite(**paced(fields, [WAIT], 20_000))
    status, _, message = refusal_of(server, f"runs/{run}/playback")
    assert status == 422 and "20000 scenes" in message
