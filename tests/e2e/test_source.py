"""What must hold of the source itself: its structure, and the same mazes from any compiler."""
import subprocess
import sys

import pytest

import structure
from programs import BUILD, ROOT


def stack(folders, below):
    """Lets each folder include those after it in the list, and all of `below`."""
    return {folder: [*folders[index + 1:], *below] for index, folder in enumerate(folders)}


def within(parent, names):
    return [parent, *(f"{parent}/{name}" for name in names.split())]


RULES = ["shared/game", "shared/maze", "shared/base"]
MESSAGES = ["protocol", "shared/event", *RULES]
PURE = ["shared/render", *MESSAGES]
SYSTEM = ["shared/net", "shared/files"]
CLIENT_PURE = ["shared/render", "protocol", *RULES]
CLIENT = ["client/io", "client/core", *SYSTEM, *CLIENT_PURE]
CORE_API = "server/core/server.h"

# What each folder may include. A folder that is not listed is part of the one that holds it.
LAYERS = {
    **stack(MESSAGES, []),
    **stack(SYSTEM, ["shared/base"]),
    "shared/cli": ["shared/base"],
    "shared/render": RULES,
    "shared/event_file": ["shared/files", "shared/event", *RULES],
    "protocol/json": MESSAGES,

    **stack(within("server/core", "cluster recovery admin events matchmaking records room "
                                  "session runtime"), PURE),
    "server/store": [CORE_API, "protocol/ratings.h", "protocol/report.h",
                     "protocol/review.h", "protocol/event_run.h",
                     "shared/files", "shared/base"],
    "server/io": [CORE_API, "server/store/worker.h", *SYSTEM, "shared/base"],
    "server/web/api": ["protocol/json", *PURE],
    "server/web": ["server/web/api", "server/io", "protocol/json", *SYSTEM, *PURE],
    "server/ssh": ["protocol/room_code.h", *SYSTEM, "shared/base"],
    "server/webhook": [CORE_API, *SYSTEM, "shared/base"],
    "server": ["server/web", "server/webhook", "server/ssh/channel.h", "server/io", "server/store",
               CORE_API, "shared/cli", *SYSTEM, *PURE],

    **stack(["client/bot", "client/core"], CLIENT_PURE),
    "client/io": ["client/bot", *CLIENT],
    "client/bench": ["client/bot", *CLIENT],
    **stack(within("client/tui", "screens screens/game screens/event screens/records "
                                 "screens/common widgets terminal"), CLIENT),
    "client": ["client/tui", "client/tui/terminal", "client/bench", "client/bot", "protocol/json",
               "shared/event_file", "shared/cli", *CLIENT],
}

# The only folders that may include each library's headers.
LIBRARIES = {
    "uv.h": ["shared/net", "server/io", "server/store", "server/web", "server/webhook",
             "client/io", "client/bench",             "client/tui", "client/tui/terminal"],
    "curses.h": ["client/tui/terminal"],
    "sqlite3.h": ["server/store"],
    "libpq": ["server/store"],
    "microhttpd.h": ["server/web"],
    "qrencode.h": ["server/web"],
    "curl": ["server/webhook"],
    "wslay": ["server/web"],
    "libssh": ["server/ssh"],
    "msgpack.h": ["protocol", "protocol/json"],
    "jansson.h": ["protocol/json", "server/web/api", "server/webhook", "client"],
    "openssl": ["shared/base", "shared/net", "server/web", "client/tui/terminal"],
    "utf8proc.h": ["shared/base"],
    "zlib.h": ["shared/base"],
}

# The cores, and all that they link, may use only what is listed here. Add nothing that reads a
# clock, a file, a socket or the environment.
CORES = ["server/core", "client/core", "client/bot", "shared/maze", "shared/game", "shared/event"]
CORE_LIBRARIES = ["server_core", "client_core", "client_bot", "protocol", "render", "event", "game",
                  "maze", "base"]
CORE_HEADERS = (r"(assert|ctype|inttypes|limits|math|std(arg|bool|def|int|io|lib)|strings?)\.h"
                r"|sys/queue\.h")
CORE_CALLS = "|".join([
    r"(asan|ubsan|stack_chk|assert|ctype)_\w+|GLOBAL_OFFSET_TABLE_",
    r"[cm]alloc|realloc|free|qsort|bsearch|l?abs|v?snprintf|to(lower|upper)|gmtime_r|timegm",
    r"exp|sqrt|fmax|bcmp|mem(chr|cmp|cpy|move|set)|strn?(casecmp|cmp|cpy|len)",
    r"str(r?chr|c?spn|dup|ftime|pbrk|sep|str|tok_r)",
    r"(EVP|utf8proc|msgpack)_\w+|CRYPTO_memcmp|SHA256|(compress|[di][en]flate)\w*"])
# shared/base exits with a message when memory runs out, and has two functions for use outside the
# cores: token_secret and mem_share_one_heap.
BASE_CALLS = ["exit", "fputs", "fwrite", "stderr", "RAND_bytes", "mallopt"]


@pytest.fixture(scope="module")
def includes():
    found = structure.read_includes(ROOT)
    assert {structure.layer_of(path, LAYERS) for path in found} == set(LAYERS)
    return found


@pytest.mark.quick
@pytest.mark.needs(programs=False)
class TestIncludes:
    def test_they_point_down_the_layers(self, includes):
        assert structure.upward_includes(includes, LAYERS) == []

    def test_they_form_no_ring(self, includes):
        assert structure.rings(includes) == []

    def test_no_folder_is_crowded(self, includes):
        assert structure.crowded_folders(includes) == {}

    @pytest.mark.parametrize("library", LIBRARIES)
    def test_a_library_stays_in_its_folders(self, includes, library):
        users = {structure.layer_of(path, LAYERS) for path, headers in includes.items()
                 if any(header.startswith(f"<{library}") for header in headers)}
        assert users and users <= set(LIBRARIES[library])

    def test_the_cores_reach_no_header_for_io_or_json(self, includes):
        assert structure.foreign_headers(includes, CORES, CORE_HEADERS) == []


@pytest.mark.quick
@pytest.mark.skipif(sys.platform != "linux", reason="knows only the names in Linux's C libraries")
@pytest.mark.needs(*CORE_LIBRARIES, programs=False)
def test_the_cores_call_no_io_clock_or_json():
    libraries = [BUILD / f"lib{name}.a" for name in CORE_LIBRARIES]
    excused = {("libbase.a", call) for call in BASE_CALLS}
    assert set(structure.foreign_symbols(libraries, CORE_CALLS)) <= excused
    above_base = structure.foreign_symbols(libraries[:-1], r"(?!token_secret$).*")
    assert above_base == []


@pytest.mark.needs(programs=False)
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize("level", ["-O0", "-O3"])
def test_golden_mazes_and_quests_are_the_same_from_every_compiler(tmp_path, compiler, level):
    libraries = subprocess.check_output(
        ["pkg-config", "--cflags", "--libs", "cmocka", "libcrypto", "libutf8proc", "zlib"],
        text=True)
    sources = [*ROOT.glob("shared/maze/**/*.c"), *ROOT.glob("shared/game/quest/*.c"),
               *(file for file in ROOT.glob("shared/game/ruins/*.c") if file.name != "play.c"),
               ROOT / "tests/unit/test_golden_mazes.c",
               *ROOT.glob("shared/base/*.c")]
    subprocess.run([compiler, level, "-std=gnu11", f"-I{ROOT}", f"-I{ROOT}/shared", *sources,
                    f'-DGOLDEN_DIR="{ROOT}/tests/golden"', *libraries.split(),
                    "-o", tmp_path / "golden"], check=True)
    assert subprocess.run([tmp_path / "golden"]).returncode == 0
