#include "protocol/errors.h"

#include <string.h>

#define ERROR_NAME(name, text) [ERROR_##name] = (text),
const char *const ERROR_NAMES[ERROR_CODE_COUNT] = {ERROR_CODES(ERROR_NAME)};

ErrorCode error_code_named(const char *name) {
    for (ErrorCode code = ERROR_NONE + 1; code < ERROR_CODE_COUNT; code++)
        if (strcmp(ERROR_NAMES[code], name) == 0)
            return code;
    return ERROR_NONE;
}

const Refusal VERDICT_REFUSALS[VERDICT_COUNT] = {
    [STEP_NOT_RACING] = {ERROR_NOT_RACING, "you are not running in this race"},
    [STEP_BAD_DIRECTION] = {ERROR_BAD_DIRECTION, "a direction is 1, 2, 4 or 8: N, S, E or W"},
    [STEP_OFF_GRID] = {ERROR_OFF_GRID, "that step leaves the maze"},
    [STEP_INTO_WALL] = {ERROR_WALL, "there is a wall that way"},
    [STEP_TOO_FAST] = {ERROR_TOO_FAST, "a step's stamp must be at least one pace after the last"},
    [STEP_AHEAD_OF_CLOCK] = {ERROR_AHEAD_OF_CLOCK, "that step is stamped in the future"},
    [STEP_PAST_LIMIT] = {ERROR_PAST_LIMIT, "that step is past the limit of the race"},
    [STEP_LOCKED] = {ERROR_LOCKED, "that door needs its key"},
    [STEP_GATE_SHUT] = {ERROR_GATE_SHUT, "that gate is shut"},
    [STEP_WRONG_ROLE] = {ERROR_WRONG_ROLE,
                         "only an explorer walks; only a navigator has a lever and flares"},
    [STEP_PAUSED] = {ERROR_PAUSED, "the game waits for your partner to reconnect"},
    [STEP_NO_USE] = {ERROR_NO_USE, "that is of no use here"},
    [STEP_NO_FLARES] = {ERROR_NO_FLARES, "there are no flares left"},
};
