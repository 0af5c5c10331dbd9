/* Takes the place of the whole folder in a build without libcurl. */
#include "server/webhook/webhook.h"

bool webhook_is_built(Problem *problem) {
    return problem_set(problem, "--webhook needs libcurl, and this server was built without it. "
                                "Install it (on Debian, libcurl4-openssl-dev), and build again "
                                "with -DMAZERACE_WEBHOOK=ON");
}

Webhook *webhook_new(void (*log)(LogLevel level, const char *line)) {
    (void)log;
    return NULL;
}

void webhook_post(Webhook *webhook, const WebhookTarget *target, const News *news) {
    (void)webhook, (void)target, (void)news;
}

void webhook_free(Webhook *webhook) {
    (void)webhook;
}
