"""What nobody may learn or do before the close, and who may enter."""
import hashlib
import time

import pytest

from events import answer_to, facts, finish
from programs import complaint_of, json_of, output_of, wait_for
from records import BRISK_RULES, chart_with_id, verified
from wire import UNSEEN, column, token_for

TABLES = ["status", "rooms", "players", "marks", "audit"]


def pry(player, event):
    """Asks everything that could tell of the event's games."""
    board = {"preset": "normal", **BRISK_RULES}
    for kind, fields, answer in [
            ("list", {}, "rooms"), ("get_events", {}, "events"), ("get_boards", {}, "boards"),
            ("get_event", {"event": event.id}, "event"),
            ("get_event_runs", {"event": event.id}, "event_runs"),
            ("get_board", {"board": board}, "board"), ("get_targets", {}, "targets"),
            ("get_splits", {"board": board, "name": "Ann"}, "targets"),
            ("get_history", {"name": "Ann"}, "history"),
            ("get_history", {"name": "Ann", "bests": True}, "history")]:
        answer_to(player, kind, fields, answer)
    assert player.refusal("get_event_log", {"event": event.id}) == "secret_maze"
    for run in set(column(event.runs(), "run")):
        assert answer_to(player, "get_replay", {"run": run}, "replay")[0] == "error"


def grope(racer):
    """Follows the right-hand wall to the exit, seeing only what the fog shows."""
    clockwise, heading = [1, 4, 2, 8], 0
    while racer.cell != racer.go["exit"]:
        heading = next(way for way in ((heading + turn) % 4 for turn in (1, 0, 3, 2))
                       if not racer.walls[racer.cell] & clockwise[way])
        racer.walk([clockwise[heading]])


def cells_known_to(player):
    known = player.walls if player.go else b""
    return {cell for cell, walls in enumerate(known) if walls != UNSEEN}


@pytest.mark.parametrize("kind, keys", [
    ("time-attack", {"same_maze": "yes"}),
    ("heats", {"spectators": "0s"}),
    ("knockout", {"spectators": "0s", "best_of": 3})], ids=["time-attack", "heats", "knockout"])
def test_no_byte_before_the_close_holds_the_secret_a_maze_id_or_unseen_walls(host, kind, keys):
    event = host.create(kind, roster=["Ann", "Bob"], maze={"size": "6x6"}, rules={"fog": 1}, **keys)
    ann, bob, eve = everyone = [*map(host.sign_in, ["Ann", "Bob", "Eve"])]
    event.begin(*([bob] if kind == "time-attack" else [ann, bob]))
    if kind == "time-attack":
        event.begin(ann)
        assert eve.refusal("event_watch", {"event": event.id}) == "no_spectators"
    else:
        eve.send("event_watch", {"event": event.id})
        eve.expect("go")
    grope(ann)
    for player in everyone:
        pry(player, event)
    bob.send("forfeit")
    results = [wait_for(lambda: racer.all_of("results"), "results")[0] for racer in (ann, bob)]
    for player in *everyone, host.wire:
        pry(player, event)
    for table in TABLES:
        host.table(table)
    seen = b"".join(player.received for player in [*everyone, host.wire])
    seen += host.server.errors().encode()

    event.close()
    bundle = event.verified_bundle()
    maze_id = facts(bundle, "began")[0]["maze"]
    walls = bytes(chart_with_id(maze_id)["walls"])
    for secret in bundle["secret"].encode(), maze_id.split("-")[-2].encode(), b"m1-", walls:
        assert secret not in seen
    assert column(results, "walls") == [None, None] and bob.all_of("review") == []
    assert len(cells_known_to(bob)) <= 4
    assert cells_known_to(eve) <= cells_known_to(ann) | cells_known_to(bob)
    assert hashlib.sha256(bundle["secret"].encode()).hexdigest() == event.commitment
    assert "Ann" in column(verified(host.server, results[0]["run"])["players"], "name")


@pytest.mark.quick
def test_hidden_times_are_for_their_owner_and_the_organiser_until_the_close(host):
    event = host.create(hide_times="yes")
    ann, bob = host.sign_in("Ann"), host.sign_in("Bob")
    event.play({ann: 20})
    event.play({bob: 0})
    page = ann.get("event", event=event.id)
    assert page["hidden"] and page["standings"] == [
        {"name": name, "attempts": 1, "stages": []} for name in ("Ann", "Bob")]
    assert page["own"][0]["total_ms"] == ann.stamp and "place" not in page["own"][0]
    for summary in page["summary"], ann.get("events")["events"][0]:
        assert not {"leader", "place"} & set(summary)
    assert "Bob" not in column(ann.get("event_runs", event=event.id, name="Bob")["runs"], "name")
    assert json_of(*event.command("runs")) == []

    def shown(*command):
        return column(json_of(*command)["standings"], "total_ms")
    assert shown(*event.command("show")) == [None, None]
    assert shown(*event.ruling("show")) == [bob.stamp, ann.stamp]
    event.close()
    assert shown(*event.command("show")) == [bob.stamp, ann.stamp]


def test_a_spectator_sees_the_race_late_and_cannot_speak(host):
    event = host.create("knockout", roster=["Ann", "Bob"], spectators="1s")
    ann, bob, eve = map(host.sign_in, ["Ann", "Bob", "Eve"])
    event.enter(ann)
    assert host.sign_in("Ann").refusal("event_watch", {"event": event.id}) == "already_playing"
    eve.send("event_watch", {"event": event.id})
    eve.expect("room")
    assert eve.refusal("say", {"text": "go left"}) == "spectator"
    before_go = time.monotonic()
    event.enter(bob)
    eve.expect("go")
    assert time.monotonic() - before_go > 0.99
    ann.expect("go"), bob.expect("go")
    before_the_end = time.monotonic()
    finish({ann: 0, bob: None})
    assert "maze" not in eve.expect("results")
    assert time.monotonic() - before_the_end > 0.99


def test_bots_guests_and_strangers_are_refused(host):
    event = host.create(roster=["Ann", "Bob", "Cy"])
    assert "not open to bots" in complaint_of("bot", host.address, "--event", event.id,
                                              "--name", "Bob")
    assert event.refusal(host.dial().hello("Cy")) == "guest"
    assert event.refusal(host.sign_in("Eve")) == "cannot_play"
    event.play({host.sign_in("ANN"): 0})
    assert event.standings("attempts") == [("Ann", 1), ("Bob", 0), ("Cy", 0)]


def test_an_invitation_keeps_a_name_works_once_and_is_freed_at_the_close(host):
    host.sign_in("Cy")
    event = host.create(roster=["Ann", "Bob", "Cy", "Di"], invitations="yes", bots="yes")
    codes, stranger = event.invitations, token_for("a stranger")
    assert codes["Cy"] is None
    host.restart()
    for hello in {}, {"token": stranger}, {"token": stranger, "invitation": codes["Bob"]}:
        assert host.turned_away(name="ann", **hello) == "name_reserved"
    event.play({host.sign_in("Ann", invitation=codes["Ann"]): 0})
    assert host.turned_away(name="Ann", token=stranger, invitation=codes["Ann"]) == "name_taken"
    new_code = json_of(*host.admin("reset", "Di"))["invitation"]
    assert host.turned_away(name="Di", token=stranger, invitation=codes["Di"]) == "name_reserved"
    output_of("bot", host.address, "--event", event.id, "--name", "Di", "--invitation", new_code)
    assert column(event.runs(), "name") == ["Ann", "Di"]
    event.close()
    assert not host.sign_in("Bob").welcome["guest"]
    assert host.turned_away(name="Ann", token=stranger) == "name_taken"
    assert codes["Bob"] not in str(event.bundle()) + str(host.table("audit")) + host.server.errors()
