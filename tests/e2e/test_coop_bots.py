"""Bots in co-op, who have only their own role's view and the chat."""
import re

import pytest

from programs import brisk, run

ALGORITHMS = ["backtracker", "prim", "wilson", "kruskal", "hunt-and-kill", "growing-tree", "eller",
              "division", "sidewinder", "binary-tree", "mixed"]
ROLES = ["explorer", "navigator"]
GAME = ["--mode", "coop", "--size", "8x8", "--countdown", 0]


@pytest.fixture
def start_bots(server, start_bot):
    def start(role, *options):
        host = start_bot(server.address, "--create", "--role", role, *GAME, *options)
        return host, start_bot(server.address, "--room", host.event("room")["code"])
    return start


def shared_result(host, guest, role):
    ours, theirs = host.result(), guest.result()
    assert (ours["status"], ours["role"]) == ("finished", role) and theirs["role"] != role
    assert theirs == {**ours, "name": theirs["name"], "role": theirs["role"]}
    assert ours["time_ms"] >= ours["par_ms"]
    return ours


def test_two_bots_finish_at_the_usual_pace(start_bots):
    assert not shared_result(*start_bots("navigator", "--seed", "e2e"), "navigator")["was_paused"]


@pytest.mark.parametrize("algorithm, role", zip(ALGORITHMS, ROLES * len(ALGORITHMS)))
def test_two_bots_finish_with_every_generator_at_the_fastest_pace(start_bots, algorithm, role):
    bots = start_bots(role, "--algorithm", algorithm, "--step-ms", 10, "--seed", "e2e")
    assert shared_result(*bots, role)["penalty_ms"] == 0


@pytest.mark.parametrize("role", ROLES)
def test_two_bots_finish_through_a_cut_connection(server, start_proxy, gather, start_bot, role):
    watcher, = gather(1, mode="coop", step_ms=40, maze={"width": 8, "height": 8, "seed": "e2e"})
    watcher.send("role", {"spectate": True})
    watcher.catch_up()
    proxy = start_proxy(server)
    unlucky = start_bot(proxy.address, "--room", watcher.code, "--role", role)
    partner = start_bot(server.address, "--room", watcher.code)
    watcher.expect("journey", turns=5)
    proxy.cut()
    assert shared_result(unlucky, partner, role)["was_paused"] and proxy.connections == 2


def test_a_bot_says_why_a_maze_is_too_small(start_bots):
    host, _ = start_bots("explorer", "--size", "2x2", "--loops", 100)
    assert host.wait() == 1 and "larger" in host.errors()


def test_play_with_no_terminal_lets_two_bots_play():
    done = run("play", "--mode", "coop", *brisk(8))
    assert done.returncode == 0, done.stderr
    ours, theirs = re.findall(r"^ 1  .* bot +(\d+:\d\d\.\d{3}) ", done.stdout, re.MULTILINE)
    assert ours == theirs
