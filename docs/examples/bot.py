#!/usr/bin/env python3
"""A mazerace bot that needs only msgpack. See ../guides/bots.md.

Usage: bot.py HOST PORT [ROOM_CODE]    With no code, it races alone in a new room.
To be ranked, set MAZERACE_TOKEN to a secret of 16 to 64 characters, which claims its name.
"""
import os
import socket
import sys
import time
from typing import Any, Iterator

import msgpack

NORTH, SOUTH, EAST, WEST = 1, 2, 4, 8
UNSEEN = 31


def route(walls: bytearray, width: int, start: int, goal: int) -> list[int]:
    """The directions to the goal or, while that is in fog, to the nearest unseen cell."""
    offsets = {NORTH: -width, SOUTH: width, EAST: 1, WEST: -1}
    came_by, queue = {start: 0}, [start]
    for cell in queue:
        for direction, offset in offsets.items():
            if not walls[cell] & direction and cell + offset not in came_by:
                came_by[cell + offset] = direction
                queue.append(cell + offset)
    cell = goal if goal in came_by else next(c for c in queue if walls[c] == UNSEEN)
    directions = []
    while cell != start:
        directions.append(came_by[cell])
        cell -= offsets[came_by[cell]]
    return directions[::-1]


def messages(connection: socket.socket) -> Iterator[list[Any]]:
    unpacker = msgpack.Unpacker()
    while data := connection.recv(65536):
        unpacker.feed(data)
        yield from unpacker
    sys.exit("the server closed the connection")


def play(host: str, port: int, code: str) -> None:
    connection = socket.create_connection((host, port))
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def send(*message: Any) -> None:
        connection.sendall(msgpack.packb(message))

    send("hello", {"version": 1, "name": "Python", "any_name": True, "bot": True,
                   "token": os.environ.get("MAZERACE_TOKEN")})
    if code:
        send("join", {"code": code})
    else:
        send("create", {"players": 1})
    send("ready", {"ready": True})

    go: dict[str, Any] = {}
    for kind, *fields in messages(connection):
        if kind == "ping":
            send("pong", fields[0])
        elif kind == "left" or (kind == "error" and "seq" not in fields[0]):
            sys.exit(fields[0]["message"])
        elif kind == "notice":  # The race may have been called off, which clears `ready`.
            send("ready", {"ready": True})
        elif kind == "go" and fields[0].get("you") is not None:
            go = fields[0]
            began, seq, stamp, sent = time.monotonic(), 0, 0, 0
            walls, cell = bytearray(go["walls"]), go["cell"]
        elif kind == "state" and go:
            _, seq, cell, _, reveals = fields[:5]
            for seen, seen_walls, *_ in reveals:
                walls[seen] = seen_walls
        elif kind == "results" and go:
            mine = fields[0]["racers"][go["you"]]
            print(mine["status"], "place", mine.get("place"), "in", mine.get("time_ms"), "ms")
            send("bye")
            return

        # Once the server has judged all that was sent, run the next stretch at full pace.
        if go and seq == sent and cell != go["exit"]:
            for direction in route(walls, go["width"], cell, go["exit"]):
                sent, stamp = sent + 1, stamp + go["rules"]["step_ms"]
                time.sleep(max(0, began + stamp / 1000 - time.monotonic()))
                send("move", go["round"], sent, [[direction, stamp]])


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    play(sys.argv[1], int(sys.argv[2]), "".join(sys.argv[3:]))
