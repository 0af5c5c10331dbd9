"""A private server: one password for terminals, scripts, browsers and ssh."""
import signal

import pytest
from selenium.webdriver.common.keys import Keys

from programs import SERVER, brisk, complaint_of, output_of, wait_for
from ssh import Gateway
from web import WebPlayer, fetch, upgrade_headers

pytest_plugins = ["tmux"]
PASSWORD = "crème brûlée 7"
BEARER = {"Authorization": f"Bearer {PASSWORD}"}


@pytest.fixture
def file(tmp_path):
    (tmp_path / "password").write_bytes(f"\ufeff{PASSWORD} \r\n\r\n".encode())
    return tmp_path / "password"


@pytest.fixture
def server(start_server, file, request):
    mark = request.node.get_closest_marker("server")
    return start_server("--server-password-file", file, "--http", "127.0.0.1:0", "--web-play",
                        *mark.args if mark else ())


def refusal_of(caller, **hello):
    caller.send("hello", {"version": 1, **hello})
    return caller.last_words()


@pytest.mark.quick
def test_a_command_needs_the_file_and_an_admin_only_the_token(server, file, data, start_bot):
    assert "give --server-password-file" in complaint_of("board", server.address, "--list")
    output_of("board", server.address, "--list", "--server-password-file", file)
    output_of("admin", server.address, "status", "--token-file", data / "admin.token")
    bot = start_bot(server.address, "--server-password-file", file, "--create", "--players", 1,
                    *brisk())
    assert bot.result()["status"] == "finished"
    assert PASSWORD not in server.errors()


def test_nothing_else_in_a_hello_gets_past_it(dial):
    assert refusal_of(dial(), server_password="") == "wrong_server_password"
    assert refusal_of(dial(), session="x" * 26) == "server_password_needed"
    assert refusal_of(dial(), admin_token="x" * 26) == "wrong_token"
    assert dial().refusal("get_events") == "no_hello"


@pytest.mark.server("--limit-loopback", "--guess-rate", "2/1h")
def test_guesses_are_limited_on_the_wire_and_on_the_web(server, dial):
    assert [refusal_of(dial(), server_password=guess) for guess in ("a", "b", PASSWORD)] == [
        "wrong_server_password", "wrong_server_password", "too_many_guesses"]
    wrong = {"Authorization": "Bearer a"}
    assert [fetch(server, "/api/rooms", headers=headers).status
            for headers in (BEARER, {}, {}, wrong, BEARER, wrong, BEARER)] == [
        200, 401, 401, 401, 200, 401, 429]


def test_every_route_but_the_health_check_is_closed(server):
    for path in "/api/server", "/api/events", "/api/nothing", "/metrics", "/enter", "/":
        reply = fetch(server, path)
        assert reply.status == 401 and "Bearer" in reply.headers["WWW-Authenticate"], path
        assert fetch(server, path, headers=BEARER).status in (200, 404)
    for path in "/live?room=K7F3XD", "/play", "/healthz":
        assert fetch(server, path, headers=upgrade_headers()).status == 401
    assert fetch(server, "/healthz").status == 200


def test_a_new_password_ends_cookies_but_no_session(server, file, dial, cleanup):
    cookie = {"Cookie": fetch(server, "/enter", headers=BEARER).headers["Set-Cookie"].split(";")[0]}
    cleanup.callback(WebPlayer(server, cookie).hello("Bea").close)
    assert fetch(server, "/live?room=K7F3XD", headers={
        **upgrade_headers(), **cookie, "Origin": "http://127.0.0.1:1"}).status == 401
    ann = dial().hello("Ann", server_password=PASSWORD).create()
    file.write_text("another")
    server.process.send_signal(signal.SIGHUP)
    wait_for(lambda: fetch(server, "/api/rooms", headers=cookie).status == 401, "the reload")
    assert refusal_of(dial(), server_password=PASSWORD) == "wrong_server_password"
    assert dial().hello(session=ann.welcome["session"]).welcome["room"] == ann.code


@pytest.mark.parametrize("content", ["", "two\nlines", "x" * 129])
def test_a_bad_file_stops_the_server_from_starting(file, content):
    file.write_text(content)
    assert "should hold one line" in complaint_of("--server-password-file", file, program=SERVER)


def type_password(game):
    game.expect("This server is private. Password:")
    game.enter("guess")
    game.expect("That is not it. Password:", without=["guess"])
    game.enter(PASSWORD)


def test_a_terminal_asks_and_its_bot_needs_no_asking(server, terminal):
    ann = terminal("join", server.address, "--create", "--quest", "ruins")
    type_password(ann)
    ann.expect("Racers: 1")
    ann.press("b")
    ann.expect("Racers: 2")
    stranger = terminal("join", server.address)
    stranger.expect("Password:")
    stranger.press("Enter")
    assert stranger.wait() == 1 and "no password was given" in stranger.errors()


@pytest.mark.needs("mazerace-ssh")
@pytest.mark.server("--ssh", "127.0.0.1:0")
def test_ssh_asks_even_someone_who_has_a_seat(server, dial, tmp_path, cleanup):
    gateway = Gateway(server, tmp_path, cleanup)
    host = dial().hello(server_password=PASSWORD).create()
    for _ in range(2):
        ann = gateway.terminal("Ann", host.code, key="ann")
        type_password(ann)
        ann.expect("Racers: 2", "Ann ssh")
        ann.signal(signal.SIGKILL)


def test_a_browser_asks_once_and_goes_on_to_the_room_in_its_link(server, dial, browser):
    host = dial().hello("Host", server_password=PASSWORD).create()
    browser.open(f"{server.web}/#/join/{host.code}?name=Bea")
    browser.find("input").send_keys("guess", Keys.ENTER)
    browser.wait_for_text("That is not the password.")
    browser.find("input").send_keys(PASSWORD, Keys.ENTER)
    host.expect("room", lambda room: len(room["seats"]) == 2)
    browser.open(f"{server.web}/").wait_for_text("Host")
    assert all("401" in error for error in browser.errors())
