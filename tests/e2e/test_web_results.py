"""What a browser shows around a race: results, splits, ghosts, sound, and the close view."""
import pytest
from selenium.webdriver.common.keys import Keys

from browser import PHONE, SMALL_PHONE
from programs import wait_for
from wire import BRISK, EAST, NORTH, SOUTH, WEST, maze, offsets, routes_from, start_race

pytestmark = pytest.mark.server("--web-play", "--trust-plain")

ARROWS = {NORTH: Keys.UP, SOUTH: Keys.DOWN, EAST: Keys.RIGHT, WEST: Keys.LEFT}
FIRST_LOAD_BYTES = 150_000
# Notes where each letter was last drawn on a canvas, and counts the notes that were sounded.
SPIES = """
    window.drawn = {};
    window.notes = 0;
    const {fillText} = CanvasRenderingContext2D.prototype, {start} = OscillatorNode.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
        drawn[text] = [x, y];
        fillText.call(this, text, x, y);
    };
    OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at) }"""


def in_session(browser, source, *arguments):
    """Runs the body of a function that has the page's `session`."""
    return browser.script(
        f"return import('./play/session.js').then(({{session}}) => {{ {source} }})", *arguments)


def enter(browser, server, where="play"):
    browser.open(f"{server.web}/#/{where}?name=Ann&controls=step")
    browser.find("[data-screen=lobby], [data-screen=room]")
    browser.script(SPIES)


def begin_trial(browser, **settings):
    in_session(browser, "session.send('create', arguments[0]); session.send('restart')",
               {**BRISK, "mode": "solo", **settings})


def finish(browser):
    browser.find("[data-screen=race]")
    walls, width, start, end = in_session(browser, """
        const {walls, width, start, exit} = session.room.game.maze;
        return [[...walls], width, start, exit]""")
    cell = start
    for way in routes_from(walls, width, start)[end]:
        browser.press(ARROWS[way])
        cell += offsets(width)[way]
        # Only a few keys may wait for their turn, so each step is awaited.
        wait_for(lambda: cell == in_session(
            browser, "return session.room.game.gliders[session.you].cell"), "a step")
    browser.wait_for_text("Results", "h1")


def click(browser, label):
    browser.script("return [...document.querySelectorAll('main button')]"
                   ".find((button) => button.innerText === arguments[0])", label).click()


def test_a_race_ends_in_results_to_share_and_a_rematch(web_server, browser, dial_to):
    bob = dial_to(web_server).hello("<b>Bob").create()
    browser.resize(*SMALL_PHONE)
    enter(browser, web_server, f"join/{bob.code}")
    start_race(bob)
    bob.send("forfeit")
    finish(browser)
    results = bob.expect("results")
    time = browser.text(".verdict-time")
    assert round(float(time.removeprefix("0:")) * 1000) == results["racers"][1]["time_ms"]
    assert "You win!" in browser.text(".verdict")
    assert browser.text(".finishers").split()[-3:] == ["<b>Bob", "gave", "up"]
    assert browser.overflow() == 0
    assert browser.script("return notes") > 0

    line = browser.text(".share code")
    assert time in line and line.endswith(f"{web_server.web}/#/run/{results['run']}?racer=Ann")
    browser.script("""
        delete Navigator.prototype.clipboard;  // A page without HTTPS has neither of these.
        delete Navigator.prototype.share;
        document.oncopy = () => window.copied = String(getSelection())""")
    click(browser, "Share")
    browser.wait_for_text("Copied", ".share")
    assert browser.script("return copied") == line

    click(browser, "Rematch")
    bob.expect("room", lambda room: room["seats"][1].get("ready"))
    click(browser, "Back to the room")
    browser.find("[data-screen=room]")

    loaded = browser.script("return performance.getEntries().map((e) => e.encodedBodySize ?? 0)")
    assert FIRST_LOAD_BYTES / 3 < sum(loaded) < FIRST_LOAD_BYTES


def test_a_time_trial_is_run_against_the_ghost_of_the_best_in_silence(web_server, browser):
    enter(browser, web_server)
    browser.find("[aria-label=Sound]").click()
    browser.driver.refresh()
    enter(browser, web_server)
    assert browser.find("[aria-label=Sound]").get_attribute("aria-pressed") == "false"
    begin_trial(browser)
    finish(browser)
    best = browser.text(".verdict-time")
    assert "PERSONAL BEST" in browser.text(".verdict")
    assert "1st on the board" in browser.text(".outcome")

    assert browser.focused().text == "Run again"
    click(browser, "Run again")
    browser.wait_for_text(best, ".trial-ghosts")
    # The ghost ends in the exit, which lies across the maze from where Ann still stands.
    wait_for(lambda: browser.script("""
        const ghost = drawn.B ?? drawn.R;
        return ghost && drawn.A && Math.abs(ghost[0] - drawn.A[0] - ghost[1] + drawn.A[1]) < 4
            && ghost[0] - drawn.A[0] > 200"""), "the ghost in the exit")
    finish(browser)
    assert best in browser.text(".figures")
    assert len(browser.find_all(".trial-splits :is(.ahead, .behind)")) == 5
    assert browser.script("return notes") == 0


def test_a_spectator_follows_a_chosen_racer_through_the_largest_maze(web_server, browser, dial_to):
    ann = dial_to(web_server).hello("Ann").create(maze=maze(256))
    bob = dial_to(web_server).hello("Bob").join(ann.code)
    start_race(ann, bob)
    # Ann takes a way out of the corner, and so out of Bob's sight.
    corner = {row * 256 + column for row in range(24) for column in range(24)}
    ways = routes_from([walls if cell in corner else 15 for cell, walls in enumerate(ann.walls)],
                       256, ann.cell)
    ann.walk(next(way for cell, way in ways.items() if cell not in corner))
    browser.resize(*PHONE)
    browser.open(f"{web_server.web}/#/room/{ann.code}").find("[data-zoom=close]")
    browser.script(SPIES)

    def wait_for_letters(letters):
        def drawn():
            for racer in ann, bob:
                racer.catch_up()
            return browser.script("""
                window.drawn = {};
                document.documentElement.dataset.theme += "";  // Asks for a frame.
                return new Promise((done) => setTimeout(() => done(Object.keys(drawn)), 100))""")
        wait_for(lambda: sorted(drawn()) == letters, f"only {letters} in sight")

    browser.find("[aria-label=Follow] option[value='0']").click()
    wait_for_letters(["A"])
    browser.find("[aria-label=Follow] option[value='1']").click()
    wait_for_letters(["B"])
    browser.find("[aria-label='See the whole maze']").click()
    wait_for_letters(["A", "B"])
    browser.press("z")
    wait_for_letters(["B"])


def test_an_events_game_keeps_its_secrets_and_leads_to_the_next(web_host, browser):
    event = web_host.create(attempts=2)
    enter(browser, web_host.server)
    in_session(browser, "session.send('event_play', {event: arguments[0]})", event.id)
    finish(browser)
    browser.wait_for_text("You have 1 attempt left")
    assert "The replay opens when the event closes" in browser.text()
    assert browser.text(".map-legend") == "Path taken"
    assert browser.text(".share code").endswith(f"/#/event/{event.id}")
    click(browser, "Start an attempt")
    browser.find("[data-screen=race]")


def test_a_set_of_five_ends_with_its_average_in_the_headline(web_server, browser):
    enter(browser, web_server)
    begin_trial(browser, average=True, maze={"preset": "easy"})
    for _ in range(4):
        finish(browser)
        browser.click("Next run")
    finish(browser)
    assert browser.text(".verdict h2") == "Average"
    assert browser.text(".average h3") == f"Average of five: {browser.text('.verdict-time')}"


def test_another_page_says_that_the_clock_is_running(web_server, browser):
    enter(browser, web_server)
    begin_trial(browser)
    browser.find("[data-screen=race]")
    browser.open(f"{web_server.web}/#/").wait_for_text("The clock is running!", ".play-strip")
