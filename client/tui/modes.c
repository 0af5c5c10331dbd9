#include "client/tui/modes.h"

static const char ABOUT_COOP[] = "In co-op, one explores in words while the other reads the map.";

const WayToPlay WAYS[WAY_COUNT] = {
    {MODE_RACE, "race", "",
     "Also co-op for two and, if you are alone, time trials and the daily maze."},
    {MODE_COOP, "co-op", "co-op ", ABOUT_COOP},
    {MODE_COOP, "co-op, explorer shown", "co-op ", ABOUT_COOP},
    {MODE_SOLO, "solo time trial", "solo ",
     "You against the clock. A preset gives a fresh maze each time, and a seed the same one, with "
     "ghosts."},
    {MODE_SOLO, "daily maze", "daily ",
     "One maze for everyone, new at 00:00 UTC. Only your first attempt is ranked, even if you give "
     "it up."},
};

Way way_of(const SettingsPatch *settings) {
    if (settings_are_coop(settings))
        return settings->show_explorer.value ? WAY_EASY_COOP : WAY_COOP;
    if (settings_describe_mode(settings, MODE_SOLO))
        return settings->daily.value ? WAY_DAILY : WAY_TRIAL;
    return WAY_RACE;
}

void way_step(const RoomInfo *room, int way, SettingsPatch *patch) {
    int next = (int)way_of(&room->settings);
    do
        next = (next + WAY_COUNT + way) % WAY_COUNT;
    while ((WAYS[next].mode == MODE_SOLO && room->seats_count > 1) ||
           (next == WAY_DAILY && room->spectators > 0));
    patch->mode = MODES[WAYS[next].mode].name;
    patch->show_explorer = some(next == WAY_EASY_COOP);
    patch->daily = some(next == WAY_DAILY);
}

const char *settings_why_unranked(const SettingsPatch *settings) {
    if (settings->show_explorer.value)
        return "Unranked: the navigator sees the explorer.";
    return settings->fog.value ? "Unranked: spectators see through the fog."
                               : "Unranked: spectators see the map.";
}
