"""The rated queue and ratings, as the terminal, the command line and the web show them."""
import csv
import sqlite3
import time
from contextlib import closing

import pytest

from browser import SMALL_PHONE
from programs import complaint_of, json_of, output_of, run, wait_for
from test_web_race import rows
from tmux import STEPPING
from web import fetch

pytest_plugins = ["tmux"]

TO_RATED_RACE = ["Down"] * 6


def wait_for_go(*players):
    """All of them answer pings meanwhile, so that none is taken for away."""
    wait_for(lambda: all([player.all_of("go") for player in players]) or time.sleep(0.2), "go")


@pytest.fixture
def server(web_server):
    return web_server


@pytest.fixture
def queue_up(sign_in):
    def enter(name):
        player = sign_in(name)
        player.send("queue")
        player.expect("queued")
        return player
    return enter


@pytest.fixture
def crowded(start_server, data):
    """A server whose ladder has 230 people. "=P0" leads it, and has 120 games."""
    assert start_server().stop() == 0
    with closing(sqlite3.connect(next(data.glob("*.db")))) as db, db:
        required = [row[1] for row in db.execute("PRAGMA table_info(players)")
                    if row[3] and row[4] is None and row[1] not in ("id", "name", "name_key")]
        for i in range(230):
            name = f"P{i}" if i else "=P0"
            db.execute(f"INSERT INTO players ({', '.join(['id', 'name', 'name_key', *required])})"
                       f" VALUES (?, ?, ?{', 1' * len(required)})", (i + 1, name, name.lower()))
            mu = 40 - i / 7
            db.execute("INSERT INTO ratings VALUES (0, ?, ?, 3, ?, ?)",
                       (i + 1, mu, 3 if i else 120, round(1000 + 40 * (mu - 9))))
        for i in range(120):
            db.execute("INSERT INTO rating_ledger (run, player, bots, date, place, racers, before,"
                       " after) VALUES (?, 1, 0, ?, 1, 4, ?, ?)",
                       (f"{i:026}", 1790000000 + i * 600, 1040 + 10 * i, 1050 + 10 * i))
    return start_server("--http", "127.0.0.1:0")


def test_a_rated_race_interrupts_a_time_trial_and_its_results_queue_again(
        server, terminal, queue_up):
    ann = terminal("join", server.address, "--name", "Ann", *STEPPING)
    ann.expect("Rated race")
    ann.press(*TO_RATED_RACE, "Enter")
    ann.expect("Only you are waiting", "Your rating: 1000", "no games yet", "0:01")
    ann.press("Enter")
    ann.expect("r restart", "Queued 0:0", "1 waiting")

    bob = queue_up("Bob")
    ann.expect("YOUR RATED RACE IS STARTING", "Leaving after go is last place", "Esc leave",
               without=["Queued", "cancel"])
    ann.match(r"Bob +1000")
    watcher = terminal("join", server.address, "--name", "Cy")
    watcher.expect("rated: watch only")
    watcher.press(*["Down"] * 20)
    watcher.expect("Enter watch")
    watcher.press("Enter")
    watcher.expect("Watching")

    wait_for_go(bob)
    bob.send("forfeit")
    ann.expect("Rated race", "give up", without=["cancel"])
    ann.press("f")
    ann.expect("Give up, and take last place?")
    ann.press("n")
    ann.finish()
    won, lost = (racer["rating"]["rating"] for racer in bob.expect("results")["racers"])
    ann.expect(f"Rating {won} (+{won - 1000})", "provisional", "1 of 5", "Enter queue again",
               without=[" pt", "start now"])
    watcher.press("Tab")
    watcher.match(rf"(?s)Rating Change.*Bob .* {lost} +[+-]{abs(lost - 1000)}")
    ann.press("Enter")
    ann.expect(f"Your rating: {won}", "game 1 of 5")
    ann.press("b")
    ann.expect("Ann (you)", "Bob", "Queued 0:0")
    ann.press("Tab")
    ann.expect("Rating of Ann", "place 1 of 2", "┤")
    ann.press("Enter")
    ann.expect("Replay")


def test_leaving_before_go_costs_a_wait_and_the_other_waits_on(server, terminal):
    ann, bob = (terminal("join", server.address, "--name", name, "--rated", size=size)
                for name, size in (("Ann", (80, 24)), ("Bob", (36, 10))))
    bob.expect("RATED RACE IS STARTING", "last place")
    bob.press("Escape", "y")
    bob.expect("Lobby")
    bob.press(*TO_RATED_RACE, "Enter")
    bob.match(r"You left before go, so you sit out\s+\d+ s")
    ann.expect("Looking for rivals", "The others left before the start", without=["sit out"])
    bob.press("Escape")
    bob.expect("Lobby", without=["Looking"])
    ann.expect("Only you are waiting")


def test_the_wait_goes_on_after_a_reconnection(server, terminal, start_proxy, queue_up):
    proxy = start_proxy(server)
    ann = terminal("join", proxy.address, "--name", "Ann", "--rated")
    ann.expect("Looking for rivals")
    proxy.cut()
    queue_up("Bob")
    ann.expect("YOUR RATED RACE IS STARTING")


def test_a_guest_is_told_why_not(server, terminal, sign_in):
    assert "a guest has no rating" in complaint_of("bot", server.address, "--rated")
    sign_in("You")
    guest = terminal("join", server.address)
    guest.expect("(guest)")
    guest.press(*TO_RATED_RACE, "Enter")
    guest.expect("A guest has no rating", "Lobby")


def test_two_bots_race_twice_on_their_own_ladder(server, start_bot):
    bots = {name: start_bot(server.address, "--rated", "--races", 2, "--name", name)
            for name in ("One", "Two")}
    results = {name: [bot.event("result"), bot.result()] for name, bot in bots.items()}
    ladder = json_of("ratings", server.address, "--bots")
    assert sorted(row["name"] for row in ladder) == ["One", "Two"]
    for row in ladder:
        first, second = results[row["name"]]
        assert first["rating"] == 1000 + first["rating_change"]
        assert second["rating"] == first["rating"] + second["rating_change"] == row["rating"]
        games = json_of("ratings", server.address, "--bots", "--history", "--name", row["name"])
        assert [(game["run"], game["rating_change"]) for game in games] == [
            (result["run"], result["rating_change"]) for result in (second, first)]
    assert "Nobody has a rating yet" in output_of("ratings", server.address)
    assert "add --bots" in output_of("ratings", server.address, "--history", "--name", "One")


def test_a_race_that_moves_no_rating_says_why(start_server, start_bot, data):
    def race():
        server = start_server()
        bots = [start_bot(server.address, "--rated", "--name", name) for name in ("One", "Two")]
        results = [bot.result() for bot in bots]
        assert server.stop() == 0
        return results[0]

    assert "why_unrated" not in race()
    with closing(sqlite3.connect(next(data.glob("*.db")))) as db, db:
        for copy in range(9):
            db.execute("INSERT INTO rating_ledger (run, player, bots, date, place, racers, before,"
                       " after) SELECT ?, player, bots, date + 60, place, racers, before, after"
                       " FROM rating_ledger ORDER BY id LIMIT 2", (f"{copy:026}",))
    result = race()
    assert (result["rating"], result["rating_change"]) == (None, None)
    assert "10 times today" in result["why_unrated"]


def test_the_command_gives_every_page_at_full_precision(crowded):
    ladder = json_of("ratings", crowded.address)
    assert [row["mu"] for row in ladder] == [40 - i / 7 for i in range(230)]
    assert ladder[0] == {"place": 1, "name": "=P0", "rating": 2240, "mu": 40, "sigma": 3,
                         "games": 120}
    sheet = list(csv.DictReader(output_of("ratings", crowded.address, "--format", "csv").split()))
    assert [float(row["mu"]) for row in sheet] == [row["mu"] for row in ladder]
    assert sheet[0]["name"] == "'=P0" and list(sheet[0]) == list(ladder[0])
    marked = [line.split() for line in output_of("ratings", crowded.address, "--name", "p7")
              .splitlines() if line.startswith(">")]
    assert marked == [[">", "8", "P7", "2200", "Master", "3", "provisional"]]
    assert len(json_of("ratings", crowded.address, "--history", "--name", "=P0")) == 120
    assert "nobody has" in complaint_of("ratings", crowded.address, "--history", "--name", "Zed")


@pytest.mark.parametrize("options, complaint", [
    (["bot", "--create", "--races", 2], "--races goes with --rated"),
    (["bot", "--rated", "--races", 0], "--races"),
    (["bot", "--rated", "--create"], "give either"),
    (["bot", "--rated", "--preset", "easy"], "fixed rules: leave out --preset"),
    (["join", "--rated", "--quick"], "choose one"),
])
def test_wrong_usage(options, complaint):
    done = run(options[0], "127.0.0.1", *options[1:])
    assert done.returncode == 2 and complaint in done.stderr


def test_an_older_server_is_said_to_have_no_ratings(answer):
    error = {"code": "unknown_message", "message": "there is no message 'get_ratings'"}
    status, output, errors = answer("ratings {}", [["error", error]])
    assert (status, output) == (1, "") and "too old" in errors


def test_the_terminal_pages_through_the_ladder_and_a_history(crowded, terminal):
    game = terminal("join", crowded.address, "--name", "Ann")
    game.expect("Ratings")
    game.press(*TO_RATED_RACE, "Down", "Down", "Enter")
    game.expect("=P0", "Master, provisional", "Page 1 of")
    game.press("Enter")
    game.expect("Rating of =P0", "2240, place 1", "2240 ┤", "█")
    game.press("End")
    game.expect("1050   +10", "Page 2 of 2")
    game.press("Escape")
    game.expect("[people]")
    game.press("End")
    game.expect("P229")
    game.press("b")
    game.expect("No bot has a rating yet")


def test_the_json_routes(crowded):
    reply = fetch(crowded, "/api/ratings?offset=2&limit=3&name=P9")
    page = reply.json()
    assert [row["place"] for row in page["rows"]] == [3, 4, 5] and page["own"]["place"] == 10
    assert page["total"] == 230 and page["rows"][0]["mu"] == 40 - 2 / 7
    assert fetch(crowded, "/api/ratings?bots=true").json()["rows"] == []
    games = fetch(crowded, "/api/ratings/history?name=%3DP0&limit=2").json()
    assert [game["rating"] for game in games["rows"]] == [2240, 2230] and games["total"] == 120
    assert fetch(crowded, "/api/ratings/history").status == 400
    assert fetch(crowded, "/api/ratings/history?name=Zed").status == 404


def test_the_web_has_the_ladder_and_a_chart(crowded, browser):
    browser.resize(*SMALL_PHONE)
    browser.open(crowded.web).follow("Ratings").wait_for_text("230 rated")
    assert browser.overflow() == 0
    browser.follow("=P0").wait_for_text("Over the last 100 rated races")
    assert browser.find(".trend svg").get_attribute("aria-label") == "From 1240 to 2240"
    assert browser.overflow() == 0
    browser.follow("1st").wait_for_text("=P0", "tr[aria-current]")
    browser.open(f"{crowded.web}/#/ratings?name=P60").wait_for_text("51–75 of 230")
    assert "P60" in browser.text("tr[aria-current]")
    browser.follow("Bots").wait_for_text("No ratings yet")


def test_the_web_shows_a_rated_race_and_its_changes(server, queue_up, browser):
    ann, bob = queue_up("Ann"), queue_up("<b>Bob")
    wait_for_go(ann, bob)
    browser.open(f"{server.web}/#/room/{ann.code}")
    browser.wait_for_text("1000", ".race-standings").find(".arena-tags .tag.good")
    bob.send("forfeit")
    ann.finish()
    changes = [(racer["name"], f"{racer['rating']['rating'] - 1000:+}".replace("-", "−"))
               for racer in ann.expect("results")["racers"]]
    browser.find(".rating-change.loss")
    assert sorted(rows(browser, "bdi", ".rating-change")) == sorted(changes)
    browser.open(f"{server.web}/#/").wait_for_text("Rated race", ".room-card")
