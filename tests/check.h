/* cmocka, with the headers it needs first and a few more assertions. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_mentions(text, part)                             \
    do {                                                        \
        if (!strstr(text, part))                                \
            fail_msg("'%s' does not mention '%s'", text, part); \
    } while (0)
