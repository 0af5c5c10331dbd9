"""A next thing to try: medals, offers, lost time, and what keeps a run off the common board."""
import re

import pytest

from programs import run
from quest import OPPOSITE
from tmux import NO_WAIT, STEPPING, maze_of
from wire import start_race

pytest_plugins = ["tmux"]
WORST_LOSS = r" 1  (wrong turn|hesitation) "
SPENDS = "spends today's one attempt"


def finish_after_a_wrong_turn(game):
    game.expect("give up")
    first = game.board().route()[0]
    game.step([first, OPPOSITE[first]])
    game.finish()


def milliseconds(text):
    return int(re.sub(r"\D", "", text))


def test_a_win_earns_a_medal_and_one_key_brings_the_next_bot(solo):
    game = solo("--size", "3x2", "--step-ms", 400, "--countdown", 0)
    game.finish()
    game.expect(" medal", "n next bot: Rookie", "p next maze: easy")
    game.press("n")
    game.expect("give up", "Rookie")
    game.press("f", "y")
    game.expect("Results", without=[" medal", "next bot", "next maze"])


def test_one_key_starts_the_next_preset(solo):
    game = solo()
    game.finish()
    game.expect("p next maze: ")
    game.press("p")
    game.board(lambda board: board.width == 10 and board.you == 0)
    game.finish()
    game.expect("p next maze: normal")


def test_a_slow_run_is_told_what_a_medal_needs(solo):
    game = solo("--size", "3x2")
    par = milliseconds(game.match(r"par (\S+)")[1])
    game.match(r"0:0[2-9]\.\d")
    game.finish()
    assert milliseconds(game.match(r"No medal(?s:.*)Bronze at (\S+)")[1]) == 5 * par + 1000


@pytest.mark.parametrize("fog", [0, 32])
def test_the_time_lost_in_a_race_adds_up_to_the_time_over_par(solo, fog):
    game = solo("--fog", fog)
    finish_after_a_wrong_turn(game)
    screen = game.expect("Results", "1 wrong turn")
    totals = re.findall(r"(?:\d wrong turn|\d hesitations?|Network lag) +(\d+\.\d+)", screen)
    assert sum(map(milliseconds, totals)) == milliseconds(re.search(r"You \+(\S+)", screen)[1])
    assert re.search(WORST_LOSS, screen)


def test_a_maze_that_can_still_be_played_shows_no_place_of_a_loss(host, terminal):
    event = host.create("heats", roster=["Ann", "Bob"] + [f"Racer {n}" for n in range(64)])
    game = terminal("join", host.address, "--name", "Ann", *STEPPING, "--event", event.id[:8])
    bob = event.enter(host.sign_in("Bob"))
    game.expect("Check-in for heat 1 is open")
    game.press("Enter")
    game.expect("Checked in: 2")
    event.start_heat()
    bob.expect("go"), bob.send("forfeit")
    finish_after_a_wrong_turn(game)
    assert not re.search(WORST_LOSS, game.expect("Results", "1 wrong turn", without=["medal"]))
    event.close()
    game.match(WORST_LOSS)


def test_a_run_behind_an_optimal_bot_is_foretold_and_explained(terminal):
    game = terminal("play", "--bots", 1, "--strategy", "optimal", "--countdown", 2, "--step-ms", 10,
                    *STEPPING, *maze_of("4x3"))
    game.expect("Get ready", "A run behind Oracle is unranked.")
    game.match(r"0:0(0\.[4-9]|[1-9])")
    game.finish()
    game.expect("Unranked: a bot showed")


def test_a_host_who_adds_an_optimal_bot_is_told(server, terminal):
    host = terminal("join", server.address, "--create")
    host.room_code()
    host.press("b", "6")
    host.expect("Champ", without=["unranked"])
    host.press("b", "4")
    host.expect("A run behind Oracle is unranked.")


def test_a_bot_reports_why_its_race_was_unranked(sign_in, server, start_bot):
    ann = sign_in("Ann").create()
    bot = start_bot(server.address, "--room", ann.code)
    bot.event("room")
    start_race(ann)
    ann.walk(ann.route()[:1], late_ms=400)
    ann.finish()
    assert "shortest route" in bot.result()["why_unranked"]


def test_the_menus_take_the_daily_maze_back_to_the_usual_rules(server, terminal, connect):
    game = terminal("join", server.address, "--name", "Ann", "--create", "--mode", "solo",
                    *NO_WAIT, "--fog", 3, "--lag-allowance", 0)
    game.expect("10 ms a step")
    game.press("Right")
    game.expect("◂ daily maze ▸", without=["Pace", "Fog", "Lag allowance", SPENDS])
    visitor = connect()
    visitor.send("list")
    settings = visitor.expect("rooms")["rooms"][0]["settings"]
    assert [settings[name] for name in ("step_ms", "fog", "lag_allowance_ms")] == [80, 0, 400]


@pytest.mark.parametrize("flag", [("--step-ms", 40), ("--fog", 5), ("--lag-allowance", 0)])
def test_a_flag_that_picks_another_daily_board_waits_for_the_player(terminal, flag):
    game = terminal("play", "--daily", "--countdown", 0, *flag)
    game.expect(SPENDS, "Enter start")
    game.quit()
    terminal("play", "--daily", "--countdown", 0).match(r"Attempt 1 +daily")


def test_a_script_is_warned_of_another_daily_board(server):
    done = run("bot", server.address, "--create", "--daily", *NO_WAIT)
    assert done.returncode == 0 and SPENDS in done.stderr
