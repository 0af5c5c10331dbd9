"""TLS clients that all drop their connections, and dial again in the same instant.
Usage: returners.py PORT COUNT tickets|no-tickets
It prints a line once they are seated, waits for a line, and prints its figures as JSON."""
import json
import selectors
import socket
import ssl
import sys
import time
from contextlib import suppress
from typing import Any

import msgpack

ROOM_SIZE, PATIENCE_S = 8, 60
TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
TLS.check_hostname = False
TLS.verify_mode = ssl.CERT_NONE
SELECTOR = selectors.DefaultSelector()


class Returner:
    def __init__(self, port: int) -> None:
        self.port, self.dials = port, 0
        self.session: str | None = None
        self.ticket: ssl.SSLSession | None = None

    def prepare(self) -> None:
        """Makes the TLS hello ahead of time, so that this process's speed does not pace them."""
        self.input, self.output = ssl.MemoryBIO(), ssl.MemoryBIO()
        self.unpacker = msgpack.Unpacker()
        self.tls = TLS.wrap_bio(self.input, self.output, session=self.ticket)
        self.heard: dict[str, Any] = {}
        self.is_open = False
        with suppress(ssl.SSLWantReadError):
            self.tls.do_handshake()

    def dial(self) -> None:
        self.dials += 1
        self.socket = socket.socket()
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.connect(("127.0.0.1", self.port))
        self.socket.sendall(self.output.read())
        SELECTOR.register(self.socket, selectors.EVENT_READ, self)

    def hang_up(self) -> None:
        SELECTOR.unregister(self.socket)
        self.socket.close()

    def send(self, *message: object) -> None:
        self.tls.write(msgpack.packb(message))
        self.socket.sendall(self.output.read())

    def take_input(self) -> None:
        data = self.socket.recv(65536)
        if not data:
            raise ConnectionError
        self.input.write(data)
        with suppress(ssl.SSLWantReadError):
            if not self.is_open:
                self.tls.do_handshake()
                self.is_open = True
                self.send("hello", {"version": 1, "session": self.session})
            while text := self.tls.read(65536):
                self.unpacker.feed(text)
        for kind, *fields in self.unpacker:
            self.heard[kind] = fields[0]
            if kind == "ping":
                self.send("pong", fields[0])


def await_all(clients: list[Returner], kind: str) -> None:
    waiting, deadline = set(clients), time.monotonic() + PATIENCE_S
    while waiting:
        assert time.monotonic() < deadline, f"{len(waiting)} clients got no {kind}"
        for key, _ in SELECTOR.select(1):
            client: Returner = key.data
            try:
                client.take_input()
            except ConnectionError:
                client.hang_up()
                client.prepare()
                client.dial()
            if kind in client.heard:
                waiting.discard(client)


def seat(room: list[Returner]) -> None:
    for client in room:
        client.prepare()
        client.dial()
    await_all(room, "welcome")
    host, *guests = room
    host.send("create", {})
    await_all([host], "room")
    for guest in guests:
        guest.send("join", {"code": host.heard["room"]["code"]})
    await_all(guests, "room")


def main(port: int, count: int, uses_tickets: bool) -> None:
    clients = [Returner(port) for _ in range(count)]
    for first in range(0, count, ROOM_SIZE):
        seat(clients[first:first + ROOM_SIZE])
    for client in clients:
        client.session = client.heard["welcome"]["session"]
        client.ticket = client.tls.session if uses_tickets else None
        client.prepare()
    print("seated", flush=True)
    input()
    start = time.monotonic()
    for client in clients:
        client.hang_up()
    for client in clients:
        client.dial()
    await_all(clients, "room")
    print(json.dumps({"back_s": time.monotonic() - start,
                      "redials": sum(client.dials - 2 for client in clients),
                      "resumed": sum(client.tls.session_reused for client in clients)}), flush=True)
    input()


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3] == "tickets")
