"""A server short of disk, descriptors or connections: it tells its host, and loses nothing."""
import resource
import signal
from contextlib import contextmanager
from pathlib import Path

import pytest

from programs import CLIENT, SERVER, json_of, output_of, run, wait_for
from records import BRISK_RULES, ranking_on
from web import fetch, metrics_of
from wire import DAILY, column, token_for

pytestmark = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs prlimit")

# Puts a copy of the folder $1 on a small file system of its own, fills that, and runs a program.
ON_FULL_DISK = """cp -a "$1" "$1.kept" && mount -t tmpfs -o size=2m tmpfs "$1" &&
    cp -a "$1.kept/." "$1" && { cat /dev/zero > "$1/filler" 2>/dev/null; shift; exec "$@"; }"""


@pytest.fixture
def on_full_disk(tmp_path):
    """The arguments of `unshare` that run a program with its data on a disk that is really full."""
    if run("-rm", "mount", "-t", "tmpfs", "tmpfs", tmp_path, program="unshare").returncode:
        pytest.skip("needs mount namespaces")
    (tmp_path / "data").mkdir(exist_ok=True)
    return ["-rm", "sh", "-c", ON_FULL_DISK, "sh", tmp_path / "data"]


@contextmanager
def failing_disk(server, data):
    usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    full = (data / "records.db-wal").stat().st_size, usual[1]
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, full)
    yield
    if server.process.poll() is None:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)


def health(server):
    reply = fetch(server, "/healthz")
    assert reply.status == 200
    return reply.body.decode()


def warnings_of(server, data):
    return json_of("admin", server.address, "--token-file", data / "admin.token",
                   "status")["warnings"]


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_a_stop_saves_the_result_that_the_disk_had_refused(host, how):
    event, ann = host.create(), host.sign_in("Ann")
    with failing_disk(host.server, host.data):
        assert "disk" in event.play({ann: 0})["unsaved"]
    assert host.server.stop(how) == 0
    host.start()
    assert event.standings("total_ms") == [("Ann", ann.stamp)]


def test_a_stop_that_cannot_save_an_event_says_so_and_fails(host):
    event, ann = host.create(), host.sign_in("Ann")
    with failing_disk(host.server, host.data):
        event.play({ann: 0})
        assert host.server.stop() == 1
    assert f"of the event {event.id} (Cup) were not saved" in host.server.errors()
    assert "results are lost" in host.server.errors()


def test_a_failed_save_shows_until_one_succeeds(web_server, sign_in_to, data):
    ann = sign_in_to(web_server, "Ann")
    ann.run_trial()
    assert (health(web_server), warnings_of(web_server, data)) == ("ok\n", "none")
    with failing_disk(web_server, data):
        ann.run_trial()
        assert "the last save failed" in health(web_server)
        assert "the last save failed" in warnings_of(web_server, data)
        assert metrics_of(web_server)['warning{kind="store_failing"}'] == 1
    ann.run_trial()
    assert (health(web_server), warnings_of(web_server, data)) == ("ok\n", "none")


def test_a_daily_attempt_counts_if_the_disk_has_recovered_by_its_end(server, sign_in, data):
    ann, bob = sign_in("Ann"), sign_in("Bob")
    with failing_disk(server, data):
        assert bob.run_trial(**DAILY)["unsaved"]
        ann.begin_trial(**DAILY).get("history")  # The store has dealt with her start by now.
    assert ann.end_trial()["ranked"] and not ann.run_trial(**DAILY)["ranked"]
    assert bob.run_trial(late_ms=20, **DAILY)["ranked"]
    assert ranking_on(ann, {"day": "today", **BRISK_RULES}) == [(1, "Ann"), (2, "Bob")]


def test_a_server_starts_on_a_full_disk_and_saves_once_there_is_room(
        server, start_server, sign_in_to, on_full_disk, data):
    before = sign_in_to(server, "Ann").run_trial()
    assert server.stop() == 0
    server = start_server(*on_full_disk, SERVER, "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0",
                          program="unshare", listen=None)
    ann = sign_in_to(server, "Ann")
    assert "disk is full" in health(server) and "disk is full" in warnings_of(server, data)
    assert "disk is full" in server.errors()
    assert not ann.welcome["guest"] and "disk" in ann.run_trial()["unsaved"]

    Path(f"/proc/{server.process.pid}/root{on_full_disk[-1]}/filler").unlink()
    after = ann.run_trial()
    assert column(ann.get("history")["rows"], "run") == [after["run"], before["run"]]
    assert "backup is on" in output_of("admin", server.address, "--token-file",
                                       data / "admin.token", "backup")
    wait_for(lambda: health(server) == "ok\n", "the warning to end")


def test_the_server_of_play_starts_on_a_full_disk(on_full_disk, tmp_path):
    first = run(*on_full_disk, CLIENT, "board", "local", "--daily", program="unshare")
    assert "keeps no records" in first.stderr
    (tmp_path / "data.kept").rmdir()
    board = output_of("board", "local", "--daily")
    assert output_of(*on_full_disk, CLIENT, "board", "local", "--daily", program="unshare") == board


@pytest.mark.server("--max-connections", 2)
def test_a_full_server_says_so_and_lets_only_admins_in(web_server, dial_to, sign_in_to, data):
    def turned_away(**hello):
        caller = dial_to(web_server)
        caller.send("hello", {"version": 1, **hello})
        return caller.last_words()

    sign_in_to(web_server, "Ann")
    output_of("admin", web_server.address, "--token-file", data / "admin.token",
              "grant", "Ann", "admin")
    wait_for(lambda: health(web_server) == "ok\n", "the admin to have left")
    sign_in_to(web_server, "Bob")
    assert turned_away(name="Cy", token=token_for("Cy")) == "server_full"
    assert turned_away(name="Ann", token=token_for("not Ann"), any_name=True) == "server_full"
    assert turned_away(admin_token="a wrong guess") == "wrong_token"
    assert web_server.errors().count("the server is full") == 1
    assert "the server is full" in health(web_server)
    assert "the server is full" in warnings_of(web_server, data)
    assert sign_in_to(web_server, "Ann").welcome["role"] == "admin"


def test_with_no_descriptors_left_the_host_is_told_and_can_get_in(web_server, dial_to, data):
    pid = web_server.process.pid
    ann = dial_to(web_server).hello()
    usual = resource.prlimit(pid, resource.RLIMIT_NOFILE)
    in_use = {int(path.name) for path in Path(f"/proc/{pid}/fd").iterdir()}
    first_free = min(set(range(len(in_use) + 1)) - in_use)
    resource.prlimit(pid, resource.RLIMIT_NOFILE, (first_free, usual[1]))
    wait_for(lambda: "no file descriptors" in web_server.errors(), web_server.errors)
    assert "no file descriptors" in warnings_of(web_server, data)
    assert "no file descriptors" in health(web_server)
    assert ann.run_trial()["run"]

    resource.prlimit(pid, resource.RLIMIT_NOFILE, usual)
    wait_for(lambda: health(web_server) == "ok\n", "the warning to end")
    assert dial_to(web_server).hello("Bob").welcome["name"] == "Bob"
