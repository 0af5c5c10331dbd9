#include "game/game.h"

#include <assert.h>

#include "base/memory.h"
#include "base/text.h"
#include "game/race.h"
#include "maze/solve.h"

static const Mode MODES[] = {
    {"race", race_step, race_sight, race_place},
};

const Mode *mode_named(const char *name, Problem *problem) {
    int index = TEXT_CHOOSE("mode", name, MODES, problem);
    return index < 0 ? NULL : &MODES[index];
}

void game_init(Game *game, const Mode *mode, const Rules *rules, Maze *maze, uint32_t racer_count) {
    assert(racer_count > 0 && racer_count <= MAX_RACERS);
    *game = (Game){
        .mode = mode,
        .rules = *rules,
        .maze = *maze,
        .par_ms = maze_route_steps(maze) * rules->step_ms,
        .racer_count = racer_count,
        .racers = mem_array(racer_count, sizeof(Racer)),
    };
    *maze = (Maze){0};
    for (uint32_t i = 0; i < racer_count; i++)
        game->racers[i].cell = game->maze.start;
}

void game_free(Game *game) {
    maze_free(&game->maze);
    free(game->racers);
    *game = (Game){0};
}

static Verdict retire(Racer *racer, RacerStatus status) {
    if (racer->status != RACER_RACING)
        return STEP_NOT_RACING;
    racer->status = status;
    return STEP_ACCEPTED;
}

Verdict game_apply(Game *game, const Input *input) {
    assert(input->racer < game->racer_count);
    switch (input->kind) {
    case INPUT_STEP:
        return game->mode->step(game, input->racer, input->step, input->elapsed_ms);
    case INPUT_FORFEIT:
        return retire(&game->racers[input->racer], RACER_FORFEITED);
    case INPUT_LEAVE:
        return retire(&game->racers[input->racer], RACER_LEFT);
    case INPUT_TIME_UP:
        for (uint32_t i = 0; i < game->racer_count; i++)
            retire(&game->racers[i], RACER_TIMED_OUT);
        break;
    case INPUT_CANCEL:
        game->cancelled = true;
        for (uint32_t i = 0; i < game->racer_count; i++)
            game->racers[i].status = RACER_CANCELLED;
        break;
    }
    return STEP_ACCEPTED;
}

bool game_is_over(const Game *game) {
    for (uint32_t i = 0; i < game->racer_count; i++)
        if (game->racers[i].status == RACER_RACING)
            return false;
    return true;
}

uint32_t game_points(const Game *game, uint32_t racer) {
    uint32_t place = game->mode->place(game, racer);
    return place ? game->racer_count + 1 - place : 0;
}
