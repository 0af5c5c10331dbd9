/* A thousand players of known skill take turns online, and play through the real grouping and
 * rating. It prints the figures that docs/reference/ratings.md quotes. */
#include <math.h>
#include <stdlib.h>

#include "base/random.h"
#include "server/core/matchmaking/grouping.h"
#include "tests/check.h"

enum { PLAYERS = 1000, GAMES = 30, GAMES_A_VISIT = 10, TICK_MS = 250 };
enum { SHORTEST_GAME_MS = 20000, LONGEST_GAME_MS = 40000 }; /* with its countdown and results */

typedef struct {
    double skill;
    Rating rating;
    double number; /* after the last of the GAMES */
    bool is_online;
    Millis queues_at;
} Person;

typedef struct {
    Random random;
    double noise;
    Millis now;
    Person people[PLAYERS];
    uint32_t done;
    double waits[PLAYERS * GAMES];
    size_t wait_count;
} Crowd;

static double normal(Crowd *crowd, double deviation) {
    double radius = (1 + random_below(&crowd->random, 1000000)) / 1e6;
    return deviation * sqrt(-2 * log(radius)) * cos(random_below(&crowd->random, 62832) / 1e4);
}

/* Those who have had their games come only when nobody else is left to. */
static void log_in(Crowd *crowd) {
    uint32_t first = random_below(&crowd->random, PLAYERS);
    Person *chosen = NULL;
    for (uint32_t i = 0; i < PLAYERS && (!chosen || chosen->rating.games >= GAMES); i++)
        if (!crowd->people[(first + i) % PLAYERS].is_online)
            chosen = &crowd->people[(first + i) % PLAYERS];
    chosen->is_online = true;
    chosen->queues_at = crowd->now + random_below(&crowd->random, LONGEST_GAME_MS);
}

static void race(void *context, void *const *owners, uint32_t count) {
    Crowd *crowd = context;
    Person *const *racers = (Person *const *)owners;
    double shown[RATED_MOST_RACERS];
    Rating ratings[RATED_MOST_RACERS];
    uint32_t places[RATED_MOST_RACERS] = {0};
    assert_in_range(count, 2, RATED_MOST_RACERS);
    for (uint32_t i = 0; i < count; i++) {
        shown[i] = racers[i]->skill + normal(crowd, crowd->noise);
        ratings[i] = racers[i]->rating;
    }
    for (uint32_t i = 0; i < count * count; i++)
        places[i / count] += shown[i % count] > shown[i / count];
    ratings_update(ratings, places, count);
    for (uint32_t i = 0; i < count; i++) {
        Person *person = racers[i];
        person->rating = ratings[i];
        if (person->rating.games <= GAMES) {
            crowd->waits[crowd->wait_count++] = (double)(crowd->now - person->queues_at) / 1000;
            person->number = rating_number(person->rating);
            crowd->done += person->rating.games == GAMES;
        }
        person->queues_at = crowd->now + SHORTEST_GAME_MS +
                            random_below(&crowd->random, LONGEST_GAME_MS - SHORTEST_GAME_MS);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (racers[i]->rating.games % GAMES_A_VISIT == 0) {
            log_in(crowd);
            racers[i]->is_online = false;
        }
    }
}

/* Spearman's coefficient. Equal numbers share the mean of their ranks. */
static double rank_correlation(const Person *people) {
    double product = 0, skills = 0, numbers = 0;
    for (const Person *one = people; one < people + PLAYERS; one++) {
        double skill = 0, number = 0;
        for (const Person *other = people; other < people + PLAYERS; other++) {
            skill += (other->skill < one->skill) - (other->skill > one->skill);
            number += (other->number < one->number) - (other->number > one->number);
        }
        product += skill * number;
        skills += skill * skill;
        numbers += number * number;
    }
    return product / sqrt(skills * numbers);
}

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static double simulate(uint32_t online, double noise) {
    static Crowd crowd;
    static Candidate waiting[PLAYERS];
    crowd = (Crowd){.noise = noise};
    random_open(&crowd.random, "crowd", "test");
    for (Person *person = crowd.people; person < crowd.people + PLAYERS; person++)
        *person = (Person){normal(&crowd, NEW_RATING.sigma), NEW_RATING};
    for (uint32_t i = 0; i < online; i++)
        log_in(&crowd);
    for (; crowd.done < PLAYERS; crowd.now += TICK_MS) {
        size_t count = 0;
        Millis next = NEVER;
        for (Person *person = crowd.people; person < crowd.people + PLAYERS; person++) {
            if (person->is_online && person->queues_at <= crowd.now)
                waiting[count++] = (Candidate){person->rating.mu, person,
                                               (uint32_t)(crowd.now - person->queues_at)};
            else if (person->is_online)
                next = earliest(next, person->queues_at);
        }
        grouping_run(waiting, count, race, &crowd);
        if (count < 2) /* Nothing can happen until the next one comes. */
            crowd.now += (next - crowd.now - 1) / TICK_MS * TICK_MS;
    }
    qsort(crowd.waits, crowd.wait_count, sizeof(double), ascending);
    double correlation = rank_correlation(crowd.people);
    print_message("%u online, noise %.1f: correlation %.3f; wait: median %.1f s, 95%% %.1f s\n",
                  online, noise, correlation, crowd.waits[crowd.wait_count / 2],
                  crowd.waits[crowd.wait_count * 95 / 100]);
    random_close(&crowd.random);
    return correlation;
}

/* The second noise is twice what the model assumes, and as wide as the spread of skill. */
TEST(thirty_games_sort_the_players_by_skill) {
    for (uint32_t online = 5; online <= 500; online *= 10) {
        assert_true(simulate(online, 25.0 / 6) > 0.9);
        assert_true(simulate(online, 25.0 / 3) > 0.9);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(thirty_games_sort_the_players_by_skill)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
