"""Each format to its end, with its scores and tie-breaks."""
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from events import facts, finish
from programs import complaint_of, json_of, output_of, wait_for
from wire import column


def results_of(bot):
    assert bot.wait() == 0, bot.errors()
    return [line for line in map(json.loads, bot.process.stdout) if line["event"] == "result"]


def test_bots_play_a_time_attack_on_fresh_mazes_of_one_par(host, start_bot):
    event = host.create(bots="yes", attempts=2, maze={"count": 2, "size": "6x6"})
    bots = {name: start_bot(host.address, "--event", event.id[:6], "--all", "--name", name,
                            "--strategy", strategy)
            for name, strategy in (("Ace", "optimal"), ("Wally", "wall-follower"))}
    played = {name: results_of(bot) for name, bot in bots.items()}
    assert [len(games) for games in played.values()] == [4, 4]
    everything = played["Ace"] + played["Wally"]
    assert len(set(column(everything, "par_ms"))) == 1
    assert set(column(everything, "maze")) == {None}
    assert "no attempts left" in complaint_of("bot", host.address, "--event", event.id,
                                              "--name", "Ace")

    host.set_date(event.page()["plan"]["closes"] + 1)
    event.wait_for_close()
    bundle = event.verified_bundle()
    assert len(set(column(facts(bundle, "began"), "maze"))) == 8
    stage_of = {run["run"]: run["stage"] for run in event.runs()}
    assert dict(event.standings("total_ms")) == {
        name: sum(min(game["time_ms"] for game in games if stage_of[game["run"]] == stage)
                  for stage in (0, 1)) for name, games in played.items()}


@pytest.mark.quick
def test_a_time_attack_ranks_by_mazes_finished_then_total_and_equals_share_a_place(host):
    event = host.create(same_maze="yes", maze={"count": 2})
    ann, bob, cy, di, ed = map(host.sign_in, ["Ann", "Bob", "Cy", "Di", "Ed"])
    for player, stage, late_ms in [(ed, 0, None), (di, 0, 0), (ann, 0, 30), (bob, 0, 10),
                                   (bob, 1, 20), (ann, 1, 0), (ann, 1, 50), (cy, 0, 0),
                                   (cy, 1, 31)]:
        event.play({player: late_ms}, stage=stage)
    assert event.standings("place", "attempts") == [
        ("Bob", 1, 2), ("Ann", 1, 3), ("Cy", 3, 2), ("Di", 4, 1), ("Ed", None, 1)]
    assert event.refusal(ann, stage=2) == "cannot_play"
    event.close()
    began = facts(event.verified_bundle(), "began")
    assert len({(game["stage"], game["maze"]) for game in began}) == 2
    assert len(set(column(began, "maze"))) == 2


def test_practice_has_the_same_settings_on_another_maze_and_costs_nothing(host):
    event = host.create(same_maze="yes", attempts=1, rules={"step_ms": 11})
    ann = host.sign_in("Ann")
    practice = event.play({ann: 0}, practice=True)
    rules = ann.go["rules"], ann.go["width"]
    assert event.runs() == [] and event.standings() == []
    event.play({ann: 0})
    assert (ann.go["rules"], ann.go["width"]) == rules
    event.close()
    assert practice["maze"].startswith("m1-bt-4x4") and practice["maze"] != event.runs()[0]["maze"]


def test_only_an_attempt_between_the_opening_and_the_close_can_begin_and_it_may_end_later(host):
    event = host.create(opens="+1h")
    ann, bob, plan = host.sign_in("Ann"), host.sign_in("Bob"), event.page()["plan"]
    assert event.refusal(ann) == "not_yet"
    host.set_date(plan["opens"] + 1)
    event.begin(ann)
    event.skip_to(plan["closes"])
    assert event.refusal(bob) == "cannot_play"
    assert event.page()["summary"]["state"] == "closing" and "secret" not in event.page()
    finish({ann: 0})
    assert event.wait_for_close()["summary"]["leader"] == "Ann"


def test_bots_race_heats_at_their_times(host, start_bot):
    event = host.create("heats", bots="yes", points="5, 3, 1")
    bots = [start_bot(host.address, "--event", event.id, "--all", "--strategy", strategy)
            for strategy in ("optimal", "optimal", "wall-follower")]
    for heat in range(2):
        event.wait_until(lambda page: column(page["heats"], "over").count(True) == heat)
        wait_for(lambda: ("lobby", 3) in [(room["phase"], room["racers"])
                                          for room in host.table("rooms")], "the check-in")
        assert len(event.runs()) == 3 * heat
        event.start_heat()
    event.wait_for_close()
    assert dict(event.standings("points")) == {
        games[0]["name"]: sum([5, 3, 1][game["place"] - 1] for game in games)
        for games in map(results_of, bots)}
    assert len(facts(event.verified_bundle(), "began")) == 2


@pytest.mark.tsan
def test_heats_rank_by_points_then_finishes_then_total(host):
    event = host.create("heats", points="4, 2, 2, 0", check_in="5m")
    ann, bob, cy, di = map(host.sign_in, ["Ann", "Bob", "Cy", "Di"])
    for lateness in {ann: 0, bob: 20, cy: 10, di: None}, {di: 0, bob: 10, cy: 10}:
        wait_for(lambda: not any(column(event.page()["heats"], "live")), "the heat's end")
        assert event.refusal(bob) == "not_yet"
        host.set_date(event.wait_until(
            lambda page: page["heats"][0]["over"] == (ann not in lateness))["summary"]["due"] - 200)
        event.play(lateness)
    event.wait_for_close()
    rows = event.standings("place", "points", "finishes", "total_ms")
    assert [row[:4] for row in rows[:2]] == [("Cy", 1, 4, 2), ("Bob", 2, 4, 2)]
    assert {row[0] for row in rows[2:]} == {"Ann", "Di"} and rows[2][4] <= rows[3][4]


def test_a_heat_too_big_for_one_room_is_one_maze_placed_as_one(host):
    event = host.create("heats", starts="+10m", maze={"size": "2x2"})
    racers = [host.sign_in(f"P{number}") for number in range(66)]

    def race(number):
        event.enter(racers[number]).expect("go")
        finish({racers[number]: 65 - number})
    # Each has a thread, so that all answer the server's pings.
    with ThreadPoolExecutor(len(racers)) as pool:
        races = pool.map(race, range(len(racers)))
        event.wait_until(lambda page: page["summary"]["entrants"] == len(racers))
        event.start_heat()
        list(races)
    assert len({racer.code for racer in racers}) == 2
    rows = event.wait_for_close()["standings"]
    times = column(rows, "total_ms")
    assert len(times) == 66 and times == sorted(times)
    assert column(rows, "place") == [times.index(time) + 1 for time in times]
    assert (rows[0]["points"], rows[-1]["points"]) == (10, 0)
    first, second = facts(event.verified_bundle(), "began")
    assert first["maze"] == second["maze"]


def names_in(match):
    return column(match["sides"], "name")


def test_a_knockout_of_13_bots_with_a_no_show_and_a_tie(host, start_bot):
    names = [f"P{seed}" for seed in range(1, 14)]
    event = host.create("knockout", roster=names, bots="yes")
    assert [names_in(match) for match in event.page()["matches"][:8]] == [
        ["P1", None], ["P8", "P9"], ["P4", "P13"], ["P5", "P12"],
        ["P2", None], ["P7", "P10"], ["P3", None], ["P6", "P11"]]
    bots = [start_bot(host.address, "--event", event.id, "--all", "--name", name, "--strategy",
                      "optimal" if name in ("P8", "P9", "P12") else "wall-follower")
            for name in names if name != "P4"]

    def only_the_no_show_is_left(page):
        waiting = [match for match in page["matches"] if "due" in match or match["live"]]
        return waiting == [page["matches"][2]] and waiting[0]["sides"][1]["checked_in"]
    event.skip_to(event.wait_until(only_the_no_show_is_left)["matches"][2]["due"])
    page = event.wait_for_close()
    assert all(results_of(bot) for bot in bots)

    _, tie, no_show = page["matches"][:3]
    assert (no_show["winner"], no_show["walkover"]) == (1, True)
    assert (tie["winner"], column(tie["sides"], "wins")) == (0, [0, 0])
    assert sum(run["stage"] == 1 for run in event.runs()) == 2 * 3
    assert column(page["matches"], "walkover").count(True) == 1
    assert column(page["standings"], "place") == [1, 2, 3, 3] + [5] * 4 + [9] * 5
    assert "no-show" in dict(event.standings("note"))["P4"]
    assert "P13, by walkover" in output_of(*event.command("show"))
    event.verified_bundle()


def test_a_bot_that_came_for_one_game_says_why_it_got_none(host, start_bot):
    event = host.create("knockout", roster=["Ann", "Ace"], bots="yes")
    bot = start_bot(host.address, "--event", event.id, "--name", "Ace")
    bot.event("room")
    event.skip_to(event.page()["matches"][0]["due"])
    assert bot.wait() == 1 and "Ace wins the match by a walkover" in bot.errors()


def test_a_knockout_is_seeded_from_a_time_attack_and_played_best_of_three(host):
    qualifier = host.create()
    event = host.create("knockout", qualifier=qualifier.id, qualify=3, best_of=3)
    ann, bob, cy, di = players = [*map(host.sign_in, ["Ann", "Bob", "Cy", "Di"])]
    for player, late_ms in zip(players, [30, 20, 0, 10]):
        qualifier.play({player: late_ms})
    assert event.refusal(cy) == "not_yet"
    qualifier.close()
    matches = event.wait_until(lambda page: page["matches"])["matches"]
    assert [*map(names_in, matches)] == [["Cy", None], ["Di", "Bob"], ["Cy", None]]
    assert (event.refusal(ann), event.refusal(cy)) == ("cannot_play", "not_yet")
    for lateness in ({di: 0, bob: 9}, {di: 9, bob: 0}, {di: 5, bob: 5}, {di: None, bob: 0},
                     {cy: 1, bob: 0}, {cy: 1, bob: 0}):
        event.play(lateness)
    event.wait_for_close()
    assert event.standings("place", "points") == [("Bob", 1, 2), ("Cy", 2, 0), ("Di", 3, 0)]
    assert len(set(column(facts(event.verified_bundle(), "began"), "maze"))) == 6
    assert column(json_of("event", "list", host.address), "leader") == ["Bob", "Cy"]
