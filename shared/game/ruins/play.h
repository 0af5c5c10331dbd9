/* The rules of the ruins. They add strikes and the explorer's actions to those of co-op. See Mode.
 */
#pragma once

#include "game/coop.h"
#include "game/ruins/ruins.h"

enum { MOST_STRIKES = 3 };

/* An Input's `action` is one of these plus a number: a stone's colour, or a side's index. Their
 * values are part of the replay format. */
typedef enum { ACT_PRESS = 0, ACT_DIG = 8, ACT_LURE = 12, ACT_END = 16 } RuinsAction;

Verdict ruins_apply(Game *game, const Input *input);

static inline bool ruins_has_pick(const Game *game) {
    return game->quest.level && RUINS_LEVELS[game->quest.level - 1].rubble &&
           !game->journey.has_dug;
}

static inline bool ruins_has_bone(const Game *game) {
    return game->quest.level && RUINS_LEVELS[game->quest.level - 1].sleepers &&
           !game->journey.has_lured;
}
