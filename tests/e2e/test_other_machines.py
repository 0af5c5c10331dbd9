"""The rules for players and servers that are not on loopback."""
import os
import socket
from contextlib import closing

import msgpack
import pytest

from certificates import Certificate
from mock_server import MockServer
from programs import brisk, complaint_of, json_of, output_of, run
from wire import token_for

HELLO = ["hello", {"version": 1, "name": "Ann", "token": token_for("Ann")}]


@pytest.fixture
def token_file(data):
    return "--token-file", data / "admin.token"


def test_a_client_uses_tls_unasked_and_refuses_a_changed_certificate(network, remote_server,
                                                                     start_bot, tmp_path):
    old, new = Certificate(tmp_path / "old"), Certificate(tmp_path / "new")
    server = remote_server(*old.options)
    packets = []
    away = network.add(drops=packets.append)
    play = server.address, "--create", "--name", "Annabel", *brisk()
    with away:
        bot = start_bot(*play)
    assert not bot.result()["guest"]
    assert "first visit" in bot.errors() and old.fingerprint in bot.errors()
    assert packets and not any(b"Annabel" in packet for packet in packets)

    assert server.stop() == 0
    remote_server(*new.options, port=server.port)
    with away:
        assert "has changed" in complaint_of("bot", *play)
        assert not start_bot(*play, "--fingerprint", new.fingerprint).result()["guest"]


@pytest.mark.parametrize("options", [[], ["--trust-plain"]], ids=["by default", "trust-plain"])
def test_a_name_and_the_admin_token_need_tls(network, remote_server, start_bot, token_file,
                                             options):
    server = remote_server(*options)
    with network.add():
        bot = start_bot(server.address, "--plain", "--create", "--name", "Ann", *brisk())
        plain = run("admin", server.address, "--plain", *token_file, "status")
        output_of("admin", server.address, *token_file, "status")
    result = bot.result()
    assert result["status"] == "finished"
    if options:
        assert not result["guest"] and plain.returncode == 0
    else:
        assert result["guest"] and "needs TLS" in bot.errors()
        assert plain.returncode == 1 and "needs TLS" in plain.stderr


@pytest.mark.parametrize("own, first, same, other", [
    ("198.18.1.1", "198.18.1.2", None, "198.18.1.3"),
    ("2001:db8::1", "2001:db8:0:1::1", "2001:db8:0:1:ffff::2", "2001:db8:0:2::1"),
], ids=["IPv4", "IPv6"])
def test_limits_and_bans_hold_for_one_address(network, remote_server, dial_to, token_file, own,
                                              first, same, other):
    def say_hello(machine):
        with machine:
            caller = dial_to(server)
        caller.send("hello", {"version": 1})
        return caller

    if ":" in own and not os.path.exists("/proc/net/if_inet6"):
        pytest.skip("needs IPv6")
    home, ann, bob = network.add(own), network.add(first), network.add(other)
    neighbour = network.add(same) if same else ann
    with home:
        server = remote_server("--max-per-address", 1, host=own)
    player = say_hello(ann)
    player.expect("welcome")
    assert say_hello(neighbour).last_words() == "too_many_connections"
    bystander = say_hello(bob)
    bystander.expect("welcome")

    with home:
        output_of("admin", server.address, *token_file, "ban", "--address", first)
    assert player.last_words() == "banned"
    assert say_hello(neighbour).last_words() == "banned"
    assert "error" not in [kind for kind, *_ in bystander.catch_up()]


def test_a_proxy_on_another_machine_cannot_pass_on_loopbacks_trust(network, remote_server, dial_to,
                                                                   token_file):
    proxy = network.add()
    server = remote_server("--trusted-proxy", proxy.address)
    with proxy:
        caller = dial_to(server)
    caller.socket.sendall(b"PROXY TCP4 127.0.0.7 127.0.0.1 50000 7337\r\n" + msgpack.packb(HELLO))
    assert "needs TLS" in caller.expect("welcome", guest=True)["why_guest"]
    assert "127.0.0.7" in str(json_of("admin", server.address, "players", *token_file))


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "0.0.0.0"])
def test_a_server_on_another_machine_cannot_redirect_to_loopback(network, start_bot, cleanup, host):
    server = MockServer(cleanup.enter_context(socket.create_server((network.home.address, 0))),
                        cleanup)
    with network.add():
        private = cleanup.enter_context(closing(socket.create_server(("127.0.0.1", 0))))
        bot = start_bot(server.address, "--plain", "--create")
    caller = server.welcome()
    caller.send("redirect", {"request": msgpack.packb(["create", caller.expect("create")]),
                             "server": {"address": f"{host}:{private.getsockname()[1]}"}})
    if host == "0.0.0.0":  # Only the dial finds this out, so the client goes back to ask again.
        server.welcome().expect("create")
    else:
        assert bot.wait() == 1 and "which is this machine" in bot.errors()
    private.setblocking(False)
    with pytest.raises(BlockingIOError):
        private.accept()
