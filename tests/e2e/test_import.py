"""--import-records, which copies a data directory into PostgreSQL."""
import re
import shutil
import signal
import sqlite3
from contextlib import closing

import pytest

from programs import GOLDEN, SERVER, complaint_of, output_of, run
from records import ranking_on
from wire import column, token_for


def contents_of(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def fingerprint_of(server):
    return re.search(r"[0-9a-f]{64}", server.line())[0]


def importing(database, folder, expect=output_of):
    return expect("--database", database.url, "--import-records", folder, program=SERVER)


@pytest.fixture
def released(tmp_path):
    def copy(version):
        (tmp_path / "old").mkdir()
        shutil.copyfile(GOLDEN / f"records-v{version}.db", tmp_path / "old" / "records.db")
        return tmp_path / "old"
    return copy


def as_psql_shows(cell):
    if isinstance(cell, bytes):
        return "\\x" + cell.hex()
    return "" if cell is None else str(cell).removesuffix(".0")


@pytest.mark.parametrize("version", [1, 2, 3])
def test_every_cell_of_every_version_arrives(database, released, version):
    old = released(version)
    with closing(sqlite3.connect(old / "records.db")) as file, file:
        file.execute("UPDATE players SET name = name || ?", ["\t\\N\r\n\\.é"])
    before = contents_of(old)
    importing(database, old)
    assert contents_of(old) == before
    booleans = database.query("SELECT table_name, column_name FROM information_schema.columns"
                              " WHERE data_type = 'boolean'")
    with closing(sqlite3.connect(old / "records.db")) as file:
        for table, in file.execute("SELECT name FROM sqlite_schema WHERE type = 'table'"
                                   " AND name != 'sqlite_sequence'").fetchall():
            names = [row[1] for row in file.execute(f"PRAGMA table_info({table})")
                     if table != "server" or row[1] in ("id", "secret")]
            wanted = file.execute(f"SELECT {', '.join(names)} FROM {table}")
            cells = ", ".join(f"{name}::int" if (table, name) in booleans else
                              f"replace({name}::text, E'\\r', '')" for name in names)
            found = database.query(f"SELECT {cells} FROM {table}")
            assert sorted([*map(str, row)] for row in found) == sorted(
                [as_psql_shows(cell).replace("\r", "") for cell in row] for row in wanted), table
        assert database.query("SELECT coalesce(sum(bytes), 0) FROM loose_bytes") == file.execute(
            "SELECT loose_bytes FROM server").fetchall()


def test_players_keep_their_names_and_their_trust_even_after_a_crash(database, data, tmp_path,
                                                                     start_server, sign_in_to,
                                                                     dial_to):
    old = start_server()
    fingerprint, server_id = fingerprint_of(old), dial_to(old).knock()["server"]
    ann = sign_in_to(old, "Ann")
    board = ann.run_trial(20)["board"]
    assert "Stop it first" in importing(database, data, complaint_of)
    old.stop(signal.SIGKILL)
    before = contents_of(data)
    assert before["records.db-wal"]
    assert "names: 1\ngames: 1\nruns: 1\nevents: 0\ncertificate: yes" in importing(database, data)
    assert contents_of(data) == before

    new = start_server("--database", database.url, "--data", tmp_path / "new")
    assert fingerprint_of(new) == fingerprint
    assert dial_to(new).knock()["server"] == server_id
    assert sign_in_to(new, "Ann").get("history")["total"] == 1
    assert dial_to(new).refusal(
        "hello", {"version": 1, "name": "Ann", "token": token_for("Bob")}) == "name_taken"
    bob = sign_in_to(new, "Bob")
    bob.run_trial()
    assert ranking_on(bob, board) == [(1, "Bob"), (2, "Ann")]
    assert (tmp_path / "new" / "admin.token").read_bytes() != before["admin.token"]
    assert new.stop() == 0
    assert "not imported" not in start_server("--database", database.url).errors()


def test_a_room_that_was_handed_over_opens_again(database, data, start_server, sign_in_to):
    old = start_server()
    code = sign_in_to(old, "Ann").create().code
    assert old.stop(signal.SIGUSR1) == 0
    importing(database, data)
    bob = sign_in_to(start_server("--database", database.url), "Bob").join(code)
    assert column(bob.room["seats"], "name") == ["Ann", "Bob"]


def test_a_database_must_have_no_server_and_no_records(database, released, start_server):
    old = released(2)
    server = start_server("--database", database.url)
    assert "a server is using the database" in importing(database, old, complaint_of)
    assert server.stop() == 0
    importing(database, old)
    assert "has records already" in importing(database, old, complaint_of)


def test_a_row_that_cannot_be_copied_leaves_the_database_empty(database, released):
    old = released(1)
    with closing(sqlite3.connect(old / "records.db")) as file, file:
        file.execute("UPDATE trials SET best_splits = CAST(x'ff' AS TEXT)")
    assert "nothing was imported: invalid byte" in importing(database, old, complaint_of)
    assert database.query("SELECT count(*) FROM players") == [(0,)]


def test_a_source_that_is_missing_or_damaged_is_named(database, released, tmp_path):
    assert "has no records.db" in importing(database, tmp_path / "nowhere", complaint_of)
    old = released(1)
    (old / "records.db").write_text("not a database, though long enough to have a header" * 9)
    complaint = importing(database, old, complaint_of)
    assert "damaged" in complaint and str(old) in complaint
    done = run("--import-records", old, program=SERVER)
    assert done.returncode == 2 and "needs --database" in done.stderr
