"""Finding, entering and running a room."""
import re

import pytest

from wire import column, maze, start_race


def listing(player, **fields):
    player.send("list", fields)
    return player.expect("rooms")


def test_a_code_is_unmistakable_and_works_in_either_case(gather, connect):
    codes = {gather(1)[0].code for _ in range(30)}
    assert len(codes) == 30
    assert all(re.fullmatch("[2-9A-HJ-NP-Z]{6}", code) for code in codes), codes
    code = max(codes)
    assert connect().join(code.lower()).code == code


@pytest.mark.parametrize("code", ["K7F3XD", "K7F", ""])
def test_an_unknown_code_is_refused(connect, code):
    assert connect().refusal("join", {"code": code}) == "no_such_room"


@pytest.mark.quick
def test_a_private_room_is_unlisted_but_open_to_its_code(gather, connect):
    public, _ = gather(2)
    private, = gather(1, private=True)
    cat = connect()
    rooms = listing(cat)
    assert rooms["total"] == 1
    assert [(r["code"], r["racers"], r["phase"]) for r in rooms["rooms"]] == [
        (public.code, 2, "lobby")]
    assert len(cat.join(private.code).room["seats"]) == 2


def test_a_long_list_comes_in_pages(connect):
    codes = [connect(f"Host {i}").create().code for i in range(103)]
    cat = connect()
    first, second = listing(cat), listing(cat, offset=100)
    assert (first["total"], len(first["rooms"])) == (103, 100)
    assert sorted(column(first["rooms"] + second["rooms"], "code")) == sorted(codes)


def test_a_password_keeps_out_racers_and_spectators(gather, connect):
    ann, = gather(1, password="sesame")
    bob = connect()
    assert column(listing(bob)["rooms"], "locked") == [True]
    for spectate in False, True:
        request = {"code": ann.code, "spectate": spectate}
        assert bob.refusal("join", request) == "password_needed"
        assert bob.refusal("join", {**request, "password": "sesam"}) == "wrong_password"
    bob.join(ann.code, password="sesame")
    assert b"sesame" not in bob.received


def test_the_hosts_invite_lets_only_bots_in(gather, connect):
    ann, = gather(1, password="sesame")
    invite = ann.room["invite"]
    assert connect().refusal("join", {"code": ann.code, "password": invite}) == "wrong_password"
    bot = connect(bot=True).join(ann.code, password=invite)
    assert bot.seat(bot)["bot"] and invite.encode() not in bot.received


def test_a_quick_race_starts_when_two_have_met(gather, connect):
    other, = gather(1)
    ann, bob = connect(), connect()
    ann.send("quick")
    assert ann.seat(ann)["ready"] and ann.room["phase"] == "lobby"
    bob.send("quick")
    assert bob.expect("room", phase="countdown")["code"] == ann.code != other.code


def test_a_quick_race_skips_a_room_with_someone_who_is_not_ready(connect):
    ann, bob = connect(), connect()
    ann.send("quick")
    ann.send("ready", {"ready": False})
    assert not ann.seat(ann)["ready"]
    bob.send("quick")
    assert bob.expect("room")["code"] != ann.code


def test_the_race_waits_until_everyone_is_ready(gather):
    ann, bob, cat = gather(3)
    for racer, ready in (ann, True), (bob, True), (ann, False), (cat, True):
        racer.send("ready", {"ready": ready})
        assert racer.seat(racer)["ready"] == ready and racer.room["phase"] == "lobby"
    ann.send("ready", {"ready": True})
    assert len(bob.expect("go")["racers"]) == 3


def test_start_pressed_three_times_is_one_countdown(gather):
    ann, = gather(1, countdown_s=60)
    for _ in range(3):
        ann.send("start")
    ann.expect("room", phase="countdown")
    assert column(ann.all_of("error"), "code") == ["out_of_turn"] * 2
    assert column(ann.all_of("room"), "phase").count("countdown") == 1
    assert ann.room["round"] == 1


def test_a_countdown_can_be_cancelled(gather):
    ann, bob = gather(2, countdown_s=60)
    ann.send("start")
    bob.expect("room", phase="countdown")
    ann.send("cancel")
    bob.expect("notice", code="cancelled")
    assert column(bob.expect("room", phase="lobby")["seats"], "ready") == [False, False]


def test_a_rematch_has_a_new_maze_and_a_running_score(race):
    ann, bob = racers = race(2, maze=maze(6))
    ann.finish()
    bob.finish(late_ms=10)
    first, first_walls = bob.expect("results"), bob.walls
    assert column(first["racers"], "score") == [2, 1]

    for racer in racers:
        racer.send("ready", {"ready": True})
    for racer in racers:
        racer.expect("go", round=2)
    assert bob.walls != first_walls and not bob.room["seed_chosen"]
    ann.send("forfeit")
    bob.finish()
    second = bob.expect("results")
    assert second["maze"] != first["maze"]
    assert column(second["racers"], "status") == ["forfeited", "finished"]
    assert column(second["racers"], "points") == [0, 2]
    assert column(second["racers"], "score") == column(bob.all_of("room")[-1]["seats"], "score")
    assert column(second["racers"], "score") == [2, 3]


def test_newcomers_alone_cannot_start_a_rematch(race, connect):
    ann, = race(1, players=1)
    ann.finish()
    ann.expect("results")
    bob = connect().join(ann.code)
    bob.send("ready", {"ready": True})
    assert bob.seat(bob)["ready"] and (bob.room["phase"], bob.room["round"]) == ("results", 1)
    ann.send("ready", {"ready": True})
    assert len(bob.expect("go", round=2)["racers"]) == 2


def test_a_cancelled_race_keeps_its_finishers_places(race):
    ann, _ = race(2)
    ann.finish()
    ann.send("cancel")
    results = ann.expect("results", cancelled=True, ranked=True)["racers"]
    assert column(results, "status") == ["finished", "cancelled"]
    assert column(results, "place") == [1, None] and results[0]["time_ms"] == ann.stamp


def test_the_time_limit_ends_the_race(race):
    ann, = race(1, time_limit_s=1, lag_allowance_ms=0)
    result, = ann.expect("results")["racers"]
    assert (result["status"], result.get("place"), result["points"]) == ("timed_out", None, 0)


def test_a_kicked_racer_is_out_and_stays_out(race):
    ann, bob = race(2)
    assert ann.refusal("kick", {"player": ann.number}) == "no_such_player"
    ann.send("kick", {"player": bob.number})
    bob.expect("left", code="kicked")
    assert bob.refusal("join", {"code": ann.code}) == "kicked"
    ann.finish()
    assert column(ann.expect("results")["racers"], "status") == ["finished", "left"]


def test_only_the_host_runs_the_room(gather):
    ann, bob = gather(2)
    for request in ["start"], ["cancel"], ["configure", {}], ["kick", {"player": ann.number}]:
        assert bob.refusal(*request) == "not_host"


@pytest.mark.parametrize("depart", [
    lambda host: host.send("leave"), lambda host: host.send("bye"), lambda host: host.close(),
], ids=["leave", "bye", "drop"])
def test_the_next_person_takes_over_from_a_host_who_goes(gather, connect, depart):
    ann, = gather(1)
    connect(bot=True).join(ann.code)
    bob = connect().join(ann.code)
    depart(ann)
    assert bob.expect("room", host=bob.number)["invite"]
    bob.send("configure", {"step_ms": 25})
    start_race(bob)
    assert bob.go["rules"]["step_ms"] == 25 and len(bob.go["racers"]) == 2


@pytest.mark.parametrize("change", [
    {"step_ms": 9}, {"step_ms": 1001}, {"players": 65}, {"mode": "chess"}, {"fog": 33},
    {"maze": {"width": 1}}, {"maze": {"height": 257}}, {"maze": {"id": "nonsense"}},
], ids=str)
def test_bad_settings_change_nothing(gather, change):
    ann, = gather(1)
    before = ann.room["settings"]
    assert ann.refusal("configure", {"fog": 5, **change}) == "bad_settings"
    ann.send("configure", {})
    assert ann.expect("room")["settings"] == before


def test_the_widest_fog(race):
    ann, = race(1, fog=32)
    assert ann.go["rules"]["fog"] == 32


@pytest.mark.parametrize("side", [2, 256])
def test_the_smallest_and_the_largest_maze(race, side):
    ann, = race(1, maze=maze(side))
    assert len(ann.walls) == side * side and ann.go["exit"] == side * side - 1


def test_chat_reaches_the_room_and_nobody_else(gather, connect):
    ann, = gather(1)
    watcher, outsider = connect("Zoë").join(ann.code, spectate=True), gather(1)[0]
    watcher.send("say", {"text": "¡vamos! 迷路"})
    line = {"player": watcher.number, "name": "Zoë", "text": "¡vamos! 迷路"}
    assert ann.expect("chat") == watcher.expect("chat") == line
    assert outsider.all_of("chat") == []


def test_chat_is_plain_short_and_unhurried(gather):
    ann, = gather(1)
    for text in " ", "\x1b[2J", "two\nlines", "\u202eright to left", "x" * 601:
        assert ann.refusal("say", {"text": text}) == "bad_message"
    for _ in range(60):
        ann.send("say", {"text": "x" * 600})
    ann.expect("error", code="too_much_chat")
    assert 20 <= len(ann.all_of("chat")) < 60


def test_a_room_takes_64_racers_and_the_65th_can_watch(gather, connect):
    racers = gather(64, maze=maze(2))
    host, extra = racers[0], connect()
    assert extra.refusal("join", {"code": host.code}) == "room_full"
    extra.join(host.code, spectate=True)
    assert extra.refusal("role", {"spectate": False}) == "room_full"

    # Reading all that each of them is sent would keep the rest silent for too long.
    start_race(host)
    steps = [[direction, 10 * i] for i, direction in enumerate(host.route(), 1)]
    for racer in racers:
        racer.send("move", 1, 1, steps)
    results = extra.expect("results")["racers"]
    assert column(results, "status") == ["finished"] * 64
    assert len(set(column(results, "letter"))) == len(set(column(results, "colour"))) == 64


def test_roles_change_between_races(gather):
    ann, bob = gather(2)
    bob.send("role", {"spectate": True})
    assert bob.refusal("ready", {"ready": True}) == "spectator"
    start_race(ann, bob)
    assert bob.go.get("you") is None and bob.room["spectators"] == 1
    assert bob.refusal("role", {"spectate": False}) == "out_of_turn"
    ann.finish()
    bob.send("role", {"spectate": False})
    assert bob.seat(bob)
    start_race(ann, bob)
    assert bob.go["you"] == 1


def test_a_latecomer_watches_and_is_in_the_next_race(race, connect):
    ann, = race(1)
    bob = connect().join(ann.code)
    assert bob.expect("go").get("you") is None
    ann.walk(ann.route()[:2])
    bob.expect("state", lambda state: state[3] == [[0, ann.cell]])
    ann.finish()
    assert len(bob.expect("results")["racers"]) == 1
    start_race(ann, bob)
    assert bob.go["you"] == 1


def test_every_spectator_of_a_large_audience_sees_the_last_step(connect):
    racer = connect().create(maze=maze(12))
    audience = [connect().join(racer.code, spectate=True) for _ in range(150)]
    start_race(racer, *audience)
    route = racer.route()
    for way, leaver in zip(route[:10], audience[::15]):
        racer.step(way)
        leaver.send("leave")
        audience.remove(leaver)
    racer.walk(route[10:11])
    for spectator in audience:
        spectator.expect("state", lambda state: state[3] == [[0, racer.cell]])
