"""The replay file, written from docs/reference/replays.md, with none of the real reader's code."""
import hashlib
import zlib
from typing import NamedTuple

import msgpack

from wire import EAST, NORTH, SOUTH, WAIT, WEST, offsets

MARK = "mazerace-replay"
DIRECTIONS = [NORTH, SOUTH, EAST, WEST, WAIT]
RACER, CLOCK, EVENT = 5, 6, 7
EVENTS = ["forfeit", "leave", "amber", "violet", "flare", "time_up", "cancel", "pause", "resume"]


class Input(NamedTuple):
    racer: int
    what: int | str  # a direction, or an event
    stamp: int | None
    clock: int


def read(file):
    mark, fields = msgpack.unpackb(file)
    assert (mark, fields["version"]) == (MARK, 1)
    assert hashlib.sha256(file[:-32]).digest() == file[-32:] == fields.pop("checksum")
    return fields


def write(fields):
    covered = msgpack.packb([MARK, {**fields, "checksum": bytes(32)}])[:-32]
    return covered + hashlib.sha256(covered).digest()


def entries(journal):
    number = shift = 0
    for byte in journal:
        number, shift = number | (byte & 0x7F) << shift, shift + 7
        if byte < 0x80:
            yield number & 7, number >> 3
            number = shift = 0


def inputs(fields):
    racer, clock, stamps = 0, None, [0] * len(fields["players"])
    for code, value in entries(zlib.decompress(fields["inputs"])):
        if code == RACER:
            racer = value
        elif code == CLOCK:
            clock = value
        elif code == EVENT:
            yield Input(racer, EVENTS[value], None, clock)
            clock = None
        else:
            stamp = stamps[racer] = stamps[racer] + fields["rules"]["step_ms"] + value
            yield Input(racer, DIRECTIONS[code], stamp, stamp if clock is None else clock)
            clock = None


def maze_hash(chart):
    height = len(chart["walls"]) // chart["width"]
    heading = f"{chart['width']} {height} {chart['start']} {chart['exit']}\n"
    return hashlib.sha256(heading.encode() + bytes(chart["walls"])).digest()


def race_outcomes(fields, chart):
    """Each player's (status, place, time_ms, steps) in a race or a time trial."""
    count, allowance = len(fields["players"]), fields["rules"]["lag_allowance_ms"]
    cells, steps = [chart["start"]] * count, [0] * count
    statuses, times = [None] * count, [None] * count
    for racer, what, stamp, clock in inputs(fields):
        if what in ("time_up", "cancel"):
            ending = "timed_out" if what == "time_up" else "cancelled"
            statuses = [status or ending for status in statuses]
        elif what in ("forfeit", "leave"):
            statuses[racer] = "forfeited" if what == "forfeit" else "left"
        else:
            assert not statuses[racer] and not chart["walls"][cells[racer]] & what
            cells[racer] += offsets(chart["width"])[what]
            steps[racer] += 1
            if cells[racer] == chart["exit"]:
                statuses[racer], times[racer] = "finished", max(stamp, clock - allowance)
    places = [time and 1 + sum(other < time for other in times if other) for time in times]
    return list(zip(statuses, places, times, steps))


def recorded_outcomes(players):
    return [(p["status"], p.get("place"), p.get("time_ms"), p["steps"]) for p in players]
