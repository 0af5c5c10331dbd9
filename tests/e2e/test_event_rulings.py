"""What organisers can do to an event, and what they can export."""
import csv

import pytest

from events import facts
from programs import brisk, complaint_of, json_of, output_of
from wire import column


def test_extend_grant_disqualify_and_reinstate_last_and_are_published(host):
    event = host.create(attempts=1, maze={"count": 2})
    ann, bob = host.sign_in("Ann"), host.sign_in("Bob")
    run = event.play({ann: 0})["run"]
    event.play({bob: 10})
    assert event.refusal(bob, stage=0) == "cannot_play"
    assert "--maze" in complaint_of(*event.ruling("grant", "Bob"))
    assert "not entered" in complaint_of(*event.ruling("grant", "Eve", "--maze", 1))
    assert "not disqualified" in complaint_of(*event.ruling("reinstate", run))
    output_of(*event.ruling("extend", "90m"))
    output_of(*event.ruling("grant", "Bob", "--maze", 1))
    output_of(*event.ruling("disqualify", run, "--reason", "a script"))
    host.restart()

    page = event.page()
    assert page["summary"]["closes"] == page["plan"]["closes"] + 90 * 60
    host.set_date(page["plan"]["closes"] + 60)
    event.play({host.sign_in("Bob"): 5}, stage=0)
    assert event.standings("place") == [("Bob", 1), ("Ann", None)]
    struck, = json_of(*event.command("runs", "--player", "ann"))
    assert (struck["status"], struck["reason"]) == ("disqualified", "a script")
    output_of(*event.ruling("close"))
    assert "has closed" in complaint_of(*event.ruling("extend", "1h"))
    output_of(*event.ruling("reinstate", run))
    host.restart()

    assert event.standings("place") == [("Ann", 1), ("Bob", 2)]
    assert [fact["kind"] for fact in event.verified_bundle()["log"] if "by" in fact] == [
        "extended", "granted", "disqualified", "closed", "reinstated"]
    audit = host.table("audit")
    assert column(audit, "action") == [f"event_{verb}" for verb in (
        "create", "extend", "grant", "disqualify", "close", "reinstate")]
    assert set(column(audit, "target")) == {event.id} and "a script" in audit[3]["detail"]


@pytest.mark.quick
def test_a_disqualification_changes_a_bracket_until_the_next_match_is_played(host):
    event = host.create("knockout", roster=["Ann", "Bob", "Cy"])
    ann, bob, cy = map(host.sign_in, ["Ann", "Bob", "Cy"])
    run = event.play({bob: 0, cy: 10})["run"]
    strike = event.ruling("disqualify", run, "--reason", "coached")
    assert "--player" in complaint_of(*strike)
    output_of(*strike, "--player", "Bob")
    assert event.refusal(bob) == "cannot_play"
    event.play({ann: 10, cy: 0})
    assert "stands" in complaint_of(*event.ruling("reinstate", run, "--player", "Bob"))
    assert event.wait_for_close()["summary"]["leader"] == "Cy"
    event.verified_bundle()


def test_closing_ends_the_games_under_way_and_keeps_their_finishes(host):
    event = host.create("heats")
    ann, bob = host.sign_in("Ann"), host.sign_in("Bob")
    event.begin(ann, bob).finish()
    event.close()
    assert column(bob.expect("results")["racers"], "status") == ["finished", "cancelled"]
    assert event.standings("points") == [("Ann", 10), ("Bob", 0)]
    assert len(facts(event.verified_bundle(), "ended")) == 1


def test_an_organiser_rules_only_on_their_own_events(host):
    for name in "Ann", "Bob":
        output_of("bot", host.address, "--create", "--name", name, *brisk(2))
    assert "organiser role" in complaint_of("event", "create", host.address, host.event_file(),
                                            "--name", "Ann")
    for name in "Ann", "Bob":
        host.ask("admin_grant", name=name)
    event = host.create(asker=["--name", "Ann"], hide_times="yes")
    host.restart()
    for ruling in ["close"], ["extend", "1h"], ["grant", "Bob"], ["reinstate", "0" * 26]:
        assert "another organiser's" in complaint_of(*event.command(*ruling, "--name", "Bob"))
    assert [json_of(*event.command("show", "--name", name))["hidden"]
            for name in ("Ann", "Bob")] == [False, True]
    output_of(*event.ruling("extend", "1h"))
    output_of(*event.command("close", "--name", "Ann"))
    assert column(host.table("audit")[2:], "actor") == ["Ann", "the host", "Ann"]


def test_results_are_exported_whole_and_no_name_becomes_a_formula(host):
    names = ["=1+1", "@Ann", *(f"Player number {number}" for number in range(250))]
    event = host.create(roster=names, name="+Cup")
    player = host.sign_in("=1+1")
    event.play({player: 0})
    assert "published when it closes" in complaint_of(*event.command("bundle"))
    shown = json_of(*event.command("show"))
    assert column(shown["standings"], "name") == names and "secret" not in shown
    assert (shown["commitment"], shown["standings"][0]["place"]) == (event.commitment, 1)

    def exported(*command):
        return [*csv.DictReader(output_of(*command, "--format", "csv").splitlines())]
    rows = exported(*event.command("show"))
    assert column(rows, "name") == ["'=1+1", "'@Ann", *names[2:]]
    assert rows[0]["maze_1_ms"] == rows[0]["total_ms"] == str(player.stamp)
    assert column(exported(*event.command("runs")), "name") == ["'=1+1"]
    assert column(exported("event", "list", host.address), "name") == ["'+Cup"]
    event.close()
    assert len(event.verified_bundle()["standings"]) == len(names)
    assert json_of(*event.command("show"))["secret"] in output_of(*event.command("show"))


def test_a_record_of_several_pieces_is_downloaded_whole(host):
    event = host.create()
    run = event.play({host.sign_in("Ann"): 0})["run"]
    for _ in range(10):
        organiser = host.dial().hello(admin_token=host.token)
        for verb in ["disqualify", "reinstate"] * 45:
            organiser.send(f"event_{verb}", {"event": event.id, "run": run, "reason": "x" * 600})
        for _ in range(90):
            organiser.expect("report")
    event.close()
    assert "offset" in host.ask("get_event_log", "event_log", event=event.id)
    assert len(facts(event.verified_bundle(), "reinstated")) == 450


def test_a_bad_file_names_its_line_and_creates_nothing(host):
    for keys, cause in [({"atempts": 3}, "attempts"), ({"bots": "perhaps"}, "yes")]:
        complaint = complaint_of("event", "create", host.address, host.event_file(**keys),
                                 *host.token_file)
        assert "line 5" in complaint and cause in complaint
    assert json_of("event", "list", host.address) == [] and host.table("audit") == []
