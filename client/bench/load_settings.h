/* The rooms and mazes that the load asks for. */
#pragma once

#include "client/bench/load.h"
#include "game/settings.h"

/* Each room's first race has another length, so that races end evenly from the start. */
SettingsPatch load_settings_first(const LoadPlan *plan, uint32_t room);

/* Every later one takes about a minute. */
SettingsPatch load_settings_usual(const LoadPlan *plan);
