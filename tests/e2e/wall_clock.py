"""A false time of day, through libfaketime."""
import os
import time
from datetime import datetime, timezone
from functools import cache

from programs import run, wait_for


def seconds_at(utc):
    return int(datetime.fromisoformat(utc).replace(tzinfo=timezone.utc).timestamp())


@cache
def library():
    """faketime fails if a killed process with its process ID left a semaphore, so try again."""
    return wait_for(lambda: run("-m", "-f", "+0", "printenv", "LD_PRELOAD",
                                program="faketime").stdout.strip(), "faketime")


class WallClock:
    """A time of day that can be set, for the programs that are started with `environment`."""

    def __init__(self, file):
        self._file = file
        self.shift(0)
        self.environment = {
            **os.environ,
            "LD_PRELOAD": library(),
            "FAKETIME_TIMESTAMP_FILE": str(file),
            "FAKETIME_NO_CACHE": "1",
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
            "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0",
        }

    def shift(self, hours):
        self._offset_by(hours * 3600)

    def set(self, utc):
        """The clock runs on from there."""
        self._offset_by(seconds_at(utc) - int(time.time()))

    def _offset_by(self, seconds):
        draft = self._file.with_suffix(".new")
        draft.write_text(f"{seconds:+}")
        draft.replace(self._file)

    def hours_ahead(self):
        shown = int(run("+%s", program="date", env=self.environment).stdout)
        return round((shown - time.time()) / 3600)
