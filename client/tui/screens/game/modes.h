/* The table of modes: a row for each choice of a room's Mode setting. A new mode or quest adds its
 * screens to this folder, and a row to the table. */
#pragma once

#include "client/tui/screens/common/screen.h"

/* The groups of room settings that mean nothing in some modes. */
enum {
    SETTINGS_CUSTOM = 1,
    SETTINGS_RIVALS = 2,
    SETTINGS_MATCH = 4,
    SETTINGS_BOARD = 8,
    SETTINGS_SHAPE = 16,
    SETTINGS_SEED = 32,
    SETTINGS_PRESET = 64,
    SETTINGS_LEVEL = 128 /* Only a mode with levels has this group. */
};

typedef struct {
    const Mode *mode;
    const GameScreens *screens;
    const char *name;
    const char *prefix; /* It goes before a maze's size. */
    const char *about;
    bool show_explorer, daily, average; /* These tell the row from others of the same mode. */
    unsigned hidden_settings;
    const char *maze_name;  /* If it is not NULL, it replaces the preset's name. */
    const char *warning;    /* If it is not NULL, the countdown shows it to a player. */
    const char *alone_note; /* If it is not NULL, it replaces the room's invitation. */
} ModeRow;

/* The table ends with a row of zeroes. */
extern const ModeRow MODE_ROWS[];

const ModeRow *mode_row(const SettingsPatch *settings);

/* Returns the row of the game that this message begins, or NULL if it begins none. */
const ModeRow *mode_begun_by(const Message *message, const RoomInfo *room);

const GameScreens *mode_screens(ModeId mode);

/* Fills in the patch for the next row down (1) or up (-1) that the people in the room fit. */
void mode_step(const RoomInfo *room, int step, SettingsPatch *patch);

/* Whether we have the seat in a room that is set to a mode for one player. */
bool mode_is_played_alone(const Client *client);
