#include "server/core/room/modes/modes.h"

#include "server/core/room/modes/coop.h"
#include "server/core/room/modes/race.h"
#include "server/core/room/modes/solo.h"

const Presenter *const PRESENTERS[MODE_COUNT] = {
    [MODE_RACE] = &RACE_PRESENTER,
    [MODE_COOP] = &COOP_PRESENTER,
    [MODE_SOLO] = &SOLO_PRESENTER,
    [MODE_RUINS] = &COOP_PRESENTER,
};
