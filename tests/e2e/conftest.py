"""Fixtures that start the programs, and check at the end that they stop cleanly."""
from contextlib import ExitStack

import pytest

from programs import Bot, Server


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
def server(start_server):
    return start_server()


@pytest.fixture
def start_bot(cleanup):
    def start(address, *arguments):
        bot = Bot(address, *arguments)
        cleanup.callback(bot.stop)
        return bot
    return start
