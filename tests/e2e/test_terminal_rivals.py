"""Ghosts and the server's bots, as the terminal and a replay show them."""
from records import verified
from tmux import NO_WAIT, STEPPING, maze_of

pytest_plugins = ["tmux"]


def test_a_lone_quick_race_gets_a_ghost_and_bots_that_are_labelled(server, sign_in, terminal):
    ann = sign_in("Ann")
    ann.send("create", {"mode": "solo", "countdown_s": 0})
    ann.expect("room")
    ann.send("start")
    ann.expect("go")
    ann.end_trial()

    bob = terminal("join", server.address, "--name", "Bob", *STEPPING)
    bob.expect("Quick race")
    bob.press("Enter")
    bob.expect("Against Ann (ghost), Rookie (bot), Rookie 2 (bot)")
    bob.expect("give up", "Ann ghost", "Rookie bot")
    bob.finish()
    bob.expect("Results", "Ann ghost", "Unranked")
    bob.press("q")
    report = verified(server, bob.match(r"replay watch \S+ (\w+)")[1])
    assert {player["name"]: player["kind"] for player in report["players"]} == {
        "Ann": "ghost", "Bob": None, "Rookie": "bot, guest", "Rookie 2": "bot, guest"}


def test_a_hosts_bot_stays_when_the_host_goes(server, connect, terminal):
    ann = terminal("join", server.address, "--create", *NO_WAIT, *maze_of("4x4"))
    bob = connect("Bob").join(ann.room_code())
    ann.press("b", "3")
    ann.expect("Ace bot")
    ann.quit()
    bob.expect("room", host=bob.number)
    bob.send("ready", {"ready": True})
    bob.expect("go")
    bob.send("forfeit")
    assert [racer["status"] for racer in bob.expect("results")["racers"]] == [
        "forfeited", "finished"]
