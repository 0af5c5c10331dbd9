"""A hand-driven client, written from docs/protocol.md and sharing no code with the real one."""
import socket
import time

import msgpack

from programs import PATIENCE

NORTH, SOUTH, EAST, WEST = 1, 2, 4, 8
UNSEEN = 31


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


class Wire:
    def __init__(self, server):
        self.socket = socket.create_connection((server.host, server.port), PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.unpacker = msgpack.Unpacker()
        self.received = b""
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

    def hello(self, name=None, **fields):
        self.send("hello", {"version": 1, "name": name, **fields})
        self.welcome = self.expect("welcome")
        return self
