/* The ruins between the real bots, and between each of them and a person whom the test plays. */
#include <stdio.h>

#include "client/core/ruins_phrases.h"
#include "game/ruins/play.h"
#include "tests/check.h"
#include "tests/sim/invariants.h"
#include "tests/sim/seeds.h"

typedef struct {
    World *world;
    Actor *explorer, *navigator;
} Pair;

typedef enum { TWO_BOTS, PERSON_EXPLORES, SHOWN_PERSON_EXPLORES, PERSON_NAVIGATES } Players;

static Pair start_pair(uint32_t level, uint32_t seed, Players players, Millis round_trip) {
    char text[12];
    snprintf(text, sizeof text, "%u", seed);
    Pair pair = {world_new(text)};
    SettingsPatch settings = {"ruins",
                              {.preset = LEVEL_PRESETS[level - 1].name, .seed = text},
                              .role = "explorer",
                              .countdown_s = some(0),
                              .step_ms = some(10),
                              .show_explorer = some(players == SHOWN_PERSON_EXPLORES)};
    pair.explorer = world_host(
        pair.world, players == TWO_BOTS || players == PERSON_NAVIGATES ? "optimal" : NULL,
        round_trip, settings);
    pair.navigator =
        world_guest(pair.explorer, players == PERSON_NAVIGATES ? NULL : "optimal", round_trip);
    WORLD_RUN_UNTIL(pair.world, coop_game_scene(&pair.explorer->client.coop));
    return pair;
}

static Game *game_of(Pair pair) {
    Room *room = slots_next(&pair.world->server->rooms.all, &(size_t){0});
    return &room->round->game;
}

static void assert_clean_win(Pair pair) {
    WORLD_RUN_UNTIL(pair.world, client_results(&pair.explorer->client));
    assert_int_equal(client_own_result(&pair.explorer->client)->status, RACER_FINISHED);
    assert_int_equal(pair.explorer->client.coop.strikes, 0);
}

TEST(two_talking_bots_always_win_with_no_strike) {
    for (uint32_t level = 1; level <= LEVEL_COUNT; level++) {
        uint32_t seeds = level == LEVEL_COUNT ? 500 : 25, turns = 0, lines = 0;
        for (uint32_t seed = 0; seed < seeds; seed++) {
            Pair pair = start_pair(level, seed, TWO_BOTS, seed % 25 ? 2 : 200);
            assert_clean_win(pair);
            assert_int_equal(ledger_tally(pair.world->ledger)->errors, 0);
            turns += pair.explorer->client.coop.turns;
            lines += pair.explorer->lines_seen;
            world_free(pair.world);
        }
        print_message("level %u: %u wins, with %u turns and %u lines of chat on average\n", level,
                      seeds, turns / seeds, lines / seeds);
    }
}

TEST(two_bots_take_no_strike_from_cuts_and_pauses) {
    for (uint32_t seed = 0; seed < 40; seed++) {
        Pair pair = start_pair(LEVEL_COUNT, seed, TWO_BOTS, 40);
        Random *random = &pair.world->random;
        for (int cut = 0; cut < 5; cut++) {
            Actor *victim = random_coin(random) ? pair.explorer : pair.navigator;
            world_run(pair.world, 50 + random_below(random, 500));
            victim->unreachable = true;
            actor_cut(victim);
            world_run(pair.world, random_below(random, 2) * 6000);
            victim->unreachable = false;
            WORLD_RUN_UNTIL(pair.world, victim->client.status == CLIENT_ONLINE);
        }
        assert_clean_win(pair);
        assert_true(client_results(&pair.explorer->client)->was_paused.value);
        world_free(pair.world);
    }
}

/* Returns the bot's answer. */
static const char *tell(Actor *person, const char *text) {
    person->last_heard[0] = '\0';
    actor_send(person, (Message){MSG_SAY, .say = {text}});
    world_run(person->world, 300);
    return person->last_heard;
}

static void step(Actor *person, Direction way) {
    coop_game_order(&person->client.coop, way, person->world->now + person->clock_offset);
    person->wakes_at = 0;
    world_run(person->world, 30);
}

static const RuinsScene *room_of_person(Pair pair) {
    return coop_game_scene(&pair.explorer->client.coop)->ruins;
}

/* In percent of their turns. A person who errs also uses each tool, and tells nobody. */
typedef struct {
    bool reports;
    uint32_t errors;
} Habits;

static void use_tools(Pair pair) {
    const RuinsScene *here = room_of_person(pair);
    if (here->pick && here->rubble)
        actor_send(pair.explorer,
                   (Message){MSG_ACT, .act = {"dig", NULL, sides_first(here->rubble)}});
    if (here->bone && here->snores)
        actor_send(pair.explorer,
                   (Message){MSG_ACT, .act = {"lure", NULL, sides_first(here->snores)}});
}

/* Returns whether every turn was taken. The person heeds snores, but not the rest of the news. */
static bool follow(Pair pair, const Orders *orders, Habits habits) {
    const CoopGame *coop = &pair.explorer->client.coop;
    Random *random = &pair.world->random;
    for (size_t i = 0; i < orders->count && !coop->over; i++) {
        Direction way = orders->directions[i];
        if (random_below(random, 100) < habits.errors)
            way = (Direction)(1U << random_below(random, 4));
        if (habits.errors)
            use_tools(pair);
        if (way & room_of_person(pair)->snores)
            return false;
        step(pair.explorer, way);
        if (scene_is_setback(coop_game_scene(coop)))
            return false;
    }
    return true;
}

/* Reports only when asked or stuck. Returns whether the pair won. */
static bool explore(Pair pair, Habits habits, uint32_t most_lines) {
    Actor *person = pair.explorer;
    world_run(pair.world, 30);
    for (uint32_t line = 0; line < most_lines && !person->client.coop.over; line++) {
        Orders orders;
        Act act;
        bool acts = phrase_find_act(person->last_heard, &act);
        bool walks = phrase_find_orders(person->last_heard, &orders);
        person->last_heard[0] = '\0';
        if (acts)
            actor_send(person, (Message){MSG_ACT, .act = act});
        bool is_stuck = !walks || !follow(pair, &orders, habits);
        world_run(pair.world, 300);
        if (is_stuck && habits.reports)
            tell(person, room_of_person(pair)->report);
    }
    return game_has_finisher(game_of(pair));
}

TEST(an_explorer_who_obeys_and_never_reports_seldom_wins) {
    uint32_t wins = 0, seeds = seeds_wanted(40);
    for (uint32_t seed = 0; seed < seeds; seed++) {
        Pair pair = start_pair(LEVEL_COUNT, seed, PERSON_EXPLORES, 2);
        wins += explore(pair, (Habits){false}, 2);
        /* The navigator has only asked, so there was nothing to obey. */
        assert_true(pair.explorer->lines_seen == 1 && game_of(pair)->racers[EXPLORER].steps == 0);
        world_free(pair.world);
    }
    assert_true(wins * 20 < seeds);
}

TEST(a_silent_person_is_asked_a_few_times_and_then_left_in_peace) {
    Pair pair = start_pair(1, 1, PERSON_EXPLORES, 2);
    world_run(pair.world, 120000);
    assert_string_equal(pair.explorer->last_heard, "Where are you?");
    assert_int_equal(pair.explorer->lines_seen, 4);
    assert_true(explore(pair, (Habits){true}, 100));
    world_free(pair.world);
}

TEST(a_person_who_obeys_is_never_led_into_a_monster) {
    uint32_t lines = 0, seeds = seeds_wanted(30);
    for (uint32_t seed = 0; seed < seeds; seed++) {
        Pair pair = start_pair(LEVEL_COUNT, seed, PERSON_EXPLORES, 2);
        assert_true(explore(pair, (Habits){true}, 150));
        assert_clean_win(pair);
        lines += pair.explorer->lines_seen;
        world_free(pair.world);
    }
    print_message("%.0f lines of chat on average\n", (double)lines / seeds);
}

/* In this level the old map has no way round a sleeper, and the person walks past the hole. */
TEST(a_person_who_missed_the_only_way_on_is_helped_out) {
    for (int has_bone = 0; has_bone < 2; has_bone++) {
        Pair pair = start_pair(LEVEL_COUNT, 222, PERSON_EXPLORES, 2);
        if (!has_bone)
            tell(pair.explorer, "my bone is gone");
        assert_true(explore(pair, (Habits){true}, 150));
        assert_int_equal(game_of(pair)->journey.has_lured, has_bone);
        assert_clean_win(pair);
        world_free(pair.world);
    }
}

TEST(a_careless_person_mostly_gets_home_and_is_never_left_stuck) {
    uint32_t wins = 0, strikes = 0;
    for (uint32_t seed = 0; seed < 60; seed++) {
        Pair pair = start_pair(seed < 20 ? 1 + seed % 4 : LEVEL_COUNT, seed, PERSON_EXPLORES, 2);
        wins += explore(pair, (Habits){true, 10}, 400);
        strikes += game_of(pair)->journey.strikes;
        assert_true(game_is_over(game_of(pair)));
        world_free(pair.world);
    }
    print_message("%u wins in 60, with %u strikes\n", wins, strikes);
    assert_true(wins >= 50);
}

/* Walks the explorer by the real map, past the bots, to the first feature of the kind. */
static const Feature *walk_to(Pair pair, FeatureKind kind) {
    Game *game = game_of(pair);
    const Feature *feature = game->quest.features;
    while (feature->kind != kind)
        feature++;
    Direction out =
        kind == FEATURE_SLEEPER ? sides_first(maze_exits(&game->maze, feature->cell)) : NOWHERE;
    Maze maze = game->maze;
    maze.exit = maze_neighbour(&maze, feature->cell, out);
    Buffer plan = {0};
    assert_true(quest_plan(&game->quest, &maze, game->journey.place, false, &plan));
    for (size_t i = 0; i < plan.length; i++) {
        const Feature *seal =
            ruins_find(&game->quest, &maze, FEATURE_SEAL, game->journey.place.cell,
                       room_of_person(pair)->seal & plan.bytes[i]);
        if (seal)
            actor_send(pair.explorer,
                       (Message){MSG_ACT,
                                 .act = {"press", COLOUR_NAMES[seal_answer(&game->quest, seal)]}});
        step(pair.explorer, plan.bytes[i]);
    }
    buffer_free(&plan);
    world_run(pair.world, 5000);
    return feature;
}

#define assert_says(line, words)                         \
    for (const char *said = line; !strstr(said, words);) \
    fail_msg("\"%s\" lacks \"%s\"", said, words)

TEST(the_navigator_answers_each_question) {
    Pair pair = start_pair(LEVEL_COUNT, 1, PERSON_EXPLORES, 2);
    Actor *person = pair.explorer;
    assert_says(tell(person, "Which way?"), "Where are you?");
    assert_says(tell(person, "Shall I dig?"), "Not until I have found you.");
    assert_says(tell(person, room_of_person(pair)->report), "2 places fit");
    assert_says(tell(person, "Which stone?"), "What runes");
    assert_says(tell(person, "at the sphinx"), "No room on my map");
    world_free(pair.world);

    pair = start_pair(LEVEL_COUNT, 1, SHOWN_PERSON_EXPLORES, 2);
    person = pair.explorer;
    Colour answer = seal_answer(&game_of(pair)->quest, walk_to(pair, FEATURE_SEAL));
    actor_send(person, (Message){MSG_ACT, .act = {"press", COLOUR_NAMES[!answer]}});
    WORLD_RUN_UNTIL(pair.world, strstr(person->last_heard, "That was the wrong stone. What runes"));
    char runes[32];
    snprintf(runes, sizeof runes, "%u %s", room_of_person(pair)->copies,
             room_of_person(pair)->rune);
    assert_says(tell(person, runes), COLOUR_NAMES[answer]);
    assert_says(tell(person, "Which stone?"), COLOUR_NAMES[answer]);

    static const char *const QUESTIONS[] = {"Shall I dig?", "Shall I throw the bone?"};
    for (size_t i = 0; i < COUNT_OF(QUESTIONS); i++) {
        walk_to(pair, i ? FEATURE_SLEEPER : FEATURE_RUBBLE);
        assert_says(tell(person, QUESTIONS[i]), "what is in the way?");
        tell(person, room_of_person(pair)->report);
        assert_says(tell(person, QUESTIONS[i]), "and costs 10 seconds.");
    }
    world_free(pair.world);
}

TEST(the_explorer_does_only_what_is_clear_and_safe) {
    Pair pair = start_pair(LEVEL_COUNT, 1, PERSON_NAVIGATES, 2);
    Actor *person = pair.navigator;
    WORLD_RUN_UNTIL(pair.world, strstr(person->last_heard, "I am at the"));
    assert_says(tell(person, "go nrth"), "I did not understand \"nrth\".");
    assert_says(tell(person, "red"), "There is no sealed door here.");

    Colour answer = seal_answer(&game_of(pair)->quest, walk_to(pair, FEATURE_SEAL));
    assert_says(tell(person, "wait"), "Which stone?");
    assert_says(tell(person, "red or blue"), "name one stone");
    assert_int_equal(person->client.coop.strikes, 0);
    assert_says(tell(person, COLOUR_NAMES[!answer]), "Wrong stone! I am");
    assert_says(tell(person, COLOUR_NAMES[answer]), "The door is open. I am");

    Direction hole = walk_to(pair, FEATURE_HOLE)->side;
    char there_and_back[32];
    snprintf(there_and_back, sizeof there_and_back, "%s, %s", direction_name(hole),
             direction_name(direction_opposite(hole)));
    Cell before = game_of(pair)->journey.place.cell;
    assert_says(tell(person, there_and_back), "is a new hole.");
    assert_int_equal(game_of(pair)->journey.place.cell, before);

    walk_to(pair, FEATURE_RUBBLE);
    assert_says(tell(person, "wait"), "Shall I dig?");
    assert_says(tell(person, "dig"), "I dug through. I am");
    assert_says(tell(person, "Dig east."), "I have no pick.");

    walk_to(pair, FEATURE_SLEEPER);
    assert_says(tell(person, "wait"), "Shall I throw the bone?");
    assert_says(tell(person, direction_name(sides_first(room_of_person(pair)->snores))),
                "I will not");
    assert_says(tell(person, "throw the bone"), "The sleeper has gone. I am");
    world_free(pair.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_talking_bots_always_win_with_no_strike),
        cmocka_unit_test(two_bots_take_no_strike_from_cuts_and_pauses),
        cmocka_unit_test(an_explorer_who_obeys_and_never_reports_seldom_wins),
        cmocka_unit_test(a_silent_person_is_asked_a_few_times_and_then_left_in_peace),
        cmocka_unit_test(a_person_who_obeys_is_never_led_into_a_monster),
        cmocka_unit_test(a_person_who_missed_the_only_way_on_is_helped_out),
        cmocka_unit_test(a_careless_person_mostly_gets_home_and_is_never_left_stuck),
        cmocka_unit_test(the_navigator_answers_each_question),
        cmocka_unit_test(the_explorer_does_only_what_is_clear_and_safe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
