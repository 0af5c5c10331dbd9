"""A line between a browser and the web server, which can be cut or fall silent."""
import socket
from contextlib import suppress
from urllib.parse import urlsplit

from programs import address_of
from proxy import in_background


class Relay:
    def __init__(self, server):
        self.calls = 0  # WebSockets that were asked for.
        self._target = urlsplit(server.web)
        self._ends, self._muted = [], set()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.web = f"http://{address_of(self._listener)}"
        in_background(self._accept)

    def mute(self):
        """The open connections stay open, and carry nothing more. New ones work."""
        self._muted = set(self._ends)

    def cut(self):
        cut, self._ends = self._ends, []
        for end in cut:
            with suppress(OSError), end:
                end.shutdown(socket.SHUT_RDWR)

    def close(self):
        self._ends.insert(0, self._listener)
        self.cut()

    def _accept(self):
        with suppress(OSError):
            while True:
                browser, _ = self._listener.accept()
                server = socket.create_connection((self._target.hostname, self._target.port))
                self._ends += [browser, server]
                in_background(self._carry, browser, server)
                in_background(self._carry, server, browser)

    def _carry(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                self.calls += data.startswith(b"GET /live")
                if source not in self._muted:
                    sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)
