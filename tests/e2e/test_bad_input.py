"""A wrong message gets an error, and harms nobody else."""
import msgpack
import pytest

from wire import BRISK, EAST, column


@pytest.fixture
def offender(race):
    """One of two racers. Whatever it sends, the other must still finish at par."""
    bystander, offender = race(2)
    route = bystander.route()
    bystander.walk(route[:2])
    yield offender
    bystander.finish()
    assert bystander.expect("standings")["standings"][0]["time_ms"] == len(route) * 10


def nested(depth):
    return [nested(depth - 1)] if depth else 0


def padded_ping(size):
    padding = size - len(msgpack.packb(["ping", {"id": 7, "pad": "x" * 256}])) + 256
    return msgpack.packb(["ping", {"id": 7, "pad": "x" * padding}])


UNREADABLE = {
    "http": (b"GET / HTTP/1.1\r\n\r\n", "malformed"),
    "map": (msgpack.packb({"type": "ping"}), "malformed"),
    "unused byte": (b"\x92\xa4ping\xc1", "malformed"),
    "one byte too many": (padded_ping(4097), "too_large"),
    "huge array": (b"\xdd\xff\xff\xff\xff", "too_large"),
    "huge text": (b"\x91\xdb\xff\xff\xff\xff", "too_large"),
    "one level too many": (msgpack.packb(["ping", {}, nested(8)]), "too_deep"),
    "endless nesting": (b"\x91" * 100000, "too_deep"),
}


@pytest.mark.parametrize("data, code", UNREADABLE.values(), ids=UNREADABLE)
def test_an_unreadable_stream_is_closed_and_keeps_its_seat(offender, connect, data, code):
    offender.socket.sendall(data)
    assert offender.last_words() == code
    assert connect(session=offender.welcome["session"]).expect("go")["you"] == 1


@pytest.mark.quick
def test_messages_at_the_limits_are_read(dial):
    stranger = dial()
    stranger.socket.sendall(padded_ping(4096))
    stranger.send("ping", {"id": 8}, nested(7))
    assert column(stranger.all_of("pong"), "id")[:2] == [7, 8]


def test_a_wrong_message_is_refused_and_the_connection_goes_on(offender):
    for message in [
        [], [7], ["say"], ["say", 7], ["say", {"text": 7}], ["kick", {"player": -1}],
        ["kick", {"player": 2**32}], ["kick", {"player": 1.0}], ["ready", {"ready": "yes"}],
        ["say", {"text": "nul\0"}], ["move"], ["move", 1, 1, 4], ["move", 1, 1, [[EAST]]],
        ["move", 1, 1, [[EAST, -10]]], ["move", 1, 1, [[EAST, 10]] * 257],
    ]:
        assert offender.refusal(*message) == "bad_message", message
    offender.socket.sendall(b"\x92\xa3say\x81\xa4text\xa2\xc3\x28")  # The text is not UTF-8.
    assert offender.expect("error")["code"] == "bad_message"
    for kind in "teleport", "results":
        assert offender.refusal(kind, {}) == "unknown_message"
    offender.walk(offender.route()[:1])
    assert offender.cell != offender.go["start"]


def test_a_message_out_of_turn_is_refused(offender, dial, connect):
    stranger, roomless = dial(), connect()
    for sender, message, code in [
        (stranger, ["list"], "no_hello"),
        (stranger, ["move", 1, 1, [[EAST, 10]]], "no_hello"),
        (roomless, ["leave"], "not_in_room"),
        (roomless, ["say", {"text": "hi"}], "not_in_room"),
        (offender, ["hello", {"version": 1}], "out_of_turn"),
        (offender, ["create"], "in_room"),
        (offender, ["quick"], "in_room"),
        (offender, ["join", {"code": offender.code}], "in_room"),
        (offender, ["move", 2, 1, [[EAST, 10]]], "not_started"),
    ]:
        sender.send(*message)
        error = sender.expect("error")
        assert (error["code"], error["about"], error["fatal"]) == (code, message[0], False)
        assert error["message"]


def test_too_many_requests_are_refused_and_a_flood_is_cut_off(offender):
    offender.socket.sendall(msgpack.packb(["list"]) * 5000)
    offender.expect("error", code="too_many_requests")
    assert offender.last_words() == "flooding"


def test_half_a_message_holds_nobody_up(offender, connect):
    offender.socket.sendall(msgpack.packb(["say", {"text": "half"}])[:-2])
    assert connect().catch_up() == []
    offender.socket.sendall(b"lf")
    assert offender.expect("chat")["text"] == "half"


def test_messages_can_come_byte_by_byte(dial):
    ann, metronome = dial(), dial().hello()
    for byte in msgpack.packb(["hello", {"version": 1, "name": "Zoë"}]) + msgpack.packb(["quick"]):
        ann.socket.sendall(bytes([byte]))
        metronome.catch_up()  # By its answer, the server has read that byte alone.
    assert column(ann.expect("room")["seats"], "name") == ["Zoë"]


def test_unknown_fields_and_extra_items_are_ignored(connect):
    later = {"later": [1.5, -1, None, b"bytes", {"more": True}]}
    ann = connect("Ann", **later)
    ann.send("create", {**BRISK, **later, "maze": {**BRISK["maze"], **later}}, later)
    ann.send("start", later)
    ann.expect("go")
    ann.send("move", 1, 1, [[ann.route()[0], 10, later]], later)
    assert ann.all_of("error") == [] and ann.cell != ann.go["start"]
