#include "server/core/events/history.h"

#include "base/memory.h"
#include "server/core/records/queries.h"

typedef struct {
    const LiveEvent *live;
    const Attempt *attempt;
    size_t order; /* in which it was found, which settles runs of the same second */
} Run;

static int compare_runs(const void *first, const void *second) {
    const Run *a = first, *b = second;
    int order = compare_u32(b->attempt->game->began, a->attempt->game->began);
    return order ? order : a->order < b->order ? -1 : 1;
}

static Optional place_of(const Attempt *attempt) {
    const EventGame *game = attempt->game;
    Optional time = attempt_time(attempt), place = {time.set, 1};
    for (const Attempt *other = game->attempts; other < game->attempts + game->attempt_count;
         other++)
        place.value += value_or(attempt_time(other), UINT32_MAX) < time.value;
    return place;
}

static const RunEvent *describe_event(const Run *run, Pool *pool) {
    const Attempt *attempt = run->attempt;
    const Event *event = &run->live->event;
    const char *reason =
        attempt->disqualified ? attempt->disqualified : attempt->entrant->disqualified;
    Disqualification ruling = {pool_text(pool, attempt->entrant->name), pool_text(pool, reason)};
    RunEvent about = {pool_text(pool, run->live->id.text), pool_text(pool, event->plan.name),
                      pool_text(pool, event_stage_name(event, attempt->game->stage).text),
                      pool_copy(pool, &ruling, sizeof ruling), reason != NULL};
    return pool_copy(pool, &about, sizeof about);
}

/* Its board is the one that its maze has under the event's rules, though it is not ranked there. */
static HistoryRow describe_run(const Run *run, Pool *pool) {
    const Settings *settings = &run->live->event.settings;
    const EventGame *game = run->attempt->game;
    const char *maze = pool_text(pool, game->maze);
    bool has_one_route = settings->maze.route_min == settings->maze.route_max;
    return (HistoryRow){
        .run = pool_text(pool, game->run),
        .date = game->began,
        .board = {settings->mode->name, .id = maze, .step_ms = some(settings->step_ms),
                  .fog = some(settings->fog), .lag_allowance_ms = some(settings->lag_allowance_ms)},
        .maze = maze,
        .time_ms = run->attempt->time_ms,
        .par_ms = has_one_route ? settings->maze.route_max * settings->step_ms : 0,
        .place = place_of(run->attempt),
        .out_of = game->attempt_count,
        .over_ssh = only_if(run->attempt->is_over_ssh),
        .event = describe_event(run, pool),
    };
}

/* An unlisted event's runs show only to those who know of the event. */
static void add_event_runs(const EventTable *events, const Player *asker, const char *key,
                           StoreJob *job) {
    Run *runs = NULL;
    size_t count = 0, capacity = 0;
    for (size_t i = events->stored_count; i-- > 0;) {
        const LiveEvent *live = events->stored[i];
        const Entrant *entrant =
            renames_look_up(live->event.renames, &live->event.entrants_by_key, key);
        if (!entrant || !live_is_published(live) || !live_is_listed_for(live, asker))
            continue;
        for (const Attempt *at = entrant->last_attempt; at; at = at->earlier) {
            if (at->game->state != GAME_ENDED)
                continue;
            runs = mem_grow(runs, count, &capacity, sizeof *runs);
            runs[count] = (Run){live, at, count};
            count++;
        }
    }
    if (!runs)
        return;
    qsort(runs, count, sizeof *runs, compare_runs);
    Query *query = &job->query;
    query->event_run_total = (uint32_t)count;
    query->event_run_count = min_u32(query->event_run_total, query->offset + query->limit);
    PastEventRun *rows = POOL_ARRAY(&job->pool, query->event_run_count, PastEventRun);
    for (uint32_t i = 0; i < query->event_run_count; i++)
        rows[i] = (PastEventRun){describe_run(&runs[i], &job->pool),
                                 pool_text(&job->pool, runs[i].attempt->entrant->name)};
    query->event_runs = rows;
    free(runs);
}

void handle_get_history(EventTable *events, Peer *peer, const Message *message) {
    const GetHistory *wanted = &message->get_history;
    const Player *asker = peer->player;
    StoreJob *job = queries_ask_for_history(peer, wanted);
    if (job && wanted->events.value && !wanted->bests && (wanted->name || asker->account))
        add_event_runs(events, asker, wanted->name ? job->query.name_key : asker->name_use->key,
                       job);
}
