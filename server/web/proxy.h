/* Who a request really comes from. Only a trusted proxy's headers are believed. */
#pragma once

#include "server/web/config.h"
#include "server/web/request.h"

typedef struct {
    Address address;
    bool used_https;
} Visitor;

bool proxy_is_trusted(const WebConfig *config, const Address *address);

/* `from` is the other end of the connection. */
Visitor proxy_find_visitor(const WebConfig *config, const Address *from,
                           const HttpRequest *request);

/* Whether the request comes from one of this server's own pages, or from no page at all. */
bool proxy_is_same_origin(const WebConfig *config, const HttpRequest *request);
