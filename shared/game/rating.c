#include "game/rating.h"

#include <assert.h>
#include <math.h>

const Rating NEW_RATING = {25.0, 25.0 / 3};

static const double BETA = 25.0 / 6;  /* how much one game's performance varies */
static const double TAU = 25.0 / 300; /* how much skill may drift between games */
static const double KAPPA = 0.0001;   /* keeps a variance above zero */

void ratings_update(Rating *ratings, const uint32_t *places, uint32_t count) {
    assert(count <= RATED_MOST_RACERS);
    double variance[RATED_MOST_RACERS], strength[RATED_MOST_RACERS], total_variance = 0;
    for (uint32_t i = 0; i < count; i++) {
        variance[i] = ratings[i].sigma * ratings[i].sigma + TAU * TAU;
        total_variance += variance[i] + BETA * BETA;
    }
    double spread = sqrt(total_variance);
    for (uint32_t i = 0; i < count; i++)
        strength[i] = exp(ratings[i].mu / spread);

    /* The model sees each place as a contest among those who have no better one. */
    double surprise[RATED_MOST_RACERS] = {0}, information[RATED_MOST_RACERS] = {0};
    for (uint32_t winner = 0; winner < count; winner++) {
        double field = 0, tied = 0;
        for (uint32_t i = 0; i < count; i++) {
            field += places[i] >= places[winner] ? strength[i] : 0;
            tied += places[i] == places[winner];
        }
        for (uint32_t i = 0; i < count; i++) {
            double chance = places[i] >= places[winner] ? strength[i] / field : 0;
            surprise[i] += ((i == winner) - chance) / tied;
            information[i] += chance * (1 - chance) / tied;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        double sigma = sqrt(variance[i]), share = sigma / spread;
        ratings[i].mu += variance[i] / spread * surprise[i];
        ratings[i].sigma = sigma * sqrt(fmax(1 - share * share * share * information[i], KAPPA));
        ratings[i].games++;
    }
}

uint32_t rating_number(Rating rating) {
    return (uint32_t)fmax(1000 + 40 * (rating.mu - 3 * rating.sigma) + 0.5, 0);
}

const char *rating_tier(uint32_t number) {
    static const struct {
        uint32_t from;
        const char *name;
    } TIERS[] = {
        {2200, "Master"}, {1800, "Veteran"}, {1400, "Contender"}, {1100, "Regular"}, {0, "Novice"}};
    size_t tier = 0;
    while (number < TIERS[tier].from)
        tier++;
    return TIERS[tier].name;
}
