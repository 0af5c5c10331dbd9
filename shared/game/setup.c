#include "game/setup.h"

enum { MOST_REDRAWS = 100 };

void setup_begin(Setup *setup, const Mode *mode, const MazeRecipe *recipe, Token secret) {
    *setup = (Setup){mode, {*recipe}};
    if (recipe->spec.seed[0] == '\0') {
        maze_spec_set_seed(&setup->search.recipe.spec, secret.text);
        setup->redraws_left = MOST_REDRAWS;
    }
}

/* A chosen seed that has no room for a quest is refused. For a secret one, another will do. */
void setup_continue(Setup *setup, const Progress *progress) {
    MazeSearch *search = &setup->search;
    maze_search_a_little(search, progress);
    if (search->status != SEARCH_FOUND || !setup->mode->furnish ||
        setup->mode->furnish(&setup->quest, &search->maze, search->spec.seed, &search->problem))
        return;

    maze_free(&search->maze);
    search->status = SEARCH_FAILED;
    if (setup->redraws_left > 0) {
        setup->redraws_left--;
        *search = (MazeSearch){search->recipe};
        MazeSpec *spec = &search->recipe.spec;
        maze_spec_set_seed(spec, token_from_text(spec->seed).text);
    }
}

void setup_free(Setup *setup) {
    maze_free(&setup->search.maze);
    quest_free(&setup->quest);
}
