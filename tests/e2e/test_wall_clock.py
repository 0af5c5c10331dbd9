"""Setting the time of day, on either side, changes no result."""
import pytest

from programs import brisk


@pytest.mark.parametrize("hours", [1, -1])
@pytest.mark.parametrize("side", ["server", "client"])
def test_a_jump_in_mid_race_changes_no_time(wall_clock, start_server, start_proxy, start_bot, side,
                                            hours):
    environments = {side: wall_clock.environment}
    proxy = start_proxy(start_server(env=environments.get("server")), stall_at_ms=100)
    bot = start_bot(proxy.address, "--create", *brisk(12), env=environments.get("client"))
    proxy.wait_for_stamp(100)
    wall_clock.shift(hours)
    proxy.release()
    result = bot.result()
    assert result["time_ms"] == result["par_ms"] and proxy.connections == 1
    assert wall_clock.hours_ahead() == hours
