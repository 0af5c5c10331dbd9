"""What saving adds to the cost of a move."""
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from report import pairs_table, progress, publish
from rig import REPEATS, Trial, measure

# Long enough for every room to end a race, and for old pieces of journals to be dropped.
SAVING = Trial("Saving rooms, races and results", seconds=62)
NOT_SAVING = replace(SAVING, title="With `--no-records`", server_options=("--no-records",))


def main(build: Path) -> None:
    """The two run at once, on one core, as the machine's speed varies by more than they differ."""
    costs: dict[Trial, list[float]] = {SAVING: [], NOT_SAVING: []}
    for pair in range(REPEATS):
        progress(f"Pair {pair + 1} of {REPEATS}")
        trials = list(costs)[::-1 if pair % 2 else 1]
        with ThreadPoolExecutor(len(trials)) as pool:
            for trial, run in zip(trials, pool.map(measure, [build] * len(trials), trials)):
                assert run["errors"] == 0, run
                costs[trial].append(run["cpu_us"])
    publish("saving", pairs_table({trial.title: costs[trial] for trial in costs}))
