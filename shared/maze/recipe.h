/* What a user asks of a maze: a spec that may still lack its seed, and a band for the route. */
#pragma once

#include "maze/spec.h"

typedef struct {
    uint32_t min, max;
} Band;

typedef struct {
    const char *name;
    const char *algorithm;
    uint32_t width, height;
    uint32_t route_min, route_max;
    uint32_t par_steps; /* the route of every such maze that a server draws in secret */
    Band decisions;     /* of its first sight mazes, around the median at that par */
    uint32_t loops;
    uint32_t choices; /* the fewest routes that maze_count_choices must find */
} Preset;

extern const Preset PRESETS[];
extern const size_t PRESET_COUNT;

/* The levels of the ruins, named ruins-1 and so on. */
enum { LEVEL_COUNT = 5 };
extern const Preset LEVEL_PRESETS[LEVEL_COUNT];

/* Returns 0 for any other name, or NULL. */
uint32_t preset_level(const char *name);

typedef struct {
    MazeSpec spec;
    uint32_t route_min, route_max; /* both 0 for any length */
    const Preset *preset;          /* NULL for a shape of the user's own */
    const Band *decisions;         /* NULL for any number */
} MazeRecipe;

/* Changes to a recipe, from a command line or the wire. Each may be left out. */
typedef struct {
    const char *id;
    const char *preset;
    const char *algorithm;
    const char *ends;
    const char *seed;
    Optional width, height;
    Optional loops;
    Optional route_min, route_max;
    bool forget_seed;
} MazeOptions;

typedef struct {
    const char *place; /* ends the sentence "... is out of range ..." */
    uint32_t min_side, max_side;
} SizeLimits;

extern const SizeLimits OFFLINE_SIZES;

/* Whether they choose more than a seed. */
bool maze_options_name_a_kind(const MazeOptions *options);
bool maze_options_name_a_maze(const MazeOptions *options);

/* Returns the recipe to apply `options` to: `normal` if they are empty, else a backtracker. */
MazeRecipe maze_recipe_default(const MazeOptions *options);

/* On failure the recipe is unchanged. A new shape drops the old route band. */
bool maze_recipe_apply(MazeRecipe *recipe, const MazeOptions *options, const SizeLimits *limits,
                       Problem *problem);

/* The recipe without its seed. The texts are static. */
MazeOptions maze_recipe_describe(const MazeRecipe *recipe);

/* The options that ask for this recipe again, without its seed. */
MazeOptions maze_recipe_request(const MazeRecipe *recipe);

/* These read "20x12" (or 20X12, 20×12), "40-60" (or "50") and "25" (or "25%"). Ranges are checked
 * on applying. */
bool maze_options_read_size(MazeOptions *options, const char *text, Problem *problem);
bool maze_options_read_route(MazeOptions *options, const char *text, Problem *problem);
bool maze_options_read_loops(MazeOptions *options, const char *text, Problem *problem);
