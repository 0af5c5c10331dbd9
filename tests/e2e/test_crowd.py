"""A race amid thousands of connections that misbehave, on a server with little memory."""
import random
import resource
import sys
from contextlib import closing, suppress

import pytest

import crowd
from programs import ROOT
from usage import descriptors_of, kib_of
from wire import column, maze, start_race

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc and RLIMIT_AS")

# ASan reserves terabytes of address space, so the cap needs the server of `./run build`.
RELEASE_SERVER = ROOT / "build" / "mazerace-server"
CAP = 256 << 20
# Nobody is sent away for being slow, so the server holds all of them at once on any machine.
PATIENT = ["--hello-timeout", "10m", "--grace", "10m"]
MIXED = {
    crowd.Silent: 200, crowd.Idler: 220, crowd.TlsIdler: 30,
    crowd.Dripper: 100, crowd.LargeDripper: 200,
    crowd.HelloDripper: 100, crowd.HalfHandshake: 150, crowd.HugeHandshake: 100,
    crowd.Hoarder: 280, crowd.TlsHoarder: 20,
    crowd.Noise: 150, crowd.Babbler: 150, crowd.Reconnector: 300,
}
TURNS_BEFORE, MOST_TURNS_DURING, BATCH = 2, 2, 50
STEP_MS, PAUSES_MS = 80, [0, 130, 130, 470]


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))


def take_turns(members):
    for member in members:
        member.act()


def print_peaks(server):
    """For docs/performance.md; pytest shows it with -s."""
    resident, mapped = (kib_of(server.process.pid, field) >> 10 for field in ("VmHWM", "VmPeak"))
    print(f"\nPeak MiB: {resident} resident, {mapped} of address space")


@pytest.fixture(autouse=True)
def many_descriptors():
    before = soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    assert hard >= 4096, "a crowd needs 4096 open files: raise `ulimit -Hn`"
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 4096), hard))
    yield
    resource.setrlimit(resource.RLIMIT_NOFILE, before)


@pytest.fixture
def start_capped(start_server):
    assert RELEASE_SERVER.exists(), "build the release server first: ./run build"
    return lambda *options: start_server(*PATIENT, *options, program=RELEASE_SERVER,
                                         preexec_fn=cap_memory)


@pytest.fixture
def assemble(cleanup, dial_to):
    def connect_all(server, counts):
        # Its seat is kept, so the race goes on for the hoarders to enter.
        with closing(dial_to(server).hello().create(maze=maze(256))) as absentee:
            start_race(absentee)
        kinds = [kind for kind, count in counts.items() for _ in range(count)]
        random.Random(0).shuffle(kinds)
        return [cleanup.enter_context(closing(kind(server, absentee.code, seed)))
                for seed, kind in enumerate(kinds)]
    return connect_all


@pytest.fixture
def play(sign_in_to):
    """Runs a scripted race. A crowd has the time between its steps, in batches that the server
    must answer for: however slow the machine, no backlog can outlast the lag allowance."""
    def scripted_race(server, members=()):
        host, *others = racers = [sign_in_to(server, f"Racer {i}") for i in range(len(PAUSES_MS))]
        onlooker = sign_in_to(server, "Onlooker")
        host.create(maze=maze(8), step_ms=STEP_MS)
        start_race(host, *(other.join(host.code) for other in others))
        route = host.route()
        script = sorted((pause_ms + STEP_MS * (step + 1), racer, direction)
                        for racer, pause_ms in enumerate(PAUSES_MS)
                        for step, direction in enumerate(route))
        turns = list(members) * MOST_TURNS_DURING
        batches = [turns[at:at + BATCH] for at in range(0, len(turns), BATCH)]
        take_turns(members[:BATCH])
        for stamp, racer, direction in script:
            while batches and racers[racer].clock() < stamp:
                take_turns(batches.pop())
                onlooker.catch_up()
            racers[racer].wait_until(stamp)
            racers[racer].move([direction, stamp])
        results = host.expect("results")
        assert results["run"], results
        assert column(results["racers"], "time_ms") == [results["par_ms"] + ms for ms in PAUSES_MS]
        return [(racer["place"], racer["time_ms"], racer["steps"]) for racer in results["racers"]]
    return scripted_race


@pytest.fixture
def race_amid(assemble, play, dial_to):
    def race_in_crowd(server, counts):
        members = assemble(server, counts)
        for _ in range(TURNS_BEFORE):
            take_turns(members)
            dial_to(server).hello().catch_up()
        outcome = play(server, members)
        assert descriptors_of(server.process.pid) > sum(member.is_kept for member in members)
        return outcome
    return race_in_crowd


@pytest.mark.needs("release")
def test_a_race_amid_2000_has_the_times_of_a_quiet_one(start_capped, race_amid, play, tmp_path):
    assert sum(MIXED.values()) == 2000
    quiet, crowded = start_capped("--data", tmp_path / "quiet"), start_capped()
    assert play(quiet) == race_amid(crowded, MIXED)
    print_peaks(crowded)


@pytest.mark.parametrize("split", [4, 1], ids=["whole", "split"])
@pytest.mark.parametrize("retried", [False, True], ids=["first", "retried"])
def test_no_memory_is_set_aside_for_a_huge_tls_hello(start_server, dial_to, retried, split):
    caller = dial_to(start_server(*PATIENT)).socket
    if retried:
        caller.sendall(crowd.hello_with_no_key_share())
        assert caller.recv(4096)[0] == 22
    header = crowd.HUGE_HELLO_HEADER
    caller.sendall(b"".join(crowd.tls_record(header[at:at + split]) for at in range(0, 4, split)))
    while caller.recv(4096):  # Times out, if the server waits for the rest.
        pass


@pytest.mark.needs("release")
def test_the_cap_ends_a_server_that_keeps_all_that_the_hoarders_ask_for(start_capped, assemble):
    server = start_capped("--max-total-output", "1G")
    members = assemble(server, {kind: MIXED[kind] for kind in (crowd.Hoarder, crowd.TlsHoarder)})
    with suppress(OSError):
        for _ in range(TURNS_BEFORE):
            take_turns(members)
    assert server.wait() == 1 and "out of memory" in server.errors()


def test_a_server_that_is_stopped_amid_a_crowd_leaks_nothing(start_server, race_amid):
    server = start_server(*PATIENT, "--max-total-output", "4M")
    race_amid(server, {kind: count // 10 for kind, count in MIXED.items()})
    assert server.stop() == 0
