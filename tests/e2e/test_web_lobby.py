"""Playing in a browser, outside the games: links, names, the lobby, rooms, events and overlays."""
import pytest
from selenium.webdriver.support.select import Select

from browser import SMALL_PHONE
from programs import output_of, wait_for
from wire import column, start_race

NAMES = pytest.mark.server("--web-play", "--trust-plain")


def address(browser):
    return browser.script("return location.hash")


def wait_for_screen(browser, name):
    return browser.find(f'body[data-screen="{name}"]')


def fill(browser, css, text):
    field = browser.find(css)
    field.clear()
    field.send_keys(text + "\n")


@NAMES
def test_a_link_leads_past_a_taken_name_and_a_password_to_a_seat_that_is_kept(
        web_server, browser, sign_in_to):
    ann = sign_in_to(web_server, "Ann").create(password="sesame", countdown_s=60)
    browser.resize(*SMALL_PHONE)
    browser.open(f"{web_server.web}/#/join/{ann.code.lower()}?controls=step")
    browser.wait_for_text(f"Join room {ann.code}").press("Ann\n")
    browser.wait_for_text("Choose another")
    fill(browser, "[name=name]", "<i>Bob</i>")
    browser.wait_for_text("This room is locked").press("barley\n")
    browser.wait_for_text("That is not the password").press("sesame\n")
    browser.wait_for_text("Players: 2").wait_for_text("<i>Bob</i>", ".seats")
    assert address(browser) == f"#/join/{ann.code}" and browser.overflow() == 0
    assert browser.script("return localStorage['mazerace controls']") == "step"
    assert browser.focused().text == "Ready"
    fill(browser, ".chat-box input", "hello")
    said = ann.expect("chat", text="hello")

    browser.driver.refresh()
    browser.click("Ready")
    seats = ann.expect("room", lambda room: room["seats"][-1]["ready"])["seats"]
    assert column(seats, "player") == [ann.number, said["player"]]

    browser.follow("Boards").wait_for_text(f"You are still in room {ann.code}")
    ann.send("start")
    wait_for_screen(browser, "countdown")
    ann.send("kick", {"player": said["player"]})
    wait_for_screen(browser, "lobby")
    assert browser.text(".toast") and address(browser) == "#/play"
    fill(browser, "[name=code]", "zzzzzz")
    browser.wait_for_text("There is no such room").follow("Go to the lobby")
    browser.wait_for_text("Hello, <i>Bob</i>")


@NAMES
def test_a_host_sets_up_a_room_and_shares_it(web_server, browser, dial_to):
    browser.open(web_server.web).find(".play-now").click()
    fill(browser, "[name=name]", "Ann")
    browser.click("New room").click("Hard").wait_for_text("Ace", ".seats").find(".qr")
    link = browser.text(".invite code")
    assert link == f"{web_server.web}/{address(browser)}"
    bob = dial_to(web_server).hello("Bob").join(link[-6:])
    assert bob.room["settings"]["first_to"] == 3 and bob.room["settings"]["auto_window"]

    browser.click("Password, seed and more")
    for label, choice, is_set in [
            ("Algorithm", "wilson", lambda settings: settings["maze"]["algorithm"] == "wilson"),
            ("Loops", "20%", lambda settings: settings["maze"]["loops"] == 20),
            ("Start and exit", "random", lambda settings: settings["maze"]["ends"] == "random"),
            ("Time limit", "30s", lambda settings: settings["time_limit_s"] == 30),
            ("Size", "20×16", lambda settings: settings["maze"]["height"] == 16),
            ("Fog", "see 6 steps", lambda settings: settings["fog"] == 6),
            ("Finish window", "off", lambda settings: not settings.get("finish_window_s")),
            ("Listed", "private", lambda settings: settings["private"])]:
        Select(browser.find(f'[name="{label}"]')).select_by_visible_text(choice)
        bob.expect("room", lambda room: is_set(room["settings"]))
    browser.find('[aria-label="Remove Ace"]').click()
    bob.expect("room", lambda room: len(room["seats"]) == 2)

    mode = Select(browser.find("[name=Mode]"))
    mode.select_by_visible_text("Time trial")
    browser.find(".toast")
    assert mode.first_selected_option.text == "Race"
    mode.select_by_visible_text("Co-op: classic")
    browser.click("Navigator")
    bob.expect("room", lambda room: room["seats"][0].get("role") == "navigator")
    browser.click("Just watch").wait_for_text("You are watching")
    assert address(browser) == f"#/join/{bob.code}?watch=true"


@NAMES
def test_a_name_is_carried_to_a_terminal_and_back(web_server, browser, tmp_path):
    browser.open(f"{web_server.web}/#/play?name=Ann Lee").click("Take this name")
    (tmp_path / "line").write_text(browser.text(".fold .command code"))
    assert "play as Ann Lee" in output_of("identity", "import", tmp_path / "line")
    line = output_of("identity", "export").strip()

    browser.leave()
    browser.open(f"{web_server.web}/#/play?name=Ann Lee").wait_for_text("Choose another")
    browser.click("Bring a name")
    server_id, token = line.split()[2:4]
    for text, answer in [("Ann Lee", "That is no identity"),
                         (line.replace(server_id, token), "claimed on another server"),
                         (line, "Hello, Ann Lee")]:
        fill(browser, "[name=identity]", text)
        browser.wait_for_text(answer)
    browser.script("sessionStorage.clear(); location.reload()")
    browser.wait_for_text("Hello, Ann Lee").wait_for_text("Take this name")


def test_the_page_says_why_one_cannot_play_or_is_a_guest(start_server, browser, tmp_path):
    def site(*flags):
        return start_server("--http", "127.0.0.1:0", "--data", tmp_path / str(len(flags)),
                            *flags).web

    browser.open(f"{site()}/#/play?name=Ann").wait_for_text("--web-play")
    assert "Play" not in browser.text("nav")
    browser.open(f"{site('--web-play')}/#/play?name=Ann")
    browser.wait_for_text("You are a guest").wait_for_text("not on HTTPS")
    browser.click("Rated race").find(".toast")

    browser.open(site("--web-play", "--trust-plain")).find(".play-now")
    browser.script("""
        for (const area of ["localStorage", "sessionStorage"])
          Object.defineProperty(window, area, { get() { throw new Error("blocked") } });
        location.hash = "#/play?name=Ann" """)
    browser.wait_for_text("Hello, Ann").wait_for_text("blocks storage")


def test_the_queue_outlasts_a_restart_and_takes_a_player_from_a_time_trial(
        start_server, browser, sign_in_to, data):
    def start(http):
        return start_server("--http", http, "--web-play", "--trust-plain", "--data", data)

    server = start("127.0.0.1:0")
    browser.open(f"{server.web}/#/play?name=Ann").click("Rated race")
    browser.wait_for_text("Only you are waiting")
    server.stop()
    browser.wait_for_text("The server has stopped", ".connection-banner")
    server = start(server.web.removeprefix("http://"))
    wait_for(lambda: not browser.text(".connection-banner"), "the connection")
    assert all("WebSocket" in error for error in browser.errors())
    output_of("admin", server.address, "announce", "Tea at five", "--token-file",
              data / "admin.token")
    browser.wait_for_text("From the host: Tea at five").click("Time trials meanwhile")
    wait_for_screen(browser, "countdown")
    assert "Rated queue" in browser.text(".play-strip")

    bob = sign_in_to(server, "Bob")
    bob.send("queue")
    bob.expect("room", rated=True)
    wait_for(lambda: address(browser) == f"#/join/{bob.code}", "the rated room")
    assert not browser.text(".play-strip") and "moved" not in browser.text(".toasts")

    output_of("admin", server.address, "ban", "Ann", "spam", "--token-file", data / "admin.token")
    browser.wait_for_text("can lift a ban").wait_for_text("spam")


@NAMES
def test_an_invitation_leads_through_an_events_attempts(web_host, browser):
    event = web_host.create(roster=["Ada"], invitations="yes", attempts=2,
                            rules={"time_limit": 1})
    browser.open(f"{web_host.server.web}/#/play?event={event.id}&name=Ada"
                 f"&invitation={event.invitations['Ada']}")
    browser.wait_for_text("You play as Ada").wait_for_text("You have 2 attempts left")
    assert address(browser) == f"#/play?event={event.id}"
    browser.click("Start an attempt").wait_for_text("Results", "h1")
    browser.wait_for_text("You have 1 attempt left").click("Start an attempt")
    browser.wait_for_text("no attempts").click("Back to the event")
    wait_for_screen(browser, "event")
    assert column(event.runs(), "name") == ["Ada", "Ada"]


@NAMES
def test_an_events_page_leads_to_a_match_whose_wait_survives_a_reload(web_host, browser):
    event = web_host.create("knockout", roster=["Ada", "Ben"], best_of=3)
    browser.open(f"{web_host.server.web}/#/event/{event.id}").find(".page-head .primary").click()
    fill(browser, "[name=name]", "Ada")
    browser.click("Check in").wait_for_text("when you are both here")
    browser.driver.refresh()
    browser.wait_for_text("when you are both here")
    event.enter(web_host.sign_in("Ben"))
    wait_for_screen(browser, "race")


@NAMES
def test_an_overlay_follows_a_name_and_the_home_page_lists_the_race(web_server, browser,
                                                                    sign_in_to):
    ann, bob = sign_in_to(web_server, "Ann"), sign_in_to(web_server, "Bob")
    browser.open(f"{web_server.web}/#/follow/overlay?name=ann")
    browser.wait_for_text("is in no public room")
    ann.create()
    browser.wait_for_text("Waiting for the start")
    ann.leave()
    ann.join(bob.create().code)
    browser.wait_for_text("Bob", ".line-up")
    start_race(bob, ann)
    ann.finish()
    bob.send("forfeit")
    run = ann.expect("results")["run"]

    browser.open(f"{web_server.web}/#/player?name=Ann").follow("Watch them live")
    assert browser.find(".arena-tags a.primary").get_attribute("hash") == f"#/join/{bob.code}"
    browser.follow("Live").wait_for_text("Ann", "[data-key=recent]")
    assert browser.find("[data-key=recent] .replay-link").get_attribute("hash") == f"#/run/{run}"


@NAMES
def test_a_player_signs_up_from_an_events_page_which_shows_its_changes(web_host, browser):
    event = web_host.create("knockout", sign_up="yes", opens="+1h", description="<i>Snacks")
    output_of(*event.ruling("add", "Ben", "--reason", "<b>a wild card"))
    browser.open(f"{web_host.server.web}/#/event/{event.id}").wait_for_text("<i>Snacks")
    browser.wait_for_text("Ben was added: <b>a wild card").follow("Sign up")
    fill(browser, "[name=name]", "Ada")
    browser.wait_for_text("you can sign up").click("Sign up").wait_for_text("you are entered")
    assert event.standings() == [("Ben",), ("Ada",)]
    browser.click("Withdraw").driver.switch_to.alert.accept()
    browser.wait_for_text("you can sign up")
