"""Several servers on one PostgreSQL are one community."""
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from cluster import keep_alive
from events import finish
from programs import SERVER, complaint_of, json_of, output_of, wait_for
from records import ranking_on, verified
from test_rating_clients import wait_for_go
from tmux import STEPPING, maze_of
from web import fetch, metrics_of
from wire import column, start_race, token_for

pytest_plugins = ["tmux"]
WEB = ["--http", "127.0.0.1:0"]


def test_two_terminals_enter_by_different_servers_and_race(cluster, terminal):
    one, two = cluster.start_all(2)
    ann = terminal("join", one.address, "--name", "Ann", *STEPPING, "--create", *maze_of("4x4"),
                   "--countdown", 0)
    bob = terminal("join", two.address, "--name", "Bob", *STEPPING, "--room", ann.room_code())
    for player in ann, bob:
        player.expect("Racers: 2", without=["econnect"])
    ann.press("g")
    for player in ann, bob:
        player.expect("give up")
        player.finish()
    bob.expect("Results")
    for name in "Ann", "Bob":
        assert len(json_of("history", two.address, "--name", name)) == 1


def test_a_room_is_found_the_moment_it_opens_and_boards_are_shared(cluster):
    one, two = cluster.start_all(2)
    bob = cluster.sign_in(two, "Bob")
    ann = cluster.sign_in(one, "Ann").create(private=True, password="sesame")
    assert bob.refusal("join", {"code": ann.code.lower()}) == "password_needed"
    assert bob.join(ann.code, password="sesame").at == one.address
    start_race(ann, bob)
    results = finish({ann: 0, bob: 30})
    cy = cluster.sign_in(two, "Cy")
    assert ranking_on(cy, results["board"]) == [(1, "Ann"), (2, "Bob")]
    assert cy.refusal("join", {"code": "AAAAAA"}) == "no_such_room" and cy.at == two.address


def test_a_name_claimed_on_both_at_once_has_one_owner(cluster, dial_to):
    servers = cluster.start_all(2)

    def claim(caller, name):
        caller.send("hello", {"version": 1, "name": name, "token": token_for(f"{id(caller)}")})
        kind, fields = caller.receive()
        return fields["code"] if kind == "error" else "guest" if fields["guest"] else "owner"

    with ThreadPoolExecutor(2) as threads:
        for number in range(25):
            outcomes = threads.map(claim, [*map(dial_to, servers)], [f"Name{number}"] * 2)
            assert sorted(outcomes) == ["name_taken", "owner"]
    assert cluster.count_of("players") == 25


def test_the_lobby_has_everyones_rooms_names_and_chat(cluster):
    one, two = cluster.start_all(2, *WEB)
    ann = cluster.sign_in(one, "Ann").create()
    cluster.sign_in(one, "Hermit").create(private=True)
    bob, cy = cluster.sign_in(two, "Bob"), cluster.sign_in(one, "Cy")

    def listed():
        bob.send("list")
        return column(bob.expect("rooms")["rooms"], "code")
    keep_alive([ann], lambda: listed() == [ann.code], "the room")
    assert column(fetch(two, "/api/rooms").json(), "code") == [ann.code]
    names = {"Ann", "Bob", "Cy"}
    keep_alive([ann], lambda: names <= {*column(bob.get("online")["players"], "name")}, "the names")
    cy.send("lobby_say", {"text": "anyone?"})
    assert bob.expect("lobby_chat", name="Cy")["text"] == "anyone?"
    ann.leave()
    wait_for(lambda: listed() == [] or time.sleep(0.1), "the room to go")


def test_a_client_that_cannot_follow_is_told_the_address_and_resumes_anywhere(cluster, dial_to):
    one, two = cluster.start_all(2)
    ann = dial_to(one).hello("Ann").create()
    bob = dial_to(two).hello("Bob")
    bob.send("join", {"code": ann.code})
    error = bob.expect("error", code="elsewhere", about="join", address=one.address)
    assert one.address in error["message"] and bob.all_of("servers") == []
    start_race(ann)
    cluster.wait_until_saved(ann.code)
    back = dial_to(two).hello(session=ann.welcome["session"])
    back.expect("go")
    back.finish()
    assert verified(two, back.expect("results")["run"])


def test_only_a_server_may_speak_for_a_client(cluster, dial_to):
    one, = cluster.start_all(1)
    caller = dial_to(one)
    token = (one.data / "admin.token").read_text().strip()
    caller.send("relayed", {"token": token, "address": "192.0.2.1", "ssh": True, "nonce": "",
                            "fingerprint": "", "ssh_key": bytes(32)})
    assert caller.last_words() == "forbidden"


def test_a_relay_is_never_refused_for_the_rate_of_its_server(cluster, dial_to):
    """Its client would otherwise go on under that server's address."""
    one = cluster.start("--limit-loopback", "--address-rate", "1/1h")
    callers = [dial_to(one) for _ in range(2)]
    for caller in callers:
        caller.send("relayed", {"token": "wrong", "address": "192.0.2.1", "nonce": "",
                                "fingerprint": ""})
        assert caller.expect("error")["code"] == "forbidden"


def test_new_rooms_and_players_go_where_there_is_space(cluster):
    small = cluster.start("--max-rooms", 1, "--max-connections", 3)
    large = cluster.start()
    cluster.wait_until_known(small, large)
    places = [cluster.sign_in(small, name).create().at for name in ("Ann", "Bob")]
    assert places == [small.address, large.address]
    idlers = [cluster.dial(small).hello() for _ in range(3)]
    assert idlers[-1].at == large.address


def test_quick_racers_meet_whichever_server_they_ask(cluster):
    racers = [cluster.sign_in(server, name)
              for server, name in zip(cluster.start_all(3)[::-1], ("Ann", "Bob", "Cy"))]
    for racer in racers:
        racer.send("quick")
    assert len({racer.expect("room")["code"] for racer in racers}) == 1


def test_the_rated_queue_runs_across_three_servers(cluster, start_bot):
    servers = cluster.start_all(3)
    bots = [start_bot(server.address, "--rated", "--name", f"Bot{number}")
            for number, server in enumerate(servers[1:])]
    ann, bob = cluster.sign_in(servers[1], "Ann"), cluster.sign_in(servers[2], "Bob")
    for player in ann, bob:
        player.send("queue")
        player.expect("queued")
    wait_for_go(ann, bob)
    finish({ann: None, bob: None})
    assert len({bot.result()["run"] for bot in bots}) == 1
    for server in servers:
        assert column(json_of("ratings", server.address, "--bots"), "games") == [1, 1]


def test_an_event_runs_across_three_servers(cluster, start_bot):
    servers = cluster.start_all(3)
    names = ["Ace", "Bee", "Cat", "Dot"]
    event = cluster.host(servers[1]).create("knockout", roster=names[:3], bots="yes")
    event.host = cluster.host(servers[2])
    output_of(*event.ruling("add", "Dot"))
    bots = [start_bot(servers[number % 3].address, "--event", event.id, "--all", "--name", name,
                      "--strategy", "wall-follower" if number else "optimal")
            for number, name in enumerate(names)]
    assert [bot.wait() for bot in bots] == [0] * 4
    for server in servers:
        event.host = cluster.host(server)
        event.wait_for_close()
        assert event.verified_bundle()["standings"][0]["name"] == "Ace"


def test_a_bracket_is_seeded_by_a_qualifier_on_another_server_and_can_be_deleted(cluster):
    one, two = cluster.start_all(2)
    qualifier = cluster.host(one).create()
    bracket = cluster.host(two).create("knockout", qualifier=qualifier.id, qualify=2)
    for name, late_ms in ("Ann", 30), ("Bob", 0):
        qualifier.play({cluster.sign_in(two, name): late_ms})
    qualifier.close()
    bracket.wait_until(lambda page: column(page["standings"], "name") == ["Bob", "Ann"])
    bracket.host = cluster.host(one)
    output_of(*bracket.ruling("delete"))
    wait_for(lambda: column(json_of("event", "list", one.address), "id") == [qualifier.id],
             "it to go")


def test_bans_roles_renames_and_announcements_reach_every_server(cluster, dial_to):
    one, two = cluster.start_all(2)
    ann, bob, cy, dee = (cluster.sign_in(two, name) for name in ("Ann", "Bob", "Cy", "Dee"))
    for words in (("grant", "Ann", "moderator"), ("ban", "Bob", "spam"), ("kick", "Cy"),
                  ("rename", "Dee", "Di"), ("mute", "Di"), ("announce", "Cup at six")):
        output_of(*cluster.admin(one, *words))
    assert (bob.last_words(), cy.last_words()) == ("banned", "kicked")
    assert dee.expect("renamed")["name"] == "Di"
    assert ann.expect("announcement")["text"] == "Cup at six"
    assert dee.refusal("lobby_say", {"text": "hello"}) == "muted"
    assert cluster.sign_in(two, "Ann").welcome["role"] == "moderator"
    for words in ("unban", "Bob"), ("announce", "Done"):
        output_of(*cluster.admin(one, *words))
    ann.expect("announcement", text="Done")
    assert [fields["text"] for fields in ann.all_of("announcement")] == ["Cup at six", "Done"]
    bob = cluster.sign_in(two, "Bob").create()
    output_of(*cluster.admin(one, "close-room", bob.code))
    assert bob.expect("left")["code"] == "closed"


def test_the_status_and_the_metrics_show_each_server(cluster):
    one, two = cluster.start_all(2, *WEB)
    ann = cluster.sign_in(two, "Ann").create()
    asked = ["admin", one.address, "--token-file", two.data / "admin.token", "status"]
    keep_alive([ann], lambda: column(json_of(*asked)["servers"], "rooms") == [0, 1], "the room")
    assert column(json_of(*asked)["servers"], "address") == [one.address, two.address]
    assert two.address in output_of(*asked)
    metrics = metrics_of(one)
    assert metrics[f'cluster_rooms{{server="{two.address}"}}'] == 1
    assert {f'cluster_up{{server="{server.address}"}}' for server in (one, two)} <= set(metrics)


def test_two_servers_cannot_have_one_address(cluster):
    one, = cluster.start_all(1)
    said = complaint_of("--database", cluster.database.url, "--listen", "127.0.0.1:0",
                        "--server-address", one.address, program=SERVER)
    assert "--server-address" in said
    cluster.sign_in(one, "Ann").run_trial()


@pytest.mark.parametrize("query", ["room={code}", "name=ann&deltas=1"])
def test_a_web_spectator_watches_a_room_on_another_server(cluster, watch_live, query):
    one, two = cluster.start_all(2, *WEB)
    ann = cluster.sign_in(one, "Ann").begin_trial()
    cluster.wait_until_saved(ann.code)
    live = watch_live(two, query.format(code=ann.code))
    assert live.expect("room")["code"] == ann.code
    ann.finish()
    assert live.expect("results")["run"] == ann.expect("results")["run"]
    live.expect("delta" if "deltas" in query else "room")
    live.close()
    keep_alive([ann], lambda: metrics_of(two)['connections{kind="terminal"}'] == 0,
               "the relay to end")
