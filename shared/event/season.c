#include "event/season.h"

#include <string.h>

#include "base/memory.h"

uint32_t season_points(uint32_t place) {
    static const uint32_t POINTS[] = {0, 25, 18, 15, 12, 10, 8, 6, 4, 2};
    return place < COUNT_OF(POINTS) ? POINTS[place] : 1;
}

SeasonScore *season_find(const Season *season, const char *key) {
    return renames_look_up(season->renames, &season->by_key, key);
}

static SeasonScore *score_for(Season *season, const char *key) {
    SeasonScore *score = season_find(season, key);
    if (score)
        return score;
    score = POOL_ARRAY(&season->pool, 1, SeasonScore);
    score->key = key;
    hash_map_add(&season->by_key, key, score);
    season->scores =
        mem_grow(season->scores, season->count, &season->capacity, sizeof(SeasonScore *));
    return season->scores[season->count++] = score;
}

void season_add(Season *season, uint32_t nth, const Event *event, const Score *standings) {
    for (const Score *row = standings; row < standings + event->entrant_count; row++) {
        /* A bracket places even those who never came. */
        if (!row->place.set || row->attempts == 0)
            continue;
        SeasonScore *score = score_for(season, row->entrant->key);
        score->name = row->entrant->name;
        score->places[nth] = (uint16_t)row->place.value;
        score->points += season_points(row->place.value);
        score->wins += row->place.value == 1;
        score->events++;
    }
}

static int compare_results(const SeasonScore *a, const SeasonScore *b) {
    int order = compare_u32(b->points, a->points);
    return order ? order : compare_u32(b->wins, a->wins);
}

static int compare_scores(const void *first, const void *second) {
    const SeasonScore *const *a = first, *const *b = second;
    int order = compare_results(*a, *b);
    return order ? order : strcmp((*a)->key, (*b)->key);
}

void season_rank(Season *season) {
    SeasonScore **scores = season->scores;
    if (season->count > 0)
        qsort(scores, season->count, sizeof(SeasonScore *), compare_scores);
    for (uint32_t i = 0; i < season->count; i++)
        scores[i]->place =
            i > 0 && compare_results(scores[i - 1], scores[i]) == 0 ? scores[i - 1]->place : i + 1;
}

void season_free(Season *season) {
    hash_map_free(&season->by_key);
    pool_free(&season->pool);
    free(season->scores);
}
