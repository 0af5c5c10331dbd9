"""The ruins in a real browser: live, in the replay, on boards and in a history."""
import pytest
from selenium.webdriver.common.keys import Keys

from browser import PHONE
from expedition import Expedition, printed
from test_web_race import pixels, wait_calmly
from web_api import read


@pytest.fixture
def server(web_server):
    return web_server


def doors_drawn(browser):
    return pixels(browser)["seal"]


def test_open_ruins_show_the_truth_and_doors_go_when_opened(server, sign_in, browser):
    game = Expedition(sign_in, 5, open_fog=True)
    browser.prefer("light", motion="reduce")
    browser.open(f"{server.web}/#/room/{game.explorer.code}").wait_for_text("The sleepers")
    assert browser.text(".rune-table tbody").lower().split() == [
        word for row in game.truth["ruins"]["runes"] for word in row.values()]
    assert "Sleeper" in browser.text(".map-legend") and "Flares" not in browser.text()
    door = game.walk_to_a_door()
    browser.wait_for_text(game.press_wrong(door)["news"]).wait_for_text("Strikes\n1 of 3")
    assert doors_drawn(browser)
    game.press(door["stone"])
    run = game.win()["run"]
    wait_calmly(lambda: not doors_drawn(browser), "the doors to go")

    playback = read(server, f"runs/{run}/playback")
    assert (playback["level"], playback["runes"]) == (5, game.truth["ruins"]["runes"])
    assert [(entry["event"], entry["strikes"]) for entry in playback["story"]
            if "stone" in entry["news"]] == [("wrong_stone", 1)] + [("unsealed", 1)] * 3
    browser.follow("Watch the replay").wait_for_text("Ruins replay").wait_for_text("0 of 3")
    wait_calmly(lambda: doors_drawn(browser), "the doors")
    assert "Race this ghost" not in browser.text()
    browser.press(Keys.END)
    browser.wait_for_text("Strikes\n1 of 3")
    wait_calmly(lambda: not doors_drawn(browser), "the doors to go")
    browser.resize(*PHONE)
    assert browser.overflow() == 0


@pytest.mark.parametrize("page", ["", "/overlay"])
def test_closed_ruins_are_secret_until_they_are_lost(server, sign_in, browser, page):
    game = Expedition(sign_in, 3)
    browser.open(f"{server.web}/#/room/{game.explorer.code}{page}")
    browser.wait_for_text("The map is hidden until the end")
    door = game.walk_to_a_door()
    game.press_wrong(door)
    browser.wait_for_text("Strikes\n1 of 3")
    assert not browser.find_all(".rune-table") and pixels(browser)["wall"] == 0
    assert "runes" not in browser.text()
    game.press_wrong(door)
    game.press_wrong(door)
    browser.wait_for_text("The ruins keep their treasure").find(".rune-table")
    wait_calmly(lambda: doors_drawn(browser), "the map")


def test_a_history_tells_of_a_lost_game(server, sign_in, browser):
    game = Expedition(sign_in, 3)
    door = game.walk_to_a_door()
    for _ in range(3):
        game.press_wrong(door)
    game.explorer.expect("results")
    browser.open(f"{server.web}/#/player?name=Ann").follow("three strikes")
    browser.wait_for_text("Ruins replay").wait_for_text("three strikes", ".headline")


def test_boards_name_the_levels_as_the_game_does(server, browser):
    browser.open(f"{server.web}/#/board?preset=hard").follow("Ruins")
    for level in range(1, 6):
        browser.follow(str(level))
        browser.wait_for_text(f"Level {level} · {printed(level)['ruins']['title']}", "h1")
    browser.follow("Co-op").wait_for_text("Normal", "h1")


def test_the_old_map_can_be_drawn_by_itself(server, sign_in, browser):
    chart = Expedition(sign_in, 3).old_map
    browser.open(f"{server.web}/#/boards").wait_for_text("See the first level")
    browser.script("""return (async (chart) => {
        const [{ Maze }, { MazeView }, { questOverlay }, { RUINS }] = await Promise.all(
            ["canvas/maze", "canvas/maze_view", "modes/quest_map", "modes/ruins"].map((name) =>
                import(new URL(`${name}.js`, document.querySelector("script[type=module]").src))));
        const picture = { maze: new Maze(chart, chart.walls), strokes: [], tokens: [],
                          goal: RUINS.goal, overlay: questOverlay(chart.features, {}) };
        const view = new MazeView(() => view.draw(picture, 0), new AbortController().signal);
        view.element.style.cssText = "position: relative; width: 600px; height: 400px";
        document.querySelector("main").prepend(view.element);
    })(arguments[0])""", {**chart, "walls": list(chart["walls"])})
    wait_calmly(lambda: doors_drawn(browser), "the map")
    assert "The start is not shown" in browser.find(".maze-view canvas").get_attribute("aria-label")
