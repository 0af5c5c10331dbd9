"""The server's settings: the file, the flags over it, --check-config and SIGHUP."""
import hashlib
import os
import re
import shutil
import socket
import ssl

import pytest

from programs import GOLDEN, ROOT, SERVER, complaint_of, output_of, run
from server_settings import checked, reload, settings_in
from wire import BRISK

EXAMPLE = ROOT / "server" / "packaging" / "server.ini"
WITHOUT_A_FIXED_DEFAULT = {"web-url", "trusted-proxy", "ssh", "advertise-ssh", "webhook",
                           "server-password-file", "database", "server-address",
                           "listen", "port", "http", "advertise", "data", "certificate", "key"}


@pytest.fixture
def ini(tmp_path):
    return tmp_path / "server.ini"


@pytest.fixture
def start_with(start_server, ini):
    def start(text, *flags):
        ini.write_text(text)
        return start_server("--config", ini, *flags)
    return start


@pytest.mark.quick
def test_a_file_of_version_1_still_gives_its_values():
    path = GOLDEN / "server-v1.ini"
    written = settings_in(path.read_text())
    assert written.pop("version") == "1"
    assert written.items() <= checked("--config", path).items()


def test_the_example_and_the_manual_have_every_setting_with_its_default():
    defaults = checked("--config", EXAMPLE)
    assert defaults == checked()
    example = dict(re.findall(r"(?m)^;([a-z-]+) = (.*)$", EXAMPLE.read_text()))
    manual = dict(re.findall(r"(?m)^\| `([a-z-]+)` \| `?(.*?)`? ?\|",
                             (ROOT / "docs/reference/server.md").read_text()))
    for listed in example, manual:
        assert listed.keys() == defaults.keys()
        assert {key for key in listed if listed[key] != defaults[key]} == WITHOUT_A_FIXED_DEFAULT


def test_a_file_is_read_however_it_was_typed_and_checking_it_writes_nothing(ini, tmp_path):
    ini.write_bytes('[ Limits ]\r\n  MAX_ROOMS = "7"  # few\r\n--chat-rate: 3 / min ; slow\r\n'
                    'data = kept\r\n'.encode("utf-16"))
    settings = checked("--config", ini)
    assert [settings[key] for key in ("max-rooms", "chat-rate", "data")] == [
        "7", "3/1m", str(tmp_path / "kept")]
    ini.write_text("data = ~/maze")
    assert checked("--config", ini, env={**os.environ, "HOME": str(tmp_path)})["data"] == str(
        tmp_path / "maze")
    assert list(tmp_path.iterdir()) == [ini]


def test_a_long_or_quoted_value_stays_whole_and_another_encoding_gets_a_warning(ini):
    path = "/café ; bar" + "/maze" * 100
    ini.write_bytes(f'data = "{path}" ; kept'.encode("cp1252"))
    done = run("--check-config", "--config", ini, program=SERVER)
    assert f"data = {path}\n" in done.stdout
    assert f"{ini} is not UTF-8, so it was read as Windows-1252" in done.stderr


@pytest.mark.parametrize("text, cause", [
    ("max-room = 5", "line 2: unknown setting 'max-room': did you mean max-rooms?"),
    ("colour = red", "line 2: unknown setting 'colour': mazerace-server --help"),
    ("max-rooms = 0", "line 2: max-rooms: give a whole number from 1 to"),
    ("chat-rate = 20", "line 2: chat-rate: give a count and a span"),
    ("max-output = 1K", "line 2: max-output: '1K' is too small"),
    ("advertise = http://maze", "line 2: advertise: 'http://maze' is not an address"),
    ("grace = 1\ngrace = 2", "line 3: grace was given already, on line 2"),
    ("public", "line 2: expected [section] or name = value"),
    ("version = 2", "line 2: this server reads settings of version 1"),
    ("public = yes\nlisten = localhost", "give --listen or --public, not both"),
])
def test_a_bad_file_is_named_with_its_line_and_the_cause(ini, text, cause):
    ini.write_text(f"[server]\n{text}\n")
    assert f"{ini}, {cause}" in complaint_of("--check-config", "--config", ini, program=SERVER)


def test_a_missing_file_or_certificate_stops_the_check_and_the_start(ini):
    assert str(ini) in complaint_of("--config", ini, "--port", 0, program=SERVER)
    ini.write_text("certificate = gone.pem")
    assert str(ini.with_name("gone.pem")) in complaint_of(
        "--check-config", "--config", ini, program=SERVER)


@pytest.mark.parametrize("text, flags, wanted", [
    ("public = yes\nport = 9000", ["--listen", "localhost"], ("localhost", "no", "9000")),
    ("port = 9000", ["--listen", "localhost:1"], ("localhost:1", "no", "1")),
    ("listen = localhost:9000", ["--public"], ("", "yes", "9000")),
    ("listen = [::1]:9000", ["--port", 1], ("::1", "no", "1")),
])
def test_a_flag_replaces_only_its_part_of_the_files_address(ini, text, flags, wanted):
    ini.write_text(text)
    settings = checked("--config", ini, *flags)
    assert (settings["listen"], settings["public"], settings["port"]) == wanted


def test_a_reload_applies_what_it_can_and_flags_still_win(start_with, dial_to, ini):
    server = start_with("max-rooms = 1\ngrace = 5\nadvertise = maze.example.org", "--grace", 7)
    assert server.line().startswith(f"mazerace join maze.example.org:{server.port} --fingerprint ")
    assert "--public" in server.line()
    ann, bob = dial_to(server).hello().create(), dial_to(server).hello()
    assert ann.welcome["grace_ms"] == 7000
    assert "room" in bob.refusal("create", BRISK) + bob.history[-1][1]["message"]
    assert " debug " not in server.errors()

    log = reload(server, ini, "max-rooms = 2\ngrace = 6\nlog-level = debug\ndata = other\n"
                              "keep-replays = 2G\nadvertise = [2001:db8::1]:443")
    assert "warn  only a restart can change: data, keep-replays\n" in log
    assert not ini.with_name("other").exists()
    assert server.line().startswith("mazerace join [2001:db8::1]:443 --fingerprint ")
    bob.create()
    assert " debug room " in server.errors()
    assert dial_to(server).hello().welcome["grace_ms"] == 7000
    assert ann.seat(ann)


def test_a_bad_reload_keeps_all_the_old_settings(start_with, dial_to, ini):
    server = start_with("grace = 5")
    for fault, cause in ("max-rooms = many", "line 2: max-rooms"), ("certificate = x", "/x: No"):
        log = reload(server, ini, f"grace = 6\n{fault}")
        assert " error the old settings stay" in log and cause in log
        assert dial_to(server).hello().welcome["grace_ms"] == 5000
    reload(server, ini, "")
    assert dial_to(server).hello().welcome["grace_ms"] == 60000


def shown_by(server):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    with context.wrap_socket(socket.create_connection((server.host, server.port))) as connection:
        return hashlib.sha256(connection.getpeercert(binary_form=True)).hexdigest()


def test_a_reload_takes_a_renewed_certificate_once_its_key_is_there(start_server, start_with, ini,
                                                                    tmp_path):
    old, new = (start_server("--data", tmp_path / name).line().split()[-1] for name in "ab")
    text = "certificate = a/certificate.pem\nkey = a/key.pem"
    server = start_with(text)
    shutil.copy(tmp_path / "b" / "certificate.pem", tmp_path / "a")
    assert "not that certificate's key" in reload(server, ini, text)
    assert shown_by(server) == old != new
    shutil.copy(tmp_path / "b" / "key.pem", tmp_path / "a")
    assert f"the certificate is now {new}" in reload(server, ini, text)
    assert shown_by(server) == new


def test_a_reload_keeps_a_certificate_that_is_only_in_memory(start_with, ini):
    server = start_with("no-records = yes")
    assert "were reloaded" in reload(server, ini, "no-records = yes")
    assert shown_by(server) == server.line().split()[-1]


def test_both_programs_give_the_projects_version():
    version = re.search(r"project\(mazerace\s+VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())
    assert output_of("--version") == f"mazerace {version[1]} (protocol 1)\n"
    assert output_of("--version", program=SERVER) == f"mazerace-server {version[1]} (protocol 1)\n"
