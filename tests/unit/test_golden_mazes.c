/* A maze ID gives the same maze, and the same quest, for ever. If this fails, the code is wrong,
 * never the fixture. Each line of a fixture is an ID, some numbers and a SHA-256. */
#include <stdio.h>

#include "game/ruins/ruins.h"
#include "maze/id.h"
#include "tests/check.h"

static void add_digest(Buffer *line, const uint8_t *bytes, size_t length) {
    uint8_t digest[DIGEST_BYTES];
    sha256(bytes, length, digest);
    for (size_t i = 0; i < sizeof digest; i++)
        buffer_printf(line, "%02x", digest[i]);
}

/* The start and exit cells, and the wall bytes. */
static void describe_maze(const MazeSpec *spec, Maze *maze, Buffer *line) {
    (void)spec;
    buffer_printf(line, "%u %u ", maze->start, maze->exit);
    add_digest(line, maze->walls, maze_cells(maze));
}

/* Par in turns, and a line for each feature. */
static void describe_quest(const MazeSpec *spec, Maze *maze, Buffer *line) {
    Quest quest;
    Problem problem;
    assert_true(quest_make(&quest, maze, spec->seed, &problem));
    Buffer list = {0};
    for (const Feature *item = quest.features; item < quest.features + quest.feature_count; item++)
        buffer_printf(&list, "%s %s %u %u %u %s\n", FEATURE_KIND_NAMES[item->kind],
                      feature_name(item), item->cell, item->side, item->beat,
                      item->kind == FEATURE_GATE ? GATE_WORD_NAMES[item->word] : "-");
    buffer_printf(line, "%u ", quest.par_turns);
    add_digest(line, list.bytes, list.length);
    buffer_free(&list);
    quest_free(&quest);
}

/* The real maze as above, par in turns, and the features and the table of runes. */
static void describe_ruins(const MazeSpec *spec, Maze *maze, Buffer *line) {
    Quest quest;
    Problem problem;
    assert_true(ruins_make(&quest, maze, spec->seed, &problem));
    describe_maze(spec, maze, line);
    Buffer list = {0};
    for (const Feature *item = quest.features; item < quest.features + quest.feature_count; item++)
        buffer_printf(&list, "%s %s %u %u %u %u\n", FEATURE_KIND_NAMES[item->kind],
                      feature_name(item), item->cell, item->side, item->beat, item->word);
    buffer_append(&list, &quest.table, sizeof quest.table);
    buffer_printf(line, " %u ", quest.par_turns);
    add_digest(line, list.bytes, list.length);
    buffer_free(&list);
    quest_free(&quest);
}

static void check_fixture(const char *path, void (*describe)(const MazeSpec *, Maze *, Buffer *)) {
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    uint32_t generators_seen = 0;
    for (char line[256]; fgets(line, sizeof line, file);) {
        char id[sizeof line];
        snprintf(id, sizeof id, "%.*s", (int)strcspn(line, " "), line);
        MazeSpec spec;
        Problem problem;
        assert_true(maze_id_parse(id, &spec, &problem));
        generators_seen |= 1U << (spec.generator - GENERATORS);

        Maze maze;
        Buffer made = {0};
        maze_build(&spec, &maze, NULL);
        buffer_printf(&made, "%s ", maze_id_of(&spec).text);
        describe(&spec, &maze, &made);
        buffer_add_text(&made, "\n");
        assert_string_equal(buffer_text(&made), line);
        buffer_free(&made);
        maze_free(&maze);
    }
    fclose(file);
    assert_int_equal(generators_seen, (1U << GENERATOR_COUNT) - 1);
}

TEST(every_released_id_gives_its_maze) {
    check_fixture(GOLDEN_DIR "/mazes-v1.txt", describe_maze);
}

TEST(every_released_id_gives_its_quest) {
    check_fixture(GOLDEN_DIR "/quests-v1.txt", describe_quest);
}

TEST(every_released_id_gives_its_ruins) {
    check_fixture(GOLDEN_DIR "/ruins-v1.txt", describe_ruins);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_released_id_gives_its_maze),
        cmocka_unit_test(every_released_id_gives_its_quest),
        cmocka_unit_test(every_released_id_gives_its_ruins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
