"""The first files of events, which every later release must open. They are never made again."""
import json
import shutil

import pytest

from events import Event
from programs import GOLDEN, json_of, output_of
from wire import column, token_for

pytestmark = pytest.mark.on_both_databases

STANDINGS = {
    "time-attack": [(1, "Zoë", None), (2, "Ann", None), (3, "Bob", None)],
    "heats": [(1, "Ann", 8), (2, "Bob", 6), (3, "Zoë", 5)],
    "knockout": [(1, "Bob", 2), (2, "Zoë", 0), (3, "Ann", 0)],
}


@pytest.mark.parametrize("kind", STANDINGS)
@pytest.mark.quick
def test_a_bundle_still_verifies(kind):
    path = GOLDEN / f"bundle-v1-{kind}.json"
    assert output_of("event", "verify", path).startswith("Verified")
    assert [(row["place"], row["name"], row.get("points"))
            for row in json.loads(path.read_text())["standings"]] == STANDINGS[kind]


def test_an_event_file_means_the_same():
    read = json.loads(output_of("event", "check", GOLDEN / "event-v1.ini", "--json"))
    assert [read[key] for key in ("name", "opens", "closes", "roster")] == [
        "Zoë's Sprint", "2099-01-15T17:00:00Z", "2099-01-16T18:00:00Z", ["Zoë", "Ann"]]
    plan = read["settings"]
    assert {"mazes": 2, "attempts": 2, "same_maze": True, "hide_times": True, "bots": False,
            "invitations": True}.items() <= plan.items()
    assert {"step_ms": 60, "fog": 4, "lag_allowance_ms": 300, "countdown_s": 5,
            "time_limit_s": 120}.items() <= plan["settings"].items()
    assert {"algorithm": "wilson", "width": 12, "height": 8, "loops": 10, "route_min": 18,
            "route_max": 40}.items() <= plan["settings"]["maze"].items()


@pytest.fixture
def data(data, wall_clock):
    wall_clock.set("2025-01-16 12:00")
    data.mkdir(parents=True)
    shutil.copyfile(GOLDEN / "records-v2.db", data / "records.db")
    return data


def test_a_database_still_gives_the_same_bundles(host):
    for kind in STANDINGS:
        published = json.loads((GOLDEN / f"bundle-v1-{kind}.json").read_text())
        assert Event(host, published).bundle() == published


def test_a_database_still_has_its_marks_and_its_audit_log(host):
    assert sorted((row["mark"], row["on"]) for row in host.table("marks")) == [
        ("admin", "Zoë"), ("ban", "Eve"), ("ban-address", "192.0.2.1"), ("mute", "Bob"),
        ("organiser", "Ann")]
    assert column(host.table("audit"), "action")[-5:] == ["grant", "grant", "mute", "ban", "ban"]
    assert host.turned_away(name="Eve") == "banned"
    assert host.turned_away(name="Cy", token=token_for("Cy")) == "name_reserved"


def test_an_unfinished_event_is_played_to_its_end(host):
    listed = json_of("event", "list", host.address)[0]
    event = Event(host, json_of("event", "show", host.address, listed["id"]))
    zoe = event.enter(host.sign_in("Zoë"))
    event.skip_to(zoe.room["event"]["due"])
    zoe.expect("left", code="walkover")
    event.play({zoe: 10, host.sign_in("Ann"): 0})
    event.wait_for_close()
    assert column(event.verified_bundle()["standings"], "name") == ["Ann", "Zoë", "Bob", "Cy"]
