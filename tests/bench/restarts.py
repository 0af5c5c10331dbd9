"""How soon 1,000 racers are racing again, after a crash or a planned restart."""
import json
import os
import signal
import statistics
import subprocess
import tempfile
import time
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import IO

from programs import Server
from report import progress, publish, table
from rig import REPEATS, Figures, Trial, cpu_s_of, load_command

# Clients dial again 0.1, 0.3, 0.7, 1.5 and 2.5 s after a loss, so 1.5 s just misses a dial.
WAYS = {"`kill -9`, started at once": (signal.SIGKILL, 0.0),
        "`kill -9`, started 1.5 s later": (signal.SIGKILL, 1.5),
        "`SIGUSR2`": (signal.SIGUSR2, 0.0)}
TCP = Trial("TCP", settling_s=4, seconds=60)
TLS = replace(TCP, title="TLS", options=("--tls",))
# The system's settings choose the key exchange, which is most of a handshake's cost.
TRANSPORTS: dict[Trial, dict[str, str]] = {
    TCP: {}, replace(TLS, title="TLS, OpenSSL's defaults"): {"OPENSSL_CONF": os.devnull},
    replace(TLS, title="TLS, the system's settings"): {}}


def skip_to(lines: IO[str], start: str) -> None:
    skipped = []
    for line in lines:
        if line.startswith(start):
            return
        skipped.append(line)
    raise RuntimeError(f"the load never said '{start}': {''.join(skipped)}")


def measure(build: Path, trial: Trial, how: signal.Signals, away_s: float) -> Figures:
    with tempfile.TemporaryDirectory(dir=build) as data, ExitStack() as stack:
        env = {**os.environ, **TRANSPORTS[trial], "XDG_DATA_HOME": data, "XDG_CONFIG_HOME": data}
        server = Server("--data", data, env=env)
        stack.callback(server.stop, signal.SIGKILL)
        load = stack.enter_context(subprocess.Popen(
            load_command(build, trial, str(server.port)), text=True, stdout=subprocess.PIPE,
            stderr=subprocess.PIPE, env=env))
        stack.callback(load.kill)
        assert load.stdout and load.stderr
        skip_to(load.stderr, f"{trial.settling_s} s:")
        if how == signal.SIGKILL:
            server.stop(how)
            time.sleep(away_s)
            start, cpu_s = time.monotonic(), 0.0
            server = Server("--data", data, listen=server.address, env=env)
            stack.callback(server.stop, signal.SIGKILL)
        else:
            start, cpu_s = time.monotonic(), cpu_s_of(server.process.pid)
            server.process.send_signal(how)
            server.wait_for_line(f"listening on {server.address}")
        listening = time.monotonic()
        skip_to(load.stderr, f"racing again: {trial.racers}\n")
        figures = {"listening_s": listening - start, "racing_s": time.monotonic() - start,
                   "cpu_s": cpu_s_of(server.process.pid) - cpu_s}
        load.terminate()
        # Each lost connection counts as one error.
        figures["errors"] = json.loads(load.stdout.read())["errors"] - trial.racers
    return figures


def main(build: Path) -> None:
    rows = [["1,000 racers", "Listening, s", "All racing, s: median", "Slowest", "Server's CPU, s",
             "Errors"]]
    for way, (how, away_s) in WAYS.items():
        # TLS adds the same to each way.
        for trial in TRANSPORTS if way == next(iter(WAYS)) else [TCP]:
            progress(f"{way}, {trial.title}")
            runs = [measure(build, trial, how, away_s) for _ in range(REPEATS)]
            listening, racing, cpu = (statistics.median(run[name] for run in runs)
                                      for name in ("listening_s", "racing_s", "cpu_s"))
            slowest = max(run["racing_s"] for run in runs)
            rows.append([f"{way}, {trial.title}",
                         *(f"{seconds:.2f}" for seconds in (listening, racing, slowest, cpu)),
                         str(sum(run["errors"] for run in runs))])
    publish("restarts", table(rows))
