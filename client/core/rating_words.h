/* Ratings in words, as the terminal and the command line show them. */
#pragma once

#include "protocol/messages.h"

typedef struct {
    char text[128];
} RatingText;

/* Gives "+12", "-7" or "+0". */
RatingText rating_difference(uint32_t before, uint32_t after);

/* Gives "Regular, provisional, game 2 of 5", or "Veteran, 31 games". */
RatingText rating_standing(const ShownRating *shown);

/* Gives "Rating 1123 (+12)". */
RatingText rating_outcome(const RatingChange *change);

/* Turns an older server's complaint about a request for ratings into a refusal of that request. */
void rating_explain_unknown(Error *error);
