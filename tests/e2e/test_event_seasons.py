"""What outlasts an event: its points in a season, and its runs in the players' histories."""
import shutil

import pytest

from browser import SMALL_PHONE
from programs import GOLDEN, complaint_of, json_of, output_of
from web import fetch
from wire import column

pytest_plugins = ["tmux"]


@pytest.fixture
def host(web_host):
    return web_host


def played(host, lateness, **keys):
    event = host.create(same_maze="yes", **keys)
    for player, late_ms in lateness.items():
        event.play({player: late_ms})
    event.close()
    event.wait_for_close()
    return event


def table_of(host, name="Spring"):
    return [(row["place"], row["name"], row["points"])
            for row in json_of("event", "season", host.address, name)["standings"]]


def history_of(host, name, *options):
    return json_of("history", host.address, "--name", name, *options)


def test_a_season_adds_up_its_closed_events_and_follows_their_rulings(host):
    ann, bob, cy = map(host.sign_in, ["Ann", "Bob", "Cy"])
    first = played(host, {ann: 0, bob: 10, cy: 10}, season="Spring")
    played(host, {cy: 0}, season="Autumn")
    cup = host.create("knockout", roster=["Bob", "Cy", "Di"], season="SPRING")
    cup.skip_to(cup.page()["matches"][1]["due"])
    cup.wait_until(lambda page: "due" in page["matches"][2])
    assert table_of(host) == [(1, "Ann", 25), (2, "Bob", 18), (2, "Cy", 18)]

    cup.play({bob: 10, cy: 0})
    cup.wait_for_close()
    assert table_of(host, "spring") == [(1, "Cy", 43), (2, "Bob", 36), (3, "Ann", 25)]
    output_of(*first.ruling("disqualify", first.runs()[0]["run"], "--reason", "a test"))
    host.restart()
    assert table_of(host) == [(1, "Cy", 50), (2, "Bob", 43)]
    assert output_of("event", "season", host.address, "Spring", "--format", "csv").split() == [
        "place,name,points,wins,events,event_1,event_2", "1,Cy,50,2,2,25,25", "2,Bob,43,1,2,25,18"]


def test_an_unlisted_event_shows_in_no_season_and_no_stranger_s_view_of_a_history(host):
    ann, bob = host.sign_in("Ann"), host.sign_in("Bob")
    hidden = played(host, {ann: 0}, season="Spring", unlisted="yes")
    assert "no season 'Spring'" in complaint_of("event", "season", host.address, "Spring")
    played(host, {bob: 0}, season="Spring")
    assert table_of(host) == [(1, "Bob", 25)]
    for route in "season?name=Spring", "history?name=Ann":
        answer = str(fetch(host.server, f"/api/{route}").json())
        assert "'rows'" in answer and hidden.id not in answer
    for asker, total in (bob, 0), (ann, 1):
        asker.send("get_history", {"name": "Ann", "events": True})
        assert asker.expect("history")["total"] == total


def test_points_and_runs_follow_a_rename(host):
    ann = host.sign_in("Ann")
    played(host, {ann: 0}, season="Spring")
    played(host, {ann: None}, season="Spring")
    output_of(*host.admin("rename", "Ann", "Anna"))
    played(host, {ann: 0}, season="Spring")
    assert table_of(host) == [(1, "Anna", 50)]
    assert column(history_of(host, "Anna"), "status") == ["finished", "forfeited", "finished"]


def test_a_season_is_its_first_organiser_s(host):
    olga = host.sign_in("Olga")
    host.ask("admin_grant", name="Olga", role="organiser")
    plan = host.create(season="Spring").page()["plan"]
    assert olga.refusal("event_create", {**plan, "season": "spring"}) == "bad_event"
    olga.send("event_create", {**plan, "season": "Olga's"})
    own = olga.expect("event_created")["id"]
    assert olga.refusal("event_edit", {"event": own, "plan": plan}) == "bad_ruling"
    assert "belongs to another organiser" in complaint_of(
        "event", "create", host.address, host.event_file(season="Olga's"), *host.token_file)
    assert len(json_of("event", "season", host.address, "Spring")["events"]) == 1


def test_a_season_and_a_history_show_in_the_terminal_and_on_the_web(host, terminal, browser):
    name = "<b>Spring & co"
    event = played(host, {host.sign_in("Bob"): 0}, season=name, name="Week 1")
    played(host, {host.sign_in("Cy"): 0}, season=name)
    game = terminal("join", host.address, "--name", "Ann", "--event", event.id)
    game.expect("Season")
    game.press(*["Tab"] * 4)
    game.expect(f"{name}, after 2 of 2", "Each closed event gives 25")
    game.match(r"1  Bob +25 +- +1 +25\n")

    browser.open(f"{host.server.web}/#/event/{event.id}").wait_for_text(name, "main")
    browser.resize(*SMALL_PHONE)
    browser.follow(name)
    browser.wait_for_text("After 2 of 2 events")
    assert not browser.overflow()
    browser.follow("Bob")
    browser.wait_for_text("Maze 1 of 1")
    assert "Week 1" in browser.text("[aria-labelledby=games]")


def test_a_history_has_the_runs_of_closed_events_among_its_games_on_every_page(host):
    ann, event = host.sign_in("Ann"), host.create("heats", starts="+10m, +20m")
    runs = []
    for late_ms in 10, None:
        runs.append(ann.run_trial(0, private=False)["run"])
        event.play({ann: late_ms})
        ann.send("leave")
        ann.expect("left")
        runs.append(event.runs()[-1]["run"])
        assert len(history_of(host, "Ann")) == 1 or late_ms is None
        host.set_date(event.runs()[-1]["date"] + 60)
    event.wait_for_close()

    rows = history_of(host, "Ann")
    assert column(rows, "run") == runs[::-1]
    assert [(row["title"], row["status"]) for row in rows[::2]] == [
        ("Cup: heat 2 of 2", "forfeited"), ("Cup: heat 1 of 2", "finished")]
    assert rows[2]["time_ms"] - rows[2]["par_ms"] == 10
    for offset, run in enumerate(runs[::-1]):
        for fold in "true", "false":
            page = fetch(host.server,
                         f"/api/history?name=Ann&offset={offset}&limit=1&fold={fold}").json()
            assert (page["total"], column(page["rows"], "run")) == (4, [run])
    assert column(history_of(host, "Ann", "--no-events"), "run") == runs[-2::-2]
    assert fetch(host.server, "/api/history?name=Ann&events=false").json()["total"] == 2
    ann.send("get_history", {"name": "Ann"})
    assert ann.expect("history")["total"] == 2


def test_events_that_the_first_release_closed_are_in_histories(start_server, data):
    data.mkdir(parents=True)
    shutil.copyfile(GOLDEN / "records-v2.db", data / "records.db")
    server = start_server()
    rows = [row for row in json_of("history", server.address, "--name", "Bob") if "event" in row]
    assert len(set(column(rows, "event"))) >= 3
    assert all(row["par_ms"] <= row["time_ms"] for row in rows if row["time_ms"])
    assert all(row["par_ms"] > 0 for row in rows)
