#include "game/coop.h"

#include "base/text.h"
#include "maze/solve.h"

const char *const ROLE_NAMES[ROLE_COUNT] = {"explorer", "navigator"};

bool role_named(const char *name, CoopRole *role, Problem *problem) {
    int index = TEXT_CHOOSE("role", name, ROLE_NAMES, problem);
    if (index >= 0)
        *role = (CoopRole)index;
    return index >= 0;
}

bool gate_colour_named(const char *name, Colour *colour, Problem *problem) {
    int index = text_choose("colour of gates", name, COLOUR_NAMES + AMBER, COLOUR_COUNT - AMBER,
                            sizeof COLOUR_NAMES[0], problem);
    if (index >= 0)
        *colour = (Colour)(AMBER + index);
    return index >= 0;
}

static void finish(Game *game, Step step, uint32_t elapsed_ms) {
    /* Being caught and carried back can save steps, but it must not be a way to beat par. */
    uint32_t time_ms = max_u32(
        rules_finish_time(&game->rules, step, elapsed_ms) + coop_penalty_ms(game), game->par_ms);
    for (CoopRole role = 0; role < ROLE_COUNT; role++) {
        game->racers[role].status = RACER_FINISHED;
        game->racers[role].time_ms = time_ms;
    }
}

static Verdict take_turn(Game *game, Step step, uint32_t elapsed_ms) {
    static const Verdict BLOCKS[TURN_KINDS] = {[TURN_WALL] = STEP_INTO_WALL,
                                               [TURN_LOCKED] = STEP_LOCKED,
                                               [TURN_GATE_SHUT] = STEP_GATE_SHUT,
                                               [TURN_RUBBLE] = STEP_INTO_WALL,
                                               [TURN_SEALED] = STEP_LOCKED};
    Journey *journey = &game->journey;
    Racer *explorer = &game->racers[EXPLORER];
    if (step.direction != NOWHERE && !direction_is_valid(step.direction))
        return STEP_BAD_DIRECTION;
    Verdict verdict = rules_judge_stamp(&game->rules, explorer, step, elapsed_ms);
    if (verdict != STEP_ACCEPTED)
        return verdict;

    Turn turn = quest_turn(&game->quest, &game->maze, &journey->place, (Direction)step.direction);
    journey->last_turn = turn;
    if (!turn_was_taken(turn))
        return BLOCKS[turn.kind];
    maze_trace_step(&game->maze, journey->trail, explorer->cell, turn.way);
    journey->strikes += turn.kind == TURN_CAUGHT;
    explorer->cell = journey->place.cell;
    explorer->stamp = step.stamp;
    explorer->steps++;
    if (explorer->cell == game->maze.exit)
        finish(game, step, elapsed_ms);
    return STEP_ACCEPTED;
}

static Verdict play(Game *game, const Input *input) {
    Journey *journey = &game->journey;
    if (input->kind == INPUT_ACT ||
        input->racer != (input->kind == INPUT_STEP ? EXPLORER : NAVIGATOR))
        return STEP_WRONG_ROLE;
    if (game->paused)
        return STEP_PAUSED;
    if (input->kind == INPUT_STEP)
        return take_turn(game, input->step, input->elapsed_ms);
    if (input->kind == INPUT_LEVER) {
        journey->lever_moved = journey->place.open != input->open;
        journey->place.open = input->open;
        return STEP_ACCEPTED;
    }
    if (journey->flares_used == FLARES)
        return STEP_NO_FLARES;
    journey->flares_used++;
    journey->lit_until_ms = input->elapsed_ms + FLARE_MS;
    return STEP_ACCEPTED;
}

Verdict coop_apply(Game *game, const Input *input) {
    if (game_is_over(game))
        return STEP_NOT_RACING;
    if (input->kind != INPUT_FORFEIT && input->kind != INPUT_LEAVE)
        return play(game, input);
    /* Neither can finish alone. */
    for (CoopRole role = 0; role < ROLE_COUNT; role++)
        game->racers[role].status = RACER_PARTNER_LEFT;
    game->racers[input->racer].status = input->kind == INPUT_LEAVE ? RACER_LEFT : RACER_FORFEITED;
    return STEP_ACCEPTED;
}

/* A spectator could be the explorer's second terminal, so the map is kept from spectators. */
Sight coop_sight(const Game *game, uint32_t racer) {
    bool sees = racer == NO_RACER ? game->open_fog : racer == NAVIGATOR;
    return sees || game_is_over(game) ? SIGHT_ALL : SIGHT_NONE;
}

bool coop_shows_explorer(const Game *game, uint32_t elapsed_ms) {
    return game->show_explorer || elapsed_ms < game->journey.lit_until_ms;
}
