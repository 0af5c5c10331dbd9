"""Ratings against the openskill package, and through a killed server."""
import json
import random
import signal
import sqlite3
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import groupby

import pytest

from programs import BUILD, PATIENCE, ROOT, output_of
from wire import Player, token_for

pytestmark = pytest.mark.needs("node")


@pytest.fixture
def openskill(tmp_path):
    def rate(games):
        (tmp_path / "games.json").write_text(json.dumps(games))
        return json.loads(output_of(ROOT / "tests" / "ratings" / "reference.js",
                                    tmp_path / "games.json", program="node"))
    return rate


@pytest.mark.needs("rated_games", programs=False)
def test_ten_thousand_random_games_agree_with_openskill(openskill):
    games = [*map(json.loads, output_of(program=BUILD / "tests" / "rated_games").splitlines())]
    assert len(games) == 10000 and {*map(len, games)} == {*range(2, 9)}
    assert sum(len({racer[0] for racer in game}) < len(game) for game in games) > 3000
    theirs = openskill([[[place, "", mu, sigma] for place, mu, sigma, *_ in game]
                        for game in games])
    worst = max(abs(mine - other) for game, outcome in zip(games, theirs, strict=True)
                for racer, after in zip(game, outcome, strict=True)
                for mine, other in zip(racer[3:], after, strict=True))
    print("the largest difference is", worst)
    assert worst < 1e-6


def race_until_killed(server, name, seed, on_end):
    """Returns the `results` that were shown. Some racers finish, and the rest give up."""
    chance = random.Random(seed)
    with closing(Player(server)) as player:
        try:
            player.hello(name, token=token_for(name))
            player.send("queue")
            player.expect("go")
            if chance.randrange(3):
                player.finish(late_ms=chance.randrange(4))
            else:
                player.send("forfeit")
            on_end()
            player.expect("nothing but the end")
        except (OSError, AssertionError):
            assert server.wait() == -signal.SIGKILL
        return [message[1] for message in player.history if message[0] == "results"]


def test_kill_9_neither_counts_a_game_twice_nor_loses_a_shown_change(
        start_server, dial_to, data, openskill):
    chance, names, shown = random.Random(16), [f"P{number}" for number in range(64)], []
    for _ in range(3):
        server, ends = start_server(), threading.Semaphore(0)
        with ThreadPoolExecutor(len(names)) as pool:
            games = [pool.submit(race_until_killed, server, name, chance.random(), ends.release)
                     for name in names]
            # Eight rooms end at about the same time, so the kill falls among their commits.
            going = all(ends.acquire(timeout=PATIENCE) for _ in range(len(names) - 4))
            time.sleep(chance.expovariate(500))
            server.stop(signal.SIGKILL)
        shown += [results for game in games for results in game.result()]
        assert going
    assert shown

    reader = dial_to(start_server()).hello()
    histories = {row["name"]: reader.get("rating_history", name=row["name"])
                 for row in reader.get("ratings")["rows"]}
    for results in shown:
        for racer in results["racers"]:
            kept, = (row for row in histories[racer["name"]]["rows"]
                     if row["run"] == results["run"])
            assert kept["before"] == racer["rating"]["before"]
            assert kept["rating"] == racer["rating"]["rating"]

    # The ledger alone gives every rating again, with each saved game in it once.
    with closing(sqlite3.connect(data / "records.db")) as database:
        ledger = database.execute("SELECT run, place, name FROM rating_ledger"
                                  " JOIN players ON players.id = player"
                                  " ORDER BY rating_ledger.id").fetchall()
        saved = dict(database.execute("SELECT run, racers FROM games"))
    assert Counter(run for run, *_ in ledger) == saved
    games = [[row[1:] for row in rows] for _, rows in groupby(ledger, lambda row: row[0])]
    again = {name: after for game, outcome in zip(games, openskill(games))
             for (_, name), after in zip(game, outcome)}
    assert again.keys() == histories.keys()
    for name, history in histories.items():
        assert [history["own"]["mu"], history["own"]["sigma"]] == pytest.approx(again[name])
