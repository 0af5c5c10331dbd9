/* A journal gives back what went in, and survives being damaged. */
#include "tests/check.h"
#include "tests/unit/recording.h"

static JournalReader reader_of(const Recording *recording) {
    return (JournalReader){&recording->journal.bytes, recording->game.rules.step_ms,
                           recording->game.racer_count};
}

static void assert_same_input(const Game *game, const Input *read, const Input *written) {
    assert_int_equal(read->kind, written->kind);
    assert_int_equal(read->racer, written->racer);
    assert_int_equal(read->open, written->open);
    assert_int_equal(read->step.direction, written->step.direction);
    assert_int_equal(read->action, written->action);
    assert_int_equal(input_moment(read), input_moment(written));
    const Racer *racer = &game->racers[read->racer];
    if (racer->status == RACER_FINISHED && read->step.stamp == racer->stamp)
        assert_int_equal(read->elapsed_ms, written->elapsed_ms);
}

TEST(every_kind_of_input_comes_back_as_it_went_in) {
    Random random;
    random_open(&random, "journal", "test");
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        unsigned kinds = 0, waits = 0, finishes = 0;
        for (int i = 0; i < 150; i++) {
            Recording recording;
            recording_at_random(&recording, mode, &random);
            JournalReader reader = reader_of(&recording);
            Input input;
            for (size_t n = 0; n < recording.input_count; n++) {
                assert_true(journal_next(&reader, &input));
                assert_same_input(&recording.game, &input, &recording.inputs[n]);
                kinds |= 1U << input.kind;
                waits += input.kind == INPUT_STEP && input.step.direction == NOWHERE;
            }
            assert_false(journal_next(&reader, &input) || reader.damaged);
            finishes += game_has_finisher(&recording.game);
            recording_free(&recording);
        }
        unsigned in_any_mode = 1 << INPUT_STEP | 1 << INPUT_FORFEIT | 1 << INPUT_LEAVE |
                               1 << INPUT_TIME_UP | 1 << INPUT_CANCEL;
        unsigned own[MODE_COUNT] = {
            [MODE_COOP] = 1 << INPUT_LEVER | 1 << INPUT_FLARE, [MODE_RUINS] = 1 << INPUT_ACT};
        unsigned pauses = MODES[mode].pauses ? 1 << INPUT_PAUSE | 1 << INPUT_RESUME : 0;
        assert_int_equal(kinds, in_any_mode | pauses | own[mode]);
        assert_int_equal(waits > 0, MODES[mode].has_roles);
        assert_true(finishes > 0);
    }
    random_close(&random);
}

TEST(a_step_at_full_pace_takes_one_byte) {
    enum { STEPS = 1000, CLOCK_BYTES = 3 };
    Random random;
    random_open(&random, "pace", "test");
    Recording recording;
    recording_of_walk(&recording, STEPS, FULL_PACE, &random);
    assert_int_equal(recording.journal.bytes.length, STEPS + CLOCK_BYTES);
    recording_free(&recording);
    random_close(&random);
}

TEST(whatever_a_damaged_journal_gives_is_fit_for_the_rules) {
    Random random;
    random_open(&random, "damage", "test");
    unsigned noticed = 0;
    for (uint32_t i = 0; i < 600; i++) {
        Recording recording, again;
        recording_at_random(&recording, i % MODE_COUNT, &random);
        Buffer *bytes = &recording.journal.bytes;
        for (uint32_t hits = 1 + random_below(&random, 8); hits > 0; hits--)
            bytes->bytes[random_below(&random, (uint32_t)bytes->length)] = random_byte(&random);
        bytes->length -= random_below(&random, 2);

        MazeId id = maze_id_of(&recording.spec);
        SettingsPatch patch = {recording.game.mode->name,
                               {.id = id.text},
                               .step_ms = some(recording.game.rules.step_ms)};
        recording_begin(&again, &patch, "", recording.game.racer_count);
        JournalReader reader = reader_of(&recording);
        for (Input input; journal_next(&reader, &input);) {
            assert_in_range(input.racer, 0, again.game.racer_count - 1);
            assert_in_range(input.kind, INPUT_STEP, INPUT_RESUME);
            game_apply(&again.game, &input);
        }
        assert_true(reader.damaged || reader.at == bytes->length);
        noticed += reader.damaged;
        recording_free(&recording);
        recording_free(&again);
    }
    assert_true(noticed > 100);
    random_close(&random);
}

TEST(an_entry_that_cannot_be_is_damage) {
    static const char *const ENTRIES[] = {
        "\x80",                                     /* half a varint */
        "\x80\x80\x80\x80\x80\x01",                 /* too long a varint */
        "\xf8\xff\xff\xff\x7f",                     /* a pause of weeks */
        "\x80\x80\x80\x80\x04\x81\x80\x80\x80\x04", /* two that only together pass the limit */
        "\x15\x01",                                 /* a step by the third of two racers */
        "\x4f",                                     /* the tenth of nine events */
        "\x0e",                                     /* a clock with no input */
    };
    for (size_t i = 0; i < COUNT_OF(ENTRIES); i++) {
        Buffer bytes = {0};
        buffer_add_text(&bytes, ENTRIES[i]);
        JournalReader reader = {&bytes, 80, 2};
        for (Input input; journal_next(&reader, &input);)
            continue;
        assert_true(reader.damaged);
        buffer_free(&bytes);
    }
}

TEST(a_full_journal_says_so_and_the_game_goes_on) {
    Recording recording;
    recording_begin(&recording, &(SettingsPatch){"race"}, "full", 2);
    static const uint8_t FILLING[JOURNAL_MAX_BYTES / 1024];
    for (int i = 0; i < 1024; i++)
        buffer_append(&recording.journal.bytes, FILLING, sizeof FILLING);
    assert_int_equal(recording_apply(&recording, (Input){INPUT_FORFEIT}), STEP_ACCEPTED);
    assert_true(recording.journal.overflowed);
    assert_int_equal(recording.journal.bytes.length, JOURNAL_MAX_BYTES);
    recording_free(&recording);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_input_comes_back_as_it_went_in),
        cmocka_unit_test(a_step_at_full_pace_takes_one_byte),
        cmocka_unit_test(whatever_a_damaged_journal_gives_is_fit_for_the_rules),
        cmocka_unit_test(an_entry_that_cannot_be_is_damage),
        cmocka_unit_test(a_full_journal_says_so_and_the_game_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
