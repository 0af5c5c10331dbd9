/* mazerace maze: makes a maze offline, and writes it as a picture or as data. */
#include <langinfo.h>
#include <locale.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "client/commands/command.h"
#include "client/commands/flags.h"
#include "client/commands/meter.h"
#include "client/commands/output.h"
#include "game/ruins/ruins.h"
#include "game/setup.h"
#include "maze/id.h"
#include "maze/solve.h"
#include "render/render.h"

typedef enum { STATS_NEVER, STATS_IF_ASKED, STATS_ALWAYS } StatsUse;

typedef struct {
    const char *name;
    Renderer *render;
    bool has_marks; /* a solution, a heat map, other ends */
    bool has_quest;
    bool is_sheet; /* in the ruins it is for the navigator, and has the old map */
    StatsUse stats;
} Format;

static const Format FORMATS[] = {
    {"text", render_text, true, true, true, STATS_IF_ASKED},
    {"ascii", render_ascii, true, true, true, STATS_IF_ASKED},
    {"svg", render_svg, true, true, true, STATS_NEVER},
    {"json", render_json, true, true, false, STATS_ALWAYS},
    {"raw", render_raw, false, false, false, STATS_NEVER},
    {"ink", render_ink, false, true, false, STATS_NEVER},
};

static const OptionGroup OUTPUT = {
    "Output",
    (const Option[]){
        {"--format", "F", "text, ascii, svg, json, raw or ink (as FILE ends, or else text)"},
        {"--output", "FILE", "instead of standard output", "-o"},
        {"--coop", NULL, "add the landmarks, keys, doors, gates and monsters of co-op"},
        {"--quest", "Q", "co-op's game: ruins, or classic (the default)"},
        {"--level", "N", "of the ruins, 1 to 5 (1)"},
        {"--solution", NULL, "show a shortest route, and in the ruins all that is hidden"},
        {"--heat", NULL, "show each cell's distance from the start"},
        {"--stats", NULL, "print the figures below a text maze; JSON always has them"},
        {"--from", "X,Y", "solve and count routes from this cell; 0,0 is the top left"},
        {"--to", "X,Y", "solve and count routes to this cell"},
        {0},
    },
};

typedef struct {
    MazeRecipe recipe;
    const Mode *mode;
    const Format *format;
    const char *path;
    bool solution, heat, stats;
    Cell from, to; /* NO_CELL for the maze's own */
} MazeRequest;

static bool terminal_shows_unicode(void) {
    bool unicode = setlocale(LC_CTYPE, "") && strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    setlocale(LC_CTYPE, "C");
    return unicode;
}

static const char *usual_format(const char *path) {
    const char *dot = path ? strrchr(path, '.') : NULL;
    for (size_t i = 0; dot && i < COUNT_OF(FORMATS); i++)
        if (strcasecmp(dot + 1, FORMATS[i].name) == 0)
            return FORMATS[i].name;
    return !path && isatty(STDOUT_FILENO) && !terminal_shows_unicode() ? "ascii" : "text";
}

static bool read_cell(const Arguments *arguments, const char *flag, const MazeSpec *spec,
                      Cell *cell, Problem *problem) {
    static const char *const COMMA[] = {",", NULL};
    const char *text = arguments_text(arguments, flag);
    uint32_t x = 0, y = 0;
    if (text && (!text_to_pair(text, COMMA, &x, &y) || x >= spec->width || y >= spec->height))
        return problem_set(problem, "%s takes a cell from 0,0 to %u,%u, not '%.40s'", flag,
                           spec->width - 1, spec->height - 1, text);
    *cell = text ? y * spec->width + x : NO_CELL;
    return true;
}

static bool read_format(const Arguments *arguments, MazeRequest *request, Problem *problem) {
    const char *name = arguments_text(arguments, "--format");
    int index = TEXT_CHOOSE("format", name ? name : usual_format(request->path), FORMATS, problem);
    if (index < 0)
        return false;
    const Format *format = request->format = &FORMATS[index];
    if (request->stats && format->stats == STATS_NEVER)
        return problem_set(problem, "%s has no place for --stats: use text, ascii or json",
                           format->name);
    if (!format->has_marks &&
        (request->solution || request->heat || request->from != NO_CELL || request->to != NO_CELL))
        return problem_set(
            problem,
            "%s holds only walls and rooms: for a solution, a heat map or other ends, "
            "use text, ascii, svg or json",
            format->name);
    const MazeSpec *spec = &request->recipe.spec;
    bool coop = request->mode->has_roles;
    if (coop && !format->has_quest)
        return problem_set(problem, "%s holds only walls: for --coop, use any other format",
                           format->name);
    if (coop && (request->from != NO_CELL || request->to != NO_CELL))
        return problem_set(problem, "a co-op maze keeps its own ends: leave out --from and --to");
    if ((coop || format->render == render_ink) &&
        max_u32(spec->width, spec->height) > QUEST_MAX_SIDE)
        return problem_set(problem, "co-op and ink take sizes up to %dx%d", QUEST_MAX_SIDE,
                           QUEST_MAX_SIDE);
    request->stats |= format->stats == STATS_ALWAYS;
    return true;
}

static bool read_request(const Arguments *arguments, MazeRequest *request, Problem *problem) {
    SettingsPatch game = {.mode = arguments_has(arguments, "--coop") ? "coop" : NULL};
    if (!flags_read_maze(arguments, &game.maze, problem) ||
        !flags_read_quest(arguments, &game, problem))
        return false;
    const Mode *mode = game.mode ? mode_named(game.mode, problem) : &MODES[MODE_RACE];
    MazeOptions options = game.maze;
    if (mode->has_levels && !maze_options_name_a_kind(&options))
        options.preset = LEVEL_PRESETS[0].name;
    *request = (MazeRequest){
        .recipe = maze_recipe_default(&options),
        .path = arguments_text(arguments, "--output"),
        .mode = mode,
        .solution = arguments_has(arguments, "--solution"),
        .heat = arguments_has(arguments, "--heat"),
        .stats = arguments_has(arguments, "--stats"),
    };
    if (!mode->has_levels && preset_level(options.preset))
        return problem_set(problem, "%s is a level of the ruins: add --quest ruins",
                           options.preset);
    return maze_recipe_apply(&request->recipe, &options, &OFFLINE_SIZES, problem) &&
           (!mode->has_levels ||
            ruins_check_size(request->recipe.spec.width, request->recipe.spec.height, problem)) &&
           read_cell(arguments, "--from", &request->recipe.spec, &request->from, problem) &&
           read_cell(arguments, "--to", &request->recipe.spec, &request->to, problem) &&
           read_format(arguments, request, problem);
}

static bool wants_colour(void) {
    const char *no_colour = getenv("NO_COLOR"), *type = getenv("TERM");
    return !(no_colour && *no_colour) && type && strstr(type, "256color");
}

/* In the ruins the route goes round rubble and sleepers, as a pair with no tools must. */
static uint8_t *find_route(const Picture *picture, Maze between) {
    uint8_t walls[RUINS_MOST_CELLS];
    if (picture_is_of_ruins(picture)) {
        for (Cell cell = 0; cell < maze_cells(&between); cell++) {
            Senses senses = ruins_sense(picture->quest, picture->maze, cell);
            walls[cell] = picture->quest->sites[cell].sleeper
                              ? ALL_SIDES
                              : (uint8_t)(between.walls[cell] | senses.rubble | senses.snores);
        }
        between.walls = walls;
    }
    return maze_route(&between);
}

static void write_picture(const MazeRequest *request, Picture picture, Output *output, Meter *meter,
                          const Progress *progress) {
    Maze between = *picture.maze; /* the same walls, with the ends that were asked about */
    picture.from = between.start = request->from == NO_CELL ? between.start : request->from;
    picture.to = between.exit = request->to == NO_CELL ? between.exit : request->to;

    MazeStats stats;
    if (request->stats) {
        stats = maze_stats(&between, progress);
        picture.stats = &stats;
    }
    if (request->solution || request->heat)
        progress_report(progress, "Solving", 0, 0);
    uint8_t *route = request->solution ? find_route(&picture, between) : NULL;
    uint32_t *distances = request->heat ? maze_distances(&between, between.start) : NULL;
    picture.route = route;
    picture.distances = distances;

    Quest mapped = {0};
    Maze map = {0};
    if (picture_is_of_ruins(&picture) && request->format->is_sheet && !route && !distances &&
        !request->stats) {
        ruins_make_map(picture.quest, picture.maze, &mapped, &map);
        picture = (Picture){picture.spec, &map, map.start, map.exit, .quest = &mapped};
    }

    bool on_terminal = isatty(fileno(output->file));
    picture.coloured = on_terminal && wants_colour();
    meter_clear(meter);
    Sink sink = {
        .drain = output_drain, .context = output, .progress = on_terminal ? NULL : progress};
    if (request->format->render(&picture, &sink))
        output_drain(output, &sink.buffer);
    buffer_free(&sink.buffer);
    quest_free(&mapped);
    maze_free(&map);
    free(route);
    free(distances);
}

static CommandStatus run(const Arguments *arguments, Problem *problem) {
    MazeRequest request;
    Output output;
    if (!read_request(arguments, &request, problem))
        return COMMAND_MISUSED;
    if (!output_open(&output, request.path, problem))
        return COMMAND_FAILED;

    Meter meter;
    const Progress *progress = meter_start(&meter);
    Setup setup;
    setup_begin(&setup, request.mode, &request.recipe, token_secret());
    while (setup.search.status == SEARCH_GOING)
        setup_continue(&setup, progress);
    const MazeSearch *search = &setup.search;
    bool succeeded = search->status == SEARCH_FOUND;
    if (succeeded) {
        write_picture(&request,
                      (Picture){&search->spec, &search->maze,
                                .quest = request.mode->has_roles ? &setup.quest : NULL},
                      &output, &meter, progress);
        succeeded = output_finish(&output, problem);
    } else {
        *problem = search->problem;
        output_abandon(&output);
    }
    meter_clear(&meter);
    if (succeeded && request.path && progress)
        fprintf(stderr, "Wrote maze %s\n", maze_id_of(&search->spec).text);
    setup_free(&setup);
    return succeeded ? COMMAND_DONE : COMMAND_FAILED;
}

const Command MAZE_COMMAND = {
    .name = "maze",
    .brief = "make a maze to print, study or use elsewhere",
    .usage = {.synopsis = "mazerace maze [OPTIONS]",
              .summary = "Makes one maze, from 1x2 to 8192x8192, with no server.",
              .groups = {&MAZE_FLAGS, &OUTPUT},
              .examples =
                  "  mazerace maze --algorithm wilson --size 30x20 --solution -o maze.svg\n"
                  "  mazerace maze --coop --quest ruins --level 3 --seed moss -o sheet.svg"},
    .run = run,
};
