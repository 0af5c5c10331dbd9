"""Claiming a name, keeping it from others, and carrying it to another machine."""
import json
import os
import stat

import msgpack
import pytest

from programs import brisk, complaint_of, json_of, output_of, run
from records import ranking_on
from wire import BRISK, column, token_for


@pytest.fixture
def identities(tmp_path):
    return tmp_path / "data" / "mazerace" / "identities"


@pytest.fixture
def laptop(tmp_path):
    """The environment of another machine."""
    return {**os.environ, "XDG_DATA_HOME": str(tmp_path / "laptop")}


def game_of(name, server):
    return ["bot", server.address, "--create", "--json", "--name", name, *brisk(2)]


def play_as(name, server, **options):
    return json.loads(output_of(*game_of(name, server), **options).splitlines()[-1])


def server_id_and_token():
    return output_of("identity", "export").split()[2:4]


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.quick
def test_the_first_use_claims_a_name_and_a_second_claimant_is_told(server, identities, laptop):
    assert play_as("Ann", server, umask=0)["guest"] is False
    assert [mode_of(file) for file in identities.iterdir()] == [0o600]
    complaint = complaint_of(*game_of("ann", server), env=laptop)
    assert "'ann' is taken" in complaint and "mazerace identity" in complaint
    assert json_of("identity", "list", env=laptop) == []
    again = play_as("ANN", server)
    assert (again["name"], again["guest"]) == ("Ann", False)


def test_the_token_is_never_sent_and_no_server_file_has_it(server, start_proxy, data):
    proxy = start_proxy(server)
    assert [play_as("Ann", proxy)["guest"] for _ in range(2)] == [False, False]
    assert json_of("history", proxy.address, "--name", "Ann")
    token = server_id_and_token()[1].encode()
    keys = {message[1]["key"] for message in proxy.messages if message[0] == "hello"}
    kept = b"".join(file.read_bytes() for file in data.iterdir()) + server.errors().encode()
    assert len(keys) == 1 and b"Ann" in kept
    assert token not in msgpack.packb(proxy.messages) + kept and keys.pop() not in kept
    assert {mode_of(file) for file in data.iterdir()} == {0o600}


def test_a_server_that_poses_as_another_gets_nothing_to_use(server, dial, mock_server, start_bot):
    play_as("Ann", server)
    server_id, token = server_id_and_token()
    start_bot(mock_server.address, "--create", "--name", "Ann")
    caller, hello = mock_server.challenge(server_id, dial().knock()["nonce"])
    assert token.encode() not in caller.received
    impostor = dial()
    assert impostor.knock()["server"] == server_id
    impostor.send("hello", hello)
    assert impostor.last_words() == "bad_identity"

    start_bot(mock_server.address, "--create", "--name", "Ann")
    assert mock_server.challenge("0" * 26, "nonce")[1]["key"] != hello["key"]


def test_a_server_id_cannot_steer_where_a_file_is_written(mock_server, start_bot, tmp_path):
    start_bot(mock_server.address, "--create", "--name", "Ann")
    assert "key" not in mock_server.challenge("../../" + "a" * 20, "nonce")[1]
    assert list(tmp_path.rglob("*.identity")) == []


@pytest.mark.parametrize("knocks", [True, False])
def test_a_recorded_hello_cannot_be_replayed(server, start_proxy, dial, knocks):
    proxy = start_proxy(server)
    play_as("Ann", proxy)
    hello, = (message for message in proxy.messages if message[0] == "hello")
    listener = dial()
    if knocks:
        listener.knock()
    listener.send(*hello)
    assert listener.last_words() == "bad_identity"


def test_a_name_survives_a_restart_on_another_port(start_server, laptop, tmp_path):
    first = start_server()
    play_as("Ann", first)
    assert first.stop() == 0
    stranger = start_server("--data", tmp_path / "stranger", listen=first.address)
    moved = start_server()
    assert play_as("Ann", stranger)["guest"] is play_as("Ann", moved)["guest"] is False
    assert "taken" in complaint_of(*game_of("Ann", moved), env=laptop)
    assert len(json_of("history", moved.address, "--name", "Ann")) == 2
    assert len(set(column(json_of("identity", "list"), "server"))) == 2


def test_names_that_look_alike_are_one_name(sign_in, dial):
    def visit_as_owner(name):
        owner = dial().hello(name, token=token_for("Zoë"))
        owner.send("bye")
        assert owner.receive() is None
        return owner.welcome["name"]

    claimed = visit_as_owner("Zo\u00eb B")
    for twin in ["ZO\u00cb b", "Zoe\u0308 B", "Zo\u200b\u00eb B", "Zo\u00ad\u00eb B\ufe0f",
                 "Zoe\u200d\u0308 B", "\uff3ao\u00eb\u00a0B", " Zo\u00eb \u2060 B\u3164"]:
        for proof in {}, {"token": token_for("a rival")}:
            rival = dial()
            rival.send("hello", {"version": 1, "name": twin, **proof})
            assert rival.last_words() == "name_taken", ascii(twin)
        assert visit_as_owner(twin) == claimed
    assert sign_in("Zoe B").welcome["guest"] is False


def test_a_default_name_that_is_taken_gives_a_guest_and_claims_nothing(sign_in, connect):
    sign_in("Ann")
    second = connect("ann", any_name=True, token=token_for("another Ann"))
    assert (second.welcome["name"], second.welcome["guest"]) == ("ann 2", True)
    assert "taken" in second.welcome["why_guest"]
    assert second.refusal("get_history", {"name": "ann 2"}) == "no_such_player"


@pytest.mark.parametrize("hello", [{}, {"name": "Ann"}, {"name": "Guest 7", "token": "x" * 16}],
                         ids=str)
def test_a_guest_plays_unranked(connect, hello):
    guest = connect(**hello)
    results = guest.run_trial()
    own, = results["racers"]
    assert guest.welcome["guest"] and own["guest"] and "rank" not in own
    assert ranking_on(guest, results["board"]) == []
    assert guest.get("replay", run=results["run"])["bytes"]
    assert guest.refusal("get_history") == "no_such_player"


def test_a_name_cannot_be_claimed_from_under_a_guest(connect, dial):
    connect("Ann")
    claimant = dial()
    claimant.send("hello", {"version": 1, "name": "Ann", "token": token_for("Ann")})
    assert claimant.last_words() == "name_taken"


@pytest.mark.parametrize("proof", [
    {"token": "too short"}, {"key": bytes(32)}, {"key": bytes(32), "signature": b"\1" * 64},
], ids=["short token", "no signature", "false signature"])
def test_a_bad_proof_is_refused(dial, proof):
    claimant = dial()
    claimant.knock()
    claimant.send("hello", {"version": 1, "name": "Ann", **proof})
    assert claimant.last_words() == "bad_identity"


def test_a_simple_client_can_show_its_token_instead_of_signing(server, connect, data):
    play_as("Ann", server)
    token = server_id_and_token()[1]
    assert connect("Ann", token=token).get("history")["total"] == 1
    assert connect("Bob", token="a token of Bob's own").welcome["guest"] is False
    assert not any(b"Bob's own" in file.read_bytes() for file in data.iterdir())


def test_messages_right_behind_hello_are_taken_in_order(dial):
    ann = dial()
    ann.socket.sendall(b"".join(map(msgpack.packb, [
        ["hello", {"version": 1, "name": "Ann", "token": token_for("Ann")}], ["ping", {"id": 1}],
        ["create", {**BRISK, "players": 1}], ["ready", {"ready": True}]])))
    ann.expect("go")
    assert [message[0] for message in ann.history[:3]] == ["welcome", "pong", "room"]
    ann.finish()
    assert ann.expect("results")["racers"][0]["rank"] == 1


def test_of_claimants_at_the_same_moment_one_wins(dial):
    claimants = [dial() for _ in range(8)]
    for number, claimant in enumerate(claimants):
        claimant.send("hello", {"version": 1, "name": "Ann", "token": token_for(number)})
    answers = [claimant.receive()[1] for claimant in claimants]
    assert column(answers, "guest").count(False) == 1
    assert column(answers, "code").count("name_taken") == 7


def test_first_uses_at_once_on_one_machine_share_a_token(server, start_bot, identities):
    bots = [start_bot(server.address, "--create", "--name", "Ann", *brisk(2)) for _ in range(4)]
    assert [bot.result()["guest"] for bot in bots] == [False] * 4
    assert len(list(identities.iterdir())) == 1 and play_as("Ann", server)["guest"] is False


def test_with_nowhere_to_keep_a_token_nothing_is_claimed(server, identities, laptop):
    identities.write_text("a file in the place of the folder")
    done = run(*game_of("Ann", server))
    assert done.returncode == 0 and "guest" in done.stderr and str(identities) in done.stderr
    assert play_as("Ann", server, env=laptop)["guest"] is False


@pytest.mark.parametrize("damage", [b"", b"\0\xff" * 9, b"mazerace-identity 1 abc"], ids=repr)
def test_a_damaged_identity_is_named_left_alone_and_mended_by_import(server, identities, tmp_path,
                                                                     damage):
    play_as("Ann", server)
    file, = identities.iterdir()
    output_of("identity", "export", "-o", tmp_path / "backup")
    file.write_bytes(damage)
    assert file.name in complaint_of(*game_of("Ann", server)) and file.read_bytes() == damage
    output_of("identity", "import", tmp_path / "backup")
    assert play_as("Ann", server)["guest"] is False


def test_one_damaged_identity_does_not_hold_back_the_others(server, identities):
    play_as("Ann", server)
    (identities / "broken.identity").touch()
    done = run("identity", "export")
    assert done.returncode == 1 and "broken.identity" in done.stderr
    assert done.stdout.endswith(" Ann\n")


def test_an_identity_can_be_carried_to_another_machine(server, laptop, tmp_path):
    for name in "Zoë B", "Bob":
        play_as(name, server)
    carried = tmp_path / "names.txt"
    carried.write_text("an older file that anyone can read")
    output_of("identity", "export", "--name", "zoë b", "-o", carried)
    assert mode_of(carried) == 0o600
    assert "Zoë B" in output_of("identity", "import", carried, env=laptop)
    assert [mode_of(file) for file in (tmp_path / "laptop").rglob("*.identity")] == [0o600]
    assert play_as("Zoë B", server, env=laptop)["guest"] is False
    assert "taken" in complaint_of(*game_of("Bob", server), env=laptop)
    assert carried.read_text().split()[3] not in output_of("identity", "list")


def test_an_export_does_not_replace_a_link_or_a_pipe(server, tmp_path, cleanup):
    play_as("Ann", server)
    link, target = tmp_path / "link", tmp_path / "target"
    target.touch()
    link.symlink_to(target)
    output_of("identity", "export", "-o", link)
    assert link.is_symlink() and target.read_text().endswith(" Ann\n") and mode_of(target) == 0o600

    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    cleanup.callback(os.close, reader)
    output_of("identity", "export", "-o", pipe)
    assert pipe.is_fifo() and os.read(reader, 4096).endswith(b" Ann\n")


LINE = f"mazerace-identity 1 {'a' * 26} {'b' * 26} localhost:7337 Zoë B\n"


@pytest.mark.parametrize("saved", [
    LINE.replace("\n", "\r\n").encode("utf-16"), LINE.encode("utf-8-sig"), LINE.encode("cp1252"),
    f"My names:\n\n> {LINE[:-1]}  ".encode(), LINE.replace(" ", "\u00a0").encode(),
], ids=["utf-16", "byte order mark", "windows", "quoted in a mail", "from a web page"])
def test_import_reads_a_line_however_it_was_saved(tmp_path, saved):
    (tmp_path / "names").write_bytes(saved)
    output_of("identity", "import", tmp_path / "names")
    assert output_of("identity", "export") == LINE


@pytest.mark.parametrize("text, cause", [
    ("hello\n", "no identity"), (LINE + LINE[:60], "line 2"),
    (LINE.replace(" 1 ", " 2 "), "upgrade"),
], ids=["none", "cut", "newer"])
def test_a_bad_import_takes_in_nothing(tmp_path, text, cause):
    (tmp_path / "names").write_text(text)
    assert cause in complaint_of("identity", "import", tmp_path / "names")
    assert json_of("identity", "list") == []


def test_import_loses_no_token_unless_told_to(tmp_path):
    other = LINE.replace("bbb", "ccc")
    (tmp_path / "first").write_text(LINE)
    (tmp_path / "second").write_text(other)
    output_of("identity", "import", tmp_path / "first")
    assert "--replace" in complaint_of("identity", "import", tmp_path / "second")
    assert output_of("identity", "export") == LINE
    output_of("identity", "import", tmp_path / "second", "--replace")
    assert output_of("identity", "export") == other
