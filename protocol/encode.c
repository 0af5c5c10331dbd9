#include <assert.h>
#include <msgpack.h>

#include "protocol/codec.h"

typedef struct {
    msgpack_packer packer;
    NameFilter names;
} Encoder;

/* Most of a move's answer is values of one byte, which are not worth a call of memcpy. */
static int write_to_buffer(void *context, const char *bytes, size_t length) {
    Buffer *buffer = context;
    if (length == 1 && buffer->length + 1 < buffer->capacity)
        buffer->bytes[buffer->length++] = (uint8_t)bytes[0];
    else
        buffer_append(buffer, bytes, length);
    return 0;
}

static void pack_text(msgpack_packer *packer, const char *text) {
    msgpack_pack_str_with_body(packer, text, strlen(text));
}

static void pack_record(Encoder *encoder, const Record *record, const void *base);

static void pack_list(Encoder *encoder, const Field *field, const void *base) {
    msgpack_packer *packer = &encoder->packer;
    uint32_t count = field_count(field, base);
    assert(count <= field->limit);
    msgpack_pack_array(packer, count);
    for (uint32_t i = 0; i < count; i++) {
        if (field->record)
            pack_record(encoder, field->record, field_item(field, base, i));
        else
            msgpack_pack_uint32(packer, *(const uint32_t *)field_item(field, base, i));
    }
}

static void pack_words(msgpack_packer *packer, const Field *field, uint32_t bits) {
    size_t count = 0;
    for (uint32_t i = 0; i < field->limit; i++)
        count += bits >> i & 1;
    msgpack_pack_array(packer, count);
    for (uint32_t i = 0; i < field->limit; i++)
        if (bits >> i & 1)
            pack_text(packer, field->words[i]);
}

static const char *filtered_text(NameFilter names, const Field *field, const void *base) {
    const char *text = field_pointer(field, base);
    return names.replace && field_is_player_name(field) ? names.replace(names.context, text) : text;
}

static void pack_value(Encoder *encoder, const Field *field, const void *base) {
    msgpack_packer *packer = &encoder->packer;
    if (!field_is_present(field, base)) {
        msgpack_pack_nil(packer);
        return;
    }
    switch (field->kind) {
    case FIELD_NUMBER:
    case FIELD_MAYBE_NUMBER:
        msgpack_pack_uint32(packer, field_number(field, base));
        break;
    case FIELD_REAL:
        msgpack_pack_double(packer, field_real(field, base));
        break;
    case FIELD_FLAG:
    case FIELD_MAYBE_FLAG:
        (field_number(field, base) ? msgpack_pack_true : msgpack_pack_false)(packer);
        break;
    case FIELD_WORD:
        pack_text(packer, field->words[field_number(field, base)]);
        break;
    case FIELD_WORDS:
        pack_words(packer, field, field_number(field, base));
        break;
    case FIELD_TEXT:
        pack_text(packer, filtered_text(encoder->names, field, base));
        break;
    case FIELD_BYTES:
        msgpack_pack_bin_with_body(packer, field_pointer(field, base), field_count(field, base));
        break;
    case FIELD_RECORD:
    case FIELD_MAYBE_RECORD:
        pack_record(encoder, field->record, field_pointer(field, base));
        break;
    case FIELD_LIST:
        pack_list(encoder, field, base);
        break;
    }
}

static void pack_values(Encoder *encoder, const Record *record, const void *base) {
    for (size_t i = 0; i < record->field_count; i++)
        pack_value(encoder, &record->fields[i], base);
}

static void pack_record(Encoder *encoder, const Record *record, const void *base) {
    msgpack_packer *packer = &encoder->packer;
    if (record->layout == COMPACT) {
        msgpack_pack_array(packer, record->field_count);
        pack_values(encoder, record, base);
        return;
    }
    size_t present = 0;
    for (size_t i = 0; i < record->field_count; i++)
        present += field_is_present(&record->fields[i], base);
    msgpack_pack_map(packer, present);
    for (size_t i = 0; i < record->field_count; i++) {
        if (field_is_present(&record->fields[i], base)) {
            pack_text(packer, record->fields[i].name);
            pack_value(encoder, &record->fields[i], base);
        }
    }
}

void schema_encode_filtered(const MessageSchema *schema, const void *body, NameFilter names,
                            Buffer *out) {
    Encoder encoder = {.names = names};
    msgpack_packer_init(&encoder.packer, out, write_to_buffer);

    bool compact = schema->body->layout == COMPACT;
    msgpack_pack_array(&encoder.packer, 1 + (compact ? schema->body->field_count : 1));
    pack_text(&encoder.packer, schema->name);
    (compact ? pack_values : pack_record)(&encoder, schema->body, body);
}

void schema_encode(const MessageSchema *schema, const void *body, Buffer *out) {
    schema_encode_filtered(schema, body, (NameFilter){0}, out);
}

static const char *current_name(const void *renames, const char *name) {
    return renames_current(renames, name);
}

void message_encode_renamed(const Message *message, const Renames *renames, Buffer *out) {
    schema_encode_filtered(&MESSAGE_SCHEMAS[message->type],
                           (const char *)message + MESSAGE_BODY_OFFSET,
                           (NameFilter){renames ? current_name : NULL, renames}, out);
}

void message_encode(const Message *message, Buffer *out) {
    message_encode_renamed(message, NULL, out);
}

/* A message is a short array that starts with its short name, so each has a header of one byte. */
bool message_is_of_type(const uint8_t *message, size_t size, MessageType type) {
    enum { SHORT_TEXT = 0xa0 };
    const char *name = MESSAGE_SCHEMAS[type].name;
    size_t length = strlen(name);
    return size >= 2 + length && message[1] == SHORT_TEXT + length &&
           memcmp(message + 2, name, length) == 0;
}
