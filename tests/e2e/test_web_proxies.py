"""The examples for nginx and Caddy, with only their addresses and certificates changed."""
import re
import shutil
import socket
from contextlib import closing
from types import SimpleNamespace

import pytest

from certificates import Certificate
from programs import ROOT, Process, json_of, wait_for
from web import WebPlayer, fetch, upgrade_headers
from wire import start_race, token_for

EXAMPLES = ROOT / "docs" / "examples"
NGINX = shutil.which("nginx") or "/usr/sbin/nginx"  # Debian keeps it off a plain user's PATH.
VISITOR = "127.0.0.7"


def start_nginx(web_server, port, certificate, folder):
    (folder / "maze.conf").write_text(
        (EXAMPLES / "nginx.conf").read_text()
        .replace("listen 443 ssl;", f"listen 127.0.0.1:{port} ssl reuseport;")
        .replace("/etc/ssl/maze.pem", str(certificate.path))
        .replace("/etc/ssl/maze.key", str(certificate.key))
        .replace("http://127.0.0.1:8080", web_server.web))
    folders = "".join(f"{kind}_temp_path {kind};"
                      for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}"
        f"http {{ access_log off; {folders} include maze.conf; }}")
    return Process(NGINX, "-p", folder, "-c", folder / "nginx.conf", "-e", "stderr"), "/maze"


def start_caddy(web_server, port, certificate, folder):
    site = f"localhost:{port} {{\nbind 127.0.0.1\ntls {certificate.path} {certificate.key}"
    (folder / "Caddyfile").write_text(
        "{\nadmin off\nauto_https off\nservers {\nprotocols h1 h2\n}\n}\n"
        + (EXAMPLES / "Caddyfile").read_text().replace("\nmaze.example.org {", f"\n{site}")
        .replace("127.0.0.1:8080", web_server.web.removeprefix("http://")))
    return Process("caddy", "run", "--config", folder / "Caddyfile"), ""


def is_listening(port):
    with socket.socket() as caller:
        return caller.connect_ex(("127.0.0.1", port)) == 0


def behind(start, web_server, tmp_path, cleanup):
    """Starts a proxy, and returns the site as a visitor reaches it."""
    holder = cleanup.enter_context(socket.socket())
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
    holder.bind(("127.0.0.1", 0))
    port = holder.getsockname()[1]
    certificate = Certificate(tmp_path / "maze", host="DNS:localhost")
    proxy, prefix = start(web_server, port, certificate, tmp_path)
    cleanup.callback(proxy.stop)
    wait_for(lambda: is_listening(port), proxy.errors)
    return SimpleNamespace(web=f"https://127.0.0.1:{port}{prefix}", source=VISITOR)


@pytest.mark.server("--web-play", "--trusted-proxy", "127.0.0.1")
@pytest.mark.parametrize("start", [pytest.param(start_nginx, marks=pytest.mark.needs("nginx")),
                                   pytest.param(start_caddy, marks=pytest.mark.needs("caddy"))])
def test_a_visitor_plays_over_https_under_their_own_address(
        start, web_server, tmp_path, cleanup, watch_live, data):
    site = behind(start, web_server, tmp_path, cleanup)
    home = fetch(site, "/")
    for link in re.findall(r'(?:src|href)="([^"#]+)"', home.body.decode()):
        assert not link.startswith("/") and fetch(site, f"/{link}").status == 200
    assert fetch(site, "/metrics").status == 404
    from_elsewhere = {**upgrade_headers(), "Origin": "https://evil.example"}
    assert fetch(site, "/play", headers=from_elsewhere).status == 403

    lies = {"Origin": "https://localhost", "X-Forwarded-For": "203.0.113.5"}
    ann = cleanup.enter_context(closing(WebPlayer(site, lies)))
    assert not ann.hello("Ann", token=token_for("Ann")).welcome["guest"]
    players = json_of("admin", web_server.address, "players", "--token-file", data / "admin.token")
    assert VISITOR in str(players)
    start_race(ann.create())
    watcher = watch_live(site, f"room={ann.code}")
    watcher.expect("go")
    ann.finish()
    assert watcher.expect("results") == ann.expect("results")
