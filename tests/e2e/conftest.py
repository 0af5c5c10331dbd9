"""Fixtures that start the programs, and check at the end that they stop cleanly."""
import inspect
import os
import re
import shutil
import socket
import sys
from contextlib import ExitStack, closing
from functools import partial

import msgpack
import pytest

from browser import any_browser, browser, chromium  # noqa: F401 (fixtures)
from cluster import cluster_fixture, own_cluster_fixture  # noqa: F401 (fixtures)
from events import Host
from mock_server import MockServer
from network import network_fixture, remote_server  # noqa: F401 (fixtures)
from postgres import StandIn, database, own_postgres, postgres  # noqa: F401 (fixtures)
from programs import CLIENT, ROOT, Bot, Process, Server, output_of
from proxy import Proxy
from ssh import Gateway
from wall_clock import WallClock
from web import Caller, Live
from wire import Player, start_race, token_for


def pytest_configure(config):
    config.addinivalue_line("markers", "server(*options): options for the `server` fixture")
    config.addinivalue_line("markers", "tsan: also run against the server built with TSan")
    config.addinivalue_line("markers", "on_both_databases: also run with --database")
    config.addinivalue_line("markers", "quick: part of ./run test --quick")
    config.addinivalue_line(
        "markers", "needs(*things, programs=True): what ./run must first build or install: a CMake "
        "target, release, node or a tool such as nginx; and whether it runs the two programs")


def pytest_addoption(parser):
    parser.addoption("--list-needs", action="store_true", help="print what the selected tests need")
    parser.addoption("--browser", choices=["chromium", "firefox", "webkit"], default="chromium",
                     help="the browser for the tests that can run in any")


def needs_of(test):
    marks = list(test.iter_markers("needs"))
    needs = {thing for mark in marks for thing in mark.args}
    if all(mark.kwargs.get("programs", True) for mark in marks):
        needs |= {"mazerace", "mazerace-server"}
    if {"postgres", "own_postgres"} & set(test.fixturenames) or re.search(
            r"[\[-]postgres[\]-]", test.name):
        needs.add("postgresql")
    return needs | ({"chromium"} if {"chromium", "any_browser"} & set(test.fixturenames) else set())


def pytest_report_collectionfinish(config, items):
    if config.getoption("--list-needs"):
        return " ".join(["needs:", *sorted(set().union(*map(needs_of, items)))])


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test reads or writes the files of whoever runs it."""
    for kind in ("CONFIG", "DATA", "STATE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(tmp_path / kind.lower()))


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


def pytest_generate_tests(metafunc):
    if "records_in" not in metafunc.fixturenames:
        return
    if os.environ.get("MAZERACE_TEST_STORE") == "postgres":
        metafunc.parametrize("records_in", ["postgres"], indirect=True)
    elif metafunc.definition.get_closest_marker("on_both_databases") and not (
            metafunc.definition.get_closest_marker("quick")
            or metafunc.definition.get_closest_marker("tsan")):
        metafunc.parametrize("records_in", ["sqlite", "postgres"], indirect=True)


@pytest.fixture
def records_in(request, data):
    """Adds to a server's options those that say where its records are."""
    if getattr(request, "param", "sqlite") == "sqlite":
        return lambda arguments: arguments
    if re.search(r"sqlite3|records\.db-|data\.iterdir", inspect.getsource(request.function)):
        pytest.skip("reaches into SQLite's files")
    return StandIn(request.getfixturevalue("postgres"), data).arguments


@pytest.fixture
def start_server(records_in, cleanup):
    def stop(server):
        if server.process.returncode is None:
            assert server.stop() == 0, server.errors()

    def start(*arguments, **options):
        server = Server(*records_in(arguments), **options)
        cleanup.callback(stop, server)
        return server
    return start


@pytest.fixture
def server(start_server, request):
    """A test gives it options with @pytest.mark.server(...)."""
    mark = request.node.get_closest_marker("server")
    return start_server(*mark.args if mark else ())


@pytest.fixture
def web_server(start_server, request):
    """A server with --http. It takes the same mark."""
    mark = request.node.get_closest_marker("server")
    return start_server("--http", "127.0.0.1:0", *mark.args if mark else ())


@pytest.fixture
def gateway(start_server, request, tmp_path, cleanup):
    """A server with --ssh. It takes the same mark."""
    mark = request.node.get_closest_marker("server")
    server = start_server("--ssh", "127.0.0.1:0", *mark.args if mark else ())
    return Gateway(server, tmp_path, cleanup)


@pytest.fixture
def under_node(tmp_path):
    """Runs a script of tests/web on a file, beside the pages' modules."""
    shutil.copytree(ROOT / "server" / "web" / "assets", tmp_path / "assets")
    (tmp_path / "package.json").write_text('{"type": "module"}')

    def run_script(name, content):
        (tmp_path / "input").write_bytes(content)
        script = shutil.copy(ROOT / "tests" / "web" / name, tmp_path)
        return output_of(script, tmp_path / "input", program="node")
    return run_script


@pytest.fixture
def call(cleanup):
    """Opens a connection to a server's web."""
    return lambda server, **options: cleanup.enter_context(closing(Caller(server, **options)))


@pytest.fixture
def watch_live(cleanup):
    return lambda *where, **options: cleanup.enter_context(closing(Live(*where, **options)))


@pytest.fixture
def start_bot(cleanup):
    def start(address, *arguments, **options):
        bot = Bot(address, *arguments, **options)
        cleanup.callback(bot.stop)
        return bot
    return start


@pytest.fixture
def start_client(cleanup):
    def start(*arguments, **options):
        client = Process(CLIENT, *arguments, **options)
        cleanup.callback(client.stop)
        return client
    return start


@pytest.fixture
def start_proxy(cleanup):
    return lambda server, **options: cleanup.enter_context(closing(Proxy(server, **options)))


@pytest.fixture
def dial_to(cleanup):
    """Opens a connection on which nothing has been said."""
    return lambda server, **options: cleanup.enter_context(closing(Player(server, **options)))


@pytest.fixture
def dial(server, dial_to):
    return lambda **options: dial_to(server, **options)


@pytest.fixture
def sign_in_to(dial_to):
    """Connects as the owner of a name, claiming it if it is free."""
    return lambda server, name, **fields: dial_to(server).hello(
        name, token=token_for(name), **fields)


@pytest.fixture
def sign_in(server, sign_in_to):
    return lambda name, **fields: sign_in_to(server, name, **fields)


@pytest.fixture
def data(tmp_path):
    """The data directory of a server that is not given another."""
    return tmp_path / "data" / "mazerace" / "server"


@pytest.fixture
def wall_clock(tmp_path):
    if sys.platform != "linux":
        pytest.skip("needs LD_PRELOAD")
    return WallClock(tmp_path / "clock")


@pytest.fixture
def host(start_server, dial_to, sign_in_to, wall_clock, data, tmp_path):
    return Host(start_server, dial_to, sign_in_to, wall_clock, data, tmp_path)


@pytest.fixture
def web_host(start_server, dial_to, sign_in_to, wall_clock, data, tmp_path, request):
    """A host whose server has --http. It takes the same mark as `server`."""
    mark = request.node.get_closest_marker("server")
    start = partial(start_server, "--http", "127.0.0.1:0", *mark.args if mark else ())
    return Host(start, dial_to, sign_in_to, wall_clock, data, tmp_path)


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


@pytest.fixture
def mock_server(unused_port, cleanup):
    return MockServer(unused_port, cleanup)


@pytest.fixture
def answer(mock_server, start_client):
    """Runs a command, and gives each of its requests the next list of messages. Then hangs up."""
    def converse(command, *answers):
        client = start_client(*command.format(mock_server.address).split())
        caller = mock_server.welcome()
        requests = (message[0] for message in iter(caller.receive, None) if message[0] != "ping")
        for messages in answers:
            assert next(requests).startswith(("get_", "admin_"))
            caller.socket.sendall(b"".join(map(msgpack.packb, messages)))
        next(requests, None)
        caller.close()
        return client.wait(), client.process.stdout.read().decode(), client.errors()
    return converse
