"""The terminal game in a real tmux, under a shell with job control.

Test modules load its fixtures as a plugin, after importing it, hence: PYTEST_DONT_REWRITE
"""
import os
import re
import select
import shlex
import signal
import subprocess
import sys
import tempfile
import unicodedata
from contextlib import suppress
from pathlib import Path

import pytest

from programs import BRISK_BOARD, CLIENT, PATIENCE, assert_no_sanitizer_report, is_running, wait_for
from wire import EAST, NORTH, SOUTH, WEST, offsets, routes_from

ARROWS = {NORTH: "Up", SOUTH: "Down", EAST: "Right", WEST: "Left"}
NO_WAIT = ["--countdown", 0, "--step-ms", 10]
STEPPING = ["--controls", "step"]

# Records the terminal's state whenever the shell has it. A line typed while the game is suspended
# brings it back.
SHELL = f"""
set -m
record() {{
    stty -g >state
    {shlex.quote(sys.executable)} -S -c 'import os; print(os.get_blocking(0))' >>state
    mv state "$1"
}}
record before
sh -c 'echo $$ >pid; exec "$@" 2>errors' - "$@"
status=$?
while [ $status -gt 128 ] && kill -0 "$(cat pid)"; do
    record suspended
    read line
    fg
    status=$?
done
echo $status >status
record after
exec cat
"""


def maze_of(size, seed="tmux"):
    return ["--algorithm", "backtracker", "--size", size, "--seed", seed]


def write_settings(content):
    path = Path(os.environ["XDG_CONFIG_HOME"], "mazerace", "settings.ini")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def columns(text):
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) == "W")
               for c in text)


def switches_of(pid):
    """How often the process has gone to sleep, on Linux. One that is at rest adds none."""
    status = Path(f"/proc/{pid}/status")
    return re.findall(r"ctxt_switches:\s+(\d+)", status.read_text())[0] if status.exists() else 0


class Board:
    """A maze that is wholly on the screen, read as a player reads it."""

    def __init__(self, screen):
        rows = screen.splitlines()
        top, frame = next((y, found) for y, row in enumerate(rows)
                          if (found := re.search(r"┌[─┬]+┐|\+[-+]+\+", row)))
        rows = [row.ljust(frame.end())[frame.start():frame.end()] for row in rows[top:]]
        bottom = next(y for y, row in enumerate(rows)
                      if y > 0 and re.fullmatch(r"└[─┴]+┘|\+[-+]+\+", row))
        self.rows = rows[:bottom + 1]
        self.width = len(frame[0]) // 4
        places = [(y, x) for y in range(1, len(self.rows), 2) for x in range(2, len(frame[0]), 4)]
        self.walls = [self._walls_around(y, x) for y, x in places]
        self.you = next((i for i, (y, x) in enumerate(places) if rows[y][x - 1] == "["), None)
        self.exit = len(places) - 1

    def _walls_around(self, y, x):
        sides = {NORTH: self.rows[y - 1][x], SOUTH: self.rows[y + 1][x],
                 EAST: self.rows[y][x + 2], WEST: self.rows[y][x - 2]}
        return sum(side for side, mark in sides.items() if mark in "─│-|")

    def route(self):
        return routes_from(self.walls, self.width, self.you)[self.exit]

    def after(self, directions):
        return self.you + sum(offsets(self.width)[direction] for direction in directions)


class Terminal:
    """One mazerace command, in a tmux server of its own."""

    program, status_when_ended, _sent_enter = None, 0, False

    def __init__(self, *arguments, size=(80, 24), **environment):
        self._scratch = tempfile.TemporaryDirectory()  # A socket's path has to be short.
        self.folder = Path(self._scratch.name)
        (self.folder / "shell").write_text(SHELL)
        environment = {"LC_ALL": "C.UTF-8", "TERM": "screen-256color", "NO_COLOR": "",
                       "USER": "You", **environment}
        self.tmux("start-server", ";", "set", "-g", "status", "off", ";",
                  "new-session", "-d", "-x", size[0], "-y", size[1], "-c", self.folder,
                  "env", *(f"{name}={value}" for name, value in environment.items()),
                  "sh", "shell", self.program or CLIENT, *arguments)
        self.pid = int(self.file("pid"))

    def tmux(self, *arguments):
        command = ["tmux", "-u", "-f", os.devnull, "-S", self.folder / "socket", *arguments]
        return subprocess.run([*map(str, command)], check=True, stdout=subprocess.PIPE,
                              encoding="utf-8", timeout=PATIENCE).stdout

    def file(self, name):
        path = self.folder / name
        return wait_for(lambda: path.exists() and path.read_text(), f"the shell's '{name}'")

    def errors(self):
        return (self.folder / "errors").read_text(errors="replace")

    def screen(self, *options):
        return self.tmux("capture-pane", "-p", *options)

    def until(self, condition, what):
        """Waits for a screen of which `condition` gives something true, and returns that."""
        return wait_for(lambda: condition(self.screen()),
                        lambda: f"{what} in\n{self.screen()}{self.errors()}")

    def expect(self, *texts, without=()):
        """Returns the first screen that has all of `texts` and nothing from `without`."""
        return self.until(lambda screen: all(text in screen for text in texts)
                          and not any(text in screen for text in without) and screen,
                          f"{texts} without {without}")

    def match(self, pattern):
        return self.until(lambda screen: re.search(pattern, screen), pattern)

    def has_unread_keys(self):
        path = self.tmux("display", "-p", "#{pane_tty}").strip()
        with open(os.open(path, os.O_RDONLY | os.O_NOCTTY)) as tty:
            return bool(select.select([tty], [], [], 0)[0])

    def type(self, *command):
        """Lines that the game reads at once count as a paste, so no key may catch up with Enter."""
        if self._sent_enter:
            wait_for(lambda: not self.has_unread_keys(), "the game to read its keys")
        self.tmux("send-keys", *command)
        self._sent_enter = "Enter" in command

    def press(self, *keys):
        self.type(*keys)

    def enter(self, text):
        self.type("-l", text, ";", "send-keys", "Enter")

    def send(self, text):
        """Sends these bytes together, as the terminal would."""
        self.tmux("send-keys", "-H", *(f"{byte:x}" for byte in text.encode()))

    def paste(self, text, brackets=True):
        """tmux adds the brackets only if the game has asked for them."""
        self.tmux("set-buffer", text, ";", "paste-buffer", *["-p"] * brackets)

    def resize(self, columns, rows):
        self.tmux("resize-window", "-x", columns, "-y", rows)

    def width_of(self, text):
        """How many columns tmux gives the text, measured in a window of its own."""
        window = self.tmux("new-window", "-dP", "sh", "-c", 'printf "\\n%s\\a" "$0"; exec cat',
                           text).strip()
        return int(wait_for(lambda: re.match(r"1 (\d+)", self.tmux(
            "display", "-p", "-t", window, "#{window_bell_flag} #{cursor_x}")), "the text")[1])

    def record(self):
        """Gives a function that waits for a pattern in the output from now on, and returns it."""
        path = self.folder / "written"
        path.touch()
        self.tmux("pipe-pane", f"cat >>{path}")
        return lambda pattern: wait_for(
            lambda: re.search(f"(?s:.*){pattern}", path.read_text(errors="replace")), pattern)[0]

    def signal(self, number):
        os.kill(self.pid, number)

    def room_code(self):
        return self.match(r"Room (\w{6})")[1]

    def board(self, condition=lambda board: board.you is not None):
        def read(screen):
            with suppress(StopIteration, IndexError):  # It is not all drawn yet.
                board = Board(screen)
                return condition(board) and board
        return self.until(read, "the maze")

    def expect_at(self, cell):
        return self.board(lambda board: board.you == cell)

    def step(self, directions, keys=ARROWS):
        """With step controls: presses each key once the last has shown its effect."""
        board = self.board()
        for direction in directions:
            self.press(keys[direction])
            board = self.expect_at(board.after([direction]))

    def finish(self, keys=ARROWS):
        self.expect("give up")
        self.step(self.board().route(), keys)

    def quit(self):
        """Quits where no question is asked, and returns what is left on the terminal."""
        self.press("q")
        assert self.wait() == 0, self.errors()
        return self.screen("-J")

    def wait(self):
        self.file("after")
        assert_no_sanitizer_report(self.errors())
        return int(self.file("status"))

    def close(self):
        with self._scratch:
            try:
                if is_running(self.pid):
                    with suppress(ProcessLookupError):  # It may have ended just now.
                        os.kill(self.pid, signal.SIGTERM)
                    assert self.wait() == self.status_when_ended, self.errors()
                assert_no_sanitizer_report(self.errors())
            finally:
                with suppress(subprocess.CalledProcessError):  # The test may have closed it.
                    self.tmux("kill-server")


@pytest.fixture(name="terminal")
def terminal_fixture(cleanup):
    def start(*arguments, **options):
        terminal = Terminal(*arguments, **options)
        cleanup.callback(terminal.close)
        return terminal
    return start


@pytest.fixture(name="solo")
def solo_fixture(terminal):
    """Starts a race alone, with step controls."""
    def start(*arguments, **options):
        game = terminal("play", "--bots", 0, *NO_WAIT, *STEPPING, *maze_of("6x5"), *arguments,
                        **options)
        game.expect("give up")
        return game
    return start


@pytest.fixture(name="pair")
def pair_fixture(server, terminal):
    """Puts Ann, the host, and Bob in a room with these options."""
    def start(*room):
        ann = terminal("join", server.address, "--name", "Ann", *STEPPING, "--create", *room)
        bob = terminal("join", server.address, "--name", "Bob", *STEPPING,
                       "--room", ann.room_code())
        for player in ann, bob:
            player.expect("Racers: 2")
        return ann, bob
    return start


@pytest.fixture(name="trial")
def trial_fixture(server, terminal):
    """Starts a time trial on the server, where the wire's players can be on the same board."""
    def start(*arguments, name="Ann", **options):
        game = terminal("join", server.address, "--name", name, *STEPPING, "--create", "--mode",
                        "solo", "--countdown", 0, *BRISK_BOARD, *arguments, **options)
        game.expect("Enter start")
        game.press("Enter")
        game.expect(" restart")
        return game
    return start
