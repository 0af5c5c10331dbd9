"""Fixtures that start the programs, and check at the end that they stop cleanly."""
import socket
from contextlib import ExitStack, closing

import pytest

from programs import Bot, Server
from proxy import Proxy
from wire import Player, start_race


def pytest_configure(config):
    config.addinivalue_line("markers", "server(*options): options for the `server` fixture")


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test reads or writes the files of whoever runs it."""
    for kind in ("CONFIG", "DATA", "STATE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(tmp_path / kind.lower()))


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def start_server(cleanup):
    def stop(server):
        if server.process.returncode is None:
            assert server.stop() == 0, server.errors()

    def start(*arguments, **options):
        server = Server(*arguments, **options)
        cleanup.callback(stop, server)
        return server
    return start


@pytest.fixture
def server(start_server, request):
    """A test gives it options with @pytest.mark.server(...)."""
    mark = request.node.get_closest_marker("server")
    return start_server(*mark.args if mark else ())


@pytest.fixture
def start_bot(cleanup):
    def start(address, *arguments, **options):
        bot = Bot(address, *arguments, **options)
        cleanup.callback(bot.stop)
        return bot
    return start


@pytest.fixture
def start_proxy(cleanup):
    return lambda server, **options: cleanup.enter_context(closing(Proxy(server, **options)))


@pytest.fixture
def dial(server, cleanup):
    """Opens a connection on which nothing has been said."""
    return lambda: cleanup.enter_context(closing(Player(server)))


@pytest.fixture
def connect(dial):
    return lambda name=None, **fields: dial().hello(name, **fields)


@pytest.fixture
def gather(connect):
    """Seats players in a new room. The first is its host."""
    def seat(count, **settings):
        host = connect().create(**settings)
        return [host] + [connect().join(host.code) for _ in range(count - 1)]
    return seat


@pytest.fixture
def race(gather):
    """Starts a race in a new room, and gives its racers."""
    def begin(count, **settings):
        racers = gather(count, **settings)
        start_race(*racers)
        return racers
    return begin


@pytest.fixture
def unused_port():
    """A socket that holds a port, so that nothing else can listen there, and refuses callers."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder
