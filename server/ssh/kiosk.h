/* One visitor's terminal client, on a pty, with a clean environment and capped resources. */
#pragma once

#include <sys/types.h>

#include "base/problem.h"

/* What the visitor has said of their terminal. */
typedef struct {
    char type[64]; /* empty unless it passed kiosk_accepts_type */
    int columns, rows;
    bool wants_no_colour;
} KioskTerminal;

typedef struct {
    pid_t process; /* 0 before it starts, and after it has been waited for */
    int pty;
    int channel; /* The client's connections to the server come from here. */
} Kiosk;

/* Curses takes TERM as part of a path, so it may have only what terminals' names have. */
bool kiosk_accepts_type(const char *type);

/* Caps the memory of this process, and so of the client that it starts. */
void kiosk_cap_memory(void);

/* `command` is a program's path and its arguments, and ends with NULL. */
bool kiosk_start(Kiosk *kiosk, const char *const *command, const KioskTerminal *terminal,
                 Problem *problem);

void kiosk_resize(const Kiosk *kiosk, const KioskTerminal *terminal);

/* Kills the client if it still runs. It then says no goodbye, so the server keeps its seat. Returns
 * its status, as waitpid gives it. */
int kiosk_end(Kiosk *kiosk);
