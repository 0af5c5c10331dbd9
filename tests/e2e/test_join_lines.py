"""A server, a room and an event all give the same line to join by."""
import pytest

from events import ini
from programs import output_of
from tmux import terminal_fixture  # noqa: F401 (fixtures)

advertised = pytest.mark.server("--advertise", "maze.example.org:443")


def event_line(server, data, tmp_path):
    path = tmp_path / "cup.ini"
    path.write_text(ini(event={"name": "Cup", "format": "time-attack", "closes": "+2h"}))
    return output_of("event", "create", server.address, path, "--token-file",
                     data / "admin.token").splitlines()[-1].split()


@advertised
def test_an_events_line_is_the_servers(server, data, tmp_path):
    servers, events = server.line().split(), event_line(server, data, tmp_path)
    assert servers[:4] == ["mazerace", "join", "maze.example.org:443", "--fingerprint"]
    assert events[:3] + events[5:] == servers and events[3] == "--event"


@advertised
def test_a_rooms_line_is_the_servers(server, terminal):
    fingerprint = server.line().split()[-1]
    game = terminal("join", server.address, "--create")
    game.expect(f"mazerace join maze.example.org:443 --room {game.room_code()} \\\n",
                f"--fingerprint {fingerprint}\n")


@pytest.mark.server("--advertise", "x;reboot")
def test_a_line_takes_nothing_from_a_server_that_a_shell_would_run(server, data, tmp_path):
    assert event_line(server, data, tmp_path)[2] == server.address
