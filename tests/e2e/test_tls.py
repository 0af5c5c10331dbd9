"""TLS on the game port: the server's certificate, and what a connection may do."""
import signal
import socket
import ssl
import stat
from contextlib import suppress

import msgpack
import pytest

from certificates import TRUSTING, Certificate, fingerprint_of, openssl
from programs import SERVER, brisk, complaint_of, json_of, output_of, wait_for
from wire import column, maze, start_race


def shown_to(player):
    return fingerprint_of(player.socket.getpeercert(binary_form=True))


def client_hello():
    output = ssl.MemoryBIO()
    with suppress(ssl.SSLWantReadError):
        TRUSTING.wrap_bio(ssl.MemoryBIO(), output).do_handshake()
    return output.read()


def all_until_closed(connection):
    received = b""
    with suppress(ConnectionResetError):
        while data := connection.recv(65536):
            received += data
    return received


@pytest.mark.quick
def test_the_join_line_and_a_plain_client_meet_in_one_race(server, dial, connect, start_bot, data):
    address, *fingerprint = server.line().removeprefix("mazerace join ").split()
    ann = dial(tls=TRUSTING).hello().create()
    assert ann.socket.version() == "TLSv1.3" and fingerprint == ["--fingerprint", shown_to(ann)]
    bob = connect().join(ann.code)
    bot = start_bot(address, *fingerprint, "--room", ann.code, "--name", "Cat")
    ann.expect("room", lambda room: len(room["seats"]) == 3)
    start_race(ann, bob)
    ann.finish()
    bob.finish()
    assert column(ann.expect("results")["racers"], "status") == ["finished"] * 3
    assert bot.result()["guest"] is False
    assert json_of("admin", address, *fingerprint, "--token-file", data / "admin.token", "status")


def test_messages_may_span_records_and_share_them(dial):
    ann = dial(tls=TRUSTING)
    for byte in msgpack.packb(["hello", {"version": 1}]):
        ann.socket.sendall(bytes([byte]))
    pings = (msgpack.packb(["ping", {"id": i, "pad": "x" * 3000}]) for i in range(1, 41))
    ann.socket.sendall(b"".join(pings))
    assert [ann.expect("pong")["id"] for _ in range(40)] == [*range(1, 41)]
    start_race(ann.create(maze=maze(256)))
    assert len(ann.walls) == 256 * 256


def test_its_own_certificate_outlasts_a_restart(server, start_server, dial_to, data):
    first = shown_to(dial_to(server, tls=TRUSTING))
    assert stat.S_IMODE((data / "key.pem").stat().st_mode) == 0o600
    assert server.stop() == 0
    assert shown_to(dial_to(start_server(), tls=TRUSTING)) == first


def test_a_configured_certificate_is_renewed_by_a_reload(start_server, dial_to, tmp_path):
    old = Certificate(tmp_path / "live", host="DNS:localhost")
    server = start_server(*old.options)
    ann = dial_to(server, tls=TRUSTING).hello()
    assert shown_to(ann) == old.fingerprint

    old.key.write_text("half written")
    server.process.send_signal(signal.SIGHUP)
    wait_for(lambda: "old settings stay" in server.errors(), "the refusal")
    assert shown_to(dial_to(server, tls=TRUSTING)) == old.fingerprint

    new = Certificate(tmp_path / "live", host="DNS:localhost")
    server.process.send_signal(signal.SIGHUP)
    wait_for(lambda: "reloaded" in server.errors(), "the reload")
    assert shown_to(dial_to(server, tls=TRUSTING)) == new.fingerprint != old.fingerprint
    assert ann.create().code


def test_a_bad_certificate_or_key_is_named(tmp_path):
    good, other = Certificate(tmp_path / "good"), Certificate(tmp_path / "other")
    locked = tmp_path / "locked.key"
    openssl("pkey", "-in", good.key, "-aes128", "-passout", "pass:secret", "-out", locked)
    for certificate, key, cause in [
        (tmp_path / "none.pem", good.key, "none.pem: No such file"),
        (good.key, good.path, "good.key is not a usable certificate"),
        (good.path, other.key, "other.key is not that certificate's key"),
        (good.path, locked, "no passphrase"),
    ]:
        assert cause in complaint_of("--listen", "127.0.0.1:0", "--certificate", certificate,
                                     "--key", key, program=SERVER)


def test_a_proof_cannot_be_passed_on_by_a_false_server(server, dial, mock_server, start_bot,
                                                       tmp_path):
    output_of("bot", server.address, "--tls", "--create", "--name", "Ann", *brisk(2))
    mock_server.tls = Certificate(tmp_path / "false").context()
    for tls in TRUSTING, None:
        start_bot(mock_server.address, "--tls", "--create", "--name", "Ann")
        relay = dial(tls=tls)
        challenge = relay.knock()
        relay.send("hello", mock_server.challenge(challenge["server"], challenge["nonce"])[1])
        assert relay.last_words() == "bad_identity"


def test_a_nonce_cannot_smuggle_a_fingerprint_into_a_plain_proof(dial, mock_server, start_bot):
    relay = dial(tls=TRUSTING)
    challenge = relay.knock()
    start_bot(mock_server.address, "--create", "--name", "Ann")
    caller = mock_server.accept()
    caller.expect("knock")
    caller.send("challenge", {**challenge, "nonce": f"{challenge['nonce']} {shown_to(relay)}"})
    assert caller.receive() is None


def test_the_client_never_falls_back_to_plain(mock_server, start_bot, unused_port):
    bot = start_bot(mock_server.address, "--tls", "--create", "--name", "Ann")
    caller = mock_server.accept()
    caller.send("error", {"code": "malformed", "message": "no TLS here", "fatal": True})
    received = all_until_closed(caller.socket)
    assert received[0] == 0x16 and b"knock" not in received
    assert bot.wait() == 1 and "TLS failed" in bot.errors()
    unused_port.setblocking(False)
    with pytest.raises(BlockingIOError):
        unused_port.accept()


def test_a_server_that_stalls_in_the_handshake_is_given_up_on(mock_server, start_bot):
    bot = start_bot(mock_server.address, "--tls", "--create")
    assert bot.wait() == 1 and "timed out" in bot.errors()


@pytest.mark.server("--hello-timeout", 1)
def test_a_client_that_stalls_anywhere_before_hello_is_closed(dial):
    stalled = [dial() for _ in range(3)]
    for stranger, length in zip(stalled, (1, 100, None)):
        stranger.socket.sendall(client_hello()[:length])
    silent, mute = dial(), dial(tls=TRUSTING)
    assert silent.last_words() == mute.last_words() == "no_hello"
    for stranger in stalled:
        assert b"no_hello" not in all_until_closed(stranger.socket)


def test_old_or_broken_tls_is_closed_and_harms_nobody(dial):
    ann = dial(tls=TRUSTING).hello()
    old = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    old.check_hostname, old.maximum_version = False, ssl.TLSVersion.TLSv1_2
    with pytest.raises(ssl.SSLError, match="PROTOCOL_VERSION"):
        dial(tls=old)

    noisy = dial().socket
    noisy.sendall(b"\x16" + b"\xff" * 100)
    assert b"no_hello" not in all_until_closed(noisy)

    forger = dial(tls=TRUSTING).hello().create()
    socket.socket.sendall(forger.socket, b"\x17\x03\x03\x00\x20" + bytes(32))
    with pytest.raises(ssl.SSLError, match="BAD_RECORD_MAC"):
        forger.expect("nothing")
    assert ann.join(forger.code).seat(forger)["away"]


@pytest.mark.server("--max-connections", 1)
def test_a_full_server_says_so_over_tls(server, connect, dial):
    connect()
    assert dial(tls=TRUSTING).last_words() == "server_full"
    assert "the server is full" in complaint_of("bot", server.address, "--tls", "--create")


def test_a_join_line_has_no_fingerprint_that_a_renewal_would_change(start_server, tmp_path):
    signed = Certificate(tmp_path / "signed", Certificate(tmp_path / "authority"), "DNS:localhost")
    server = start_server(*signed.options, "--advertise", "localhost")
    assert server.line() == f"mazerace join localhost:{server.port}"


@pytest.mark.parametrize("hours, cause", [(72, "expired on"), (-24, "not valid until")])
def test_a_certificate_out_of_date_fails_the_check_and_is_logged(
        start_server, tmp_path, wall_clock, hours, cause):
    options = Certificate(tmp_path / "own", host="DNS:localhost").options
    assert "are good" in output_of(*options, "--check-config", program=SERVER)
    wall_clock.shift(hours)
    assert cause in complaint_of(*options, "--check-config", program=SERVER,
                                 env=wall_clock.environment)
    server = start_server(*options, env=wall_clock.environment)
    wait_for(lambda: cause in server.errors(), server.errors)
