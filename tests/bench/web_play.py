"""What playing costs in Chromium: a key's way to the screen, a crowded race, and the first load."""
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from browser import DESKTOP, PHONE, Browser
from programs import Server
from report import progress, publish, table
from wire import EAST, NORTH, SOUTH, WEST, Player, maze, start_race

RUNS, RACERS, SIDE, STEP_MS, RACING_S, KEYS = 3, 64, 80, 80, 10, 30
# At this pace the browser's racer stays among the bots.
PRESS_MS = 160
# A racer and the camera are at rest this long after a step.
REST_S = 0.35
ARROWS = {NORTH: "ArrowUp", SOUTH: "ArrowDown", EAST: "ArrowRight", WEST: "ArrowLeft"}
VIEWS = {"Desktop, close": (DESKTOP, 1, "close"), "Desktop, whole maze": (DESKTOP, 1, "whole"),
         "Phone, close": (PHONE, 2, "close")}

# For each key, notes the frames and the time until the only racer's letter is drawn elsewhere.
WATCH_KEYS = """
    window.answers = [];
    let frames = 0, key = null, place = "";
    const countFrame = () => { frames++; requestAnimationFrame(countFrame) };
    countFrame();
    addEventListener("keydown", ({timeStamp}) => key = {timeStamp, frames}, true);
    const {fillText} = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
        fillText.call(this, text, x, y);
        if (key && place !== `${x} ${y}`) {
            answers.push([frames - key.frames, performance.now() - key.timeStamp]);
            key = null;
        }
        place = `${x} ${y}`;
    }"""
# Presses a key for each step, from inside the page, and notes when each frame begins.
RUN = """
    const [keys, stepMs] = arguments;
    window.begun = [];
    const note = (at) => { begun.push(at); requestAnimationFrame(note) };
    requestAnimationFrame(note);
    setInterval(() => {
        const key = keys.shift();
        for (const type of ["keydown", "keyup"])
            document.body.dispatchEvent(new KeyboardEvent(type, {key, code: key, bubbles: true}));
    }, stepMs)"""


@contextmanager
def racing(build: Path, bots: int, size: tuple[int, int], ratio: int) -> Iterator[tuple[Any, Any]]:
    """A new browser whose race has just begun, and the room's host, who watches."""
    with tempfile.TemporaryDirectory(dir=build) as home:
        server = Server("--http", "127.0.0.1:0", "--web-play", "--log-level", "warn",
                        "--data", f"{home}/data")
        browser = Browser(f"{home}/chromium")
        try:
            with closing(Player(server)) as host:
                host.hello().create(maze=maze(SIDE), step_ms=STEP_MS, countdown_s=1)
                host.send("role", {"spectate": True})
                browser.resize(*size, ratio)
                browser.open(f"{server.web}/#/join/{host.code}?name=Ann&controls=step")
                browser.find("[data-screen=room]")
                for bot in range(bots):
                    skill = ["easy", "medium", "hard", "expert"][bot % 4]
                    host.send("add_bot", {"strategy": "explorer", "skill": skill})
                start_race(host)
                host.cell = host.go["start"]
                browser.find("[data-screen=race] [data-zoom]")
                yield browser, host
        finally:
            browser.driver.quit()
            server.stop()


def wait(host: Any, seconds: float) -> None:
    """The host must go on answering pings."""
    until = time.monotonic() + seconds
    while (left := until - time.monotonic()) > 0:
        time.sleep(min(left, 1))
        host.catch_up()


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[int(share * (len(values) - 1))]


def keys_and_load(build: Path) -> str:
    with racing(build, 0, DESKTOP, 1) as (browser, host):
        sizes = browser.script("return performance.getEntries().map((e) => e.encodedBodySize)")
        route = host.route()
        browser.press("z")  # With the whole maze on show, only the racer moves.
        browser.script(WATCH_KEYS)
        for way in route[:KEYS + 1]:
            wait(host, REST_S)
            for kind in "keyDown", "keyUp":
                browser.driver.execute_cdp_cmd("Input.dispatchKeyEvent", {
                    "type": kind, "key": ARROWS[way], "code": ARROWS[way]})
        wait(host, REST_S)
        frames, delays = zip(*browser.script("return answers")[1:])
    assert len(frames) == KEYS, "a key moved nothing"
    return table([
        ["Keys shown in the next frame", "Key to drawing, ms: median", "Longest",
         "First load, KB", "Files"],
        [f"{sum(count <= 1 for count in frames)} of {KEYS}", f"{statistics.median(delays):.1f}",
         f"{max(delays):.1f}", f"{sum(filter(None, sizes)) / 1000:.0f}",
         str(len(list(filter(None, sizes))))]])


def busy_ms(browser: Any) -> list[float]:
    """So far, in scripts and in all of the page's main thread."""
    metrics = browser.driver.execute_cdp_cmd("Performance.getMetrics", {})["metrics"]
    seconds = {metric["name"]: metric["value"] for metric in metrics}
    return [1000 * seconds["ScriptDuration"], 1000 * seconds["TaskDuration"]]


def crowd(build: Path, size: tuple[int, int], ratio: int, zoom: str) -> list[float]:
    with racing(build, RACERS - 1, size, ratio) as (browser, host):
        assert len(host.go["racers"]) == RACERS
        if not browser.find_all(f"[data-zoom={zoom}]"):
            browser.press("z")
        browser.find(f"[data-zoom={zoom}]")
        browser.driver.execute_cdp_cmd("Performance.enable", {"timeDomain": "threadTicks"})
        before = busy_ms(browser)
        browser.script(RUN, [ARROWS[way] for way in host.route()], PRESS_MS)
        wait(host, RACING_S)
        begun = browser.script("return begun")
        spent = [(now - then) / len(begun) for now, then in zip(busy_ms(browser), before)]
        host.send("cancel")
        steps = host.expect("results")["racers"][0]["steps"]
    assert steps > RACING_S * 1000 / PRESS_MS / 2, "the browser's racer did not run"
    gaps = [later - earlier for earlier, later in zip(begun, begun[1:])]
    return [1000 / statistics.mean(gaps), percentile(gaps, 0.99), *spent]


def main(build: Path) -> None:
    progress("Keys, and the first load")
    alone = keys_and_load(build)
    rows = [[f"{RACERS} racers on {SIDE}×{SIDE}", "Frames a second", "Ms between frames, 99th",
             "Script CPU ms a frame", "Main thread CPU ms a frame"]]
    for title, view in VIEWS.items():
        progress(title)
        runs = [crowd(build, *view) for _ in range(RUNS)]
        rows.append([title, *(f"{statistics.median(column):.1f}" for column in zip(*runs))])
    publish("browser", alone, table(rows))
