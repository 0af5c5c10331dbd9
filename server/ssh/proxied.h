/* Connections from a trusted proxy, which wait until a PROXY header says who the visitor is. */
#pragma once

#include <poll.h>

#include "base/duration.h"
#include "net/address.h"

enum { MOST_PROXIED = 64 };

typedef struct {
    int socket;
    Address address; /* the proxy's, until a header names someone */
    Millis due;
} Proxied;

typedef struct {
    Proxied all[MOST_PROXIED];
    size_t count;
} ProxiedList;

/* The list must have room. */
void proxied_add(ProxiedList *list, int socket, const Address *proxy);

/* Fills in one entry for each connection. */
void proxied_watch(const ProxiedList *list, struct pollfd *watched);

/* Takes out a connection that has spoken, or has been silent too long to have a header. It closes
 * those whose header is bad. Returns false if none is ready. */
bool proxied_take(ProxiedList *list, Proxied *ready);

void proxied_close_all(ProxiedList *list);
