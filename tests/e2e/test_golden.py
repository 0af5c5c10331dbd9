"""Files of version 1, which every later release must open. They are never made again."""
import shutil

import pytest

import replay_file
from programs import GOLDEN, brisk, json_of, output_of
from quest import Quest
from records import BRISK_RULES, chart_with_id, ranking_on, replay_of, verdict_on, verified
from replay_file import maze_hash, race_outcomes, recorded_outcomes
from wire import DAILY, column

IDENTITY = GOLDEN / "identity-v1.txt"
SERVER_ID, TOKEN = IDENTITY.read_text().split()[2:4]
MAZE = "m1-bt-4x4-golden-5h"
TRIALS = {"id": MAZE, **BRISK_RULES}
OUTCOMES = {
    "solo": {"Ann": ("finished", 1, 380, 8)},
    "race": {"Zoë": ("finished", 2, 180, 6), "Guest": ("forfeited", None, None, 2),
             "Ann": ("finished", 3, 607, 6), "Ace": ("finished", 1, 60, 6)},
    "coop": {"Zoë": ("finished", 1, 10770, 77), "Ann": ("finished", 1, 10770, 0)},
}


def replay_path(mode):
    return GOLDEN / f"replay-v1-{mode}.replay"


def fields_of(mode):
    return replay_file.read(replay_path(mode).read_bytes())


@pytest.mark.parametrize("mode", OUTCOMES)
@pytest.mark.quick
def test_a_replay_gives_the_same_finish(mode):
    report = verdict_on(replay_path(mode))
    players = report["players"]
    assert dict(zip(column(players, "name"), recorded_outcomes(players))) == OUTCOMES[mode]
    assert (report["mode"], report["was_paused"]) == (mode, mode == "coop")


@pytest.mark.parametrize("mode", ["solo", "race"])
def test_the_manual_is_enough_to_check_a_race(mode):
    fields, chart = fields_of(mode), chart_with_id(MAZE)
    assert fields["maze_hash"] == maze_hash(chart)
    assert race_outcomes(fields, chart) == list(OUTCOMES[mode].values())


def test_the_manual_is_enough_to_follow_a_quest():
    fields = fields_of("coop")
    quest, inputs = Quest(chart_with_id(fields["maze"], "--coop")), [*replay_file.inputs(fields)]
    assert {(racer, what) for racer, what, stamp, _ in inputs if not stamp} == {
        (1, "amber"), (1, "violet"), (1, "flare"), (0, "pause"), (0, "resume")}
    place, captures = quest.first_place, 0
    for step in (step for step in inputs if step.stamp):
        assert step.what in quest.ways(place)
        captures += quest.is_fatal(place, step.what)
        place = quest.after(place, step.what)
    assert quest.is_won(place) and step.stamp + 10000 * captures == fields["players"][0]["time_ms"]


def test_an_identity_signs_as_it_always_did(mock_server, start_bot, tmp_path):
    folder = tmp_path / "data" / "mazerace" / "identities"
    folder.mkdir(parents=True)
    shutil.copy(IDENTITY, folder / f"{SERVER_ID}-4x9bh1m6ghztbj3f8ywmssjjpw.identity")
    start_bot(mock_server.address, "--create", "--name", "Zoë")
    _, hello = mock_server.challenge(SERVER_ID, "nonce")
    # Worked out from docs/reference/protocol.md with Python's cryptography package.
    assert hello["key"].hex() == "bcac03b44e988839f9e8a9ce4310b538a77ab22904f91c3beab03e8aca4a7807"
    assert hello["signature"].hex() == (
        "77fc0b87c3abe5808177dc5bfc47c9262e6ed26d2c680858b51a90d1cd35ddb1"
        "45de1ec1c5e4696c125fdefc9f5946540476aae9fd4a6760b0d43a4d7cc1730b")


@pytest.fixture
def old_records(data):
    data.mkdir(parents=True)
    shutil.copyfile(GOLDEN / "records-v1.db", data / "records.db")


@pytest.fixture
def server(old_records, start_server):
    return start_server()


def test_a_database_still_has_its_boards_and_replays(server, connect):
    visitor = connect()
    pages = [visitor.get("board", board=listed["board"])
             for listed in visitor.get("boards")["boards"]]
    assert [(page["board"]["mode"], page["board"]["bots"],
             [(row["name"], row.get("partner"), row["time_ms"]) for row in page["rows"]])
            for page in pages] == [
        ("coop", False, [("Zoë", "Ann", 10770)]),
        ("race", True, [("Ace", None, 60)]),
        ("race", False, [("Zoë", None, 180), ("Ann", None, 607)]),
        ("solo", False, [("Zoë", None, 455)]),
        ("solo", False, [("Zoë", None, 315)]),
        ("solo", True, [("Ace", None, 60)]),
        ("solo", False, [("Zoë", None, 100), ("Ann", None, 380)])]
    assert (pages[3]["board"]["day"], pages[4]["board"]["preset"]) == ("2025-01-15", "easy")
    for leader in (page["rows"][0] for page in pages):
        assert leader["time_ms"] in column(verified(server, leader["run"])["players"], "time_ms")
    for mode in OUTCOMES:
        assert replay_of(server, fields_of(mode)["run"]) == replay_path(mode).read_bytes()


def test_a_database_still_knows_its_players_and_takes_new_runs(server, sign_in, start_bot):
    output_of("identity", "import", IDENTITY)
    history = ["history", server.address, "--name", "Zoë"]
    assert column(json_of(*history), "time_ms") == [10770, 180, 455, 315, 100]
    bot = start_bot(server.address, "--create", "--name", "Zoë", *brisk(seed="golden"))
    assert bot.result()["run"] == json_of(*history)[0]["run"]

    ann = sign_in("Ann").begin_trial(maze={"id": MAZE})
    targets = ann.get("targets")
    assert column(targets["splits"], "best_ms") == [340, 350, 360, 370, 380]
    assert column(targets["ghosts"], "name") == ["Ann", "Zoë"]
    ann.end_trial(late_ms=10)
    assert ranking_on(ann, TRIALS) == [(1, "Ann"), (2, "Zoë")]


def test_an_upgrade_keeps_the_days_maze_and_its_attempts(old_records, start_server, wall_clock,
                                                         dial_to):
    wall_clock.set("2025-01-15 18:00")
    zoe = dial_to(start_server(env=wall_clock.environment)).hello("Zoë", token=TOKEN)
    assert not zoe.run_trial(**DAILY)["ranked"]
    wall_clock.set("2025-01-16 18:00")
    first = zoe.get("board", board={"day": "yesterday", **BRISK_RULES})["maze"]
    assert zoe.get("history")["rows"][0]["maze"] == first
