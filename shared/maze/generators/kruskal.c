/* Kruskal's: open the walls in random order, sparing those that would close a loop. */
#include "base/memory.h"
#include "maze/generator.h"
#include "maze/sets.h"

void carve_kruskal(Carver *carver) {
    Sets *sets = sets_new(maze_cells(carver->maze));
    carve_between_sets(carver, sets);
    free(sets);
}
