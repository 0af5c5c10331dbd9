/* The ways to play that a room's Mode row offers. Each is a mode, perhaps with one more setting. */
#pragma once

#include "protocol/messages.h"

typedef enum { WAY_RACE, WAY_COOP, WAY_EASY_COOP, WAY_TRIAL, WAY_DAILY, WAY_COUNT } Way;

typedef struct {
    ModeId mode;
    const char *name;
    const char *prefix; /* before a maze's size */
    const char *about;
} WayToPlay;

extern const WayToPlay WAYS[WAY_COUNT];

Way way_of(const SettingsPatch *settings);

/* As a SettingRow's `step`. It passes over those that the room has too many people for. */
void way_step(const RoomInfo *room, int way, SettingsPatch *patch);

static inline bool settings_are_coop(const SettingsPatch *settings) {
    return settings_describe_mode(settings, MODE_COOP);
}

/* A sentence, for settings that are unranked. */
const char *settings_why_unranked(const SettingsPatch *settings);
