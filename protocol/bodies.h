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
    MAX_UPDATE_DELAY_MS = 10000,
    CHAT_MAX_BYTES = 600,
    ROOM_CODE_LENGTH = 6,
    URL_MAX_BYTES = 200,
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
/* What is left out is NULL, zero or an Optional that is not set. See FieldKind in schema.h. */
#define RECORD(Type, layout, ...)                 typedef struct { __VA_ARGS__ } Type;
#define NUMBER(Type, member, presence, limit)     uint32_t member;
#define MAYBE_NUMBER(Type, member, limit)         Optional member;
#define MAYBE_NUMBER_AS(key, Type, member, limit) Optional member;
#define DATE(Type, member)                        Date member;
#define REAL(Type, member)                        double member;
#define FLAG(Type, member, presence)              bool member;
#define MAYBE_FLAG(Type, member)                  Optional member;
#define WORD(Type, member, names)                 uint32_t member; /* an index into `names` */
#define WORDS(Type, member, names)                Optional member; /* a bit for each of `names` */
#define TEXT(Type, member, presence, limit)       const char *member;
#define BYTES(Type, member, limit)                const uint8_t *member; uint32_t member##_count;
#define LIST(Type, member, Item, limit)           const Item *member; uint32_t member##_count;
#define MAYBE_LIST(Type, member, Item, limit)     LIST(Type, member, Item, limit)
#define NUMBERS(Type, member, limit)              LIST(Type, member, uint32_t, limit)
#define NESTED(Type, member, presence, Inner)     Inner member;
#define MAYBE_NESTED(Type, member, Inner)         const Inner *member;
#define FLATTENED(Inner, member, fields)          Inner member;
/* clang-format on */

#include "protocol/bodies/events.h"
#include "protocol/bodies/ratings.h"
#include "protocol/bodies/records.h"
#include "protocol/bodies/rooms.h"
#include "protocol/bodies/stats.h"

#undef RECORD
#undef NUMBER
#undef MAYBE_NUMBER
#undef MAYBE_NUMBER_AS
#undef DATE
#undef REAL
#undef FLAG
#undef MAYBE_FLAG
#undef WORD
#undef WORDS
#undef TEXT
#undef BYTES
#undef LIST
#undef MAYBE_LIST
#undef NUMBERS
#undef NESTED
#undef MAYBE_NESTED
#undef FLATTENED
