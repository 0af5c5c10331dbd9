"""Browsers race and watch on through the server's crashes, restarts and stalls."""
import re
import signal
import sqlite3
import time
from contextlib import closing

import pytest
from selenium.webdriver.common.keys import Keys

from programs import json_of, wait_for
from quest import COOP, chart_of
from test_web_race import keep_alive, wait_until_shown
from test_web_racing import begin, enter, of_game, steer, wait_for_screen
from web import Live, WebPlayer, fetch
from wire import maze, routes_from, start_race

PASSWORD = "sesame"
AWAY_S = 1.5
CLOCK = "game.clockMs(performance.now())"


class Stage:
    """A server that comes back on the same ports and the same data."""

    def __init__(self, start_server, data, *options):
        self.start_server, self.data, self.options = start_server, data, ["--web-play", *options]
        self.server = start_server("--http", "127.0.0.1:0", *self.options)

    def wait_until_saved(self):
        """Returns a connection to the database, once that has a game's start."""
        database = sqlite3.connect(self.data / "records.db")
        wait_for(lambda: database.execute("SELECT 1 FROM room_pieces").fetchall(), "a saved game")
        return closing(database)

    def kill(self):
        assert self.server.stop(signal.SIGKILL) == -signal.SIGKILL

    def start(self):
        self.server = self.start_server("--http", self.server.web.removeprefix("http://"),
                                        *self.options, listen=self.server.address)

    def crash(self, away_s=AWAY_S):
        with self.wait_until_saved():
            self.kill()
        time.sleep(away_s)
        self.start()

    def restart(self):
        self.server.process.send_signal(signal.SIGUSR2)
        self.server.wait_for_line(f"web on {self.server.web}")

    def stall(self):
        self.server.process.send_signal(signal.SIGSTOP)
        time.sleep(AWAY_S)
        self.server.process.send_signal(signal.SIGCONT)


@pytest.fixture
def stage(start_server, data):
    return Stage(start_server, data)


@pytest.fixture
def browser(browser):
    """Chromium logs each dial that fails."""
    yield browser
    assert all("WebSocket" in error for error in browser.errors())


def come_back(dial_to, server, player):
    return dial_to(server).hello(session=player.welcome["session"])


def seconds_in(text):
    minutes, seconds = re.search(r"(\d+):(\d\d(\.\d+)?)", text).group(1, 2)
    return 60 * int(minutes) + float(seconds)


def test_a_racer_steers_through_a_crash_and_gets_the_time_that_they_ran(stage, dial_to, browser):
    ann = dial_to(stage.server).hello("Ann").create()
    begin(browser, stage.server.web, ann)
    route = ann.route()
    with stage.wait_until_saved() as database:
        database.execute("BEGIN IMMEDIATE")  # So the server confirms steps that it cannot save.
        steer(browser, route[:3])
        ann.expect("state", lambda state: [1, of_game(browser, "game.gliders[1].cell")]
                   in state[3])
        stage.kill()
    browser.wait_for_text("Keep going: your steps count.", ".connection-banner")
    steer(browser, route[3:-1])
    time.sleep(AWAY_S)
    before = of_game(browser, CLOCK)
    steer(browser, route[-1:])
    after = of_game(browser, CLOCK)
    time.sleep(AWAY_S)

    stage.start()
    ann = come_back(dial_to, stage.server, ann)
    keep_alive(ann, lambda: "Finished 1st" in browser.text())
    assert "which costs you nothing" in browser.text(".toasts")
    ann.send("forfeit")
    results = ann.expect("results")
    own = results["racers"][1]
    assert before - 1 <= own["time_ms"] <= after and own["steps"] == len(route)

    note = "During this game the server was away for"
    browser.wait_for_text(note).wait_for_text(f"0:{own['time_ms'] / 1000:06.3f}")
    run = fetch(stage.server, f"/api/runs/{results['run']}").json()
    assert run["outage_ms"] == results["outage_ms"] > 2000 * AWAY_S
    browser.open(f"{stage.server.web}/#/run/{results['run']}").wait_for_text(note, ".run-event")


@pytest.mark.parametrize("outage", [Stage.crash, Stage.stall])
def test_a_racer_in_fog_has_the_outage_off_their_clock(stage, dial_to, browser, outage):
    chart = chart_of(json_of("maze", "--algorithm", "backtracker", "--size=4x4", "--seed", "e2e"))
    ann = dial_to(stage.server).hello("Ann").create(fog=1)
    begin(browser, stage.server.web, ann)
    ann.send("forfeit")
    route = routes_from(chart["walls"], 4, ann.cell)[ann.go["exit"]]
    ann.leave()
    steer(browser, route[:3])
    outage(stage)
    browser.wait_for_text("which costs you nothing")
    ran_s = of_game(browser, "performance.now() - game.beganAt") / 1000
    assert seconds_in(browser.text(".clock-time")) < ran_s - AWAY_S / 2
    steer(browser, route[3:-1])
    before = of_game(browser, CLOCK)
    steer(browser, route[-1:])
    wait_for_screen(browser, "results")
    own = of_game(browser, "game.results.racers[1]")
    assert own["steps"] == len(route) and own["time_ms"] == pytest.approx(before, abs=500)


def test_a_reloaded_page_goes_on_from_the_last_saved_step(stage, dial_to, browser):
    ann = dial_to(stage.server).hello("Ann").create()
    begin(browser, stage.server.web, ann)
    route = ann.route()
    ann.leave()
    steer(browser, route[:2])
    with stage.wait_until_saved():
        stage.kill()
    browser.open("about:blank")
    time.sleep(AWAY_S)
    stage.start()
    browser.open(f"{stage.server.web}/#/play?name=Bea").wait_for_text("which costs you nothing")
    wait_for_screen(browser, "race")
    assert of_game(browser, "game.offClockMs") >= 1000 * AWAY_S
    cell = of_game(browser, "game.gliders[session.you].cell")
    steer(browser, routes_from(ann.walls, 4, cell)[ann.go["exit"]])
    browser.wait_for_text("You win!")


def test_a_trial_that_the_server_missed_too_much_of_is_said_not_to_count(
        start_server, data, browser):
    stage = Stage(start_server, data, "--grace", 3)
    browser.open(f"{stage.server.web}/#/play?name=Bea").wait_for_text("Hello, Bea")
    of_game(browser, "session.send('create', {mode: 'solo'}) && session.send('restart')")
    wait_for_screen(browser, "race")
    stage.crash(away_s=3.1)
    browser.wait_for_text("Not saved: the server's outage cut it short, so it does not count.")


def test_an_explorer_goes_on_with_the_outage_off_the_clock(stage, dial_to, browser):
    bob = dial_to(stage.server).hello("Bob").create(**COOP, role="navigator")
    enter(browser, stage.server.web, bob.code)
    bob.send("start")
    browser.find(".quest .compass")
    stage.crash()
    browser.wait_for_text("which costs you nothing").wait_for_text("Paused")
    held_ms = of_game(browser, CLOCK)
    assert held_ms < of_game(browser, "performance.now() - game.beganAt") - 1000 * AWAY_S

    bob = come_back(dial_to, stage.server, bob)
    keep_alive(bob, lambda: "Paused" not in browser.text())
    browser.press(".")
    assert not bob.expect("journey", turns=1).get("paused")
    assert of_game(browser, CLOCK) == pytest.approx(held_ms, abs=1000 * AWAY_S)


@pytest.mark.parametrize("outage, page", [(Stage.crash, "/overlay"), (Stage.restart, "")])
def test_a_spectator_returns_with_no_password_to_type_and_the_races_clock(
        start_server, data, tmp_path, dial_to, browser, outage, page):
    (tmp_path / "password").write_text(PASSWORD)
    stage = Stage(start_server, data, "--server-password-file", tmp_path / "password")
    ann = dial_to(stage.server).hello("Ann", server_password=PASSWORD).create(maze=maze(8))
    start_race(ann)
    browser.open(f"{stage.server.web}/#/room/{ann.code}{page}")
    browser.find("input").send_keys(PASSWORD, Keys.ENTER)
    wait_until_shown(browser, ann)
    assert all("401" in error for error in browser.errors())
    outage(stage)
    wait_for(lambda: "server was away" in browser.script("return document.body.textContent"),
             "the page to return")
    time.sleep(AWAY_S)  # The race's clock waits for Ann.
    ann = come_back(dial_to, stage.server, ann)
    ann.expect("go")
    off_clock_ms = ann.expect("outage")["off_clock_ms"]
    ann.walk(ann.route()[:3])
    wait_until_shown(browser, ann)
    shown_ms = 1000 * seconds_in(browser.text(".clock-time"))
    assert shown_ms == pytest.approx(ann.clock() - off_clock_ms, abs=700)


def test_an_events_live_page_returns_to_its_game(web_host, dial_to, browser):
    event, server = web_host.create("heats", spectators="1s"), web_host.server
    ann, bob = web_host.sign_in("Ann"), web_host.sign_in("Bob")
    event.begin(ann, bob)
    bob.send("forfeit")
    browser.open(f"{server.web}/#/event/{event.id}").follow("Watch the games")
    wait_until_shown(browser, ann)
    server.process.send_signal(signal.SIGUSR2)
    server.wait_for_line(f"web on {server.web}")
    ann = come_back(dial_to, server, ann)
    ann.expect("go")
    ann.walk(ann.route()[:3])
    wait_until_shown(browser, ann)
    browser.wait_for_text("the server was away")


def test_a_restart_is_announced_on_each_socket_and_keeps_a_room(stage, browser, cleanup):
    ann = cleanup.enter_context(closing(WebPlayer(stage.server))).hello("Ann").create()
    live = cleanup.enter_context(closing(Live(stage.server, f"room={ann.code}")))
    live.expect("room")
    enter(browser, stage.server.web, ann.code)
    browser.script("""
        const banner = document.querySelector(".connection-banner");
        window.said = new Set();
        new MutationObserver(() => said.add(banner.textContent)).observe(banner, {childList: true})
        """)
    stage.restart()
    for socket in ann, live:
        socket.expect("restarting")
        while socket.receive():
            pass
    assert live.close_code == ann.live.close_code == 1000
    wait_for(lambda: browser.script("return said.has('')"), "the banner to go")
    assert browser.script("return [...said]") == ["The server is restarting. Reconnecting…", ""]
    browser.click("Ready").wait_for_text("You are ready")
    assert ann.code in browser.text("h1") and not browser.text(".toasts")
