"""Connections that do everything but play, driven in turn by the test's own thread."""
import random
import socket
import ssl
import struct
from contextlib import suppress

import msgpack

from programs import PATIENCE

HELLO = msgpack.packb(["hello", {"version": 1}])
HUGE_HELLO_HEADER = b"\x01" + (131_000).to_bytes(3, "big")
TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
TLS.check_hostname = False
TLS.verify_mode = ssl.CERT_NONE


def client_hello():
    output = ssl.MemoryBIO()
    with suppress(ssl.SSLWantReadError):
        TLS.wrap_bio(ssl.MemoryBIO(), output).do_handshake()
    return output.read()


def tls_record(body):
    return struct.pack(">BHH", 22, 0x303, len(body)) + body


def hello_with_no_key_share():
    """The server answers it by asking for another."""
    # TLS 1.3, X25519, ECDSA with P-256, and an empty list of key shares.
    extensions = bytes.fromhex("002b0003020304 000a00040002001d 000d000400020403 003300020000")
    body = (b"\x03\x03" + bytes(32) + bytes.fromhex("00 00021301 0100")
            + struct.pack(">H", len(extensions)) + extensions)
    return tls_record(b"\x01" + len(body).to_bytes(3, "big") + body)


class Member:
    """Says `opening` on each connection, then `turn()` at each turn. It never reads."""
    opening = b""
    uses_tls = False
    is_kept = True  # The server has no reason to drop it.

    def __init__(self, server, room, seed):
        self.server, self.room, self.random = server, room, random.Random(seed)
        self.connect()

    def connect(self):
        self.socket = socket.socket()
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        # A reset leaves no port waiting, which other tests may need.
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.socket.settimeout(PATIENCE)
        self.socket.connect((self.server.host, self.server.port))
        if self.uses_tls:
            self.socket = TLS.wrap_socket(self.socket)
        self.send(self.opening)

    def turn(self):
        return b""

    def send(self, data):
        """Returns whether the connection still stood."""
        try:
            self.socket.sendall(data)
        except (ConnectionError, ssl.SSLError):
            assert not self.is_kept, f"a {type(self).__name__} was dropped"
            return False
        return True

    def act(self):
        if not self.send(self.turn()):
            self.close()
            self.connect()

    def close(self):
        self.socket.close()


class Silent(Member):
    pass


class Idler(Member):
    opening = HELLO


class TlsIdler(Idler):
    uses_tls = True


class Dripper(Member):
    """Sends `rest` a byte at a time. No test lasts long enough for it to finish."""
    rest = msgpack.packb(["hello", {"version": 1, "padding": "x" * 200}])

    def turn(self):
        byte, self.rest = self.rest[:1], self.rest[1:]
        return byte


class LargeDripper(Dripper):
    whole = HELLO + msgpack.packb(["ping", {"padding": "x" * 4070}])
    opening, rest = whole[:-50], whole[-50:]


class HelloDripper(Dripper):
    whole = client_hello()
    opening, rest = whole[:-50], whole[-50:]


class HalfHandshake(Member):
    """The server has done its half, and waits."""
    opening = client_hello()


class HugeHandshake(Dripper):
    """Announces about the largest ClientHello that OpenSSL takes, and begins to send it."""
    opening = tls_record(HUGE_HELLO_HEADER) + tls_record(bytes(16384))[:-50]
    rest = bytes(50)
    is_kept = False


class Hoarder(Member):
    """Each entry to the room brings it 64 KiB of walls."""
    opening = HELLO
    is_kept = False

    def turn(self):
        entry = ["join", {"code": self.room, "spectate": True}]
        return (msgpack.packb(entry) + msgpack.packb(["leave"])) * 8


class TlsHoarder(Hoarder):
    uses_tls = True


class Noise(Member):
    is_kept = False

    def turn(self):
        return self.random.randbytes(self.random.randint(1, 2000))


class Babbler(Member):
    """Its nonsense is well-formed, so each message is refused and it may stay."""
    opening = HELLO

    def turn(self):
        return b"".join(map(msgpack.packb, [
            ["dance", {}], ["move", 1, 1, [[3, 0]]], ["join", {"code": 7}], ["start"], ["say"]]))


class Reconnector(Member):
    is_kept = False

    def act(self):
        self.close()
        self.opening = self.random.choices([b"", HELLO, HalfHandshake.opening], [3, 6, 1])[0]
        self.connect()
