"""A server in service: its log, its graceful stop, and restoring it from a backup."""
import re
import shutil
import signal

import pytest

from events import finish
from programs import output_of, wait_for
from records import verified
from tmux import NO_WAIT, STEPPING, maze_of
from wire import BRISK, column, start_race, token_for

pytest_plugins = ["tmux"]
# Longer than any test's patience, so a server that waits for its deadline fails the test.
patient = pytest.mark.server("--shutdown-wait", "10m")


def terminate(server):
    server.process.send_signal(signal.SIGTERM)
    wait_for(lambda: "stopping" in server.errors(), server.errors)


@pytest.mark.server("--log-level", "debug")
def test_the_log_is_plain_levelled_lines_without_secrets(server, sign_in, dial, data):
    token = (data / "admin.token").read_text().strip()
    ann = sign_in("Ann").begin_trial(private=True, password="sesame")
    ann.finish()
    ann.expect("results")
    assert dial().hello().refusal("join", {"code": ann.code, "password": "barley"})
    guesser = dial()
    guesser.send("hello", {"version": 1, "admin_token": token[:-1]})
    assert guesser.last_words() == "wrong_token"
    admin = dial().hello(admin_token=token)
    admin.send("admin_mute", {"name": "Ann", "text": "a\nb\x1b[2J"})
    admin.catch_up()
    assert server.stop() == 0

    assert b"room" not in server.process.stdout.read()
    log = server.errors()
    lines = [re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ (\w+) +[ -~]+", line)
             for line in log[:-1].split("\n")]
    assert all(lines) and {line[1] for line in lines} == {"warn", "info", "debug"}, log
    secrets = token[:-1], "sesame", "barley", ann.code, ann.welcome["session"], token_for("Ann")
    assert [secret for secret in secrets if secret in log] == []


@pytest.mark.server("--log-level", "warn", "--shutdown-wait", "10m")
def test_a_level_drops_the_lesser_lines_and_a_second_sigterm_stops_at_once(server, race):
    ann, = race(1)
    server.process.send_signal(signal.SIGTERM)
    ann.expect("announcement")
    server.process.send_signal(signal.SIGTERM)
    assert ann.last_words() == "shutdown" and server.wait() == 0
    assert re.fullmatch(r"\S+ warn  games cut short by the stop: 1\n", server.errors())


@patient
def test_with_no_game_under_way_it_stops_at_once(server, gather, race):
    waiting, = gather(1)
    done, = race(1)
    finish({done: 0})
    assert server.stop() == 0
    assert waiting.last_words() == done.last_words() == "shutdown"


@patient
@pytest.mark.quick
def test_a_race_finishes_and_is_saved_while_nothing_new_begins(server, sign_in, gather, connect,
                                                               dial, start_server):
    ann = sign_in("Ann").create()
    start_race(ann)
    counting, = gather(1, countdown_s=60)
    counting.send("start")
    counting.expect("room", phase="countdown")
    ready, outside = gather(2), connect()
    terminate(server)

    counting.expect("notice", code="cancelled")
    for player in ann, counting, outside:
        assert "shutting down" in player.expect("announcement")["text"]
    assert counting.refusal("start") == outside.refusal("create", BRISK) == "shutting_down"
    assert outside.refusal("quick") == "shutting_down"
    for player in ready:
        player.send("ready", {"ready": True})
        assert player.seat(player)["ready"] and player.room["phase"] == "lobby"
    late = dial()
    late.send("hello", {"version": 1})
    assert late.last_words() == "shutdown"

    results = finish({ann: 0})
    ann.leave()
    assert outside.last_words() == "shutdown" and server.wait() == 0
    assert "cut short" not in server.errors()
    assert verified(start_server(), results["run"])


@patient
def test_a_lone_racer_whose_connection_drops_can_resume_and_finish(server, race, dial):
    ann, = race(1)
    watcher = dial().hello().join(ann.code, spectate=True)
    terminate(server)
    ann.close()
    watcher.expect("room", lambda room: room["seats"][0].get("away"))
    ann.wait_until(ann.clock() + 150)  # The server looks every 50 ms whether it may stop.
    back = dial().hello(session=ann.welcome["session"])
    back.expect("go")
    assert finish({back: 0})["racers"][0]["status"] == "finished"


@pytest.mark.server("--shutdown-wait", 1)
def test_the_deadline_ends_a_race_and_keeps_its_finishers_time(server, sign_in, start_server,
                                                               sign_in_to):
    ann = sign_in("Ann").create()
    bob = sign_in("Bob").join(ann.code)
    start_race(ann, bob)
    ann.finish()
    assert server.stop() == 0
    assert "1s to finish" in bob.expect("announcement")["text"]
    bob.expect("left", code="shutdown")
    assert "games cut short by the stop: 1" in server.errors()
    run, = sign_in_to(start_server(), "Ann").get("history")["rows"]
    assert run["time_ms"] == ann.go["par_ms"]


@pytest.mark.parametrize("kind", ["time-attack", "heats"])
def test_an_events_game_that_ends_in_time_counts(host, kind):
    host.restart(shutdown_wait="10m")
    event = host.create(kind)
    ann, bob = host.sign_in("Ann"), host.sign_in("Bob")
    racers = {ann: 0, bob: 10} if kind == "heats" else {ann: 0}
    event.begin(*racers)
    terminate(host.server)
    assert event.refusal(host.wire) == "shutting_down"
    finish(racers)
    for racer in racers:
        racer.close()
    assert host.server.wait() == 0
    host.start()
    assert column(event.runs(), "status") == ["finished"] * len(racers)
    assert event.standings()[0] == ("Ann",)


@patient
def test_the_terminal_tells_a_racer_and_leaves_time_to_read_the_results(server, terminal):
    game = terminal("join", server.address, "--create", "--players", 1, *NO_WAIT, *STEPPING,
                    *maze_of("3x2"))
    game.room_code()
    game.press("Enter")
    game.expect("give up")
    terminate(server)
    game.expect("The server is shutting down")
    game.step(game.board().route())
    game.expect("Results")
    assert server.stop() == 0
    assert game.wait() == 1 and "shutting down" in game.errors()


def test_a_backup_restores_names_records_and_the_join_line(server, sign_in, data, start_server,
                                                           dial_to, sign_in_to, tmp_path):
    run = sign_in("Ann").run_trial()["run"]
    output_of("admin", server.address, "--token-file", data / "admin.token", "backup")
    restored = tmp_path / "restored"
    restored.mkdir()
    shutil.copy(*(data / "backups").iterdir(), restored / "records.db")
    for name in "certificate.pem", "key.pem", "admin.token":
        shutil.copy(data / name, restored)

    again = start_server("--data", restored)
    assert again.line().split()[-1] == server.line().split()[-1]
    output_of("admin", again.address, "--token-file", data / "admin.token", "status")
    assert column(sign_in_to(again, "Ann").get("history")["rows"], "run") == [run]
