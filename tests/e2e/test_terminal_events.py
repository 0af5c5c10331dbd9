"""Finding and playing events in the terminal, and the host's announcements there."""
import re

import pytest

from events import finish
from programs import output_of
from tmux import ARROWS, STEPPING, columns

pytest_plugins = ["tmux"]
TIME = r"\d:\d\d\.\d{3}"


@pytest.fixture(name="visit")
def visit_fixture(host, terminal):
    """Opens an event's page."""
    def start(event, *arguments, name="Ann", **options):
        return terminal("join", host.address, "--name", name, *STEPPING, "--event", event.id[:8],
                        *arguments, **options)
    return start


def give_up(game):
    game.expect("give up")
    game.press("f")
    game.expect("This game still counts")
    game.press("y")


@pytest.mark.quick
def test_a_time_attack_from_the_lobby_to_its_replays(host, terminal):
    game = terminal("join", host.address, "--name", "Ann", *STEPPING)
    game.expect("Lobby", "Rooms: 0")
    event = host.create(name="Sprint", attempts=1, maze={"count": 2})
    game.match(r"Sprint +time attack +1h 59m left +2 attempts")
    game.press(*["Down"] * 13, "Enter")
    game.expect("You have 2 attempts left", "counts from go", "Maze 2")
    game.press("Down", "Enter")
    game.expect("Use your last attempt on maze 2?")
    game.press("y")
    game.expect("Sprint", "Maze 2 of 2", "give up", without=["restart"])
    game.press("r")
    game.expect("cannot be restarted")
    game.step(game.board().route())
    game.expect("Results", "You are 1st of 1", "Next: maze 1")
    game.press("g")
    game.expect("Maze 1 of 2", without=["Results"])
    give_up(game)
    game.expect("Results", "You have no attempts left", without=["next attempt"])
    game.press("Escape")
    game.match(rf"Maze 2 +{TIME} +0 of 1")

    output_of(*event.ruling("disqualify", event.runs()[1]["run"], "--reason", "a borrowed map"))
    game.press("Tab", "Tab")
    game.expect("disqualified", "Disqualified: a borrowed map", "finished")
    game.press("Down", "Enter")
    game.expect("Replays are published at the close")
    event.close()
    game.press("Tab")
    game.expect(event.commitment, event.wait_for_close()["secret"], "You came 1st", "Tie-break")
    game.press("Tab", "Tab", "Enter")
    game.expect("Your runs", "finished")
    game.press("Down", "Enter")
    game.expect("Replay", "Ann", without=["Your runs"])
    assert f"--event {event.id[:8]}" in game.quit()


def test_no_held_key_spends_an_attempt(host, visit):
    event = host.create(attempts=5)
    game = visit(event)
    game.expect("5 of 5")
    game.press(*["Enter"] * 10, *["g"] * 10, *["Space"] * 10, "Tab")
    game.expect("[Standings]", "You have 5 attempts")
    game.press("g", "y")
    game.finish()
    game.expect("g next attempt")
    game.press(*["Enter"] * 10, *["g"] * 10)
    game.expect("give up")
    give_up(game)
    game.expect("Results", "3 left")
    assert len(event.runs()) == 2


def test_the_results_keep_back_the_route_of_a_maze_that_can_be_played_again(host, visit):
    event = host.create(same_maze="yes")
    game = visit(event, "--maze", 1)
    give_up(game)
    game.expect("Results", "g next attempt", without=["· ·", "not taken"])
    event.close()
    game.expect("Results", "· ·")


def test_practice_counts_for_nothing_and_leads_back(host, visit):
    event = host.create(roster=["Bob", "Cy"])
    game = visit(event, "--practice")
    game.expect("Practice", "restart")
    game.finish()
    game.expect("Results", "Esc event")
    game.press("Escape")
    game.expect("[Mazes]", "Your name is not on the event's roster", without=["Enter play"])
    assert event.runs() == []
    game.press("Escape")
    game.expect("Lobby")
    game.press(*["Down"] * 11, "Enter")
    game.expect("The competitions on this server", "Cup")


def test_an_unknown_event_ends_the_game_with_the_reason(host, terminal):
    game = terminal("join", host.address, "--event", "zzzzzz")
    assert game.wait() == 1
    assert "there is no event 'zzzzzz'" in game.errors()


def test_hidden_standings_are_paged_and_always_have_your_row(host, visit):
    event = host.create(roster=[f"Racer {n}" for n in range(150)] + ["Ann"], hide_times="yes")
    event.play({host.sign_in("Racer 0"): 0})
    game = visit(event, "--maze", 1)
    game.finish()
    game.expect("Esc event")
    game.press("Escape")
    game.expect("[Mazes]")
    game.press("Tab")
    screen = game.expect("[Standings]", "hidden until the close", "Page 1 of")
    assert re.search(r"Racer 0 +hidden", screen) and re.search(rf"Ann \(you\) +{TIME}", screen)
    game.press("End")
    game.expect("Racer 149", "Ann (you)", without=["Racer 0"])
    event.close()
    game.press("Home")
    game.match(rf"1  Racer 0 +{TIME}")


def test_a_heat_from_check_in_to_its_points(host, visit):
    event = host.create("heats", points="7, 3")
    game, bob = visit(event), event.enter(host.sign_in("Bob"))
    game.expect("Check-in for heat 1 is open", "Heat 2")
    game.press("Enter")
    game.expect("Heat 1 of 2", "Starts in", "Checked in: 2", "Bob", without=["Settings", "ready"])
    bob.send("say", {"text": "good luck"})
    game.expect("Bob: good luck")
    game.press("Tab")
    game.expect("You are checked in")
    event.start_heat()
    bob.expect("go")
    game.finish()
    bob.send("forfeit")
    game.expect("Results", "Cup", "Heat 1 of 2", "g next heat", without=["rematch", " pt"])
    game.press("g")
    game.expect("Heat 2 of 2", "Checked in: 1")
    event.close()
    game.expect("The organiser has closed the event.")
    game.match(rf"over +{TIME} +1 +7")


@pytest.mark.parametrize("locale, joints", [("C.UTF-8", "╮├╯"), ("C", ".+'")])
def test_the_bracket_is_a_tree_aligned_by_display_width(host, visit, locale, joints):
    event = host.create("knockout", roster=["Ann", "漢字の名前", "😀 smile", "x\u0301y", "Eve"])
    event.begin(host.sign_in("x\u0301y"), host.sign_in("Eve"))
    game = visit(event, size=(110, 26), LC_ALL=locale, NO_COLOR="1")
    screen = game.expect("Quarter-finals", "Winner", "1 Ann (you)", "live", "waits for an opponent")
    rows = screen.split("Winner\n")[1].splitlines()[:15]
    edge = rows[0].index(joints[0])
    found = [next((row[i] for i in range(len(row)) if columns(row[:i]) == edge), " ")
             for row in rows]
    assert "".join(found) == " ".join([joints] * 4)
    assert sum("bye" in row for row in rows) == 3


def test_the_largest_bracket_opens_on_you_and_scrolls(host, visit):
    event = host.create("knockout", roster=[f"P{n}" for n in range(1, 256)] + ["Ann"])
    game = visit(event)
    game.expect("Round of 256", "256 Ann (you)", "match 1: P1 0-0 Ann")
    game.press("End")
    game.expect("match 128:", without=["Ann"])
    game.press(*["Right"] * 7)
    game.expect("Winner", "Final: its players are not known yet", without=["Ann"])
    game.resize(36, 10)
    game.press("Home", *["Left"] * 7)
    game.expect("Ann (you)")


def test_a_match_goes_on_by_one_key_and_ends_in_a_walkover(host, visit):
    event = host.create("knockout", roster=["Bob", "Ann"], best_of=3)
    game = visit(event)
    game.expect("Enter check in")
    game.press("Enter")
    game.expect("Deadline in", "not here")
    bob = event.begin(host.sign_in("Bob"))
    give_up(game)
    bob.finish()
    game.expect("Results", "Bob 1-0 Ann", "g next game")
    game.press("g")
    game.expect("Final, best of 3: Bob 1-0 Ann", "Deadline in")
    event.skip_to(event.page()["matches"][0]["due"])
    game.expect("Ann wins the match by a walkover", "★ Ann (you)")


def test_a_spectator_is_told_of_the_delay_and_sees_the_whole_game(host, terminal):
    event = host.create("knockout", roster=["Bob", "Cy"], best_of=3, spectators="1s")
    game = terminal("watch", host.address, "--event", event.id)
    game.expect("There is no game to watch just now", "v watch")
    bob, cy = host.sign_in("Bob"), host.sign_in("Cy")
    event.begin(bob, cy)
    game.press("v")
    game.expect("Watching 1s behind", "follow next", "Cup", "Final")
    finish({bob: 0, cy: None})
    bob.leave()
    cy.leave()
    game.expect("Results", "gave up", "g watch the next")
    event.enter(bob)
    game.press("g")
    game.expect("Checked in: 1", "Watching 1s behind", without=["t chat"])


def test_after_too_long_an_outage_you_are_on_the_page_with_the_attempt_back(host, visit):
    game = visit(host.create(attempts=1), "--maze", 1)
    game.expect("give up")
    host.restart(listen=host.address, grace="0s")
    game.expect("[Mazes]", "1 of 1", "Your seat was gone")
    game.press("Tab", "Tab")
    game.expect("interrupted", "it was given back")


def test_an_announcement_shows_everywhere_and_takes_no_key(host, visit):
    game = visit(host.create())
    game.expect("[Mazes]")
    host.ask("admin_announce", text="Pizza at noon")
    game.match(r"\A Announcement: Pizza at noon\n Cup")
    game.press("Enter", "y")
    before = game.board()
    host.ask("admin_announce", text="Pizza is here")
    game.match(r"Announcement: Pizza is here\n\Z")
    first = before.route()[0]
    game.press(ARROWS[first])
    game.expect_at(before.after([first]))

    output_of(*host.admin("mute", "Ann"))
    game.enter("thello")
    game.expect("has muted you")
    output_of(*host.admin("kick", "Ann", "go home"))
    assert game.wait() == 1
    assert "go home" in game.errors()
