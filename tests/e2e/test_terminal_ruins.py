"""The ruins in the terminal: both roles, the campaign, spectators and the replay."""
import pytest

from quest import BEATS, OPPOSITE, Quest
from tmux import ARROWS, NO_WAIT
from wire import EAST, NORTH, SOUTH, WAIT, WEST

pytest_plugins = ["tmux"]
NAMES = {NORTH: "north", SOUTH: "south", EAST: "east", WEST: "west"}
KEYS = {**ARROWS, WAIT: "."}
STONES = ["red", "blue", "green", "silver", "amber", "violet"]


class Game(Quest):
    """Ann explores and Bob navigates. A spectator's chart tells the test what neither knows."""

    def __init__(self, ann, bob, chart):
        super().__init__(chart)
        self.ann, self.bob, self.place = ann, bob, self.first_place
        self.things, self.walls = {}, list(self.walls)
        for feature in chart["features"]:
            kind, cell, way = feature["kind"], feature["cell"], feature.get("direction")
            if kind == "sleeper":
                self.monsters |= {(cell, beat) for beat in range(BEATS)}
                for side in self.exits(cell):
                    self.things[self.beyond(cell, side), OPPOSITE[side]] = kind
            elif kind in ("seal", "rubble", "hole"):
                for here, side in (cell, way), (self.beyond(cell, way), OPPOSITE[way]):
                    self.things[here, side] = kind
                    self.walls[here] |= side if kind == "rubble" else 0

    def side_with(self, kind, place=None):
        cell = (place or self.place).cell
        return next((way for way in NAMES if self.things.get((cell, way)) == kind), None)

    def right_stone(self):
        """Reads the runes on one screen, and the table on the other."""
        copies, rune = self.ann.match(r"bears\s[^.]*?(one|two|three)\s[^.]*?"
                                      r"\b(sun|moon|eye|fish|hand|crown|snake|leaf)\b").groups()
        row = self.bob.match(rf"{rune} +({'|'.join(STONES)}) +(\w+) +(\w+)").groups()
        return row[["one", "two", "three"].index(copies)]

    def go_to(self, goal):
        for way in self.plan(self.place, goal):
            if self.things.get((self.place.cell, way)) == "seal":
                self.ann.enter(f"press {self.right_stone()}")
                self.ann.expect("Explorer", without=["press (wrong"])
                del self.things[self.place.cell, way]
                del self.things[self.beyond(self.place.cell, way), OPPOSITE[way]]
            self.ann.enter(NAMES.get(way, "wait"))
            self.place = self.after(self.place, way)

    def find(self, kind):
        self.go_to(lambda place: self.side_with(kind, place))
        return self.side_with(kind)

    def place_guess(self):
        """Bob moves @ to where the explorer really is."""
        row, column = divmod(self.place.cell, self.width)
        self.bob.press("e", *["Up", "Left"] * self.width, *["Down"] * row, *["Right"] * column,
                       "Enter")


@pytest.fixture
def begin(pair, connect):
    def start(level):
        ann, bob = pair("--quest", "ruins", "--level", level, "--role", "explorer", "--seed",
                        "tmux", "--open-fog", *NO_WAIT)
        watcher = connect(edition=1).join(ann.room_code(), spectate=True)
        ann.press("g")
        game = Game(ann, bob, watcher.expect("chart"))
        watcher.leave()
        ann.expect("Explorer", f"Level {level}:")
        bob.expect("Navigator", f"Level {level}:")
        return game
    return start


def test_the_navigator_finds_the_twins_and_a_win_leads_to_the_next_level(begin):
    game = begin(1)
    ann, bob, name = game.ann, game.bob, game.landmarks[game.place.cell]
    bob.expect("does not show the explorer", without=["[@]", "rubble", "Runes", "guard"])
    bob.press("Up")
    bob.expect("First find the explorer")
    ann.press("1")
    assert bob.expect(f"Ann: I am at the {name}").count(f"{name[:2].title()}?") == 2
    twins = sorted(cell for cell in game.landmarks if game.landmarks[cell] == name)
    bob.press(*["n"] * (twins.index(game.place.cell) + 1))
    bob.expect("[@]", "Do the exits fit?")
    way = game.plan(game.place, game.is_won)
    bob.press(*(KEYS[turn] for turn in way), "Enter")
    ann.expect(f"Still to do: Go {NAMES[way[0]]}")
    bob.expect(f"Last report: I am at the {name}", "sends the rest again")
    game.go_to(game.is_won)
    for player in ann, bob:
        player.expect("Treasure found", "★ ☆ ☆ ☆ ☆", "Enter next level")
        player.press("Enter")
    assert ann.expect("Explorer", "Level 2: The map is old", "pick")


def test_rubble_is_pencilled_in_rubbed_out_and_dug_through(begin):
    game = begin(2)
    ann, bob = game.ann, game.bob
    ann.expect("Which way?", without=["Shall I dig?"])
    side = game.find("rubble")
    ann.expect("6 dig (+10 s)")
    ann.press("1", "5")
    bob.expect("Last report: I am", "fallen", "Shall I dig?")
    game.place_guess()
    bob.press("r", KEYS[side], KEYS[side])
    assert bob.expect(f"The map has rubble to the {NAMES[side]}").count("×") == 2
    bob.press("r", KEYS[side], KEYS[side], "9")
    assert bob.expect(f"sends: Go {NAMES[side]}.").count("×") == 1
    ann.expect(f"Bob: Dig {NAMES[side]}.")
    ann.press("6")
    ann.expect("It works once")
    ann.press("y")
    ann.expect("with +10 s", without=["You have: pick", "6 dig"])
    ann.press("1")
    bob.expect("I dug through. I am")
    bob.press("f", "y")
    assert bob.expect("Used the pick", "Enter try again")


def test_a_stone_takes_two_keys_and_three_wrong_ones_lose(begin):
    game = begin(3)
    ann, bob = game.ann, game.bob
    game.find("seal")
    ann.expect("4 press (wrong")
    wrong = next(stone for stone in STONES if stone != game.right_stone())
    bob.press(str(3 + STONES.index(wrong)))
    ann.press(*["4"] * 6, "3")
    ann.expect(f"Press the {wrong} stone.", "Ann: Which stone?", "Strikes 0 of 3")
    for strike in 1, 2, 3:
        ann.press("4", wrong[0])
        bob.expect(f"Strikes {strike} of 3")
    ann.expect("Three strikes", "Enter try again")
    ann.press("v")
    ann.expect("Replay")
    ann.press("End")
    assert ann.match("Strikes +3")


def test_a_way_that_meets_a_guard_is_marked_and_not_sent(begin):
    game = begin(4)
    game.walls = [walls | sum(way for way in NAMES if game.things.get((cell, way)) == "hole")
                  for cell, walls in enumerate(game.walls)]
    game.place = game.first_place._replace(cell=min(game.monsters, key=lambda at: at[1])[0])
    turns = game.plan(game.place, game.fatal_ways)
    place = game.place
    for way in turns:
        place = game.after(place, way)
    game.place_guess()
    game.bob.press(*(KEYS[way] for way in [*turns, game.fatal_ways(place)[0]]), "Enter")
    game.bob.expect(f"Turn {len(turns) + 1} meets a guard", "Not sent")
    game.bob.press("BSpace")
    game.bob.expect("Navigator", without=["!X!", "Turn "])
    game.place = game.first_place
    game.place_guess()
    way = game.exits(game.place.cell)[0]
    game.bob.press(KEYS[way], KEYS[OPPOSITE[way]], "Tab", "Tab")
    assert game.bob.expect(f"Go {NAMES[way]}, {NAMES[OPPOSITE[way]]}.")


def test_the_bone_lures_a_sleeper_and_the_last_level_ends_the_campaign(begin):
    game = begin(5)
    ann, bob = game.ann, game.bob
    side = game.find("sleeper")
    ann.expect("zZz", "8 throw bone (+10 s)")
    ann.press("1")
    bob.expect("snores")
    game.place_guess()
    bob.press("z", KEYS[side], KEYS[side])
    bob.expect("The map has a sleeper")
    bob.press("0")
    ann.expect(f"Throw the bone {NAMES[side]}.")
    ann.enter(f"throw bone {NAMES[side]}")
    ann.expect("with +10 s", without=["zZz"])
    game.go_to(game.is_won)
    bob.expect("CONQUERED", "Used the bone", "Strikes 0", "new campaign")
    bob.press("v")
    bob.expect("Replay")
    bob.press("Space", "Home")
    before = bob.expect("0:00.000").count("zZz")
    bob.press("End", "Left")
    assert bob.until(lambda screen: "paused" in screen and "0:00.000" not in screen
                     and screen.count("zZz") == before - 1, "the sleeper to go")


def test_the_lobby_offers_the_ruins_whose_room_has_levels(server, terminal):
    ann = terminal("join", server.address, "--name", "Ann", size=(60, 18))
    ann.expect("Co-op ruins")
    ann.press(*["Down"] * 7, "Enter")
    ann.expect("co-op: the ruins", "1 Where am I?", without=["Preset", "Algorithm"])
    ann.press("Down", "Left")
    ann.expect("5 The sleepers")
    ann.press("b")
    ann.press("Enter")
    assert ann.expect("Level 5: The sleepers", "You are the explorer.", "Never walk toward")


def test_a_spectator_sees_the_real_map(server, terminal, pair):
    ann, _ = pair("--quest", "ruins", "--level", 2, "--open-fog", *NO_WAIT)
    watcher = terminal("watch", server.address, "--room", ann.room_code())
    ann.expect("watching: 1")
    ann.press("g")
    screen = watcher.expect("Level 2: The map is old", "Strikes 0 of 3", without=["flare"])
    assert screen.count("×") == 3  # Two are on the map, and one is in the legend.
