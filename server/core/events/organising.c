#include "server/core/events/organising.h"

#include <string.h>

#include "base/memory.h"
#include "protocol/codec.h"
#include "server/core/events/schedule.h"
#include "server/core/events/seasons.h"
#include "server/core/records/audit.h"
#include "server/core/records/store_request.h"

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

bool organising_clean_name(const char *typed, char name[NAME_SIZE], Problem *problem) {
    return name_clean(typed, name, problem) && name_drop_blanks(name, problem) &&
           (!names_is_anonymous(name) ||
            problem_set(problem, "'%s' is kept for guests, so nobody could enter under it", name));
}

static bool enter_roster(LiveEvent *live, const Player *player, Problem *problem) {
    const EventPlan *plan = &live->event.plan;
    if (plan->sign_up.value && plan->opens <= runtime_date(live->runtime))
        return problem_set(problem,
                           "players sign up until the event opens, so set opens to a later time");
    if (!plan->has_roster)
        return true;
    const char *typed = (const char *)player->roster.bytes;
    for (uint32_t i = 0; i < player->roster_count; i++, typed += strlen(typed) + 1) {
        char name[NAME_SIZE];
        if (!organising_clean_name(typed, name, problem) ||
            !live_record(live, (Fact){FACT_ENTERED, .name = name}, NULL, problem))
            return false;
    }
    if (player->roster_count == 0)
        return problem_set(problem, "the roster is missing");
    return stage_kind(plan->format) != STAGE_MATCH ||
           live_record(live, (Fact){FACT_DRAWN}, NULL, problem);
}

static void invite(const LiveEvent *live, Entrant *const *entrants, uint32_t count, StoreJob *job) {
    Pool *pool = &job->pool;
    Invitation *invitations = POOL_ARRAY(pool, count, Invitation);
    for (uint32_t i = 0; i < count; i++) {
        const char *name = entrants[i]->name;
        const char *code = pool_text(pool, random_token(&live->runtime->random).text);
        char *key = name_key(name);
        invitations[i] = (Invitation){pool_text(pool, name), pool_text(pool, key), code,
                                      secret_hash(code, pool)};
        free(key);
    }
    job->event.invitations = invitations;
    job->event.invitation_count = count;
}

static void prepare_answer(const LiveEvent *live, StoreJob *job) {
    job->reply =
        (Message){MSG_EVENT_CREATED,
                  .event_created = {pool_text(&job->pool, live->id.text),
                                    pool_text(&job->pool, commitment_to(live->secret.text).text)}};
}

static void answer_with_codes(void *context, StoreJob *job) {
    const EventTable *events = context;
    const SavedEvent *saved = &job->event;
    RosterEntry *entries = POOL_ARRAY(&job->pool, saved->invitation_count, RosterEntry);
    for (uint32_t i = 0; i < saved->invitation_count; i++) {
        const Invitation *invitation = &saved->invitations[i];
        entries[i] =
            (RosterEntry){invitation->name, invitation->is_reserved ? invitation->code : NULL};
    }
    job->reply.event_created.invitations = entries;
    job->reply.event_created.invitations_count = saved->invitation_count;
    store_request_answer(events->peers, job);
}

static void answer_creation(void *events, StoreJob *job) {
    live_created(events, job);
    answer_with_codes(events, job);
}

void organising_invite(const LiveEvent *live, Peer *peer, const char *name) {
    Entrant *entrant = event_entrant(&live->event, name);
    StoreJob *job = store_request(peer, STORE_SAVE_EVENT);
    job->request = MSG_EVENT_ADD;
    job->callback = (StoreCallback){answer_with_codes, live->table, peer->id};
    job->event.stored.id = pool_text(&job->pool, live->id.text);
    prepare_answer(live, job);
    if (entrant && live->event.plan.invitations && !live->event.closed)
        invite(live, &entrant, 1, job);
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
    if (live && seasons_admit(live, plan, &problem) && enter_roster(live, player, &problem)) {
        StoreJob *job = live_create(live, peer);
        job->callback = (StoreCallback){answer_creation, events, peer->id};
        job->event.entry = audit_entry(peer, live->id.text, plan->name, &job->pool);
        prepare_answer(live, job);
        if (plan->invitations)
            invite(live, live->event.entrants, live->event.entrant_count, job);
    } else {
        if (live)
            live_free(live);
        peer_refuse(peer, ERROR_BAD_EVENT, problem.text);
    }
    buffer_free(&player->roster);
    player->roster_count = 0;
}

static const LiveEvent *event_seeded_by(const LiveEvent *qualifier) {
    const EventTable *events = qualifier->table;
    for (size_t i = 0; i < events->stored_count; i++)
        if (live_is_seeded_by(events->stored[i], qualifier))
            return events->stored[i];
    return NULL;
}

static bool check_deletion(const LiveEvent *live, Problem *problem) {
    const LiveEvent *seeded = event_seeded_by(live);
    if (event_has_begun(&live->event))
        return problem_set(problem, "the event has begun, so its record stays: close it instead");
    return !seeded ||
           problem_set(problem, "it is the qualifier of the event %.8s: delete that first",
                       seeded->id.text);
}

static void answer_deletion(void *context, StoreJob *job) {
    EventTable *events = context;
    live_deleted(events, job);
    job->reply = (Message){MSG_REPORT};
    store_request_answer(events->peers, job);
}

void handle_event_delete(EventTable *events, Peer *peer, const Message *message) {
    Problem problem;
    LiveEvent *live = live_find_managed(events, peer, message->event_request.event);
    if (live && !check_deletion(live, &problem)) {
        peer_refuse(peer, ERROR_BAD_RULING, problem.text);
    } else if (live) {
        schedule_send_away_waiting(live, ERROR_EVENT_OVER, "the organiser has deleted the event");
        StoreJob *job = live_delete(live, peer);
        job->callback = (StoreCallback){answer_deletion, events, peer->id};
        job->event.entry = audit_entry(peer, live->id.text, live->event.plan.name, &job->pool);
    }
}
