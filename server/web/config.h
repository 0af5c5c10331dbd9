/* The settings of the web server. docs/reference/web-api.md says which limits follow from them. */
#pragma once

#include "server/io/pump.h"

typedef struct {
    uint32_t max_connections;
    uint32_t most_lingering; /* further connections, held only to tell them why they are refused */
    size_t max_output, max_total_output;
    Limits limits; /* the core's; the limits for an address and the hello timeout apply here too */
    bool keeps_records;
    bool allows_play;
    const char *trusted_proxies; /* borrowed, as is the next; see address_list_has */
    const char *public_url;      /* empty, or ends in a slash */
    const char *password;        /* borrowed; empty for none */
    Token secret;                /* Cookies derive from it. */
    Date last_backup_at_start;   /* 0 for none */
    const char *version;
    const char *join_line, *ssh_line; /* borrowed, and read afresh for each request */
} WebConfig;

/* The time allowed for sending a request, for waiting in a queue, and between pings. */
static inline Millis web_request_timeout_ms(const WebConfig *config) {
    return (Millis)config->limits.hello_timeout_s * 1000;
}

/* The time allowed for making a response, and for reading none of it. */
static inline Millis web_response_timeout_ms(const WebConfig *config) {
    return 3 * web_request_timeout_ms(config);
}
