#include "event/formats/bracket.h"

#include "event/standings.h"

uint32_t bracket_size(const Event *event) {
    uint32_t size = 2;
    while (size < event->entrant_count)
        size *= 2;
    return size;
}

void bracket_make_tree(Event *event, uint32_t stage_count) {
    uint32_t size = bracket_size(event);
    event_make_stages(event, stage_count);
    for (uint32_t i = 0; i + 2 < size; i++) {
        event->stages[i].winner_to = some(size + i);
        event->stages[(size + i) / 2].round = event->stages[i].round + 1;
    }
}

static bool has_bye(const Stage *match) {
    return match->is_bye[0] || match->is_bye[1];
}

static void seat(const Event *event, Optional at, Entrant *entrant, bool is_bye, Date date) {
    if (!at.set)
        return;
    Stage *match = &event->stages[at.value / 2];
    match_set_side(event, match, at.value % 2, entrant, date);
    match->is_bye[at.value % 2] = is_bye;
    match->winner = has_bye(match) ? match->sides[match->is_bye[0]] : NULL;
    match->over = match->winner || (match->is_bye[0] && match->is_bye[1]);
    match->is_paused &= !match->over;
    if (has_bye(match))
        bracket_pass_on(event, match, date);
}

void bracket_pass_on(const Event *event, const Stage *match, Date date) {
    Entrant *loser = match->winner ? match->sides[match->winner == match->sides[0]] : NULL;
    seat(event, match->winner_to, match->winner, match->is_bye[0] && match->is_bye[1], date);
    seat(event, match->loser_to, loser, has_bye(match), date);
}

void bracket_skip(Stage *match) {
    match->sides[0] = match->sides[1] = NULL;
    match->is_bye[0] = match->is_bye[1] = match->over = true;
    match->is_paused = false;
}

/* Orders the seeds so that the best two can meet only in the final: 1, 8, 4, 5, 2, 7, 3, 6. */
static uint32_t seed_at(uint32_t position, uint32_t size) {
    if (size == 1)
        return 0;
    uint32_t seed = seed_at(position / 2, size / 2);
    return position % 2 ? size - 1 - seed : seed;
}

void bracket_seed(Event *event, Date date) {
    uint32_t size = bracket_size(event);
    for (uint32_t position = 0; position < size; position++) {
        uint32_t seed = seed_at(position, size);
        bool is_bye = seed >= event->entrant_count;
        seat(event, some(position), is_bye ? NULL : event->entrants[seed], is_bye, date);
    }
}

/* Looks through byes, to the next match that has two players. */
static bool is_played(const Event *event, Optional at) {
    const Stage *match = at.set ? &event->stages[at.value / 2] : NULL;
    if (!match)
        return false;
    return has_bye(match) ? is_played(event, match->winner_to) : match->first || match->over;
}

bool bracket_check_fact(const Event *event, const Fact *fact, Problem *problem) {
    if (!match_check_fact(event, fact, problem))
        return false;
    const Stage *match = event_stage_of(event, fact);
    return !fact_rules_on_result(fact) ||
           !(is_played(event, match->winner_to) || is_played(event, match->loser_to)) ||
           problem_set(problem, "the match that follows has been played, so this one stands");
}

static void write_note(const Event *event, const Entrant *entrant, uint32_t stage, Buffer *note) {
    const Stage *match = &event->stages[stage];
    if (match->winner == entrant && event->format->sections[match->section].place == 1)
        buffer_add_text(note, "winner");
    else if (match->winner == entrant)
        buffer_printf(note, "won %s%s", event_stage_name(event, stage).text,
                      has_bye(match) ? " (bye)" : "");
    else
        buffer_printf(note, "%s %s%s", match->over ? "lost" : "in",
                      event_stage_name(event, stage).text, match_loss_words(match));
    if (event->has_first_release_standings)
        return;
    if (!match->over && event->closed)
        buffer_add_text(note, " (never finished)");
    if (match->winner == entrant && match_loser_was_disqualified(match))
        buffer_add_text(note, " (opponent disqualified)");
    for (const Stage *at = event->stages; at <= match; at++)
        if ((at == match || at->winner == entrant) && match_was_won_in_absence(at))
            buffer_printf(note, "; both absent from %s",
                          event_stage_name(event, (uint32_t)(at - event->stages)).text);
}

/* Whoever could lose and play on is sure of the depth that they would drop to. */
static uint32_t depth_reached(const Event *event, const Stage *match) {
    while (match->loser_to.set)
        match = &event->stages[match->loser_to.value / 2];
    return match->depth;
}

void bracket_score(const Event *event, Score *scores, Pool *pool) {
    for (const Stage *match = event->stages; match < event->stages + event->stage_count; match++)
        if (match->winner && !has_bye(match))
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
        row->keys[0] = UINT32_MAX - depth_reached(event, match);
        row->keys[1] = is_out;
        /* The close, or a ruling after it, can leave a match unfinished for good. */
        row->keys[2] = event->closed && match_is_open(match) && match->wins[0] != match->wins[1] &&
                       match_leader(match) != row->entrant;
    }
}
