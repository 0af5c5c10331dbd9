"""Runs the benchmarks and prints their tables. Usage: run.py BUILD_DIRECTORY [NAME...]"""
import importlib
import os
import sys
from pathlib import Path

# Each is a module beside this one, with a main() that takes the build directory.
BENCHMARKS = ["moves", "capacity", "memory", "frames", "browser", "generators", "records",
              "strikes", "replays", "ssh", "soak", "saving", "restarts", "kills", "chaos",
              "cluster", "links", "storm", "tls", "crowds", "downloads"]
# The end-to-end tests have modules of these names.
MODULES = {"browser": "web_play", "ssh": "ssh_visitors", "cluster": "cluster_costs"}


def main() -> None:
    build, names = Path(sys.argv[1]), sys.argv[2:] or BENCHMARKS
    for name in names:
        if name not in BENCHMARKS:
            sys.exit(f"run: there is no benchmark '{name}': choose from {', '.join(BENCHMARKS)}")
    # The end-to-end tests lend their client, and their way of starting a server.
    os.environ["MAZERACE_BUILD"] = str(build)
    sys.path.append(str(Path(__file__).resolve().parents[1] / "e2e"))
    for name in names:
        print(f"## {name}\n", flush=True)
        importlib.import_module(MODULES.get(name, name)).main(build)
        print()


if __name__ == "__main__":
    main()
