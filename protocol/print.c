#include "protocol/codec.h"

static void print_record(const Record *record, const void *base, Buffer *out);

static void print_list(const Field *field, const void *base, Buffer *out) {
    buffer_add_text(out, "[");
    for (uint32_t i = 0; i < field_count(field, base); i++) {
        buffer_add_text(out, i ? " " : "");
        if (field->record)
            print_record(field->record, field_item(field, base, i), out);
        else
            buffer_printf(out, "%u", *(const uint32_t *)field_item(field, base, i));
    }
    buffer_add_text(out, "]");
}

static void print_value(const Field *field, const void *base, Buffer *out) {
    switch (field->kind) {
    case FIELD_NUMBER:
    case FIELD_MAYBE_NUMBER:
        buffer_printf(out, "%u", field_number(field, base));
        break;
    case FIELD_REAL:
        buffer_printf(out, "%g", field_real(field, base));
        break;
    case FIELD_FLAG:
    case FIELD_MAYBE_FLAG:
        buffer_add_text(out, field_number(field, base) ? "true" : "false");
        break;
    case FIELD_WORD:
        buffer_add_text(out, field->words[field_number(field, base)]);
        break;
    case FIELD_WORDS:
        for (uint32_t i = 0; i < field->limit; i++)
            if (field_number(field, base) >> i & 1)
                buffer_printf(out, "+%s", field->words[i]);
        break;
    case FIELD_TEXT:
        if (field->presence == SECRET)
            buffer_add_text(out, "(secret)");
        else
            buffer_printf(out, "\"%s\"", (const char *)field_pointer(field, base));
        break;
    case FIELD_BYTES:
        buffer_printf(out, "(%u bytes)", field_count(field, base));
        break;
    case FIELD_RECORD:
    case FIELD_MAYBE_RECORD:
        print_record(field->record, field_pointer(field, base), out);
        break;
    case FIELD_LIST:
        print_list(field, base, out);
        break;
    }
}

static void print_record(const Record *record, const void *base, Buffer *out) {
    const char *separator = "";
    buffer_add_text(out, "{");
    for (size_t i = 0; i < record->field_count; i++) {
        if (field_is_present(&record->fields[i], base)) {
            buffer_printf(out, "%s%s=", separator, record->fields[i].name);
            print_value(&record->fields[i], base, out);
            separator = " ";
        }
    }
    buffer_add_text(out, "}");
}

void message_print(const Message *message, Buffer *out) {
    const MessageSchema *schema = &MESSAGE_SCHEMAS[message->type];
    buffer_printf(out, "%s ", schema->name);
    print_record(schema->body, (const char *)message + MESSAGE_BODY_OFFSET, out);
}
