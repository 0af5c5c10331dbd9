"""Terminals of all kinds and sizes, and the state that the game leaves them in."""
import os
import re
import signal
import subprocess

import pytest

from programs import is_running, wait_for

pytest_plugins = ["tmux"]
COLOUR = r"\x1b\[(?:\d+;)*[34][0-8][;m]"


def local_server_of(game):
    return int(subprocess.check_output(["pgrep", "-P", str(game.pid)]))


def assert_as_it_was(game, moment):
    assert game.file(moment) == game.file("before")
    modes = "#{alternate_on} #{cursor_flag} #{keypad_cursor_flag}"
    wait_for(lambda: game.tmux("display", "-p", modes) == "0 1 0\n", "the shell's screen")


def test_a_tiny_window_gets_a_notice_and_the_race_goes_on(solo):
    game = solo()
    game.step(game.board().route()[:2])
    before = game.board()
    game.resize(20, 5)
    game.expect("Window too small.", "Still racing")
    game.resize(80, 24)
    game.expect("give up", without=["too small"])
    assert game.board().rows == before.rows
    game.finish()
    game.expect("Results")


def test_every_screen_survives_any_size(pair):
    ann, bob = pair("--countdown", 0, "--size", "30x30")
    for keys, heading in (["b", "1"], "Room"), (["g"], "par"), (["?"], "Help"), \
            (["x", "c", "y"], "Results"), (["Tab"], "Maze m"):
        ann.press(*keys)
        ann.expect(heading)
        for size in (2, 2), (36, 10), (300, 10), (36, 90), (80, 24):
            ann.resize(*size)
            if size != (2, 2):
                ann.until(lambda screen: "quit" in screen.splitlines()[-1][-40:], "the last row")
    assert bob.expect("Results")


@pytest.mark.parametrize("kind", ["screen", "vt100", "linux", "xterm-256color"])
def test_the_game_is_playable_on(solo, kind):
    game = solo("--size", "3x3", TERM=kind)
    game.finish()
    assert game.expect("Results")


@pytest.mark.parametrize("kind", ["dumb", "no-such-terminal", ""])
def test_an_unfit_terminal_gets_a_clear_error(terminal, kind):
    game = terminal("play", TERM=kind)
    assert game.wait() == 1
    assert f"TERM={kind} " in game.errors() and "try TERM=xterm-256color" in game.errors()
    assert_as_it_was(game, "after")


def test_the_c_locale_gets_ascii(solo):
    game = solo("--name", "Zoë", "--size", "3x3", LC_ALL="C")
    assert game.expect("+---", " * ", "Zo?").isascii()
    game.finish()
    assert game.expect("Results", "detour").isascii()


@pytest.mark.parametrize("no_colour", ["", "1"])
def test_racers_differ_by_letter_and_colour_is_optional(terminal, no_colour):
    game = terminal("play", "--countdown", 0, "--step-ms", 1000, "--name", "Ace",
                    NO_COLOR=no_colour)
    screen = game.expect("give up", "★", "Rookie bot", "Scout bot", "Ace 2 bot")
    assert len(set(re.findall(r"[ \[](\w)[ \]] (?:Ace|Rookie|Scout)", screen))) == 4
    assert bool(re.search(COLOUR, game.screen("-e"))) != bool(no_colour)


def test_no_text_is_black_or_white_on_the_terminals_own_background(terminal):
    game = terminal("play", "--countdown", 0)
    game.expect("give up", "Rookie bot")
    colours, used = {}, set()
    for codes, text in re.findall(r"\x1b\[([\d;]*)m([^\x1b]*)", game.screen("-e")):
        for layer, colour, reset in re.findall(r"([34])8;5;(\d+)|\b(0|39|49)\b", codes):
            if reset == "0":
                colours.clear()
            else:
                colours[layer or reset[0]] = colour
        if text.strip() and not colours.get("4"):
            used.add(colours.get("3"))
    assert len(used) > 2 and not used & {"0", "7", "15", "16", "231", "232", "255"}


@pytest.mark.parametrize("how", ["quit", "ctrl-c", "sigterm"])
def test_the_terminal_is_left_as_it_was_with_no_server_behind(solo, how):
    game = solo()
    server = local_server_of(game)
    if how == "sigterm":
        os.kill(game.pid, signal.SIGTERM)
    else:
        game.press(*{"quit": ["q", "y"], "ctrl-c": ["C-c"]}[how])
    assert game.wait() == 0
    assert_as_it_was(game, "after")
    assert not is_running(server)


def test_ctrl_z_gives_the_terminal_back_and_fg_resumes_at_its_new_size(solo):
    game = solo()
    game.press("C-z")
    assert_as_it_was(game, "suspended")
    game.resize(100, 30)
    game.press("Enter")
    game.until(lambda screen: screen.splitlines()[29].endswith("quit"), "the new last row")
    game.finish()
    game.expect("Results")
    game.press("q")
    assert game.wait() == 0
    assert_as_it_was(game, "after")


@pytest.mark.parametrize("how", ["window closed", "killed"])
def test_no_server_outlives_the_game(solo, how):
    game = solo()
    server = local_server_of(game)
    if how == "killed":
        os.kill(game.pid, signal.SIGKILL)
    else:
        game.tmux("kill-server")
    assert wait_for(lambda: not is_running(game.pid) and not is_running(server), "both to end")
