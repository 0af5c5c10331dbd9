/* Medals, and the order in which `play` offers the presets. */
#include "client/core/ladder.h"
#include "tests/check.h"

TEST(a_medal_is_earned_up_to_its_time_and_not_after) {
    const uint32_t par_ms = 3440, slowest[MEDAL_COUNT] = {0, 18200, 11320, 7880};
    assert_int_equal(medal_for(par_ms, par_ms), MEDAL_GOLD);
    for (Medal medal = MEDAL_BRONZE; medal <= MEDAL_GOLD; medal++) {
        assert_int_equal(medal_time_ms(medal, par_ms), slowest[medal]);
        assert_int_equal(medal_for(slowest[medal], par_ms), medal);
        assert_int_equal(medal_for(slowest[medal] + 1, par_ms), medal - 1);
    }
}

TEST(the_offers_lead_through_every_preset_and_then_end) {
    size_t offered = 0;
    for (const Preset *preset = preset_after(0); preset; preset = preset_after(preset->route_min)) {
        assert_ptr_equal(preset_after(preset->route_min), preset_after(preset->route_max));
        offered++;
    }
    assert_int_equal(offered, PRESET_COUNT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_medal_is_earned_up_to_its_time_and_not_after),
        cmocka_unit_test(the_offers_lead_through_every_preset_and_then_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
