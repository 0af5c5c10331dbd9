/* Deltas: what they build, what they save, and those that do not fit. */
#include "base/random.h"
#include "files/files.h"
#include "protocol/delta.h"
#include "protocol/reader.h"
#include "tests/check.h"

typedef struct {
    DeltaReader deltas;
    Buffer printed;
} Receiver;

static bool print_last(void *context, const uint8_t *bytes, size_t size) {
    Receiver *receiver = context;
    Message message;
    assert_int_equal(delta_decode(&receiver->deltas, bytes, size, &message, &(Problem){""}),
                     DECODED);
    assert_int_equal(message.type, MSG_STANDINGS);
    receiver->printed.length = 0;
    message_print(&message, &receiver->printed);
    message_free(&message);
    return true;
}

TEST(the_golden_deltas_build_what_they_always_did) {
    Buffer stream = {0};
    Receiver receiver = {0};
    assert_true(files_read_bytes(GOLDEN_DIR "/wire-v1-delta-replies.msgpack", UINT32_MAX, &stream,
                                 &(Problem){""}));
    reader_feed(&(Reader){0}, stream.bytes, stream.length, REPLY_MAX_BYTES, print_last, &receiver);
    assert_mentions(buffer_text(&receiver.printed), "place=1 time_ms=4200 final=true");
    delta_reader_reset(&receiver.deltas);
    buffer_free(&receiver.printed);
    buffer_free(&stream);
}

/* Each connection misses some of the messages, so the cache is asked for many different pairs. */
TEST(every_connection_builds_each_message_that_it_is_sent) {
    enum { CONNECTIONS = 4 };
    Random random;
    random_open(&random, "deltas", "test");
    DeltaCache cache = {0};
    DeltaWriter writers[CONNECTIONS] = {0};
    DeltaReader readers[CONNECTIONS] = {0};
    Standing rows[MAX_RACERS] = {0};
    uint32_t count = MAX_RACERS;
    size_t whole_bytes = 0, sent_bytes = 0;
    for (int turn = 0; turn < 1000; turn++) {
        rows[random_below(&random, MAX_RACERS)] =
            (Standing){RACER_FINISHED, some(random_below(&random, MAX_RACERS)),
                       some(random_below(&random, 100000)), random_coin(&random)};
        if (random_below(&random, 20) == 0)
            count = random_below(&random, MAX_RACERS + 1);
        Buffer whole = {0};
        message_encode(&(Message){MSG_STANDINGS, .standings = {1, rows, count}}, &whole);
        for (uint32_t i = 0; i < CONNECTIONS; i++) {
            if (random_below(&random, CONNECTIONS) < i)
                continue;
            if (random_below(&random, 100) == 0)
                delta_writer_free(&writers[i]);
            Blob sent = delta_shorten(&writers[i], &cache, (Blob){whole.bytes, whole.length});
            Message message;
            assert_int_equal(
                delta_decode(&readers[i], sent.bytes, sent.length, &message, &(Problem){""}),
                DECODED);
            message_free(&message);
            assert_int_equal(readers[i].last[DELTA_STANDINGS].length, whole.length);
            assert_memory_equal(readers[i].last[DELTA_STANDINGS].bytes, whole.bytes, whole.length);
            assert_true(sent.length <= whole.length);
            whole_bytes += whole.length;
            sent_bytes += sent.length;
        }
        buffer_free(&whole);
    }
    assert_true(sent_bytes < whole_bytes / 10);
    for (size_t i = 0; i < CONNECTIONS; i++) {
        delta_writer_free(&writers[i]);
        delta_reader_reset(&readers[i]);
    }
    delta_cache_free(&cache);
    random_close(&random);
}

static DecodeStatus take(DeltaReader *reader, Message sent, Problem *problem) {
    Buffer bytes = {0};
    Message message;
    message_encode(&sent, &bytes);
    DecodeStatus status = delta_decode(reader, bytes.bytes, bytes.length, &message, problem);
    message_free(&message);
    buffer_free(&bytes);
    return status;
}

TEST(a_delta_that_does_not_fit_is_refused) {
    DeltaReader reader = {0};
    Problem problem;
    assert_int_equal(take(&reader, (Message){MSG_STANDINGS}, &problem), DECODED);
    uint32_t length = (uint32_t)reader.last[DELTA_STANDINGS].length;
    const DeltaPiece all = {0, length}, twice[] = {all, all}, past = {1, length}, part = {0, 12};
    const DeltaPiece other = {0, 0, (const uint8_t *)"\x91\xa4ping", 6};
    const Delta misfits[] = {{"room", &all, 1},       {"go", &all, 1},
                             {"standings", twice, 2}, {"standings", &past, 1},
                             {"standings", &part, 1}, {"standings", &other, 1},
                             {"standings", &all, 0}};
    for (size_t i = 0; i < COUNT_OF(misfits); i++) {
        assert_int_equal(take(&reader, (Message){MSG_DELTA, .delta = misfits[i]}, &problem),
                         DECODE_BAD_FIELD);
        assert_mentions(problem.text, "does not fit");
    }
    assert_int_equal(take(&reader, (Message){MSG_DELTA, .delta = {"standings", &all, 1}}, &problem),
                     DECODED);
    delta_reader_reset(&reader);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_golden_deltas_build_what_they_always_did),
        cmocka_unit_test(every_connection_builds_each_message_that_it_is_sent),
        cmocka_unit_test(a_delta_that_does_not_fit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
