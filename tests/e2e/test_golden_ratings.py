"""A database of version 3, which every later release must open. It is never made again."""
import shutil

import pytest

from programs import GOLDEN
from records import BRISK_RULES, verified
from wire import column

pytestmark = pytest.mark.on_both_databases


@pytest.fixture
def server(data, start_server):
    data.mkdir(parents=True)
    shutil.copyfile(GOLDEN / "records-v3.db", data / "records.db")
    return start_server()


def table(rows, *fields):
    return [tuple(map(row.get, fields)) for row in rows]


def test_a_database_still_has_its_ladders_and_its_ledger(server, connect):
    visitor = connect()
    people = visitor.get("ratings")["rows"]
    assert table(people, "name", "rating", "games") == [
        ("Bob", 1200, 2), ("Ann", 1049, 2), ("Cy", 890, 1)]
    assert (people[0]["mu"], people[0]["sigma"]) == (28.4386772816885, 7.812289657992894)
    assert table(visitor.get("ratings", bots=True)["rows"], "name", "rating") == [
        ("R1", 1138), ("R2", 927)]
    games = visitor.get("rating_history", name="Ann")["rows"]
    assert table(games, "place", "out_of", "before", "rating") == [
        (2, 2, 1130, 1049), (1, 3, 1000, 1130)]
    assert column(verified(server, games[1]["run"])["players"], "name") == ["Ann", "Bob", "Cy"]


def test_a_database_still_has_its_average_and_its_lost_time(server, connect):
    visitor = connect()
    row, = visitor.get("board", board={"preset": "easy", "average": True, **BRISK_RULES})["rows"]
    assert (row["name"], row["time_ms"]) == ("Ann", 324)
    assert column(row["runs"], "time_ms") == [320, 300, None, 311, 340]
    assert [bool(run.get("dropped")) for run in row["runs"]] == [False, True, True, False, False]
    for run in row["runs"]:
        assert verified(server, run["run"])["players"][0]["time_ms"] == run.get("time_ms")
    assert visitor.get("stats", name="Dee")["lost"] == {
        "finishes": 1, "average_ms": 1660, "wrong_turns_percent": 10, "hesitation_percent": 90}


def test_a_database_still_has_its_race_with_a_ghost_and_gives_ghosts(server, sign_in):
    fay = sign_in("Fay")
    raced, = fay.get("history", name="Eli")["rows"]
    assert table(verified(server, raced["run"])["players"][:2], "name", "kind", "time_ms") == [
        ("Eli", None, 3640), ("Dee", "ghost", 5100)]
    fay.send("quick", {"rivals": True})
    fay.expect("go")
    fay.send("forfeit")
    ghosts = [racer for racer in fay.expect("results")["racers"] if racer.get("ghost")]
    assert table(ghosts, "name", "time_ms") == [("Dee", 5100), ("Eli", 3640)]
