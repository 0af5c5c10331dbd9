"""A PostgreSQL with a very large leaderboard, and its own counts of the work that it does."""
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from full_board import fill
from postgres import Postgres
from programs import SERVER, output_of, run
from records import serving, sign_in
from rig import Figures, cpu_s_of

SETTINGS = ["fsync=on", "full_page_writes=on", "shared_buffers=1GB", "max_wal_size=8GB",
            "checkpoint_timeout=30min", "shared_preload_libraries=pg_stat_statements"]
# The rated queue's rules, so that its races count on the large board too.
RULES: dict[str, Any] = {"step_ms": 80, "lag_allowance_ms": 400, "maze": {"preset": "normal"}}
RATINGS = """INSERT INTO ratings SELECT false, n, 25, 2, 20, 500 + n * 7919 % 1500
             FROM generate_series(1, {count}::bigint) n"""
TOTALS = """SELECT coalesce(sum(calls), 0), coalesce(sum(wal_bytes), 0) FROM pg_stat_statements
            WHERE query NOT LIKE '%pg_stat_statements%'"""
DEAREST = """SELECT round(100 * total_exec_time / sum(total_exec_time) OVER ()),
             left(regexp_replace(query, '\\s+', ' ', 'g'), 60) FROM pg_stat_statements
             WHERE query NOT LIKE '%pg_stat_statements%' ORDER BY total_exec_time DESC LIMIT 3"""


@contextmanager
def large_database(runs: int) -> Iterator[Any]:
    """Each run has its own player, and the first tenth of them are rated."""
    with closing(Postgres(*SETTINGS)) as postgres:
        database = postgres.new_database()
        with tempfile.TemporaryDirectory() as data:
            with serving(Path(data)) as server, closing(sign_in(server, "p1")) as player:
                player.run_trial(mode="race", **RULES)
            fill(Path(data) / "records.db", runs, "spread", 0)
            output_of("--database", database.url, "--import-records", data, program=SERVER,
                      timeout=900)
        for sql in (RATINGS.format(count=runs // 10), "CREATE EXTENSION pg_stat_statements",
                    "VACUUM ANALYZE"):
            database.query(sql)
        yield database


def first_players(database: Any, order: str, count: int) -> list[str]:
    """None is rated, so the queue groups them at once."""
    return [name for name, in database.query(
        "SELECT name FROM bests JOIN players ON id = player WHERE board = 1 AND NOT EXISTS"
        " (SELECT FROM ratings WHERE NOT bots AND ratings.player = id)"
        f" ORDER BY {order} LIMIT {count}")]


def slowest_players(database: Any, count: int) -> list[str]:
    return first_players(database, "time_ms DESC", count)


def fastest_players(database: Any, count: int) -> list[str]:
    return first_players(database, "time_ms", count)


def cpu_by_process(database: Any) -> dict[str, float]:
    seconds = {}
    for pid in run("-P", database.postgres.process.pid, program="pgrep").stdout.split():
        with suppress(OSError):  # It has just ended.
            seconds[pid] = cpu_s_of(int(pid))
    return seconds


@contextmanager
def counting(database: Any) -> Iterator[Figures]:
    """The figures are filled in at the end. The CPU time is of the processes that are left then."""
    figures: Figures = {}
    database.query("SELECT pg_stat_statements_reset()")
    before, start = cpu_by_process(database), time.monotonic()
    yield figures
    figures["wall_s"] = time.monotonic() - start
    figures["cpu_s"] = sum(seconds - before.get(pid, 0)
                           for pid, seconds in cpu_by_process(database).items())
    figures["statements"], figures["wal_bytes"] = database.query(TOTALS)[0]


def dearest_statements(database: Any) -> str:
    """Since counting last began, by their share of the time, which includes waits for locks."""
    return "; ".join(f"{share}% {text}" for share, text in database.query(DEAREST))
