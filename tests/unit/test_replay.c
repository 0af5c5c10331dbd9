/* Replay files: a true one verifies, and whatever is wrong with another is named. */
#include "base/memory.h"
#include "maze/solve.h"
#include "tests/check.h"
#include "tests/unit/recording.h"

/* The problem is empty if the file passes. */
static Problem verdict_on(const uint8_t *bytes, size_t length) {
    Problem problem = {""};
    Replay replay;
    Game game;
    if (replay_decode(bytes, length, &replay, &problem) &&
        replay_verify(&replay, NULL, &game, &problem)) {
        game_free(&game);
        problem.text[0] = '\0';
    } else {
        assert_string_not_equal(problem.text, "");
    }
    replay_free(&replay);
    return problem;
}

/* Encoding gives an edited replay a right checksum, as a forger would. */
static void assert_finding(const Replay *replay, const Buffer *journal, const char *finding) {
    Buffer file = {0};
    replay_encode(replay, journal, &file);
    Problem problem = verdict_on(file.bytes, file.length);
    if (*finding)
        assert_mentions(problem.text, finding);
    else
        assert_string_equal(problem.text, "");
    buffer_free(&file);
}

static void count_inputs(void *context, const Game *game, const Input *input) {
    (void)game;
    *(size_t *)context += input != NULL;
}

TEST(any_game_verifies_and_ends_as_it_did) {
    Random random;
    random_open(&random, "replays", "test");
    for (uint32_t i = 0; i < 300; i++) {
        Recording recording;
        recording_at_random(&recording, i % MODE_COUNT, &random);
        const Game *played = &recording.game;
        Replay written = recording_replay(&recording), read;
        Buffer file = {0};
        replay_encode(&written, &recording.journal.bytes, &file);

        Problem problem;
        Game game;
        size_t seen = 0;
        if (!replay_decode(file.bytes, file.length, &read, &problem) ||
            !replay_verify(&read, &(ReplayWatcher){count_inputs, &seen}, &game, &problem)) {
            fail_msg("game %u: %s", i, problem.text);
            return;
        }
        assert_int_equal(seen, recording.input_count);
        assert_memory_equal(game.racers, played->racers, played->racer_count * sizeof(Racer));
        assert_memory_equal(&game.trial.splits, &played->trial.splits, sizeof(Splits));
        assert_int_equal(game.journey.strikes, played->journey.strikes);
        assert_int_equal(game.journey.lit_until_ms, played->journey.lit_until_ms);
        assert_int_equal(game.journey.cleared, played->journey.cleared);
        assert_int_equal(game.was_paused, played->was_paused);
        assert_string_equal(read.run, written.run);
        assert_int_equal(read.date, written.date);
        game_free(&game);
        replay_free(&read);
        buffer_free(&file);
        recording_free(&recording);
    }
    random_close(&random);
}

/* Ann takes the 30 steps at par, 0:02.400, and then Bob takes them 1 ms slower each. */
static void record_duel(Recording *recording) {
    recording_begin(recording, &(SettingsPatch){"race", {.preset = "easy"}}, "duel", 2);
    const Game *game = &recording->game;
    uint32_t *to_exit = maze_distances(&game->maze, game->maze.exit);
    for (uint32_t racer = 0; racer < 2; racer++)
        for (Direction way;
             (way = maze_way_nearer(&game->maze, to_exit, game->racers[racer].cell));)
            assert_int_equal(recording_step(recording, racer, way, racer), STEP_ACCEPTED);
    free(to_exit);
}

/* Runs `edit` on a fresh `replay`, `players` and `journal` of the duel. */
#define ASSERT_NAMED(edit, finding)                                      \
    do {                                                                 \
        Recording duel;                                                  \
        record_duel(&duel);                                              \
        Replay replay = recording_replay(&duel);                         \
        ReplayPlayer players[] = {replay.players[0], replay.players[1]}; \
        Buffer *journal = &duel.journal.bytes;                           \
        replay.players = players;                                        \
        (edit);                                                          \
        assert_finding(&replay, journal, finding);                       \
        recording_free(&duel);                                           \
    } while (0)

TEST(an_edited_result_is_named) {
    ASSERT_NAMED((void)0, "");
    ASSERT_NAMED(players[1].time_ms.value = 2399,
                 "the time of Bob is recorded as 0:02.399, but the inputs give 0:02.430");
    ASSERT_NAMED(players[0].time_ms.set = false, "the time of Ann");
    ASSERT_NAMED(players[1].place.value = 1,
                 "place of Bob is recorded as 1, but the inputs give 2");
    ASSERT_NAMED(players[0].status = RACER_FORFEITED, "Ann is recorded as 'forfeited'");
    ASSERT_NAMED(players[0].steps--, "Ann is recorded with 29 steps, but the inputs have 30");
}

TEST(an_edited_maze_or_rule_is_named) {
    static const uint8_t OTHER_HASH[DIGEST_BYTES];
    Recording other;
    recording_begin(&other, &(SettingsPatch){"race", {.preset = "easy"}}, "other", 1);
    ASSERT_NAMED(replay.maze = recording_replay(&other).maze, "the maze's hash");
    recording_free(&other);
    ASSERT_NAMED(replay.maze = "nonsense", "maze ID");
    ASSERT_NAMED(replay.maze_hash = OTHER_HASH, "the maze's hash");
    ASSERT_NAMED(replay.maze_hash_count--, "the maze's hash");
    ASSERT_NAMED(replay.mode = "solo", "the mode solo is not played by 2");
    ASSERT_NAMED(replay.mode = "tag", "tag");
    ASSERT_NAMED(replay.rules.step_ms = 79, "the time of Ann");
    ASSERT_NAMED(replay.rules.step_ms = 1, "step_ms");
    ASSERT_NAMED(replay.rules.time_limit_ms = 2000, "step 26 of Ann");
}

TEST(edited_inputs_are_named) {
    /* An entry of 0 is a step north, which from the top corner leaves the maze. */
    ASSERT_NAMED(journal->bytes[0] = 0, "step 1 of Ann, north at 0:00.080, is not legal");
    ASSERT_NAMED(journal->length = 10, "its inputs end before the game");
    ASSERT_NAMED(journal->length = 0, "its inputs end before the game");
    ASSERT_NAMED(journal->length--, "its inputs are damaged");
    ASSERT_NAMED(buffer_add_text(journal, "\x01"), "an input comes after the end");
    ASSERT_NAMED(replay.players_count = 1, "its inputs are damaged");
}

static void assert_finding_on_inputs(Input first, const char *finding) {
    Recording race;
    recording_begin(&race, &(SettingsPatch){"race", .time_limit_s = some(60)}, "inputs", 1);
    recording_apply(&race, first);
    if (!game_is_over(&race.game))
        recording_apply(&race, (Input){INPUT_CANCEL, first.elapsed_ms});
    Replay replay = recording_replay(&race);
    assert_finding(&replay, &race.journal.bytes, finding);
    recording_free(&race);
}

TEST(only_the_limit_ends_a_race_and_only_a_pair_can_pause) {
    assert_finding_on_inputs((Input){INPUT_TIME_UP, 60000}, "");
    assert_finding_on_inputs((Input){INPUT_TIME_UP, 59999},
                             "at 0:59.999, before the limit of 1:00.000");
    assert_finding_on_inputs((Input){INPUT_PAUSE, 5},
                             "a pause at 0:00.005, and the mode race has none");
    assert_finding_on_inputs((Input){INPUT_RESUME, 5}, "a pause at 0:00.005");
}

static Buffer file_of_duel(void) {
    Recording duel;
    record_duel(&duel);
    Replay replay = recording_replay(&duel);
    Buffer file = {0};
    replay_encode(&replay, &duel.journal.bytes, &file);
    recording_free(&duel);
    return file;
}

TEST(a_cut_or_damaged_file_never_passes) {
    Buffer file = file_of_duel();
    for (size_t at = 0; at < file.length; at++) {
        assert_mentions(verdict_on(file.bytes, at).text, at ? "cut short" : "empty");
        for (unsigned bit = 1; bit < 256; bit <<= 1) {
            file.bytes[at] ^= (uint8_t)bit;
            assert_string_not_equal(verdict_on(file.bytes, file.length).text, "");
            file.bytes[at] ^= (uint8_t)bit;
        }
    }
    buffer_add_text(&file, "\r\n");
    assert_mentions(verdict_on(file.bytes, file.length).text, "2 bytes follow its end");
    buffer_free(&file);
}

static uint8_t *find(const Buffer *file, const char *text) {
    uint8_t *found = memmem(file->bytes, file->length, text, strlen(text));
    assert_non_null(found);
    return found;
}

TEST(what_the_rules_cannot_check_is_left_to_the_checksum) {
    Buffer file = file_of_duel();
    *find(&file, "Ann") = 'I';
    assert_mentions(verdict_on(file.bytes, file.length).text, "checksum");
    buffer_free(&file);
}

TEST(a_later_version_is_told_apart_from_damage) {
    Buffer file = file_of_duel();
    *find(&file, "players") = 'q';
    assert_mentions(verdict_on(file.bytes, file.length).text, "damaged");
    find(&file, "version")[strlen("version")] = REPLAY_VERSION + 1;
    assert_mentions(verdict_on(file.bytes, file.length).text, "upgrade");
    buffer_free(&file);
}

TEST(a_run_of_2000_steps_is_under_4_kib_at_any_gait) {
    Random random;
    random_open(&random, "sizes", "test");
    for (Gait gait = 0; gait < GAITS; gait++) {
        Recording recording;
        recording_of_walk(&recording, 2000, gait, &random);
        Replay replay = recording_replay(&recording);
        assert_int_equal(replay.players[0].status, RACER_FINISHED);
        assert_int_equal(replay.players[0].steps, 2000);
        Buffer file = {0};
        replay_encode(&replay, &recording.journal.bytes, &file);
        assert_in_range(file.length, 1, 4095);
        assert_string_equal(verdict_on(file.bytes, file.length).text, "");
        buffer_free(&file);
        recording_free(&recording);
    }
    random_close(&random);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_game_verifies_and_ends_as_it_did),
        cmocka_unit_test(an_edited_result_is_named),
        cmocka_unit_test(an_edited_maze_or_rule_is_named),
        cmocka_unit_test(edited_inputs_are_named),
        cmocka_unit_test(only_the_limit_ends_a_race_and_only_a_pair_can_pause),
        cmocka_unit_test(a_cut_or_damaged_file_never_passes),
        cmocka_unit_test(what_the_rules_cannot_check_is_left_to_the_checksum),
        cmocka_unit_test(a_later_version_is_told_apart_from_damage),
        cmocka_unit_test(a_run_of_2000_steps_is_under_4_kib_at_any_gait),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
