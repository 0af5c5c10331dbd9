/* The web scoreboard's server. A build without the web's libraries has absent.c behind this. */
#pragma once

#include "server/web/config.h"

typedef struct Web Web;

bool web_is_built(Problem *problem);

/* Whether or not it succeeds, call web_stop after pump_stop, and web_free once the loop has ended.
 * Those two and web_reconfigure do nothing with NULL. `*shown` is the address to give browsers. */
bool web_open(Web **opened, Pump *pump, const Address *address, const WebConfig *config,
              Address *shown, Problem *problem);
void web_reconfigure(Web *web, const WebConfig *config);

/* As `draw_qr` in WebPlay. */
uint32_t web_draw_qr(const char *text, Buffer *modules);

/* Gives the last responses a moment to leave, and then closes all its handles. */
void web_stop(Web *web);
void web_free(Web *web);
