"""The ruins from `mazerace maze`: the story in inkjs, the navigator's sheet, and the JSON."""
import json
import re
import subprocess
from xml.etree import ElementTree

import pytest

from expedition import Expedition
from paper import WAYS, Navigator, Sheet, plus
from programs import ROOT, run

SIDES = {"north": 1, "south": 2, "east": 4, "west": 8}


def export(level, form, *options, seed="moss"):
    done = run("maze", "--coop", "--quest", "ruins", "--level", level, "--seed", seed,
               "--format", form, *options)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


class Table:
    """A story in inkjs, and a navigator who has its sheet."""

    def __init__(self, node, sheet):
        self.node, self.navigator, self.pages = node, Navigator(Sheet(sheet)), []
        self.read()

    def read(self):
        self.page = json.loads(self.node.stdout.readline())
        self.pages.append(self.page)
        return " ".join(self.page["lines"])

    def choose(self, choice):
        assert choice in self.page["choices"], self.page
        print(choice, file=self.node.stdin, flush=True)
        return self.read()

    def play_until(self, goal=lambda room: False):
        """Returns the room that `goal` likes, or None at the story's end."""
        while self.page["choices"]:
            assert len(self.pages) < 300
            room = self.navigator.hear(self.page)
            if goal(room):
                return room
            self.choose(self.navigator.choose(room))
        return None

    def offered(self, verb):
        return [choice for choice in self.page["choices"] if choice.startswith(verb)]


@pytest.fixture
def sit_down(tmp_path):
    nodes = []

    def begin(level, seed="moss"):
        story = tmp_path / f"story{len(nodes)}.ink"
        story.write_text(export(level, "ink", seed=seed))
        nodes.append(subprocess.Popen(["node", ROOT / "tests" / "ink" / "play.js", story],
                                      stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True))
        return Table(nodes[-1], export(level, "ascii", seed=seed))
    yield begin
    for node in nodes:
        node.communicate()
    assert not any(node.returncode for node in nodes)


@pytest.mark.needs("node")
@pytest.mark.parametrize("level", range(1, 6))
@pytest.mark.parametrize("seed", ["moss", "a|b {c} #d"])
def test_the_sheet_and_the_story_are_enough_to_win(sit_down, level, seed):
    table = sit_down(level, seed)
    table.navigator.hear(table.page)
    assert len(table.navigator.starts) > 1
    table.play_until()
    story = " ".join(line for page in table.pages for line in page["lines"])
    assert story.endswith("You have won.") and "Strike 1" not in story
    assert ("chime in the deep" in story) == (level >= 4)
    assert not re.search(r"room_|gone_|\d, ?\d", story)


@pytest.mark.needs("node")
def test_three_wrong_stones_lose(sit_down):
    table = sit_down(3)
    way, copies, rune = table.play_until(lambda room: room.seal).seal.groups()
    right = f"Press the {table.navigator.sheet.stones[rune][copies]} stone"
    wrong = [choice for choice in table.offered("Press") if choice != right]
    assert len(wrong) == 5 and f"Go {way}" not in table.page["choices"]
    for strike in 1, 2, 3:
        assert f"Strike {strike} of 3." in table.choose(wrong[strike])
    assert table.page["choices"] == [] and table.page["lines"][-1].endswith("You have lost.")


@pytest.mark.needs("node")
@pytest.mark.parametrize("sense, verb", [("rubble", "Dig"), ("snores", "Throw the bone")])
def test_a_tool_clears_one_way_and_is_then_spent(sit_down, sense, verb):
    table = sit_down(5)
    way, = getattr(table.play_until(lambda room: getattr(room, sense)), sense)
    table.choose(f"{verb} {way}")
    assert not getattr(table.navigator.hear(table.page), sense)
    assert f"Go {way}" in table.page["choices"]
    assert table.play_until(lambda room: getattr(room, sense)) and not table.offered(verb)
    table.play_until()
    assert table.page["lines"][-1].endswith("You have won.")


@pytest.mark.needs("node")
def test_walking_toward_a_snore_is_a_strike(sit_down):
    table = sit_down(5)
    way, = table.play_until(lambda room: room.snores).snores
    assert "Strike 1 of 3." in table.choose(f"Go {way}") and table.page["choices"]


@pytest.mark.needs("node")
def test_the_story_has_the_words_of_the_live_game(sit_down, sign_in):
    game, table = Expedition(sign_in, 5), sit_down(5)
    game.press_wrong(game.walk_to_a_door())
    game.win()
    choices = {0: "Wait", **{side: f"Go {way}" for way, side in SIDES.items()}}
    for deed, scene in game.log:
        page = table.choose(choices.get(deed, f"Press the {deed} stone"))
        assert scene["text"] in page and scene.get("now", "") in page
        assert deed in choices or scene["news"] in page
    assert page.endswith("You have won.")


def test_the_sheet_is_the_old_map_and_the_solution_is_the_truth():
    truth, text = json.loads(export(5, "json", "--solution")), export(5, "ascii")
    sheet, old = Sheet(text), truth["old_map"]
    for x, y in sheet.cells:
        assert sheet.exits((x, y)) == {way for way in WAYS if not old["walls"][y][x] & SIDES[way]}
    assert old["walls"] != truth["walls"]
    assert {one["kind"] for one in old["features"]} == {"landmark", "seal", "monster"}
    assert not any("stone" in one for one in old["features"])
    solved = Sheet(export(5, "ascii", "--solution"))
    assert solved.cells[tuple(truth["start"])] == " S " and " S " not in sheet.cells.values()

    route = [tuple(cell) for cell in truth["solution"]]
    for feature in truth["coop"]["features"]:
        cell, kind = tuple(feature["cell"]), feature["kind"]
        way = next((way for way in WAYS if SIDES[way] == feature.get("direction")), None)
        if kind == "seal":
            copies = ("one", "two", "three")[feature["copies"] - 1]
            row, = (row for row in truth["ruins"]["runes"] if row["rune"] == feature["rune"])
            assert sheet.stones[feature["rune"]][copies] == row[copies] == feature["stone"]
        elif kind == "rubble":
            assert (sheet.mark(cell, way), solved.mark(cell, way)) == (" ", "x")
            assert (cell, plus(cell, WAYS[way])) not in zip(route, route[1:])
        elif kind == "hole":
            assert sheet.mark(cell, way) in "-|" and solved.mark(cell, way) == "o"
        elif kind == "sleeper":
            assert solved.cells[cell] == "zZz" != sheet.cells[cell] and cell not in route


def test_the_printed_sheet_fits_a_page_and_has_the_table_but_no_secret():
    sheet, solved = (ElementTree.fromstring(export(5, "svg", *options))
                     for options in ([], ["--solution"]))
    assert float(sheet.get("height").removesuffix("mm")) <= 255
    words = "".join(sheet.find(".//*[@id='runes']").itertext()).split()
    assert words[4:] == [word for row in json.loads(export(5, "json"))["ruins"]["runes"]
                         for word in row.values()]
    for secret in "@id='start'", "@class='rubble'", "@class='hole'", ".='asleep'":
        assert sheet.find(f".//*[{secret}]") is None and solved.find(f".//*[{secret}]") is not None


def test_the_story_names_the_command_for_its_sheet():
    command = re.search(r"// Its map: mazerace (.*) -o map.svg", export(3, "ink"))[1]
    assert run(*command.split(), "--format", "svg").stdout == export(3, "svg")


@pytest.mark.parametrize("form", ["text", "svg", "json", "ink"])
def test_the_classic_quest_is_plain_coop(form):
    options = "maze", "--coop", "--seed", "moss", "--format", form
    assert run(*options, "--quest", "classic").stdout == run(*options).stdout != ""


@pytest.mark.parametrize("options, remedy", [
    ("--quest ruins --size 40x40", "choose a level"),
    ("--quest classic --level 2", "--level chooses a maze of the ruins"),
    ("--coop --preset ruins-2", "add --quest ruins"),
    ("--quest ruins --format raw", "any other format"),
])
def test_options_that_do_not_fit_the_ruins_are_refused(options, remedy):
    done = run("maze", *options.split())
    assert (done.returncode, done.stdout) == (2, "") and remedy in done.stderr
