"""Seeing the maze: the compact drawing, the zoom, looking around, the minimap and the standings."""
import re
from contextlib import suppress

import pytest

from programs import ROOT
from tmux import ARROWS, NO_WAIT, STEPPING, write_settings
from wire import EAST, NORTH, SOUTH, WEST, maze, offsets, routes_from, start_race

pytest_plugins = ["tmux"]
COMPACT, LARGE = "▁▁▁▁▁", "───"


def read_compact(screen, width, height):
    """The walls of each cell and the marks in cells, from the characters alone."""
    rows = screen.splitlines()
    top, line = next((y, found) for y, row in enumerate(rows)
                     if (found := re.search(f"[▁_]{{{2 * width - 1}}}", row)))
    rows = [row[line.start() - 1:] for row in rows[top:top + height + 1]]
    walls, marks = [], {}
    for y in range(height):
        for x in range(width):
            west, inside, east = rows[y + 1][2 * x:2 * x + 3]
            is_marked = inside.isupper() or inside in "★*"
            if is_marked:
                marks[inside] = len(walls)
            sides = {NORTH: y == 0 or walls[-width] & SOUTH,
                     SOUTH: west in "▁_⎣\\" if is_marked else inside in "▁_",
                     WEST: west in "┃|⎣\\", EAST: east in "┃|⎣\\"}
            walls.append(sum(side for side, stands in sides.items() if stands))
    return walls, marks


def expect_compact(game, go, marks):
    def shows(screen):
        with suppress(StopIteration, IndexError, ValueError):  # It is not all drawn yet.
            return read_compact(screen, go["width"], go["height"]) == (list(go["walls"]), marks)
    game.until(shows, f"every wall, and {marks}")


def hear(game, rival, text):
    """Chat comes after all earlier news, and the bottom row is drawn after all above it."""
    rival.send("say", {"text": text})
    game.expect(text)
    game.press("t")
    screen = game.expect("Say:")
    game.press("Enter")
    game.expect(without=["Say:"])
    return screen


@pytest.fixture
def duel(server, connect, terminal):
    """Starts a race of Ann, in a terminal, against a rival on the wire."""
    def start(shape, *arguments, **options):
        rival = connect("Rex").create(maze=shape)
        game = terminal("join", server.address, "--room", rival.code, "--name", "Ann", *STEPPING,
                        *arguments, **options)
        game.expect("Racers: 2")
        start_race(rival)
        game.expect("give up")
        return game, rival
    return start


@pytest.mark.parametrize("preset, size", [("hard", (80, 24)), ("circuit", (80, 24)),
                                          ("marathon", (200, 90))])
@pytest.mark.parametrize("locale, star", [("C.UTF-8", "★"), ("C", "*")])
def test_a_preset_fits_whole(duel, preset, size, locale, star):
    game, rival = duel({"preset": preset}, size=size, LC_ALL=locale)
    expect_compact(game, rival.go, {"A": rival.go["start"], star: rival.go["exit"]})
    game.expect("0:0", "par 0:", "[A] Ann", "R  Rex", without=["Map", "look around"])


@pytest.mark.quick
@pytest.mark.parametrize("locale, star", [("C.UTF-8", "★"), ("C", "*")])
def test_no_racer_or_trail_hides_a_compact_wall(duel, locale, star):
    game, rival = duel(maze(7), "--zoom", "compact", LC_ALL=locale, NO_COLOR="1")
    route, behind = rival.route()[:-1], rival.go["start"]
    ahead = behind + offsets(7)[route[0]]
    rival.walk(route[:1])
    for own, other in zip(route, route[1:]):
        game.press(ARROWS[own])
        rival.walk([other])
        behind, ahead = ahead, ahead + offsets(7)[other]
        expect_compact(game, rival.go, {"A": behind, "R": ahead, star: rival.go["exit"]})


def test_compact_fog_shows_no_wall_that_large_fog_hides(solo):
    game = solo("--size", "10x8", "--fog", 3)
    large = game.board().walls
    game.press("z")
    screen = game.expect("z zoom", "★", "░", without=[LARGE])
    assert read_compact(screen, 10, 8)[0] == large
    assert screen.count("░") > 120


def test_the_zoom_is_kept_on_the_results_and_in_the_replay(solo):
    game = solo()
    game.expect(LARGE, "★")
    game.press("z")
    game.expect(COMPACT, "★", without=[LARGE])
    game.press("f", "y")
    game.expect("Results", COMPACT, "·")
    game.press("z")
    game.expect("Results", LARGE)
    game.press("v")
    game.expect("Replay", LARGE)
    game.press("z")
    game.expect("Replay", COMPACT, "★")


def test_the_flag_wins_over_the_settings_file(solo, terminal):
    write_settings("zoom = compact")
    solo().expect(COMPACT)
    solo("--zoom", "auto").expect(LARGE)
    replay = ROOT / "tests" / "golden" / "replay-v1-race.replay"
    terminal("replay", "watch", replay).expect("Replay", COMPACT)
    terminal("replay", "watch", replay, "--zoom", "large").expect("Replay", LARGE)


@pytest.mark.parametrize("command", ["play", "join localhost", "watch localhost --room K7F3XD",
                                     "replay watch none.replay"])
def test_an_unknown_zoom_is_wrong_usage(terminal, command):
    game = terminal(*command.split(), "--zoom", "huge")
    assert game.wait() == 2
    assert "auto, large or compact" in game.errors()


def test_looking_around_never_steers(duel):
    game, rival = duel(maze(40))
    assert game.expect("v look around", "Map").count("★") == 1
    game.press("v", *["Right", "Down"] * 10)
    game.until(lambda screen: "Looking around" in screen and screen.count("★") == 2, "the exit")
    game.resize(120, 50)  # The maze fits, but the keys keep their meaning.
    game.expect("Looking around", without=["Map"])
    game.press("Right", "Down", "Escape")
    game.expect("give up", without=["Looking around"])
    expect_compact(game, rival.go, {"A": 0, "★": rival.go["exit"]})
    first = rival.route()[0]
    game.press("v", ARROWS[first])  # There is nothing more to see, so the keys still steer.
    expect_compact(game, rival.go, {"R": 0, "A": offsets(40)[first], "★": rival.go["exit"]})


def test_looking_around_can_follow_a_zoom_at_once(duel):
    game, _ = duel({"preset": "hard"})
    game.send("zv")
    game.expect("Looking around", "Map")


def test_a_spectator_looks_around_with_the_arrows(server, duel, terminal):
    _, rival = duel(maze(40))
    watcher = terminal("watch", server.address, "--room", rival.code)
    watcher.expect("Watching", "Map")
    watcher.press(*["Right", "Down"] * 10)
    watcher.until(lambda screen: screen.count("★") == 2, "the exit")
    watcher.press("Tab")
    watcher.until(lambda screen: screen.count("★") == 1 and "Looking" not in screen, "the racers")


def test_the_minimap_shows_the_walls(duel):
    game, rival = duel({"preset": "hard"}, "--zoom", "large", size=(120, 40))
    rows = re.findall(r"│ ([⠀-⣿A★]{31}) │", game.expect("Map", "quit"))
    assert len(rows) == 11
    for cell, walls in enumerate(rival.go["walls"]):
        y, x = divmod(cell, 30)
        if (character := rows[y // 2][x]) not in "A★":
            north, west = (0x20, 0x40) if y % 2 else (0x08, 0x02)
            assert [bool(ord(character) & dot) for dot in (north, west)] == [
                bool(walls & side) for side in (NORTH, WEST)]


@pytest.mark.parametrize("size", [(80, 24), (60, 10)], ids=str)
def test_the_panel_is_the_same_on_the_right_way_and_the_wrong_way(server, connect, terminal, size):
    """Ann and her rival part at a fork. In the second race, each takes the other's way."""
    rival = connect("Rex").create(maze=maze(7))
    game = terminal("join", server.address, "--room", rival.code, "--name", "Ann", *STEPPING)
    watcher = terminal("watch", server.address, "--room", rival.code, "--name", "Wes")
    game.expect("Racers: 2", "watching: 1")
    game.resize(*size)
    panels = []
    for has_right_way in True, False:
        rival.send("configure", {"maze": maze(7)})
        start_race(rival)
        game.expect("give up")
        walls, right = rival.go["walls"], rival.route()
        wrong = next(way for way in routes_from(walls, 7, 0).values() if way != right[:len(way)])
        ways = [right[:len(wrong)], wrong]
        own, other = ways if has_right_way else reversed(ways)
        rival.walk(other)
        cell = 0
        for direction in own:
            game.press(ARROWS[direction])
            cell += offsets(7)[direction]
            rival.expect("state", lambda state, cell=cell: [1, cell] in state[3])
        watcher.match(r"(?s)1 +A +Ann.*┄.*2 +R +Rex" if has_right_way else
                      r"(?s)1 +R +Rex.*┄.*2 +A +Ann")
        rows = hear(game, rival, f"#{len(panels)}").splitlines()[:-1]
        left = next(row.index(rival.code) for row in rows if rival.code in row)
        panels.append([re.sub(r"ping.*|\d:\d\d\.\d\b", "", row[left:]).rstrip() for row in rows
                       if "#" not in row and row[left:].strip()])
        game.press("f", "y")
        game.match("━|┄|%")
        rival.send("forfeit")
        game.expect("Results")
    assert panels[0] == panels[1]
    assert all(name in "".join(panels[0]) for name in ("Ann", "Rex"))


def test_a_waiting_turn_hides_no_rival(server, connect, terminal):
    rival = connect("Rex").create(maze=maze(7), step_ms=1000)
    game = terminal("join", server.address, "--room", rival.code, "--name", "Ann",
                    "--zoom", "compact")
    game.expect("Racers: 2")
    start_race(rival)
    route, fork = rival.route(), 14
    assert route[:3] == [SOUTH, SOUTH, EAST] and rival.go["walls"][fork].bit_count() < 2
    rival.walk(route[:2])
    expect_compact(game, rival.go, {"A": 0, "R": fork, "★": rival.go["exit"]})
    game.press("Down", "Right")
    expect_compact(game, rival.go, {"A": 7, "R": fork, "★": rival.go["exit"]})


def test_the_narrow_results_cut_nothing_short(terminal):
    game = terminal("play", "--preset", "hard", "--bots", 3, *NO_WAIT, *STEPPING, "--first-to", 3,
                    "--finish-window", 1)
    screen = game.expect("Results", "Next", "quit")
    assert "…" not in screen
    assert len(re.findall(r"[A-Z][] ][01]\b(?!:)", screen)) == 4
