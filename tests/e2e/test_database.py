"""A server whose records are in PostgreSQL: its settings, its schema, its keys and outages."""
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest

from postgres import PASSWORD
from programs import BUILD, SERVER, Server, complaint_of, output_of, run, wait_for
from proxy import WebProxy
from wire import token_for


def keys_shown_by(server):
    """The fingerprints of its certificate and its ssh host key."""
    lines = ""
    while "ssh host key" not in lines:
        lines += server.line() + "\n"
    return re.search(r"[0-9a-f]{64}", lines)[0], re.search(r"SHA256:\S+", lines)[0]


def games_of(player):
    """Gives None while the store refuses."""
    player.send("get_history", {})
    while (message := player.receive())[0] not in ("history", "error"):
        pass
    return message[1].get("total")


def wait_until_back(server, player):
    """It asks seldom, to keep within the limit on a player's requests."""
    def is_back():
        time.sleep(0.3)
        return games_of(player) is not None
    wait_for(is_back, server.errors)
    assert "the database is back" in server.errors()


def test_a_name_claimed_on_one_server_is_taken_on_the_next(database, start_server, sign_in_to,
                                                           dial_to):
    first = start_server("--database", database.url)
    sign_in_to(first, "Zoë")
    assert first.stop() == 0
    assert database.query("SELECT id, name FROM players") == [(1, "Zoë")]
    stranger = dial_to(start_server("--database", database.url))
    hello = {"version": 1, "name": "zoë", "token": token_for("other")}
    assert stranger.refusal("hello", hello) == "name_taken"


@pytest.mark.needs("mazerace-ssh")
def test_servers_that_start_together_migrate_once_and_show_the_same_keys(database, tmp_path,
                                                                         cleanup):
    def start(number):
        server = Server("--database", database.url, "--data", tmp_path / str(number),
                        "--ssh", "127.0.0.1:0")
        cleanup.callback(server.stop)
        return keys_shown_by(server)
    with ThreadPoolExecutor() as pool:
        assert len(set(pool.map(start, range(3)))) == 1
    assert database.query("SELECT count(*), max(version) FROM server, mazerace_schema") == [(1, 1)]
    assert database.query("SELECT name FROM files ORDER BY 1") == [
        ("certificate.pem",), ("key.pem",), ("ssh_host_key",)]


@pytest.mark.needs("mazerace-ssh")
def test_the_first_server_gives_its_own_keys_and_the_next_keeps_its_files(database, tmp_path,
                                                                          start_server):
    def keys_at(name, *options):
        server = start_server("--data", tmp_path / name, "--ssh", "127.0.0.1:0", *options)
        keys = keys_shown_by(server)
        assert server.stop() == 0
        assert ("was not imported" in server.errors()) == bool(options)
        return keys
    first, second = keys_at("first"), keys_at("second")
    assert keys_at("first", "--database", database.url) == first != second
    assert keys_at("second", "--database", database.url) == first
    assert keys_at("second") == second


@pytest.mark.parametrize("options, setup, cause", [
    ("", "CREATE TABLE customers (name text)", "not mazerace's"),
    ("", "CREATE TABLE mazerace_schema AS SELECT 99 AS version", "newer mazerace"),
    ("ENCODING LATIN1 TEMPLATE template0", "", "UTF8")])
def test_a_database_that_does_not_suit_is_left_alone(postgres, options, setup, cause):
    database = postgres.new_database(options)
    database.query(setup)
    before = database.query("SELECT count(*) FROM pg_class")
    assert cause in complaint_of("--port", 0, "--database", database.url, program=SERVER)
    assert database.query("SELECT count(*) FROM pg_class") == before


def test_text_sorts_by_its_bytes_whatever_the_locale(database, start_server):
    start_server("--database", database.url)
    assert database.query(
        "SELECT DISTINCT collation_name FROM information_schema.columns"
        " WHERE table_schema = 'public' AND data_type = 'text'") == [("C",)]


@pytest.mark.parametrize("words, status", [
    (["postgresql://ann:s3cr%zzet@127.0.0.1:{}/maze"], 2),
    (["postgresql://ann:s3cr/et@127.0.0.1:{}/maze"], 2),
    (["postgresql://ann:p@s3cr@127.0.0.1:{}/maze"], 2),
    (["postgresql://ann:s3cr@[::1:{}/maze"], 2),
    (["ann:s3cr@127.0.0.1:{}/maze"], 2),
    (["host=127.0.0.1 port={} password=my s3cr"], 2),
    (["host=127.0.0.1 port={} dbname= password=s3cr"], 2),
    (["host=127.0.0.1", "password=s3cr", "port={}"], 2),
    (["postgresql://ann:s3cr@127.0.0.1:{}/maze", "--no-records"], 2),
    (["postgresql://ann:s3cr@127.0.0.1:{}/maze", "--check-records"], 1),
    (["postgresql://ann:s3cr@127.0.0.1:{}/maze", "--check-config"], 0),
    (["postgresql://ann:s3cr@127.0.0.1:{}/maze"], 1)])
def test_the_password_is_never_shown(unused_port, words, status):
    words = [word.format(unused_port.getsockname()[1]) for word in words]
    done = run("--port", 0, "--database", *words, program=SERVER)
    assert done.returncode == status and "database" in done.stdout + done.stderr
    assert "s3cr" not in done.stdout + done.stderr


def test_the_settings_file_and_the_usual_variables_apply(database, tmp_path, monkeypatch, data,
                                                         start_server, sign_in_to):
    settings = tmp_path / "server.ini"
    settings.write_text(f"database = host=127.0.0.1 user=mazerace dbname={database.name}\n")
    monkeypatch.setenv("PGPORT", str(database.postgres.port))
    monkeypatch.setenv("PGPASSWORD", "wrong")
    assert "authentication failed" in complaint_of("--port", 0, "--config", settings,
                                                   program=SERVER)
    monkeypatch.setenv("PGPASSWORD", PASSWORD)
    server = start_server("--config", settings)
    sign_in_to(server, "Ann")
    assert database.query("SELECT name FROM players") == [("Ann",)]
    admin = ["admin", server.address, "--token-file", data / "admin.token"]
    assert "pg_dump" in complaint_of(*admin, "backup")
    assert PASSWORD not in output_of(*admin, "status")


@pytest.mark.needs("mazerace-server-without-web", programs=False)
def test_a_server_without_libpq_says_what_to_install():
    done = run("--database", "dbname=maze", program=BUILD / "tests" / "mazerace-server-without-web")
    assert done.returncode == 2 and "libpq-dev" in done.stderr


def test_a_game_is_saved_when_the_database_is_back_and_a_stop_before_that_fails(
        own_postgres, start_server, sign_in_to):
    database = own_postgres.new_database()
    server = start_server("--database", database.url)
    ann = sign_in_to(server, "Ann").begin_trial()
    own_postgres.stop(crash=True)
    ann.end_trial()
    ann.send("get_history", {})
    assert "cannot reach its database" in ann.expect("error", code="store_failed")["message"]
    own_postgres.start()
    wait_until_back(server, ann)
    assert games_of(ann) == 1

    ann.begin_trial()
    own_postgres.stop()
    ann.end_trial()
    assert server.stop() == 1
    assert "that were not saved: 1" in server.errors() and PASSWORD not in server.errors()


def test_a_database_that_falls_silent_is_given_up_and_found_again(database, start_server,
                                                                  sign_in_to, cleanup):
    behind = SimpleNamespace(web=f"http://127.0.0.1:{database.postgres.port}")
    link = cleanup.enter_context(closing(WebProxy(behind)))
    server = start_server("--database", database.url_at(link.port))
    ann = sign_in_to(server, "Ann").begin_trial()
    link.stall()
    ann.end_trial()
    assert games_of(ann) is None and "did not answer" in server.errors()
    link.release()
    wait_until_back(server, ann)
    assert games_of(ann) == 1
