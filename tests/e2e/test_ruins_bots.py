"""Bots in the ruins, what the server keeps of their games, and clients too old to show them."""
import re

import pytest

from programs import BRISK_BOARD, json_of, output_of, run
from records import replay_of, verdict_on, verified
from wire import EAST, NORTH, SOUTH, WEST, column

BRISK = ["--countdown", 0, *BRISK_BOARD]
RUINS = {"mode": "ruins", "maze": {"preset": "ruins-1"}}


@pytest.fixture
def start_pair(server, start_bot):
    def start(level, *options):
        host = start_bot(server.address, "--create", "--level", level, "--role", "explorer",
                         "--name", "Ann", *BRISK, *options)
        code = host.event("room")["code"]
        return host, start_bot(server.address, "--room", code, "--name", "Bob", *options)
    return start


def test_play_with_no_terminal_lets_two_bots_win_a_level():
    printed = output_of("play", "--quest", "ruins", "--level", 3, *BRISK)
    assert len(re.findall(r"^ 1  .* bot +\d+:\d\d\.\d{3} ", printed, re.MULTILINE)) == 2
    assert "Level 3 of the ruins, with 0 strikes" in printed


def test_two_bots_play_the_campaign_in_the_same_roles(start_pair):
    host, guest = start_pair(1, "--campaign")
    for bot, role in (host, "explorer"), (guest, "navigator"):
        results = [bot.event("result") for _ in range(5)]
        assert [(r["level"], r["status"], r["strikes"], r["role"]) for r in results] == [
            (level, "finished", 0, role) for level in range(1, 6)]
        assert bot.wait() == 0


def test_a_campaign_needs_the_ruins(server):
    done = run("bot", server.address, "--create", "--campaign")
    assert done.returncode == 2 and "add --quest ruins" in done.stderr


def test_a_win_is_on_its_board_and_in_the_history_and_its_replay_verifies(
        server, start_pair, tmp_path):
    result, _ = (bot.result() for bot in start_pair(5))
    assert result["ranked"]

    def board(level):
        return output_of("board", server.address, "--level", level, "--bots", *BRISK_BOARD)
    assert "Ann" in board(5) and "Bob" in board(5) and "Ann" not in board(4)
    assert result["run"] in str(json_of("history", server.address, "--name", "Ann"))

    file = tmp_path / "ruins.replay"
    file.write_bytes(replay_of(server, result["run"]))
    verdict = verified(server, result["run"])
    assert verdict == verdict_on(file) and str(result["time_ms"]) in str(verdict)


def test_a_client_with_no_edition_is_told_to_update(connect):
    code = connect(edition=1).create(**RUINS).code
    old = connect("Old")
    assert old.refusal("create", RUINS) == "update_needed"
    assert old.refusal("join", {"code": code}) == "update_needed"
    assert old.refusal("join", {"code": code, "spectate": True}) == "update_needed"

    host = connect(edition=1).create()
    old.join(host.code)
    host.send("configure", RUINS)
    assert "Old must update" in host.expect("error", code="update_needed")["message"]
    old.leave()
    assert old.create().refusal("configure", RUINS) == "update_needed"


def find_a_door(explorer, scene):
    """Keeps one hand on the wall until a room has a sealed door."""
    clockwise, way = [NORTH, EAST, SOUTH, WEST] * 3, NORTH
    while not scene["ruins"]["seal"]:
        way = next(w for w in clockwise[clockwise.index(way) + 3:] if w & scene["exits"])
        explorer.step(way)
        scene = explorer.expect("scene", seq=explorer.seq)


def test_a_loss_is_in_the_history_in_words_that_each_client_knows(server, sign_in, connect):
    explorer = sign_in("Ann", edition=1).create(
        mode="ruins", role="explorer", maze={"preset": "ruins-3", "seed": "e2e"})
    sign_in("Bob", edition=1).join(explorer.code)
    explorer.send("start")
    find_a_door(explorer, explorer.expect("scene"))
    for _ in range(3):
        explorer.send("act", {"verb": "press", "stone": "red"})
    results = explorer.expect("results")
    assert column(results["racers"], "status") == ["lost", "lost"]
    assert "lost" in str(verified(server, results["run"]))
    for hello, status in ({"edition": 1}, "lost"), ({}, "forfeited"):
        assert column(connect(**hello).get("history", name="Ann")["rows"], "status") == [status]
