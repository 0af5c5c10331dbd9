"""How fast a real server answers from a very large leaderboard, and whether racers feel it."""
import multiprocessing
import os
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from multiprocessing.synchronize import Event
from pathlib import Path
from typing import Any

from full_board import SHAPES, fill
from programs import SERVER, Server, output_of
from report import print_head, print_row, progress
from rig import counters_of
from wire import Player

SIZES = [100_000, 1_000_000]
QUERIES, SAVES, SPELLS, STEPS_IN_A_SPELL, READERS, STARTS = 50, 15, 3, 100, 4, 9
# A connection may make 50 requests a second.
BETWEEN_REQUESTS_S = 0.025

TOKEN = "the token of every player"
RULES: dict[str, Any] = {"mode": "solo", "step_ms": 10, "lag_allowance_ms": 5000}
PRESET = "easy"
OPPOSITE = {1: 2, 2: 1, 4: 8, 8: 4}


def ms_since(start: float) -> float:
    return (time.perf_counter() - start) * 1000


@contextmanager
def serving(data: Path) -> Iterator[Any]:
    server = Server("--data", data)
    try:
        yield server
    finally:
        server.stop()


def sign_in(server: Any, name: str) -> Any:
    return Player(server).hello(name, token=TOKEN)


def start_trial(server: Any, name: str) -> Any:
    player = sign_in(server, name).create(**RULES, maze={"preset": PRESET})
    player.send("start")
    player.expect("go")
    return player


def time_save(server: Any, name: str) -> float:
    """From the last step of a new best to the results, which wait for the commit."""
    with closing(start_trial(server, name)) as player:
        *approach, last = player.route()
        player.walk(approach)
        player.step(last)
        start = time.perf_counter()
        results = player.expect("results")
        took = ms_since(start)
        assert results["run"] and results["racers"][0]["rank"] == 1, results
        return took


def time_page(player: Any, offset: int, runs: int) -> float:
    start = time.perf_counter()
    player.send("get_board", {"board": {**RULES, "preset": PRESET}, "offset": offset})
    page = player.expect("board")
    took = ms_since(start)
    assert (page["total"], len(page["rows"])) == (runs, 100)
    assert page["own"][0]["place"] > 0.99 * runs
    player.history.clear()
    return took


def pages_of(runs: int) -> dict[str, int]:
    """When half of the board ties, a quarter of the way down is the dearest place to find."""
    return {"Top 100": 0, "Page a quarter down": runs // 4, "Last page": runs - 100}


def time_pages(server: Any, name: str, runs: int) -> dict[str, list[float]]:
    samples: dict[str, list[float]] = {title: [] for title in pages_of(runs)}
    with closing(sign_in(server, name)) as player:
        for _ in range(QUERIES):
            for title, offset in pages_of(runs).items():
                time.sleep(BETWEEN_REQUESTS_S)
                samples[title].append(time_page(player, offset, runs))
    return samples


def keep_reading(server: Any, name: str, runs: int, wanted: Event) -> None:
    readers = [sign_in(server, name) for _ in range(READERS)]
    offsets = list(pages_of(runs).values())
    for turn in range(1_000_000):
        wanted.wait()
        time.sleep(BETWEEN_REQUESTS_S / READERS)
        time_page(readers[turn % READERS], offsets[turn % len(offsets)], runs)


def time_step(player: Any, direction: int) -> float:
    player.stamp += RULES["step_ms"]
    player.wait_until(player.stamp)
    start = time.perf_counter()
    player.move([direction, player.stamp])
    player.expect("state", lambda state: state[1] == player.seq)
    return ms_since(start)


def time_moves(server: Any, name: str, runs: int) -> tuple[list[float], list[float]]:
    """Without and with queries. The two take turns, so a slow spell hits them alike."""
    context = multiprocessing.get_context("fork")
    wanted = context.Event()
    reader = context.Process(target=keep_reading, args=(server, name, runs, wanted), daemon=True)
    reader.start()
    quiet: list[float] = []
    busy: list[float] = []
    with closing(start_trial(server, name)) as player:
        out = player.route()[0]
        for _ in range(SPELLS):
            for samples, switch in (quiet, wanted.clear), (busy, wanted.set):
                switch()
                samples += [time_step(player, way)
                            for way in [out, OPPOSITE[out]] * (STEPS_IN_A_SPELL // 2)]
    assert reader.is_alive()
    reader.terminate()
    reader.join()
    return quiet, busy


def p95(samples: list[float]) -> float:
    return statistics.quantiles(samples, n=20, method="inclusive")[-1]


def summary(samples: list[float]) -> str:
    return f"{statistics.median(samples):.2f} ({p95(samples):.2f})"


def measure_start_up(data: Path) -> dict[str, str]:
    starts, read = [], []
    for _ in range(STARTS):
        start = time.perf_counter()
        with serving(data) as server:
            starts.append(ms_since(start))
            read.append(counters_of(server.process.pid)["read"])
    start = time.perf_counter()
    output_of("--data", data, "--check-records", program=SERVER)
    return {"Start-up": summary(starts), "Start-up, KiB read": f"{max(read) / 1024:,.0f}",
            "`--check-records`": f"{ms_since(start):,.0f}"}


def measure(data: Path, runs: int, shape: str) -> dict[str, str]:
    database = data / "records.db"
    with serving(data) as server:
        time_save(server, "p1")
    last, *improvers = fill(database, runs, shape, 1 + SAVES)
    with database.open("rb") as file:
        os.fsync(file.fileno())  # Or the first save would wait for the whole of it.

    start_up = measure_start_up(data)
    with serving(data) as server:
        pages = time_pages(server, last, runs)
        saves = [time_save(server, name) for name in improvers]
        quiet, busy = time_moves(server, last, runs)
    return {
        **{f"{title}, with own rank": summary(samples) for title, samples in pages.items()},
        "Save": summary(saves),
        "Move, no queries": summary(quiet),
        "Move, during queries": summary(busy),
        "Move, ratio": f"{statistics.median(busy) / statistics.median(quiet):.2f}×"
                       f" ({p95(busy) / p95(quiet):.2f}×)",
        **start_up,
        "Database, MiB": f"{database.stat().st_size >> 20:,}",
    }


def main(build: Path) -> None:
    columns = {}
    for runs in SIZES:
        for shape in SHAPES:
            title = f"{runs:,}, {shape}"
            progress(f"Filling and timing a board of {title}")
            # Beside the build, as /tmp may be in memory, where a commit costs nothing.
            with tempfile.TemporaryDirectory(dir=build) as data:
                columns[title] = measure(Path(data), runs, shape)
    print_head(["Median ms (95th percentile)", *columns])
    for row in next(iter(columns.values())):
        print_row([row, *(column[row] for column in columns.values())])
