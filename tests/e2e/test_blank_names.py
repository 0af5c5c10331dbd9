"""Characters that draw nothing make no name, and never tell two names apart."""
import sqlite3
from contextlib import closing

import pytest

from programs import complaint_of, output_of
from wire import token_for

blanks = pytest.mark.parametrize(
    "blank", ["\u2800", "\U0001d159", "\ufffa", "\ufffc", "\u3164", "\u200b"], ids=ascii)


@blanks
def test_a_blank_name_is_refused(host, blank):
    assert host.turned_away(name=blank * 2) == "bad_name"
    assert host.turned_away(name=blank * 2, token=token_for("Ann")) == "bad_name"


def test_the_client_says_why(server):
    assert "visible character" in complaint_of("bot", server.address, "--create",
                                               "--name", "\u2800\u2800")


@blanks
def test_a_blank_passes_neither_for_another_name_nor_round_a_ban(host, blank):
    host.sign_in("Ann")
    output_of(*host.admin("ban", "Bob"))
    assert host.turned_away(name="Ann" + blank) == "name_taken"
    assert host.turned_away(name=blank + "Ann", token=token_for("Eve")) == "name_taken"
    assert host.turned_away(name="Bob" + blank, token=token_for("Eve")) == "banned"


@pytest.mark.parametrize("stored", ["\u2800\u2800", "ann\u2800"], ids=ascii)
def test_a_name_that_was_claimed_with_blanks_still_signs_in(host, stored):
    kept = host.sign_in("Old").run_trial()["run"]
    with closing(sqlite3.connect(host.data / "records.db")) as database, database:
        database.execute("UPDATE players SET name = ?, name_key = ?", (stored, stored))
    host.restart()
    owner = host.dial().hello(stored, token=token_for("Old"))
    assert (owner.welcome["name"], owner.get("history")["rows"][0]["run"]) == (stored, kept)
