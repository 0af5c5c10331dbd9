"""What a race notices while 2,000 TLS clients reconnect at once."""
import json
import os
import resource
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from threading import Event
from types import SimpleNamespace
from unittest.mock import patch

from certificates import TRUSTING
from report import progress, publish, table
from restarts import skip_to
from rig import (REPEATS, Figures, Trial, cpu_s_of, load_command, medians, on_core, serving,
                 two_cores)
from wire import Player, maze, start_race

RETURNERS = 2000
RACERS = Trial("racers", racers=200, options=("--tls",), seconds=120)
DEFAULTS, SYSTEM = "OpenSSL's defaults", "The system's settings"
SETTINGS: dict[str, dict[str, str]] = {DEFAULTS: {"OPENSSL_CONF": os.devnull}, SYSTEM: {}}


def race_until(port: str, is_over: Event) -> Figures:
    """Short races at full pace with the default lag allowance, so a late finish would show."""
    races = changed = 0
    with closing(Player(SimpleNamespace(host="127.0.0.1", port=port), TRUSTING)) as racer:
        racer.hello().create(maze=maze(3), step_ms=80, lag_allowance_ms=None)
        while not is_over.is_set():
            start_race(racer)
            racer.finish()
            results = racer.expect("results")
            races += 1
            changed += results["racers"][0]["time_ms"] != results["par_ms"]
    return {"races": races, "changed": changed}


def measure(build: Path, settings: dict[str, str], tickets: str) -> Figures:
    with ExitStack() as stack:
        def start(*command: str) -> subprocess.Popen[str]:
            process = stack.enter_context(subprocess.Popen(
                on_core(two_cores()[1], list(command)), text=True, stdin=subprocess.PIPE,
                stdout=subprocess.PIPE, stderr=subprocess.PIPE))
            stack.callback(process.kill)
            return process

        home = stack.enter_context(tempfile.TemporaryDirectory())
        stack.enter_context(patch.dict(os.environ, settings, XDG_DATA_HOME=home,
                                       XDG_CONFIG_HOME=home))
        pid, port = stack.enter_context(serving(build, "mazerace"))
        # It shares a core with the racers, whose timings it must not hold up.
        crowd = start("chrt", "--idle", "0", sys.executable,
                      str(Path(__file__).with_name("returners.py")), port, str(RETURNERS), tickets)
        assert crowd.stdin and crowd.stdout and crowd.stderr
        assert crowd.stdout.readline(), crowd.stderr.read()
        load = start(*load_command(build, RACERS, port))
        assert load.stdout and load.stderr
        skip_to(load.stderr, "0 s:")
        is_over, cpu_s = Event(), cpu_s_of(pid)
        racing = stack.enter_context(ThreadPoolExecutor()).submit(race_until, port, is_over)
        print(file=crowd.stdin, flush=True)
        figures = crowd.stdout.readline()
        cpu_s = cpu_s_of(pid) - cpu_s
        is_over.set()
        load.send_signal(signal.SIGINT)
        assert figures, crowd.stderr.read()
        acks = json.loads(load.stdout.read())
        times = racing.result()
    return {**json.loads(figures), **times, "cpu_s": cpu_s,
            **{name: acks[name] for name in ("ack_p50_ms", "ack_p99_ms", "ack_max_ms", "errors")}}


def row(build: Path, title: str, tickets: str) -> list[str]:
    progress(f"{title}, {tickets}")
    runs = [measure(build, SETTINGS[title], tickets) for _ in range(REPEATS)]
    changed, races = (sum(run[name] for run in runs) for name in ("changed", "races"))
    return [title, *(form.format(**medians(runs)) for form in (
        "{resumed:,.0f}", "{back_s:.1f}", "{cpu_s:.2f}", "{redials:,.0f}", "{ack_p50_ms:.1f}",
        "{ack_p99_ms:.1f}", "{ack_max_ms:.0f}", "{errors:.0f}")), f"{changed} of {races}"]


def main(build: Path) -> None:
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    publish("storm", table([
        ["", "Resumed", "All back, s", "Server's CPU, s", "Redials", "Ack ms: median", "99th",
         "Longest", "Errors", "Times changed"],
        row(build, DEFAULTS, "tickets"), row(build, DEFAULTS, "no-tickets"),
        row(build, SYSTEM, "no-tickets")]))
