#include "tests/fuzz/wire.h"

#include <msgpack.h>

#include "base/memory.h"
#include "protocol/codec.h"
#include "protocol/reader.h"
#include "tests/fuzz/fuzz.h"

static bool is_one_value(const uint8_t *bytes, size_t length) {
    size_t size = 0;
    return prescan(bytes, length, SIZE_MAX / 2, &size) == SCAN_COMPLETE && size == length;
}

/* The library must find the end where the pre-scan did. */
static void check_frame(const uint8_t *bytes, size_t length) {
    msgpack_unpacked unpacked;
    size_t end = 0;
    msgpack_unpacked_init(&unpacked);
    REQUIRE(msgpack_unpack_next(&unpacked, (const char *)bytes, length, &end) ==
            MSGPACK_UNPACK_SUCCESS);
    REQUIRE(end == length && unpacked.data.type == MSGPACK_OBJECT_ARRAY);
    msgpack_unpacked_destroy(&unpacked);
}

static void check_round_trip(const Message *message, Recipient recipient) {
    Buffer bytes[2] = {0}, text[2] = {0};
    message_encode(message, &bytes[0]);
    message_print(message, &text[0]);
    require_plain(buffer_text(&text[0]));
    REQUIRE(is_one_value(bytes[0].bytes, bytes[0].length));

    Message again;
    Problem problem;
    REQUIRE_OK(message_decode(bytes[0].bytes, bytes[0].length, recipient, &again, &problem) ==
                   DECODED,
               &problem);
    message_encode(&again, &bytes[1]);
    message_print(&again, &text[1]);
    REQUIRE(same_bytes(&bytes[0], &bytes[1]) && same_bytes(&text[0], &text[1]));
    message_free(&again);
    for (int i = 0; i < 2; i++) {
        buffer_free(&bytes[i]);
        buffer_free(&text[i]);
    }
}

/* The bytes are freed before the message is used, as it must own all that it points to. */
static void check_message(const uint8_t *bytes, size_t length, Recipient recipient) {
    uint8_t *copy = memcpy(mem_array(length, 1), bytes, length);
    check_frame(copy, length);
    Message message;
    Problem problem = {0};
    DecodeStatus status = message_decode(copy, length, recipient, &message, &problem);
    free(copy);
    if (status == DECODED)
        check_round_trip(&message, recipient);
    else
        require_sentence(&problem);
    message_free(&message);
}

typedef struct {
    Recipient recipient; /* 0 to cut only */
    size_t max_size;
    Buffer cuts; /* each message's size and bytes */
    size_t left_over;
    ScanStatus status;
} Reading;

static bool on_message(void *context, const uint8_t *bytes, size_t size) {
    Reading *reading = context;
    REQUIRE(size <= reading->max_size);
    buffer_append(&reading->cuts, &size, sizeof size);
    buffer_append(&reading->cuts, bytes, size);
    if (reading->recipient)
        check_message(bytes, size, reading->recipient);
    return true;
}

static void read_in_pieces(Reading *reading, const uint8_t *data, size_t size, size_t piece) {
    Reader reader = {0};
    reading->status = SCAN_PARTIAL;
    for (size_t at = 0; at < size && reading->status == SCAN_PARTIAL; at += piece) {
        reading->status = reader_feed(&reader, data + at, earliest(piece, size - at),
                                      reading->max_size, on_message, reading);
        REQUIRE(reader.unfinished.length <= reading->max_size);
    }
    reading->left_over = reader.unfinished.length;
    reader_reset(&reader);
}

/* The last byte doubles as the size of the pieces, so that any recorded stream is a seed. */
void check_stream(const uint8_t *data, size_t size, Recipient recipient, size_t max_size) {
    if (size == 0)
        return;
    Reading whole = {recipient, max_size}, split = {.max_size = max_size};
    read_in_pieces(&whole, data, size, size);
    read_in_pieces(&split, data, size, 1 + data[size - 1] + size / 256);
    REQUIRE(same_bytes(&whole.cuts, &split.cuts));
    REQUIRE(whole.status == split.status && whole.left_over == split.left_over);
    buffer_free(&whole.cuts);
    buffer_free(&split.cuts);
}
