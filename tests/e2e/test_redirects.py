"""Each client follows a redirect. Lone servers stand in for a cluster, behind one that is faked."""
import json
import os
import socket
import subprocess
from contextlib import suppress

import msgpack
import pytest

from certificates import Certificate
from programs import CLIENT, PATIENCE, brisk, output_of
from proxy import Middleman, in_background
from test_web_lobby import fill
from wire import column

pytest_plugins = ["tmux"]


class Front(Middleman):
    """Passes all to a server, but sends each request of one kind on to the next of `addresses`."""

    def __init__(self, server, kind, *addresses):
        self._kind, self._addresses = kind, list(addresses)
        super().__init__(server.host, server.port)

    def _carry(self, source, sink):
        in_background(self._pass_on, source, sink)

    def _pass_on(self, source, sink):
        unpacker = msgpack.Unpacker()
        with suppress(OSError):
            while data := source.recv(65536):
                unpacker.feed(data)
                for message in unpacker:
                    if message[0] == self._kind and self._addresses:
                        source.sendall(msgpack.packb(["redirect", {
                            "server": {"address": self._addresses.pop(0)},
                            "request": msgpack.packb(message)}]))
                        return sink.shutdown(socket.SHUT_RDWR)
                    sink.sendall(msgpack.packb(message))


@pytest.fixture
def front(cleanup, start_server, tmp_path):
    def start(*arguments, server=None):
        server = server or start_server("--data", tmp_path / "first")
        cleanup.callback((started := Front(server, *arguments)).close)
        return started
    return start


def test_a_terminal_enters_a_room_on_another_server_and_plays(server, front, connect, terminal):
    host = connect("Host").create(password="secret")
    ann = terminal("join", front("join", server.address).address, "--name", "Ann",
                   "--room", host.code, "--password", "secret")
    ann.expect(f"Room {host.code}", "Racers: 2", without=["Reconnecting", "seat"])
    host.send("start")
    ann.expect("give up")
    assert not host.all_of("left") and column(host.room["seats"], "name") == ["Host", "Ann"]


def test_a_bot_goes_back_from_a_dead_server_and_asks_again(server, front, unused_port, start_bot):
    dead = f"127.0.0.1:{unused_port.getsockname()[1]}"
    first = front("create", dead, dead, server.address)
    assert start_bot(first.address, "--create", *brisk()).result()
    assert first.connections == 3


def test_a_redirected_event_gets_its_roster_again(host, front):
    first = front("event_create", host.address, server=host.server)
    created = json.loads(output_of("event", "create", first.address, "--json", *host.token_file,
                                   host.event_file(roster=["Ann", "Bob"])))
    assert host.ask("get_event", "event", event=created["id"])["summary"]["entrants"] == 2


@pytest.mark.parametrize("is_genuine", [True, False])
def test_the_next_server_is_held_to_the_fingerprint_and_not_pinned(
        is_genuine, start_server, mock_server, start_bot, tmp_path):
    first, second = Certificate(tmp_path / "first"), Certificate(tmp_path / "second")
    server = start_server(*second.options)
    mock_server.tls = first.context()
    bot = start_bot(mock_server.address, "--tls", "--create", *brisk())
    caller = mock_server.welcome()
    request = msgpack.packb(["create", caller.expect("create")])
    caller.send("redirect", {"request": request, "server": {
        "address": server.address, "fingerprint": (second if is_genuine else first).fingerprint}})
    assert bot.wait() == (0 if is_genuine else 1), bot.errors()
    assert ("posing" in bot.errors()) != is_genuine
    pins = (tmp_path / "data" / "mazerace" / "known-servers").read_text()
    assert first.fingerprint in pins and second.fingerprint not in pins


def test_a_kiosk_asks_its_own_server_for_the_next(cleanup):
    channel, inherited = map(cleanup.enter_context, socket.socketpair(type=socket.SOCK_DGRAM))
    channel.settimeout(PATIENCE)
    _, screen = (cleanup.enter_context(open(end, "rb")) for end in os.openpty())
    kiosk = cleanup.enter_context(subprocess.Popen(
        ["sh", "-c", 'exec "$0" kiosk a:22 --name Ann 3<&0 <&1', CLIENT], stdin=inherited,
        stdout=screen, env={**os.environ, "TERM": "xterm", "LC_ALL": "C.UTF-8"}))
    cleanup.callback(kiosk.kill)

    def accept():
        end = cleanup.enter_context(socket.socket(fileno=socket.recv_fds(channel, 64, 1)[1][0]))
        end.settimeout(PATIENCE)
        return end, msgpack.Unpacker(end.makefile("rb", buffering=0))

    first, said = accept()
    assert next(said)[0] == "hello"
    first.sendall(msgpack.packb(["redirect", {"server": {"address": "b:1"}}]))
    assert next(accept()[1]) == ["via", {"server": "b:1"}]


# Answers the first two `join`s with redirects, and lets nothing through to "dead:1".
FAKE_CLUSTER = """
    const {Decoder, encode} = await import(new URL("lib/msgpack.js",
        document.querySelector("script[type=module]").src));
    const send = WebSocket.prototype.send, addresses = ["dead:1", "b:1"];
    window.said = [];
    WebSocket.prototype.send = function (bytes) {
        const [[type, fields]] = new Decoder().feed(bytes);
        const server = new URL(this.url).searchParams.get("server");
        if (["via", "hello", "join"].includes(type)) said.push([server, type, fields]);
        if (server === "dead:1") return this.close();
        if (type !== "join" || !addresses.length) return send.call(this, bytes);
        const redirect = ["redirect", {server: {address: addresses.shift()}, request: 0}];
        send.call(this, new Uint8Array(encode(["bye"])));
        // The page's encoder has no binary type, so the last value is replaced by hand.
        const head = [...encode(redirect)].slice(0, -1);
        const data = new Uint8Array([...head, 0xc4, bytes.length, ...bytes]).buffer;
        queueMicrotask(() => this.onmessage({data}));
    };"""


@pytest.mark.server("--web-play", "--trust-plain")
def test_a_browser_asks_for_the_next_server_and_remembers_it(web_server, browser, dial_to):
    host = dial_to(web_server).hello("Host").create()
    browser.open(f"{web_server.web}/#/play?name=Ann").wait_for_text("Hello, Ann")
    browser.script(f"return (async () => {{ {FAKE_CLUSTER} }})()")
    fill(browser, "[name=code]", host.code)
    browser.wait_for_text("Players: 2")
    said = browser.script("return said")
    assert [entry[:2] for entry in said] == [
        [None, "join"], ["dead:1", "via"], [None, "hello"], [None, "join"],
        ["b:1", "via"], ["b:1", "hello"], ["b:1", "join"]]
    assert said[-2][2]["was_redirected"] and not said[-2][2].get("session")
    assert not browser.text(".toasts")
    assert browser.script("return sessionStorage['mazerace server']") == "b:1"
    browser.driver.refresh()
    browser.wait_for_text("Players: 2")
