"""200 visitors race at once through OpenSSH: what each costs, and what is left when they go."""
import os
import re
import statistics
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from threading import Barrier
from typing import IO, Any

from programs import Server
from report import progress, publish, table
from rig import cpu_s_of
from ssh import Gateway, children_of, read_proc
from wire import EAST, NORTH, SOUTH, WEST, Player, routes_from

ROOMS, IN_A_ROOM = 25, 8
VISITORS = ROOMS * IN_A_ROOM
KEYS = {NORTH: b"w", SOUTH: b"s", EAST: b"d", WEST: b"a"}
LIMITS = ["--max-ssh-per-address", VISITORS, "--claim-rate", f"{VISITORS}/1s", "--connect-rate",
          f"{VISITORS}/1s"]


def route_of(go: dict[str, Any]) -> dict[int, int]:
    """Each cell of the shortest route, in order, with the way out of it."""
    route, cell, width = {}, go["start"], go["width"]
    for direction in routes_from(go["walls"], width, cell)[go["exit"]]:
        route[cell] = direction
        cell += {NORTH: -width, SOUTH: width, EAST: 1, WEST: -1}[direction]
    return route


def keys_by_cell(go: dict[str, Any]) -> dict[int, bytes]:
    """A key runs to the next junction, so only the start and the junctions need one."""
    return {cell: KEYS[direction] for cell, direction in route_of(go).items()
            if cell == go["start"] or bin(go["walls"][cell]).count("1") < 2}


def open_gateway(folder: Path, cleanup: ExitStack) -> Gateway:
    server = Server("--ssh", "127.0.0.1:0", "--data", folder, "--grace", 0, *LIMITS)
    cleanup.callback(server.stop)
    gateway = Gateway(server, folder, cleanup.enter_context(ExitStack()))
    gateway.run("first", key="all", options=["-T"])  # This makes the key, and pins the host's.
    return gateway


def seat_visitor(gateway: Gateway, host: Player, name: str,
                 screen: int = subprocess.DEVNULL) -> tuple[IO[bytes], IO[bytes] | None]:
    """Gives the keyboard and the screen."""
    visitor = subprocess.Popen(
        ["ssh", *map(str, gateway.arguments(name, host.code, key="all", options=["-tt"]))],
        stdin=subprocess.PIPE, stdout=screen, bufsize=0,
        env={**os.environ, "TERM": "xterm-256color"})
    gateway.cleanup.enter_context(visitor)
    gateway.cleanup.callback(visitor.kill)
    assert visitor.stdin
    host.expect("room", lambda room: any(seat["name"] == name for seat in room["seats"]))
    return visitor.stdin, visitor.stdout


def processes_of(gateway: Gateway) -> tuple[list[int], list[int]]:
    """The visitors' connections, and their clients."""
    visits = children_of(gateway.pid)
    return visits, [int(read_proc(pid, f"task/{pid}/children")) for pid in visits]


def run_room(gateway: Gateway, number: int, all_seated: Barrier, all_done: Barrier) -> int:
    """The host watches the visitors, and presses their keys. Gives how many finished."""
    host = gateway.cleanup.enter_context(closing(Player(gateway.server))).hello()
    host.create(maze={"preset": "hard"}, step_ms=80, lag_allowance_ms=400)
    keyboards = {name: seat_visitor(gateway, host, name)[0]
                 for name in (f"v{number}-{seat}" for seat in range(IN_A_ROOM))}
    all_seated.wait()
    host.catch_up()
    host.send("start")
    go = host.expect("go")
    to_press = {racer: keys_by_cell(go) for racer in range(1, IN_A_ROOM + 1)}
    seen = go["others"]
    while True:
        for racer, cell in seen:
            if key := to_press[racer].pop(cell, None):
                keyboards[go["racers"][racer]["name"]].write(key)
        if not any(to_press.values()):
            break
        seen = host.expect("state")[3]
    host.send("forfeit")
    results = host.expect("results")
    all_done.wait()
    return sum(racer["status"] == "finished" for racer in results["racers"])


def pss_mib(pid: int) -> float:
    """A page that processes share is divided among them."""
    return int(re.findall(r"Pss: +(\d+)", read_proc(pid, "smaps_rollup"))[0]) / 1024


def main(build: Path) -> None:
    with ExitStack() as cleanup, ThreadPoolExecutor(ROOMS) as pool:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(dir=build)))
        gateway = open_gateway(folder, cleanup)
        progress(f"{VISITORS} visitors")
        all_seated, all_done = Barrier(ROOMS + 1, timeout=120), Barrier(ROOMS + 1, timeout=120)
        rooms = [pool.submit(run_room, gateway, number, all_seated, all_done)
                 for number in range(ROOMS)]
        all_seated.wait()
        began = time.monotonic()
        visits, clients = processes_of(gateway)
        cpu_s = -sum(map(cpu_s_of, visits + clients))
        all_done.wait()
        cpu_s += sum(map(cpu_s_of, visits + clients))
        seconds = time.monotonic() - began
        memory = [statistics.mean(map(pss_mib, pids)) for pids in (visits, clients)]
        finished = sum(room.result() for room in rooms)
        gateway.cleanup.close()
        gateway.wait_until_empty()
        left = sum(Path(f"/proc/{pid}").exists() for pid in visits + clients)
    publish("ssh", table([
        ["Visitors", "Finished", "MiB: connection", "MiB: client", "MiB for each",
         "Share of a core for each", "Processes left"],
        [str(len(clients)), str(finished), *(f"{mib:.2f}" for mib in (*memory, sum(memory))),
         f"{cpu_s / seconds / VISITORS:.2%}", str(left)]]))
