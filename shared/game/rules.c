#include "game/rules.h"

/* A racer's clock starts after the server's, so an honest one is ahead only by drift. NTP slews a
 * clock by at most 0.05%, and two clocks can err in opposite ways. */
enum { DRIFT_BASE_MS = 25, DRIFT_DIVISOR = 1000 };

const char *const RACER_STATUS_NAMES[RACER_STATUS_COUNT] = {
    "racing", "finished", "forfeited", "left", "timed_out", "cancelled", "partner_left", "lost",
};

static Verdict judge(const Rules *rules, const Maze *maze, const Racer *racer, Step step,
                     uint32_t elapsed_ms) {
    if (racer->status != RACER_RACING)
        return STEP_NOT_RACING;
    if (!direction_is_valid(step.direction))
        return STEP_BAD_DIRECTION;
    if (maze_exits(maze, racer->cell) & step.direction)
        return rules_judge_stamp(rules, racer, step, elapsed_ms);
    /* A step that follows one past the limit starts from a cell that the racer never reached. */
    if (step.stamp > rules->time_limit_ms)
        return STEP_PAST_LIMIT;
    return maze_inner_sides(maze, racer->cell) & step.direction ? STEP_INTO_WALL : STEP_OFF_GRID;
}

Verdict rules_judge_stamp(const Rules *rules, const Racer *racer, Step step, uint32_t elapsed_ms) {
    if (step.stamp < racer->stamp + rules->step_ms)
        return STEP_TOO_FAST;
    if (step.stamp > elapsed_ms + DRIFT_BASE_MS + elapsed_ms / DRIFT_DIVISOR)
        return STEP_AHEAD_OF_CLOCK;
    if (step.stamp > rules->time_limit_ms || racer->steps == MAX_RACER_STEPS ||
        elapsed_ms >= rules_final_at(rules, rules->time_limit_ms))
        return STEP_PAST_LIMIT;
    return STEP_ACCEPTED;
}

/* Only the last step's delay counts, so a stall on the way costs nothing. */
uint32_t rules_finish_time(const Rules *rules, Step last, uint32_t elapsed_ms) {
    return max_u32(last.stamp, elapsed_ms - min_u32(elapsed_ms, rules->lag_allowance_ms));
}

Verdict rules_step(const Rules *rules, const Maze *maze, Racer *racer, Step step,
                   uint32_t elapsed_ms) {
    Verdict verdict = judge(rules, maze, racer, step, elapsed_ms);
    if (verdict != STEP_ACCEPTED)
        return verdict;

    racer->cell = maze_neighbour(maze, racer->cell, (Direction)step.direction);
    racer->stamp = step.stamp;
    racer->steps++;
    if (racer->cell == maze->exit) {
        racer->time_ms = rules_finish_time(rules, step, elapsed_ms);
        racer->status = RACER_FINISHED;
    }
    return STEP_ACCEPTED;
}

uint32_t rules_stamp(const Rules *rules, const Racer *racer, uint32_t asked_ms) {
    return max_u32(asked_ms, racer->stamp + rules->step_ms);
}

uint32_t rules_final_at(const Rules *rules, uint32_t time_ms) {
    return time_ms + rules->lag_allowance_ms + 1;
}

uint32_t rules_steps_in_flight(uint32_t step_ms) {
    return (FAIR_PING_MS + step_ms - 1) / step_ms;
}

uint32_t rules_fair_fog(uint32_t step_ms) {
    return rules_steps_in_flight(step_ms) + 1;
}
