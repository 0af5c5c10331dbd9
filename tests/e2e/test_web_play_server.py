"""/play: the wire over a WebSocket, and what a browser is and is not trusted with."""
import gzip
import json
from contextlib import closing

import msgpack
import pytest

from programs import SERVER, json_of, output_of, run
from web import Caller, WebPlayer, fetch, upgrade_headers
from wire import column, start_race, token_for

pytestmark = pytest.mark.server("--web-play")
PROXY = pytest.mark.server("--web-play", "--trusted-proxy", "10.9.8.7, 127.0.0.1",
                           "--max-per-address", 2)
HTTPS = {"X-Forwarded-For": "203.0.113.5", "X-Forwarded-Proto": "https"}


@pytest.fixture
def browse(web_server, cleanup):
    return lambda headers={}: cleanup.enter_context(closing(WebPlayer(web_server, headers)))


def upgrade_status(server, **headers):
    return fetch(server, "/play", headers={**upgrade_headers(), **headers}).status


def admin(server, data, *command):
    return output_of("admin", server.address, *command, "--token-file",
                     data / "admin.token")


@pytest.mark.quick
def test_a_browser_races_a_terminal_and_the_game_is_listed(web_server, browse, dial_to):
    ann = browse().hello("Ann").create()
    bob = dial_to(web_server).hello("Bob").join(ann.code)
    start_race(ann, bob)
    ann.finish()
    bob.finish(late_ms=50)
    results = ann.expect("results")
    assert results == bob.expect("results")
    recent, = fetch(web_server, "/api/recent").json()
    assert (recent["run"], recent["winner"], recent["racers"]) == (results["run"], "Ann", 2)

    ann.send("configure", {"private": True})
    start_race(ann, bob)
    ann.finish()
    bob.send("forfeit")
    assert ann.expect("results")["run"] and len(fetch(web_server, "/api/recent").json()) == 1


@pytest.mark.server()
def test_an_upgrade_opens_nothing(web_server, dial_to):
    assert upgrade_status(web_server) == 403
    assert not fetch(web_server, "/api/server").json()["play"]
    assert dial_to(web_server).hello().refusal("get_link") == "no_web_play"
    assert "--http" in run("--web-play", program=SERVER).stderr


@pytest.mark.server("--web-play", "--web-url", "https://maze.example/games")
def test_only_our_own_pages_may_open_it(web_server):
    for origin in "http://localhost", "https://maze.example":
        assert upgrade_status(web_server, Origin=origin) == 101
    for origin in ("http://evil.example", "null", "http://localhost:1", "https://maze.exam",
                   "http://localhost.evil.example", "https://", "https:/"):
        assert upgrade_status(web_server, Origin=origin) == 403, origin


@PROXY
def test_a_plain_page_is_another_origin_than_the_one_on_https(web_server):
    assert upgrade_status(web_server, Origin="http://localhost", **HTTPS) == 403
    assert upgrade_status(web_server, Origin="https://localhost", **HTTPS) == 101


def test_loopback_and_its_own_headers_earn_a_browser_nothing(browse):
    ann = browse(HTTPS)
    assert ann.knock()["takes_names"] is False
    assert "HTTPS" in ann.hello("Ann", token=token_for("Ann")).welcome["why_guest"]


@pytest.mark.server("--web-play", "--trust-plain")
def test_a_name_is_shared_with_a_terminal_but_no_admins_power_is(
        web_server, browse, sign_in_to, dial_to, data):
    assert not browse().hello("Ann", token=token_for("Ann")).welcome["guest"]
    admin(web_server, data, "grant", "Ann", "admin")
    assert sign_in_to(web_server, "Ann").welcome["role"] == "admin"
    assert browse().hello("Ann", token=token_for("Ann")).refusal("admin_status") == "forbidden"

    secret = (data / "admin.token").read_text().strip()
    thief = browse()
    thief.send("hello", {"version": 1, "admin_token": secret})
    assert thief.last_words() == "forbidden"
    host = dial_to(web_server).hello(admin_token=secret)
    assert browse().hello(session=host.welcome["session"]).number != host.number


@PROXY
def test_a_trusted_proxys_visitor_gets_names_bans_and_limits(web_server, browse, data):
    ann = browse(HTTPS).hello("Ann", token=token_for("Ann"))
    assert not ann.welcome["guest"]
    # The first address is the visitor's own word, and the last is another of our proxies.
    chained = {"X-Forwarded-For": "198.51.100.1, 203.0.113.5, 10.9.8.7"}
    assert browse(chained).hello("Bob", token=token_for("Bob")).welcome["guest"]
    assert upgrade_status(web_server, **HTTPS) == 429
    assert upgrade_status(web_server, **{"X-Forwarded-For": "198.51.100.1"}) == 101

    admin(web_server, data, "ban", "203.0.113.5", "--address")
    assert ann.last_words() == "banned"
    players = json_of("admin", web_server.address, "players", "--token-file", data / "admin.token")
    assert "Bob" not in json.dumps(players)


def test_the_wires_limits_hold_across_frames(browse):
    ann = browse()
    for byte in msgpack.packb(["hello", {"version": 1}]):
        ann.sendall(bytes([byte]))
    ann.expect("welcome")
    ann.send("say", {"text": "x" * 5000})
    assert ann.last_words() == "too_large"


def test_a_room_has_a_link_and_a_qr_code(web_server, dial_to):
    assert web_server.line().startswith("mazerace join")
    assert web_server.line() == f"play in a browser at {web_server.web}/#/play"
    ann = dial_to(web_server).hello()
    assert ann.get("link")["url"] == f"{web_server.web}/#/play"
    port = web_server.web.rsplit(":", 1)[1]
    link = ann.create().get("link", reached="maze.example")
    assert link["url"] == f"http://maze.example:{port}/#/join/{ann.code}"
    assert len(link["qr"]) == link["qr_side"] ** 2 and link["qr"][:8] == bytes([1] * 7 + [0])


def test_an_overlay_follows_a_name_but_not_into_a_private_room(web_server, dial_to, watch_live):
    ann = dial_to(web_server).hello("Ann").create()
    dial_to(web_server).hello("Bob").join(ann.code)
    overlay = watch_live(web_server, "name=ann")
    assert column(overlay.expect("room")["seats"], "name") == ["Ann", "Bob"]
    ann.leave()
    assert overlay.last_words("left") == "moved"
    ann.create(private=True)
    assert watch_live(web_server, "name=Ann").last_words() == "no_such_room"


def test_pages_are_compressed_for_those_who_ask(web_server):
    with closing(Caller(web_server)) as caller:
        plain = caller.fetch("/main.js")
        packed = caller.fetch("/main.js", headers={"Accept-Encoding": "br, gzip"})
        again = caller.fetch("/main.js", headers={"If-None-Match": packed.headers["ETag"]})
    assert gzip.decompress(packed.body) == plain.body and again.status == 304
