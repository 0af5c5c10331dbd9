/* Ratings, by the Plackett-Luce model of Weng and Lin, "A Bayesian Approximation Method for Online
 * Ranking" (2011). */
#pragma once

#include "base/common.h"

enum { RATED_MOST_RACERS = 8, PROVISIONAL_GAMES = 5 };

/* What is believed of a player's skill: a normal distribution. */
typedef struct {
    double mu, sigma;
    uint32_t games;
} Rating;

extern const Rating NEW_RATING;

/* Changes each rating for one game. A lower place is better, and equal places are a tie. */
void ratings_update(Rating *ratings, const uint32_t *places, uint32_t count);

/* The number that players see. It is a skill that the player almost surely has. */
uint32_t rating_number(Rating rating);

const char *rating_tier(uint32_t number);
