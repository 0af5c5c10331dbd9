"""A server that is stalled, killed and restarted, and wire clients that come back to it."""
import signal
import time
from contextlib import contextmanager

from programs import run, wait_for
from wire import token_for

AWAY_MS = 1200


@contextmanager
def stalled(server, span_ms=AWAY_MS):
    """The server does not run during the block, nor until `span_ms` has passed."""
    pid = server.process.pid
    server.process.send_signal(signal.SIGSTOP)
    wait_for(lambda: "T" in run("-o", "stat=", "-p", pid, program="ps").stdout, "the stop")
    ends = time.monotonic() + span_ms / 1000
    yield
    time.sleep(max(0, ends - time.monotonic()))
    server.process.send_signal(signal.SIGCONT)


class Restartable:
    """Each of its processes has the same port and the same data."""

    def __init__(self, start_server, dial_to, *options):
        self._start_server, self._dial_to, self.options = start_server, dial_to, options
        self.server = start_server(*options)
        self.address = self.server.address

    def sign_in(self, name, **fields):
        return self._dial_to(self.server).hello(name, token=token_for(name), **fields)

    def restart(self, how=signal.SIGKILL, *options, away_ms=0):
        if how == signal.SIGUSR2:
            self.server.process.send_signal(how)
            self.server.wait_for_line(f"listening on {self.address}")
            return
        assert self.server.stop(how) == (-how if how == signal.SIGKILL else 0)
        time.sleep(away_ms / 1000)
        self.server = self._start_server(*options or self.options, listen=self.address)

    def resume(self, player, **fields):
        return resume(self._dial_to(self.server), player, **fields)


def resume(caller, player, **fields):
    """Gives the player's seat to this new connection."""
    caller.hello(session=player.welcome["session"], **fields)
    assert (caller.number, caller.expect("room")["code"]) == (player.number, player.code)
    return caller


def wait_until_saved(player):
    """The store answers in order, so this waits for any save that has been queued."""
    player.get("history")
