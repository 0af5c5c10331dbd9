"""Whether what players were shown survives a server that is killed again and again."""
import json
import os
import random
import signal
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from programs import PATIENCE, SERVER, Process, Server, output_of
from report import progress, publish, table
from witness import Venue, Witness, seat_racers

KILLS = int(os.environ.get("MAZERACE_KILLS", 1000))
SERVERS = 5
ROOM_SIZES = [4, 2, 1]  # The last is a time trial.
LONGEST_LIFE_S, START_UP_S, COMMIT_S = 1.0, 0.02, 0.002


def kill_once(venue: Venue, data: str, chance: random.Random) -> str:
    """Returns the kind of moment. A commit is brief, so evenly spread kills would miss them."""
    moment, = chance.choices(["at any time", "just after a finish", "in start-up"], [5, 4, 1])
    if moment == "in start-up":
        process = Process(SERVER, "--listen", "127.0.0.1:0", "--data", data)
        time.sleep(chance.uniform(0, START_UP_S))
    else:
        process = venue.open(Server("--data", data))
        time.sleep(chance.uniform(0, LONGEST_LIFE_S))
    if moment == "just after a finish":
        venue.finish.clear()
        assert venue.finish.wait(PATIENCE), f"nobody finishes: {process.errors()}"
        time.sleep(chance.expovariate(1 / COMMIT_S))
    venue.open(None)
    assert process.stop(signal.SIGKILL) == -signal.SIGKILL, process.errors()
    return f"Kills {moment}"


def audit(server: Any, witness: Witness, host: Witness, verdicts: dict[str, Any]) -> list[str]:
    """Holds what one racer was shown against their history and the replays."""
    for results in host.results.values():  # A kill may have cut off this racer's copy.
        witness.check_results(results)
    faults, history = witness.faults, witness.history(server)
    if Counter(row["run"] for row in history) != Counter(
            results["run"] for results in witness.results.values()):
        faults.append("the history does not have each game once")
    kept = {row["run"]: row for row in history}
    score = 0
    for number, results in sorted(witness.results.items()):
        own, saved = witness.own(results["racers"]), results["run"]
        score += own["points"]
        if saved not in verdicts:
            verdicts[saved] = verified(server, saved)
        replayed = witness.own(verdicts[saved]["players"])
        if len({(one.get("place"), one.get("time_ms"))
                for one in (own, kept.get(saved, {}), replayed)}) > 1:
            faults.append(f"round {number} was shown as {own}, and is kept as {kept.get(saved)}")
        if own["score"] != score or own["time_ms"] < results["par_ms"]:
            faults.append(f"round {number} should bring the score to {score}: {results}")
    faults += [f"round {number} had final places, and no results"
               for number in witness.places.keys() - witness.results.keys()]
    return [f"{witness.name}: {fault}" for fault in faults]


def verified(server: Any, saved: str) -> Any:
    return json.loads(output_of("replay", "verify", server.address, saved, "--json"))


def survive(build: Path, seed: int, kills: int) -> tuple[Counter[str], list[str]]:
    chance, venue = random.Random(seed), Venue()
    verdicts: dict[str, Any] = {}
    with tempfile.TemporaryDirectory(dir=build) as data, ExitStack() as stack:
        first = Server("--data", data)
        stack.callback(first.stop, signal.SIGKILL)
        rooms = [seat_racers(venue, first, size, chance) for size in ROOM_SIZES]
        first.stop(signal.SIGUSR1)
        everyone = [witness for room in rooms for witness in room]
        threads = stack.enter_context(ThreadPoolExecutor(len(everyone)))
        stack.callback(venue.end)
        racing = [threads.submit(witness.race) for witness in everyone]
        counts = Counter(kill_once(venue, data, chance) for _ in range(kills))

        last = Server("--data", data)
        stack.callback(last.stop)
        venue.is_last = True
        venue.open(last)
        for racer in racing:
            racer.result(PATIENCE)
        faults = [fault for room in rooms for witness in room
                  for fault in audit(last, witness, room[0], verdicts)]
        output_of("--data", data, "--check-records", program=SERVER)
    for host, *_ in rooms:
        counts["Places shown as final in mid-race"] += sum(map(len, host.places.values()))
        counts["Of those, in a race that was then killed"] += len(host.tested_places)
        counts["Games shown as saved"] += len(host.results)
        counts["Of those, with an outage"] += sum("outage_ms" in results
                                                  for results in host.results.values())
    counts["Replays verified"] = len(verdicts)
    return counts, [f"seed {seed}, {fault}" for fault in faults]


def main(build: Path) -> None:
    progress(f"Killing {SERVERS} servers {KILLS:,} times in all")
    shares = [len(range(seed, KILLS, SERVERS)) for seed in range(SERVERS)]
    with ProcessPoolExecutor(SERVERS) as pool:
        outcomes = list(pool.map(survive, [build] * SERVERS, range(SERVERS), shares))
    counts: Counter[str] = sum((counts for counts, _ in outcomes), Counter())
    faults = [fault for _, faults in outcomes for fault in faults]
    titles = sorted(counts, key=lambda title: title if title.startswith("Kills") else "~")
    publish("kills", table([["", "Count"], *([title, f"{counts[title]:,}"] for title in titles),
                            ["Lost, changed or counted twice", str(len(faults))]]))
    if faults:
        sys.exit("\n".join(faults))
