#include "game/quest/builder.h"

#include "base/memory.h"
#include "maze/solve.h"

enum { CELLS_PER_LANDMARK = 9, STEPS_PER_MONSTER = 18 };

static void begin(QuestBuilder *builder, const char *seed) {
    quest_init(builder->quest, builder->maze);
    quest_add(builder->quest, builder->maze,
              (Feature){FEATURE_LANDMARK, ENTRANCE, builder->maze->start});
    random_open(&builder->random, seed, "contents");
    builder->quest->voice = random_token(&builder->random);
}

void quest_make_bare(Quest *quest, const Maze *maze, const char *seed) {
    QuestBuilder builder = {quest, maze};
    begin(&builder, seed);
    random_close(&builder.random);
}

/* Proves that the quest can be won, and marks the shortest win in `walk`. */
static bool find_shortest_win(QuestBuilder *builder) {
    const Maze *maze = builder->maze;
    Buffer plan = {0};
    bool winnable = quest_plan(builder->quest, maze, quest_first_place(maze), true, &plan);
    Cell cell = maze->start;
    for (size_t i = 0; i < plan.length; i++)
        cell = maze_trace_step(maze, builder->walk, cell, plan.bytes[i] & ALL_SIDES);
    builder->quest->par_turns = (uint32_t)plan.length;
    buffer_free(&plan);
    return winnable;
}

/* Finds the vacant cell farthest from every landmark. Distance counts double on `walk`. */
static Cell loneliest_cell(QuestBuilder *builder, const uint32_t *nearest) {
    Cell best = NO_CELL;
    uint32_t best_score = 0;
    for (Cell cell = 0; cell < maze_cells(builder->maze); cell++) {
        if (!is_vacant(builder, cell))
            continue;
        uint32_t score =
            nearest[cell] * (builder->walk[cell] ? 2 : 1) * 256 + random_byte(&builder->random);
        if (score > best_score) {
            best_score = score;
            best = cell;
        }
    }
    return best;
}

static void furnish_landmarks(QuestBuilder *builder) {
    const Maze *maze = builder->maze;
    uint32_t kinds[LANDMARK_KINDS - 1];
    for (uint32_t i = 0; i < COUNT_OF(kinds); i++)
        kinds[i] = ENTRANCE + 1 + i;
    random_shuffle(&builder->random, kinds, COUNT_OF(kinds));

    uint32_t *nearest = maze_distances(maze, maze->start);
    for (uint32_t i = 0; i < min_u32(maze_cells(maze) / CELLS_PER_LANDMARK, COUNT_OF(kinds)); i++) {
        Cell chosen = loneliest_cell(builder, nearest);
        if (chosen == NO_CELL)
            break;
        quest_add(builder->quest, maze, (Feature){FEATURE_LANDMARK, kinds[i], chosen});
        uint32_t *distances = maze_distances(maze, chosen);
        for (Cell cell = 0; cell < maze_cells(maze); cell++)
            nearest[cell] = min_u32(nearest[cell], distances[cell]);
        free(distances);
    }
    free(nearest);
}

bool quest_make(Quest *quest, Maze *maze, const char *seed, Problem *problem) {
    QuestBuilder builder = {quest, maze, .route_steps = maze_route_steps(maze),
                            .walk = mem_array(maze_cells(maze), 1)};
    begin(&builder, seed);
    bool made = quest_place_barriers(&builder) && find_shortest_win(&builder);
    if (made) {
        quest_place_patrols(&builder, one_per(&builder, STEPS_PER_MONSTER, MONSTER_KINDS));
        made = find_shortest_win(&builder);
        furnish_landmarks(&builder);
    }
    random_close(&builder.random);
    free(builder.walk);
    if (made && quest->feature_count <= QUEST_MAX_FEATURES)
        return true;
    quest_free(quest);
    return problem_set(problem,
                       "this %ux%u maze has no room for co-op, which needs a gate, a door, and a "
                       "side passage for its key: choose a larger size or another seed",
                       maze->width, maze->height);
}
