"""Terminals of all kinds and sizes, and the state that the game leaves them in."""
import os
import re
import signal
import subprocess
import sys

import pytest

from programs import is_running, wait_for
from tmux import STEPPING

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


@pytest.mark.parametrize("kind", ["screen", "vt100", "linux", "xterm-256color", "xterm-ghostty"])
def test_the_game_is_playable_on(solo, kind):
    game = solo("--size", "3x3", TERM=kind)
    game.finish()
    assert game.expect("Results")


@pytest.mark.parametrize("kind", ["dumb", ""])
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


def test_bracketed_paste_is_off_whenever_the_shell_has_the_terminal(solo):
    game = solo()
    written, off, on = game.record(), r"\x1b\[\?2004l", r"\x1b\[\?2004h"
    game.press("C-z")
    written(off)
    game.file("suspended")
    game.press("Enter")
    written(on)
    assert game.tmux("display", "-p", "#{keypad_flag}") == "1\n"
    game.press("C-c")
    assert written(f"{on}(?s:.*){off}") and game.wait() == 0


def test_a_crash_gives_the_keyboard_back(solo):
    game = solo()
    written = game.record()
    game.signal(signal.SIGABRT)
    assert written(r"\x1b\[\?2004l") and game.wait() == 128 + signal.SIGABRT
    assert game.file("after") == game.file("before")


@pytest.mark.parametrize("emoji", ["👩\u200d👩\u200d👧", "🏳\ufe0f\u200d🌈", "❤\ufe0f\u200d🔥", "👍🏽"])
def test_the_column_after_a_joined_emoji_starts_in_its_place(server, connect, terminal, emoji):
    host = connect(f"{emoji} Ann").create()
    game = terminal("join", server.address, "--room", host.code, "--name", "Bob", *STEPPING)
    game.expect("Racers: 2")

    def is_aligned(screen):
        """tmux itself says how wide the rows are, up to the right edge of the box."""
        rows = [re.match(r"\s*│[^│]*(Ann|Bob)[^│]*│", row) for row in screen.splitlines()]
        return len(set(widths := [game.width_of(row[0]) for row in rows if row])) == 1 < len(widths)

    assert game.until(is_aligned, "boxes that line up")
    host.send("ready", {"ready": True})
    game.match(r"Ann.*(?<!not )ready")
    assert game.until(is_aligned, "boxes that line up")


# While a machine sleeps, only CLOCK_BOOTTIME runs on. Each byte in a file adds a second to it.
SLEEPER = """
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>
int clock_gettime(clockid_t clock, struct timespec *time) {
    struct stat slept;
    int status = syscall(SYS_clock_gettime, clock, time);
    if (clock == CLOCK_BOOTTIME && stat(getenv("SLEPT"), &slept) == 0)
        time->tv_sec += slept.st_size;
    return status;
}
"""


@pytest.mark.skipif(sys.platform != "linux", reason="imitates the clocks of Linux")
def test_the_clock_counts_the_time_that_the_machine_slept(solo, tmp_path):
    library, slept = tmp_path / "sleeper.so", tmp_path / "slept"
    subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", "-o", library], input=SLEEPER, text=True,
                   check=True)
    game = solo("--size", "3x3", "--time-limit", 600, LD_PRELOAD=library, SLEPT=slept,
                ASAN_OPTIONS="verify_asan_link_order=0")
    slept.write_bytes(bytes(120))
    game.match(r"2:\d\d\.\d")
    game.finish()
    assert re.search(r"2:\d\d\.\d", game.expect("Results"))
