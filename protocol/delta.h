/* Sends a long message that changes little as a `delta`, which says how to build its bytes from
 * those of the last message of its type on the connection. */
#pragma once

#include "protocol/codec.h"

/* The types of message that can be sent so. */
enum { DELTA_ROOM, DELTA_STANDINGS, DELTA_TYPES };

typedef struct {
    size_t users;
    uint32_t length;
    uint8_t bytes[];
} SharedMessage;

/* The sender's side of one connection. All zeroes to begin with. */
typedef struct {
    SharedMessage *last[DELTA_TYPES];
} DeltaWriter;

/* Lets writers that send the same messages share their memory, and the work of comparing them. */
typedef struct {
    DeltaWriter from, to;
    Buffer deltas[DELTA_TYPES]; /* empty where the whole message is no longer */
} DeltaCache;

static inline bool delta_applies_to(MessageType type) {
    return type == MSG_ROOM || type == MSG_STANDINGS;
}

/* Takes one encoded message of any type. Returns what to send: that message, or a delta that
 * lasts until the cache is next used. */
Blob delta_shorten(DeltaWriter *writer, DeltaCache *cache, Blob message);

/* The writer can be used again, and then begins with whole messages. */
void delta_writer_free(DeltaWriter *writer);
void delta_cache_free(DeltaCache *cache);

/* The receiver's side. All zeroes to begin with. */
typedef struct {
    Buffer last[DELTA_TYPES];
} DeltaReader;

/* Like message_decode, but for a delta it gives the message that the delta stands for. */
DecodeStatus delta_decode(DeltaReader *reader, const uint8_t *bytes, size_t length,
                          Message *message, Problem *problem);

/* Leaves it ready for a new stream. */
void delta_reader_reset(DeltaReader *reader);
