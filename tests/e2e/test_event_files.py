"""Event files and rosters as organisers type and save them, read by `mazerace event check`."""
import datetime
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
    ('name,notes\nAnn,"my rig:\n# 1 keyboard"\nBob,none\nCy,none\nDee,"hi, all"\nEve,none\n',
     ["Ann", "Bob", "Cy", "Dee", "Eve"]),
    ('name;notes\nAnn;"a\n-----\n// b\n```"\n# and, "perhaps\nBob;"c"\n', ["Ann", "Bob"]),
    ('name,a,b\nAnn,"x\ny",27" screen\nBob,,\n', ["Ann", "Bob"]),
    ('Ann\n-_-\n"# 1 fan"\n', ["Ann", "-_-", "# 1 fan"]),
    ("place,name\n1,'@ann\n2,\"'=a;'-b\"\n3,'Tis I\n4,'-'\n", ["@ann", "=a;-b", "'Tis I", "'-'"]),
    ("Username\n@ann.b\nDJ@work.exe\nCy\n", ["@ann.b", "DJ@work.exe", "Cy"]),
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
    ('name,notes\nAnn,"my rig\nBob,none\nDee,"hi, all"\nEve,none\n', "row 2: a quotation mark"),
    ("Time,Username\n1,ann@example.org\n2,a.very.long.address@example.org\n",
     "the column 'Username' holds e-mail addresses"),
    ("ann@example.org\nbob@example.org\n", "holds e-mail addresses"),
    ("Name,Seed\nAnn,2\nBob,1\nCy,2\n", "row 4, seed '2': give each seed once"),
    ("Name,Seed\nAnn,top\nBob,2\n", "row 2, seed 'top'"),
    ("Name,Seed\nAnn,2100\nBob,1900\n", "row 2, seed '2100'"),
    ("Ida\n", "a knockout takes 2 to 256"),
], ids=lambda value: ascii(value)[-40:])
def test_a_doubtful_roster_is_refused_with_its_row(write, roster, cause):
    assert cause in refusal(write(roster=roster))


def test_every_bad_row_is_reported(write):
    complaint = refusal(write(roster=f"name,club\nIda,E\n{'o' * 30},E\nIDA,W\nWu, Jo,W\nMax,W\n"))
    for part in "row 3, 'ooo", "row 4: 'IDA'", "row 5 has more columns", "3 bad rows":
        assert part in complaint


def test_a_row_of_a_table_that_starts_like_a_comment_is_not_dropped_in_silence(write):
    done = run("event", "check", write(roster=TABLE + "# 1 fan,West\n"))
    assert done.returncode == 0 and "row 6 was skipped as a comment" in done.stderr


@pytest.mark.parametrize("roster, names", [
    ("Name,Seed\nAnn,2\nBob,1\n", ["Bob", "Ann"]),
    ("Seed #;Player\n;Ann\n10;Bob\n;Cy\n#9;Dee\n1.0;Eve\n", ["Eve", "Dee", "Bob", "Ann", "Cy"]),
    ("Name,Seed\nAnn,２\nBob,１\n", ["Bob", "Ann"]),
    ("Name,Seed\nAnn,1\nBob,1\nCy,n/a\n", ["Ann", "Bob", "Cy"]),
])
def test_a_column_of_seeds_orders_a_knockout_and_no_other_format(write, roster, names):
    assert understood(write(roster=roster))["roster"] == names
    assert understood(write(ATTACK + "roster = names.txt", roster))["roster"] == sorted(names)


def test_addresses_are_names_if_their_column_is_named(write):
    path = write(KNOCKOUT + "roster-column = Username", "Username\na@example.org\nb@example.org\n")
    assert understood(path)["roster"] == ["a@example.org", "b@example.org"]


def test_an_unknown_heading_is_shown_with_its_remedy(write):
    shown = output_of("event", "check", write(roster="Nom\n" + LIST))
    assert "1  Nom\n" in shown and "roster-column = Nom\n" in shown
    path = write(KNOCKOUT + "roster-column = Nom\n", "Nom\n" + LIST)
    assert understood(path)["roster"] == NAMES
    assert "roster-column" not in output_of("event", "check", path)


def test_create_shows_the_first_entrants(host):
    path = host.event_file(roster=["IGN", *NAMES, "Max", "Sam"])
    shown = output_of("event", "create", host.address, path, *host.token_file)
    for part in "1  IGN\n", "5  owl_3\n", "and 2 more", "roster-column = IGN":
        assert part in shown


@pytest.mark.parametrize("encoding, names", [
    ("cp1251", ["Анна", "Борис"]), ("shift_jis", ["太郎", "花子"]), ("cp1255", ["דנה", "נועם"])])
def test_a_roster_in_another_encoding_gets_a_warning_until_that_is_named(write, encoding, names):
    roster = "\n".join(names)
    assert "roster-encoding" in run("event", "check", write(KNOCKOUT, roster, encoding)).stderr
    done = run("event", "check", "--json",
               write(KNOCKOUT + f"roster-encoding = {encoding}", roster, encoding))
    assert (json.loads(done.stdout)["roster"], done.stderr) == (names, "")


def test_a_warning_says_how_each_file_was_read(write):
    assert run("event", "check", write()).stderr == ""
    warnings = run("event", "check", write(KNOCKOUT + "; é", encoding="cp1252")).stderr
    for name in "event.ini", "names.txt":
        assert f"{name} is not UTF-8, so it was read as Windows-1252" in warnings
    assert "cannot be read as 'klingon'" in refusal(write(KNOCKOUT + "roster-encoding = klingon"))


@pytest.mark.parametrize("typed, name", [
    ('"Cup ; the final"', "Cup ; the final"),
    ("“Cup # 2 ; final”  ; the \"big\" one", "Cup # 2 ; final"),
    ("'Bo's cup ; final' # ours", "Bo's cup ; final"),
    ("'Tis the cup ; Bo's idea", "'Tis the cup"),
    ("'Cafe\u0301'", "Café"),
    ('"Cup" of a=b: c;d', '"Cup" of a=b: c;d'),
    ("Cup ; " + "and so on " * 100, "Cup"),
], ids=lambda value: ascii(value)[:40])
def test_quotes_keep_a_value_whole(write, typed, name):
    assert understood(write(ATTACK.replace("Cup", typed)))["name"] == name


@pytest.mark.parametrize("starts, heats", [
    (", ".join(f"2090-03-{day} 18:00 +01:00" for day in range(10, 22)),
     [f"03-{day}T17:00" for day in range(10, 22)]),
    ("2090-03-05 19:00, 19:10", ["03-05T18:00", "03-05T18:10"]),
    ("2090-03-05 19:00 America/Lima, 7:10pm", ["03-06T00:00", "03-06T00:10"]),
    ("2090-03-05 19:00, 19:10, 19:20 UTC", ["03-05T19:00", "03-05T19:10", "03-05T19:20"]),
    ("March 5, 2090, 19:00, March 6, 2090, 19:00", ["03-05T18:00", "03-06T18:00"]),
    ("2090-03-05, 2090-03-06", ["03-04T23:00", "03-05T23:00"]),
    ("2090-03-18 18:00 Europe/Paris\nevery = 7d\nrounds = 3",
     ["03-18T17:00", "03-25T17:00", "04-01T16:00"]),
    ("2090-03-25 18:00\nevery = 1 day\nrounds = 2", ["03-25T17:00", "03-26T16:00"]),
    ("2090-03-25 18:00\nevery = 24h\nrounds = 2", ["03-25T17:00", "03-26T17:00"]),
    ("2090-03-25 18:00 +01:00\nevery = 1w\nrounds = 2", ["03-25T17:00", "04-01T17:00"]),
], ids=lambda value: ascii(value)[-40:])
def test_the_times_of_heats(write, starts, heats):
    path = write(HEATS.replace("+1h", starts))
    event = understood(path, env={**os.environ, "TZ": "Europe/Paris"})
    assert event["heats"] == [f"2090-{heat}:00Z" for heat in heats]


def test_an_event_is_open_for_the_whole_of_the_days_that_it_names(write):
    done = run("event", "check", "--json",
               write(ATTACK.replace("+2h", "2090-03-05 UTC") + "opens = 5 March 2090 UTC"))
    event = json.loads(done.stdout)
    assert (event["opens"], event["closes"]) == ("2090-03-05T00:00:00Z", "2090-03-06T00:00:00Z")
    assert "closes has a date but no time, so it means 2090-03-06 00:00" in done.stderr


def test_tomorrow_counts_from_the_day_of_reading(write):
    event = understood(write(ATTACK.replace("+2h", "tomorrow 18:00 UTC")))
    tomorrow = datetime.date.fromisoformat(event["opens"][:10]) + datetime.timedelta(days=1)
    assert event["closes"] == f"{tomorrow}T18:00:00Z"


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
    (ATTACK + "roster = " + "x" * 1000, 5, "1 to 255 bytes"),
    (ATTACK + "roster-encoding = cp1251", 5, "without a roster"),
    (ATTACK + "opens = 03/05/2090 18:00", 5, "day and month is ambiguous"),
    (HEATS + "starts = 19:10", 5, "is not a time"),
    (HEATS.replace("+1h", "2090-03-19 02:30 Europe/Paris") + "every = 7d\nrounds = 2", 5,
     "heat 2: 2090-03-26 02:30 does not exist"),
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
