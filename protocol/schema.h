/* The table of messages and their bounded fields. It drives the encoder, the decoder and the
 * printer, so the three cannot disagree. */
#pragma once

#include "base/name.h"
#include "protocol/messages.h"

typedef enum {
    FIELD_NUMBER,       /* uint32_t, up to `limit` */
    FIELD_MAYBE_NUMBER, /* Optional */
    FIELD_REAL,         /* a finite double */
    FIELD_FLAG,         /* bool */
    FIELD_MAYBE_FLAG,   /* Optional */
    FIELD_WORD,         /* uint32_t, sent as one of `limit` `words` */
    FIELD_WORDS,        /* Optional with a bit for each word, sent as a list */
    FIELD_TEXT,         /* const char *: plain text of up to `limit` bytes, or NULL */
    FIELD_BYTES,        /* a pointer to up to `limit` bytes, or NULL */
    FIELD_RECORD,       /* a `record` in place */
    FIELD_MAYBE_RECORD, /* a pointer to one, or NULL */
    FIELD_LIST,         /* a pointer to up to `limit` of `record` (or else of uint32_t) */
} FieldKind;

/* A required field must be sent. A secret one may be left out, and is never printed. */
typedef enum { OPTIONAL, REQUIRED, SECRET } Presence;

typedef struct Record Record;

typedef struct {
    const char *name;
    FieldKind kind;
    Presence presence;
    uint32_t limit;
    size_t offset;
    size_t count_offset;
    const Record *record;
    const char *const *words;
} Field;

/* A named record is a map. A compact one is an array, in the order of its fields. */
typedef enum { NAMED, COMPACT } Layout;

struct Record {
    Layout layout;
    size_t size;
    const Field *fields;
    size_t field_count;
};

typedef enum { TO_SERVER = 1, TO_CLIENT = 2 } Recipient;

typedef struct {
    const char *name;
    unsigned recipients;
    const Record *body;
} MessageSchema;

extern const MessageSchema MESSAGE_SCHEMAS[MSG_COUNT];

/* These are not messages. They describe an event as it is stored, and as a bundle has it. */
extern const MessageSchema PLAN_SCHEMA, FACT_SCHEMA, STANDING_SCHEMA;

/* Where in a Message its body lies, whatever the type. */
#define MESSAGE_BODY_OFFSET offsetof(Message, move)

/* These read a field of the struct at `base`. */
bool field_is_present(const Field *field, const void *base);
uint32_t field_number(const Field *field, const void *base);     /* numbers, flags and words */
const void *field_pointer(const Field *field, const void *base); /* the other kinds */
uint32_t field_count(const Field *field, const void *base);      /* bytes and lists */
const void *field_item(const Field *field, const void *base, uint32_t index); /* lists */

static inline double field_real(const Field *field, const void *base) {
    return *(const double *)(const void *)((const char *)base + field->offset);
}

static inline bool field_is_optional_number(const Field *field) {
    return field->kind == FIELD_MAYBE_NUMBER || field->kind == FIELD_MAYBE_FLAG ||
           field->kind == FIELD_WORDS;
}

/* No other text has the limit of a name. */
static inline bool field_is_player_name(const Field *field) {
    return field->kind == FIELD_TEXT && field->limit == NAME_MAX_BYTES;
}

static inline size_t field_item_size(const Field *field) {
    return field->record ? field->record->size : sizeof(uint32_t);
}
