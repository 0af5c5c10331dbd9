"""Rooms and races through stalls, crashes and planned restarts of a real server."""
import json
import resource
import shutil
import signal
import sqlite3
import time
from contextlib import closing

import pytest

from events import facts, finish
from outages import AWAY_MS, Restartable, resume, stalled, wait_until_saved
from programs import GOLDEN, SERVER, brisk, complaint_of, json_of, output_of, wait_for
from quest import COOP, start_pair
from records import time_of, verified
from test_rating_clients import wait_for_go
from tmux import STEPPING, maze_of
from wire import DAILY, column, maze, start_race

pytest_plugins = ["tmux"]

KILL, HAND_OVER, RESTART = signal.SIGKILL, signal.SIGUSR1, signal.SIGUSR2
restarts = pytest.mark.parametrize("how", [KILL, HAND_OVER, RESTART], ids=lambda how: how.name)
ALLOWANCE_MS = AWAY_MS - 500  # An outage that was charged would show.
FLEETING = {"phase_left_ms": None, "invite": None}  # The second is a secret, so it is drawn again.


@pytest.fixture
def site(start_server, dial_to):
    return Restartable(start_server, dial_to)


def wait_for_store(data, query, *values):
    def ask():
        with closing(sqlite3.connect(data / "records.db")) as database:
            return database.execute(query, values).fetchone()[0]
    wait_for(ask, query)


def send_all(racer, late_ms=0):
    """Runs to the exit, and waits for no answer."""
    racer.stamp += late_ms
    for direction in racer.route():
        racer.step(direction)


@pytest.mark.quick
def test_a_stall_across_a_finish_changes_no_time(server, race):
    ann, bob = race(2, lag_allowance_ms=ALLOWANCE_MS)
    with stalled(server):
        send_all(bob, late_ms=30)
        send_all(ann)
    results = ann.expect("results")
    par = results["par_ms"]
    assert column(results["racers"], "time_ms") == [par, par + 30]
    assert results["outage_ms"] >= AWAY_MS <= ann.all_of("outage")[0]["total_ms"]
    assert verified(server, results["run"])["outage_ms"] == results["outage_ms"]
    assert "server was away" in output_of("replay", "verify", server.address, results["run"])
    assert "the server did not run for" in server.errors()


def test_a_stall_longer_than_the_heartbeat_drops_nobody(server, race):
    ann, = race(1, time_limit_s=5, lag_allowance_ms=ALLOWANCE_MS, fog=9)
    with stalled(server, 8500):
        pass
    assert ann.expect("outage")["off_clock_ms"] >= 8500
    assert not ann.seat(ann).get("away") and ann.all_of("results") == []


def test_a_referee_sees_the_stall_in_an_attempt_that_kept_its_time(host):
    event = host.create(attempts=1, rules={"lag_allowance": ALLOWANCE_MS})
    ann = event.begin(host.sign_in("Ann"))
    with stalled(host.server):
        send_all(ann)
    assert time_of(ann.expect("results")) == ann.go["par_ms"]
    run, = json_of(*event.ruling("runs"))
    assert run["outage_ms"] >= AWAY_MS
    event.close()
    assert facts(event.verified_bundle(), "ended")[0]["outage_ms"] == run["outage_ms"]


@restarts
def test_bots_finish_at_par(site, start_bot, how):
    options = brisk(20, step_ms=20, allowance=ALLOWANCE_MS)
    watcher = site.sign_in("Host")
    first = start_bot(site.address, "--create", "--name", "Ace", "--players", 2, *options)
    code = first.event("room")["code"]
    watcher.join(code, spectate=True)
    second = start_bot(site.address, "--room", code, "--name", "Bee")
    watcher.expect("go")
    watcher.expect("state")
    wait_until_saved(watcher)
    site.restart(how, away_ms=AWAY_MS)
    for result in first.result(), second.result():
        assert result["time_ms"] == result["par_ms"] and result["outage_ms"]
    assert column(verified(site.server, result["run"])["players"], "place") == [1, 1]


@restarts
def test_a_room_keeps_its_code_settings_seats_and_scores(site, data, how):
    ann = site.sign_in("Ann").create(password="open sesame", fog=9, private=True)
    bob = site.sign_in("Bob").join(ann.code, password="open sesame")
    start_race(ann, bob)
    results = finish({ann: None, bob: None})
    before = ann.seat(ann) and ann.room
    wait_for_store(data, "SELECT count(*) FROM rooms WHERE instr(state, ?)", b"\xa7results\xc5")
    site.restart(how)
    stored = b"".join(path.read_bytes() for path in data.glob("records.db*"))
    for secret in "open sesame", ann.welcome["session"], bob.welcome["session"]:
        assert secret.encode() not in stored
    ann, bob = site.resume(ann), site.resume(bob)
    assert bob.expect("results") == results
    assert ann.seat(ann) and {**ann.room, **FLEETING} == {**before, **FLEETING}
    cy = site.sign_in("Cy")
    assert cy.refusal("join", {"code": ann.code, "password": "other"}) == "wrong_password"
    assert cy.join(ann.code, password="open sesame").number not in (ann.number, bob.number)
    start_race(ann, bob, cy)


def test_a_final_place_outlives_a_crash(site):
    ann = site.sign_in("Ann").create(lag_allowance_ms=ALLOWANCE_MS)
    bob = site.sign_in("Bob").join(ann.code)
    start_race(ann, bob)
    ann.finish()
    shown = bob.expect("standings", lambda fields: fields["standings"][0]["final"])["standings"]
    site.restart()
    bob = site.resume(bob, keeps_steps=True)
    assert bob.expect("go")["standings"][0] == shown[0]
    bob.finish()  # These stamps would tie, if the clock had gone back to 0.
    results = bob.expect("results")
    assert (time_of(results), column(results["racers"], "place")) == (shown[0]["time_ms"], [1, 2])
    assert verified(site.server, results["run"])


@pytest.mark.parametrize("fog, hello", [(9, {"keeps_steps": True}), (0, {})],
                         ids=["fog", "released client"])
def test_a_racer_who_could_not_steer_has_the_outage_off_their_clock(site, fog, hello):
    before = site.sign_in("Ann").begin_trial(fog=fog, maze=maze(2))
    site.restart(HAND_OVER, away_ms=AWAY_MS)
    ann = site.resume(before, **hello)
    ann.expect("go")
    off_clock = ann.expect("outage")["off_clock_ms"]
    assert off_clock >= AWAY_MS
    ann.began = before.began
    ann.finish(late_ms=int(ann.clock()))
    results = ann.expect("results")
    assert results["par_ms"] <= time_of(results) <= ann.stamp - AWAY_MS + 100
    assert verified(site.server, results["run"])["players"][0]["time_ms"] == time_of(results)


def test_a_pair_goes_on_from_where_they_were(site):
    explorer = site.sign_in("Ann").create(**COOP)
    pair = start_pair(explorer, site.sign_in("Bob").join(explorer.code))
    pair.take(pair.quest.plan(pair.place, pair.quest.is_won)[0])
    site.restart(HAND_OVER, away_ms=AWAY_MS)
    pair.explorer, pair.navigator = site.resume(pair.explorer), site.resume(pair.navigator)
    for member in pair.explorer, pair.navigator:
        assert member.expect("journey", paused=False)["turns"] == 1
    results = pair.win()
    assert results["outage_ms"] >= AWAY_MS and verified(site.server, results["run"])


def test_a_terminal_is_told_to_wait_and_races_on(site, terminal):
    ann = terminal("join", site.address, "--name", "Ann", *STEPPING, "--create", "--countdown", 0,
                   *maze_of("6x5"))
    ann.expect("Racers: 1")
    ann.press("g")
    ann.expect("give up")
    route = ann.board().route()
    ann.step(route[:2])
    assert site.server.stop(HAND_OVER) == 0
    ann.expect("The server is restarting. Keep going")
    ann.step(route[2:-1])
    site.restart(HAND_OVER)
    ann.expect("The server was away for")
    ann.finish()
    ann.expect("Server away")
    run, = json_of("history", site.address, "--name", "Ann")
    assert verified(site.server, run["run"])["players"][0]["steps"] == len(route)


def test_an_ssh_visitor_runs_the_command_again_and_has_their_seat(gateway):
    first = gateway.terminal("Ann", key="ann")
    first.expect("Quick race")
    first.press("Down", "Enter")
    code = first.room_code()
    gateway.server.process.send_signal(RESTART)
    gateway.server.wait_for_line(f"ssh on 127.0.0.1:{gateway.port}")
    first.wait()
    gateway.terminal("Ann", key="ann").expect(f"You have your seat in room {code} back")


@pytest.mark.parametrize("grace, away_ms", [("1s", AWAY_MS), ("5s", 0)],
                         ids=["away too long", "racer stays away"])
def test_a_daily_attempt_is_given_back(site, data, grace, away_ms):
    wait_until_saved(site.sign_in("Ann").begin_trial(**DAILY))
    site.restart(KILL, "--grace", grace, away_ms=away_ms)
    wait_for_store(data, "SELECT count(*) = 0 FROM daily_attempts")
    assert site.sign_in("Ann").run_trial(**DAILY)["ranked"]


def test_a_daily_attempt_that_goes_on_is_the_ranked_one(site):
    ann = site.sign_in("Ann").begin_trial(**DAILY)
    wait_until_saved(ann)
    site.restart()
    ann = site.resume(ann)
    ann.expect("go")
    assert ann.end_trial()["ranked"] and not ann.run_trial(**DAILY)["ranked"]


def test_a_rated_race_that_a_racer_does_not_return_to_moves_no_rating(site):
    ann, bob = site.sign_in("Ann"), site.sign_in("Bob")
    for player in ann, bob:
        player.send("queue")
    wait_for_go(ann, bob)
    wait_until_saved(ann)
    site.restart(KILL, "--grace", "5s")
    ann = site.resume(ann)
    ann.expect("standings", lambda fields: "left" in column(fields["standings"], "status"))
    ann.send("forfeit")
    assert "interrupted" in ann.expect("results")["why_unrated"]
    assert json_of("ratings", site.address) == []


def test_an_events_games_go_on_and_one_whose_racer_stays_away_is_given_back(host):
    event = host.create(attempts=1)
    ann, bob = event.begin(host.sign_in("Ann")), event.begin(host.sign_in("Bob"))
    wait_until_saved(bob)
    host.restart(grace="5s")
    ann = resume(host.dial(), ann)
    ann.expect("go")
    finish({ann: 0})
    event.wait_until(lambda _: column(event.runs(), "status") == ["finished", "interrupted"])
    event.play({host.sign_in("Bob"): 10})
    event.close()
    assert column(event.verified_bundle()["standings"], "name") == ["Ann", "Bob"]


def test_a_real_stop_says_goodbye_and_keeps_no_room(site):
    ann = site.sign_in("Ann").create()
    site.restart(signal.SIGTERM)
    assert ann.last_words() == "shutdown"
    assert site.sign_in("Bob").refusal("join", {"code": ann.code}) == "no_such_room"


def test_a_restart_with_bad_settings_is_refused(start_server, sign_in_to, tmp_path):
    (settings := tmp_path / "server.ini").write_text("version = 1\n")
    server = start_server("--config", settings)
    ann = sign_in_to(server, "Ann").begin_trial()
    settings.write_text("version = 1\n[server]\ngrace = soon\n")
    server.process.send_signal(RESTART)
    wait_for(lambda: "does not restart" in server.errors(), "the refusal")
    assert "outage_ms" not in ann.end_trial()


def assert_restart_is_refused(server, why):
    server.process.send_signal(RESTART)
    wait_for(lambda: f"does not restart: {why}" in server.errors(), server.errors)


def test_a_restart_is_refused_if_the_program_is_gone(start_server, tmp_path):
    server = start_server(program=shutil.copy(SERVER, tmp_path / "program"))
    (tmp_path / "program").unlink()
    assert_restart_is_refused(server, "cannot run")


def test_a_restart_is_refused_while_the_rooms_cannot_be_saved(site, data):
    ann, pid = site.sign_in("Ann"), site.server.process.pid
    usual = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE,
                     ((data / "records.db-wal").stat().st_size, usual[1]))
    wait_until_saved(ann.begin_trial())
    assert_restart_is_refused(site.server, "its rooms would be lost")
    assert site.server.stop(HAND_OVER) == 0 and "rooms were not saved" in site.server.errors()


@pytest.mark.server("--shutdown-wait", 60)
def test_a_restart_does_not_undo_a_stop(server, race):
    ann, = race(1)
    server.process.send_signal(signal.SIGTERM)
    wait_for(lambda: "stopping" in server.errors(), "the drain")
    assert_restart_is_refused(server, "it is stopping")
    ann.finish()
    assert server.wait() == 0


def test_a_stop_calls_off_a_restart(server, race):
    ann, = race(1)
    server.process.send_signal(RESTART)
    while ann.receive():  # The server then waits for this end of the connection to close.
        pass
    assert server.stop() in (0, -signal.SIGTERM)


def test_a_ban_just_before_a_crash_holds(host, data):
    bob = host.sign_in("Bob").create()
    wait_for_store(data, "SELECT count(*) FROM rooms")
    output_of(*host.admin("ban", "Bob", "--reason", "rude"))
    host.restart()
    assert host.turned_away(name="Bob", session=bob.welcome["session"]) == "banned"


def test_after_a_restart_an_admin_must_give_the_token_again(host):
    admins = [host.dial().hello(admin_token=host.token).begin_trial() for _ in range(3)]
    guest = host.dial().hello().begin_trial()
    wait_until_saved(host.sign_in("Ann"))
    host.restart()
    roles = [resume(host.dial(), player, admin_token=token).welcome.get("role") for player, token
             in zip([*admins, guest], [host.token, "an older token", None, host.token])]
    assert roles == ["admin", None, None, None]


def test_a_heat_and_a_match_that_fall_due_in_a_stall_are_put_off(host):
    match = host.create("knockout", roster=["Ann", "Bob"], no_show="10m")
    heats = host.create("heats")
    dues = match.page()["matches"][0]["due"], heats.page()["heats"][0]["starts"]
    ann = host.sign_in("Ann").begin_trial()  # With a game under way, all of a stall is noticed.
    with stalled(host.server, 2500):
        host.set_date(min(dues) - 1)  # The date that it gives may be up to a second later.
        time.sleep(max(dues) - min(dues) + 1)
    ann.expect("outage")
    assert match.page()["matches"][0]["due"] >= dues[0] + 300
    assert heats.page()["heats"][0]["starts"] >= dues[1] + 300
    for event in match, heats:
        event.close()
        event.verified_bundle()


def test_a_damaged_room_is_left_out_and_the_others_open(site, data):
    ann, bob = site.sign_in("Ann").create(), site.sign_in("Bob").create()
    assert site.server.stop(HAND_OVER) == 0
    with closing(sqlite3.connect(data / "records.db")) as database, database:
        database.execute("UPDATE rooms SET state = substr(state, 1, 40) WHERE code = ?", [ann.code])
    site.restart(HAND_OVER)
    assert "a saved room was not opened again" in site.server.errors()
    start_race(site.resume(bob))


def test_a_room_that_an_earlier_release_saved_goes_on(site, data, dial_to):
    saved = json.loads((GOLDEN / "saved-room-v1.json").read_text())
    site.sign_in("Ann"), site.sign_in("Bob")
    assert site.server.stop() == 0
    with closing(sqlite3.connect(data / "records.db")) as database, database:
        database.execute("UPDATE server SET rooms_clock = 0")
        database.execute("INSERT INTO rooms VALUES (?, ?, 1, ?, ?)", (
            saved["code"], saved["run"], int(time.time() * 1000), bytes.fromhex(saved["state"])))
        database.executemany("INSERT INTO room_pieces (run, body) VALUES (?, ?)",
                             [(saved["run"], bytes.fromhex(piece)) for piece in saved["pieces"]])
    site.restart(signal.SIGTERM)
    bob = dial_to(site.server).hello(session=saved["session_of_bob"])
    assert bob.expect("go")["cell"] == saved["cell_of_bob"]
    results = finish({bob: 0})
    assert (results["run"], time_of(results)) == (saved["run"], saved["time_of_ann"])
    site.sign_in("Cy").join(saved["code"], password="open sesame")


def test_the_whole_database_is_checked_on_request(server, sign_in, data):
    sign_in("Ann").run_trial()
    assert "is whole" in output_of("--check-records", program=SERVER)
    assert server.stop() == 0
    with closing(sqlite3.connect(data / "records.db")) as database:
        (page,), = database.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'runs'")
    with (data / "records.db").open("r+b") as file:
        file.seek(4096 * (page - 1))
        file.write(b"\xff" * 4096)
    assert "damaged" in complaint_of("--check-records", program=SERVER)
