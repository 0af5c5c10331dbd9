/* The pre-scan, the reader and the codec. The golden streams were packed by Python's msgpack, and
 * hold every message and field of version 1. */
#include <glob.h>

#include "base/random.h"
#include "files/files.h"
#include "protocol/codec.h"
#include "protocol/reader.h"
#include "tests/check.h"

#define BYTES(literal) (const uint8_t *)(literal), sizeof(literal) - 1

typedef struct {
    Recipient recipient;
    Buffer bytes;
    Buffer encoded;
    Buffer printed;
    bool types_seen[MSG_COUNT];
    uint32_t refused;
} Stream;

static Stream golden_stream(Recipient recipient) {
    Stream stream = {recipient};
    glob_t files;
    assert_int_equal(glob(recipient == TO_SERVER ? GOLDEN_DIR "/wire-v1-*requests.msgpack"
                                                 : GOLDEN_DIR "/wire-v1-*replies.msgpack",
                          0, NULL, &files),
                     0);
    Problem problem;
    for (size_t i = 0; i < files.gl_pathc; i++)
        assert_true(files_read_bytes(files.gl_pathv[i], UINT32_MAX, &stream.bytes, &problem));
    globfree(&files);
    return stream;
}

static void stream_free(Stream *stream) {
    buffer_free(&stream->bytes);
    buffer_free(&stream->encoded);
    buffer_free(&stream->printed);
}

static bool take_message(void *context, const uint8_t *bytes, size_t size) {
    Stream *stream = context;
    Message message;
    Problem problem;
    if (message_decode(bytes, size, stream->recipient, &message, &problem) == DECODED) {
        message_encode(&message, &stream->encoded);
        message_print(&message, &stream->printed);
        stream->types_seen[message.type] = true;
    } else {
        stream->refused++;
    }
    message_free(&message);
    return true;
}

static ScanStatus read_in_pieces(Stream *stream, uint32_t piece) {
    Reader reader = {0};
    ScanStatus status = SCAN_PARTIAL;
    uint32_t length = (uint32_t)stream->bytes.length;
    stream->encoded.length = stream->printed.length = 0;
    for (uint32_t at = 0; at < length && status == SCAN_PARTIAL; at += piece)
        status = reader_feed(&reader, stream->bytes.bytes + at, min_u32(piece, length - at),
                             REQUEST_MAX_BYTES, take_message, stream);
    reader_reset(&reader);
    return status;
}

TEST(version_1_reads_and_writes_the_same_however_it_is_split) {
    for (Recipient recipient = TO_SERVER; recipient <= TO_CLIENT; recipient++) {
        Stream stream = golden_stream(recipient);
        for (uint32_t piece = 1; piece < 10000; piece += 1 + piece / 2) {
            assert_int_equal(read_in_pieces(&stream, piece), SCAN_PARTIAL);
            assert_int_equal(stream.encoded.length, stream.bytes.length);
            assert_memory_equal(stream.encoded.bytes, stream.bytes.bytes, stream.bytes.length);
        }
        assert_mentions(buffer_text(&stream.printed), "name=\"Zoë\"");
        assert_null(strstr(buffer_text(&stream.printed), "s3cret"));

        for (MessageType type = 0; type < MSG_COUNT; type++)
            if ((MESSAGE_SCHEMAS[type].recipients & recipient) && !stream.types_seen[type])
                fail_msg("the golden stream has no '%s'", MESSAGE_SCHEMAS[type].name);
        stream_free(&stream);
    }
}

TEST(a_damaged_stream_is_refused_without_harm) {
    Random random;
    random_open(&random, "damage", "test");
    for (Recipient recipient = TO_SERVER; recipient <= TO_CLIENT; recipient++) {
        Stream stream = golden_stream(recipient);
        uint32_t unreadable = 0;
        for (int i = 0; i < 1500 && stream.bytes.bytes; i++) {
            uint8_t *byte =
                &stream.bytes.bytes[random_below(&random, (uint32_t)stream.bytes.length)];
            uint8_t original = *byte;
            *byte = random_byte(&random);
            unreadable += read_in_pieces(&stream, 500) != SCAN_PARTIAL;
            *byte = original;
        }
        assert_true(unreadable > 100 && stream.refused > 100);
        stream_free(&stream);
    }
    random_close(&random);
}

static ScanStatus scan(const uint8_t *bytes, size_t length) {
    size_t size = length;
    ScanStatus status = prescan(bytes, length, 100, &size);
    assert_int_equal(size, length);
    return status;
}

TEST(a_declared_size_is_refused_before_its_bytes_come) {
    assert_int_equal(scan(BYTES("\xdd\xff\xff\xff\xff")), SCAN_TOO_LARGE);
    assert_int_equal(scan(BYTES("\x91\xdf\xff\xff\xff\xff")), SCAN_TOO_LARGE);
    assert_int_equal(scan(BYTES("\x91\xd9\x61")), SCAN_PARTIAL);
    assert_int_equal(scan(BYTES("\x91\xd9\x62")), SCAN_TOO_LARGE);
    assert_int_equal(scan(BYTES("\xdc\x00\x32\xdc\x00\x32")), SCAN_TOO_LARGE);
}

TEST(the_scan_knows_every_format_and_the_depth) {
    assert_int_equal(scan(BYTES("\x9b\xc0\xc3\xff\xcc.\xd1..\xca....\xcf........\xd5t..\xc7\x01t."
                                "\xc5\x00\x01.\xde\x00\x01\x80\x90")),
                     SCAN_COMPLETE);
    assert_int_equal(scan(BYTES("\x91\x91\x91\x91\x91\x91\x91\x90")), SCAN_COMPLETE);
    assert_int_equal(scan(BYTES("\x91\x91\x91\x91\x91\x91\x91\x91\x90")), SCAN_TOO_DEEP);
    assert_int_equal(scan(BYTES("\x91\xc1")), SCAN_MALFORMED);
    assert_int_equal(scan(BYTES("GET / HTTP/1.1")), SCAN_MALFORMED);
}

static void expect_decoding(const uint8_t *bytes, size_t length, DecodeStatus status,
                            const char *words) {
    Message message;
    Problem problem = {""};
    assert_int_equal(scan(bytes, length), SCAN_COMPLETE);
    assert_int_equal(message_decode(bytes, length, TO_SERVER, &message, &problem), status);
    assert_mentions(problem.text, words);
    message_free(&message);
}

TEST(what_is_unknown_is_ignored_and_what_is_wrong_is_named) {
    expect_decoding(BYTES("\x91\xa5start"), DECODED, "");
    expect_decoding(BYTES("\x93\xa3say\x83\xa4text\xa1.\xa3new\x90\x01\x02\xc0"), DECODED, "");
    expect_decoding(BYTES("\x95\xa4move\x01\x01\x91\x93\x04\x50\xc3\xc3"), DECODED, "");
    expect_decoding(BYTES("\x90"), DECODE_NO_TYPE, "type");
    expect_decoding(BYTES("\x91\xa2go"), DECODE_UNKNOWN_TYPE, "'go'");
    expect_decoding(BYTES("\x91\xa3say"), DECODE_BAD_FIELD, "'text' is missing");
    expect_decoding(BYTES("\x92\xa3say\x81\xa4text\xa1\x1b"), DECODE_BAD_FIELD, "control");
    expect_decoding(BYTES("\x92\xa3say\x82\xa4text\xa0\xa4text\xa0"), DECODE_BAD_FIELD, "twice");
    expect_decoding(BYTES("\x94\xa4move\x01\xff\x90"), DECODE_BAD_FIELD, "'seq'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_1_reads_and_writes_the_same_however_it_is_split),
        cmocka_unit_test(a_damaged_stream_is_refused_without_harm),
        cmocka_unit_test(a_declared_size_is_refused_before_its_bytes_come),
        cmocka_unit_test(the_scan_knows_every_format_and_the_depth),
        cmocka_unit_test(what_is_unknown_is_ignored_and_what_is_wrong_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
