"""Event files and rosters as organisers type and save them, read by `mazerace event check`."""
import json
import os

import pytest

from programs import ROOT, complaint_of, output_of, run

SAMPLES = ROOT / "tests" / "samples"
NAMES = ["Ida", "Renée", "Jo Wu", "owl_3"]
LIST = "Ida\nRenée\nJo Wu\nowl_3\n"
TABLE = "name,club\nIda,East\nRenée,East\nJo Wu,West\nowl_3,West\n"
ATTACK = "[event]\nname = Cup\nformat = time-attack\ncloses = +2h\n"
HEATS = "[event]\nname = Cup\nformat = heats\nstarts = +1h\n"
KNOCKOUT = "[event]\nname = Cup\nformat = knockout\nroster = names.txt\n"


def understood(path, **options):
    return json.loads(output_of("event", "check", path, "--json", **options))


def refusal(path):
    return complaint_of("event", "check", path)


@pytest.fixture
def write(tmp_path):
    def files(event=KNOCKOUT, roster=LIST, encoding="utf-8"):
        (tmp_path / "names.txt").write_bytes(roster.encode(encoding))
        (tmp_path / "event.ini").write_bytes(event.encode(encoding))
        return tmp_path / "event.ini"
    return files


@pytest.mark.quick
def test_the_sample_and_its_roster_from_a_spreadsheet():
    event = understood(SAMPLES / "evening.ini")
    assert (event["name"], event["roster"]) == ("Café Cup", NAMES)
    assert (event["opens"], event["closes"]) == ("2090-03-01T17:00:00Z", "2090-03-01T19:30:00Z")
    assert (event["settings"]["mazes"], event["settings"]["attempts"]) == (2, 2)
    maze = event["settings"]["settings"]["maze"]
    assert (maze["width"], maze["height"], maze["route_min"]) == (6, 5, maze["route_max"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_files_saved_on_windows(write, encoding):
    text = KNOCKOUT.replace("Cup", "Café – €5").replace("\n", "\r\n")
    event = understood(write(text, TABLE.replace("\n", "\r\n"), encoding))
    assert (event["name"], event["roster"]) == ("Café – €5", NAMES)


@pytest.mark.parametrize("roster", [
    LIST,
    LIST.replace("\n", "\n\n"),
    LIST.replace("\n", ",\n"),
    TABLE.replace(",", "\t"),
    "sep=;\n" + TABLE.replace(",", ";"),
    "sep=;\n" + LIST,
    "# Entries, by seed\n" + LIST + "// more to come, perhaps\n",
    "Those who said yes:\n" + LIST,
    "Entries for the evening cup in March\n\n" + LIST,
    "Full name\n-----\n" + LIST,
    "Players\n" + TABLE,
    "Evening cup\n\nPlayer\n" + LIST,
    "1. Ida\n2. Renée\n3) Jo Wu\n10. owl_3\n",
    "- Ida\n- Renée\n• Jo Wu\n* owl_3\n",
    "#,Name\n1,Ida\n2,Renée\n3,Jo Wu\n4,owl_3\n5,\nTotal,\n",
    TABLE + "Total,4\n",
    LIST + "\nTotal: 4\n",
    "| Name | Club |\n|---|---|\n| Ida | E |\n| Renée | E |\n| Jo Wu | W |\n| owl_3 | W |\n",
    "```\n" + TABLE + "```\n",
    TABLE.replace("West", '"' + "a long, long note\n" * 50 + '"'),
], ids=lambda value: ascii(value)[-40:])
def test_rosters_that_hold_the_same_names(write, roster):
    assert understood(write(roster=roster))["roster"] == NAMES


@pytest.mark.parametrize("roster, names", [
    ("OWL|Ida\nOWL|Jo\n", ["OWL|Ida", "OWL|Jo"]),
    ("name,club\nOWL | Ida,East\nJo,West\n", ["OWL | Ida", "Jo"]),
    ('"Wu, Jo"\n"Ida ""Ace"" Berg"\n', ["Wu, Jo", 'Ida "Ace" Berg']),
    ("name\nWu, Jo\nBerg, Ida\n", ["Wu, Jo", "Berg, Ida"]),
    ("name\nIda\nRunner\nJo\n", ["Ida", "Runner", "Jo"]),
    ("1. FC Owl\n#1fan\nTotal Recall\n", ["1. FC Owl", "#1fan", "Total Recall"]),
])
def test_names_that_look_like_something_else_are_kept(write, roster, names):
    assert understood(write(roster=roster))["roster"] == names


def test_rows_that_are_left_out_are_reported(write):
    event = understood(write(roster=TABLE + ",West\nTotal,4\n"))
    assert "1 row with no name" in event["roster_read_as"]
    assert "the total in row 7" in event["roster_read_as"]


def test_the_column_can_be_named(write):
    path = write(KNOCKOUT + "roster-column = Tag\n", "Name,Tag\nIda,ace\nJo,owl\n")
    assert understood(path)["roster"] == ["ace", "owl"]


@pytest.mark.parametrize("roster, cause", [
    ("Ida\nJo\nRunner\nMax\nSam\n", "row 3: 'Runner' could be a heading or a player"),
    ("Ida,East\nRacer,West\nJo,West\nMax,East\n", "row 2: 'Racer' could be a heading"),
    ("Evening cup\n\n" + LIST, "row 1: 'Evening cup' could be a title or a player"),
    ("name,club\nIda,East\nWu, Jo,West\n", "row 3 has more columns than the heading"),
    ("Ida\nWu, Jo\n", "row 2 has several columns"),
    ("Name,Nickname\nIda,ace\nJo,owl\n", "Say which with roster-column"),
    ("# Entries\nIda\nJo\nIDA\n", "row 4: 'IDA' is the same name as 'Ida' in row 2"),
    ('Ida\n"Jo\nMax\n', "row 2: a quotation mark is never closed"),
    ("Ida\n" + "o" * 5000, "row 2, 'ooo"),
    ("name\n", "it has no names"),
    ("Ida\n", "a knockout takes 2 to 256"),
], ids=lambda value: ascii(value)[-40:])
def test_a_doubtful_roster_is_refused_with_its_row(write, roster, cause):
    assert cause in refusal(write(roster=roster))


def test_an_event_file_as_people_type_it(write):
    event = understood(write(
        "Our heats, second try\n\n[ Event ]\n  Name: “Cup #2”\n  FORMAT = Heats  # for now\n"
        "starts = 2090-01-05 18:00 UTC,\nstarts = 2090-01-05 7pm UTC\ncheck_in = 1.5 min ; short\n"
        f"; {'and so on ' * 100}\npoints = 5, 3 1\n[rules]\nstep ms = 50ms\n"))
    assert event["name"] == "Cup #2"
    assert event["heats"] == ["2090-01-05T18:00:00Z", "2090-01-05T19:00:00Z"]
    plan = event["settings"]
    assert (plan["check_in_s"], plan["points"], plan["settings"]["step_ms"]) == (90, [5, 3, 1], 50)


@pytest.mark.parametrize("text, line, cause", [
    (ATTACK + "atempts = 3", 5, "attempts, same-maze"),
    (ATTACK + "attempts = three", 5, "from 1 to 1000"),
    (ATTACK + "attempts 3", 5, "name = value"),
    (ATTACK + "closes = +3h", 5, "given already, on line 4"),
    (ATTACK + "fog = 3", 5, "belongs under [rules]"),
    (ATTACK + "best-of = 3", 5, "time-attack has no best-of"),
    (ATTACK + "roster = " + "x" * 1000, 5, "a line can have at most"),
    (ATTACK + "invitations = yes", 5, "need a roster"),
    (ATTACK + "roster-column = Tag", 5, "without a roster"),
    (ATTACK + "opens = +3h", 4, "would close at"),
    (ATTACK + "[maze]\nalgorithm = wilsons", 6, "wilson"),
    (ATTACK + "[maze]\nsize = 9x9\npreset = easy", 7, "a preset sets the size"),
    (ATTACK + "[maze]\nroute = 3\nsize = 9x9", 6, "cannot be met"),
    (ATTACK + "[maze]\nseed = 7", 6, "derives from the secret"),
    (ATTACK.replace("time-attack", "league"), 3, "knockout"),
    (HEATS + "points = 10, 8, 9", 5, "the most first"),
    (HEATS + "points = 10 ; 8 ; 6", 5, "a comment or more of the value"),
    (HEATS + "closes = +30m", 4, "before the event closes"),
    (HEATS + "rounds = 3", 5, "both rounds and every"),
    (KNOCKOUT + "best-of = 4", 5, "must be odd"),
    (KNOCKOUT + "qualify = 8", 5, "without a qualifier"),
    (KNOCKOUT.replace("roster", "; roster"), 3, "give one of roster and qualifier"),
], ids=lambda value: ascii(value)[-40:])
def test_a_mistake_is_named_with_its_line(write, text, line, cause):
    complaint = refusal(write(text))
    assert f"event.ini, line {line}: " in complaint and cause in complaint


def test_a_time_without_a_zone_says_which_was_assumed(write):
    path = write(KNOCKOUT + "opens = 2090-07-01 18:00\n")
    done = run("event", "check", path, "--json",
               env={**os.environ, "TZ": "CET-1CEST,M3.5.0,M10.5.0/3"})
    assert json.loads(done.stdout)["opens"] == "2090-07-01T16:00:00Z"
    assert "assumed: CEST, UTC+02:00" in done.stderr
