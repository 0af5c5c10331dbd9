"""The web's routes for rooms, boards and histories, and what all routes have in common."""
import time

import pytest

from programs import SERVER, output_of
from records import BRISK_RULES
from web import fetch
from web_api import WITH_WEB, items_of, pages_of, read, refusal_of, reply_to
from wire import column, maze

TINY = maze(2)
RUN = "0" * 26


@pytest.fixture
def server(start_server):
    return start_server(*WITH_WEB)


def test_the_server_tells_its_version_date_and_line_to_paste(server):
    about = read(server, "server")
    assert about["api"] == 1 and about["version"] in output_of("--version", program=SERVER)
    assert abs(about["date"] - time.time()) < 3600 and f":{server.port}" in about["join"]


def test_rooms_are_those_of_the_wire_and_none_is_private(server, connect):
    assert read(server, "rooms") == []
    hidden = connect("Hermit").create(private=True)
    locked = connect("<b>Ann</b>").create(password="open sesame")
    others = [connect().create() for _ in range(4)]
    locked.send("list", {})
    rooms = locked.expect("rooms")["rooms"]
    assert column(rooms, "code") == [player.code for player in (locked, *others)]
    assert read(server, "rooms") == read(server, "rooms/", unknown="ignored") == rooms
    for secret in hidden.code, "Hermit", "sesame", TINY["seed"]:
        assert secret.encode() not in reply_to(server, "rooms").body

    pages = pages_of(server, "rooms", limit=2)
    assert [len(page.json()) for page in pages] == [2, 2, 1] and items_of(pages) == rooms
    assert pages[0].headers["Link"] == '<?offset=2&limit=2>; rel="next"'
    assert {page.headers["X-Total-Count"] for page in pages} == {"5"}
    assert len(pages_of(server, "rooms", limit=5)) == 1
    assert read(server, "rooms", offset=2**31 - 1) == []


@pytest.mark.quick
def test_boards_are_those_of_the_wire(server, sign_in, connect):
    names = ["<img src=x>", '"Zoë" & \\', "=1+1"]
    for late_ms, name in enumerate(names):
        board = sign_in(name).run_trial(late_ms, maze=TINY)["board"]
    sign_in("Ace", bot=True).run_trial(maze=TINY)
    guest = connect()
    whole = read(server, "board", **board)
    assert whole == guest.get("board", board=board) and column(whole["rows"], "name") == names
    pages = pages_of(server, "board", **board, name=names[1], limit=1)
    assert items_of(pages, "rows") == guest.get("board", board=board, name=names[1])["rows"]
    assert [page.json()["own"][0]["place"] for page in pages] == [2, 2, 2]
    assert column(read(server, "board", **{**board, "bots": "true"})["rows"], "name") == ["Ace"]
    assert read(server, "board", preset="normal", id="")["rows"] == []

    pages = pages_of(server, "boards", limit=1)
    assert len(pages) == 2 and items_of(pages) == guest.get("boards")["boards"]
    assert "X-Total-Count" not in pages[0].headers


def test_a_history_is_that_of_the_wire_and_has_no_private_game(server, sign_in, connect):
    name = "A&b=c+d%20#?/é"
    player, guest = sign_in(name), connect()
    public = [player.run_trial(maze=maze(2, seed))["run"] for seed in ("one", "two", "two")]
    private = player.run_trial(maze=maze(2, "unlisted"), private=True)["run"]
    for bests, runs in (False, public[::-1]), (True, public[1::-1]):
        wanted = guest.get("history", name=name, bests=bests)
        assert read(server, "history", name=name.upper(), bests=bests) == wanted
        pages = pages_of(server, "history", name=name, bests=bests, limit=1)
        assert column(items_of(pages, "rows"), "run") == runs
        for reply in *pages, reply_to(server, "boards"):
            assert private.encode() not in reply.body and b"unlisted" not in reply.body


WRONG = [
    ("nothing", {}, 404, "no_such_route", "/api/rooms"),
    ("", {}, 404, "no_such_route", ""),
    ("runs/", {}, 404, "no_such_route", ""),
    ("roomsx", {}, 404, "no_such_route", ""),
    (f"runs/{RUN}/more", {}, 404, "no_such_route", ""),
    (f"runs/{RUN}", {}, 404, "no_such_run", RUN),
    (f"runs/{RUN}/playback", {}, 404, "no_such_run", RUN),
    ("runs/short/replay", {}, 404, "no_such_run", "26 letters"),
    ("runs/" + "a" * 300, {}, 404, "no_such_run", "26 letters"),
    ("events/%FF%E2%80%AEab", {}, 400, "bad_parameter", "UTF-8"),
    ("events/a" + "%C3%A9" * 40 + "/runs", {}, 404, "no_such_event", "é?"),
    ("events/abcd/bundle", {}, 404, "no_such_event", "abcd"),
    ("events/abcd/standings.csv", {}, 404, "no_such_event", "abcd"),
    ("history", {"name": "Nobody"}, 404, "no_such_player", "nobody"),
    ("history", {}, 400, "bad_parameter", "?name="),
    ("history", {"name": b"\xc3("}, 400, "bad_parameter", "UTF-8"),
    ("history", {"name": "\u202eAnn"}, 400, "bad_parameter", "control"),
    ("history", {"name": "a" * 241}, 400, "bad_parameter", "240 bytes"),
    ("history", {"name": "Ann", "bests": "<b>"}, 400, "bad_parameter", "true or false, not '<b>'"),
    ("rooms", {"limit": 0}, 400, "bad_parameter", "from 1 to 100"),
    ("boards", {"limit": 101}, 400, "bad_parameter", "from 1 to 100"),
    ("events", {"offset": -1}, 400, "bad_parameter", "offset"),
    ("events", {"offset": 2**31}, 400, "bad_parameter", "offset"),
    ("rooms?limit=1&limit=2", {}, 400, "bad_parameter", "more than once"),
    ("board", {}, 400, "bad_board", "one preset"),
    ("board", {"preset": "vast"}, 400, "bad_board", "normal"),
    ("board", {"day": "soon"}, 400, "bad_board", "YYYY-MM-DD"),
    ("board", {"preset": "normal", "step_ms": 5}, 400, "bad_board", "10"),
    ("board", {"preset": "normal", "fog": "1.5"}, 400, "bad_parameter", "fog"),
    ("board", {"id": "m" * 65}, 400, "bad_parameter", "64 bytes"),
]


def test_a_wrong_request_is_refused_with_its_cause(server):
    for route, parameters, status, code, cause in WRONG:
        *kind, message = refusal_of(server, route, **parameters)
        assert kind == [status, code] and cause in message, (route, parameters, message)
    assert fetch(server, "/api/rooms").status == 200


def test_a_server_with_no_records_says_so(start_server):
    server = start_server(*WITH_WEB, "--no-records")
    assert read(server, "rooms") == read(server, "events") == []
    for route in "boards", "board", "history", f"runs/{RUN}", f"runs/{RUN}/playback":
        assert refusal_of(server, route, name="Ann", day="today", **BRISK_RULES) == (
            404, "no_records", "this server keeps no records")
