"""Changing an event, refereeing it, signing up, and the invitations that an organiser sends."""
import json
import re
import shlex
import stat

import pytest

from events import answer_to, facts, finish
from programs import ROOT, complaint_of, json_of, output_of, run, wait_for
from wire import column

pytest_plugins = ["tmux"]
WHY = ["--reason", "a power cut"]


def changes_of(event):
    return column(json_of(*event.command("show"))["changes"], "text")[::-1]


def pairs_of(event):
    return [[side.get("name") for side in match["sides"]] for match in event.page()["matches"]]


def edit(event, *kind, **keys):
    return event.ruling("edit", event.host.event_file(*kind, **keys))


def test_bots_play_a_qualifier_into_a_double_elimination_that_changes(host, start_bot):
    def play(event, names):
        return [start_bot(host.address, "--event", event.id, "--all", "--name", name,
                          "--strategy", "optimal" if name == "Eve" else "wall-follower")
                for name in names]

    def wait_for_match(title, condition):
        return cup.wait_until(lambda page: any(
            match["title"] == title and condition(match) for match in page["matches"]))

    keys = {"bots": "yes", "maze": {"size": "6x6"}}
    qualifier = host.create(roster=["Ann", "Bob", "Cy", "Di"], attempts=1, **keys)
    cup = host.create("double-elimination", qualifier=qualifier.id, qualify=4, **keys)
    output_of(*cup.ruling("hold"))
    output_of(*qualifier.ruling("add", "Eve"))
    assert [bot.wait() for bot in play(qualifier, ["Ann", "Bob", "Cy", "Di", "Eve"])] == [0] * 5
    qualifier.close()
    host.restart()
    assert cup.page()["matches"] == []
    output_of(*cup.ruling("draw"))
    cup.wait_until(lambda page: page["matches"])
    seeds = column(qualifier.page()["standings"], "name")[:4]
    assert "Eve" in seeds and pairs_of(cup)[:2] == [seeds[::3], seeds[1:3]]

    first, second, third, fourth = seeds
    output_of(*cup.ruling("award", third, *WHY))
    output_of(*cup.ruling("pause", "winners' final"))
    bots = play(cup, [first, fourth])
    wait_for_match("winners' round 1, match 1", lambda match: "winner" in match)
    for bot in bots:
        bot.stop()
    output_of(*cup.ruling("withdraw", second))
    wait_for_match("losers' round 1, match 1", lambda match: match.get("note") == "withdrawal")
    host.restart()
    output_of(*cup.ruling("resume", "winners' final"))
    bots = play(cup, [first, third, fourth])
    page = cup.wait_for_close()
    assert [bot.wait() for bot in bots] == [0] * 3
    assert column(page["standings"], "place") == [1, 2, 3, 4]
    assert page["standings"][3]["name"] == second and "withdrew" in page["standings"][3]["note"]
    assert column(facts(qualifier.verified_bundle(), "added"), "name") == ["Eve"]
    assert {"held", "released", "awarded", "paused", "withdrew", "walkover", "resumed",
            "unpaused"} <= set(column(cup.verified_bundle()["log"], "kind"))
    assert column(host.table("audit"), "action")[2:] == [f"event_{verb}" for verb in (
        "hold", "add", "close", "draw", "award", "pause", "withdraw", "resume")]


def test_an_edit_changes_the_rules_only_until_someone_plays_and_the_bundle_shows_it(host):
    event = host.create()
    closes = event.page()["summary"]["closes"]
    host.set_date(closes - 3600)
    assert "changes nothing" in complaint_of(*edit(event))
    assert "cannot change the format" in complaint_of(*edit(event, "heats"))
    rules = {"maze": {"count": 2, "size": "5x5"}, "attempts": 1}
    assert "the rules and the mazes" in output_of(*edit(event, **rules))
    event.play({host.sign_in("Ann"): 0}, stage=1)
    assert "so the rules and the mazes cannot change" in complaint_of(*edit(event))
    assert "has begun" in complaint_of(*event.ruling("delete"))
    output_of(*edit(event, name="Vase", description="Bring <b>snacks", closes="+3h", **rules))
    host.restart()
    assert event.page()["summary"]["closes"] == closes + 3600
    shown = output_of(*event.command("show"))
    assert shown.startswith("Vase\nBring <b>snacks\n") and "changed the title" in shown

    event.close()
    bundle = event.verified_bundle()
    assert (bundle["first_settings"]["name"], bundle["settings"]["name"]) == ("Cup", "Vase")
    bundle["settings"]["attempts"] = 2
    (host.folder / "forged.json").write_text(json.dumps(bundle))
    assert "edits give" in complaint_of("event", "verify", host.folder / "forged.json")
    released = host.dial().hello(edition=0)
    assert released.refusal("get_event_log", {"event": event.id}) == "update_needed"


def test_the_golden_bundle_with_changes_verifies():
    path = ROOT / "tests" / "golden" / "bundle-v1-changes.json"
    assert "Verified" in output_of("event", "verify", path)


def test_a_heat_moves_while_its_racers_wait(host):
    event = host.create("heats")
    ann = event.enter(host.sign_in("Ann"))
    due = ann.room["event"]["due"]
    assert "heat 1 starts at" in output_of(*edit(event, "heats", starts="+15m, +20m"))
    while ann.expect("room")["event"]["due"] != due + 300:
        pass
    event.start_heat()
    ann.expect("go")


def test_a_deleted_event_frees_its_names_and_stays_gone(host):
    event = host.create(roster=["Ann"], invitations="yes")
    cup = host.create("knockout", qualifier=event.id)
    assert "delete that first" in complaint_of(*event.ruling("delete"))
    output_of(*cup.ruling("delete"))
    output_of(*event.ruling("delete"))
    host.restart()
    assert json_of("event", "list", host.address) == []
    assert not host.sign_in("Ann").welcome["guest"]
    assert column(host.table("audit"), "action")[2:] == ["event_delete"] * 2


def test_players_sign_up_and_withdraw_until_it_opens(host):
    event = host.create("knockout", sign_up="yes", opens="+1h")
    for name in "Ann", "Bob", "Cy":
        assert "signed up" in output_of(*event.command("sign-up", "--name", name))
    assert "already" in complaint_of(*event.command("sign-up", "--name", "Ann"))
    host.sign_in("Eve")
    assert "under that name" in complaint_of(*event.command("sign-up", "--name", "Eve"))
    assert "organiser" in complaint_of(*event.command("withdraw", "Bob", "--name", "Ann"))
    output_of(*event.command("withdraw", "--name", "Ann"))
    assert host.dial().hello("Gus").refusal("event_sign_up", {"event": event.id}) == "guest"
    host.restart()
    assert pairs_of(event) == [["Bob", "Cy"]]
    host.set_date(event.page()["summary"]["opens"] + 1)
    assert "has opened" in complaint_of(*event.command("sign-up", "--name", "Di"))
    assert "has opened" in complaint_of(*event.command("withdraw", "--name", "Bob"))
    invited = host.create(roster=["Ann"], opens="+1h")
    assert "no sign-ups" in complaint_of(*invited.command("sign-up", "--name", "Di"))


def test_one_player_cannot_use_up_the_sign_ups(host):
    event, ann = host.create(opens="+1h"), host.sign_in("Ann")
    for _ in range(5):
        for kind in "event_sign_up", "event_withdraw":
            assert answer_to(ann, kind, {"event": event.id}, "report")[0] == "report"
    host.restart()
    assert host.sign_in("Ann").refusal("event_sign_up", {"event": event.id}) == "cannot_play"
    output_of(*event.command("sign-up", "--name", "Bob"))
    output_of(*event.ruling("add", "Ann"))


def test_renamed_entrants_leave_a_log_that_still_loads(host):
    event = host.create("knockout", roster=["Ann", "Bob", "Cy"], opens="+1h")
    for name in "Ann", "Bob":
        host.sign_in(name)
        assert "another entrant" in complaint_of(*host.admin("rename", name, "cy"))
        output_of(*host.admin("rename", name, f"{name}2"))
    output_of(*event.ruling("withdraw", "Ann2"))
    output_of(*event.ruling("add", "Di", "--replacing", "Bob2"))
    host.restart()
    assert pairs_of(event) == [["Di", "Cy"]]
    event.close()
    event.verified_bundle()


def test_a_player_signs_up_and_sees_the_changes_in_the_terminal(host, terminal):
    event = host.create(opens="+1h", description="Bring snacks")
    game = terminal("join", host.address, "--name", "Ann", "--event", event.id)
    game.expect("Bring snacks", "sign up")
    game.press("g")
    game.expect("you are entered", "withdraw")
    output_of(*event.ruling("add", "Bob"))
    game.expect("Latest: Bob was added")
    game.press("f")
    game.expect("Withdraw from this event?")
    game.press("y")
    game.expect("you can sign up")
    assert event.standings() == [("Bob",)]


def test_rulings_stop_the_games_that_they_are_about(host):
    event = host.create("knockout", roster=["Ann", "Bob", "Cy", "Di"], best_of=3)
    ann, bob, cy, di = map(host.sign_in, ["Ann", "Bob", "Cy", "Di"])
    event.play({ann: 0, di: 10})
    event.begin(ann, di)
    assert "no match has" in complaint_of(*event.ruling("replay", "Eve", *WHY))
    assert run(*event.ruling("replay", "Ann")).returncode == 2
    output_of(*event.ruling("replay", "Semi-Final 1", *WHY))
    assert "stopped this game" in di.expect("left")["message"]
    assert column(event.page()["matches"][0]["sides"], "wins") == [0, 0]

    event.begin(ann, di)
    output_of(*event.ruling("pause", "di"))
    finish({ann: 10, di: 0})
    assert event.refusal(ann) == "not_yet"
    assert "paused" in output_of(*event.command("show"))
    output_of(*event.ruling("award", "Di", *WHY))

    event.begin(bob, cy)
    output_of(*event.ruling("disqualify", "--person", "bob", "--reason", "a script"))
    assert "out of the event" in bob.expect("left")["message"]
    finish({cy: 0})
    wait_for(lambda: pairs_of(event)[2] == ["Di", "Cy"], "the walkover")
    output_of(*event.ruling("withdraw", "Cy"))
    event.wait_for_close()
    assert event.standings("place") == [("Di", 1), ("Cy", 2), ("Ann", 3), ("Bob", None)]
    assert changes_of(event)[-2:] == ["Bob was disqualified: a script", "Cy was withdrawn"]
    event.verified_bundle()


def test_only_an_organiser_who_is_no_entrant_holds_the_draw_and_watches(host):
    for name in "Olga", "Ann":
        output_of(*host.create(opens="+1h").command("sign-up", "--name", name))
        output_of(*host.admin("grant", name))
    olga, ann = ["--name", "Olga"], ["--name", "Ann"]
    event = host.create(asker=olga)
    cup = host.create("knockout", qualifier=event.id, asker=olga)
    replay = ["replay", "verify", host.address, event.play({host.sign_in("Bob"): 0})["run"]]
    output_of(*event.ruling("add", "Ann"))
    assert "kept back" in complaint_of(*replay, *olga)
    assert "you are an entrant" in complaint_of(*cup.ruling("hold", *ann))
    output_of(*cup.command("hold", *olga))
    for asker in [], ann, ann + host.token_file:
        assert "kept back" in complaint_of(*replay, *asker)
    assert "Bob" in output_of(*replay, *olga)
    assert "has watched" in complaint_of(*event.ruling("add", "Olga"))
    assert column(host.table("audit"), "action")[-1] == "get_replay"


def test_those_who_leave_a_qualifier_make_way_for_the_next(host):
    event = host.create()
    for late_ms, name in enumerate(["Ann", "Bob", "Cy", "Di"]):
        event.play({host.sign_in(name): late_ms})
    cup = host.create("knockout", qualifier=event.id, qualify=2)
    event.close()
    cup.wait_until(lambda page: page["matches"])
    assert "drawn again" in output_of(*event.ruling("withdraw", "Ann"))
    assert pairs_of(cup) == [["Bob", "Cy"]]
    output_of(*cup.ruling("add", "Eve", "--replacing", "Bob"))
    assert "keeps its seeds" in output_of(*event.ruling("disqualify", "--person", "Cy", *WHY))
    host.restart()
    assert pairs_of(cup) == [["Eve", "Cy"]]


def test_an_unlisted_event_is_for_those_who_have_its_id(host):
    event = host.create(unlisted="yes", roster=["Ann"])
    listed = [len(player.get("events")["events"])
              for player in (host.wire, host.sign_in("Ann"), host.sign_in("Eve"))]
    assert listed == [1, 1, 0]
    assert "no event" in complaint_of("event", "show", host.address, event.id[:7])
    assert "unlisted" in output_of("event", "show", host.address, event.id[:8])


@pytest.mark.server("--web-play", "--trust-plain", "--ssh", "127.0.0.1:0")
def test_each_entrant_gets_an_invitation_whose_join_line_works(web_host):
    host, odd = web_host, "../O'Neil $(x)"
    path = host.event_file(roster=["Ann", odd], invitations="yes", bots="yes", attempts=1)
    event_id = re.search(r"ID +(\w+)", output_of("event", "create", host.address, path,
                                                 *host.token_file))[1]
    files = sorted((host.folder / f"invitations-{event_id[:8]}").iterdir())
    assert [file.name for file in files] == ["01-Ann.txt", "02-___O_Neil___x_.txt"]
    assert stat.S_IMODE(files[0].stat().st_mode) == 0o600
    added = output_of("event", "add", host.address, event_id, "Zoë", *host.token_file)
    for text in files[1].read_text(), added:
        line = shlex.split(re.search(r"mazerace join (.*)", text)[1])
        code = line[line.index("--invitation") + 1]
        assert re.search(rf"#/play\?event=\w+&name=\S+&invitation={code}", text)
        assert re.search(rf"ssh -t -p \d+ .* {code}", text)
        output_of("bot", *line)
    assert column(json_of("event", "runs", host.address, event_id), "name") == ["Zoë", odd]
