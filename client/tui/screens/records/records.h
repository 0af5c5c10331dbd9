/* Looking through what a server has kept: its leaderboards, your games, and their replays. */
#pragma once

#include "client/core/playback.h"
#include "client/tui/widgets/listing.h"
#include "client/tui/widgets/maze_view.h"

typedef struct {
    Leaderboard board;
    uint32_t total; /* 0 for one that nobody is known to be on */
    char leader[NAME_SIZE];
    uint32_t time_ms;
} KnownBoard;

typedef struct {
    ModeId mode;
    bool bots;

    Listing index;
    KnownBoard *known; /* all that get_boards has given so far */
    size_t known_count;
    size_t known_capacity;
    uint32_t boards_read;
    bool knows_all;

    Leaderboard board;
    Listing rows;

    bool shows_bests;
    Listing games;

    Token run; /* being downloaded; empty for none */
    char run_by[NAME_SIZE];
    Buffer file;
    Playback playback;
} Records;

typedef struct {
    Playback *playback;
    uint32_t followed;
    uint32_t speed; /* an index */
    bool paused;
    uint32_t clock_ms; /* as it was at `since` */
    Millis since;
    Camera camera;
} Viewer;

/* These open a screen. */
void boards_open(App *app);
void board_open(App *app, const Leaderboard *board);
void history_open(App *app);
void viewer_open(App *app, Playback *playback);

/* For a board as the server describes it. */
void board_open_described(App *app, const BoardOptions *options);

/* Downloads the replay, and then plays it. `name` is whom to follow. */
void records_watch(App *app, const char *run, const char *name);
void records_drop_download(Records *records);

/* The keys for the boards, your games and the replay, which every results screen has. */
void records_act_on_results(App *app, Action action);

/* The row of modes, and people or bots. */
void records_draw_tabs(const Records *records, Pen pen);

/* Switches between those. Returns whether the action did. */
bool records_switch_tab(Records *records, Action action);

/* Sees every message, and returns whether it used it up. */
bool records_take(App *app, Message *message);
void boards_take_page(App *app, const BoardList *list);

void records_free(Records *records);
