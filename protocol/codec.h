/* Messages to MessagePack and back, and to text for debugging. */
#pragma once

#include "base/buffer.h"
#include "base/renames.h"
#include "protocol/schema.h"

/* Appends the message, which must be within the schema's bounds. */
void message_encode(const Message *message, Buffer *out);

/* The same, with each player under their current name. `renames` may be NULL. */
void message_encode_renamed(const Message *message, const Renames *renames, Buffer *out);

/* Looks at the start of a message that this encoder made. */
bool message_is_of_type(const uint8_t *message, size_t size, MessageType type);

typedef enum {
    DECODED,
    DECODE_NO_TYPE,      /* not an array that starts with a string */
    DECODE_UNKNOWN_TYPE, /* or one that does not travel by this recipient */
    DECODE_BAD_FIELD,    /* the message's type is still set */
} DecodeStatus;

/* `bytes` must be exactly one value that has passed prescan. On success the message owns a copy of
 * all it points to, until message_free. */
DecodeStatus message_decode(const uint8_t *bytes, size_t length, Recipient recipient,
                            Message *message, Problem *problem);

/* Leaves the message zeroed. It is safe to call on a zeroed message. */
void message_free(Message *message);

/* Frees `*kept` and moves a decoded message there. `*message` stays readable while `*kept` lives,
 * and freeing it does nothing. */
void message_keep(Message *kept, Message *message);

/* These encode and decode a body that is not a message, such as a file's. Zero the body before
 * decoding. Afterwards it points into `*arena`. */
void schema_encode(const MessageSchema *schema, const void *body, Buffer *out);
bool schema_decode(const MessageSchema *schema, const uint8_t *bytes, size_t length, void *body,
                   void **arena, Problem *problem);
void arena_free(void *arena);

/* Chooses what to write in the place of each player's name. */
typedef struct {
    const char *(*replace)(const void *context, const char *name);
    const void *context;
} NameFilter;

void schema_encode_filtered(const MessageSchema *schema, const void *body, NameFilter names,
                            Buffer *out);

/* Appends the message as one line, without a line break and without its secrets. */
void message_print(const Message *message, Buffer *out);
