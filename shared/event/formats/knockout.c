/* A knockout: one bracket of matches. They are numbered round by round, so the final is last. */
#include <stdio.h>

#include "event/match.h"
#include "event/standings.h"

static uint32_t first_round_matches(const Event *event) {
    return (event->stage_count + 1) / 2;
}

/* Returns NULL for the final. */
static Stage *match_after(const Event *event, const Stage *match) {
    uint32_t next = first_round_matches(event) + (uint32_t)(match - event->stages) / 2;
    return next < event->stage_count ? &event->stages[next] : NULL;
}

static void promote_winner(const Event *event, const Stage *match, Date date) {
    Stage *next = match_after(event, match);
    if (next)
        match_set_side(event, next, (uint32_t)(match - event->stages) % 2, match->winner, date);
}

/* Orders the seeds so that the best two can meet only in the final: 1, 8, 4, 5, 2, 7, 3, 6. */
static uint32_t seed_at(uint32_t position, uint32_t size) {
    if (size == 1)
        return 0;
    uint32_t seed = seed_at(position / 2, size / 2);
    return position % 2 ? size - 1 - seed : seed;
}

static void draw(Event *event, Date date) {
    uint32_t size = 2;
    while (size < event->entrant_count)
        size *= 2;
    event_make_stages(event, size - 1);
    for (uint32_t position = 0; position < size; position++)
        match_set_side(event, &event->stages[position / 2], position % 2,
                       event->entrants[seed_at(position, size)], date);

    for (Stage *match = event->stages; match_after(event, match); match++) {
        match_after(event, match)->round = match->round + 1;
        if (match->round == 0 && !match->sides[1]) {
            match->winner = match->sides[0];
            match->over = true;
            promote_winner(event, match, date);
        }
    }
}

static bool check_fact(const Event *event, const Fact *fact, Problem *problem) {
    if (!match_check_fact(event, fact, problem))
        return false;
    const Stage *next =
        fact_rules_on_result(fact) ? match_after(event, event_stage_of(event, fact)) : NULL;
    return !next || !(next->first || next->over) ||
           problem_set(problem, "the match that follows has been played, so this one stands");
}

static void apply_fact(Event *event, const Fact *fact) {
    const Stage *decided = match_apply_fact(event, fact);
    if (decided)
        promote_winner(event, decided, fact->date);
    if (fact->kind == FACT_DRAWN)
        draw(event, fact->date);
}

static StageName name_stage(const Event *event, uint32_t stage) {
    uint32_t matches = first_round_matches(event) >> event->stages[stage].round;
    uint32_t number = stage + 2 * matches - event->stage_count;
    StageName name = {"final"};
    if (matches > 4)
        snprintf(name.text, sizeof name.text, "round of %u, match %u", 2 * matches, number);
    else if (matches > 1)
        snprintf(name.text, sizeof name.text, "%s-final %u", matches == 2 ? "semi" : "quarter",
                 number);
    return name;
}

static void write_note(const Event *event, const Entrant *entrant, uint32_t stage, Buffer *note) {
    const Stage *match = &event->stages[stage];
    if (match->winner == entrant)
        buffer_add_text(note, "winner");
    else
        buffer_printf(note, "%s %s%s", match->over ? "lost" : "in", name_stage(event, stage).text,
                      match_loss_words(match));
    if (event->has_first_release_standings)
        return;
    if (!match->over && event->closed)
        buffer_add_text(note, " (never finished)");
    if (match->winner == entrant && match_loser_was_disqualified(match))
        buffer_add_text(note, " (opponent disqualified)");
    for (const Stage *at = event->stages; at <= match; at++)
        if ((at == match || at->winner == entrant) && match_was_won_in_absence(at))
            buffer_printf(note, "; both absent from %s",
                          name_stage(event, (uint32_t)(at - event->stages)).text);
}

static void score(const Event *event, Score *scores, Pool *pool) {
    for (const Stage *match = event->stages; match < event->stages + event->stage_count; match++)
        if (match->winner && match->sides[1])
            scores[match->winner->index].points.value++;

    for (Score *row = scores; row < scores + event->entrant_count; row++) {
        Optional latest = match_latest_of(event, row->entrant);
        row->points.set = true;
        row->is_placed = latest.set;
        if (!row->is_placed) {
            row->note = event->closed && !event->has_first_release_standings
                            ? "closed before the draw"
                            : NULL;
            continue;
        }
        const Stage *match = &event->stages[latest.value];
        bool is_out = match->over && match->winner != row->entrant;
        Buffer note = {0};
        write_note(event, row->entrant, latest.value, &note);
        row->note = pool_text(pool, buffer_text(&note));
        buffer_free(&note);
        row->is_undecided = !match->over && !event->has_first_release_standings;
        row->keys[0] = UINT32_MAX - match->round;
        row->keys[1] = is_out;
        /* The close, or a ruling after it, can leave a match unfinished for good. */
        row->keys[2] = event->closed && match_is_open(match) && match->wins[0] != match->wins[1] &&
                       match_leader(match) != row->entrant;
    }
}

const EventFormat KNOCKOUT = {
    .title = "knockout",
    .tie_break = "a tied game is played again, twice at most; then most wins, then the seed",
    .stage_kind = STAGE_MATCH,
    .eliminates = true,
    .keys = {"best-of", "no-show", "qualifier", "qualify", "spectators"},
    .set_defaults = match_set_defaults,
    .check_plan = match_check_plan,
    .describe = match_describe,
    .permits = match_permits,
    .check_fact = check_fact,
    .apply_fact = apply_fact,
    .salt_seed = match_salt_seed,
    .score = score,
    .name_stage = name_stage,
};
