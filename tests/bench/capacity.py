"""How many racers one core holds with its answers under 10 ms, beside Colyseus."""
from pathlib import Path

from report import progress, publish, table
from rig import REPEATS, Figures, Trial, measure

SERVERS = {"mazerace": "mazerace", "colyseus": "Colyseus 0.17"}
LADDER = [round(100 * 1.1 ** rung / 8) * 8 for rung in range(52)]
FIRST_RUNG, FIRST_LEAP = 14, 4


def try_rung(build: Path, server: str, rung: int) -> Figures | None:
    progress(f"{SERVERS[server]} with {LADDER[rung]} racers")
    run = measure(build, Trial(server, server, LADDER[rung], seconds=4))
    holds = run["ack_typical_p99_ms"] < 10 and run["pace"] > 0.97 and run["errors"] == 0
    return run if holds else None


def climb(build: Path, server: str, rung: int, leap: int) -> tuple[int, Figures]:
    """Finds a rung that holds, below one that does not."""
    while not (best := try_rung(build, server, rung)):
        if rung == 0:
            raise RuntimeError(f"{server} does not hold even {LADDER[0]} racers on this machine")
        rung -= 1
    while leap > 0:
        if rung + leap < len(LADDER) and (run := try_rung(build, server, rung + leap)):
            rung, best = rung + leap, run
        else:
            leap //= 2
    return rung, best


def main(build: Path) -> None:
    found: dict[str, list[tuple[int, Figures]]] = {server: [] for server in SERVERS}
    for _ in range(REPEATS):
        for server, tops in found.items():
            tops.append(climb(build, server, *((tops[-1][0], 1) if tops
                                               else (FIRST_RUNG, FIRST_LEAP))))
    rows = [["", "Racers", "In each search", "Ack ms, 99th: typical (raw)", "Server's core",
             "Load's core"]]
    for server, tops in found.items():
        rung, run = sorted(tops, key=lambda top: top[0])[REPEATS // 2]
        rows.append([SERVERS[server], f"{LADDER[rung]:,}",
                     " / ".join(f"{LADDER[top[0]]:,}" for top in tops),
                     f"{run['ack_typical_p99_ms']:.1f} ({run['ack_p99_ms']:.1f})",
                     f"{run['core']:.0%}", f"{run['load_core']:.0%}"])
    publish("capacity", table(rows))
