"""How many racers one core holds with its answers under 10 ms, beside Colyseus."""
from dataclasses import replace
from pathlib import Path

from report import progress, publish, table
from rig import REPEATS, Figures, Trial, measure

LADDER = [round(100 * 1.1 ** rung / 8) * 8 for rung in range(55)]
# Each with the rung at which its first search starts.
SERVERS = {Trial("mazerace over TLS", options=("--tls",), seconds=4): 40,
           Trial("mazerace, plain", seconds=4): 42,
           Trial("Colyseus 0.17, plain", "colyseus", seconds=4): 26}


def try_rung(build: Path, server: Trial, rung: int) -> Figures | None:
    progress(f"{server.title} with {LADDER[rung]} racers")
    run = measure(build, replace(server, racers=LADDER[rung]))
    holds = run["ack_typical_p99_ms"] < 10 and run["pace"] > 0.97 and run["errors"] == 0
    return run if holds else None


def climb(build: Path, server: Trial, first: int) -> tuple[int, Figures]:
    """Finds a rung that holds, below one that does not."""
    rung = first
    while not (best := try_rung(build, server, rung)):
        if rung == 0:
            raise RuntimeError(f"{server.title} does not hold even {LADDER[0]} racers here")
        rung -= 1
    while first <= rung < len(LADDER) - 1 and (run := try_rung(build, server, rung + 1)):
        rung, best = rung + 1, run
    return rung, best


def main(build: Path) -> None:
    found: dict[Trial, list[tuple[int, Figures]]] = {server: [] for server in SERVERS}
    for _ in range(REPEATS):
        for server, tops in found.items():
            tops.append(climb(build, server, tops[-1][0] if tops else SERVERS[server]))
    rows = [["", "Racers", "In each search", "Ack ms, 99th: typical (raw)", "Server's core",
             "Load's core"]]
    for server, tops in found.items():
        rung, run = sorted(tops, key=lambda top: top[0])[REPEATS // 2]
        rows.append([server.title, f"{LADDER[rung]:,}",
                     " / ".join(f"{LADDER[top[0]]:,}" for top in tops),
                     f"{run['ack_typical_p99_ms']:.1f} ({run['ack_p99_ms']:.1f})",
                     f"{run['core']:.0%}", f"{run['load_core']:.0%}"])
    publish("capacity", table(rows))
