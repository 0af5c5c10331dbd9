"""The ssh gateway gives the game and nothing else, within limits, and is supervised."""
import os
import re
import shutil
import signal
import socket
import sys
from pathlib import Path

import paramiko
import pytest

from programs import PATIENCE, ROOT, SERVER, complaint_of, json_of, output_of, run, wait_for
from ssh import Gateway, children_of, read_proc, wait_until_gone
from wire import start_race

pytestmark = pytest.mark.needs("mazerace-ssh")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc or 127.0.0.2")


def admin(gateway, data, *words, ask=output_of):
    return ask("admin", gateway.server.address, *words, "--token-file", data / "admin.token")


def read_until(channel, wanted):
    seen = b""
    channel.settimeout(PATIENCE)
    while wanted not in seen:
        seen += (piece := channel.recv(4096))
        assert piece, seen
    return seen


@pytest.mark.quick
@pytest.mark.parametrize("terminal", ["-T", "-tt"])
def test_a_command_is_refused(gateway, tmp_path, terminal):
    for command in f"touch {tmp_path}/made", "sh", "--help", f"scp -t {tmp_path}/made":
        status, said = gateway.run("ann", command, options=[terminal, "--"])
        assert status == 1 and "runs no commands" in said
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize("words, line", [((), "ssh -p {} ann@127.0.0.1"),
                                         (("k7f3xd",), "ssh -t -p {} ann@127.0.0.1 K7F3XD")])
def test_with_no_terminal_one_line_says_what_to_type(gateway, words, line):
    assert gateway.run("ann", *words, options=["-T"]) == (
        1, f"The game needs a terminal. In one, type: {line.format(gateway.port)}\n")


def test_sftp_is_refused(gateway):
    status, said = gateway.run("ann", "sftp", options=["-s"], key="ann")
    assert status == 255 and "subsystem request failed" in said


def test_forwarding_is_refused_both_ways(gateway, unused_port, tmp_path):
    unused_port.listen()
    unused_port.setblocking(False)
    target = "127.0.0.1:%d" % unused_port.getsockname()[1]
    for options, complaint in [
            (["-W", target], "stdio forwarding failed"),
            (["-N", "-R", f"0:{target}"], "remote port forwarding failed"),
            (["-N", "-R", f"{tmp_path}/socket:{target}"], "remote port forwarding failed")]:
        status, said = gateway.run("ann", options=["-oExitOnForwardFailure=yes", *options])
        assert status == 255 and complaint in said
    with pytest.raises(BlockingIOError):
        unused_port.accept()


def test_a_visitor_gets_one_session_and_no_x11(gateway):
    transport = gateway.transport()
    transport.auth_interactive("ann", lambda *_: pytest.fail("a question was asked"))
    channel = transport.open_session()
    with pytest.raises(paramiko.ChannelException):
        transport.open_session()
    with pytest.raises(paramiko.SSHException):
        channel.request_x11()


@pytest.mark.parametrize("term", ["../../x", "/etc/passwd", "x/xterm", "..", "x" * 64, "x\033"])
def test_a_path_in_term_is_refused(gateway, term):
    status, said = gateway.run("ann", options=["-tt"], term=term)
    assert status == 1 and "Your TERM is not the name of a terminal" in said and "\033" not in said


@pytest.mark.parametrize("term, side", [("", 0), ("xterm-ghostty", 2**31 - 1)])
def test_an_unknown_terminal_of_an_odd_size_plays(gateway, term, side):
    transport = gateway.transport()
    transport.auth_interactive("ann", None)
    channel = transport.open_session()
    channel.get_pty(term, side, side)
    channel.invoke_shell()
    read_until(channel, b"Quick race")


class StolenKey(paramiko.Ed25519Key):
    """Offers someone's public key, with the signature of another."""

    def __init__(self, theirs, own):
        super().__init__(filename=str(own))
        self.public = paramiko.Ed25519Key(filename=str(theirs)).asbytes()

    def asbytes(self):
        return self.public


def test_a_public_key_without_its_signature_takes_no_name(gateway, data):
    def names():
        return [row["name"] for row in admin(gateway, data, "players", ask=json_of)]
    owner = gateway.hold("Ann", key="ann")
    assert "Ann" in names()
    owner.kill()
    wait_for(lambda: "Ann" not in names(), "Ann to leave")

    # OpenSSH offers the public half, is told that it would do, and then cannot sign.
    shutil.copy(f"{gateway.key('ann')}.pub", gateway.folder / "stolen.key")
    (gateway.folder / "stolen.key").chmod(0o600)
    gateway.hold("Ann", key="stolen", options=["-v", "-E", gateway.folder / "log"])
    assert "Server accepts key" in (gateway.folder / "log").read_text()
    assert "Ann 2" in names() and "Ann" not in names()

    forger = gateway.transport()
    forger.auth_timeout = 2  # libssh 0.10 gives no answer to a wrong signature.
    with pytest.raises(paramiko.SSHException):
        forger.auth_publickey("Ann", StolenKey(gateway.key("ann"), gateway.key("other")))
    assert not forger.is_authenticated()


@linux_only
@pytest.mark.needs("release")
def test_the_client_has_a_clean_environment_caps_and_no_files(start_server, tmp_path, cleanup):
    server = start_server("--ssh", "127.0.0.1:0", "--http", "127.0.0.1:0",
                          program=ROOT / "build" / "mazerace-server")
    gateway = Gateway(server, tmp_path, cleanup)
    gateway.hold("Ann", key="ann", options=["-oSetEnv=LD_PRELOAD=/x TERMINFO=/x NO_COLOR=yes"])
    [client] = gateway.clients()
    assert read_proc(client, "environ").split("\0") == [
        "TERM=xterm", "LC_ALL=C.UTF-8", "OPENSSL_CONF=", "NO_COLOR=1", ""]
    for cap in ["file size +0 +0", "core file size +0 +0", "processes +0 +0", "open files +32 +32",
                "data size +134217728 +134217728", "cpu time +3600 +3600"]:
        assert re.search(f"Max {cap} ", read_proc(client, "limits"))
    held = [os.readlink(path) for path in Path(f"/proc/{client}/fd").iterdir()]
    assert all(re.match(r"/dev/(pts/|null)|pipe:|socket:|anon_inode:", name) for name in held), held
    unix = read_proc(client, "net/unix")
    sockets = [re.search(r"\d+", name)[0] for name in held if name.startswith("socket:")]
    assert len(sockets) == 2 and all(re.search(rf" {inode}\b", unix) for inode in sockets)


def test_the_kiosk_keeps_no_identity_and_exports_no_splits(gateway, data, tmp_path):
    ann = gateway.terminal("Ann", key="ann")
    ann.expect("Time trial")
    ann.press("Down", "Down", "Down", "Enter")
    ann.expect("Enter start")
    ann.press("Enter")
    ann.expect(" restart")
    ann.press("f", "y")
    ann.expect("Results")
    ann.press("e")
    ann.expect("No file can be written over ssh")
    assert list(data.parent.iterdir()) == [data]


def test_only_the_server_starts_the_gateway_and_only_the_gateway_a_kiosk():
    for done in run(program=Path(SERVER).with_name("mazerace-ssh")), run("kiosk", "127.0.0.1:1"):
        assert done.returncode == 2 and "only" in done.stderr


@linux_only
def test_the_server_knows_the_real_address_and_a_ban_holds(gateway, data):
    ann = gateway.hold("Ann", key="ann", source="127.0.0.2")
    players = admin(gateway, data, "players", ask=json_of)
    assert [row["address"] for row in players if row["name"] == "Ann"] == ["127.0.0.2"]
    admin(gateway, data, "ban", "--address", "127.0.0.2")
    assert b"banned" in ann.stdout.read()
    status, said = gateway.run("Bob", options=["-tt"], source="127.0.0.2")
    assert status == 1 and "you are banned" in said
    gateway.hold("Bob", source="127.0.0.3")


@pytest.mark.server("--claim-rate", "1/1h")
def test_a_visitor_from_loopback_is_limited_like_anyone(gateway, sign_in_to):
    gateway.terminal("Ann", key="ann").expect("Ann on")
    gateway.terminal("Bob", key="ann").expect("Bob (guest) on", "could not be claimed")
    assert not sign_in_to(gateway.server, "Cy").welcome["guest"]


@linux_only
@pytest.mark.server("--max-ssh-visitors", 3, "--max-ssh-per-address", 2)
def test_past_a_limit_on_visitors_comes_a_line(gateway):
    first, _ = gateway.hold("a"), gateway.hold("b")
    assert "Too many ssh connections come from your address" in gateway.run("c")[1]
    gateway.hold("c", source="127.0.0.2")
    assert "no room for more ssh visitors" in gateway.run("d", source="127.0.0.3")[1]
    wait_for(lambda: "turning visitors away" in gateway.server.errors(), "the log's line")
    first.kill()
    wait_for(lambda: len(children_of(gateway.pid)) == 2, "a place")
    gateway.hold("d", source="127.0.0.3")


@pytest.mark.server("--ssh-login-timeout", 1)
def test_a_slow_login_is_ended_with_a_line(gateway):
    assert "Starting the game took more than 1s" in gateway.run("ann", options=["-N"])[1]
    with socket.create_connection(("127.0.0.1", gateway.port), PATIENCE) as silent:
        assert b"took more than 1s" in silent.makefile("rb").read()
    gateway.wait_until_empty()


@pytest.mark.server("--ssh-idle-timeout", 2)
def test_an_idle_visitor_gets_their_screen_back_and_a_line(gateway):
    ann = gateway.hold("Ann")
    assert re.search(rb"(?s)\x1b\[\?1049l.*You pressed no key for 2s", ann.stdout.read())
    assert ann.wait() == 1


def test_a_flood_of_input_is_ended_with_a_line(gateway):
    transport = gateway.transport()
    transport.auth_interactive("ann", None)
    channel = transport.open_session()
    channel.get_pty("xterm")
    channel.set_combine_stderr(True)
    channel.invoke_shell()
    read_until(channel, b"Quick race")
    while not channel.exit_status_ready() and transport.is_active():
        transport.send_ignore(30000)
    read_until(channel, b"Too much input came at once")


def test_what_is_not_ssh_leaves_no_process(gateway):
    for junk in b"GET / HTTP/1.1\r\n\r\n", b"SSH-2.0-x\r\n" + b"\xff" * 1000:
        with socket.create_connection(("127.0.0.1", gateway.port), PATIENCE) as caller:
            caller.sendall(junk)
            assert caller.makefile("rb").read()[:4] in (b"", b"SSH-")
    gateway.hold("Ann").kill()
    gateway.wait_until_empty()


def test_the_host_key_is_made_once_and_printed(start_server, tmp_path, cleanup, data):
    for more in (), ("--no-records",):
        server = start_server("--ssh", "127.0.0.1:0", *more)
        while not (found := re.fullmatch(r"the ssh host key is (\S+)", server.line())):
            pass
        gateway = Gateway(server, tmp_path, cleanup)
        assert "needs a terminal" in gateway.run("ann", options=["-T", "-oHostKeyAlias=game"])[1]
        assert found[1] in output_of("-lf", tmp_path / "known", program="ssh-keygen")
        assert server.stop() == 0
    assert (data / "ssh_host_key").stat().st_mode & 0o777 == 0o600


def test_a_server_that_cannot_have_its_gateway_says_why(tmp_path, data, unused_port):
    def complaint(address, program=SERVER):
        return complaint_of("--listen", "127.0.0.1:0", "--ssh", address, program=program)
    unused_port.listen()
    assert "choose a port with --ssh" in complaint("127.0.0.1:%d" % unused_port.getsockname()[1])
    (data / "ssh_host_key").write_text("no key")
    assert "ssh_host_key as a private ssh key" in complaint("127.0.0.1:0")
    assert "needs the program mazerace-ssh" in complaint("0", shutil.copy(SERVER, tmp_path))


@pytest.mark.server("--advertise", "example.org:7000", "--advertise-ssh", "ssh.example.org:22")
def test_the_lines_have_the_advertised_address(gateway):
    gateway.server.wait_for_line("play in any terminal with: ssh ssh.example.org")
    assert gateway.run("ann", options=["-T"])[1].endswith("type: ssh ann@ssh.example.org\n")


def test_a_crash_of_the_gateway_ends_no_race(gateway, dial_to):
    host = dial_to(gateway.server).hello("Host").create()
    ann = gateway.terminal("Ann", host.code, key="ann")
    ann.expect("Racers: 2")
    start_race(host)
    crashed = gateway.pid
    os.kill(crashed, signal.SIGKILL)
    gateway.hold("Bob")
    assert gateway.pid != crashed and "ended with signal 9" in gateway.server.errors()
    ann.finish_running()
    host.finish()
    assert [racer["status"] for racer in host.expect("results")["racers"]] == ["finished"] * 2


def test_a_client_that_is_killed_is_logged_and_explained(gateway):
    ann = gateway.hold("Ann")
    os.kill(*gateway.clients(), signal.SIGKILL)
    assert b"Connect again to get your seat back" in ann.stdout.read()
    wait_for(lambda: "client ended by a signal" in gateway.server.errors(), "the log's line")


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_nothing_outlives_the_server(gateway, how):
    ann, _ = gateway.hold("Ann"), gateway.transport()
    processes = [gateway.pid, *children_of(gateway.pid), *gateway.clients()]
    gateway.server.stop(how)
    assert re.search(b"server (is shutting down|has stopped)", ann.stdout.read())
    wait_until_gone(*processes)
