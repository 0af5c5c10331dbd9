"""The real programs, run as users run them."""
import json
import os
import select
import signal
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("MAZERACE_BUILD", ROOT / ".build" / "test"))
GOLDEN = ROOT / "tests" / "golden"
CLIENT = str(BUILD / "mazerace")
SERVER = os.environ.get("MAZERACE_SERVER", str(BUILD / "mazerace-server"))
PATIENCE = 40  # seconds; only a failing test waits this long


def wait_for(condition, what, patience=PATIENCE):
    """Polls until `condition` gives something true, and returns it. `what` may be a function."""
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up on {what() if callable(what) else what}"
        time.sleep(0.01)
    return result


def assert_no_sanitizer_report(errors):
    assert "Sanitizer" not in errors and "runtime error" not in errors, errors


def run(*arguments, program=CLIENT, text=True, timeout=PATIENCE, **options):
    """Runs a program to its end, with no terminal."""
    done = subprocess.run([program, *map(str, arguments)], stdin=subprocess.DEVNULL, text=text,
                          capture_output=True, timeout=timeout, **options)
    assert_no_sanitizer_report(str(done.stderr))
    return done


def output_of(*arguments, **options):
    """What a command that must succeed prints."""
    done = run(*arguments, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def json_of(*arguments, **options):
    return json.loads(output_of(*arguments, "--format", "json", **options))


def complaint_of(*arguments, **options):
    """What a command that must fail says, which is all on standard error."""
    done = run(*arguments, **options)
    assert (done.returncode, done.stdout) == (1, ""), done.stderr
    return done.stderr


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


class Process:
    """A program that runs beside the test."""

    def __init__(self, *command, **options):
        self._errors = tempfile.TemporaryFile()
        self.process = subprocess.Popen([*map(str, command)], stdin=subprocess.DEVNULL, bufsize=0,
                                        stdout=subprocess.PIPE, stderr=self._errors, **options)

    def errors(self):
        return os.pread(self._errors.fileno(), 1 << 24, 0).decode(errors="replace")

    def line(self):
        assert select.select([self.process.stdout], [], [], PATIENCE)[0], self.errors()
        line = self.process.stdout.readline().decode()
        assert line, f"the program ended: {self.errors()}"
        return line.rstrip("\n")

    def wait_for_line(self, wanted):
        while self.line() != wanted:
            pass

    def children(self):
        return run("-P", self.process.pid, program="pgrep").stdout.split()

    def wait(self):
        status = self.process.wait(PATIENCE)
        assert_no_sanitizer_report(self.errors())
        return status

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(signal.SIGCONT)
        self.process.send_signal(how)
        try:
            return self.wait()
        finally:
            self.process.kill()


class Server(Process):
    def __init__(self, *arguments, listen="127.0.0.1:0", program=SERVER, **options):
        if "--shutdown-wait" not in arguments:  # Most tests end with a game under way.
            arguments += "--shutdown-wait", 0
        super().__init__(program, *(["--listen", listen] if listen else []), *arguments, **options)
        first = self.line()
        assert first.startswith("listening on "), first
        self.address = first.removeprefix("listening on ")
        host, port = self.address.rsplit(":", 1)
        self.host, self.port = host.strip("[]"), int(port)
        if "--http" in arguments:
            second = self.line()
            assert second.startswith("web on http://"), second
            self.web = second.removeprefix("web on ")
        if "--ssh" in arguments:
            third = self.line()
            assert third.startswith("ssh on "), third
            self.ssh_port = int(third.rsplit(":", 1)[1])


class Bot(Process):
    def __init__(self, address, *arguments, **options):
        super().__init__(CLIENT, "bot", address, "--json", *arguments, **options)

    def event(self, kind):
        while (event := json.loads(self.line()))["event"] != kind:
            pass
        return event

    def result(self):
        result = self.event("result")
        assert self.wait() == 0, self.errors()
        return result


def brisk(side=4, seed="e2e", step_ms=10, allowance=5000):
    """Options for a short race, whose times a stall of this machine cannot change."""
    return ["--algorithm", "backtracker", "--size", f"{side}x{side}", "--seed", seed,
            "--step-ms", step_ms, "--countdown", 0, "--lag-allowance", allowance]


BRISK_BOARD = ["--step-ms", 10, "--lag-allowance", 5000]  # Chooses the boards of such races.


def address_of(bound_socket):
    return "%s:%d" % bound_socket.getsockname()
