"""settings.ini, as people save it and as they get it wrong."""
import pytest

from programs import ROOT
from tmux import ARROWS, NO_WAIT, maze_of, write_settings

pytest_plugins = ["tmux"]
VERSION_1 = (ROOT / "tests" / "golden" / "settings-v1.ini").read_text(encoding="utf-8")

SAVED_AS = {
    "version 1": VERSION_1,
    "notepad": VERSION_1.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": VERSION_1.encode("utf-16"),
    "windows-1252": VERSION_1.encode("cp1252"),
    "pasted": "My settings\n" + VERSION_1.replace(" = ", "\xa0=\xa0").replace("\n", "\n\xa0 "),
    "commented": VERSION_1.replace("\n", "  # as I like it\n"),
    "free hand": "NAME: 'Zoë'\nControls=STEP\n[ Keys ]\nup=I\ndown=m\nleft=n\nright=o\nchat=f2",
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_the_file_is_read_when_saved_as(terminal, form):
    write_settings(SAVED_AS[form])
    game = terminal("play", "--bots", 0, *NO_WAIT, *maze_of("3x3"))
    assert "#" not in game.expect("[Z] Zoë", "F2 chat")
    game.finish(dict(zip(ARROWS, "imon")))
    assert ("is not UTF-8" in game.errors()) == (form in ("utf-16", "windows-1252"))


@pytest.mark.quick
def test_the_command_line_wins_over_the_file(terminal):
    write_settings(VERSION_1)
    game = terminal("play", "--name", "Ann", "--controls", "run", "--countdown", 60)
    assert game.expect("You are [A]", "runs to the next junction")


def test_an_empty_name_is_no_name(solo):
    write_settings("name =\n")
    assert solo().expect("[Y] You")


@pytest.mark.parametrize("content, line, advice", [
    ("[player]\ncontrols = fly", 2, "run or step"),
    ("controls step", 1, "name = value"),
    ("\n\ncolour = red", 3, "name, controls, ghost, version or zoom"),
    ("zoom = huge", 1, "auto, large or compact"),
    ("[keyboard]\nup = w", 2, "player or keys"),
    ("[keys]\njump = w", 2, "up, down, left"),
    ("[keys]\nup = Arrow", 2, "F1 to F12"),
    ("[keys]\nup = x\ndown = X", 3, "already bound to up"),
    ("[keys]\nup = 1 2 3 4 5 6 7", 2, "at most 6"),
    ("[keys]\nup =", 2, "no key"),
    ("version = 2", 1, "version 1"),
    ("name = " + "x" * 21, 1, "20 characters"),
])
def test_a_mistake_names_the_file_the_line_and_the_choices(terminal, content, line, advice):
    path = write_settings(content)
    game = terminal("play")
    assert game.wait() == 1
    assert f"{path}, line {line}: " in game.errors() and advice in game.errors()
