#include "client/core/route.h"

#include <string.h>

#include "base/text.h"

enum { MOST_REDIRECTS = 10 };

void route_free(Route *route) {
    message_free(&route->servers);
}

bool route_is_in_cluster(const Route *route) {
    return route->servers.arena || route->redirects > 0;
}

static void go_to(Route *route, const ServerAddress *server) {
    Destination *to = &route->current;
    text_copy(to->address, sizeof to->address, server->address);
    text_copy(to->fingerprint.text, sizeof to->fingerprint.text,
              server->fingerprint ? server->fingerprint : "");
}

bool route_follow(Route *route, const ServerAddress *server) {
    route->sender = route->current;
    route->is_redirected = true;
    go_to(route, server);
    return ++route->redirects - route->unreached <= MOST_REDIRECTS;
}

void route_end_redirects(Route *route) {
    route->redirects = route->unreached = 0;
}

static void take_turn(Route *route, uint32_t turn) {
    const Servers *known = &route->servers.servers;
    route->turn = turn % (known->servers_count + 1);
    go_to(route,
          route->turn < known->servers_count ? &known->servers[route->turn] : &(ServerAddress){""});
}

void route_note_loss(Route *route, bool tries_others_first) {
    route_end_redirects(route);
    take_turn(route, tries_others_first);
}

/* A dead server is named until the others notice. The one that named it is known to be alive. */
void route_note_failure(Route *route) {
    route->unreached += route->is_redirected && route->unreached < route->redirects;
    if (route->is_redirected && strcmp(route->sender.address, route->current.address) != 0)
        route->current = route->sender;
    else
        take_turn(route, route->turn + 1);
    route->is_redirected = false;
}
