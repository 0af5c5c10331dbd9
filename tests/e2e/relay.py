"""A line between a browser and the web server, which can be cut or fall silent."""
import socket
from contextlib import suppress
from urllib.parse import urlsplit

from proxy import Middleman, in_background


class Relay(Middleman):
    def __init__(self, server):
        self.calls = 0  # WebSockets that were asked for.
        self._muted = set()
        target = urlsplit(server.web)
        super().__init__(target.hostname, target.port)
        self.web = f"http://{self.address}"

    def mute(self):
        """The open connections stay open, and carry nothing more. New ones work."""
        self._muted = set(self._sockets)

    def _carry(self, source, sink):
        in_background(self._copy, source, sink)

    def _copy(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                self.calls += data.startswith(b"GET /live")
                if source not in self._muted:
                    sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)
