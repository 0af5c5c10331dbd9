"""Draws the pictures of docs/reference/mazes.md again, and prints its tables of measured texture.

Usage: make.py PATH_OF_MAZERACE
"""
import json
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any

ALGORITHMS = ["backtracker", "hunt-and-kill", "growing-tree", "prim", "kruskal", "wilson", "eller",
              "division", "sidewinder", "binary-tree", "mixed"]
PRESETS = ["easy", "normal", "hard", "marathon", "circuit"]


def figures(seeds: int, *options: str) -> list[dict[str, Any]]:
    command = [sys.argv[1], "maze", "--format", "json", *options]
    return [json.loads(subprocess.check_output([*command, "--seed", str(seed)]))["stats"]
            for seed in range(seeds)]


def mean(samples: list[dict[str, Any]], name: str) -> float:
    return float(statistics.mean(sample[name] for sample in samples))


def main() -> None:
    print("| Algorithm | Dead ends | Junctions | Longest corridor | Route | Decisions |")
    for name in ALGORITHMS:
        subprocess.run([sys.argv[1], "maze", "--algorithm", name, "--size", "24x24", "--seed",
                        "manual", "--solution", "-o", Path(__file__).with_name(f"{name}.svg")],
                       check=True)
        samples = figures(50, "--algorithm", name, "--size", "100x100")
        print(f"| `{name}` | {mean(samples, 'dead_ends') / 100:.1f}% "
              f"| {mean(samples, 'junctions') / 100:.1f}% "
              f"| {mean(samples, 'longest_corridor'):.0f} | {mean(samples, 'route_steps'):.0f} "
              f"| {mean(samples, 'decisions'):.0f} |")

    print("\n| Preset | Decisions | Solving blind |")
    for name in PRESETS:
        samples = figures(50, "--preset", name)
        print(f"| `{name}` | {mean(samples, 'decisions'):.0f} "
              f"| {mean(samples, 'blind_steps'):.0f} |")


if __name__ == "__main__":
    main()
