"""Clients that take deltas learn just what the others do, and nobody else is sent one."""
import pytest

from events import finish
from programs import output_of
from wire import start_race, without_deltas


def lists_in(messages):
    """But for the first of them, which is a snapshot of its own moment."""
    return [message for message in messages if message[0] in ("room", "standings")][1:]


def check_alike(taker, other):
    kinds = {message[1] for message in taker.history if message[0] == "delta"}
    assert kinds == {"room", "standings"}
    assert not any(message[0] == "delta" for message in other.history)
    told = lists_in(other.history)
    assert lists_in(without_deltas(taker.history))[-len(told):] == told


@pytest.mark.quick
def test_a_race_with_a_rename_and_a_return(web_host, watch_live):
    host = web_host
    ann, bob, cy, di = map(host.sign_in, ["Ann", "Bob", "Cy", "Di"])
    ann.create()
    taker = host.dial().hello(takes_deltas=True)
    taker.send("join", {"code": ann.code, "spectate": True})
    taker.expect("room")
    browser = watch_live(host.server, f"room={ann.code}&deltas=1")
    browser.expect("room")
    older_browser = watch_live(host.server, f"room={ann.code}")
    older_browser.expect("room")
    for racer in bob, cy, di:
        racer.join(ann.code)
    taker = host.dial().hello(takes_deltas=True, session=taker.welcome["session"])
    taker.expect("room")
    other = host.dial().hello().join(ann.code, spectate=True)
    output_of(*host.admin("rename", "Bob", "Robert"))
    start_race(ann, bob, cy, di)
    finish({ann: 0, bob: 10, cy: None, di: None})
    for spectator in taker, other, browser, older_browser:
        spectator.expect("results")
    check_alike(taker, other)
    check_alike(browser, older_browser)
    assert "Robert" in str(list(without_deltas(taker.history)))


def test_an_events_delay(web_host, watch_live):
    event = web_host.create("knockout", roster=["Ann", "Bob"], spectators="1s")
    ann, bob = map(web_host.sign_in, ["Ann", "Bob"])
    event.enter(ann)
    browsers = [watch_live(web_host.server, f"event={event.id}&stage=0{more}")
                for more in ("&deltas=1", "")]
    for browser in browsers:
        browser.expect("room")
    event.enter(bob)
    ann.expect("go"), bob.expect("go")
    finish({ann: 0, bob: None})
    for browser in browsers:
        browser.expect("results")
    assert any(message[0] == "delta" for message in browsers[0].history)
    told = lists_in(browsers[1].history)
    assert lists_in(without_deltas(browsers[0].history))[-len(told):] == told
