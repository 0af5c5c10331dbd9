"""Only what changes is drawn, so a cell could go stale. Ctrl-L draws everything from nothing."""
import re
from itertools import count

import pytest

from tmux import ARROWS, STEPPING
from wire import maze, offsets, routes_from, start_race

pytest_plugins = ["tmux"]


def inks_of(screen):
    """The colours and weight of each character that shows."""
    inks, ink = [], {}
    for codes, character in re.findall(r"\x1b\[([\d;]*)m|(.)", screen):
        for code in re.findall(r"[34]8;5;\d+|\d+", codes):
            ink = {} if code == "0" else {**ink, code[0]: code}
        chosen = set(ink.values()) - {"39", "49"}
        if character.strip() or (character and chosen):
            inks.append(chosen)
    return inks


def picture(game):
    """The clock and the ping run on, so they are masked."""
    screen = re.sub(r"ping \d+ ms|\d:\d\d\.\d\b", "@", game.screen("-e"))
    rows = re.sub(r"\x1b\[[\d;]*m", "", screen).splitlines()
    return [re.sub(" +@", "@", row).rstrip() for row in rows], inks_of(screen)


def assert_nothing_is_stale(game):
    before, written = picture(game), game.record()
    game.press("C-l")
    written(r"\x1b\[H\x1b\[J(?s:.*)quit")
    game.tmux("pipe-pane")
    (game.folder / "written").unlink()
    game.until(lambda _: picture(game) == before, "\n".join(["this screen:", *before[0]]))


@pytest.mark.parametrize("fog", [0, 3])
@pytest.mark.parametrize("zoom, small", [("large", (60, 16)), ("compact", (38, 13))])
def test_the_screen_after_play_is_that_of_a_full_redraw(server, connect, terminal, fog, zoom,
                                                        small):
    rival = connect("迷路").create(maze=maze(12), fog=fog, open_fog=bool(fog))
    onlooker = connect().join(rival.code, spectate=True)
    game = terminal("join", server.address, "--room", rival.code, *STEPPING, "--zoom", zoom,
                    size=(90, 30))
    game.expect("Racers: 2")
    start_race(rival, onlooker)
    game.expect("give up")
    go, marks = onlooker.go, count()
    cell = go["start"]
    route = iter(routes_from(go["walls"], 12, cell)[go["exit"]])

    def play(steps):
        """The rival takes one step, which shows at once. Its chat comes after all other news."""
        nonlocal cell
        rival.walk(rival.route(go["walls"])[:1])
        for _ in range(steps):
            direction = next(route)
            cell += offsets(12)[direction]
            game.press(ARROWS[direction])
            onlooker.expect("state", lambda state: [1, cell] in state[3])
        rival.send("say", {"text": (mark := f"#{next(marks)}")})
        game.expect(mark)
        game.press("t")  # The bottom row is drawn last, so all above it has come.
        game.expect("Say:")
        game.press("Enter")
        game.expect("give up")

    play(8)
    game.press("?")
    game.expect("Help")
    play(1)  # A step closes the help, which lay over the maze.
    assert_nothing_is_stale(game)

    game.resize(*small)
    game.expect("Map")
    for _ in range(2):
        play(7)
        assert_nothing_is_stale(game)

    game.resize(90, 30)
    game.expect("give up", without=["Map"])
    play(3)
    rival.send("forfeit")
    game.press("f", "y")
    game.expect("Results", "not taken", "Tab table")
    assert_nothing_is_stale(game)
    game.press("Tab")
    game.expect("Tab maze")
    assert_nothing_is_stale(game)
