/* Connects to a server, asks for something, and disconnects. */
#pragma once

#include "client/io/link.h"

typedef struct {
    Address address;
    bool on_own_server; /* Ask the server of `mazerace play`, and ignore `address`. */
    const char *name;   /* Sign in under this name, if this machine has it. May be NULL. */
    bool claims_name;   /* if this machine does not have it, and it is free */
    const char *admin_token_file; /* may be NULL */
    /* If it is not NULL, it is called after the login, and may replace `message` and `answer`. */
    bool (*begin)(void *owner, Client *client, Problem *problem);
    /* For requests that leave something with the server for a later one. If it is not NULL, it is
     * called on a redirect, and the request that it follows up with replaces the redirected one. */
    bool (*begin_again)(void *owner, Client *client, Problem *problem);
    Message message;
    MessageType answer;
    /* Gets each answer. It may ask for more with request_follow_up; otherwise we disconnect. To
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
