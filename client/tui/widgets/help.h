/* The help overlay, which shows the keys as they are bound. */
#pragma once

#include "client/core/steering.h"
#include "client/tui/widgets/bars.h"

typedef struct {
    const Hint *keys;
    size_t count;
    const char *about;
    const char *more; /* NULL gives an explanation of the controls. */
    ActionSet claims; /* These actions take their keys away from the other rows. */
} Help;

typedef struct {
    const Keymap *keymap;
    Controls controls;
    bool has_settings_file;
    bool open;
    int page;
    int pages; /* as last drawn */
} HelpView;

/* A NULL `help` gives the general help on racing. The overlay replaces the hints with its own. */
void help_draw(HelpView *view, const Help *help, Rect screen, Hints *hints);
