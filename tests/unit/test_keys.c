/* The small texts that records hang on: dates, sizes, tokens, signatures and the keys of boards. */
#include "base/random.h"
#include "base/signature.h"
#include "base/text.h"
#include "game/leaderboard.h"
#include "tests/check.h"

enum { CHRISTMAS_2026 = 1798156800 };

TEST(a_date_is_written_in_utc) {
    Date date = CHRISTMAS_2026 + 8 * 3600 + 30 * 60 + 14;
    assert_string_equal(date_iso(date).text, "2026-12-25T08:30:14Z");
    assert_string_equal(date_minute(date).text, "2026-12-25 08:30");
    assert_string_equal(date_day(CHRISTMAS_2026 - 1).text, "2026-12-24");
    assert_int_equal(date_next_midnight(CHRISTMAS_2026 - 1), CHRISTMAS_2026);
    assert_int_equal(date_next_midnight(CHRISTMAS_2026), CHRISTMAS_2026 + SECONDS_IN_A_DAY);
}

TEST(every_day_reads_back_and_no_other_does) {
    Date read;
    for (Date day = 0; strcmp(date_day(day).text, "2106") < 0; day += SECONDS_IN_A_DAY) {
        DateText text = date_day(day);
        const char *cursor = text.text;
        assert_true(date_read_day(&cursor, &read) && !*cursor);
        assert_int_equal(read, day);
    }
    const char *wrong[] = {"",           "2026",       "2026-12-",   "2026-00-10", "2026-13-01",
                           "2026-04-31", "2026-01-00", "2100-02-29", "1969-12-31", "2106-01-01"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_false(date_read_day(&wrong[i], &read));
}

TEST(a_size_is_in_powers_of_1024) {
    const struct {
        const char *text;
        uint64_t bytes;
    } right[] = {{"0", 0},
                 {"5", 5 << 20},
                 {"64k", 64 << 10},
                 {"500 MB", 500 << 20},
                 {"2GiB", 2ULL << 30},
                 {"8388607T", 8388607ULL << 40}};
    const char *wrong[] = {"", "G", "-1", "1.5G", "5B", "5X", "5MBs", "8388608T", "4294967296"};
    uint64_t bytes;
    for (size_t i = 0; i < COUNT_OF(right); i++) {
        assert_true(text_to_size(right[i].text, &bytes));
        assert_int_equal(bytes, right[i].bytes);
    }
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_false(text_to_size(wrong[i], &bytes));
}

TEST(a_token_is_read_in_either_case_and_with_nothing_around_it) {
    const char *wrong[] = {"", "0123456789abcdefghjkmnpqr", "0123456789abcdefghjkmnpqrst",
                           "0123456789abcdefghjkmnpqru", " 0123456789abcdefghjkmnpqr"};
    Token token;
    assert_true(token_parse("0123456789ABCDEFGHJKmnpqrs", &token));
    assert_string_equal(token.text, "0123456789abcdefghjkmnpqrs");
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_false(token_parse(wrong[i], &token));
}

TEST(a_signature_verify_only_for_its_token_and_its_text) {
    Signed proof = signature_make("token", "challenge");
    assert_true(signature_verify(proof.key, proof.signature, "challenge"));
    assert_false(signature_verify(proof.key, proof.signature, "challenge 2"));
    assert_false(signature_verify(signature_make("other", "").key, proof.signature, "challenge"));
    assert_memory_equal(signature_make("token", "").key, proof.key, PUBLIC_KEY_BYTES);
    for (size_t i = 0; i < SIGNATURE_BYTES; i++) {
        Signed damaged = proof;
        damaged.signature[i] ^= 1;
        assert_false(signature_verify(damaged.key, damaged.signature, "challenge"));
    }
}

static BoardText key_of(BoardOptions options) {
    Leaderboard board;
    Problem problem;
    if (!leaderboard_choose(&board, &options, CHRISTMAS_2026, &problem))
        fail_msg("%s", problem.text);
    return leaderboard_key(&board);
}

TEST(stored_keys_never_change) {
    assert_string_equal(key_of((BoardOptions){.preset = "Normal"}).text,
                        "solo preset normal 80 0 400 people");
    assert_string_equal(
        key_of((BoardOptions){.day = "yesterday", .fog = some(6), .bots = true}).text,
        "solo day 2026-12-24 80 6 400 bots");
    assert_string_equal(key_of((BoardOptions){.day = "2026-12-25"}).text,
                        key_of((BoardOptions){.day = "TODAY"}).text);
}

TEST(a_key_gives_back_its_board) {
    Random random;
    random_open(&random, "keys", "test");
    for (uint32_t i = 0; i < 300; i++) {
        uint32_t side = strcmp(MODES[i % MODE_COUNT].name, "ruins") == 0 ? 24 : 256;
        MazeSpec spec = {
            .generator = &GENERATORS[i % GENERATOR_COUNT], .width = side, .height = side};
        maze_spec_set_seed(&spec, i % 2 ? "a seed with spaces" : random_token(&random).text);
        MazeId id = maze_id_of(&spec);
        BoardOptions options = {
            .mode = MODES[i % MODE_COUNT].name,
            .id = id.text,
            .step_ms = some(MAX_STEP_MS - random_below(&random, 900)),
            .lag_allowance_ms = some(random_below(&random, MAX_LAG_ALLOWANCE_MS)),
            .bots = random_coin(&random),
        };
        Leaderboard board;
        assert_true(leaderboard_from_key(&board, key_of(options).text));
        assert_string_equal(board.mode->name, options.mode);
        assert_string_equal(board.subject, id.text);
        assert_int_equal(board.step_ms, options.step_ms.value);
        assert_int_equal(board.lag_allowance_ms, options.lag_allowance_ms.value);
        assert_int_equal(board.bots, options.bots);
        assert_string_equal(key_of(leaderboard_describe(&board)).text, key_of(options).text);
    }
    random_close(&random);
}

TEST(what_is_no_board_is_refused) {
    const BoardOptions options[] = {{0},
                                    {.preset = "easy", .day = "today"},
                                    {.day = "2026-12-25x"},
                                    {"race", .day = "today"},
                                    {.preset = "vast"},
                                    {.preset = "easy", .step_ms = some(1)}};
    const char *keys[] = {"", "solo preset easy 80 0 400", "tag preset easy 80 0 400 people",
                          "solo week easy 80 0 400 people", "solo preset easy x 0 400 people"};
    Leaderboard board;
    Problem problem;
    for (size_t i = 0; i < COUNT_OF(options); i++)
        assert_false(leaderboard_choose(&board, &options[i], CHRISTMAS_2026, &problem));
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        assert_false(leaderboard_from_key(&board, keys[i]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_date_is_written_in_utc),
        cmocka_unit_test(every_day_reads_back_and_no_other_does),
        cmocka_unit_test(a_size_is_in_powers_of_1024),
        cmocka_unit_test(a_token_is_read_in_either_case_and_with_nothing_around_it),
        cmocka_unit_test(a_signature_verify_only_for_its_token_and_its_text),
        cmocka_unit_test(stored_keys_never_change),
        cmocka_unit_test(a_key_gives_back_its_board),
        cmocka_unit_test(what_is_no_board_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
