#include "server/core/events/resuming.h"

#include <string.h>

#include "event/match.h"
#include "server/core/events/event_room.h"

static bool has_room(const LiveEvent *live, const EventGame *game) {
    size_t cursor = 0;
    for (const Room *room; (room = slots_next(&live->rooms, &cursor));)
        if (strcmp(event_room_of(room)->run.text, game->run) == 0)
            return true;
    return false;
}

void resuming_resume_event(LiveEvent *live) {
    const Event *event = &live->event;
    Problem unused;
    live->must_resume = false;
    live->state_told = live_state(live);
    if (event->closed)
        return;
    bool any_goes_on = false;
    for (size_t i = 0; i < event->game_count; i++)
        any_goes_on |= event->games[i]->state == GAME_RUNNING && has_room(live, event->games[i]);
    for (size_t i = 0; any_goes_on && i < event->game_count; i++)
        if (event->games[i]->state == GAME_RUNNING && !has_room(live, event->games[i]))
            live_record(live, (Fact){FACT_INTERRUPTED, .run = event->games[i]->run}, NULL, &unused);

    StageKind kind = event->format->stage_kind;
    bool has_schedule = kind != STAGE_MAZE && event->plan.opens <= runtime_date(live->runtime);
    if (any_goes_on ? kind == STAGE_MATCH : event->running > 0 || has_schedule)
        live_record(live, (Fact){any_goes_on ? FACT_CONTINUED : FACT_RESUMED}, NULL, &unused);
    event_rooms_close_interrupted(live);
    live_wake(live);
}

static bool has_begun_a_game(const LiveEvent *live) {
    size_t cursor = 0;
    for (const Room *room; (room = slots_next(&live->rooms, &cursor));)
        if (room->phase != PHASE_LOBBY && !room->is_finished)
            return true;
    return false;
}

void resuming_note_stall(LiveEvent *live, Millis span) {
    enum { SHORTEST_MS = 2000 };
    const Event *event = &live->event;
    StageKind kind = event->format->stage_kind;
    if (span < SHORTEST_MS || event->closed || kind == STAGE_MAZE ||
        (kind == STAGE_HEAT && has_begun_a_game(live)))
        return;
    Date now = runtime_date(live->runtime);
    bool fell_due = false;
    for (const Stage *stage = event->stages; stage < event->stages + event->stage_count; stage++)
        fell_due |= (kind == STAGE_HEAT ? !stage->over : match_is_open(stage)) &&
                    stage->due <= now && now - stage->due <= span / 1000 + 1;
    Problem unused;
    if (fell_due)
        live_record(live, (Fact){kind == STAGE_HEAT ? FACT_RESUMED : FACT_CONTINUED}, NULL,
                    &unused);
}
