"""Records through a killed server, a full disk and a locked or unfit database."""
import random
import resource
import signal
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from programs import PATIENCE, SERVER, brisk, complaint_of, json_of, run
from records import ranking_on, time_of, verified
from wire import Player, column, maze, start_race, token_for


def history_of(player):
    rows = []
    while page := player.get("history", offset=len(rows))["rows"]:
        rows += page
    return rows


def play_until_killed(server, name, seed, on_finish):
    """Returns every `results` that was shown. Counts on the server to die."""
    chance = random.Random(seed)
    with closing(Player(server)) as player:
        try:
            player.hello(name, token=token_for(name))
            while True:
                player.begin_trial(maze=maze(2, f"s{chance.randrange(4)}"))
                player.finish(late_ms=chance.randrange(10))
                on_finish()
                player.expect("results")
                player.leave()
        except (OSError, AssertionError):
            assert server.wait() == -signal.SIGKILL
        return [message[1] for message in player.history if message[0] == "results"]


@pytest.mark.quick
def test_every_result_that_was_shown_survives_kill_9(start_server, sign_in_to, data):
    chance = random.Random(9)
    shown = {name: [] for name in ("Ann", "Bob", "Cy", "Di")}
    while sum(map(len, shown.values())) < 200:
        server, finishes = start_server(), threading.Semaphore(0)
        with ThreadPoolExecutor(len(shown)) as pool:
            games = {name: pool.submit(play_until_killed, server, name, chance.random(),
                                       finishes.release) for name in shown}
            # A finish is answered just as its commit begins, so many kills fall inside one.
            going = all(finishes.acquire(timeout=PATIENCE) for _ in range(chance.randint(6, 30)))
            time.sleep(chance.expovariate(500))
            server.stop(signal.SIGKILL)
        for name, game in games.items():
            shown[name] += game.result()
        assert going

    server = start_server()
    for name, games in shown.items():
        player = sign_in_to(server, name)
        kept = {row["run"]: row["time_ms"] for row in history_of(player)}
        bests = {row["maze"]: row["time_ms"] for row in player.get("history", bests=True)["rows"]}
        for results in games:
            replayed, = verified(server, results["run"])["players"]
            assert replayed["name"] == name
            assert bests[results["maze"]] <= time_of(results)
            assert kept[results["run"]] == replayed["time_ms"] == time_of(results)
    with closing(sqlite3.connect(data / "records.db")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert database.execute("PRAGMA journal_mode").fetchall() == [("wal",)]


@pytest.mark.parametrize("mode", ["race", "solo"])
def test_results_say_the_same_after_kill_9(start_server, sign_in_to, mode):
    server = start_server()
    ann = sign_in_to(server, "Ann").begin_trial(mode=mode, maze=maze(2))
    ann.finish()
    shown = ann.expect("results")
    server.stop(signal.SIGKILL)  # The game is saved, but the room's results are not yet.
    with closing(Player(start_server()).hello(session=ann.welcome["session"])) as back:
        assert back.expect("results")["racers"] == shown["racers"]
        assert column(history_of(back), "run") == [shown["run"]]
    assert shown["racers"][0]["personal_best"] and shown["racers"][0]["rank"] == 1


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs prlimit")
def test_on_a_full_disk_games_go_on_and_saving_resumes(server, sign_in, data):
    ann = sign_in("Ann")
    before = ann.run_trial(late_ms=20)
    usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    full = (data / "records.db-wal").stat().st_size, usual[1]
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, full)

    lost = ann.run_trial()
    assert "run" not in lost and "disk" in lost["unsaved"] and time_of(lost) == lost["par_ms"]
    assert "rank" not in lost["racers"][0] and not lost["racers"][0]["personal_best"]
    bot = run("bot", server.address, "--create", "--name", "Bob", *brisk(2))
    assert bot.returncode == 0 and "not saved" in bot.stderr and "not be claimed" in bot.stderr
    assert sign_in("Ann").welcome["guest"] is False and "store failed" in server.errors()

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
    after = ann.run_trial(late_ms=10)
    assert after["racers"][0]["personal_best"] and verified(server, after["run"])
    assert column(history_of(ann), "run") == [after["run"], before["run"]]
    assert sign_in("Bob").welcome["guest"] is False


@pytest.mark.tsan
def test_a_locked_database_delays_no_move_and_saving_resumes(sign_in, data):
    ann, bob = sign_in("Ann").begin_trial(), sign_in("Bob").begin_trial()
    with closing(sqlite3.connect(data / "records.db")) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        ann.finish()
        for direction in bob.route()[:-1]:
            bob.walk([direction])
        # So each of those steps was answered while the store was waiting for the lock.
        assert ann.all_of("results") == []
        lost = ann.expect("results")
    assert "run" not in lost and lost["unsaved"] and time_of(lost) == lost["par_ms"]
    saved = bob.end_trial()
    assert "unsaved" not in saved and (1, "Bob") in ranking_on(bob, saved["board"])


def overwrite(at, noise):
    def spoil(path):
        with path.open("r+b") as file:
            file.seek(at)
            file.write(noise)
    return spoil


def execute(script):
    def spoil(path):
        with closing(sqlite3.connect(path)) as database:
            database.executescript(script)
    return spoil


def make_foreign(path):
    path.unlink()
    execute("CREATE TABLE recipes (name TEXT)")(path)


UNFIT = {
    "text": (lambda path: path.write_text("not a database\n" * 100), "damaged"),
    "header": (overwrite(0, bytes(16)), "damaged"),
    "cut": (lambda path: path.write_bytes(path.read_bytes()[:20000]), "damaged"),
    "newer": (execute("PRAGMA user_version = 1000"), "newer"),
    "foreign": (make_foreign, "not a mazerace database"),
}


@pytest.mark.parametrize("spoil, cause", UNFIT.values(), ids=UNFIT)
def test_an_unfit_database_is_refused_and_untouched(server, sign_in, data, spoil, cause):
    sign_in("Ann").run_trial(maze=maze(2))
    assert server.stop() == 0
    path = data / "records.db"
    spoil(path)
    before = path.read_bytes()
    complaint = complaint_of("--port", 0, program=SERVER)
    assert cause in complaint and str(path) in complaint and "left as it is" in complaint
    assert path.read_bytes() == before


def test_a_newer_database_keeps_the_log_of_its_crash_too(server, sign_in, data):
    sign_in("Ann")
    execute("PRAGMA user_version = 1000")(data / "records.db")
    server.stop(signal.SIGKILL)
    before = {path: path.read_bytes() for path in (data / "records.db", data / "records.db-wal")}
    assert "newer" in complaint_of("--port", 0, program=SERVER)
    assert {path: path.read_bytes() for path in before} == before


def test_a_directory_in_use_is_refused(server, sign_in, data):
    complaint = complaint_of("--port", 0, program=SERVER)
    assert "in use" in complaint and str(data) in complaint and server.address in complaint
    assert sign_in("Ann").run_trial()["run"]


@pytest.mark.tsan
def test_a_stop_in_mid_race_keeps_those_who_finished(server, start_server, sign_in):
    ann = sign_in("Ann").create()
    start_race(ann, sign_in("Bob").join(ann.code))
    ann.finish()
    assert server.stop() == 0
    server = start_server()
    best, = json_of("history", server.address, "--name", "Ann", "--bests")
    first, second = verified(server, best["run"])["players"]
    assert (first["name"], first["time_ms"], best["place"]) == ("Ann", ann.stamp, 1)
    assert (second["name"], second["time_ms"]) == ("Bob", None)


@pytest.mark.parametrize("ending, status", [("leave", "left"), ("cancel", "cancelled")])
def test_a_finish_is_kept_however_the_others_end_the_race(server, sign_in, ending, status):
    host = sign_in("Bob").create()
    ann = sign_in("Ann").join(host.code)
    start_race(host, ann)
    ann.finish()
    ann.leave()
    host.send(ending)
    host.expect("left" if ending == "leave" else "results")
    best, = ann.get("history", bests=True)["rows"]
    assert best["time_ms"] == ann.stamp
    assert column(verified(server, best["run"])["players"], "status") == ["finished", status]


@pytest.mark.server("--no-records")
def test_a_server_with_no_records_says_so_and_writes_nothing(server, sign_in, tmp_path):
    ann = sign_in("Ann")
    results = ann.run_trial()
    assert ann.welcome["guest"] and "run" not in results and "no records" in results["unsaved"]
    assert not results["ranked"]
    assert "no records" in complaint_of("board", server.address, "--daily")
    assert run("bot", server.address, "--create", "--name", "Bob", *brisk(2)).returncode == 0
    assert list(tmp_path.iterdir()) == []
