"""Fills a leaderboard by copying its one real run, through the schema's indexes and triggers."""
import sqlite3
from contextlib import closing
from pathlib import Path

# Up to two minutes over par, and most often a few seconds.
SPREAD = "1 + (n * 7919 % 10007) * (n * 104729 % 12007) / 1000"
# Milliseconds over par, as SQL in the player's number n.
SHAPES = {"spread": SPREAD, "half at par": f"iif(n % 2, 0, {SPREAD})"}

# Every copy keeps the first player's key, so one token signs in as any of them.
COPIES = """
    PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -1000000;
    BEGIN;
    CREATE TEMP TABLE copies AS
        WITH RECURSIVE numbers(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM numbers WHERE n < {runs})
        SELECT n, (SELECT par_ms FROM games) + {over_par} AS ms FROM numbers;
    INSERT INTO players (id, name_key, name, key_hash, claimed_at)
        SELECT n, 'p' || n, 'p' || n, key_hash, claimed_at FROM copies, players WHERE id = 1;
    INSERT INTO games (id, run, date, maze, par_ms, racers, was_paused, secret_until, bytes)
        SELECT n, lower(hex(randomblob(13))), date, maze, par_ms, racers, was_paused, secret_until,
            bytes FROM copies, games WHERE id = 1;
    INSERT INTO replays (game, file) SELECT n, file FROM copies, replays WHERE game = 1;
    INSERT INTO runs (player, game, racer, board_key, ranked, private, status, place, time_ms)
        SELECT n, n, racer, board_key, ranked, private, status, place, ms
        FROM copies, runs WHERE player = 1;
    INSERT INTO trials (player, board_key, attempts, best_game, best_splits, best_segments)
        SELECT n, board_key, attempts, n, best_splits, best_segments
        FROM copies CROSS JOIN trials WHERE player = 1;
    INSERT INTO bests (board, time_ms, game, player, partner)
        SELECT board, ms, n, n, partner FROM copies, bests WHERE player = 1;
    COMMIT;
    PRAGMA journal_mode = WAL;
"""


def fill(database: Path, runs: int, shape: str, slowest: int) -> list[str]:
    """Returns the names of that many of the slowest players."""
    with closing(sqlite3.connect(database)) as sql:
        sql.executescript(COPIES.format(runs=runs, over_par=SHAPES[shape]))
        rows = sql.execute("SELECT name FROM bests JOIN players ON id = player WHERE board = 1"
                           " ORDER BY time_ms DESC LIMIT ?", [slowest])
        return [name for name, in rows]
