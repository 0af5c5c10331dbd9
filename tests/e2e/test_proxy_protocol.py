"""The PROXY protocol on the game's port."""
import signal
import socket
import struct
from contextlib import closing, suppress

import msgpack
import pytest

from certificates import TRUSTING
from programs import Process, brisk, json_of, output_of, wait_for
from test_web_proxies import is_listening
from wire import Wire, token_for

pytestmark = pytest.mark.server("--trusted-proxy", "127.0.0.1")
HELLO = msgpack.packb(["hello", {"version": 1, "name": "Ann", "token": token_for("Ann")}])


def v1(caller):
    kind, own = ("TCP6", "::1") if ":" in caller else ("TCP4", "127.0.0.1")
    return f"PROXY {kind} {caller} {own} 50000 7337\r\n".encode()


def v2(command, kind, body=b""):
    return b"\r\n\r\n\0\r\nQUIT\n" + struct.pack("!BBH", command, kind, len(body)) + body


def v2_from(caller, extra=b""):
    family, kind = (socket.AF_INET6, 0x21) if ":" in caller else (socket.AF_INET, 0x11)
    return v2(0x21, kind, socket.inet_pton(family, caller) * 2 + bytes(4) + extra)


def addresses_on(server, data):
    return str(json_of("admin", server.address, "players", "--token-file", data / "admin.token"))


def sending(caller, data):
    caller.socket.sendall(data)
    return caller


@pytest.mark.parametrize("header, address, is_trusted", [
    (v1("192.0.2.7"), "192.0.2.7", False),
    (v1("2001:db8::7"), "2001:db8::/64", False),
    (v2_from("192.0.2.7", extra=bytes(2000)), "192.0.2.7", False),
    (v2_from("2001:db8::7"), "2001:db8::/64", False),
    (v1("127.0.0.7"), "127.0.0.7", True),
    (b"PROXY UNKNOWN\r\n", "127.0.0.1", False),
    (v2(0x20, 0), "127.0.0.1", False),
    (b"", "127.0.0.1", True),
], ids=["v1", "v1-ip6", "v2", "v2-ip6", "loopback", "unknown", "local", "none"])
def test_the_header_gives_the_address_and_its_trust(server, dial, data, header, address,
                                                    is_trusted):
    assert sending(dial(), header + HELLO).expect("welcome")["guest"] != is_trusted
    assert address in addresses_on(server, data)


def test_a_header_may_come_in_pieces_and_before_tls(server, dial, connect, data):
    other = connect()
    for header, name in (v1("192.0.2.1"), "Ann"), (v2_from("192.0.2.2"), "Bob"):
        caller = dial()
        for piece in header[:1], header[1:14], header[14:]:
            sending(caller, piece)
            other.catch_up()
        with closing(Wire(TRUSTING.wrap_socket(caller.socket))) as player:
            assert not player.hello(name, token=token_for(name)).welcome["guest"]


@pytest.mark.server("--trusted-proxy", "127.0.0.1", "--max-per-address", 1)
def test_limits_count_each_caller_and_not_the_proxy(dial):
    for caller in "192.0.2.1", "192.0.2.2":
        sending(dial(), v1(caller)).hello()
    assert sending(dial(), v1("192.0.2.1") + HELLO).last_words() == "too_many_connections"


def test_a_bad_or_unfinished_header_is_closed_and_a_health_check_is_quiet(server, dial, connect):
    for check in v2(0x20, 0), b"PROXY UNKNOWN\r\n", b"":
        sending(dial(), check).close()
    connect()
    assert "warn" not in server.errors().lower()
    callers = [sending(dial(), bad) for bad in (
        b"PROXY TCP4 192.0.2.1", b"PROXY TCP4 nobody 192.0.2.1 1 2\r\n", b"PROXY " + b"x" * 200,
        b"PROXY TCP4 192.0.2.1 192.0.2.2 1\r\n", v2(0x21, 0x11, bytes(11)), v2(0x31, 0),
        v2_from("192.0.2.1", extra=bytes(2048)))]
    for caller in callers:
        with suppress(ConnectionResetError):
            assert caller.receive() is None
    assert server.errors().count("cannot be read") == 1
    sending(dial(), b"PRO")  # The server must stop cleanly while this one waits.
    connect()


@pytest.mark.server("--trusted-proxy", "192.0.2.9")
def test_anyone_elses_header_is_junk(server, dial):
    server.process.send_signal(signal.SIGSTOP)
    callers = [sending(dial(), header + HELLO) for header in (v1("127.0.0.1"), v2_from("::1"))]
    server.process.send_signal(signal.SIGCONT)
    assert [caller.last_words() for caller in callers] == ["malformed"] * 2
    wait_for(lambda: sending(dial(), v1("127.0.0.1")).last_words()
             and "--trusted-proxy" in server.errors(), "the hint")


@pytest.mark.needs("haproxy")
@pytest.mark.parametrize("version", ["send-proxy", "send-proxy-v2"])
def test_a_player_behind_haproxy_has_their_own_address(version, server, cleanup, tmp_path, data):
    holder = cleanup.enter_context(socket.socket())
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
    holder.bind(("127.0.0.1", 0))
    port = holder.getsockname()[1]
    (tmp_path / "haproxy.cfg").write_text(
        "global\n maxconn 20\nlisten game\n mode tcp\n"
        " timeout connect 40s\n timeout client 40s\n timeout server 40s\n"
        f" bind 127.0.0.1:{port}\n server a {server.address} {version} check inter 10s\n")
    haproxy = Process("haproxy", "-db", "-f", tmp_path / "haproxy.cfg")
    cleanup.callback(haproxy.stop)
    wait_for(lambda: is_listening(port), haproxy.errors)

    connection = socket.create_connection(("127.0.0.1", port), None, ("127.0.0.7", 0))
    cleanup.enter_context(closing(Wire(connection))).hello("Ann")
    assert "127.0.0.7" in addresses_on(server, data)
    output_of("bot", f"127.0.0.1:{port}", "--tls", "--name", "Bob", "--create", *brisk())
    assert "warn" not in server.errors().lower()
