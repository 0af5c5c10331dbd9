#include "server/core/events/schedule.h"

#include <string.h>

#include "event/match.h"
#include "server/core/events/event_room.h"
#include "server/core/events/news.h"
#include "server/core/room/phases.h"

/* The date can jump, so the schedule never sleeps for long. */
enum { LONGEST_SLEEP_MS = 5000 };

static bool record(LiveEvent *live, Fact fact) {
    Problem unused;
    return live_record(live, fact, NULL, &unused);
}

static bool is_waiting(const Room *room) {
    return room->phase == PHASE_LOBBY && !room->is_finished;
}

static void send_away_waiting(LiveEvent *live, ErrorCode code, const char *sentence) {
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

/* Those who set a time in the qualifier enter in the order of its standings. If a ruling has
 * changed that order, they all enter again. */
static void draw_from(LiveEvent *live, LiveEvent *qualifier) {
    const Event *event = &live->event;
    if (live->qualifier_facts_seen == qualifier->event.fact_count)
        return;
    live->qualifier_facts_seen = qualifier->event.fact_count;
    const Score *scores = live_standings(qualifier);
    uint32_t most = min_u32(event->plan.qualify, qualifier->event.entrant_count), count = 0;
    bool stands = event->stage_count > 0;
    for (; count < most && scores[count].place.set; count++)
        stands &= count < event->entrant_count &&
                  strcmp(event->entrants[count]->name, scores[count].entrant->name) == 0;
    if (stands && count == event->entrant_count)
        return;
    send_away_waiting(live, ERROR_BRACKET_CHANGED,
                      "a ruling in the qualifier has changed the bracket: check in again");
    for (uint32_t seed = 0; seed < count; seed++)
        record(live, (Fact){FACT_ENTERED, .name = scores[seed].entrant->name});
    if (!record(live, (Fact){FACT_DRAWN}))
        record(live, (Fact){FACT_CLOSED, .reason = "fewer than two qualified"});
}

static bool is_seeded_by(const LiveEvent *live, const LiveEvent *qualifier) {
    return live->event.plan.qualifier &&
           strcmp(live->event.plan.qualifier, qualifier->id.text) == 0;
}

static void follow_qualifier(LiveEvent *live) {
    const EventTable *events = live->table;
    for (size_t i = 0; i < events->stored_count; i++)
        if (is_seeded_by(live, events->stored[i]) && live_is_published(events->stored[i]))
            draw_from(live, events->stored[i]);
}

void schedule_follow_ruling(LiveEvent *qualifier, Buffer *outcome) {
    const EventTable *events = qualifier->table;
    for (size_t i = 0; i < events->stored_count; i++) {
        LiveEvent *live = events->stored[i];
        if (!is_seeded_by(live, qualifier) || live->event.stage_count == 0)
            continue;
        bool may_redraw = event_may_redraw(&live->event);
        uint32_t facts_before = live->event.fact_count;
        if (may_redraw)
            draw_from(live, qualifier);
        const char *change =
            live->event.closed ? "has closed, as fewer than two qualified" : "is drawn again";
        if (live->event.fact_count == facts_before)
            change = may_redraw ? "keeps its seeds, as the order is the same"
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
    problem_set(&sentence, "the deadline has passed, and %s wins the match by a walkover",
                winner->name);
    room_close(room, ERROR_WALKOVER, sentence.text);
}

static Date advance_matches(LiveEvent *live, Date now) {
    enum { QUALIFIER_POLL_S = 1 };
    const Event *event = &live->event;
    if (event_may_redraw(event))
        follow_qualifier(live);
    if (event->stage_count == 0)
        return now + QUALIFIER_POLL_S;
    Date next = UINT32_MAX;
    for (uint32_t stage = 0; stage < event->stage_count; stage++) {
        const Stage *match = &event->stages[stage];
        if (match_is_forfeited(match) || (match_is_open(match) && now >= match->due))
            decide_no_show(live, stage);
        else if (match_is_open(match))
            next = min_u32(next, match->due);
    }
    return next;
}

/* Returns when there is next something to do, unless a fact comes first. */
static Date advance(LiveEvent *live, Date now) {
    const Event *event = &live->event;
    Date closes = value_or(event->closes, UINT32_MAX);
    if (now < event->plan.opens)
        return event->plan.opens;
    if (now < closes && !event_is_complete(event)) {
        if (event->format->stage_kind == STAGE_HEAT)
            return min_u32(advance_heats(live, now), closes);
        if (event->format->stage_kind == STAGE_MATCH)
            return min_u32(advance_matches(live, now), closes);
        return closes;
    }
    /* A game that began in time is played to its end. */
    send_away_waiting(live, ERROR_EVENT_OVER, "the event has closed");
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

void schedule_clear_stale_rooms(LiveEvent *live) {
    const Event *event = &live->event;
    size_t cursor = 0;
    for (Room *room;
         event->format->stage_kind == STAGE_MATCH && (room = slots_next(&live->rooms, &cursor));) {
        const Stage *match = &event->stages[event_room_of(room)->stage];
        bool stands = match_is_open(match) && (match->checked_in[0] || match->checked_in[1]);
        if (!room->start_accepted && !stands)
            room_close(room, ERROR_BRACKET_CHANGED,
                       "the organiser's ruling has changed this match: check in again");
    }
}
