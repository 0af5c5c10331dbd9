"""Whether racers feel it while someone downloads the largest things that a server serves."""
import json
import os
import random
import sqlite3
import subprocess
import tempfile
import time
import zlib
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import replay_file
from events import MAZE, RULES, ini
from programs import CLIENT, Server, output_of
from records import OPPOSITE
from report import progress, publish, table
from web import fetch
from wire import Player, start_race, token_for

RACERS, SECONDS = 200, 6
STEPS = 500_000
MIB = 1 << 20


def plant(server: Any, data: Path, change: Callable[[dict[str, Any], int], None]) -> str:
    """Saves a game, and changes its replay's fields. `change` also gets an open direction."""
    with closing(Player(server).hello().create()) as racer:
        start_race(racer)
        way = racer.route()[0]
        racer.walk([way, OPPOSITE[way]])
        racer.send("forfeit")
        run = str(racer.expect("results")["run"])
    fields = replay_file.read(fetch(server, f"/api/runs/{run}/replay").body)
    change(fields, way)
    with closing(sqlite3.connect(data / "records.db")) as sql, sql:
        sql.execute("UPDATE replays SET file = ? WHERE game = (SELECT id FROM games WHERE run = ?)",
                    [replay_file.write(fields), run])
    return run


def lengthen(fields: dict[str, Any], way: int) -> None:
    there_and_back = bytes(replay_file.DIRECTIONS.index(step) for step in (way, OPPOSITE[way]))
    forfeit = bytes([replay_file.EVENTS.index("forfeit") << 3 | replay_file.EVENT])
    fields["inputs"] = zlib.compress(there_and_back * (STEPS // 2) + forfeit)
    fields["rules"]["time_limit_ms"] = 86_400_000
    fields["players"][0]["steps"] = STEPS


def pad(fields: dict[str, Any], way: int) -> None:
    fields["inputs"] = random.Random(way).randbytes(8 * MIB - 1024)


def plant_event(server: Any, data: Path) -> str:
    """Closes an event after one game, and repeats that game's facts until the log is large."""
    token = "--token-file", data / "admin.token"
    (data / "event.ini").write_text(ini(
        event={"name": "Cup", "format": "time-attack", "closes": "+2h"}, maze=MAZE, rules=RULES))
    event = str(json.loads(output_of("event", "create", server.address, data / "event.ini",
                                     "--json", *token))["id"])
    with closing(Player(server).hello("Ann", token=token_for("Ann"))) as racer:
        racer.send("event_play", {"event": event})
        racer.expect("go")
        racer.finish()
        racer.expect("results")
    output_of("event", "close", server.address, event, *token)
    with closing(sqlite3.connect(data / "records.db")) as sql, sql:
        facts = sql.execute("SELECT body, replay FROM event_facts ORDER BY number").fetchall()
        size = sum(len(body) + len(replay or b"") for body, replay in facts)
        sql.executemany(
            "INSERT INTO event_facts (event, number, body, replay) VALUES (?, ?, ?, ?)",
            ((event, number, *fact)
             for number, fact in enumerate(facts * (8 * MIB // size - 1), len(facts) + 1)))
    return event


def from_the_web(server: Any, path: str) -> None:
    reply = fetch(server, path)
    assert reply.status == 200, reply


def measure(server: Any, download: Callable[[], object] | None) -> list[str]:
    took = []
    with subprocess.Popen([CLIENT, "bench", server.address, "--players", str(RACERS), "--seconds",
                           str(SECONDS), "--step-ms", "100", "--json"], stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL) as load:
        while download and load.poll() is None:
            start = time.perf_counter()
            download()
            took.append(time.perf_counter() - start)
        report = json.loads(load.communicate()[0])
    assert report["errors"] == 0, report
    return [f"{len(took)}", f"{sum(took) / len(took) * 1000:.0f}" if took else "",
            *(f"{report[f'ack_{name}_ms']:.1f}" for name in ("p50", "p99", "max"))]


def main(build: Path) -> None:
    rows = [["Again and again", "Downloads", "Ms for each", "Ack ms: median", "99th", "Longest"]]
    with tempfile.TemporaryDirectory(dir=build) as folder:
        data = Path(folder)
        os.environ.update(XDG_DATA_HOME=folder, XDG_CONFIG_HOME=folder)
        server = Server("--data", data, "--http", "127.0.0.1:0")
        try:
            large, long = plant(server, data, pad), plant(server, data, lengthen)
            event = plant_event(server, data)
            downloads: dict[str, Callable[[], object] | None] = {
                "Nothing": None,
                "A replay of 8 MiB, by `replay get`": lambda: output_of(
                    "replay", "get", server.address, large, "-o", "-", text=False),
                "The same, from the web": lambda: from_the_web(server, f"/api/runs/{large}/replay"),
                f"A playback of {STEPS:,} steps": lambda: from_the_web(
                    server, f"/api/runs/{long}/playback"),
                "The bundle of a log of 8 MiB": lambda: from_the_web(
                    server, f"/api/events/{event}/bundle"),
            }
            for title, download in downloads.items():
                progress(title)
                rows.append([title, *measure(server, download)])
        finally:
            server.stop()
    publish("downloads", table(rows))
