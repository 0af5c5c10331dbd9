"""mazerace-server as a program: where it listens, what it prints, and how it stops."""
import re
import signal
import socket

import pytest

from programs import SERVER, brisk, run
from wire import maze


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


needs_ipv6 = pytest.mark.skipif(not has_ipv6(), reason="this machine has no IPv6 loopback")


@pytest.mark.parametrize("options, host", [
    (["--listen", "127.0.0.1:0"], "127.0.0.1"),
    (["--listen", "localhost:0"], "localhost"),
    (["--public", "--port", 0], "127.0.0.1"),
    pytest.param(["--public", "--port", 0], "[::1]", marks=needs_ipv6),
    pytest.param(["--listen", "[::1]:0"], "[::1]", marks=needs_ipv6),
], ids=str)
def test_a_race_over_each_kind_of_address(start_server, start_bot, options, host):
    server = start_server(*options, listen=None)
    bot = start_bot(f"{host}:{server.port}", "--create", *brisk(2))
    assert bot.result()["status"] == "finished"


def test_it_listens_on_loopback_and_says_how_to_join_and_to_let_others_in(start_server):
    server = start_server("--port", 0, listen=None)
    assert server.host == "127.0.0.1" and server.port > 0
    assert re.fullmatch(f"mazerace join {server.address} --fingerprint [0-9a-f]+", server.line())
    assert "--public" in server.line()


def test_a_busy_port_is_named_with_a_remedy(server, tmp_path):
    done = run("--listen", server.address, "--data", tmp_path, program=SERVER)
    assert (done.returncode, done.stdout) == (1, "")
    assert server.address in done.stderr and "in use" in done.stderr and "--listen" in done.stderr


def test_the_port_can_be_taken_again_at_once(server, start_server, connect):
    ann = connect()
    assert server.stop() == 0
    ann.close()
    assert start_server(listen=server.address).address == server.address


def test_a_data_directory_that_cannot_be_made_is_an_error(tmp_path):
    (tmp_path / "file").touch()
    done = run("--port", 0, "--data", tmp_path / "file" / "data", program=SERVER)
    assert done.returncode == 1 and str(tmp_path / "file") in done.stderr


def test_ctrl_c_stops_it_at_once_and_everyone_is_told(server, race, gather, dial, start_bot):
    racer, dropped = race(2)
    dropped.close()
    bot = start_bot(server.address, "--create", *brisk(12, step_ms=1000))
    bot.event("start")
    waiting, = gather(1, countdown_s=60)
    waiting.send("start")
    stranger = dial()
    stranger.catch_up()

    server.process.send_signal(signal.SIGINT)
    for member in racer, waiting:
        member.expect("left", code="shutdown")
    assert [client.last_words() for client in (racer, waiting, stranger)] == ["shutdown"] * 3
    assert server.wait() == 0
    assert bot.wait() == 1 and "shutting down" in bot.errors()


@pytest.mark.tsan
def test_it_stops_cleanly_while_mazes_are_being_made(server, gather):
    hosts = [gather(1, maze=maze(256))[0] for _ in range(12)]
    for host in hosts:
        host.send("start")
    hosts[-1].expect("room", phase="preparing")
    assert server.stop() == 0
