/* Making all that a game is played in: the maze, and for co-op its quest. */
#pragma once

#include "game/settings.h"
#include "maze/search.h"

typedef struct {
    const Mode *mode;
    MazeSearch search; /* its status and problem are those of the whole */
    Quest quest;
    uint32_t redraws_left;
    bool retries_search; /* if no maze has the route, try again from another seed */
} Setup;

/* `secret` is the seed if the recipe has none. Pair with setup_free. */
void setup_begin(Setup *setup, const Mode *mode, const MazeRecipe *recipe, Token secret);

/* Like setup_begin, for a room. All the secret mazes of a preset get the same par. */
void setup_begin_for(Setup *setup, const Settings *settings, Token secret);

/* The same, for a maze that nobody will derive from its secret again. Outside co-op, a preset's
 * secret mazes also need about the same number of decisions. */
void setup_begin_fresh(Setup *setup, const Settings *settings, Token secret);

/* Does a little of the work. Call it while the search's status is SEARCH_GOING. */
void setup_continue(Setup *setup, const Progress *progress);

void setup_free(Setup *setup);
