"""Takes the docs' pictures again: one real race, in tmux and in two Chromiums.

Usage, after ./run test: screens.py
"""
import os
import re
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from html import escape
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parents[1] / "tests" / "e2e"))

from browser import PHONE, Browser  # noqa: E402
from programs import Bot, Server  # noqa: E402
from tmux import STEPPING, Terminal  # noqa: E402
from wire import EAST, NORTH, SOUTH, WEST  # noqa: E402

INK, PAPER = "#d8dee9", "#14181f"
RACE = ["--preset", "normal", "--seed", "readme", "--players", "5", "--step-ms", "200",
        "--countdown", "0"]
RIVALS = {"Ace": "hard", "Scout": "medium", "Rookie": "easy"}
STEPS, STEP_S = 26, 0.2
KEYS = {NORTH: "w", WEST: "a", SOUTH: "s", EAST: "d"}


def colour(number: str) -> str:
    """Of the cube or the greys of a 256-colour terminal."""
    index = int(number) - 16
    levels = [8 + 10 * (index - 216)] * 3 if index >= 216 else [
        level and 55 + 40 * level for level in (index // 36, index // 6 % 6, index % 6)]
    return "#{:02x}{:02x}{:02x}".format(*levels)


def apply_codes(codes: str, style: dict[str, str]) -> None:
    for code in re.findall(r"[34]8;5;\d+|\d+", codes or "0"):
        if code == "0":
            style.clear()
        elif code[:2] in ("38", "48", "39", "49"):
            style[code[0]] = colour(code[5:]) if code[1] == "8" else ""
        else:
            style[code] = "on"


def as_html(screen: str) -> str:
    """Each character gets a box of its own, so that a font cannot shift the columns."""
    style: dict[str, str] = {}
    boxes = []
    for codes, character in re.findall(r"\x1b\[([\d;]*)m|(.)", screen, re.S):
        if not character:
            apply_codes(codes, style)
            continue
        text, back = style.get("3") or INK, style.get("4") or PAPER
        text, back = (back, text) if "7" in style else (text, back)
        boxes.append("<br>" if character == "\n" else
                     f'<i style="color:{text};background:{back};'
                     f'font-weight:{700 if "1" in style else 400}">{escape(character)}</i>')
    return (f'<meta charset="utf-8"><style>body{{margin:16px;background:{PAPER};white-space:pre;'
            'font:20px/23px "DejaVu Sans Mono",monospace}'
            'i{display:inline-block;width:12px;font-style:normal;vertical-align:top}</style>'
            + "".join(boxes))


def race(stack: ExitStack, watcher: Any, phone: Any) -> dict[str, str]:
    """Plays half a race. Leaves the browsers on it, and returns the terminal's screens."""
    server = Server("--http", "127.0.0.1:0", "--web-play", "--web-url", "https://maze.example.org/")
    stack.callback(server.stop)
    room: list[str] = []
    for name, skill in RIVALS.items():
        bot = Bot(server.address, "--name", name, "--skill", skill, "--bot-seed", name,
                  *(room or ["--create", *RACE]))
        stack.callback(bot.stop)
        room = ["--room", bot.event("room")["code"]]
    watcher.open(f"{server.web}/#/room/{room[1]}").wait_for_text("Rookie")
    phone.open(f"{server.web}/#/join/{room[1]}?name=Ben&controls=step").click("Ready")
    terminal = stack.enter_context(closing(
        Terminal("join", server.address, *room, "--name", "Mia", *STEPPING)))
    terminal.expect("Rookie")
    terminal.press("i")
    terminal.expect("▄")
    screens = {"invite": terminal.screen("-e", "-N")}
    terminal.press("i")
    terminal.expect("Rookie", without=["▄"])
    terminal.press("r")
    route = terminal.board().route()[:STEPS]
    phone.find("[data-screen=race]")
    for number, direction in enumerate(route):
        if number % 4 < 3:
            phone.press(KEYS[route[number - number // 4]])
        terminal.step([direction])
        time.sleep(STEP_S)
    return {**screens, "terminal": terminal.screen("-e", "-N")}


def main() -> None:
    with tempfile.TemporaryDirectory() as home, ExitStack() as stack:
        os.environ.update(XDG_DATA_HOME=home, XDG_CONFIG_HOME=home)
        watcher, phone = (Browser(Path(home, name)) for name in ("watcher", "phone"))
        for browser, size in (watcher, (1280, 720)), (phone, (*PHONE, 2)):
            stack.callback(browser.driver.quit)
            browser.resize(*size)
            browser.prefer("dark")
        phone.use_touch()
        screens = race(stack, watcher, phone)
        phone.screenshot(HERE / "phone.png")
        watcher.screenshot(HERE / "web.png")
        watcher.resize(80 * 12 + 32, 24 * 23 + 32)
        for name, screen in screens.items():
            page = Path(home, f"{name}.html")
            page.write_text(as_html(screen), encoding="utf-8")
            watcher.open(page.as_uri())
            watcher.script("document.documentElement.style.overflow = 'hidden'")
            watcher.screenshot(HERE / f"{name}.png")


if __name__ == "__main__":
    main()
