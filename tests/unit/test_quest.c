/* Every quest can be won, needs both partners, and stays winnable whatever they do. */
#include <stdio.h>

#include "base/memory.h"
#include "game/coop.h"
#include "game/setup.h"
#include "maze/solve.h"
#include "tests/check.h"

static Setup set_up(MazeOptions options, uint32_t number) {
    char seed[12];
    snprintf(seed, sizeof seed, "%u", number);
    options.seed = seed;
    Problem problem;
    MazeRecipe recipe = maze_recipe_default(&options);
    assert_true(maze_recipe_apply(&recipe, &options, &OFFLINE_SIZES, &problem));
    Setup setup;
    setup_begin(&setup, &MODES[MODE_COOP], &recipe, (Token){""});
    while (setup.search.status == SEARCH_GOING)
        setup_continue(&setup, NULL);
    return setup;
}

static MazeOptions any_shape(uint32_t seed, uint32_t smallest, uint32_t spread) {
    static const uint32_t LOOPS[] = {0, 0, 0, 20, 100};
    return (MazeOptions){
        .algorithm = GENERATORS[seed % GENERATOR_COUNT].name,
        .width = some(smallest + seed * 7 % spread),
        .height = some(smallest + seed / 3 % spread),
        .loops = some(LOOPS[seed % COUNT_OF(LOOPS)]),
        .ends = ENDS_NAMES[seed % 7 < 5 ? ENDS_CORNERS : seed % 7 - 4],
    };
}

static uint32_t count_of(const Quest *quest, FeatureKind kind) {
    uint32_t count = 0;
    for (size_t i = 0; i < quest->feature_count; i++)
        count += quest->features[i].kind == kind && quest->features[i].beat == 0;
    return count;
}

static void check_contents(const Quest *quest, const Maze *maze) {
    uint32_t *from_start = maze_distances(maze, maze->start);
    uint32_t *to_exit = maze_distances(maze, maze->exit);
    uint64_t landmarks = 0;
    for (const Feature *item = quest->features; item < quest->features + quest->feature_count;
         item++) {
        const Site *site = &quest->sites[item->cell];
        assert_true(!!site->landmark + !!site->key + !!site->monster <= 1);
        if (item->kind == FEATURE_KEY)
            assert_true(from_start[item->cell] + to_exit[item->cell] > to_exit[maze->start]);
        if (item->kind == FEATURE_LANDMARK) {
            assert_false(landmarks >> item->which & 1);
            landmarks |= UINT64_C(1) << item->which;
        }
    }
    assert_true(count_of(quest, FEATURE_KEY) > 0 && count_of(quest, FEATURE_GATE) > 0);
    free(from_start);
    free(to_exit);
}

/* Plays the plan through the rules that the server judges by. It takes over the setup's parts. */
static void check_win_at_par(Setup *setup, const Buffer *plan) {
    Game game;
    game_init(&game, setup->mode, &(Rules){.step_ms = 10, .time_limit_ms = 3600000},
              &setup->search.maze, &setup->quest, ROLE_COUNT);
    for (uint32_t turn = 0; turn < plan->length; turn++) {
        uint32_t now = (turn + 1) * 10;
        Input lever = {INPUT_LEVER, now, NAVIGATOR,
                       .open = other_gate_colour(game.journey.place.open)};
        if (plan->bytes[turn] & PULL_LEVER)
            assert_int_equal(game_apply(&game, &lever), STEP_ACCEPTED);
        Input step = {INPUT_STEP, now, EXPLORER, {plan->bytes[turn] & ALL_SIDES, now}};
        assert_int_equal(game_apply(&game, &step), STEP_ACCEPTED);
    }
    assert_int_equal(game.racers[NAVIGATOR].status, RACER_FINISHED);
    assert_int_equal(game.racers[NAVIGATOR].time_ms, game.par_ms);
    assert_int_equal(game.journey.strikes, 0);
    game_free(&game);
}

TEST(a_thousand_quests_are_winnable_and_none_without_the_lever) {
    uint32_t made = 0, with_monsters = 0, seed = 0;
    for (; made < 1000; seed++) {
        Setup setup = set_up(any_shape(seed, 5, 16), seed);
        const Maze *maze = &setup.search.maze;
        if (setup.search.status == SEARCH_FOUND) {
            Buffer plan = {0};
            made++;
            with_monsters += count_of(&setup.quest, FEATURE_MONSTER) > 0;
            check_contents(&setup.quest, maze);
            assert_false(quest_plan(&setup.quest, maze, quest_first_place(maze), false, &plan));
            assert_true(quest_plan(&setup.quest, maze, quest_first_place(maze), true, &plan));
            check_win_at_par(&setup, &plan);
            buffer_free(&plan);
        }
        setup_free(&setup);
    }
    print_message("%u seeds gave 1000 quests, %u with monsters\n", seed, with_monsters);
    assert_true(seed < 1020 && with_monsters > 900);
}

/* Every place, with its refuge, that any play at all can reach. */
typedef struct {
    const Quest *quest;
    const Maze *maze;
    Place *places;
    uint32_t count;
    size_t capacity;
    uint32_t *numbers; /* of each place that is listed, from 1 */
} Plays;

static uint32_t *number_of(const Plays *plays, Place place) {
    size_t site =
        (size_t)place.cell * LANDMARK_KINDS + plays->quest->sites[place.refuge].landmark - 1;
    return &plays->numbers[((place.keys * maze_cells(plays->maze) * LANDMARK_KINDS + site) * BEATS +
                            place.beat) *
                               2 +
                           (place.open == AMBER)];
}

/* Actions 0 to 3 walk, 4 waits, and 5 is the lever. */
enum { ACTIONS = 6 };

static Place after(const Plays *plays, Place place, unsigned action) {
    if (action == ACTIONS - 1)
        place.open = other_gate_colour(place.open);
    else if (place.cell != plays->maze->exit)
        quest_turn(plays->quest, plays->maze, &place, (Direction)(1U << action & ALL_SIDES));
    return place;
}

static void list_place(Plays *plays, Place place) {
    if (*number_of(plays, place))
        return;
    plays->places = mem_grow(plays->places, plays->count, &plays->capacity, sizeof place);
    plays->places[plays->count++] = place;
    *number_of(plays, place) = plays->count;
}

static uint32_t count_hopeless_places(const Quest *quest, const Maze *maze) {
    size_t all = ((size_t)maze_cells(maze) * LANDMARK_KINDS * BEATS * 2) << KEY_COLOURS;
    Plays plays = {quest, maze, .numbers = mem_array(all, sizeof(uint32_t))};
    list_place(&plays, quest_first_place(maze));
    for (uint32_t i = 0; i < plays.count; i++)
        for (unsigned action = 0; action < ACTIONS; action++)
            list_place(&plays, after(&plays, plays.places[i], action));

    bool *wins = mem_array(plays.count, sizeof *wins);
    uint32_t hopeless = plays.count;
    for (uint32_t before = UINT32_MAX; hopeless < before;) {
        before = hopeless;
        for (uint32_t i = plays.count; i-- > 0;) {
            for (unsigned action = 0; action < ACTIONS && !wins[i]; action++) {
                Place next = after(&plays, plays.places[i], action);
                wins[i] = next.cell == maze->exit || wins[*number_of(&plays, next) - 1];
                hopeless -= wins[i];
            }
        }
    }
    free(wins);
    free(plays.places);
    free(plays.numbers);
    return hopeless;
}

TEST(no_play_can_make_a_quest_unwinnable) {
    for (uint32_t seed = 0; seed < 150; seed++) {
        Setup setup =
            set_up(seed % 10 ? any_shape(seed, 5, 7) : (MazeOptions){.preset = "normal"}, seed);
        if (setup.search.status == SEARCH_FOUND)
            assert_int_equal(count_hopeless_places(&setup.quest, &setup.search.maze), 0);
        setup_free(&setup);
    }
}

/* One corridor of six cells, with a monster on the middle four. */
static void make_corridor(Quest *quest, Maze *maze) {
    static const Cell PATROL[BEATS] = {1, 2, 3, 4, 3, 2};
    maze_init(maze, 6, 1);
    for (Cell cell = 0; cell < 5; cell++)
        maze_open(maze, cell, EAST);
    quest_make_bare(quest, maze, "corridor");
    for (uint32_t beat = 0; beat < BEATS; beat++)
        quest_add(quest, maze, (Feature){FEATURE_MONSTER, 0, PATROL[beat], .beat = beat});
}

TEST(a_monster_in_a_bare_corridor_cannot_be_passed) {
    Quest quest;
    Maze maze;
    make_corridor(&quest, &maze);
    assert_false(quest_plan(&quest, &maze, quest_first_place(&maze), true, &(Buffer){0}));
    assert_true(count_hopeless_places(&quest, &maze) > 0);

    Place crossing = {.cell = 3, .refuge = 0, .keys = 1 << BLUE, .open = AMBER, .beat = 3};
    assert_int_equal(quest_turn(&quest, &maze, &crossing, EAST).kind, TURN_CAUGHT);
    assert_true(crossing.cell == 0 && crossing.keys == 1 << BLUE && crossing.beat == 4);
    assert_int_equal(quest_turn(&quest, &maze, &crossing, WEST).kind, TURN_WALL);
    assert_int_equal(crossing.beat, 4);
    quest_free(&quest);
    maze_free(&maze);
}

TEST(presets_scale_the_contents) {
    uint32_t before = 0;
    for (const Preset *preset = PRESETS; preset < PRESETS + PRESET_COUNT; preset++) {
        Setup setup = set_up((MazeOptions){.preset = preset->name}, 1);
        assert_int_equal(setup.search.status, SEARCH_FOUND);
        bool is_larger = preset == PRESETS || preset->width > preset[-1].width;
        assert_true(is_larger ? setup.quest.feature_count > before
                              : setup.quest.feature_count < before);
        before = (uint32_t)setup.quest.feature_count;
        setup_free(&setup);
    }
}

TEST(a_maze_too_small_is_refused_unless_another_seed_can_be_drawn) {
    MazeOptions tiny = {.width = some(2), .height = some(2)};
    uint32_t refused = 0;
    for (uint32_t seed = 0; seed < 30; seed++) {
        Setup setup = set_up(tiny, seed);
        if (setup.search.status == SEARCH_FAILED) {
            refused++;
            assert_mentions(setup.search.problem.text, "no room for co-op");
            MazeRecipe recipe = setup.search.recipe;
            Token secret = {""};
            memcpy(secret.text, recipe.spec.seed, strlen(recipe.spec.seed));
            recipe.spec.seed[0] = '\0';
            setup_begin(&setup, setup.mode, &recipe, secret);
            while (setup.search.status == SEARCH_GOING)
                setup_continue(&setup, NULL);
        }
        assert_int_equal(setup.search.status, SEARCH_FOUND);
        setup_free(&setup);
    }
    assert_true(refused > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_quests_are_winnable_and_none_without_the_lever),
        cmocka_unit_test(no_play_can_make_a_quest_unwinnable),
        cmocka_unit_test(a_monster_in_a_bare_corridor_cannot_be_passed),
        cmocka_unit_test(presets_scale_the_contents),
        cmocka_unit_test(a_maze_too_small_is_refused_unless_another_seed_can_be_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
