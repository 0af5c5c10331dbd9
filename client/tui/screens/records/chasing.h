/* Starting a chase: downloading the run, and opening a time trial for it. */
#pragma once

#include "client/tui/screens/common/ui.h"

/* Tells the player why the chase cannot begin. */
typedef void ChaseRefused(Ui *ui, const char *sentence);

/* Races the ghost of the racer of this name, or of the winner if `name` is empty. */
void chasing_begin(Ui *ui, const char *run, const char *name, ChaseRefused *on_refused);

/* Call with each message. */
void chasing_take(Ui *ui, const Message *message);
