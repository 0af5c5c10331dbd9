"""A player's statistics, and the command that races a ghost, in a real browser."""
import shlex

from browser import SMALL_PHONE
from wire import start_race

EASY = {"maze": {"preset": "easy"}, "step_ms": 80, "lag_allowance_ms": 400}


def test_a_players_page_has_their_statistics_and_folds_restarts(web_server, sign_in_to, browser):
    ann = sign_in_to(web_server, "Ann")
    ann.begin_trial(**{**EASY, "maze": {"preset": "hard"}}).leave()
    ann.run_trial(late_ms=400, **EASY)
    ann.begin_trial(**EASY)
    for _ in range(3):
        ann.restart()
    ann.end_trial()

    browser.open(f"{web_server.web}/#/player?name=Ann").wait_for_text("2 of 5 (40%)")
    for words in "6 public games", "gave up ×3", "0% wrong turns, 100% hesitation":
        assert words in browser.text()
    slower, faster = browser.find_all(".trend circle")
    assert slower.rect["y"] < faster.rect["y"] and slower.rect["x"] < faster.rect["x"]
    browser.resize(*SMALL_PHONE)
    assert browser.overflow() == 0
    browser.follow("hard").wait_for_text("0 of 1 (0%)")


def test_a_replay_gives_the_command_that_races_its_ghost(web_server, sign_in_to, browser):
    name = "o'b\\$(id)"
    ann, other = sign_in_to(web_server, "Ann").create(), sign_in_to(web_server, name)
    start_race(ann, other.join(ann.code))
    other.finish()
    ann.finish(late_ms=200)
    run = ann.expect("results")["run"]
    for query, racer in ("", name), ("?racer=Ann", "Ann"):
        browser.open(f"{web_server.web}/#/run/{run}{query}").wait_for_text(f"ghost of {racer}.")
        words = shlex.split(browser.text(".command[data-key*='--ghost-of'] code"))
        assert words[:2] + words[-4:] == ["mazerace", "join", "--ghost-of", run, "--racer", racer]
