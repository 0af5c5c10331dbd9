#include "client/tui/terminal/terminal.h"

#include <curses.h>
#include <fcntl.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <term.h>
#include <termios.h>
#include <unistd.h>

#include "base/text.h"
#include "client/tui/terminal/canvas.h"
#include "client/tui/terminal/style.h"
#include "net/loop.h"

/* A network may split an arrow key's bytes. This waits for the rest, yet keeps Escape quick. */
enum { ESCAPE_DELAY_MS = 75 };

static const struct {
    int code;
    Key key;
} SPECIAL_KEYS[] = {
    {KEY_UP, K_UP},           {KEY_DOWN, K_DOWN},    {KEY_LEFT, K_LEFT},
    {KEY_RIGHT, K_RIGHT},     {KEY_HOME, K_HOME},    {KEY_END, K_END},
    {KEY_IC, K_INSERT},       {KEY_DC, K_DELETE},    {KEY_PPAGE, K_PAGE_UP},
    {KEY_ENTER, K_ENTER},     {'\r', K_ENTER},       {'\b', K_BACKSPACE},
    {KEY_NPAGE, K_PAGE_DOWN}, {KEY_SR, K_UP},        {KEY_SF, K_DOWN},
    {KEY_SLEFT, K_LEFT},      {KEY_SRIGHT, K_RIGHT}, {KEY_BACKSPACE, K_BACKSPACE},
};

bool terminal_is_present(void) {
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
}

bool terminal_check(Problem *problem) {
    if (!terminal_is_present())
        return problem_set(problem, "this needs a terminal: run it with no pipe or redirection, or "
                                    "race from a script with mazerace bot");
    const char *type = getenv("TERM");
    int status;
    bool known = type && setupterm(type, STDOUT_FILENO, &status) == OK;
    bool capable = known && tigetstr("cup") != NULL;
    if (known)
        del_curterm(cur_term);
    if (!capable)
        return problem_set(problem,
                           "the terminal type TERM=%s %s. Use a terminal emulator, or try "
                           "TERM=xterm-256color",
                           type ? type : "",
                           known ? "cannot move the cursor" : "is not known on this machine");
    return true;
}

/* Curses has already waited for the rest. A sequence that it does not know (Ctrl with an arrow,
 * say) must not be taken for Escape followed by letters. */
static Key read_escape(void) {
    int next = getch();
    if (next != '[' && next != 'O') {
        if (next != ERR)
            ungetch(next);
        return K_ESCAPE;
    }
    do
        next = getch();
    while (next >= ' ' && next < '@');
    static const Key ARROWS[] = {K_UP, K_DOWN, K_RIGHT, K_LEFT};
    return next >= 'A' && next <= 'D' ? ARROWS[next - 'A'] : 0;
}

/* UTF-8 is decoded here and not by curses, so that typing works in any locale. */
static Key read_utf8(Terminal *terminal, int byte) {
    size_t length = (byte & 0xC0) == 0x80 ? strlen(terminal->partial) % 4 : 0;
    terminal->partial[length++] = (char)byte;
    terminal->partial[length] = '\0';
    if (!text_is_plain(terminal->partial, length))
        return 0;
    const char *cursor = terminal->partial;
    return text_next(&cursor);
}

/* Returns 0 when the code is not a whole key that the game knows. */
static Key key_from(Terminal *terminal, int code) {
    for (size_t i = 0; i < COUNT_OF(SPECIAL_KEYS); i++)
        if (SPECIAL_KEYS[i].code == code)
            return SPECIAL_KEYS[i].key;
    if (code >= KEY_F(1) && code <= KEY_F(12))
        return K_F1 + (Key)(code - KEY_F(1));
    if (code == K_ESCAPE)
        return read_escape();
    if (code < 0x80)
        return (Key)code;
    return code <= 0xFF ? read_utf8(terminal, code) : 0;
}

static void repaint_all(void) {
    canvas_reset();
    clearok(curscr, TRUE);
}

static void on_input(uv_poll_t *poll, int status, int events) {
    (void)events;
    Terminal *terminal = poll->data;
    if (status < 0 || !isatty(terminal->input)) {
        terminal->events->on_hangup(terminal->owner);
        return;
    }
    for (int code; terminal->screen && (code = getch()) != ERR;) {
        Key key = key_from(terminal, code);
        if (key == '\f')
            repaint_all();
        if (key)
            terminal->events->on_key(terminal->owner, key);
    }
}

static void on_resize(uv_signal_t *signal, int number) {
    (void)number;
    Terminal *terminal = signal->data;
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0)
        resizeterm(size.ws_row, size.ws_col);
    repaint_all();
    terminal->events->on_resize(terminal->owner);
}

/* Polling descriptor 0 would leave the user's shell non-blocking, so this opens another. */
static int open_input(void) {
    const char *name = ttyname(STDIN_FILENO);
    int input = name ? open(name, O_RDONLY | O_NOCTTY | O_CLOEXEC) : -1;
    return input >= 0 ? input : open("/dev/tty", O_RDONLY | O_CLOEXEC);
}

/* A stray Ctrl-S would freeze the race, and Ctrl-\ would leave the terminal in a mess. */
static void disable_stray_keys(void) {
    struct termios modes;
    if (tcgetattr(STDIN_FILENO, &modes) != 0)
        return;
    modes.c_iflag &= ~(tcflag_t)IXON;
    modes.c_cc[VQUIT] = _POSIX_VDISABLE;
    tcsetattr(STDIN_FILENO, TCSANOW, &modes);
    def_prog_mode();
}

/* Until it has once been left and resumed, ncurses writes at every move of the cursor, and not once
 * for each frame. */
static void batch_output(void) {
    endwin();
    refresh();
}

static void set_modes(void) {
    cbreak();
    noecho();
    nodelay(stdscr, TRUE);
    keypad(stdscr, TRUE);
    leaveok(stdscr, TRUE);
    typeahead(-1);
    curs_set(0);
    set_escdelay(ESCAPE_DELAY_MS);

    /* Terminals send arrows in two forms, and terminfo lists only one. */
    static const int ARROWS[] = {KEY_UP, KEY_DOWN, KEY_RIGHT, KEY_LEFT};
    for (int i = 0; i < 4; i++) {
        define_key((char[]){K_ESCAPE, '[', (char)('A' + i), '\0'}, ARROWS[i]);
        define_key((char[]){K_ESCAPE, 'O', (char)('A' + i), '\0'}, ARROWS[i]);
    }
}

bool terminal_open(Terminal *terminal, uv_loop_t *loop, const TerminalEvents *events, void *owner,
                   Problem *problem) {
    *terminal = (Terminal){.events = events, .owner = owner, .input = open_input()};
    if (terminal->input < 0)
        return problem_set(problem, "cannot open the terminal to read keys: %s", strerror(errno));
    uv_signal_init(loop, &terminal->resize);
    uv_signal_start(&terminal->resize, on_resize, SIGWINCH);

    setlocale(LC_CTYPE, "");
    /* Curses would trust these over the real size, even after a resize. */
    unsetenv("LINES");
    unsetenv("COLUMNS");
    if (uv_poll_init(loop, &terminal->poll, terminal->input) == 0)
        terminal->screen = newterm(NULL, stdout, stdin);
    if (!terminal->screen) {
        loop_close_handle(&terminal->resize);
        loop_close_handle(&terminal->poll);
        close(terminal->input);
        return problem_set(problem, "cannot set up the terminal: check TERM");
    }
    batch_output();
    set_modes();
    disable_stray_keys();
    style_init();
    terminal->poll.data = terminal->resize.data = terminal;
    uv_poll_start(&terminal->poll, UV_READABLE, on_input);
    return true;
}

void terminal_close(Terminal *terminal) {
    if (!terminal->screen)
        return;
    flushinp(); /* Keys meant for the game must not reach the shell. */
    canvas_reset();
    endwin();
    delscreen(terminal->screen);
    terminal->screen = NULL;
    loop_close_handle(&terminal->resize);
    loop_close_handle(&terminal->poll);
    close(terminal->input);
}
