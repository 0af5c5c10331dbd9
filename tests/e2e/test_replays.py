"""Getting, verifying and dropping replays."""
import random
import re
import sqlite3
import zlib
from contextlib import closing

import pytest

import replay_file
from programs import GOLDEN, complaint_of, output_of
from records import chart_with_id, replay_of, verdict_on, verified
from replay_file import race_outcomes, recorded_outcomes
from wire import column, maze, start_race

pytestmark = pytest.mark.on_both_databases

SOLO = (GOLDEN / "replay-v1-solo.replay").read_bytes()


@pytest.fixture
def fault_in(tmp_path):
    def verify(file):
        (tmp_path / "file").write_bytes(file)
        return complaint_of("replay", "verify", tmp_path / "file")
    return verify


@pytest.mark.quick
def test_a_replay_holds_the_game_that_was_shown(server, sign_in, connect, tmp_path):
    ann = sign_in("Ann").create(time_limit_s=2, lag_allowance_ms=0, maze=maze(3))
    idler, quitter, leaver = (connect().join(ann.code) for _ in range(3))
    start_race(ann, idler, quitter, leaver)
    quitter.send("forfeit")
    leaver.leave()
    for direction in ann.route():
        ann.step(direction)
    results = ann.expect("results")
    shown = recorded_outcomes(results["racers"])
    assert column(results["racers"], "status")[1] == "timed_out"

    output_of("replay", "get", server.address, results["run"].upper(), cwd=tmp_path)
    file, = tmp_path.glob("*.replay")
    assert server.stop() == 0
    assert recorded_outcomes(verdict_on(file)["players"]) == shown
    fields, chart = replay_file.read(file.read_bytes()), chart_with_id(results["maze"])
    assert (fields["run"], fields["rules"]) == (results["run"], ann.go["rules"])
    assert race_outcomes(fields, chart) == shown


def test_a_long_replay_comes_in_pieces(server, sign_in, data):
    run = sign_in("Ann").run_trial()["run"]
    # A game that long would take hours, so a field that a later release might add stands in.
    long = replay_file.write({**replay_file.read(replay_of(server, run)),
                              "later": random.Random(1).randbytes(300_000)})
    with closing(sqlite3.connect(data / "records.db")) as database, database:
        database.execute("UPDATE replays SET file = ?", [long])
    assert len(sign_in("Ann").get("replay", run=run)["bytes"]) < len(long) / 2
    assert replay_of(server, run) == long and verified(server, run)["run"] == run


@pytest.mark.parametrize("run", ["0" * 26, "../nonsense"])
def test_a_run_that_does_not_exist_leaves_no_file(server, tmp_path, run):
    assert "no run" in complaint_of("replay", "get", server.address, run, "-o", tmp_path / "file")
    assert not (tmp_path / "file").exists()


def with_player(**changes):
    return lambda fields: fields["players"][0].update(changes)


def with_journal(change):
    return lambda fields: fields.update(
        inputs=zlib.compress(change(zlib.decompress(fields["inputs"]))))


FORGERIES = {
    "time": (with_player(time_ms=1), "the time of Ann is recorded as 0:00.001"),
    "place": (with_player(place=2), "the place of Ann"),
    "steps": (with_player(steps=1), "Ann is recorded with 1 steps"),
    "status": (with_player(status="left"), "Ann is recorded as 'left'"),
    "hash": (lambda fields: fields.update(maze_hash=bytes(32)), "hash"),
    "mode": (lambda fields: fields.update(mode="coop"), "not played by 1"),
    "pace": (lambda fields: fields["rules"].update(step_ms=0), "pace|step"),
    "version": (lambda fields: fields.update(version=2, players=None), "version 2"),
    "wall": (with_journal(lambda journal: b"\0" + journal), "step 1 of Ann, north at 0:00.010"),
    "unfinished": (with_journal(lambda journal: b""), "end before the game"),
    "overrun": (with_journal(lambda journal: journal + b"\0"), "after the end"),
    "stranger": (with_journal(lambda journal: b"\x0d" + journal), "inputs are damaged"),
    "bomb": (with_journal(lambda journal: bytes(17 << 20)), "cannot be unpacked"),
}


@pytest.mark.parametrize("forge, fault", FORGERIES.values(), ids=FORGERIES)
def test_a_forgery_with_a_true_checksum_has_its_fault_named(fault_in, forge, fault):
    fields = replay_file.read(SOLO)
    forge(fields)
    assert re.search(fault, fault_in(replay_file.write(fields)))


def test_only_the_first_fault_is_named(fault_in):
    fields = replay_file.read(SOLO)
    for forgery in "time", "wall":
        FORGERIES[forgery][0](fields)
    complaint = fault_in(replay_file.write(fields)[:-32] + bytes(32))
    assert "step 1 of Ann" in complaint and complaint.count("\n") == 1


def test_a_cut_or_damaged_file_fails(fault_in):
    assert "empty" in fault_in(b"") and "follow its end" in fault_in(SOLO + b"\n")
    assert "cut short after 100 bytes" in fault_in(SOLO[:100])
    assert "does not verify" in fault_in(SOLO[:-1] + bytes([SOLO[-1] ^ 1]))


@pytest.mark.server("--keep-replays", "3K")
def test_retention_drops_the_oldest_and_never_a_boards_replay(server, sign_in):
    ann = sign_in("Ann")
    runs = [ann.run_trial(late_ms, maze=maze(2))["run"] for late_ms in [9, 1] + [5] * 10]
    beaten, best, *others = runs
    kept = column(ann.get("history")["rows"], "run")[::-1]
    assert kept in ([best, *others[-count:]] for count in range(1, 5))
    for run in kept:
        assert verified(server, run)["run"] == run
    for run in beaten, others[0]:
        assert ann.refusal("get_replay", {"run": run}) == "no_such_run"
    assert ann.begin_trial(maze=maze(2)).get("targets")["attempts"] == len(runs)
