/* Every mode of game. The rules of a race and a time trial are in race.c, co-op's in coop.c, and
 * the ruins' in ruins/play.c. */
#include "base/text.h"
#include "game/coop.h"
#include "game/race.h"
#include "game/ruins/play.h"

const Mode MODES[MODE_COUNT] = {
    {"race", MODE_RACE, 1, MAX_RACERS, .size_in_words = "a race is for up to 64 players",
     .time_limit_factor = 1, .apply = race_apply, .sight = race_sight},
    {"coop", MODE_COOP, ROLE_COUNT, ROLE_COUNT, .size_in_words = "co-op is for 2 players",
     .has_roles = true, .pauses = true, .time_limit_factor = 6, .make_quest = quest_make,
     .apply = coop_apply, .sight = coop_sight},
    {"solo", MODE_SOLO, 1, 1, .size_in_words = "a time trial is for one player", .is_trial = true,
     .time_limit_factor = 1, .apply = solo_apply, .sight = race_sight},
    {"ruins", MODE_RUINS, ROLE_COUNT, ROLE_COUNT, .size_in_words = "co-op is for 2 players",
     .has_roles = true, .pauses = true, .time_limit_factor = 6, .edition = 1, .has_levels = true,
     .make_quest = ruins_make, .apply = ruins_apply, .sight = coop_sight},
};

const Mode *mode_named(const char *name, Problem *problem) {
    int index = TEXT_CHOOSE("mode", name, MODES, problem);
    return index < 0 ? NULL : &MODES[index];
}
