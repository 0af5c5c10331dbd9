"""A match on the live page and the overlay, in a real browser."""
import pytest

from browser import PHONE
from test_web_race import rows
from wire import start_race


@pytest.fixture
def server(web_server):
    return web_server


@pytest.mark.parametrize("page", ["", "/overlay"], ids=["page", "overlay"])
def test_a_match_shows_its_score_its_clocks_and_its_podium(server, connect, browser, page):
    ann = connect("Ann").create(first_to=2, finish_window_s=50)
    bob = connect("<b>Bob").join(ann.code)
    browser.resize(*PHONE)
    browser.open(f"{server.web}/#/room/{ann.code}{page}").wait_for_text("Waiting for the start")
    start_race(ann, bob)
    browser.wait_for_text("Race 1 · first to 2")
    bob.finish()
    browser.wait_for_text("Ends in 4", ".clock")
    ann.send("forfeit")
    browser.wait_for_text("Next race in", ".clock").wait_for_text("1/2")
    assert rows(browser, "bdi", ".racer-wins") == [("<b>Bob", "1/2"), ("Ann", "0/2")]

    ann.send("start")
    ann.expect("go", round=2), bob.expect("go", round=2)
    browser.wait_for_text("Race 2 · first to 2")
    assert "Ends in" not in browser.text()
    bob.finish(), ann.finish(late_ms=50)
    browser.wait_for_text("<b>Bob wins the match").wait_for_text("Match over")
    assert "2 wins · 4 points" in browser.text(".podium [data-place='1']")
    assert "Ann" in browser.text(".podium [data-place='2']") and browser.overflow() == 0
    assert ("won the match." in browser.text()) == (page == "")
