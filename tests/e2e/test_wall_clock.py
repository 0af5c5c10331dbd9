"""Setting the time of day, on either side, changes no result."""
import os
import subprocess
import sys
import time

import pytest

from programs import brisk, run

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs LD_PRELOAD")


class WallClock:
    """A time of day that can be set, for the programs that are started with `environment`."""

    def __init__(self, file):
        self._file = file
        self.shift(0)
        library = subprocess.check_output(["faketime", "-m", "-f", "+0", "printenv", "LD_PRELOAD"])
        self.environment = {
            **os.environ,
            "LD_PRELOAD": library.decode().strip(),
            "FAKETIME_TIMESTAMP_FILE": str(file),
            "FAKETIME_NO_CACHE": "1",
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
            "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0",
        }

    def shift(self, hours):
        draft = self._file.with_suffix(".new")
        draft.write_text(f"{hours:+}h")
        draft.replace(self._file)

    def hours_ahead(self):
        shown = int(run("+%s", program="date", env=self.environment).stdout)
        return round((shown - time.time()) / 3600)


@pytest.mark.parametrize("hours", [1, -1])
@pytest.mark.parametrize("side", ["server", "client"])
def test_a_jump_in_mid_race_changes_no_time(tmp_path, start_server, start_proxy, start_bot, side,
                                            hours):
    clock = WallClock(tmp_path / "clock")
    environments = {side: clock.environment}
    proxy = start_proxy(start_server(env=environments.get("server")), stall_at_ms=100)
    bot = start_bot(proxy.address, "--create", *brisk(12), env=environments.get("client"))
    proxy.wait_for_stamp(100)
    clock.shift(hours)
    proxy.release()
    result = bot.result()
    assert result["time_ms"] == result["par_ms"] and proxy.connections == 1
    assert clock.hours_ahead() == hours
