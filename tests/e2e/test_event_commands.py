"""`event` and `admin` with wrong words, and against a server whose answers make no sense."""
import json

import pytest

from programs import address_of, complaint_of, run

ID = "e" * 26


@pytest.mark.parametrize("words, cause", [
    ("event fly", "fly"),
    ("event check", "FILE"),
    ("event show {} a.ini", "ID"),
    ("event show {} abcd --format xml", "csv"),
    ("event extend {} abcd soon", "30m"),
    ("event grant {} abcd Ann --maze 0", "--maze"),
    ("event disqualify {} abcd 123 --reason x", "26"),
    (f"event disqualify {{}} abcd {ID}", "--reason"),
    ("event verify file --commitment abc", "64"),
    ("bot {} --create --all", "--event"),
    ("admin {} dance", "close-room"),
    ("admin {} kick", "name"),
    ("admin {} announce", "text"),
    ("admin {} status now", "now"),
    ("admin {} kick Ann --for 1h", "--for"),
    ("admin {} grant Ann king", "organiser"),
    ("admin {} ban Ann --address", "IP address"),
])
def test_wrong_usage_is_status_2(unused_port, words, cause):
    done = run(*words.format(address_of(unused_port)).split())
    assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr


@pytest.mark.parametrize("words", ["admin {} status", "event close {} abcd", "event list {}"])
def test_an_unreadable_token_file_is_a_failure(unused_port, tmp_path, words):
    command = [*words.format(address_of(unused_port)).split(), "--token-file", tmp_path / "token"]
    assert str(tmp_path / "token") in complaint_of(*command)
    (tmp_path / "token").write_text("two words")
    assert "one word" in complaint_of(*command)


SUMMARY = {"id": ID, "name": "Cup", "format": "knockout", "state": "closed", "opens": 0,
           "entrants": 1}
PAGE = {"summary": SUMMARY, "plan": {"name": "Cup", "format": "knockout", "opens": 0},
        "commitment": "c", "secret": "s", "offset": 0, "own": [], "heats": [], "matches": [],
        "standings": [{"name": "Ann", "attempts": 0, "stages": []}]}
MATCH = {"title": "final", "round": 0, "sides": [], "winner": 1}
SHOW, BUNDLE, STATUS = "event show {} eeee", "event bundle {} eeee -o -", "admin {} status"

NONSENSE = {
    "escape codes": (SHOW, [["event", {**PAGE, "commitment": "\x1b[2J"}]], "protocol"),
    "half the standings": (SHOW, [["event", {**PAGE, "summary": {**SUMMARY, "entrants": 2}}]],
                           "left rows out"),
    "too many mazes": (SHOW, [["event", {**PAGE, "plan": {**PAGE["plan"], "mazes": 51}}]],
                       "protocol"),
    "no log": (BUNDLE, [["event", PAGE], ["event_log", {}]], "cannot be read"),
    "half a fact": (BUNDLE, [["event", PAGE], ["event_log", {"bytes": b"\x92\x01"}]],
                    "cannot be read"),
    "no fact": (BUNDLE, [["event", PAGE], ["event_log", {"bytes": b"\x91\x01"}]], "cannot be read"),
    "endless log": (BUNDLE, [["event", PAGE], ["event_log", {"bytes": b"", "offset": 0}]],
                    "broken"),
    "too many columns": (STATUS, [["report", {"columns": [["a"]] * 17, "cells": []}]], "protocol"),
}


@pytest.mark.parametrize("command, messages, cause", NONSENSE.values(), ids=NONSENSE)
def test_a_bad_answer_is_a_failure_with_no_output(answer, command, messages, cause):
    status, output, errors = answer(command, *([message] for message in messages))
    assert (status, output) == (1, "") and cause in errors and "\x1b" not in errors


@pytest.mark.parametrize("command, message, shown", [
    (SHOW, ["event", {**PAGE, "matches": [MATCH]}], "final"),
    (SHOW, ["event", {**PAGE, "plan": {"name": "Cup", "format": "heats", "opens": 0, "settings": {
        "maze": {"preset": "none such"}}}}], "Ann"),
    ("admin {} rooms", ["report", {"columns": [["a"], [None]], "cells": [["odd"]]}], "odd"),
    ("admin {} rooms", ["report", {"columns": [], "cells": [["odd"]]}], "none"),
], ids=["no sides", "no such maze", "half a row", "no columns"])
def test_an_odd_answer_is_shown_without_harm(answer, command, message, shown):
    status, output, _ = answer(command, [message])
    assert status == 0 and shown in output


def test_paging_stops_at_an_empty_page_whatever_it_promises(answer):
    page = {"columns": [["name"]], "cells": [], "next": 500}
    status, output, _ = answer("admin {} players --json", [["report", page]])
    assert (status, json.loads(output)) == (0, [])
