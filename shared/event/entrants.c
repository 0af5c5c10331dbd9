#include "event/entrants.h"

#include <stdlib.h>
#include <string.h>

#include "base/name.h"
#include "event/match.h"

static bool has_matches(const Event *event) {
    return event->format->stage_kind == STAGE_MATCH;
}

static const char *add_key(Event *event, HashMap *map, const char *name, void *item) {
    char *key = name_key(name);
    const char *kept = pool_text(&event->pool, key);
    hash_map_add(map, kept, item);
    free(key);
    return kept;
}

static void *find_by_name(const Event *event, const HashMap *map, const char *name) {
    char *key = name_key(name);
    void *item = renames_look_up(event->renames, map, key);
    free(key);
    return item;
}

static void forget_name(Event *event, const Entrant *entrant) {
    hash_map_remove(&event->entrants_by_key, entrant->key);
}

static void append(Event *event, const char *name) {
    uint32_t mazes = event->format->stage_kind == STAGE_MAZE ? event->stage_count : 0;
    Entrant *entrant = POOL_ARRAY(&event->pool, 1, Entrant);
    *entrant = (Entrant){pool_text(&event->pool, name), event->entrant_count,
                         .granted = POOL_ARRAY(&event->pool, mazes, uint32_t)};
    event->entrants[event->entrant_count++] = entrant;
    entrant->key = add_key(event, &event->entrants_by_key, name, entrant);
}

/* Those who follow move up. A disqualification stays, or its holder could sign up again. */
static void drop_withdrawn(Event *event) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < event->entrant_count; i++) {
        Entrant *entrant = event->entrants[i];
        if (entrant->has_withdrawn && !entrant->disqualified) {
            forget_name(event, entrant);
        } else {
            entrant->index = kept;
            event->entrants[kept++] = entrant;
        }
    }
    event->entrant_count = kept;
}

static void discard_stages(Event *event) {
    for (uint32_t i = 0; i < event->stage_count; i++)
        event->discarded_due = max_u32(event->discarded_due, event->stages[i].due);
    event_make_stages(event, 0);
}

static void discard_draw(Event *event) {
    if (has_matches(event))
        discard_stages(event);
    event->has_qualified_racers = false;
    hash_map_free(&event->entrants_by_key);
    event->entrants_by_key = (HashMap){0};
    event->entrant_count = 0;
}

void entrants_redraw(Event *event, Date date) {
    discard_stages(event);
    drop_withdrawn(event);
    if (event->entrant_count >= 2)
        event->format->apply_fact(event, &(Fact){FACT_DRAWN, date});
}

bool entrants_check_known(const Event *event, const char *name, Problem *problem) {
    return event_entrant(event, name) ||
           problem_set(problem, "%s has not entered the event", name ? name : "nobody");
}

bool entrants_has_watched(const Event *event, const char *name) {
    return find_by_name(event, &event->watchers, name) != NULL;
}

static bool check_name(const Event *event, const char *given, Problem *problem) {
    char name[NAME_SIZE];
    if (!name_clean(given ? given : "", name, problem))
        return false;
    if (strcmp(name, given ? given : "") != 0)
        return problem_set(problem, "the name %s has stray spaces or loose accents", name);
    return !entrants_has_watched(event, name) ||
           problem_set(problem, "%s has watched the event's runs, and so cannot enter", name);
}

static bool check_room(const Event *event, uint32_t most, Problem *problem) {
    return event->entrant_count < most ||
           problem_set(problem, "an event has at most %u entrants", most);
}

static bool discards_draw(const Event *event) {
    return event_is_drawn(event) && event_may_redraw(event);
}

bool entrants_may_enter(const Event *event, const Fact *fact, Problem *problem) {
    if (!check_name(event, fact->name, problem))
        return false;
    if (event_entrant(event, fact->name) && !discards_draw(event))
        return problem_set(problem, "%s has entered already", fact->name);
    if (event->plan.has_roster && event->fact_count != event->entrant_count)
        return problem_set(problem, "%s is not on the roster", fact->name);
    if (event->is_draw_held)
        return problem_set(problem, "the draw is held");
    return check_room(event, MAX_ENTRANTS, problem);
}

void entrants_enter(Event *event, const Fact *fact) {
    if (discards_draw(event))
        discard_draw(event);
    append(event, fact->name);
}

static bool check_drawn(const Event *event, Problem *problem) {
    return !event_may_redraw(event) || event->entrant_count > 0 ||
           problem_set(problem, "its players come from the qualifier: change that, or wait for "
                                "the draw");
}

/* The newcomer takes over the seed and any bye, which is fair only if nothing was won or lost. */
static bool may_replace(const Event *event, const char *name, Problem *problem) {
    const Entrant *entrant = event_entrant(event, name);
    if (!entrant)
        return entrants_check_known(event, name, problem);
    if (entrant->last_attempt)
        return problem_set(problem, "%s has played, so nobody can take their place: withdraw them",
                           entrant->name);
    for (uint32_t i = 0; i < event->stage_count && event_has_begun(event); i++) {
        const Stage *match = &event->stages[i];
        if (match->winner && match->winner != entrant && match_has_side(match, entrant))
            return problem_set(problem, "%s has lost %s, so nobody can take their place",
                               entrant->name, event_stage_name(event, i).text);
    }
    return true;
}

static bool may_join(const Event *event, const char *name, const char *replaces, Problem *problem) {
    const Entrant *known = event_entrant(event, name);
    if (!check_name(event, name, problem) || !check_drawn(event, problem))
        return false;
    if (known && known->disqualified)
        return problem_set(problem, "%s is disqualified", known->name);
    if (known && (replaces || !known->has_left))
        return problem_set(problem, "%s has entered already", known->name);
    if (replaces)
        return may_replace(event, replaces, problem);
    if (has_matches(event) && event_has_begun(event))
        return problem_set(problem, "the matches have begun, so a newcomer can only take the place "
                                    "of someone who has not played: give --replacing NAME");
    return known || check_room(event, has_matches(event) ? MAX_BRACKET : MAX_ENTRANTS, problem);
}

static bool check_not_open(const Event *event, Date now, Problem *problem) {
    return (now < event->plan.opens && !event->closed) ||
           problem_set(problem, "the event has opened, so only its organiser can do that");
}

bool event_may_sign_up(const Event *event, const char *name, Date now, Problem *problem) {
    if (!event->plan.sign_up.value && !event_is_open_to_all(event))
        return problem_set(problem, "the event takes no sign-ups: ask its organiser to add you");
    if (event_is_open_to_all(event) && now >= event->plan.opens && !event->closed)
        return problem_set(problem, "the event is open, so there is no need to sign up: just play");
    if (event->sign_ups >= MAX_SIGN_UPS)
        return problem_set(problem, "the event has had its %d sign-ups", MAX_SIGN_UPS);
    if (!check_not_open(event, now, problem) || !may_join(event, name, NULL, problem))
        return false;
    const uint32_t *count = find_by_name(event, &event->sign_ups_by_key, name);
    return !count || *count < MAX_SIGN_UPS_EACH ||
           problem_set(problem, "you have signed up %d times: ask the organiser to add you",
                       MAX_SIGN_UPS_EACH);
}

static void count_sign_up(Event *event, const char *name) {
    uint32_t *count = find_by_name(event, &event->sign_ups_by_key, name);
    if (!count) {
        count = POOL_ARRAY(&event->pool, 1, uint32_t);
        add_key(event, &event->sign_ups_by_key, name, count);
    }
    ++*count;
    event->sign_ups++;
}

bool entrants_may_add(const Event *event, const Fact *fact, Problem *problem) {
    if (fact->by)
        return may_join(event, fact->name, fact->replaces, problem);
    return fact->replaces ? problem_set(problem, "only an organiser can replace an entrant")
                          : event_may_sign_up(event, fact->name, fact->date, problem);
}

static void replace(Event *event, Entrant *entrant, const Fact *fact) {
    forget_name(event, entrant);
    *entrant =
        (Entrant){pool_text(&event->pool, fact->name), entrant->index, .granted = entrant->granted};
    entrant->key = add_key(event, &event->entrants_by_key, fact->name, entrant);
    for (uint32_t i = 0; i < event->stage_count; i++) {
        Stage *match = &event->stages[i];
        if (match_is_open(match) && match_has_side(match, entrant))
            match_set_side(event, match, match->sides[1] == entrant, entrant, fact->date);
    }
}

void entrants_add(Event *event, const Fact *fact) {
    Entrant *known = event_entrant(event, fact->name);
    Entrant *replaced = event_entrant(event, fact->replaces);
    bool keeps_draw = replaced && !replaced->has_left;
    if (replaced)
        replace(event, replaced, fact);
    else if (known)
        known->has_left = known->has_withdrawn = false;
    else
        append(event, fact->name);
    if (!fact->by)
        count_sign_up(event, fact->name);
    event->has_own_entrants = true;
    if (has_matches(event) && !keeps_draw && !event_has_begun(event))
        entrants_redraw(event, fact->date);
}

static bool check_still_in(const Event *event, const char *name, Problem *problem) {
    return check_drawn(event, problem) && entrants_check_known(event, name, problem) &&
           (!event_entrant(event, name)->has_left ||
            problem_set(problem, "%s has left the event already", name));
}

bool event_may_sign_off(const Event *event, const char *name, Date now, Problem *problem) {
    return check_still_in(event, name, problem) && check_not_open(event, now, problem);
}

/* After the close, it still matters in a time attack: the next best goes on to its bracket. */
bool entrants_may_withdraw(const Event *event, const Fact *fact, Problem *problem) {
    if (event->closed && event->format->stage_kind != STAGE_MAZE)
        return problem_set(problem, "the event has closed");
    return fact->by ? check_still_in(event, fact->name, problem)
                    : event_may_sign_off(event, fact->name, fact->date, problem);
}

/* Before the opening nothing depends on them, so they are taken off the list. */
void entrants_withdraw(Event *event, const Fact *fact) {
    Entrant *entrant = event_entrant(event, fact->name);
    entrant->has_left = entrant->has_withdrawn = event->has_own_entrants = true;
    if (fact->date >= event->plan.opens || event->closed || event_has_begun(event))
        return;
    if (has_matches(event))
        entrants_redraw(event, fact->date);
    else
        drop_withdrawn(event);
}

bool entrants_may_judge(const Event *event, const Fact *fact, Problem *problem) {
    const Entrant *entrant = event_entrant(event, fact->name);
    if (!entrant)
        return entrants_check_known(event, fact->name, problem);
    if (fact->kind == FACT_READMITTED)
        return entrant->disqualified ||
               problem_set(problem, "%s is not disqualified", entrant->name);
    return !entrant->disqualified ||
           problem_set(problem, "%s is disqualified already", entrant->name);
}

void entrants_judge(Event *event, const Fact *fact) {
    Entrant *entrant = event_entrant(event, fact->name);
    bool is_back = fact->kind == FACT_READMITTED;
    entrant->disqualified = is_back ? NULL : pool_text(&event->pool, fact->reason);
    entrant->has_left = !is_back || entrant->has_withdrawn;
    event->has_own_entrants = true;
    if (is_back && has_matches(event) && !event->closed && !event_has_begun(event))
        entrants_redraw(event, fact->date);
}

bool entrants_may_hold(const Event *event, const Fact *fact, Problem *problem) {
    if (fact->kind == FACT_RELEASED)
        return event->is_draw_held || problem_set(problem, "the draw is not held");
    if (!event->plan.qualifier)
        return problem_set(problem, "only an event with a qualifier has a draw to hold");
    if (event->is_draw_held)
        return problem_set(problem, "the draw is held already");
    return event_may_redraw(event) ||
           problem_set(problem, "the draw stands: a game has begun, or the entrants were changed");
}

void entrants_hold(Event *event, const Fact *fact) {
    event->is_draw_held = fact->kind == FACT_HELD;
    if (event->is_draw_held)
        discard_draw(event);
}

bool entrants_may_watch(const Event *event, const Fact *fact, Problem *problem) {
    if (!fact->by || entrants_has_watched(event, fact->by))
        return problem_set(problem, "that needs an organiser who has not watched before");
    return !event_entrant(event, fact->by) ||
           problem_set(problem, "%s is an entrant, and so sees no run before the close", fact->by);
}

void entrants_watch(Event *event, const Fact *fact) {
    add_key(event, &event->watchers, fact->by, event);
}
