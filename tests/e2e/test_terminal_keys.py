"""Keys, from the bytes that a terminal sends. Their timing is in tests/unit/test_steering.c."""
import pytest

from tmux import ARROWS, NO_WAIT, maze_of, write_settings
from wire import EAST, NORTH, SOUTH, WEST

pytest_plugins = ["tmux"]
OPPOSITE = {NORTH: SOUTH, SOUTH: NORTH, EAST: WEST, WEST: EAST}
FINAL_BYTES = dict(zip(ARROWS, "ABCD"))


def there_and_back(game, keys):
    """The way there and back has all four directions."""
    route = game.board().route()[:-1]
    game.step(route + [OPPOSITE[direction] for direction in reversed(route)], keys)
    return game.board().you


@pytest.mark.parametrize("keys", [ARROWS.values(), "wsda", "kjlh", "WSDA",
                                  [f"C-{arrow}" for arrow in ARROWS.values()],
                                  ["KP8", "KP2", "KP6", "KP4"], "цывф", "ςσδα"],
                         ids=["arrows", "wasd", "hjkl", "caps-lock", "ctrl-arrows", "keypad",
                              "russian", "greek"])
def test_each_set_of_keys_steers(solo, keys):
    assert there_and_back(solo("--size", "3x3"), dict(zip(ARROWS, keys))) == 0


def test_rebound_keys_steer_and_show_in_the_help(solo):
    write_settings("[keys]\nup = e\ndown = d\nright = f\nleft = s\nforfeit = F5\n")
    game = solo("--size", "3x3")
    assert there_and_back(game, dict(zip(ARROWS, "edfs"))) == 0
    game.press("?")
    assert game.match(r"e +north") and game.match(r"F5 +give up the race")


def test_run_controls_take_one_key_for_each_junction(terminal):
    game = terminal("play", "--bots", 0, *NO_WAIT, *maze_of("8x6"))
    board = game.board()
    route = board.route()
    stops = [i for i in range(1, len(route)) if board.walls[board.after(route[:i])].bit_count() < 2]
    assert stops
    for start, stop in zip([0, *stops], [*stops, len(route)]):
        game.press(ARROWS[route[start]])
        game.expect_at(board.after(route[:stop]))
    game.expect(f"{len(route)} steps, best {len(route)}")


@pytest.mark.parametrize("locale, arrows", [("C.UTF-8", "↑↓→←"), ("C", "^v><")])
def test_an_early_turn_waits_as_an_arrow_at_its_junction(terminal, locale, arrows):
    game = terminal("play", "--bots", 0, *NO_WAIT, *maze_of("8x6"), "--step-ms", 400, LC_ALL=locale)
    board = game.board()
    route = board.route()
    stop = next(i for i in range(1, len(route))
                if board.walls[board.after(route[:i])].bit_count() < 2)
    y, x = divmod(board.after(route[:stop]), board.width)
    game.press(ARROWS[route[0]], ARROWS[route[stop]])
    arrow = dict(zip(ARROWS, arrows))[route[stop]]
    game.board(lambda shown: shown.rows[2 * y + 1][4 * x + 2] == arrow)
    assert game.expect_at(board.after(route[:stop + 1]))


def test_two_keys_within_one_step_both_apply(solo):
    game = solo("--step-ms", 500)
    board = game.board()
    route = board.route()
    turn = next(i for i in range(len(route)) if route[i] != route[i + 1])
    game.step(route[:turn])
    game.press(ARROWS[route[turn]], ARROWS[route[turn + 1]])
    assert game.expect_at(board.after(route[:turn + 2]))


def test_a_lone_escape_acts_with_no_key_after_it(solo):
    game = solo()
    game.press("?")
    game.expect("Help")
    game.press("Escape")
    assert "Leave" not in game.expect("give up", without=["Help"])


@pytest.mark.parametrize("introducer", "[O")
def test_an_arrow_whose_bytes_arrive_apart_is_still_that_arrow(solo, introducer):
    game = solo()
    board = game.board()
    first = board.route()[0]
    # tmux itself keeps the gap, as starting a process for each byte could take any time.
    gap = [";", "run-shell", "-d", "0.01", ";", "send-keys"]
    game.press("Escape", *gap, introducer, *gap, FINAL_BYTES[first])
    assert game.expect_at(board.after([first]))


def test_a_key_pressed_twice_by_a_stray_finger_does_not_end_the_race(solo):
    game = solo()
    game.press("f", "f", "q", "q", "c", "c", "C-s", "C-\\")
    game.finish()
    assert game.expect("steps, best")


def test_a_key_held_through_a_rematch_is_no_false_start(solo):
    game = solo("--countdown", 3, "--size", "3x3")
    game.finish()
    game.expect("Results")
    game.press("Right", "Down", "Enter", "Right", "Down")
    game.expect("Get ready")
    game.press(*["Right", "Down"] * 10)
    game.expect("give up")
    board = game.board()
    assert board.you == 0
    game.finish()
    game.expect(f"{len(board.route())} steps, best {len(board.route())}")


def test_all_of_the_help_can_be_read_in_a_small_window(solo):
    game = solo(size=(40, 12))
    game.press("?")
    for text in "north", "host: kick", "Be first to the star", "/":
        game.expect(text, "Tab more")
        game.press("Tab")
    game.press("Escape")
    assert game.expect("give up", without=["Help"])


@pytest.mark.parametrize("kind, f1", [("linux", "\x1b[[A"), ("rxvt", "\x1b[11~"),
                                      ("screen", "\x1bOP"), ("sun", "\x1b[224z")])
def test_each_terminals_function_keys_work(terminal, kind, f1):
    game = terminal("play", TERM=kind)
    game.expect("quit")
    game.send(f1)
    assert game.expect("north")


def test_a_question_is_answered_in_another_layout(solo):
    game = solo()
    game.press("й", "н")
    assert game.wait() == 0


def test_the_keypad_types_digits_in_a_line(solo):
    game = solo()
    game.press("t", "KP8", "KP1", "KP.")
    assert game.expect("Say: 81.")


def assert_nothing_happened(game):
    assert game.board().you == 0
    game.finish()
    assert game.match(r"\b(\d+) steps, best \1\b")


def test_no_reply_or_report_is_a_key(solo):
    game = solo("--size", "3x3")
    game.send("\x1b]11;rgb:dddd/dddd/dddd\x1b\\\x1bP>|sdqy\x1b\\\x1b_sd\x1b\\\x1b[Msdq\x1b[4;2$y"
              "\x1b[I\x1b]lsd\at")
    game.expect("Say:")
    game.press("Escape")
    assert_nothing_happened(game)


@pytest.mark.parametrize("brackets", [True, False])
def test_a_paste_goes_into_the_line_and_waits_for_enter(pair, brackets):
    ann, bob = pair()
    ann.press("t")
    ann.expect("Say:")
    ann.paste("good game\nquite\x03\x1a close\n", brackets)
    ann.expect("Say: good game quite close")
    ann.press("Enter")
    assert bob.expect("Ann: good game quite close")


def test_a_paste_is_no_command_and_no_answer(solo):
    game = solo("--size", "3x3")
    game.paste("sd\nqy\n" * 2000)
    game.press("q")
    game.expect("(y/n)")
    game.paste("y")
    game.press("n")
    assert_nothing_happened(game)
