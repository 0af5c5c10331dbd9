"""Statistics, the folded history, and the daily maze's streaks and line."""
import csv
import shutil
import sqlite3

import pytest

from programs import GOLDEN, complaint_of, json_of, output_of
from web_api import WITH_WEB, items_of, pages_of, read, refusal_of
from wire import DAILY, column, maze, routes_from, start_race

pytestmark = pytest.mark.on_both_databases

USUAL = {"step_ms": 80, "lag_allowance_ms": 400}
EASY = {"maze": {"preset": "easy"}, **USUAL}


@pytest.fixture
def server(wall_clock, start_server):
    wall_clock.set("2031-03-09 12:00")
    return start_server(*WITH_WEB, env=wall_clock.environment)


def give_up(player, times=1, **settings):
    player.begin_trial(**settings)
    for _ in range(times - 1):
        player.restart()
    player.send("forfeit")
    results = player.expect("results")
    player.leave()
    return results


def step_out_and_back(player):
    first = player.route()[0]
    there = next(cell for cell, way in routes_from(player.walls, player.go["width"],
                                                   player.cell).items() if way == [first])
    player.walk([first, routes_from(player.walls, player.go["width"], there)[player.cell][0]])


def test_races_and_trials_are_summed_up_with_where_their_time_went(server, sign_in):
    ann, bob = sign_in("Ann").create(**EASY), sign_in("Bob")
    start_race(ann, bob.join(ann.code))
    bob.send("forfeit")
    step_out_and_back(ann)
    ann.finish()
    race = ann.expect("results")
    ann.leave()
    trial = ann.run_trial(late_ms=480, **EASY)
    give_up(ann, 2, **EASY)
    ann.run_trial(maze={"preset": "easy"})  # Its pace is not the usual one.

    times = [results["racers"][0]["time_ms"] for results in (race, trial)]
    stats = ann.get("stats")
    assert stats == {
        "name": "Ann", "preset": "easy", "presets": [{"preset": "easy", "runs": 4}], "runs": 4,
        "finishes": 2, "finish_percent": 50, "best_ms": min(times), "average_ms": sum(times) // 2,
        "trend_ms": times, "daily": {"streak": 0, "longest_streak": 0},
        "lost": {"finishes": 2, "average_ms": 320, "wrong_turns_percent": 25,
                 "hesitation_percent": 75}}
    assert bob.get("stats")["finish_percent"] == 0
    command = ["stats", server.address, "--name", "Ann"]
    assert read(server, "stats", name="ann") == json_of(*command) == stats
    row, = csv.DictReader(output_of(*command, "--format", "csv").splitlines())
    assert (row["runs"], row["hesitation_percent"], row["streak"]) == ("4", "75", "0")
    assert "2 of 4 (50%)" in output_of(*command)


@pytest.mark.quick
def test_the_preset_is_the_last_played_and_private_runs_are_only_ones_own(server, sign_in):
    ann = sign_in("Ann")
    assert "preset" not in ann.get("stats")
    give_up(ann, **EASY)
    give_up(ann, 2, maze={"preset": "hard"}, private=True, **USUAL)
    own = ann.get("stats")
    assert (own["preset"], column(own["presets"], "runs")) == ("hard", [1, 2])
    assert ann.get("stats", preset="easy")["runs"] == 1
    for seen in sign_in("Bob").get("stats", name="Ann"), read(server, "stats", name="Ann"):
        assert (seen["preset"], seen["presets"]) == ("easy", [{"preset": "easy", "runs": 1}])
    assert read(server, "stats", name="Ann", preset="hard")["runs"] == 0


def test_a_wrong_question_is_told_why(server, sign_in, connect):
    assert sign_in("Ann").refusal("get_stats", {"preset": "tiny"}) == "bad_board"
    assert connect().refusal("get_stats", {}) == "no_such_player"
    assert refusal_of(server, "stats")[:2] == (400, "bad_parameter")
    assert refusal_of(server, "stats", name="Zed")[:2] == (404, "no_such_player")
    assert "nobody has claimed" in complaint_of("stats", server.address, "--name", "Zed")


def test_released_runs_count_but_have_no_losses(data, wall_clock, start_server):
    data.mkdir(parents=True)
    shutil.copyfile(GOLDEN / "records-v1.db", data / "records.db")
    with sqlite3.connect(data / "records.db") as database:
        database.executemany(
            "INSERT INTO runs SELECT id, ?, 0, 'solo preset normal 80 0 400 people', 1, 0,"
            " 'finished', 1, ? FROM players WHERE name = 'Zoë'",
            [(1000 + number, 9000 - 10 * number) for number in range(120)])
    database.close()
    wall_clock.set("2025-01-16 12:00")
    stats = json_of("stats", start_server(env=wall_clock.environment).address, "--name", "Zoë")
    assert stats["trend_ms"] == list(range(8800, 7800, -10)) and "lost" not in stats
    assert (stats["runs"], stats["average_ms"], stats["earlier_average_ms"]) == (120, 7855, 7955)
    assert (stats["daily"]["streak"], stats["daily"]["day"]) == (1, "2025-01-15")


@pytest.mark.quick
def test_restarts_fold_only_when_asked_and_pages_stay_right(server, sign_in):
    ann = sign_in("Ann")
    give_up(ann, 3)
    ann.run_trial()
    latest = give_up(ann, 2)["run"]
    give_up(ann, 4, maze=maze(5))
    give_up(ann)

    plain, folded = ann.get("history"), ann.get("history", fold=True)
    assert plain["total"] == 11 and "games" not in plain
    assert column(plain["rows"], "folded") == [None] * 11
    assert (folded["total"], folded["games"], folded["rows"][2]["run"]) == (5, 11, latest)
    assert column(folded["rows"], "folded") == [None, 4, 2, None, 3]
    for limit in 1, 2, 3:
        pages = pages_of(server, "history", name="Ann", fold="true", limit=limit)
        assert items_of(pages, "rows") == folded["rows"]

    command = ["history", server.address, "--name", "Ann"]
    assert "Games of Ann: 11" in output_of(*command) and "forfeited x4" in output_of(*command)
    assert output_of(*command, "--no-fold").count("forfeited") == 10
    assert len(json_of(*command)) == 11


def test_a_streak_is_the_days_in_a_row_with_a_finished_first_attempt(sign_in, wall_clock):
    def streaks_on(day):
        wall_clock.set(f"2031-{day} 12:00")
        daily = ann.get("stats")["daily"]
        assert ("line" in daily) == (daily["streak"] > 0)
        return daily["streak"], daily["longest_streak"]

    ann = sign_in("Ann")
    for before, day in enumerate(["03-30", "03-31", "04-01"]):
        assert streaks_on(day) == (before, before)
        ann.run_trial(**DAILY)
    assert streaks_on("04-02") == (3, 3)
    give_up(ann, **DAILY)
    ann.run_trial(**DAILY)
    assert streaks_on("04-02") == streaks_on("04-03") == (0, 3)
    ann.run_trial(**DAILY)
    assert (streaks_on("04-04"), streaks_on("04-05")) == ((1, 3), (0, 3))


def test_the_line_to_paste_holds_only_what_the_board_shows(sign_in):
    sign_in("Bob").run_trial(**DAILY)
    ann = sign_in("Ann")
    ann.run_trial(late_ms=120, **DAILY)
    ann.run_trial(**DAILY)
    assert ann.get("stats")["daily"]["line"] == (
        "mazerace daily 2031-03-09: 0:00.550 (par +0.120), rank 2 of 2, streak 1"
        " (solo, pace 10 ms, no fog, allowance 5000 ms)")
