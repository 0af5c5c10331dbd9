"""The server's memory for each further racer, and what idle connections cost."""
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from report import progress, publish, table, targets
from rig import Trial, measure

LONGER_THAN_A_RACE_S = 70
HEARTBEAT_S = 31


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
    progress("15,000 idle connections")
    idle = measure(build, Trial("idle", racers=0, options=("--idle", "15000"),
                                settling_s=HEARTBEAT_S, seconds=HEARTBEAT_S))
    forms = ["{:,.0f}", "{:.1f}", "{:,.0f}", "{:.1f}", "{:.1f}"]
    rows = [[title, *map(str.format, forms, figures)]
            for title, figures in [("Plain", plain), ("TLS", tls)]]
    mib = idle["peak_kib"] / 1024
    head = ["", "Racers", "MiB", "Racers", "MiB", "KiB for each further"]
    publish("memory", table([head, *rows]),
            targets([
                ("Each further racer, plain", "at most 4 KiB", f"{plain[-1]:.1f} KiB",
                 plain[-1] <= 4),
                ("15,000 idle connections: memory", "under 64 MiB", f"{mib:.1f} MiB", mib < 64),
                ("15,000 idle connections: CPU", "under 2% of a core", f"{idle['core']:.1%}",
                 idle["core"] < 0.02 and idle["errors"] == 0),
            ]))
