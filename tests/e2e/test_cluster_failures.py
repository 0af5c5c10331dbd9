"""A cluster's races and events through a server's death, freeze, partition and upgrade, and through
the database's restart."""
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from cluster import keep_alive, kill
from events import facts
from programs import brisk, json_of, wait_for
from records import ranking_on, time_of, verified
from test_outages import send_all
from web import fetch
from wire import DAILY, column, start_race

AFRESH = "it starts afresh"


def freeze(server):
    server.process.send_signal(signal.SIGSTOP)


def thaw(server):
    server.process.send_signal(signal.SIGCONT)


def unplug(server):
    for cable in server.cables:
        cable.unplug()


def plug(server):
    for cable in server.cables:
        cable.plug()


def wait_until_back(server):
    server.wait_for_line(f"listening on {server.address}")


def end_lease(cluster, server):
    """As if the server had been silent for a minute."""
    wait_for(lambda: not cluster.database.query(
        "UPDATE servers SET seen = now() - interval '1 min'"
        f" WHERE address = '{server.address}' RETURNING id"), "the lease to end")


def start_two_bots(cluster, start_bot, owner, other):
    """They are in mid-race, and it has been saved."""
    first = start_bot(owner, "--create", "--name", "Ace", "--players", 2, *brisk(20, step_ms=20))
    code = first.event("room")["code"]
    second = start_bot(other, "--room", code, "--name", "Bee")
    cluster.wait_until_saved(code)
    return code, (first, second)


def assert_at_par(bots, server):
    results = [bot.result() for bot in bots]
    assert column(results, "time_ms") == column(results, "par_ms")
    assert column(verified(server, results[0]["run"])["players"], "place") == [1, 1]


@pytest.mark.parametrize("fail, mend", [(kill, None), (freeze, thaw), (unplug, plug)],
                         ids=["kill", "freeze", "partition"])
def test_a_race_goes_on_elsewhere_and_its_racers_find_it(cluster, start_bot, fail, mend):
    doomed, heir = cluster.start_on_cables(), cluster.start()
    cluster.wait_until_known(doomed, heir)
    _, bots = start_two_bots(cluster, start_bot, doomed.cables[0].address, heir.address)
    fail(doomed)
    assert_at_par(bots, heir)
    if mend:
        wait_for(lambda: cluster.count_of("servers") == 1, "the lease to end")
        mend(doomed)
        wait_until_back(doomed)
        assert AFRESH in doomed.errors()
    assert (cluster.count_of("games"), cluster.count_of("runs")) == (1, 2)


@pytest.mark.parametrize("fail, mend", [(freeze, thaw), (unplug, plug)],
                         ids=["freeze", "partition"])
def test_a_server_that_comes_back_writes_nothing_for_what_it_lost(cluster, fail, mend):
    """Each racer finishes on both servers, and faster on the old one."""
    doomed, heir = cluster.start_on_cables(), cluster.start()
    cluster.wait_until_known(doomed, heir)
    event = cluster.host(doomed).create(attempts=1)
    ann, bob = event.begin(cluster.sign_in(doomed, "Ann")), cluster.sign_in(doomed, "Bob")
    bob.begin_trial()
    for racer in ann, bob:
        cluster.wait_until_saved(racer.code)
    fail(doomed)
    for racer in ann, bob:
        send_all(racer)
    wait_for(lambda: cluster.owner_of(bob.code) == heir.address, "the takeover")
    mend(doomed)
    wait_until_back(doomed)
    assert cluster.count_of("games") == 0
    for racer in ann, bob:
        racer = cluster.resume(doomed, racer)
        assert racer.at == heir.address
        par_ms = racer.expect("go")["par_ms"]
        racer.finish(late_ms=500)
        results = racer.expect("results")
        assert time_of(results) == par_ms + 500 and results["run"]
    event.host = cluster.host(heir)
    event.close()
    ended, = facts(event.verified_bundle(), "ended")
    assert ended["racers"][0]["time_ms"] == ann.go["par_ms"] + 500
    assert cluster.database.query("SELECT time_ms FROM runs") == [(par_ms + 500,)]


def test_a_final_place_outlives_its_server(cluster):
    one, two = cluster.start_all(2)
    ann = cluster.sign_in(one, "Ann").create(lag_allowance_ms=500)
    bob = cluster.sign_in(two, "Bob").join(ann.code)
    start_race(ann, bob)
    ann.finish()
    shown = bob.expect("standings", lambda fields: fields["standings"][0]["final"])["standings"]
    kill(one)
    bob = cluster.resume(two, bob)
    assert bob.expect("go")["standings"][0] == shown[0]
    assert cluster.sign_in(two, "Cy").join(ann.code, spectate=True).at == two.address


def test_a_takeover_writes_only_its_own_rooms_and_each_journal_once(cluster):
    one, two = cluster.start_all(2)
    ann, bob = cluster.sign_in(one, "Ann").begin_trial(), cluster.sign_in(two, "Bob").create()
    cluster.wait_until_saved(ann.code)
    wait_for(lambda: cluster.count_of(f"rooms WHERE code = '{bob.code}' AND state IS NOT NULL"),
             "the room to be saved")
    cluster.database.query(
        "CREATE TABLE deleted (code text);"
        "CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS"
        " 'BEGIN INSERT INTO deleted VALUES (old.code); RETURN NULL; END';"
        "CREATE TRIGGER note AFTER DELETE ON rooms FOR EACH ROW WHEN (old.state IS NOT NULL)"
        " EXECUTE FUNCTION note()")
    assert one.stop() == 0
    assert wait_for(lambda: cluster.database.query("TABLE deleted"), "the save") == [(ann.code,)]
    kill(two)
    ann = cluster.resume(cluster.start(data=two.data, listen=two.address), ann)
    ann.expect("go")


def test_an_heir_that_cannot_save_its_takeover_leaves_the_game_whole(cluster):
    one, two = cluster.start_all(2)
    ann = cluster.sign_in(one, "Ann").begin_trial()
    cluster.wait_until_saved(ann.code)
    cluster.database.query(
        "CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE ''no''; END';"
        "CREATE TRIGGER fail BEFORE DELETE ON room_pieces FOR EACH ROW EXECUTE FUNCTION fail()")
    assert one.stop() == 0
    wait_for(lambda: "the store failed" in two.errors(), "the failure")
    kill(two)
    cluster.database.query("DROP TRIGGER fail ON room_pieces")
    again = cluster.start(data=two.data, listen=two.address)
    assert "with 1 racing" in again.errors()


def test_a_server_that_has_lost_its_lease_still_obeys_sigterm(cluster):
    """It learns of the loss only as it stops."""
    one, two = cluster.start_all(2)
    freeze(one)
    end_lease(cluster, one)
    one.process.send_signal(signal.SIGTERM)
    thaw(one)
    assert one.wait() == 0


def test_a_server_that_waits_for_a_lock_keeps_its_lease(cluster, cleanup):
    one, = cluster.start_all(1)
    ann = cluster.sign_in(one, "Ann").begin_trial()
    cleanup.enter_context(cluster.locking("games"))
    ann.finish()
    assert "not saved yet" in ann.expect("results")["unsaved"]
    for _ in range(2):
        (now,), = cluster.database.query("SELECT now()")
        keep_alive([ann], lambda: cluster.count_of(f"servers WHERE seen > '{now}'"), "a renewal")


def test_a_server_that_starts_leaves_the_others_games_alone(cluster):
    one, = cluster.start_all(1)
    event = cluster.host(one).create(attempts=1)
    ann = event.begin(cluster.sign_in(one, "Ann"))
    two = cluster.start()
    assert cluster.resume(two, ann).at == one.address
    event.close()
    assert {"interrupted", "resumed", "continued"}.isdisjoint(column(event.bundle()["log"], "kind"))


def test_a_crashed_server_that_starts_again_has_its_rooms_at_once(cluster):
    one, = cluster.start_all(1)
    ann = cluster.sign_in(one, "Ann").begin_trial()
    cluster.wait_until_saved(ann.code)
    kill(one)
    again = cluster.start(data=one.data, listen=one.address)
    assert "rooms opened again" in again.errors() and cluster.count_of("servers") == 1


def test_a_rolling_upgrade_ejects_nobody(cluster, start_bot):
    one, two = cluster.start_all(2)
    code, bots = start_two_bots(cluster, start_bot, one.address, two.address)
    assert one.stop() == 0
    one = cluster.start(data=one.data, listen=one.address)
    cluster.wait_until_known(one, two)
    assert two.stop() == 0
    assert_at_par(bots, one)


def test_the_last_server_to_stop_says_goodbye(cluster):
    one, = cluster.start_all(1)
    ann = cluster.sign_in(one, "Ann").create()
    assert one.stop() == 0 and ann.last_words() == "shutdown"
    assert (cluster.count_of("servers"), cluster.count_of("rooms")) == (0, 0)


def test_races_go_on_while_the_database_is_away_and_are_saved_when_it_returns(own_cluster):
    cluster = own_cluster
    one, two = cluster.start_all(2, "--http", "127.0.0.1:0")
    event = cluster.host(two).create()
    ann = cluster.sign_in(one, "Ann").begin_trial()
    bob = event.begin(cluster.sign_in(one, "Bob"))
    cy = cluster.sign_in(one, "Cy")
    players, leases = [ann, bob, cy], cluster.database.query("SELECT id FROM servers ORDER BY id")
    cluster.database.postgres.stop(crash=True)
    ann.finish()
    bob.finish()
    for racer in ann, bob:
        assert "not saved yet" in racer.expect("results")["unsaved"]
    assert b"database" in fetch(one, "/healthz").body
    cy.begin_trial(**DAILY).send("forfeit")
    results, = keep_alive(players, lambda: cy.all_of("results"), "the results")
    assert "not saved yet" in results["unsaved"]

    with ThreadPoolExecutor(1) as thread:
        keep_alive(players, thread.submit(cluster.database.postgres.start).done, "the database")
    saved = keep_alive(players, lambda: ann.all_of("results")[1:], "the save")[0]
    assert ranking_on(bob, saved["board"]) == [(1, "Ann")] and verified(two, saved["run"])
    keep_alive(players, lambda: fetch(one, "/healthz").body == b"ok\n", "good health")
    assert cluster.count_of("daily_attempts") == 1
    event.host = cluster.host(one)
    event.wait_until(lambda page: page["standings"] and page["standings"][0].get("place"))
    assert cluster.database.query("SELECT id FROM servers ORDER BY id") == leases


def test_no_lease_is_lost_in_a_long_outage_of_the_database(cluster):
    """Its clock has run on, as if it had been away for a minute, and one server is back first."""
    one, two = cluster.start_all(2)
    leases = cluster.database.query("SELECT id FROM servers ORDER BY id")
    freeze(two)
    cluster.database.query("UPDATE servers SET seen = seen - interval '1 min',"
                           " steady_since = steady_since - interval '1 hour'")
    wait_for(lambda: cluster.count_of("servers WHERE seen > now() - interval '30 s'"), "a renewal")
    spared = cluster.database.query("SELECT (SELECT count(*) FROM servers) = 2 OR steady_since <"
                                    " now() - interval '3 s' AND steady_since > now() - interval"
                                    f" '1 min' FROM servers WHERE id = {leases[0][0]}")
    kill(two)
    assert spared == [("t",)]


def test_a_game_begun_on_a_server_that_was_cut_off_is_still_saved(cluster):
    lonely, other = cluster.start_on_cables(), cluster.start()
    cluster.wait_until_known(lonely, other)
    ann = cluster.sign_in(lonely, "Ann")
    lonely.cables[1].unplug()
    wait_for(lambda: "cannot be reached" in lonely.errors(), "the warning")
    assert "not saved yet" in ann.run_trial()["unsaved"]
    wait_for(lambda: cluster.count_of("servers") == 1, "the lease to end")
    plug(lonely)
    wait_until_back(lonely)
    assert len(json_of("history", other.address, "--name", "Ann")) == 1


def test_a_server_that_was_cut_off_does_not_show_anothers_save_as_its_own(cluster):
    lonely, heir = cluster.start_on_cables(), cluster.start()
    cluster.wait_until_known(lonely, heir)
    ann = cluster.sign_in(lonely, "Ann").begin_trial()
    cluster.wait_until_saved(ann.code)
    lonely.cables[1].unplug()
    ann.finish()
    assert "not saved yet" in ann.expect("results")["unsaved"]
    keep_alive([ann], lambda: cluster.owner_of(ann.code) == heir.address, "the takeover")
    again = cluster.resume(heir, ann)
    again.expect("go")
    assert again.end_trial(late_ms=500)["run"]
    keep_alive([ann], lambda: not cluster.owner_of(ann.code), "the room to close")
    plug(lonely)
    assert "results" not in [kind for kind, *_ in iter(ann.receive, None)]
    wait_until_back(lonely)


def test_a_server_does_not_run_an_event_whose_log_it_could_not_read(cluster):
    """A newer release may write such a fact during an upgrade."""
    one, two = cluster.start_all(2)
    event = cluster.host(one).create()
    event.host = cluster.host(two)
    event.page()
    cluster.database.query("INSERT INTO event_facts (event, number, body)"
                           " SELECT id, (SELECT count(*) FROM event_facts), '\\xc0' FROM events;"
                           " UPDATE events SET changed = DEFAULT")
    wait_for(lambda: event.id in two.errors(), "the complaint")
    assert one.stop() == 0
    wait_for(lambda: cluster.count_of("events JOIN servers ON servers.id = server"), "the takeover")
    cluster.wait_until_known(two)
    assert event.refusal(cluster.sign_in(two, "Ann")) == "store_failed"
