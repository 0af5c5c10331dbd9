/* The parts of an event's page, which Tab goes through. */
#pragma once

#include "client/tui/app.h"

typedef struct {
    const char *name;
    void (*draw)(App *app, const EventPage *page, Rect area, Hints *hints);
    /* Returns whether it used the action up. */
    bool (*act)(App *app, const EventPage *page, Action action);
} EventTab;

extern const EventTab MAZES_TAB, HEATS_TAB, BRACKET_TAB, STANDINGS_TAB, RUNS_TAB, RULES_TAB;

/* The standings without a cursor, for room that another tab has to spare. */
void event_standings_draw_leaders(const EventPage *page, Rect area);

/* Turns to the tab of runs. */
void event_runs_show(App *app, const char *name);
