#include "maze/generator.h"

#include "base/text.h"

const Generator GENERATORS[] = {
    {"backtracker", "bt", carve_backtracker},
    {"prim", "pr", carve_prim},
    {"wilson", "wi", carve_wilson},
    {"kruskal", "kr", carve_kruskal},
    {"hunt-and-kill", "hk", carve_hunt_and_kill},
    {"growing-tree", "gt", carve_growing_tree},
    {"eller", "el", carve_eller},
    {"division", "dv", carve_division},
    {"sidewinder", "sw", carve_sidewinder},
    {"binary-tree", "bn", carve_binary_tree},
    {"mixed", "mx", carve_mixed},
};
const size_t GENERATOR_COUNT = COUNT_OF(GENERATORS);

const Generator *generator_named(const char *name, Problem *problem) {
    int index = TEXT_CHOOSE("algorithm", name, GENERATORS, problem);
    return index < 0 ? NULL : &GENERATORS[index];
}

const Generator *generator_coded(const char *code, Problem *problem) {
    int index = text_choose("algorithm code", code, &GENERATORS[0].code, GENERATOR_COUNT,
                            sizeof(Generator), problem);
    return index < 0 ? NULL : &GENERATORS[index];
}

static void toggle_fences(Maze *maze) {
    for (uint32_t y = 0; y < maze->height; y++) {
        maze->walls[maze_cell(maze, 0, y)] ^= WEST << FENCE_SHIFT;
        maze->walls[maze_cell(maze, maze->width - 1, y)] ^= EAST << FENCE_SHIFT;
    }
}

void carve_maze(CarveFunction *algorithm, Maze *maze, Random *random, const Progress *progress) {
    toggle_fences(maze);
    algorithm(&(Carver){.maze = maze, .random = random, .progress = progress});
    toggle_fences(maze);
}
