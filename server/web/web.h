/* The web scoreboard's server, on the game's own loop. A build without libwebsockets has absent.c
 * behind this. */
#pragma once

#include "server/io/pump.h"

enum { DEFAULT_WEB_PORT = 8080 };

typedef struct Web Web;

typedef struct {
    uint32_t max_connections;
    uint32_t most_lingering; /* beside them, while they are told why they are refused */
    uint32_t descriptors;    /* that the whole process may come to hold */
    size_t max_output, max_total_output;
    Limits limits; /* the core's, of which those for an address and for hello apply here too */
    bool keeps_records;
    const char *version;
    const char *join_line; /* borrowed, and read afresh for each request */
    void (*log)(LogLevel level, const char *line);
} WebConfig;

bool web_is_built(Problem *problem);

/* Whether or not it succeeds, call web_stop after pump_stop, and web_free once the loop has ended.
 * Those two and web_reconfigure do nothing with NULL. `*shown` is the address to give browsers. */
bool web_open(Web **web, Pump *pump, const Address *address, const WebConfig *config,
              Address *shown, Problem *problem);
void web_reconfigure(Web *web, const WebConfig *config);

/* Gives last words a moment to leave, and then closes all its handles. */
void web_stop(Web *web);
void web_free(Web *web);
