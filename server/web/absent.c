/* Takes the place of the whole folder in a build without libwebsockets. */
#include "server/web/web.h"

bool web_is_built(Problem *problem) {
    return problem_set(problem,
                       "--http needs libwebsockets, and this server was built without it. Install "
                       "it (on Debian, libwebsockets-dev), and build again with -DMAZERACE_WEB=ON");
}

bool web_open(Web **web, Pump *pump, const Address *address, const WebConfig *config,
              Address *shown, Problem *problem) {
    (void)pump, (void)address, (void)config, (void)shown;
    *web = NULL;
    return web_is_built(problem);
}

void web_reconfigure(Web *web, const WebConfig *config) {
    (void)web, (void)config;
}

void web_stop(Web *web) {
    (void)web;
}

void web_free(Web *web) {
    (void)web;
}
