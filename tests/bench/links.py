"""What each kind of bad link adds to a finish, with real bots over TLS in network namespaces."""
import math
import os
import queue
import random
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable
from unittest.mock import patch

from network import Link, Machine, Network, NoNamespaces
from programs import Bot, Server
from report import progress, publish, table

MACHINES = 200
MAZES = 20
FULL_PACE = ("--strategy", "optimal")
PAUSING = ("--strategy", "explorer", "--skill", "hard", "--bot-seed", "links")
IN_FOG = (*PAUSING, "--fog", "4")
RACERS = {FULL_PACE: "full pace", PAUSING: "pauses", IN_FOG: "pauses, in fog"}


@dataclass(frozen=True)
class Case:
    title: str
    link: Link
    racer: tuple[str, ...] = PAUSING
    finishes: int = 400
    mishap: Callable[[Any], object] | None = None  # at a random moment of the race


CASES = [
    Case("No loss", Link(150)),
    Case("30 ms of jitter", Link(150, jitter_ms=30)),
    Case("1% loss", Link(150, loss=0.01), FULL_PACE, 1200),
    Case("1% loss", Link(150, loss=0.01), PAUSING, 1200),
    Case("1% loss", Link(150, loss=0.01), IN_FOG),
    Case("1% loss, 30 ms of jitter", Link(150, jitter_ms=30, loss=0.01), PAUSING, 1000),
    Case("5% loss", Link(150, loss=0.05), FULL_PACE, 1000),
    Case("5% loss", Link(150, loss=0.05), PAUSING, 1000),
    Case("A 3 s black-out", Link(150), PAUSING, 200, lambda machine: machine.black_out(3)),
    Case("A change of address", Link(150), PAUSING, 200, Machine.change_address),
]


def race(address: str, machine: Any, case: Case, maze: int, mishap_at_s: float = 0) -> int:
    """Returns the time in ms. The link is bad from the countdown on, so that every bot gets in."""
    machine.link = Link(case.link.round_trip_ms)
    with machine:
        bot = Bot(address, "--create", "--preset", "easy", "--seed", maze, *case.racer)
    try:
        bot.event("room")
        machine.link = case.link
        if case.mishap:
            bot.event("start")
            time.sleep(mishap_at_s)
            case.mishap(machine)
        return int(bot.result()["time_ms"])
    finally:
        bot.stop()
        bot.process.stdout.close()


def measure(case: Case) -> list[str]:
    """A cost is a time, less that of the same bot in the same maze on a perfect link."""
    with ExitStack() as stack:
        data = stack.enter_context(tempfile.TemporaryDirectory())
        # Without the system's authorities and TLS settings, a bot starts much sooner.
        stack.enter_context(patch.dict(os.environ, XDG_DATA_HOME=data, XDG_CONFIG_HOME=data,
                                       SSL_CERT_FILE=os.devnull, OPENSSL_CONF=os.devnull))
        network = stack.enter_context(closing(Network()))
        home = stack.enter_context(network.add())
        server = Server("--no-records", listen=f"{home.address}:0")
        stack.callback(server.stop)
        idle: queue.SimpleQueue[Any] = queue.SimpleQueue()
        for _ in range(MACHINES):
            idle.put(network.add())
        perfect = Case("", Link(), case.racer)
        pool = stack.enter_context(ThreadPoolExecutor(MACHINES))
        usual = list(pool.map(lambda maze: race(server.address, network.add(), perfect, maze),
                              range(MAZES)))

        def cost(number: int) -> int:
            maze, machine = number % MAZES, idle.get()
            time.sleep(number * 0.04 if number < MACHINES else 0)  # Not all start at once.
            try:
                at_s = random.Random(number).uniform(0, usual[maze] / 1000)
                return race(server.address, machine, case, maze, at_s) - int(usual[maze])
            finally:
                idle.put(machine)

        costs = sorted(pool.map(cost, range(case.finishes)))
        progress(f"races of {min(usual)} to {max(usual)} ms; no packet was over "
                 f"{network.most_late_s * 1000:.0f} ms late")
    return [case.title, RACERS[case.racer], f"{len(costs):,}",
            f"{sum(cost <= 0 for cost in costs) / len(costs):.1%}",
            *(f"{costs[math.ceil(len(costs) * share) - 1]:,}" for share in (0.5, 0.99, 1))]


def main(build: Path) -> None:
    rows = [["150 ms round trip, and", "Racer", "Finishes", "Cost nothing", "Ms added: median",
             "99th", "Most"]]
    for case in CASES:
        progress(f"{case.title}, {RACERS[case.racer]}")
        try:
            rows.append(measure(case))
        except NoNamespaces as reason:
            print(f"Skipped: {reason}", file=sys.stderr)
            return
    publish("links", table(rows), page_name="reference/fair-time.md")
