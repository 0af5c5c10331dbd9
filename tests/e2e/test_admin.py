"""The host's tools: what each does, that it lasts, and that it is in the audit log."""
import csv
import json
import shutil
import sqlite3
import stat
import time
from contextlib import closing

import pytest

from events import answer_to
from programs import complaint_of, json_of, output_of
from records import verified
from wire import column, maze, token_for


def audited(host):
    return [(row["action"], row["target"]) for row in host.table("audit")]


def test_the_reports_say_what_is_going_on_in_every_format(host):
    host.create()
    ann = host.sign_in("=Ann").begin_trial(private=True)
    host.dial().hello("Gus")
    status = json_of(*host.admin("status"))
    assert (status["rooms"], status["races"], status["open_events"]) == (1, 1, 1)
    assert "open_events  1\n" in output_of(*host.admin("status"))
    room, = json_of(*host.admin("rooms"))
    assert (room["room"], room["phase"], room["access"]) == (ann.code, "racing", "private")
    players = {row["name"]: (row["kind"], row["room"], row["address"]) for row in csv.DictReader(
        output_of(*host.admin("players", "--format", "csv")).splitlines())}
    assert players["'=Ann"] == ("player", ann.code, "127.0.0.1") and players["Gus"][0] == "guest"
    assert output_of(*host.admin("marks")) == "There are none.\n"
    assert column(json_of(*host.admin("audit")), "action") == ["event_create"]
    assert stat.S_IMODE((host.data / "admin.token").stat().st_mode) == 0o600


@pytest.mark.quick
def test_announce_kick_and_close_room(host):
    ann = host.sign_in("Ann").create()
    bob, outside = host.sign_in("Bob").join(ann.code), host.dial().hello()
    output_of(*host.admin("announce", "back", "in", "five"))
    for player in ann, outside:
        assert player.expect("announcement")["text"] == "back in five"
    output_of(*host.admin("kick", "BOB", "too", "loud"))
    assert "too loud" in bob.expect("error", code="kicked", fatal=True)["message"]
    assert ann.seat(bob) is None and not host.sign_in("Bob").welcome["guest"]
    output_of(*host.admin("close-room", ann.code.lower(), "time", "is", "up"))
    assert "time is up" in ann.expect("left", code="closed")["message"]
    assert host.table("rooms") == []
    host.restart()
    assert audited(host) == [("announce", None), ("kick", "BOB"), ("close_room", ann.code)]
    entry = host.table("audit")[1]
    assert [entry[key] for key in ("actor", "authority", "address", "detail")] == [
        "the host", "token", "127.0.0.1", "too loud"]


def can_speak(player):
    return answer_to(player.create(), "say", {"text": "hi"}, "chat")[0] == "chat"


def test_a_mute_lasts_over_a_restart_until_it_is_lifted_or_runs_out(host):
    output_of(*host.admin("mute", "ANN"))
    output_of(*host.admin("mute", "Bob", "spam", "--for", "1h"))
    host.restart()
    assert [can_speak(host.sign_in(name)) for name in ("Ann", "Bob", "Cy")] == [False, False, True]
    assert dict(zip(*(column(host.table("marks"), key) for key in ("on", "reason")))) == {
        "ANN": None, "Bob": "spam"}
    output_of(*host.admin("unmute", "Ann"))
    host.clock.shift(2)
    host.restart()
    assert can_speak(host.sign_in("Ann")) and can_speak(host.sign_in("Bob"))
    assert audited(host) == [("mute", "ANN"), ("mute", "Bob"), ("unmute", "Ann")]


@pytest.mark.parametrize("subject", [["Ann"], ["127.0.0.1", "--address"]], ids=["name", "address"])
def test_a_ban_throws_out_and_keeps_out_but_never_the_token(host, subject):
    ann = host.sign_in("Ann").create()
    output_of(*host.admin("ban", *subject, "cheating"))
    assert ann.last_words() == "banned"
    assert host.turned_away(name="Ann", session=ann.welcome["session"]) == "banned"
    host.restart()
    assert "cheating" in complaint_of("bot", host.address, "--create", "--name", "ANN")
    output_of(*host.admin("unban", *subject))
    host.restart()
    assert not host.sign_in("Ann").welcome["guest"]
    assert audited(host) == [("ban", subject[0]), ("unban", subject[0])]


def test_a_reset_gives_a_name_and_its_records_to_the_holder_of_the_code(host):
    ann = host.sign_in("Ann")
    kept = ann.run_trial()["run"]
    code = json_of(*host.admin("reset", "Ann"))["invitation"]
    assert ann.last_words() == "kicked"
    host.restart()
    assert host.turned_away(name="Ann", token=token_for("Ann")) == "name_reserved"
    again = host.dial().hello("Ann", token=token_for("a new machine"), invitation=code)
    assert column(again.get("history")["rows"], "run") == [kept]
    assert host.turned_away(name="Ann", token=token_for("Ann"), invitation=code) == "name_taken"
    assert audited(host) == [("reset", "Ann")] and code not in str(host.table("audit"))


def test_roles_are_granted_kept_revoked_and_run_out(host):
    for name in "Ann", "Bob":
        host.sign_in(name)
    output_of(*host.admin("grant", "Ann"))
    output_of(*host.admin("grant", "Bob", "admin", "--for", "1h"))
    host.restart()
    ann, bob = host.sign_in("Ann"), host.sign_in("Bob")
    assert (ann.welcome["role"], bob.welcome["role"]) == ("organiser", "admin")
    assert ann.refusal("admin_grant", {"name": "Ann", "role": "admin"}) == "forbidden"
    assert answer_to(bob, "admin_revoke", {"name": "Ann"}, "report")[0] == "report"
    assert ann.refusal("event_roster", {"names": []}) == "forbidden"
    host.clock.shift(2)
    assert bob.refusal("admin_status") == "forbidden"
    assert [(row["actor"], row["authority"], row["action"]) for row in host.table("audit")] == [
        ("the host", "token", "grant")] * 2 + [("Bob", "role", "revoke")]


def test_what_cannot_be_done_fails_and_is_not_audited(host):
    for words, cause in [("kick Nobody", "nobody of that name"), ("grant Nobody", "claimed"),
                         ("reset Nobody", "claimed"), ("unban Ann", "not banned"),
                         ("unmute Ann", "not muted"), ("revoke Ann", "not an organiser"),
                         ("close-room K7F3XD", "no room")]:
        assert cause in complaint_of(*host.admin(*words.split()))
    assert "--token-file" in complaint_of("admin", host.address, "status")
    assert audited(host) == []


def test_wrong_tokens_are_rate_limited_across_connections(host, tmp_path):
    (tmp_path / "wrong").write_text("not-the-token\n")
    assert "not this server's admin token" in complaint_of(
        "admin", host.address, "--token-file", tmp_path / "wrong", "status")
    began = time.monotonic()
    answers = [host.turned_away(admin_token=f"guess {number}") for number in range(30)]
    assert set(answers) == {"wrong_token", "too_many_guesses"}
    assert answers.count("wrong_token") <= 10 + (time.monotonic() - began) / 3
    assert not host.sign_in("Ann").welcome["guest"] and host.token not in host.server.errors()


@pytest.mark.tsan
def test_a_backup_taken_while_games_are_saved_is_a_servers_database(host, start_client,
                                                                    start_server, tmp_path):
    event, ann = host.create(), host.sign_in("Ann")
    event.play({ann: 0})
    ann.leave()
    saved = [ann.run_trial(maze=maze(2))["run"]]
    backup = start_client(*host.admin("backup", "--json"))
    while backup.process.poll() is None:
        saved.append(ann.run_trial(maze=maze(2))["run"])
        time.sleep(0.1)  # Under the limit on requests.
    assert backup.wait() == 0, backup.errors()

    (tmp_path / "restored").mkdir()
    path = shutil.copy(json.load(backup.process.stdout)["path"], tmp_path / "restored/records.db")
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    restored = start_server("--data", path.parent)
    kept = column(json_of("history", restored.address, "--name", "Ann", "--all"), "run")[::-1]
    assert kept and kept == saved[:len(kept)] and verified(restored, kept[-1])
    shown = json_of("event", "show", restored.address, event.id)
    assert (shown["commitment"], shown["standings"][0]["place"]) == (event.commitment, 1)
    assert audited(host)[-1] == ("backup", None)


def test_a_long_audit_log_is_printed_whole(host):
    with closing(sqlite3.connect(host.data / "records.db")) as database, database:
        database.executemany("INSERT INTO audit VALUES (?, 0, 'Ann', 0, '::1', 'kick', ?, NULL)",
                             [(number, str(number)) for number in range(1, 1002)])
    assert column(json_of(*host.admin("audit")), "target") == [*map(str, range(1, 1002))]


@pytest.mark.parametrize("action", ["ban", "mute", "kick"])
@pytest.mark.parametrize("is_here", [True, False], ids=["here", "away"])
def test_an_unquoted_name_never_hits_the_wrong_person(host, action, is_here):
    bo, bo_li = host.sign_in("Bo"), host.sign_in("Bo Li")
    if not is_here:
        bo_li.send("bye")
        assert bo_li.receive() is None
    for words in ["Bo", "Li"], ["bo", "LI", "was", "rude"]:
        assert "you may mean 'bo li'" in complaint_of(*host.admin(action, *words)).lower()
    assert host.table("marks") == [] and can_speak(bo)
    assert "Nobody" not in output_of(*host.admin(action, "Bo", "--reason", "Li complained"))
    assert audited(host) == [(action, "Bo")] and "Li complained" in host.table("audit")[0]["detail"]


@pytest.mark.parametrize("action", ["ban", "mute"])
def test_a_mistyped_name_is_pointed_out(host, action):
    ann = host.sign_in("Ann")
    ann.send("bye")
    assert ann.receive() is None
    assert "Nobody has the name Anne" in output_of(*host.admin(action, "Anne", "spam"))
    assert output_of(*host.admin(action, "Ann")).startswith("Ann is ")


def test_commands_that_are_sent_together_keep_their_order(host):
    host.wire.send("admin_ban", {"name": "Zed", "text": "spam"})
    host.wire.send("admin_unban", {"name": "Zed"})
    assert "banned: spam" in host.wire.expect("report")["text"]
    assert "no longer banned" in host.wire.expect("report")["text"]
