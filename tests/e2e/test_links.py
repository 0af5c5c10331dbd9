"""Races over bad links between machines. `./run bench links` measures what each link costs."""
import msgpack
import pytest

from network import Link
from programs import brisk, wait_for
from wire import start_race

PAUSING = ["--strategy", "explorer", "--skill", "hard", "--bot-seed", "links"]


@pytest.fixture
def start_racer(network, remote_server, start_bot):
    """Starts a bot on a machine of its own. Gives both."""
    server = remote_server()

    def start(*options, link=Link(150), **machine_options):
        with network.add(link=link, **machine_options) as machine:
            return machine, start_bot(server.address, "--create", *options)
    return start


def test_delay_and_jitter_cost_nothing_and_loss_loses_no_step(start_racer):
    # Each machine's losses are seeded. In this order, the first ones come within a few packets.
    links = Link(150, 50, 0.05), Link(), Link(150), Link(150, jitter_ms=50), Link(150, loss=0.01)
    racers = [start_racer(*brisk(12, step_ms=20), *PAUSING, link=link) for link in links]
    _, near, far, jittery, _ = results = [bot.result() for _, bot in racers]
    assert {(each["status"], each["steps"]) for each in results} == {("finished", near["steps"])}
    assert near["par_ms"] < near["time_ms"] == far["time_ms"] == jittery["time_ms"]
    assert [machine.lost > 0 for machine, _ in racers] == [link.loss > 0 for link in links]
    # Losses in a row can hold up a finish for any time.
    assert all(result["time_ms"] >= near["time_ms"] for result in results)


@pytest.mark.parametrize("mishap", [lambda machine: machine.black_out(3),
                                    lambda machine: machine.change_address()],
                         ids=["a black-out", "a new address"])
def test_a_link_that_fails_in_mid_race_costs_nothing(start_racer, mishap):
    machine, bot = start_racer(*brisk(20, step_ms=100), "--trace")
    bot.event("start")
    mishap(machine)
    result = bot.result()
    assert result["time_ms"] == result["par_ms"] == 7600
    assert machine.lost > 0 or bot.errors().count("<- welcome") > 1


def test_a_packet_follows_the_finish_so_that_its_loss_is_noticed(start_racer):
    def drops(packet):
        """Loses every copy of the last step, until a `pong` has followed it."""
        is_last_step = b"\xa4move" in packet and msgpack.packb(800) in packet
        if is_last_step or (seen and b"\xa4pong" in packet and packet[12:16] == seen[0][12:16]):
            seen.append(packet)
        return is_last_step and not any(b"\xa4pong" in each for each in seen[1:])

    seen = []
    machine, bot = start_racer(*brisk(4, step_ms=100), "--plain", "--trace", drops=drops)
    result = bot.result()
    assert result["time_ms"] == result["par_ms"] == 800 and machine.lost > 0
    assert bot.errors().count("-> pong") > bot.errors().count("<- ping")


def test_a_packet_follows_go_so_that_its_loss_is_noticed(network, remote_server, dial_to):
    server = remote_server()
    with network.add(link=Link(150)) as machine:
        ann = dial_to(server).hello().create()
    machine.drops = lambda packet: b"\xa2go" in packet and machine.lost == 0
    start_race(ann)
    wait_for(lambda: ann.all_of("ping"), "a ping, though she is never silent")
    ann.finish()
    results = ann.expect("results")
    assert results["racers"][0]["time_ms"] == results["par_ms"] and machine.lost == 1
