"""The commands that ask about records, when the server's answers make no sense."""
import json

import pytest

RUN = "0" * 26
ROW = {"place": 1, "name": "Ann", "time_ms": 59995, "run": RUN, "date": 0}
PAGE = {"board": {}, "offset": 0, "total": 1, "rows": [ROW], "own": []}
PIECE = {"run": RUN, "offset": 0, "total": 4, "bytes": b"ab"}
GAME = {"run": RUN, "date": 2**32 - 1, "board": {}, "status": "finished", "par_ms": 0, "out_of": 0}
HISTORY = {"name": "Ann", "offset": 0, "total": 1, "rows": [GAME]}
TARGETS = {"board": {"id": "<&>"}, "attempts": 0, "ghosts": [],
           "splits": [{"best_ms": 90_000_001, "segment_ms": 0}]}

BOARD, REPLAY = "board {} --daily", f"replay get {{}} {RUN} -o -"
SPLITS = "splits {} --daily --name Ann"

NONSENSE = {
    "escape codes": (BOARD, ["board", {**PAGE, "rows": [{**ROW, "name": "\x1b[2J"}]}], "protocol"),
    "too many rows": (BOARD, ["board", {**PAGE, "rows": [ROW] * 101}], "protocol"),
    "refusal": (BOARD, ["error", {"code": "store_failed", "message": "no disk"}], "no disk"),
    "unknown status": ("history {} --name Ann",
                       ["history", {**HISTORY, "rows": [{**GAME, "status": "?"}]}], "protocol"),
    "too many splits": (SPLITS, ["targets", {**TARGETS, "splits": TARGETS["splits"] * 6}],
                        "protocol"),
    "empty piece": (REPLAY, ["replay", {**PIECE, "bytes": b""}], "wrong piece"),
    "wrong offset": (REPLAY, ["replay", {**PIECE, "offset": 2}], "wrong piece"),
    "past its end": (REPLAY, ["replay", {**PIECE, "total": 1}], "wrong piece"),
    "another run": (REPLAY, ["replay", {**PIECE, "run": "1" * 26, "total": 2}], "wrong piece"),
    "endless replay": (REPLAY, ["replay", {**PIECE, "total": 2**31}], "protocol"),
    "half a replay": (REPLAY, ["replay", PIECE], "connection was lost"),
    "half a board": (BOARD + " --all", ["board", {**PAGE, "total": 2}], "connection was lost"),
}


@pytest.mark.parametrize("command, message, cause", NONSENSE.values(), ids=NONSENSE)
def test_a_bad_answer_is_a_failure_with_no_output(answer, command, message, cause):
    status, output, errors = answer(command, [message])
    assert (status, output) == (1, "") and cause in errors and "\x1b" not in errors


@pytest.mark.parametrize("command, message, shown", [
    (BOARD, ["board", PAGE], "0:59.995"),
    ("history {} --name Ann", ["history", HISTORY], "2106-02-07"),
    ("board {} --list", ["boards", {"offset": 0, "boards": [
        {"board": {}, "total": 0, "leader": "Ann", "time_ms": 59995}]}], "0:59.995"),
    (SPLITS, ["targets", TARGETS], "<RealTime>1.01:00:00.0010000<"),
    (SPLITS, ["targets", TARGETS], "&#60;&#38;&#62;"),
], ids=["board", "history", "list", "a split of days", "markup"])
def test_an_odd_answer_that_comes_twice_is_shown_once(answer, command, message, shown):
    status, output, _ = answer(command, [message, message])
    assert (status, output.count(shown)) == (0, 1)


def test_paging_stops_at_an_empty_page_whatever_the_total(answer):
    endless = {**PAGE, "total": 2**32 - 1}
    status, output, _ = answer(BOARD + " --all --format=json", [["board", endless]],
                               [["board", {**endless, "offset": 1, "rows": []}]])
    assert (status, len(json.loads(output))) == (0, 1)
