#include "server/core/events/changing.h"

#include "event/edit.h"
#include "server/core/events/entry.h"
#include "server/core/events/organising.h"
#include "server/core/events/ruling.h"
#include "server/core/events/schedule.h"
#include "server/core/events/seasons.h"
#include "server/core/records/audit.h"

Refusal changing_check_sign_up(const LiveEvent *live, const Player *player, Problem *problem) {
    Refusal refusal = entry_check_player(live, player);
    if (refusal.code ||
        event_may_sign_up(&live->event, player->name, runtime_date(live->runtime), problem))
        return refusal;
    return (Refusal){ERROR_CANNOT_PLAY, problem->text};
}

static void record_own(Peer *peer, LiveEvent *live, FactKind kind, const char *answer) {
    if (ruling_record(peer, live, (Fact){kind, .name = peer->player->name}, NULL))
        ruling_answer(peer, live, answer);
}

void handle_event_sign_up(EventTable *events, Peer *peer, const Message *message) {
    LiveEvent *live = live_find(events, peer, message->event_request.event);
    Problem problem;
    if (live && peer_passes(peer, changing_check_sign_up(live, peer->player, &problem)))
        record_own(peer, live, FACT_ADDED, "You have signed up.");
}

static void invite(LiveEvent *live, const Waiter *waiter, const char *failure) {
    Peer *peer = ruling_asker(live, waiter, failure);
    if (peer)
        organising_invite(live, peer, waiter->text);
}

void handle_event_add(EventTable *events, Peer *peer, const Message *message) {
    const EventRequest *request = &message->event_request;
    LiveEvent *live = live_find_managed(events, peer, request->event);
    char name[NAME_SIZE];
    Problem problem;
    if (!live)
        return;
    Fact fact = {FACT_ADDED, .name = name, .replaces = request->replaces, .reason = request->reason,
                 .by = audit_actor(peer->player)};
    if (!organising_clean_name(request->name ? request->name : "", name, &problem))
        peer_refuse(peer, ERROR_BAD_RULING, problem.text);
    else if (ruling_record(peer, live, fact, NULL))
        live_await(live, (Waiter){invite, peer->id, peer->handling,
                                  event_entrant(&live->event, name)->name});
}

void handle_event_withdraw(EventTable *events, Peer *peer, const Message *message) {
    const EventRequest *request = &message->event_request;
    const Player *player = peer->player;
    LiveEvent *live = live_find(events, peer, request->event);
    if (!live)
        return;
    const Entrant *own = player->account ? event_entrant(&live->event, player->name) : NULL;
    if (request->name && live_is_managed_by(live, player))
        ruling_make(peer, live,
                    (Fact){FACT_WITHDREW, .name = request->name, .reason = request->reason}, NULL);
    else if (request->name && (!own || own != event_entrant(&live->event, request->name)))
        peer_refuse(peer, ERROR_FORBIDDEN,
                    "only the event's organiser can withdraw someone else: give --token-file");
    else if (!own)
        peer_refuse(peer, ERROR_CANNOT_PLAY, "you have not entered the event");
    else
        record_own(peer, live, FACT_WITHDREW, "You have withdrawn.");
}

void handle_event_edit(EventTable *events, Peer *peer, const Message *message) {
    LiveEvent *live = live_find_managed(events, peer, message->event_edit.event);
    Fact fact = {FACT_EDITED, runtime_date(peer->runtime), .plan = &message->event_edit.plan};
    Problem problem;
    if (!live)
        return;
    if (!seasons_admit(live, fact.plan, &problem)) {
        peer_refuse(peer, ERROR_BAD_RULING, problem.text);
        return;
    }
    if (!live->event.closed && edit_check(&live->event, &fact, &problem) &&
        edit_affects_games(&live->event, fact.plan))
        schedule_send_away_waiting(live, ERROR_BRACKET_CHANGED,
                                   "the organiser has changed the event: see its rules");
    ruling_make(peer, live, fact, NULL);
}
