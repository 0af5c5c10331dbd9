/* A room's settings as rows on the screen: how each reads, and what changing it asks for. */
#pragma once

#include "client/tui/screens/game/modes.h"

typedef struct {
    const char *label;
    const char *about; /* NULL gives the mode's own description. */
    Text (*show)(const RoomInfo *room);
    /* If these are NULL, the value is stepped through `values`, and typed as a whole number. */
    void (*step)(const RoomInfo *room, int delta, SettingsPatch *patch);
    bool (*read)(const char *text, SettingsPatch *patch, Problem *problem);
    const char *question;   /* It is NULL if the value cannot be typed. */
    unsigned group;         /* A mode can hide the rows of a group. */
    size_t number;          /* For a number, this is its offset in SettingsPatch. */
    const uint32_t *values; /* They ascend to UINT32_MAX. NULL makes the number a switch. */
} SettingRow;

extern const SettingRow SETTING_ROWS[];
extern const uint32_t SETTING_ROW_COUNT;

static inline bool setting_applies(uint32_t row, const RoomInfo *room) {
    const ModeRow *mode = mode_row(&room->settings);
    unsigned hidden = mode->hidden_settings | (mode->mode->has_levels ? 0 : SETTINGS_LEVEL);
    return !(SETTING_ROWS[row].group & hidden);
}

/* Fills in the next value up (1) or down (-1). The row must have a `step` or a `number`. */
void setting_step(const SettingRow *row, const RoomInfo *room, int delta, SettingsPatch *patch);

/* The patch may point to `text`. */
bool setting_read(const SettingRow *row, const char *text, SettingsPatch *patch, Problem *problem);

/* Returns 0 unless the settings are for the ruins. */
uint32_t settings_ruins_level(const SettingsPatch *settings);

/* Returns a summary such as "14x11 backtracker, fog 4". */
Text settings_in_brief(const SettingsPatch *settings);

/* The text is empty unless the fog is so narrow that ping could slow a racer. */
Text settings_fog_warning(const SettingsPatch *settings);
