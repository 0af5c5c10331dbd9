/* Runs libwebsockets on the loop, and turns its events into requests. */
#pragma once

#include "server/web/state.h"

bool transport_open(Web *web, Problem *problem);

/* Takes over the descriptor, which may be -1, and what the door has read from it. The visitor may
 * be freed by the time this returns. */
void transport_adopt(Visitor *visitor, int descriptor);

/* Call it once no visitor is left, and again when the loop has ended. */
void transport_close(Web *web);
