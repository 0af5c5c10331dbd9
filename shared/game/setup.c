#include "game/setup.h"

enum { MOST_REDRAWS = 100, MOST_SEARCHES = 10 };

void setup_begin(Setup *setup, const Mode *mode, const MazeRecipe *recipe, Token secret) {
    *setup = (Setup){mode, {*recipe}};
    if (recipe->spec.seed[0] == '\0') {
        maze_spec_set_seed(&setup->search.recipe.spec, secret.text);
        setup->redraws_left = MOST_REDRAWS;
    }
}

void setup_begin_for(Setup *setup, const Settings *settings, Token secret) {
    MazeRecipe recipe = settings->maze;
    if (settings_draw_equal_mazes(settings))
        recipe.route_min = recipe.route_max = recipe.preset->par_steps;
    setup_begin(setup, settings->mode, &recipe, secret);
}

/* A narrow band makes one search in a few hundred fail for a large maze, so it is tried again. */
void setup_begin_fresh(Setup *setup, const Settings *settings, Token secret) {
    setup_begin_for(setup, settings, secret);
    if (!settings_draw_equal_mazes(settings) || settings->mode->make_quest)
        return;
    setup->search.recipe.decisions = &settings->maze.preset->decisions;
    setup->retries_search = true;
}

static void redraw(Setup *setup, uint32_t cost) {
    MazeSearch *search = &setup->search;
    if (setup->redraws_left < cost)
        return;
    setup->redraws_left -= cost;
    *search = (MazeSearch){search->recipe};
    MazeSpec *spec = &search->recipe.spec;
    maze_spec_set_seed(spec, token_from_text(spec->seed).text);
}

/* If the maze has no room for a quest, a chosen seed is refused, and a secret one is redrawn. */
void setup_continue(Setup *setup, const Progress *progress) {
    MazeSearch *search = &setup->search;
    maze_search_a_little(search, progress);
    if (search->status == SEARCH_FAILED && setup->retries_search)
        redraw(setup, MOST_REDRAWS / MOST_SEARCHES);
    if (search->status != SEARCH_FOUND || !setup->mode->make_quest ||
        setup->mode->make_quest(&setup->quest, &search->maze, search->spec.seed, &search->problem))
        return;
    maze_free(&search->maze);
    search->status = SEARCH_FAILED;
    redraw(setup, 1);
}

void setup_free(Setup *setup) {
    maze_free(&setup->search.maze);
    quest_free(&setup->quest);
}
