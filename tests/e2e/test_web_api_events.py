"""The web's routes for events, and the fields that version 1 promises."""
import json
import os
import sqlite3
from contextlib import closing

import msgpack
import pytest

from programs import GOLDEN, output_of
from quest import COOP, start_pair
from records import BRISK_RULES
from web import fetch
from web_api import WITH_WEB, items_of, pages_of, path_of, read, refusal_of, reply_to
from wire import DAILY, column

ABOUT_THE_ASKER = {"entered", "can_play", "why_not", "stage", "attempts_left", "place"}


@pytest.fixture
def start_server(start_server):
    return lambda *arguments, **options: start_server(*WITH_WEB, *arguments, **options)


def for_anyone(summary):
    return {key: value for key, value in summary.items() if key not in ABOUT_THE_ASKER}


@pytest.mark.quick
def test_events_and_their_runs_are_those_of_the_wire(host):
    events = [host.create(name="<script>Cup", attempts=2), host.create("heats"),
              host.create("knockout", roster=["Ann", "Bob", "Cy"])]
    ann, bob, guest = host.sign_in("Ann"), host.sign_in("Bob"), host.dial().hello()
    for lateness in {ann: 5}, {bob: None}, {ann: 0}:
        events[0].play(lateness)
    assert items_of(pages_of(host.server, "events", limit=2)) == [
        for_anyone(summary) for summary in guest.get("events")["events"]]
    for event in events:
        page = guest.get("event", event=event.id)
        del page["own"]
        page["summary"] = for_anyone(page["summary"])
        assert read(host.server, f"events/{event.id}") == page
        assert read(host.server, f"events/{event.id[:8].upper()}/") == page
    for wanted, count in ({}, 3), ({"name": "ann"}, 2):
        pages = pages_of(host.server, f"events/{events[0].id}/runs", limit=1, **wanted)
        assert len(pages) == count
        assert items_of(pages) == guest.get("event_runs", event=events[0].id, **wanted)["runs"]


def test_large_pages_come_whole_while_callers_leave_and_the_server_stops(host, call):
    event = host.create(roster=[f"Player {number}" for number in range(100)], maze={"count": 50})
    standings, path = event.page()["standings"], path_of(f"events/{event.id}")
    callers = [call(host.server).ask(path) for _ in range(20)]
    for caller in callers[::2]:
        caller.close()
    for caller in callers[1::2]:
        assert caller.reply().json()["standings"] == standings
    for caller in callers[1::2]:
        caller.ask(path)
    assert host.server.stop() == 0


def test_the_files_are_those_of_the_terminal(host, tmp_path):
    names = ["=1+1", '@"Ann";-', "<b>", *(f"Player {number}" for number in range(200))]
    event = host.create(roster=['"' + name.replace('"', '""') + '"' for name in names],
                        maze={"count": 2})
    event.play({host.sign_in(names[0]): 0})
    route = f"events/{event.id}"
    pages = pages_of(host.server, route)
    assert column(items_of(pages, "standings"), "name") == names and len(pages) == 3
    assert pages[0].headers["X-Total-Count"] == "203"
    sheet = reply_to(host.server, f"{route}/standings.csv")
    assert sheet.body == output_of(*event.command("show", "--format", "csv"), text=False)
    assert sheet.headers["Content-Type"].startswith("text/csv")
    for_excel = reply_to(host.server, f"{route}/standings.csv", bom="true").body
    assert for_excel == b"\xef\xbb\xbf" + sheet.body
    assert for_excel == output_of(*event.command("show", "--format", "csv", "--bom"), text=False)
    assert b"\n1,'=1+1," in sheet.body and b'''"'@""Ann"";'-"''' in sheet.body

    event.close()
    event.wait_for_close()
    bundle = reply_to(host.server, f"{route}/bundle")
    assert bundle.body == output_of(*event.command("bundle", "-o", "-"), text=False)
    assert f'"event-{event.id[:8]}.json"' in bundle.headers["Content-Disposition"]
    (tmp_path / "saved").write_bytes(bundle.body)
    assert "Verified" in output_of("event", "verify", tmp_path / "saved")


def test_a_bundle_comes_whole_up_to_its_limit(host):
    event = host.create()
    event.play({host.sign_in("Ann"): 0})
    event.close()
    event.wait_for_close()

    def add_games(count):
        """Copies of the one game, each with 100 kB for a replay. To play them would take hours."""
        with closing(sqlite3.connect(host.data / "records.db")) as database, database:
            database.executemany(
                "INSERT INTO event_facts SELECT event, (SELECT max(number) + 1 FROM event_facts),"
                " body, NULL, ? FROM event_facts WHERE run IS NOT NULL LIMIT 1",
                [[msgpack.packb([os.urandom(100_000)])]] * count)
    add_games(3)
    assert read(host.server, f"events/{event.id}/bundle") == event.bundle()
    add_games(80)
    assert len(reply_to(host.server, f"events/{event.id}/bundle").body) > 83 * 100_000
    add_games(1)
    status, code, message = refusal_of(host.server, f"events/{event.id}/bundle")
    assert (status, code) == (422, "too_large") and "mazerace event bundle" in message


@pytest.mark.parametrize("hide_times", ["yes", "no"])
def test_an_open_event_keeps_its_secrets(host, hide_times):
    event = host.create(hide_times=hide_times)
    event.play({host.sign_in("Slow"): 37})
    run = event.play({host.sign_in("Fast"): 0})["run"]
    route = f"events/{event.id}"
    kept = [f"{route}/bundle", f"runs/{run}", f"runs/{run}/replay", f"runs/{run}/playback"]
    for path in kept:
        assert refusal_of(host.server, path)[:2] == (403, "secret_maze")
    told = b"".join(
        fetch(host.server, path_of(path, **wanted)).body for wanted in ({}, {"name": "Fast"})
        for path in ("events", route, f"{route}/runs", f"{route}/standings.csv", "boards",
                     "history"))
    order = column(read(host.server, route)["standings"], "name")
    assert order == (["Slow", "Fast"] if hide_times == "yes" else ["Fast", "Slow"])
    for result in run.encode(), b'"time_ms"', b'"total_ms"', b'"place"', b'"leader"', b"0:00.":
        assert (result in told) == (hide_times == "no"), result

    event.close()
    secret = event.wait_for_close()["secret"]
    assert secret.encode() not in told and b"m1-" not in told
    assert read(host.server, route)["secret"] == secret
    assert all(reply_to(host.server, path).body for path in kept)


def fields_in(value, path=""):
    """Each field's place and type, as in "rows[].name: str"."""
    if isinstance(value, dict):
        return {field for key, member in value.items()
                for field in fields_in(member, f"{path}.{key}".lstrip("."))}
    if isinstance(value, list):
        return {field for item in value for field in fields_in(item, f"{path}[]")}
    return {f"{path}: {type(value).__name__}"}


def fields_of_every_route(host):
    fields = {}

    def note(route, subject="", **parameters):
        found = fields_in(read(host.server, route.replace("ID", subject), **parameters))
        fields[route] = fields.get(route, set()) | found

    host.clock.set("2031-03-09 12:00")
    ann, bob = host.sign_in("Ann"), host.sign_in("Bob")
    ann.run_trial(**DAILY)
    bob.join(ann.create(**COOP).code)
    results = start_pair(ann, bob).win()
    for route in "server", "rooms", "boards":
        note(route)
    for route in "runs/ID", "runs/ID/playback":
        note(route, results["run"])
    note("board", **results["board"], name="Ann")
    note("history", name="Ann")
    host.clock.set("2031-03-10 12:00")
    note("board", day="yesterday", **BRISK_RULES)

    for kind in "time-attack", "knockout", "heats":
        event = host.create(kind, roster=["Ann", "Bob"])
        note("events")
        note("events/ID", event.id)
        run = event.play({ann: 0} if kind == "time-attack" else {ann: 0, bob: 5})["run"]
        if kind == "heats":
            host.ask("event_disqualify", event=event.id, run=run, name="Bob", reason="a robot")
        if kind != "knockout":
            event.close()
        event.wait_for_close()
        for route in "events", "events/ID", "events/ID/runs":
            note(route, event.id)
    return fields


def test_later_releases_only_add_to_version_1(host):
    fields = fields_of_every_route(host)
    for route, promised in json.loads((GOLDEN / "web-api-v1.json").read_text()).items():
        assert set(promised) - fields[route] == set(), route
