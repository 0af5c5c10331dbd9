"""Whether a cluster keeps what it showed, while its servers and its database keep failing."""
import json
import os
import random
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Any

from cluster import Cable, Cluster
from events import answer_to
from postgres import Postgres
from programs import CLIENT, Server, assert_no_sanitizer_report, brisk, json_of, output_of, wait_for
from report import progress, table

SEEDS = [int(seed) for seed in os.environ.get("MAZERACE_SEEDS", "1 2 3").split()]
SECONDS = int(os.environ.get("MAZERACE_SECONDS", 90))
SERVERS, LONGEST_FAULT_S, LONGEST_GAME_S = 3, 10, 120


class Machine:
    """A server that keeps its address and its data directory, on two cables."""

    def __init__(self, stack: ExitStack, database: Any, data: Path) -> None:
        self.front = stack.enter_context(closing(Cable()))
        self.back = stack.enter_context(closing(Cable("127.0.0.1", database.postgres.port)))
        self.options = ["--database", database.url_at(self.back.port), "--data", data,
                        "--server-address", self.front.address, "--grace", "30s"]
        self.data = data
        self.lives: list[Any] = []
        self.start()
        stack.callback(self.switch_off)

    def start(self) -> None:
        self.lives.append(Server(*self.options))
        self.front.lead_to(self.lives[-1])

    def switch_off(self) -> None:
        self.lives[-1].stop(signal.SIGKILL)

    def stop(self, how: signal.Signals, pause: float) -> None:
        self.lives[-1].stop(how)
        time.sleep(pause / 2)
        self.start()

    def freeze(self, pause: float) -> None:
        self.lives[-1].process.send_signal(signal.SIGSTOP)
        time.sleep(pause)
        self.lives[-1].process.send_signal(signal.SIGCONT)


def unplug(cables: list[Any], pause: float) -> None:
    for cable in cables:
        cable.unplug()
    time.sleep(pause)
    for cable in cables:
        cable.plug()


def crash_database(postgres: Any, pause: float) -> None:
    postgres.stop(crash=True)
    time.sleep(pause / 2)
    postgres.start()


def cause_fault(machines: list[Machine], postgres: Any, chance: random.Random) -> str:
    machine = chance.choice(machines)
    faults: dict[str, Callable[[float], None]] = {
        "kill -9": partial(machine.stop, signal.SIGKILL),
        "SIGTERM": partial(machine.stop, signal.SIGTERM),
        "SIGSTOP": machine.freeze,
        "Cut off from everything": partial(unplug, [machine.front, machine.back]),
        "Cut off from the database": partial(unplug, [machine.back]),
        "Crash of the database": partial(crash_database, postgres),
    }
    name = chance.choice(list(faults))
    faults[name](chance.uniform(0, LONGEST_FAULT_S))
    time.sleep(chance.uniform(1, 4))
    return name


class Crowd:
    """Bots that come in by any server, again and again, and all the results that they are shown."""

    def __init__(self, machines: list[Machine], seed: int) -> None:
        self.addresses = [machine.front.address for machine in machines]
        self.chance, self.is_over = random.Random(seed), threading.Event()
        self.results: list[Any] = []
        self.complaints: list[str] = []

    def play(self, *options: Any, on_room: Callable[[str], Any] = str) -> None:
        command = ["timeout", LONGEST_GAME_S, CLIENT, "bot", self.chance.choice(self.addresses)]
        with subprocess.Popen([*map(str, [*command, "--json", *options])], text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.PIPE) as bot:
            assert bot.stdout and bot.stderr
            stopper = threading.Thread(target=self.stop_at_end, args=[bot], daemon=True)
            stopper.start()
            for event in map(json.loads, bot.stdout):
                if event["event"] == "result":
                    self.results.append(event)
                elif event["event"] == "room":
                    on_room(event["code"])
                    on_room = str
            errors = bot.stderr.read()
        assert_no_sanitizer_report(errors)
        if bot.returncode and not self.is_over.is_set():
            last_line = errors.strip().rpartition("\n")[2]
            self.complaints.append(re.sub(r"[\d.:]{9,}|[A-Z\d]{6}", "...", last_line))
            time.sleep(1)

    def stop_at_end(self, bot: "subprocess.Popen[str]") -> None:
        while bot.poll() is None:
            if self.is_over.wait(1):
                bot.terminate()
                return

    def race_in_a_room(self, name: str) -> None:
        with ThreadPoolExecutor(1) as thread:
            self.play("--create", "--players", 2, "--name", name, *brisk(12, step_ms=20),
                      on_room=lambda code: thread.submit(self.play, "--room", code))

    def repeat(self, action: Callable[[], None]) -> None:
        while not self.is_over.is_set():
            action()


def audit(database: Any, address: str, results: list[Any], bundles: list[Any]) -> list[str]:
    """Holds each result that was shown as saved against the database and its replay."""
    kept = Counter(run for run, in database.query("SELECT run FROM games"))
    kept.update(fact["run"] for bundle in bundles for fact in bundle["log"]
                if fact["kind"] == "ended")
    faults = []
    for result in results:
        if kept[result["run"]] != 1:
            faults.append(f"it is kept {kept[result['run']]} times: {result}")
            continue
        verdict = json.loads(output_of("replay", "verify", address, result["run"], "--json"))
        if not any(all(player.get(key) == result[key] for key in ("name", "place", "time_ms"))
                   for player in verdict["players"]):
            faults.append(f"it is kept as {verdict['players']}: {result}")
    rated = {row["name"]: row["games"] for row in json_of("ratings", address, "--bots")}
    counted = dict(database.query(
        "SELECT name, count(*) FROM rating_ledger JOIN players ON players.id = player GROUP BY 1"))
    return faults + ([] if rated == counted else [f"the ladder has {rated}, not {counted}"])


def survive(folder: Path, seed: int) -> tuple[Counter[str], list[str]]:
    os.environ.update({f"XDG_{kind}_HOME": str(folder) for kind in ("CONFIG", "DATA", "STATE")})
    chance = random.Random(seed)
    counts: Counter[str] = Counter()
    with ExitStack() as stack:
        postgres = stack.enter_context(closing(Postgres()))
        database = postgres.new_database()
        machines = [Machine(stack, database, folder / str(number)) for number in range(SERVERS)]
        cluster, crowd = Cluster(None, None, stack, database, folder), Crowd(machines, seed)

        def host() -> Any:
            machines[0].lives[-1].data = machines[0].data
            return cluster.host(machines[0].lives[-1])
        pupils = [f"Pupil{number}" for number in range(4)]
        attack = host().create(bots="yes", attempts=1000, maze={"size": "12x12"})
        swiss = host().create("swiss", roster=pupils, bots="yes", best_of=9, maze={"size": "24x24"})
        parts: list[Callable[[], None]] = [
            *(partial(crowd.race_in_a_room, name) for name in ("Ace", "Bee")),
            *(partial(crowd.play, "--rated", "--name", name) for name in ("Cat", "Dot")),
            partial(crowd.play, "--event", attack.id, "--name", "Eve"),
            *(partial(crowd.play, "--event", swiss.id, "--all", "--name", name, "--strategy",
                      "explorer") for name in pupils)]
        with ThreadPoolExecutor(len(parts)) as threads:
            playing = [threads.submit(crowd.repeat, part) for part in parts]
            try:
                ends = time.monotonic() + SECONDS
                while time.monotonic() < ends:
                    counts[cause_fault(machines, postgres, chance)] += 1
                time.sleep(LONGEST_FAULT_S)
            finally:
                crowd.is_over.set()
            for part in playing:
                part.result()

        wait_for(lambda: cluster.count_of("servers") == SERVERS, "every server to be back")
        for event in attack, swiss:
            answer_to(host().wire, "event_close", {"event": event.id}, "report")  # if it is open
            event.host = host()
            event.wait_for_close()
        saved = [result for result in crowd.results if result["run"]]
        faults = audit(database, machines[0].front.address, saved,
                       [attack.verified_bundle(), swiss.verified_bundle()])
        for life in (life for machine in machines for life in machine.lives):
            life.stop()
            faults += [line for line in life.errors().splitlines()
                       if "cannot go on" in line or "damaged" in line or "database failed" in line]
    counts["Results shown as saved"] = len(saved)
    counts["Results shown as not saved, or not yet"] = len(crowd.results) - len(saved)
    counts["Bots that gave up"] = len(crowd.complaints)
    for complaint, count in Counter(crowd.complaints).most_common():
        print(f"{count} bots: {complaint}", file=sys.stderr)
    return counts, [f"seed {seed}: {fault}" for fault in faults]


def main(build: Path) -> None:
    counts: Counter[str] = Counter()
    faults: list[str] = []
    for seed in SEEDS:
        progress(f"Causing faults for {SECONDS} s, with seed {seed}")
        with tempfile.TemporaryDirectory(dir=build) as folder:
            more_counts, more_faults = survive(Path(folder), seed)
        counts, faults = counts + more_counts, faults + more_faults
    print(table([["", "Count"], *([title, f"{count:,}"] for title, count in counts.items()),
                 ["Lost, changed or counted twice", str(len(faults))]]))
    if faults:
        sys.exit("\n".join(faults))
