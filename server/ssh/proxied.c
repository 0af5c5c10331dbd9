#include "server/ssh/proxied.h"

#include <sys/socket.h>
#include <unistd.h>

#include "net/loop.h"
#include "net/proxy_header.h"

/* An ssh client that comes directly may wait for the server to speak first. */
enum { HEADER_WITHIN_MS = 2000 };

void proxied_add(ProxiedList *list, int socket, const Address *proxy) {
    list->all[list->count++] = (Proxied){socket, *proxy, loop_now() + HEADER_WITHIN_MS};
}

void proxied_watch(const ProxiedList *list, struct pollfd *watched) {
    for (size_t i = 0; i < list->count; i++)
        watched[i] = (struct pollfd){list->all[i].socket, POLLIN};
}

/* A proxy sends its header in one piece, so a part of one is bad too. */
static bool read_header(Proxied *proxied, uint8_t *start, size_t length) {
    ProxyHeader header;
    HeaderStatus status = proxy_header_parse(start, length, &header);
    if (status != HEADER_WHOLE)
        return status == HEADER_ABSENT;
    if (header.source.host[0])
        proxied->address = header.source;
    return recv(proxied->socket, start, header.size, 0) == (ssize_t)header.size;
}

bool proxied_take(ProxiedList *list, Proxied *ready) {
    for (size_t i = list->count; i-- > 0;) {
        uint8_t start[PROXY_HEADER_MAX_BYTES];
        *ready = list->all[i];
        ssize_t length = recv(ready->socket, start, sizeof start, MSG_PEEK | MSG_DONTWAIT);
        if (length < 0 && loop_now() < ready->due)
            continue;
        list->all[i] = list->all[--list->count];
        if (length < 0 || (length > 0 && read_header(ready, start, (size_t)length)))
            return true;
        close(ready->socket);
    }
    return false;
}

void proxied_close_all(ProxiedList *list) {
    while (list->count > 0)
        close(list->all[--list->count].socket);
}
