"""The limits that a host sets. Rates here are by the hour, so no test can outwait one."""
import msgpack
import pytest

from certificates import TRUSTING
from programs import complaint_of, wait_for
from wire import BRISK, maze, start_race


def limited(*options):
    return pytest.mark.server("--limit-loopback", *options)


def complaint(player, code, *message):
    """Sends a message, and gives the sentence of the error that it must bring."""
    if message:
        player.send(*message)
    error = player.expect("error")
    assert error["code"] == code
    return error["message"]


@limited("--max-per-address", 2)
@pytest.mark.quick
def test_connections_from_one_address(server, connect, dial):
    ann, _ = connect(), connect()
    assert dial().last_words() == dial(tls=TRUSTING).last_words() == "too_many_connections"
    assert "from your address" in complaint_of("bot", server.address, "--create")
    ann.send("bye")
    assert ann.receive() is None
    assert connect("Cat").welcome["name"] == "Cat"


@pytest.mark.server("--max-per-address", 1, "--connect-rate", "1/h", "--room-rate", "1/h")
def test_loopback_is_not_counted_as_an_address_unless_asked(connect):
    assert len({connect().create().code for _ in range(3)}) == 3


@limited("--connect-rate", "2/h")
def test_new_connections_from_one_address(server, connect, dial):
    connect().close()
    connect().close()
    assert "connecting too often" in complaint(dial(), "too_many_connections")
    assert "connecting too often" in complaint_of("bot", server.address, "--tls", "--create")
    crowd = [dial() for _ in range(40)]
    assert crowd[-1].receive() is None or crowd[-2].receive() is None  # Few are told.


@pytest.mark.server("--max-message", 256, "--max-depth", 4)
def test_the_size_and_depth_of_a_message(dial):
    ann = dial()
    ann.send("ping", {"id": 1, "pad": "x" * 200}, [[[0]]])
    ann.expect("pong", id=1)
    assert "256 bytes" in complaint(ann, "too_large", "ping", {"pad": "x" * 256})
    assert "4 deep" in complaint(dial(), "too_deep", "ping", {}, [[[[0]]]])


@pytest.mark.server("--message-rate", "3/h")
def test_messages_on_one_connection(connect):
    ann = connect()
    ann.socket.sendall(msgpack.packb(["list"]) * 4)
    assert "at most 3 requests in 1h" in complaint(ann, "too_many_requests")
    assert [message[0] for message in ann.history].count("rooms") == 3
    assert connect().create().code


@limited("--address-rate", "2/h")
def test_messages_from_one_address_but_coming_and_going_stay_free(server, connect, dial):
    ann, bob = connect().create(), connect().create()
    assert "from one address" in complaint(ann, "too_many_requests", "list")
    assert "from one address" in complaint_of("bot", server.address, "--create", "--name", "Cat")
    assert connect(session=ann.welcome["session"]).welcome["room"] == ann.code
    bob.send("bye")
    bob.expect("left")
    stranger = dial()
    stranger.knock()
    assert stranger.refusal("knock") == "too_many_requests"


@pytest.mark.server("--chat-rate", "2/h")
def test_chat_of_a_player_and_of_a_rooms_spectators_together(gather, connect):
    ann, = gather(1)
    first, second = (connect().join(ann.code, spectate=True) for _ in range(2))
    for talker in ann, ann, first, first:
        talker.send("say", {"text": "hi"})
        talker.catch_up()
    assert "2 lines of chat" in complaint(ann, "too_much_chat", "say", {"text": "hi"})
    assert "spectators" in complaint(second, "too_much_chat", "say", {"text": "hi"})
    assert len(ann.all_of("chat")) == 4


@limited("--room-rate", "2/h")
def test_new_rooms_from_one_address(connect):
    assert connect().refusal("create", {"step_ms": 1}) == "bad_settings"
    ann, _, cat = connect().create(), connect().create(), connect()
    assert "2 new rooms" in complaint(cat, "too_many_requests", "create", BRISK)
    assert cat.refusal("quick") == "too_many_requests"
    assert cat.join(ann.code).code == ann.code


@limited("--claim-rate", "2/h")
def test_claims_from_one_address_but_not_signing_in_again(sign_in):
    assert not any(sign_in(name).welcome["guest"] for name in ("Ann", "Ann", "Bob"))
    welcome = sign_in("Cat").welcome
    assert welcome["guest"] and "too many have been claimed" in welcome["why_guest"]
    assert not sign_in("Bob").welcome["guest"]


@limited("--guess-rate", "2/h")
def test_after_wrong_guesses_a_right_one_tells_nothing(gather, connect):
    ann, = gather(1, password="sesame")
    right = {"code": ann.code, "password": "sesame"}
    connect().join(**right)
    assert connect().refusal("join", {"code": ann.code}) == "password_needed"
    assert connect().refusal("join", {**right, "password": "barley"}) == "wrong_password"
    assert connect().refusal("join", {"code": "222222"}) == "no_such_room"
    assert "2 wrong room codes and passwords" in complaint(connect(), "too_many_guesses", "join",
                                                           right)


@pytest.mark.server("--log-level", "debug")
def test_a_name_carries_no_escapes_to_players_or_the_log(server, dial):
    for name in "\x1b[2J", "a\x9b2J", "a\nINFO forged", "a\u202eb":
        stranger = dial()
        stranger.send("hello", {"version": 1, "name": name})
        assert stranger.expect("error")["code"] in ("bad_message", "bad_name")
        assert name.encode() not in stranger.received and name not in server.errors()


@pytest.mark.parametrize("one, together", [("128K", "1G"), ("1G", "128K")])
def test_output_that_is_not_read(start_server, dial_to, one, together):
    server = start_server("--max-output", one, "--max-total-output", together,
                          "--message-rate", "1000/s")
    ann = dial_to(server, tls=TRUSTING).hello().create(maze=maze(256))
    start_race(ann)
    hoarder = dial_to(server, tls=TRUSTING).hello().join(ann.code)
    # Each entry brings 64 KiB of walls: in all, less than either default.
    re_entry = msgpack.packb(["leave"]) + msgpack.packb(["join", {"code": ann.code}])
    hoarder.socket.sendall(re_entry * 24)

    # As it keeps talking, no heartbeat can be what drops it.
    def is_dropped():
        try:
            hoarder.send("pong")
        except OSError:
            return True
        ann.catch_up()
    wait_for(is_dropped, "the server to drop it")
    assert not ann.seat(ann)["away"]
