"""The ink export, compiled and played in inkjs, against the maze, the server and the map."""
import json
import random
import re
from xml.etree import ElementTree

import pytest

from programs import ROOT, run
from quest import OPPOSITE, Quest, chart_of, start_pair
from wire import EAST, NORTH, SOUTH, WAIT, WEST, maze, routes_from

pytestmark = pytest.mark.needs("node")
NAMES = {NORTH: "north", SOUTH: "south", EAST: "east", WEST: "west"}
CHOICES = {WAIT: "Wait", **{way: f"Go {name}" for way, name in NAMES.items()}}
AWKWARD_SEED = "a|b {c} #d // -> END ¿*/"
MAZES = [
    maze(8),
    {"algorithm": "prim", "width": 9, "height": 6, "seed": AWKWARD_SEED},
    {"algorithm": "wilson", "width": 7, "height": 10, "loops": 50, "ends": "farthest", "seed": "a"},
    {"algorithm": "division", "width": 8, "height": 8, "loops": 20, "ends": "random", "seed": "b"},
    {"algorithm": "mixed", "width": 14, "height": 11, "seed": "c"},
]
CORRIDOR = {"algorithm": "eller", "width": 1, "height": 2, "seed": "d"}


def name_of(spec):
    return spec["algorithm"]


def export(spec, form, *options):
    for name in spec.keys() - {"width", "height"}:
        options += (f"--{name}", spec[name])
    done = run("maze", "--size", "{width}x{height}".format(**spec), "--format", form, *options)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.fixture
def play(tmp_path):
    """Plays a story once for each list of choices, and gives the pages of each play."""
    def in_inkjs(source, *plays):
        story, script = tmp_path / "story.ink", tmp_path / "plays.json"
        story.write_text(source)
        script.write_text(json.dumps(plays))
        done = run(ROOT / "tests" / "ink" / "play.js", story, script, program="node")
        assert (done.returncode, done.stderr) == (0, "")
        return json.loads(done.stdout)
    return in_inkjs


def printed_quest(spec, *options):
    return Quest(chart_of(json.loads(export(spec, "json", *options))))


def gate_words(spec):
    """The word on each gate of the printed map, by the cells on its two sides."""
    words, svg = {}, ElementTree.fromstring(export(spec, "svg", "--coop"))
    for gate in svg.iterfind(".//*[@class='gate']"):
        x, y = map(float, re.match(r"translate\((\S+) (\S+)\)", gate.get("transform")).groups())
        cells = frozenset(int(y + nudge) * spec["width"] + int(x + nudge) for nudge in (-0.1, 0.1))
        words[cells] = "".join(gate.itertext()).strip()
    assert words
    return words


def choices_for(quest, words, cell, way):
    word = words.get(frozenset({cell, quest.beyond(cell, way)}))
    return [CHOICES[way], f'Say "{word}"'] if word else [CHOICES[way]]


def tour(quest, cell, seen):
    """Steps through every room that can be reached without the treasure's, and back again."""
    seen.add(cell)
    for way in quest.exits(cell):
        if (beyond := quest.beyond(cell, way)) not in seen and beyond != quest.exit:
            yield from (way, *tour(quest, beyond, seen), OPPOSITE[way])


def assert_is_the_ending(page):
    assert page["choices"] == [] and page["lines"][-1].endswith("You have won.")


@pytest.mark.parametrize("spec", [*MAZES, CORRIDOR], ids=name_of)
def test_a_plain_story_has_the_mazes_exits_and_only_the_treasure_ends_it(play, spec):
    quest = printed_quest(spec)
    cell = quest.first_place.cell
    ways = [*tour(quest, cell, set()), *routes_from(quest.walls, quest.width, cell)[quest.exit]]
    pages, = play(export(spec, "ink"), [CHOICES[way] for way in ways])
    for way, page in zip(ways, pages):
        exits = quest.exits(cell)
        assert page["choices"] == [CHOICES[side] for side in exits]
        assert set(re.findall(r"\b(north|south|east|west)\b", page["lines"][-1])) == {
            NAMES[side] for side in exits}
        cell = quest.beyond(cell, way)
    assert_is_the_ending(pages[-1])


def wander(pair, turns):
    chance = random.Random(0)
    for _ in range(turns):
        pair.take(chance.choice([way for way in pair.quest.ways(pair.place)
                                 if not pair.quest.is_won(pair.quest.after(pair.place, way))]))


def warnings(text):
    return re.findall(r"Beware! [^.]*\.", text)


@pytest.mark.parametrize("spec", MAZES, ids=name_of)
def test_a_coop_story_matches_the_server_room_by_room(play, gather, spec):
    pair = start_pair(*gather(2, mode="coop", maze=spec))
    quest = pair.quest
    pair.go_to(quest.locked)
    for _ in range(2):
        pair.get_caught()
        wander(pair, 30)
    pair.win()

    words, choices, page_numbers = gate_words(spec), [], [0]
    for before, turn in zip(pair.log, pair.log[1:]):
        choices += choices_for(quest, words, before.place.cell, turn.way)
        page_numbers.append(len(choices))
    pages, = play(export(spec, "ink", "--coop"), choices)

    for (_, place, scene), number in zip(pair.log[:-1], page_numbers):
        lines = pages[number]["lines"]
        story = " ".join(lines)
        assert scene["text"] in lines
        assert warnings(story) == warnings(scene["now"])
        assert lines[-1] == f"The chime in the deep strikes {place.beat + 1}."
        assert pages[number]["choices"] == [CHOICES[way] for way in quest.ways(place)]
        if scene["event"] == "found_key":
            assert scene["news"] in lines
        if number:
            assert (lines[0] != scene["text"]) == (scene["event"] == "caught")
        if scene["event"] == "caught":
            assert monster_in(lines[0]) == monster_in(scene["news"])
    assert pages[-1]["lines"][0] == pair.log[-1].scene["text"]
    assert_is_the_ending(pages[-1])


def monster_in(sentence):
    return re.search(r"[Tt]he (\w+)", sentence)[1]


@pytest.mark.parametrize("spec", MAZES[::2], ids=name_of)
def test_only_the_word_on_the_map_opens_a_gate(play, spec):
    quest, words = printed_quest(spec, "--coop"), gate_words(spec)
    source = export(spec, "ink", "--coop")
    gates = []
    for cells, word in words.items():
        place, choices, pages_of = quest.first_place, [], {quest.first_place.cell: 0}
        for way in quest.plan(place, lambda place: place.cell in cells):
            choices += choices_for(quest, words, place.cell, way)
            place = quest.after(place, way)
            pages_of[place.cell] = len(choices)
        way, = (way for way in NAMES if {place.cell, quest.beyond(place.cell, way)} == cells)
        gates.append(([*choices, CHOICES[way]], f'Say "{word}"', pages_of[place.refuge]))

    plays, wanted_rooms = [], []
    for (choices, right, refuge), pages in zip(gates, play(source, *(gate[0] for gate in gates))):
        *offered, back = pages[-1]["choices"]
        assert right in offered and len(set(offered)) == 4 and back == "Step back"
        for answer in {*offered, back} - {right}:
            plays.append([*choices, answer])
            wanted_rooms.append(room_in(pages[-2 if answer == back else refuge]))
    for choices, room, pages in zip(plays, wanted_rooms, play(source, *plays)):
        assert room_in(pages[-1]) == room and pages[-1]["choices"]
        assert pages[-1]["lines"][0].startswith("That is not") == (choices[-1] != "Step back")


def room_in(page):
    """A room's description is the first line to name a direction."""
    return next(line for line in page["lines"] if re.search("|".join(NAMES.values()), line))


def test_a_maze_with_no_room_for_a_quest_is_refused():
    done = run("maze", "--size", "1x2", "--coop", "--format", "ink")
    assert (done.returncode, done.stdout) == (1, "") and "larger" in done.stderr
