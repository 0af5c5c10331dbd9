/* The base library's tables, each held against a plain array, and its random streams. */
#include <stdio.h>

#include "base/deadlines.h"
#include "base/hash_map.h"
#include "base/random.h"
#include "base/slots.h"
#include "tests/check.h"

enum { ITEMS = 200, CHANGES = 20000 };

static Random random_source;

static int open_random(void **state) {
    (void)state;
    random_open(&random_source, "hello", "layout");
    return 0;
}

static int close_random(void **state) {
    (void)state;
    random_close(&random_source);
    return 0;
}

/* The expected bytes are those of `openssl enc -chacha20` with the same key and nonce. */
TEST(a_stream_is_chacha20_keyed_by_the_seeds_hash) {
    uint8_t bytes[RANDOM_BLOCK_BYTES + 8];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = random_byte(&random_source);
    assert_memory_equal(bytes, "\x78\x11\x4c\x4f\x0e\x9d\xf2\xbc", 8);
    assert_memory_equal(bytes + RANDOM_BLOCK_BYTES, "\xf6\x59\x97\x6a\x5e\xe5\xc9\x10", 8);
}

/* Scaling a word to three quarters of its range, with no redraw, makes each third result twice as
 * likely as the others; taking a remainder does the same to the lowest third. */
TEST(ranges_are_unbiased) {
    uint32_t each_third = 0, lowest_third = 0;
    for (int i = 0; i < 30000; i++) {
        uint32_t number = random_below(&random_source, 3U << 30);
        each_third += number % 3 == 0;
        lowest_third += number < 1U << 30;
    }
    assert_in_range(each_third, 9600, 10400);
    assert_in_range(lowest_third, 9600, 10400);
}

static Millis last_expired;

static void note_expiry(void *owner) {
    const Deadline *deadline = owner;
    assert_true(deadline->due >= last_expired);
    last_expired = deadline->due;
}

TEST(deadlines_expire_in_order) {
    Deadlines heap = {0};
    Deadline items[ITEMS] = {0};
    for (int change = 0; change < CHANGES; change++) {
        Deadline *item = &items[random_below(&random_source, ITEMS)];
        item->expire = note_expiry;
        item->owner = item;
        if (random_below(&random_source, 3))
            deadlines_set(&heap, item, random_below(&random_source, 1000));
        else
            deadlines_cancel(&heap, item);

        Millis first = NEVER;
        for (size_t i = 0; i < ITEMS; i++)
            first = deadline_is_set(&items[i]) ? earliest(first, items[i].due) : first;
        assert_int_equal(deadlines_next(&heap), first);
    }
    deadlines_run(&heap, 500);
    assert_in_range(last_expired, 400, 500);
    assert_in_range(deadlines_next(&heap), 501, 600);
    deadlines_free(&heap);
}

TEST(a_stale_id_finds_nothing) {
    Slots slots = {0};
    int first, second;
    SlotId stale = slots_add(&slots, &first);
    slots_remove(&slots, stale);
    SlotId fresh = slots_add(&slots, &second);
    assert_int_equal(slots.length, 1);
    assert_null(slots_get(&slots, stale));
    assert_null(slots_get(&slots, 0));
    assert_ptr_equal(slots_get(&slots, fresh), &second);
    slots_free(&slots);
}

TEST(a_lookup_keeps_its_keys_through_removals) {
    HashMap lookup = {0};
    char keys[ITEMS][8];
    bool present[ITEMS] = {0};
    for (unsigned i = 0; i < ITEMS; i++)
        snprintf(keys[i], sizeof keys[i], "%u", i);
    for (int change = 0; change < CHANGES; change++) {
        uint32_t i = random_below(&random_source, ITEMS);
        assert_ptr_equal(hash_map_get(&lookup, keys[i]), present[i] ? &present[i] : NULL);
        if (present[i])
            hash_map_remove(&lookup, keys[i]);
        else
            hash_map_add(&lookup, keys[i], &present[i]);
        present[i] = !present[i];
    }
    hash_map_free(&lookup);
}

#define WITH_RANDOM(test) cmocka_unit_test_setup_teardown(test, open_random, close_random)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_RANDOM(a_stream_is_chacha20_keyed_by_the_seeds_hash),
        WITH_RANDOM(ranges_are_unbiased),
        WITH_RANDOM(deadlines_expire_in_order),
        WITH_RANDOM(a_lookup_keeps_its_keys_through_removals),
        cmocka_unit_test(a_stale_id_finds_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
