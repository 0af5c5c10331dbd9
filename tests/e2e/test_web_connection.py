"""A browser's connection and its name, when something goes wrong."""
import pytest

from programs import output_of
from test_web_lobby import fill, wait_for_screen
from wire import column

pytestmark = pytest.mark.server("--web-play", "--trust-plain")


def test_a_hello_that_cannot_be_read_is_explained_and_not_tried_again(web_server, browser):
    browser.open(f"{web_server.web}/#/play?name=Ann&invitation={'a' * 65}")
    browser.wait_for_text("at most 64 bytes", ".stack .fault")
    fill(browser, "[name=name]", "Ann")
    browser.wait_for_text("Hello, Ann")


@pytest.mark.parametrize("typed, again", [("Ann Lee", "ann  lee"), ("Ann%E2%A0%80Lee", "Ann Lee")])
def test_a_name_that_the_server_tidied_is_still_ones_own(web_server, browser, typed, again):
    browser.open(f"{web_server.web}/#/play?name={typed}").wait_for_text("Hello, Ann Lee")
    browser.open(f"{web_server.web}/#/play?name=Bob").wait_for_text("Hello, Bob")
    browser.open(f"{web_server.web}/#/play?name={again}").wait_for_text("Hello, Ann Lee")


def test_a_new_name_leaves_the_room_and_blames_no_lost_connection(web_server, browser, dial_to):
    host = dial_to(web_server).hello("Host").create()
    browser.open(f"{web_server.web}/#/join/{host.code}?name=Ann").wait_for_text("Players: 2")
    browser.open(f"{web_server.web}/#/play?name=Bob").wait_for_text("Hello, Bob")
    assert not browser.text(".toasts")
    browser.open(f"{web_server.web}/#/join/{host.code}").wait_for_text("Players: 2")
    browser.open(f"{web_server.web}/#/join/{host.code}?name=Cat")
    host.expect("room", lambda room: column(room["seats"], "name") == ["Host", "Cat"])


def test_a_terminals_token_goes_only_to_its_own_server(start_server, browser, tmp_path):
    def start(http, data):
        return start_server("--http", http, "--web-play", "--trust-plain",
                            "--data", tmp_path / data)

    server = start("127.0.0.1:0", "first")
    output_of("bot", server.address, "--name", "Ann", "--create", "--countdown", 0,
              "--size", "4x4", "--step-ms", 10)
    line = output_of("identity", "export").strip()
    browser.open(f"{server.web}/#/play").click("Bring a name")
    fill(browser, "[name=identity]", line)
    browser.wait_for_text("Hello, Ann").click("Take this name").wait_for_text(line.split()[3])

    server.stop()
    browser.wait_for_text("The server has stopped")
    start(server.web.removeprefix("http://"), "second")
    browser.find(".connection-banner:empty")
    assert all("WebSocket" in error for error in browser.errors())
    tokens = browser.script("return Object.keys(localStorage).filter(key => / token /.test(key))"
                            ".map(key => localStorage[key])")
    assert len(tokens) == 2 and tokens.count(line.split()[3]) == 1


@pytest.fixture
def own_tab(browser):
    """A tab that was frozen stays hidden, and would draw nothing for the tests that follow."""
    first = browser.driver.current_window_handle
    browser.driver.switch_to.new_window("tab")
    yield
    browser.leave()
    browser.driver.close()
    browser.driver.switch_to.window(first)


def test_a_frozen_tab_resumes_and_gives_way_to_its_copy(web_server, browser, own_tab, dial_to):
    def set_state(state):
        browser.driver.execute_cdp_cmd("Page.setWebLifecycleState", {"state": state})

    host = dial_to(web_server).hello("Host").create()
    browser.open(f"{web_server.web}/#/join/{host.code}?name=Ann").wait_for_text("Players: 2")
    key = browser.script("return sessionStorage['mazerace session']")
    set_state("frozen")
    host.expect("room", lambda room: room["seats"][-1].get("away"))
    set_state("active")
    host.expect("room", lambda room: len(room["seats"]) == 2 and not room["seats"][1].get("away"))
    assert all("WebSocket" in error for error in browser.errors())

    copy = dial_to(web_server).hello(session=key)
    browser.wait_for_text("another tab").click("Play here instead")
    assert copy.last_words() == "replaced"
    wait_for_screen(browser, "room")
