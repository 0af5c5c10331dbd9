#include <assert.h>
#include <msgpack.h>

#include "protocol/codec.h"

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

static void pack_record(msgpack_packer *packer, const Record *record, const void *base);

static void pack_list(msgpack_packer *packer, const Field *field, const void *base) {
    uint32_t count = field_count(field, base);
    assert(count <= field->limit);
    msgpack_pack_array(packer, count);
    for (uint32_t i = 0; i < count; i++) {
        if (field->record)
            pack_record(packer, field->record, field_item(field, base, i));
        else
            msgpack_pack_uint32(packer, *(const uint32_t *)field_item(field, base, i));
    }
}

static void pack_value(msgpack_packer *packer, const Field *field, const void *base) {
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
    case FIELD_TEXT:
        pack_text(packer, field_pointer(field, base));
        break;
    case FIELD_BYTES:
        msgpack_pack_bin_with_body(packer, field_pointer(field, base), field_count(field, base));
        break;
    case FIELD_RECORD:
    case FIELD_MAYBE_RECORD:
        pack_record(packer, field->record, field_pointer(field, base));
        break;
    case FIELD_LIST:
        pack_list(packer, field, base);
        break;
    }
}

static void pack_values(msgpack_packer *packer, const Record *record, const void *base) {
    for (size_t i = 0; i < record->field_count; i++)
        pack_value(packer, &record->fields[i], base);
}

static void pack_record(msgpack_packer *packer, const Record *record, const void *base) {
    if (record->layout == COMPACT) {
        msgpack_pack_array(packer, record->field_count);
        pack_values(packer, record, base);
        return;
    }
    size_t present = 0;
    for (size_t i = 0; i < record->field_count; i++)
        present += field_is_present(&record->fields[i], base);
    msgpack_pack_map(packer, present);
    for (size_t i = 0; i < record->field_count; i++) {
        if (field_is_present(&record->fields[i], base)) {
            pack_text(packer, record->fields[i].name);
            pack_value(packer, &record->fields[i], base);
        }
    }
}

void schema_encode(const MessageSchema *schema, const void *body, Buffer *out) {
    msgpack_packer packer;
    msgpack_packer_init(&packer, out, write_to_buffer);

    bool compact = schema->body->layout == COMPACT;
    msgpack_pack_array(&packer, 1 + (compact ? schema->body->field_count : 1));
    pack_text(&packer, schema->name);
    (compact ? pack_values : pack_record)(&packer, schema->body, body);
}

void message_encode(const Message *message, Buffer *out) {
    schema_encode(&MESSAGE_SCHEMAS[message->type], (const char *)message + MESSAGE_BODY_OFFSET,
                  out);
}
