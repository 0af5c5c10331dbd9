/* The tabs of an event's page. */
#pragma once

#include "client/tui/screens/event/events.h"

typedef enum { TAB_STAGES, TAB_STANDINGS, TAB_RUNS, TAB_RULES, TAB_SEASON, TAB_COUNT } EventTabId;

/* What the page gives to the tab on show. */
typedef struct {
    Ui *ui;
    const EventPage *page;
    EventTabId tab;
    Optional
        stage; /* The cursor is on this stage. It is unset until a fresh page has been drawn. */
    uint32_t matches_seen; /* how many there were when the cursor was put on one */
    int rules_scroll;
} EventView;

typedef struct {
    const char *name;
    void (*draw)(EventView *view, Rect area, Hints *hints);
    /* Returns whether it used the action. */
    bool (*act)(EventView *view, Action action);
    /* In place of `name`, for a tab that has several parts. */
    void (*pen_labels)(EventView *view, Pen *pen);
} EventTab;

extern const EventTab MAZES_TAB, HEATS_TAB, MATCHES_TAB, STANDINGS_TAB, RUNS_TAB, RULES_TAB,
    SEASON_TAB;

/* Draws the standings without a cursor, in space that another tab has to spare. */
void event_standings_draw_leaders(const EventPage *page, Rect area);

/* Turns to the tab of runs, with those of this entrant. */
void event_runs_show(EventView *view, const char *name);

/* Takes the answers about runs, and returns whether the message was one. */
bool event_runs_take(Message *message);
void event_runs_free(void);

/* The same, for the season. */
bool event_season_take(Message *message);
void event_season_free(void);
