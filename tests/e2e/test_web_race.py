"""The live page, the overlay and the replay viewer, in a real browser."""
import json
import signal
import time
from contextlib import closing

import pytest
from selenium.webdriver.common.keys import Keys

from browser import SIDEWAYS, SMALL_PHONE
from programs import brisk, output_of, wait_for
from quest import COOP, OPPOSITE, start_pair
from relay import Relay
from test_web_proxies import behind, start_nginx
from web import fetch
from wire import maze, routes_from, start_race

MARKUP = "<img src=x>"


def clock(ms):
    return f"{ms // 60000}:{ms // 1000 % 60:02}.{ms % 1000:03}"


def wait_calmly(condition, what):
    """Asking a browser is dear, so it rests between tries."""
    return wait_for(lambda: condition() or time.sleep(0.2), what)


def rows(browser, *parts):
    """Of each row of the standings, from the top."""
    return [tuple(row) for row in browser.script(
        """return [...document.querySelectorAll(".racer-row")].map(
               (row) => arguments[0].map((part) => row.querySelector(part).textContent))""", parts)]


def whereabouts(browser):
    return {name: words.rpartition(", ")[0]
            for name, words in rows(browser, "bdi", ".racer-whereabouts") if words}


def place_of(cell, width):
    return f"at column {cell % width + 1}, row {cell // width + 1}"


def wait_until_shown(browser, racer):
    wanted = place_of(racer.cell, racer.go["width"])
    keep_alive(racer, lambda: whereabouts(browser).get(racer.welcome["name"]) == wanted)


def keep_alive(racer, condition):
    """Waits, and meanwhile answers the server's heartbeat."""
    return wait_calmly(lambda: (racer.catch_up(), condition())[1],
                       f"the condition at line {condition.__code__.co_firstlineno}")


def find_with(racer, browser, css):
    return keep_alive(racer, lambda: browser.find_all(css))[0]


def pixels(browser, canvas=".maze-view canvas"):
    """How many of the canvas's pixels have each of the style sheet's colours, and a checksum."""
    return browser.script("""
        const canvas = document.querySelector(arguments[0]);
        const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
        copy.drawImage(canvas, 0, 0);
        const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
        const all = new Uint32Array(data.buffer);
        const found = {sum: all.reduce((sum, pixel) => (sum * 31 + pixel) | 0, 0)};
        for (const name of ["wall", "floor", "fog", "wrong", "route", "monster", "seal"]) {
            const hex = getComputedStyle(canvas).getPropertyValue(`--${name}`).trim();
            const colour = parseInt("ff" + hex.match(/\\w\\w/g).reverse().join(""), 16);
            found[name] = 0;
            for (let at = 0; (at = all.indexOf(colour, at) + 1); ) found[name]++;
        }
        return found""", canvas)


def is_shown(browser, css):
    return any(element.is_displayed() for element in browser.find_all(css))


@pytest.fixture
def server(web_server):
    return web_server


@pytest.fixture
def host(web_host):
    return web_host


@pytest.fixture
def watch(server, browser):
    def open_page(path, at=server):
        browser.resize(760, 480)  # Every pixel is drawn in software.
        return browser.open(f"{at.web}/#/{path}")
    return open_page


def test_a_bot_race_is_watched_to_its_end_and_its_replay_is_scrubbed(server, start_bot, watch):
    first = start_bot(server.address, "--create", "--players", 3, "--name", "Ann",
                      *brisk(side=7, step_ms=40))
    code = first.event("room")["code"]
    bots = [first, start_bot(server.address, "--room", code, "--name", "Bob")]
    browser = watch(f"room/{code}").wait_for_text("2 of 3 ready").wait_for_text("1 spectator")
    browser.script("""
        const canvas = document.querySelector(".maze-view canvas").getContext("2d");
        const { fillText } = canvas;
        window.spots = new Set();
        canvas.fillText = (text, x, y) => {
            if (text === "A") spots.add(`${x} ${y}`);
            fillText.call(canvas, text, x, y);
        }""")
    blank = pixels(browser)
    bots.append(start_bot(server.address, "--room", code, "--name", "Cy",
                          "--strategy", "wall-follower"))
    results = [bot.result() for bot in bots]

    browser.wait_for_text("Watch the replay").wait_for_text("Room closed")  # The bots have left.
    expected = {(str(r["place"]), r["name"], clock(r["time_ms"])) for r in results}
    assert set(rows(browser, ".racer-place", "bdi", ".racer-outcome")) == expected
    assert [r["place"] for r in results] == [1, 1, 3]
    assert browser.text(".clock-time") == clock(results[0]["time_ms"])
    assert clock(results[0]["par_ms"]) in browser.text(".clock-par")
    wait_calmly(lambda: browser.script("return spots.size") > 1, "Ann's token to move")
    assert blank["wall"] == 0 < pixels(browser)["wall"]

    browser.follow("Watch the replay").wait_for_text(results[0]["maze"])
    run = results[0]["run"]
    playback = fetch(server, f"/api/runs/{run}/playback").json()
    assert f"mazerace replay verify {run}.replay" in browser.text()

    def check_moment(ms):
        wait_calmly(lambda: browser.text(".clock-time") == clock(ms), browser.text)
        assert whereabouts(browser) == {
            player["name"]: place_of(track["cells"][sum(at <= ms for at in track["at_ms"]) - 1], 7)
            for player, track in zip(playback["players"], playback["tracks"])}
        assert browser.find(".controls input").get_property("value") == str(ms)

    browser.find(".controls input").send_keys(Keys.HOME)
    check_moment(0)
    browser.press(Keys.RIGHT)
    check_moment(1000)
    browser.find(".controls input").send_keys(Keys.SHIFT, Keys.LEFT)
    check_moment(960)
    browser.press(Keys.SPACE)
    check_moment(playback["length_ms"])
    assert set(rows(browser, ".racer-place", "bdi", ".racer-outcome")) == expected

    shortest = f"against the shortest's {results[0]['steps']}"
    browser.wait_for_text(f"{results[0]['steps']} steps {shortest} · 0 wrong turns")
    clean = pixels(browser)
    assert clean["wrong"] == 0 < clean["route"]
    browser.find_all("button.racer-row")[2].click()
    browser.wait_for_text(f"{results[2]['steps']} steps {shortest}")
    assert pixels(browser)["wrong"] > 0

    browser.find(".distance-chart canvas").click()
    ms = int(browser.find(".controls input").get_property("value"))
    assert 0.3 < ms / playback["length_ms"] < 0.6
    check_moment(ms)


@pytest.mark.parametrize("mode", ["solo", "race"])
def test_walking_back_is_the_same_wrong_turn_wherever_it_is_shown(server, race, watch, mode):
    ann, = race(1, mode=mode, maze=maze(12), lag_allowance_ms=0)
    route = ann.route()
    ann.walk(route[:20], late_ms=45)
    ann.walk([OPPOSITE[way] for way in route[19:9:-1]] + route[10:-1])
    ann.wait_until(ann.stamp + 60)
    results = ann.end_trial()
    run, late_ms = results["run"], results["racers"][0]["time_ms"] - ann.stamp

    track, = fetch(server, f"/api/runs/{run}/playback").json()["tracks"]
    review = track["review"]
    assert review.items() >= {"wrong_turns": 1, "wrong_turns_ms": 200, "hesitations": 1,
                              "hesitations_ms": 45, "late_ms": late_ms}.items()
    assert track["wrong_steps"] == list(range(21, 41))
    assert ann.all_of("review") == [{**review, "round": 1}] * (mode == "solo")
    verify = "replay", "verify", server.address, run
    assert json.loads(output_of(*verify, "--json"))["players"][0]["review"] == review
    assert output_of(*verify).endswith("Wrong turns  1, costing 0:00.200\n"
                                       "Hesitations  1, costing 0:00.045\n"
                                       f"Network lag  {clock(late_ms)}\n")
    browser = watch(f"run/{run}").wait_for_text(
        f"1 wrong turn +0.200 · 1 hesitation +0.045 · network lag +{late_ms / 1000:.3f}")
    wait_calmly(lambda: pixels(browser)["wrong"], "the wrong turn to be drawn")


def test_a_cancelled_race_keeps_the_time_at_which_it_ended(race, connect, watch):
    ann, = race(1)
    browser = watch(f"room/{ann.code}")
    wait_until_shown(browser, ann)
    ann.send("cancel")
    ended_ms = ann.expect("results")["elapsed_ms"]
    assert browser.wait_for_text("was cancelled").text(".clock-time") == clock(ended_ms)
    browser.driver.refresh()
    assert browser.wait_for_text("was cancelled").text(".clock-time") == clock(ended_ms)
    assert connect().join(ann.code, spectate=True).expect("go")["elapsed_ms"] == ended_ms


def test_markup_in_a_name_a_chat_line_and_an_announcement_is_text(server, connect, watch, data):
    ann = connect(MARKUP).create()
    browser = watch(f"room/{ann.code}").wait_for_text(MARKUP, ".line-up")
    ann.send("say", {"text": "<b>bold</b><script>alert(1)</script>"})
    browser.wait_for_text(f"{MARKUP} <b>bold</b><script>alert(1)</script>", ".race-chat")
    admin = connect(admin_token=(data / "admin.token").read_text().strip())
    admin.send("admin_announce", {"text": MARKUP})
    browser.wait_for_text(f"From the host: {MARKUP}")
    start_race(ann)
    ann.finish()
    browser.wait_for_text(MARKUP, ".race-standings").wait_for_text(MARKUP, ".headline")
    assert browser.find_all("main :is(img, script)") == []
    browser.follow("Watch the replay").wait_for_text(MARKUP, ".run-facts")
    assert browser.find_all("main :is(img, script)") == []


def test_fog_stays_hidden_until_the_end(race, watch):
    ann, = race(1, fog=2, maze=maze(6))
    browser = watch(f"room/{ann.code}").wait_for_text("The maze is hidden until the end")
    assert not is_shown(browser, ".maze-view") and pixels(browser)["wall"] == 0
    assert rows(browser, ".racer-outcome", ".racer-whereabouts") == [("racing", "")]
    assert browser.text(".clock-par") == ""
    ann.send("forfeit")
    browser.wait_for_text("Nobody found the exit").wait_for_text("gave up")
    wait_calmly(lambda: pixels(browser)["wall"], "the maze")


def test_the_page_fits_a_projector_follows_the_theme_and_rests(race, watch):
    ann, _ = race(2, maze=maze(8))
    browser = watch(f"room/{ann.code}")
    wait_until_shown(browser, ann)
    browser.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
        "width": 1280, "height": 720, "deviceScaleFactor": 1.5, "mobile": False})
    keep_alive(ann, lambda: browser.script("""
        const canvas = document.querySelector(".maze-view canvas");
        return Math.abs(canvas.width - 1.5 * canvas.getBoundingClientRect().width) <= 1"""))
    assert browser.script("const { scrollWidth, scrollHeight } = document.documentElement;"
                          "return [scrollWidth, scrollHeight]") == [1280, 720]
    light = pixels(browser)
    browser.prefer("dark")
    keep_alive(ann, lambda: (dark := pixels(browser))["sum"] != light["sum"] and dark["floor"])

    browser.script("""
        const ask = requestAnimationFrame;
        window.asked = 0;
        window.requestAnimationFrame = (draw) => (asked++, ask(draw))""")

    def rests_while_the_clock_runs():
        before, times = browser.script("return asked"), set()
        keep_alive(ann, lambda: times.add(browser.text(".clock-time")) or len(times) > 2)
        return browser.script("return asked") == before

    ann.walk(ann.route()[:3])
    wait_until_shown(browser, ann)
    wait_calmly(rests_while_the_clock_runs, "the frames to stop")
    assert browser.script("return asked") > 0

    browser.press("f")
    keep_alive(ann, lambda: browser.script("return document.fullscreenElement?.matches('.arena')"))
    browser.press("f")


def test_open_coop_shows_the_map_beside_the_prose_live_and_in_the_replay(gather, watch, browser):
    pair = start_pair(*gather(2, **COOP, role="explorer", open_fog=True))
    opening = pair.log[0].scene["text"]
    browser.prefer("light", motion="reduce")  # So the replay waits to be played.
    watch(f"room/{pair.explorer.code}").wait_for_text(opening, ".quest-prose")
    wait_calmly(lambda: pixels(browser)["monster"], "the map")
    assert "Shut gate" in browser.text(".map-legend")
    pair.go_to(lambda place: place.keys)
    found = pair.log[-1].scene["news"]
    browser.wait_for_text(found, ".quest-prose")
    pair.win()

    browser.follow("Watch the replay").wait_for_text("0:00.000", ".recorded .clock-time")
    assert opening in browser.text(".quest-prose") and found not in browser.text(".quest-prose")
    wait_calmly(lambda: pixels(browser)["monster"], "the map")
    browser.press(Keys.END)
    browser.wait_for_text(pair.log[-1].scene["text"], ".quest-prose")


def test_closed_coop_shows_only_figures_until_the_end(gather, watch):
    pair = start_pair(*gather(2, **COOP, role="explorer"))
    browser = watch(f"room/{pair.explorer.code}").wait_for_text("The map is hidden until the end")
    pair.take(pair.quest.ways(pair.place)[0])
    browser.wait_for_text("Turns\n1")
    assert pair.log[0].scene["text"] not in browser.text() and pixels(browser)["wall"] == 0
    pair.win()
    browser.wait_for_text("Watch the replay")
    wait_calmly(lambda: pixels(browser)["monster"], "the map")


def test_the_overlay_is_bare_and_takes_options(race, watch):
    ann, = race(1)
    browser = watch(f"room/{ann.code}/overlay")
    wait_until_shown(browser, ann)
    assert is_shown(browser, ".maze-view") and not is_shown(browser, ".masthead, h1, .button")
    backgrounds = browser.script("""return ["html", "body", "main", ".arena", ".arena-stage"].map(
        (css) => getComputedStyle(document.querySelector(css)).backgroundColor)""")
    assert set(backgrounds) == {"rgba(0, 0, 0, 0)"}

    watch(f"room/{ann.code}/overlay?show=maze&theme=dark")
    find_with(ann, browser, "[data-theme=dark] [data-show=maze][data-game=race]")
    assert is_shown(browser, ".maze-view") and not is_shown(browser, ".race-standings, .clock")
    for system in "dark", "light":
        browser.prefer(system)
        find_with(ann, browser, f"#theme[aria-pressed={json.dumps(system == 'dark')}]")
    assert browser.find("html").get_attribute("data-theme") == "dark"
    watch(f"room/{ann.code}/overlay?show=standings")
    find_with(ann, browser, "[data-theme=light] [data-show=standings][data-game=race]")
    assert is_shown(browser, ".race-standings") and not is_shown(browser, ".maze-view")
    time_ms = ann.end_trial()["racers"][0]["time_ms"]
    browser.wait_for_text(clock(time_ms), "[data-connection=ended] .race-standings")


@pytest.fixture
def behind_nginx(server, browser, tmp_path, cleanup):
    """Its certificate is the test's own, which no authority has signed."""
    browser.driver.execute_cdp_cmd("Security.setIgnoreCertificateErrors", {"ignore": True})
    yield behind(start_nginx, server, tmp_path, cleanup)
    browser.driver.execute_cdp_cmd("Security.setIgnoreCertificateErrors", {"ignore": False})


def test_under_a_proxys_prefix_links_lead_to_a_rematch_and_its_replay(behind_nginx, race, watch):
    ann, = race(1)
    browser = watch("", at=behind_nginx)
    find_with(ann, browser, ".room-card a").click()
    wait_until_shown(browser, ann)
    ann.send("forfeit")
    keep_alive(ann, lambda: "Nobody found the exit" in browser.text())
    start_race(ann)
    results = ann.end_trial()
    browser.wait_for_text("round 2").follow("Watch the replay").wait_for_text(results["maze"])
    download = browser.find("a[download]").get_property("href")
    assert download == f"{behind_nginx.web}/api/runs/{results['run']}/replay"
    browser.open(f"{behind_nginx.web}/run/{results['run']}").wait_for_text(results["maze"])
    assert browser.driver.current_url == f"{behind_nginx.web}/#/run/{results['run']}"


def test_it_reconnects_after_a_cut_and_after_silence(server, race, watch, cleanup):
    relay = cleanup.enter_context(closing(Relay(server)))
    ann, = race(1, maze=maze(8))
    browser = watch(f"room/{ann.code}", at=relay)
    wait_until_shown(browser, ann)
    browser.script("""
        const banner = document.querySelector(".arena-banner");
        window.said = [];
        const note = () => said.push(banner.textContent);
        new MutationObserver(note).observe(banner, {childList: true})""")
    for trouble in relay.cut, relay.mute:
        trouble()
        ann.walk(ann.route()[:3])
        wait_until_shown(browser, ann)
    assert browser.script("return said") == ["The connection was lost. Reconnecting…", "",
                                             "The server has gone silent. Reconnecting…", ""]
    assert relay.calls == 3
    relay.cut()
    ann.leave()
    browser.wait_for_text("The room has closed")


@pytest.mark.server("--shutdown-wait", 0)
@pytest.mark.parametrize("how, words", [(signal.SIGTERM, "The server has stopped"),
                                        (signal.SIGKILL, "may have stopped")])
def test_a_server_that_stops_is_named_and_the_clock_stands_still(server, race, watch, how, words):
    ann, = race(1)
    browser = watch(f"room/{ann.code}")
    wait_until_shown(browser, ann)
    server.stop(how)
    stopped_at = browser.wait_for_text(words).text(".clock-time")
    failed_retries = []
    wait_calmly(lambda: failed_retries.extend(browser.errors()) or len(failed_retries) > 1,
                "two retries")
    assert words in browser.text() and browser.text(".clock-time") == stopped_at
    browser.leave()
    assert all("WebSocket" in error for error in failed_retries + browser.errors())


@pytest.mark.parametrize("page, closed, opened, words", [
    ("", {"private": True}, {"private": False}, "now private"),
    ("/overlay", {"password": "sesame"}, {"password": ""}, "locked")])
def test_a_room_that_is_opened_again_comes_back(connect, watch, page, closed, opened, words):
    ann = connect().create()
    browser = watch(f"room/{ann.code}{page}").wait_for_text("Waiting for the start")
    ann.send("configure", closed)
    keep_alive(ann, lambda: words in browser.text())
    ann.send("configure", opened)
    keep_alive(ann, lambda: "Waiting for the start" in browser.text())


def readable_names(browser):
    """How many of the standings' names are whole, in sight, and in type of 11 px or more."""
    return browser.script("""
        const { bottom } = document.querySelector(".race-standings")?.getBoundingClientRect() ?? {};
        return [...document.querySelectorAll(".racer-row bdi")].filter((name) =>
            name.scrollWidth <= name.clientWidth && name.getBoundingClientRect().top < bottom
            && parseFloat(getComputedStyle(name).fontSize) >= 11).length""")


@pytest.mark.parametrize("count", [44, 64])
def test_every_name_in_a_crowd_can_be_read(connect, watch, count):
    racers = [connect(f"Alexandra Novak {number}") for number in range(count)]
    code = racers[0].create().code
    start_race(racers[0], *(racer.join(code) for racer in racers[1:]))

    def check(path, *size):
        browser = watch(path)
        browser.resize(*size)
        wait_calmly(lambda: readable_names(browser) == count, lambda: readable_names(browser))

    check(f"room/{code}/overlay?show=standings", 800, 600)
    for racer in racers:
        racer.finish()
    racers[0].expect("results")
    check(f"room/{code}", 1280, 720)
    check(f"room/{code}/overlay?show=standings", 800, 600)


def test_a_replay_fits_a_phone_either_way_and_space_plays_after_a_click(race, watch, browser):
    ann, bob = race(2, maze=maze(8))
    ann.finish()
    bob.finish(late_ms=30)
    run = ann.expect("results")["run"]
    browser.prefer("light", motion="reduce")  # So the replay waits to be played.
    for path in f"room/{ann.code}", f"run/{run}":
        watch(path).find(".racer-row")
        for size in SIDEWAYS, (667, 375), SMALL_PHONE:
            browser.resize(*size)
            assert browser.overflow() == 0 and browser.is_in_sight(".clock-time")
            assert path.startswith("room") or browser.is_in_sight(".controls input")

    browser.resize(*SIDEWAYS)
    assert browser.is_in_sight(".maze-view")
    browser.find_all("button.racer-row")[1].click()
    browser.press(Keys.SPACE)
    browser.wait_for_text(clock(bob.stamp), ".clock-time")


def test_final_refusals_are_explained(connect, watch):
    watch("room/ZZZZZZ").wait_for_text("No such room").find("[data-connection=ended]")
    watch("event/abcdef/watch").wait_for_text("No such event").find("[data-connection=ended]")
    watch("event/abcdef/watch?stage=last").wait_for_text("This link is not right")
    watch(f"room/{connect().create(password='sesame').code}").wait_for_text("This room is locked")
    ann = connect().create()
    browser = watch(f"room/{ann.code}").wait_for_text("Waiting for the start")
    ann.send("configure", {"private": True})
    browser.wait_for_text("This room is now private").find("[data-connection=ended]")


def test_an_event_is_followed_from_game_to_game_with_its_shared_fog(host, browser):
    event = host.create("heats", name=MARKUP, spectators="1s", rules={"fog": 1},
                        maze={"size": "6x6"})
    browser.resize(760, 480)
    browser.open(f"{host.server.web}/#/event/{event.id}").follow("Watch the games")
    browser.wait_for_text("Waiting for the next game").wait_for_text(MARKUP, "h1")

    def begin_heat(title):
        racers = [host.sign_in(name) for name in ("Ann", "Bob")]
        event.begin(*racers)
        racers[1].send("forfeit")
        keep_alive(racers[0], lambda: title in browser.text(".arena-heading")
                   and "gave up" in browser.text() and "Nobody knows" in browser.text())
        return racers

    ann, bob = begin_heat("Heat 1")
    assert "DELAYED 1S" in browser.text()
    before = keep_alive(ann, lambda: (found := pixels(browser))["floor"] and found)
    assert before["fog"] > before["floor"]
    seen = routes_from(ann.walls, 6, ann.cell)
    ann.walk(max(seen.values(), key=len))
    keep_alive(ann, lambda: pixels(browser)["fog"] < before["fog"])
    ann.send("forfeit")
    browser.wait_for_text("The replay opens when the event closes")
    browser.wait_for_text("Waiting for the next game…")
    assert "Heat 1" in browser.text(".arena-heading")
    for racer in ann, bob:
        racer.close()

    host.wire = host.dial().hello(admin_token=host.token)
    ann, _ = begin_heat("Heat 2")
    ann.send("forfeit")
    browser.wait_for_text("The event is over.").wait_for_text("Nobody found the exit")
    browser.follow("Watch the replay").wait_for_text("Race replay")
