/* What partners say to each other, and the words that a quest is told in. */
#include "client/core/phrases.h"
#include "client/core/ruins_phrases.h"
#include "render/prose.h"
#include "render/ruins_prose.h"
#include "tests/check.h"

TEST(orders_are_read_as_people_type_them) {
    static const char *const SAID[][2] = {
        {"N", "Go north."},
        {"GO NORTH", "Go north."},
        {"n n e", "Go north 2, east."},
        {"north 2 east", "Go north 2, east."},
        {"go 2 north 3 east", "Go north 2, east 3."},
        {"two steps left, then wait twice and down!", "Go west 2, wait 2, south."},
        {"east, 2 south", "Go east, south 2."},
        {"w3 s2", "Go west 3, south 2."},
        {"wait, e", "Wait, east."},
    };
    for (size_t i = 0; i < COUNT_OF(SAID); i++) {
        Orders orders, again;
        Buffer line = {0};
        assert_true(phrase_read_orders(SAID[i][0], &orders));
        phrase_orders(&orders, &line);
        assert_string_equal(buffer_text(&line), SAID[i][1]);
        assert_true(phrase_read_orders(SAID[i][1], &again));
        assert_memory_equal(&again, &orders, sizeof orders);
        buffer_free(&line);
    }
}

TEST(other_talk_is_not_taken_for_orders) {
    static const char *const TALK[] = {
        "",       "go",   "all right", "don't go north", "is there a way north?",
        "north?", "it's", "north 0",   "north 65",       "north, 3",
        "né"};
    Orders orders;
    for (size_t i = 0; i < COUNT_OF(TALK); i++)
        assert_false(phrase_read_orders(TALK[i], &orders));
}

TEST(whereabouts_are_said_and_understood) {
    Scene scene = {.landmark = "fountain", .exits = NORTH | EAST};
    Buffer line = {0};
    phrase_location(&scene, &line);
    assert_string_equal(buffer_text(&line), "I am at the fountain; exits north and east.");

    scene = (Scene){.exits = SOUTH,
                    .barriers = &(BarrierInfo){WEST, GREEN},
                    .barriers_count = 1,
                    .keys = 1 << RED | 1 << SILVER};
    line.length = 0;
    phrase_location(&scene, &line);
    Location told;
    assert_true(phrase_read_location(buffer_text(&line), &told));
    assert_true(told.landmark.set && told.landmark.value == 0);
    assert_int_equal(told.exits.value, SOUTH);
    assert_int_equal(told.keys.value, scene.keys);
    buffer_free(&line);

    assert_true(phrase_read_location("there's an ANVIL here", &told));
    assert_string_equal(LANDMARK_NAMES[told.landmark.value - 1], "anvil");
    assert_false(told.exits.set || told.keys.set);
    assert_true(phrase_read_location("at the well, exits n and e", &told));
    assert_true(told.landmark.set && told.exits.value == (NORTH | EAST) && !told.keys.set);
    assert_false(phrase_read_location("well, which way?", &told));
    assert_false(phrase_read_location("I can hear the fountain", &told));
}

TEST(landmarks_can_be_told_apart_in_prose_and_on_a_map) {
    for (size_t kind = 0; kind < LANDMARK_KINDS; kind++) {
        assert_true(phrase_has_word(LANDMARK_WORDS[kind].sight, LANDMARK_NAMES[kind]));
        for (size_t other = 0; other < kind; other++)
            assert_int_not_equal(strncmp(LANDMARK_NAMES[kind], LANDMARK_NAMES[other], 3), 0);
    }
}

/* Each digit of the number, in base 7, says what is on one side. */
static Senses room_numbered(uint32_t i) {
    Senses senses = {some(i % (LANDMARK_KINDS + 1)), some(0)};
    for (uint32_t side = 1, kinds = i; side <= WEST; side *= 2, kinds /= 7) {
        enum { WALL, FALLEN, OPEN, NEW, SNORES, SEALED, HEARD } kind = kinds % 7;
        senses.exits.value |= kind >= OPEN ? side : 0;
        senses.rubble |= kind == FALLEN ? side : 0;
        senses.holes |= kind == NEW ? side : 0;
        senses.snores |= kind == SNORES ? side : 0;
        senses.seal = kind == SEALED ? side : senses.seal;
        senses.sounds[direction_index((Direction)side)] =
            kind == HEARD ? (uint8_t)((i + side) % LANDMARK_KINDS + 1) : 0;
    }
    senses.rune = senses.seal ? i % RUNE_KINDS : 0;
    senses.copies = senses.seal ? i % RUNE_MOST_COPIES + 1 : 0;
    return senses;
}

TEST(every_one_key_report_of_the_ruins_is_read_exactly) {
    static const char *const OPENINGS[] = {"",
                                           "The door is open. ",
                                           "Wrong stone! ",
                                           "I dug through. ",
                                           "The sleeper has gone. ",
                                           "I was caught! "};
    for (uint32_t i = 0; i < 7 * 7 * 7 * 7; i++) {
        Senses senses = room_numbered(i), told;
        if (!senses.exits.value)
            continue;
        Buffer line = {0};
        buffer_add_text(&line, OPENINGS[i % COUNT_OF(OPENINGS)]);
        ruins_prose_report(&senses, &line);
        assert_true(phrase_read_report(buffer_text(&line), &told));
        assert_true(told.landmark.set && told.landmark.value == senses.landmark.value);
        assert_int_equal(told.exits.value, senses.exits.value);
        assert_memory_equal(&told.rubble, &senses.rubble, sizeof told - offsetof(Senses, rubble));
        buffer_free(&line);
    }
}

TEST(typed_reports_are_read_and_other_talk_is_not) {
    static const struct {
        const char *text;
        Senses senses;
    } SAID[] = {
        {"at the clock", {.landmark.value = 12}},
        {"north is blocked", {.rubble = NORTH}},
        {"2 sun", {.copies = 2}},
        {"MOON x3", {.rune = 1, .copies = 3}},
        {"went north 2, door east with three leaves", {.seal = EAST, .rune = 7, .copies = 3}},
        {"snoring east", {.snores = EAST}},
        {"i hear snoring to the east", {.snores = EAST}},
        {"exits n, e and south is blocked", {.exits.value = NORTH | EAST, .rubble = SOUTH}},
        {"rubble w hole s", {.rubble = WEST, .holes = SOUTH}},
        {"north is blocked and east is a hole", {.rubble = NORTH, .holes = EAST}},
        {"no hole east, but rubble west", {.rubble = WEST}},
        {"hear a clock north, at the altar", {.landmark.value = 2, .sounds = {12}}},
    };
    static const char *const TALK[] = {"",
                                       "Which way?",
                                       "Which stone?",
                                       "Shall I dig?",
                                       "4 sun",
                                       "Shall I throw the bone?",
                                       "the door east is open",
                                       "north is not blocked",
                                       "all right"};
    Senses told;
    for (size_t i = 0; i < COUNT_OF(SAID); i++) {
        const Senses *wanted = &SAID[i].senses;
        assert_true(phrase_read_report(SAID[i].text, &told));
        assert_int_equal(told.landmark.value, wanted->landmark.value);
        assert_int_equal(told.exits.value, wanted->exits.value);
        assert_memory_equal(&told.rubble, &wanted->rubble, sizeof told - offsetof(Senses, rubble));
    }
    for (size_t i = 0; i < COUNT_OF(TALK); i++)
        assert_false(phrase_read_report(TALK[i], &told));
}

TEST(only_a_plain_order_presses_digs_or_lures) {
    static const struct {
        const char *text;
        Act act;
        const char *rest;
    } SAID[] = {
        {"Press the red stone.", {"press", "red"}, ""},
        {"VIOLET", {"press", "violet"}, ""},
        {"Good. it's the blue one, then north 2", {"press", "blue"}, " then north 2"},
        {"Dig east.", {"dig", NULL, EAST}, ""},
        {"yes, dig", {"dig"}, ""},
        {"Throw the bone west. Go west.", {"lure", NULL, WEST}, " Go west."},
    };
    static const char *const TALK[] = {"",
                                       "red?",
                                       "not red",
                                       "red, or blue",
                                       "don't dig",
                                       "press a stone",
                                       "north, then dig east"};
    Act act;
    for (size_t i = 0; i < COUNT_OF(SAID); i++) {
        assert_string_equal(phrase_find_act(SAID[i].text, &act), SAID[i].rest);
        assert_string_equal(act.verb, SAID[i].act.verb);
        assert_string_equal(act.stone ? act.stone : "", SAID[i].act.stone ? SAID[i].act.stone : "");
        assert_int_equal(act.direction, SAID[i].act.direction);
    }
    for (size_t i = 0; i < COUNT_OF(TALK); i++)
        assert_null(phrase_find_act(TALK[i], &act));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(orders_are_read_as_people_type_them),
        cmocka_unit_test(other_talk_is_not_taken_for_orders),
        cmocka_unit_test(whereabouts_are_said_and_understood),
        cmocka_unit_test(landmarks_can_be_told_apart_in_prose_and_on_a_map),
        cmocka_unit_test(every_one_key_report_of_the_ruins_is_read_exactly),
        cmocka_unit_test(typed_reports_are_read_and_other_talk_is_not),
        cmocka_unit_test(only_a_plain_order_presses_digs_or_lures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
