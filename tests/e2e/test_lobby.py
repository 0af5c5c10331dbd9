"""Who is online, and the chat for those who are in no room."""
import pytest

from programs import output_of
from wire import column


def heard(player):
    return [(line["name"], line["text"]) for line in player.all_of("lobby_chat")]


def listening(player):
    player.get("online")
    return player


def test_the_list_says_who_is_here_with_people_first(connect):
    connect("Robot", bot=True)
    connect("Ann").create(private=True)
    online = connect("Bob").get("online")
    assert online["total"] == 3 and online["players"][2]["name"] == "Robot"
    assert sorted((row["name"], row["in_room"]) for row in online["players"][:2]) == [
        ("Ann", True), ("Bob", False)]


def test_chat_reaches_those_who_listen_and_are_in_no_room(connect):
    ann, bob, racer = (listening(connect(name)) for name in ("Ann", "Bob", "Cy"))
    script = connect()
    racer.create()
    ann.send("lobby_say", {"text": "anyone for a race?"})
    assert heard(ann) == heard(bob) == [("Ann", "anyone for a race?")]
    assert heard(racer) == heard(script) == []
    assert racer.refusal("lobby_say", {"text": "hi"}) == "in_room"
    racer.leave()
    assert heard(listening(listening(racer))) == heard(ann)


@pytest.mark.server("--chat-rate", "25/1h")
def test_a_newcomer_gets_the_last_twenty_lines_and_the_lobby_has_a_rate(connect):
    ann = connect()
    for line in range(25):
        ann.send("lobby_say", {"text": str(line)})
    ann.catch_up()
    bob = listening(connect())
    assert column(bob.all_of("lobby_chat"), "text") == [str(line) for line in range(5, 25)]
    assert bob.refusal("lobby_say", {"text": "hi"}) == "too_much_chat"


def test_a_mute_holds_in_the_lobby(host):
    ann = host.sign_in("Ann")
    output_of(*host.admin("mute", "Ann"))
    assert ann.refusal("lobby_say", {"text": "hi"}) == "muted"
