"""A bad network between a client and a server: it delays, stalls and cuts."""
import math
import queue
import socket
import threading
import time
from contextlib import suppress
from types import SimpleNamespace
from urllib.parse import urlsplit

import msgpack

from programs import address_of, wait_for


def in_background(function, *arguments):
    threading.Thread(target=function, args=arguments, daemon=True).start()


class Middleman:
    """Joins each caller to the target. `_carry` sets up one direction."""

    def __init__(self, host, port):
        self.connections = 0
        self._target = host, port
        self._sockets = []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = address_of(self._listener)
        self.host, self.port = self._listener.getsockname()
        in_background(self._accept)

    def cut(self):
        """Drops the connections with all that is on its way. New ones are let through."""
        cut, self._sockets = self._sockets, []
        for end in cut:
            with suppress(OSError), end:
                end.shutdown(socket.SHUT_RDWR)

    def close(self):
        self._sockets.insert(0, self._listener)
        self.cut()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                try:
                    server = socket.create_connection(self._target)
                except OSError:  # It may be back for the next caller.
                    client.close()
                    continue
                self._sockets += [client, server]
                self.connections += 1
                self._carry(client, server)
                self._carry(server, client)


class Proxy(Middleman):
    """Stalls, both ways, just before the first step that is stamped `stall_at_ms` or later."""

    def __init__(self, server, round_trip_ms=0, stall_at_ms=math.inf):
        self.messages = []  # All that came from either side.
        self._delay = round_trip_ms / 2000
        self._stall_at_ms = stall_at_ms
        self._last_stamp = 0
        self._flowing = threading.Event()
        self._flowing.set()
        super().__init__(server.host, server.port)

    def wait_for_stamp(self, stamp):
        wait_for(lambda: self._last_stamp >= stamp, f"a step stamped {stamp}")

    def release(self):
        self._stall_at_ms = math.inf
        self._flowing.set()

    def cut(self):
        self._stall_at_ms = math.inf
        super().cut()
        self.release()

    def _carry(self, source, sink):
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        on_the_way = queue.SimpleQueue()
        in_background(self._read, source, on_the_way)
        in_background(self._write, sink, on_the_way)

    def _read(self, source, on_the_way):
        unpacker = msgpack.Unpacker()
        with suppress(OSError):
            while data := source.recv(65536):
                unpacker.feed(data)
                for message in unpacker:
                    self._notice(message)
                    on_the_way.put((time.monotonic() + self._delay, msgpack.packb(message)))
        on_the_way.put(None)

    def _notice(self, message):
        self.messages.append(message)
        if message[0] == "move":
            stamp = message[3][-1][1]
            if self._last_stamp < self._stall_at_ms <= stamp:
                self._flowing.clear()
            self._last_stamp = stamp

    def _write(self, sink, on_the_way):
        with suppress(OSError):
            for due, data in iter(on_the_way.get, None):
                time.sleep(max(0, due - time.monotonic()))
                self._flowing.wait()
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)


class WebProxy(Proxy):
    """Stands before a server's web port, and so carries bytes whatever they mean."""

    def __init__(self, server, round_trip_ms=0):
        web = urlsplit(server.web)
        super().__init__(SimpleNamespace(host=web.hostname, port=web.port), round_trip_ms)
        self.web = f"http://{self.address}/"

    def stall(self):
        self._flowing.clear()

    def _read(self, source, on_the_way):
        with suppress(OSError):
            while data := source.recv(65536):
                on_the_way.put((time.monotonic() + self._delay, data))
        on_the_way.put(None)
