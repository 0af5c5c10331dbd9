"""Statistics, streaks and chosen ghosts in the terminal."""
import re

import pytest

from programs import json_of, run
from quest import COOP, start_pair
from tmux import STEPPING, maze_of
from wire import DAILY, start_race

pytest_plugins = ["tmux"]


@pytest.fixture
def join(server, terminal):
    return lambda *arguments, **options: terminal("join", server.address, "--name", "Ann",
                                                  *STEPPING, *arguments, **options)


def test_the_history_folds_restarts_and_leads_to_the_statistics(join):
    game = join("--create", "--mode", "solo", "--countdown", 0, "--preset", "easy")
    game.expect("Enter start")
    game.press("Enter")
    for attempt in 1, 2, 3, 4:
        game.expect(f"Attempt {attempt}")
        if attempt > 2:
            game.finish()
        else:
            game.press("f", "y")
        game.expect("Saved.")
        game.press("m" if attempt == 4 else "r")
    game.expect("Your games", "×2")
    game.press("p")
    game.expect("Statistics", "[easy]", "2 of 4 (50%)", "Wrong turns   0%", "Lower is faster", "▁")
    game.press("Escape")
    game.expect("Your games")


@pytest.mark.quick
def test_a_rows_ghost_is_raced_from_a_board(sign_in, trial):
    sign_in("Bob").run_trial(late_ms=1500)
    game = trial(*maze_of("4x4", "e2e"))
    game.expect("Attempt 1")
    game.press("f", "y")
    game.expect("Results")
    game.press("b")
    game.expect("1  Bob", "g race ghost")
    game.press("g")
    game.expect("(g) ghost: Bob", "set seed")
    for note in "No best ghost yet", "(r) record: Bob", "Ghost off", "(g) ghost: Bob":
        game.press("g")
        game.expect(note)
    game.step(game.board().route()[:1])
    game.press("r")
    game.expect("Attempt 3", "(g) ghost: Bob")
    game.finish()
    game.match(r"To ghost Bob +[-+]\d")
    game.press("p")
    game.expect("New maze: no ghost", without=["(g)"])


def test_any_racer_of_a_race_is_a_ghost_under_its_rules(server, sign_in, join):
    bob, cy = sign_in("Bob").create(maze={"preset": "easy"}, step_ms=20), sign_in("Cy")
    start_race(bob, cy.join(bob.code))
    bob.finish()
    cy.walk(cy.route()[:2])
    cy.finish(late_ms=3000)
    results = cy.expect("results")

    join("--ghost-of", results["run"]).expect("(g) ghost: Bob")
    game = join("--ghost-of", results["run"], "--racer", "Cy")
    game.expect("(g) ghost: Cy", "par 0:00.600")
    game.until(lambda screen: screen.count("(g)") == 2, "the ghost in the maze")
    assert bytes(game.board().walls) == bob.go["walls"]
    nobody = join("--ghost-of", results["run"], "--racer", "Di")
    assert nobody.wait() == 1 and "nobody named 'Di'" in nobody.errors()


def test_a_ghost_is_raced_on_ones_own_machine(solo, terminal):
    game = solo("--mode", "solo")
    game.finish()
    game.expect("Saved.")
    game.press("b")
    game.expect("g race ghost")
    game.press("g")
    game.expect("(g) ghost: You")
    game.finish()
    game.expect("To ghost You")
    run_id = re.search(r"replay watch local (\w+)", game.quit())[1]
    terminal("play", "--ghost-of", run_id).expect("(g) ghost: You")


def test_a_ghost_that_cannot_be_raced_says_why(server, sign_in, join):
    secret = sign_in("Bob").run_trial(**DAILY)["run"]
    explorer, navigator = sign_in("Cy").create(**COOP), sign_in("Di")
    start_pair(explorer, navigator.join(explorer.code))
    explorer.send("forfeit")
    for run_id, why in [(secret, "kept back until"), ("0" * 26, "there is no run"),
                        (explorer.expect("results")["run"], "a co-op game has no ghost")]:
        game = join("--ghost-of", run_id)
        assert game.wait() == 1 and why in game.errors()
    for words, why in [(["--ghost-of", "x"], "26 letters"), (["--racer", "Bob"], "--ghost-of"),
                       (["--ghost-of", secret, "--fog", 3], "from its run")]:
        refused = run("join", server.address, *words)
        assert refused.returncode == 2 and why in refused.stderr


def test_one_key_takes_nobody_away_from_their_friends(pair):
    ann, bob = pair("--countdown", 0, *maze_of("4x4"))
    ann.press("g")
    for racer in ann, bob:
        racer.finish()
    ann.expect("Results")
    ann.press("b")
    ann.expect("g race ghost")
    ann.press("g")
    ann.expect("Leave this room first")


def test_the_daily_line_has_a_row_to_itself_and_is_printed_at_the_exit(server, join):
    game = join("--create", "--daily", "--countdown", 0)
    game.expect("Enter start")
    game.press("Enter")
    game.finish()
    game.expect("Streak 1, longest 1", "Tab: line to paste", "┘")
    game.press("Tab")
    screen = game.expect("mazerace daily", without=["line to paste"])
    line = json_of("stats", server.address, "--name", "Ann")["daily"]["line"]
    assert line in screen.splitlines() and line.endswith("rank 1 of 1, streak 1")
    game.resize(80, 25)
    game.press("r")
    game.expect("unranked")
    game.press("f", "y")
    game.expect("Results", line)
    assert line in game.quit().splitlines()
