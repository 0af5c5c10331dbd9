"""The database's work for a cluster of 1, 2 and 4 servers, with a million runs."""
import resource
import statistics
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from cluster_games import measure_games
from cluster_news import racing, time_news, time_takeover
from cluster_rig import cluster_of
from large_database import RULES, counting, dearest_statements, large_database, slowest_players
from records import BETWEEN_REQUESTS_S, sign_in
from report import progress, publish, table
from restarts import skip_to
from rig import Figures

RUNS, SERVERS, RACERS, GAMES, SECONDS = 1_000_000, (1, 2, 4), 1000, 48, 10
REQUESTS, NEWS, TAKEOVERS, FAR_MS, MANY_SERVERS = 40, 20, 3, 1, 32
COSTS = ["Statements", "CPU ms", "WAL KiB"]
BOARD = {"mode": "race", "preset": "normal", "step_ms": RULES["step_ms"]}


def costs(figures: Figures, count: float = 1) -> list[str]:
    return [f"{figures['statements'] / count:,.0f}", f"{figures['cpu_s'] * 1000 / count:.1f}",
            f"{figures['wal_bytes'] / 1024 / count:.1f}"]


def steady_table(build: Path, database: Any) -> str:
    rows = [["Each second", "Servers", *COSTS]]
    for racers in 0, RACERS:
        title = f"{racers:,} racers in all" if racers else "Idle, for each server"
        for count in SERVERS if racers else (*SERVERS, MANY_SERVERS):
            with cluster_of(database, count) as servers, ExitStack() as stack:
                loads = [stack.enter_context(racing(build, server, racers // count))
                         for server in servers if racers]
                for lines in loads:
                    skip_to(lines, "3 s:")
                with counting(database) as figures:
                    time.sleep(SECONDS)
                progress(f"{title}, {count}: {dearest_statements(database)}")
            rows.append([title, str(count),
                         *costs(figures, figures["wall_s"] * (1 if racers else count))])
    return table(rows)


def games_table(database: Any) -> str:
    rows = []
    for count in SERVERS:
        with cluster_of(database, count) as servers:
            near = measure_games(database, servers, GAMES)
        with cluster_of(database, count, FAR_MS) as servers:
            far = measure_games(database, servers, GAMES)
        rows += [[kind, str(count), *costs(near[kind]),
                  *(f"{1 / figures[kind]['wall_s']:.0f}" for figures in (near, far))]
                 for kind in near]
    return table([["A race of 8", "Servers", *COSTS, "Saved a second", f"With {FAR_MS} ms more"],
                  *sorted(rows, key=lambda row: list(near).index(row[0]))])


def requests_table(database: Any) -> str:
    rows = [["A request", *COSTS, "Answered in ms, median"]]
    names = slowest_players(database, REQUESTS)
    with cluster_of(database, 1) as (server,), closing(sign_in(server, "p2")) as player:
        requests: dict[str, Callable[[str], Any]] = {
            "Signing in": lambda name: sign_in(server, name).close(),
            "Claiming a name": lambda name: sign_in(server, f"new{name}").close(),
            "The board's top 100, with own rank": lambda _: player.get("board", board=BOARD),
            "The ladder's top 100, with own rank": lambda _: player.get("ratings")}
        for title, request in requests.items():
            seconds = []
            with counting(database) as figures:
                for name in names:
                    start = time.monotonic()
                    request(name)
                    seconds.append(time.monotonic() - start)
                    time.sleep(BETWEEN_REQUESTS_S)
            progress(f"{title}: {dearest_statements(database)}")
            rows.append([title, *costs(figures, len(names)),
                         f"{statistics.median(seconds) * 1000:.1f}"])
    return table(rows)


def news_table(build: Path, database: Any) -> str:
    samples = time_news(database, NEWS)
    samples[f"{RACERS:,} racers race again after `kill -9`"] = [
        time_takeover(build, database, RACERS) for _ in range(TAKEOVERS)]
    return table([["On another server", "Tries", "Median s", "Slowest s"],
                  *([title, str(len(seconds)), f"{statistics.median(seconds):.2f}",
                     f"{max(seconds):.2f}"] for title, seconds in samples.items())])


def main(build: Path) -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    progress(f"Importing {RUNS:,} runs")
    with large_database(RUNS) as database:
        publish("cluster-steady", steady_table(build, database))
        publish("cluster-games", games_table(database))
        publish("cluster-requests", requests_table(database))
        publish("cluster-news", news_table(build, database))
