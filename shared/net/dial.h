/* Reaching a server by name: resolve it, then try each of its addresses in turn. */
#pragma once

#include "net/address.h"
#include "net/conn.h"

typedef struct Dial Dial;

/* Called once, never from inside dial_start, and then the Dial is gone. Either `conn` is open and
 * needs conn_set_events at once, or it is NULL and `status` is a libuv error. */
typedef void DialCallback(void *owner, Conn *conn, int status);

Dial *dial_start(uv_loop_t *loop, const Address *address, DialCallback *callback, void *owner);

/* Offers the server a ticket, which is borrowed while the Dial lasts. Call it at once. */
void dial_resume(Dial *dial, TlsTicket *ticket);

/* The callback will not be called. */
void dial_cancel(Dial *dial);
