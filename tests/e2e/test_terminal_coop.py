"""Co-op in the terminal: both roles, with a person and with the bot."""
import functools
import json
import re

import pytest

from programs import run
from quest import KEY_BITS, Quest, chart_of
from tmux import ARROWS, NO_WAIT, maze_of
from wire import EAST, NORTH, SOUTH, WAIT, WEST

pytest_plugins = ["tmux"]
NAMES = {NORTH: "north", SOUTH: "south", EAST: "east", WEST: "west", WAIT: "wait"}
COOP = ["--mode", "coop", *NO_WAIT]


class PrintedQuest(Quest):
    """The quest that these maze options make. Its turns come each with the gate it passes."""

    def __init__(self, *options):
        self.options = options
        printed = run("maze", "--coop", "--format", "json", *options).stdout
        super().__init__(chart_of(json.loads(printed)))

    def turns_to(self, goal):
        """Also returns the place that they lead to."""
        place, turns = self.first_place, []
        for way in self.plan(place, goal):
            turns.append((way, self.gates(place.cell).get(way)))
            place = self.after(place, way)
        return turns, place

    def win(self):
        return self.turns_to(self.is_won)[0]


@functools.cache
def small_quest():
    quests = (PrintedQuest(*maze_of("8x6", f"coop{number}")) for number in range(20))
    return next(quest for quest in quests if quest.monsters)


@pytest.fixture
def quest():
    return small_quest()


@pytest.fixture
def with_bot(terminal, quest):
    def start(role, *arguments, **options):
        game = terminal("play", *COOP, "--role", role, *quest.options, *arguments, **options)
        game.expect("(bot):")
        return game
    return start


@pytest.fixture
def partners(pair, quest):
    """Ann explores and Bob navigates."""
    def start(*room):
        ann, bob = pair(*COOP, "--role", "explorer", *quest.options, *room)
        ann.press("g")
        ann.expect("Explorer", "entrance")
        bob.expect("Navigator", "Open: amber")
        return ann, bob
    return start


def flowing(screen, columns):
    return " ".join(" ".join(row[columns] for row in screen.splitlines()).split())


def told(explorer, pattern):
    """Waits for words in the story, however they are wrapped."""
    return explorer.until(lambda screen: re.search(pattern, flowing(screen, slice(55))), pattern)


def in_panel(player, pattern):
    """The same for the panel beside a map that is wholly on show."""
    def search(screen):
        frame = re.search(r"(?m)^.*┐", screen)
        return frame and re.search(pattern, flowing(screen, slice(len(frame[0]), None)))
    return player.until(search, pattern)


def lead(navigator, plan, walk):
    """Has the plan walked in legs, with the lever pulled between them."""
    legs, open_gates = [[]], "amber"
    for way, gate in plan:
        if gate and gate != open_gates:
            open_gates = gate
            legs.append([])
        legs[-1].append(NAMES[way] if way == WAIT else NAMES[way][0])
    for number, leg in enumerate(legs):
        if number > 0:
            navigator.press("Enter")
            navigator.expect("Open: " + ("amber", "violet")[number % 2])
        if leg:
            walk(f"Leg {number}.", " ".join(leg))
        if leg and number < len(legs) - 1:
            in_panel(navigator, rf"Leg {number}\..*I am")


def by_typing(explorer):
    def walk(label, orders):
        explorer.enter(f"say {label}")
        explorer.enter(orders)
        explorer.press("1")
    return walk


def dotted_passages(board):
    def cell(y, x):
        return y // 2 * board.width + x // 4
    dots = [(y, x) for y, row in enumerate(board.rows) for x, mark in enumerate(row) if mark == "·"]
    return ({frozenset([cell(y, x - 2), cell(y, x + 2)]) for y, x in dots if x % 4 == 0}
            | {frozenset([cell(y - 1, x), cell(y + 1, x)]) for y, x in dots if y % 2 == 0})


@pytest.mark.quick
def test_two_terminals_finish_see_the_path_and_swap_for_the_rematch(partners, quest):
    ann, bob = partners()
    assert "Ent" not in ann.screen()
    lead(bob, quest.win(), by_typing(ann))
    barred = {frozenset([cell, quest.beyond(cell, way)]) for cell, way in quest.barriers}
    cell, walked = 0, set()
    for way, _ in quest.win():
        walked.add(frozenset([cell, cell := quest.beyond(cell, way)]))
    for player in ann, bob:
        player.expect("Treasure found", f"{len(quest.win())} turns", without=["Paused"])
        board = player.expect_at(len(quest.walls) - 1)
        assert board.walls == quest.walls
        assert dotted_passages(board) == {passage for passage in walked - barred
                                          if len(passage) == 2}
    for player in ann, bob:
        player.press("Enter")
    assert ann.expect("Navigator") and bob.expect("Explorer")


def test_following_the_bot_navigator_finds_the_treasure(with_bot):
    game, obeyed = with_bot("explorer"), None

    def news(screen):
        chat = " ".join(" ".join(re.findall(r"(?m)^ │ (.*)│$", screen)).split())
        if "Treasure found" in screen:
            return "won"
        return chat != obeyed and chat.endswith(".") and chat

    for _ in range(50):
        obeyed = game.until(news, "the next directions")
        if obeyed == "won":
            break
        game.enter(re.search(r"(Go|Wait)[^.]*\.$", obeyed)[0])
    assert game.expect("Treasure found", without=["Monsters cost"])
    assert game.match(r"(?s)Unranked: your.*partner.*is.*a.*bot") and game.expect(without=["guest"])


def test_the_bot_explorer_is_led_to_the_treasure_by_chat(with_bot, quest):
    game = with_bot("navigator")
    lead(game, quest.win(), lambda label, orders: game.enter(f"t{label} {orders}"))
    game.expect("Treasure found")
    game.press("q")
    assert game.wait() == 0
    assert game.match(r"play --id m1-\S+ --mode coop")


@pytest.mark.parametrize("form", ["{initial}", "{name}", "GO {upper}", "Walk {name} 1", "arrow"])
def test_a_step_can_be_given_as(partners, quest, form):
    ann, bob = partners("--show-explorer")
    way = quest.plan(quest.first_place, lambda place: place.cell > 0)[-1]
    name = NAMES[way]
    bob.expect_at(0)
    if form == "arrow":
        ann.press(ARROWS[way])
    else:
        ann.enter(form.format(initial=name[0], name=name, upper=name.upper()))
    assert bob.expect_at(quest.beyond(0, way))


def test_typed_commands_are_answered_in_any_case(partners):
    ann, bob = partners()
    for command, answer in [
        ("LOOK", "You look around"), ("Inventory", "You carry a lamp and no keys"),
        ("Help", "Walk with the arrows"), ("N", r"no way north|north is solid|cannot go north"),
        ("WAIT", r"You (wait|hold still|count to ten)"), ("go", "Go which way"),
        ("pull lever", "Your partner has the map and the lever"), ("xyzzy", "is not a command"),
    ]:
        ann.enter(command)
        told(ann, answer)
    ann.enter("SAY North of Where?")
    assert bob.expect("Ann: North of Where?")


def test_one_key_says_a_phrase(partners, quest):
    ann, bob = partners()
    ann.press("1", "3")
    exits = " and ".join(NAMES[way] for way in quest.exits(0))
    in_panel(bob, rf"Ann: I am at the entrance; exits {exits}\..* Ann: Pull the lever!")
    bob.press("1", "2")
    assert ann.expect("Bob: Where are you?", "Bob: Stop!")


def test_a_key_is_picked_up_and_listed(partners, quest):
    ann, bob = partners()
    plan, place = quest.turns_to(lambda place: place.keys)
    lead(bob, plan, by_typing(ann))
    colour, = (name for name, bit in KEY_BITS.items() if bit == place.keys)
    ann.expect(f"keys {colour[0].upper()}")
    ann.enter("i")
    assert told(ann, f"You carry a lamp and the {colour} key")


def test_being_caught_costs_time_and_leads_back_to_a_landmark(partners, quest):
    ann, bob = partners("--show-explorer")
    plan, place = quest.turns_to(quest.fatal_ways)
    lead(bob, [*plan, (quest.fatal_ways(place)[0], None)], by_typing(ann))
    for player in ann, bob:
        player.expect("with +10 s")
    bob.expect_at(place.refuge)
    bob.press("f", "y")
    assert ann.expect("Bob gave up", "Monsters cost 10 s", "Unranked")


def test_the_marker_draws_a_way_and_sends_it(with_bot, quest):
    game = with_bot("navigator")
    way = quest.exits(0)[0]
    game.press(ARROWS[way], ".")
    game.expect(f"g sends: Go {NAMES[way]}, wait.")
    game.press("BSpace")
    game.expect("Navigator", without=["g sends"])
    game.press("e")
    game.enter("ENT")
    game.expect("at entrance")
    game.press(ARROWS[way], "g")
    assert in_panel(game, rf"You: Go {NAMES[way]}\. \w+ \(bot\): .*I am")


def test_three_flares_show_the_explorer_for_a_moment(partners):
    ann, bob = partners()
    bob.expect("3 flares", without=["[A]"])
    bob.press("z")
    bob.expect("2 flares", "[A]")
    told(ann, "A flare")
    bob.expect("2 flares", without=["[A]"])
    bob.press("z", "z", "z")
    assert "flare" in bob.expect("0 flares", without=["quit"]).splitlines()[-1]


def test_the_legend_names_the_marks_and_the_help_the_navigators_keys(with_bot, quest):
    game = with_bot("navigator")
    game.expect("o-R key", "V shut", "= open gate", ">M< monster")
    game.press("Enter", "Tab")
    game.expect("A shut", "1 Where are you?", *map(str.title, quest.landmarks.values()))
    game.press("?")
    assert game.expect("pull the lever", "light a flare", without=["host:"])


def test_a_large_map_scrolls_to_a_landmark_that_is_named(terminal):
    quest = PrintedQuest(*maze_of("40x30"))
    game = terminal("play", *COOP, "--role", "navigator", *quest.options)
    name = quest.landmarks[max(quest.landmarks)]
    game.expect("│Ent", without=[name[:3].title()])
    game.press("e")
    game.enter("unicorn")
    game.expect("No landmark")
    game.press("e")
    game.enter(name)
    game.expect(f"at {name}", name[:3].title(), without=["│Ent"])
    game.press("Tab")
    assert game.expect(name.title(), without=["Entrance"])


def test_a_race_room_becomes_co_op_with_a_bot_and_roles_are_swapped(server, terminal):
    ann = terminal("join", server.address, "--name", "Ann", "--create", *NO_WAIT)
    ann.match("Mode .* race")
    ann.press("Right")
    ann.expect("co-op: the ruins")
    ann.press("Right")
    ann.expect("Preset")
    ann.match("Ann host +explorer")
    ann.press("b")
    ann.match("bot .*navigator")
    ann.press("o")
    ann.match("Ann host +navigator")
    ann.match("bot .*explorer")
    ann.press("Enter")
    assert ann.expect("Navigator", "(bot): I am at")


def test_the_game_pauses_while_a_partner_reconnects(server, start_proxy, terminal, quest):
    proxy = start_proxy(server)
    ann = terminal("join", server.address, "--name", "Ann", "--create", *COOP, *quest.options)
    bob = terminal("join", proxy.address, "--name", "Bob", "--room", ann.room_code())
    ann.expect("Racers: 2")
    ann.press("g")
    bob.expect("Navigator")
    bob.press("C-z")
    bob.file("suspended")
    proxy.cut()
    ann.expect("Paused")
    bob.press("Enter")
    ann.expect("Explorer", without=["Paused"])
    bob.expect("Open: amber", without=["Paused", "Reconnecting"])
    lead(bob, quest.win(), by_typing(ann))
    assert ann.expect("Treasure found", "Paused on the way")


def test_a_paste_goes_into_the_explorers_line(partners):
    ann, _ = partners()
    ann.paste("1 north\nquit\n")
    assert ann.expect("> 1 north quit")


def test_a_partner_who_quits_ends_the_game_and_a_half_typed_line_stays_one(partners):
    ann, bob = partners()
    ann.press("-l", "say be ")
    ann.expect("> say be")
    bob.press("q")
    bob.expect("end the game for both?")
    bob.press("y")
    assert bob.wait() == 0
    in_panel(ann, "Bob left for good")
    ann.press("-l", "quick")
    assert ann.expect("Say: be quick")


@pytest.mark.parametrize("room, sees", [([], False), (["--open-fog"], True)], ids=["shut", "open"])
def test_a_spectator_sees_the_map_early_only_if_let(server, pair, terminal, quest, room, sees):
    ann, bob = pair(*COOP, *quest.options, *room)
    watcher = terminal("watch", server.address, "--room", ann.room_code())
    ann.expect("watching: 1")
    ann.press("g")
    bob.expect("Navigator")
    bob.press("2")
    assert ("│[A]" in watcher.expect("Watching", "Bob: Stop!")) == sees
    bob.press("f", "y")
    watcher.expect("Bob gave up")
    assert watcher.board().walls == quest.walls


def test_a_small_window_has_all_that_the_explorer_needs(partners, quest):
    ann, bob = partners()
    ann.resize(40, 12)
    exits = " ".join(NAMES[way][0].upper() for way in quest.exits(0))
    ann.expect(f"{exits}  no keys", "? help")
    bob.enter("t" + "Go east, south, west, north, " * 3 + "and rest.")
    assert ann.expect("Bob: Go east", "rest.")


def test_a_small_plain_window_has_all_that_the_navigator_needs(with_bot):
    game = with_bot("navigator", size=(40, 12), LC_ALL="C", NO_COLOR="1")
    game.expect("Open: amber", "3 flares", "Tab legend")
    game.press("Tab")
    screen = game.expect("o-R key", "= open gate", "* goal", "4 Lever pulled.", "Entrance")
    assert screen.isascii() and not re.search(r"\[[34]8;|\[[34][0-7]m", game.screen("-e"))
    game.press("f", "y")
    assert game.expect("gave up", "Enter rematch")


def test_a_maze_with_no_room_for_a_quest_is_refused(terminal):
    game = terminal("play", *COOP, *maze_of("2x2"))
    assert game.wait() == 1
    assert "no room for co-op" in game.errors()
