"""/metrics and /healthz."""
import re
import signal
import sqlite3
import subprocess
import time
from contextlib import closing

import pytest

from certificates import Certificate
from programs import ROOT, SERVER, output_of, wait_for
from web import fetch, metrics_of


@pytest.fixture
def server(web_server):
    return web_server


@pytest.mark.needs("promtool")
def test_the_figures_follow_a_race_and_pass_promtool(server, race, gather, watch_live):
    gather(1)
    ann, = race(1)
    watch_live(server, f"room={ann.code}").expect("go")
    code = ann.refusal("start")
    assert fetch(server, "/nothing").status == 404
    during = metrics_of(server)
    assert during['connections{kind="web"}'] >= 2
    assert abs(during["start_time_seconds"] - time.time()) < 600
    assert {
        f'build_info{{version="{output_of("--version", program=SERVER).split()[1]}"}}': 1,
        'connections{kind="terminal"}': 2, "players": 2, "web_spectators": 1,
        'rooms{phase="lobby"}': 1, 'rooms{phase="racing"}': 1, "moves_total": 0, "games_total": 0,
        f'refusals_total{{reason="{code}"}}': 1, "store_errors_total": 0,
        'web_requests_total{status="101"}': 1, 'web_requests_total{status="404"}': 1,
    }.items() <= during.items()
    ann.finish()
    ann.expect("results")
    assert {'rooms{phase="racing"}': 0, 'rooms{phase="results"}': 1, "moves_total": ann.seq,
            "games_total": 1, 'web_requests_total{status="200"}': 1
            }.items() <= metrics_of(server).items()

    reply = fetch(server, "/metrics")
    assert reply.headers["Content-Type"].startswith("text/plain; version=0.0.4")
    check = subprocess.run(["promtool", "check", "metrics"], input=reply.body, capture_output=True)
    assert (check.returncode, check.stdout + check.stderr) == (0, b"")
    documented = (ROOT / "docs/reference/web-api.md").read_text()
    names = re.findall(r"# TYPE mazerace_(\w+)", reply.body.decode())
    assert [name for name in names if not re.search(f"`{name}[`{{]", documented)] == []


def test_a_failed_save_is_counted(server, sign_in, data):
    ann = sign_in("Ann")
    with closing(sqlite3.connect(data / "records.db", isolation_level=None)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        assert ann.run_trial()["unsaved"]
        wait_for(lambda: metrics_of(server)["store_errors_total"] > 0, "the error")


def test_a_stall_shows_as_lag(server):
    def slow_samples():
        metrics = metrics_of(server)
        return metrics["loop_lag_seconds_count"] - metrics['loop_lag_seconds_bucket{le="0.25"}']
    before = slow_samples()
    server.process.send_signal(signal.SIGSTOP)
    time.sleep(1)  # The stall itself.
    server.process.send_signal(signal.SIGCONT)
    wait_for(lambda: slow_samples() > before, lambda: metrics_of(server))
    assert metrics_of(server)["loop_lag_seconds_sum"] > 0.25


@pytest.mark.server("--shutdown-wait", 600)
def test_health_fails_while_the_last_race_is_still_watched(server, race, watch_live):
    ann, = race(1)
    browser = watch_live(server, f"room={ann.code}")
    browser.expect("go")
    assert fetch(server, "/healthz")[::2] == (200, b"ok\n")
    server.process.send_signal(signal.SIGTERM)
    wait_for(lambda: fetch(server, "/healthz").status == 503, "the bad news")
    ann.finish()
    browser.expect("results")
    ann.close(), browser.close()
    assert server.wait() == 0


def test_they_cover_events_backups_and_the_certificate(web_host):
    host = web_host
    assert metrics_of(host.server)["backup_age_seconds"] == float("inf")
    host.create(opens="+1h")
    output_of(*host.create().ruling("close"))
    output_of(*host.admin("backup"))
    assert metrics_of(host.server)["backup_age_seconds"] < 600
    host.restart()
    after = metrics_of(host.server)
    assert {'events{state="upcoming"}': 1, 'events{state="open"}': 0, 'events{state="closed"}': 1,
            "event_games": 0}.items() <= after.items()
    assert after["backup_age_seconds"] < 600


def test_the_certificates_expiry_is_its_own(start_server, tmp_path):
    certificate = Certificate(tmp_path / "game", host="DNS:localhost")
    metrics = metrics_of(start_server("--http", "127.0.0.1:0", *certificate.options))
    assert abs(metrics["certificate_expiry_time_seconds"] - time.time() - 2 * 86400) < 600
