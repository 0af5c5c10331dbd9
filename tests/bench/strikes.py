"""How long a moderator's decisions hold up the store of a large server."""
import random
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import Any

from full_board import fill
from records import BETWEEN_REQUESTS_S, ms_since, serving, start_trial
from report import print_head, print_row, progress
from wire import Player

PLAYERS, RATED_RACES, RUNS_OF_ONE_NAME = 100_000, 250_000, 10_000

# More runs for the first player. Each is flagged, and has a maze's splits of its own.
COPIES = """
    CREATE TEMP TABLE copies AS WITH RECURSIVE numbers(n) AS
        (SELECT {first} UNION ALL SELECT n + 1 FROM numbers WHERE n < {last}) SELECT n FROM numbers;
    INSERT INTO games (id, run, date, maze, par_ms, racers, was_paused, secret_until, bytes)
        SELECT n, lower(hex(randomblob(13))), date, maze, par_ms, racers, was_paused, secret_until,
            bytes FROM copies, games WHERE id = 1;
    INSERT INTO replays SELECT n, file FROM copies, replays WHERE game = 1;
    INSERT INTO runs (player, game, racer, board_key, ranked, private, status, time_ms, flags)
        SELECT 1, n, 0, board_key, 1, 0, status, time_ms + n % 1000, 1
        FROM copies CROSS JOIN runs WHERE player = 1 AND game = 1;
    INSERT INTO trials (player, board_key, attempts, best_game, best_splits, best_segments)
        SELECT 1, 'solo maze ' || n, 1, n, '', '' FROM copies;
"""


def prepare(data: Path) -> str:
    """Returns the first run, which is also the first rated race. The ledger is not yet rated, so
    every row of it has to change."""
    with serving(data) as server, closing(start_trial(server, "p1")) as player:
        player.finish()
        run = player.expect("results")["run"]
    fill(data / "records.db", PLAYERS, "spread", 0)
    draw = random.Random(1)
    with closing(sqlite3.connect(data / "records.db")) as sql, sql:
        sql.executescript(COPIES.format(first=PLAYERS + 1, last=PLAYERS + RUNS_OF_ONE_NAME))
        sql.executemany(
            "INSERT INTO rating_ledger (run, player, bots, date, place, racers, before, after)"
            " VALUES (?, ?, 0, 0, ?, 4, 0, 0)",
            ((race or run, player, place + 1) for race in range(RATED_RACES) for place, player in
             enumerate(draw.sample(range(1, 5000), 4) if race else (1, 2, 3, 4))))
    return str(run)


def time_request(admin: Any, kind: str, answer: str = "report", **fields: Any) -> float:
    start = time.perf_counter()
    admin.send(kind, fields)
    admin.expect(answer)
    return ms_since(start)


def main(build: Path) -> None:
    with tempfile.TemporaryDirectory(dir=build) as folder:
        data = Path(folder)
        progress("Filling the database")
        run = prepare(data)
        with serving(data) as server, closing(sqlite3.connect(data / "records.db")) as sql:
            admin = Player(server).hello(admin_token=(data / "admin.token").read_text().strip())
            print_head(["Action", "Answered in", "Ratings done in", "Slowest query meanwhile"])
            actions: list[tuple[str, dict[str, str]]] = [
                ("review", {}), ("strike", {"run": run}), ("restore", {"run": run}),
                ("strike_all", {"name": "p1"}), ("restore_all", {"name": "p1"}),
                ("rename", {"name": "p1", "new_name": "q1"})]
            for action, fields in actions:
                start, waits = time.perf_counter(), []
                answered = time_request(admin, f"admin_{action}", **fields)
                while sql.execute("SELECT 1 FROM rerating").fetchall():
                    waits.append(time_request(admin, "get_recent", "recent"))
                    time.sleep(BETWEEN_REQUESTS_S)
                rest = [f"{ms_since(start) / 1000:.0f} s", f"{max(waits):.0f} ms"] if waits else []
                print_row([action, f"{answered:.0f} ms", *(rest or ["", ""])])
