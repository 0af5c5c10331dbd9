/* The player's settings file: $XDG_CONFIG_HOME/mazerace/settings.ini. It is only ever read. */
#pragma once

#include "base/name.h"
#include "client/core/steering.h"
#include "client/core/trial_run.h"
#include "client/tui/terminal/keys.h"
#include "client/tui/widgets/maze_view.h"

typedef struct {
    char name[NAME_SIZE]; /* The default is the login, or empty if that is no valid name. */
    Controls controls;
    GhostKind ghost;
    Zoom zoom;
    Keymap keymap;
} Preferences;

/* Reads nothing, and so has no name. */
Preferences preferences_default(void);

/* No file gives the defaults. A problem names the file and the line. */
bool preferences_load(Preferences *preferences, const char *path, Problem *problem);

bool preferences_read_controls(Preferences *preferences, const char *name, Problem *problem);
bool preferences_read_zoom(Preferences *preferences, const char *name, Problem *problem);
bool preferences_read_ghost(Preferences *preferences, const char *name, Problem *problem);
