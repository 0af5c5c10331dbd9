"""Clients for the web server: HTTP from the standard library, and a WebSocket from its RFC."""
import base64
import hashlib
import http.client
import json
import os
import socket
import struct
from contextlib import closing
from typing import NamedTuple
from urllib.parse import urlsplit

import msgpack

from certificates import TRUSTING
from programs import PATIENCE
from wire import Player, Wire

BINARY, CLOSE, PING, PONG = 2, 8, 9, 10
HANDSHAKE_SUFFIX = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def json(self):
        return json.loads(self.body)


def dial_web(server, receive_buffer=None):
    """A socket on which nothing has been said. `server` is anything with a `web`."""
    address = urlsplit(server.web)
    connection = socket.socket(socket.AF_INET6 if ":" in address.hostname else socket.AF_INET)
    if receive_buffer:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
    connection.settimeout(PATIENCE)
    if hasattr(server, "source"):
        connection.bind((server.source, 0))
    connection.connect((address.hostname, address.port))
    if address.scheme == "https":
        return TRUSTING.wrap_socket(connection, server_hostname="localhost")
    return connection


def request_for(path, method="GET", headers={}):
    lines = [f"{method} {path} HTTP/1.1", "Host: localhost",
             *(f"{name}: {value}" for name, value in headers.items())]
    return ("\r\n".join(lines) + "\r\n\r\n").encode()


def read_reply(stream, has_body=True):
    """The next response from a socket's file."""
    first = stream.readline()
    assert first.startswith(b"HTTP/1."), first
    headers = http.client.parse_headers(stream)
    status = int(first.split()[1])
    length = int(headers.get("Content-Length", 0)) if has_body and status != 304 else 0
    body = stream.read(length)
    assert len(body) == length
    return Reply(status, headers, body)


class Caller:
    """One connection, for any number of requests. A path goes just as it is written."""

    def __init__(self, server, **options):
        self.socket = dial_web(server, **options)
        self.stream = self.socket.makefile("rb")
        self.prefix = urlsplit(server.web).path

    def close(self):
        self.stream.close()
        self.socket.close()

    def ask(self, path, method="GET", headers={}):
        self.socket.sendall(request_for(self.prefix + path, method, headers))
        return self

    def reply(self):
        return read_reply(self.stream)

    def fetch(self, path, method="GET", headers={}):
        return read_reply(self.ask(path, method, headers).stream, method != "HEAD")

    def is_closed_by_server(self):
        """Waits for that, and skips whatever comes before."""
        try:
            self.stream.read()
        except ConnectionResetError:
            pass
        return True


def fetch(server, path, method="GET", headers={}):
    with closing(Caller(server)) as caller:
        return caller.fetch(path, method, headers)


def metrics_of(server):
    """Each sample's value, by its name and labels without the leading mazerace_."""
    lines = fetch(server, "/metrics").body.decode().splitlines()
    samples = (line.rsplit(" ", 1) for line in lines if not line.startswith("#"))
    return {name.removeprefix("mazerace_"): float(value) for name, value in samples}


def upgrade_headers(key=base64.b64encode(bytes(16)).decode()):
    return {"Upgrade": "websocket", "Connection": "Upgrade", "Sec-WebSocket-Key": key,
            "Sec-WebSocket-Version": 13}


class Live(Wire):
    """A browser at /live?QUERY, or at `path`. `received` has the bytes of its binary frames."""

    def __init__(self, server, query, path=None, headers={}, **options):
        self.caller = Caller(server, **options)
        super().__init__(self.caller.socket)
        self.pings, self.close_code = 0, None
        key = base64.b64encode(os.urandom(16)).decode()
        reply = self.caller.fetch(path or f"/live?{query.removeprefix('?')}",
                                  headers={**upgrade_headers(key), **headers})
        assert reply.status == 101, reply
        assert base64.b64decode(reply.headers["Sec-WebSocket-Accept"]) == hashlib.sha1(
            (key + HANDSHAKE_SUFFIX).encode()).digest()

    def close(self):
        self.caller.close()

    def send_frame(self, kind, payload=b""):
        """Its mask is of zeroes."""
        size = len(payload)
        length = bytes([0x80 | size]) if size < 126 else struct.pack("!BH", 0x80 | 126, size)
        self.socket.sendall(bytes([0x80 | kind]) + length + bytes(4) + payload)

    def read_frame(self):
        """Returns whether the socket is still open. Answers a ping."""
        stream = self.caller.stream
        if len(header := stream.read(2)) < 2:
            return False
        kind, size = header[0] & 0x0f, header[1]
        if size >= 126:
            size = int.from_bytes(stream.read(2 if size == 126 else 8), "big")
        payload = stream.read(size)
        if kind == CLOSE:
            self.close_code = int.from_bytes(payload[:2], "big")
        elif kind == PING:
            self.pings += 1
            self.send_frame(PONG, payload)
        elif kind != PONG:
            assert kind == BINARY
            self.received += payload
            self.unpacker.feed(payload)
        return kind != CLOSE

    def receive(self):
        """The next message, or None once the server has closed."""
        while (message := next(self.unpacker, None)) is None:
            if self.close_code is not None or not self.read_frame():
                return None
        self.history.append(message)
        return message

    def last_words(self, kind="error"):
        """The code of the `error` or `left` after which the server must close the socket."""
        code = self.expect(kind)["code"]
        while self.receive():
            pass
        assert self.close_code == 1000
        return code


class WebPlayer(Player):
    """A Player whose socket is a WebSocket."""

    def __init__(self, server, headers={}):
        self.live = Live(server, None, path="/play", headers=headers)
        self.history, self.room, self.go = [], None, None
        self.socket, self.unpacker, self.received = self, msgpack.Unpacker(), bytearray()

    def sendall(self, data):
        self.live.send_frame(BINARY, data)

    def recv(self, _):
        while not self.live.received and self.live.read_frame():
            pass
        data, self.live.received = bytes(self.live.received), bytearray()
        return data

    def close(self):
        self.live.close()
