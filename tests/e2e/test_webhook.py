"""The webhook, against a local server that is slow, fails, redirects and answers 429."""
import json
import os
import queue
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import pytest

from events import Host
from programs import BUILD, PATIENCE, SERVER, output_of, run

EASY = {"maze": {"preset": "easy"}}
SECRET = "s3cr3t-path"


class Post(NamedTuple):
    at: float
    path: str
    body: dict


class Receiver(ThreadingHTTPServer):
    """Gives each post the next of `answers`: a status with headers, or None for no answer."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/{SECRET}"
        self.posts, self.answers, self.closing = queue.Queue(), [], threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.02]).start()

    def next(self):
        return self.posts.get(timeout=PATIENCE)

    def text(self):
        return self.next().body["content"]

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        assert self.headers["Content-Type"] == "application/json"
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        answer = self.server.answers.pop(0) if self.server.answers else (204, {})
        self.server.posts.put(Post(time.monotonic(), self.path, body))
        if not answer:
            self.server.closing.wait()
            return
        self.send_response(answer[0])
        for header in answer[1].items():
            self.send_header(*header)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def receiver(cleanup, monkeypatch):
    monkeypatch.setitem(os.environ, "no_proxy", "*")
    receiver = Receiver()
    cleanup.callback(receiver.close)
    return receiver


@pytest.fixture
def start(receiver, start_server):
    return lambda *more, **options: start_server(
        "--webhook", receiver.url, "--http", "127.0.0.1:0", "--web-url", "https://maze.example.org",
        *more, **options)


@pytest.fixture
def server(start, request):
    mark = request.node.get_closest_marker("server")
    return start(*mark.args if mark else ())


@pytest.fixture
def set_record(sign_in):
    """Each call is on a board of its own, and slow enough for a person."""
    allowances = iter(range(5000, 0, -1))
    return lambda name: sign_in(name).run_trial(600, lag_allowance_ms=next(allowances), **EASY)


@pytest.mark.quick
@pytest.mark.tsan
def test_only_a_new_first_place_of_a_person_is_posted(receiver, sign_in, connect):
    first = sign_in("Ann").run_trial(900, **EASY)
    post = receiver.next()
    assert post.path == f"/{SECRET}" and post.body["allowed_mentions"] == {"parse": []}
    assert post.body["content"] == (
        "New record by Ann: 0:01.200\n"
        "First sight: easy (solo, pace 10 ms, no fog, allowance 5000 ms)"
        f"\nhttps://maze.example.org/#/run/{first['run']}")
    sign_in("Tied").run_trial(900, **EASY)
    connect("Guest").run_trial(600, **EASY)
    sign_in("Robot", bot=True).run_trial(**EASY)
    sign_in("Alone").run_trial()  # Nobody else has played this maze.
    sign_in("Bob").run_trial(800, **EASY)
    assert receiver.text().startswith("New record by Bob: 0:01.100")


@pytest.mark.parametrize("name", ["@everyone <@1>", "[x](http://a.b)", "**a** `b` \\", "a.gg :v:"])
def test_a_name_stays_text(receiver, set_record, name):
    set_record(name)
    shown = re.match("New record by (.*): 0", receiver.text())[1]
    assert re.sub(r"\\(.)", r"\1", shown) == name
    assert not re.search(r"[@<>\[\]*`\\/]|[.:][a-z]", re.sub(r"\\.", "", shown))


@pytest.mark.tsan
@pytest.mark.server("--webhook-timeout", 1)
def test_slowness_and_failure_are_tried_again_in_order(receiver, set_record):
    receiver.answers = [None, (500, {})]
    set_record("Ann")
    set_record("Bob")
    assert [receiver.text().split()[3] for _ in range(4)] == ["Ann:"] * 3 + ["Bob:"]


def test_a_429_is_waited_out(receiver, set_record):
    receiver.answers = [(429, {"Retry-After": "2"})]
    set_record("Ann")
    refused, again = receiver.next(), receiver.next()
    assert again.body == refused.body and again.at - refused.at >= 1.99


@pytest.mark.parametrize("status, tries", [(503, 5), (404, 1), (307, 1)])
def test_a_post_is_given_up_and_never_redirected(server, receiver, set_record, status, tries):
    receiver.answers = [(status, {"Location": f"{receiver.url}/elsewhere"})] * tries
    set_record("Ann")
    set_record("Bob")
    posts = [receiver.next() for _ in range(tries + 1)]
    assert [post.body["content"].split()[3] for post in posts] == ["Ann:"] * tries + ["Bob:"]
    assert {post.path for post in posts} == {f"/{SECRET}"}
    assert f"given up: it answered with the status {status}" in server.errors()
    assert SECRET not in server.errors()


@pytest.mark.tsan
@pytest.mark.server("--webhook-timeout", 60)
def test_a_receiver_that_hangs_holds_up_no_game_and_no_stop(server, receiver, set_record):
    receiver.answers = [None]
    set_record("Ann")
    receiver.next()
    assert set_record("Bob")["run"]
    assert server.stop() == 0
    assert server.errors().count("given up") == 2


def test_an_events_start_and_results_are_posted_once(receiver, start, dial_to, sign_in_to,
                                                     wall_clock, data, tmp_path):
    host = Host(start, dial_to, sign_in_to, wall_clock, data, tmp_path)
    event = host.create(opens="+1h")
    host.restart()
    assert receiver.posts.empty()
    wall_clock.shift(1)
    assert receiver.text().startswith("Now open: Cup (time attack), until 20")
    host.restart()
    ann = host.sign_in("Ann")
    ann.send("event_play", {"event": event.id})
    ann.expect("room")
    ann.send("ready", {"ready": True})
    ann.expect("go")
    ann.finish()
    ann.expect("results")
    output_of(*event.ruling("close"))
    assert re.fullmatch(
        rf"The results of Cup\nPlace 1: Ann, 0:00\.\d+\n.*/#/event/{event.id}", receiver.text())
    host.restart()
    host.create(name="Next")
    assert receiver.text().startswith("Now open: Next")


def test_an_unlisted_event_posts_nothing(receiver, start, dial_to, sign_in_to, wall_clock, data,
                                         tmp_path):
    host = Host(start, dial_to, sign_in_to, wall_clock, data, tmp_path)
    event = host.create(unlisted="yes")
    event.play({host.sign_in("Ann"): 600})
    event.close()
    event.wait_for_close()
    host.create(name="Next")
    assert receiver.text().startswith("Now open: Next")


def test_results_have_new_names_and_nobody_who_is_disqualified(
        receiver, start, dial_to, sign_in_to, wall_clock, data, tmp_path):
    host = Host(start, dial_to, sign_in_to, wall_clock, data, tmp_path)
    event = host.create("swiss", roster=["Ann", "Bob"])
    host.sign_in("Ann")
    output_of(*host.admin("rename", "Ann", "Anna"))
    output_of(*event.ruling("disqualify", "--person", "Bob", "--reason", "a script"))
    assert receiver.text().startswith("Now open")
    assert receiver.text().splitlines()[1:-1] == ["Place 1: Anna, 1 win"]


def test_its_address_is_never_shown():
    for url, status in (f"https://example.org/{SECRET}", 0), (f"ftp://example.org/{SECRET}", 2):
        done = run("--webhook", url, "--check-config", program=SERVER)
        assert done.returncode == status and SECRET not in done.stdout + done.stderr


@pytest.mark.needs("mazerace-server-without-web", programs=False)
def test_a_server_without_libcurl_says_what_to_install():
    done = run("--webhook", "https://example.org/", "--check-config",
               program=BUILD / "tests" / "mazerace-server-without-web")
    assert done.returncode == 1 and "libcurl4-openssl-dev" in done.stderr
