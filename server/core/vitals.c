#include "server/core/vitals.h"

#include <string.h>

#include "base/text.h"

void vitals_count_refusal(Server *server, const char *code) {
    Totals *totals = &server->totals;
    size_t at = 0;
    while (at < totals->refusal_kinds && strcmp(totals->refusals[at].code, code) != 0)
        at++;
    if (at == MOST_REFUSAL_KINDS)
        return;
    if (at == totals->refusal_kinds)
        text_copy(totals->refusals[totals->refusal_kinds++].code, sizeof totals->refusals->code,
                  code);
    totals->refusals[at].count++;
}

Vitals server_vitals(const Server *server) {
    Vitals vitals = {
        .connections = server->peers.count - server->onlookers,
        .players = server->players_by_session.count,
        .store_queue = server->errands_out,
        .is_stopping = server->is_draining || server->is_stopping,
        .totals = &server->totals,
    };
    size_t cursor = 0;
    for (const Room *room; (room = slots_next(&server->rooms, &cursor));)
        vitals.rooms[room->phase]++;
    return vitals;
}
