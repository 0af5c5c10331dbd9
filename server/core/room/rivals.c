#include "server/core/room/rivals.h"

#include "base/memory.h"
#include "maze/solve.h"

Badge rival_badge(const Rival *rival) {
    return (Badge){rival->player, rival->name, rival->letter,
                   rival->colour, .bot = true, .ghost = only_if(rival_is_ghost(rival))};
}

bool rivals_fit(uint32_t count, const Settings *settings, Problem *problem) {
    const MazeSpec *spec = &settings->maze.spec;
    uint32_t most = server_bots_limit(spec->width, spec->height);
    return count <= most ||
           problem_set(problem, "a %ux%u maze takes at most %u bots: choose a smaller one",
                       spec->width, spec->height, most);
}

static void add_step(RivalPlan *plan, uint32_t rival, Step step) {
    plan->steps = mem_grow(plan->steps, plan->step_count, &plan->capacity, sizeof(RivalStep));
    plan->steps[plan->step_count++] =
        (RivalStep){step.stamp, (uint8_t)rival, (uint8_t)step.direction};
}

RivalPlan rival_plan_begin(const Rival *rivals, uint32_t count, Rules rules, Token seed) {
    RivalPlan plan = {mem_array(count, sizeof(BotProfile)), count, .rules = rules, .seed = seed};
    for (uint32_t i = 0; i < count; i++) {
        plan.profiles[i] = rivals[i].profile;
        for (uint32_t step = 0; step < rivals[i].step_count; step++)
            add_step(&plan, i, rivals[i].steps[step]);
    }
    return plan;
}

/* The bot runs until the rules refuse a step, which they do after the exit or the time limit. */
static void run_bot(RivalPlan *plan, uint32_t rival, const Maze *maze) {
    Planner planner;
    plan->seed = token_from_text(plan->seed.text);
    planner_init(&planner, plan->profiles[rival], plan->seed.text);
    planner_prepare(&planner, maze);
    Racer racer = {.cell = maze->start};
    uint32_t *to_exit = plan->rules.fog ? NULL : maze_distances(maze, maze->exit);
    while (racer.status == RACER_RACING) {
        Intent intent = planner_next(&planner, &(Outlook){maze, &plan->rules, &racer, to_exit});
        Step step = {intent.direction, rules_stamp(&plan->rules, &racer, intent.asked_ms)};
        if (rules_step(&plan->rules, maze, &racer, step, step.stamp) != STEP_ACCEPTED)
            break;
        add_step(plan, rival, step);
    }
    free(to_exit);
    planner_free(&planner);
}

static int compare_steps(const void *left, const void *right) {
    const RivalStep *a = left, *b = right;
    return a->stamp != b->stamp ? (a->stamp < b->stamp ? -1 : 1) : a->rival - b->rival;
}

void rival_plan_continue(RivalPlan *plan, const Maze *maze) {
    uint32_t rival = plan->rivals_planned++;
    if (plan->profiles[rival].strategy)
        run_bot(plan, rival, maze);
    if (rival_plan_is_done(plan) && plan->steps)
        qsort(plan->steps, plan->step_count, sizeof(RivalStep), compare_steps);
}

void rival_plan_free(RivalPlan *plan) {
    free(plan->profiles);
    free(plan->steps);
    *plan = (RivalPlan){0};
}
