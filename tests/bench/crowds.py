"""What a crowd costs: the bytes of a large room, and the memory when a whole heat finishes."""
import json
import signal
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from events import ini
from programs import Server, output_of
from report import progress, publish, table
from usage import kib_of
from wire import Player, maze, token_for

ROOM_SIZES = [8, 16, 32, 64]
HEAT = 500
SIDE = 10
CLIENTS = {"Whole lists": False, "Deltas": True}


@contextmanager
def crowd(size: int, takes_deltas: bool) -> Iterator[tuple[Any, Path, list[Any]]]:
    """A server, its data directory, and that many players."""
    with tempfile.TemporaryDirectory() as data, ExitStack() as stack:
        server = Server("--data", data)
        stack.callback(server.stop)
        yield server, Path(data), [
            stack.enter_context(closing(Player(server))).hello(
                f"Racer {n}", token=token_for(n), takes_deltas=takes_deltas) for n in range(size)]


def walk_to_the_last_step(racers: list[Any]) -> int:
    """Returns its direction."""
    for count, racer in enumerate(racers):
        racer.expect("go")
        if count % 50 == 0:  # Reading takes so long that the others would seem to be gone.
            for other in racers:
                other.send("pong")
    *approach, last = racers[0].route()
    for direction in approach:
        for racer in racers:
            racer.step(direction)
    for racer in racers:
        racer.catch_up()
    return int(last)


def bytes_of_a_race(size: int, takes_deltas: bool) -> int:
    """To the first to come, who hears of each join, ready and finish by itself."""
    with crowd(size, takes_deltas) as (_, _, racers):
        first, *others = racers
        first.create(maze=maze(SIDE), players=size, step_ms=20, lag_allowance_ms=0)
        for racer in others:
            racer.join(first.code)
        for racer in racers:
            racer.send("ready", {"ready": True})
        last = walk_to_the_last_step(racers)
        for racer in racers:
            racer.walk([last])
        first.expect("results")
        first.catch_up()
        return len(first.received)


def kib_for_a_heat(takes_deltas: bool) -> tuple[int, int]:
    """Resident before the last step, and at its peak."""
    with crowd(HEAT, takes_deltas) as (server, data, racers):
        (data / "event.ini").write_text(ini(
            event={"name": "Cup", "format": "heats", "starts": "+6s", "check_in": "1h"},
            maze={"algorithm": "backtracker", "size": "4x4"},
            rules={"step_ms": 10, "countdown": 0, "lag_allowance": 5000}))
        event = json.loads(output_of("event", "create", server.address, data / "event.ini",
                                     "--json", "--token-file", data / "admin.token"))
        for racer in racers:
            racer.send("event_play", {"event": event["id"]})
        last = walk_to_the_last_step(racers)
        before = kib_of(server.process.pid, "VmRSS")
        # The server finds every finish waiting in one turn of its loop, which is the worst case.
        server.process.send_signal(signal.SIGSTOP)
        for racer in racers:
            racer.step(last)
        server.process.send_signal(signal.SIGCONT)
        for racer in racers:
            assert {row["status"] for row in racer.expect("results")["racers"]} == {"finished"}
        return before, kib_of(server.process.pid, "VmHWM")


def main(build: Path) -> None:
    sent = [["KB to one client", *(f"{size} racers" for size in ROOM_SIZES)]]
    held = [[f"{HEAT} finish together", "MiB before", "MiB at the peak"]]
    for title, takes_deltas in CLIENTS.items():
        progress(title)
        sent.append([title, *(f"{bytes_of_a_race(size, takes_deltas) / 1000:.1f}"
                              for size in ROOM_SIZES)])
        held.append([title, *(f"{kib / 1024:.1f}" for kib in kib_for_a_heat(takes_deltas))])
    publish("crowds", table(sent), table(held))
