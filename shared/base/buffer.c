#include "base/buffer.h"

#include <assert.h>
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"

enum { FIRST_CAPACITY = 128, KEPT_CAPACITY = 512 };

/* Always leaves a spare byte, for a terminator. */
static uint8_t *reserve(Buffer *buffer, size_t length) {
    size_t needed = buffer->length + length + 1;
    if (!buffer->bytes || needed > buffer->capacity) {
        size_t doubled = buffer->capacity ? buffer->capacity * 2 : FIRST_CAPACITY;
        buffer->capacity = doubled > needed ? doubled : needed;
        buffer->bytes = mem_resize(buffer->bytes, buffer->capacity, 1);
    }
    return buffer->bytes + buffer->length;
}

void buffer_append(Buffer *buffer, const void *bytes, size_t length) {
    if (length == 0)
        return;
    memcpy(reserve(buffer, length), bytes, length);
    buffer->length += length;
}

void buffer_add_text(Buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    for (size_t room = 64;;) {
        va_list arguments;
        va_start(arguments, format);
        int length = vsnprintf((char *)reserve(buffer, room), room + 1, format, arguments);
        va_end(arguments);
        assert(length >= 0);
        if ((size_t)length <= room) {
            buffer->length += (size_t)length;
            return;
        }
        room = (size_t)length;
    }
}

void buffer_add_listed(Buffer *buffer, const char *item, size_t index, size_t count,
                       const char *conjunction) {
    if (index > 0 && index + 1 == count)
        buffer_printf(buffer, " %s ", conjunction);
    else if (index > 0)
        buffer_add_text(buffer, ", ");
    buffer_add_text(buffer, item);
}

const char *buffer_text(Buffer *buffer) {
    *reserve(buffer, 0) = '\0';
    return (const char *)buffer->bytes;
}

void buffer_consume(Buffer *buffer, size_t length) {
    assert(length <= buffer->length);
    buffer->length -= length;
    if (buffer->length > 0)
        memmove(buffer->bytes, buffer->bytes + length, buffer->length);
    else if (buffer->capacity > KEPT_CAPACITY)
        buffer_free(buffer);
}

void buffer_free(Buffer *buffer) {
    free(buffer->bytes);
    *buffer = (Buffer){0};
}

void url_add_escaped(Buffer *url, const char *text, const char *kept) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        bool is_kept = (*at < 0x80 && isalnum(*at)) || strchr("-._~", *at) || strchr(kept, *at);
        buffer_printf(url, is_kept ? "%c" : "%%%02X", *at);
    }
}
