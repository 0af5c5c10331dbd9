/* Moves a visitor's output to a socket that libwebsockets holds, and ends that socket. */
#pragma once

#include "server/web/state.h"

enum { FRAME_BYTES = 32 * 1024 };

/* Sends from its outbox, as soon as the socket can take more. Never call it from a callback of
 * libwebsockets. */
void sending_go_on(Visitor *visitor);

/* Makes the socket fail, so that it is closed in a later turn. With `discards`, what the kernel
 * still holds for it is not sent. */
void sending_cut(Visitor *visitor, bool discards);

/* For when libwebsockets says that a WebSocket can take a frame. Returns false if it has failed. */
bool sending_on_writable(Visitor *visitor);

/* A short response that goes at once, from a callback which then hangs up. */
void sending_last_words(Visitor *visitor, const Buffer *words);
