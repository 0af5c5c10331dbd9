"""Racing in a browser: keys, touch, fair time, and coming back after trouble."""
import json
import re
import time
from contextlib import closing

import msgpack
import pytest
from selenium.webdriver.common.keys import Keys

from browser import SIDEWAYS, SMALL_PHONE, Browser
from programs import ROOT, json_of, wait_for
from proxy import WebProxy
from quest import chart_of
from tmux import NO_WAIT, STEPPING, maze_of
from wire import EAST, NORTH, SOUTH, WEST, maze, offsets, routes_from

pytest_plugins = ["tmux"]
pytestmark = pytest.mark.server("--web-play")
ARROWS = {NORTH: Keys.UP, SOUTH: Keys.DOWN, EAST: Keys.RIGHT, WEST: Keys.LEFT}
WASD = {NORTH: "w", SOUTH: "s", EAST: "d", WEST: "a"}
NAMES = {NORTH: "Up", SOUTH: "Down", EAST: "Right", WEST: "Left"}
SWIPES = {NORTH: (0, -30), SOUTH: (0, 30), EAST: (30, 0), WEST: (-30, 0)}
TIME = r"\d:\d\d\.\d{3}"


def of_game(browser, expression):
    return browser.driver.execute_async_script(
        "import(new URL('play/session.js', document.baseURI)).then("
        f"({{session, session: {{room: {{game}}}}}}) => arguments[0]({expression}))")


def wait_for_screen(browser, name):
    browser.find(f"body[data-screen={name}]")


def wait_for_cell(browser, cell):
    wait_for(lambda: of_game(browser, "game.gliders[session.you].cell") == cell, f"cell {cell}")


def enter(browser, web, code, controls="step"):
    browser.open(f"{web}#/join/{code}?name=Bea&controls={controls}")
    wait_for_screen(browser, "room")


def begin(browser, web, host, **options):
    enter(browser, web, host.code, **options)
    host.send("start")
    host.expect("go")
    wait_for_screen(browser, "race")


def steer(browser, directions, keys=ARROWS):
    """Waits for each step, since step controls keep only a few keys."""
    cell, width = of_game(browser, "[game.gliders[session.you].cell, game.maze.width]")
    for direction in directions:
        browser.press(keys[direction])
        wait_for_cell(browser, cell := cell + offsets(width)[direction])


def own_result(host):
    host.send("forfeit")
    result = host.expect("results")["racers"][1]
    assert result["status"] == "finished"
    return result


@pytest.fixture
def ann(web_server, dial_to):
    return dial_to(web_server).hello("Ann")


@pytest.fixture
def detour(web_server, cleanup):
    return lambda **options: cleanup.enter_context(closing(WebProxy(web_server, **options)))


@pytest.mark.needs("node", programs=False)
def test_steering_passes_the_terminals_cases_however_late_its_timer(under_node):
    samples = (ROOT / "tests" / "samples" / "steering.json").read_bytes()
    expected = {case["name"]: case["cells"] for case in json.loads(samples)["cases"]}
    assert json.loads(under_node("steering.js", samples)) == expected


@pytest.mark.needs("node", programs=False)
def test_python_reads_what_the_page_encodes(under_node):
    value = [None, True, False, 0, 127, 128, 255, 256, 65535, 65536, 2 ** 32 - 1, "", "é迷🙂",
             "x" * 31, "x" * 32, "迷" * 200, [], {}, [0] * 15, [[2, 80]] * 256,
             *({f"k{n}": [n] for n in range(size)} for size in (15, 16))]
    encoded = bytes.fromhex(under_node("encode.js", json.dumps(value).encode()))
    assert msgpack.unpackb(encoded) == value


def test_a_packet_follows_the_finish(web_server, browser, ann):
    begin(browser, web_server.web, ann.create(maze=maze(3)))
    browser.script("const send = WebSocket.prototype.send; window.sent = [];"
                   "WebSocket.prototype.send = function (bytes) {"
                   "  sent.push([...bytes]); send.call(this, bytes); }")
    steer(browser, ann.route())

    def since_the_last_move():
        kinds = [msgpack.unpackb(bytes(sent))[0] for sent in browser.script("return sent")]
        return kinds[::-1][:kinds[::-1].index("move")]
    wait_for(lambda: "pong" in since_the_last_move(), "a pong")


def by_keys(browser, route):
    for index, direction in enumerate(route):
        steer(browser, [direction], WASD if index % 2 else ARROWS)


def by_touch(browser, route):
    """One touch swipes round the first corner. The pad, where it shows, does the rest."""
    corner = next(at for at in range(1, len(route)) if route[at] != route[at - 1])
    for direction in route[:corner - 1]:
        browser.drag(".race-stage", SWIPES[direction])
    browser.drag(".race-stage", SWIPES[route[corner - 1]], SWIPES[route[corner]])
    has_pad = browser.is_in_sight(".pad")
    assert has_pad or browser.driver.name not in ("chrome", "firefox")
    for direction in route[corner + 1:]:
        if has_pad:
            browser.drag(f".pad [aria-label={NAMES[direction]}]")
        else:
            browser.drag(".race-stage", SWIPES[direction])


@pytest.mark.parametrize("play", [by_keys, by_touch])
def test_a_race_against_a_terminal_shows_the_same_times(web_server, terminal, any_browser, play):
    browser = any_browser
    if play is by_touch:
        browser.resize(*SMALL_PHONE)
        browser.use_touch()
    rival = terminal("join", web_server.address, "--name", "Ann", *STEPPING, "--create", *NO_WAIT,
                     *maze_of("4x3"))
    enter(browser, web_server.web, rival.room_code())
    browser.click("Ready")
    rival.expect("Racers: 2")
    rival.press("Enter")
    route = rival.board().route()
    rival.finish()
    browser.find(".race-standings [data-state=finished]")
    assert "%" not in browser.text(".race-standings")
    play(browser, route)

    rival.expect("Results")
    rival.press("Tab")
    times = re.findall(rf"\d +.\w. (\w+) +({TIME})", rival.expect("Over par"))
    assert [name for name, _ in times] == ["Ann", "Bea"]
    wait_for_screen(browser, "results")
    for place, (name, shown) in enumerate(times, 1):
        row = f".finishers li:nth-child({place})"
        browser.wait_for_text(name, row).wait_for_text(shown, row)


def test_the_same_play_takes_the_same_time_at_any_ping(ann, browser, detour):
    """Each key carries its own time, as one from a keyboard does."""
    times = []
    for round_trip_ms in (0, 200):
        begin(browser, detour(round_trip_ms=round_trip_ms).web, ann.create(step_ms=80))
        began = of_game(browser, "Date.now() - performance.now() + game.beganAt") / 1000
        route = ann.route()
        for index, direction in enumerate(route):
            at = began + 0.5 + 0.125 * index
            time.sleep(max(0, at - time.time()))
            name = f"Arrow{NAMES[direction]}"
            browser.driver.execute_cdp_cmd("Input.dispatchKeyEvent", {
                "type": "keyDown", "code": name, "key": name, "timestamp": at})
        times.append(own_result(ann)["time_ms"])
        ann.send("kick", {"player": ann.room["seats"][1]["player"]})
        wait_for_screen(browser, "lobby")
        ann.leave()
        browser.leave()
    assert abs(times[0] - times[1]) <= 20
    assert times[0] == pytest.approx(500 + 125 * (len(route) - 1), abs=20)


def test_a_cut_in_fog_loses_no_step_and_keeps_the_clock(ann, browser, detour):
    proxy = detour()
    chart = chart_of(json_of("maze", "--algorithm", "backtracker", "--size=4x4", "--seed", "e2e"))
    begin(browser, proxy.web, ann.create(fog=3))
    route = routes_from(chart["walls"], 4, ann.cell)[ann.go["exit"]]
    began = of_game(browser, "game.beganAt")
    steer(browser, route[:1])
    proxy.stall()
    steer(browser, route[1:3])
    proxy.cut()
    steer(browser, route[3:])
    result = own_result(ann)
    assert result["steps"] == len(route)
    moved_on = began - of_game(browser, "game.beganAt")
    assert moved_on == 0 or moved_on > 250  # Only a machine that stalled at go has the second.
    browser.wait_for_text(f"0:{result['time_ms'] / 1000:06.3f}")


@pytest.mark.needs("chromium")
def test_a_frozen_page_and_a_stopped_clock_catch_up(web_server, ann, tmp_path, cleanup):
    def set_state(state):
        browser.driver.execute_cdp_cmd("Page.setWebLifecycleState", {"state": state})

    def wait_for_the_true_clock():
        wait_for(lambda: ann.clock() - 500 < of_game(browser, "performance.now() - game.beganAt"),
                 "the clock to be put right")

    browser = Browser(tmp_path / "profile")  # Freezing would leave the shared one hidden.
    cleanup.callback(browser.driver.quit)
    enter(browser, web_server.web, ann.create().code)
    set_state("frozen")
    ann.send("start")
    ann.expect("go")
    ann.wait_until(1500)
    set_state("active")
    browser.driver.execute_cdp_cmd("Emulation.setFocusEmulationEnabled", {"enabled": True})
    wait_for_screen(browser, "race")
    wait_for_the_true_clock()

    # This is how a page finds its clock after a sleep of a second that its socket outlived.
    ann.catch_up()
    of_game(browser, "game.beganAt += 1000")
    browser.script("document.dispatchEvent(new Event('visibilitychange'))")
    wait_for_the_true_clock()
    ann.catch_up()
    steer(browser, ann.route())
    assert own_result(ann)["time_ms"] > 1500


def test_nothing_scrolls_on_a_phone_and_a_latecomer_watches(web_server, ann, browser):
    def check(*parts):
        for size in SMALL_PHONE, SIDEWAYS:
            browser.resize(*size)
            assert browser.overflow() == 0
            assert browser.script("return document.documentElement.scrollHeight") == size[1]
            assert [css for css in parts if not browser.is_in_sight(css)] == []

    browser.use_touch()
    enter(browser, web_server.web, ann.create(countdown_s=60, maze=maze(40)).code, "run")
    ann.send("add_bot", {})
    ann.send("start")
    browser.wait_for_text("BOT", ".count-screen").wait_for_text("runs to the next junction")
    check(".count-number b", ".race-actions")
    browser.click("Controls").wait_for_text("is one step")
    ann.send("cancel")
    ann.send("configure", {"countdown_s": 0, "step_ms": 1000})
    ann.send("start")
    wait_for_screen(browser, "race")
    check("canvas", ".clock-time", ".race-actions", ".pad")
    browser.click("Give up").find("dialog .primary").click()
    browser.wait_for_text("You are out: gave up.").click("Leave").find("dialog .primary").click()
    wait_for_screen(browser, "lobby")
    browser.open(f"{web_server.web}#/join/{ann.code}").wait_for_text("You are in the next race.")
