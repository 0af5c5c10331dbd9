"""/live: what a browser is told, and what it is not."""
import time

import pytest

from events import finish
from programs import wait_for
from web import BINARY, CLOSE, PING, metrics_of
from wire import column, maze, start_race


@pytest.fixture
def server(web_server):
    return web_server


@pytest.fixture
def watch(server, watch_live):
    return lambda member, **options: watch_live(server, f"room={member.code}", **options)


def told_since_go(spectator):
    """Without pings, and without the `room` that each join brings in its own time."""
    spectator.expect("results")
    told = [message for message in spectator.history if message[0] not in ("ping", "pong", "room")]
    return told[kinds_of(told).index("go"):]


def kinds_of(messages):
    return [message[0] for message in messages]


@pytest.mark.tsan
@pytest.mark.quick
def test_a_browser_gets_what_a_terminal_spectator_gets(gather, connect, watch):
    ann, bob = gather(2, maze=maze(6))
    terminal, browser = connect().join(ann.code, spectate=True), watch(ann)
    assert browser.expect("room")["seats"] == terminal.room["seats"]
    start_race(ann, bob)
    ann.send("say", {"text": "<b>hi</b>"})
    finish({ann: 0, bob: 30})
    told = told_since_go(browser)
    assert told == told_since_go(terminal)
    assert {"go", "chat", "state", "standings", "results"} <= set(kinds_of(told))


def test_a_snapshot_larger_than_a_frame_comes_whole(race, watch):
    ann, = race(1, maze=maze(256))
    assert watch(ann, receive_buffer=4096).expect("go")["walls"] == ann.walls


def test_a_bad_query_gets_an_error_and_a_close(server, watch_live):
    for query, code in [
            ("", "bad_parameter"), ("room=A&event=B", "bad_parameter"),
            ("room=" + "A" * 65, "bad_parameter"), ("room=%ff", "bad_parameter"),
            ("event=abcdef&stage=x", "bad_parameter"), ("event=abcdef&stage=9999", "bad_parameter"),
            ("room=", "no_such_room"), ("room=ABCDEF", "no_such_room"),
            ("event=abcdef&stage=1", "no_such_event")]:
        assert watch_live(server, query).last_words() == code, query


def test_private_and_locked_rooms_show_nothing(server, connect, watch, watch_live):
    unknown = watch_live(server, "room=ABCDEF")
    unknown.last_words()
    ann = connect("Annabel").create(private=True)
    bob = connect("Bobbette").create(password="swordfish")
    start_race(ann), start_race(bob)
    private, locked = watch(ann), watch_live(server, f"room={bob.code}&password=swordfish")
    assert (private.last_words(), locked.last_words()) == ("no_such_room", "password_needed")
    assert private.received == unknown.received
    assert kinds_of(locked.history) == ["error"] and b"Bobbette" not in locked.received


def test_a_room_that_turns_private_is_left_at_once(gather, watch):
    ann, = gather(1)
    browser = watch(ann)
    browser.expect("room")
    ann.send("configure", {"private": True})
    ann.send("say", {"text": "swordfish"})
    assert browser.last_words("left") == "private"
    assert b"swordfish" not in browser.received


def test_a_fogged_maze_stays_hidden_until_the_results(race, watch):
    foggy = maze(8, "swordfish")
    walls = race(1, maze=foggy)[0].go["walls"]
    ann, bob = race(2, fog=2, maze=foggy)
    browser = watch(ann)
    browser.expect("go")
    ann.walk(ann.route(walls))
    ann.send("say", {"text": "done"})
    browser.expect("chat")
    recorded, kinds = bytes(browser.received), kinds_of(browser.history)
    bob.send("forfeit")
    results = browser.expect("results")
    assert results["walls"] == walls and "state" not in kinds
    for hidden in b"swordfish", results["maze"].encode(), walls[:8], b"par_ms":
        assert hidden not in recorded


def test_an_events_delay_holds(web_host, watch_live):
    host = web_host
    event = host.create("knockout", roster=["Ann", "Bob"], spectators="1s")
    ann, bob = map(host.sign_in, ["Ann", "Bob"])
    event.enter(ann)
    by_code = watch_live(host.server, f"room={ann.code}")
    assert by_code.last_words() in ("event_room", "no_such_room")
    browser = watch_live(host.server, f"event={event.id}&stage=0")
    browser.expect("room")
    before_go = time.monotonic()
    event.enter(bob)
    browser.expect("go")
    assert time.monotonic() - before_go > 0.99
    ann.expect("go"), bob.expect("go")
    before_the_end = time.monotonic()
    finish({ann: 0, bob: None})
    browser.expect("results")
    assert time.monotonic() - before_the_end > 0.99


@pytest.mark.server("--max-total-output", "64K")
def test_a_delay_holds_back_only_so_much_for_all_browsers(web_host, watch_live):
    host = web_host
    event = host.create("knockout", roster=["Ann", "Bob"], spectators="60s")
    ann, bob = map(host.sign_in, ["Ann", "Bob"])
    event.enter(ann)
    for _ in range(120):
        watch_live(host.server, f"event={event.id}").expect("room")
    event.enter(bob)
    ann.expect("go")
    wait_for(lambda: metrics_of(host.server)["web_spectators"] < 120, "some to be dropped")
    assert metrics_of(host.server)["web_spectators"] > 10


def test_a_ban_removes_a_browser_that_is_watching(gather, connect, watch, data):
    ann, = gather(1)
    browser = watch(ann)
    browser.expect("room")
    admin = connect(admin_token=(data / "admin.token").read_text().strip())
    admin.join(ann.code)  # Or the room would close first, as Ann is banned too.
    admin.send("admin_ban", {"address": "127.0.0.1"})
    assert browser.last_words() == "banned"
    assert watch(ann).last_words() == "banned"


@pytest.mark.tsan
def test_browsers_that_leave_keep_no_seat_and_no_room(server, gather, watch):
    ann, = gather(1)
    browsers = [watch(ann) for _ in range(20)]
    ann.expect("room", spectators=20)
    for browser in browsers[1:]:
        browser.close()
    ann.expect("room", spectators=1)
    ann.send("bye")
    browsers[0].expect("left", code="closed")
    browsers[0].close()

    def is_empty():
        metrics = metrics_of(server)
        return metrics['connections{kind="web"}'] == 1 and not any(
            value for name, value in metrics.items()
            if name.startswith(("rooms", "players", "web_spectators", "web_queued")))
    wait_for(is_empty, lambda: metrics_of(server))


def test_frames_are_not_read_and_large_or_frequent_ones_close_it(server, gather, watch):
    ann, = gather(1)
    polite, large, frequent, pinging = (watch(ann) for _ in range(4))
    ann.expect("room", spectators=4)
    polite.send_frame(BINARY, b"\x91\xa5leave")
    large.send_frame(BINARY, bytes(126))

    def is_cut_off(browser, kind):
        try:
            browser.send_frame(kind, b"x")
        except ConnectionError:
            return True
    wait_for(lambda: is_cut_off(frequent, BINARY), "the close")
    wait_for(lambda: is_cut_off(pinging, PING), "the close")
    ann.expect("room", spectators=1)
    ann.send("say", {"text": "still there"})
    polite.expect("chat")
    assert metrics_of(server)['web_drops_total{reason="flooding"}'] == 3


def test_a_close_is_answered_and_a_broken_frame_ends_it(gather, watch):
    ann, = gather(1)
    leaving, broken = watch(ann), watch(ann)
    ann.expect("room", spectators=2)
    leaving.send_frame(CLOSE, (1001).to_bytes(2, "big"))
    broken.send_frame(0x3)  # The RFC gives this kind no meaning.
    for browser, code in (leaving, 1001), (broken, 1002):
        while browser.receive():
            pass
        assert browser.close_code == code and browser.caller.is_closed_by_server()
    ann.expect("room", spectators=0)


@pytest.mark.server("--hello-timeout", 1)
def test_a_dead_peer_is_found_by_pings(server, gather, watch):
    ann, = gather(1)
    alive, dead = watch(ann), watch(ann)
    while alive.pings < 4:
        assert alive.read_frame()
    assert dead.caller.is_closed_by_server()
    wait_for(lambda: metrics_of(server)["web_spectators"] == 1, "the seat to be freed")


CHATTY = ["--chat-rate", "1000/s", "--message-rate", "1000/s", "--hello-timeout", 600]


@pytest.mark.parametrize("limit", ["--max-output", "--max-total-output"])
def test_one_that_never_reads_is_dropped_while_a_race_goes_on(start_server, dial_to, watch_live,
                                                              limit):
    server = start_server("--http", 0, limit, "64K", *CHATTY)
    ann = dial_to(server).hello().create()
    bob = dial_to(server).hello().join(ann.code, spectate=True)
    hoarder = watch_live(server, f"room={ann.code}", receive_buffer=2048)
    reader = watch_live(server, f"room={ann.code}")
    ann.expect("room", spectators=3)

    def chat_until(condition):
        while not condition(metrics_of(server)):
            for _ in range(10):
                bob.send("say", {"text": "迷" * 190})
            for member in (ann, bob, reader) * 10:
                member.expect("chat")

    chat_until(lambda metrics: metrics["web_queued_bytes"] > 48 * 1024)
    start_race(ann)
    ann.walk(ann.route()[:3])
    chat_until(lambda metrics: metrics['web_drops_total{reason="stalled"}'] == 1)
    ann.finish()
    assert column(reader.expect("results")["racers"], "time_ms") == [ann.go["par_ms"]]
    assert hoarder.caller.is_closed_by_server()
    assert metrics_of(server)["web_queued_bytes"] < 4096
