#include "event/event.h"

#include <string.h>

#include "base/memory.h"
#include "base/name.h"

bool event_init(Event *event, const EventPlan *plan, Problem *problem) {
    memset(event, 0, sizeof *event);
    if (!plan_check(plan, &event->settings, &(PlanFault){problem}))
        return false;
    event->plan = plan_copy(plan, &event->settings, &event->pool);
    event->closes = plan->closes;
    event->format = event_format(plan->format);
    if (event->format->begin)
        event->format->begin(event);
    return true;
}

void event_free(Event *event) {
    hash_map_free(&event->entrants_by_key);
    hash_map_free(&event->games_by_run);
    hash_map_free(&event->sign_ups_by_key);
    hash_map_free(&event->watchers);
    free(event->games);
    free(event->stages);
    free(event->changes);
    pool_free(&event->pool);
}

void event_make_stages(Event *event, uint32_t count) {
    free(event->stages);
    event->stages = count ? mem_checked(calloc(count, sizeof(Stage))) : NULL;
    event->stage_count = count;
}

Stage *event_stage_of(const Event *event, const Fact *fact) {
    const EventGame *game = event_game(event, fact->run);
    Optional stage = game ? some(game->stage) : fact->stage;
    return stage.set && stage.value < event->stage_count ? &event->stages[stage.value] : NULL;
}

Entrant *event_entrant(const Event *event, const char *name) {
    if (!name)
        return NULL;
    char *key = name_key(name);
    Entrant *entrant = renames_look_up(event->renames, &event->entrants_by_key, key);
    free(key);
    return entrant;
}

Attempt *event_game_attempt(const EventGame *game, const Entrant *entrant) {
    for (uint32_t i = 0; game && i < game->attempt_count; i++)
        if (game->attempts[i].entrant == entrant)
            return &game->attempts[i];
    return NULL;
}

Permission event_permits(const Event *event, const Entrant *entrant, Date now, Optional *stage,
                         Problem *problem) {
    const EventPlan *plan = &event->plan;
    if (event->closed || (event->closes.set && now >= event->closes.value))
        return DENY(MAY_NOT_PLAY, problem, "the event has closed");
    if (entrant && entrant->has_left)
        return DENY(MAY_NOT_PLAY, problem,
                    entrant->disqualified ? "you are disqualified" : "you have withdrawn");
    if (!entrant && plan->sign_up.value && !event_is_open_to_all(event))
        return now < plan->opens
                   ? DENY(MAY_PLAY_LATER, problem, "sign up before it opens, at %s UTC",
                          date_minute(plan->opens).text)
                   : DENY(MAY_NOT_PLAY, problem, "you did not sign up before it opened");
    if (!entrant && plan->has_roster)
        return DENY(MAY_NOT_PLAY, problem, "your name is not on the event's roster");
    if (!entrant && event->entrant_count == MAX_ENTRANTS)
        return DENY(MAY_NOT_PLAY, problem, "the event is full: it has %d entrants", MAX_ENTRANTS);
    if (event->game_count >= MAX_EVENT_GAMES)
        return DENY(MAY_NOT_PLAY, problem, "the event has had its %d games", MAX_EVENT_GAMES);
    if (event->is_draw_held)
        return DENY(MAY_PLAY_LATER, problem, "the organiser is holding the draw");
    if (now < plan->opens)
        return DENY(MAY_PLAY_LATER, problem, "the event opens at %s UTC",
                    date_minute(plan->opens).text);
    return event->format->permits(event, entrant, now, stage, problem);
}

uint32_t event_attempts_left(const Event *event, const Entrant *entrant, uint32_t maze) {
    if (!entrant)
        return event->plan.attempts;
    uint32_t left = event->plan.attempts + entrant->granted[maze];
    for (const Attempt *at = entrant->last_attempt; at; at = at->earlier)
        left -= at->game->stage == maze && at->game->state != GAME_INTERRUPTED;
    return left;
}

uint32_t event_current_stage(const Event *event) {
    uint32_t stage = 0;
    while (stage < event->stage_count && event->stages[stage].over)
        stage++;
    return stage;
}

bool event_is_complete(const Event *event) {
    return event->stage_count > 0 && event_current_stage(event) == event->stage_count;
}

bool event_has_begun(const Event *event) {
    for (const Stage *at = event->stages; at && at < event->stages + event->stage_count; at++)
        if (at->awarded_to || (at->walkover_winner && !at->was_forfeited))
            return true;
    return event->game_count > 0;
}

bool event_may_redraw(const Event *event) {
    return event->plan.qualifier && !event->closed && !event->has_own_entrants &&
           !event_has_begun(event);
}

void event_begin_maze(const Event *event, const char *secret, uint32_t stage,
                      const Entrant *entrant, Setup *setup) {
    Buffer seed = {0};
    buffer_printf(&seed, "%s/%u", secret, stage);
    event->format->salt_seed(event, stage, entrant, &seed);
    setup_begin_for(setup, &event->settings, token_from_text(buffer_text(&seed)));
    setup->retries_search = true;
    buffer_free(&seed);
}

Commitment commitment_to(const char *secret) {
    uint8_t digest[DIGEST_BYTES];
    sha256(secret, strlen(secret), digest);
    return digest_text(digest);
}

StageName event_stage_name(const Event *event, uint32_t stage) {
    return event->format->name_stage(event, stage);
}
