"""Whether a server's memory and descriptors stay flat while people keep coming and going."""
import os
import statistics
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any

from programs import Server, wait_for
from report import print_head, print_row, progress
from usage import descriptors_of, kib_of
from visits import Party

SECONDS = int(os.environ.get("MAZERACE_SOAK_S", 600))
PARTIES, BETWEEN_VISITS_S, BETWEEN_SAMPLES_S = 6, 0.5, 0.25
GRACE_S = 10
# As parts of the run. Before the first, SQLite's cache is still filling.
WINDOWS = {"Early": (0.4, 0.6), "Late": (0.8, 1.0)}
# The most that late may be of early. Visits last longer on a busy machine, so the exact check of
# descriptors comes when everyone has gone.
MOST_GROWTH = {"Resident KiB": 1.02, "Of that, anonymous": 1.03, "Open descriptors": 2.0}

Sample = tuple[float, dict[str, int]]


def keep_visiting(party: Party, stop: threading.Event) -> None:
    """At a set pace, so that a busy machine changes the load as little as it can."""
    due = time.monotonic() + party.random.uniform(0, BETWEEN_VISITS_S)
    while not stop.wait(due - time.monotonic()):
        due = max(due, time.monotonic() - BETWEEN_VISITS_S) + BETWEEN_VISITS_S
        party.visit()


def usage_of(pid: int) -> dict[str, int]:
    return {"Resident KiB": kib_of(pid, "VmRSS"), "Of that, anonymous": kib_of(pid, "RssAnon"),
            "Open descriptors": descriptors_of(pid)}


def soak(server: Any) -> tuple[list[Sample], Counter[str]]:
    parties = [Party(server, seed) for seed in range(PARTIES)]
    samples: list[Sample] = []
    stop, start = threading.Event(), time.monotonic()
    with ThreadPoolExecutor(PARTIES) as pool:
        visiting = [pool.submit(keep_visiting, party, stop) for party in parties]
        try:
            while (part := (time.monotonic() - start) / SECONDS) < 1:
                samples.append((part, usage_of(server.process.pid)))
                if wait(visiting, BETWEEN_SAMPLES_S, FIRST_EXCEPTION).done:
                    break
        finally:
            stop.set()
    for visitor in visiting:
        visitor.result()
    return samples, sum((party.counts for party in parties), Counter())


def mean_of(samples: list[Sample], measure: str, start: float, end: float) -> float:
    return statistics.mean(usage[measure] for part, usage in samples if start <= part < end)


def print_growth(samples: list[Sample]) -> list[str]:
    """Returns the measures that grew too much."""
    grown = []
    print_head(["Mean", *(f"{title}, {start * SECONDS:.0f} to {end * SECONDS:.0f} s"
                          for title, (start, end) in WINDOWS.items()), "Ratio"])
    for measure, most in MOST_GROWTH.items():
        early, late = (mean_of(samples, measure, *window) for window in WINDOWS.values())
        print_row([measure, f"{early:,.1f}", f"{late:,.1f}", f"{late / early:.3f}×"])
        if late > early * most:
            grown.append(measure)
    tenths = (mean_of(samples, "Resident KiB", i / 10, (i + 1) / 10) for i in range(10))
    print("\nResident KiB in each tenth of the run:", "; ".join(f"{kib:,.0f}" for kib in tenths))
    return grown


def main(build: Path) -> None:
    if sys.platform != "linux":
        print("Skipped: it reads Linux's /proc.")
        return
    progress(f"Coming and going for {SECONDS} s")
    with tempfile.TemporaryDirectory(dir=build) as data:
        server = Server("--data", data, "--grace", GRACE_S, "--log-level", "warn")
        pid = server.process.pid
        try:
            at_rest = descriptors_of(pid)
            samples, counts = soak(server)
            grown = print_growth(samples)
            print("\n" + "; ".join(f"{what}: {count:,}" for what, count in counts.most_common()))
            wait_for(lambda: descriptors_of(pid) <= at_rest, f"a return to {at_rest} descriptors")
            print(f"\nDescriptors before anyone came: {at_rest}; after all had gone:",
                  descriptors_of(pid))
        finally:
            status = server.stop()
    if status != 0:
        sys.exit(f"run: the server ended with status {status}: {server.errors()}")
    if grown:
        sys.exit(f"run: these did not stay flat: {'; '.join(grown)}")
