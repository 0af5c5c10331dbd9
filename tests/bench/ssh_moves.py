"""What a move costs when it comes by ssh, and how soon the visitor sees it."""
import os
import random
import select
import statistics
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from threading import Event
from typing import IO, Any, Iterator

from programs import PATIENCE
from rig import STEP_MS, Figures, Trial, cpu_s_of, two_cores
from ssh import Gateway
from ssh_visitors import IN_A_ROOM, keys_by_cell, open_gateway, processes_of, route_of, seat_visitor
from wire import Player

MAZE = {"algorithm": "backtracker", "width": 50, "height": 50, "route_min": 500,
        "route_max": 2500}
REST_S = 0.02, 0.09  # Drawn anew for each key, so that keys do not keep time with the clock.
A_RACER = b"\x1b[48;5;"  # Only racers have a background colour.


@contextmanager
def kept_on(core: int) -> Iterator[None]:
    """Also the processes and threads that are started meanwhile."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {core})
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


def open_room(gateway: Gateway, maze: dict[str, Any], step_ms: int) -> Player:
    host = gateway.cleanup.enter_context(closing(Player(gateway.server))).hello()
    host.create(maze=maze, step_ms=step_ms, lag_allowance_ms=400)
    return host


def start(host: Player) -> Any:
    host.catch_up()
    host.send("start")
    return host.expect("go")


def race(host: Player, keyboards: dict[str, IO[bytes]], steps: dict[str, int], done: Event) -> None:
    """The host watches the visitors, presses their keys, and counts their steps."""
    go = start(host)
    steps_to = {cell: count for count, cell in enumerate(route_of(go))}
    to_press = {name: keys_by_cell(go) for name in keyboards}
    seen = go["others"]
    while not done.is_set():
        for racer, cell in seen:
            name = go["racers"][racer]["name"]
            steps[name] = steps_to[cell]
            if key := to_press[name].pop(cell, None):
                keyboards[name].write(key)
        seen = host.expect("state")[3]


def time_keys(host: Player, keyboard: IO[bytes], screen: IO[bytes],
              keys: Iterator[tuple[int, bytes]], until: float) -> list[float]:
    """From each key of a racer who is at rest until the screen shows them move, in ms."""
    times: list[float] = []
    chance = random.Random(1)
    for cell, key in keys:
        if times:
            host.expect("state", lambda state: [1, cell] in state[3])
        rest_s = chance.uniform(*REST_S)
        while select.select([screen], [], [], rest_s)[0]:
            screen.read(1 << 16)
        pressed = time.monotonic()
        if pressed > until:
            break
        keyboard.write(key)
        while True:
            assert select.select([screen], [], [], PATIENCE)[0], "a key was not shown"
            if A_RACER in screen.read(1 << 16):
                break
        times.append((time.monotonic() - pressed) * 1000)
    return times


def measure(build: Path, trial: Trial) -> Figures:
    """The server, the gateway and the kiosks have one core, and OpenSSH's clients the other."""
    server_core, load_core = two_cores()
    steps: dict[str, int] = {}
    done = Event()
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(dir=build)))
        with kept_on(server_core):
            gateway = open_gateway(folder, cleanup)
        cleanup.enter_context(kept_on(load_core))
        hosts = [open_room(gateway, MAZE, STEP_MS) for _ in range(trial.racers // IN_A_ROOM)]
        pool = cleanup.enter_context(ThreadPoolExecutor(len(hosts)))
        cleanup.callback(done.set)

        def fill(host: Player) -> dict[str, IO[bytes]]:
            names = (f"{host.code}-{seat}" for seat in range(IN_A_ROOM))
            return {name: seat_visitor(gateway, host, name)[0] for name in names}

        keyboards = list(pool.map(fill, hosts))
        visits, kiosks = processes_of(gateway)
        parts = {"server_us": [gateway.server.process.pid], "gateway_us": [gateway.pid, *visits],
                 "kiosks_us": kiosks}

        # One more visitor is timed. They race alone, and so fast that they are soon at rest.
        timer = open_room(gateway, {"algorithm": "kruskal", "width": 80, "height": 80}, 10)
        keyboard, screen = seat_visitor(gateway, timer, "timed", subprocess.PIPE)
        assert screen
        races = [pool.submit(race, *room, steps, done) for room in zip(hosts, keyboards)]
        keys = iter(keys_by_cell(start(timer)).items())
        time.sleep(trial.settling_s)

        def counters() -> Figures:
            return {"moves": sum(steps.values()),
                    **{part: sum(map(cpu_s_of, pids)) * 1e6 for part, pids in parts.items()}}

        before = counters()
        times = time_keys(timer, keyboard, screen, keys, time.monotonic() + trial.seconds)
        spent = {name: count - before[name] for name, count in counters().items()}
        done.set()
        for room in races:
            room.result()
    costs = {part: spent[part] / spent["moves"] for part in parts}
    return {**costs, "cpu_us": sum(costs.values()), "keys": len(times), "errors": 0,
            "ack_p50_ms": statistics.median(times), "ack_max_ms": max(times)}
