#include "game/following.h"

#include "base/memory.h"
#include "maze/solve.h"

/* Nobody can follow a racer who is less than this far ahead. */
enum { REACTION_MS = 150 };

/* Reads the steps that brought a racer nearer to the exit than they had been. */
typedef struct {
    const Game *game;
    const uint32_t *to_exit;
    JournalReader reader;
    Cell cells[MAX_RACERS];
    uint32_t nearest[MAX_RACERS];
} Advances;

static Advances advances_of(const Game *game, const Journal *journal, const uint32_t *to_exit) {
    Advances advances = {game, to_exit, {&journal->bytes, game->rules.step_ms, game->racer_count}};
    for (uint32_t i = 0; i < game->racer_count; i++) {
        advances.cells[i] = game->maze.start;
        advances.nearest[i] = to_exit[game->maze.start];
    }
    return advances;
}

static bool next_advance(Advances *advances, Input *input, uint32_t *distance) {
    while (journal_next(&advances->reader, input)) {
        if (input->kind != INPUT_STEP)
            continue;
        Cell *cell = &advances->cells[input->racer];
        *cell = maze_neighbour(&advances->game->maze, *cell, (Direction)input->step.direction);
        *distance = advances->to_exit[*cell];
        if (*distance < advances->nearest[input->racer]) {
            advances->nearest[input->racer] = *distance;
            return true;
        }
    }
    return false;
}

bool game_has_follower(const Game *game, const Journal *journal, const bool *is_bot) {
    uint32_t *to_exit = maze_distances(&game->maze, game->maze.exit);
    uint32_t route = to_exit[game->maze.start], distance, behind[MAX_RACERS] = {0};
    Optional *shown_at = mem_array(route, sizeof(Optional)); /* for each distance from the exit */
    Input input;
    for (Advances all = advances_of(game, journal, to_exit);
         next_advance(&all, &input, &distance);) {
        const Racer *racer = &game->racers[input.racer];
        if (is_bot[input.racer] && racer->steps + to_exit[racer->cell] == route)
            shown_at[distance] =
                some(min_u32(input.step.stamp, value_or(shown_at[distance], UINT32_MAX)));
    }
    for (Advances all = advances_of(game, journal, to_exit); next_advance(&all, &input, &distance);)
        behind[input.racer] +=
            shown_at[distance].set && shown_at[distance].value + REACTION_MS <= input.step.stamp;

    bool found = false;
    for (uint32_t i = 0; i < game->racer_count; i++)
        found |= !is_bot[i] && game->racers[i].status == RACER_FINISHED && 2 * behind[i] >= route;
    free(shown_at);
    free(to_exit);
    return found;
}
