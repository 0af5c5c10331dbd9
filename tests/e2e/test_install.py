"""The build, installed outside the checkout and packaged."""
import gzip
import os
import re
import shlex
from pathlib import Path

import pytest

import programs
import tmux
from programs import BUILD, output_of, run, wait_for

pytest_plugins = ["tmux"]
pytestmark = pytest.mark.needs("mazerace-manual", "mazerace-server-manual")
PROGRAMS = ["mazerace", "mazerace-server"]
UNIT = "lib/systemd/system/mazerace-server.service"


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    path = tmp_path_factory.mktemp("installed") / "a prefix"
    output_of("--install", BUILD, "--prefix", path, program="cmake")
    return path


@pytest.mark.quick
def test_an_empty_prefix_gets_every_file(prefix):
    found = {str(path.relative_to(prefix)) for path in prefix.rglob("*") if path.is_file()}
    docs = {name for name in found if name.startswith("share/doc/mazerace/")}
    assert "share/doc/mazerace/docs/reference/installing.md" in docs
    assert "No licence has been chosen" in (prefix / "share/doc/mazerace/copyright").read_text()
    assert found - docs == {
        UNIT, "bin/mazerace-ssh", "share/mazerace/server.ini",
        "share/zsh/site-functions/_mazerace",
        *(place.format(program) for program in PROGRAMS for place in
          ["bin/{}", "share/man/man6/{}.6", "share/bash-completion/completions/{}"])}
    for program in PROGRAMS:
        assert re.fullmatch(rf"{program} \d+\.\d+\.\d+ \(protocol \d+\)\n",
                            output_of("--version", program=prefix / "bin" / program))


def test_play_through_a_link_uses_the_installed_server(prefix, solo, tmp_path, monkeypatch):
    link = tmp_path / "game"
    link.symlink_to(prefix / "bin" / "mazerace")
    monkeypatch.setattr(tmux, "CLIENT", link)
    game = solo(*tmux.maze_of("3x2"))
    child = output_of("-P", game.pid, program="pgrep").strip()
    command = output_of("-ww", "-o", "args=", "-p", child, program="ps")
    assert command.startswith(f"{prefix}/bin/mazerace-server ")
    game.finish()
    game.expect("Results")


def manual_of(prefix, program):
    done = run("-man", "-ww", "-Tascii", "-P-cbou", prefix / f"share/man/man6/{program}.6",
               program="groff")
    assert (done.returncode, done.stderr) == (0, "")
    too_wide = [line.strip() for line in done.stdout.splitlines() if len(line) > 80]
    assert [line for line in too_wide if not line.startswith("mazerace ")] == []  # Examples may be.
    return done.stdout


def commands_under(*words):
    return re.findall(r"^  (\w+)  ", output_of(*words, "--help"), re.MULTILINE)


def test_the_manuals_render_and_name_every_command_and_setting(prefix):
    manual = manual_of(prefix, "mazerace")
    commands = commands_under() + [f"event {name}" for name in commands_under("event")]
    assert {"play", "event create"} <= set(commands)
    assert [name for name in commands if f"\nmazerace {name}" not in manual] == []

    manual = manual_of(prefix, "mazerace-server")
    settings = re.findall(r"^;([a-z-]+) = ", (prefix / "share/mazerace/server.ini").read_text(),
                          re.MULTILINE)
    assert "max-rooms" in settings
    assert [name for name in settings if f"--{name}" not in manual] == []


@pytest.mark.parametrize("command, setup", [
    ("bash --norc", "source ~/share/bash-completion/completions/mazerace"),
    ("zsh -f", "bindkey -e; fpath+=(~/share/zsh/site-functions); autoload compinit; compinit -uD"),
], ids=["bash", "zsh"])
def test_tab_completes_commands_flags_and_files(prefix, terminal, monkeypatch, command, setup):
    monkeypatch.setattr(tmux, "CLIENT", "sh")
    shell = terminal("-c", f"PS1='ready> ' exec {command} 2>&1", HOME=prefix, HISTFILE="",
                     PATH=f"{prefix}/bin:{os.environ['PATH']}", INPUTRC=os.devnull)
    (shell.folder / "sprint.ini").touch()
    shell.expect("ready>")
    shell.enter(f"{setup}; PS1=set'up> '")
    shell.expect("setup>")
    for typed, rest in [
        ("mazerace pl", "ay"),
        ("mazerace --vers", "ion"),
        ("mazerace event cr", "eate"),
        ("mazerace join localhost:7337 --fingerp", "rint"),
        ("~/bin/mazerace play --algor", "ithm"),
        ("mazerace event create localhost spr", "int.ini"),
        ("mazerace-server --check-c", "onfig"),
        ("mazerace-server --config spr", "int.ini"),
    ]:
        shell.press("C-u", typed, "Tab")
        shell.expect(f"setup> {typed}{rest}\n")
    shell.press("C-u", "exit 0", "Enter")
    assert shell.wait() == 0


def test_the_commands_of_the_unit_start_and_reload_a_server(prefix, tmp_path, start_server,
                                                            monkeypatch):
    settings = tmp_path / "server.ini"
    settings.write_text((prefix / "share/mazerace/server.ini").read_text())
    unit = (prefix / UNIT).read_text()
    state = "/var/lib/" + re.search("^StateDirectory=(.*)", unit, re.MULTILINE)[1]
    places = {"/etc/mazerace/server.ini": settings, state: tmp_path / "state"}
    start, check, reload = ([places.get(word, word) for word in shlex.split(line)]
                            for line in re.findall(r"^Exec\w+=(.*)", unit, re.MULTILINE))
    assert all(set(places.values()) <= set(command) for command in (start, check))
    monkeypatch.setenv("PATH", f"{prefix}/bin:{os.environ['PATH']}")
    monkeypatch.setattr(programs, "SERVER", start[0])
    server = start_server(*start[1:])
    output_of("admin", server.address, "--token-file", tmp_path / "state/admin.token", "status")

    output_of(*check[1:], program=check[0])
    monkeypatch.setenv("MAINPID", str(server.process.pid))
    output_of(*reload[1:], program=reload[0])
    wait_for(lambda: "reloaded" in server.errors(), server.errors)

    # systemd must not kill a server that is still letting games finish.
    timeout = re.search(r"^TimeoutStopSec=(\d+)$", unit, re.MULTILINE)[1]
    settings.write_text(f"version = 1\n[server]\nshutdown-wait = {timeout}s\n")
    refused = run(*check[1:], program=check[0])
    assert refused.returncode == 1 and "shutdown-wait" in refused.stderr

    # systemd must not start a server for ever with a setting that it refuses.
    span_s, burst, pause_s = (int(re.search(rf"^{key}=(\d+)$", unit, re.MULTILINE)[1])
                              for key in ("StartLimitIntervalSec", "StartLimitBurst", "RestartSec"))
    assert run(*start[1:], program=start[0]).returncode == 1 and 2 * burst * pause_s < span_s


@pytest.mark.skipif(not Path("/etc/debian_version").exists(), reason="needs Debian's libraries")
def test_the_package_has_its_dependencies_and_debians_layout(tmp_path):
    # Named as Ninja's, the build is not made again. Sanitized programs are slow to compress.
    output_of("--config", BUILD / "CPackConfig.cmake", "-B", tmp_path,
              "-D", "CPACK_CMAKE_GENERATOR=Ninja", "-D", "CPACK_DEBIAN_COMPRESSION_TYPE=none",
              program="cpack", umask=0o077, timeout=5 * programs.PATIENCE)
    [package] = tmp_path.glob("mazerace_*.deb")
    depends = output_of("--field", package, "Depends", program="dpkg-deb")
    for library in "c6 uv1 ssl3 sqlite3 msgpack ncursesw inih jansson utf8proc csv".split():
        assert f"lib{library}" in depends
    assert "libsqlite3-0 (>= 3.35)" in depends
    assert "libmicrohttpd" in depends and "libwslay" in depends
    listing = [line.split() for line in output_of("-c", package, program="dpkg-deb").splitlines()]
    for mode, owner, *_, name in listing:
        runs = name.startswith("./usr/bin/")
        assert (owner, mode) == ("root/root", "drwxr-xr-x" if name.endswith("/") else
                                 "-rwxr-xr-x" if runs else "-rw-r--r--"), name

    root = tmp_path / "root"
    output_of("--raw-extract", package, root, program="dpkg-deb")
    assert (root / "DEBIAN/conffiles").read_text() == "/etc/mazerace/server.ini\n"
    assert "[limits]" in (root / "etc/mazerace/server.ini").read_text()
    assert os.listdir(root / "usr/share/zsh") == ["vendor-completions"]
    for program in PROGRAMS:
        assert b".TH" in gzip.decompress((root / f"usr/share/man/man6/{program}.6.gz").read_bytes())
