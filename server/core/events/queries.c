#include "server/core/events/queries.h"

#include <string.h>

#include "event/changes.h"
#include "protocol/match_rows.h"
#include "protocol/standing_rows.h"
#include "server/core/events/changing.h"
#include "server/core/events/entry.h"
#include "server/core/events/refereeing.h"
#include "server/core/events/seasons.h"
#include "server/core/records/queries.h"
#include "server/core/records/store_request.h"

/* The largest event's matches take most of a message. */
enum { CHANGES_MAX_BYTES = 12 * 1024 };

static const Entrant *entrant_of(const LiveEvent *live, const Player *player) {
    return player->account ? event_entrant(&live->event, player->name) : NULL;
}

static bool hides_times_from(const LiveEvent *live, const Player *player) {
    return live->event.plan.hide_times && !live_is_published(live) &&
           !live_is_managed_by(live, player);
}

static const Score *score_of(LiveEvent *live, const Entrant *entrant) {
    const Score *score = live_standings(live);
    while (score->entrant != entrant)
        score++;
    return score;
}

static const char *describe_sign_up(const Event *event, const Entrant *entrant, Pool *pool) {
    Problem sentence;
    problem_set(&sentence, "the event opens at %s UTC, and you %s",
                date_minute(event->plan.opens).text,
                entrant ? "are entered" : "can sign up until then");
    return pool_text(pool, sentence.text);
}

static void add_own_part(EventSummary *summary, LiveEvent *live, const Player *player, Pool *pool) {
    const Event *event = &live->event;
    const Entrant *entrant = entrant_of(live, player);
    Problem problem;
    Optional stage = {0};
    Refusal refusal = entry_check(live, player, &stage, &problem);
    summary->entered = entrant != NULL;
    summary->can_play = !refusal.code;
    summary->why_not = pool_text(pool, refusal.message);
    summary->stage = refusal.code ? (Optional){0} : stage;
    if (entrant && !hides_times_from(live, player))
        summary->place = score_of(live, entrant)->place;
    if (event->closed)
        return;
    summary->can_sign_up = only_if(!changing_check_sign_up(live, player, &problem).code);
    summary->can_withdraw = only_if(
        entrant && event_may_sign_off(event, entrant->name, runtime_date(live->runtime), &problem));
    if (summary->can_sign_up.value || summary->can_withdraw.value)
        summary->why_not = describe_sign_up(event, entrant, pool);
    summary->can_watch_runs = only_if(refereeing_may_watch(live, player));
    if (event->format->stage_kind == STAGE_MATCH && stage.set &&
        match_is_open(&event->stages[stage.value]) && !event->stages[stage.value].is_paused)
        summary->due = some(event->stages[stage.value].due);
    if (event->format->stage_kind == STAGE_MAZE &&
        (entrant ? !entrant->has_left : !event->plan.has_roster))
        for (uint32_t maze = 0; maze < event->stage_count; maze++)
            summary->attempts_left =
                some(summary->attempts_left.value + event_attempts_left(event, entrant, maze));
}

static void add_leaders(EventSummary *summary, const Score *scores, Pool *pool) {
    uint32_t total = 0;
    while (total < summary->entrants && value_or(scores[total].place, 0) == 1)
        total++;
    if (total == 0)
        return;
    Leader *leaders = POOL_ARRAY(pool, MOST_LEADERS_NAMED, Leader);
    summary->leaders_count = min_u32(total, MOST_LEADERS_NAMED);
    for (uint32_t i = 0; i < summary->leaders_count; i++)
        leaders[i].name = scores[i].entrant->name;
    summary->leader = leaders[0].name;
    summary->leaders = leaders;
    summary->leaders_total = some(total);
}

static EventSummary summarize(LiveEvent *live, const Player *player, Pool *pool) {
    const Event *event = &live->event;
    EventSummary summary = {
        .id = live->id.text,
        .name = event->plan.name,
        .format = event->plan.format,
        .state = live_state(live),
        .opens = event->plan.opens,
        .closes = event->closed ? some(event->closed_at) : event->closes,
        .entrants = event->entrant_count,
        .season = plan_season(&event->plan),
    };
    if ((!event->format->eliminates || event_is_complete(event)) && !hides_times_from(live, player))
        add_leaders(&summary, live_standings(live), pool);
    if (event->format->stage_kind == STAGE_HEAT && !event->closed && !event_is_complete(event))
        summary.due = some(event->stages[event_current_stage(event)].due);
    add_own_part(&summary, live, player, pool);
    return summary;
}

/* Open events come before closed ones, and newer before older. */
void handle_get_events(EventTable *events, Peer *peer, const Message *message) {

    Pool pool = {0};
    EventSummary *page = POOL_ARRAY(&pool, ROWS_PER_PAGE, EventSummary);
    EventList list = {min_u32(message->list.offset, INT32_MAX), .events = page};
    for (int closed = 0; closed <= 1; closed++)
        for (size_t i = events->stored_count; i-- > 0;)
            if (events->stored[i]->event.closed == closed &&
                live_suits_client(events->stored[i], peer->player) &&
                live_is_listed_for(events->stored[i], peer->player) &&
                list.total++ >= list.offset && list.events_count < ROWS_PER_PAGE)
                page[list.events_count++] = summarize(events->stored[i], peer->player, &pool);
    peer_send(peer, &(Message){MSG_EVENTS, .events = list});
    pool_free(&pool);
}

/* While times are hidden, the rows are in the order of entry, which gives nothing away. */
static void add_standings(EventPage *page, LiveEvent *live, const Entrant *own, Pool *pool) {
    const Event *event = &live->event;
    StandingRow *rows = POOL_ARRAY(pool, STANDINGS_PER_PAGE + 1, StandingRow);
    page->standings = rows;
    for (uint32_t i = page->offset;
         i < event->entrant_count && page->standings_count < STANDINGS_PER_PAGE; i++) {
        const Score *score =
            page->hidden ? score_of(live, event->entrants[i]) : &live_standings(live)[i];
        rows[page->standings_count++] =
            page->hidden ? (StandingRow){.name = score->entrant->name, .attempts = score->attempts}
                         : standing_row(event, score, pool);
    }
    if (!own)
        return;
    StandingRow *row = &rows[STANDINGS_PER_PAGE];
    *row = standing_row(event, score_of(live, own), pool);
    row->place = page->summary.place;
    page->own = row;
    page->own_count = 1;
}

static void add_stages(EventPage *page, const Event *event, Pool *pool) {
    if (event->format->stage_kind == STAGE_MATCH) {
        match_rows_add(page, event, pool);
    } else if (event->format->stage_kind == STAGE_HEAT) {
        HeatInfo *heats = POOL_ARRAY(pool, event->stage_count, HeatInfo);
        for (uint32_t i = 0; i < event->stage_count; i++)
            heats[i] = (HeatInfo){event->stages[i].due, event->stages[i].over,
                                  event->stages[i].running > 0};
        page->heats = heats;
        page->heats_count = event->stage_count;
    }
}

static void add_changes(EventPage *page, const Event *event, Pool *pool) {
    EventChange *rows = POOL_ARRAY(pool, MOST_CHANGES_SHOWN, EventChange);
    size_t bytes = 0;
    page->changes = rows;
    for (size_t i = event->change_count; i-- > 0 && page->changes_count < MOST_CHANGES_SHOWN;) {
        const Change *change = &event->changes[i];
        if (page->hidden && change->is_about_run)
            continue;
        const char *text = change_text(change, event->renames, pool);
        bytes += strlen(text) + strlen(change->by);
        if (bytes <= CHANGES_MAX_BYTES)
            rows[page->changes_count++] = (EventChange){change->date, text, change->by};
    }
}

void handle_get_event(EventTable *events, Peer *peer, const Message *message) {
    LiveEvent *live = live_find(events, peer, message->event_request.event);
    if (!live)
        return;
    Pool pool = {0};
    Commitment commitment = commitment_to(live->secret.text);
    EventPage page = {
        .summary = summarize(live, peer->player, &pool),
        .plan = live->event.plan,
        .first_plan = live->event.first_plan,
        .commitment = commitment.text,
        .secret = live_is_published(live) ? live->secret.text : NULL,
        .hidden = hides_times_from(live, peer->player),
        .offset = message->event_request.offset.value,
    };
    add_standings(&page, live, entrant_of(live, peer->player), &pool);
    add_stages(&page, &live->event, &pool);
    add_changes(&page, &live->event, &pool);
    /* A released client may be making a bundle, and cannot say so. */
    bool as_logged = live_is_published(live) &&
                     (message->event_request.as_logged.value || peer->player->edition == 0);
    (as_logged ? peer_send_with_former_names : peer_send)(peer,
                                                          &(Message){MSG_EVENT, .event = page});
    pool_free(&pool);
}

static const char *why_disqualified(const Attempt *attempt) {
    return attempt->disqualified ? attempt->disqualified : attempt->entrant->disqualified;
}

static RunStatus status_of(const Attempt *attempt) {
    if (attempt->game->state != GAME_ENDED)
        return attempt->game->state == GAME_RUNNING ? RUN_RUNNING : RUN_INTERRUPTED;
    if (why_disqualified(attempt))
        return RUN_DISQUALIFIED;
    return attempt->time_ms.set ? RUN_FINISHED : RUN_UNFINISHED;
}

static EventRun describe_run(const LiveEvent *live, const Attempt *attempt, Pool *pool) {
    const EventGame *game = attempt->game;
    const char *reason = why_disqualified(attempt);
    return (EventRun){
        .run = game->run,
        .name = attempt->entrant->name,
        .stage = game->stage,
        .title = pool_text(pool, event_stage_name(&live->event, game->stage).text),
        .date = game->began,
        .status = status_of(attempt),
        .time_ms = attempt->time_ms,
        .reason = reason || !game->is_void ? reason : "it does not count, by a ruling on the match",
        .maze = live_is_published(live) ? game->maze : NULL,
        .over_ssh = only_if(attempt->is_over_ssh),
        .outage_ms = game->outage_ms,
    };
}

/* The latest first. While times are hidden, a player gets only their own. */
void handle_get_event_runs(EventTable *events, Peer *peer, const Message *message) {
    const LiveEvent *live = live_find(events, peer, message->event_request.event);
    if (!live)
        return;
    const Event *event = &live->event;
    bool hidden = hides_times_from(live, peer->player),
         of_all = !hidden && !message->event_request.name;
    const Entrant *wanted =
        hidden ? entrant_of(live, peer->player) : event_entrant(event, message->event_request.name);
    Pool pool = {0};
    EventRun *page = POOL_ARRAY(&pool, REPORT_MAX_ROWS, EventRun);
    EventRuns runs = {message->event_request.offset.value, .runs = page};
    for (size_t i = event->game_count; i-- > 0;) {
        const EventGame *game = event->games[i];
        for (const Attempt *attempt = game->attempts;
             attempt < game->attempts + game->attempt_count; attempt++)
            if ((of_all || (wanted && attempt->entrant == wanted)) && runs.total++ >= runs.offset &&
                runs.runs_count < REPORT_MAX_ROWS)
                page[runs.runs_count++] = describe_run(live, attempt, &pool);
    }
    peer_send(peer, &(Message){MSG_EVENT_RUNS, .event_runs = runs});
    pool_free(&pool);
}

void handle_get_event_log(EventTable *events, Peer *peer, const Message *message) {
    const LiveEvent *live = live_find(events, peer, message->event_request.event);
    if (live && !live_is_published(live)) {
        peer_refuse(peer, ERROR_SECRET_MAZE, "the event's record is published when it closes");
        return;
    }
    if (live && live->event.has_later_facts && peer->player->edition == 0) {
        peer_refuse(peer, ERROR_UPDATE_NEEDED,
                    "this event's record has changes that your mazerace cannot read: update it");
        return;
    }
    StoreJob *job = live ? store_request_limited(peer, STORE_READ_EVENT_LOG) : NULL;
    if (job)
        job->query = (Query){.event = pool_text(&job->pool, live->id.text),
                             .offset = message->event_request.offset.value,
                             .skip = message->event_request.skip.value};
}

static const RunEvent *describe_run_event(const LiveEvent *live, const EventGame *game,
                                          Pool *pool) {
    Disqualification *rulings = POOL_ARRAY(pool, game->attempt_count, Disqualification);
    RunEvent event = {live->id.text, live->event.plan.name,
                      pool_text(pool, event_stage_name(&live->event, game->stage).text), rulings};
    for (const Attempt *at = game->attempts; at < game->attempts + game->attempt_count; at++)
        if (why_disqualified(at))
            rulings[event.disqualified_count++] =
                (Disqualification){at->entrant->name, why_disqualified(at)};
    return pool_copy(pool, &event, sizeof event);
}

static LiveEvent *event_of_run(const EventTable *events, const char *run) {
    for (size_t i = 0; i < events->stored_count; i++)
        if (event_game(&events->stored[i]->event, run))
            return events->stored[i];
    return NULL;
}

static void answer_with_event(void *context, StoreJob *job) {
    const EventTable *events = context;
    const LiveEvent *live = job->refusal ? NULL : event_of_run(events, job->query.run);
    if (live)
        job->reply.replay.event =
            describe_run_event(live, event_game(&live->event, job->query.run), &job->pool);
    store_request_answer(events->peers, job);
}

/* This serves any run, whether or not it was an event's. */
void handle_get_replay(EventTable *events, Peer *peer, const Message *message) {
    StoreJob *job = queries_ask_for_replay(peer, &message->get_replay);
    if (!job)
        return;
    if (message->get_replay.offset == 0)
        job->callback = (StoreCallback){answer_with_event, events, peer->id};
    LiveEvent *live = player_authority(peer->player) >= AUTHORITY_ORGANISER
                          ? event_of_run(events, job->query.run)
                          : NULL;
    job->query.is_referee = live && refereeing_may_watch(live, peer->player);
    if (job->query.is_referee)
        refereeing_note_watching(peer, live, job->query.run);
}
