/* Making the maze that a recipe asks for, trying seeds until the route has the right length. */
#pragma once

#include "maze/recipe.h"

/* How many seeds a search may try. It depends on the size alone, so the outcome is the same on
 * every machine. */
uint32_t maze_search_limit(const MazeSpec *spec);

/* The recipe must have a seed. `found` builds the same maze again with no search. On success, pair
 * with maze_free; on failure the problem says which lengths the search did see. */
bool maze_search(const MazeRecipe *recipe, MazeSpec *found, Maze *maze, const Progress *progress,
                 Problem *problem);
