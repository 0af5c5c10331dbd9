"""The links to play in a browser, as the terminal and `event create` give them."""
import json
from urllib.parse import parse_qs

import pytest

from programs import output_of

pytest_plugins = ["tmux"]
pytestmark = pytest.mark.server("--web-play")
HALVES = {"█": (0, 0), "▀": (0, 1), "▄": (1, 0), " ": (1, 1)}


def test_a_room_shows_its_link_and_its_qr_code(web_server, terminal, dial_to):
    ann = terminal("join", web_server.address, "--create")
    link = dial_to(web_server).hello().join(ann.room_code()).get("link")
    ann.expect(link["url"], "i QR code")
    ann.press("i")
    ann.expect("Join in a browser", link["url"])
    side = link["qr_side"]
    lines = [line.strip()[2:2 + side] for line in ann.screen().splitlines() if "█" in line]
    rows = [[HALVES[mark][half] for mark in line] for line in lines for half in (0, 1)]
    assert bytes(sum(rows[2:2 + side], [])) == link["qr"]
    ann.press("Escape")
    ann.expect("Racers: 2")


def test_each_invitation_to_an_event_has_a_link(web_server, data, tmp_path):
    (tmp_path / "roster.txt").write_text("Zoë & co\n")
    (tmp_path / "event.ini").write_text(
        "name = Cup\nformat = time-attack\ncloses = +1h\nroster = roster.txt\ninvitations = yes\n")
    created = json.loads(output_of("event", "create", web_server.address, tmp_path / "event.ini",
                                   "--token-file", data / "admin.token", "--json"))
    invitation, = created["invitations"]
    page, query = invitation["link"].split("?")
    assert created["link"] == f"{web_server.web}/#/play?event={created['id'][:8]}"
    assert page == f"{web_server.web}/#/play" and parse_qs(query) == {
        "event": [created["id"][:8]], "name": ["Zoë & co"], "invitation": [invitation["code"]]}
