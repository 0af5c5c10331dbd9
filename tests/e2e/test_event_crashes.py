"""Events through a stopped server, a lost connection and a failing disk."""
import resource
import signal
import sqlite3
from contextlib import closing

import pytest

from events import facts, finish
from programs import complaint_of
from wire import column

stops = pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM], ids=["kill", "term"])
NO_GRACE = "0s"  # Any outage is then too long for a game to go on.


def assert_each_game_had_its_own_maze(event):
    mazes = column(facts(event.verified_bundle(), "began"), "maze")
    assert len(set(mazes)) == len(mazes)


@stops
def test_a_cut_attempt_is_marked_and_given_back_on_another_maze(host, how):
    event = host.create(attempts=2)
    ann = host.sign_in("Ann")
    event.play({ann: 40})
    before = event.page()
    event.begin(ann)
    host.restart(how, grace=NO_GRACE)
    assert event.page() == before
    assert column(event.runs(), "status") == ["finished", "interrupted"]
    ann = host.sign_in("Ann")
    event.play({ann: 0})
    assert event.refusal(ann) == "cannot_play"
    assert event.standings("attempts", "total_ms") == [("Ann", 2, ann.go["par_ms"])]
    event.close()
    assert_each_game_had_its_own_maze(event)


@stops
@pytest.mark.quick
def test_a_cut_heat_is_run_again_and_the_others_stand(host, how):
    event = host.create("heats", starts="+10m, +20m, +2h", check_in="3h")
    ann, bob = host.sign_in("Ann"), host.sign_in("Bob")
    event.play({ann: 0, bob: 10})
    event.wait_until(lambda page: page["heats"][0]["over"])
    event.begin(ann, bob).finish()
    _, second, third = event.page()["heats"]
    host.restart(how, grace=NO_GRACE)
    heats = event.page()["heats"]
    assert column(heats, "over") == [True, False, False]
    assert heats[1]["starts"] >= second["starts"] + 300 and heats[2] == third
    assert event.standings("points") == [("Ann", 10), ("Bob", 8)]
    assert column(event.runs(), "status") == ["finished"] * 2 + ["interrupted"] * 2
    ann, bob = host.sign_in("Ann"), host.sign_in("Bob")
    for heat in 1, 2:
        event.play({ann: 10, bob: 0})
        event.wait_until(lambda page: page["heats"][heat]["over"])
    event.wait_for_close()
    assert event.standings("points") == [("Bob", 28), ("Ann", 26)]
    assert_each_game_had_its_own_maze(event)


@stops
def test_a_bracket_carries_on_and_an_outage_makes_no_no_show(host, how):
    event = host.create("knockout", roster=["Ann", "Bob", "Cy"])
    ann, bob, cy = map(host.sign_in, ["Ann", "Bob", "Cy"])
    event.play({bob: 10, cy: 0})
    before = event.page()
    event.begin(ann, cy)
    host.clock.shift(5)
    host.restart(how, grace=NO_GRACE)
    page = event.page()
    assert (page["matches"][:2], page["standings"]) == (before["matches"][:2], before["standings"])
    assert page["matches"][2]["due"] > before["matches"][2]["due"] + 3600
    event.play({host.sign_in("Ann"): 10, host.sign_in("Cy"): 0})
    event.wait_for_close()
    assert event.standings("place") == [("Cy", 1), ("Ann", 2), ("Bob", 3)]
    assert_each_game_had_its_own_maze(event)


def test_a_bot_that_plays_a_whole_event_comes_back_after_a_crash(host, start_bot):
    event = host.create("knockout", roster=["Ann", "Ace"], bots="yes")
    bot = start_bot(host.address, "--event", event.id, "--name", "Ace", "--all")
    bot.event("room")
    host.restart(listen=host.address)
    event.play({host.sign_in("Ann"): None})
    assert bot.result()["place"] == 1


def test_an_event_whose_close_passed_in_an_outage_closes_at_the_start(host):
    event = host.create()
    event.begin(host.sign_in("Ann"))
    host.server.stop(signal.SIGKILL)
    host.clock.shift(3)
    host.start()
    secret = event.wait_for_close()["secret"]
    host.restart()
    assert event.verified_bundle()["secret"] == secret


@pytest.mark.parametrize("way_out", ["forfeit", "leave", "bye"])
def test_an_attempt_counts_from_go_however_one_quits(host, way_out):
    event = host.create(attempts=1)
    event.begin(host.sign_in("Ann")).send(way_out)
    event.wait_until(lambda _: column(event.runs(), "status") == ["unfinished"])
    host.restart(signal.SIGTERM)
    assert event.refusal(host.sign_in("Ann")) == "cannot_play"


def test_leaving_in_the_countdown_costs_nothing(host):
    event = host.create(attempts=1, rules={"countdown": 60})
    ann = event.enter(host.sign_in("Ann"))
    ann.expect("room", phase="countdown")
    ann.leave()
    assert ann.get("event", event=event.id)["summary"]["attempts_left"] == 1


def test_two_connections_cannot_play_one_attempt(host):
    event = host.create(attempts=1)
    first, second = event.begin(host.sign_in("Ann")), host.sign_in("Ann")
    assert event.refusal(second) == "already_playing"
    assert second.refusal("join", {"code": first.code, "spectate": True}) == "event_room"
    assert first.refusal("restart") == "event_room"
    resumed = host.dial().hello(session=first.welcome["session"])
    resumed.expect("go")
    assert first.last_words() == "replaced"
    finish({resumed: 0})
    assert event.refusal(second) == "cannot_play"
    assert column(event.runs(), "status") == ["finished"]


def facts_on_disk(host):
    with closing(sqlite3.connect(host.data / "records.db")) as database:
        return database.execute("SELECT count(*) FROM event_facts").fetchone()[0]


def test_on_a_full_disk_an_attempt_counts_and_the_secret_waits_until_it_is_saved(host):
    event, ann = host.create(), host.sign_in("Ann")
    pid = host.server.process.pid
    usual = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    full = (host.data / "records.db-wal").stat().st_size, usual[1]
    resource.prlimit(pid, resource.RLIMIT_FSIZE, full)
    assert "disk" in event.play({ann: 0})["unsaved"]
    assert "disk" in complaint_of("event", "create", host.address, host.event_file(),
                                  *host.token_file)
    assert "not yet saved" in complaint_of(*event.ruling("close"))
    assert "secret" not in event.page() and ann.get("events")["total"] == 1

    resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)
    event.wait_for_close()
    host.restart()
    assert event.verified_bundle()["standings"][0]["total_ms"] == ann.stamp


def test_a_finish_under_a_locked_database_is_saved_later(host):
    event = host.create()
    ann = event.begin(host.sign_in("Ann"))
    before = facts_on_disk(host)
    with closing(sqlite3.connect(host.data / "records.db")) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        assert finish({ann: 0})["unsaved"]
    event.wait_until(lambda _: facts_on_disk(host) > before)
    host.restart()
    assert event.standings("total_ms") == [("Ann", ann.stamp)]
