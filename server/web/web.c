#include "server/web/web.h"

#include <string.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "base/memory.h"
#include "base/token.h"
#include "net/loop.h"
#include "server/web/admission.h"
#include "server/web/desk.h"
#include "server/web/door.h"
#include "server/web/transport.h"
#include "server/web/visitor.h"

enum { LAST_WORDS_MS = 500 };

bool web_is_built(Problem *problem) {
    (void)problem;
    return true;
}

static void wind_up(void *owner) {
    Web *web = owner;
    if (web->visitors.count > 0 || web->desk.talking > 0)
        return;
    admission_free(web);
    transport_close(web);
    agenda_close(&web->agenda);
}

/* A worker frees a tree of JSON as a great many small blocks. glibc would merge them all at some
 * later call, while it holds the heap that the loop needs too. */
static void merge_blocks_as_they_are_freed(void) {
#ifdef __GLIBC__
    mallopt(M_MXFAST, 0);
#endif
}

bool web_open(Web **web, Pump *pump, const Address *address, const WebConfig *config,
              Address *shown, Problem *problem) {
    Web *fresh = *web = MEM_NEW(Web);
    merge_blocks_as_they_are_freed();
    fresh->pump = pump;
    fresh->started_ms = loop_date_ms();
    fresh->winding_up = (Chore){{fresh}, wind_up};
    memcpy(&fresh->households.salt, token_secret().text, sizeof fresh->households.salt);
    web_reconfigure(fresh, config);
    agenda_open(&fresh->agenda, pump->timer.loop);
    lag_start(&fresh->lag, pump->timer.loop);
    if (!door_open(fresh, address, problem) || !transport_open(fresh, problem))
        return false;
    *shown = listener_address_to_share(&fresh->listener);
    return true;
}

void web_reconfigure(Web *web, const WebConfig *config) {
    if (!web)
        return;
    web->config = *config;
    web->door_policy.most_lingering = config->most_lingering;
    web->requests = (Rate){0}; /* Its clock goes by the number of connections. */
}

void web_stop(Web *web) {
    if (!web || web->stops_at)
        return;
    web->stops_at = loop_now() + LAST_WORDS_MS;
    door_close(web);
    desk_close(web);
    loop_close_handle(&web->lag.timer);
    for (Spot *spot = web->visitors.first, *next; spot; spot = next) {
        Visitor *visitor = spot->owner;
        next = spot->later;
        if (visitor->stage == VISIT_AWAITING || visitor->stage == VISIT_RESTING)
            visitor_drop(visitor, DROP_IDLE);
        else
            visitor_enter(visitor, visitor->stage);
    }
    web_review_stop(web);
}

void web_free(Web *web) {
    if (web)
        transport_close(web);
    free(web);
}
