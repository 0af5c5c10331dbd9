#include "server/core/admin/reports.h"

#include "protocol/report.h"
#include "server/core/admin/marks.h"
#include "server/core/errands.h"
#include "server/core/events/live.h"
#include "server/core/origins.h"
#include "server/core/peer.h"
#include "server/core/room.h"

static void send_report(Peer *peer, const ReportDraft *draft, Pool *pool) {
    peer_send(peer, &(Message){MSG_REPORT, .report = draft->report});
    pool_free(pool);
}

void handle_admin_status(Peer *peer, const Message *message) {
    (void)message;
    const Server *server = peer->server;
    uint32_t racing = 0, open_events = 0;
    size_t cursor = 0;
    for (const Room *room; (room = slots_next(&server->rooms, &cursor));)
        racing += room->phase == PHASE_RACING;
    for (size_t i = 0; i < server->event_count; i++)
        open_events += !server->events[i]->event.closed;

    Pool pool = {0};
    ReportDraft draft = report_begin(
        &pool, 0,
        "server started uptime_s connections players rooms races open_events store_queue");
    uint32_t uptime_s = (uint32_t)((server->now - server->started_at) / 1000);
    report_add_row(&draft, "ssuuuuuuu", server->config.records->server_id.text,
                   date_iso(server_date(server) - uptime_s).text, uptime_s,
                   (uint32_t)server->peers.count, (uint32_t)server->players_by_session.count,
                   (uint32_t)server->rooms.count, racing, open_events,
                   (uint32_t)server->errands_out);
    send_report(peer, &draft, &pool);
}

static const char *access_to(const Room *room) {
    if (room->fixture)
        return "event";
    if (room_is_locked(room))
        return "locked";
    return room->settings.is_private ? "private" : "open";
}

void handle_admin_rooms(Peer *peer, const Message *message) {
    Pool pool = {0};
    ReportDraft draft = report_begin(&pool, message->order.offset.value,
                                     "room mode phase access racers spectators host event");
    size_t cursor = 0;
    for (const Room *room; (room = slots_next(&peer->server->rooms, &cursor));)
        report_add_row(&draft, "ssssuuss", room->code.text, room_mode(room)->name,
                       PHASE_NAMES[room->phase], access_to(room), room->racer_count,
                       room_spectators(room), room->host ? room->host->player->name : NULL,
                       room->fixture ? room->fixture->live->event.plan.name : NULL);
    send_report(peer, &draft, &pool);
}

static const char *kind_of(const Player *player) {
    if (player->is_bot)
        return player->account ? "bot" : "guest bot";
    return player->account ? "player" : "guest";
}

void handle_admin_players(Peer *peer, const Message *message) {
    Pool pool = {0};
    ReportDraft draft =
        report_begin(&pool, message->order.offset.value, "name kind role room address");
    size_t cursor = 0;
    for (const Player *player;
         (player = hash_map_next(&peer->server->players_by_session, &cursor));)
        if (player != peer->player)
            report_add_row(&draft, "sssss", player->name, kind_of(player),
                           authority_name(authority_of(player)),
                           player->seat ? player->seat->room->code.text : NULL,
                           player->peer ? player->peer->origin->remote.address : "away");
    send_report(peer, &draft, &pool);
}

void handle_admin_marks(Peer *peer, const Message *message) {
    Pool pool = {0};
    ReportDraft draft = report_begin(&pool, message->order.offset.value, "mark on until reason");
    for (MarkKind kind = 0; kind < MARK_KINDS; kind++) {
        size_t cursor = 0;
        for (const Mark *mark; (mark = marks_next(peer->server, kind, &cursor));) {
            DateText until = date_iso(mark->until);
            report_add_row(&draft, "ssss", MARK_NAMES[kind], mark->shown,
                           mark->until ? until.text : NULL, mark->reason);
        }
    }
    send_report(peer, &draft, &pool);
}

void handle_admin_audit(Peer *peer, const Message *message) {
    StoreJob *job = errand_for_peer(peer, STORE_READ_AUDIT);
    if (job)
        job->query = (Query){.offset = message->order.offset.value};
}
