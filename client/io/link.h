/* Drives one client core from a libuv loop: dials when it asks, carries its bytes, wakes it. */
#pragma once

#include <uv.h>

#include "client/core/client.h"
#include "net/address.h"

typedef struct Link Link;

/* Called whenever the client may have changed. It may send, and may close the link. */
typedef void LinkCallback(void *owner);

/* Borrows the client until link_close. The callback is not called from inside link_open. */
Link *link_open(uv_loop_t *loop, const Address *address, Client *client, LinkCallback *on_change,
                void *owner);

/* The same, to the server that `other` is on now. The one that it first dialled may be gone. */
Link *link_open_beside(const Link *other, Client *client, LinkCallback *on_change, void *owner);

/* Call after using the client outside the callback, to tick it and send its output. */
void link_service(Link *link);

/* For an owner with timers of its own, which must call link_service by `due`. Call it at once after
 * opening. */
typedef void LinkTimer(void *owner, Millis due);
void link_use_timer(Link *link, LinkTimer *set_timer);

/* Says goodbye if the client has not, and frees the link once that has been sent. */
void link_close(Link *link);

/* Says why a closed client failed, and what to try. Returns false when it had simply quit. */
bool link_failure(const Link *link, Problem *problem);

/* The address and fingerprint to put in a join line for this client's server. */
Address link_address_to_share(const Client *client, const Address *dialled);

/* The line that reaches this client's server by ssh. It is empty if the server has no gateway. */
JoinLine link_ssh_line(const Client *client, const Address *dialled, const char *name,
                       const char *code);

/* How another key uses a link code. */
typedef struct {
    struct {
        const char *heading;
        JoinLine command;
    } ways[2];
    size_t count;
    char warning[96];
} LinkInstructions;

LinkInstructions link_instructions(const Client *client, const Address *dialled,
                                   const LinkCode *link);

/* The request points into `dialled`. */
Message link_ask_for_web_link(const Address *dialled);
