"""The size of the replay of a 2,000-step run."""
import statistics
import subprocess
from pathlib import Path

from report import print_head, print_row

GAITS = ["none", "150 to 1,500 ms at each junction and dead end",
         "0 to 500 ms before every step"]


def main(build: Path) -> None:
    lines = subprocess.check_output([build / "tests" / "bench" / "bench_replays"]).splitlines()
    print_head(["Pauses", "Median bytes", "Largest"])
    for gait, line in zip(GAITS, lines, strict=True):
        sizes = [int(word) for word in line.split()]
        print_row([gait, f"{statistics.median(sizes):,.0f}", f"{max(sizes):,}"])
