"""Flags, reports, strikes and renames, as a host and a moderator use them."""
import json
import sqlite3
from contextlib import closing

import pytest

from programs import complaint_of, json_of, output_of, wait_for
from proxy import Proxy
from records import BRISK_RULES, ranking_on, verified
from web import fetch
from wire import AVERAGE, DAILY, column, start_race, token_for

pytest_plugins = ["tmux"]

EASY = {"maze": {"preset": "easy"}}
BOARD = {"preset": "easy", **BRISK_RULES}
BOARD_FLAGS = ["--preset", "easy", "--step-ms", 10, "--lag-allowance", 5000]
USUAL = {"maze": {"preset": "normal"}, "step_ms": 80, "lag_allowance_ms": 400}


def order(host, *words):
    return output_of(*host.admin(*words))


def rows_on(player, board=BOARD):
    return [(row["name"], row["time_ms"]) for row in player.get("board", board=board)["rows"]]


@pytest.mark.quick
@pytest.mark.on_both_databases
def test_a_solver_is_flagged_struck_and_restored(web_host):
    host = web_host
    ann, sol = host.sign_in("Ann"), host.sign_in("Sol")
    ann.run_trial(100, **EASY)
    sol.run_trial(200, **EASY)
    run = sol.run_trial(**EASY)["run"]
    board = ["board", host.address, *BOARD_FLAGS]
    assert column(json_of(*board), "flags") == [["no_look"], []]
    assert "proves nothing" in output_of(*board) and "no_look: The run took" in output_of(*board)
    web = fetch(host.server, "/api/board?preset=easy&step_ms=10&lag_allowance_ms=5000").json()
    assert column(web["rows"], "flags") == [["no_look"], []]
    waiting, = json_of(*host.admin("review"))
    assert (waiting["kind"], waiting["name"], waiting["run"]) == ("flagged", "Sol", run)

    assert order(host, "strike", run, "a", "solver") == "Struck 1 run of Sol.\n"
    host.restart()
    sol = host.sign_in("Sol")
    assert rows_on(sol) == [("Ann", 400), ("Sol", 500)]
    assert order(host, "review") == "Nothing is waiting.\n"
    assert host.table("strikes") == [{"name": "Sol", "run": run, "runs": 1, "reason": "a solver"}]
    assert verified(host.server, run)["players"][0]["struck"] == "a solver"
    assert column(sol.get("history")["rows"], "struck") == [True, None]
    assert sol.get("splits", board=BOARD)["splits"][-1]["best_ms"] == 500
    assert "nothing left to strike" in complaint_of(*host.admin("strike", run))

    order(host, "restore", run)
    assert rows_on(sol) == [("Sol", 300), ("Ann", 400)]
    assert sol.get("splits", board=BOARD)["splits"][-1]["best_ms"] == 300
    order(host, "approve", run)
    assert column(sol.get("board", board=BOARD)["rows"], "flags") == [[], []]
    assert column(host.table("audit"), "action") == ["strike", "restore", "approve"]


class AsPerson(Proxy):
    """Hides from the server that a client is a bot."""

    def _notice(self, message):
        if message[0] == "hello":
            message[1]["bot"] = False


def test_of_the_bots_sent_as_people_only_the_solver_is_flagged(host, start_bot, cleanup):
    proxy = cleanup.enter_context(closing(AsPerson(host.server)))
    kinds = {skill: ["--skill", skill] for skill in ("easy", "medium", "hard", "expert")}
    kinds["solver"] = ["--strategy", "optimal"]
    rules = ["--preset", "normal", "--step-ms", 10, "--lag-allowance", 5000]
    for bot in [start_bot(proxy.address, "--name", name, *kind, "--create", "--mode", "solo",
                          "--countdown", 0, *rules) for name, kind in kinds.items()]:
        bot.result()
    rows = json_of("board", host.address, *rules)
    assert {row["name"]: row["flags"] for row in rows} == {
        **dict.fromkeys(kinds, []), "solver": ["no_look", "no_hesitation"]}


def test_a_declared_bot_and_a_known_maze_are_not_flagged(host):
    host.sign_in("Robot", bot=True).run_trial(**EASY)
    host.sign_in("Ann").run_trial(maze={"preset": "easy", "seed": "known"})
    assert host.table("review") == []


@pytest.mark.server("--hold-flagged", "--keep-replays", "0")
@pytest.mark.on_both_databases
def test_a_held_run_or_average_waits_for_approval_and_outlasts_retention(web_host):
    host = web_host
    sol = host.sign_in("Sol").create(mode="solo", **AVERAGE)
    results = sol.run_set(50, 60, 70, 80, 0)
    assert column([each["racers"][0] for each in results], "held") == [None] * 4 + [True]
    averages = {**BOARD, "average": True}
    assert rows_on(sol) == [("Sol", 350)] and rows_on(sol, averages) == []
    host.sign_in("Ann").run_trial()
    assert column(host.table("review"), "kind") == ["held"]
    order(host, "approve-all", "sol")
    assert rows_on(sol) == [("Sol", 300)] and rows_on(sol, averages) == [("Sol", 360)]


def test_an_average_goes_with_any_of_its_runs_and_the_one_before_comes_back(host):
    sol = host.sign_in("Sol").create(mode="solo", **AVERAGE)
    sol.run_set(90, 90, 90, 90, None)
    run = sol.run_set(40, 0, 40, 40, None)[1]["run"]
    averages = {**BOARD, "average": True}
    assert sol.get("board", board=averages)["rows"][0]["flags"] == ["no_look"]
    order(host, "strike", run)
    row, = sol.get("board", board=averages)["rows"]
    assert (row["time_ms"], len(row["runs"]), row["flags"]) == (390, 5, [])
    order(host, "restore", run)
    assert rows_on(sol, averages) == [("Sol", 340)]


@pytest.mark.on_both_databases
def test_a_ban_can_strike_everything_and_that_can_be_undone(host):
    sol, ann = host.sign_in("Sol"), host.sign_in("Ann")
    sol.run_trial(**DAILY)
    sol.create(**EASY)
    start_race(sol, ann.join(sol.code))
    sol.finish()
    ann.finish(100)
    ann.expect("results")
    daily, races = {"day": "today", **BRISK_RULES}, {**BOARD, "mode": "race"}
    assert ann.get("board", board=daily)["rows"][0]["flags"]
    assert order(host, "ban", "Sol", "--strike") == "Sol is banned. Struck 2 runs of Sol.\n"
    assert rows_on(ann, daily) == [] and ranking_on(ann, races) == [(1, "Ann")]
    assert ann.get("recent")["games"] == [] and len(ann.get("boards")["boards"]) == 1
    assert ann.get("stats", name="Sol")["daily"]["streak"] == 0
    order(host, "restore-all", "Sol")
    assert ranking_on(ann, races) == [(1, "Sol"), (2, "Ann")]
    assert column(ann.get("recent")["games"], "winner") == ["Sol"]


def test_struck_runs_and_banned_players_give_no_ghost_and_no_statistics(host):
    run = host.sign_in("Sol").run_trial(**USUAL)["run"]

    def ghosts(name):
        player = host.sign_in(name)
        player.send("quick", {"rivals": True})
        player.expect("room")
        player.send("ready", {"ready": True})
        seats = player.expect("room", lambda room: len(room["seats"]) > 1)["seats"]
        player.leave()
        return [seat["name"] for seat in seats if seat.get("ghost")]

    order(host, "strike", run)
    assert ghosts("Ann") == [] and host.wire.get("stats", name="Sol")["runs"] == 0
    order(host, "restore", run)
    order(host, "ban", "Sol")
    assert ghosts("Bob") == [] and host.wire.get("stats", name="Sol")["runs"] == 1
    order(host, "unban", "Sol")
    assert ghosts("Cy") == ["Sol"]


def test_a_rework_of_the_ratings_goes_on_after_a_restart(host):
    host.sign_in("Ann"), host.sign_in("Bob")
    with closing(sqlite3.connect(host.data / "records.db")) as database, database:
        database.executemany(
            "INSERT INTO rating_ledger (run, player, bots, date, place, racers, before, after)"
            " VALUES (?, ?2, 0, 0, ?2, 2, 0, 0)",
            [(game, player) for game in range(1200) for player in (1, 2)])
        database.execute("INSERT INTO rerating VALUES (1)")
    host.restart()
    ladder = wait_for(lambda: host.ask("get_ratings", "ratings")["rows"], "the ladder")
    assert [(row["name"], row["games"]) for row in ladder] == [("Ann", 1200), ("Bob", 1200)]


@pytest.mark.server("--report-rate", "3/1h")
@pytest.mark.on_both_databases
def test_reports_reach_a_moderator_who_cannot_favour_themselves(web_host):
    host = web_host
    mia, ann = host.sign_in("Mia"), host.sign_in("Ann")
    run = mia.run_trial(**EASY)["run"]
    assert mia.refusal("admin_review", {}) == "forbidden"
    order(host, "grant", "Mia", "moderator")
    output_of("report", host.address, "--player", "ann", "--reason", "=rude")
    for reason in "fast", "too fast":
        ann.send("file_report", {"run": run, "reason": reason})
        ann.expect("report")
    assert ann.refusal("file_report", {"name": "Nobody"}) == "no_such_player"
    assert ann.refusal("file_report", {"name": "Mia"}) == "too_many_requests"
    reports = [row for row in json_of(*host.admin("review")) if row["report"]]
    assert [(row["name"], row["by"], row["why"]) for row in reports] == [
        ("Ann", "a guest", "=rude"), ("Mia", "Ann", "too fast")]
    assert "'=rude" in order(host, "review", "--format", "csv")

    assert mia.refusal("admin_approve", {"run": run}) == "forbidden"
    assert mia.refusal("admin_dismiss", {"report": reports[1]["report"]}) == "forbidden"
    mia.send("admin_dismiss", {"report": reports[0]["report"]})
    mia.expect("report")
    order(host, "strike", run)
    assert host.table("review") == []
    assert [(row["actor"], row["action"]) for row in host.table("audit")][1:] == [
        ("Mia", "dismiss"), ("the host", "strike")]


@pytest.mark.on_both_databases
def test_a_rename_reaches_everything_and_the_old_name_stays_its_owners(web_host):
    host = web_host
    rude, ann = host.sign_in("Rude").create(), host.sign_in("Ann")
    order(host, "grant", "Rude")
    order(host, "mute", "Rude")
    start_race(rude, ann.join(rude.code))
    assert "taken" in complaint_of(*host.admin("rename", "Rude", "ANN"))
    order(host, "rename", "rude", "Kind")
    assert "Kind" in rude.expect("announcement")["text"]
    assert ann.seat(rude)["name"] == "Kind" and rude.refusal("say", {"text": "hi"}) == "muted"
    rude.finish()
    ann.send("forfeit")
    results = ann.expect("results")
    assert column(results["racers"], "name") == ["Kind", "Ann"]

    host.restart()
    order(host, "rename", "Kind", "Kinder")
    assert column(verified(host.server, results["run"])["players"], "name") == ["Kinder", "Ann"]
    for path in "recent", "boards", "history?name=Rude", f"runs/{results['run']}/playback":
        text = json.dumps(fetch(host.server, f"/api/{path}").json())
        assert "Kinder" in text and "Rude" not in text, path
    assert column(host.table("marks"), "on") == ["Kinder", "Kinder"]
    for name in "Rude", "Kind", "Kinder":
        welcome = host.dial().hello(name, token=token_for("Rude")).welcome
        assert (welcome["name"], welcome["role"]) == ("Kinder", "organiser")
    assert host.turned_away(name="Rude", token=token_for("another")) == "name_taken"
    assert host.dial().hello("Rude", any_name=True).welcome["name"].startswith("Guest")
    order(host, "ban", "Rude")
    assert host.turned_away(name="Kind", token=token_for("Rude")) == "banned"


def test_an_entrant_who_is_renamed_keeps_their_place_and_the_bundle_verifies(web_host, tmp_path):
    host = web_host
    event, rude = host.create(attempts=2), host.sign_in("Rude")
    event.play({rude: 50})
    rude.leave()
    host.ask("event_grant", event=event.id, name="Rude")
    order(host, "rename", "Rude", "Kind")
    run = event.play({rude: 0})["run"]
    host.restart()
    assert event.standings("attempts") == [("Kind", 2)]
    assert "Kind got one more attempt" in event.page()["changes"][0]["text"]
    event.close()
    event.wait_for_close()
    assert "Rude" not in output_of(*event.command("show"))
    assert verified(host.server, run)["players"][0]["name"] == "Kind"
    for bundle in event.bundle(), fetch(host.server, f"/api/events/{event.id}/bundle").json():
        (tmp_path / "bundle.json").write_text(json.dumps(bundle))
        assert "Verified" in output_of("event", "verify", tmp_path / "bundle.json")


def test_an_ssh_key_follows_a_rename(gateway, data):
    key = gateway.key("rude")
    gateway.terminal("Rude", key=key).expect("Quick race")
    output_of("admin", gateway.server.address, "--token-file", data / "admin.token", "rename",
              "Rude", "Kind")
    gateway.terminal("Rude", key=key).expect("changed your name to Kind")
    gateway.terminal("Kind", key=key).expect("Quick race", "Kind", without=["guest"])


def test_the_terminal_shows_a_flag_takes_a_report_and_learns_a_new_name(host, terminal):
    host.sign_in("Sol").run_trial(**{**USUAL, **EASY})
    game = terminal("join", host.address, "--name", "Rude")
    game.expect("Leaderboards")
    order(host, "rename", "Rude", "Kind")
    game.expect("changed your name to Kind")
    assert "Kind" in output_of("identity", "list")
    game.press(*["Down"] * 9, "Enter")
    game.match(r"First sight: easy.* Sol")
    game.press("Enter")
    game.expect("flagged", "proves nothing")
    game.press("!")
    game.expect("1 this run, or 2 the name Sol")
    game.press("1")
    game.enter("a solver?")
    game.expect("Thank you")
    assert "Kind: a solver?" in order(host, "review")


@pytest.mark.server("--web-play", "--trust-plain")
def test_the_web_shows_a_flag_and_a_strike_takes_a_report_and_learns_a_new_name(web_host, browser):
    host = web_host
    run = host.sign_in("Sol").run_trial(**EASY)["run"]
    browser.open(f"{host.server.web}/#/board?preset=easy&step_ms=10&lag_allowance_ms=5000")
    browser.wait_for_text("FLAGGED", "table").wait_for_text("no time to look")
    browser.follow("Sol").click("Report this name")
    browser.find(".report input").send_keys("<b>odd</b>\n")
    browser.wait_for_text("Thank you")
    assert "a guest: <b>odd</b>" in order(host, "review")
    order(host, "strike", run, "<i>a solver</i>")
    browser.open(f"{host.server.web}/#/run/{run}")
    browser.wait_for_text("A moderator struck the run of Sol: <i>a solver</i>")
    browser.click("Report this run").find(".report input").send_keys("it is fair\n")
    browser.wait_for_text("Thank you")
    assert "a guest: it is fair" in order(host, "review")

    browser.open(f"{host.server.web}/#/play?name=Rude").wait_for_text("Hello, Rude")
    order(host, "rename", "Rude", "Kind")
    browser.wait_for_text("changed your name to Kind").wait_for_text("Hello, Kind")
    browser.script("sessionStorage.clear()")
    browser.open("about:blank").open(f"{host.server.web}/#/play").wait_for_text("Hello, Kind")
    assert "guest" not in browser.text()
