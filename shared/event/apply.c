/* The rules that every format shares: a check and an effect for each kind of fact. */
#include <string.h>

#include "base/memory.h"
#include "base/name.h"
#include "event/event.h"

const char *const FACT_NAMES[FACT_KINDS] = {
    "entered", "drawn",    "checked_in", "began",        "ended",      "heat_over", "walkover",
    "resumed", "extended", "granted",    "disqualified", "reinstated", "closed",    "withdrew",
};

static bool discards_draw(const Event *event) {
    return event->stage_count > 0 && event_may_redraw(event);
}

static void discard_draw(Event *event) {
    for (uint32_t i = 0; i < event->stage_count; i++)
        event->discarded_due = max_u32(event->discarded_due, event->stages[i].due);
    hash_map_free(&event->entrants_by_key);
    event->entrants_by_key = (HashMap){0};
    event->entrant_count = event->stage_count = 0;
}

static bool may_enter(const Event *event, const Fact *fact, Problem *problem) {
    char name[NAME_SIZE];
    if (!name_clean(fact->name ? fact->name : "", name, problem))
        return false;
    if (strcmp(name, fact->name ? fact->name : "") != 0)
        return problem_set(problem, "the name %s has stray spaces or loose accents", name);
    if (event_entrant(event, name) && !discards_draw(event))
        return problem_set(problem, "%s has entered already", name);
    if (event->plan.has_roster && event->fact_count != event->entrant_count)
        return problem_set(problem, "%s is not on the roster", name);
    return event->entrant_count < MAX_ENTRANTS ||
           problem_set(problem, "an event has at most %d entrants", MAX_ENTRANTS);
}

static void enter(Event *event, const Fact *fact) {
    if (discards_draw(event))
        discard_draw(event);
    Entrant *entrant = POOL_ARRAY(&event->pool, 1, Entrant);
    *entrant = (Entrant){pool_text(&event->pool, fact->name), event->entrant_count,
                         .granted = POOL_ARRAY(&event->pool, event->stage_count, uint32_t)};
    event->entrants[event->entrant_count++] = entrant;
    char *key = name_key(fact->name);
    hash_map_add(&event->entrants_by_key, pool_text(&event->pool, key), entrant);
    free(key);
}

static bool has_stage(const Event *event, const Fact *fact, Problem *problem) {
    return (!fact->run && event_stage_of(event, fact)) ||
           problem_set(problem, "the event has no such maze, heat or match");
}

static bool is_entrant(const Event *event, const char *name, Problem *problem) {
    return event_entrant(event, name) ||
           problem_set(problem, "%s has not entered the event", name ? name : "nobody");
}

static bool has_name_and_stage(const Event *event, const Fact *fact, Problem *problem) {
    return is_entrant(event, fact->name, problem) && has_stage(event, fact, problem);
}

static bool racers_differ(const Event *event, const Fact *fact, Problem *problem) {
    const Entrant *seen[MAX_RACERS];
    for (uint32_t i = 0; i < fact->racers_count; i++) {
        seen[i] = event_entrant(event, fact->racers[i].name);
        if (!seen[i])
            return is_entrant(event, fact->racers[i].name, problem);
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
    stop(event, game, GAME_ENDED);
}

static void resume(Event *event, const Fact *fact) {
    (void)fact;
    for (size_t i = 0; i < event->game_count; i++)
        if (event->games[i]->state == GAME_RUNNING)
            stop(event, event->games[i], GAME_INTERRUPTED);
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
    if (attempt->disqualified)
        return problem_set(problem, "that run is disqualified already");
    return (fact->reason && *fact->reason) || problem_set(problem, "give a reason");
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

static bool may_withdraw(const Event *event, const Fact *fact, Problem *problem) {
    return is_entrant(event, fact->name, problem) &&
           (!event_entrant(event, fact->name)->has_left ||
            problem_set(problem, "%s has left the event already", fact->name));
}

static void withdraw(Event *event, const Fact *fact) {
    event_entrant(event, fact->name)->has_left = true;
}

#define ONLY(stage_kind) (1U << (stage_kind))

static const struct {
    bool (*check)(const Event *event, const Fact *fact, Problem *problem);
    void (*apply)(Event *event, const Fact *fact);
    unsigned stage_kinds; /* a bit for each that the fact suits; 0 for all */
    bool after_close;
} KINDS[FACT_KINDS] = {
    [FACT_ENTERED] = {may_enter, enter},
    [FACT_DRAWN] = {.stage_kinds = ONLY(STAGE_MATCH)},
    [FACT_CHECKED_IN] = {has_name_and_stage, .stage_kinds = ONLY(STAGE_MATCH)},
    [FACT_BEGAN] = {may_begin, begin},
    [FACT_ENDED] = {may_end, end},
    [FACT_HEAT_OVER] = {has_stage, .stage_kinds = ONLY(STAGE_HEAT)},
    [FACT_WALKOVER] = {has_name_and_stage, .stage_kinds = ONLY(STAGE_MATCH)},
    [FACT_RESUMED] = {.apply = resume},
    [FACT_EXTENDED] = {may_extend, extend},
    [FACT_GRANTED] = {has_name_and_stage, .stage_kinds = ONLY(STAGE_MAZE)},
    [FACT_DISQUALIFIED] = {may_judge, judge, .after_close = true},
    [FACT_REINSTATED] = {may_judge, judge, .after_close = true},
    [FACT_CLOSED] = {may_close, close_event},
    [FACT_WITHDREW] = {may_withdraw, withdraw},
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
    if (KINDS[fact->kind].apply)
        KINDS[fact->kind].apply(event, fact);
    format->apply_fact(event, fact);
    event->fact_count++;
    return true;
}
