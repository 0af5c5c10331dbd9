"""Races in the terminal, from the countdown to the rematch."""
import re
import signal

import pytest

from programs import wait_for
from tmux import NO_WAIT, STEPPING, maze_of

pytest_plugins = ["tmux"]
TIME = r"\d:\d\d\.\d{3}"


def results_table(player):
    """Place, name, time, steps, points and score of each finisher."""
    player.expect("Results")
    player.press("Tab")
    row = rf"(\d) +.\w. (\w+) +({TIME}) +\+{TIME} +(\d+) +(\d+) +(\d+)"
    return re.findall(row, player.expect("Over par", "Tab maze"))


def start_race(*players):
    for player in players:
        player.press("Enter")
    for player in players:
        player.expect("give up")


@pytest.fixture
def behind_proxy(server, terminal, start_proxy):
    """A racer whose steps do not reach the server."""
    proxy = start_proxy(server, stall_at_ms=1)
    game = terminal("join", proxy.address, "--create", "--players", 1, *NO_WAIT, *STEPPING,
                    *maze_of("4x3"))
    game.room_code()
    start_race(game)
    return game, proxy


@pytest.mark.quick
def test_two_clients_show_the_same_results_and_keep_score_over_a_rematch(pair):
    ann, bob = pair(*NO_WAIT, *maze_of("4x3"))
    start_race(ann, bob)
    steps = str(len(ann.board().route()))
    ann.finish()
    ann.expect("Finished!")
    bob.finish()
    first = results_table(ann)
    assert first == results_table(bob)
    assert [(row[0], row[1], row[3]) for row in first] == [("1", "Ann", steps), ("2", "Bob", steps)]

    start_race(ann, bob)
    bob.finish()
    ann.finish()
    second = results_table(ann)
    assert second == results_table(bob)
    total = str(int(first[0][4]) + int(first[1][4]))
    assert [(row[1], row[5]) for row in second] == [("Bob", total), ("Ann", total)]


def test_play_goes_straight_to_the_countdown_and_shows_no_maze(terminal):
    game = terminal("play", "--countdown", 60, *maze_of("6x5"))
    screen = game.expect("Get ready", "██", "You are [Y]", "The host chose the seed.")
    assert "┌" not in screen


def test_play_shows_the_room_while_it_waits_for_friends(terminal):
    terminal("play", "--bots", 1, "--players", 3).expect("--room", "Waiting for 1 more to join")


def test_results_hold_your_path_against_the_shortest(solo):
    game = solo()
    route = game.board().route()
    game.step(route[:2])
    game.press("f", "y")
    game.expect("Results", "gave up", "not taken")
    drawn = "".join(game.board(lambda board: "•" in "".join(board.rows)).rows)
    assert (drawn.count("•"), drawn.count("·")) == (4, 2 * len(route) - 5)


def test_quitting_tells_how_to_race_the_same_maze(solo, terminal):
    game = solo()
    walls = game.board().walls
    game.finish()
    game.expect("Results", "Par 0:", "steps, best")
    game.press("q")
    assert game.wait() == 0
    maze_id = game.match(r"mazerace play --id (\S+)")[1]
    assert terminal("play", "--bots", 0, *NO_WAIT, "--id", maze_id).board().walls == walls


def test_a_rematch_starts_after_a_bot_was_kicked(terminal):
    game = terminal("play", "--bots", 1, "--countdown", 0, "--step-ms", 1000)
    game.expect("give up")
    game.press("f", "y")
    game.expect("Results")
    game.press("Escape")
    game.expect("Racers: 2")
    game.press("Tab", "Down", "x", "y")
    game.expect("Racers: 1")
    game.press("Enter")
    assert "Rookie" not in game.expect("give up")


def test_fog_hides_the_maze_from_racer_and_spectator_until_the_end(server, pair, terminal):
    ann, bob = pair(*NO_WAIT, "--fog", 2, *maze_of("10x8"))
    watcher = terminal("watch", server.address, "--room", ann.room_code())
    watcher.room_code()
    start_race(ann, bob)
    assert ann.expect("fog 2", "★", without=["par ", "━", "┄"]).count("░") > 400
    assert "┬" not in watcher.expect("Spectators see this maze", "Watching")
    for racer in ann, bob:
        racer.press("f", "y")
    for player in ann, watcher:
        player.expect("Results", without=["░"])
    assert ann.board().walls == watcher.board(lambda board: True).walls


def test_a_spectator_sees_the_racers_move(server, pair, terminal):
    ann, bob = pair(*NO_WAIT, *maze_of("4x3"))
    watcher = terminal("watch", server.address, "--room", ann.room_code())
    ann.expect("watching: 1")
    start_race(ann, bob)
    ann.step(ann.board().route()[:1])
    y, x = divmod(ann.board().you, 4)
    assert watcher.board(lambda board: board.rows[2 * y + 1][4 * x + 2] == "A").you is None


@pytest.mark.parametrize("size", [(80, 24), (40, 12), (200, 60)], ids=str)
def test_a_large_maze_scrolls_with_a_minimap(server, start_bot, terminal, size):
    bot = start_bot(server.address, "--create", "--players", 1, *NO_WAIT, *maze_of("80x80"),
                    "--strategy", "optimal")
    watcher = terminal("watch", server.address, "--room", bot.event("room")["code"],
                       "--zoom", "large", size=size)
    assert watcher.until(lambda screen: "Map" in screen and "Watching" in screen
                         and not re.match(r"\s*┌[─┬]{8}", screen), "the view to leave the corner")


@pytest.mark.parametrize("size", [(80, 24), (40, 12)], ids=str)
def test_63_bots_are_labelled_and_you_stay_in_the_list(terminal, size):
    game = terminal("play", "--bots", 63, "--countdown", 0, "--step-ms", 1000, size=size)

    def expect_labels(heading):
        rows = game.match(rf"(?s){heading}.*\[Y\] Y.*quit").string.splitlines()[:-1]
        listed = [row for row in rows
                  if re.search(r"( -|\d)  \S |gave|\d pt", row) and "[Y] Y" not in row]
        assert len(listed) > 1 and all("bot" in row for row in listed), "\n".join(rows)

    expect_labels("mazerace")
    game.press("f", "y")
    expect_labels("Results")


def test_your_step_is_drawn_before_the_server_hears_of_it(behind_proxy):
    game, proxy = behind_proxy
    game.finish()
    assert "Results" not in game.screen()
    proxy.release()
    assert results_table(game)[0][:2] == ("1", "You")


def test_a_cut_connection_is_shown_and_the_race_resumes(server, behind_proxy):
    game, proxy = behind_proxy
    route = game.board().route()
    game.step(route[:1])
    server.process.send_signal(signal.SIGSTOP)
    proxy.cut()
    game.expect("Reconnecting")
    game.step(route[1:2])
    server.process.send_signal(signal.SIGCONT)
    game.expect("give up", without=["Reconnecting"])
    game.finish()
    assert results_table(game)[0][3] == str(len(route))


def test_a_stopping_server_is_named_as_the_reason(server, pair):
    ann, _ = pair()
    assert server.stop() == 0
    assert ann.wait() == 1
    assert "shutting down" in ann.errors()


def test_only_changed_cells_are_redrawn(solo):
    game = solo("--size", "14x11")
    route = game.board().route()
    output = game.folder / "output"
    game.tmux("pipe-pane", f"cat >{output}")
    game.step(route[:5])
    sent = wait_for(lambda: output.exists() and output.read_bytes().count(b"[Y]") >= 5
                    and output.read_bytes(), "five steps to be written")
    assert "│".encode() not in sent and "─".encode() not in sent
    frames = 5 + int(game.match(r"0:(\d\d)\.\d ")[1]) * 10 + 10  # The clock shows tenths.
    assert len(sent) < 100 * frames
