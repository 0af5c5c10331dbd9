/* A server's competitions: what is known of them, and the ways into their rooms and back. */
#pragma once

#include "client/tui/widgets/listing.h"
#include "protocol/room_code.h"

typedef enum { TAB_STAGES, TAB_STANDINGS, TAB_RUNS, TAB_RULES, TAB_COUNT } EventTabId;

typedef struct {
    Listing list;

    char id[TOKEN_LENGTH + 1]; /* of the event whose page is open, or whose room we are in */
    Listing page;              /* its cursor is in the standings */
    bool page_is_stale;        /* it is from before our last game */
    Listing runs;
    char runs_of[NAME_SIZE];
    EventTabId tab;
    Optional stage; /* under the cursor; unset until the page has shown */
    int rules_row;
    Problem news; /* why we are on the page and not in a room */

    Optional stage_to_confirm;
    bool awaits_room;
    RoomCode room; /* that we came to from the event, for practice too; empty for none */
    Millis came_at;
} Events;

/* Sees every message, and returns whether it used it up. */
bool events_take(App *app, Message *message);
void events_free(Events *events);

/* These keep an answer fresh while a screen shows it, and return when to call again. */
uint32_t events_refresh_list(App *app);
uint32_t events_refresh_page(App *app);
void events_refresh_runs(App *app);

/* NULL until it has come. */
const EventPage *events_page(const App *app);

/* Also NULL while the page is from before our last game, and would offer a spent attempt. */
const EventPage *events_fresh_page(const App *app);

/* NULL unless our room is for a game of an event. */
const RoomEvent *events_room(const App *app);
bool events_is_practice(const App *app);

/* On one maze of a time attack. */
uint32_t events_attempts_left(const EventPage *page, uint32_t maze);

/* These open a screen. `id` may be the start of one. */
void events_open_list(App *app);
void events_open_page(App *app, const char *id);

/* Without a stage, the server chooses. An attempt is asked about first, unless `at_once`. */
void events_play(App *app, Optional stage, bool at_once);
void events_practise(App *app);
void events_watch(App *app, Optional stage);

/* Name, time left and your part, as far as they fit. */
void events_draw_row(const App *app, Pen pen, const EventSummary *event, bool selected);

/* "you are out" as "You are out." */
Problem sentence_from(const char *clause);
