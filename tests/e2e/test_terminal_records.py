"""Leaderboards, histories and replays in the terminal."""
import json
import re
import signal
import zlib

import pytest

import replay_file
from programs import GOLDEN, complaint_of, output_of, wait_for
from tmux import NO_WAIT, STEPPING, columns, maze_of, switches_of

pytest_plugins = ["tmux"]
TIME = r"\d:\d\d\.\d{3}"


def golden(mode):
    return GOLDEN / f"replay-v1-{mode}.replay"


@pytest.fixture
def watch(terminal):
    """Opens a replay, and brings it to rest at its start."""
    def start(*source, **options):
        viewer = terminal("replay", "watch", *source, **options)
        viewer.expect("Replay")
        viewer.press("End", "Home")
        viewer.expect("paused", "0:00.000")
        return viewer
    return start


@pytest.fixture
def long_replay(tmp_path):
    """100,000 steps to and fro, and then the racer gives up."""
    fields, steps = replay_file.read(golden("solo").read_bytes()), 100_000
    there = replay_file.DIRECTIONS.index(next(replay_file.inputs(fields)).what)
    clock = steps * 10 << 3 | replay_file.CLOCK
    varint = [clock >> shift & 0x7F | 0x80 for shift in (0, 7, 14)] + [clock >> 21]
    journal = [there, there ^ 1] * (steps // 2) + varint + [replay_file.EVENT]
    fields["inputs"] = zlib.compress(bytes(journal))
    fields["rules"]["time_limit_ms"] = 3_600_000
    fields["players"] = [{"name": "Ann", "status": "forfeited", "steps": steps}]
    path = tmp_path / "long.replay"
    path.write_bytes(replay_file.write(fields))
    return path


def test_a_board_is_paged_and_aligned_and_always_has_your_row(server, sign_in, trial):
    names = ["漢字の名前", "😀 smile", "x\u0301y\u0323z", *(f"Racer {n}" for n in range(6))]
    for late_ms, name in enumerate(names):
        sign_in(name).run_trial(late_ms)
    game = trial(*maze_of("4x4", "e2e"), size=(80, 13))
    game.match(r"0:\d\d\.[1-9] +par")
    game.finish()
    game.expect("Saved. Rank 10")
    game.press("b")
    screen = game.expect("Set seed: m1-bt-4x4", "Page 1 of 2", "漢字の名前", "10  Ann (you)")
    starts = [columns(found[1]) for found in re.finditer(rf"(.*){TIME}", screen)]
    assert len(starts) == 8 and len(set(starts)) == 1

    game.press("Right")
    assert game.expect("Page 2 of 2", "Racer 5", without=["漢字"]).count("Ann (you)") == 2
    game.press("Enter")
    game.expect("Replay", "[R] Racer 4")
    game.press("Escape")
    game.expect("Page 2 of 2")
    game.press("b")
    game.expect("[bots]", "Nobody is on this board yet")
    game.press("b", "Tab")
    game.expect("[race]", "[people]", "Nobody is on this board yet")


def test_the_lobby_lists_headline_boards_first_and_shows_a_refused_replay(server, sign_in,
                                                                          terminal):
    bob = sign_in("Bob")
    bob.run_trial()
    bob.create(daily=True, maze=None, step_ms=80, lag_allowance_ms=400)
    bob.send("start")
    bob.expect("go")
    game = terminal("join", server.address, "--name", "Ann")
    bob.end_trial()
    game.expect("Leaderboards")
    game.press(*["Down"] * 9, "Enter")
    game.match(r"First sight: easy(?s:.*)marathon.*\n.*circuit.*\n"
               r".*Daily maze.* 1  Bob .*\n.*Set seed.* Bob ")
    game.press(*["Down"] * 5, "Enter")
    game.expect("1  Bob", "You are not on this board yet")
    game.press("Enter")
    game.expect("replay is kept back")
    game.press("m")
    game.expect("Your games", "You have not played here yet")


@pytest.mark.quick
def test_play_has_your_history_and_bests_and_the_replay_of_a_race(terminal):
    game = terminal("play", "--bots", 0, *NO_WAIT, *STEPPING, *maze_of("4x3"))
    game.finish()
    game.expect("Personal best!", "Saved. Rank 1")
    game.press("Enter")
    game.expect("give up")
    game.press("f", "y")
    game.expect("Results", "Saved.", without=["Personal best"])
    game.press("m")
    game.match(rf"race .* gave up *\n.* race +Set seed.* {TIME}")
    game.press("Tab")
    game.expect("[bests]", "1 of 1", without=["gave up"])
    game.press("Enter")
    game.expect("Replay", "[Y] You", "Esc back")


def test_a_countdown_closes_the_boards(pair):
    ann, bob = pair("--countdown", 0, *maze_of("4x3"))
    ann.press("g")
    for player in ann, bob:
        player.expect("give up")
        player.press("f", "y")
    bob.expect("Results")
    bob.press("b")
    bob.expect("Set on")
    ann.expect("Results")
    ann.press("g")
    bob.expect("give up")


def test_a_race_replay_seeks_and_follows_each_racer(watch):
    viewer = watch(golden("race"), "--follow", "Zoë")
    assert viewer.board().you == 0
    viewer.expect("[Z] Zoë", without=["0:00.180"])
    viewer.press("Right")
    viewer.expect("0:00.010")
    viewer.press("PageDown", "PageDown", "PageUp", "Left")
    viewer.match(r"0:00\.060 +0:00\.607")
    viewer.press("End", "Tab")
    viewer.expect("[G] Guest", "gave up", "0:00.180")
    guest, = [player["review"] for player in
              json.loads(output_of("replay", "verify", golden("race"), "--json"))["players"]
              if player["name"].startswith("Guest")]
    viewer.match(rf"{guest['wrong_turns']} wrong turns? +0\.{guest['wrong_turns_ms']:03}")
    viewer.press("Down", "Enter")
    viewer.expect("end 0.5x")
    assert viewer.board().you != 0


def test_a_coop_replay_shows_the_chart_and_the_lever(watch):
    viewer = watch(golden("coop"), LC_ALL="C", NO_COLOR="1")
    viewer.match(r"Open gates +amber")
    viewer.press(*["]"] * 5)
    viewer.match(r"Open gates +violet")
    viewer.press("End")
    viewer.match(r"Result +0:10\.770")


def test_a_long_replay_seeks_and_then_rests(watch, long_replay):
    viewer = watch(long_replay)
    viewer.press(*["End", "Home"] * 50, *["]"] * 5, "Right")
    viewer.expect("8:20.010", "16:40.000")
    assert viewer.board().you != 0
    counts = [None]
    wait_for(lambda: counts.append(switches_of(viewer.pid)) or len(set(counts[-10:])) == 1
             and len(counts) > 10, "the viewer to sleep")


@pytest.mark.parametrize("ending", ["q", "Escape", signal.SIGTERM])
def test_the_viewer_survives_a_resize_and_puts_the_terminal_back(watch, ending):
    viewer = watch(golden("solo"))
    viewer.resize(20, 5)
    viewer.expect("too small")
    viewer.resize(36, 10)
    viewer.press("End")
    viewer.expect("0:00.380", "[A]")
    if ending == signal.SIGTERM:
        viewer.signal(ending)
    else:
        viewer.press(ending)
    assert viewer.wait() == 0
    assert viewer.file("after") == viewer.file("before")


def test_watching_needs_a_terminal_and_a_sound_file(terminal, tmp_path):
    assert "needs a terminal" in complaint_of("replay", "watch", golden("solo"))
    cut = tmp_path / "cut.replay"
    cut.write_bytes(golden("solo").read_bytes()[:-5])
    viewer = terminal("replay", "watch", cut)
    assert viewer.wait() == 1 and "cut short" in viewer.errors()
