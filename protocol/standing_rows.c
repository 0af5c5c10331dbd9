#include "protocol/standing_rows.h"

#include <stdio.h>

static const char *knockout_note(const Event *event, const Score *score, Pool *pool) {
    if (!score->last_match.set)
        return NULL;
    const Stage *match = &event->stages[score->last_match.value];
    if (match->over && !score->is_out)
        return "winner";
    char note[96];
    snprintf(note, sizeof note, "%s %s%s", score->is_out ? "lost" : "in",
             event_stage_name(event, score->last_match.value).text,
             score->is_out && match->walked_over == match->winner ? " (no-show)" : "");
    return pool_text(pool, note);
}

StandingRow standing_row(const Event *event, const Score *score, Pool *pool) {
    EventFormat format = (EventFormat)event->plan.format;
    uint32_t count = format == EVENT_KNOCKOUT ? 0 : event->stage_count;
    StageResult *stages = POOL_ARRAY(pool, count, StageResult);
    for (uint32_t i = 0; i < count; i++) {
        const StageScore *part = &score->stages[i];
        if (part->attempt)
            stages[i] = (StageResult){part->attempt->time_ms,
                                      part->attempt->game->run,
                                      {format == EVENT_HEATS, part->place}};
        stages[i].attempts_left = (Optional){format == EVENT_TIME_ATTACK, part->attempts_left};
    }
    return (StandingRow){
        .place = score->place,
        .name = score->entrant->name,
        .attempts = score->attempts,
        .finishes = {format != EVENT_KNOCKOUT, score->finishes},
        .total_ms = {score->finishes > 0, score->total_ms},
        .points = {format != EVENT_TIME_ATTACK, score->points},
        .note = knockout_note(event, score, pool),
        .stages = stages,
        .stages_count = count,
    };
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
            .round = knockout_round(event, i),
            .sides = sides,
            .sides_count = 2,
            .winner = {match->over, match->over && match->winner == match->sides[1]},
            .walkover = match->over && match->walked_over == match->winner,
            .live = match->running > 0,
            .due = {match_is_open(match) && !match->running && !event->closed, match->due},
        };
    }
    return rows;
}
