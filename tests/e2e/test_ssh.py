"""Playing over ssh, with OpenSSH: the game, names, and coming back."""
import json
import re
import shlex
import signal

import pytest

from events import MAZE, RULES, ini
from programs import BRISK_BOARD, complaint_of, json_of, output_of
from ssh import wait_until_gone
from test_web_racing import TIME, by_keys, enter, wait_for_screen
from tmux import NO_WAIT, STEPPING, maze_of
from web import fetch
from wire import maze, token_for

pytest_plugins = ["tmux"]
pytestmark = pytest.mark.needs("mazerace-ssh")
WITH_WEB = pytest.mark.server("--http", "127.0.0.1:0", "--web-play", "--trust-plain")


def name_in_lobby(visitor):
    return visitor.match(r"\n +(.+) on 127\.0\.0\.1:\d+\n")[1]


def visit(gateway, *arguments, **how):
    """Gives the name that the lobby shows, and the whole screen."""
    visitor = gateway.terminal(*arguments, **how)
    name, screen = name_in_lobby(visitor), visitor.screen()
    visitor.quit()
    return name, " ".join(screen.split())


@WITH_WEB
def test_ssh_races_a_terminal_and_a_browser_and_is_marked(gateway, terminal, browser):
    server = gateway.server
    ann = terminal("join", server.address, "--name", "Ann", *STEPPING, "--create", *NO_WAIT,
                   *maze_of("4x3"))
    code = ann.room_code()
    line = f"ssh -t -p {gateway.port} 127.0.0.1 {code}"
    ann.expect(line)
    cy = gateway.terminal("Cy", code.lower(), key="cy")
    cy.expect("Racers: 2", "over ssh", line)
    enter(browser, server.web, code)
    browser.click("For a friend in a terminal")
    browser.wait_for_text(line)
    browser.click("Ready")
    for player in ann, cy:
        player.expect("Racers: 3", "Cy ssh")
        player.press("Enter")

    route = cy.board().route()
    cy.finish_running()
    browser.find(".race-standings [data-state=finished]")
    ann.finish()
    by_keys(browser, route)
    for player in ann, cy:
        player.expect("Results", "Over ssh, ping counts.")
        player.press("Tab")
    tables = [re.findall(rf"\d +.\w. (\w+(?: ssh)?) +({TIME})", player.expect("Over par"))
              for player in (ann, cy)]
    assert tables[0] == tables[1] and [name for name, _ in tables[0]] == ["Cy ssh", "Ann", "Bea"]
    wait_for_screen(browser, "results")
    browser.wait_for_text("Over ssh, ping counts")
    browser.wait_for_text("SSH", ".finishers li").wait_for_text(tables[0][0][1], ".finishers li")

    [game] = json_of("history", server.address, "--name", "Cy")
    assert game["over_ssh"]
    assert "over_ssh" not in json_of("history", server.address, "--name", "Ann")[0]
    players = fetch(server, f"/api/runs/{game['run']}").json()["players"]
    assert [player["name"] for player in players if player.get("over_ssh")] == ["Cy"]
    assert "play --id" not in cy.quit()


@pytest.mark.quick
def test_a_key_owns_its_name_and_its_records(gateway, sign_in_to):
    host = sign_in_to(gateway.server, "Host").create(maze={"preset": "easy"}, first_to=1)
    ann = gateway.terminal("Ann", host.code, key="ann")
    ann.expect("Racers: 2")
    host.send("start")
    host.expect("go")
    ann.finish_running()
    host.finish()
    rows = host.expect("results")["match"]["rows"]
    assert [row["name"] for row in rows if row.get("over_ssh")] == ["Ann"]
    ann.expect("wins the match" if rows[0]["name"] == "Host" else "You win the match")
    ann.quit()
    rows = json_of("board", gateway.server.address, "--preset", "easy", "--mode", "race",
                   *BRISK_BOARD)
    assert {row["name"]: row["note"] for row in rows} == {"Ann": "ssh", "Host": None}
    [best] = json_of("history", gateway.server.address, "--name", "Ann", "--bests")
    assert best["over_ssh"]

    name, screen = visit(gateway, "Ann", key="other")
    assert name == "Ann 2 (guest)" and "the name 'Ann' is taken" in screen
    assert visit(gateway, "Ann")[0] == "Ann 2 (guest)"
    again = gateway.terminal("ANN", key="ann")
    assert name_in_lobby(again) == "Ann"
    again.press("m")
    again.expect("over ssh", "of 2")


@WITH_WEB
def test_an_invited_entrant_is_marked_in_the_event(gateway, data, tmp_path, browser):
    address, token = gateway.server.address, ["--token-file", data / "admin.token"]
    (tmp_path / "roster.txt").write_text("Ann\nBob")
    (tmp_path / "cup.ini").write_text(ini(maze=MAZE, rules=RULES, event={
        "name": "Cup", "format": "time-attack", "closes": "+2h", "roster": "roster.txt",
        "invitations": "yes"}))
    cup = json.loads(output_of("event", "create", address, tmp_path / "cup.ini", "--json", *token))
    ann = gateway.terminal("Ann", cup["invitations"][0]["code"], key="ann")
    ann.expect("Events: 1")
    ann.press(*["Down"] * 11, "Enter")
    ann.expect("Cup", without=["Quick race"])
    ann.press("Enter")
    ann.expect("Standings")
    ann.press("g", "y")
    ann.finish_running()
    ann.expect("Results")
    ann.press("Escape")
    ann.expect("Ann ssh (you)")

    output_of("event", "close", address, cup["id"], *token)
    shown, runs = (json_of("event", verb, address, cup["id"]) for verb in ("show", "runs"))
    for rows in shown["standings"], runs:
        assert [row["name"] for row in rows if row.get("over_ssh")] == ["Ann"]
    output_of("event", "bundle", address, cup["id"], "-o", tmp_path / "cup.json")
    output_of("event", "verify", tmp_path / "cup.json")
    browser.open(f"{gateway.server.web}/#/event/{cup['id']}").wait_for_text("SSH", "table")


def test_someone_with_no_key_is_a_guest_and_is_asked_nothing(gateway):
    name, screen = visit(gateway, "Zoë")
    assert name == "Zoë (guest)" and "needs an ssh key" in screen and "NAME@" not in screen
    assert visit(gateway, "Zoë", key="zoe")[0] == "Zoë"


def test_a_user_that_is_no_name_plays_as_a_guest(gateway):
    name, screen = visit(gateway, "x" * 200, key="long")
    assert name.startswith("Guest") and "your ssh user is no valid name" in screen


def test_a_code_links_one_key_to_a_terminals_name(gateway, terminal, data):
    address = gateway.server.address
    assert "does not hold the name 'Bo Li'" in complaint_of("identity", "link", address,
                                                            "--name", "Bo Li")
    own = terminal("join", address, "--name", "Bo Li")
    own.expect("i link name")
    own.press("i")
    replaced = own.match(r"ssh -t .* (\w{26})")[1]
    said = output_of("identity", "link", address, "--name", "Bo Li")
    *words, code = shlex.split(re.search("ssh -t.*", said)[0])
    assert words == ["ssh", "-t", "-p", str(gateway.port), "-l", "Bo Li", "127.0.0.1"]

    assert "that code is wrong, used or too old" in visit(gateway, "Bo Li", replaced, key="bo")[1]
    assert "needs an ssh key" in visit(gateway, "Bo Li", code)[1]
    assert visit(gateway, "Bo Li", code, key="bo")[0] == "Bo Li"
    assert visit(gateway, "Bo Li", key="bo")[0] == "Bo Li"
    assert visit(gateway, "Bo Li", code, key="thief")[0].endswith("(guest)")
    output_of("identity", "link", address, "--name", "Bo Li")  # The terminal keeps the name.
    own.quit()

    reset = output_of("admin", address, "reset", "Bo Li", "--token-file", data / "admin.token")
    assert visit(gateway, "Bo Li", key="bo")[0].endswith("(guest)")
    assert visit(gateway, "Bo Li", reset.split()[-1], key="new")[0] == "Bo Li"


def test_a_code_runs_out_and_is_for_one_name(start_server, dial_to, sign_in_to, wall_clock):
    server = start_server(env=wall_clock.environment)
    ann, _ = sign_in_to(server, "Ann"), sign_in_to(server, "Bob")
    assert dial_to(server).hello("Cy").refusal("get_link_code") == "no_such_player"
    code = ann.get("link_code")["code"]

    def try_code(name):
        return dial_to(server).hello(name, token=token_for("new"), invitation=code,
                                     any_name=True).welcome["guest"]
    assert try_code("Bob")
    wall_clock.shift(1)
    assert try_code("Ann")
    code = ann.get("link_code")["code"]
    assert not try_code("Ann")


@WITH_WEB
def test_a_browser_links_a_key_and_the_home_page_has_the_line(gateway, browser):
    browser.open(f"{gateway.server.web}/").wait_for_text(f"ssh -p {gateway.port} 127.0.0.1")
    browser.open(f"{gateway.server.web}/#/play?name=O'Neil")
    browser.click("Play under this name over ssh")
    browser.click("Get a command")
    browser.wait_for_text("It works once")
    *_, name, _, code = shlex.split(browser.text("[role=status] .command code"))
    assert name == "O'Neil"
    (gateway.folder / "config").write_text('User "O\'Neil"\n')  # ssh refuses it as an argument.
    assert visit(gateway, None, code, key="neil")[0] == "O'Neil"


@pytest.mark.parametrize("key, is_noticed", [("ann", True), ("ann", False), (None, True)])
def test_a_dropped_visitor_gets_their_seat_back_in_mid_race(gateway, dial_to, key, is_noticed):
    host = dial_to(gateway.server).hello("Host").create(maze=maze(6))
    first = gateway.terminal("Ann", host.code, key=key)
    first.expect("Racers: 2")
    first.press("Tab")  # Any key takes a guest's notice off the row of hints.
    host.send("start")
    host.expect("go")
    stood_at = first.run_once().you
    host.expect("state", lambda state: [1, stood_at] in state[3])
    if is_noticed:
        first.signal(signal.SIGKILL)
        host.expect("room", lambda room: room["seats"][1].get("away"))

    stranger = gateway.terminal("Ann", key="other", source="127.0.0.2")
    assert name_in_lobby(stranger) == "Ann 2 (guest)"
    second = gateway.terminal("Ann", key=key)
    second.expect(f"You have your seat in room {host.code} back")
    second.expect_at(stood_at)
    second.finish_running()
    host.send("forfeit")
    results = host.expect("results")["racers"]
    assert [(racer["name"], racer.get("place")) for racer in results] == [
        ("Host", None), ("Ann", 1)]
    first.wait()


def test_a_command_with_a_used_code_gets_the_seat_back_too(gateway, sign_in_to):
    code = sign_in_to(gateway.server, "Ann").get("link_code")["code"]
    host = sign_in_to(gateway.server, "Host").create()
    gateway.terminal("Ann", host.code, key="ann").expect("Ann 2 ssh")
    first = gateway.terminal("Ann", code, key="ann")
    assert name_in_lobby(first) == "Ann"
    first.press("Down", "Enter")
    room = first.room_code()
    first.signal(signal.SIGKILL)
    gateway.terminal("Ann", code, key="ann").expect(f"You have your seat in room {room} back")


def test_two_guests_at_one_address_keep_their_own_seats(gateway, dial_to):
    host = dial_to(gateway.server).hello("Host").create()
    first = gateway.terminal("pupil", host.code)
    first.expect("Racers: 2")
    gateway.terminal("pupil", host.code).expect("Racers: 3")
    first.expect("pupil 2")


def test_it_resizes_has_colours_and_cannot_be_suspended(gateway):
    ann = gateway.terminal("Ann", key="ann")
    ann.expect("╭ Rooms: 0")
    assert "\033[38;5;" in ann.screen("-e")
    ann.resize(30, 8)
    ann.expect("Window too small.")
    ann.resize(100, 40)
    ann.expect("┌┬┐ ┌─┐")
    ann.press("C-z", "?")
    ann.expect("Help", without=["settings.ini"])
    [client] = gateway.clients()
    ann.press("C-c")
    assert ann.wait() == 0
    wait_until_gone(client)


@pytest.mark.parametrize("is_noticed", [True, False])
def test_a_visitors_bot_partner_comes_back_with_them(gateway, is_noticed):
    ann = gateway.terminal("Ann", key="ann")
    ann.expect("Co-op ruins")
    ann.press(*["Down"] * 7, "Enter")
    ann.expect("Racers: 1")
    ann.press("b")
    ann.expect("Racers: 2", "bot")
    ann.press("Enter")
    ann.expect("Where are you?")
    if is_noticed:
        ann.signal(signal.SIGKILL)
        gateway.wait_until_empty()
    gateway.terminal("Ann", key="ann").expect("Where are you?", without=["Paused"])
    ann.wait()
