/* The replay viewer for a game of any mode, and the download of a replay. */
#pragma once

#include "client/tui/screens/common/ui.h"

extern const Screen REPLAY_SCREEN;

/* Shows a replay that the caller owns. Closing it ends the program. */
void replay_open(Ui *ui, Playback *playback);

/* Must free the playback, or have it shown. `failure` is NULL if the replay verified. */
typedef void ReplayArrived(Ui *ui, Playback *playback, const char *name, const Problem *failure);

/* The playback follows the racer of this name, or else the winner. */
void replay_download(Ui *ui, const char *run, const char *name, ReplayArrived *on_arrived);

/* Downloads a run's replay, and then shows it. `name` is the racer to follow. */
void replay_watch(Ui *ui, const char *run, const char *name);

/* Call when the screen changes, so that a late replay does not open over another screen. */
void replay_cancel_download(void);
