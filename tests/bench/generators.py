"""The time and memory that each maze generator takes."""
import statistics
import subprocess
from pathlib import Path

from report import print_head, print_row, progress

ALGORITHMS = ["plain", "backtracker", "prim", "wilson", "kruskal", "hunt-and-kill", "growing-tree",
              "eller", "division", "sidewinder", "binary-tree", "mixed"]
SQUARES = [(100, 100), (1000, 1000), (4096, 4096)]
STRIPS = [(2, 8192), (8192, 2)]
REPEATS = 3

Size = tuple[int, int]


def measure(program: Path, size: Size) -> dict[str, tuple[float, float]]:
    """Median ns a cell and peak MiB. The algorithms take turns, so a slow spell hits them alike."""
    samples: dict[str, list[list[float]]] = {name: [] for name in ALGORITHMS}
    for _ in range(REPEATS):
        for name in ALGORITHMS:
            output = subprocess.check_output([str(program), name, *map(str, size)], text=True)
            samples[name].append([float(word) for word in output.split()])
    return {name: (statistics.median(run[0] for run in runs), max(run[1] for run in runs) / 1024)
            for name, runs in samples.items()}


def main(build: Path) -> None:
    program = build / "tests" / "bench" / "bench_generators"
    figures = {}
    for size in SQUARES + STRIPS:
        progress(f"Timing {size[0]}x{size[1]}")
        figures[size] = measure(program, size)

    print_head(["Generator"] + [f"ns a cell, {w}×{h}" for w, h in SQUARES + STRIPS]
               + [f"MiB, {w}×{h}" for w, h in SQUARES])
    for name in ALGORITHMS:
        print_row([name] + [f"{figures[size][name][0]:.1f}" for size in SQUARES + STRIPS]
                  + [f"{figures[size][name][1]:.0f}" for size in SQUARES])
