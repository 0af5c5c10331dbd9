"""Several servers on one PostgreSQL, and a hand-driven client that follows their redirects."""
import signal
import socket
import subprocess
import threading
import time
from contextlib import closing, contextmanager, suppress

import msgpack
import pytest

from events import EDITION, Host
from postgres import program
from programs import PATIENCE, json_of, wait_for
from proxy import Middleman, in_background
from wire import Player, token_for


class Cable(Middleman):
    """A line that can be unplugged. Nothing passes then, and neither end is told."""

    def __init__(self, host=None, port=None):
        self._plugged, self._ended = threading.Event(), set()
        self._plugged.set()
        super().__init__(host, port)

    def lead_to(self, server):
        self._target = server.host, server.port

    def unplug(self):
        self._plugged.clear()

    def plug(self):
        self._plugged.set()

    def close(self):
        super().close()
        self.plug()

    def _carry(self, source, sink):
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        in_background(self._copy, source, sink)

    def _copy(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                self._plugged.wait()
                sink.sendall(data)
        self._plugged.wait()
        with suppress(OSError):
            sink.shutdown(socket.SHUT_WR)
        self._ended.add(source)
        if sink in self._ended:  # A long run would use up the file descriptors.
            source.close()
            sink.close()


class Follower(Player):
    """Goes where a `redirect` says, as docs/reference/protocol.md describes."""

    def __init__(self, server):
        super().__init__(server)
        self.at, self._hello, self._request = server.address, {}, None

    def hello(self, name=None, **fields):
        self._hello = {"version": 1, "name": name, "edition": EDITION, "follows_redirects": True,
                       **fields}
        self.send("hello", self._hello)
        self.expect("welcome")
        return self

    def receive(self):
        match message := super().receive():
            case ["redirect", redirect]:
                self._go_to(redirect["server"]["address"], redirect.get("request"))
            case ["welcome", welcome]:
                self.socket.sendall(self._request or b"")
                self.welcome, self._request = welcome, None
        return message

    def _go_to(self, address, request):
        self.close()
        host, port = address.rsplit(":", 1)
        self.socket = socket.create_connection((host, int(port)), PATIENCE)
        self.at, self._request, self.unpacker = address, request, msgpack.Unpacker()
        fresh = {"session": None} if request else {}
        self.send("hello", {**self._hello, "was_redirected": True, **fresh})


class Cluster:
    def __init__(self, start_server, dial_to, cleanup, database, folder):
        self.start_server, self.dial_to, self.cleanup = start_server, dial_to, cleanup
        self.database, self.folder, self.count = database, folder, 0

    def start(self, *options, url=None, data=None, **how):
        self.count += 1
        data = data or self.folder / f"server{self.count}"
        server = self.start_server("--database", url or self.database.url, "--data", data, *options,
                                   **how)
        server.data = data
        return server

    def start_all(self, count, *options):
        """The first is the oldest. Returns once each knows all the others."""
        servers = [self.start(*options) for _ in range(count)]
        self.wait_until_known(*servers)
        return servers

    def start_on_cables(self, *options):
        """Its `cables` lead to it and to the database."""
        front = self.cleanup.enter_context(closing(Cable()))
        back = self.cleanup.enter_context(closing(Cable("127.0.0.1", self.database.postgres.port)))
        server = self.start("--server-address", front.address, *options,
                            url=self.database.url_at(back.port))
        front.lead_to(server)
        server.cables = front, back
        return server

    def admin(self, server, *words):
        return ["admin", server.address, "--token-file", server.data / "admin.token", *words]

    def wait_until_known(self, *servers):
        for server in servers:
            wait_for(lambda: len(json_of(*self.admin(server, "status"))["servers"]) == len(servers),
                     "the servers to know each other")

    def dial(self, server):
        return self.cleanup.enter_context(closing(Follower(server)))

    def sign_in(self, server, name, **fields):
        return self.dial(server).hello(name, token=token_for(name), **fields)

    def resume(self, server, player):
        """Asks again for as long as the room's last server has its lease."""
        def ask():
            with suppress(ConnectionError):
                return self.sign_in(server, player.welcome["name"], keeps_steps=True,
                                    session=player.welcome["session"])
        back = wait_for(ask, "the seat")
        assert (back.number, back.expect("room")["code"]) == (player.number, player.code)
        return back

    def host(self, server):
        return ClusterHost(self, server)

    def count_of(self, rows):
        return self.database.query(f"SELECT count(*) FROM {rows}")[0][0]

    @contextmanager
    def locking(self, table):
        with subprocess.Popen([program("psql"), "-XqAt", self.database.url], text=True,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE) as psql:
            print(f"BEGIN; LOCK {table}; SELECT 'locked';", file=psql.stdin, flush=True)
            assert psql.stdout.readline() == "locked\n"
            yield

    def wait_until_saved(self, code):
        """Until the database has the start of the room's game."""
        wait_for(lambda: self.count_of(f"rooms JOIN room_pieces USING (run) WHERE code = '{code}'"),
                 "the game to be saved")

    def owner_of(self, code):
        rows = self.database.query("SELECT address FROM rooms JOIN servers ON id = server"
                                   f" WHERE code = '{code}'")
        return rows[0][0] if rows else None


class ClusterHost(Host):
    """An organiser who uses one of the servers."""

    def __init__(self, cluster, server):
        self.folder, self.server, self.address = cluster.folder, server, server.address
        self.token_file = ["--token-file", server.data / "admin.token"]
        self.token = self.token_file[1].read_text().strip()
        self.wire = cluster.dial(server).hello(admin_token=self.token)


def keep_alive(players, condition, what):
    """Waits, while these players answer the server's pings."""
    def check():
        for player in players:
            player.catch_up()
        return condition() or time.sleep(0.1)
    return wait_for(check, what)


def kill(server):
    assert server.stop(signal.SIGKILL) == -signal.SIGKILL


@pytest.fixture(name="cluster")
def cluster_fixture(database, start_server, dial_to, cleanup, tmp_path):
    return Cluster(start_server, dial_to, cleanup, database, tmp_path)


@pytest.fixture(name="own_cluster")
def own_cluster_fixture(own_postgres, start_server, dial_to, cleanup, tmp_path):
    """Its PostgreSQL may be stopped."""
    return Cluster(start_server, dial_to, cleanup, own_postgres.new_database(), tmp_path)
