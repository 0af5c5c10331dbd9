#include "protocol/standing_rows.h"

#include "event/match.h"

/* In a knockout, every game counts. */
static bool counts_a_run_over_ssh(const Score *score) {
    for (const Attempt *at = score->entrant->last_attempt; at; at = at->earlier)
        if (at->is_over_ssh && (!score->stages || score->stages[at->game->stage].attempt == at))
            return true;
    return false;
}

StandingRow standing_row(const Event *event, const Score *score, Pool *pool) {
    uint32_t count = score->stages ? event->stage_count : 0;
    StageResult *stages = POOL_ARRAY(pool, count, StageResult);
    for (uint32_t i = 0; i < count; i++) {
        const StageScore *part = &score->stages[i];
        if (part->attempt)
            stages[i] =
                (StageResult){part->attempt->time_ms, part->attempt->game->run, part->place};
        stages[i].attempts_left = part->attempts_left;
    }
    return (StandingRow){
        .place = score->place,
        .name = score->entrant->name,
        .attempts = score->attempts,
        .finishes = {count > 0, score->finishes},
        .total_ms = {score->finishes > 0, score->total_ms},
        .points = score->points,
        .note = score->note,
        .stages = stages,
        .stages_count = count,
        .over_ssh = only_if(counts_a_run_over_ssh(score)),
    };
}

static const char *note_on(const Event *event, const Stage *match) {
    if (match->awarded_to)
        return "awarded";
    if (match->was_forfeited && match->winner == match->walkover_winner)
        return match->sides[match->winner == match->sides[0]]->has_withdrawn ? "withdrawal"
                                                                             : "disqualification";
    if (match->is_paused && !event->closed)
        return "paused";
    if (match_was_won_in_absence(match))
        return "both absent";
    if (match_loser_was_disqualified(match))
        return "disqualification";
    return event->closed && !match->over ? "never finished" : NULL;
}

const MatchInfo *match_rows(const Event *event, Pool *pool) {
    MatchInfo *rows = POOL_ARRAY(pool, event->stage_count, MatchInfo);
    MatchSide *sides = POOL_ARRAY(pool, 2 * event->stage_count, MatchSide);
    for (uint32_t i = 0; i < event->stage_count; i++, sides += 2) {
        const Stage *match = &event->stages[i];
        for (int side = 0; side < 2; side++)
            if (match->sides[side])
                sides[side] =
                    (MatchSide){match->sides[side]->name, some(match->sides[side]->index + 1),
                                match->wins[side], match->checked_in[side]};
        rows[i] = (MatchInfo){
            .title = pool_text(pool, event_stage_name(event, i).text),
            .round = match->round,
            .sides = sides,
            .sides_count = 2,
            .winner = {match->over, match->over && match->winner == match->sides[1]},
            .walkover = match->over && match->walkover_winner == match->winner,
            .note = note_on(event, match),
            .live = match->running > 0,
            .due = {match_is_open(match) && !match->running && !match->is_paused && !event->closed,
                    match->due},
        };
    }
    return rows;
}
