/* The replay viewer for a game of any mode, and the download of a replay. */
#pragma once

#include "client/tui/screens/common/ui.h"

extern const Screen REPLAY_SCREEN;

/* Shows a replay that the caller owns. Closing it ends the program. */
void replay_open(Ui *ui, Playback *playback);

/* Downloads a run's replay, and then shows it. `name` is the racer to follow. */
void replay_watch(Ui *ui, const char *run, const char *name);

/* Call when the screen changes, so that a late replay does not open over another screen. */
void replay_cancel_download(void);
