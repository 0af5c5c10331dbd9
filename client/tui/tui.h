/* The terminal game, as the commands start it. */
#pragma once

#include "client/core/playback.h"
#include "client/io/bot_group.h"
#include "client/io/local_server.h"
#include "client/tui/preferences.h"

typedef struct {
    Address address;
    LocalServer *local; /* set when the server is our own */
    const Preferences *preferences;
    const char *name;
    bool any_name;
    const char *invitation; /* may be NULL */
    const char *event;      /* whose page is opened first; may be NULL */
    bool has_entry;         /* false starts in the lobby */
    Message entry; /* a join, create or quick; if it is refused, the game ends with the reason */
    const BotProfile *bots; /* for the first race, which then starts at once */
    size_t bot_count;
    Playback *playback; /* shows only this, with no server */
} TuiOptions;

/* Runs the loop until the player leaves, and puts the terminal back. The terminal must have passed
 * terminal_check. */
bool tui_run(uv_loop_t *loop, const TuiOptions *options, Problem *problem);
