/* A rating as the wire shows it. */
#pragma once

#include "game/rating.h"
#include "protocol/bodies.h"

static inline ShownRating rating_show(Rating rating) {
    uint32_t number = rating_number(rating);
    return (ShownRating){number, rating_tier(number), rating.games,
                         rating.games < PROVISIONAL_GAMES};
}
