/* Posts news to the host's webhook, in order, from a thread of its own. */
#pragma once

#include "base/problem.h"
#include "server/core/server.h"

typedef struct Webhook Webhook;

typedef struct {
    const char *url;
    const char *site; /* the web's address, which ends in a slash; or empty */
    uint32_t timeout_s;
} WebhookTarget;

/* Says what to install, if the server was built without libcurl. */
bool webhook_is_built(Problem *problem);

/* Returns NULL in such a server. `log` is called on any thread. Its lines never have the URL. */
Webhook *webhook_new(void (*log)(LogLevel level, const char *line));

/* Copies what it needs, and never waits. */
void webhook_post(Webhook *webhook, const WebhookTarget *target, const News *news);

/* Gives the posts that are left two seconds. */
void webhook_free(Webhook *webhook);
