/* The header of the PROXY protocol, versions 1 and 2, in which a TCP proxy says who is calling. */
#pragma once

#include "net/address.h"

enum { PROXY_HEADER_MAX_BYTES = 2048 };

typedef enum { HEADER_PARTIAL, HEADER_WHOLE, HEADER_ABSENT, HEADER_BAD } HeaderStatus;

typedef struct {
    size_t size;
    Address source; /* Its host is empty if the proxy names nobody, as in a health check. */
} ProxyHeader;

/* `bytes` is the start of a connection. Its first byte tells whether there is a header, as neither
 * TLS nor a message starts like one. Fills in `header` only for HEADER_WHOLE. */
HeaderStatus proxy_header_parse(const uint8_t *bytes, size_t length, ProxyHeader *header);
