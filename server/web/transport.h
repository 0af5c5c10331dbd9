/* libwebsockets, which reads the requests and speaks WebSocket. No other file includes it. */
#pragma once

#include "server/web/state.h"

bool transport_open(Web *web, Problem *problem);

/* Takes over the descriptor, which may be -1, and what the door has read from it. The visitor may
 * be freed by the time this returns. */
void transport_adopt(Visitor *visitor, int descriptor);

/* Sends from its outbox, as soon as the socket can take more. Never call it from a callback of
 * libwebsockets. */
void transport_go_on(Visitor *visitor);

/* Makes the socket fail, so that it is closed in a later turn. With `discards`, what the kernel
 * still holds for it is not sent. */
void transport_cut(Visitor *visitor, bool discards);

/* Call it once no visitor is left, and again when the loop has ended. */
void transport_close(Web *web);
