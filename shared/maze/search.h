/* Making the maze that a recipe asks for, trying seeds until the route has the right length. */
#pragma once

#include "maze/recipe.h"

typedef enum { SEARCH_GOING, SEARCH_FOUND, SEARCH_FAILED } SearchStatus;

/* Set `recipe`, which must have a seed, and leave the rest zero. */
typedef struct {
    MazeRecipe recipe;
    SearchStatus status;
    uint32_t tries;
    uint32_t shortest, longest; /* of the routes seen */
    MazeSpec spec;              /* once found: builds the same maze again with no search */
    Maze maze;                  /* once found: the caller frees it */
    Problem problem;            /* once failed */
} MazeSearch;

/* The work of making one such maze, in cells. */
uint32_t maze_spec_cost(const MazeSpec *spec);

/* Tries one seed, or a few for a small maze, so that a server can share its time between searches.
 * The number of tries allowed depends on the recipe alone, and so does the outcome. */
void maze_search_a_little(MazeSearch *search, const Progress *progress);
