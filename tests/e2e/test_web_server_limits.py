"""Crowds, floods and slow callers on the web, none of which may hurt the game."""
import re
import resource
import socket
import sqlite3
import struct
import sys
from collections import Counter
from contextlib import closing, contextmanager

import pytest

from programs import wait_for
from server_settings import reload
from usage import cpu_seconds_of, descriptors_of
from web import fetch, metrics_of, request_for, upgrade_headers
from wire import EAST, SOUTH, maze, start_race, token_for

needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")


@pytest.fixture
def server(web_server):
    return web_server


def refusal_of(reply):
    assert reply.headers["Retry-After"] == "1"
    return reply.status, reply.json()["code"]


def reset(caller):
    caller.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    caller.close()


def sample(caller, name):
    """A metric, on a connection that is open already."""
    found = re.search(rf"^mazerace_{re.escape(name)} (\S+)", caller.fetch("/metrics").body.decode(),
                      re.MULTILINE)
    return float(found[1])


@pytest.mark.server("--max-connections", 1, "--max-web-connections", 2)
def test_the_web_and_the_game_are_full_apart(server, call, connect):
    first, second = call(server), call(server)
    assert refusal_of(fetch(server, "/")) == (503, "server_full")
    connect()
    assert first.fetch("/api/rooms").status == 200
    second.close()
    wait_for(lambda: fetch(server, "/").status == 200, "room for another")


@pytest.mark.tsan
def test_one_address_is_limited_and_a_reload_applies(start_server, call, dial_to, tmp_path):
    ini = tmp_path / "server.ini"
    ini.write_text("max-per-address = 2")
    server = start_server("--http", 0, "--config", ini)
    assert [call(server).fetch("/").status for _ in range(3)] == [200] * 3
    reload(server, ini, "max-per-address = 2\nlimit-loopback = yes\naddress-rate = 3/h")
    first, second = call(server), call(server)
    assert refusal_of(fetch(server, "/")) == (429, "too_many_connections")
    assert [first.fetch("/").status for _ in range(3)] == [200] * 3
    assert refusal_of(second.fetch("/")) == (429, "too_many_requests")
    dial_to(server).hello().create()
    first.close(), second.close()
    wait_for(lambda: refusal_of(fetch(server, "/")) == (429, "too_many_requests"), "the refusal")


@pytest.mark.server("--limit-loopback", "--connect-rate", "2/h")
def test_browsers_do_not_spend_the_rate_for_connecting(server, call, connect):
    caller = call(server)
    assert [caller.fetch("/api/rooms").status for _ in range(12)] == [200] * 12
    assert connect().welcome["guest"]


def test_few_descriptors_are_shared_out(start_server, call, dial_to):
    server = start_server("--http", 0, preexec_fn=lambda: resource.setrlimit(
        resource.RLIMIT_NOFILE, (128, 128)))
    for_game, for_web = map(int, re.findall(r"leaves room for (\d+)", server.errors()))
    assert {call(server).fetch("/healthz").status for _ in range(for_web)} == {200}
    for _ in range(for_game):
        dial_to(server).hello()
    assert refusal_of(fetch(server, "/")) == (503, "server_full")


@pytest.mark.server("--max-web-connections", 50)
def test_a_flood_is_slowed_and_monitoring_goes_on(server, call):
    flooders, monitor = [call(server) for _ in range(20)], call(server)
    statuses = Counter()

    def is_refused():
        statuses.update(caller.reply().status for caller in [f.ask("/nothing") for f in flooders])
        return statuses[429]
    wait_for(is_refused, "a refusal")
    assert statuses[404] >= 400
    assert {monitor.fetch("/healthz").status for _ in range(30)} == {200}
    assert flooders[-1].fetch("/healthz").status == 200


@pytest.mark.tsan
def test_two_hundred_browsers_open_the_home_page_at_once(server, call, sign_in):
    ann = sign_in("Ann").begin_trial()
    ann.finish()
    run = ann.expect("results")["run"]
    browsers = [call(server) for _ in range(200)]
    for paths in (["/"], ["/api/boards", "/api/events", "/api/board?day=today", "/api/rooms"],
                  [f"/api/runs/{run}/playback", "/api/history?name=Ann"]):
        for number, browser in enumerate(browsers):
            browser.ask(paths[number % len(paths)])
        assert {browser.reply().status for browser in browsers} == {200}


@contextmanager
def stuck_store(data, dial):
    """Each claim of a name waits 2 s for the lock. The queries keep them from sharing that wait."""
    with closing(sqlite3.connect(data / "records.db", isolation_level=None)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        guest = dial().hello()
        for number in range(10):
            claimer = dial()
            claimer.knock()
            claimer.send("hello", {"version": 1, "name": f"N{number}", "token": token_for(number)})
            guest.send("get_boards", {})
            guest.catch_up()
        yield


@pytest.mark.server("--hello-timeout", 600)
def test_heavy_requests_wait_apart_from_light_ones(server, call, data, dial):
    monitor = call(server)
    with stuck_store(data, dial):
        wait_for(lambda: sample(monitor, "store_queue_jobs") > 0, "the claims")
        callers = [call(server).ask(f"/api/runs/{'0' * 26}/playback") for _ in range(20)]
        wait_for(lambda: sample(monitor, "web_waiting_requests") == 18, "the queue to fill")
        assert monitor.fetch("/api/rooms").status == 200
    assert {caller.reply().status for caller in callers} == {404}


@pytest.mark.server("--max-web-connections", 80, "--hello-timeout", 600)
def test_few_requests_reach_a_slow_store_and_the_queue_is_bounded(server, call, data, dial):
    monitor = call(server)
    with stuck_store(data, dial):
        wait_for(lambda: sample(monitor, "store_queue_jobs") > 0, "the claims")
        callers = [call(server).ask("/api/boards") for _ in range(16 + 40)]
        wait_for(lambda: sample(monitor, "web_waiting_requests") == 40, "the queue to fill")
        assert refusal_of(fetch(server, "/api/boards")) == (503, "server_busy")
        assert sample(monitor, "store_queue_jobs") <= 20 + 16
        for caller in callers[::2]:
            reset(caller)
    assert {caller.reply().status for caller in callers[1::2]} == {200}


@pytest.mark.server("--hello-timeout", 1)
def test_a_request_waits_only_so_long(server, call, data, dial):
    with stuck_store(data, dial):
        wait_for(lambda: metrics_of(server)["store_queue_jobs"] > 0, "the claims")
        callers = [call(server).ask("/api/boards") for _ in range(17)]
        assert refusal_of(callers[-1].reply()) == (503, "server_busy")
    assert fetch(server, "/api/boards").status == 200


@pytest.mark.tsan
@pytest.mark.server("--hello-timeout", 1)
def test_silent_idle_and_dripping_connections_are_closed(server, call):
    silent, idle, dripping, dripping_later = (call(server) for _ in range(4))
    idle.fetch("/"), dripping_later.fetch("/")
    for caller in dripping, dripping_later:
        caller.socket.sendall(b"GET / HTTP/1.1\r\nCookie: ")

    def is_cut_off(caller):
        try:
            caller.socket.sendall(b"x")
        except ConnectionError:
            return True
    wait_for(lambda: all([is_cut_off(dripping), is_cut_off(dripping_later)]), "the close")
    assert silent.is_closed_by_server() and idle.is_closed_by_server()
    assert metrics_of(server)['web_drops_total{reason="idle"}'] == 4


@pytest.fixture
def large_download(sign_in):
    """The path of a response that no socket takes at once."""
    ann = sign_in("Ann").create(maze={**maze(256), "algorithm": "binary-tree"})
    start_race(ann)
    ann.walk([SOUTH if ann.walls[ann.cell] & EAST else EAST])
    ann.send("forfeit")
    return f"/api/runs/{ann.expect('results')['run']}/playback"


@pytest.mark.tsan
@pytest.mark.server("--max-total-output", "256K", "--hello-timeout", 600)
def test_responses_share_a_budget(server, call, large_download):
    whole = fetch(server, large_download).body
    hoarders = [call(server, receive_buffer=2048).ask(large_download) for _ in range(6)]
    wait_for(lambda: metrics_of(server)['web_drops_total{reason="stalled"}'] > 0, "a drop")
    assert call(server, receive_buffer=2048).fetch(large_download).body == whole
    assert metrics_of(server)["web_queued_bytes"] <= 256 * 1024
    assert hoarders[0].is_closed_by_server()


@pytest.mark.server("--hello-timeout", 1)
def test_a_response_that_is_not_read_is_given_up(server, call, large_download):
    call(server, receive_buffer=2048).ask(large_download)
    wait_for(lambda: metrics_of(server)['web_drops_total{reason="stalled"}'] == 1, "the drop")
    assert metrics_of(server)["web_queued_bytes"] == 0


@pytest.mark.server("--max-total-output", "72K")
def test_a_response_beyond_the_whole_budget_is_refused(server, large_download):
    reply = fetch(server, large_download)
    assert reply.status == 422 and "max-total-output" in reply.json()["message"]


@needs_proc
def test_stalled_callers_who_go_on_talking_cost_no_cpu(server, call, large_download):
    talker, half_closed = (call(server, receive_buffer=2048).ask(large_download) for _ in range(2))
    talker.socket.recv(1), half_closed.socket.recv(1)
    talker.ask("/")
    half_closed.socket.shutdown(socket.SHUT_WR)
    monitor = call(server)
    before, first = cpu_seconds_of(server.process.pid), sample(monitor, "loop_lag_seconds_count")
    wait_for(lambda: sample(monitor, "loop_lag_seconds_count") > first + 2, "a second to pass")
    assert cpu_seconds_of(server.process.pid) - before < 0.5  # A loop that spins takes it all.


@pytest.mark.tsan
@needs_proc
def test_callers_may_vanish_at_any_point(server, call, gather, large_download):
    ann, = gather(1)
    before = descriptors_of(server.process.pid)
    live = request_for(f"/live?room={ann.code}", headers=upgrade_headers())
    for request in live, request_for("/api/boards"), request_for(large_download), request_for("/"):
        for sent, read in (b"", 0), (request[:20], 0), (request, 0), (request, 1), (request * 2, 1):
            for leave in reset, lambda caller: caller.close():
                caller = call(server, receive_buffer=2048)
                caller.socket.sendall(sent)
                caller.socket.recv(read) if read else None
                if sent == request[:20]:
                    # A close that arrives with half a request is only found by the timeout.
                    fetch(server, "/healthz")
                leave(caller)
    wait_for(lambda: descriptors_of(server.process.pid) == before, "the sockets to close")
    metrics = metrics_of(server)
    assert metrics["web_spectators"] == metrics["web_queued_bytes"] == 0
    assert fetch(server, large_download).status == 200
