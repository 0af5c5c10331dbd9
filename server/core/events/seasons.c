#include "server/core/events/seasons.h"

#include <string.h>

#include "base/memory.h"
#include "event/season.h"

/* Seasons' names are compared as players' are. */
static bool is_in_season(const LiveEvent *live, const char *key) {
    const char *name = plan_season(&live->event.plan);
    char *own = name ? name_key(name) : NULL;
    bool is_in = own && strcmp(own, key) == 0;
    free(own);
    return is_in;
}

static bool have_one_owner(const LiveEvent *a, const LiveEvent *b) {
    return a->owner && b->owner ? strcmp(a->owner, b->owner) == 0 : a->owner == b->owner;
}

/* Events that are not saved yet count too, so that two organisers cannot both be first. */
bool seasons_admit(const LiveEvent *live, const EventPlan *plan, Problem *problem) {
    if (!plan_season(plan))
        return true;
    char *key = name_key(plan->season);
    uint32_t count = 0;
    const LiveEvent *foreign = NULL;
    size_t cursor = 0;
    for (const LiveEvent *other; (other = slots_next(&live->table->all, &cursor));) {
        if (other != live && is_in_season(other, key)) {
            count++;
            foreign = have_one_owner(live, other) ? foreign : other;
        }
    }
    free(key);
    if (foreign)
        return problem_set(problem,
                           "the season '%s' belongs to %s, who created its event %.8s: choose "
                           "another name, or have them create this event",
                           plan->season, foreign->owner ? "another organiser" : "the server's host",
                           foreign->id.text);
    return count < MAX_SEASON_EVENTS ||
           problem_set(problem, "a season has at most %d events: begin another", MAX_SEASON_EVENTS);
}

/* Those that open at the same time stay in the order of their creation. */
static uint32_t find_events(const EventTable *events, const char *name, LiveEvent **found) {
    char *key = name_key(name);
    uint32_t count = 0;
    for (size_t i = 0; i < events->stored_count && count < MAX_SEASON_EVENTS; i++) {
        LiveEvent *live = events->stored[i];
        if (!is_in_season(live, key))
            continue;
        uint32_t at = count++;
        for (; at > 0 && found[at - 1]->event.plan.opens > live->event.plan.opens; at--)
            found[at] = found[at - 1];
        found[at] = live;
    }
    free(key);
    return count;
}

static SeasonRow describe_score(const SeasonScore *score, uint32_t event_count, Pool *pool) {
    SeasonResult *results = POOL_ARRAY(pool, event_count, SeasonResult);
    for (uint32_t i = 0; i < event_count; i++)
        if (score->places[i])
            results[i] =
                (SeasonResult){some(score->places[i]), some(season_points(score->places[i]))};
    return (SeasonRow){score->place,  score->name, score->points, score->wins,
                       score->events, results,     event_count};
}

static void add_rows(SeasonPage *page, Season *season, const Player *player) {
    SeasonRow *rows = POOL_ARRAY(&season->pool, ROWS_PER_PAGE + 1, SeasonRow);
    page->rows = rows;
    page->total = (uint32_t)season->count;
    for (uint32_t i = page->offset; i < page->total && page->rows_count < ROWS_PER_PAGE; i++)
        rows[page->rows_count++] =
            describe_score(season->scores[i], page->events_count, &season->pool);
    const SeasonScore *own = player->account ? season_find(season, player->name_use->key) : NULL;
    if (own) {
        rows[ROWS_PER_PAGE] = describe_score(own, page->events_count, &season->pool);
        page->own = &rows[ROWS_PER_PAGE];
    }
}

void handle_get_season(EventTable *events, Peer *peer, const Message *message) {
    const GetSeason *wanted = &message->get_season;
    LiveEvent *found[MAX_SEASON_EVENTS];
    uint32_t count = find_events(events, wanted->name, found);
    if (count == 0) {
        Problem problem;
        problem_set(&problem, "there is no season '%s' here: the list of events names each one's",
                    wanted->name);
        peer_refuse(peer, ERROR_NO_SUCH_SEASON, problem.text);
        return;
    }
    Season season = {&events->runtime->renames,
                     .by_key.salt = random_below(&events->runtime->random, UINT32_MAX)};
    SeasonEvent listed[MAX_SEASON_EVENTS];
    for (uint32_t i = 0; i < count; i++) {
        const Event *event = &found[i]->event;
        listed[i] = (SeasonEvent){found[i]->id.text, event->plan.name, live_state(found[i]),
                                  event->plan.opens};
        if (live_is_published(found[i]))
            season_add(&season, i, event, live_standings(found[i]));
    }
    season_rank(&season);
    SeasonPage page = {found[0]->event.plan.season, SEASON_RULE, listed, count, wanted->offset};
    add_rows(&page, &season, peer->player);
    peer_send(peer, &(Message){MSG_SEASON, .season = page});
    season_free(&season);
}
