"""The guide's example cluster behind a real haproxy, as `./run cluster` starts it."""
import os
import re
import signal
import socket
import subprocess
import tempfile
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import quote

import msgpack
import pytest

from certificates import TRUSTING
from cluster import Follower
from postgres import program
from programs import (BUILD, PATIENCE, ROOT, assert_no_sanitizer_report, brisk, is_running, json_of,
                      output_of, wait_for)
from ssh import Gateway
from test_web_race import keep_alive
from test_web_racing import begin, steer
from tmux import NO_WAIT, STEPPING, maze_of
from web import BINARY, Live, fetch
from wire import Wire, start_race

pytest_plugins = ["tmux"]
pytestmark = pytest.mark.needs("haproxy", "postgresql", "mazerace-ssh")
EXAMPLE = ROOT / "docs" / "examples" / "cluster"
GAME, DIRECT, WEB, SSH, OWN = 7337, 7340, 8080, 2222, 100
VISITOR = "127.0.0.7"


def free_shift():
    """How far to move the ports. They stay below those that the system hands out."""
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0")[2:])
    ports = [base + n for base in (GAME, DIRECT, WEB, SSH, GAME + OWN, WEB + OWN, SSH + OWN)
             for n in range(3)]
    for shift in range(10000 + 10 * worker, 24000, 1000):
        with suppress(OSError), ExitStack() as stack:
            for port in ports:
                stack.enter_context(socket.create_server(("127.0.0.1", port + shift)))
            return shift


class LocalCluster:
    def __init__(self, data, *command):
        self.data, self.shift, self.output = data / "cluster", free_shift(), data / "output"
        self.address, self.web = self.at(GAME).address, self.at(WEB).web
        with open(self.output, "w") as output:
            self.process = subprocess.Popen(
                [*command, "--port", str(GAME + self.shift), "--data", self.data], bufsize=0,
                stdin=subprocess.PIPE, stdout=output, stderr=output, start_new_session=True,
                # Tests in the background inherit an ignored SIGINT, which no shell can trap.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))

    def wait_until_ready(self, patience=PATIENCE):
        wait_for(lambda: "Ctrl-C" in self.said() or self.process.poll() is not None, self.said,
                 patience)
        assert self.process.returncode is None, self.said()
        wait_for(lambda: len(self.admin(2, "status")["servers"]) == 2, "both servers")
        return self

    def said(self):
        return self.output.read_text()

    def at(self, port):
        port += self.shift
        return SimpleNamespace(host="127.0.0.1", port=port, ssh_port=port,
                               address=f"127.0.0.1:{port}", web=f"http://127.0.0.1:{port}")

    def pids(self):
        return {name: int(pid) for name, pid in re.findall(r"(\w+) +process (\d+)", self.said())}

    def admin(self, number, *words):
        return json_of("admin", self.at(DIRECT + number).address, "--token-file",
                       self.data / f"server{number}" / "admin.token", *words)

    def close(self):
        """As Ctrl-C does."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGINT)
        self.process.stdin.close()
        wait_for(lambda: self.process.poll() is not None, self.said)
        assert self.process.returncode == 0, self.said()
        for log in self.data.glob("server*.log*"):
            assert_no_sanitizer_report(log.read_text())


@pytest.fixture
def folder(cleanup):
    """One that PostgreSQL's user can reach, with a path short enough for a socket."""
    path = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
    path.chmod(0o755)
    return path


@pytest.fixture
def site(folder, cleanup):
    started = LocalCluster(folder, EXAMPLE / "local.sh", BUILD, Path(program("initdb")).parent)
    return cleanup.enter_context(closing(started)).wait_until_ready()


@pytest.fixture
def browser(browser):
    """Chromium logs each dial that fails."""
    yield browser
    assert all("WebSocket" in error or "/api/" in error for error in browser.errors())


def host_on(site, number, cleanup):
    return cleanup.enter_context(closing(Follower(site.at(DIRECT + number)))).hello("Ann").create()


def test_the_guide_quotes_the_example_whole():
    guide = (ROOT / "docs" / "guides" / "cluster.md").read_text()
    for name in "haproxy.cfg", "server.ini":
        assert f"\n{(EXAMPLE / name).read_text()}```" in guide


def test_terminals_and_ssh_visitors_reach_the_room_under_their_own_addresses(
        site, terminal, cleanup, tmp_path):
    ann = terminal("join", site.at(DIRECT + 1).address, "--tls", "--name", "Ann", "--create")
    code = ann.room_code()
    bob = terminal("join", site.at(DIRECT + 2).address, "--tls", "--name", "Bob", "--room", code)
    bob.expect("Racers: 2")
    for name, port in ("Cy", SSH), ("Di", SSH + OWN + 2):
        gateway = Gateway(site.at(port), tmp_path, cleanup)
        gateway.terminal(name, code, key=name, source="127.0.0.8").expect(f"Room {code}")
    ann.expect("Racers: 4", "Cy ssh", "Di ssh")

    def dial(port):
        connection = socket.create_connection(("127.0.0.1", port + site.shift), PATIENCE,
                                              (VISITOR, 0))
        return cleanup.enter_context(closing(Wire(TRUSTING.wrap_socket(connection))))
    eve = dial(DIRECT + 2).hello("Eve", follows_redirects=True)
    eve.send("join", {"code": code})
    assert eve.expect("redirect")["server"]["address"] == site.at(DIRECT + 1).address
    dial(DIRECT + 1).hello("Flo")
    players = {row["name"]: row for row in site.admin(1, "players")}
    assert [players[name]["address"] for name in ("Cy", "Di", "Flo")] == [
        "127.0.0.8", "127.0.0.8", VISITOR]
    assert players["Cy"]["kind"] == players["Di"]["kind"] == players["Ann"]["kind"] != "guest"

    site.admin(1, "ban", VISITOR, "--address")

    def is_refused(port):
        caller = dial(port)
        caller.send("hello", {"version": 1})
        return next(message for message in iter(caller.receive, None)
                    if message[0] in ("welcome", "error"))[1].get("code") == "banned"
    for port in DIRECT + 1, DIRECT + 2, GAME:
        wait_for(lambda: is_refused(port), "the ban")


def test_a_browser_finishes_a_race_through_the_death_of_its_server(site, browser, cleanup):
    assert fetch(site.at(WEB), "/metrics").status == 404
    for number in 1, 2, 2, 1:
        address = site.at(DIRECT + number).address
        with closing(Live(site, "", f"/play?server={quote(address)}")) as visitor:
            hello = ["hello", {"version": 1, "follows_redirects": True}]
            visitor.send_frame(BINARY, msgpack.packb(hello))
            assert visitor.expect("servers")["servers"][0]["address"] == address

    ann = host_on(site, 1, cleanup)
    begin(browser, site.web, ann)
    route = ann.route()
    steer(browser, route[:2])
    keep_alive(ann, lambda: output_of(
        "-h", site.data / "postgresql", "-p", 5432, "-U", "mazerace", "postgres", "-XAtc",
        "SELECT 1 FROM room_pieces", program=program("psql")))
    os.kill(site.pids()["server1"], signal.SIGKILL)
    steer(browser, route[2:])
    browser.wait_for_text("Finished 1st")
    assert ann.code in [row["room"] for row in site.admin(2, "players") if row["name"] == "Bea"]


def test_a_browser_at_the_wrong_server_is_relayed_and_sees_a_late_save(site, browser, cleanup):
    ann = host_on(site, 1, cleanup)
    begin(browser, site.at(WEB + OWN + 2).web, ann)
    ann.send("forfeit")
    *route, last = ann.route()
    steer(browser, route)
    assert "Bea" in [row["name"] for row in site.admin(1, "players")]

    database = site.pids()["postgresql"]
    os.kill(database, signal.SIGINT)
    wait_for(lambda: not is_running(database), "the database to stop")
    steer(browser, [last])
    browser.wait_for_text("The database is away, so it is not saved yet.")
    site.process.stdin.write(b"\n")
    browser.wait_for_text("Saved.").wait_for_text("Replay")


def test_a_bot_reports_once_a_race_that_is_saved_late(own_cluster, start_bot):
    server = own_cluster.start()
    ann = own_cluster.sign_in(server, "Ann").create(first_to=2)
    bot = start_bot(server.address, "--room", ann.code, "--match")
    bot.event("room")
    own_cluster.database.postgres.stop()
    start_race(ann)
    ann.send("forfeit")
    assert "not saved yet" in ann.expect("results")["unsaved"]
    own_cluster.database.postgres.start()
    assert ann.expect("results")["run"]
    start_race(ann)
    ann.send("forfeit")
    assert [bot.event("match")["over"] for _ in range(2)] == [False, True]


@pytest.mark.needs("release")
def test_run_cluster_restarts_what_died_stops_in_order_and_keeps_its_data(
        folder, cleanup, terminal):
    def start():
        started = cleanup.enter_context(closing(LocalCluster(folder, ROOT / "run", "cluster")))
        return started.wait_until_ready(patience=600)
    site = start()
    assert f"join {site.address}" in site.said()
    run = output_of("bot", site.address, "--name", "Ann", "--create", "--json", *brisk())
    run = re.search(r'"run": ?"(\w+)"', run)[1]

    # A bot that the terminal brings must not dial the server that has gone.
    bea = terminal("join", site.at(DIRECT + 1).address, "--name", "Bea", "--create", "--mode",
                   "coop", *STEPPING, *NO_WAIT, *maze_of("6x5"))
    bea.room_code()
    first = site.pids()["server1"]
    os.kill(first, signal.SIGTERM)
    wait_for(lambda: "Bea" in str(site.admin(2, "players")), "Bea to move")
    bea.expect("Room", without=["econnecting", "restarting"])
    bea.press("b")
    wait_for(lambda: len(site.admin(2, "players")) == 2, bea.screen)

    wait_for(lambda: not is_running(first), "server1 to end")
    site.process.stdin.write(b"\n")
    wait_for(lambda: len(re.findall("haproxy +process", site.said())) == 2, site.said)
    assert site.pids()["server1"] != first
    site.close()
    assert re.findall(r"Stopped (\w+)", site.said()) == [
        "server1", "server2", "haproxy", "postgresql"]
    assert not any(map(is_running, site.pids().values()))
    assert fetch(start().at(WEB), f"/api/runs/{run}").status == 200


@pytest.mark.server("--trusted-proxy", "127.0.0.1")
def test_the_gateway_takes_a_visitor_with_no_header(gateway):
    with socket.create_connection(("127.0.0.1", gateway.port), PATIENCE) as silent:
        assert silent.recv(4, socket.MSG_WAITALL) == b"SSH-"
