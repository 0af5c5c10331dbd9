"""The ruins on paper: a pair who know only the text of the sheet and the pages of the story."""
import re

WAYS = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
ANY_WAY = "|".join(WAYS)
STAY = (0, 0)


def plus(a, b):
    return a[0] + b[0], a[1] + b[1]


def passage(cell, way):
    return frozenset({cell, plus(cell, WAYS[way])})


class Sheet:
    """Reads `--format ascii`."""

    def __init__(self, text):
        self.lines = [line for line in text.splitlines() if line[:1] in ("+", "|")]
        self.cells = {(x, y): self.lines[2 * y + 1][4 * x + 1:4 * x + 4]
                      for y in range(len(self.lines) // 2) for x in range(len(self.lines[0]) // 4)}
        self.landmarks = {name: sign for sign, name in re.findall(
            r"(?:^|, )([A-Z]\w\w) (\w+)(?=,|$)", text, re.MULTILINE)}
        self.stones = {rune: dict(zip(("one", "two", "three"), stones)) for rune, *stones in
                       (line.split() for line in text.splitlines() if line.startswith("  "))}

    def mark(self, cell, way):
        return self.lines[2 * cell[1] + 1 + WAYS[way][1]][4 * cell[0] + 2 + 2 * WAYS[way][0]]

    def exits(self, cell):
        return {way for way in WAYS if self.mark(cell, way) not in "-|"}

    def landmark(self, cell):
        return self.cells[cell] if self.cells[cell] in self.landmarks.values() else None

    def has_guard(self, cell, beat):
        return str(beat) in self.cells[cell]


class Room:
    """What one page of the story tells the explorer."""

    def __init__(self, page, sheet):
        text = " ".join(page["lines"])
        self.rubble = set(re.findall(r"A passage once led (\w+)", text))
        self.holes = set(re.findall(r"The way (\w+) is a fresh hole", text))
        self.snores = set(re.findall(r"snoring in the room to the (\w+)", text))
        self.seal = re.search(r"bars the way (\w+)\. It bears (\w+) (\w+) rune", text)
        self.beat = int((re.findall(r"chime in the deep strikes (\d)", text) or [1])[0])
        self.exits = {choice[3:] for choice in page["choices"] if choice.startswith("Go ")}
        self.exits |= {self.seal[1]} if self.seal else set()
        sights = re.split(ANY_WAY, next(line for line in reversed(page["lines"]) if re.match(
            r"(You|This is|Around|The dark).* an? [\w-]+ \w+\. ", line)))[0]
        self.landmark = next((sign for name, sign in sheet.landmarks.items()
                              if re.search(rf"\b{name}\b", sights)), None)


class Navigator:
    """Keeps each room's report by its offset from the start, and each start that fits them all."""

    def __init__(self, sheet):
        self.sheet, self.offset, self.rooms = sheet, STAY, {}
        self.starts = list(sheet.cells)

    def hear(self, page):
        room = self.rooms[self.offset] = Room(page, self.sheet)
        self.starts = [start for start in self.starts if self.fits(plus(start, self.offset), room)]
        return room

    def fits(self, cell, room):
        return (cell in self.sheet.cells and self.sheet.landmark(cell) == room.landmark
                and self.sheet.exits(cell) == (room.exits | room.rubble) - room.holes)

    def next_way(self, beat):
        """The first turn of a shortest safe way, from the first start that still fits."""
        sheet = self.sheet
        rooms = {plus(self.starts[0], offset): room for offset, room in self.rooms.items()}
        fallen = {passage(cell, way) for cell, room in rooms.items() for way in room.rubble}
        holes = {passage(cell, way) for cell, room in rooms.items() for way in room.holes}
        lairs = {plus(cell, WAYS[way]) for cell, room in rooms.items() for way in room.snores}
        queue, seen = [(plus(self.starts[0], self.offset), beat, [])], set()
        for cell, beat, plan in queue:
            if sheet.cells[cell] == " E ":
                return plan[0]
            ways = [way for way in WAYS if passage(cell, way) not in fallen
                    and (way in sheet.exits(cell) or passage(cell, way) in holes)]
            for way in [*ways, None]:
                to, then = plus(cell, WAYS.get(way, STAY)), beat % 6 + 1
                meets = sheet.has_guard(to, then) or (
                    sheet.has_guard(to, beat) and sheet.has_guard(cell, then))
                if not meets and to not in lairs and (to, then) not in seen:
                    seen.add((to, then))
                    queue.append((to, then, [*plan, way]))
        raise AssertionError("the sheet shows no way")

    def choose(self, room):
        way = self.next_way(room.beat)
        if room.seal and way == room.seal[1]:
            return f"Press the {self.sheet.stones[room.seal[3]][room.seal[2]]} stone"
        self.offset = plus(self.offset, WAYS.get(way, STAY))
        return f"Go {way}" if way else "Wait"
