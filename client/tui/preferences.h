/* The player's settings file: $XDG_CONFIG_HOME/mazerace/settings.ini. It is only ever read. */
#pragma once

#include "base/name.h"
#include "client/core/steering.h"
#include "client/core/trial_run.h"
#include "client/tui/terminal/keys.h"

typedef struct {
    char name[NAME_SIZE]; /* or else the login; empty if that is not fit to be a name */
    Controls controls;
    GhostKind ghost;
    Keymap keymap;
} Preferences;

/* No file gives the defaults. A problem names the file and the line. */
bool preferences_load(Preferences *preferences, const char *path, Problem *problem);

bool controls_named(const char *name, Controls *controls, Problem *problem);
bool ghost_named(const char *name, GhostKind *ghost, Problem *problem);
