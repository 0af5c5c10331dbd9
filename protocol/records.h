/* The bodies of the messages about saved games: leaderboards, histories, splits and replays. */
#pragma once

#include "game/leaderboard.h"

enum {
    ROWS_PER_PAGE = 100,
    REPLAY_PIECE_BYTES = 128 * 1024,
    GHOST_MAX_BYTES = 64 * 1024,
};

/* `limit` is 0 for a whole page. */
typedef struct {
    BoardOptions board;
    uint32_t offset;
    uint32_t limit;
    const char *name;
} GetBoard;

typedef struct {
    uint32_t place;
    const char *name;
    const char *partner;
    uint32_t time_ms;
    const char *run;
    Date date;
    bool was_paused;
    bool own;
} BoardRow;

typedef struct {
    BoardOptions board;
    uint32_t offset;
    uint32_t total;
    const BoardRow *rows;
    uint32_t rows_count;
    const BoardRow *own; /* none or one */
    uint32_t own_count;
    const char *maze;
    Optional closes_at;
} BoardPage;

typedef struct {
    uint32_t offset;
} GetBoards;

typedef struct {
    BoardOptions board;
    uint32_t total;
    const char *leader;
    uint32_t time_ms;
} BoardSummary;

typedef struct {
    uint32_t offset;
    bool more;
    const BoardSummary *boards;
    uint32_t boards_count;
} BoardList;

typedef struct {
    const char *name;
    bool bests;
    uint32_t offset;
    uint32_t limit;
} GetHistory;

typedef struct {
    const char *run;
    Date date;
    BoardOptions board;
    bool ranked;
    const char *maze;
    uint32_t status;
    Optional time_ms;
    uint32_t par_ms;
    Optional place; /* in the race; among bests, on the board */
    uint32_t out_of;
} HistoryRow;

typedef struct {
    const char *name;
    bool bests;
    uint32_t offset;
    uint32_t total;
    const HistoryRow *rows;
    uint32_t rows_count;
} History;

typedef struct {
    const char *run;
    uint32_t offset;
} GetReplay;

typedef struct {
    const char *run;
    uint32_t offset;
    uint32_t total;
    const uint8_t *bytes;
    uint32_t bytes_count;
} ReplayPiece;

typedef struct {
    BoardOptions board;
    const char *name;
} GetSplits;

typedef struct {
    uint32_t best_ms;    /* at this checkpoint, in the best run */
    uint32_t segment_ms; /* the least that this segment has ever taken */
} SplitRecord;

typedef struct {
    bool is_record; /* or else the player's own best */
    const char *name;
    uint32_t time_ms;
    const uint8_t *inputs;
    uint32_t inputs_count;
} GhostInfo;

/* What a player runs against in a time trial. */
typedef struct {
    Optional round;
    BoardOptions board;
    uint32_t attempts;
    const SplitRecord *splits;
    uint32_t splits_count;
    Optional record_ms;
    const GhostInfo *ghosts;
    uint32_t ghosts_count;
} Targets;

typedef struct {
    uint32_t round;
    uint32_t index;
    uint32_t of;
    uint32_t time_ms;
} Split;

typedef struct {
    uint32_t round;
    uint32_t wrong_turns;
    uint32_t wrong_turns_ms;
    uint32_t hesitations;
    uint32_t hesitations_ms;
    uint32_t late_ms;
    const Loss *worst;
    uint32_t worst_count;
} Review;
