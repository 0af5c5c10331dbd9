#include "client/tui/terminal/terminal.h"

#include <curses.h>
#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <term.h>
#include <termios.h>
#include <unistd.h>

#include "client/tui/terminal/canvas.h"
#include "client/tui/terminal/style.h"
#include "net/loop.h"

static const char COMMON_TYPE[] = "xterm-256color";
static const char BRACKET_PASTES[] = "\033[?2004h", STOP_BRACKETING[] = "\033[?2004l";

static const struct {
    const char *capability;
    Key key;
} TERMINFO_KEYS[] = {
    {"kcuu1", K_UP},    {"kcud1", K_DOWN},    {"kcub1", K_LEFT},   {"kcuf1", K_RIGHT},
    {"khome", K_HOME},  {"kend", K_END},      {"kich1", K_INSERT}, {"kdch1", K_DELETE},
    {"kpp", K_PAGE_UP}, {"knp", K_PAGE_DOWN}, {"kent", K_ENTER},   {"kf1", K_F1},
    {"kf2", K_F1 + 1},  {"kf3", K_F1 + 2},    {"kf4", K_F1 + 3},   {"kf5", K_F1 + 4},
    {"kf6", K_F1 + 5},  {"kf7", K_F1 + 6},    {"kf8", K_F1 + 7},   {"kf9", K_F1 + 8},
    {"kf10", K_F1 + 9}, {"kf11", K_F1 + 10},  {"kf12", K_F1 + 11},
};

static const int CRASH_SIGNALS[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGQUIT, SIGSEGV};

/* What was there before the game. It is static so that a signal handler can reach it. */
static struct {
    struct termios modes;
    struct sigaction on_crash[COUNT_OF(CRASH_SIGNALS)];
} original;

bool terminal_is_present(void) {
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
}

static bool is_known(const char *type, bool *moves_cursor) {
    int status;
    *moves_cursor = false;
    if (setupterm(type, STDOUT_FILENO, &status) != OK)
        return status == 1; /* It is a printing terminal. */
    *moves_cursor = tigetstr("cup") != NULL;
    del_curterm(cur_term);
    return true;
}

/* Returns NULL if the game cannot be shown. A type that this machine does not know is most likely a
 * new terminal, and those all follow xterm. */
static const char *usable_type(Problem *problem) {
    const char *type = getenv("TERM");
    bool moves_cursor = false, known = false;
    if (type && *type) {
        known = is_known(type, &moves_cursor);
        if (!known && is_known(COMMON_TYPE, &moves_cursor))
            return COMMON_TYPE;
    }
    if (moves_cursor)
        return type;
    problem_set(problem, "the terminal type TERM=%s %s. Use a terminal emulator, or try TERM=%s",
                type ? type : "", known ? "cannot move the cursor" : "is not known on this machine",
                COMMON_TYPE);
    return NULL;
}

bool terminal_check(Problem *problem) {
    if (!terminal_is_present())
        return problem_set(problem, "this needs a terminal: run it with no pipe or redirection, or "
                                    "race from a script with mazerace bot");
    return usable_type(problem) != NULL;
}

/* This writes past curses, which has no call for bracketed paste. A signal handler may use it. */
static void send_mode(const char *sequence) {
    while (write(STDOUT_FILENO, sequence, strlen(sequence)) < 0 && errno == EINTR)
        continue;
}

static void repaint_all(void) {
    canvas_reset();
    clearok(curscr, TRUE);
}

/* Ctrl-C and Ctrl-Z come as keys. If the driver acted on them, a paste could end the game. */
static void on_key(void *owner, Key key) {
    Terminal *terminal = owner;
    if (!terminal->screen)
        return;
    if (key == '\f')
        repaint_all();
    if (key == original.modes.c_cc[VINTR])
        kill(0, SIGINT);
    else if (key == original.modes.c_cc[VSUSP] && uv_is_active((uv_handle_t *)&terminal->suspend))
        kill(0, SIGTSTP);
    else
        terminal->events->on_key(terminal->owner, key);
}

static void on_paste(void *owner, const char *text) {
    Terminal *terminal = owner;
    if (terminal->screen)
        terminal->events->on_paste(terminal->owner, text);
}

static void on_silence(uv_timer_t *timer);

/* A late timer also reads first, so that a busy machine does not cut a sequence in two. */
static void read_input(Terminal *terminal, bool wait_is_over) {
    uint8_t bytes[4096];
    ssize_t length = read(terminal->input, bytes, sizeof bytes);
    if (length > 0) {
        decoder_notice_paste(&terminal->decoder, bytes, (size_t)length);
        decoder_feed(&terminal->decoder, bytes, (size_t)length);
    } else if (length == 0 || (errno != EAGAIN && errno != EINTR)) {
        terminal->events->on_hangup(terminal->owner);
    } else if (wait_is_over) {
        decoder_time_out(&terminal->decoder);
    }
    uint32_t wait_ms = decoder_wait_ms(&terminal->decoder);
    if (terminal->screen)
        loop_set_timer(&terminal->silence, on_silence, wait_ms ? loop_now() + wait_ms : NEVER);
}

static void on_silence(uv_timer_t *timer) {
    read_input(timer->data, true);
}

static void on_input(uv_poll_t *poll, int status, int events) {
    (void)events;
    Terminal *terminal = poll->data;
    if (status < 0)
        terminal->events->on_hangup(terminal->owner);
    else
        read_input(terminal, false);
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

static void ask_for_keypad_and_pastes(void) {
    keypad(stdscr, TRUE);
    send_mode(BRACKET_PASTES);
}

static void leave_screen(void) {
    send_mode(STOP_BRACKETING);
    flushinp(); /* Keys meant for the game must not reach the shell. */
    endwin();
}

static void on_suspend(uv_signal_t *signal, int number) {
    leave_screen();
    uv_signal_stop(signal);
    raise(number);
    uv_signal_start(signal, on_suspend, number);
    refresh();
    ask_for_keypad_and_pastes();
    on_resize(signal, SIGWINCH);
}

static void release_crash_signals(void) {
    for (size_t i = 0; i < COUNT_OF(CRASH_SIGNALS); i++)
        sigaction(CRASH_SIGNALS[i], &original.on_crash[i], NULL);
}

/* Curses is not safe to call here, so this gives back only the keyboard. */
static void on_crash(int number) {
    send_mode(STOP_BRACKETING);
    tcsetattr(STDIN_FILENO, TCSANOW, &original.modes);
    release_crash_signals();
    raise(number);
}

/* Polling descriptor 0 would leave the user's shell non-blocking, so this opens another. */
static int open_input(void) {
    const char *name = ttyname(STDIN_FILENO);
    int input = name ? open(name, O_RDONLY | O_NOCTTY | O_CLOEXEC) : -1;
    return input >= 0 ? input : open("/dev/tty", O_RDONLY | O_CLOEXEC);
}

/* Until it has once been left and resumed, ncurses writes at every move of the cursor, and not once
 * for each frame. */
static void batch_output(void) {
    endwin();
    refresh();
}

static void set_modes(void) {
    raw();
    noecho();
    leaveok(stdscr, TRUE);
    typeahead(-1);
    curs_set(0);
    for (size_t i = 0; i < COUNT_OF(CRASH_SIGNALS); i++)
        sigaction(CRASH_SIGNALS[i], &(struct sigaction){.sa_handler = on_crash},
                  &original.on_crash[i]);
    ask_for_keypad_and_pastes();
}

static void start_decoder(Terminal *terminal) {
    static const DecoderEvents EVENTS = {on_key, on_paste};
    static KeySequence own_keys[COUNT_OF(TERMINFO_KEYS)];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(TERMINFO_KEYS); i++) {
        const char *bytes = tigetstr(TERMINFO_KEYS[i].capability);
        if (bytes && bytes[0] == K_ESCAPE)
            own_keys[count++] = (KeySequence){bytes, TERMINFO_KEYS[i].key};
    }
    terminal->decoder = (Decoder){&EVENTS, terminal, own_keys, count};
}

static void close_handles(Terminal *terminal) {
    loop_close_handle(&terminal->resize);
    loop_close_handle(&terminal->suspend);
    loop_close_handle(&terminal->silence);
    loop_close_handle(&terminal->poll);
    close(terminal->input);
}

bool terminal_open(Terminal *terminal, uv_loop_t *loop, const TerminalEvents *events, void *owner,
                   Problem *problem) {
    *terminal = (Terminal){.events = events, .owner = owner, .input = open_input()};
    if (terminal->input < 0)
        return problem_set(problem, "cannot open the terminal to read keys: %s", strerror(errno));
    uv_timer_init(loop, &terminal->silence);
    uv_signal_init(loop, &terminal->resize);
    uv_signal_start(&terminal->resize, on_resize, SIGWINCH);
    uv_signal_init(loop, &terminal->suspend);
    struct sigaction inherited;
    sigaction(SIGTSTP, NULL, &inherited);
    if (inherited.sa_handler != SIG_IGN) /* Otherwise there is no shell to go back to. */
        uv_signal_start(&terminal->suspend, on_suspend, SIGTSTP);

    setlocale(LC_CTYPE, "");
    /* Curses would trust these over the real size, even after a resize. */
    unsetenv("LINES");
    unsetenv("COLUMNS");
    tcgetattr(STDIN_FILENO, &original.modes);
    if (uv_poll_init(loop, &terminal->poll, terminal->input) == 0)
        terminal->screen = newterm(usable_type(problem), stdout, stdin);
    if (!terminal->screen) {
        close_handles(terminal);
        return problem_set(problem, "cannot set up the terminal: check TERM");
    }
    batch_output();
    set_modes();
    style_init();
    start_decoder(terminal);
    terminal->poll.data = terminal->silence.data = terminal;
    terminal->resize.data = terminal->suspend.data = terminal;
    uv_poll_start(&terminal->poll, UV_READABLE, on_input);
    return true;
}

void terminal_close(Terminal *terminal) {
    if (!terminal->screen)
        return;
    canvas_reset();
    leave_screen();
    release_crash_signals();
    terminal->decoder.own_key_count = 0; /* Their bytes go with the screen. */
    delscreen(terminal->screen);
    terminal->screen = NULL;
    close_handles(terminal);
}
