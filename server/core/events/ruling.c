#include "server/core/events/ruling.h"

#include <string.h>

#include "base/duration.h"
#include "base/text.h"
#include "event/changes.h"
#include "protocol/codec.h"
#include "server/core/events/schedule.h"
#include "server/core/records/audit.h"
#include "server/core/room/broadcast.h"

Peer *ruling_asker(const LiveEvent *live, const Waiter *waiter, const char *failure) {
    Peer *peer = slots_get(&live->table->peers->all, waiter->owner);
    if (!failure)
        return peer;
    Problem sentence;
    problem_set(&sentence, "that is in force, but not yet saved: %s", failure);
    peer_send_error(
        peer, ERROR_STORE_FAILED,
        (Error){.message = sentence.text, .about = MESSAGE_SCHEMAS[waiter->request].name});
    return NULL;
}

static void send_report(LiveEvent *live, const Waiter *waiter, const char *failure) {
    Peer *peer = ruling_asker(live, waiter, failure);
    if (peer)
        peer_send(peer, &(Message){MSG_REPORT, .report = {*waiter->text ? waiter->text : NULL}});
}

void ruling_answer(Peer *peer, LiveEvent *live, const char *text) {
    if (text)
        live_await(live, (Waiter){send_report, peer->id, peer->handling, text});
}

static void describe_extension(const LiveEvent *live, uint32_t seconds, Buffer *text) {
    const Event *event = &live->event;
    Date now = runtime_date(live->runtime), first = UINT32_MAX;
    bool has_heats = event->format->stage_kind == STAGE_HEAT;
    uint32_t moved = 0;
    for (const Stage *at = event->stages; at < event->stages + event->stage_count; at++) {
        if (has_heats ? at->due > now : match_is_open(at) && at->running == 0 && !at->is_paused) {
            moved++;
            first = min_u32(first, at->due);
        }
    }
    if (event->closes.set)
        buffer_printf(text, " The close is %s later, at %s UTC.", span_text(seconds).text,
                      date_minute(event->closes.value).text);
    if (moved > 0)
        buffer_printf(text, " %u %s%s %s later; the next is at %s UTC.", moved,
                      has_heats ? "heat" : "match deadline", moved == 1 ? " is" : "s are",
                      span_text(seconds).text, date_minute(first).text);
    if (text->length == 0)
        buffer_add_text(text,
                        " Nothing moved: the event has no closing time, heat to come or deadline.");
    if (now < event->plan.opens)
        buffer_printf(text, " It still opens at %s UTC.", date_minute(event->plan.opens).text);
}

static void follow_up(LiveEvent *live, const Fact *fact, Buffer *text) {
    if (fact->kind == FACT_EXTENDED)
        describe_extension(live, fact->seconds.value, text);
    schedule_clear_stale_rooms(live);
    if (fact->run || fact->kind == FACT_WITHDREW || fact->kind == FACT_EXCLUDED ||
        fact->kind == FACT_READMITTED)
        schedule_follow_ruling(live, text);
    size_t cursor = 0;
    for (Room *room; (room = slots_next(&live->rooms, &cursor));)
        if (room->phase == PHASE_LOBBY)
            broadcast_room(room); /* Its time may have changed. */
}

const char *ruling_record(Peer *peer, LiveEvent *live, Fact fact, const char *detail) {
    Event *event = &live->event;
    Problem problem;
    if (!live_record(live, fact, NULL, &problem)) {
        peer_refuse(peer, ERROR_BAD_RULING, problem.text);
        return NULL;
    }
    const char *words = fact.by ? change_text(&event->changes[event->change_count - 1],
                                              event->renames, &event->pool)
                                : NULL;
    if (words)
        audit_note(peer, live->id.text, detail ? detail : words);
    Buffer text = {0};
    if (words && fact.kind > FACT_CLOSED) /* A client has its own words for the older kinds. */
        buffer_printf(&text, " %s%s", words, strchr(".!?", words[strlen(words) - 1]) ? "" : ".");
    follow_up(live, &fact, &text);
    char fitted[2 * NOTE_MAX_BYTES];
    text_copy(fitted, sizeof fitted, buffer_text(&text));
    buffer_free(&text);
    return *fitted ? pool_text(&event->pool, fitted + strlen(" ")) : "";
}

void ruling_make(Peer *peer, LiveEvent *live, Fact fact, const char *detail) {
    fact.by = audit_actor(peer->player);
    ruling_answer(peer, live, ruling_record(peer, live, fact, detail));
}
