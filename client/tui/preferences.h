/* The player's settings file: $XDG_CONFIG_HOME/mazerace/settings.ini. It is only ever read. */
#pragma once

#include "base/name.h"
#include "client/core/steering.h"
#include "client/tui/keys.h"

typedef struct {
    char name[NAME_SIZE]; /* empty when not set */
    Controls controls;
    Keymap keymap;
} Preferences;

typedef struct {
    char text[4096];
} PreferencesPath;

PreferencesPath preferences_path(void);

/* No file gives the defaults. A problem names the file and the line. */
bool preferences_load(Preferences *preferences, const char *path, Problem *problem);

bool controls_named(const char *name, Controls *controls, Problem *problem);
