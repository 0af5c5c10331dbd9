#include <string.h>

#include "protocol/schema.h"

bool field_is_present(const Field *field, const void *base) {
    const void *member = (const char *)base + field->offset;
    if (field_is_optional_number(field))
        return ((const Optional *)member)->set;
    if (field->kind == FIELD_TEXT || field->kind == FIELD_BYTES ||
        field->kind == FIELD_MAYBE_RECORD)
        return field_pointer(field, base) != NULL;
    return field->kind != FIELD_LIST || field->presence == REQUIRED || field_count(field, base) > 0;
}

uint32_t field_number(const Field *field, const void *base) {
    const void *member = (const char *)base + field->offset;
    if (field_is_optional_number(field))
        return ((const Optional *)member)->value;
    return field->kind == FIELD_FLAG ? *(const bool *)member : *(const uint32_t *)member;
}

const void *field_pointer(const Field *field, const void *base) {
    const void *member = (const char *)base + field->offset, *pointer = member;
    if (field->kind != FIELD_RECORD)
        memcpy(&pointer, member, sizeof pointer); /* Its declared type differs by field. */
    return pointer;
}

uint32_t field_count(const Field *field, const void *base) {
    return *(const uint32_t *)(const void *)((const char *)base + field->count_offset);
}

const void *field_item(const Field *field, const void *base, uint32_t index) {
    return (const char *)field_pointer(field, base) + index * field_item_size(field);
}
