#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "client/io/known_servers.h"
#include "files/files.h"
#include "protocol/messages.h"
#include "tests/check.h"

#define OLD "1111111111111111111111111111111111111111111111111111111111111111"
#define NEW "fedcba9876543210fedcba9876543210fedcba9876543210fedcba9876543210"
#define OF_IPV6 "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"

static char home[] = "/tmp/mazerace-pins-XXXXXX";
static Problem problem;

static int make_home(void **state) {
    (void)state;
    return !mkdtemp(home) || setenv("XDG_DATA_HOME", home, 1) != 0 ||
           !files_make_directory(path_in_data("").text, &problem);
}

static int remove_home(void **state) {
    (void)state;
    return unlink(path_in_data("known-servers").text) || rmdir(path_in_data("").text) ||
           rmdir(home);
}

static void save_bytes(const void *bytes, size_t length) {
    FILE *file = fopen(path_in_data("known-servers").text, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, length, file), length);
    assert_int_equal(fclose(file), 0);
}

static void save(const char *text) {
    save_bytes(text, strlen(text));
}

static Address address_of(const char *server) {
    Address address;
    assert_true(address_parse(server, DEFAULT_PORT, &address, &problem));
    return address;
}

static bool trusts(const char *server, const char *shown) {
    Address address = address_of(server);
    Fingerprint fingerprint;
    assert_true(fingerprint_parse(shown, &fingerprint, &problem));
    return known_servers_trust(&address, &fingerprint, false, &problem);
}

static void confirm(const char *server, const char *given) {
    Address address = address_of(server);
    assert_true(fingerprint_parse(given, &address.fingerprint, &problem));
    assert_true(known_servers_trust(&address, &address.fingerprint, false, &problem));
}

static void assert_pinned(const char *server, const char *fingerprint) {
    assert_false(trusts(server, OLD));
    assert_mentions(problem.text, "has changed");
    assert_true(trusts(server, fingerprint));
}

TEST(a_file_of_version_1_is_read) {
    Buffer golden = {0};
    assert_true(files_read_text(GOLDEN_DIR "/known-servers-v1.txt", 4096, &golden, &problem));
    save(buffer_text(&golden));
    buffer_free(&golden);
    assert_pinned("maze.example", NEW);
    assert_pinned("[2001:db8::1]:7000", OF_IPV6);
    assert_false(trusts("signed.example", NEW));
    assert_mentions(problem.text, "not signed");
    assert_true(trusts("maze.example:7338", OLD));
}

TEST(a_line_counts_however_it_was_typed) {
    static const char *const FILES[] = {
        "\xEF\xBB\xBFmaze.example:7337 " NEW "\r\n",
        "\n  MAZE.example:7337 \t " NEW "  ",
        "maze.example " NEW "\n",
        "maze.example:7337 " NEW " # Ann's\n# maze.example:7337 " OLD "\n",
    };
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        save(FILES[i]);
        assert_true(trusts("other.example", OF_IPV6));
        assert_pinned("maze.example", NEW);
        assert_pinned("other.example", OF_IPV6);
    }
}

TEST(a_damaged_line_stops_only_its_server_until_the_fingerprint_is_given) {
    static const char *const FILES[] = {"\nmaze.example:7337\n", "\nmaze.example:7337 fedc",
                                        "\nmaze.example:7337 " NEW "x\n"};
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        save(FILES[i]);
        assert_true(trusts("other.example", OLD));
        assert_false(trusts("maze.example", NEW));
        assert_mentions(problem.text, "line 2");
        confirm("maze.example", NEW);
        assert_pinned("maze.example", NEW);
    }
}

TEST(a_file_in_utf16_is_read_and_not_spoiled) {
    static const char LINE[] = "maze.example:7337 " NEW "\n";
    for (size_t is_big_endian = 0; is_big_endian < 2; is_big_endian++) {
        char wide[2 * (sizeof LINE - 1)] = {0};
        for (size_t i = 0; LINE[i]; i++)
            wide[2 * i + is_big_endian] = LINE[i];
        save_bytes(wide, sizeof wide);
        assert_true(trusts("another.example", OLD));
        assert_pinned("maze.example", NEW);
    }
}

TEST(a_fingerprint_is_taken_as_people_paste_it) {
    static const char *const GOOD[] = {
        (" sha256:" NEW "\r\n"),
        ("SHA256 Fingerprint=FE:DC:BA:98:76:54:32:10:FE:DC:BA:98:76:54:32:10:"
         "FE:DC:BA:98:76:54:32:10:FE:DC:BA:98:76:54:32:10"),
        "FEDCBA9876543210 FEDCBA9876543210\nFEDCBA9876543210 FEDCBA9876543210",
    };
    static const char *const BAD[] = {"", "signed", &NEW[1], (NEW "0"), ("g" NEW)};
    Fingerprint fingerprint;
    for (size_t i = 0; i < COUNT_OF(GOOD); i++) {
        assert_true(fingerprint_parse(GOOD[i], &fingerprint, &problem));
        assert_string_equal(fingerprint.text, NEW);
    }
    for (size_t i = 0; i < COUNT_OF(BAD); i++)
        assert_false(fingerprint_parse(BAD[i], &fingerprint, &problem));
}

TEST(only_loopback_goes_without_tls) {
    static const char *const PLAIN[] = {"localhost", "127.0.0.2", "::1", "::ffff:127.0.0.1"};
    static const char *const SECURE[] = {"127.example", "localhost.example", "192.0.2.1", "::2"};
    for (size_t i = 0; i < COUNT_OF(PLAIN); i++) {
        Address plain = address_of(PLAIN[i]), secure = address_of(SECURE[i]);
        assert_false(address_wants_tls(&plain));
        assert_true(address_wants_tls(&secure));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_of_version_1_is_read),
        cmocka_unit_test(a_line_counts_however_it_was_typed),
        cmocka_unit_test(a_damaged_line_stops_only_its_server_until_the_fingerprint_is_given),
        cmocka_unit_test(a_file_in_utf16_is_read_and_not_spoiled),
        cmocka_unit_test(a_fingerprint_is_taken_as_people_paste_it),
        cmocka_unit_test(only_loopback_goes_without_tls),
    };
    return cmocka_run_group_tests(tests, make_home, remove_home);
}
