#include "game/game.h"

#include <assert.h>

#include "base/memory.h"
#include "maze/solve.h"

void game_init(Game *game, const Mode *mode, const Rules *rules, Maze *maze, Quest *quest,
               uint32_t racer_count) {
    assert(racer_count >= mode->fewest_racers && racer_count <= mode->most_racers);
    *game = (Game){
        .mode = mode,
        .rules = *rules,
        .maze = *maze,
        .par_ms = (quest->sites ? quest->par_turns : maze_route_steps(maze)) * rules->step_ms,
        .racer_count = racer_count,
        .racers = mem_array(racer_count, sizeof(Racer)),
        .quest = *quest,
        .journey = {quest_first_place(maze),
                    .trail = quest->sites ? mem_array(maze_cells(maze), 1) : NULL},
    };
    *maze = (Maze){0};
    *quest = (Quest){0};
    for (uint32_t i = 0; i < racer_count; i++)
        game->racers[i].cell = game->maze.start;
    if (mode->is_trial)
        trial_init(&game->trial, &game->maze);
}

void game_free(Game *game) {
    maze_free(&game->maze);
    quest_free(&game->quest);
    trial_free(&game->trial);
    free(game->journey.trail);
    free(game->racers);
    *game = (Game){0};
}

Verdict game_apply(Game *game, const Input *input) {
    assert(input->racer < game->racer_count);
    switch (input->kind) {
    case INPUT_TIME_UP:
    case INPUT_CANCEL: /* Those who have finished keep their places. */
        game->cancelled = input->kind == INPUT_CANCEL;
        for (uint32_t i = 0; i < game->racer_count; i++)
            if (game->racers[i].status == RACER_RACING)
                game->racers[i].status = game->cancelled ? RACER_CANCELLED : RACER_TIMED_OUT;
        return STEP_ACCEPTED;
    case INPUT_PAUSE:
    case INPUT_RESUME:
        game->paused = input->kind == INPUT_PAUSE;
        game->was_paused = true;
        return STEP_ACCEPTED;
    default:
        return game->mode->apply(game, input);
    }
}

void game_open_finish_window(Game *game, uint32_t window_ms) {
    uint32_t first_ms = game->rules.time_limit_ms, last_stamp = 0;
    for (const Racer *racer = game->racers; racer < game->racers + game->racer_count; racer++) {
        if (racer->status == RACER_FINISHED)
            first_ms = min_u32(first_ms, racer->time_ms);
        last_stamp = max_u32(last_stamp, racer->stamp);
    }
    game->rules.time_limit_ms =
        min_u32(game->rules.time_limit_ms, max_u32(first_ms + window_ms, last_stamp));
}

bool game_is_over(const Game *game) {
    for (uint32_t i = 0; i < game->racer_count; i++)
        if (game->racers[i].status == RACER_RACING)
            return false;
    return true;
}

bool game_has_finisher(const Game *game) {
    for (uint32_t i = 0; i < game->racer_count; i++)
        if (game->racers[i].status == RACER_FINISHED)
            return true;
    return false;
}

uint32_t game_place(const Game *game, uint32_t racer) {
    if (game->racers[racer].status != RACER_FINISHED)
        return 0;
    uint32_t place = 1;
    for (uint32_t i = 0; i < game->racer_count; i++)
        place += game->racers[i].status == RACER_FINISHED &&
                 game->racers[i].time_ms < game->racers[racer].time_ms;
    return place;
}

uint32_t game_points(const Game *game, uint32_t racer) {
    uint32_t place = game_place(game, racer);
    return place ? game->racer_count + 1 - place : 0;
}
