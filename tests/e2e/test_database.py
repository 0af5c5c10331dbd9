"""A server whose records are in PostgreSQL."""
from wire import token_for


def test_a_name_claimed_on_one_server_is_taken_on_the_next(database, start_server, sign_in_to,
                                                           dial_to):
    first = start_server("--database", database.url)
    sign_in_to(first, "Zoë")
    assert first.stop() == 0
    assert database.query("SELECT id, name FROM players") == [(1, "Zoë")]
    stranger = dial_to(start_server("--database", database.url))
    stranger.send("hello", {"version": 1, "name": "zoë", "token": token_for("other")})
    assert stranger.expect("error")["code"] == "name_taken"
