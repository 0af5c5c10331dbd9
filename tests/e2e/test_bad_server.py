"""The client, when the server is missing, dies or talks nonsense."""
import signal
from contextlib import suppress

import msgpack
import pytest

from programs import address_of, brisk, run, wait_for


@pytest.fixture
def script(race):
    """What a real server said to a racer, up to go."""
    ann, = race(1)
    return {"welcome": ann.welcome, "room": ann.room, "go": ann.go}


@pytest.fixture
def bot_hears(mock_server, start_bot):
    """Starts a bot against a mock server that sends these bytes, whatever it is told."""
    def start(data):
        bot = start_bot(mock_server.address, "--create")
        mock_server.accept().socket.sendall(data)
        return bot
    return start


def packed(*messages):
    return b"".join(map(msgpack.packb, messages))


def assert_gives_up(bot):
    assert bot.wait() == 1
    assert "does not speak mazerace's protocol" in bot.errors() and "\x1b" not in bot.errors()


NOISE = {
    "http": b"HTTP/1.1 400 Bad Request\r\n\r\n",
    "too large": b"\x91\xdb\xff\xff\xff\xff",
    "too deep": b"\x91" * 100,
    "wrong field": packed(["welcome", {"version": "one"}]),
    "escape codes": packed(["error", {"code": "x", "message": "\x1b[2J", "fatal": True}]),
}


@pytest.mark.parametrize("data", NOISE.values(), ids=NOISE)
def test_noise_ends_the_client_with_a_message(bot_hears, data):
    assert_gives_up(bot_hears(data))


@pytest.mark.parametrize("change", [
    {"width": 0}, {"width": 65536, "height": 65536}, {"walls": b"\0"}, {"cell": 16}, {"exit": 16},
    {"you": 1}, {"racers": []}, {"standings": []}, {"others": [[63, 0]]},
], ids=str)
def test_an_impossible_go_ends_the_client(bot_hears, script, change):
    script["go"].update(change)
    assert_gives_up(bot_hears(packed(*script.items())))


@pytest.mark.parametrize("message", [
    ["state", 1, 0, 16, [], []], ["state", 1, 0, 0, [[5, 0]], []],
    ["state", 1, 0, 0, [], [[16, 0]]], ["standings", {"round": 1, "standings": []}],
    ["results", {"round": 1, "par_ms": 0, "racers": []}],
], ids=str)
def test_news_that_contradicts_the_race_ends_the_client(bot_hears, script, message):
    assert_gives_up(bot_hears(packed(*script.items(), message)))


@pytest.mark.parametrize("walls", [0, 15, 255], ids=["none", "all", "unknown bits"])
@pytest.mark.quick
def test_a_maze_that_makes_no_sense_does_not_crash_the_client(bot_hears, script, walls):
    script["go"].update(walls=bytes([walls]) * 16, elapsed_ms=1000)
    bot = bot_hears(packed(*script.items()))
    bot.event("start")
    assert bot.stop() == 1 and "stopped" in bot.errors()


def test_what_a_later_release_adds_is_ignored(bot_hears, script):
    messages = [[kind, {**fields, "later": [1.5]}, "extra"] for kind, fields in script.items()]
    bot = bot_hears(packed(["fanfare", {"tune": 7}], *messages))
    assert bot.event("start") == {"event": "start"}


def test_no_server_gives_a_message_that_says_what_to_try(unused_port):
    address = address_of(unused_port)
    done = run("bot", address, "--create")
    assert (done.returncode, done.stdout) == (1, "")
    for hint in address, "mazerace-server", "--public", "mazerace play":
        assert hint in done.stderr


def test_a_server_that_never_answers_is_given_up_on(bot_hears):
    bot = bot_hears(b"")
    assert bot.wait() == 1 and "no answer" in bot.errors()


def test_a_server_that_talks_without_end_and_never_welcomes_is_given_up_on(mock_server, start_bot):
    bot = start_bot(mock_server.address, "--create")
    caller = mock_server.accept()

    def has_given_up():
        with suppress(OSError):
            caller.send("fanfare")
            caller.send("ping", {})
        return bot.process.poll() is not None
    wait_for(has_given_up, "the client to give up")
    assert bot.wait() == 1 and "no answer" in bot.errors()


@pytest.mark.server("--grace", 0)
def test_a_server_that_dies_is_given_up_on(server, start_bot):
    bot = start_bot(server.address, "--create", *brisk(12, step_ms=1000))
    bot.event("start")
    server.stop(signal.SIGKILL)
    assert bot.wait() == 1 and "could not reconnect" in bot.errors()
