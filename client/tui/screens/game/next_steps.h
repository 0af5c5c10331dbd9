/* What the results of `mazerace play` add: a medal, and after a win something harder to try. */
#pragma once

#include "client/tui/screens/common/ui.h"

#define CLAIM_NEXT_STEPS (CLAIM(ACTION_NEXT_BOT) | CLAIM(ACTION_NEXT_PRESET))

/* These cut their rows off the top of `area`. They draw nothing on another's server. */
void next_steps_draw_medal(const Ui *ui, Rect *area);
void next_steps_draw_offers(const Ui *ui, Rect *area);

/* Starts what the action stands for, if that is on offer. */
void next_steps_act(Ui *ui, Action action);

/* Call with each message. It starts the race once the next bot has its seat. */
void next_steps_take(Ui *ui, const Message *message);
