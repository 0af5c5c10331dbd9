/* What a visitor may ask for in their session: a terminal, and then the game. libssh refuses all
 * else, such as a subsystem, X11 or an agent. */
#pragma once

#include <libssh/callbacks.h>

#include "server/ssh/channel.h"
#include "server/ssh/kiosk.h"

typedef struct {
    bool has_pty;
    KioskTerminal terminal;
    bool was_resized;
    bool wants_game;
    char words[64]; /* what came after the host in the ssh command, cut short */

    struct ssh_channel_callbacks_struct callbacks; /* for the session's channel */
} Requests;

void requests_init(Requests *requests);

/* The option that the words give the client. Its value is empty if there were none. */
typedef struct {
    const char *option;
    Token value;
} Destination;

/* Returns false, with a line for the visitor, if the game cannot start as they asked. */
bool requests_check(const Requests *requests, const Address *gateway, const char *name,
                    Destination *destination, Problem *problem);
