/* The terminal on a libuv loop: it starts and ends curses, reads input, and handles resizes and
 * suspension. */
#pragma once

#include <uv.h>

#include "client/tui/terminal/decoder.h"

typedef struct {
    void (*on_key)(void *owner, Key key); /* It may close the terminal. */
    void (*on_paste)(void *owner, const char *text);
    void (*on_resize)(void *owner);
    void (*on_hangup)(void *owner);
} TerminalEvents;

typedef struct {
    const TerminalEvents *events;
    void *owner;
    void *screen; /* NULL once closed */
    int input;
    uv_poll_t poll;
    uv_timer_t silence;
    uv_signal_t resize, suspend;
    Decoder decoder;
} Terminal;

/* Whether standard input and output are both a terminal. */
bool terminal_is_present(void);

/* Says why the game cannot be shown here, without touching the screen. */
bool terminal_check(Problem *problem);

/* Install signal handlers first, or curses adds its own. The struct must outlive the loop. */
bool terminal_open(Terminal *terminal, uv_loop_t *loop, const TerminalEvents *events, void *owner,
                   Problem *problem);

/* Leaves the terminal as it was found. Harmless on a zeroed or closed one. */
void terminal_close(Terminal *terminal);
