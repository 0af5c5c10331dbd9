"""Leaderboards and histories, on the wire and from the command line."""
import csv
import unicodedata

import pytest

from programs import BRISK_BOARD, complaint_of, json_of, output_of
from quest import COOP, start_pair
from records import ranking, ranking_on, time_of
from wire import column, maze, start_race

pytestmark = pytest.mark.on_both_databases

TINY = maze(2)


@pytest.fixture
def fill_board(server, sign_in):
    """Has each name finish that much over par. Gives the command that shows their board."""
    def fill(lateness):
        for name, late_ms in lateness.items():
            results = sign_in(name).run_trial(late_ms, maze=TINY)
        return ["board", server.address, "--id", results["maze"], *BRISK_BOARD]
    return fill


@pytest.mark.quick
def test_equal_times_share_a_place_in_the_order_in_which_they_were_set(sign_in, fill_board):
    sign_in("Ann")  # The older name, and the earlier in the alphabet, sets the time later.
    board = fill_board({"Cy": 9, "Zed": 4, "Ann": 4})
    assert ranking(json_of(*board)) == [(1, "Zed"), (1, "Ann"), (3, "Cy")]
    fill_board({"Zed": 4})
    assert ranking(json_of(*board)) == [(1, "Zed"), (1, "Ann"), (3, "Cy")]


def test_a_player_has_one_best_and_is_told_of_it(sign_in, fill_board):
    board, ann = fill_board({"Bob": 10}), sign_in("Ann")
    games = [ann.run_trial(late_ms, maze=TINY) for late_ms in (20, 30, 5, 5)]
    own = [results["racers"][0] for results in games]
    assert column(own, "personal_best") == [True, False, True, False]
    assert column(own, "rank") == [2, 2, 1, 1]
    best, other = json_of(*board)
    assert (best["run"], best["time_ms"], best["time"]) == (games[2]["run"], 25, "0:00.025")
    assert other["name"] == "Bob"


def test_each_set_of_rules_has_its_own_board_and_bots_are_apart(sign_in):
    walls = sign_in("Ann").begin_trial(maze=TINY).walls
    boards = {}
    for name, settings in {
        "Usual": {}, "Bot One": {}, "Pace": {"step_ms": 11}, "Fog": {"fog": 1},
        "Allowance": {"lag_allowance_ms": 4999}, "Race": {"mode": "race"},
    }.items():
        player = sign_in(name, bot=name == "Bot One").begin_trial(maze=TINY, **settings)
        player.walk(player.route(walls))
        boards[name] = {**player.expect("results")["board"], "bots": name == "Bot One"}
    for name, board in boards.items():
        assert ranking_on(player, board) == [(1, name)]
    assert column(player.get("boards")["boards"], "leader") == list(reversed(boards))


def test_a_race_ranks_its_named_finishers(sign_in, connect):
    ann = sign_in("Ann").create()
    guest, bot, bob, quitter = (player.join(ann.code) for player in (
        connect(), sign_in("Ace", bot=True), sign_in("Bob"), sign_in("Cy")))
    start_race(ann, guest, bot, bob, quitter)
    quitter.send("forfeit")
    for late_ms, racer in enumerate([guest, bot, bob, ann]):
        racer.finish(late_ms)
    results = ann.expect("results")
    assert column(results["racers"], "rank") == [2, None, 1, 1, None]
    assert ranking_on(ann, results["board"]) == [(1, "Bob"), (2, "Ann")]
    assert ranking_on(ann, {**results["board"], "bots": True}) == [(1, "Ace")]
    game, = ann.get("history")["rows"]
    assert (game["place"], game["out_of"]) == (4, 5)


def test_a_game_that_spectators_could_help_with_is_on_no_board(sign_in):
    ann = sign_in("Ann")
    results = ann.run_trial(maze=TINY, fog=32, open_fog=True)
    assert not results["ranked"] and ranking_on(ann, results["board"]) == []
    assert column(ann.get("history")["rows"], "ranked") == [False]


def test_a_pair_has_one_row_whichever_of_them_explores(sign_in, connect):
    def play(explorer, navigator):
        results = start_pair(explorer.create(**COOP), navigator.join(explorer.code)).win()
        explorer.leave()
        navigator.leave()
        return results["board"]

    ann, bob, cy = map(sign_in, ["Ann", "Bob", "Cy"])
    for pair in (ann, bob), (bob, ann), (cy, ann), (cy, connect()), (cy, sign_in("Cy")):
        board = play(*pair)
    page = cy.get("board", board=board)
    assert [(row["name"], row["partner"]) for row in page["rows"]] == [
        ("Ann", "Bob"), ("Ann", "Cy")]
    assert page["own"] == page["rows"][1:] and ann.get("history", bests=True)["total"] == 2


def test_pages_join_up_and_ones_own_rank_is_always_shown(server, sign_in):
    names = [f"P{number}" for number in range(103)]
    racers = [sign_in(name) for name in names]
    for number, racer in enumerate(racers):
        racer.begin_trial(maze=TINY).finish(late_ms=number // 40)
        results = racer.expect("results")
        racer.leave()
    board = ["board", server.address, "--id", results["maze"], *BRISK_BOARD]
    everyone = [(number // 40 * 40 + 1, name) for number, name in enumerate(names)]
    assert ranking(json_of(*board)) == everyone[:100]
    assert ranking(json_of(*board, "--all")) == everyone
    assert ranking(json_of(*board, "--limit", 7, "--page", 6)) == everyone[35:42]
    assert json_of(*board, "--page", 3) == []
    assert ranking(json_of(*board, "--limit", 2, "--name", "p102")) == [*everyone[:2], everyone[-1]]
    table = output_of(*board, "--limit", 2, "--name", "P50")
    assert "\n> 41  P50 " in table and "Page 1 of 52" in table
    assert ranking(racers[90].get("board", board=results["board"], limit=1)["own"]) == [(81, "P90")]


def test_a_table_marks_the_players_usual_name_and_json_has_only_the_page(fill_board, tmp_path):
    settings = tmp_path / "config" / "mazerace" / "settings.ini"
    settings.parent.mkdir(parents=True)
    settings.write_text("[player]\nname = Bob\n")
    page = [*fill_board({"Ann": 0, "Bob": 1}), "--limit", 1]
    assert "\n> 2  Bob " in output_of(*page) and ranking(json_of(*page)) == [(1, "Ann")]


@pytest.mark.tsan
def test_history_has_every_game_and_bests_have_their_ranks(server, sign_in, fill_board):
    fill_board({"Bob": 0})
    ann = sign_in("Ann")
    slow, fast = (ann.run_trial(late_ms, maze=TINY) for late_ms in (9, 3))
    other = ann.run_trial()
    ann.begin_trial().leave()
    history = ["history", server.address, "--name", "ann"]
    games = json_of(*history)
    assert column(games, "status") == ["left"] + ["finished"] * 3
    assert [(game["run"], game["time_ms"]) for game in games[1:]] == [
        (results["run"], time_of(results)) for results in (other, fast, slow)]
    assert json_of(*history, "--limit", 3, "--page", 2) == games[3:]
    assert [(best["run"], best["place"], best["out_of"])
            for best in json_of(*history, "--bests")] == [(other["run"], 1, 1), (fast["run"], 2, 2)]
    assert "nobody has claimed" in complaint_of("history", server.address, "--name", "Cy")


@pytest.mark.parametrize("privacy", [{"private": True}, {"password": "sesame"}], ids=str)
def test_a_private_rooms_maze_is_shown_only_to_its_players(sign_in, privacy):
    ann, bob = sign_in("Ann"), sign_in("Bob")
    results = ann.run_trial(**privacy)
    assert bob.get("boards")["boards"] == []
    assert column(ann.get("boards")["boards"], "leader") == ["Ann"]
    for bests in False, True:
        assert ann.get("history", bests=bests)["total"] == 1
        seen = bob.get("history", name="Ann", bests=bests)
        assert (seen["total"], seen["rows"]) == (0, [])
    assert ranking_on(bob, results["board"]) == [(1, "Ann")]


def test_no_name_becomes_a_formula(server, fill_board):
    safe = {"=1+1": "'=1+1", "+A1": "'+A1", "-2": "'-2", "@SUM(A1)": "'@SUM(A1)", "＝1": "'＝1",
            'a,"b"': 'a,"b"', "a;=1": "a;'=1", "Zoë": "Zoë"}
    board = fill_board(dict.fromkeys(safe, 0))
    rows = list(csv.DictReader(output_of(*board, "--format", "csv").splitlines()))
    assert column(rows, "name") == list(safe.values())
    assert set(column(rows, "time_ms")) == {"20"}
    assert column(json_of(*board), "name") == list(safe)
    listed = output_of("board", server.address, "--list", "--format", "csv")
    assert column(csv.DictReader(listed.splitlines()), "leader") == ["'=1+1"]


def display_width(text):
    return sum(0 if unicodedata.combining(character) else
               2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)


def test_columns_line_up_by_display_width(fill_board):
    names = ["Ann", "迷路の達人", "q\u0307x\u0323", "🐢 slow"]
    table = output_of(*fill_board(dict.fromkeys(names, 0)))
    leads = [line.partition("0:00.020")[0] for line in table.splitlines() if "0:00.020" in line]
    assert len(leads) == len(names) and len(set(map(display_width, leads))) == 1


@pytest.mark.parametrize("board", [
    {}, {"preset": "easy", "day": "today"}, {"preset": "cosy"}, {"id": "nonsense"},
    {"day": "2031-02-30"}, {"day": "today", "mode": "race"}, {"preset": "easy", "step_ms": 0},
], ids=str)
def test_a_board_that_cannot_exist_is_refused(connect, board):
    assert connect().refusal("get_board", {"board": board}) == "bad_board"
