/* The body of every message, as a struct. docs/reference/protocol.md says what the fields mean.
 *
 * Each field is written once, as a row in bodies/ that gives its kind, its name, whether it must be
 * sent, and its limit. Here the rows become the members of structs, and in schema_messages.c they
 * become the codec's tables. A list or a run of bytes is a pointer with a `_count` beside it.
 * Fields are only ever added, and in a compact record only at the end. */
#pragma once

#include "event/event.h"
#include "game/leaderboard.h"
#include "game/run_flags.h"
#include "game/view.h"

enum {
    PROTOCOL_VERSION = 1,
    WIRE_EDITION = 2, /* the latest of any mode or format; by it a client says what it can show */
    DEFAULT_PORT = 7337,
    REQUEST_MAX_BYTES = 4096,      /* one message to the server */
    REPLY_MAX_BYTES = 1024 * 1024, /* one message to a client */
    MESSAGE_MAX_DEPTH = 8,
    MOVE_MAX_STEPS = 256,
    DELTA_MAX_PIECES = 1024,
    MAX_UPDATE_DELAY_MS = 10000,
    CHAT_MAX_BYTES = 600,
    ROOM_CODE_LENGTH = 6,
    URL_MAX_BYTES = 200,
    SERVER_ADDRESS_BYTES = 271,
    MOST_SERVERS_TOLD = 8,
    QR_MAX_SIDE = 177,
    RECENT_GAMES = 20,
    ROOMS_PER_PAGE = 100,
    ROWS_PER_PAGE = 100,
    TREND_LENGTH = 100,
    RECENT_FINISHES = 10,
    STANDINGS_PER_PAGE = 100,
    AVERAGE_RUNS = 5,
    MOST_LEADERS_NAMED = 8,
    MOST_CHANGES_SHOWN = 100,
    REPLAY_PIECE_BYTES = 128 * 1024,
    EVENT_LOG_PIECE_BYTES = 128 * 1024,
    GHOST_MAX_BYTES = 64 * 1024,
    REPORT_MAX_ROWS = 500,
    REPORT_MAX_COLUMNS = 16,
};

typedef enum {
    PHASE_LOBBY,
    PHASE_PREPARING,
    PHASE_COUNTDOWN,
    PHASE_RACING,
    PHASE_RESULTS,
    PHASE_COUNT
} Phase;
extern const char *const PHASE_NAMES[PHASE_COUNT];

typedef enum { EVENT_UPCOMING, EVENT_OPEN, EVENT_CLOSING, EVENT_CLOSED, EVENT_STATES } EventState;
extern const char *const EVENT_STATE_NAMES[EVENT_STATES];

typedef enum {
    RUN_RUNNING,
    RUN_FINISHED,
    RUN_UNFINISHED,
    RUN_INTERRUPTED,
    RUN_DISQUALIFIED,
    RUN_STATUSES
} RunStatus;
extern const char *const RUN_STATUS_NAMES[RUN_STATUSES];

/* clang-format off */
#include "protocol/bodies/structs_begin.h"
#include "protocol/bodies/events.h"
#include "protocol/bodies/ratings.h"
#include "protocol/bodies/records.h"
#include "protocol/bodies/rooms.h"
#include "protocol/bodies/stats.h"
#include "protocol/bodies/structs_end.h"
/* clang-format on */
