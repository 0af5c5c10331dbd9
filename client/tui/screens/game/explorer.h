/* The explorer's text adventure, which each quest fits out with its own keys and panel. */
#pragma once

#include "client/tui/screens/common/ui.h"

typedef struct {
    const char *help;
    /* Writes what the explorer says to report the room. */
    void (*report)(const Scene *scene, Buffer *out);
    void (*list_inventory)(const Scene *scene, Buffer *out);
    /* These see a key on an empty line, or a typed command, and return whether they used it. */
    bool (*press_digit)(Ui *ui, Key key);
    bool (*obey)(Ui *ui, const char *verb, const char *rest);
} Adventure;

void explorer_enter(Ui *ui, const Adventure *adventure);

/* These are the members of a Screen. */
bool explorer_press(Ui *ui, Key key);
void explorer_paste(const char *text);
bool explorer_take(Ui *ui, Message *message);

/* Shows the answer to a command. */
void explorer_answer(const char *sentence);

/* Draws the typed line and the chat at the bottom of the page, and returns the rest of the page. */
Rect explorer_draw_page(Ui *ui, Rect area, Hints *hints);
void explorer_draw_story(Rect area);

/* Writes a side's capital if it has an exit, and otherwise a dot. */
void explorer_pen_exit(Pen *pen, const Scene *scene, Direction side);
