"""How soon the other servers act on a ban, an announcement and a server's death."""
import random
import signal
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import IO, Any

from cluster_rig import cluster_of, start_server, wait_until_known
from large_database import slowest_players
from records import sign_in
from restarts import skip_to
from rig import Trial, load_command
from wire import Player


@contextmanager
def racing(build: Path, server: Any, racers: int) -> Iterator[IO[str]]:
    """Gives the load's progress lines."""
    command = load_command(build, Trial("", racers=racers, seconds=40), str(server.port))
    homes = {"XDG_DATA_HOME": str(server.data), "XDG_CONFIG_HOME": str(server.data)}
    with subprocess.Popen(command, text=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
                          env=homes) as load:
        try:
            assert load.stderr
            yield load.stderr
        finally:
            load.kill()


def time_news(database: Any, tries: int) -> dict[str, list[float]]:
    seconds: dict[str, list[float]] = {"An announcement arrives": [], "A banned player is out": []}
    announcements, bans = seconds.values()
    draw = random.Random(1)
    with cluster_of(database, 2) as (one, two), closing(Player(one)) as admin:
        admin.hello(admin_token=(one.data / "admin.token").read_text().strip())
        for name in slowest_players(database, tries):
            with closing(sign_in(two, name)) as player:
                for samples, request, answer, fields in (
                        (announcements, "admin_announce", "announcement", {"text": name}),
                        (bans, "admin_ban", "error", {"name": name})):
                    time.sleep(draw.uniform(0, 0.25))  # To any point between two syncs.
                    start = time.monotonic()
                    admin.send(request, fields)
                    player.expect(answer, **({"code": "banned"} if samples is bans else fields))
                    samples.append(time.monotonic() - start)
                    admin.expect("report")
            admin.send("admin_unban", {"name": name})
            admin.expect("report")
    return seconds


def time_takeover(build: Path, database: Any, racers: int) -> float:
    """The two others start later, or they would be given most of the rooms."""
    with (cluster_of(database, 1) as (first,), racing(build, first, racers) as lines,
          ExitStack() as stack):
        skip_to(lines, "1 s:")
        wait_until_known([first, *(start_server(stack, database.url) for _ in range(2))])
        skip_to(lines, "4 s:")
        start = time.monotonic()
        first.stop(signal.SIGKILL)
        skip_to(lines, f"racing again: {racers}\n")
        seconds = time.monotonic() - start
    return seconds
