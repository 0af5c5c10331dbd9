"""Co-op on the wire: its rules, its roles, and what each member is kept from knowing."""
import pytest

from programs import wait_for
from quest import COOP, OTHER_GATES, Pair, start_pair
from wire import EAST, NORTH, WAIT, column, maze

PENALTY_MS = 10000
FLARE_MS = 3000

# All that may reach the explorer before the end, besides `welcome`, `room` and the heartbeat.
HARMLESS = {
    "quest": {"round", "rules", "racers", "you", "seq", "stamp"},
    "journey": {"elapsed_ms", "paused", "penalty_ms", "turns", "flares"},
    "scene": {"seq", "event", "news", "text", "now", "landmark", "exits", "barriers", "keys"},
    "error": {"code", "message", "about", "fatal", "round", "seq"},
}
HIDDEN = {"seed", "id", "walls", "features", "cell", "start", "exit", "explorer", "trail"}


@pytest.fixture
def pair(gather):
    return start_pair(*gather(2, **COOP))


def roles(member):
    member.catch_up()
    return column(member.room["seats"], "role")


def field_names(value):
    if isinstance(value, dict):
        return set(value).union(*map(field_names, value.values()))
    return set().union(*map(field_names, value)) if isinstance(value, list) else set()


def before_the_end(member):
    """The end begins with the `chart` that has a trail."""
    ends = [i for i, (_, fields) in enumerate(member.history) if fields.get("trail")]
    return member.history[:ends[0]] if ends else member.history


def test_nothing_hidden_reaches_the_explorer_before_the_end(gather, connect):
    navigator, = gather(1, mode="coop", role="navigator", countdown_s=1,
                        maze={**maze(8, "topsecret"), "ends": "farthest"})
    first = connect().join(navigator.code)
    navigator.send("start")
    first.expect("room", phase="countdown")
    assert first.refusal("move", 1, 1, [[EAST, 10]]) == "not_started"
    pair = Pair(first, navigator)
    assert first.refusal("move", 1, 9, [[EAST, 10]]) == "bad_seq"
    assert pair.bump(3)[0] == "bad_direction"
    pair.go_to(pair.quest.locked)
    assert pair.bump(pair.quest.locked(pair.place)[0])[0] == "locked"
    navigator.send("flare")
    first.expect("scene", event="flare")
    pair.get_caught()
    first.close()
    navigator.expect("journey", paused=True)
    second = pair.explorer = connect(session=first.welcome["session"])
    assert second.expect("scene")["text"] == pair.log[-1].scene["text"]
    second.expect("journey", paused=False)
    assert "topsecret" in pair.win()["maze"]

    for connection in first, second:
        early = connection.received.partition(b"\x92\xa5chart")[0]
        for secret in b"topsecret", b"m1-", pair.quest.walls[:8]:
            assert secret not in early
        for kind, fields in before_the_end(connection):
            if kind not in ("ping", "pong"):
                assert field_names(fields) & HIDDEN == set(), kind
            if kind not in ("ping", "pong", "welcome", "room"):
                assert set(fields) <= HARMLESS[kind]


@pytest.mark.quick
def test_the_end_shows_both_the_map_and_the_path(pair):
    results = pair.win()
    assert results["par_ms"] == pair.explorer.stamp <= results["racers"][0]["time_ms"]
    assert (results["penalty_ms"], results["was_paused"], results["ranked"]) == (0, False, True)
    chart, = pair.explorer.all_of("chart")
    assert chart == pair.navigator.all_of("chart")[-1] and chart["walls"] == pair.quest.walls
    assert {cell for cell, sides in enumerate(chart["trail"]) if sides} == {
        turn.place.cell for turn in pair.log}


def test_the_navigator_is_not_told_where_the_explorer_is(pair):
    pair.get_caught()
    pair.navigator.step(EAST)
    assert "cell" not in pair.navigator.expect("error", code="wrong_role")
    pair.win()
    early = before_the_end(pair.navigator)
    assert "scene" not in [kind for kind, _ in early]
    assert field_names(early) & {"explorer", "trail"} == set()


def test_a_flare_shows_the_explorer_for_a_moment_and_three_are_all(pair):
    for left in 2, 1, 0:
        pair.navigator.send("flare")
        lit = pair.navigator.expect("journey", flares=left, explorer=pair.place.cell)
    assert pair.navigator.refusal("flare") == "no_flares"
    dark = pair.navigator.expect("journey", explorer=None)
    assert dark["elapsed_ms"] >= lit["elapsed_ms"] + FLARE_MS
    assert column(pair.explorer.all_of("scene"), "event").count("flare") == 3


def test_the_easy_setting_always_shows_the_explorer(gather):
    pair = start_pair(*gather(2, **COOP, show_explorer=True))
    assert not pair.win()["ranked"]
    shown = {j["turns"]: j.get("explorer") for j in pair.navigator.all_of("journey")}
    assert [*shown.values()] == [turn.place.cell for turn in pair.log]
    assert "explorer" not in field_names(before_the_end(pair.explorer))


@pytest.mark.parametrize("open_fog", [False, True])
def test_spectators_see_the_game_only_with_open_fog(gather, connect, open_fog):
    ann, bob = gather(2, **COOP, open_fog=open_fog)
    watcher = connect().join(ann.code, spectate=True)
    pair = start_pair(ann, bob, watcher)
    assert watcher.refusal("flare") == "spectator"
    assert pair.win()["ranked"] != open_fog
    watcher.expect("results")
    secrets = {"walls", "features", "explorer", "open", "text"}
    assert field_names(before_the_end(watcher)) & secrets == (secrets if open_fog else set())
    assert watcher.all_of("chart")[-1]["walls"] == pair.quest.walls


def test_walls_and_locked_doors_cost_no_turn(pair):
    code, scene = pair.bump(NORTH)
    assert code == scene["event"] == "wall" and "north" in scene["news"]
    pair.go_to(pair.quest.locked)
    way = pair.quest.locked(pair.place)[0]
    code, scene = pair.bump(way)
    colour = pair.quest.barriers[pair.place.cell, way]
    assert code == scene["event"] == "locked" and colour in scene["news"]
    assert {"direction": way, "colour": colour, "passable": False} in scene["barriers"]
    assert pair.win()["racers"][0]["steps"] == len(pair.log) - 1


def test_the_lever_opens_one_colour_of_gate_at_a_time(pair):
    pair.go_to(lambda place: pair.quest.gates(place.cell))
    way, colour = pair.quest.gates(pair.place.cell).popitem()
    pair.navigator.send("lever", {"open": pair.open})  # This moves nothing, so tells of nothing.
    pulls = [OTHER_GATES[pair.open], pair.open] + [OTHER_GATES[colour]] * (pair.open == colour)
    for opened in pulls:
        gate = {"direction": way, "colour": colour, "passable": opened == colour}
        assert gate in pair.pull_lever(opened)["barriers"]
    code, scene = pair.bump(way)
    assert code == scene["event"] == "gate_shut"
    assert pair.navigator.refusal("lever", {"open": "red"}) == "bad_message"


def test_the_lever_and_flares_are_a_navigators_alone(pair, race):
    for player in pair.explorer, *race(1):
        assert player.refusal("lever", {"open": "violet"}) == "wrong_role"
        assert player.refusal("flare") == "wrong_role"


def test_a_capture_keeps_the_keys_and_costs_time(pair):
    scene = pair.get_caught(with_key=True)
    assert scene["keys"] and scene["landmark"]
    assert pair.navigator.all_of("journey")[-1]["penalty_ms"] == PENALTY_MS
    results = pair.win()
    ours, theirs = column(results["racers"], "time_ms")
    assert results["penalty_ms"] == PENALTY_MS
    assert ours == theirs >= pair.explorer.stamp + PENALTY_MS


def test_the_clock_stands_while_a_partner_reconnects(pair, connect):
    pair.take(WAIT)
    pair.navigator.close()
    stopped_at = pair.explorer.expect("journey", paused=True)["elapsed_ms"]
    assert pair.bump(WAIT)[0] == "paused"
    wait_for(lambda: pair.explorer.clock() > stopped_at + 100, "time to pass")
    pair.navigator = connect(session=pair.navigator.welcome["session"])
    assert pair.navigator.expect("chart")["walls"] == pair.quest.walls
    assert pair.explorer.expect("journey", paused=False)["elapsed_ms"] == stopped_at
    assert pair.win()["was_paused"]


def test_the_game_waits_until_both_are_back(pair, connect):
    pair.explorer.close()
    pair.navigator.expect("journey", paused=True)
    pair.navigator.close()
    pair.navigator = connect(session=pair.navigator.welcome["session"])
    assert pair.navigator.refusal("lever", {"open": "violet"}) == "paused"
    assert pair.navigator.refusal("flare") == "paused"
    pair.explorer = connect(session=pair.explorer.welcome["session"])
    assert pair.explorer.expect("journey", paused=False)["flares"] == 3
    assert pair.win()["was_paused"]


def test_the_time_limit_ends_the_game_for_both(gather):
    pair = start_pair(*gather(2, **COOP, time_limit_s=1, lag_allowance_ms=0))
    assert column(pair.explorer.expect("results")["racers"], "status") == ["timed_out"] * 2


@pytest.mark.server("--grace", 1)
@pytest.mark.parametrize("goer", [0, 1], ids=["explorer", "navigator"])
@pytest.mark.parametrize("depart, status", [
    (lambda player: player.send("leave"), "left"),
    (lambda player: player.send("forfeit"), "forfeited"),
    (lambda player: player.close(), "left"),
], ids=["leave", "forfeit", "drop"])
def test_a_partner_who_goes_for_good_ends_the_game(pair, goer, depart, status):
    players = pair.explorer, pair.navigator
    depart(players[goer])
    statuses = column(players[1 - goer].expect("results")["racers"], "status")
    assert (statuses[goer], statuses[1 - goer]) == (status, "partner_left")


def test_roles_are_chosen_refused_and_swapped(gather, connect):
    ann, = gather(1, **COOP, role="navigator")
    bob = connect()
    assert ann.refusal("start") == "no_racers"
    assert bob.refusal("join", {"code": ann.code, "role": "navigator"}) == "role_taken"
    assert bob.refusal("join", {"code": ann.code, "role": "wizard"}) == "bad_role"
    assert bob.refusal("join", {"code": gather(1)[0].code, "role": "explorer"}) == "bad_role"
    assert roles(bob.join(ann.code)) == ["navigator", "explorer"]
    bob.send("ready", {"ready": True})
    bob.send("role", {"role": "navigator"})
    assert roles(bob) == ["explorer", "navigator"] and not bob.seat(bob)["ready"]
    start_pair(ann, bob)
    assert (ann.go["you"], bob.go["you"]) == (0, 1)
    assert bob.refusal("role", {"role": "explorer"}) == "out_of_turn"


def test_a_host_with_no_preference_gives_way(gather, connect):
    ann, = gather(1, **COOP)
    assert roles(connect().join(ann.code, role="explorer")) == ["navigator", "explorer"]


def test_a_rematch_swaps_the_roles_and_draws_a_new_maze(pair):
    first = pair.win()
    for player in pair.explorer, pair.navigator:
        player.send("ready", {"ready": True})
    assert pair.explorer.expect("quest", round=2)["you"] == 1
    assert Pair(pair.navigator, pair.explorer).win()["maze"] != first["maze"]


def test_coop_is_for_two(gather, connect):
    ann, _ = gather(2, **COOP)
    cat = connect()
    assert cat.refusal("join", {"code": ann.code}) == "room_full"
    assert cat.join(ann.code, spectate=True).refusal("role", {"spectate": False}) == "room_full"
    assert gather(3)[0].refusal("configure", {"mode": "coop"}) == "bad_settings"


@pytest.mark.parametrize("seed", [{"seed": "e2e"}, {}], ids=["chosen", "secret"])
def test_a_maze_with_no_room_for_a_quest_is_refused(gather, seed):
    ann, bob = gather(2, mode="coop", maze={"width": 2, "height": 2, "loops": 100, **seed})
    ann.send("start")
    assert "larger" in bob.expect("notice", code="no_maze")["message"]
    assert bob.expect("room")["phase"] == "lobby"


def test_the_prose_varies_with_the_seed_and_the_room(pair, gather):
    pair.win()
    texts = {turn.place.cell: turn.scene["text"] for turn in pair.log}
    assert all(turn.scene["text"] == texts[turn.place.cell] for turn in pair.log)
    assert len(set(texts.values())) > 0.9 * len(texts)
    entrances = [start_pair(*gather(2, mode="coop", maze=maze(8, seed))).log[0] for seed in "abcde"]
    assert len({turn.scene["text"].split(".")[0] for turn in entrances}) >= 4


def test_a_room_that_goes_back_to_racing_waits_for_everyone_again(gather):
    host, = gather(1)
    host.send("configure", {"mode": "coop"})
    host.expect("room", lambda room: room["settings"]["players"] == 2)
    host.send("configure", {"mode": "race"})
    room = host.expect("room", lambda room: room["settings"]["mode"] == "race")
    assert room["settings"]["players"] == 0
