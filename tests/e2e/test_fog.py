"""In fog, what a client must not know is never sent to it."""
import pytest

from wire import UNSEEN, maze, routes_from, start_race

SIDE, FOG = 8, 2
SEED = "swordfish"
FOGGY = {"fog": FOG, "maze": maze(SIDE, SEED)}


@pytest.fixture
def walls(race):
    """The foggy maze's walls, from a race on it in the clear."""
    return race(1, maze=FOGGY["maze"])[0].go["walls"]


def in_sight(walls, cell):
    return {c for c, route in routes_from(walls, SIDE, cell).items() if len(route) <= FOG}


def known(racer):
    return {cell: walls for cell, walls in enumerate(racer.walls) if walls != UNSEEN}


def sightings(member):
    return [pair for state in member.all_of("state") for pair in state[3]]


@pytest.mark.quick
def test_a_racer_is_sent_exactly_the_cells_that_came_into_sight(race, walls):
    ann, _ = race(2, **FOGGY)
    seen = in_sight(walls, ann.cell)
    for direction in ann.route(walls):
        assert known(ann) == {cell: walls[cell] for cell in seen}
        ann.walk([direction])
        seen |= in_sight(walls, ann.cell)
    ann.catch_up()
    assert ann.cell == ann.go["exit"] and set(known(ann)) == seen and len(seen) < len(walls)


def test_secrets_are_kept_until_the_race_is_over_for_everyone(gather, connect, walls):
    ann, bob = gather(2, **FOGGY)
    watcher = connect().join(ann.code, spectate=True)
    start_race(ann, bob, watcher)
    ann.walk(ann.route(walls))
    members = ann, bob, watcher, connect().join(ann.code)
    for member in members:
        member.send("list")
        member.catch_up()
    recorded = b"".join(member.received for member in members)

    bob.send("forfeit")
    results = watcher.expect("results")
    assert results["walls"] == walls and results["ranked"]
    for hidden in SEED.encode(), results["maze"].encode(), walls, b"par_ms":
        assert hidden not in recorded


def test_spectators_and_latecomers_see_no_walls_and_no_positions(gather, connect, walls):
    ann, bob = gather(2, **FOGGY)
    watcher = connect().join(ann.code, spectate=True)
    start_race(ann, bob, watcher)
    ann.walk(ann.route(walls)[:5])
    latecomer = connect().join(ann.code)
    ann.walk(ann.route(walls))
    for member in watcher, latecomer:
        assert member.all_of("state") == []
        assert not member.go.get("walls") and not member.go["others"]


def test_others_show_only_while_in_sight(race, walls):
    ann, bob = race(2, **FOGGY)
    assert bob.go["others"] == [[0, 0]]
    ann.walk(ann.route(walls)[:FOG])
    bob.expect("state", lambda state: state[3] == [[0, ann.cell]])
    ann.walk(ann.route(walls))
    bob.expect("state", lambda state: state[3] == [[0, None]])
    assert {cell for _, cell in sightings(bob)} <= in_sight(walls, 0) | {None}


def test_standings_do_not_tell_who_is_ahead(race, walls):
    ann, bob, cat = race(3, **FOGGY)
    ann.walk(ann.route(walls)[:-1])
    cat.send("forfeit")
    ahead, behind, _ = bob.expect("standings")["standings"]
    assert ahead == behind and ahead["status"] == "racing"


def test_resuming_gives_back_what_was_seen_and_no_more(race, connect, walls):
    ann, = race(1, **FOGGY)
    ann.walk(ann.route(walls)[:8])
    assert connect(session=ann.welcome["session"]).expect("go")["walls"] == ann.walls


def test_open_fog_shows_spectators_everything_and_is_unranked(gather, connect, walls):
    ann, = gather(1, **FOGGY, open_fog=True)
    watcher = connect().join(ann.code, spectate=True)
    start_race(ann, watcher)
    assert watcher.walls == walls and set(known(ann)) == in_sight(walls, 0)
    assert not ann.room["ranked"]

    ann.walk(ann.route(walls)[:8])
    watcher.expect("state", lambda state: state[3] == [[0, ann.cell]])
    assert ann.refusal("configure", {"open_fog": False}) == "out_of_turn"
    ann.walk(ann.route(walls))
    assert not ann.expect("results")["ranked"]


def test_there_is_no_fog_unless_asked_for(race):
    ann, = race(1, maze=maze(SIDE))
    assert ann.go["rules"]["fog"] == 0 and UNSEEN not in ann.walls
