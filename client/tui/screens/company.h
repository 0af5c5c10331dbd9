/* The lobby's company: who is online, and their chat. */
#pragma once

#include "client/tui/screens/common/ui.h"

/* Call with each message. */
void company_take(Ui *ui, Message *message);

/* Whether the server has these at all. An older one does not. */
bool company_is_offered(void);

/* Draws on rows cut off the bottom of `area`. It takes the `spare` rows if it can use them, and a
 * few even if none are spare. */
void company_draw(const Ui *ui, Rect *area, int spare);

/* Asks for a line of chat, and sends it. */
void company_chat(Ui *ui);

void company_free(void);
