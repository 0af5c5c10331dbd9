"""Averages of five: the set, its board, and how each client shows them."""
import pytest

from programs import BRISK_BOARD, json_of, output_of, run
from records import BRISK_RULES, ranking, verified
from tmux import STEPPING
from web_api import read
from wire import AVERAGE, column, start_race

pytest_plugins = ["tmux"]
PAR = 300
SINGLES = {"preset": "easy", **BRISK_RULES}
BOARD = {**SINGLES, "average": True}
FLAGS = ["--average", "--preset", "easy", *BRISK_BOARD]
SEEDED = {"preset": "easy", "seed": "known"}


def runs_in_room(player):
    player.catch_up()
    return column(player.room["average"]["runs"], "time_ms")


@pytest.mark.quick
def test_the_best_and_the_worst_are_dropped_and_the_rest_averaged(server, sign_in):
    ann = sign_in("Ann").create(**AVERAGE)
    results = ann.run_set(20, 0, 90, 11, 40)
    assert [len(each["average"]["runs"]) for each in results] == [1, 2, 3, 4, 5]
    assert [bool(each["average"].get("over")) for each in results] == [False] * 4 + [True]
    assert len(set(column(results, "maze"))) == 5
    average = results[-1]["average"]
    assert (average["time_ms"], average["rank"], average["personal_best"]) == (PAR + 24, 1, True)

    row, = ann.get("board", board=BOARD)["rows"]
    assert row["time_ms"] == PAR + 24
    assert column(row["runs"], "time_ms") == [PAR + late for late in (20, 0, 90, 11, 40)]
    assert [bool(each.get("dropped")) for each in row["runs"]] == [False, True, True, False, False]
    assert column(row["runs"], "run") == column(results, "run")
    assert column(ann.get("board", board=SINGLES)["rows"], "time_ms") == [PAR]
    ann.restart()
    assert runs_in_room(ann) == []


@pytest.mark.parametrize("way", ["restart", "forfeit", "cancel", "leave"])
def test_an_unfinished_last_run_is_the_worst(sign_in, way):
    ann = sign_in("Ann").create(**AVERAGE)
    ann.run_set(0, 30, 30, 60)
    ann.restart()
    ann.send(way)
    if way != "leave":
        assert ann.expect("results")["average"]["time_ms"] == PAR + 40
    row, = ann.get("board", board=BOARD)["rows"]
    assert row["time_ms"] == PAR + 40
    assert row["runs"][4]["dropped"] and "time_ms" not in row["runs"][4]


def test_a_second_unfinished_run_ends_the_set_with_no_average(sign_in):
    ann = sign_in("Ann").create(**AVERAGE, time_limit_s=1, lag_allowance_ms=0)
    start_race(ann)
    assert ann.expect("results")["racers"][0]["status"] == "timed_out"
    ann.restart()
    ann.send("restart")
    average = ann.expect("results")["average"]
    assert average["over"] and "time_ms" not in average and len(average["runs"]) == 2
    assert ann.get("boards", averages=True)["boards"] == []


def test_a_restart_right_behind_the_last_finish_loses_no_average(sign_in):
    ann = sign_in("Ann").create(**AVERAGE)
    ann.run_set(0, 0, 0, 0)
    ann.restart()
    for direction in ann.route():
        ann.step(direction)
    ann.send("restart")
    assert ann.expect("results")["average"]["rank"] == 1


def test_a_restart_counts_from_go(sign_in):
    ann = sign_in("Ann").create(**AVERAGE, countdown_s=60)
    for way in "cancel", "restart":
        ann.send("start")
        ann.expect("room", phase="countdown")
        ann.send(way)
    ann.expect("go")
    assert runs_in_room(ann) == []
    ann.restart()
    assert runs_in_room(ann) == [None]


def test_other_rules_or_another_racer_start_a_new_set(sign_in):
    ann = sign_in("Ann").create(**AVERAGE)
    ann.run_set(0)
    ann.send("configure", {"private": True})
    assert runs_in_room(ann) == [PAR]
    ann.send("configure", {"lag_allowance_ms": 4000})
    assert runs_in_room(ann) == []

    ann.run_set(0)
    bob = sign_in("Bob").join(ann.code, spectate=True)
    assert runs_in_room(bob) == [PAR]
    ann.leave()
    bob.send("role", {"spectate": False})
    assert runs_in_room(bob) == []
    bob.send("configure", {"maze": SEEDED})
    bob.catch_up()
    assert "average" not in bob.room and "average" not in bob.room["settings"]


@pytest.mark.server("--keep-replays", "6K")
def test_a_row_keeps_its_five_replays_until_it_is_beaten(server, sign_in):
    ann = sign_in("Ann").create(**AVERAGE)
    first = column(ann.run_set(50, None, 50, 50, 50), "run")
    slower = ann.run_set(60, 60, 60, 60, 60)[-1]["average"]
    assert slower["rank"] == 1 and not slower.get("personal_best")
    ann.run_set(*[None] * 12)
    assert column(ann.get("board", board=BOARD)["own"][0]["runs"], "run") == first
    assert [verified(server, each)["run"] for each in first] == first

    ann.run_set(*[30] * 5, *[None] * 12)  # A flagged set would keep the one that it beat.
    assert [ann.refusal("get_replay", {"run": each}) for each in first] == ["no_such_run"] * 5


def test_a_guest_gets_an_average_but_no_row(connect):
    guest = connect().create(**AVERAGE)
    average = guest.run_set(0, 0, 0, 0, 0)[-1]["average"]
    assert average["time_ms"] == PAR and "rank" not in average
    assert sum(bool(each.get("dropped")) for each in average["runs"]) == 2
    assert guest.get("board", board=BOARD)["total"] == 0


def test_lists_have_averages_only_for_those_who_ask(web_server, sign_in_to):
    sign_in_to(web_server, "Ann").create(**AVERAGE).run_set(0, 0, 0, 0, 0)
    address, bests = web_server.address, ["--name", "Ann", "--bests"]

    def kinds(rows):
        return sorted(row.get("board", row).get("average", False) for row in rows)
    for asks, wanted in (False, [False]), (True, [False, True]):
        history = read(web_server, "history", name="Ann", bests=True, averages=asks)
        assert kinds(history["rows"]) == wanted and history["total"] == len(wanted)
        assert kinds(read(web_server, "boards", averages=asks)) == wanted
        assert kinds(json_of("board", address, "--list", *["--average"] * asks)) == wanted
        assert kinds(json_of("history", address, *bests, *["--average"] * asks)) == wanted


def test_a_bot_runs_a_whole_set_for_the_bots_board(server, start_bot, sign_in):
    bot = start_bot(server.address, "--create", "--name", "Zed", "--countdown", 0, *FLAGS)
    events = [bot.event("average") for _ in range(5)]
    assert bot.wait() == 0 and column(events, "over") == [False] * 4 + [True]
    row, = json_of("board", server.address, "--bots", *FLAGS)
    assert (row["name"], row["time_ms"], len(row["runs"])) == ("Zed", events[4]["time_ms"], 5)
    assert json_of("board", server.address, *FLAGS) == []
    table = output_of("board", server.address, "--bots", *FLAGS)
    assert "Average of five: easy (bots)" in table and row["times"] in table


def test_play_with_no_terminal_runs_a_whole_set():
    output = output_of("play", "--name", "Zed", *FLAGS)
    assert output.count("Go!") == 5 and "Best average! Rank 1" in output
    assert ranking(json_of("board", "local", "--bots", *FLAGS)) == [(1, "Zed")]


@pytest.mark.parametrize("options, complaint", [
    (["play", "--seed", "a"], "only a preset"),
    (["play", "--size", "9x9"], "only a preset"),
    (["play", "--daily"], "only a preset"),
    (["play", "--mode", "race"], "its mode is solo"),
    (["play", "--bots", 2], "takes no bots"),
    (["join", "127.0.0.1", "--quick"], "needs --create"),
    (["board", "local", "--daily"], "only a preset"),
    (["board", "local", "--mode", "coop"], "its mode is solo"),
])
def test_what_cannot_be_averaged_is_refused(options, complaint):
    done = run(*options, "--average")
    assert done.returncode == 2 and complaint in done.stderr


def test_the_server_refuses_it_too(connect):
    player = connect()
    assert player.refusal("create", {"average": True, "maze": SEEDED}) == "bad_settings"
    assert player.refusal("get_board", {"board": {"day": "today", "average": True}}) == "bad_board"


def test_an_older_servers_single_runs_are_not_shown_as_averages(answer):
    page = {"board": SINGLES, "offset": 0, "total": 0, "rows": [], "own": []}
    status, output, errors = answer("board {} --average", [["board", page]])
    assert (status, output) == (1, "") and "too old" in errors


def test_a_set_in_the_terminal(server, terminal):
    game = terminal("join", server.address, "--name", "Ann", *STEPPING, "--countdown", 0, *FLAGS)
    game.expect("◂ average of five ▸", without=["Algorithm", "Seed"])
    game.press("Enter")
    game.expect("Run 1 of 5")
    game.press("r")
    for number in 2, 3, 4, 5:
        game.expect(f"Run {number} of 5", "unfinished", "No restart left")
        game.finish()
        if number < 5:
            game.expect(f"{number} of 5 runs done", "r next run")
            game.press("r")
    game.expect("Average 0:", "Best average! Rank 1", "(unfinished)", "r new set")
    game.press("b")
    game.expect("Average of five: easy", "Ann (you)", "1-5 watch: (unfinished)")
    game.press("2")
    game.expect("Replay")


def test_the_lobby_opens_a_set_and_a_second_restart_shows_its_end(server, terminal):
    game = terminal("join", server.address, "--name", "Ann")
    game.expect("Average of 5")
    game.press(*["Down"] * 5, "Enter")
    game.expect("◂ average of five ▸")
    game.press("Enter")
    game.expect("A restart counts as the worst run")
    for number in 1, 2:
        game.expect(f"Run {number} of 5")
        game.press("g", "r")  # A key between them shows that `r` is not being held.
    game.expect("Results", "No average")


def test_the_web_links_each_run_of_a_row(web_server, sign_in_to, browser):
    results = sign_in_to(web_server, "Ann").create(**AVERAGE).run_set(0, 30, None, 30, 60)
    browser.open(f"{web_server.web}/#/boards").wait_for_text("Average of five: easy", "main")
    browser.script("document.querySelector('tbody a[href*=average]').click()")
    browser.wait_for_text("(unfinished)", "main")
    assert "0:00.340" in browser.text("tbody")
    links = browser.script("return [...document.querySelectorAll('.average-runs a')]"
                           ".map(link => link.href.split('/').pop())")
    assert links == [each["run"] for each in results if "time_ms" in each["racers"][0]]
