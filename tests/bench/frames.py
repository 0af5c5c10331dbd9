"""What the terminal client costs: for a frame of a 50×50 maze that is all on show, and at rest."""
import fcntl
import os
import select
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from programs import CLIENT, PATIENCE, Server
from proxy import Proxy
from report import progress, publish, table
from wire import EAST, NORTH, SOUTH, WEST, Player, maze, start_race

COLUMNS, ROWS = 240, 104
RUNS, BOTS, STEP_MS, CELLS_APART, PING_MS = 3, 7, 100, 4, 30
RACING_S, SETTLING_S, RESTING_S = 8, 0.5, 6
# Output that follows other output this closely is counted with it, as one frame.
SAME_FRAME_S = 0.002
MAZE = maze(50)
ARROWS = {NORTH: b"\x1bOA", SOUTH: b"\x1bOB", EAST: b"\x1bOC", WEST: b"\x1bOD"}


class Usage(NamedTuple):
    seconds: float
    cpu_ms: float
    wakeups: float
    frames: float
    written: float


class Screen:
    """A client in a pseudo-terminal, whose output is counted as it comes."""

    def __init__(self, *arguments: object) -> None:
        self.pty, far_end = os.openpty()
        fcntl.ioctl(far_end, termios.TIOCSWINSZ, struct.pack("4H", ROWS, COLUMNS, 0, 0))
        environment = {**os.environ, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8", "NO_COLOR": ""}
        self.process = subprocess.Popen([CLIENT, *map(str, arguments)], stdin=far_end,
                                        stdout=far_end, env=environment, start_new_session=True)
        os.close(far_end)
        self.output = bytearray()
        self.frames, self.read_at = 0, 0.0

    def fileno(self) -> int:
        return self.pty

    def read(self) -> None:
        self.frames += time.monotonic() - self.read_at > SAME_FRAME_S
        self.output += os.read(self.pty, 1 << 16)
        self.read_at = time.monotonic()

    def press(self, keys: bytes) -> None:
        os.write(self.pty, keys)

    def expect(self, text: str) -> None:
        deadline = time.monotonic() + PATIENCE
        while text.encode() not in self.output:
            assert time.monotonic() < deadline, f"no '{text}' in {self.output[-500:]!r}"
            watch([self], time.monotonic() + 0.01)

    def usage(self) -> Usage:
        """So far, over all of its threads."""
        threads = [path.read_text().split()
                   for path in Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")]
        return Usage(time.monotonic(), sum(int(fields[0]) for fields in threads) / 1e6,
                     sum(int(fields[2]) for fields in threads), self.frames, len(self.output))

    def usage_since(self, before: Usage) -> Usage:
        return Usage(*(now - then for now, then in zip(self.usage(), before)))

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self.pty)


def watch(screens: list[Screen], until: float) -> None:
    while (left := until - time.monotonic()) > 0:
        for screen in select.select(screens, [], [], left)[0]:
            screen.read()


@contextmanager
def new_server(build: Path) -> Iterator[Any]:
    with tempfile.TemporaryDirectory(dir=build) as home:
        os.environ.update({f"XDG_{kind}_HOME": home for kind in ("CONFIG", "DATA", "STATE")})
        server = Server("--log-level", "warn")
        try:
            yield server
        finally:
            server.stop()


def race(server: Any) -> list[Usage]:
    """The usage of a racer and of a spectator. All eight run the shortest way at full pace, each
    some cells behind the last and at another moment of the step, so that none hides another."""
    with ExitStack() as stack:
        bots = [stack.enter_context(closing(Player(server))).hello() for _ in range(BOTS)]
        code = bots[0].create(maze=MAZE, step_ms=STEP_MS).code
        for bot in bots[1:]:
            bot.join(code)
        proxy = stack.enter_context(closing(Proxy(server, round_trip_ms=PING_MS)))
        racer, _ = screens = [
            stack.enter_context(closing(Screen(*command, "--room", code))) for command in [
                ("join", proxy.address, "--name", "Ann", "--controls", "step"),
                ("watch", server.address, "--name", "Bob")]]
        for screen in screens:
            screen.expect(code)
        start_race(*bots)
        racer.expect("give up")

        route, first = bots[0].route(), (BOTS + 1) * CELLS_APART
        for step in range(1, first + RACING_S * 1000 // STEP_MS):
            if step == first:
                before = [screen.usage() for screen in screens]
            for place, bot in enumerate([*bots, None]):
                stamp = step * STEP_MS + place * STEP_MS // (BOTS + 1)
                watch(screens, bots[0].began + stamp / 1000)
                if (taken := step - 1 - place * CELLS_APART) < 0:
                    continue
                if bot:
                    bot.move([route[taken], stamp])
                else:
                    racer.press(ARROWS[route[taken]])
        usages = [screen.usage_since(usage) for screen, usage in zip(screens, before)]
        assert not any(bot.all_of("error") for bot in bots), "a step was refused"
        assert not any(b"Map" in screen.output for screen in screens), "the maze did not fit"
    return usages


def rest(server: Any) -> dict[str, Usage]:
    alone = ["--create", "--players", "1", "--size", "50x50", "--countdown", "0"]
    with ExitStack() as stack:
        def join(*options: str) -> Screen:
            return stack.enter_context(closing(Screen("join", server.address, "--name", *options)))

        screens = [join("Ann"), join("Bob", *alone), join("Cy", *alone), join("Di", *alone)]
        lobby, room, results, still = screens
        lobby.expect("quit")
        for screen in room, results, still:
            screen.expect("Racers")
        for screen in results, still:
            screen.press(b"\r")
            screen.expect("give up")
        results.press(b"fy")
        results.expect("Results")
        watch(screens, time.monotonic() + SETTLING_S)
        before = [screen.usage() for screen in screens]
        watch(screens, time.monotonic() + RESTING_S)
        usages = [screen.usage_since(usage) for screen, usage in zip(screens, before)]
    return dict(zip(["Lobby", "Room's lobby", "Results", "Standing still in a race"], usages))


def medians(rows: list[list[float]]) -> list[float]:
    return [statistics.median(column) for column in zip(*rows)]


def main(build: Path) -> None:
    if sys.platform != "linux":
        print("Skipped: it reads Linux's /proc.")
        return
    races, rests = [], []
    for run in range(RUNS):
        progress(f"Run {run + 1} of {RUNS}")
        with new_server(build) as server:
            races.append(race(server))
        with new_server(build) as server:
            rests.append(rest(server))

    racing = [["In a race of 8", "CPU ms a frame", "Bytes a frame", "Frames a second",
               "Share of a core"]]
    for title, runs in zip(("Racer", "Spectator"), zip(*races)):
        cpu, size, rate, share = medians([
            [u.cpu_ms / u.frames, u.written / u.frames, u.frames / u.seconds,
             u.cpu_ms / 1000 / u.seconds] for u in runs])
        racing.append([title, f"{cpu:.2f}", f"{size:.0f}", f"{rate:.0f}", f"{share:.1%}"])
    resting = [["At rest", "Share of a core", "Wake-ups a second", "Bytes a second"]]
    for title in rests[0]:
        share, wakeups, flow = medians([
            [u.cpu_ms / 1000 / u.seconds, u.wakeups / u.seconds, u.written / u.seconds]
            for u in (run[title] for run in rests)])
        resting.append([title, f"{share:.2%}", f"{wakeups:.1f}", f"{flow:.0f}"])
    publish("frames", table(racing), table(resting))
