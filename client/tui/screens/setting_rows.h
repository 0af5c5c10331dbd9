/* A room's settings as rows on the screen: how each reads, and what changing it asks for. */
#pragma once

#include "client/tui/screens/game/modes.h"

typedef struct {
    const char *label;
    const char *about; /* NULL gives the mode's own description. */
    Text (*show)(const RoomInfo *room);
    /* Fills in the patch for the next value up (1) or down (-1). NULL where it is only typed. */
    void (*step)(const RoomInfo *room, int delta, SettingsPatch *patch);
    /* The patch may point to `text`. NULL where the value is only stepped. */
    bool (*read)(const char *text, SettingsPatch *patch, Problem *problem);
    const char *question;
    unsigned group; /* A mode can hide the rows of a group. */
} SettingRow;

extern const SettingRow SETTING_ROWS[];
extern const uint32_t SETTING_ROW_COUNT;

static inline bool setting_applies(uint32_t row, const RoomInfo *room) {
    return !(SETTING_ROWS[row].group & mode_row(&room->settings)->hidden_settings);
}

/* Returns a summary such as "14x11 backtracker, fog 4". */
Text settings_in_brief(const SettingsPatch *settings);

/* The text is empty unless the fog is so narrow that ping could slow a racer. */
Text settings_fog_warning(const SettingsPatch *settings);
