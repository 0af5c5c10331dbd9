"""`event verify` against altered bundles, and the manual against real ones."""
import base64
import hashlib
import json
from collections import Counter

import pytest

import replay_file
from events import facts
from programs import GOLDEN, complaint_of, json_of

KINDS = ["time-attack", "heats", "knockout"]


def published(kind):
    return json.loads((GOLDEN / f"bundle-v1-{kind}.json").read_text())


@pytest.fixture
def complaint_about(tmp_path):
    def verify(bundle, *options):
        (tmp_path / "bundle.json").write_text(json.dumps(bundle))
        return complaint_of("event", "verify", tmp_path / "bundle.json", *options)
    return verify


def winning_game(bundle):
    run = bundle["standings"][0]["stages"][0]["run"]
    return next(fact for fact in facts(bundle, "ended") if fact["run"] == run)


def time_in_standings(bundle):
    bundle["standings"][0]["stages"][0]["time_ms"] -= 1
    bundle["standings"][0]["total_ms"] -= 1


def time_in_log(bundle):
    winning_game(bundle)["racers"][0]["time_ms"] -= 1


def time_in_both(bundle):
    time_in_standings(bundle)
    time_in_log(bundle)


def time_in_replay_too(bundle):
    time_in_both(bundle)
    game = winning_game(bundle)
    fields = replay_file.read(base64.b64decode(game["replay"]))
    fields["players"][0]["time_ms"] -= 1
    game["replay"] = base64.b64encode(replay_file.write(fields)).decode()


def secret_and_commitment(bundle):
    bundle.update(secret="0" * 26, commitment=hashlib.sha256(b"0" * 26).hexdigest())


def remove_attempt(index):
    def remove(bundle):
        run = facts(bundle, "began")[index]["run"]
        bundle["log"] = [fact for fact in bundle["log"] if fact.get("run") != run]
    return remove


def setting(**changes):
    return lambda bundle: bundle["settings"].update(changes)


def rule(**changes):
    return lambda bundle: bundle["settings"]["settings"].update(changes)


def remove(kind):
    return lambda bundle: bundle["log"].remove(facts(bundle, kind)[-1])


ALTERED = {
    "time in the standings": ("time-attack", time_in_standings, "row 1 of the standings"),
    "time in the log": ("time-attack", time_in_log, "in the replay"),
    "time in both": ("time-attack", time_in_both, "in the replay"),
    "time in the replay too": ("time-attack", time_in_replay_too, "replay does not verify"),
    "time in a heat": ("heats", time_in_log, "in the replay"),
    "order": ("heats", lambda bundle: bundle["standings"].reverse(), "row 1"),
    "no last row": ("heats", lambda bundle: bundle["standings"].pop(), "2 rows"),
    "secret": ("heats", lambda bundle: bundle.update(secret="0" * 26), "commitment"),
    "secret and commitment": ("heats", secret_and_commitment, "the secret gives"),
    "maze": ("knockout", lambda bundle: facts(bundle, "began")[1].update(
        maze=facts(bundle, "began")[0]["maze"]), "the secret gives"),
    "pace": ("heats", rule(step_ms=11), "rules"),
    "size": ("heats", rule(maze={"width": 5, "height": 4}), "the secret gives"),
    "points": ("heats", setting(points=[6, 3, 1]), "points"),
    "attempts": ("time-attack", setting(attempts=1), "no attempts left"),
    "best of": ("knockout", setting(best_of=3), "of the log"),
    "another's replay": ("time-attack", lambda bundle: winning_game(bundle).update(
        replay=facts(bundle, "ended")[0]["replay"]), "another run"),
    "no replay": ("heats", lambda bundle: winning_game(bundle).pop("replay"), "missing"),
    "bad replay": ("heats", lambda bundle: winning_game(bundle).update(replay="AAAA"), "replay"),
    "no first attempt": ("time-attack", remove_attempt(0), "the secret gives"),
    "no last attempt": ("time-attack", remove_attempt(-1), "standings"),
    "no disqualification": ("time-attack", remove("disqualified"), "standings"),
    "no close": ("knockout", remove("closed"), "before the event closes"),
    "walkover": ("knockout", lambda bundle: facts(bundle, "walkover")[0].update(name="Zoë"),
                 "other player"),
    "escape codes": ("heats", lambda bundle: bundle["log"][0].update(kind="\x1b[2J", run="\x1b[2J"),
                     "entry 1"),
    "no log": ("heats", lambda bundle: bundle.update(log=None), "before the event closes"),
    "no settings": ("heats", lambda bundle: bundle.pop("settings"), "in its settings"),
    "version": ("heats", lambda bundle: bundle.update(version=2), "version 2"),
}


@pytest.mark.parametrize("kind, alter, cause", ALTERED.values(), ids=ALTERED)
def test_an_altered_bundle_fails(complaint_about, kind, alter, cause):
    bundle = published(kind)
    alter(bundle)
    complaint = complaint_about(bundle)
    assert cause in complaint and "\x1b" not in complaint


def test_a_file_that_is_no_bundle_fails(tmp_path):
    whole = (GOLDEN / "bundle-v1-heats.json").read_bytes()
    for text, cause in (whole[:900], "cut short"), (b"[]", "not the bundle"), (b"", "not JSON"):
        (tmp_path / "file").write_bytes(text)
        assert cause in complaint_of("event", "verify", tmp_path / "file")


def test_a_bundle_must_have_the_commitment_that_was_published(complaint_about):
    assert "not the one that you gave" in complaint_about(
        published("heats"), "--commitment", published("knockout")["commitment"])


def token(text):
    bits = int.from_bytes(hashlib.sha256(text.encode()).digest()[:16], "big") << 2
    return "".join("0123456789abcdefghjkmnpqrstvwxyz"[bits >> shift & 31]
                   for shift in range(125, -1, -5))


def labels(bundle):
    """For each game, from docs/reference/event-bundles.md. These bundles repeat no heat."""
    entrants, begun = [fact["name"] for fact in facts(bundle, "entered")], Counter()
    for game in facts(bundle, "began"):
        label = f"{bundle['secret']}/{game['stage']}"
        if bundle["settings"]["format"] == "time-attack":
            label += f"/{entrants.index(game['racers'][0]['name'])}"
        yield f"{label}/{begun[label]}", game["maze"]
        begun[label] += 1


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.quick
def test_the_manual_is_enough_to_derive_every_maze(kind):
    bundle = published(kind)
    assert hashlib.sha256(bundle["secret"].encode()).hexdigest() == bundle["commitment"]
    recipe = bundle["settings"]["settings"]["maze"]
    route = ["--route={route_min}-{route_max}".format(**recipe)] if "route_max" in recipe else []
    for label, maze_id in labels(bundle):
        first = token(label)
        seeds = [first, *(token(f"{first}/{n}") for n in range(1, 1000 if route else 0))]
        assert maze_id.split("-")[-2] in seeds
        assert maze_id == json_of("maze", "--algorithm", recipe["algorithm"], "--size", "4x4",
                                  "--seed", first, *route)["id"]


def test_the_manual_is_enough_to_derive_a_presets_maze(host):
    event = host.create(maze={"preset": "easy"})
    event.play({host.sign_in("Ann"): None})
    event.close()
    (label, maze_id), = labels(event.verified_bundle())
    assert maze_id == json_of("maze", "--size", "10x8", "--route", "30-30", "--seed",
                              token(label))["id"]
