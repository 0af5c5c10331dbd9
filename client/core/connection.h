/* A client's connection: dialling, `hello`, sending, heartbeats, reconnection and redirects. */
#pragma once

#include "client/core/client_state.h"

void client_connected(Client *client, Millis now);

/* Also for a dial that failed. `reason` is a few words, such as "connection refused". */
void client_disconnected(Client *client, const char *reason, Millis now);

/* For a dial that must not be made or used. The client tries another server, or fails if a redirect
 * named this one. */
void client_refuse_server(Client *client, const char *sentence, Millis now);

/* Call on a redirect, to send neither its request nor those after it to the next server. */
void client_drop_requests(Client *client);

/* Moves the next ping, so that many clients that came at once can spread theirs. */
void client_ping_after(Client *client, Millis delay);

/* Returns false, and sends nothing, unless the client is online. */
bool client_send(Client *client, const Message *message);

/* Both say goodbye and close. The caller still writes the output, and then ends the connection. */
void client_quit(Client *client);
void client_fail(Client *client, const char *sentence);

/* The rest is only for client.c. */

bool connection_is_logged_in(const Client *client);
void connection_trace(const Client *client, const char *arrow, const Message *message);

/* Unlike client_send, it sends the message in any state, and never again after a redirect. */
void connection_transmit(Client *client, const Message *message);

void connection_take_challenge(Client *client, const Challenge *challenge);

/* Returns false for a redirect that cannot be ours. */
bool connection_take_redirect(Client *client, const Redirect *redirect);

/* Pings, and reconnects when a ping gets no answer. Returns the next deadline. */
Millis connection_keep_alive(Client *client, Millis now);
