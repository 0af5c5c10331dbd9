/* Users' text, names, times and addresses. */
#include <stdlib.h>

#include "base/duration.h"
#include "base/name.h"
#include "base/text.h"
#include "net/address.h"
#include "protocol/room_code.h"
#include "tests/check.h"

static Problem problem;

TEST(times_are_never_rounded) {
    assert_string_equal(duration_exact(59995).text, "0:59.995");
    assert_string_equal(duration_tenths(59995).text, "0:59.9");
    assert_string_equal(duration_seconds(59995).text, "0:59");
    assert_string_equal(duration_exact(60000).text, "1:00.000");
    assert_string_equal(duration_exact(3723004).text, "1:02:03.004");
    assert_string_equal(duration_exact(UINT32_MAX).text, "1193:02:47.295");
}

TEST(plain_text_cannot_drive_a_terminal) {
    static const char *const NOT_PLAIN[] = {"\x1b[2J",  "a\nb",         "\x7f",
                                            "\xc2\x9b", "\xff",         "\xe2\x82",
                                            "\xc0\x80", "\xed\xa0\x80", "\xe2\x80\xa8"};
    for (size_t i = 0; i < COUNT_OF(NOT_PLAIN); i++)
        assert_false(text_is_plain(NOT_PLAIN[i], strlen(NOT_PLAIN[i])));
    assert_false(text_is_plain("a\0b", 3));
    assert_true(text_is_plain("Zoë 迷路", strlen("Zoë 迷路")));

    problem_set(&problem, "no '%s'", "\x1b[31mZoë");
    assert_string_equal(problem.text, "no '?[31mZoë'");
}

TEST(copies_keep_characters_whole) {
    char copy[6];
    text_copy(copy, sizeof copy, "迷路");
    assert_string_equal(copy, "迷");
    assert_int_equal(text_width("迷路 Zoe\xcc\x88"), 8);
}

TEST(numbers_are_only_digits) {
    static const char *const NOT_NUMBERS[] = {"", "-1", "+1", "1 ", "1.5", "0x10", "4294967296"};
    uint32_t number;
    for (size_t i = 0; i < COUNT_OF(NOT_NUMBERS); i++)
        assert_false(text_to_number(NOT_NUMBERS[i], &number));
    assert_true(text_to_number("4294967295", &number));
    assert_int_equal(number, UINT32_MAX);
}

TEST(names_are_counted_as_a_reader_counts) {
    char name[NAME_SIZE];
    assert_true(name_clean("  Zoe\xcc\x88 \xc2\xa0 Li ", name, &problem));
    assert_string_equal(name, "Zoë Li");
    assert_true(name_clean("迷路迷路迷路迷路迷路迷路迷路迷路迷路迷路", name, &problem));
    assert_true(name_clean("nineteen characters🇯🇵", name, &problem));
    assert_false(name_clean("twenty-one characters", name, &problem));
    assert_mentions(problem.text, "20");
    assert_false(name_clean(" \xe2\x80\x8b ", name, &problem));
    assert_mentions(problem.text, "visible");

    name_with_number("exactly twenty chars", 12, name);
    assert_string_equal(name, "exactly twenty ch 12");
}

TEST(names_that_look_alike_have_one_key) {
    static const char *const ALIKE[] = {"ann", "ANN", "Ａｎｎ", "A\xe2\x80\x8bnn"};
    for (size_t i = 0; i < COUNT_OF(ALIKE); i++) {
        char *key = name_key(ALIKE[i]);
        assert_string_equal(key, "ann");
        free(key);
    }
}

TEST(addresses_take_every_usual_form) {
    static const char *const FORMS[][2] = {
        {"example.org", "example.org:7337"},
        {"10.0.0.1:80", "10.0.0.1:80"},
        {"[::1]:9", "[::1]:9"},
        {"[::1]", "[::1]:7337"},
        {"fe80::1", "[fe80::1]:7337"},
    };
    static const char *const WRONG[] = {"",     ":80",    "host:",   "host:65536",
                                        "[::1", "[::1]x", "http://h"};
    Address address;
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        assert_true(address_parse(FORMS[i][0], DEFAULT_PORT, &address, &problem));
        assert_string_equal(address_format(&address).text, FORMS[i][1]);
    }
    for (size_t i = 0; i < COUNT_OF(WRONG); i++)
        assert_false(address_parse(WRONG[i], DEFAULT_PORT, &address, &problem));
}

TEST(room_codes_have_no_look_alikes) {
    Random random;
    random_open(&random, "codes", "test");
    for (int i = 0; i < 1000; i++)
        assert_null(strpbrk(room_code_draw(&random).text, "0OQ1ILZSGBU"));
    random_close(&random);

    RoomCode code;
    assert_true(room_code_parse(" k7f-3xd", &code, &problem));
    assert_string_equal(code.text, "K7F3XD");
    assert_false(room_code_parse("K7F3X", &code, &problem));
    assert_false(room_code_parse("K7F3XDD", &code, &problem));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(times_are_never_rounded),
        cmocka_unit_test(plain_text_cannot_drive_a_terminal),
        cmocka_unit_test(copies_keep_characters_whole),
        cmocka_unit_test(numbers_are_only_digits),
        cmocka_unit_test(names_are_counted_as_a_reader_counts),
        cmocka_unit_test(names_that_look_alike_have_one_key),
        cmocka_unit_test(addresses_take_every_usual_form),
        cmocka_unit_test(room_codes_have_no_look_alikes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
