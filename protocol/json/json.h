/* Records as JSON, by the same tables as on the wire. Bytes are base64. */
#pragma once

#include <jansson.h>

#include "protocol/codec.h"

/* The caller owns the object. What is left out on the wire is left out here. */
json_t *record_to_json(const Record *record, const void *base);

/* A racer's review as an object, without the `round` that it has on the wire. */
json_t *review_to_json(Review review);

/* As schema_decode, with all its checks. */
bool schema_from_json(const MessageSchema *schema, json_t *object, void *body, void **arena,
                      Problem *problem);

/* Appends its text. `flags` are Jansson's. */
void json_write(const json_t *value, size_t flags, Buffer *out);

json_t *json_base64(const uint8_t *bytes, size_t length);

/* Appends the bytes. Returns false for anything but base64. */
bool json_read_base64(const json_t *text, Buffer *bytes);

/* Gives the `id`, `name` and `title`. Returns NULL for NULL. */
json_t *run_event_to_json(const RunEvent *event);

/* Lists the word of each bit that is set. */
json_t *json_words(uint32_t bits, const char *const *words);
