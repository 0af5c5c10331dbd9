"""Several servers on one database, which may be made to seem further away."""
import queue
import signal
import socket
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from programs import Server, json_of, wait_for
from proxy import Middleman, in_background


class Distance(Middleman):  # type: ignore[misc]
    """Delays each answer. Answers that follow one another overlap, as on a real network."""

    def __init__(self, port: int, round_trip_ms: float) -> None:
        self.port_of_database, self.delay_s = port, round_trip_ms / 1000
        super().__init__("127.0.0.1", port)

    def _carry(self, source: socket.socket, sink: socket.socket) -> None:
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        delay_s = self.delay_s if source.getpeername()[1] == self.port_of_database else 0
        on_the_way: queue.SimpleQueue[tuple[float, bytes]] = queue.SimpleQueue()

        def read() -> None:
            with suppress(OSError):
                while data := source.recv(65536):
                    on_the_way.put((time.monotonic() + delay_s, data))
            on_the_way.put((0, b""))

        def write() -> None:
            with suppress(OSError):
                for due, data in iter(on_the_way.get, (0, b"")):
                    if (early_s := due - time.monotonic()) > 0:
                        time.sleep(early_s)
                    sink.sendall(data)
                sink.shutdown(socket.SHUT_WR)
        in_background(read)
        in_background(write)


def servers_known_to(server: Any) -> int:
    status = json_of("admin", server.address, "--token-file", server.data / "admin.token", "status")
    return len(status["servers"])


def start_server(stack: ExitStack, url: str) -> Any:
    data = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    server = Server("--database", url, "--data", data)
    stack.callback(server.stop, signal.SIGKILL)
    server.data = data
    return server


def wait_until_known(servers: list[Any]) -> None:
    wait_for(lambda: all(servers_known_to(server) == len(servers) for server in servers),
             "the servers to know each other")


@contextmanager
def cluster_of(database: Any, count: int, round_trip_ms: float = 0) -> Iterator[list[Any]]:
    """The first is the oldest. No room of an earlier cluster is left for them to take over."""
    database.query("TRUNCATE servers, rooms, room_pieces")
    with ExitStack() as stack:
        port = database.postgres.port
        if round_trip_ms:
            port = stack.enter_context(closing(Distance(port, round_trip_ms))).port
        servers = [start_server(stack, database.url_at(port)) for _ in range(count)]
        wait_until_known(servers)
        yield servers
