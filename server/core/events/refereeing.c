#include "server/core/events/refereeing.h"

#include <strings.h>

#include "base/duration.h"
#include "event/entrants.h"
#include "event/match.h"
#include "server/core/events/ruling.h"
#include "server/core/events/schedule.h"
#include "server/core/records/audit.h"

void handle_event_close(EventTable *events, Peer *peer, const Message *message) {
    Problem problem;
    LiveEvent *live = live_find_managed(events, peer, message->event_request.event);
    if (live && schedule_close_now(live, audit_actor(peer->player), &problem)) {
        audit_note(peer, live->id.text, NULL);
        ruling_answer(peer, live, "");
    } else if (live) {
        peer_refuse(peer, ERROR_BAD_RULING, problem.text);
    }
}

void handle_event_extend(EventTable *events, Peer *peer, const Message *message) {
    const EventRequest *request = &message->event_request;
    LiveEvent *live = live_find_managed(events, peer, request->event);
    if (live)
        ruling_make(peer, live, (Fact){FACT_EXTENDED, .seconds = request->seconds},
                    span_text(request->seconds.value).text);
}

void handle_event_grant(EventTable *events, Peer *peer, const Message *message) {
    const EventRequest *request = &message->event_request;
    LiveEvent *live = live_find_managed(events, peer, request->event);
    if (!live)
        return;
    if (!request->stage.set && live->event.plan.mazes > 1) {
        peer_refuse(peer, ERROR_BAD_RULING,
                    "the event has several mazes: say on which, with --maze N");
        return;
    }
    Problem detail;
    problem_set(&detail, "%s, maze %u", request->name ? request->name : "",
                request->stage.value + 1);
    ruling_make(peer, live,
                (Fact){FACT_GRANTED, .name = request->name, .stage = some(request->stage.value)},
                detail.text);
}

/* With a name and no run, it is about the person. */
static void judge_run(const EventTable *events, Peer *peer, const EventRequest *request,
                      FactKind kind) {
    LiveEvent *live = live_find_managed(events, peer, request->event);
    if (!live)
        return;
    if (!request->run && request->name) {
        FactKind on_person = kind == FACT_DISQUALIFIED ? FACT_EXCLUDED : FACT_READMITTED;
        ruling_make(peer, live, (Fact){on_person, .name = request->name, .reason = request->reason},
                    NULL);
        return;
    }
    Token run;
    const EventGame *game =
        request->run && token_parse(request->run, &run) ? event_game(&live->event, run.text) : NULL;
    if (!game || (!request->name && game->attempt_count > 1)) {
        peer_refuse(peer, ERROR_BAD_RULING,
                    game ? "that game had several racers: say whose run, with --player NAME"
                         : "the event has no such run: see mazerace event runs");
        return;
    }
    const char *name = request->name ? request->name : game->attempts[0].entrant->name;
    Problem detail;
    problem_set(&detail, "%s, run %s%s%s", name, game->run, request->reason ? ": " : "",
                request->reason ? request->reason : "");
    ruling_make(peer, live, (Fact){kind, .name = name, .run = game->run, .reason = request->reason},
                detail.text);
}

void handle_event_disqualify(EventTable *events, Peer *peer, const Message *message) {
    judge_run(events, peer, &message->event_request, FACT_DISQUALIFIED);
}

void handle_event_reinstate(EventTable *events, Peer *peer, const Message *message) {
    judge_run(events, peer, &message->event_request, FACT_REINSTATED);
}

/* Prefers the entrant's last match that has two players to a later one that waits for the other. */
static Optional match_of(const Event *event, const Entrant *entrant, bool may_be_waiting) {
    for (uint32_t i = event->stage_count; entrant && !may_be_waiting && i-- > 0;) {
        const Stage *match = &event->stages[i];
        if (match->sides[0] && match->sides[1] && match_has_side(match, entrant))
            return some(i);
    }
    return match_latest_of(event, entrant);
}

static bool find_match(const Event *event, const char *text, Fact *fact, Problem *problem) {
    if (event->format->stage_kind != STAGE_MATCH)
        return problem_set(problem, "the format %s has no matches",
                           EVENT_FORMAT_NAMES[event->plan.format]);
    if (!fact->stage.set && text)
        fact->stage = match_of(event, event_entrant(event, text),
                               fact->kind == FACT_PAUSED || fact->kind == FACT_UNPAUSED);
    for (uint32_t i = 0; text && i < event->stage_count; i++)
        if (strcasecmp(event_stage_name(event, i).text, text) == 0)
            fact->stage = some(i);
    return fact->stage.set ||
           problem_set(problem,
                       "no match has the title or the player '%s': see mazerace event show",
                       text ? text : "");
}

static void judge_match(const EventTable *events, Peer *peer, const EventRequest *request,
                        FactKind kind) {
    LiveEvent *live = live_find_managed(events, peer, request->event);
    Fact fact = {kind, .name = kind == FACT_AWARDED ? request->name : NULL, .stage = request->stage,
                 .reason = request->reason};
    const char *text = request->match || request->stage.set ? request->match : request->name;
    Problem problem;
    if (live && find_match(&live->event, text, &fact, &problem))
        ruling_make(peer, live, fact, NULL);
    else if (live)
        peer_refuse(peer, ERROR_BAD_RULING, problem.text);
}

void handle_event_award(EventTable *events, Peer *peer, const Message *message) {
    judge_match(events, peer, &message->event_request, FACT_AWARDED);
}

void handle_event_replay(EventTable *events, Peer *peer, const Message *message) {
    judge_match(events, peer, &message->event_request, FACT_REPLAYED);
}

void handle_event_pause(EventTable *events, Peer *peer, const Message *message) {
    judge_match(events, peer, &message->event_request, FACT_PAUSED);
}

void handle_event_resume(EventTable *events, Peer *peer, const Message *message) {
    judge_match(events, peer, &message->event_request, FACT_UNPAUSED);
}

static bool is_entrant(const LiveEvent *live, const Player *player) {
    return player->account && event_entrant(&live->event, player->name);
}

void handle_event_hold(EventTable *events, Peer *peer, const Message *message) {
    LiveEvent *live = live_find_managed(events, peer, message->event_request.event);
    const LiveEvent *qualifier = live ? live_qualifier(live) : NULL;
    if (qualifier && is_entrant(qualifier, peer->player))
        peer_refuse(peer, ERROR_BAD_RULING,
                    "you are an entrant in the qualifier, so someone else must hold its draw");
    else if (live)
        ruling_make(peer, live, (Fact){FACT_HELD, .reason = message->event_request.reason}, NULL);
}

void handle_event_draw(EventTable *events, Peer *peer, const Message *message) {
    LiveEvent *live = live_find_managed(events, peer, message->event_request.event);
    if (live)
        ruling_make(peer, live, (Fact){FACT_RELEASED}, NULL);
}

bool refereeing_may_watch(const LiveEvent *qualifier, const Player *player) {
    const EventTable *events = qualifier->table;
    if (qualifier->event.closed || !live_is_managed_by(qualifier, player) ||
        is_entrant(qualifier, player))
        return false;
    for (size_t i = 0; i < events->stored_count; i++) {
        const LiveEvent *seeded = events->stored[i];
        if (seeded->event.is_draw_held && !seeded->event.closed &&
            live_is_seeded_by(seeded, qualifier))
            return true;
    }
    return false;
}

void refereeing_note_watching(Peer *peer, LiveEvent *live, const char *run) {
    const char *by = audit_actor(peer->player);
    Problem unused;
    if (!entrants_has_watched(&live->event, by))
        live_record(live, (Fact){FACT_WATCHED, .by = by}, NULL, &unused);
    audit_note(peer, live->id.text, run);
}
