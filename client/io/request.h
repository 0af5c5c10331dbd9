/* A short visit to a server, to ask for something and leave. */
#pragma once

#include "client/io/link.h"

typedef struct {
    Address address;
    bool on_own_server;           /* that of `mazerace play`; `address` is then ignored */
    const char *name;             /* signed in under if this machine has it; may be NULL */
    const char *admin_token_file; /* may be NULL */
    /* May be NULL. Asks the first thing, once the server has said hello, in the place of these: */
    bool (*begin)(void *owner, Client *client, Problem *problem);
    Message message;
    MessageType answer;
    /* Gets each answer. It may ask for more with request_follow_up; otherwise the visit ends. To
     * fail, it returns false. */
    bool (*on_answer)(void *owner, Client *client, Message *answer, Problem *problem);
    void *owner;
} Request;

/* Runs a loop of its own. A refusal by the server is a failure, with the server's sentence. */
bool request_run(const Request *request, Problem *problem);

/* Sends a further request from inside `on_answer`, after a pause if the server's rate needs one.
 * What it points to must last until its answer has come. */
void request_follow_up(Client *client, const Message *message);

/* The same for a request with another kind of answer. */
void request_follow_up_for(Client *client, const Message *message, MessageType answer);
