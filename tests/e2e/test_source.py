"""What must hold of the source itself: its layers, and the same mazes from any compiler."""
import re
import subprocess

import pytest

from programs import ROOT

RULES = ["base", "maze", "game"]
CLIENT_CORE = [*RULES, "render", "protocol", "client/core"]
MAY_INCLUDE = {
    "shared/base": ["base", "openssl", "utf8proc.h", "zlib.h"],
    "shared/cli": ["base", "cli"],
    "shared/files": ["base", "files", "ini.h"],
    "shared/maze": ["base", "maze"],
    "shared/game": RULES,
    "shared/event": [*RULES, "event/"],
    "shared/event_file": [*RULES, "event", "files", "csv.h"],
    "shared/render": [*RULES, "render"],
    "shared/net": ["base", "files", "files", "net", "uv.h", "openssl"],
    "protocol": [*RULES, "event", "protocol", "msgpack.h"],
    "server/core": [*RULES, "event", "render", "protocol", "server/core", "openssl"],
    "server/store": ["base", "files", "protocol/report.h", "server/core/server.h", "server/store",
                     "sqlite3.h", "uv.h"],
    "server/io": ["base", "files", "net", "server/core/server.h", "server/store/worker.h", "server/io",
                  "uv.h"],
    "server/web/api": [*RULES, "event", "render", "protocol", "server/web/api"],
    "server/web": [*RULES, "event", "render", "protocol", "net", "server/io", "server/web", "uv.h",
                   "microhttpd.h", "wslay", "openssl"],
    "client/core": CLIENT_CORE,
    "client/bot": [*CLIENT_CORE, "client/bot"],
    "client/io": [*CLIENT_CORE, "client/bot", "client/io", "files", "net", "uv.h"],
    "client/bench": [*CLIENT_CORE, "client/bot", "client/io", "client/bench", "files", "net", "uv.h"],
    "client/tui": [*CLIENT_CORE, "client/io", "client/tui", "files", "net", "uv.h", "curses.h"],
}
INCLUDE = re.compile(
    r'#include (?:"|<(?=openssl|utf8proc|uv\.h|msgpack|curses|sqlite|zlib|microhttpd|wslay))([^">]+)')


@pytest.mark.parametrize("layer", MAY_INCLUDE)
def test_a_layer_includes_only_what_lies_below_it(layer):
    includes = [(path.name, header) for path in (ROOT / layer).rglob("*.[ch]")
                for header in INCLUDE.findall(path.read_text())]
    assert includes
    assert [pair for pair in includes if not pair[1].startswith(tuple(MAY_INCLUDE[layer]))] == []


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize("level", ["-O0", "-O3"])
def test_golden_mazes_and_quests_are_the_same_from_every_compiler(tmp_path, compiler, level):
    libraries = subprocess.check_output(
        ["pkg-config", "--cflags", "--libs", "cmocka", "libcrypto", "libutf8proc", "zlib"],
        text=True)
    sources = [*ROOT.glob("shared/maze/**/*.c"), *ROOT.glob("shared/game/quest/*.c"),
               ROOT / "tests/unit/test_golden_mazes.c",
               *ROOT.glob("shared/base/*.c")]
    subprocess.run([compiler, level, "-std=gnu11", f"-I{ROOT}", f"-I{ROOT}/shared", *sources,
                    f'-DGOLDEN_DIR="{ROOT}/tests/golden"', *libraries.split(),
                    "-o", tmp_path / "golden"], check=True)
    assert subprocess.run([tmp_path / "golden"]).returncode == 0
