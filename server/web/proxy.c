#include "server/web/proxy.h"

#include <string.h>
#include <strings.h>

#include "base/text.h"

bool proxy_is_trusted(const WebConfig *config, const Address *address) {
    return address_list_has(config->trusted_proxies, address->host);
}

/* Copies the last item of the first `*length` bytes of a list, and shortens the list by it. */
static void take_last(const char *list, size_t *length, char *item, size_t size) {
    size_t end = *length, start;
    while (end > 0 && strchr(", ", list[end - 1]))
        end--;
    for (start = end; start > 0 && !strchr(", ", list[start - 1]);)
        start--;
    text_copy(item, earliest(end - start + 1, size), list + start);
    *length = start;
}

static bool says_https(const HttpRequest *request) {
    char scheme[8];
    size_t length = strlen(request->forwarded_proto);
    take_last(request->forwarded_proto, &length, scheme, sizeof scheme);
    return strcasecmp(scheme, "https") == 0 || strcasecmp(scheme, "wss") == 0;
}

/* Each proxy adds the address that it heard from to the end. Whatever comes before the last address
 * that is not a trusted proxy's is the visitor's own word. */
Visitor proxy_find_visitor(const WebConfig *config, const Address *from,
                           const HttpRequest *request) {
    Visitor visitor = {*from};
    if (!proxy_is_trusted(config, from))
        return visitor;
    char item[64], key[64];
    visitor.used_https = says_https(request);
    size_t length = strlen(request->forwarded_for);
    Problem unused;
    for (Address next; proxy_is_trusted(config, &visitor.address); visitor.address = next) {
        take_last(request->forwarded_for, &length, item, sizeof item);
        if (!address_parse(item, 0, &next, &unused) ||
            !address_limit_key(next.host, key, sizeof key))
            break;
    }
    return visitor;
}

/* Anyone on the way can rewrite a plain page, so it is not the page that was served over HTTPS. A
 * header that can only bring a refusal needs no trust. */
bool proxy_is_same_origin(const WebConfig *config, const HttpRequest *request) {
    const char *origin = request->origin, *host = strstr(origin, "://");
    size_t length = strlen(origin);
    if (says_https(request) && strncasecmp(origin, "http://", strlen("http://")) == 0)
        return false;
    return length == 0 || (host && strcasecmp(host + strlen("://"), request->host) == 0) ||
           (strncasecmp(origin, config->public_url, length) == 0 &&
            config->public_url[length] == '/' && host && host[strlen("://")]);
}
