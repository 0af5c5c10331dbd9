/* What partners say to each other, and the words that a quest is told in. */
#include "client/core/phrases.h"
#include "render/prose.h"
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(orders_are_read_as_people_type_them),
        cmocka_unit_test(other_talk_is_not_taken_for_orders),
        cmocka_unit_test(whereabouts_are_said_and_understood),
        cmocka_unit_test(landmarks_can_be_told_apart_in_prose_and_on_a_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
