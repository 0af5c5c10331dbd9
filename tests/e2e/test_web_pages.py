"""The scoreboard's pages of records, in a real browser against the real server."""
from urllib.parse import urlencode

import pytest
from selenium.webdriver.common.keys import Keys

from browser import PHONE, SIDEWAYS, SMALL_PHONE
from programs import wait_for
from quest import COOP, start_pair
from web import fetch
from wire import DAILY, start_race

HTTP = ["--http", "127.0.0.1:0"]
BRISK = "step_ms=10&lag_allowance_ms=5000"
MARKUP = "<img src=x><b>&lt"
WIDE_NAME = "W" * 20


@pytest.fixture
def host(web_host):
    return web_host


@pytest.fixture
def visit(browser, host):
    """Opens a page, and waits until it is drawn."""
    browser.prefer("light", motion="reduce")

    def go(route, text):
        return browser.open(f"{host.server.web}/#/{route}").wait_for_text(text, "main")
    return go


def join_line(host):
    return fetch(host.server, "/api/server").json()["join"]


def rows_of(browser, section):
    return browser.script("""
        return [...document.querySelectorAll(`[aria-labelledby=${arguments[0]}] tbody tr`)]
            .map(row => [...row.cells].map(cell => cell.innerText.replace(/\\s+/g, " ").trim()))
    """, section)


def links_to(browser, start):
    return browser.script("""
        return [...document.querySelectorAll("main a")].map(link => link.getAttribute("href"))
            .filter(href => href.startsWith(arguments[0]))""", start)


def wait_for_refresh(browser, text):
    """A page is refreshed at once when the visitor comes back to its tab."""
    browser.script("document.dispatchEvent(new Event('visibilitychange'))")
    browser.wait_for_text(text)


def tab_to(browser, text):
    for _ in range(40):
        browser.press(Keys.TAB)
        if browser.text(":focus") == text:
            return
    raise AssertionError(f"Tab does not reach {text!r}")


def assert_fits_a_phone(browser):
    for size in SIDEWAYS, SMALL_PHONE, PHONE:
        browser.resize(*size)
        assert browser.overflow() == 0, size


def test_home_says_how_to_join_and_offers_only_rooms_that_can_be_watched(host, visit):
    browser = visit("", "Nobody is racing")
    assert join_line(host) in browser.text()
    for advice in ("No times yet today", "No records yet", "No events yet"):
        assert advice in browser.text()

    public = host.sign_in("Ann").create()
    locked = host.sign_in("Bob").create(password="sesame")
    private = host.sign_in("Cy").create(private=True)
    wait_for_refresh(browser, locked.code)
    assert links_to(browser, "#/room/") == [f"#/room/{public.code}"]
    assert private.code not in browser.text()
    assert_fits_a_phone(browser)


def test_the_join_line_is_copied_with_or_without_the_clipboard_api(host, visit):
    browser = visit("", "mazerace join")
    button, field = browser.find(".command button"), browser.find("#player-name")
    for setup in ("", "delete Navigator.prototype.clipboard"):
        browser.script(f"{setup}; arguments[0].textContent = 'Copy'", button)
        button.click()
        wait_for(lambda: button.text != "Copy", "the copy")
        field.send_keys(Keys.CONTROL, "v")
        assert field.get_property("value") == join_line(host)
        field.send_keys(Keys.CONTROL, "a", Keys.NULL, "x", Keys.CONTROL, "a", "x")


def test_boards_lead_to_times_replays_and_players(host, visit):
    results = [host.sign_in(name).run_trial(late_ms) for name, late_ms in [("Bob", 40), ("Ann", 0)]]
    maze, par = results[0]["maze"], f"0:00.{results[0]['par_ms']:03}"
    browser = visit("boards", maze).follow(f"Set seed: {maze}").wait_for_text("every 10 ms")
    ann, bob = rows_of(browser, "times")
    assert (ann[:3], bob[:2], bob[3]) == (["1", "Ann", par], ["2", "Bob"], "+0.040")
    assert links_to(browser, "#/run/") == [f"#/run/{result['run']}" for result in results[::-1]]

    browser.follow("Bots").wait_for_text("No times on this board")
    browser.follow("People").follow("Bob").wait_for_text("1 public game")
    assert rows_of(browser, "bests")[0][0] == "2"
    assert rows_of(browser, "games")[0][-1].endswith("par +0.040")
    assert browser.driver.title == "Bob · mazerace"


def race_of_27(host, late_ms):
    """Returns the maze. `late_ms` gives each racer's delay from their number."""
    racers = [host.sign_in(f"Racer {number}") for number in range(27)]
    racers[0].create(players=len(racers))
    for racer in racers[1:]:
        racer.join(racers[0].code)
    for racer in racers:
        racer.send("ready", {"ready": True})
    for racer in racers:
        racer.expect("go")
    for number, racer in enumerate(racers):
        racer.finish(late_ms(number))
    return racers[0].expect("results")["maze"]


def test_a_long_board_is_paged(host, visit):
    maze = race_of_27(host, lambda number: number)
    browser = visit(f"board?id={maze}&mode=race&{BRISK}", "1–25 of 27")
    browser.follow("Next").wait_for_text("26–27 of 27")
    assert [row[:2] + row[3:4] for row in rows_of(browser, "times")] == [
        ["26", "Racer 25", "+0.025"], ["27", "Racer 26", "+0.026"]]
    assert browser.focused().text == "Best times"
    visit(f"board?id={maze}&mode=race&{BRISK}&offset=500", "The list ends before this page")


def test_a_place_leads_to_its_row_and_a_time_to_its_path(host, visit):
    race_of_27(host, lambda number: number)
    browser = visit("player?name=racer+26", "Personal bests")
    browser.resize(*SMALL_PHONE)
    browser.follow("27").wait_for_text("26–27 of 27")
    assert browser.text("tr[aria-current] th") == "Racer 26"
    assert browser.is_in_sight("tr[aria-current]")

    def find(name):
        browser.find("#player-name").send_keys(Keys.CONTROL, "a", Keys.NULL, name, Keys.ENTER)
        return browser

    find("Nobody").wait_for_text("“Nobody” has no time on this board")
    find("RACER 1").wait_for_text("Racer 1", "tr[aria-current]").wait_for_text("1–25 of 27")
    browser.follow("Next").wait_for_text("26–27 of 27").driver.back()
    browser.find("tr[aria-current] .replay-link").click()
    assert browser.wait_for_text("Racer 1", ".headline").text(".headline bdi") == "Racer 1"

    visit("player?name=Racer+2", "Personal bests").find(".replay-link").click()
    browser.wait_for_text("Racer 2", ".headline").find_all("button.racer-row")[5].click()
    browser.wait_for_text("Racer 5", ".headline").driver.refresh()
    browser.wait_for_text("Racer 5", ".headline")


def test_a_row_is_found_among_more_equal_times_than_a_page_holds(host, visit):
    maze = race_of_27(host, lambda number: 0)
    for name in "Racer 0", "Racer 13", "Racer 26":
        browser = visit(f"board?id={maze}&mode=race&{BRISK}&name={name}", "Best times")
        browser.wait_for_text(name, "tr[aria-current]")


def test_a_link_works_without_its_hash_and_with_punctuation_after_it(host, browser):
    run = host.sign_in("Ann").run_trial()["run"]
    host.sign_in("Ann (Jr.)")
    for link, title in [("boards", "Boards"), ("#/events.", "Events"), (f"run/{run}).", "replay"),
                        ("player?name=Ann+(Jr.)", "Ann (Jr.)"), ("#/player?name=Ann).", "Ann"),
                        ("#/player?name=Ann+(Jr.),", "Ann (Jr.)"), (")", "One maze"),
                        ("#/board?preset=easy.", "Easy"), ("nothing/here", "A dead end")]:
        shown = browser.open(f"{host.server.web}/{link}").wait_for_text(title, "h1").text("h1")
        assert ("Jr" in shown) == ("Jr" in title)
    assert all("api/history" in error for error in browser.errors())
    reply = fetch(host.server, "/room/ABCDEF/overlay?show=maze&a=%26")
    assert (reply.status, reply.headers["Location"]) == (
        302, "./../../#/room/ABCDEF/overlay?show=maze&a=%26")


def test_find_looks_again_when_it_is_pressed_again(host, visit):
    browser = visit("player?name=Ann", "Nobody has claimed")
    host.sign_in("Ann")
    browser.find(".finder button").click()
    browser.wait_for_text("No games to show")
    assert all("status of 404" in error for error in browser.errors())


def test_a_phone_shows_that_a_game_was_unranked(host, visit):
    ann = host.sign_in("Ann")
    ann.create(**COOP, role="explorer", open_fog=True)
    start_pair(ann, host.sign_in("Bob").join(ann.code)).win()
    browser = visit("player?name=Ann", "unranked")
    assert_fits_a_phone(browser)
    assert "unranked" in browser.text()


@pytest.mark.parametrize("secrecy, is_listed", [
    ({"private": True}, False), ({"password": "sesame"}, True),
    ({"private": True, "password": "sesame"}, False)])
def test_private_and_locked_rooms_show_what_the_docs_say(host, visit, secrecy, is_listed):
    ann = host.sign_in("Ann").create(mode="solo", maze={"preset": "easy"}, **secrecy)
    browser = visit("", "Live rooms")
    assert ("Host: Ann" in browser.text()) == (ann.code in browser.text()) == is_listed
    visit(f"room/{ann.code}?password=sesame", "is locked" if is_listed else "No such room")

    start_race(ann)
    replay = [f"#/run/{ann.end_trial()['run']}"]
    visit("player?name=Ann", "No games to show")
    assert len(rows_of(browser, "bests")) == 1 and links_to(browser, "#/run/") == replay
    assert links_to(visit(f"board?preset=easy&{BRISK}", "1 ranked"), "#/run/") == replay
    visit(replay[0].removeprefix("#/"), "Time trial replay")


def test_a_daily_run_links_to_its_replay_only_once_the_day_is_over(host, visit):
    host.clock.set("2030-05-01 12:00:00")
    run = host.sign_in("Ann").run_trial(**DAILY)["run"]
    board = f"board?day=2030-05-01&{BRISK}"
    assert links_to(visit(board, "It closes in 11h 5"), "#/run/") == []
    assert links_to(visit("player?name=Ann", "Personal bests"), "#/run/") == []

    host.clock.set("2030-05-02 12:00:00")
    assert links_to(visit(board, "mazerace play --id"), "#/run/") == [f"#/run/{run}"]


def test_markup_in_names_titles_and_reasons_stays_text_and_long_ones_fit_a_phone(host, visit):
    player, wide = host.sign_in(MARKUP), host.sign_in(WIDE_NAME)
    maze = player.run_trial()["maze"]
    wide.run_trial(10)
    title = f"<script>alert(1)</script>{MARKUP}{'W' * 80}"
    event = host.create("knockout", roster=[MARKUP, WIDE_NAME], name=title, best_of=3)
    run = event.play({player: 0, wide: 10})["run"]
    host.ask("event_disqualify", event=event.id, run=run, name=WIDE_NAME, reason="<u>no</u>")
    host.sign_in(MARKUP).create()

    for route, texts in [("", [f"Host: {MARKUP}", title]),
                         ("boards", ["Last played", MARKUP]),
                         (f"board?id={maze}&{BRISK}", ["Best times", MARKUP]),
                         (f"player?{urlencode({'name': MARKUP})}", ["Personal bests", MARKUP]),
                         ("events", [title]),
                         (f"event/{event.id}", ["Reason: <u>no</u>", title, MARKUP])]:
        browser = visit(route, texts[0])
        assert all(text in browser.text() for text in texts)
        assert browser.find_all("main :is(img, script, u, bdi *)") == []
        assert_fits_a_phone(browser)


def test_a_link_to_a_player_holds_any_name(host, visit):
    names = ["a/b?c#d", "%41+ &e=;", "..", "שלום 1"]
    maze, = {host.sign_in(name).run_trial()["maze"] for name in names}
    for name in names:
        browser = visit(f"board?id={maze}&{BRISK}", "Best times").follow(name)
        assert browser.wait_for_text("1 public game").text("h1") == name


def test_the_standings_can_be_saved_for_excel(host, visit, tmp_path):
    event = host.create(roster=["Zoë"])
    browser = visit(f"event/{event.id}", "For Excel")
    browser.driver.execute_cdp_cmd("Browser.setDownloadBehavior",
                                   {"behavior": "allow", "downloadPath": str(tmp_path)})
    browser.find("p.actions button").click()
    sheet = tmp_path / f"event-{event.id[:8]}-standings.csv"
    text = wait_for(lambda: sheet.exists() and sheet.read_text("utf-8"), "the download")
    assert text.startswith("\ufeffplace,name") and "Zoë" in text


def test_a_time_attack_hides_its_times_until_the_close_and_then_shows_its_proof(host, visit):
    event = host.create(hide_times="yes", maze={"count": 2})
    run = event.play({host.sign_in("Ann"): 0})["run"]
    browser = visit(f"event/{event.id}", "hidden until the close. This is the order of entry")
    assert rows_of(browser, "standings") == [["Ann", "1"]]
    assert event.commitment in browser.text()
    assert f"{join_line(host)} --event {event.id}" in browser.text()
    assert links_to(browser, "api/") == [f"api/events/{event.id}/standings.csv"]

    event.close()
    wait_for_refresh(browser, event.wait_for_close()["secret"])
    [(place, name, total, mazes, first, second, attempts)] = rows_of(browser, "standings")
    assert (place, name, mazes, first, second, attempts) == ("1", "Ann", "1 of 2", total, "–", "1")
    assert "Won by Ann" in browser.text()
    assert set(links_to(browser, "#/run/")) == {f"#/run/{run}"}
    assert f"api/events/{event.id}/bundle" in links_to(browser, "api/")
    assert_fits_a_phone(browser)


@pytest.mark.quick
def test_heats_show_their_state_and_points(host, visit):
    event = host.create("heats")
    event.play({host.sign_in("Ann"): 0, host.sign_in("Bob"): 20})
    browser = visit(f"event/{event.id}", "Standings")
    assert [row[:3] for row in rows_of(browser, "standings")] == [
        ["1", "Ann", "10"], ["2", "Bob", "8"]]
    assert [tag.text for tag in browser.find_all(".heats .tag")] == ["OVER", "CHECK-IN"]
    assert links_to(browser, "#/run/") == []

    browser.follow("Bob").wait_for_text("Only those of Bob")
    assert [row[0] for row in rows_of(browser, "runs")] == ["Bob Heat 1 of 2"]
    assert_fits_a_phone(browser)


def test_a_bracket_shows_byes_live_matches_and_walkovers(host, visit):
    event = host.create("knockout", roster=["Ann", "Bob", "Cy"], spectators="1s")
    bob, cy = host.sign_in("Bob"), host.sign_in("Cy")
    event.begin(bob, cy)
    browser = visit(f"event/{event.id}", "WATCH LIVE")
    assert "bye" in browser.text(".match")
    assert f"#/event/{event.id}/watch?stage=1" in links_to(browser, "#/event/")

    cy.finish()
    bob.send("forfeit")
    cy.expect("results")
    event.enter(cy)
    event.skip_to(event.page()["matches"][2]["due"])
    wait_for_refresh(browser, "Won by Cy")
    assert "Walkover" in browser.text(".bracket") and "Cy" in browser.text(".champion")


def test_a_large_bracket_scrolls_in_its_own_box_and_keeps_its_place(host, visit):
    event = host.create("knockout", roster=[f"Player {seed}" for seed in range(1, 66)])
    browser = visit(f"event/{event.id}", "ROUND OF 128")
    assert len(browser.find_all(".match")) == 127
    assert_fits_a_phone(browser)

    box = "document.querySelector('.bracket').parentElement"
    browser.script(f"{box}.scrollTo(200, 300)")
    event.close()
    wait_for_refresh(browser, event.wait_for_close()["secret"])
    assert browser.script(f"return [{box}.scrollLeft, {box}.scrollTop]") == [200, 300]
    browser.follow("Round of 16")
    wait_for(lambda: len(browser.find_all(".match")) == 15, browser.text)


def test_the_keyboard_reaches_a_player_and_a_refresh_keeps_the_focus(host, visit):
    maze = host.sign_in("Ann").run_trial(50)["maze"]
    browser = visit("", "Live rooms")
    tab_to(browser, "Skip to the content")
    browser.press(Keys.ENTER)
    assert browser.focused().tag_name == "main"

    tab_to(browser, f"Set seed: {maze}")
    browser.press(Keys.ENTER)
    browser.wait_for_text("Best times")
    assert browser.focused().tag_name == "h1"
    tab_to(browser, "Ann")
    host.sign_in("Bob").run_trial()
    wait_for_refresh(browser, "Bob")
    assert browser.focused().text == "Ann"
    browser.press(Keys.ENTER)
    browser.wait_for_text("Personal bests")


def test_a_player_is_found_by_name_and_what_does_not_exist_is_explained(host, visit):
    host.sign_in("Ann")
    browser = visit("", "Find a player")
    browser.find("#player-name").send_keys("an")
    host.sign_in("Bob").create()
    wait_for_refresh(browser, "Host: Bob")
    browser.press(Keys.ENTER)
    browser.wait_for_text("Nobody has claimed the name “an”")
    browser.find("#player-name").send_keys(Keys.END, "n", Keys.ENTER)
    browser.wait_for_text("No games to show")
    assert browser.text("h1") == "Ann"

    visit("event/nothing", "A dead end")
    visit("board?preset=odd", "That did not work")
    visit("no/such/page", "No page has this address")
    assert all("status of 40" in error for error in browser.errors())


def test_the_theme_follows_the_system_until_one_is_chosen(visit):
    browser = visit("", "Live rooms")

    def is_dark():
        colour = browser.find("body").value_of_css_property("background-color")
        return int(colour.split(",")[1]) < 128

    assert not is_dark()
    browser.prefer("dark")
    wait_for(is_dark, "the dark theme")
    browser.find("#theme").click()
    browser.driver.refresh()
    assert not is_dark()


def test_a_server_without_records_is_asked_for_none(browser, start_server):
    server = start_server(*HTTP, "--no-records")
    browser.open(server.web).wait_for_text("no boards or events")
    for route in ("boards", "board?day=today", "player?name=Ann", "events", "event/abcd"):
        browser.open(f"{server.web}/#/{route}").wait_for_text("keeps no records", "h1")


def test_pages_recover_when_the_server_is_back(browser, start_server, sign_in_to):
    server = start_server(*HTTP)
    same_port = ["--http", server.web.removeprefix("http://")]
    browser.open(server.web).wait_for_text("Live rooms")
    assert server.stop() == 0
    wait_for_refresh(browser, "The server cannot be reached")
    server = start_server(*same_port)
    sign_in_to(server, "Ann").create()
    assert "cannot be reached" not in browser.wait_for_text("Host: Ann").text()

    assert server.stop() == 0
    browser.follow("Boards").wait_for_text("cannot be reached")  # Its script is not loaded yet.
    start_server(*same_port)
    assert "cannot be reached" not in browser.wait_for_text("Last played").text()
    assert all("net::ERR_" in error or "503" in error for error in browser.errors())
