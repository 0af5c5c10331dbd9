"""Help, exit statuses, and `mazerace play` with no terminal."""
import os
import re
import signal
import subprocess

import pytest

from programs import CLIENT, PATIENCE, SERVER, address_of, brisk, is_running, run, wait_for


def helps_under(*words):
    done = run(*words, "--help")
    yield " ".join(["mazerace", *words]), done
    for part in re.findall(r"^  (\w+)  ", done.stdout.partition("\nCommands:")[2], re.MULTILINE):
        yield from helps_under(*words, part)


@pytest.mark.quick
def test_every_command_has_help_with_an_example():
    helps = dict(helps_under()) | {"mazerace-server": run("--help", program=SERVER)}
    assert set(helps) >= {f"mazerace {command}" for command in (
        "play", "join", "watch", "bot", "maze", "board", "history", "stats", "splits",
        "ratings", "replay get",
        "replay verify", "replay watch", "identity list", "identity export", "identity import",
        "admin", "event check", "event create", "event show", "event close", "event verify")}
    for name, done in helps.items():
        assert (done.returncode, done.stderr) == (0, "")
        assert done.stdout.startswith(f"Usage: {name} ")
        assert re.search(rf"^Examples?:\n  {name}\b", done.stdout, re.MULTILINE), done.stdout


@pytest.mark.parametrize("words, cause", [
    ("", "Usage"),
    ("fly", "fly"),
    ("play --wings", "--wings"),
    ("play --bots", "--bots"),
    ("play --bots 64", "--bots"),
    ("play --step-ms 9", "--step-ms"),
    ("play --step-ms fast", "--step-ms"),
    ("play --size 257x2", "256"),
    ("play --size 8", "20x12"),
    ("play --algorithm magic", "backtracker"),
    ("play --id nonsense", "ID"),
    ("join {server} --controls mind", "step"),
    ("bot --create", "SERVER"),
    ("bot {server}", "--room"),
    ("bot {server} --create --room K7F3XD", "--room"),
    ("bot {server} --room K7F3XD --fog 3", "--create"),
    ("bot {server} --room K7", "six"),
    ("bot {server} --create --strategy luck", "wall-follower"),
    ("bot {server} --create --name " + "x" * 21, "20"),
    ("bot 127.0.0.1:65536 --create", "port"),
    ("bot [::1 --create", "[IPV6]:PORT"),
    ("watch {server}", "--room"),
    ("play --mode solo --bots 2", "one player"),
    ("play --daily --mode race", "solo"),
    ("play --daily --size 9x9", "daily"),
    ("board {server}", "--preset"),
    ("board {server} --daily --preset easy", "one of"),
    ("board {server} --day 2025-02-30", "YYYY-MM-DD"),
    ("board {server} --daily --format xml", "csv"),
    ("board {server} --daily --limit 101", "100"),
    ("board {server} --daily --all --page 2", "--all"),
    ("history {server} --page 0", "--page"),
    ("splits {server} --preset easy --name Ann --mode race", "solo"),
    ("replay", "verify"),
    ("replay get {server}", "RUN"),
    ("identity import", "FILE"),
])
def test_wrong_usage_of_the_client_is_status_2_and_named(unused_port, words, cause):
    done = run(*words.format(server=address_of(unused_port)).split())
    assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr


@pytest.mark.parametrize("words, cause", [
    ("--wings", "--wings"),
    ("--listen 127.0.0.1:0 --public", "not both"),
    ("--listen 127.0.0.1:0 --port 1", "--port"),
    ("--listen 127.0.0.1:port", "port"),
    ("--port 0 --grace forever", "--grace"),
    ("--port 0 stray", "stray"),
    ("--port 0 --keep-replays lots", "500M"),
])
def test_wrong_usage_of_the_server_is_status_2_and_named(words, cause):
    done = run(*words.split(), program=SERVER)
    assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr


def test_joining_needs_a_terminal(server):
    done = run("join", server.address)
    assert done.returncode == 1 and "terminal" in done.stderr


@pytest.mark.parametrize("options, racers", [
    ([], 4), (["--bots", 0], 1), (["--bots", 63], 64), (["--password", "sesame"], 4),
], ids=str)
def test_play_with_no_terminal_prints_results(options, racers):
    # The server shares the pipe of standard error, so `run` also waits for it to end.
    done = run("play", *brisk(), *options)
    assert done.returncode == 0, done.stderr
    rows = re.findall(r"^ ?(\d+)  .* bot +(\d+:\d\d\.\d{3}) ", done.stdout, re.MULTILINE)
    assert "\nResults\n" in done.stdout and len(rows) == racers
    assert rows[0] == ("1", re.search(r"^Par +(\S+)", done.stdout, re.MULTILINE)[1])


@pytest.mark.parametrize("stream", [0, 1, 2], ids=["input", "output", "error"])
def test_a_closed_standard_stream_does_no_harm(stream):
    assert run("play", *brisk(2), preexec_fn=lambda: os.close(stream)).returncode == 0


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL], ids=lambda how: how.name)
def test_play_leaves_no_server_behind_when_it_is_stopped(start_client, how):
    play = start_client("play", *brisk(12, step_ms=1000))
    play.wait_for_line("Go!")
    server, = play.children()
    assert is_running(server)
    assert play.stop(how) != 0
    wait_for(lambda: not is_running(server), "the server to stop")


def test_play_checks_controls_even_with_no_terminal():
    done = run("play", *brisk(), "--controls", "mind")
    assert done.returncode == 2 and "run or step" in done.stderr


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_results_that_cannot_be_written_are_a_failure(server):
    command = [CLIENT, "bot", server.address, "--create", "--json", *map(str, brisk())]
    with open("/dev/full", "w") as full:
        assert subprocess.run(command, stdout=full, timeout=PATIENCE).returncode == 1


@pytest.mark.parametrize("words", [
    ["bot", "SERVER", "--create", "--json", *brisk()],
    ["board", "SERVER", "--daily"],
    ["board", "SERVER", "--daily", "--format", "csv"],
    ["event", "list", "SERVER", "--json"],
    ["maze", "--size", "200x200"],
    ["--help"],
], ids=lambda words: " ".join(map(str, words[:5])))
def test_a_reader_that_leaves_early_is_no_failure(server, words):
    reader, writer = os.pipe()
    os.close(reader)
    command = [CLIENT, *(server.address if word == "SERVER" else str(word) for word in words)]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, text=True,
                          timeout=PATIENCE, restore_signals=False)
    os.close(writer)
    assert done.returncode == 0
    assert [line for line in done.stderr.splitlines() if "the certificate of" not in line] == []
