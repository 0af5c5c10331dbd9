#include "protocol/standing_rows.h"

/* In a match, every game counts. */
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
        .buchholz = score->buchholz,
        .note = score->note,
        .stages = stages,
        .stages_count = count,
        .over_ssh = only_if(counts_a_run_over_ssh(score)),
    };
}
