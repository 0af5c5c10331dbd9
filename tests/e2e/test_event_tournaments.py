"""Double elimination, Swiss, third place and seeded heats: played by bots, and drawn."""
import json

import pytest

from browser import SMALL_PHONE
from events import facts
from programs import GOLDEN, complaint_of, json_of, output_of, wait_for
from wire import column

pytest_plugins = ["tmux"]


@pytest.fixture
def host(web_host):
    return web_host


def names(count):
    return [f"P{seed}" for seed in range(1, count + 1)]


def play_by_bots(host, start_bot, kind, count, **keys):
    event = host.create(kind, roster=names(count), bots="yes", **keys)
    bots = [start_bot(host.address, "--event", event.id, "--all", "--name", name, "--strategy",
                      ["optimal", "explorer", "wall-follower"][seed % 3])
            for seed, name in enumerate(names(count))]
    page = event.wait_for_close()
    assert [bot.wait() for bot in bots] == [0] * count
    event.verified_bundle()
    return page


def award_to_the_lower_side(event, matches):
    """Decides open matches without any play, the lowest number first."""
    while matches > 0:
        for stage, match in enumerate(event.page()["matches"]):
            if "due" in match and matches > 0:
                event.host.ask("event_award", event=event.id, stage=stage, reason="a test",
                               name=match["sides"][1]["name"])
                matches -= 1


def test_bots_play_a_double_elimination(host, start_bot):
    page = play_by_bots(host, start_bot, "double-elimination", 5)
    assert column(page["standings"], "place") == [1, 2, 3, 4, 5]
    assert [(part["title"], column(part["rounds"], "count")) for part in page["sections"]] == [
        ("Winners", [4, 2, 1]), ("Losers", [2, 2, 1, 1]), ("Grand final", [1, 1])]
    assert page["sections"][-1]["winner"] == page["summary"]["leader"]


def test_bots_play_a_swiss_and_each_bye_goes_to_another(host, start_bot):
    page = play_by_bots(host, start_bot, "swiss", 5)
    byes = [match["sides"][0]["name"] for match in page["matches"] if "bye" in match["sides"][1]]
    assert len(set(byes)) == len(byes) == 3
    assert sum(column(page["standings"], "points")) == 3 * 3


def test_bots_play_for_third_place(host, start_bot):
    page = play_by_bots(host, start_bot, "knockout", 4, third_place="yes")
    assert [(row["place"], row["note"]) for row in page["standings"]] == [
        (1, "winner"), (2, "lost final"), (3, "won third-place match"),
        (4, "lost third-place match")]


@pytest.mark.parametrize("reset, matches, order", [("yes", 3, ["Ann", "Bob"]),
                                                   ("no", 2, ["Bob", "Ann"])])
def test_a_final_is_reset_only_if_the_file_allows(host, reset, matches, order):
    event = host.create("double-elimination", roster=["Ann", "Bob"], final_reset=reset)
    ann, bob = host.sign_in("Ann"), host.sign_in("Bob")
    for late_ms in [0, 20, 0][:matches]:
        event.play({ann: late_ms, bob: 10})
    assert len(event.wait_for_close()["matches"]) == matches
    assert column(event.verified_bundle()["standings"], "name") == order


def test_heats_take_the_best_of_a_qualifier_and_follow_its_rulings_until_they_begin(host):
    qualifier = host.create()
    event = host.create("heats", qualifier=qualifier.id, qualify=2, starts="+10m")
    ann, bob, cy = players = [*map(host.sign_in, ["Ann", "Bob", "Cy"])]
    for player, late_ms in zip(players, [20, 10, 0]):
        qualifier.play({player: late_ms})
    assert event.refusal(cy) == "not_yet"

    host.set_date(event.page()["summary"]["due"] + 60)
    qualifier.close()
    page = event.wait_until(lambda page: page["standings"])
    assert column(page["standings"], "name") == ["Cy", "Bob"]
    assert not page["heats"][0]["over"]
    assert event.refusal(ann) == "cannot_play"

    output_of(*qualifier.ruling("disqualify", qualifier.runs()[2]["run"], "--reason", "a test"))
    assert event.refusal(cy) == "cannot_play"
    event.play({ann: 0, bob: 10})
    event.wait_for_close()
    bundle = event.verified_bundle()
    assert column(bundle["standings"], "name") == ["Ann", "Bob"]
    assert len(facts(bundle, "drawn")) == 2


@pytest.mark.parametrize("kind, keys, complaint", [
    ("swiss", {"rounds": 4}, "6 players are sure of only 3 rounds"),
    ("swiss", {"rounds": 10}, "rounds must be from 1 to 9"),
    ("swiss", {"third_place": "yes"}, "the format swiss has no third-place"),
    ("knockout", {"final_reset": "no"}, "the format knockout has no final-reset"),
    ("heats", {"qualifier": "0" * 26}, "from a roster or from a qualifier"),
])
def test_a_file_that_cannot_work_is_refused(host, kind, keys, complaint):
    assert complaint in complaint_of("event", "check", host.event_file(kind, names(6), **keys))


def test_an_older_client_is_not_shown_what_it_cannot_draw(host):
    newer = [host.create(kind, roster=names(4), **keys) for kind, keys in [
        ("swiss", {}), ("double-elimination", {}), ("knockout", {"third_place": "yes"})]]
    knockout = host.create("knockout", roster=names(4))
    older = host.sign_in("P1", edition=None)
    older.send("get_events")
    assert column(older.expect("events")["events"], "id") == [knockout.id]
    for event in newer:
        assert older.refusal("get_event", {"event": event.id}) == "update_needed"
        assert event.refusal(older) == "update_needed"


@pytest.mark.parametrize("kind", ["double-elimination", "swiss", "third-place", "seeded-heats"])
def test_a_golden_bundle_verifies(kind):
    assert output_of("event", "verify", GOLDEN / f"bundle-v1-{kind}.json").startswith("Verified")


def test_a_swiss_bundle_with_another_pairing_does_not_verify(tmp_path):
    bundle = json.loads((GOLDEN / "bundle-v1-swiss.json").read_text())
    second, third = facts(bundle, "entered")[1:3]
    second["name"], third["name"] = third["name"], second["name"]
    (tmp_path / "bundle.json").write_text(json.dumps(bundle))
    assert "is not in that match" in complaint_of("event", "verify", tmp_path / "bundle.json")


def test_a_double_elimination_of_64_shows_everywhere(host, terminal, browser):
    event = host.create("double-elimination", roster=names(64))
    award_to_the_lower_side(event, 1)
    assert "losers' round 10" not in (shown := output_of(*event.command("show")))
    assert "losers' round 9, match 1" in shown and "grand final reset" in shown
    assert len(json_of(*event.command("show"))["sections"]) == 3

    game = terminal("join", host.address, "--name", "P1", "--event", event.id)
    game.expect("P1 (you)", "P1 waits for the loser of winners' round 1, match 2")
    game.press(*["Right"] * 9)
    game.expect("Losers' final: its players are not known yet", "Finalist")
    game.press("Tab")
    game.expect("Reset", "winner of losers'")
    game.press(*["Tab"] * 4)
    game.expect("Winners' round 1, match 1: P64 beat P1")

    browser.open(f"{host.server.web}/#/event/{event.id}").wait_for_text("GRAND FINAL", "main")
    browser.resize(*SMALL_PHONE)
    assert len(browser.find_all(".match")) == 127
    assert not browser.overflow()


def test_a_swiss_of_64_shows_everywhere(host, terminal, browser):
    event = host.create("swiss", roster=names(64))
    game = terminal("join", host.address, "--name", "P64", "--event", event.id)
    game.expect("Round 1 of 6", "P64 (you)", "32 of 32")
    award_to_the_lower_side(event, 32)
    game.expect("Round 2 of 6", "P48 0-0 P64")
    game.press("Left", "Home")
    game.expect("P33 beat P1")
    game.press("Tab")
    game.expect("Buchholz", "won 1, lost 0")
    assert "Buchholz" in output_of(*event.command("show"))

    browser.open(f"{host.server.web}/#/event/{event.id}").wait_for_text("Round 2 of 6", "main")
    browser.resize(*SMALL_PHONE)
    assert len(browser.find_all(".match")) == 32 and not browser.overflow()
    browser.script("document.getElementById('round-1').click()")
    wait_for(lambda: len(browser.find_all(".side.won")) == 32, browser.text)
