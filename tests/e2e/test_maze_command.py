"""mazerace maze: its formats agree with each other, and its failures are clean."""
import json
import os
import pty
import re
import resource
import select
import signal
import subprocess
from xml.etree import ElementTree

import pytest

from programs import CLIENT, PATIENCE, ROOT, Process, run, wait_for
from tmux import Board
from wire import EAST, NORTH, SOUTH, WEST, routes_from

SAMPLE = ["--algorithm", "wilson", "--size", "9x6", "--loops", 40, "--seed", "formats"]
HUGE = ["--algorithm", "kruskal", "--size", "8192x8192"]
SVG = "{http://www.w3.org/2000/svg}"


def output(*options, **how):
    done = run("maze", *options, **how)
    assert done.returncode == 0 and not done.stderr, done.stderr
    return done.stdout


def data(*options):
    return json.loads(output("--format", "json", *options))


def flat(rows):
    return [value for row in rows for value in row]


def test_json_has_the_fixed_fields_and_true_figures():
    maze = data(*SAMPLE, "--solution", "--heat")
    fixed = ["algorithm", "width", "height", "seed", "start", "exit"]
    assert [maze[key] for key in fixed] == ["wilson", 9, 6, "formats", [0, 0], [8, 5]]
    walls = flat(maze["walls"])
    routes = routes_from(walls, 9, 0)
    assert flat(maze["distances"]) == [len(routes[cell]) for cell in range(54)]
    assert [len(routes[y * 9 + x]) for x, y in maze["solution"]] == [*range(len(routes[53]) + 1)]
    assert maze["stats"]["route_steps"] == len(routes[53])
    assert maze["stats"]["dead_ends"] == sum(bin(cell).count("1") == 3 for cell in walls)
    assert maze["stats"]["routes"] > maze["stats"]["shortest_routes"] >= 1


@pytest.mark.quick
def test_version_1_of_the_json_is_still_written():
    golden = json.loads((ROOT / "tests" / "golden" / "maze-v1.json").read_text())
    today = data("--id", golden["id"], "--solution", "--heat")
    today["stats"] = {key: today["stats"][key] for key in golden["stats"]}
    assert {key: today[key] for key in golden} == golden


@pytest.mark.parametrize("form", ["text", "ascii"])
def test_text_shows_the_same_walls_and_route(form):
    maze = data(*SAMPLE)
    text = output(*SAMPLE, "--format", form, "--solution", "--stats")
    assert Board(text).walls == flat(maze["walls"])
    assert text.count("•" if form == "text" else "*") == 2 * maze["stats"]["route_steps"] - 1
    assert maze["id"] in text and f"All routes        {maze['stats']['routes']}\n" in text
    assert text.isascii() == (form == "ascii")


def test_a_text_heat_map_is_in_tenths_of_the_farthest_distance():
    distances = flat(data(*SAMPLE, "--heat")["distances"])
    digits = re.findall(r"\d", output(*SAMPLE, "--heat").split("m1-")[0])
    assert digits == [str(10 * steps // (max(distances) + 1)) for steps in distances[1:-1]]


def test_raw_is_the_wall_bytes():
    assert [*output(*SAMPLE, "--format", "raw", text=False)] == flat(data(*SAMPLE)["walls"])


def test_svg_draws_the_same_walls_and_fits_a_page():
    maze = data(*SAMPLE)
    svg = ElementTree.fromstring(output(*SAMPLE, "--format", "svg", "--solution", "--heat"))
    groups = {group.get("id"): group for group in svg.iter(SVG + "g")}
    strokes = {name: "".join(path.get("d") for path in groups[name])
               for name in ("walls", "solution")}
    drawn = {(way, int(x) + i * (way == "h"), int(y) + i * (way == "v"))
             for x, y, way, length in re.findall(r"M(\d+) (\d+)([hv])(\d+)", strokes["walls"])
             for i in range(int(length))}
    assert maze["walls"] == [[NORTH * (("h", x, y) in drawn) + SOUTH * (("h", x, y + 1) in drawn)
                              + WEST * (("v", x, y) in drawn) + EAST * (("v", x + 1, y) in drawn)
                              for x in range(9)] for y in range(6)]
    assert len(re.findall("[hv]", strokes["solution"])) == maze["stats"]["route_steps"]
    assert sum(int(cell.get("width")) for cell in groups["heat"]) == 54

    for size in "1x2", "300x7", "7x300", "90x90":
        svg = ElementTree.fromstring(output("--size", size, "--format", "svg"))
        sides = [float(svg.get(side).removesuffix("mm")) for side in ("width", "height")]
        assert min(sides) <= 190 and max(sides) <= 255


def test_routes_are_counted_between_any_two_cells():
    maze = data(*SAMPLE, "--from", "4,2", "--to", "0, 5")
    assert (maze["start"], maze["stats"]["from"], maze["stats"]["to"]) == ([0, 0], [4, 2], [0, 5])
    assert maze["stats"]["route_steps"] == len(routes_from(flat(maze["walls"]), 9, 22)[45])
    same = data(*SAMPLE, "--from", "4,2", "--to", "4,2", "--solution")
    assert (same["stats"]["routes"], same["solution"]) == (1, [[4, 2]])


def test_a_count_past_the_effort_limit_is_null_and_says_why():
    stats = data("--size", "120x120", "--loops", 100, "--seed", "a")["stats"]
    assert (stats["routes"], stats["routes_status"]) == (None, "effort_limit")


def test_a_search_is_repeatable_and_its_id_needs_none():
    wanted = ["--size", "20x20", "--route", "200-204", "--seed", "any text at all"]
    maze = data(*wanted)
    assert 200 <= maze["stats"]["route_steps"] <= 204
    assert maze == data(*wanted) == data("--id", maze["id"])
    assert maze == data("--size", "20x20", "--seed", maze["seed"])


def test_with_no_seed_each_maze_is_new():
    assert data("--size", "5x5")["seed"] != data("--size", "5x5")["seed"]


@pytest.mark.parametrize("size", ["20X12", "20×12", " 20 x 12 "])
def test_a_size_as_people_type_it(size):
    assert data("--size", size, "--seed", "a") == data("--size", "20x12", "--seed", "a")


@pytest.mark.parametrize("size, cells", [("1x2", 2), ("8192x1", 8192), ("2x8192", 16384)])
def test_the_thinnest_sizes(size, cells):
    assert len(flat(data("--size", size, "--algorithm", "mixed")["walls"])) == cells


@pytest.mark.parametrize("options, words", [
    (["--size", "1x1"], "1x2 to 8192x8192"),
    (["--size", "8193x2"], "1x2 to 8192x8192"),
    (["--size", "99999999999x2"], "1x2 to 8192x8192"),
    (["--size", "20"], "20x12"),
    (["--algorithm", "prims"], "backtracker, prim, wilson"),
    (["--preset", "insane"], "easy, normal, hard, marathon or circuit"),
    (["--preset", "easy", "--size", "5x5"], "leave the preset out"),
    (["--id", "m1-bt-8x4p50-y-r6"], "mistyped"),
    (["--id", "m1-zz-8x4-x-r6"], "bt, pr, wi"),
    (["--id", "m2-bt-8x4-x-r6"], "upgrade"),
    (["--id", "hello"], "m1-bt-14x11-hello-"),
    (["--loops", "101"], "0 to 100"),
    (["--ends", "middle"], "corners, random or farthest"),
    (["--route", "1-5"], "cannot be met"),
    (["--format", "png"], "text, ascii, svg, json, raw or ink"),
    (["--format", "raw", "--solution"], "only walls"),
    (["--coop", "--to", "3,3"], "its own ends"),
    (["--from", "14,0"], "0,0 to 13,10"),
])
def test_a_mistake_gets_the_valid_choices(options, words):
    done = run("maze", *options)
    assert (done.returncode, done.stdout) == (2, "") and words in done.stderr


def test_the_example_id_in_the_message_is_a_real_one():
    example = run("maze", "--id", "hello").stderr.split("like ")[1].split()[0]
    assert data("--id", example)["seed"] == "hello"


def test_a_file_takes_its_format_from_its_name_and_keeps_its_mode(tmp_path):
    real, link = tmp_path / "real", tmp_path / "maze.JSON"
    real.touch(0o640)
    link.symlink_to(real)
    assert output(*SAMPLE, "-o", link) == ""
    assert json.loads(real.read_text()) == data(*SAMPLE)
    assert link.is_symlink() and real.stat().st_mode & 0o777 == 0o640


def test_ink_is_a_format_that_a_name_can_ask_for(tmp_path):
    assert output(*SAMPLE, "-o", tmp_path / "maze.ink") == ""
    story = (tmp_path / "maze.ink").read_text()
    assert story == output(*SAMPLE, "--format", "ink") and story.count("=== room_") == 54


def test_a_dangling_link_is_refused_and_left_alone(tmp_path):
    link = tmp_path / "maze.txt"
    link.symlink_to(tmp_path / "nowhere")
    done = run("maze", *SAMPLE, "-o", link)
    assert done.returncode == 1 and "maze.txt" in done.stderr
    assert [*tmp_path.iterdir()] == [link] and link.is_symlink()


@pytest.mark.parametrize("options, words", [
    (["--size", "200x200"], "too large"),
    (["--size", "12x12"], "too large"),
    (["--algorithm", "binary-tree", "--size", "4x4", "--route", "10-12"], "could not be met"),
])
def test_a_failed_write_leaves_the_old_file(tmp_path, options, words):
    path = tmp_path / "maze.txt"
    path.write_text("old")
    done = run("maze", *options, "-o", path,
               preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)))
    assert done.returncode == 1 and words in done.stderr
    assert [*tmp_path.iterdir()] == [path] and path.read_text() == "old"


def test_a_path_that_cannot_be_written_fails_before_the_work(tmp_path):
    done = run("maze", *HUGE, "-o", tmp_path / "missing" / "maze.txt")
    assert done.returncode == 1 and "missing/maze.txt: No such file" in done.stderr


def test_an_interrupted_job_leaves_nothing(tmp_path):
    job = Process(CLIENT, "maze", *HUGE, "-o", tmp_path / "maze.txt")
    wait_for(lambda: [*tmp_path.iterdir()], "the temporary file")
    assert job.stop() == -signal.SIGTERM
    assert [*tmp_path.iterdir()] == []


def test_a_long_job_shows_progress_on_a_terminal():
    ours, theirs = pty.openpty()
    command = [CLIENT, "maze", "--algorithm", "prim", "--size", "8192x8192"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=theirs) as job:
        shown = b""
        while b"%" not in shown and select.select([ours], [], [], PATIENCE)[0]:
            shown += os.read(ours, 1000)
        job.terminate()
    os.close(ours)
    os.close(theirs)
    assert re.search(rb"Carving +\[#* *\] +\d+%", shown)
