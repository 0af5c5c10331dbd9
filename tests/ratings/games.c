/* Prints random rated games for tests/e2e/test_ratings.py, one a line: each racer's place, and
 * their mu and sigma before and after. */
#include <stdio.h>

#include "base/random.h"
#include "game/rating.h"

enum { GAMES = 10000, PLAYERS = 200 };

int main(void) {
    Random random;
    random_open(&random, "games", "test");
    Rating players[PLAYERS];
    for (uint32_t i = 0; i < PLAYERS; i++)
        players[i] = NEW_RATING;
    for (uint32_t game = 0; game < GAMES; game++) {
        /* Most racers carry their ratings on. Some start again from an extreme one. */
        uint32_t count = 2 + random_below(&random, RATED_MOST_RACERS - 1);
        Rating *racers = &players[random_below(&random, PLAYERS - count + 1)];
        if (random_below(&random, 4) == 0)
            racers[0] = (Rating){random_below(&random, 1200) / 10.0 - 30,
                                 (1 + random_below(&random, 1000)) / 100.0};
        uint32_t places[RATED_MOST_RACERS];
        Rating before[RATED_MOST_RACERS];
        for (uint32_t i = 0; i < count; i++) {
            places[i] = 1 + random_below(&random, game % 2 ? count : 1000);
            before[i] = racers[i];
        }
        ratings_update(racers, places, count);
        for (uint32_t i = 0; i < count; i++)
            printf("%s[%u,%.17g,%.17g,%.17g,%.17g]", i ? "," : "[", places[i], before[i].mu,
                   before[i].sigma, racers[i].mu, racers[i].sigma);
        puts("]");
    }
    random_close(&random);
    return 0;
}
