/* Cuts a stream into messages, however its bytes were split on the way. */
#pragma once

#include "base/buffer.h"
#include "protocol/prescan.h"

/* All zeroes to begin with. Between reads it holds only the start of one unfinished message. */
typedef struct {
    Buffer unfinished;
    uint32_t max_depth; /* 0 for MESSAGE_MAX_DEPTH */
} Reader;

/* Returns whether to go on. It must not free the reader. */
typedef bool ReaderCallback(void *context, const uint8_t *message, size_t size);

/* Calls back for each whole message. Returns SCAN_PARTIAL while the stream is good; after anything
 * else, no later message can be found. What follows a stop is dropped. */
ScanStatus reader_feed(Reader *reader, const uint8_t *bytes, size_t length, size_t max_size,
                       ReaderCallback *callback, void *context);

/* Leaves it ready for a new stream. */
void reader_reset(Reader *reader);
