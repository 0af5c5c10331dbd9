#include "game/ruins/play.h"

static void clear(Game *game, const Feature *feature, Turn turn) {
    quest_mark(&game->quest, &game->maze, feature, false);
    game->journey.cleared |= 1U << (feature - game->quest.features);
    game->journey.last_turn = turn;
}

static Verdict press_stone(Game *game, Colour stone) {
    Cell here = game->journey.place.cell;
    Direction side = game->quest.sites[here].seals;
    const Feature *seal = ruins_find(&game->quest, &game->maze, FEATURE_SEAL, here, side);
    if (!seal || stone >= COLOUR_COUNT)
        return STEP_NO_USE;
    if (stone == seal_answer(&game->quest, seal)) {
        clear(game, seal, (Turn){TURN_UNSEALED, side, stone});
    } else {
        game->journey.strikes++;
        game->journey.last_turn = (Turn){TURN_WRONG_STONE, side, stone};
    }
    return STEP_ACCEPTED;
}

/* Each tool works once. No level needs one, so using it at the wrong place loses only time. */
static Verdict use_tool(Game *game, bool digs, Direction side) {
    const Maze *maze = &game->maze;
    Cell here = game->journey.place.cell;
    Senses senses = ruins_sense(&game->quest, maze, here);
    if (digs && ruins_has_pick(game) && senses.rubble & side) {
        game->journey.has_dug = true;
        clear(game, ruins_find(&game->quest, maze, FEATURE_RUBBLE, here, side),
              (Turn){TURN_DUG, side});
    } else if (!digs && ruins_has_bone(game) && senses.snores & side) {
        const Feature *sleeper = ruins_find(&game->quest, maze, FEATURE_SLEEPER,
                                            maze_neighbour(maze, here, side), NOWHERE);
        game->journey.has_lured = true;
        clear(game, sleeper, (Turn){TURN_LURED, side, sleeper->which});
    } else {
        return STEP_NO_USE;
    }
    return STEP_ACCEPTED;
}

/* An action takes no turn, so the guards do not move. */
static Verdict act(Game *game, const Input *input) {
    if (game_is_over(game))
        return STEP_NOT_RACING;
    if (input->racer != EXPLORER)
        return STEP_WRONG_ROLE;
    if (game->paused)
        return STEP_PAUSED;
    if (input->action < ACT_DIG)
        return press_stone(game, (Colour)input->action);
    return input->action < ACT_END
               ? use_tool(game, input->action < ACT_LURE, (Direction)(1U << input->action % 4))
               : STEP_NO_USE;
}

Verdict ruins_apply(Game *game, const Input *input) {
    if (input->kind == INPUT_LEVER || input->kind == INPUT_FLARE)
        return STEP_WRONG_ROLE;
    Verdict verdict = input->kind == INPUT_ACT ? act(game, input) : coop_apply(game, input);
    for (CoopRole role = 0; game->journey.strikes == MOST_STRIKES && role < ROLE_COUNT; role++)
        game->racers[role].status = RACER_LOST;
    return verdict;
}
