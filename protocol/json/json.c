#include "protocol/json/json.h"

#include <msgpack.h>

#include "base/base64.h"
#include "base/memory.h"

static int append_text(const char *text, size_t length, void *out) {
    buffer_append(out, text, length);
    return 0;
}

void json_write(const json_t *value, size_t flags, Buffer *out) {
    /* With plain text and no cycles, only a lack of memory can make it fail. */
    mem_checked(json_dump_callback(value, append_text, out, flags) == 0 ? out : NULL);
}

json_t *json_base64(const uint8_t *bytes, size_t length) {
    Buffer text = {0};
    base64_encode(bytes, length, &text);
    json_t *string = json_string(buffer_text(&text));
    buffer_free(&text);
    return string;
}

bool json_read_base64(const json_t *text, Buffer *bytes) {
    return json_is_string(text) && base64_decode(json_string_value(text), bytes);
}

json_t *json_words(uint32_t bits, const char *const *words) {
    json_t *list = json_array();
    for (; bits; bits >>= 1, words++)
        if (bits & 1)
            json_array_append_new(list, json_string(*words));
    return list;
}

static json_t *list_to_json(const Field *field, const void *base) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < field_count(field, base); i++) {
        const void *item = field_item(field, base, i);
        json_array_append_new(list, field->record ? record_to_json(field->record, item)
                                                  : json_integer(*(const uint32_t *)item));
    }
    return list;
}

static json_t *value_to_json(const Field *field, const void *base) {
    switch (field->kind) {
    case FIELD_NUMBER:
    case FIELD_MAYBE_NUMBER:
        return json_integer(field_number(field, base));
    case FIELD_REAL:
        return json_real(field_real(field, base));
    case FIELD_FLAG:
    case FIELD_MAYBE_FLAG:
        return json_boolean(field_number(field, base));
    case FIELD_WORD:
        return json_string(field->words[field_number(field, base)]);
    case FIELD_WORDS:
        return json_words(field_number(field, base), field->words);
    case FIELD_TEXT:
        return json_string(field_pointer(field, base));
    case FIELD_BYTES:
        return json_base64(field_pointer(field, base), field_count(field, base));
    case FIELD_RECORD:
    case FIELD_MAYBE_RECORD:
        return record_to_json(field->record, field_pointer(field, base));
    case FIELD_LIST:
        return list_to_json(field, base);
    }
    return NULL;
}

json_t *record_to_json(const Record *record, const void *base) {
    json_t *object = mem_checked(json_object());
    for (const Field *field = record->fields; field < record->fields + record->field_count; field++)
        if (field_is_present(field, base))
            json_object_set_new(object, field->name, value_to_json(field, base));
    return object;
}

/* A value that the wire cannot carry, or that nests too deep, becomes -1, which no field takes. */
static void pack_json(msgpack_packer *packer, json_t *value, int depth) {
    const char *key;
    json_t *member;
    if (json_is_object(value) && depth < MESSAGE_MAX_DEPTH) {
        msgpack_pack_map(packer, json_object_size(value));
        json_object_foreach(value, key, member) {
            msgpack_pack_str_with_body(packer, key, strlen(key));
            pack_json(packer, member, depth + 1);
        }
    } else if (json_is_array(value) && depth < MESSAGE_MAX_DEPTH) {
        msgpack_pack_array(packer, json_array_size(value));
        for (size_t i = 0; i < json_array_size(value); i++)
            pack_json(packer, json_array_get(value, i), depth + 1);
    } else if (json_is_string(value)) {
        msgpack_pack_str_with_body(packer, json_string_value(value), json_string_length(value));
    } else if (json_is_boolean(value)) {
        (json_is_true(value) ? msgpack_pack_true : msgpack_pack_false)(packer);
    } else if (json_is_null(value)) {
        msgpack_pack_nil(packer);
    } else {
        msgpack_pack_int64(packer, json_is_integer(value) ? json_integer_value(value) : -1);
    }
}

bool schema_from_json(const MessageSchema *schema, json_t *object, void *body, void **arena,
                      Problem *problem) {
    msgpack_sbuffer packed;
    msgpack_packer packer;
    msgpack_sbuffer_init(&packed);
    msgpack_packer_init(&packer, &packed, msgpack_sbuffer_write);
    msgpack_pack_array(&packer, 2);
    msgpack_pack_str_with_body(&packer, schema->name, strlen(schema->name));
    pack_json(&packer, object, 1);
    bool decoded =
        schema_decode(schema, (const uint8_t *)packed.data, packed.size, body, arena, problem);
    msgpack_sbuffer_destroy(&packed);
    return decoded;
}

json_t *review_to_json(Review review) {
    json_t *object = record_to_json(MESSAGE_SCHEMAS[MSG_REVIEW].body, &review);
    json_object_del(object, "round");
    return object;
}

json_t *run_event_to_json(const RunEvent *event) {
    return event ? json_pack("{ss ss ss}", "id", event->id, "name", event->name, "title",
                             event->title)
                 : NULL;
}
