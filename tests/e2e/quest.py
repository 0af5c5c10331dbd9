"""Co-op for the tests: its rules, written apart from the server's, and a pair who play by them."""
from typing import NamedTuple

from wire import EAST, NORTH, SOUTH, WAIT, WEST, maze, offsets

KEY_BITS = {"red": 1, "blue": 2, "green": 4, "silver": 8}
OTHER_GATES = {"amber": "violet", "violet": "amber"}
OPPOSITE = {NORTH: SOUTH, SOUTH: NORTH, EAST: WEST, WEST: EAST}
BEATS = 6
COOP = {"mode": "coop", "maze": maze(8)}


class Place(NamedTuple):
    cell: int
    refuge: int
    keys: int = 0
    beat: int = 0


def chart_of(printed):
    """The `chart` of a maze that `mazerace maze` printed as JSON."""
    def cell(point):
        return point[1] * printed["width"] + point[0]
    features = printed["coop"]["features"] if "coop" in printed else []
    return {"width": printed["width"], "walls": sum(printed["walls"], []),
            "start": cell(printed["start"]), "exit": cell(printed["exit"]),
            "features": [{**feature, "cell": cell(feature["cell"])} for feature in features]}


class Quest:
    """Reads a `chart`. Takes every gate for open, since the lever costs no turn."""

    def __init__(self, chart):
        self.walls, self.width, self.exit = chart["walls"], chart["width"], chart["exit"]
        self.first_place = Place(chart["start"], chart["start"])
        self.landmarks, self.keys, self.barriers, self.monsters = {}, {}, {}, set()
        for feature in chart["features"]:
            cell, name = feature["cell"], feature["name"]
            match feature["kind"]:
                case "landmark":
                    self.landmarks[cell] = name
                case "key":
                    self.keys[cell] = KEY_BITS[name]
                case "monster":
                    self.monsters.add((cell, feature["beat"]))
                case "door" | "gate":
                    way = feature["direction"]
                    self.barriers[cell, way] = name
                    self.barriers[self.beyond(cell, way), OPPOSITE[way]] = name

    def beyond(self, cell, way):
        return cell + offsets(self.width).get(way, 0)

    def exits(self, cell):
        return [way for way in OPPOSITE if not self.walls[cell] & way]

    def gates(self, cell):
        """The colour of each gate of this cell, by its direction."""
        return {way: self.barriers[cell, way] for way in self.exits(cell)
                if self.barriers.get((cell, way)) in OTHER_GATES}

    def locked(self, place):
        return [way for way in self.exits(place.cell)
                if KEY_BITS.get(self.barriers.get((place.cell, way)), 0) & ~place.keys]

    def ways(self, place):
        return [way for way in self.exits(place.cell) if way not in self.locked(place)] + [WAIT]

    def is_fatal(self, place, way):
        to, beat = self.beyond(place.cell, way), (place.beat + 1) % BEATS
        crossing = {(to, place.beat), (place.cell, beat)}
        return (to, beat) in self.monsters or crossing <= self.monsters

    def fatal_ways(self, place):
        return [way for way in self.ways(place) if self.is_fatal(place, way)]

    def after(self, place, way):
        to = place.refuge if self.is_fatal(place, way) else self.beyond(place.cell, way)
        return Place(to, to if to in self.landmarks else place.refuge,
                     place.keys | self.keys.get(to, 0), (place.beat + 1) % BEATS)

    def is_won(self, place):
        return place.cell == self.exit

    def plan(self, start, goal):
        """The fewest turns to a place that `goal` likes, meeting no monster; or None."""
        plans, queue = {start: []}, [start]
        for place in queue:
            if goal(place):
                return plans[place]
            for way in [] if self.is_won(place) else self.ways(place):
                if not self.is_fatal(place, way) and (to := self.after(place, way)) not in plans:
                    plans[to] = plans[place] + [way]
                    queue.append(to)
        return None


class Turn(NamedTuple):
    way: int
    place: Place
    scene: dict


class Pair:
    """Plays a game that is starting, and checks each scene against the navigator's chart."""

    def __init__(self, explorer, navigator, *spectators):
        self.explorer, self.navigator, self.spectators = explorer, navigator, spectators
        self.quest = Quest(navigator.expect("chart"))
        self.open = navigator.expect("journey")["open"]
        self.place = self.quest.first_place
        self.log = [Turn(None, self.place, explorer.expect("scene", event="look"))]

    def pull_lever(self, colour):
        self.navigator.send("lever", {"open": colour})
        self.open = self.navigator.expect("journey", open=colour)["open"]
        return self.explorer.expect("scene", event="lever")

    def take(self, way):
        gate = self.quest.gates(self.place.cell).get(way, self.open)
        if gate != self.open:
            self.pull_lever(gate)
        self.explorer.step(way)
        scene = self.explorer.expect("scene", seq=self.explorer.seq)
        assert (scene["event"] == "caught") == self.quest.is_fatal(self.place, way), scene
        self.place = self.quest.after(self.place, way)
        assert (scene["exits"], scene.get("landmark"), scene["keys"]) == (
            sum(self.quest.exits(self.place.cell)), self.quest.landmarks.get(self.place.cell),
            self.place.keys), scene
        for member in self.navigator, *self.spectators:  # Reading also answers the heartbeat.
            member.expect("journey", turns=len(self.log))
        self.log.append(Turn(way, self.place, scene))
        return scene

    def bump(self, way):
        """Tries a step that must be refused. Returns the error's code, and the scene."""
        self.explorer.step(way)
        scene = self.explorer.expect("scene", seq=self.explorer.seq)
        return self.explorer.expect("error", seq=self.explorer.seq)["code"], scene

    def go_to(self, goal):
        plan = self.quest.plan(self.place, goal)
        assert plan is not None, "this quest has no such place"
        for way in plan:
            self.take(way)

    def get_caught(self, with_key=False):
        self.go_to(lambda place: self.quest.fatal_ways(place) and not self.quest.is_won(place)
                   and (place.keys or not with_key))
        return self.take(self.quest.fatal_ways(self.place)[0])

    def win(self):
        self.go_to(self.quest.is_won)
        results = self.explorer.expect("results")
        assert self.navigator.expect("results") == results
        assert [racer["status"] for racer in results["racers"]] == ["finished"] * 2
        return results


def start_pair(host, navigator, *spectators):
    host.send("start")
    return Pair(host, navigator, *spectators)
