"""What TLS adds to the cost of a move."""
from dataclasses import replace
from pathlib import Path

from report import pairs_table, progress, publish
from rig import REPEATS, Trial, measure

PLAIN = Trial("Plain", settling_s=1, seconds=5)
TLS = replace(PLAIN, title="TLS", options=("--tls",))


def main(build: Path) -> None:
    """Short runs in turn, so that both of a pair meet the machine at the same speed."""
    costs: dict[Trial, list[float]] = {TLS: [], PLAIN: []}
    for pair in range(REPEATS):
        progress(f"Pair {pair + 1} of {REPEATS}")
        for trial in costs:
            run = measure(build, trial)
            assert run["errors"] == 0, run
            costs[trial].append(run["cpu_us"])
    publish("tls", pairs_table({trial.title: costs[trial] for trial in costs}))
