"""Time trials in the terminal: restarts, splits, ghosts and the review."""
import re
import resource
import xml.etree.ElementTree as ElementTree

import pytest

from programs import run
from tmux import ARROWS, NO_WAIT, STEPPING, maze_of, write_settings
from wire import EAST, NORTH, SOUTH, WEST

pytest_plugins = ["tmux"]
TIME = r"\d:\d\d\.\d{3}"
MAZE = maze_of("4x4", "e2e")  # The one that the wire's players run.
BACK = {NORTH: SOUTH, SOUTH: NORTH, EAST: WEST, WEST: EAST}


def dawdle(game):
    """Makes a wrong turn cost more than any hesitation that a slow machine adds."""
    def clock_s():
        minutes, seconds = game.match(r"(\d):(\d\d\.\d) +par").groups()
        return int(minutes) * 60 + float(seconds)
    until = clock_s() + 2
    game.until(lambda screen: clock_s() >= until, "the clock")


@pytest.mark.quick
def test_one_key_restarts_in_the_countdown_in_a_run_and_on_the_results(terminal):
    game = terminal("play", "--mode", "solo", "--countdown", 60, "--step-ms", 10, *STEPPING, *MAZE)
    game.expect("Get ready", "r go now")
    game.press("r")
    game.expect("Attempt 1")
    game.step(game.board().route()[:2])

    written = game.record()
    game.press("r")
    game.expect("Attempt 2")
    game.expect_at(0)
    game.finish()
    game.expect("Results")
    game.press("r")
    game.expect("Attempt 3")
    output = written("again(?s:.*)start")
    assert "ready" not in output and "Making" not in output


def test_with_no_user_in_the_environment_a_best_is_still_kept(terminal):
    game = terminal("play", "--mode", "solo", "--countdown", 0, "--step-ms", 10, *STEPPING, *MAZE,
                    USER="")
    game.finish()
    game.expect("Personal best")


def test_a_held_restart_key_brings_no_error(trial):
    game = trial(*MAZE)
    written = game.record()
    game.press(*["r"] * 60)
    game.match(r"Attempt [2-9]")
    game.finish()
    assert "down" not in written("Personal best")


def test_splits_show_signed_gaps_and_best_segments_without_colour(trial):
    game = trial(*MAZE, NO_COLOR="1", LC_ALL="C")
    route = game.board().route()
    game.step(route[:-1])
    game.match(r"0:0[2-9]\.\d +par|0:[1-5]\d\.\d +par")
    game.step(route[-1:])
    best = game.match(rf"({TIME}) +par .*\n.*Personal best!.*\n.*Saved. Rank 1")[1]

    game.press("r")
    game.match(rf"Best +{best}\n.*Sum of best +{best}\n.*Record +{best}")
    game.match(rf" 20% {TIME} +\+\d+\.\d00\n")  # It runs on while the checkpoint is not reached.
    game.press("r")
    game.expect("Attempt 3")
    game.press(*(ARROWS[way] for way in route[:-2]))
    game.match(r" 60% \d:\d\d\.\d{3} +[-+=]\d")
    game.press(*(ARROWS[way] for way in route[-2:]))
    game.match(rf"100% {TIME} +[-+]\d+\.\d{{3}}#\n.*best segment #")
    game.match(r"To best +[-+]\d+\.\d{3}")


def test_the_record_ghost_moves_and_can_be_cycled(trial, sign_in):
    bob = sign_in("Bob").begin_trial()
    bob.walk(bob.route()[:1])
    bob.end_trial(late_ms=2500)
    game = trial(*MAZE, "--ghost", "record", NO_COLOR="1", LC_ALL="C")
    game.expect("(r) record: Bob")

    def shows_ghost(screen):
        if re.search(r"0:(0[3-9]|[1-5])", screen):
            game.press("r")  # A slow machine has missed it.
        return re.search(r"\|.*\(r\).*\|", screen)
    game.until(shows_ghost, "the ghost")
    assert game.board(lambda board: "(r)" not in "".join(board.rows)).you == 0
    game.press("g")
    game.expect("Ghost off")
    game.press("g")
    game.expect("No best ghost yet")


def test_the_review_lists_a_wrong_turn_and_marks_it_in_the_maze(trial):
    game = trial(*MAZE)
    first, second = game.board().route()[:2]
    turned_at = game.board().after([first, second])
    game.step([first, second, BACK[second]])
    dawdle(game)
    game.step([second])
    game.finish()
    number = game.match(r"1 wrong turn +\d+\.\d{3}(?s:.*) (\d)  wrong turn")[1]
    rows = game.board(lambda board: True).rows
    assert rows[turned_at // 4 * 2 + 1][turned_at % 4 * 4 + 2] <= number
    assert rows[turned_at // 4 * 2 + 1][turned_at % 4 * 4 + 2].isdigit()
    game.press("Tab")
    game.expect("Where the time went", "2 steps wasted", "Segment", "Maze m1-bt-4x4-e2e")


def test_a_small_window_pages_through_the_review_and_scrolls_to_a_loss(trial):
    game = trial(*maze_of("8x8"), "--zoom", "large")
    route = game.board().route()
    game.step([route[0], BACK[route[0]]])
    dawdle(game)
    game.finish()
    number = game.match(r"(\d)  wrong turn")[1]
    game.resize(36, 10)
    game.expect("Results", "1 detour")
    game.press(*["Down", "Right"] * 3)
    game.expect("[A]")
    game.press("Tab")
    game.expect("Maze m1-bt-8x8")
    game.press("Tab")
    game.expect("Splits", "100%")
    game.press("Tab")
    game.expect("Where the time went")
    game.press(number)
    game.match(r"┌─.*\n│[ •]* \d ")


def test_practice_keeps_the_maze_with_a_ghost_and_goes_back_to_fresh_ones(trial):
    game = trial("--preset", "easy")
    game.expect("fresh", "New maze: no ghost")
    walls = game.board().walls
    game.finish()
    game.expect("p practise")
    game.press("p")
    game.expect("set seed", "(b) your best")
    assert game.board().walls == walls
    game.press("f", "y")
    game.expect("gave up", "p fresh")
    game.press("p")
    game.expect("Attempt 2", "New maze: no ghost", "par 0:00.300")
    assert game.board().walls != walls


def test_splits_are_exported_and_leaving_says_how_to_go_on(terminal):
    game = terminal("play", "--mode", "solo", *NO_WAIT, *STEPPING, *MAZE, size=(250, 24))
    game.finish()
    time = game.match(rf"({TIME}) +par .*\n.*Personal best")[1]
    game.press("e")
    splits = ElementTree.parse(game.match(r"Splits written to (\S+\.lss)")[1])
    assert time in splits.findall(".//SplitTime/RealTime")[-1].text

    farewell = game.quit()
    assert re.search(r"mazerace play --id m1-bt-4x4-e2e-\w+ --mode solo", farewell)
    source = re.search(r"mazerace replay watch (local) (\w{26})", farewell).groups()
    assert time in run("replay", "verify", *source).stdout


def test_fog_keeps_splits_of_a_secret_maze_back(trial):
    trial("--preset", "easy", "--fog", 3).expect("In fog, splits come", without=["20%"])


def test_the_new_keys_can_be_bound_and_show_in_the_help(trial):
    write_settings("[player]\nghost = off\n[keys]\nrestart = Backspace, r\nghost = F2\n")
    game = trial(*MAZE)
    game.expect("Ghost off", "F2 ghost")
    game.press("BSpace")
    game.expect("Attempt 2")
    game.press("?")
    game.match(r"Backspace r +restart at once(?s:.*)F2 +change the ghost")
    game.match(r"Enter Space +again")


def test_an_unknown_ghost_is_wrong_usage():
    done = run("play", "--mode", "solo", "--ghost", "mine")
    assert done.returncode == 2 and "best, record or off" in done.stderr


def test_the_lobby_leads_to_the_daily_maze_whose_second_attempt_is_unranked(server, terminal):
    game = terminal("join", server.address, "--name", "Ann", *STEPPING)
    game.expect("Daily maze")
    game.press(*["Down"] * 4, "Enter")
    game.expect("◂ daily maze ▸", "first attempt is ranked", without=["Algorithm", "Start when"])
    game.press("Left")
    game.expect("◂ solo time trial ▸", "Algorithm", without=["Start when"])
    game.press("Right")
    game.expect("◂ daily maze ▸")
    game.press("Enter")
    game.match(r"Attempt 1 +daily")
    game.press("r")
    game.match(r"Attempt 2 +unranked")
    game.press("f", "y")
    game.expect("Results")
    game.press("Tab")
    game.expect("only the day's first attempt counts", "Maze secret until")
    game.press("v")
    game.expect("replay is kept back")
    assert "--create --daily" in game.quit()


def test_a_guest_is_told_why_once_and_is_unranked(server, sign_in, terminal):
    sign_in("You")
    game = terminal("join", server.address, "--create", "--players", 1, *NO_WAIT, *STEPPING, *MAZE)
    game.expect("guest You 2", "the name 'You' is taken", "--name NAME")
    game.press("Enter")
    game.finish()
    game.expect("Saved. Unranked: you are a guest.", without=["is taken"])


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs prlimit")
def test_a_result_that_was_not_saved_says_so(server, trial, data):
    game = trial(*MAZE)
    game.expect("Attempt 1")
    usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    full = (data / "records.db-wal").stat().st_size, usual[1]
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, full)
    game.finish()
    game.expect("NOT saved:", "disk", without=["Personal best", "Saved."])
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
    assert "replay watch" not in game.quit()
