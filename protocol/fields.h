/* Makes the codec's tables from rows of fields. bodies.h makes structs from the same rows. */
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
    LAST_STAGE = MAX_MATCHES - 1,
    LONGEST_RACE_MS = 2 * MAX_TIME_LIMIT_S * 1000,
};
#define ANY UINT32_MAX

/* clang-format off */
#define FIELD(key, Type, member, field_kind, field_presence, field_limit) \
    .name = (key), .kind = (field_kind), .presence = (field_presence), .limit = (field_limit), \
    .offset = offsetof(Type, member)
#define COUNTED(Type, member, ...) \
    FIELD(#member, Type, member, __VA_ARGS__), .count_offset = offsetof(Type, member##_count)

#define NUMBER(Type, member, ...) {FIELD(#member, Type, member, FIELD_NUMBER, __VA_ARGS__)},
#define MAYBE_NUMBER(Type, member, limit) MAYBE_NUMBER_AS(#member, Type, member, limit)
#define DATE(Type, member) NUMBER(Type, member, REQUIRED, ANY)
#define REAL(Type, member) {FIELD(#member, Type, member, FIELD_REAL, REQUIRED, 0)},
#define FLAG(Type, member, presence) {FIELD(#member, Type, member, FIELD_FLAG, presence, 1)},
#define MAYBE_FLAG(Type, member) MAYBE_FLAG_AS(#member, Type, member)
#define WORD(Type, member, names) \
    {FIELD(#member, Type, member, FIELD_WORD, REQUIRED, COUNT_OF(names)), .words = (names)},
#define WORDS(Type, member, names) \
    {FIELD(#member, Type, member, FIELD_WORDS, OPTIONAL, COUNT_OF(names)), .words = (names)},
#define TEXT(Type, member, ...) {FIELD(#member, Type, member, FIELD_TEXT, __VA_ARGS__)},
#define BYTES(Type, member, limit) {COUNTED(Type, member, FIELD_BYTES, OPTIONAL, limit)},
#define LIST(Type, member, Item, limit) \
    {COUNTED(Type, member, FIELD_LIST, REQUIRED, limit), .record = &RECORD_OF(Item)},
#define MAYBE_LIST(Type, member, Item, limit) \
    {COUNTED(Type, member, FIELD_LIST, OPTIONAL, limit), .record = &RECORD_OF(Item)},
#define NUMBERS(Type, member, limit) {COUNTED(Type, member, FIELD_LIST, OPTIONAL, limit)},
#define NESTED(Type, member, presence, Inner) \
    {FIELD(#member, Type, member, FIELD_RECORD, presence, 0), .record = &RECORD_OF(Inner)},
#define MAYBE_NESTED(Type, member, Inner) \
    {FIELD(#member, Type, member, FIELD_MAYBE_RECORD, OPTIONAL, 0), .record = &RECORD_OF(Inner)},
#define FLATTENED(Inner, member, ...) __VA_ARGS__

/* These are for a member that has another name on the wire. */
#define MAYBE_NUMBER_AS(key, Type, member, limit) \
    {FIELD(key, Type, member, FIELD_MAYBE_NUMBER, OPTIONAL, limit)},
#define MAYBE_FLAG_AS(key, Type, member) {FIELD(key, Type, member, FIELD_MAYBE_FLAG, OPTIONAL, 1)},

#define RECORD_OF(Type) Type##_RECORD
#define DEFINE_RECORD(declaration, name, Type, layout, ...) \
    static const Field name##_FIELDS[] = {__VA_ARGS__}; \
    declaration name##_RECORD = {layout, sizeof(Type), name##_FIELDS, COUNT_OF(name##_FIELDS)};
#define RECORD(Type, ...) DEFINE_RECORD(static const Record, Type, Type, __VA_ARGS__)
#define SHARED_RECORD(Type, ...) DEFINE_RECORD(const Record, Type, Type, __VA_ARGS__)
/* clang-format on */

extern const Record RECORD_OF(Rules), RECORD_OF(Replay), RECORD_OF(SettingsPatch);
