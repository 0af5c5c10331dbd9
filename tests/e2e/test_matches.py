"""Matches, the finish window, and what a room tells its members."""
import pytest

from programs import run
from records import verified
from wire import column, maze, start_race


def race_won_by(winner, *others):
    """Plays the race that has just begun. Returns the winner's `results`."""
    winner.finish()
    for other in others:
        other.finish(late_ms=50)
    return [racer.expect("results") for racer in (winner, *others)][0]


def table(results):
    return [(row["place"], row["name"], row["wins"], row["score"])
            for row in results["match"]["rows"]]


def notes(player):
    return column(player.all_of("note"), "text")


def test_a_match_goes_on_by_itself_to_its_podium_and_then_starts_afresh(connect):
    ann = connect("Ann").create(first_to=2)
    bob = connect("Bob").join(ann.code)
    start_race(ann, bob)
    assert ann.room["match"] == {"race": 1, "over": False, "continues": False}
    first = race_won_by(bob, ann)
    assert table(first) == [(1, "Bob", 1, 2), (2, "Ann", 0, 1)] and not first["match"]["over"]
    assert ann.expect("room", phase="results")["match"]["continues"]

    ann.expect("go"), bob.expect("go")
    assert ann.room["match"]["race"] == 2 and column(ann.room["seats"], "wins") == [0, 1]
    last = race_won_by(bob, ann)
    assert table(last) == [(1, "Bob", 2, 4), (2, "Ann", 0, 2)] and last["match"]["over"]
    assert ann.expect("room", phase="results")["match"] == {
        "race": 2, "over": True, "continues": False}
    assert notes(ann) == ["Bob joined.", "Bob won the race.", "Bob won the match."]

    start_race(ann, bob)
    assert ann.room["match"]["race"] == 1
    assert [(seat["wins"], seat["score"]) for seat in ann.room["seats"]] == [(0, 0), (0, 0)]


def test_a_dead_heat_is_a_win_for_both(connect):
    ann = connect("Ann").create(first_to=1)
    bob = connect("Bob").join(ann.code)
    start_race(ann, bob)
    ann.finish(), bob.finish()
    assert table(ann.expect("results")) == [(1, "Ann", 1, 2), (1, "Bob", 1, 2)]
    assert notes(ann)[-1] == "Ann and Bob tied for the match."


@pytest.mark.parametrize("name, kept", [("Bob", 1), (None, 0)], ids=["named", "nameless"])
def test_who_comes_back_under_their_name_keeps_their_score(connect, name, kept):
    ann = connect("Ann").create(first_to=3)
    bob = connect(name).join(ann.code)
    start_race(ann, bob)
    race_won_by(bob, ann)
    bob.send("bye")
    while bob.receive():
        pass
    back = connect(name and name.upper()).join(ann.code)
    assert (ann.seat(back)["wins"], ann.seat(back)["score"]) == (kept, 2 * kept)


def test_a_score_is_kept_through_a_crash_of_the_client(sign_in):
    ann = sign_in("Ann").create(first_to=3)
    bob = sign_in("Bob").join(ann.code)
    start_race(ann, bob)
    race_won_by(bob, ann)
    bob.close()
    ann.expect("room", lambda room: room["seats"][1]["away"])
    assert ann.seat(sign_in("Bob").join(ann.code))["wins"] == 1


def test_a_finisher_who_leaves_before_the_end_still_wins(connect):
    ann = connect("Ann").create(first_to=1)
    bob = connect("Bob").join(ann.code)
    start_race(ann, bob)
    bob.finish()
    bob.leave()
    ann.finish(late_ms=50)
    assert table(ann.expect("results"))[0] == (1, "Bob", 1, 2)


def test_a_match_waits_after_a_race_that_nobody_finished(gather):
    ann, bob = gather(2, first_to=2)
    start_race(ann, bob)
    ann.send("forfeit"), bob.send("forfeit")
    assert not ann.expect("room", phase="results")["match"]["continues"]


def test_a_match_waits_for_a_racer_who_is_left_alone(gather):
    ann, bob = gather(2, first_to=3)
    start_race(ann, bob)
    race_won_by(ann, bob)
    bob.leave()
    held = ann.expect("room", lambda room: not room["match"]["continues"], phase="results")
    assert held["round"] == 1 and held["phase_left_ms"] > 60000

    start_race(ann)
    race_won_by(ann)
    assert ann.expect("room", phase="results")["match"]["continues"]
    assert ann.expect("room")["phase"] == "results" and not ann.room["match"]["continues"]


def test_later_races_of_a_match_count_down_three_seconds(gather):
    ann, bob = gather(2, first_to=2)
    ann.send("configure", {"countdown_s": 0})
    start_race(ann, bob)
    race_won_by(ann, bob)
    ann.send("configure", {"countdown_s": 30})
    ann.send("start")
    assert ann.expect("room", phase="countdown")["phase_left_ms"] == 3000


def test_the_window_ends_a_race_and_its_replay_verifies(server, race):
    ann, idler, late = race(3, finish_window_s=1, lag_allowance_ms=300)
    ann.finish()
    limit = late.expect("standings")["time_limit_ms"]
    assert limit == ann.expect("standings")["standings"][0]["time_ms"] + 1000
    late.wait_until(limit)
    late.move((late.route()[0], limit + 1))
    results = idler.expect("results")
    assert column(results["racers"], "status") == ["finished", "timed_out", "timed_out"]
    assert results["racers"][2]["steps"] == 0
    assert column(verified(server, results["run"])["players"], "status")[1] == "timed_out"


def test_an_automatic_window_follows_the_maze(connect):
    ann = connect().create(auto_window=True, maze={"preset": "normal"}, step_ms=80)
    assert ann.room["settings"]["finish_window_s"] == 20
    for change, window in [({"maze": {"preset": "hard"}}, 50), ({"finish_window_s": 7}, 7),
                           ({"maze": {"preset": "easy"}}, 7), ({"mode": "solo"}, None)]:
        ann.send("configure", change)
        ann.catch_up()
        assert ann.room["settings"].get("finish_window_s") == window


def test_a_room_that_asks_for_none_of_it_is_as_it_was(race):
    ann, = race(1)
    ann.finish()
    assert "match" not in ann.expect("results")
    assert "match" not in ann.room and not {"first_to", "finish_window_s"} & set(
        ann.room["settings"])


def test_only_a_race_has_matches(server):
    assert "for the mode race" in run("bot", server.address, "--create", "--mode", "solo",
                                      "--first-to", 3).stderr


def test_a_change_of_settings_is_announced_and_clears_ready(connect):
    ann = connect("Ann").create(players=9)
    bob, bot = connect("Bob").join(ann.code), connect(bot=True).join(ann.code)
    for player in bob, bot:
        player.send("ready", {"ready": True})
        player.catch_up()
    ann.send("configure", {"password": "sesame"})
    assert bob.expect("notice", code="settings_changed")["message"].endswith(": a new password")
    assert ann.seat(bob)["ready"]
    ann.send("configure", {"step_ms": 50, "fog": 6, "maze": maze(5, "hush")})
    assert bob.expect("notice")["message"].endswith(
        ": another 5x5 backtracker maze, a chosen seed, pace 50 ms, fog 6")
    assert (ann.seat(bob)["ready"], ann.seat(bot)["ready"]) == (False, True)


@pytest.mark.parametrize("detour, behind_ms, ranked", [
    (False, 300, False), (True, 300, True), (False, 0, True)], ids=["behind", "detour", "level"])
def test_a_run_behind_a_bot_on_the_shortest_route_is_not_ranked(sign_in, connect, detour,
                                                                behind_ms, ranked):
    ann = sign_in("Ann").create()
    bot = connect(bot=True).join(ann.code)
    start_race(ann, bot)
    if detour:
        first = bot.route()[0]
        bot.walk([first, {1: 2, 2: 1, 4: 8, 8: 4}[first]])
    ann.walk(ann.route()[:1], late_ms=behind_ms)
    results = race_won_by(bot, ann)
    assert results["ranked"] == ranked == ("rank" in results["racers"][0])
    assert ("shortest route" in results.get("why_unranked", "")) != ranked
