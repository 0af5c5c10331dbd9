"""Real PostgreSQL servers on loopback, and the fixtures that give tests their databases."""
import itertools
import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from programs import ROOT, SERVER, output_of, wait_for

USER, PASSWORD = "mazerace", "unguessable-9f3a"
SETTINGS = ["listen_addresses=127.0.0.1", "unix_socket_directories=", "fsync=off",
            "full_page_writes=off", "shared_buffers=16MB", "max_connections=50"]
UNPACKED = ROOT / ".build/tools/postgresql"  # by ./run, if it is not installed


def program(name, unpacked=UNPACKED):
    """Debian keeps the server's programs off PATH."""
    found = [path for root in (Path("/"), unpacked)
             for path in sorted(root.glob(f"usr/lib/postgresql/*/bin/{name}"), reverse=True)]
    return str(found[0]) if found else shutil.which(name) or name


class Database:
    def __init__(self, postgres, name):
        self.postgres, self.name = postgres, name
        self.url = self.url_at(postgres.port)

    def url_at(self, port):
        """For reaching it through a proxy."""
        return f"postgresql://{USER}:{PASSWORD}@127.0.0.1:{port}/{self.name}?sslmode=disable"

    def psql(self, sql):
        return subprocess.run([program("psql"), "-XqAt0", "-F\x1f", "-c", sql, self.url],
                              capture_output=True, text=True, timeout=60,
                              env={**os.environ, "PGCLIENTENCODING": "UTF8"})

    def query(self, sql):
        """Gives a tuple for each row. Whole numbers are ints, and the rest is text."""
        done = self.psql(sql)
        assert done.returncode == 0, done.stderr
        return [tuple(int(cell) if cell.removeprefix("-").isdecimal() else cell
                      for cell in row.split("\x1f")) for row in done.stdout.split("\0")[:-1]]


class Postgres:
    def __init__(self, *settings):
        self.settings = [*SETTINGS, *settings]  # The last of a name counts.
        self.folder = Path(tempfile.mkdtemp(prefix="mazerace-postgres-"))
        self.options, self.unpacked = {"cwd": self.folder}, UNPACKED
        if os.geteuid() == 0:  # It refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            if program("postgres").startswith(str(UNPACKED)):  # Root's files may be out of reach.
                self.unpacked = shutil.copytree(UNPACKED, self.folder / "programs", symlinks=True)
            self.options.update(user=nobody.pw_uid, group=nobody.pw_gid, extra_groups=[])
        # This keeps the port from others while the server is stopped.
        self.holder = socket.socket()
        self.holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self.holder.bind(("127.0.0.1", 0))
        self.port = self.holder.getsockname()[1]
        self.numbers = itertools.count()
        self.first = Database(self, "postgres")
        (self.folder / "password").write_text(PASSWORD)
        (self.folder / "password").chmod(0o644)
        subprocess.run([program("initdb", self.unpacked), "--no-sync", "-E", "UTF8", "--locale=C",
                        "-U", USER, "-A", "md5", "--pwfile=password", "data"],
                       check=True, stdout=subprocess.DEVNULL, **self.options)
        self.start()

    def start(self):
        with open(self.folder / "log", "ab") as log:
            self.process = subprocess.Popen(
                [program("postgres", self.unpacked), "-D", "data", "-p", str(self.port),
                 *(f"--{setting}" for setting in self.settings)],
                stdout=log, stderr=log, **self.options)
        wait_for(lambda: self.process.poll() is not None or self.first.psql("").returncode == 0,
                 self.log)
        assert self.process.returncode is None, self.log()

    def stop(self, crash=False):
        self.process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
        self.process.wait(60)

    def log(self):
        return (self.folder / "log").read_text(errors="replace")

    def new_database(self, options=""):
        name = f"test{next(self.numbers)}"
        self.first.query(f"CREATE DATABASE {name} {options}")
        return Database(self, name)

    def close(self):
        self.stop(crash=True)
        self.holder.close()
        shutil.rmtree(self.folder)


class StandIn:
    """Gives each data directory a database, which starts with the directory's own records."""

    def __init__(self, postgres, usual_directory):
        self.postgres, self.usual_directory, self.urls = postgres, usual_directory, {}

    def arguments(self, given):
        if "--database" in given or "--no-records" in given:
            return given
        data = Path(given[given.index("--data") + 1] if "--data" in given else self.usual_directory)
        if data not in self.urls:
            self.urls[data] = self.postgres.new_database().url
            if (data / "records.db").exists():
                output_of("--database", self.urls[data], "--import-records", data, program=SERVER)
        return *given, "--database", self.urls[data]


@pytest.fixture(scope="session")
def postgres():
    """The one that a worker's tests share."""
    with closing(Postgres()) as server:
        yield server


@pytest.fixture
def database(postgres):
    """An empty database."""
    return postgres.new_database()


@pytest.fixture
def own_postgres():
    """One that the test may stop and start. Name it before the fixtures that start servers."""
    with closing(Postgres()) as server:
        yield server
