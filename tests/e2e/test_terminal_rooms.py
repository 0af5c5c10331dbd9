"""The lobby and the room screen."""
import re

import pytest

from tmux import NO_WAIT, columns, maze_of

pytest_plugins = ["tmux"]


@pytest.fixture
def lobby(server, terminal):
    def enter(name, **options):
        player = terminal("join", server.address, "--name", name, **options)
        player.expect("Lobby", "Quick race")
        return player
    return enter


@pytest.fixture
def locked_room(server, terminal):
    host = terminal("join", server.address, "--create", "--password", "sésame", *NO_WAIT)
    return host, host.room_code()


@pytest.mark.quick
def test_a_new_room_is_listed_and_joined_from_the_list(lobby):
    ann, bob = lobby("Ann"), lobby("Bob")
    ann.press("Down", "Enter")
    code = ann.room_code()
    bob.match(rf"{code} +1 racer +waiting .* Ann")
    bob.press(*["Down"] * 14, "Enter")
    assert bob.room_code() == code
    bob.press("Escape")
    bob.expect("Leave this room?")
    bob.press("y")
    bob.expect("Lobby")
    ann.expect("Racers: 1")


def test_quick_race_brings_two_strangers_to_one_countdown(lobby):
    ann, bob = lobby("Ann"), lobby("Bob")
    ann.press("Enter")
    ann.expect("Waiting 5 seconds for people")
    bob.press("Enter")
    assert ann.match(r"\[A\]  B") and bob.match(r"A  \[B\]")


def test_a_code_is_taken_in_either_case_and_a_password_is_asked_for(lobby, locked_room):
    _, code = locked_room
    bob = lobby("Bob")
    bob.expect("locked")
    bob.press("Down", "Down", "Enter")
    bob.enter(code.lower())
    bob.expect("Password:")
    bob.press("-l", "wrong")
    assert "wrong" not in bob.expect("Password: *****")
    bob.press("Enter")
    bob.expect("Wrong password")
    bob.enter("sésame")
    assert bob.room_code() == code


def test_an_unknown_room_on_the_command_line_is_an_error(server, terminal):
    game = terminal("join", server.address, "--room", "K7F3XD")
    assert game.wait() == 1
    assert "K7F3XD" in game.errors()


def test_no_server_says_what_to_try(server, terminal):
    assert server.stop() == 0
    game = terminal("join", server.address)
    assert game.wait() == 1
    assert "mazerace play" in game.errors()


def test_the_fair_fog_is_offered_and_a_narrower_one_is_warned_of(pair):
    ann, bob = pair("--step-ms", 80)
    ann.press(*["Down"] * 9, "Right")
    ann.expect("see 4 steps", without=["narrow"])
    ann.press("Left")
    assert "4 or more is fair" in bob.expect("see 3 steps", "Fog 3 is narrow", "fair.")


def test_a_chosen_seed_is_announced_but_not_shown(pair):
    ann, bob = pair()
    ann.press(*["Down"] * 7, "e")
    ann.enter("rosebud")
    assert "rosebud" not in bob.expect("The host chose the seed")


def test_a_chosen_seed_is_announced_in_the_race_and_on_the_results(pair):
    ann, bob = pair(*NO_WAIT, *maze_of("4x3"))
    ann.press("g")
    for racer in ann, bob:
        racer.expect("Host's own seed")
        racer.press("f", "y")
    bob.expect("Results", without=["chose the seed"])
    ann.expect("Results")
    ann.press("Escape")
    ann.room_code()
    ann.press(*["Down"] * 7, "e")
    ann.enter("rosebud")
    assert bob.expect("Results", "The host chose the seed of the next maze")


def test_a_typed_setting_is_checked(pair):
    ann, bob = pair()
    ann.press("Down", "Down", "Down", "e")
    ann.enter("huge")
    ann.expect("'huge'")
    ann.press("e")
    ann.enter("9x7")
    assert bob.match(r"Size +9x7")


def test_the_host_role_passes_on(pair):
    ann, bob = pair(*NO_WAIT)
    bob.press("g")
    bob.expect("Only the room's host")
    ann.press("q")
    assert ann.wait() == 0
    bob.expect("You are the host now.")
    bob.press("g")
    assert bob.expect("give up")


def test_bots_get_past_the_password_and_race(locked_room):
    host, _ = locked_room
    host.press("b", "4")
    host.expect("Oracle bot")
    host.press("Enter")
    assert host.match(r"Oracle bot.*\n.* \d:\d\d\.\d{3}")


def test_the_bot_menu_is_whole_in_a_small_window(server, terminal):
    host = terminal("join", server.address, "--create", size=(40, 12))
    host.room_code()
    host.press("b")
    host.expect("1 easy", "wall-follower")
    host.press("5", "Tab")
    assert host.expect("Hugger bot")


def test_a_kicked_racer_is_told_in_the_lobby(pair):
    ann, bob = pair()
    ann.press("Tab", "Down", "x")
    ann.expect("Remove Bob from the room?")
    ann.press("y")
    ann.expect("Racers: 1")
    assert "host" in bob.expect("Lobby", without=["quit"]).splitlines()[-1]


@pytest.mark.parametrize("size", [(80, 24), (40, 12)], ids=str)
def test_chat_reaches_a_window_of_any_size(pair, size):
    ann, bob = pair()
    bob.resize(*size)
    ann.press("t")
    ann.enter("qué tal 世界")
    assert bob.expect("Ann: qué tal 世界")


def test_a_line_being_typed_at_go_stays_a_line(pair):
    ann, bob = pair(*NO_WAIT, *maze_of("4x3"))
    bob.press("t", "g", "l")
    bob.expect("Say: gl")
    ann.press("g")
    bob.board()
    bob.enter(" hf")
    assert "gave up" not in ann.expect("Bob: gl hf")


@pytest.mark.parametrize("name", ["迷路" * 10, "q̣̇" * 20], ids=["wide", "combining"])
def test_unicode_names_keep_the_frames_straight(server, terminal, name):
    host = terminal("join", server.address, "--create", "--name", name)
    screen = host.expect(name[:6], "host", "quit")
    row = next(row for row in screen.splitlines() if name[:6] in row)
    heading = re.search(r".*╮╭", screen)[0]
    assert columns(row[:row.index("││") + 2]) == columns(heading)
