"""A server that says only what a test tells it to."""
from contextlib import closing

from programs import PATIENCE, address_of
from wire import Wire


class MockServer:
    def __init__(self, listener, cleanup):
        self._listener, self._cleanup = listener, cleanup
        listener.listen()
        listener.settimeout(PATIENCE)
        self.address = address_of(listener)
        self.tls = None  # Set it to a context, to speak TLS.

    def accept(self):
        connection = self._listener.accept()[0]
        connection.settimeout(PATIENCE)
        if self.tls:
            connection = self.tls.wrap_socket(connection, server_side=True)
        return self._cleanup.enter_context(closing(Wire(connection)))

    def challenge(self, server_id, nonce):
        """Returns the next caller, and the `hello` with which it answers."""
        caller = self.accept()
        caller.expect("knock")
        caller.send("challenge", {"server": server_id, "nonce": nonce})
        return caller, caller.expect("hello")

    def welcome(self):
        """Lets the next caller in as a guest."""
        caller = self.accept()
        if caller.receive()[0] == "knock":
            caller.send("challenge", {"nonce": "none"})
            caller.expect("hello")
        caller.send("welcome", {"version": 1, "player": 1, "name": "Guest", "grace_ms": 0})
        return caller
