/* A room's settings as rows on the screen: how each reads, and what changing it asks for. */
#pragma once

#include "client/tui/modes.h"

typedef struct {
    char text[160];
} SettingText;

typedef struct {
    const char *label;
    const char *about; /* NULL for that of the way to play */
    SettingText (*show)(const RoomInfo *room);
    /* Fills in the patch for the next value up (1) or down (-1). NULL where it is only typed. */
    void (*step)(const RoomInfo *room, int way, SettingsPatch *patch);
    /* The patch may point to `text`. NULL where the value is only stepped. */
    bool (*read)(const char *text, SettingsPatch *patch, Problem *problem);
    const char *question;
    unsigned hidden_in; /* a bit for each way to play that it means nothing in */
} SettingRow;

extern const SettingRow SETTING_ROWS[];
extern const uint32_t SETTING_ROW_COUNT;

static inline bool setting_applies(uint32_t row, const RoomInfo *room) {
    return !(SETTING_ROWS[row].hidden_in >> way_of(&room->settings) & 1);
}

/* Such as "14x11 backtracker, fog 4". */
SettingText settings_in_brief(const SettingsPatch *settings);

/* Empty unless the fog is so narrow that ping could slow a racer. */
SettingText settings_fog_warning(const SettingsPatch *settings);
