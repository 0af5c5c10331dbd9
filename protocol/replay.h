/* The replay file: one game, which anyone can check offline. See docs/reference/replays.md. */
#pragma once

#include "game/journal.h"
#include "game/leaderboard.h"
#include "protocol/bodies.h"

enum { REPLAY_VERSION = 1, REPLAY_MAX_BYTES = JOURNAL_MAX_BYTES + 1024 * 1024 };

typedef struct {
    const char *name;
    bool bot;
    bool guest;
    uint32_t status;
    Optional place;
    Optional time_ms;
    uint32_t steps;
    const char *letter; /* The first release saved no letter or colour. */
    Optional colour;
    Optional ghost; /* A ghost is also marked as a bot, for the releases that know no ghosts. */
    Optional over_ssh;

    /* Each is a reason, or NULL. See replay_annotate. */
    const char *disqualified, *struck, *why_flagged;
} ReplayPlayer;

typedef struct {
    uint32_t version;
    const char *run;
    Date date; /* of go */
    const char *mode;
    Rules rules;
    bool ranked;
    const char *maze;
    const uint8_t *maze_hash;
    uint32_t maze_hash_count;
    const ReplayPlayer *players;
    uint32_t players_count;
    Optional outage_ms;    /* how long the server was not running during the game */
    const uint8_t *inputs; /* the journal, deflated */
    uint32_t inputs_count;
    const uint8_t *checksum;
    uint32_t checksum_count;

    bool checksum_matches;
    const RunEvent *event; /* see replay_annotate */
    void *arena;           /* owns what a decoded replay points to */
    Pool annotations;
} Replay;

/* Hashes the maze's size, ends and walls. */
void replay_hash_maze(const Maze *maze, uint8_t hash[DIGEST_BYTES]);

/* How a racer's game came out. The name and the flags are left to the caller. */
ReplayPlayer replay_outcome(const Game *game, uint32_t racer);

/* Appends the file. The version, inputs and checksum of `replay` are ignored. */
void replay_encode(const Replay *replay, const Buffer *journal, Buffer *out);

/* Makes the game as it was at go. On success, pair with game_free. */
bool replay_begin_game(const Replay *replay, Game *game, Problem *problem);

/* Checks only that the file can be read. On success, pair with replay_free. */
bool replay_decode(const uint8_t *bytes, size_t length, Replay *replay, Problem *problem);
void replay_free(Replay *replay);

/* Decodes the start of a file, and gives only the fields that lie wholly in it. The first piece of
 * a download has all but the inputs and the checksum. */
bool replay_decode_start(const uint8_t *bytes, size_t length, Replay *replay, Problem *problem);

/* Readies a decoded replay to be shown, after any verifying. Every player gets a letter and a
 * colour, and names and places follow the rulings in the download's first piece. That piece is all
 * zeroes for a file, and must outlast the replay. */
void replay_annotate(Replay *replay, const ReplayPiece *first_piece);

/* Whether anyone's result counted for a leaderboard. A guest's or a struck one does not, nor their
 * partner's.
 */
bool replay_counted(const Replay *replay, const Mode *mode);

/* Appends a piece of a download of that run, if it is the next. */
bool replay_add_piece(Buffer *file, const char *run, const ReplayPiece *piece, Problem *problem);

/* `see` is called once at go, with a NULL input, and then after each input. */
typedef struct {
    void (*see)(void *context, const Game *game, const Input *input);
    void *context;
} ReplayWatcher;

/* Plays the inputs through the rules and compares the outcome with what the file says. Names the
 * first thing that is wrong. On success `game` is the game at its end, which the caller frees.
 * `watcher` may be NULL. */
bool replay_verify(const Replay *replay, const ReplayWatcher *watcher, Game *game,
                   Problem *problem);
