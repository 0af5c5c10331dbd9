"""Resumed TLS sessions, and handshakes that come in crowds."""
import select
import signal
import socket
import ssl
import sys
from contextlib import closing, suppress

import msgpack
import pytest

from certificates import TRUSTING, Certificate, fingerprint_of, openssl
from crowd import client_hello
from programs import PATIENCE, wait_for
from wire import Wire


@pytest.fixture
def return_to(cleanup):
    """Dials with the ticket that an earlier connection got."""
    def dial(server, earlier):
        connection = socket.create_connection((server.host, server.port), PATIENCE)
        return cleanup.enter_context(closing(Wire(
            TRUSTING.wrap_socket(connection, session=earlier.socket.session))))
    return dial


def test_a_ticket_outlasts_a_restart_but_is_no_login(server, start_server, dial, return_to):
    ann = dial(tls=TRUSTING).hello("Ann", token="the test token of Ann")
    assert return_to(server, ann).socket.session_reused
    assert server.stop() == 0
    again = return_to(start_server(), ann)
    assert again.socket.session_reused
    assert again.hello().welcome["name"] != "Ann"


def test_a_ticket_suits_servers_with_that_certificate_alone(start_server, dial_to, return_to,
                                                            tmp_path):
    shared = Certificate(tmp_path / "shared", host="DNS:localhost")
    first, second = (start_server("--no-records", *shared.options) for _ in range(2))
    ann = dial_to(first, tls=TRUSTING).hello()
    assert return_to(second, ann).socket.session_reused

    openssl("req", "-x509", "-key", shared.key, "-subj", "/CN=renewed", "-out", shared.path)
    second.process.send_signal(signal.SIGHUP)
    wait_for(lambda: "reloaded" in second.errors(), "the reload")
    again = return_to(second, ann).socket
    assert not again.session_reused
    assert fingerprint_of(again.getpeercert(binary_form=True)) != shared.fingerprint


def test_a_proof_in_a_resumed_session_names_the_certificate(start_server, dial_to, return_to,
                                                            mock_server, start_bot, tmp_path):
    certificate = Certificate(tmp_path / "own", host="DNS:localhost")
    server = start_server(*certificate.options, "--hello-timeout", "10m")
    mock_server.tls = certificate.context()
    relay = return_to(server, dial_to(server, tls=TRUSTING).hello())
    challenge = relay.knock()
    start_bot(mock_server.address, "--tls", "--create", "--name", "Ann")
    first, _ = mock_server.challenge(challenge["server"], "none")
    first.send("welcome", {"version": 1, "player": 1, "name": "Ann", "guest": False,
                           "grace_ms": 0})
    first.expect("ping")
    first.close()
    second, hello = mock_server.challenge(challenge["server"], challenge["nonce"])
    assert second.socket.session_reused and relay.socket.session_reused
    relay.send("hello", hello)
    welcome = relay.expect("welcome")
    assert welcome["name"] == "Ann" and welcome["guest"] is False


def test_messages_may_come_with_the_end_of_the_handshake(dial):
    connection, incoming, outgoing = dial().socket, ssl.MemoryBIO(), ssl.MemoryBIO()
    tls = TRUSTING.wrap_bio(incoming, outgoing)

    def drive(action):
        while True:
            with suppress(ssl.SSLWantReadError):
                return action()
            connection.sendall(outgoing.read())
            incoming.write(connection.recv(65536))
    drive(tls.do_handshake)
    tls.write(msgpack.packb(["hello", {"version": 1}]))
    assert b"welcome" in drive(tls.read)


@pytest.mark.skipif(sys.platform != "linux", reason="needs 127.0.0.2, and epoll's order")
@pytest.mark.server("--hello-timeout", "10m")
def test_a_flood_of_hellos_does_not_go_before_another_address(server, cleanup, connect):
    *flood, returner = callers = [
        cleanup.enter_context(socket.create_connection((server.host, server.port), PATIENCE,
                                                       (source, 0)))
        for source in ["127.0.0.2"] * 300 + ["127.0.0.3"]]
    connect()  # The others have been accepted by now.
    answers, hello = cleanup.enter_context(select.epoll()), client_hello()
    server.process.send_signal(signal.SIGSTOP)
    for caller in callers:
        answers.register(caller, select.EPOLLIN | select.EPOLLET)
        caller.sendall(hello)
    server.process.send_signal(signal.SIGCONT)
    order = []
    while returner.fileno() not in order:
        ready = answers.poll(PATIENCE)
        assert ready
        order += [descriptor for descriptor, _ in ready]
    assert returner.recv(1) == b"\x16" and order.index(returner.fileno()) < len(flood) - 1


@pytest.mark.tsan
def test_handshakes_may_be_under_way_as_callers_go_and_the_server_reloads_and_stops(server, dial):
    hello = client_hello()
    for last_act in (signal.SIGHUP, signal.SIGTERM):
        assert dial(tls=TRUSTING).hello().create().code
        callers = [dial() for _ in range(40)]
        for part in hello[:100], hello[100:]:
            for caller in callers:
                caller.socket.sendall(part)
        for caller in callers[::2]:
            caller.close()
        server.process.send_signal(last_act)
    assert server.wait() == 0
