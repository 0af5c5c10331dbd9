"""The server judges every step, and keeps the maze to itself until go."""
import pytest

from wire import EAST, NORTH, SOUTH, WEST, column, maze, routes_from, start_race


def refusal_of(racer, direction, stamp):
    """Takes a step that must be refused, and must leave the racer where it was."""
    cell = racer.cell
    racer.move([direction, stamp])
    error = racer.expect("error")
    assert (error["about"], error["seq"], error["cell"]) == ("move", racer.seq, cell)
    assert error["round"] == racer.go["round"] and not error["fatal"]
    racer.catch_up()
    assert racer.cell == cell
    return error["code"]


@pytest.mark.quick
def test_a_wall_refuses_a_step(race):
    ann, = race(1)
    # With no loops, some cell above the bottom row has a wall to its south.
    routes = routes_from(ann.walls, 4, ann.cell)
    cell = next(c for c in routes if 0 < c < 12 and ann.walls[c] & SOUTH)
    ann.walk(routes[cell])
    assert ann.cell == cell
    assert refusal_of(ann, SOUTH, ann.stamp + 10) == "wall"


@pytest.mark.parametrize("direction, code", [
    (NORTH, "off_grid"), (WEST, "off_grid"),
    (0, "bad_direction"), (SOUTH | EAST, "bad_direction"), (16, "bad_direction"),
    (256 + EAST, "bad_direction"),
])
def test_a_step_needs_a_direction_that_stays_on_the_grid(race, direction, code):
    ann, = race(1)
    assert refusal_of(ann, direction, 10) == code


@pytest.mark.parametrize("stamp, code", [
    (0, "too_fast"), (10, "too_fast"), (19, "too_fast"),
    (60000, "ahead_of_clock"), (2**32 - 1, "ahead_of_clock"),
])
def test_a_stamp_keeps_to_the_pace_and_the_clock(race, stamp, code):
    ann, = race(1)
    ann.walk(ann.route()[:1])
    assert refusal_of(ann, ann.route()[0], stamp) == code

    ann.finish()
    results = ann.expect("results")
    assert column(results["racers"], "time_ms") == [results["par_ms"]]


@pytest.mark.quick
def test_the_whole_route_at_once_does_not_finish(race):
    ann, = race(1, step_ms=1000, maze=maze(8))
    ann.move(*([direction, 1000 * i] for i, direction in enumerate(ann.route(), 1)))
    assert ann.expect("error")["code"] == "ahead_of_clock"
    assert not ann.all_of("results") and ann.cell != ann.go["exit"]


def test_a_step_stamped_after_the_time_limit_is_refused(race):
    ann, = race(1, time_limit_s=1)
    ann.wait_until(1001)
    assert refusal_of(ann, ann.route()[0], 1001) == "past_limit"


def test_steps_after_a_finish_or_a_forfeit_are_refused(race):
    ann, bob, _ = race(3)
    ann.finish()
    bob.send("forfeit")
    assert refusal_of(ann, NORTH, ann.stamp + 10) == "not_racing"
    assert refusal_of(bob, bob.route()[0], 10) == "not_racing"


def test_those_who_only_watch_cannot_step(race, connect):
    ann, = race(1)
    step = "move", 1, 1, [[ann.route()[0], 10]]
    assert connect().join(ann.code, spectate=True).refusal(*step) == "spectator"
    assert connect().join(ann.code).refusal(*step) == "not_racing"
    assert connect().refusal(*step) == "not_in_room"


def test_steps_are_numbered_without_gaps_and_judged_once(race):
    ann, = race(1)
    first, second = ann.route()[:2]
    for seq in 0, 2:
        assert ann.refusal("move", 1, seq, [[first, 10]]) == "bad_seq"
    ann.walk([first])
    ann.send("move", 1, 1, [[first, 10], [second, 20]])
    ann.expect("state", lambda state: state[1] == 2)
    assert len(ann.route()) == ann.go["par_ms"] // 10 - 2
    assert len(ann.all_of("error")) == 2


def test_no_step_is_taken_before_go(gather):
    ann, = gather(1, countdown_s=60)
    assert ann.refusal("move", 0, 1, [[EAST, 10]]) == "not_started"
    ann.send("start")
    ann.expect("room", phase="countdown")
    ann.send("move", 1, 1, [[EAST, 10], [SOUTH, 20]])
    assert ann.expect("error", code="not_started")["cell"] == 0


def test_moves_of_the_last_round_are_ignored_in_the_rematch(race):
    ann, = race(1)
    ann.finish()
    start_race(ann)
    ann.send("move", 1, 1, [[ann.route()[0], 10]])
    assert ann.catch_up() == []
    ann.finish()
    results = ann.expect("results", round=2)
    assert column(results["racers"], "steps") == [results["par_ms"] // 10]


def test_a_finishing_step_after_a_cancel_records_nothing(race, connect):
    ann, bob = race(2)
    *most, last = bob.route()
    bob.walk(most)
    ann.send("cancel")
    bob.expect("results")
    assert refusal_of(bob, last, bob.stamp + 10) == "race_over"

    results = connect().join(ann.code, spectate=True).expect("results")
    assert results["cancelled"] and not results["ranked"]
    for racer in results["racers"]:
        assert (racer["status"], racer.get("time_ms"), racer["score"]) == ("cancelled", None, 0)


def test_nobody_gets_the_maze_the_seed_or_the_id_before_go(gather, connect):
    secret = maze(8, seed="swordfish")
    ann, bob = gather(2, countdown_s=60, maze=secret)
    watcher, stranger = connect().join(ann.code, spectate=True), connect()
    ann.send("start")
    ann.expect("room", phase="countdown")
    resumed = connect(session=bob.welcome["session"])
    stranger.send("list")
    for member in ann, watcher, stranger, resumed:
        member.catch_up()
    before_go = b"".join(member.received for member in (ann, watcher, stranger, resumed))
    assert watcher.room["seed_chosen"] and resumed.room["seed_chosen"]

    ann.send("cancel")
    ann.send("configure", {"countdown_s": 0})
    start_race(ann)
    ann.send("cancel")
    maze_id = ann.expect("results")["maze"]
    for hidden in b"swordfish", maze_id.encode(), ann.go["walls"], b"walls", b"par_ms":
        assert hidden not in before_go


def test_a_maze_chosen_by_id_is_announced_but_not_named(race, gather):
    ann, = race(1)
    ann.finish()
    maze_id = ann.expect("results")["maze"]
    _, bob = racers = gather(2, maze={"id": maze_id})
    assert bob.room["seed_chosen"]
    start_race(*racers)
    assert bob.walls == ann.walls and maze_id.encode() not in bob.received


def test_rooms_without_a_seed_get_different_mazes(race):
    ann, bob = (race(1, maze=maze(12, seed=None))[0] for _ in range(2))
    assert not ann.room["seed_chosen"] and ann.walls != bob.walls
