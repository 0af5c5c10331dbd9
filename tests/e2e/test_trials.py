"""Time trials: restarts, splits, reviews, ghosts and LiveSplit files."""
import xml.etree.ElementTree as ElementTree
from itertools import accumulate

import pytest

import replay_file
from programs import BRISK_BOARD, complaint_of, output_of
from quest import OPPOSITE
from records import chart_with_id, ranking_on, time_of
from wire import column, maze, offsets, routes_from

pytestmark = pytest.mark.on_both_databases


def checkpoint_steps(route_steps):
    """How many steps of a shortest route lead to each checkpoint."""
    count = min(5, route_steps)
    return [route_steps - route_steps * (count - 1 - index) // count for index in range(count)]


def run_with_pauses(player, pauses):
    """Takes a shortest route, pausing at the start of each segment. Returns the splits due."""
    route = player.route()
    ends = checkpoint_steps(len(route))
    for first, end, pause in zip([0, *ends], ends, pauses):
        player.walk(route[first:end], pause)
    return [end * 10 + lost for end, lost in zip(ends, accumulate(pauses))]


def splits_of(player):
    return [split["time_ms"] for split in player.all_of("split")]


def test_a_restart_skips_the_countdown_and_keeps_a_chosen_maze(sign_in):
    ann = sign_in("Ann").create(mode="solo", countdown_s=60)
    ann.send("restart")
    first = ann.expect("go")
    ann.walk(ann.route()[:2])
    again = ann.restart()
    assert (again["walls"], again["cell"], again["seq"]) == (first["walls"], first["start"], 0)
    ann.finish()
    assert time_of(ann.expect("results")) == first["par_ms"]
    assert ann.restart()["walls"] == first["walls"]
    assert column(ann.get("history")["rows"], "status") == ["finished", "forfeited"]
    assert ann.get("targets")["attempts"] == 2


def test_a_restart_right_behind_the_finish_loses_no_result(sign_in):
    ann = sign_in("Ann").begin_trial()
    for direction in ann.route():
        ann.step(direction)
    par_ms = ann.restart()["par_ms"]
    assert ann.get("targets")["record_ms"] == par_ms


def test_only_a_trial_restarts_and_it_seats_one(race, connect):
    racer, = race(1)
    assert racer.refusal("restart") == "not_a_trial"
    assert racer.refusal("get_targets") == "out_of_turn"
    runner = connect().create(mode="solo")
    assert connect().refusal("join", {"code": runner.code}) == "room_full"
    assert connect().join(runner.code, spectate=True).refusal("restart") == "spectator"


@pytest.mark.parametrize("settings", [
    {"maze": maze(2)}, {"maze": maze(5)}, {"maze": {**maze(6), "loops": 100}},
], ids=["short", "plain", "loops"])
@pytest.mark.quick
def test_splits_come_at_even_distances_from_the_exit(sign_in, settings):
    ann = sign_in("Ann").begin_trial(**settings)
    due = run_with_pauses(ann, [7, 0, 31, 0, 2])
    assert splits_of(ann) == due
    assert [(s["index"], s["of"]) for s in ann.all_of("split")] == [
        (index, len(due)) for index in range(len(due))]


def test_a_longer_way_round_a_loop_passes_every_checkpoint(sign_in):
    ann = sign_in("Ann").begin_trial(maze={**maze(6, "b"), "loops": 50})
    width, goal, shortest = ann.go["width"], ann.go["exit"], ann.route()
    ways = []
    for cell in accumulate((offsets(width)[way] for way in shortest[:-1])):
        blocked = bytearray(ann.walls)
        blocked[cell] = 15
        ways.append(routes_from(blocked, width, 0).get(goal, []))
    longest = max(ways, key=len)
    assert len(longest) > len(shortest)
    ann.walk(longest)
    review = ann.expect("review")
    splits = splits_of(ann)
    assert splits == sorted(set(splits)) and len(splits) == 5 and splits[-1] == ann.stamp
    assert review["wrong_turns_ms"] == (len(longest) - len(shortest)) * 10


def test_in_fog_splits_are_live_only_on_a_maze_that_the_player_chose(sign_in):
    ann = sign_in("Ann").begin_trial(fog=1, maze=maze(4, seed=None))
    trail = []  # A search in depth, which needs only the walls of the cell that it is in.
    visited = {ann.cell}
    while ann.cell != ann.go["exit"]:
        assert [message for message in ann.history if message[0] == "split"] == []
        untried = [way for way, offset in offsets(4).items()
                   if not ann.walls[ann.cell] & way and ann.cell + offset not in visited]
        trail += untried[:1]
        ann.walk(untried[:1] or [OPPOSITE[trail.pop()]])
        visited.add(ann.cell)
    maze_id = ann.expect("results")["maze"]
    assert len(splits_of(ann)) == 5

    bob = sign_in("Bob").begin_trial(fog=1, maze={"id": maze_id})
    bob.walk(bob.route(chart_with_id(maze_id)["walls"])[:-1])
    assert len(splits_of(bob)) == 4


def test_the_review_adds_up_to_the_time(sign_in):
    ann = sign_in("Ann").begin_trial(maze=maze(5), lag_allowance_ms=0)
    route = ann.route()
    ann.walk(route[:3], late_ms=45)
    turned_at = ann.cell
    ann.walk([OPPOSITE[route[2]], OPPOSITE[route[1]]])
    ann.walk(route[1:3], late_ms=30)
    ann.walk(route[3:-1], late_ms=8)
    ann.wait_until(ann.stamp + 60)
    ann.finish()
    review, results = ann.expect("review"), ann.expect("results")
    assert review["worst"] == [
        {"kind": "wrong_turn", "cell": turned_at, "at_ms": 75, "lost_ms": 70, "steps": 4},
        {"kind": "hesitation", "cell": 0, "at_ms": 0, "lost_ms": 45, "steps": 0},
        {"kind": "hesitation", "cell": turned_at, "at_ms": 145, "lost_ms": 8, "steps": 0}]
    assert (review["wrong_turns"], review["hesitations"]) == (1, 2) and review["late_ms"] >= 49
    lost_ms = review["wrong_turns_ms"] + review["hesitations_ms"] + review["late_ms"]
    assert results["par_ms"] + lost_ms == time_of(results) == splits_of(ann)[-1]


@pytest.fixture
def practised(sign_in):
    """Ann, after three attempts, with her best splits and her best segments."""
    ann = sign_in("Ann").begin_trial()
    attempts = []
    for pauses in [9, 9, 9, 9, 9], [30, 1, 30, 30, 2], [3]:
        attempts.append(run_with_pauses(ann, pauses))
        ann.restart()
    lengths = [[end - start for start, end in zip([0, *splits], splits)] for splits in attempts]
    segments = [min(run[index] for run in lengths if index < len(run)) for index in range(5)]
    return ann, attempts[0], segments


def test_targets_have_the_best_run_and_the_best_segments_of_any(practised):
    ann, best, segments = practised
    targets = ann.get("targets")
    assert (targets["attempts"], targets["round"], targets["record_ms"]) == (3, 4, best[-1])
    assert column(targets["splits"], "best_ms") == best
    assert column(targets["splits"], "segment_ms") == segments


def test_the_livesplit_file_has_those_times(server, practised, tmp_path):
    ann, best, segments = practised
    wanted = ["splits", server.address, "--name", "ann", *BRISK_BOARD]
    output_of(*wanted, "--id", ann.get("targets")["board"]["id"], "-o", tmp_path / "ann.lss")
    run = ElementTree.parse(tmp_path / "ann.lss").getroot()
    assert (run.tag, run.get("version"), run.findtext("AttemptCount")) == ("Run", "1.7.0", "3")
    # LiveSplit's parser refuses a file that lacks one of these.
    assert {part.tag for part in run} >= {
        "GameIcon", "GameName", "CategoryName", "Offset", "AttemptCount", "Segments"}
    for path, times in [("SplitTimes/SplitTime[@name='Personal Best']", best),
                        ("BestSegmentTime", segments)]:
        assert [time.text for time in run.findall(f"Segments/Segment/{path}/RealTime")] == [
            f"00:00:{ms / 1000:010.7f}" for ms in times]
    assert "no splits yet" in complaint_of(*wanted, "--preset", "easy")


def test_the_ghosts_are_ones_own_best_and_the_record(sign_in):
    ann, bob = sign_in("Ann"), sign_in("Bob")
    for player, late_ms in (ann, 30), (ann, 20), (ann, 40), (bob, 5):
        player.run_trial(late_ms)
    ghosts, route = ann.begin_trial().get("targets")["ghosts"], ann.route()
    assert [(ghost["name"], ghost["is_record"]) for ghost in ghosts] == [
        ("Ann", False), ("Bob", True)]
    for ghost, late_ms in zip(ghosts, (20, 5)):
        steps = replay_file.inputs({**ghost, "rules": ann.go["rules"], "players": [ghost]})
        assert [(step.what, step.stamp) for step in steps] == [
            (way, late_ms + 10 * number) for number, way in enumerate(route, 1)]
        assert ghost["time_ms"] == ann.go["par_ms"] + late_ms


@pytest.mark.parametrize("preset, steps", [
    ("easy", 30), ("normal", 43), ("hard", 100), ("marathon", 410), ("circuit", 130)])
def test_first_sight_mazes_differ_and_have_equal_par(connect, preset, steps):
    ann = connect().begin_trial(maze={"preset": preset})
    starts = [ann.go, ann.restart(), ann.restart()]
    assert len(set(column(starts, "walls"))) == 3
    assert column(starts, "par_ms") == [steps * 10] * 3 and len(ann.route()) == steps


def test_a_maze_is_first_sight_only_once(sign_in):
    ann = sign_in("Ann")
    first = ann.run_trial(late_ms=20, maze={"preset": "easy"})
    assert first["board"]["preset"] == "easy"
    assert ann.begin_trial(maze={"preset": "easy"}).get("targets")["ghosts"] == []
    ann.leave()
    ghost, = ann.begin_trial(maze={"id": first["maze"]}).get("targets")["ghosts"]
    assert ghost["time_ms"] == time_of(first)
    for learnt in ann.end_trial(), ann.run_trial(maze={"preset": "easy", "seed": "known"}):
        assert learnt["board"]["id"] == learnt["maze"]
        assert ranking_on(ann, learnt["board"]) == [(1, "Ann")]
    assert column(ann.get("board", board=first["board"])["rows"], "run") == [first["run"]]
