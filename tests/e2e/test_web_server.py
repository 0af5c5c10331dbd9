"""--http as a host meets it, and HTTP as browsers and scripts speak it."""
import re
import signal
import socket

import pytest

from programs import BUILD, ROOT, SERVER, address_of, complaint_of, run, wait_for
from server_settings import checked
from test_server_program import needs_ipv6
from web import fetch, metrics_of, read_reply, request_for, upgrade_headers

ASSETS = ROOT / "server" / "web" / "assets"
CONTENT_TYPES = {".html": "text/html; charset=utf-8", ".js": "text/javascript; charset=utf-8",
                 ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml"}
POLICY = ("default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
          "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'")


@pytest.fixture
def server(web_server):
    return web_server


def status_of(reply):
    """Also checks what every response must have."""
    assert reply.headers.get_all("Content-Security-Policy") == [POLICY]
    assert reply.headers["X-Content-Type-Options"] == "nosniff"
    assert reply.headers["Referrer-Policy"] == "no-referrer"
    return reply.status


def test_it_is_off_by_default(start_server):
    assert checked()["http"] == ""
    assert start_server().line().startswith("mazerace join ")


@pytest.mark.parametrize("listen, http, host", [
    ("127.0.0.1:0", "0", "127.0.0.1"),
    pytest.param("[::1]:0", ":0", "[::1]", marks=needs_ipv6),
    pytest.param("127.0.0.1:0", "[::1]:0", "[::1]", marks=needs_ipv6),
])
@pytest.mark.quick
def test_it_says_where_the_web_is_and_then_how_to_join(start_server, listen, http, host):
    server = start_server("--http", http, "--log-level", "debug", listen=listen)
    assert re.fullmatch(rf"http://{re.escape(host)}:[1-9]\d*", server.web)
    join_line = server.line()
    assert join_line.startswith(f"mazerace join {server.address} ")
    assert fetch(server, "/api/server").json()["join"] == join_line
    assert server.stop() == 0
    assert "--public" in server.line() and server.process.stdout.read() == b""
    assert all(re.match(r"\S+Z (info|debug) ", line) for line in server.errors().splitlines())


def test_a_busy_port_or_a_bad_address_is_named(unused_port):
    unused_port.listen()
    busy = address_of(unused_port)
    complaint = complaint_of("--port", 0, "--http", busy, program=SERVER)
    assert busy in complaint and "in use" in complaint and "--http" in complaint
    for address, cause in [("70000", "not a port"), ("http://localhost", "not an address"),
                           ("yes", "8080"), ("Off", "leave it out"), ("7337", "port of its own")]:
        done = run("--http", address, "--check-config", program=SERVER)
        assert done.returncode == 2 and "--http" in done.stderr and cause in done.stderr


@pytest.mark.needs("mazerace-server-without-web")
def test_a_build_without_the_web_serves_and_says_what_http_needs(start_server, dial_to):
    program = BUILD / "tests" / "mazerace-server-without-web"
    assert "libmicrohttpd-dev" in complaint_of("--port", 0, "--http", 0, program=program)
    dial_to(start_server(program=program)).hello().run_trial()


def as_served(file):
    """Scripts and style sheets lose the comments that begin a line."""
    if file.suffix not in (".js", ".css"):
        return file.read_bytes()
    return re.sub(rb"(?ms)^ */\*.*?\*/", b"", file.read_bytes())


def test_every_asset_is_served_and_revalidated_on_one_connection(server, call):
    caller, tags = call(server), set()
    files = [path for path in ASSETS.rglob("*") if path.is_file()]
    for file in files:
        path = f"/{file.relative_to(ASSETS)}"
        reply = caller.fetch(path)
        assert (status_of(reply), reply.body) == (200, as_served(file))
        assert reply.headers["Content-Type"] == CONTENT_TYPES[file.suffix]
        assert reply.headers["Cache-Control"] == "no-cache"
        tags.add(tag := reply.headers["ETag"])
        again = caller.fetch(path, headers={"If-None-Match": f'"old", W/{tag}'})
        assert (status_of(again), again.headers["ETag"]) == (304, tag)
    assert len(tags) == len(files) > 0
    home = caller.fetch("/?from=chat", headers={"If-None-Match": '"old"'})
    assert home.body == (ASSETS / "index.html").read_bytes()


def test_head_gives_the_headers_alone(server, call):
    caller = call(server)
    for path in "/", "/healthz", "/api/rooms", "/nothing":
        head, whole = caller.fetch(path, "HEAD"), caller.fetch(path)
        assert status_of(head) == whole.status
        assert int(head.headers["Content-Length"]) == len(whole.body) > 0


def test_only_the_api_is_open_to_other_sites(server):
    for path, status in ("/api/rooms", 200), ("/api/nothing", 404):
        reply = fetch(server, path)
        assert (status_of(reply), reply.headers["Cache-Control"]) == (status, "no-store")
        assert reply.headers["Access-Control-Allow-Origin"] == "*"
        assert {"Link", "X-Total-Count"} <= set(
            reply.headers["Access-Control-Expose-Headers"].split(", "))
    assert "Access-Control-Allow-Origin" not in fetch(server, "/metrics").headers


def test_unknown_paths_and_other_methods_are_refused(server, call):
    for path in "/nothing", "/lib", "/../CMakeLists.txt", "/%2e%2e/web.c", "/api":
        assert status_of(fetch(server, path)) == 404
    assert status_of(fetch(server, "/", headers=upgrade_headers())) == 404
    assert "WebSocket" in fetch(server, "/live?room=ABCDEF").json()["message"]
    for method in "POST", "PUT", "DELETE", "OPTIONS", "CONNECT", "TRACE", "BREW":
        used = call(server)
        assert used.fetch("/healthz").status == 200
        for reply in fetch(server, "/api/rooms", method), used.fetch("/api/rooms", method):
            assert (status_of(reply), reply.headers["Allow"]) == (405, "GET, HEAD")
        assert used.is_closed_by_server()
    for headers in {"Content-Length": 5}, {"Transfer-Encoding": "chunked"}:
        assert status_of(fetch(server, "/", headers=headers)) == 400


def test_parameters_are_decoded(server, sign_in):
    name = "Zoë a+b&c=%;/"
    sign_in(name).run_trial()
    reply = fetch(server, "/api/history?&name=Zo%C3%AB+a%2Bb%26c%3D%25%3B%2F&&")
    assert reply.json()["name"] == name


def test_a_bad_query_gets_its_reason(server, call):
    for query, cause in [
            ("name=%00", "control"), ("name=a%0Ab", "control"), ("name=%ff", "UTF-8"),
            ("name=%E2%80%AE", "control"), ("name=100%", "%25"), ("name=%zz", "%25"),
            ("name=" + "x" * 600, "512 bytes"), ("&".join(["a=1"] * 17), "16 parameters"),
            ("a&" * 100, "16 parameters")]:
        reply = fetch(server, f"/api/history?{query}")
        assert status_of(reply) == 400 and cause in reply.json()["message"], query
    used = call(server)
    assert status_of(used.fetch("/api/history?name=%ff")) == 400
    assert status_of(used.fetch("/api/history?name=%zz")) == 400


@pytest.mark.server("--hello-timeout", 1)
def test_what_is_not_a_request_is_refused_or_closed(server, call):
    for sent, status in (b"GET /\r\n\r\n", 400), (b"PRI * HTTP/2.0\r\n\r\n", 505):
        caller = call(server)
        caller.socket.sendall(sent)
        assert caller.reply().status == status and caller.is_closed_by_server()
    tls_hello, hello = b"\x16\x03\x01\x02\x00", b"\x92\xa5hello\x80"
    for sent in tls_hello, hello, b"hello\n\n", request_for("/?" + "a&" * 500):
        caller = call(server)
        caller.socket.sendall(sent)
        assert caller.stream.read() == b""
    assert status_of(fetch(server, "/live", headers=upgrade_headers(key=""))) == 400
    assert status_of(fetch(server, "/", headers={"Cookie": "x" * 8000})) == 200
    assert status_of(fetch(server, "/", headers={"Cookie": "x" * 9000})) == 431
    used = call(server)
    used.fetch("/")
    assert used.ask("/", headers={"Cookie": "x" * 20000}).is_closed_by_server()


def test_requests_may_come_in_pieces_or_together(server, call):
    caller = call(server)
    caller.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    for byte in request_for("/healthz"):
        caller.socket.send(bytes([byte]))
    assert caller.reply().body == b"ok\n"
    paths = ["/api/boards", "/nothing", "/healthz", "/api/rooms"] * 3
    for pipeliner in caller, call(server):
        pipeliner.socket.sendall(b"".join(map(request_for, paths)))
        assert [pipeliner.reply().status for _ in paths] == [200, 404, 200, 200] * 3


@pytest.mark.tsan
def test_a_long_pipeline_is_answered_in_order_and_may_end_in_a_websocket(server, call, gather):
    ann, = gather(1)
    caller = call(server)
    paths = [f"/api/history?name=n{number}" for number in range(100)]
    padding = {"X-Padding": "x" * 300}  # Together they are more than the server reads at once.
    caller.socket.sendall(b"".join(request_for(path, headers=padding) + request_for("/", "HEAD")
                                   for path in paths)
                          + request_for(f"/live?room={ann.code}", headers=upgrade_headers()))
    for number in range(100):
        assert f"'n{number}'" in caller.reply().json()["message"]
        assert read_reply(caller.stream, has_body=False).status == 200
    assert status_of(caller.reply()) == 101
    ann.expect("room", spectators=1)


def test_old_and_new_clients_are_served(server, call):
    old = call(server)
    old.socket.sendall(b"GET /api/boards HTTP/1.0\r\n\r\n")
    old.socket.shutdown(socket.SHUT_WR)
    assert old.reply().json() == [] and old.is_closed_by_server()
    parting = call(server)
    assert parting.fetch("/", headers={"Connection": "close"}).headers["Connection"] == "close"
    assert parting.is_closed_by_server()
    offer = {"Connection": "Upgrade", "Upgrade": "h2c", "HTTP2-Settings": "AAMAAABk"}
    assert fetch(server, "/healthz", headers=offer).body == b"ok\n"
    java, offer = call(server), {"Connection": "Upgrade", "Upgrade": "TLS/1.2"}
    assert [java.fetch("/api/rooms", headers=offer).json() for _ in range(2)] == [[], []]
    assert status_of(fetch(server, "/healthz", headers={"Upgrade": "telnet"})) == 403


@pytest.mark.tsan
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM], ids=lambda how: how.name)
def test_it_stops_cleanly_with_browsers_in_every_state(server, race, call, watch_live, how):
    ann, = race(1)
    silent, dripping, kept = call(server), call(server), call(server)
    dripping.socket.sendall(b"GET / HT")
    kept.fetch("/")
    watcher, _ = (watch_live(server, f"room={ann.code}") for _ in range(2))
    wait_for(lambda: metrics_of(server)["web_spectators"] == 2, "the spectators")
    for _ in range(40):
        call(server).ask("/api/boards")
    assert server.stop(how) == 0
    assert watcher.last_words("left") == "shutdown"
    assert all(caller.is_closed_by_server() for caller in (silent, dripping, kept))
