"""A live game in the ruins, played from the exported truth."""
from programs import json_of
from quest import OPPOSITE, Quest, chart_of

STONES = ["red", "blue", "green", "silver", "amber", "violet"]


def printed(level):
    return json_of("maze", "--quest", "ruins", "--level", level, "--seed", "moss",
                   "--format", "json", "--solution")


class Expedition:
    """An explorer who knows the truth, and a navigator who only looks on."""

    def __init__(self, sign_in, level, **settings):
        self.truth = printed(level)
        chart = chart_of(self.truth)
        self.quest, self.features = Quest(chart), chart["features"]
        self.place = self.quest.first_place
        self.explorer = sign_in("Ann", edition=1).create(
            mode="ruins", role="explorer", maze={"id": self.truth["id"]}, **settings)
        self.navigator = sign_in("Bob", edition=1).join(self.explorer.code)
        self.explorer.send("start")
        self.scene = self.explorer.expect("scene")
        self.old_map = self.navigator.expect("chart")
        self.log = []  # Each step's direction or pressed stone, with the scene that followed.

    def press(self, stone):
        self.explorer.send("act", {"verb": "press", "stone": stone})
        self.scene = self.explorer.expect("scene")
        self.log.append((stone, self.scene))
        return self.scene

    def walk_to_a_door(self):
        """Returns the door, or None at the treasure. It goes round rubble and sleepers."""
        quest, walls = self.quest, list(self.quest.walls)
        for feature in self.features:
            cell, way = feature["cell"], feature.get("direction")
            if feature["kind"] == "rubble":
                quest.walls[cell] |= way
                quest.walls[quest.beyond(cell, way)] |= OPPOSITE[way]
            elif feature["kind"] == "sleeper":
                quest.monsters |= {(cell, beat) for beat in range(6)}
        plan = quest.plan(self.place, quest.is_won)
        quest.walls = walls
        for way in plan:
            if self.scene["ruins"]["seal"] & way:
                return next(one for one in self.features
                            if one["kind"] == "seal" and one["cell"] == self.place.cell)
            self.explorer.step(way)
            self.scene = self.explorer.expect("scene", seq=self.explorer.seq)
            self.log.append((way, self.scene))
            self.navigator.catch_up()
            self.place = quest.after(self.place, way)
        return None

    def press_wrong(self, door):
        return self.press(STONES[STONES.index(door["stone"]) - 1])

    def win(self):
        while door := self.walk_to_a_door():
            self.press(door["stone"])
        return self.explorer.expect("results")
