#include "server/core/admin/reports.h"

#include "protocol/report.h"
#include "server/core/events/event_room.h"
#include "server/core/records/store_request.h"
#include "server/core/room/round.h"

static void send_report(Peer *peer, const ReportDraft *draft, Pool *pool) {
    peer_send(peer, &(Message){MSG_REPORT, .report = draft->report});
    pool_free(pool);
}

static const char *access_to(const Room *room) {
    if (event_room_of(room))
        return "event";
    if (room_is_locked(room))
        return "locked";
    return room->settings.is_private ? "private" : "open";
}

void handle_admin_rooms(Admin *admin, Peer *peer, const Message *message) {
    Pool pool = {0};
    ReportDraft draft = report_begin(&pool, message->admin.offset.value,
                                     "room mode phase access racers spectators host event");
    size_t cursor = 0;
    for (const Room *room; (room = slots_next(&admin->rooms->all, &cursor));)
        report_add_row(&draft, "ssssuuss", room->code.text, round_mode(room)->name,
                       PHASE_NAMES[room->phase], access_to(room), room->racer_count,
                       room_spectators(room), room->host ? room->host->player->name : NULL,
                       event_room_of(room) ? event_room_of(room)->live->event.plan.name : NULL);
    send_report(peer, &draft, &pool);
}

static const char *kind_of(const Player *player) {
    if (player->is_bot)
        return player->account ? "bot" : "guest bot";
    return player->account ? "player" : "guest";
}

void handle_admin_players(Admin *admin, Peer *peer, const Message *message) {
    Pool pool = {0};
    ReportDraft draft =
        report_begin(&pool, message->admin.offset.value, "name kind role room address");
    size_t cursor = 0;
    for (const Player *player; (player = hash_map_next(&admin->players->by_session, &cursor));)
        if (player != peer->player)
            report_add_row(&draft, "sssss", player->name, kind_of(player),
                           player_authority_name(player),
                           player->seat ? player->seat->room->code.text : NULL,
                           player->peer ? peer_address(player->peer) : "away");
    send_report(peer, &draft, &pool);
}

void handle_admin_marks(Admin *admin, Peer *peer, const Message *message) {
    Pool pool = {0};
    ReportDraft draft = report_begin(&pool, message->admin.offset.value, "mark on until reason");
    for (AccessKind kind = 0; kind < ACCESS_KINDS; kind++) {
        size_t cursor = 0;
        for (const AccessRule *rule;
             (rule = access_next(&admin->players->access, kind, &cursor));) {
            DateText until = date_iso(rule->until);
            report_add_row(&draft, "ssss", ACCESS_NAMES[kind], rule->shown,
                           rule->until ? until.text : NULL, rule->reason);
        }
    }
    send_report(peer, &draft, &pool);
}

void handle_admin_audit(Peer *peer, const Message *message) {
    StoreJob *job = store_request_limited(peer, STORE_READ_AUDIT);
    if (job)
        job->query = (Query){.offset = message->admin.offset.value};
}
