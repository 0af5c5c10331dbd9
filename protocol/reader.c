#include "protocol/reader.h"

#include "protocol/messages.h"

ScanStatus reader_feed(Reader *reader, const uint8_t *bytes, size_t length, size_t max_size,
                       ReaderCallback *callback, void *context) {
    /* Most reads hold whole messages, and those are never copied. */
    bool continues = reader->unfinished.length > 0;
    if (continues) {
        buffer_append(&reader->unfinished, bytes, length);
        bytes = reader->unfinished.bytes;
        length = reader->unfinished.length;
    }

    size_t at = 0, size, depth = reader->max_depth ? reader->max_depth : MESSAGE_MAX_DEPTH;
    ScanStatus status;
    while ((status = prescan_to_depth(bytes + at, length - at, max_size, depth, &size)) ==
           SCAN_COMPLETE) {
        if (!callback(context, bytes + at, size)) {
            reader_reset(reader);
            return SCAN_PARTIAL;
        }
        at += size;
    }

    if (status != SCAN_PARTIAL)
        reader_reset(reader);
    else if (continues)
        buffer_consume(&reader->unfinished, at);
    else
        buffer_append(&reader->unfinished, bytes + at, length - at);
    return status;
}

void reader_reset(Reader *reader) {
    buffer_free(&reader->unfinished);
}
