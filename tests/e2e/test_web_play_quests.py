"""Both roles of both quests in a real browser, with a terminal's bot as the partner."""
import re
from functools import reduce

import pytest
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.keys import Keys

from browser import DESKTOP, PHONE, SIDEWAYS, SMALL_PHONE
from expedition import Expedition, printed
from programs import json_of
from quest import COOP, OPPOSITE, Quest, chart_of
from test_web_race import wait_calmly
from wire import EAST, NORTH, SOUTH, WAIT, WEST

pytestmark = pytest.mark.server("--web-play")
KEYS = {NORTH: Keys.UP, SOUTH: Keys.DOWN, EAST: Keys.RIGHT, WEST: Keys.LEFT, WAIT: "."}
CLASSIC = ["--size", "8x6", "--seed", "moss"]


@pytest.fixture
def server(web_server):
    return web_server


@pytest.fixture
def play_with_bot(server, start_bot, browser):
    def play(role, size, *options):
        other = "navigator" if role == "explorer" else "explorer"
        bot = start_bot(server.address, "--create", "--role", other, "--name", "Scout",
                        "--countdown", 1, *options)
        browser.resize(*size)
        browser.prefer("light", motion="reduce")
        browser.open(f"{server.web}/#/join/{bot.event('room')['code']}?name=Ann").click("Ready")
        browser.find(".quest .compass")
        return bot
    return play


def lines(browser, speaker):
    return browser.script("""
        return [...document.querySelectorAll('.quest .chat-log p')]
            .filter(line => line.querySelector('b')?.textContent === arguments[0])
            .map(line => line.lastChild.textContent)""", speaker)


def is_over(browser):
    return browser.find_all(".outcome")


def answer_to(browser, deed):
    """Does the deed, and returns the bot's next line; or "" if the game ends first."""
    browser.script("window.lastLine = document.querySelector('.quest .chat-log p:last-child')")
    deed()
    wait_calmly(lambda: browser.script("""
        const line = document.querySelector('.quest .chat-log p:last-child');
        return line ? line !== lastLine && line.querySelector('b')?.textContent === 'Scout'
                    : !document.querySelector('.quest')"""), "an answer")
    return (lines(browser, "Scout") or [""])[-1]


def fits(browser):
    """Whether every button on show is inside the window and large enough for a finger."""
    return browser.script("""
        return [...document.querySelectorAll('.quest button')]
            .map(button => button.getBoundingClientRect()).filter(box => box.width)
            .every(box => Math.min(box.width, box.height) >= 44 && box.top >= 0 && box.left >= 0 &&
                          box.right <= innerWidth && box.bottom <= innerHeight)""")


def obey(browser):
    """Plays the explorer by clicks alone: reports, and does what the page marks as next."""
    story = "return document.querySelector('.quest-tale')?.textContent"
    while not is_over(browser):
        order = answer_to(browser, lambda: browser.click("Report this room"))
        assert fits(browser)
        before = browser.script(story)
        if stone := re.search(r"Press the (\w+) stone", order):
            browser.click(stone[1].capitalize())
            wait_calmly(lambda: browser.script(story) != before, "the door to open")
        while step := browser.find_all(
                "[data-next]:is([data-remark=''], [data-remark=hole], [data-key=Wait])"):
            before = browser.script(story)
            step[0].click()
            wait_calmly(lambda: browser.script(story) != before, "the next room")


def tap(browser, truth, cell):
    """The whole map lies in the middle of its canvas, within a margin."""
    canvas = browser.find(".maze-view canvas")
    width, height = truth["width"], truth["height"]
    side = min((canvas.size["width"] - 22) / width, (canvas.size["height"] - 22) / height) // 1
    ActionChains(browser.driver).move_to_element_with_offset(
        canvas, (cell % width + 0.5 - width / 2) * side,
        (cell // width + 0.5 - height / 2) * side).click().perform()


def legs(quest, stops):
    """Each part of the best way as its first cell and its turns. A part ends at each stop."""
    place, parts = quest.first_place, []
    for way in quest.plan(place, quest.is_won):
        if not parts or stops(place.cell, way):
            parts.append((place.cell, []))
        parts[-1][1].append(way)
        place = quest.after(place, way)
    return parts


def send(browser, ways):
    return answer_to(browser, lambda: browser.press(*map(KEYS.get, ways), Keys.ENTER))


def test_an_explorer_wins_the_ruins_by_buttons_on_a_small_phone(play_with_bot, browser):
    bot = play_with_bot("explorer", SMALL_PHONE, "--level", 3, "--seed", "moss")
    obey(browser)
    assert (bot.result()["status"], browser.text(".verdict h2")) == ("finished", "Treasure found!")
    assert "☆☆★☆☆" in browser.text() and "Strikes\n0 of 3" in browser.text()


def test_a_navigator_wins_the_ruins_by_keys_and_taps(play_with_bot, browser):
    truth = printed(4)
    chart = chart_of(truth)
    quest, remarkable = Quest(chart), set()
    for feature in chart["features"]:
        if way := feature.get("direction"):
            cell, beyond = feature["cell"], quest.beyond(feature["cell"], way)
            remarkable |= {cell} if feature["kind"] == "seal" else {cell, beyond}
            if feature["kind"] == "rubble":
                quest.walls[cell] |= way
                quest.walls[beyond] |= OPPOSITE[way]

    bot = play_with_bot("navigator", DESKTOP, "--level", 4, "--seed", "moss")
    browser.wait_for_text("The explorer is at a ringed")
    assert fits(browser)
    assert "Guards step when the explorer does" in browser.text(".briefing")
    tap(browser, truth, chart["start"])
    report = lines(browser, "Scout")[-1]
    for _, ways in legs(quest, lambda cell, way: cell in remarkable):
        while "Pencil in" in browser.text(".quest-status"):
            browser.press("p")
        if runes := re.search(r"has (\w+) (\w+) rune", report):
            row = re.search(rf"{runes[2]}\s+(?P<one>\w+)\s+(?P<two>\w+)\s+(?P<three>\w+)",
                            browser.text(".rune-table").lower())
            answer_to(browser, lambda: browser.click(row[runes[1]].capitalize()))
        report = send(browser, ways)
    result = bot.result()
    assert (result["status"], result["strikes"]) == ("finished", 0)
    browser.wait_for_text("Treasure found!")


def test_an_explorer_wins_the_classic_quest(play_with_bot, browser):
    bot = play_with_bot("explorer", SIDEWAYS, "--mode", "coop", *CLASSIC)
    obey(browser)
    assert bot.result()["status"] == "finished"


def test_a_navigator_wins_the_classic_quest(play_with_bot, browser):
    quest = Quest(chart_of(json_of("maze", "--coop", *CLASSIC, "--format", "json")))
    bot = play_with_bot("navigator", PHONE, "--mode", "coop", *CLASSIC)
    browser.wait_for_text("I am at the entrance")
    assert fits(browser)
    for cell, ways in legs(quest, lambda cell, way: way in quest.gates(cell)):
        gate = quest.gates(cell).get(ways[0], "").capitalize()
        if gate not in browser.text(".quest-tally"):
            browser.click("Lever").wait_for_text(f"{gate} open")
        send(browser, ways)
    assert bot.result()["status"] == "finished"


def test_a_way_into_a_monster_is_not_sent_and_markup_stays_text(server, connect, browser):
    explorer = connect("Bob").create(**COOP, role="explorer")
    browser.open(f"{server.web}/#/join/{explorer.code}?name=Ann").click("Ready")
    explorer.send("start")
    assert "report" not in explorer.expect("scene"), "a client with no edition gets nothing new"
    markup = "<img src=x onerror=alert(1)><b>I am at the <i>; exits"
    explorer.send("say", {"text": markup})
    browser.wait_for_text(markup, ".quest-talk")
    assert not browser.find_all(".quest img, .quest i")

    quest = Quest(chart_of(json_of("maze", "--coop", "--size", "8x8", "--seed", "e2e",
                                   "--format", "json")))
    place = quest.first_place
    ways = quest.plan(place, quest.fatal_ways)
    for way in ways:
        place = quest.after(place, way)
    browser.press(*map(KEYS.get, [*ways, quest.fatal_ways(place)[0]]), Keys.ENTER, "2")
    browser.wait_for_text(f"Turn {len(ways) + 1} meets a monster")
    assert explorer.expect("chat", name="Ann")["text"] == "Stop!"


def test_the_countdown_briefs_and_a_loss_offers_another_try(server, connect, browser):
    navigator = connect("Bob", edition=1).create(
        mode="ruins", role="navigator", maze={"preset": "ruins-2"}, countdown_s=2)
    browser.open(f"{server.web}/#/join/{navigator.code}?name=Ann").click("Ready")
    navigator.send("start")
    browser.wait_for_text("Your pick digs through once.", ".count-screen")
    browser.wait_for_text("You carry a lamp and a pick.")
    navigator.send("forfeit")
    browser.wait_for_text("gave up").click("Try again")
    navigator.expect("room", lambda room: any(seat.get("ready") for seat in room["seats"]))


def test_playing_on_after_a_partner_left_leads_to_the_rooms_link(server, connect, browser):
    navigator = connect("Bob", edition=1).create(
        mode="ruins", role="navigator", maze={"preset": "ruins-1"})
    browser.open(f"{server.web}/#/join/{navigator.code}?name=Ann").click("Ready")
    navigator.send("start")
    browser.find(".compass")
    navigator.send("leave")
    browser.wait_for_text("Your partner has left.").click("Try again").find(".qr")


def test_a_spectator_sees_the_map_only_at_the_end(server, sign_in, browser):
    game = Expedition(sign_in, 1)
    browser.open(f"{server.web}/#/join/{game.explorer.code}?name=Cy&watch=1")
    browser.wait_for_text("The map is hidden until the end")
    game.win()
    browser.wait_for_text("Treasure found!").find(".outcome-maze canvas")


def test_a_navigator_draws_by_swipe_and_tap_and_keeps_the_report_in_sight(
        server, connect, browser):
    truth = printed(1)
    quest = Quest(chart_of(truth))
    explorer = connect("Bob", edition=1).create(
        mode="ruins", role="explorer", maze={"id": truth["id"]})
    browser.resize(*PHONE)
    browser.open(f"{server.web}/#/join/{explorer.code}?name=Ann").click("Ready")
    explorer.send("start")
    report = explorer.expect("scene")["ruins"]["report"]
    explorer.send("say", {"text": report})
    explorer.send("say", {"text": "Which way?"})
    browser.wait_for_text(f"{report} Which way?", ".quest-talk")

    start = quest.first_place.cell
    first, second, *_ = quest.plan(quest.first_place, quest.is_won)
    tap(browser, truth, start)
    drag = {NORTH: (0, -40), SOUTH: (0, 40), EAST: (40, 0), WEST: (-40, 0)}[first]
    chart = browser.find(".maze-view")
    ActionChains(browser.driver).drag_and_drop_by_offset(chart, *drag).perform()
    tap(browser, truth, quest.beyond(quest.beyond(start, first), second))
    browser.click("Wait").click("Wait").click("Send the way")
    names = {NORTH: "north", SOUTH: "south", EAST: "east", WEST: "west"}
    steps = f"{names[first]} 2" if first == second else f"{names[first]}, {names[second]}"
    assert explorer.expect("chat", name="Ann")["text"] == f"Go {steps}, wait 2."


def test_an_explorer_walks_on_after_a_reload_and_tries_a_wrong_stone_once(server, connect, browser):
    truth = printed(3)
    chart = chart_of(truth)
    quest = Quest(chart)
    navigator = connect("Bob", edition=1).create(
        mode="ruins", role="navigator", maze={"id": truth["id"]})
    browser.open(f"{server.web}/#/join/{navigator.code}?name=Ann").click("Ready")
    navigator.send("start")
    browser.find(".compass")
    doors = {one["cell"]: one for one in chart["features"] if one["kind"] == "seal"}
    first, *rest = quest.plan(quest.first_place, lambda place: place.cell in doors)
    door = doors[reduce(quest.beyond, [first, *rest], chart["start"])]
    browser.press(KEYS[first])
    navigator.expect("journey", turns=1)
    browser.driver.refresh()
    browser.find(".compass")
    browser.press(*map(KEYS.get, rest))
    browser.find(".quest-stones")

    wrong = 1 if door["stone"] == "red" else 0
    browser.press("4", *[Keys.TAB] * wrong, Keys.ENTER, Keys.ENTER)
    browser.wait_for_text("Strikes 1/3").press("1")
    assert navigator.expect("chat", name="Ann")["text"].startswith("Wrong stone! I am ")
    assert len(browser.find_all(".quest-stones :disabled")) == 1 and "1/3" in browser.text()
