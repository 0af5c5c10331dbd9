#include "client/core/rating_words.h"

#include <stdio.h>
#include <string.h>

#include "game/rating.h"
#include "protocol/schema.h"

RatingText rating_difference(uint32_t before, uint32_t after) {
    RatingText words;
    snprintf(words.text, sizeof words.text, "%+lld", (long long)after - before);
    return words;
}

RatingText rating_standing(const ShownRating *shown) {
    RatingText words;
    if (shown->games == 0)
        snprintf(words.text, sizeof words.text, "%s, provisional, no games yet", shown->tier);
    else if (shown->provisional)
        snprintf(words.text, sizeof words.text, "%s, provisional, game %u of %d", shown->tier,
                 shown->games, PROVISIONAL_GAMES);
    else
        snprintf(words.text, sizeof words.text, "%s, %u games", shown->tier, shown->games);
    return words;
}

RatingText rating_outcome(const RatingChange *change) {
    RatingText words;
    snprintf(words.text, sizeof words.text, "Rating %u (%.11s)", change->shown.rating,
             rating_difference(change->before, change->shown.rating).text);
    return words;
}

void rating_explain_unknown(Error *error) {
    static const MessageType REQUESTS[] = {MSG_QUEUE, MSG_GET_RATINGS, MSG_GET_RATING_HISTORY};
    for (size_t i = 0; i < COUNT_OF(REQUESTS); i++) {
        const char *name = MESSAGE_SCHEMAS[REQUESTS[i]].name;
        if (error_code_named(error->code) == ERROR_UNKNOWN_MESSAGE &&
            strstr(error->message, name)) {
            error->about = name;
            error->message = "this server is too old for ratings: ask its host to upgrade";
        }
    }
}
