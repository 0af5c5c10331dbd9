#include "server/web/visitor.h"

#include "base/memory.h"
#include "net/loop.h"
#include "server/web/admission.h"
#include "server/web/desk.h"
#include "server/web/live.h"
#include "server/web/sending.h"

enum { PATIENCES_FOR_A_RESPONSE = 3, CLOSING_MS = 2000 };

static void on_time_up(void *owner) {
    Visitor *visitor = owner;
    bool may_go_on = !visitor->web->stops_at;
    if (may_go_on && visitor->ticket) {
        desk_time_out(visitor);
    } else if (may_go_on && visitor->stage == VISIT_RESTING) {
        visitor_enter(visitor, VISIT_ANSWERING);
        visitor_send(visitor);
    } else if (may_go_on && visitor->stage == VISIT_WATCHING) {
        live_check_pulse(visitor);
    } else if (visitor->stage == VISIT_CLOSING) {
        visitor_dismiss(visitor);
    } else {
        visitor_drop(visitor, visitor->stage == VISIT_AWAITING ? DROP_IDLE : DROP_STALLED);
    }
}

static void attend(void *owner) {
    Visitor *visitor = owner;
    if (visitor->stage == VISIT_WATCHING && !visitor->web_spectator)
        live_ask_core(visitor);
    else
        sending_go_on(visitor);
}

static void retry(void *owner) {
    Visitor *visitor = owner;
    agenda_add(&visitor->web->agenda, &visitor->chore);
}

Visitor *visitor_new(Web *web, const Address *address) {
    Visitor *visitor = MEM_NEW(Visitor);
    *visitor = (Visitor){web,
                         .address = *address,
                         .household = admission_hold(web, address),
                         .presence = {visitor},
                         .chore = {{visitor}, attend},
                         .deadline = {on_time_up, visitor},
                         .backlog = {visitor},
                         .retry = {retry, visitor}};
    waitlist_join(&web->visitors, &visitor->presence);
    visitor_enter(visitor, VISIT_AWAITING);
    return visitor;
}

static void settle_account(Visitor *visitor) {
    Web *web = visitor->web;
    size_t cost = outbox_cost(&visitor->outbox);
    web->queued_bytes = web->queued_bytes - visitor->charged + cost;
    visitor->charged = cost;
    if (cost > 0)
        waitlist_join(&web->backlogs, &visitor->backlog);
    else
        waitlist_leave(&visitor->backlog);
}

void visitor_give_up(Visitor *visitor) {
    visitor->stage = VISIT_DROPPED;
    outbox_free(&visitor->outbox);
    settle_account(visitor);
    waitlist_leave(&visitor->chore.spot);
    agenda_cancel(&visitor->web->agenda, &visitor->deadline);
    agenda_cancel(&visitor->web->agenda, &visitor->retry);
    desk_abandon(visitor);
}

void visitor_free(Visitor *visitor) {
    visitor_give_up(visitor);
    live_leave(visitor);
    admission_release(visitor->household);
    waitlist_leave(&visitor->presence);
    web_review_stop(visitor->web);
    buffer_free(&visitor->request);
    free(visitor);
}

void visitor_enter(Visitor *visitor, VisitStage stage) {
    Web *web = visitor->web;
    if (visitor->stage == VISIT_DROPPED)
        return;
    Millis allowed = web_patience_ms(web);
    if (stage == VISIT_ASKING || stage == VISIT_ANSWERING)
        allowed *= PATIENCES_FOR_A_RESPONSE;
    else if (stage == VISIT_RESTING)
        allowed = (Millis)RETRY_AFTER_S * 1000;
    else if (stage == VISIT_CLOSING)
        allowed = CLOSING_MS;
    visitor->stage = stage;
    agenda_set(&web->agenda, &visitor->deadline,
               web->stops_at ? web->stops_at : loop_now() + allowed);
}

/* One within its even share is spared, as dropping it would free next to nothing. */
static Visitor *longest_stalled(const Web *web) {
    size_t share = web->config.max_total_output / web->backlogs.count;
    const Spot *spot = web->backlogs.first;
    while (spot->later && ((const Visitor *)spot->owner)->charged <= share)
        spot = spot->later;
    return spot->owner;
}

void visitor_send(Visitor *visitor) {
    Web *web = visitor->web;
    if (visitor->stage == VISIT_DROPPED) {
        outbox_free(&visitor->outbox);
        return;
    }
    agenda_add(&web->agenda, &visitor->chore);
    settle_account(visitor);
    if (visitor->is_websocket && visitor->charged > web->config.max_output)
        visitor_drop(visitor, DROP_STALLED);
    while (web->queued_bytes > web->config.max_total_output)
        visitor_drop(longest_stalled(web), DROP_STALLED);
}

void visitor_note_progress(Visitor *visitor) {
    waitlist_leave(&visitor->backlog);
    settle_account(visitor);
    if (visitor->stage == VISIT_ANSWERING)
        visitor_enter(visitor, VISIT_ANSWERING);
}

void visitor_dismiss(Visitor *visitor) {
    visitor_give_up(visitor);
    sending_cut(visitor, false);
}

void visitor_drop(Visitor *visitor, DropReason reason) {
    if (visitor->stage == VISIT_DROPPED)
        return;
    visitor->web->drops[reason]++;
    if (visitor->conn) {
        conn_abort(visitor->conn);
        visitor_free(visitor);
    } else {
        visitor_give_up(visitor);
        sending_cut(visitor, reason != DROP_IDLE);
    }
}
