"""One server under one load, each on a core of its own, with the kernel's count of the cost."""
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Iterator

from report import progress
from usage import kib_of

STEP_MS = 100
REPEATS = 3
COLYSEUS = Path(__file__).resolve().parent / "colyseus"
# The limits for one address apply to browsers even on loopback.
FOR_BROWSERS = ["--http", "127.0.0.1:0", "--web-play", "--max-per-address", "20000",
                "--max-web-connections", "5000", "--connect-rate", "20000/20s",
                "--address-rate", "100000/100s", "--room-rate", "5000/5s"]

Figures = dict[str, float]


@dataclass(frozen=True)
class Trial:
    title: str
    server: str = "mazerace"  # or "floor" or "colyseus"; or ours by "websocket" or "ssh"
    racers: int = 1000
    options: tuple[str, ...] = ()  # of mazerace bench
    settling_s: int = 2
    seconds: int = 10
    server_options: tuple[str, ...] = ()


def two_cores() -> tuple[int, int]:
    if sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2:
        sys.exit("run: this benchmark needs Linux and two cores")
    cores = sorted(os.sched_getaffinity(0))
    return cores[-1], cores[0]  # The first often takes the machine's interrupts.


def on_core(core: int, command: list[str]) -> list[str]:
    return ["taskset", "--cpu-list", str(core), *command]


def install_colyseus() -> None:
    lock, copy = COLYSEUS / "package-lock.json", COLYSEUS / "node_modules" / ".installed"
    if not copy.exists() or copy.read_bytes() != lock.read_bytes():
        subprocess.run(["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"], cwd=COLYSEUS,
                       stdout=sys.stderr, check=True)
        copy.write_bytes(lock.read_bytes())


@contextmanager
def serving(build: Path, server: str, *options: str) -> Iterator[tuple[int, str]]:
    """Gives the process ID and the port."""
    if server == "colyseus":
        install_colyseus()
    with tempfile.TemporaryDirectory(dir=build) as data, tempfile.TemporaryFile() as log:
        ours = [str(build / "mazerace-server"), "--listen", "127.0.0.1:0", "--data", data, *options]
        command = {
            "mazerace": ours,
            "websocket": [*ours, *FOR_BROWSERS],
            "floor": [str(build / "tests" / "bench" / "bench_floor")],
            "colyseus": ["node", str(COLYSEUS / "server.js")],
        }[server]
        with subprocess.Popen(on_core(two_cores()[0], command), stdout=subprocess.PIPE, stderr=log,
                              text=True, env={**os.environ, "NODE_ENV": "production"}) as process:
            try:
                assert process.stdout
                lines = [process.stdout.readline() for _ in range(1 + (server == "websocket"))]
                yield process.pid, lines[-1].split(":")[-1].strip()
            finally:
                process.kill()


def load_command(build: Path, trial: Trial, port: str) -> list[str]:
    racers, seconds = str(trial.racers), str(trial.settling_s + trial.seconds + 1)
    if trial.server == "colyseus":
        return [str(build / "tests" / "bench" / "bench_colyseus_load"), port, racers, seconds,
                str(STEP_MS)]
    program = "tests/bench/bench_websocket_load" if trial.server == "websocket" else "mazerace"
    return [str(build / program), "bench", f"127.0.0.1:{port}", "--players", racers,
            "--seconds", seconds, "--step-ms", str(STEP_MS), "--json", *trial.options]


def cpu_s_of(pid: int) -> float:
    """Of all its threads, in the kernel and out of it."""
    return time.clock_gettime(~pid << 3 | 2)  # As clock_getcpuclockid, which Python lacks.


def counters_of(pid: int) -> Figures:
    io = dict(line.split(": ") for line in Path(f"/proc/{pid}/io").read_text().splitlines())
    return {"cpu_s": cpu_s_of(pid), "writes": int(io["syscw"]), "bytes": int(io["wchar"]),
            "read": int(io["rchar"]), "wall_s": time.monotonic()}


def measure(build: Path, trial: Trial) -> Figures:
    """The load's own figures, and the server's costs between two of the load's progress lines."""
    samples: list[Figures] = []
    resident, said = [], []
    with (serving(build, trial.server, *trial.server_options) as (pid, port),
          tempfile.TemporaryDirectory() as home):
        # Huge pages spare the load most of its page faults, which would count as late acks.
        settings = {"XDG_DATA_HOME": home, "XDG_CONFIG_HOME": home,
                    "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1"}
        with subprocess.Popen(on_core(two_cores()[1], load_command(build, trial, port)), text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                              env={**os.environ, **settings}) as load:
            assert load.stdout and load.stderr
            for line in load.stderr:
                count = re.fullmatch(r"(\d+) s: (\d+) moves\n", line)
                if not count:
                    said.append(line)
                elif 0 <= int(count[1]) - trial.settling_s <= trial.seconds:
                    samples.append({**counters_of(pid), "moves": int(count[2]),
                                    "load_cpu_s": cpu_s_of(load.pid)})
                    resident.append(kib_of(pid, "VmRSS"))
            report = load.stdout.read()
    if not report:
        raise RuntimeError(f"the load for '{trial.title}' failed: {''.join(said)}")
    spent = {name: samples[-1][name] - samples[0][name] for name in samples[0]}
    moves = max(spent["moves"], 1)
    return {
        **{name: value for name, value in json.loads(report).items() if value is not None},
        "cpu_us": spent["cpu_s"] / moves * 1e6,
        "writes": spent["writes"] / moves,
        "bytes": spent["bytes"] / moves,
        "core": spent["cpu_s"] / spent["wall_s"],
        "load_core": spent["load_cpu_s"] / spent["wall_s"],
        "pace": moves / spent["wall_s"] * STEP_MS / 1000 / max(trial.racers, 1),
        "peak_kib": max(resident),
    }


def medians(runs: list[Figures]) -> Figures:
    """But the sum of the errors, so that none is hidden."""
    return {**{name: statistics.median(run[name] for run in runs) for name in runs[0]},
            "errors": sum(run["errors"] for run in runs)}


def measure_in_turn(build: Path, trials: list[Trial],
                    measure: Callable[[Path, Trial], Figures] = measure) -> dict[Trial, Figures]:
    """Round by round, so that a slow spell of the machine falls on all alike."""
    runs: dict[Trial, list[Figures]] = {trial: [] for trial in trials}
    for repeat in range(REPEATS):
        for trial in trials:
            progress(f"{trial.title}, {repeat + 1} of {REPEATS}")
            runs[trial].append(measure(build, trial))
    return {trial: medians(runs[trial]) for trial in trials}
