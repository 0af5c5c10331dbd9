/* Takes the place of the whole folder in a build without the web's libraries. */
#include "server/web/web.h"

bool web_is_built(Problem *problem) {
    return problem_set(problem,
                       "--http needs libmicrohttpd, wslay and libqrencode, and this server was "
                       "built without them. Install them (on Debian, libmicrohttpd-dev, "
                       "libwslay-dev and libqrencode-dev), and build again with -DMAZERACE_WEB=ON");
}

bool web_open(Web **opened, Pump *pump, const Address *address, const WebConfig *config,
              Address *shown, Problem *problem) {
    (void)pump, (void)address, (void)config, (void)shown;
    *opened = NULL;
    return web_is_built(problem);
}

void web_reconfigure(Web *web, const WebConfig *config) {
    (void)web, (void)config;
}

uint32_t web_draw_qr(const char *text, Buffer *modules) {
    (void)text, (void)modules;
    return 0;
}

void web_stop(Web *web) {
    (void)web;
}

void web_free(Web *web) {
    (void)web;
}
