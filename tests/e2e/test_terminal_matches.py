"""Matches, the finish window and the lobby's company, on the screen."""
import re

import pytest

from tmux import STEPPING
from wire import start_race

pytest_plugins = ["tmux"]

TINY = ["--algorithm", "backtracker", "--size", "3x2", "--step-ms", 10]


@pytest.fixture
def enter(server, terminal):
    def start(name, *arguments, **options):
        return terminal("join", server.address, "--name", name, *STEPPING, *arguments, **options)
    return start


def test_four_terminals_play_a_match_while_one_idles_and_one_rejoins(enter):
    ann = enter("Ann", "--create", *TINY, "--first-to", 2, "--finish-window", 4)
    code = ann.room_code()
    bob, cy, dee = (enter(name, "--room", code) for name in ("Bob", "Cy", "Dee"))
    ann.expect("Racers: 4", "• Dee joined.", "first to 2")
    ann.press("g")
    cy.expect("Race 1, first to 2")

    bob.finish()
    dee.match(r"0:0\d left to finish")
    dee.expect("Results", "Next race in", "Time up: the race", "4 s")
    bob.match(r"\[B\]1 ")
    bob.quit()
    bob = enter("Bob", "--room", code)
    bob.expect("Results", "1 win", without=[" pt"])
    cy.match(r"(?s)Race 2, first to 2.*Ann +0 wins.*Bob +1 win")

    ann.finish()
    cy.match(r"(?s)Race 3, first to 2.*Ann +1 win.*Bob +1 win")
    bob.finish()
    cy.finish()
    bob.expect("You win the match!")
    for other in ann, cy, dee:
        other.match(r"(?s)Bob wins the match!.* 1 .B. Bob +2 wins.* 2 .A. Ann +1 win.* 4 .D. Dee")
    dee.press("Tab")
    dee.expect("The match is over", "Par ")

    for player in ann, bob, cy, dee:
        player.press("Enter")
    assert not re.search(r"[12] win", dee.match(r"(?s)Race 1, first to 2.*Bob +0 wins.*")[0])


def test_a_spectator_sees_the_window_close(gather, server, terminal):
    ann, bob = gather(2, finish_window_s=100)
    eve = terminal("watch", server.address, "--room", ann.code)
    eve.expect("watching: 1")
    start_race(ann, bob)
    eve.expect("Watching", without=["left"])
    ann.finish()
    assert eve.match(r"1:[34]\d left to finish")


def test_only_the_menu_makes_a_match_and_every_setting_shows(enter):
    ann, bob = enter("Ann"), enter("Bob", "--create")
    bob.match(r"(?s)Match +off.*Finish window +off")
    ann.expect("New room")
    ann.press("Down", "Enter")
    ann.match(r"(?s)Mode .*Match +first to 3.*Finish window +auto \(20 s\).*Password")
    ann.press(*["Down"] * 11)
    for key, shown in ("Left", "off"), ("Right", "auto (20 s)"), ("Right", "5 s"), ("Left", "auto"):
        ann.press(key)
        ann.expect(f"Finish window ◂ {shown}")
    ann.press("e")
    ann.enter("soon")
    ann.expect("'soon' is not a number of seconds, auto or off")
    ann.press("e")
    ann.enter("45")
    assert ann.expect("◂ 45 s")


def test_a_change_is_announced_and_no_player_can_fake_a_note(pair, connect):
    ann, bob = pair()
    bob.press("Enter")
    bob.expect("You are ready")
    ann.press(*["Down"] * 10, "Right")
    bob.expect("│ • The host changed the settings:", "first to 1.", without=["You are ready"])
    connect("• Bob won").join(ann.room_code()).send("say", {"text": "x" * 20 + " • Ann cheated."})
    screen = bob.expect("Ann cheated.", "• Bob won:")
    assert re.findall(r"│ • (\S+ \S+)", screen) == ["The host", "• Bob"]  # The second is the join.


def test_a_hosts_bots_play_a_match_and_wait_on_its_podium(enter):
    ann = enter("Ann", "--create", *TINY, "--countdown", 0, "--first-to", 2, "--finish-window", 1)
    ann.room_code()
    ann.press("b", "4")
    ann.expect("Oracle bot")
    ann.press("Enter")
    ann.expect("Next race in 2 s")
    assert ann.expect("Oracle wins the match!", "Enter new match", without=["ready"])


@pytest.mark.parametrize("size", [(80, 24), (36, 10)], ids=str)
def test_the_lobby_shows_who_is_online_and_their_chat(enter, size):
    ann = enter("Ann", size=size)
    ann.expect("Online: 1")
    ann.press("t")
    ann.enter("anyone? 世界")
    ann.expect("Ann: anyone? 世界", "Quick race")
    bob = enter("Bob")
    bob.expect("Online: 2", "Ann: anyone? 世界")
    ann.expect("Online: 2", "Bob")
    bob.press("t")
    bob.enter("me")
    ann.expect("Bob: me", "Rooms: 0")
    ann.press("t")
    ann.expect("Ann: anyone? 世界", "Bob: me")
    bob.quit()
    assert ann.expect("Online: 1")


def test_the_lobby_says_who_is_in_a_room(enter, connect):
    ann, bob = enter("Ann"), connect("Bob")
    ann.expect("Online: 2")
    bob.create()
    ann.match("Bob +in a room")
    bob.leave()
    assert ann.expect("Bob", without=["in a room"])


@pytest.mark.parametrize("offer, asked", [({}, 0), ({"online_version": 7}, 1)], ids=["old", "new"])
def test_a_lobby_at_rest_polls_only_the_rooms(mock_server, terminal, offer, asked):
    game = terminal("join", mock_server.address)
    caller = mock_server.welcome()
    for _ in range(3):
        caller.expect("list")
        caller.send("rooms", {"rooms": [], "offset": 0, "total": 0, **offer})
    assert [message[0] for message in caller.history].count("get_online") == asked
    assert ("Online" in game.expect("Rooms: 0")) == bool(asked)
