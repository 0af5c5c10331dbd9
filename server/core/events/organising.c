#include "server/core/events/organising.h"

#include <string.h>

#include "base/duration.h"
#include "base/memory.h"
#include "base/text.h"
#include "protocol/codec.h"
#include "server/core/events/schedule.h"
#include "server/core/records/audit.h"
#include "server/core/records/store_request.h"
#include "server/core/room/broadcast.h"

/* A roster can be larger than one message, so its names are gathered first. Each ends in a zero. */
void handle_event_roster(Peer *peer, const Message *message) {
    const RosterPart *part = &message->roster;
    Player *player = peer->player;
    if (part->offset == 0) {
        buffer_free(&player->roster);
        player->roster_count = 0;
    }
    if (part->offset != player->roster_count || part->offset + part->names_count > MAX_ENTRANTS) {
        peer_refuse(peer, ERROR_BAD_EVENT, "a roster comes in order, and has at most 2000 names");
        return;
    }
    for (uint32_t i = 0; i < part->names_count; i++)
        buffer_append(&player->roster, part->names[i].name, strlen(part->names[i].name) + 1);
    player->roster_count += part->names_count;
    peer_send(peer, &(Message){MSG_REPORT, .report = {0}});
}

static bool check_capacity(const EventTable *events, const EventPlan *plan, Problem *problem) {
    size_t open = 0;
    bool has_qualifier = false;
    for (size_t i = 0; i < events->stored_count; i++) {
        const LiveEvent *other = events->stored[i];
        open += !other->event.closed;
        has_qualifier |= plan->qualifier && strcmp(other->id.text, plan->qualifier) == 0 &&
                         other->event.format->stage_kind == STAGE_MAZE;
    }
    if (open >= MOST_OPEN_EVENTS || events->all.count >= MOST_EVENTS)
        return problem_set(problem, "a server holds %d open events, and %d in all",
                           MOST_OPEN_EVENTS, MOST_EVENTS);
    return !plan->qualifier || has_qualifier ||
           problem_set(problem, "the qualifier %s is no time attack on this server",
                       plan->qualifier);
}

static bool enter_roster(LiveEvent *live, const Player *player, Problem *problem) {
    const EventPlan *plan = &live->event.plan;
    if (!plan->has_roster)
        return true;
    const char *typed = (const char *)player->roster.bytes;
    for (uint32_t i = 0; i < player->roster_count; i++, typed += strlen(typed) + 1) {
        char name[NAME_SIZE];
        if (!name_clean(typed, name, problem) || !name_drop_blanks(name, problem) ||
            !live_record(live, (Fact){FACT_ENTERED, .name = name}, NULL, problem))
            return false;
        if (names_is_anonymous(name))
            return problem_set(problem, "'%s' is kept for guests, so nobody could enter under it",
                               name);
    }
    if (player->roster_count == 0)
        return problem_set(problem, "the roster is missing");
    return stage_kind(plan->format) != STAGE_MATCH ||
           live_record(live, (Fact){FACT_DRAWN}, NULL, problem);
}

static void invite(const LiveEvent *live, StoreJob *job) {
    const Event *event = &live->event;
    Pool *pool = &job->pool;
    Invitation *invitations = POOL_ARRAY(pool, event->entrant_count, Invitation);
    for (uint32_t i = 0; i < event->entrant_count; i++) {
        const char *name = event->entrants[i]->name;
        const char *code = pool_text(pool, random_token(&live->runtime->random).text);
        char *key = name_key(name);
        invitations[i] = (Invitation){pool_text(pool, name), pool_text(pool, key), code,
                                      secret_hash(code, pool)};
        free(key);
    }
    job->event.invitations = invitations;
    job->event.invitation_count = event->entrant_count;
}

static void answer_creation(void *context, StoreJob *job) {
    EventTable *events = context;
    const LiveEvent *live = live_created(events, job);
    const SavedEvent *saved = &job->event;
    RosterEntry *entries = POOL_ARRAY(&job->pool, saved->invitation_count, RosterEntry);
    for (uint32_t i = 0; i < saved->invitation_count; i++) {
        const Invitation *invitation = &saved->invitations[i];
        entries[i] =
            (RosterEntry){invitation->name, invitation->is_reserved ? invitation->code : NULL};
    }
    if (live)
        job->reply = (Message){
            MSG_EVENT_CREATED,
            .event_created = {live->id.text,
                              pool_text(&job->pool, commitment_to(live->secret.text).text), entries,
                              saved->invitation_count}};
    store_request_answer(events->peers, job);
}

void handle_event_create(EventTable *events, Peer *peer, const Message *message) {
    Runtime *runtime = peer->runtime;
    Player *player = peer->player;
    const EventPlan *plan = &message->plan;
    Problem problem;
    LiveEvent *live =
        check_capacity(events, plan, &problem) &&
                plan_is_timely(plan, runtime_date(runtime), &(PlanFault){&problem})
            ? live_new(events, plan, player->account ? player->name_use->key : NULL, &problem)
            : NULL;
    if (live && enter_roster(live, player, &problem)) {
        StoreJob *job = live_create(live, peer);
        job->callback = (StoreCallback){answer_creation, events, peer->id};
        job->event.entry = audit_entry(peer, live->id.text, plan->name, &job->pool);
        if (plan->invitations)
            invite(live, job);
    } else {
        if (live)
            live_free(live);
        peer_refuse(peer, ERROR_BAD_EVENT, problem.text);
    }
    buffer_free(&player->roster);
    player->roster_count = 0;
}

static LiveEvent *managed_event(const EventTable *events, Peer *peer, const EventRequest *request) {
    LiveEvent *live = live_find(events, peer, request->event);
    if (!live || live_is_managed_by(live, peer->player))
        return live;
    peer_refuse(peer, ERROR_FORBIDDEN, "that event is another organiser's");
    return NULL;
}

static void answer_ruling(LiveEvent *live, const Waiter *waiter, const char *failure) {
    Peer *peer = slots_get(&live->table->peers->all, waiter->owner);
    Problem sentence;
    problem_set(&sentence, "that is in force, but not yet saved: %s", failure ? failure : "");
    if (failure)
        peer_send_error(
            peer, ERROR_STORE_FAILED,
            (Error){.message = sentence.text, .about = MESSAGE_SCHEMAS[waiter->request].name});
    else
        peer_send(peer, &(Message){MSG_REPORT, .report = {waiter->answer}});
}

static void describe_extension(const LiveEvent *live, uint32_t seconds, Buffer *text) {
    const Event *event = &live->event;
    Date now = runtime_date(live->runtime), first = UINT32_MAX;
    bool has_heats = event->format->stage_kind == STAGE_HEAT;
    uint32_t moved = 0;
    for (const Stage *at = event->stages; at < event->stages + event->stage_count; at++) {
        if (has_heats ? at->due > now : match_is_open(at) && at->running == 0) {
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

/* Sees to what follows from a ruling. Returns sentences that say what did, or NULL. */
static const char *follow_up(LiveEvent *live, const Fact *fact) {
    Buffer text = {0};
    if (fact->kind == FACT_EXTENDED)
        describe_extension(live, fact->seconds.value, &text);
    if (fact->run) {
        schedule_clear_stale_rooms(live);
        schedule_follow_ruling(live, &text);
    }
    size_t cursor = 0;
    for (Room *room; (room = slots_next(&live->rooms, &cursor));)
        if (room->phase == PHASE_LOBBY)
            broadcast_room(room); /* Its time may have changed. */
    char fitted[NOTE_MAX_BYTES + 1];
    text_copy(fitted, sizeof fitted, buffer_text(&text));
    buffer_free(&text);
    return *fitted ? pool_text(&live->event.pool, fitted + strlen(" ")) : NULL;
}

/* `detail` is for the audit log. */
static void conclude(Peer *peer, LiveEvent *live, const char *detail, const char *answer) {
    audit_note(peer, live->id.text, detail);
    live_await(live, (Waiter){answer_ruling, peer->id, peer->handling, answer});
}

static void rule(Peer *peer, LiveEvent *live, Fact fact, const char *detail) {
    Problem problem;
    fact.by = audit_actor(peer->player);
    if (live_record(live, fact, NULL, &problem))
        conclude(peer, live, detail, follow_up(live, &fact));
    else
        peer_refuse(peer, ERROR_BAD_RULING, problem.text);
}

void handle_event_close(EventTable *events, Peer *peer, const Message *message) {
    Problem problem;
    LiveEvent *live = managed_event(events, peer, &message->event_request);
    if (live && schedule_close_now(live, audit_actor(peer->player), &problem))
        conclude(peer, live, NULL, NULL);
    else if (live)
        peer_refuse(peer, ERROR_BAD_RULING, problem.text);
}

void handle_event_extend(EventTable *events, Peer *peer, const Message *message) {
    const EventRequest *request = &message->event_request;
    LiveEvent *live = managed_event(events, peer, request);
    if (live)
        rule(peer, live, (Fact){FACT_EXTENDED, .seconds = request->seconds},
             span_text(request->seconds.value).text);
}

void handle_event_grant(EventTable *events, Peer *peer, const Message *message) {
    const EventRequest *request = &message->event_request;
    LiveEvent *live = managed_event(events, peer, request);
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
    rule(peer, live,
         (Fact){FACT_GRANTED, .name = request->name, .stage = some(request->stage.value)},
         detail.text);
}

static void judge_run(const EventTable *events, Peer *peer, const EventRequest *request,
                      FactKind kind) {
    LiveEvent *live = managed_event(events, peer, request);
    if (!live)
        return;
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
    rule(peer, live, (Fact){kind, .name = name, .run = game->run, .reason = request->reason},
         detail.text);
}

void handle_event_disqualify(EventTable *events, Peer *peer, const Message *message) {
    judge_run(events, peer, &message->event_request, FACT_DISQUALIFIED);
}

void handle_event_reinstate(EventTable *events, Peer *peer, const Message *message) {
    judge_run(events, peer, &message->event_request, FACT_REINSTATED);
}
