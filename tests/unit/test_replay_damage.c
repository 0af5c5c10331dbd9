/* No replay verifies once it has been cut short or had a bit flipped. */
#include <stdio.h>
#include <string.h>

#include "files/files.h"
#include "protocol/replay.h"
#include "tests/check.h"

static bool verifies(const uint8_t *bytes, size_t length, Problem *problem) {
    Replay replay;
    if (!replay_decode(bytes, length, &replay, problem))
        return false;
    Game game;
    bool good = replay_verify(&replay, NULL, &game, problem);
    if (good)
        game_free(&game);
    replay_free(&replay);
    return good;
}

static Buffer sound_replay(const char *path) {
    Buffer file = {0};
    Problem problem;
    assert_true(files_read_bytes(path, REPLAY_MAX_BYTES, &file, &problem));
    assert_true(verifies(file.bytes, file.length, &problem));
    return file;
}

TEST(every_cut_is_named) {
    Buffer file = sound_replay(GOLDEN_DIR "/replay-v1-race.replay");
    for (size_t length = 1; length < file.length; length++) {
        Problem problem;
        char expected[64];
        snprintf(expected, sizeof expected, "cut short after %zu bytes", length);
        assert_false(verifies(file.bytes, length, &problem));
        assert_non_null(strstr(problem.text, expected));
    }
    buffer_free(&file);
}

TEST(every_flipped_bit_fails) {
    Buffer file = sound_replay(GOLDEN_DIR "/replay-v1-solo.replay");
    for (size_t bit = 0; bit < file.length * 8; bit++) {
        Problem problem;
        uint8_t mask = (uint8_t)(1U << bit % 8);
        file.bytes[bit / 8] ^= mask;
        assert_false(verifies(file.bytes, file.length, &problem));
        file.bytes[bit / 8] ^= mask;
    }
    buffer_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_cut_is_named),
        cmocka_unit_test(every_flipped_bit_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
