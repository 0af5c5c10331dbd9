"""Ties, rulings and early ends say what happened: in commands, exports, the terminal and pages."""
import csv
import re

import pytest

from events import facts
from programs import json_of, output_of
from web_api import reply_to
from wire import column

pytest_plugins = ["tmux"]


@pytest.fixture
def host(web_host):
    return web_host


@pytest.fixture
def shown_everywhere(host, browser, terminal):
    """Checks a sentence in `event show`, on the event's web page and on its terminal page."""
    def check(event, sentence, name="Eve"):
        assert sentence in output_of(*event.command("show"))
        browser.open(f"{host.server.web}/#/event/{event.id}").wait_for_text(sentence, "main")
        game = terminal("join", host.address, "--name", name, "--event", event.id[:8])
        game.expect(sentence)
        return game
    return check


def exported(*command):
    return [*csv.DictReader(output_of(*command, "--format", "csv").splitlines())]


def seeds(event):
    return {side["name"]: side["seed"] for match in event.page()["matches"]
            for side in match["sides"] if "name" in side}


@pytest.mark.quick
def test_all_who_tie_for_first_have_won(host, browser, shown_everywhere):
    event = host.create(same_maze="yes")
    for name, late_ms in ("Ann", 0), ("Bob", 0), ("Cy", 10):
        event.play({host.sign_in(name): late_ms})
    browser.open(f"{host.server.web}/#/events").wait_for_text("Led by Ann and Bob")
    event.close()
    shown_everywhere(event, "Won by Ann and Bob, in a tie")
    listed, = json_of("event", "list", host.address)
    assert (listed["leader"], column(listed["leaders"], "name")) == ("Ann", ["Ann", "Bob"])
    assert column(exported("event", "list", host.address), "first_place") == ["Ann and Bob"]
    assert "Ann and Bob" in output_of("event", "list", host.address)


def test_a_large_tie_names_eight_and_counts_the_rest(host, shown_everywhere):
    event = host.create("heats")
    event.play({host.sign_in(f"P{number}"): 0 for number in range(10)})
    event.close()
    assert shown_everywhere(event, "P6, P7 and 2 others")


def qualify(host, **keys):
    qualifier = host.create(same_maze="yes")
    event = host.create("knockout", qualifier=qualifier.id, name="Finals", **keys)
    players = {name: host.sign_in(name) for name in ("Ann", "Bob", "Cy")}
    runs = {name: qualifier.play({player: 10 * place})["run"]
            for place, (name, player) in enumerate(players.items())}
    qualifier.play({players["Ann"]: 15})
    qualifier.close()
    event.wait_until(lambda page: page["matches"])
    return qualifier, event, players, runs


def test_seeds_follow_the_qualifier_until_a_match_has_begun(host):
    qualifier, event, players, runs = qualify(host, qualify=2)

    def rule(verb, name):
        return output_of(*qualifier.ruling(verb, runs[name], "--reason", "a script"))
    event.enter(players["Bob"])
    assert "keeps its seeds" in rule("disqualify", "Cy") and "keeps" in rule("reinstate", "Cy")
    assert "Finals is drawn again" in rule("disqualify", "Ann")
    players["Bob"].expect("left", code="bracket_changed")
    assert seeds(event) == {"Bob": 1, "Ann": 2}
    rule("disqualify", "Bob")
    host.restart()
    assert seeds(event) == {"Ann": 1, "Cy": 2}
    assert event.refusal(host.sign_in("Bob")) == "cannot_play"

    ann, cy = host.sign_in("Ann"), host.sign_in("Cy")
    event.begin(ann, cy)
    assert "has begun" in rule("reinstate", "Bob") and seeds(event) == {"Ann": 1, "Cy": 2}
    cy.finish()
    ann.send("forfeit")
    event.wait_for_close()
    bundle = event.verified_bundle()
    assert (column(bundle["standings"], "name"), len(facts(bundle, "drawn"))) == (["Cy", "Ann"], 3)


def test_a_knockout_closes_if_rulings_leave_one_qualifier(host):
    qualifier, event, _, runs = qualify(host)
    for name in "Bob", "Cy":
        answer = output_of(*qualifier.ruling("disqualify", runs[name], "--reason", "a script"))
    assert "fewer than two qualified" in answer
    event.wait_for_close()
    assert event.standings("place", "note") == [("Ann", None, "closed before the draw")]
    event.verified_bundle()


def test_a_knockout_that_is_closed_early_has_no_first_place(host, browser, shown_everywhere):
    event = host.create("knockout", roster=["Ann", "Bob", "Cy"])
    event.play({host.sign_in("Bob"): 0, host.sign_in("Cy"): 10})
    event.close()
    host.restart()
    assert event.standings("place", "note") == [
        ("Ann", None, "in final (never finished)"), ("Bob", None, "in final (never finished)"),
        ("Cy", 3, "lost semi-final 2")]
    assert column(exported(*event.command("show")), "place") == ["", "", "3"]
    shown_everywhere(event, "It closed without a winner").expect("never finished")
    assert "Never finished" in browser.text(".bracket")
    event.verified_bundle()


@pytest.mark.parametrize("checked_in", [[], ["Ann", "Bob"]])
def test_a_win_with_both_absent_says_so(host, browser, shown_everywhere, checked_in):
    event = host.create("knockout", roster=["Ann", "Bob"])
    for player in map(host.sign_in, checked_in):
        event.enter(player).send("leave")
        player.expect("left")
    event.skip_to(event.page()["matches"][0]["due"])
    assert event.wait_for_close()["matches"][0]["note"] == "both absent"
    assert event.standings("note") == [("Ann", "winner; both absent from final"),
                                       ("Bob", "lost final (no-show); both absent from final")]
    shown_everywhere(event, "both absent")
    assert "Both absent" in browser.text(".bracket")
    event.verified_bundle()


def test_a_disqualification_in_a_final_is_in_both_notes(host):
    event = host.create("knockout", roster=["Ann", "Bob"])
    run = event.play({host.sign_in("Ann"): 0, host.sign_in("Bob"): 10})["run"]
    event.wait_for_close()
    output_of(*event.ruling("disqualify", run, "--player", "Ann", "--reason", "coached"))
    assert event.standings("note") == [("Bob", "winner (opponent disqualified)"),
                                       ("Ann", "lost final; 1 run disqualified: coached")]
    assert event.page()["matches"][0]["note"] == "disqualification"
    output_of(*event.ruling("reinstate", run, "--player", "Ann"))
    assert event.standings("note") == [("Ann", "winner"), ("Bob", "lost final")]


@pytest.mark.parametrize("kind", ["time-attack", "heats"])
def test_a_disqualification_is_in_the_standings(host, shown_everywhere, kind):
    event = host.create(kind)
    run = event.play({host.sign_in("Ann"): 0})["run"]
    output_of(*event.ruling("disqualify", run, "--reason", "a map"))
    note = "1 run disqualified: a map"
    assert column(exported(*event.command("show")), "note") == [note]
    assert note.encode() in reply_to(host.server, f"events/{event.id}/standings.csv").body
    shown_everywhere(event, note)


@pytest.mark.parametrize("kind, keys, moved", [
    ("time-attack", {}, ["The close is 30m later"]),
    ("heats", {"starts": "+2h, +3h"}, ["2 heats are 30m later"]),
    ("knockout", {"roster": ["Ann", "Bob"], "closes": "+9h"},
     ["The close is 30m later", "1 match deadline is 30m later"]),
    ("knockout", {"qualifier": True}, ["Nothing moved"]),
])
def test_an_extension_before_the_opening_says_what_moved(host, kind, keys, moved):
    if "qualifier" in keys:
        keys = {"qualifier": host.create().id}
    event = host.create(kind, opens="+1h", **keys)
    said = output_of(*event.ruling("extend", "30m"))
    assert re.findall(r"(?:The close|\d [a-z ]+) (?:is|are) 30m later|Nothing moved", said) == moved
    shown = output_of(*event.command("show"))
    assert re.search(r"still opens at (.* UTC)", said)[1] == re.search(r"Opens +(.*)", shown)[1]
    assert all(date in shown for date in re.findall(r"at (\S+ \S+ UTC)", said))
