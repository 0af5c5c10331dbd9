/* The rules that every format shares: a check and an effect for each kind of fact. */
#include "base/memory.h"
#include "event/changes.h"
#include "event/edit.h"
#include "event/entrants.h"

const char *const FACT_NAMES[FACT_KINDS] = {
    "entered",  "drawn",    "checked_in", "began",        "ended",      "heat_over",   "walkover",
    "resumed",  "extended", "granted",    "disqualified", "reinstated", "closed",      "withdrew",
    "added",    "excluded", "readmitted", "edited",       "awarded",    "replayed",    "paused",
    "unpaused", "held",     "released",   "watched",      "continued",  "interrupted",
};

static bool has_stage(const Event *event, const Fact *fact, Problem *problem) {
    return (!fact->run && event_stage_of(event, fact)) ||
           problem_set(problem, "the event has no such maze, heat or match");
}

static bool has_name_and_stage(const Event *event, const Fact *fact, Problem *problem) {
    return entrants_check_known(event, fact->name, problem) && has_stage(event, fact, problem);
}

static bool racers_differ(const Event *event, const Fact *fact, Problem *problem) {
    const Entrant *seen[MAX_RACERS];
    for (uint32_t i = 0; i < fact->racers_count; i++) {
        seen[i] = event_entrant(event, fact->racers[i].name);
        if (!seen[i])
            return entrants_check_known(event, fact->racers[i].name, problem);
        for (uint32_t other = 0; other < i; other++)
            if (seen[other] == seen[i])
                return problem_set(problem, "%s is in one game twice", seen[i]->name);
    }
    return true;
}

static bool may_begin(const Event *event, const Fact *fact, Problem *problem) {
    if (!fact->run || !fact->maze || fact->racers_count == 0 || event_game(event, fact->run) ||
        !event_stage_of(event, fact))
        return problem_set(problem, "a game needs a new run, a stage, a maze and racers");
    if (fact->date < event->plan.opens || (event->closes.set && fact->date >= event->closes.value))
        return problem_set(problem, "the event is not open");
    if (!racers_differ(event, fact, problem))
        return false;
    for (uint32_t i = 0; i < fact->racers_count; i++) {
        const Entrant *entrant = event_entrant(event, fact->racers[i].name);
        const Attempt *last = entrant->last_attempt;
        if (entrant->has_left)
            return problem_set(problem, "%s has left the event", entrant->name);
        if (last && last->game->state == GAME_RUNNING)
            return problem_set(problem, "%s is in another game", fact->racers[i].name);
    }
    return true;
}

static void begin(Event *event, const Fact *fact) {
    EventGame *game = POOL_ARRAY(&event->pool, 1, EventGame);
    *game = (EventGame){
        .run = pool_text(&event->pool, fact->run),
        .maze = pool_text(&event->pool, fact->maze),
        .stage = fact->stage.value,
        .began = fact->date,
        .attempts = POOL_ARRAY(&event->pool, fact->racers_count, Attempt),
        .attempt_count = fact->racers_count,
    };
    for (uint32_t i = 0; i < fact->racers_count; i++) {
        Entrant *entrant = event_entrant(event, fact->racers[i].name);
        game->attempts[i] = (Attempt){entrant, game, entrant->last_attempt};
        entrant->last_attempt = &game->attempts[i];
    }
    Stage *stage = &event->stages[game->stage];
    *(stage->first ? &stage->last->next : &stage->first) = game;
    stage->last = game;
    stage->running++;
    event->running++;
    event->games =
        mem_grow(event->games, event->game_count, &event->game_capacity, sizeof(EventGame *));
    event->games[event->game_count++] = game;
    hash_map_add(&event->games_by_run, game->run, game);
}

/* A racer who left just before go is not listed at the end. */
static bool may_end(const Event *event, const Fact *fact, Problem *problem) {
    const EventGame *game = event_game(event, fact->run);
    if (!game || game->state != GAME_RUNNING)
        return problem_set(problem, "that game is not under way");
    for (uint32_t i = 0; i < fact->racers_count; i++)
        if (!event_game_attempt(game, event_entrant(event, fact->racers[i].name)))
            return problem_set(problem, "%s was not in that game", fact->racers[i].name);
    return racers_differ(event, fact, problem);
}

static void stop(Event *event, EventGame *game, EventGameState state) {
    game->state = state;
    game->ended_as = event->fact_count;
    event->stages[game->stage].running--;
    event->running--;
}

static void end(Event *event, const Fact *fact) {
    EventGame *game = event_game(event, fact->run);
    for (uint32_t i = 0; i < fact->racers_count; i++) {
        Attempt *attempt = event_game_attempt(game, event_entrant(event, fact->racers[i].name));
        attempt->time_ms = fact->racers[i].time_ms;
        attempt->is_over_ssh = fact->racers[i].over_ssh.value;
    }
    game->outage_ms = fact->outage_ms;
    stop(event, game, GAME_ENDED);
}

static void resume(Event *event, const Fact *fact) {
    (void)fact;
    for (size_t i = 0; i < event->game_count; i++)
        if (event->games[i]->state == GAME_RUNNING)
            stop(event, event->games[i], GAME_INTERRUPTED);
}

/* The other rooms of a heat are on the same maze, and must run again with it. */
static void interrupt(Event *event, const Fact *fact) {
    if (event->format->stage_kind == STAGE_HEAT)
        resume(event, fact);
    else
        stop(event, event_game(event, fact->run), GAME_INTERRUPTED);
}

static bool may_extend(const Event *event, const Fact *fact, Problem *problem) {
    uint32_t seconds = fact->seconds.value;
    return (seconds > 0 && seconds <= MAX_WAIT_S && event->closes.value <= UINT32_MAX - seconds) ||
           problem_set(problem, "an extension is from a second to 30 days");
}

static void extend(Event *event, const Fact *fact) {
    if (event->closes.set)
        event->closes.value += fact->seconds.value;
}

static bool may_judge(const Event *event, const Fact *fact, Problem *problem) {
    const EventGame *game = event_game(event, fact->run);
    const Attempt *attempt = event_game_attempt(game, event_entrant(event, fact->name));
    if (!attempt)
        return problem_set(problem, "the event has no such run by that player");
    if (game->state != GAME_ENDED)
        return problem_set(problem, "that run is under way, or was interrupted");
    if (fact->kind == FACT_REINSTATED)
        return attempt->disqualified || problem_set(problem, "that run is not disqualified");
    return !attempt->disqualified || problem_set(problem, "that run is disqualified already");
}

static void judge(Event *event, const Fact *fact) {
    event_game_attempt(event_game(event, fact->run), event_entrant(event, fact->name))
        ->disqualified =
        fact->kind == FACT_DISQUALIFIED ? pool_text(&event->pool, fact->reason) : NULL;
}

static bool may_close(const Event *event, const Fact *fact, Problem *problem) {
    (void)fact;
    return event->running == 0 || problem_set(problem, "a game is still under way");
}

static void close_event(Event *event, const Fact *fact) {
    event->closed = true;
    event->closed_at = fact->date;
    event->has_first_release_standings = !fact->reason;
}

#define ONLY(stage_kind) (1U << (stage_kind))

static const struct {
    bool (*check)(const Event *event, const Fact *fact, Problem *problem);
    void (*apply)(Event *event, const Fact *fact);
    unsigned stage_kinds; /* a bit for each that the fact suits; 0 for all */
    bool after_close;
    bool needs_reason;
} KINDS[FACT_KINDS] = {
    [FACT_ENTERED] = {entrants_may_enter, entrants_enter},
    [FACT_DRAWN] = {.stage_kinds = ONLY(STAGE_HEAT) | ONLY(STAGE_MATCH)},
    [FACT_CHECKED_IN] = {has_name_and_stage, .stage_kinds = ONLY(STAGE_MATCH)},
    [FACT_BEGAN] = {may_begin, begin},
    [FACT_ENDED] = {may_end, end},
    [FACT_HEAT_OVER] = {has_stage, .stage_kinds = ONLY(STAGE_HEAT)},
    [FACT_WALKOVER] = {has_name_and_stage, .stage_kinds = ONLY(STAGE_MATCH)},
    [FACT_RESUMED] = {.apply = resume},
    [FACT_CONTINUED] = {0},
    [FACT_INTERRUPTED] = {may_end, interrupt},
    [FACT_EXTENDED] = {may_extend, extend},
    [FACT_GRANTED] = {has_name_and_stage, .stage_kinds = ONLY(STAGE_MAZE)},
    [FACT_DISQUALIFIED] = {may_judge, judge, .after_close = true, .needs_reason = true},
    [FACT_REINSTATED] = {may_judge, judge, .after_close = true},
    [FACT_CLOSED] = {may_close, close_event},
    [FACT_WITHDREW] = {entrants_may_withdraw, entrants_withdraw, .after_close = true},
    [FACT_ADDED] = {entrants_may_add, entrants_add},
    [FACT_EXCLUDED] = {entrants_may_judge, entrants_judge, .after_close = true,
                       .needs_reason = true},
    [FACT_READMITTED] = {entrants_may_judge, entrants_judge, .after_close = true},
    [FACT_EDITED] = {edit_check, edit_apply},
    [FACT_AWARDED] = {has_name_and_stage, .stage_kinds = ONLY(STAGE_MATCH), .after_close = true,
                      .needs_reason = true},
    [FACT_REPLAYED] = {has_stage, .stage_kinds = ONLY(STAGE_MATCH), .needs_reason = true},
    [FACT_PAUSED] = {has_stage, .stage_kinds = ONLY(STAGE_MATCH)},
    [FACT_UNPAUSED] = {has_stage, .stage_kinds = ONLY(STAGE_MATCH)},
    [FACT_HELD] = {entrants_may_hold, entrants_hold},
    [FACT_RELEASED] = {entrants_may_hold, entrants_hold},
    [FACT_WATCHED] = {entrants_may_watch, entrants_watch, ONLY(STAGE_MAZE)},
};

bool event_apply(Event *event, const Fact *fact, Problem *problem) {
    const EventFormat *format = event->format;
    unsigned suited = KINDS[fact->kind].stage_kinds;
    if (event->closed && !KINDS[fact->kind].after_close)
        return problem_set(problem, "the event has closed, and its secret is out");
    if (suited && !(suited & ONLY(format->stage_kind)))
        return problem_set(problem, "that has no place in the format %s",
                           EVENT_FORMAT_NAMES[event->plan.format]);
    if ((KINDS[fact->kind].check && !KINDS[fact->kind].check(event, fact, problem)) ||
        !format->check_fact(event, fact, problem))
        return false;
    if (KINDS[fact->kind].needs_reason && !(fact->reason && *fact->reason))
        return problem_set(problem, "give a reason");
    changes_note(event, fact);
    event->has_later_facts |= fact->kind > FACT_CLOSED;
    if (KINDS[fact->kind].apply)
        KINDS[fact->kind].apply(event, fact);
    format->apply_fact(event, fact);
    event->fact_count++;
    return true;
}
