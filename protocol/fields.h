/* How the tables of fields are written, and the records that more than one file uses.
 * Fields are only ever added, and in a compact record only at the end. */
#pragma once

#include "protocol/schema.h"

enum {
    WORD_BYTES = 64,
    SENTENCE_BYTES = 1000,
    SEED_BYTES = 2000,
    PROSE_BYTES = 2000,
    ROOM_CELLS = ROOM_MAX_SIDE * ROOM_MAX_SIDE,
    LAST_CELL = ROOM_CELLS - 1,
    LAST_RACER = MAX_RACERS - 1,
    LONGEST_RACE_MS = 2 * MAX_TIME_LIMIT_S * 1000,
};
#define ANY UINT32_MAX

/* clang-format off */
#define FIELD_AS(key, Type, member, field_kind, field_presence, field_limit) \
    .name = (key), .kind = (field_kind), .presence = (field_presence), .limit = (field_limit), \
    .offset = offsetof(Type, member)
#define FIELD(Type, member, ...) FIELD_AS(#member, Type, member, __VA_ARGS__)

#define NUMBER(Type, member, presence, limit) {FIELD(Type, member, FIELD_NUMBER, presence, limit)}
#define MAYBE_NUMBER(Type, member, limit) {FIELD(Type, member, FIELD_MAYBE_NUMBER, OPTIONAL, limit)}
#define FLAG(Type, member, presence) {FIELD(Type, member, FIELD_FLAG, presence, 1)}
#define MAYBE_FLAG(Type, member) {FIELD(Type, member, FIELD_MAYBE_FLAG, OPTIONAL, 1)}
#define TEXT(Type, member, presence, limit) {FIELD(Type, member, FIELD_TEXT, presence, limit)}
#define WORD(Type, member, names) \
    {FIELD(Type, member, FIELD_WORD, REQUIRED, COUNT_OF(names)), .words = (names)}
#define BYTES(Type, member, limit) \
    {FIELD(Type, member, FIELD_BYTES, OPTIONAL, limit), .count_offset = offsetof(Type, member##_count)}
#define NESTED(Type, member, presence, of) \
    {FIELD(Type, member, FIELD_RECORD, presence, 0), .record = &(of)}
#define MAYBE_NESTED(Type, member, of) \
    {FIELD(Type, member, FIELD_MAYBE_RECORD, OPTIONAL, 0), .record = &(of)}
#define LIST_AS(Type, member, presence, of, limit) \
    {FIELD(Type, member, FIELD_LIST, presence, limit), .record = (of), \
     .count_offset = offsetof(Type, member##_count)}
#define LIST(Type, member, of, limit) LIST_AS(Type, member, REQUIRED, &(of), limit)
#define MAYBE_LIST(Type, member, of, limit) LIST_AS(Type, member, OPTIONAL, &(of), limit)
#define NUMBERS(Type, member, limit) LIST_AS(Type, member, OPTIONAL, NULL, limit)

#define DEFINE_RECORD(declaration, name, Type, layout, ...) \
    static const Field name##_FIELDS[] = {__VA_ARGS__}; \
    declaration name = {layout, sizeof(Type), name##_FIELDS, COUNT_OF(name##_FIELDS)}
#define RECORD(...) DEFINE_RECORD(static const Record, __VA_ARGS__)
#define SHARED_RECORD(...) DEFINE_RECORD(const Record, __VA_ARGS__)
/* clang-format on */

extern const Record RULES_RECORD, SETTINGS_RECORD, REPLAY_RECORD;
extern const Record BOARD_OPTIONS_RECORD, GET_BOARD_RECORD, BOARD_PAGE_RECORD, GET_BOARDS_RECORD,
    BOARD_LIST_RECORD, GET_HISTORY_RECORD, HISTORY_RECORD, GET_REPLAY_RECORD, REPLAY_PIECE_RECORD,
    GET_SPLITS_RECORD, TARGETS_RECORD, SPLIT_RECORD, REVIEW_RECORD;
extern const Record PLAN_RECORD, EVENT_REQUEST_RECORD, ROSTER_PART_RECORD, EVENT_CREATED_RECORD,
    EVENT_SUMMARY_RECORD, EVENT_LIST_RECORD, STANDING_ROW_RECORD, EVENT_PAGE_RECORD,
    EVENT_RUN_RECORD, EVENT_RUNS_RECORD, EVENT_LOG_RECORD, ADMIN_REQUEST_RECORD, REPORT_RECORD;
