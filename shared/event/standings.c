#include "event/standings.h"

#include <stdlib.h>

#include "base/text.h"

static int compare_keys(const Score *a, const Score *b) {
    int order = compare_u32(b->is_placed, a->is_placed);
    for (size_t i = 0; order == 0 && i < COUNT_OF(a->keys); i++)
        order = compare_u32(a->keys[i], b->keys[i]);
    return order;
}

static int compare_scores(const void *first, const void *second) {
    const Score *a = first, *b = second;
    int order = compare_keys(a, b);
    order = order ? order : compare_u32(a->order, b->order);
    return order ? order : compare_u32(a->entrant->index, b->entrant->index);
}

/* Adds whether the entrant has left, or else how many of their runs are disqualified and why. */
static void note_rulings(Score *score, Pool *pool) {
    const char *reason = NULL;
    uint32_t count = 0;
    for (const Attempt *at = score->entrant->last_attempt; at; at = at->earlier)
        if (at->disqualified && count++ == 0)
            reason = at->disqualified;
    if (count == 0 && !score->entrant->has_left)
        return;
    Buffer note = {0};
    if (score->note)
        buffer_printf(&note, "%s; ", score->note);
    if (score->entrant->disqualified)
        buffer_printf(&note, "disqualified: %s", score->entrant->disqualified);
    else if (score->entrant->has_left)
        buffer_add_text(&note, "withdrew");
    else
        buffer_printf(&note, "%u run%s disqualified: %s", count, plural(count), reason);
    char fitted[NOTE_MAX_BYTES + 1];
    text_copy(fitted, sizeof fitted, buffer_text(&note));
    score->note = pool_text(pool, fitted);
    buffer_free(&note);
}

Score *event_standings(const Event *event, Pool *pool) {
    uint32_t count = event->entrant_count;
    uint32_t stages = event->format->stage_kind == STAGE_MATCH ? 0 : event->stage_count;
    Score *scores = POOL_ARRAY(pool, count, Score);
    StageScore *parts = POOL_ARRAY(pool, (size_t)count * stages, StageScore);
    for (uint32_t i = 0; i < count; i++) {
        scores[i] =
            (Score){event->entrants[i], .stages = stages ? parts + (size_t)i * stages : NULL};
        for (const Attempt *at = event->entrants[i]->last_attempt; at; at = at->earlier)
            scores[i].attempts += at->game->state != GAME_INTERRUPTED;
    }
    event->format->score(event, scores, pool);
    for (uint32_t i = 0; i < count; i++)
        scores[i].is_placed &= !scores[i].entrant->disqualified;
    qsort(scores, count, sizeof *scores, compare_scores);
    for (uint32_t i = 0; i < count && scores[i].is_placed; i++)
        scores[i].place = i > 0 && compare_keys(&scores[i - 1], &scores[i]) == 0
                              ? scores[i - 1].place
                              : some(i + 1);
    for (uint32_t i = 0; i < count; i++) {
        if (scores[i].is_undecided)
            scores[i].place = (Optional){0};
        if (!event->has_first_release_standings || scores[i].entrant->has_left)
            note_rulings(&scores[i], pool);
    }
    return scores;
}
