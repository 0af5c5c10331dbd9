/* The screens of a time trial. */
#pragma once

#include "client/tui/screens/common/ui.h"
#include "client/tui/widgets/splits.h"

extern const Screen TRIAL_SCREEN, TRIAL_RESULTS_SCREEN;
extern const Help TRIAL_HELP;

/* These describe the run that is under way or has just ended. */
BoardKind trial_kind(void);
SplitTable trial_splits(const Ui *ui);

/* The old run stays on the screen until the new one begins. */
void trial_restart(Ui *ui);

/* The same for the restart key, which restarts only once while it is held down. */
void trial_press_restart(Ui *ui);

DrawReplay trial_draw_replay;
