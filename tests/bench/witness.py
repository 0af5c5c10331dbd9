"""Racers who return to each new server, and remember every place and result that they are shown."""
import random
import select
import threading
from contextlib import closing, suppress
from typing import Any

from wire import Player, token_for

EDITION = 2
# Places become final quickly, and racers pause for long enough to see that in mid-race.
SETTINGS = {"step_ms": 10, "lag_allowance_ms": 100,
            "maze": {"algorithm": "backtracker", "width": 4, "height": 4}}
LONGEST_PAUSE_MS = 900


class Venue:
    """Tells the racers which server is running. Each has a new port."""

    def __init__(self) -> None:
        self.server: Any = None
        self.is_last = self.has_ended = False
        self.changed = threading.Condition()
        self.finish = threading.Event()

    def open(self, server: Any) -> Any:
        with self.changed:
            self.server = server
            self.changed.notify_all()
        return server

    def end(self) -> None:
        self.has_ended = True
        self.open(None)

    def connect_after(self, old: Any) -> tuple[Any, Any]:
        """Gives the next server and a connection. No server is killed meanwhile."""
        with self.changed:
            self.changed.wait_for(lambda: self.has_ended or self.server not in (None, old))
            return self.server, self.server and Player(self.server)


class Witness:
    def __init__(self, venue: Venue, player: Any, chance: random.Random) -> None:
        self.venue, self.chance = venue, random.Random(chance.random())
        self.name, self.session = player.welcome["name"], player.welcome["session"]
        self.code = player.code
        self.places: dict[int, dict[int, Any]] = {}  # by round, and then by racer
        self.tested_places: set[tuple[int, int]] = set()
        self.results: dict[int, Any] = {}  # by round
        self.faults: list[str] = []

    def own(self, racers: list[Any]) -> Any:
        return next(racer for racer in racers if racer["name"] == self.name)

    def check_places(self, number: int, standings: list[Any]) -> None:
        for racer, standing in enumerate(standings):
            now = standing.get("place"), standing.get("time_ms")
            if now != (before := self.places.get(number, {}).get(racer, now)):
                self.faults.append(f"round {number}: the final place {before} became {now}")
            if standing.get("final") and any(one["status"] == "racing" for one in standings):
                self.places.setdefault(number, {})[racer] = now

    def check_results(self, results: Any) -> None:
        self.check_places(results["round"], results["racers"])
        before = self.results.setdefault(results["round"], results)
        self.faults += [f"round {results['round']}: {field} was {before.get(field)}, and became "
                        f"{results.get(field)}" for field in ("run", "ranked", "racers")
                        if before.get(field) != results.get(field)]

    def take(self, player: Any, kind: str, fields: Any) -> None:
        if kind == "go":
            number = fields["round"]
            self.check_places(number, fields["standings"])
            self.tested_places |= {(number, racer) for racer in self.places.get(number, {})}
            pause = 0 if player.seq else self.chance.randrange(LONGEST_PAUSE_MS)
            player.stamp = max(player.stamp, int(player.clock()), pause)
            player.ahead = player.route()
        elif kind == "standings":
            self.check_places(fields["round"], fields["standings"])
        elif kind == "results":
            self.check_results(fields)
            player.ahead = []
        elif kind in ("left", "error"):
            self.faults.append(f"{kind}: {fields}")

    def may_start(self, player: Any) -> bool:
        """The host waits for everyone, and for the results, so it is shown those of every game."""
        room = player.room
        is_over = room["phase"] == "results" and room["round"] in self.results
        return (room["host"] == player.number and not any(one.get("away") for one in room["seats"])
                and (room["phase"] == "lobby" or (is_over and not self.venue.is_last)))

    def play(self, player: Any) -> None:
        """Until the server dies, or the last server shows the last results."""
        player.ahead, asked = [], None
        player.send("hello", {"version": 1, "edition": EDITION, "session": self.session})
        while True:
            unread = player.unpacker.tell() < len(player.received)
            wait_s = max(0, player.stamp + SETTINGS["step_ms"] - player.clock()) / 1000 \
                if player.ahead else None
            if not unread and not select.select([player.socket], [], [], wait_s)[0]:
                player.step(player.ahead.pop(0))
                if not player.ahead:
                    self.venue.finish.set()
                continue
            if not (message := player.receive()):
                return
            kind, fields = message[:2]
            self.take(player, kind, fields)
            if kind == "welcome":
                player.welcome = fields
                assert fields.get("room") == self.code, f"{self.name} has lost their seat"
            elif kind == "results" and self.venue.is_last:
                return
            elif player.room and asked != player.room["round"] and self.may_start(player):
                asked = player.room["round"]
                player.send("start")

    def race(self) -> None:
        server = None
        while not (server and server is self.venue.server and self.venue.is_last):
            server, player = self.venue.connect_after(server)
            if not server:
                return
            with closing(player), suppress(ConnectionError):
                self.play(player)

    def history(self, server: Any) -> list[Any]:
        rows: list[Any] = []
        with closing(Player(server).hello(session=self.session)) as player:
            while page := player.get("history", offset=len(rows))["rows"]:
                rows += page
        return rows


def seat_racers(venue: Venue, server: Any, size: int, chance: random.Random) -> list[Witness]:
    """Makes a room. The first is its host."""
    names = [f"p{size}{letter}" for letter in "abcdefgh"[:size]]
    host, *others = [Player(server).hello(name, token=token_for(name), edition=EDITION)
                     for name in names]
    host.create(**SETTINGS, mode="race" if others else "solo")
    for other in others:
        other.join(host.code)
    return [Witness(venue, player, chance) for player in (host, *others)]
