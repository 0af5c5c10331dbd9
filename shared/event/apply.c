/* The rules that every format shares: a check and an effect for each kind of fact. */
#include <string.h>

#include "base/memory.h"
#include "base/name.h"
#include "event/format.h"

const char *const FACT_NAMES[FACT_KINDS] = {
    "entered", "drawn",    "checked_in", "began",        "ended",      "heat_over", "walkover",
    "resumed", "extended", "granted",    "disqualified", "reinstated", "closed",
};

static bool may_enter(const Event *event, const Fact *fact, Problem *problem) {
    char name[NAME_SIZE];
    if (!name_clean(fact->name ? fact->name : "", name, problem))
        return false;
    if (strcmp(name, fact->name ? fact->name : "") != 0)
        return problem_set(problem, "the name %s has stray spaces or loose accents", name);
    if (event_competitor(event, name))
        return problem_set(problem, "%s has entered already", name);
    if (event->plan.has_roster && event->fact_count != event->competitor_count)
        return problem_set(problem, "%s is not on the roster", name);
    return event->competitor_count < MAX_ENTRANTS ||
           problem_set(problem, "an event has at most %d entrants", MAX_ENTRANTS);
}

static void enter(Event *event, const Fact *fact) {
    Competitor *competitor = POOL_ARRAY(&event->pool, 1, Competitor);
    *competitor = (Competitor){pool_text(&event->pool, fact->name), event->competitor_count,
                               .granted = POOL_ARRAY(&event->pool, event->stage_count, uint32_t)};
    event->competitors[event->competitor_count++] = competitor;
    char *key = name_key(fact->name);
    lookup_add(&event->competitors_by_key, pool_text(&event->pool, key), competitor);
    free(key);
}

static bool has_stage(const Event *event, const Fact *fact, Problem *problem) {
    return (!fact->run && event_stage_of(event, fact)) ||
           problem_set(problem, "the event has no such maze, heat or match");
}

static bool is_entrant(const Event *event, const char *name, Problem *problem) {
    return event_competitor(event, name) ||
           problem_set(problem, "%s has not entered the event", name ? name : "nobody");
}

static bool has_name_and_stage(const Event *event, const Fact *fact, Problem *problem) {
    return is_entrant(event, fact->name, problem) && has_stage(event, fact, problem);
}

static bool racers_differ(const Event *event, const Fact *fact, Problem *problem) {
    const Competitor *seen[MAX_RACERS];
    for (uint32_t i = 0; i < fact->racers_count; i++) {
        seen[i] = event_competitor(event, fact->racers[i].name);
        if (!seen[i])
            return is_entrant(event, fact->racers[i].name, problem);
        for (uint32_t other = 0; other < i; other++)
            if (seen[other] == seen[i])
                return problem_set(problem, "%s is in one game twice", seen[i]->name);
    }
    return true;
}

static bool may_begin(const Event *event, const Fact *fact, Problem *problem) {
    if (!fact->run || !fact->maze || fact->racers_count == 0 || event_bout(event, fact->run) ||
        !event_stage_of(event, fact))
        return problem_set(problem, "a game needs a new run, a stage, a maze and racers");
    if (fact->date < event->plan.opens || (event->closes.set && fact->date >= event->closes.value))
        return problem_set(problem, "the event is not open");
    if (!racers_differ(event, fact, problem))
        return false;
    for (uint32_t i = 0; i < fact->racers_count; i++) {
        const Attempt *last = event_competitor(event, fact->racers[i].name)->last_attempt;
        if (last && last->bout->state == BOUT_RUNNING)
            return problem_set(problem, "%s is in another game", fact->racers[i].name);
    }
    return true;
}

static void begin(Event *event, const Fact *fact) {
    Bout *bout = POOL_ARRAY(&event->pool, 1, Bout);
    *bout = (Bout){
        .run = pool_text(&event->pool, fact->run),
        .maze = pool_text(&event->pool, fact->maze),
        .stage = fact->stage.value,
        .began = fact->date,
        .attempts = POOL_ARRAY(&event->pool, fact->racers_count, Attempt),
        .attempt_count = fact->racers_count,
    };
    for (uint32_t i = 0; i < fact->racers_count; i++) {
        Competitor *competitor = event_competitor(event, fact->racers[i].name);
        bout->attempts[i] = (Attempt){competitor, bout, competitor->last_attempt};
        competitor->last_attempt = &bout->attempts[i];
    }
    Stage *stage = &event->stages[bout->stage];
    *(stage->first ? &stage->last->next : &stage->first) = bout;
    stage->last = bout;
    stage->running++;
    event->running++;
    event->bouts = mem_grow(event->bouts, event->bout_count, &event->bout_capacity, sizeof(Bout *));
    event->bouts[event->bout_count++] = bout;
    lookup_add(&event->bouts_by_run, bout->run, bout);
}

/* One who left in the moment before go is missing from the end. */
static bool may_end(const Event *event, const Fact *fact, Problem *problem) {
    const Bout *bout = event_bout(event, fact->run);
    if (!bout || bout->state != BOUT_RUNNING)
        return problem_set(problem, "that game is not under way");
    for (uint32_t i = 0; i < fact->racers_count; i++)
        if (!bout_attempt(bout, event_competitor(event, fact->racers[i].name)))
            return problem_set(problem, "%s was not in that game", fact->racers[i].name);
    return racers_differ(event, fact, problem);
}

static void stop(Event *event, Bout *bout, BoutState state) {
    bout->state = state;
    bout->ended_as = event->fact_count;
    event->stages[bout->stage].running--;
    event->running--;
}

static void end(Event *event, const Fact *fact) {
    Bout *bout = event_bout(event, fact->run);
    for (uint32_t i = 0; i < fact->racers_count; i++)
        bout_attempt(bout, event_competitor(event, fact->racers[i].name))->time_ms =
            fact->racers[i].time_ms;
    stop(event, bout, BOUT_ENDED);
}

static void resume(Event *event, const Fact *fact) {
    (void)fact;
    for (size_t i = 0; i < event->bout_count; i++)
        if (event->bouts[i]->state == BOUT_RUNNING)
            stop(event, event->bouts[i], BOUT_INTERRUPTED);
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
    const Bout *bout = event_bout(event, fact->run);
    const Attempt *attempt = bout_attempt(bout, event_competitor(event, fact->name));
    if (!attempt)
        return problem_set(problem, "the event has no such run by that player");
    if (bout->state != BOUT_ENDED)
        return problem_set(problem, "that run is under way, or was interrupted");
    if (fact->kind == FACT_REINSTATED)
        return attempt->disqualified || problem_set(problem, "that run is not disqualified");
    if (attempt->disqualified)
        return problem_set(problem, "that run is disqualified already");
    return (fact->reason && *fact->reason) || problem_set(problem, "give a reason");
}

static void judge(Event *event, const Fact *fact) {
    bout_attempt(event_bout(event, fact->run), event_competitor(event, fact->name))->disqualified =
        fact->kind == FACT_DISQUALIFIED ? pool_text(&event->pool, fact->reason) : NULL;
}

static bool may_close(const Event *event, const Fact *fact, Problem *problem) {
    (void)fact;
    return event->running == 0 || problem_set(problem, "a game is still under way");
}

static void close_event(Event *event, const Fact *fact) {
    event->closed = true;
    event->closed_at = fact->date;
}

#define ONLY(format) (1U << (format))

static const struct {
    bool (*check)(const Event *event, const Fact *fact, Problem *problem);
    void (*apply)(Event *event, const Fact *fact);
    unsigned formats; /* 0 for all */
    bool after_close;
} KINDS[FACT_KINDS] = {
    [FACT_ENTERED] = {may_enter, enter},
    [FACT_DRAWN] = {.formats = ONLY(EVENT_KNOCKOUT)},
    [FACT_CHECKED_IN] = {has_name_and_stage, .formats = ONLY(EVENT_KNOCKOUT)},
    [FACT_BEGAN] = {may_begin, begin},
    [FACT_ENDED] = {may_end, end},
    [FACT_HEAT_OVER] = {has_stage, .formats = ONLY(EVENT_HEATS)},
    [FACT_WALKOVER] = {has_name_and_stage, .formats = ONLY(EVENT_KNOCKOUT)},
    [FACT_RESUMED] = {.apply = resume},
    [FACT_EXTENDED] = {may_extend, extend},
    [FACT_GRANTED] = {has_name_and_stage, .formats = ONLY(EVENT_TIME_ATTACK)},
    [FACT_DISQUALIFIED] = {may_judge, judge, .after_close = true},
    [FACT_REINSTATED] = {may_judge, judge, .after_close = true},
    [FACT_CLOSED] = {may_close, close_event},
};

bool event_apply(Event *event, const Fact *fact, Problem *problem) {
    const Format *format = format_of(event);
    unsigned formats = KINDS[fact->kind].formats;
    if (event->closed && !KINDS[fact->kind].after_close)
        return problem_set(problem, "the event has closed, and its secret is out");
    if (formats && !(formats & ONLY(event->plan.format)))
        return problem_set(problem, "that has no place in the format %s",
                           EVENT_FORMAT_NAMES[event->plan.format]);
    if ((KINDS[fact->kind].check && !KINDS[fact->kind].check(event, fact, problem)) ||
        !format->allows(event, fact, problem))
        return false;
    if (KINDS[fact->kind].apply)
        KINDS[fact->kind].apply(event, fact);
    format->follow(event, fact);
    event->fact_count++;
    return true;
}
