"""The server's memory for each further racer, and what idle connections cost."""
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from report import progress, publish, table
from rig import Trial, measure

LONGER_THAN_A_RACE_S = 70
HEARTBEAT_S = 31
IDLE = 15_000


def kib_for_a_racer(build: Path, few: int, many: int, *options: str) -> list[float]:
    """The two servers run side by side, as memory does not mind a shared core."""
    progress(" ".join([f"{few} and {many} racers", *options]))
    trials = [Trial("memory", racers=racers, options=options, seconds=LONGER_THAN_A_RACE_S)
              for racers in (few, many)]
    with ThreadPoolExecutor() as pool:
        low, high = (run["peak_kib"] for run in pool.map(lambda t: measure(build, t), trials))
    return [few, low / 1024, many, high / 1024, (high - low) / (many - few)]


def main(build: Path) -> None:
    plain, tls = kib_for_a_racer(build, 200, 2000), kib_for_a_racer(build, 200, 1200, "--tls")
    progress(f"{IDLE:,} idle connections")
    idle = measure(build, Trial("idle", racers=0, options=("--idle", str(IDLE)),
                                settling_s=HEARTBEAT_S, seconds=HEARTBEAT_S))
    if idle["errors"]:
        raise RuntimeError("some idle connections were refused or lost")
    forms = ["{:,.0f}", "{:.1f}", "{:,.0f}", "{:.1f}", "{:.1f}"]
    rows = [[title, *map(str.format, forms, figures)]
            for title, figures in [("Plain", plain), ("TLS", tls)]]
    head = ["", "Racers", "MiB", "Racers", "MiB", "KiB for each extra racer"]
    publish("memory", table([head, *rows]),
            table([["Idle connections", "MiB", "Share of a core"],
                   [f"{IDLE:,}", f"{idle['peak_kib'] / 1024:.1f}", f"{idle['core']:.1%}"]]))
