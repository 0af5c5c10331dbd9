"""The records of `mazerace play`, and the one server that its games share."""
import re
import signal

import pytest

from programs import BRISK_BOARD, brisk, is_running, json_of, output_of, run, wait_for
from records import ranking, verdict_on
from wire import column

ALONE = ["play", "--mode", "solo", "--name"]
SLOW = brisk(12, step_ms=1000)


def printed(label, output):
    return re.search(rf"^{label} +(\S+)", output, re.MULTILINE)[1]


def runs_of(name):
    return column(json_of("history", "local", "--name", name), "run")


@pytest.fixture
def start_long_game(start_client):
    def start(name):
        game = start_client(*ALONE, name, *SLOW)
        game.wait_for_line("Go!")
        return game
    return start


def test_play_keeps_its_records():
    first, second = (output_of(*ALONE, "Ann", *brisk()) for _ in range(2))
    assert runs_of("Ann") == [printed("Run", second), printed("Run", first)]
    board = json_of("board", "local", "--id", printed("Maze", first), "--bots", *BRISK_BOARD)
    assert ranking(board) == [(1, "Ann")] and board[0]["run"] == printed("Run", first)
    assert verdict_on("local", board[0]["run"])["mode"] == "solo"
    assert column(json_of("board", "local", "--list", "--name", "Ann"), "leader") == ["Ann"]


def test_games_that_start_together_all_keep_their_records(start_client):
    games = {name: start_client(*ALONE, name, *brisk()) for name in ("Ann", "Bob", "Cy")}
    assert [(game.wait(), game.errors().count("\n")) for game in games.values()] == [(0, 1)] * 3
    for name, game in games.items():
        assert runs_of(name) == [printed("Run", game.process.stdout.read().decode())]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL], ids=lambda how: how.name)
def test_the_first_games_server_lasts_until_the_last_game_ends(start_long_game, how):
    first = start_long_game("Ann")
    server, = first.children()
    second = start_long_game("Bob")
    first.stop(how)
    third = output_of(*ALONE, "Cy", *brisk())
    assert is_running(server) and second.process.poll() is None
    second.stop()
    wait_for(lambda: not is_running(server), "the server to stop")
    assert runs_of("Cy") == [printed("Run", third)] and len(runs_of("Bob")) == 1


def test_play_with_nowhere_to_write_still_plays_and_says_so(tmp_path):
    (tmp_path / "data").write_text("a file in the place of the folder")
    done = run(*ALONE, "Ann", *brisk())
    assert done.returncode == 0 and "Results" in done.stdout and "not saved" in done.stderr


def test_play_refuses_damaged_records_and_says_where_they_are(tmp_path):
    database = tmp_path / "data" / "mazerace" / "local" / "records.db"
    database.parent.mkdir(parents=True)
    database.write_text("not a database")
    done = run(*ALONE, "Ann", *brisk())
    assert done.returncode == 1 and f"{database} is damaged" in done.stderr
    assert database.read_text() == "not a database"
