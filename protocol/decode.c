#include <math.h>
#include <msgpack.h>

#include "base/memory.h"
#include "base/text.h"
#include "protocol/codec.h"

typedef struct {
    msgpack_zone *arena;
    Problem *problem;
} Decoder;

static bool is_text(const msgpack_object *value, const char *text) {
    return value->type == MSGPACK_OBJECT_STR && value->via.str.size == strlen(text) &&
           memcmp(value->via.str.ptr, text, value->via.str.size) == 0;
}

/* Zero-filled, with a spare byte to terminate a text. */
static char *allocate(Decoder *decoder, const Field *field, char *base, size_t size) {
    char *memory = mem_checked(msgpack_zone_malloc(decoder->arena, size + 1));
    memset(memory, 0, size + 1);
    memcpy(base + field->offset, &memory, sizeof memory);
    return memory;
}

static void store_number(const Field *field, char *base, uint32_t number) {
    void *member = base + field->offset;
    if (field_is_optional_number(field))
        *(Optional *)member = some(number);
    else if (field->kind == FIELD_FLAG)
        *(bool *)member = number;
    else
        *(uint32_t *)member = number;
}

static bool read_number(Decoder *decoder, const Field *field, const msgpack_object *value,
                        char *base) {
    if (value->type != MSGPACK_OBJECT_POSITIVE_INTEGER || value->via.u64 > field->limit)
        return problem_set(decoder->problem, "'%s' must be a whole number from 0 to %u",
                           field->name, field->limit);
    store_number(field, base, (uint32_t)value->via.u64);
    return true;
}

static bool read_real(Decoder *decoder, const Field *field, const msgpack_object *value,
                      char *base) {
    if (value->type != MSGPACK_OBJECT_FLOAT64 || !isfinite(value->via.f64))
        return problem_set(decoder->problem, "'%s' must be a finite float 64", field->name);
    memcpy(base + field->offset, &value->via.f64, sizeof(double));
    return true;
}

static bool read_flag(Decoder *decoder, const Field *field, const msgpack_object *value,
                      char *base) {
    if (value->type != MSGPACK_OBJECT_BOOLEAN)
        return problem_set(decoder->problem, "'%s' must be true or false", field->name);
    store_number(field, base, value->via.boolean);
    return true;
}

static bool read_word(Decoder *decoder, const Field *field, const msgpack_object *value,
                      char *base) {
    for (uint32_t i = 0; i < field->limit; i++) {
        if (is_text(value, field->words[i])) {
            store_number(field, base, i);
            return true;
        }
    }
    return problem_set(decoder->problem, "'%s' has an unknown value", field->name);
}

/* A word that only a newer release knows is skipped. */
static bool read_words(Decoder *decoder, const Field *field, const msgpack_object *value,
                       char *base) {
    if (value->type != MSGPACK_OBJECT_ARRAY)
        return problem_set(decoder->problem, "'%s' must be an array of words", field->name);
    uint32_t bits = 0;
    for (uint32_t item = 0; item < value->via.array.size; item++)
        for (uint32_t i = 0; i < field->limit; i++)
            bits |= (uint32_t)is_text(&value->via.array.ptr[item], field->words[i]) << i;
    store_number(field, base, bits);
    return true;
}

static bool read_text(Decoder *decoder, const Field *field, const msgpack_object *value,
                      char *base) {
    const msgpack_object_str *text = &value->via.str;
    if (value->type != MSGPACK_OBJECT_STR || text->size > field->limit)
        return problem_set(decoder->problem, "'%s' must be text of at most %u bytes", field->name,
                           field->limit);
    if (!text_is_plain(text->ptr, text->size))
        return problem_set(decoder->problem, "'%s' must be UTF-8 without control characters",
                           field->name);
    char *copy = allocate(decoder, field, base, text->size);
    if (text->size > 0)
        memcpy(copy, text->ptr, text->size);
    return true;
}

static bool read_bytes(Decoder *decoder, const Field *field, const msgpack_object *value,
                       char *base) {
    const msgpack_object_bin *bytes = &value->via.bin;
    if (value->type != MSGPACK_OBJECT_BIN || bytes->size > field->limit)
        return problem_set(decoder->problem, "'%s' must be binary, of at most %u bytes",
                           field->name, field->limit);
    char *copy = allocate(decoder, field, base, bytes->size);
    if (bytes->size > 0)
        memcpy(copy, bytes->ptr, bytes->size);
    memcpy(base + field->count_offset, &bytes->size, sizeof(uint32_t));
    return true;
}

static bool read_record(Decoder *decoder, const char *name, const Record *record,
                        const msgpack_object *value, char *base);

static bool read_list(Decoder *decoder, const Field *field, const msgpack_object *value,
                      char *base) {
    const msgpack_object_array *list = &value->via.array;
    if (value->type != MSGPACK_OBJECT_ARRAY || list->size > field->limit)
        return problem_set(decoder->problem, "'%s' must be an array of at most %u items",
                           field->name, field->limit);
    size_t size = field_item_size(field);
    const Field number = {field->name, FIELD_NUMBER, .limit = UINT32_MAX};
    char *items = allocate(decoder, field, base, list->size * size);
    memcpy(base + field->count_offset, &list->size, sizeof(uint32_t));
    for (uint32_t i = 0; i < list->size; i++)
        if (field->record
                ? !read_record(decoder, field->name, field->record, &list->ptr[i], items + i * size)
                : !read_number(decoder, &number, &list->ptr[i], items + i * size))
            return false;
    return true;
}

/* `value` is NULL when the field was left out, which nil also means. */
static bool read_field(Decoder *decoder, const Field *field, const msgpack_object *value,
                       char *base) {
    if (!value || value->type == MSGPACK_OBJECT_NIL)
        return field->presence != REQUIRED ||
               problem_set(decoder->problem, "'%s' is missing", field->name);
    switch (field->kind) {
    case FIELD_NUMBER:
    case FIELD_MAYBE_NUMBER:
        return read_number(decoder, field, value, base);
    case FIELD_REAL:
        return read_real(decoder, field, value, base);
    case FIELD_FLAG:
    case FIELD_MAYBE_FLAG:
        return read_flag(decoder, field, value, base);
    case FIELD_WORD:
        return read_word(decoder, field, value, base);
    case FIELD_WORDS:
        return read_words(decoder, field, value, base);
    case FIELD_TEXT:
        return read_text(decoder, field, value, base);
    case FIELD_BYTES:
        return read_bytes(decoder, field, value, base);
    case FIELD_RECORD:
        return read_record(decoder, field->name, field->record, value, base + field->offset);
    case FIELD_MAYBE_RECORD:
        return read_record(decoder, field->name, field->record, value,
                           allocate(decoder, field, base, field->record->size));
    case FIELD_LIST:
        return read_list(decoder, field, value, base);
    }
    return false;
}

static bool read_in_order(Decoder *decoder, const Record *record, const msgpack_object *values,
                          size_t count, char *base) {
    for (size_t i = 0; i < record->field_count; i++)
        if (!read_field(decoder, &record->fields[i], i < count ? &values[i] : NULL, base))
            return false;
    return true;
}

static bool read_by_name(Decoder *decoder, const Record *record, const msgpack_object_map *map,
                         char *base) {
    for (size_t i = 0; i < record->field_count; i++) {
        const Field *field = &record->fields[i];
        const msgpack_object *value = NULL;
        for (uint32_t entry = 0; entry < map->size; entry++) {
            if (!is_text(&map->ptr[entry].key, field->name))
                continue;
            if (value)
                return problem_set(decoder->problem, "'%s' is given twice", field->name);
            value = &map->ptr[entry].val;
        }
        if (!read_field(decoder, field, value, base))
            return false;
    }
    return true;
}

static bool read_record(Decoder *decoder, const char *name, const Record *record,
                        const msgpack_object *value, char *base) {
    if (record->layout == NAMED && value->type == MSGPACK_OBJECT_MAP)
        return read_by_name(decoder, record, &value->via.map, base);
    if (record->layout == COMPACT && value->type == MSGPACK_OBJECT_ARRAY)
        return read_in_order(decoder, record, value->via.array.ptr, value->via.array.size, base);
    return problem_set(decoder->problem, "'%s' must hold %s", name,
                       record->layout == NAMED ? "a map" : "arrays");
}

static bool read_body(Decoder *decoder, const MessageSchema *schema,
                      const msgpack_object_array *items, char *body) {
    static const msgpack_object NO_FIELDS = {.type = MSGPACK_OBJECT_MAP, .via.map = {0, NULL}};
    if (schema->body->layout == COMPACT)
        return read_in_order(decoder, schema->body, items->ptr + 1, items->size - 1, body);
    return read_record(decoder, schema->name, schema->body,
                       items->size > 1 ? &items->ptr[1] : &NO_FIELDS, body);
}

static DecodeStatus read_message(Decoder *decoder, const msgpack_object *value, Recipient recipient,
                                 Message *message) {
    const msgpack_object_array *items = &value->via.array;
    if (value->type != MSGPACK_OBJECT_ARRAY || items->size == 0 ||
        items->ptr[0].type != MSGPACK_OBJECT_STR) {
        problem_set(decoder->problem, "a message is an array that starts with its type");
        return DECODE_NO_TYPE;
    }
    for (MessageType type = 0; type < MSG_COUNT; type++) {
        const MessageSchema *schema = &MESSAGE_SCHEMAS[type];
        if (!(schema->recipients & recipient) || !is_text(&items->ptr[0], schema->name))
            continue;
        message->type = type;
        if (read_body(decoder, schema, items, (char *)message + MESSAGE_BODY_OFFSET))
            return DECODED;
        problem_set(decoder->problem, "in '%s', %s", schema->name, decoder->problem->text);
        return DECODE_BAD_FIELD;
    }
    const msgpack_object_str *name = &items->ptr[0].via.str;
    problem_set(decoder->problem, "there is no message '%.*s'", (int)min_u32(name->size, 40),
                name->size ? name->ptr : "");
    return DECODE_UNKNOWN_TYPE;
}

/* An arena of this size holds a move or a state, and fits malloc's fast per-thread cache. */
enum { ARENA_BYTES = 992 };

static msgpack_object unpack(const uint8_t *bytes, size_t length, Decoder *decoder) {
    msgpack_object value;
    decoder->arena = mem_checked(msgpack_zone_new(ARENA_BYTES));
    if (msgpack_unpack((const char *)bytes, length, NULL, decoder->arena, &value) !=
        MSGPACK_UNPACK_SUCCESS)
        value.type = MSGPACK_OBJECT_NIL;
    return value;
}

bool schema_decode(const MessageSchema *schema, const uint8_t *bytes, size_t length, void *body,
                   void **arena, Problem *problem) {
    Decoder decoder = {.problem = problem};
    msgpack_object value = unpack(bytes, length, &decoder);
    const msgpack_object_array *items = &value.via.array;
    bool decoded = value.type == MSGPACK_OBJECT_ARRAY && items->size > 0 &&
                           is_text(&items->ptr[0], schema->name)
                       ? read_body(&decoder, schema, items, body)
                       : problem_set(problem, "it does not start with '%s'", schema->name);
    if (decoded)
        *arena = decoder.arena;
    else
        arena_free(decoder.arena);
    return decoded;
}

void arena_free(void *arena) {
    if (arena)
        msgpack_zone_free(arena);
}

DecodeStatus message_decode(const uint8_t *bytes, size_t length, Recipient recipient,
                            Message *message, Problem *problem) {
    memset(message, 0, sizeof *message); /* An initializer would clear only the first member. */
    Decoder decoder = {.problem = problem};
    msgpack_object value = unpack(bytes, length, &decoder);
    DecodeStatus status = read_message(&decoder, &value, recipient, message);
    if (status == DECODED)
        message->arena = decoder.arena;
    else
        arena_free(decoder.arena);
    return status;
}

void message_free(Message *message) {
    arena_free(message->arena);
    memset(message, 0, sizeof *message);
}

void message_keep(Message *kept, Message *message) {
    message_free(kept);
    *kept = *message;
    message->arena = NULL;
}
