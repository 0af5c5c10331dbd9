#include "maze/recipe.h"

#include <string.h>

#include "base/text.h"
#include "maze/id.h"

/* `normal` fills an 80x24 terminal. At least one seed in 600 suits each preset's par, so a search
 * never fails. A preset with a seed names one maze, so these do not change either. */
const Preset PRESETS[] = {
    {"easy", "backtracker", 10, 8, 28, 30, 30, {5, 5}},
    {"normal", "mixed", 14, 11, 41, 45, 43, {17, 19}},
    {"hard", "wilson", 30, 20, 96, 104, 100, {46, 48}},
    {"marathon", "mixed", 80, 80, 400, 420, 410, {153, 165}},
    {"circuit", "backtracker", 30, 20, 126, 134, 130, {21, 23}, .loops = 30, .choices = 3},
};
const size_t PRESET_COUNT = COUNT_OF(PRESETS);
static const Preset *const NORMAL = &PRESETS[1];

const Preset LEVEL_PRESETS[LEVEL_COUNT] = {
    {"ruins-1", "backtracker", 7, 5},  {"ruins-2", "backtracker", 8, 6},
    {"ruins-3", "backtracker", 9, 7},  {"ruins-4", "backtracker", 11, 7},
    {"ruins-5", "backtracker", 12, 8},
};

uint32_t preset_level(const char *name) {
    return name ? (uint32_t)(text_find(name, LEVEL_PRESETS, LEVEL_COUNT, sizeof(Preset)) + 1) : 0;
}

const SizeLimits OFFLINE_SIZES = {"for a maze", 1, MAZE_MAX_SIDE};

static void use_preset(MazeRecipe *recipe, const Preset *preset) {
    Problem unused;
    recipe->spec.generator = generator_named(preset->algorithm, &unused);
    recipe->spec.width = preset->width;
    recipe->spec.height = preset->height;
    recipe->spec.loops = preset->loops;
    recipe->spec.ends = ENDS_CORNERS;
    recipe->route_min = preset->route_min;
    recipe->route_max = preset->route_max;
    recipe->preset = preset;
}

static bool changes_shape(const MazeOptions *options) {
    return options->algorithm || options->ends || options->width.set || options->height.set ||
           options->loops.set || options->route_min.set || options->route_max.set;
}

bool maze_options_name_a_kind(const MazeOptions *options) {
    return options->id || options->preset || changes_shape(options);
}

bool maze_options_name_a_maze(const MazeOptions *options) {
    return options->seed || maze_options_name_a_kind(options);
}

MazeRecipe maze_recipe_default(const MazeOptions *options) {
    MazeRecipe recipe = {
        .spec = {.generator = &GENERATORS[0], .width = NORMAL->width, .height = NORMAL->height}};
    if (!changes_shape(options) && !options->seed)
        use_preset(&recipe, NORMAL);
    return recipe;
}

static bool apply_shape(MazeRecipe *recipe, const MazeOptions *options, Problem *problem) {
    MazeSpec *spec = &recipe->spec;
    if (options->algorithm) {
        spec->generator = generator_named(options->algorithm, problem);
        if (!spec->generator)
            return false;
    }
    if (options->ends) {
        int ends = TEXT_CHOOSE("placing of the ends", options->ends, ENDS_NAMES, problem);
        if (ends < 0)
            return false;
        spec->ends = (Ends)ends;
    }
    spec->width = value_or(options->width, spec->width);
    spec->height = value_or(options->height, spec->height);
    spec->loops = value_or(options->loops, spec->loops);
    recipe->route_min = value_or(options->route_min, 0);
    recipe->route_max = value_or(options->route_max, 0);
    recipe->preset = NULL;
    return true;
}

static bool apply_options(MazeRecipe *recipe, const MazeOptions *options, Problem *problem) {
    if (options->id) {
        if (options->preset || options->seed || changes_shape(options))
            return problem_set(problem, "a maze ID names the whole maze: leave out the other maze "
                                        "options, or the ID");
        *recipe = (MazeRecipe){0};
        return maze_id_parse(options->id, &recipe->spec, problem);
    }
    if (options->forget_seed)
        recipe->spec.seed[0] = '\0';
    if (options->seed)
        maze_spec_set_seed(&recipe->spec, options->seed);
    if (!options->preset)
        return !changes_shape(options) || apply_shape(recipe, options, problem);

    uint32_t level = preset_level(options->preset);
    int preset = level ? 0 : TEXT_CHOOSE("preset", options->preset, PRESETS, problem);
    if (preset < 0)
        return false;
    if (changes_shape(options))
        return problem_set(problem, "a preset sets the size, algorithm and route: add only a seed "
                                    "to it, or leave the preset out");
    use_preset(recipe, level ? &LEVEL_PRESETS[level - 1] : &PRESETS[preset]);
    return true;
}

static bool check_size(const MazeSpec *spec, const SizeLimits *limits, Problem *problem) {
    if (min_u32(spec->width, spec->height) < limits->min_side ||
        max_u32(spec->width, spec->height) > limits->max_side || spec->width * spec->height < 2)
        return problem_set(problem, "size %ux%u is out of range %s: choose from %ux2 to %ux%u",
                           spec->width, spec->height, limits->place, limits->min_side,
                           limits->max_side, limits->max_side);
    return true;
}

/* Refuses the bands that no search could meet. */
static bool check_route(const MazeRecipe *recipe, Problem *problem) {
    const MazeSpec *spec = &recipe->spec;
    uint32_t low = recipe->route_min, high = recipe->route_max;
    if (low == 0 && high == 0)
        return true;
    if (low > high)
        return problem_set(problem, "route %u-%u is backwards: put the smaller number first", low,
                           high);

    bool corners = spec->ends == ENDS_CORNERS;
    uint32_t shortest = corners ? spec->width + spec->height - 2 : 1;
    uint32_t longest = spec->width * spec->height - 1;
    if (high < shortest || low > longest)
        return problem_set(problem,
                           "a route of %u-%u steps cannot be met: in a %ux%u maze it has from %u "
                           "to %u steps",
                           low, high, spec->width, spec->height, shortest, longest);
    if (corners && low == high && low % 2 != shortest % 2)
        return problem_set(problem,
                           "a route of %u steps cannot be met: between the corners of a %ux%u maze "
                           "every route has an %s length",
                           low, spec->width, spec->height, shortest % 2 ? "odd" : "even");
    return true;
}

bool maze_recipe_apply(MazeRecipe *recipe, const MazeOptions *options, const SizeLimits *limits,
                       Problem *problem) {
    MazeRecipe changed = *recipe;
    if (!apply_options(&changed, options, problem) || !check_size(&changed.spec, limits, problem) ||
        !check_route(&changed, problem))
        return false;
    if (changed.spec.loops > 100)
        return problem_set(problem, "loops is a percentage: choose from 0 to 100");
    *recipe = changed;
    return true;
}

MazeOptions maze_recipe_describe(const MazeRecipe *recipe) {
    return (MazeOptions){
        .preset = recipe->preset ? recipe->preset->name : NULL,
        .algorithm = recipe->spec.generator->name,
        .ends = ENDS_NAMES[recipe->spec.ends],
        .width = some(recipe->spec.width),
        .height = some(recipe->spec.height),
        .loops = some(recipe->spec.loops),
        .route_min = {recipe->route_max > 0, recipe->route_min},
        .route_max = {recipe->route_max > 0, recipe->route_max},
    };
}

MazeOptions maze_recipe_request(const MazeRecipe *recipe) {
    return recipe->preset ? (MazeOptions){.preset = recipe->preset->name}
                          : maze_recipe_describe(recipe);
}

bool maze_options_read_size(MazeOptions *options, const char *text, Problem *problem) {
    static const char *const TIMES[] = {"x", "X", "×", "*", NULL};
    options->width.set = options->height.set = true;
    if (text_to_pair(text, TIMES, &options->width.value, &options->height.value))
        return true;
    return problem_set(
        problem, "'%.40s' is not a size: give width and height, like 20x12, from 1x2 to %dx%d",
        text, MAZE_MAX_SIDE, MAZE_MAX_SIDE);
}

bool maze_options_read_route(MazeOptions *options, const char *text, Problem *problem) {
    static const char *const DASHES[] = {"-", "–", "..", NULL};
    uint32_t low, high;
    if (text_to_number(text, &low))
        high = low;
    else if (!text_to_pair(text, DASHES, &low, &high))
        return problem_set(problem, "'%.40s' is not a route: give steps as MIN-MAX, like 80-100",
                           text);
    options->route_min = some(low);
    options->route_max = some(high);
    if (low == 0 && high == 0)
        return problem_set(problem, "a route of 0 steps cannot be met: it has at least one");
    return true;
}

bool maze_options_read_loops(MazeOptions *options, const char *text, Problem *problem) {
    const char *rest = text;
    options->loops.set =
        text_read_number(&rest, &options->loops.value) && (!*rest || strcmp(rest, "%") == 0);
    return options->loops.set ||
           problem_set(problem, "'%.40s' is not a share of loops: give a percentage from 0 to 100",
                       text);
}
