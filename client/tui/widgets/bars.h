/* The rows at the top and the bottom of a screen. */
#pragma once

#include "client/core/client.h"
#include "client/tui/terminal/draw.h"
#include "client/tui/terminal/keys.h"

typedef struct {
    Action action;
    const char *label;
} Hint;

enum { MAX_HINTS = 10 };

/* The keys that the bottom row names, the most useful first. */
typedef struct {
    Hint items[MAX_HINTS];
    size_t count;
    const char *sentence; /* It replaces the items on a screen where letters are typed as text. */
    bool shows_wait;      /* The screen shows the wait for a rated race, so the row need not. */
} Hints;

void hints_add(Hints *hints, Action action, const char *label);

/* Help and quit are always shown, and as many of the others as fit. */
void hints_draw(const Hints *hints, const Keymap *keymap, Pen pen);

/* Draws the title on the left and the ping on the right. */
void header_draw(const Client *client, Pen pen, const char *title);
