"""A replay shows what the live game did, and what was ruled since: in every place that shows it."""
import re

import pytest
from selenium.webdriver.common.keys import Keys

from programs import GOLDEN, output_of
from records import verdict_on
from web_api import read
from wire import column

pytest_plugins = ["tmux"]


@pytest.fixture
def host(web_host):
    return web_host


def looks(players):
    return [(player["name"], player["letter"], player["colour"]) for player in players]


def test_letters_and_colours_are_those_of_the_live_race(host, browser, terminal):
    al, ann, abe, cy = map(host.sign_in, ["Al", "Ann", "Abe", "Cy"])
    al.create(players=4)
    ann.join(al.code)
    al.send("leave")
    al.expect("left")
    racers = [ann, abe.join(ann.code), cy.join(ann.room["code"])]
    ann.send("start")
    for racer in racers:
        racer.expect("go")
        racer.finish()
    results = ann.expect("results")
    assert looks(results["racers"]) == [("Ann", "B", 1), ("Abe", "A", 0), ("Cy", "C", 2)]

    run = results["run"]
    assert looks(read(host.server, f"runs/{run}/playback")["players"]) == looks(results["racers"])
    browser.open(f"{host.server.web}/#/run/{run}").wait_for_text("Abe")
    assert browser.text(".race-standings .chip.racer-1") == "B"
    assert terminal("replay", "watch", host.address, run).match(r"B\W+Ann")


def test_a_replay_with_no_letters_is_given_some(terminal):
    game = terminal("replay", "watch", GOLDEN / "replay-v1-race.replay")
    assert game.match(r"A\W+Ann") and game.match(r"B\W+Ace")


def test_a_disqualified_run_shows_its_ruling_and_its_event(host, browser, terminal):
    event = host.create("heats")
    run = event.play({host.sign_in("Ann"): 0, host.sign_in("Bob"): 20})["run"]
    event.close()
    output_of(*event.ruling("disqualify", run, "--player", "ann", "--reason", "<b>coached"))

    verdict = verdict_on(host.address, run)
    for shown in verdict, *(read(host.server, f"runs/{run}{part}") for part in ("", "/playback")):
        assert {row["name"]: (row.get("place"), row.get("disqualified"))
                for row in shown["players"]} == {"Ann": (None, "<b>coached"), "Bob": (1, None)}
        assert shown["event"] == {"id": event.id, "name": "Cup", "title": "heat 1 of 2"}
        assert not shown["ranked"]
    assert re.search(r"(?s)Event  Cup.*Ann.*<b>coached",
                     output_of("replay", "verify", host.address, run))

    game = terminal("replay", "watch", host.address, run)
    game.press("End")
    game.expect("Cup", "Ann is disqualified", "<b>coached")
    game.match(r"(?s)1 +\W?B\W+Bob.*- +\W?A\W+Ann")

    browser.prefer("light", motion="reduce")
    browser.open(f"{host.server.web}/#/run/{run}").wait_for_text("Ann is disqualified: <b>coached")
    browser.press(Keys.END)
    browser.wait_for_text("disqualified", ".race-standings")
    assert "Bob" in browser.text("[data-place='1']") and "ranked" not in browser.text()
    browser.follow("Cup").wait_for_text("Won by Bob")

    output_of(*event.ruling("reinstate", run, "--player", "Ann"))
    assert column(read(host.server, f"runs/{run}")["players"], "place") == [1, 2]


def test_a_guests_replay_does_not_claim_to_be_ranked(host, browser):
    run = host.dial().hello().run_trial()["run"]
    assert ", unranked" in output_of("replay", "verify", host.address, run)
    assert browser.open(f"{host.server.web}/#/run/{run}").wait_for_text("Time trial, unranked")
    assert re.search(r"Guest[ \d]* \(guest\)", browser.text(".run-facts"))
