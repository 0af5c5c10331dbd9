"""A hand-driven client, made from docs/reference/protocol.md, with none of the real one's code."""
import socket
import time

import msgpack

from programs import PATIENCE

NORTH, SOUTH, EAST, WEST = 1, 2, 4, 8
WAIT = 0
UNSEEN = 31


def maze(side, seed="e2e"):
    return {"algorithm": "backtracker", "width": side, "height": side, "seed": seed}


# The widest allowance, so that a time is its last stamp even on a machine that stalls.
BRISK = {"step_ms": 10, "countdown_s": 0, "lag_allowance_ms": 5000, "maze": maze(4)}
DAILY = {"daily": True, "maze": None}
AVERAGE = {"average": True, "maze": {"preset": "easy"}}


def offsets(width):
    return {NORTH: -width, SOUTH: width, EAST: 1, WEST: -1}


def routes_from(walls, width, start):
    """For each reachable cell, the directions of a shortest way there."""
    routes, queue = {start: []}, [start]
    for cell in queue:
        for direction, offset in offsets(width).items():
            if not walls[cell] & direction and cell + offset not in routes:
                routes[cell + offset] = routes[cell] + [direction]
                queue.append(cell + offset)
    return routes


def token_for(name):
    return f"the test token of {name}"


def expanded(delta, last):
    """The message that a `delta` stands for. `last` has the latest message of each type."""
    _, kind, pieces = delta
    old = msgpack.packb(last[kind])
    return msgpack.unpackb(b"".join(old[at:at + count] + (added or b"")
                                    for at, count, added in pieces))


def without_deltas(messages):
    last = {}
    for message in messages:
        whole = expanded(message, last) if message[0] == "delta" else message
        last[whole[0]] = whole
        yield whole


class Wire:
    def __init__(self, connection):
        self.socket = connection
        self.socket.settimeout(PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.unpacker = msgpack.Unpacker()
        self.received = bytearray()
        self.history = []

    def close(self):
        self.socket.close()

    def send(self, *message):
        self.socket.sendall(msgpack.packb(message))

    def receive(self):
        """The next message, or None once the server has closed. Answers pings."""
        while (message := next(self.unpacker, None)) is None:
            data = self.socket.recv(65536)
            if not data:
                return None
            self.received += data
            self.unpacker.feed(data)
        self.history.append(message)
        if message[0] == "ping":
            self.send("pong", message[1])
        return message

    def expect(self, kind, where=lambda fields: True, **wanted):
        """Skips to the next such message, and returns its fields."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline and (message := self.receive()):
            fields = message[1:] if message[0] == "state" else message[1]
            if message[0] == kind and all(fields.get(k) == v for k, v in wanted.items()):
                if where(fields):
                    return fields
        raise AssertionError(f"no {kind} {wanted}; the last were {self.history[-5:]}")

    def knock(self):
        self.send("knock")
        return self.expect("challenge")

    def hello(self, name=None, **fields):
        self.send("hello", {"version": 1, "name": name, **fields})
        self.welcome = self.expect("welcome")
        return self

    def catch_up(self):
        """Everything that the server has sent so far and was not yet received."""
        first = len(self.history)
        self.send("ping", {"id": first + 1})
        self.expect("pong", id=first + 1)
        return self.history[first:-1]

    def all_of(self, kind):
        """The fields of each such message that the server has sent so far."""
        self.catch_up()
        return [m[1:] if kind == "state" else m[1] for m in self.history if m[0] == kind]

    def get(self, kind, **fields):
        """Asks for `get_KIND`, and returns the answer."""
        self.send(f"get_{kind}", fields)
        return self.expect("targets" if kind == "splits" else kind)

    def refusal(self, *message):
        """Sends a message, and returns the code of the error that it must bring."""
        self.send(*message)
        return self.expect("error")["code"]

    def last_words(self):
        """The code of the fatal error with which the server must close the connection."""
        code = self.expect("error", fatal=True)["code"]
        assert self.receive() is None
        return code


class Player(Wire):
    """Also keeps track of its room and its race."""

    def __init__(self, server, tls=None):
        connection = socket.create_connection((server.host, server.port), PATIENCE)
        super().__init__(tls.wrap_socket(connection) if tls else connection)
        self.room = self.go = None

    @property
    def number(self):
        return self.welcome["player"]

    @property
    def code(self):
        return self.room["code"]

    def receive(self):
        match message := super().receive():
            case ["room", room]:
                self.room = room
            case ["go", go]:
                self.go, self.began = go, time.monotonic() - go["elapsed_ms"] / 1000
                self.seq, self.stamp, self.cell = go["seq"], go["stamp"], go.get("cell")
                self.walls = bytearray(go.get("walls") or b"")
            case ["quest", quest]:
                self.go, self.seq, self.stamp = quest, quest["seq"], quest["stamp"]
            case ["journey", journey]:
                self.began = time.monotonic() - journey["elapsed_ms"] / 1000
            case ["state", _, _, cell, _, reveals]:
                self.cell = cell
                for seen, walls in reveals:
                    self.walls[seen] = walls
        return message

    def create(self, **settings):
        self.send("create", {**BRISK, **settings})
        self.expect("room")
        return self

    def join(self, code, **fields):
        self.send("join", {"code": code, **fields})
        self.expect("room")
        return self

    def leave(self):
        self.send("leave")
        self.expect("left")

    def seat(self, player):
        """That player's seat in the room as it is now, or None."""
        self.catch_up()
        return next((s for s in self.room["seats"] if s["player"] == player.number), None)

    def route(self, walls=None):
        """The shortest way on to the exit. In fog it takes the maze's `walls`."""
        return routes_from(walls or self.walls, self.go["width"], self.cell)[self.go["exit"]]

    def clock(self):
        return (time.monotonic() - self.began) * 1000

    def wait_until(self, race_ms):
        time.sleep(max(0, race_ms - self.clock()) / 1000)

    def move(self, *steps):
        """Sends [direction, stamp] pairs just as they are."""
        self.send("move", self.go["round"], self.seq + 1, steps)
        self.seq += len(steps)

    def step(self, direction):
        """Sends one step as soon as the pace allows."""
        self.stamp += self.go["rules"]["step_ms"]
        self.wait_until(self.stamp)
        self.move([direction, self.stamp])

    def walk(self, directions, late_ms=0):
        """Steps at full pace, after a pause of `late_ms`. Returns the last `state`."""
        self.stamp += late_ms
        for direction in directions:
            self.step(direction)
        return self.expect("state", lambda state: state[1] == self.seq)

    def finish(self, late_ms=0):
        self.walk(self.route(), late_ms)
        assert self.cell == self.go["exit"], self.history[-5:]

    def begin_trial(self, **settings):
        start_race(self.create(**{"mode": "solo", **settings}))
        return self

    def end_trial(self, late_ms=0):
        """Finishes `late_ms` over par, leaves the room, and returns the `results`."""
        self.finish(late_ms)
        results = self.expect("results")
        self.leave()
        return results

    def run_trial(self, late_ms=0, **settings):
        return self.begin_trial(**settings).end_trial(late_ms)

    def restart(self):
        self.send("restart")
        return self.expect("go", round=self.go["round"] + 1)

    def run_set(self, *late_ms):
        """Runs on a new maze for each delay, and gives up for None. Returns each `results`."""
        results = []
        for late in late_ms:
            self.send("restart")
            self.expect("go")
            if late is None:
                self.send("forfeit")
            else:
                self.finish(late)
            results.append(self.expect("results"))
        return results


def start_race(host, *others):
    """Starts a race, and returns once each of these members has its `go`."""
    host.catch_up()
    coming = host.room["round"] + 1
    host.send("start")
    for member in (host, *others):
        member.expect("go", round=coming)


def column(racers, field):
    return [racer.get(field) for racer in racers]
