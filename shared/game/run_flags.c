#include "game/run_flags.h"

/* Waits are measured in steps, as a room sets its own pace. */
enum {
    SLOWEST_PACE_MS = 150, /* At a slower one, a person can read the maze while they run. */
    OPENING_JUNCTIONS = 12,
    OPENING_WAIT_STEPS = 2,
    JUNCTIONS_PER_WAITED_STEP = 2,
};

const char *const RUN_FLAG_NAMES[RUN_FLAG_COUNT] = {"no_look", "no_hesitation"};

static const char *const SENTENCES[RUN_FLAG_COUNT] = {
    "The run took the right way at each of its first junctions, with no time to look at the maze.",
    "The run had almost no pause at any junction, from start to finish.",
};

static uint32_t time_waited(const Rules *rules, const Racer *racer) {
    return racer->stamp - racer->steps * rules->step_ms;
}

void pacing_follow(Pacing *pacing, const Maze *maze, const Rules *rules, const Racer *racer,
                   const Trial *trial) {
    bool is_opening = pacing->junctions < OPENING_JUNCTIONS;
    pacing->junctions += pacing->is_at_junction;
    pacing->is_at_junction = sides_count(maze_exits(maze, racer->cell)) > 2;
    pacing->has_erred |= trial->was_wrong;
    if (is_opening)
        pacing->opened_at_once =
            !pacing->has_erred && time_waited(rules, racer) < OPENING_WAIT_STEPS * rules->step_ms;
}

RunFlags pacing_flags(const Pacing *pacing, const Rules *rules, const Racer *racer) {
    if (racer->status != RACER_FINISHED || rules->step_ms > SLOWEST_PACE_MS)
        return 0;
    bool never_hesitated =
        pacing->junctions >= OPENING_JUNCTIONS &&
        time_waited(rules, racer) < pacing->junctions * rules->step_ms / JUNCTIONS_PER_WAITED_STEP;
    return (RunFlags)(pacing->opened_at_once << FLAG_NO_LOOK | never_hesitated
                                                                   << FLAG_NO_HESITATION);
}

Problem run_flags_explain(RunFlags flags) {
    Problem all = {""};
    for (RunFlag flag = 0; flag < RUN_FLAG_COUNT; flag++)
        if (flags >> flag & 1)
            problem_set(&all, "%s%s%s", all.text, all.text[0] ? " " : "", SENTENCES[flag]);
    return all;
}
