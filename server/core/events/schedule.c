#include "server/core/events/schedule.h"

#include <string.h>

#include "event/match.h"
#include "server/core/events/event_room.h"
#include "server/core/events/news.h"
#include "server/core/room/members.h"
#include "server/core/room/phases.h"

/* The date can jump, so the schedule never sleeps for long. */
enum { LONGEST_SLEEP_MS = 5000 };

static bool record(LiveEvent *live, Fact fact) {
    Problem unused;
    return live_record(live, fact, NULL, &unused);
}

static bool is_waiting(const Room *room) {
    return room->phase == PHASE_LOBBY && !room->is_finished && !deadline_is_set(&room->return_due);
}

void schedule_send_away_waiting(LiveEvent *live, ErrorCode code, const char *sentence) {
    size_t cursor = 0;
    for (Room *room; (room = slots_next(&live->rooms, &cursor));)
        if (!room->start_accepted)
            room_close(room, code, sentence);
}

static Date advance_heats(LiveEvent *live, Date now) {
    uint32_t heat = event_current_stage(&live->event);
    if (heat == live->event.stage_count)
        return UINT32_MAX;
    if (now < live->event.stages[heat].due)
        return live->event.stages[heat].due;
    bool is_under_way = false;
    size_t cursor = 0;
    for (Room *room; (room = slots_next(&live->rooms, &cursor));) {
        is_under_way |= !room->is_finished;
        if (is_waiting(room))
            phases_start(room);
    }
    if (!is_under_way)
        record(live, (Fact){FACT_HEAT_OVER, .stage = some(heat)});
    return UINT32_MAX;
}

/* Those who set a time in the qualifier, and have not left it, enter in the order of its standings.
 * If a ruling has changed that order, they all enter again. */
static void draw_from(LiveEvent *live, LiveEvent *qualifier) {
    const Event *event = &live->event;
    if (live->qualifier_facts_seen == qualifier->event.fact_count)
        return;
    live->qualifier_facts_seen = qualifier->event.fact_count;
    const Score *scores = live_standings(qualifier);
    const char *seeds[MAX_ENTRANTS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < qualifier->event.entrant_count && count < event->plan.qualify; i++)
        if (scores[i].place.set && !scores[i].entrant->has_left)
            seeds[count++] = scores[i].entrant->name;
    bool stands = event_is_drawn(event) && count == event->entrant_count;
    for (uint32_t seed = 0; stands && seed < count; seed++)
        stands = strcmp(event->entrants[seed]->name, seeds[seed]) == 0;
    if (stands)
        return;
    schedule_send_away_waiting(live, ERROR_BRACKET_CHANGED,
                               "a ruling in the qualifier has changed the draw: check in again");
    for (uint32_t seed = 0; seed < count; seed++)
        record(live, (Fact){FACT_ENTERED, .name = seeds[seed]});
    if (!record(live, (Fact){FACT_DRAWN}))
        record(live, (Fact){FACT_CLOSED, .reason = "fewer than two qualified"});
}

static void follow_qualifier(LiveEvent *live) {
    LiveEvent *qualifier = live_qualifier(live);
    if (qualifier && live_is_published(qualifier) && !live->event.is_draw_held)
        draw_from(live, qualifier);
}

void schedule_follow_ruling(LiveEvent *qualifier, Buffer *outcome) {
    const EventTable *events = qualifier->table;
    for (size_t i = 0; i < events->stored_count; i++) {
        LiveEvent *live = events->stored[i];
        if (!live_is_seeded_by(live, qualifier) || !event_is_drawn(&live->event))
            continue;
        bool may_redraw = event_may_redraw(&live->event);
        if (may_redraw && live->is_copy) { /* Its own server sees the ruling at its next waking. */
            buffer_printf(outcome, " %s follows the new order in a few seconds.",
                          live->event.plan.name);
            continue;
        }
        uint32_t facts_before = live->event.fact_count;
        if (may_redraw)
            draw_from(live, qualifier);
        const char *change =
            live->event.closed ? "has closed, as fewer than two qualified" : "is drawn again";
        if (live->event.fact_count == facts_before)
            change = may_redraw ? "keeps its seeds, as the order is the same"
                     : live->event.has_own_entrants && !event_has_begun(&live->event)
                         ? "has had its entrants changed, so it keeps its seeds"
                         : "has begun or closed, so it keeps its seeds";
        buffer_printf(outcome, " %s %s.", live->event.plan.name, change);
    }
}

/* Returns the player who waits in the match's room, if exactly one does. */
static const Entrant *present_alone(const Room *room) {
    const Entrant *present = NULL;
    for (size_t i = 0; room && i < room->seat_count; i++) {
        const Seat *seat = room->seats[i];
        if (seat->spectating || !seat->player->peer)
            continue;
        if (present)
            return NULL;
        present = event_entrant(&event_room_of(room)->live->event, seat->player->name);
    }
    return present;
}

static void decide_no_show(LiveEvent *live, uint32_t stage) {
    Room *room = event_room_find(live, stage);
    if (room && !is_waiting(room))
        return;
    const Stage *match = &live->event.stages[stage];
    const Entrant *present = present_alone(room), *winner = match_walkover_winner(match, present);
    bool both_absent =
        !present && !match_is_forfeited(match) && match->checked_in[0] == match->checked_in[1];
    Fact fact = {FACT_WALKOVER, .name = winner->name, .stage = some(stage),
                 .reason = both_absent ? "both absent" : NULL};
    if (!record(live, fact) || !room)
        return;
    Problem sentence;
    problem_set(&sentence, "%s, and %s wins the match by a walkover",
                match->was_forfeited ? "a player has left the event" : "the deadline has passed",
                winner->name);
    room_close(room, ERROR_WALKOVER, sentence.text);
}

static Date advance_matches(LiveEvent *live, Date now) {
    const Event *event = &live->event;
    if (event->stage_count == 0)
        record(live, (Fact){FACT_CLOSED, .reason = "fewer than two entered"});
    Date next = UINT32_MAX;
    for (uint32_t stage = 0; stage < event->stage_count; stage++) {
        const Stage *match = &event->stages[stage];
        bool has_deadline = match_is_open(match) && !match->is_paused;
        if (match_is_forfeited(match) || (has_deadline && now >= match->due))
            decide_no_show(live, stage);
        else if (has_deadline)
            next = min_u32(next, match->due);
    }
    return next;
}

/* Returns when there is next something to do, unless a fact comes first. */
static Date advance(LiveEvent *live, Date now) {
    enum { QUALIFIER_POLL_S = 1 };
    const Event *event = &live->event;
    Date closes = value_or(event->closes, UINT32_MAX);
    if (now < event->plan.opens)
        return event->plan.opens;
    if (now < closes && !event_is_complete(event)) {
        if (event_may_redraw(event)) {
            follow_qualifier(live);
            if (!event_is_drawn(event))
                return min_u32(now + QUALIFIER_POLL_S, closes);
        }
        if (event->format->stage_kind == STAGE_HEAT)
            return min_u32(advance_heats(live, now), closes);
        if (event->format->stage_kind == STAGE_MATCH)
            return min_u32(advance_matches(live, now), closes);
        return closes;
    }
    /* A game that began in time is played to its end. */
    schedule_send_away_waiting(live, ERROR_EVENT_OVER, "the event has closed");
    if (event->running == 0)
        record(live,
               (Fact){FACT_CLOSED, .reason = event_is_complete(event) ? "complete" : "time is up"});
    return UINT32_MAX;
}

void schedule_advance(void *owner) {
    LiveEvent *live = owner;
    Runtime *runtime = live->runtime;
    news_follow_event(live);
    if (live->event.closed || runtime->is_draining || runtime->is_stopping)
        return;
    uint64_t next_ms = (uint64_t)advance(live, runtime_date(runtime)) * 1000;
    uint64_t now_ms = runtime->now + runtime->date_offset;
    if (!deadline_is_set(&live->wake))
        runtime_set_deadline(runtime, &live->wake, earliest(next_ms - now_ms, LONGEST_SLEEP_MS));
}

bool schedule_close_now(LiveEvent *live, const char *by, Problem *problem) {
    size_t cursor = 0;
    for (Room *room; (room = slots_next(&live->rooms, &cursor));) {
        if (room->phase == PHASE_RACING)
            phases_cancel(room);
        else if (room->phase != PHASE_RESULTS)
            room_close(room, ERROR_EVENT_OVER, "the organiser has closed the event");
    }
    return live_record(live, (Fact){FACT_CLOSED, .reason = "a ruling", .by = by}, NULL, problem);
}

static Seat *seat_of_one_who_left(const Event *event, const Room *room) {
    for (size_t i = 0; i < room->seat_count && !room->is_finished; i++) {
        const Entrant *entrant = event_entrant(event, room->seats[i]->player->name);
        if (!room->seats[i]->spectating && (!entrant || entrant->has_left))
            return room->seats[i];
    }
    return NULL;
}

/* Returns why a room's game cannot go ahead, or NULL. */
static const char *why_stale(const LiveEvent *live, const Room *room) {
    static const char CHANGED[] = "the organiser's ruling has changed this match: check in again";
    const Event *event = &live->event;
    const EventRoom *own = event_room_of(room);
    if (own->stage >= event->stage_count)
        return "the organiser has changed the draw: check in again";
    const Stage *stage = &event->stages[own->stage];
    if (room->start_accepted)
        return !room->is_finished && event_game(event, own->run.text)->is_void
                   ? "the organiser's ruling has stopped this game"
                   : NULL;
    if (event->format->stage_kind == STAGE_HEAT && room->phase != PHASE_LOBBY &&
        stage->due > runtime_date(live->runtime))
        return "the organiser has moved this heat: check in again";
    if (event->format->stage_kind != STAGE_MATCH)
        return NULL;
    if (stage->is_paused)
        return "the organiser has paused this match";
    if (stage->awarded_to)
        return "the organiser has awarded this match";
    return match_is_open(stage) && (stage->checked_in[0] || stage->checked_in[1]) ? NULL : CHANGED;
}

void schedule_clear_stale_rooms(LiveEvent *live) {
    size_t cursor = 0;
    for (Room *room; (room = slots_next(&live->rooms, &cursor));) {
        const char *why = why_stale(live, room);
        Seat *seat = seat_of_one_who_left(&live->event, room);
        if (why)
            room_close(room, ERROR_BRACKET_CHANGED, why);
        else if (seat)
            members_remove(seat, ERROR_EVENT_OVER, "the organiser has taken you out of the event");
    }
}
