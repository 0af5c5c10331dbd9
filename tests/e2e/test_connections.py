"""Names, sessions, and clients that drop, go silent or stop reading."""
import signal
from contextlib import closing

import msgpack
import pytest

from programs import brisk, wait_for
from wire import Player, column, maze


def open_rooms(server):
    with closing(Player(server)) as visitor:
        visitor.hello().send("list")
        return visitor.expect("rooms")["total"]


@pytest.mark.parametrize("hello, code", [
    ({"name": "ANN"}, "name_taken"), ({"name": " ann "}, "name_taken"),
    ({"name": "x" * 21}, "bad_name"), ({"name": ""}, "bad_name"), ({"version": 0}, "bad_version"),
], ids=str)
def test_a_bad_greeting_is_fatal(connect, dial, hello, code):
    connect("Ann")
    stranger = dial()
    stranger.send("hello", {"version": 1, **hello})
    assert stranger.last_words() == code


def test_names_are_unicode_and_can_be_numbered(connect):
    assert connect("迷" * 20).welcome["name"] == "迷" * 20
    assert [connect("Ann", any_name=True).welcome["name"] for _ in range(2)] == ["Ann", "Ann 2"]


def test_a_newer_client_is_offered_this_version(connect):
    assert connect(version=9).welcome["version"] == 1


@pytest.mark.quick
def test_bye_frees_the_name_and_the_seat_at_once(connect):
    ann = connect("Ann").create()
    ann.send("bye")
    ann.expect("left")
    assert ann.receive() is None
    again = connect("Ann", session=ann.welcome["session"])
    assert again.number != ann.number and not again.welcome.get("room")


def test_a_dropped_racer_is_away_and_resumes_where_it_was(race, connect):
    ann, bob = race(2)
    bob.walk(bob.route()[:3])
    bob.close()
    ann.expect("room", lambda room: column(room["seats"], "away") == [False, True])

    back = connect(session=bob.welcome["session"])
    go = back.expect("go")
    assert (back.number, back.welcome["room"]) == (bob.number, ann.code)
    assert (go["you"], go["cell"], go["seq"], go["stamp"]) == (1, bob.cell, 3, 30)
    assert not ann.seat(bob)["away"]
    back.finish()
    assert ann.expect("standings")["standings"][1]["time_ms"] == go["par_ms"]


def test_a_racer_who_missed_the_end_gets_the_results(race, connect):
    ann, bob = race(2)
    bob.finish()
    bob.close()
    ann.finish()
    results = ann.expect("results")
    assert connect(session=bob.welcome["session"]).expect("results") == results


def test_the_closing_of_a_stale_socket_costs_nothing(race, connect):
    stale, = race(1)
    stale.walk(stale.route()[:3])
    ann = connect(session=stale.welcome["session"])
    assert stale.last_words() == "replaced"
    stale.close()
    assert not ann.seat(ann)["away"] and ann.cell == stale.cell
    ann.finish()
    assert ann.expect("results")["racers"][0]["status"] == "finished"


@pytest.mark.server("--grace", 1)
def test_a_silent_racer_is_away_then_out_and_the_race_ends(race, connect):
    ann, ghost = race(2)
    ann.finish()
    ann.expect("room", lambda room: column(room["seats"], "away") == [False, True])
    assert column(ann.expect("results")["racers"], "status") == ["finished", "left"]
    assert ann.seat(ghost) is None
    assert not connect(session=ghost.welcome["session"]).welcome.get("room")


@pytest.mark.server("--grace", 1)
def test_abandoned_rooms_are_closed_in_every_phase(server, gather):
    hosts = [gather(1, countdown_s=60 * (i % 2), maze=maze(2))[0] for i in range(100)]
    for host in hosts[:75]:
        host.send("start")
    for host in hosts[:25]:
        host.expect("room", lambda room: room["phase"] in ("countdown", "racing"))
        host.send("cancel")
    assert open_rooms(server) == 100
    for host in hosts:
        host.close()
    wait_for(lambda: open_rooms(server) == 0, "the rooms to close")


def test_a_suspended_racer_holds_nobody_up_and_goes_on_later(server, gather, start_bot):
    ann, = gather(1, players=2, maze=maze(12), countdown_s=1)
    bot = start_bot(server.address, "--room", ann.code)
    ann.send("ready", {"ready": True})
    ann.expect("room", phase="countdown")
    bot.process.send_signal(signal.SIGSTOP)
    ann.expect("go")
    ann.finish()
    assert ann.expect("standings")["standings"][0]["time_ms"] == ann.go["par_ms"]
    bot.process.send_signal(signal.SIGCONT)
    assert bot.result()["status"] == "finished"


def test_a_client_that_never_reads_is_dropped_and_can_resume(race, connect):
    ann, = race(1, maze=maze(256))
    hoarder = connect()
    # In one write, so that it cannot be dropped between the two, with no seat to keep.
    re_entry = msgpack.packb(["leave"]) + msgpack.packb(["join", {"code": ann.code}])

    # Each entry brings it 64 KiB of walls. As it keeps talking, no heartbeat can be what drops it.
    def is_dropped():
        try:
            hoarder.socket.sendall(re_entry)
        except ConnectionError:
            return True
        ann.wait_until(ann.clock() + 30)  # Keeps it within the rate of requests.
        ann.catch_up()
    wait_for(is_dropped, "the server to drop it")
    assert ann.seat(hoarder)["away"]
    assert connect(session=hoarder.welcome["session"]).expect("go")["walls"] == ann.walls


@pytest.mark.server("--max-connections", 2)
def test_a_full_server_says_so_until_someone_leaves(server, connect, dial, start_bot):
    ann, _ = connect(), connect()
    assert dial().last_words() == "server_full"
    bot = start_bot(server.address, "--create", *brisk())
    assert bot.wait() == 1 and "full" in bot.errors()
    ann.send("bye")
    assert ann.receive() is None
    assert connect("Cat").welcome["name"] == "Cat"


@pytest.mark.server("--max-rooms", 1)
def test_rooms_are_limited(gather, connect):
    gather(1)
    assert connect().refusal("create") == connect().refusal("quick") == "too_many_rooms"
