"""Runs the libFuzzer targets. Usage: fuzz.py BUILD_DIRECTORY [SECONDS] [TARGET...]"""
import os
import re
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgpack

HERE = Path(__file__).resolve().parent
GOLDEN = HERE.parent / "golden"

# Each with the size of its largest input.
TARGETS = {"server": 1024, "replies": 8192, "requests": 8192, "replay": 2048, "event_file": 2048,
           "roster": 2048, "maze_id": 128, "bundle": 16384, "words": 512, "web_request": 1024,
           "web_play": 2048, "terminal_input": 1536, "proxy_header": 2100}

# Far above any honest input, even on a loaded machine: only a hang gets there.
HANG_SECONDS = 300


def messages(path: Path) -> list[bytes]:
    unpacker = msgpack.Unpacker()
    unpacker.feed(path.read_bytes())
    return [msgpack.packb(message) for message in unpacker]


def frame(payload: bytes) -> bytes:
    """A WebSocket's binary frame, with a mask of zeroes."""
    size = len(payload)
    length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2, "big")
    return b"\x82" + length + bytes(4) + payload


def golden_seeds(target: str) -> list[bytes]:
    if target in ("requests", "replies"):
        return [seed for path in sorted(GOLDEN.glob(f"wire-*-{target}.msgpack"))
                for seed in [path.read_bytes(), *messages(path)]]
    if target == "web_play":
        headers = b"198.51.100.1, [2001:db8::1]:443, ::1\nhttps\nhttps://maze.example\n"
        hello = msgpack.packb(["hello", {"version": 1, "name": "Ann", "edition": 1}])
        admin = msgpack.packb(["hello", {"version": 1, "admin_token": "secret"}])
        maze = {"algorithm": "backtracker", "width": 4, "height": 4}
        room = hello + msgpack.packb(["create", {"maze": maze, "countdown_s": 0}])
        race = room + msgpack.packb(["start", {}]) + 4 * msgpack.packb(["ping", {}])
        return [headers + frame(first) + frame(request)
                for first in (hello, admin, room, race) for request in golden_seeds("requests")]
    if target == "replay":
        files = [path.read_bytes() for path in sorted(GOLDEN.glob("*.replay"))]
        return files + [file + zlib.decompress(msgpack.unpackb(file)[1]["inputs"])
                        for file in files]
    if target == "maze_id":
        return re.findall(rb"^m1-\S+", (GOLDEN / "mazes-v1.txt").read_bytes(), re.MULTILINE)
    if target == "words":
        return [(GOLDEN / name).read_bytes().strip()
                for name in ("identity-v1.txt", "settings-v1.ini")]
    return []


def command(build: Path, target: str, seconds: int) -> list[str]:
    """Also makes the folders that it names. New inputs go to the first."""
    corpus, golden, findings = (build / name / target for name in ("corpus", "golden", "findings"))
    for folder in corpus, golden, findings:
        folder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(golden_seeds(target)):
        (golden / str(number)).write_bytes(seed)
    seeds, words = HERE / "seeds" / target, HERE / "seeds" / f"{target}.dict"
    return [str(build / "tests/fuzz" / f"fuzz_{target}"), f"-max_total_time={seconds}",
            f"-max_len={TARGETS[target]}", f"-timeout={HANG_SECONDS}",
            f"-report_slow_units={HANG_SECONDS}", f"-artifact_prefix={findings}/",
            *([f"-dict={words}"] if words.exists() else []),
            str(corpus), str(golden), *([str(seeds)] if seeds.exists() else [])]


def fuzz(build: Path, target: str, seconds: int) -> bool:
    arguments, log = command(build, target, seconds), build / f"{target}.log"
    with log.open("wb") as output:
        status = subprocess.run(arguments, stdout=output, stderr=output, cwd=build,
                                env={"UBSAN_OPTIONS": "print_stacktrace=1", **os.environ})
    text = log.read_text(errors="replace")
    progress = list(re.finditer(r"^#(\d+)\s+\w+\s+cov: (\d+).*\n", text, re.MULTILINE))
    if status.returncode == 0:
        print(f"{target}: clean after {progress[-1][1]} inputs, {progress[-1][2]} edges covered",
              flush=True)
        return True
    report = text[progress[-1].end() if progress else 0:]
    finding = re.search(r"Test unit written to (.+)", text)
    again = f"The input is {finding[1]}\nRepeat it: {arguments[0]} {finding[1]}" if finding else ""
    print(f"{report}\n{target}: FAILED; the log is {log}\n{again}", flush=True)
    return False


def main() -> None:
    build, names = Path(sys.argv[1]), sys.argv[2:]
    seconds = int(names.pop(0)) if names and names[0].isdecimal() else 600
    if seconds == 0:
        sys.exit("run: fuzz for at least one second")
    for name in names:
        if name not in TARGETS:
            sys.exit(f"run: there is no fuzz target '{name}': choose from {', '.join(TARGETS)}")
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        clean = list(pool.map(lambda name: fuzz(build, name, seconds),
                              dict.fromkeys(names or TARGETS)))
    except KeyboardInterrupt:
        pool.shutdown(cancel_futures=True)
        sys.exit(130)
    sys.exit(0 if all(clean) else 1)


if __name__ == "__main__":
    main()
