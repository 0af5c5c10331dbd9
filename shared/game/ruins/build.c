/* Makes levels of the ruins at random, until one passes the proof. A maze ID gives the same level
 * for ever, so no draw here or in layout.c may change, nor the guide's choices. */
#include <string.h>

#include "base/memory.h"
#include "game/quest/builder.h"
#include "game/ruins/guide.h"
#include "game/ruins/layout.h"
#include "maze/carver.h"
#include "maze/solve.h"

enum { MOST_TRIES = 400, STRICT_TRIES = 200, MOST_PROBES = 3 };
enum { CELLS_PER_LANDMARK = 5, MOST_LANDMARKS = 30, TWINS_APART = 3, TRIES_PER_LANDMARK = 200 };

/* Each stone is the answer equally often, so the table alone favours none. */
static RuneTable draw_table(const char *seed) {
    Random random;
    random_open(&random, seed, "ruins-table");
    uint32_t runes[RUNE_KINDS], answers[RUNE_ROWS * RUNE_MOST_COPIES];
    for (uint32_t i = 0; i < COUNT_OF(runes); i++)
        runes[i] = i;
    for (uint32_t i = 0; i < COUNT_OF(answers); i++)
        answers[i] = i % COLOUR_COUNT;
    random_shuffle(&random, runes, COUNT_OF(runes));
    random_shuffle(&random, answers, COUNT_OF(answers));
    random_close(&random);

    RuneTable table;
    for (uint32_t i = 0; i < COUNT_OF(answers); i++) {
        table.runes[i / RUNE_MOST_COPIES] = (uint8_t)runes[i / RUNE_MOST_COPIES];
        table.answers[i / RUNE_MOST_COPIES][i % RUNE_MOST_COPIES] = (uint8_t)answers[i];
    }
    return table;
}

/* Guards keep out of the first zone, where the pair does not yet know where the explorer is. */
static bool place_guards(QuestBuilder *builder, const Layout *layout) {
    size_t before = builder->quest->feature_count;
    uint8_t *route = builder->walk = maze_route(&layout->walkable);
    for (Cell cell = 0; cell < maze_cells(builder->maze); cell++)
        route[cell] = layout->zones[cell] > 0 ? route[cell] : 0;
    quest_place_patrols(builder, layout->level->patrols);
    free(route);
    return builder->quest->feature_count - before == (size_t)layout->level->patrols * BEATS;
}

static Sides mapped_exits(const QuestBuilder *builder, Cell cell) {
    return maze_exits(builder->maze, cell) & ~(Sides)builder->quest->sites[cell].holes;
}

/* A landmark's twin stands well away from it. The start's twin has the same exits too. */
static Cell draw_landmark_cell(QuestBuilder *builder, Cell twin) {
    const Maze *maze = builder->maze;
    for (uint32_t try = 0; try < TRIES_PER_LANDMARK; try++) {
        Cell cell = random_cell(&builder->random, maze);
        bool good =
            is_vacant(builder, cell) &&
            (twin == NO_CELL || maze_manhattan(maze, cell, twin) >= TWINS_APART) &&
            (twin != maze->start || mapped_exits(builder, cell) == mapped_exits(builder, twin));
        for (Sides ways = maze_exits(maze, cell); good && ways; ways &= ways - 1)
            good = !builder->quest->sites[maze_neighbour(maze, cell, sides_first(ways))].landmark ||
                   try > TRIES_PER_LANDMARK / 2;
        if (good)
            return cell;
    }
    return NO_CELL;
}

/* Two in three landmarks have a twin. The first is at the start. */
static void place_landmarks(QuestBuilder *builder) {
    uint32_t kinds[RUINS_LANDMARKS];
    for (uint32_t i = 0; i < COUNT_OF(kinds); i++)
        kinds[i] = i;
    random_shuffle(&builder->random, kinds, COUNT_OF(kinds));
    uint32_t count = min_u32(maze_cells(builder->maze) / CELLS_PER_LANDMARK, MOST_LANDMARKS);
    Feature feature = {FEATURE_LANDMARK};
    for (uint32_t i = 0, kinds_used = 0; i < count; i++) {
        bool is_twin = i % 3 == 1;
        feature.cell = i == 0 ? builder->maze->start
                              : draw_landmark_cell(builder, is_twin ? feature.cell : NO_CELL);
        if (!is_twin)
            feature_set_name(&feature, RUINS_LANDMARK_NAMES[kinds[kinds_used++]]);
        if (feature.cell != NO_CELL)
            quest_add(builder->quest, builder->maze, feature);
    }
}

/* The first report must leave a doubt, and the pair must meet what the level is about. A strict try
 * has them meet all of it. */
static bool passes(const Quest *quest, const Maze *maze, const RuinsLevel *level, bool is_strict) {
    Proof proof = guide_prove(quest, maze);
    uint32_t most = is_strict ? UINT32_MAX : 1;
    return proof.won && proof.probes >= 1 && proof.probes <= MOST_PROBES &&
           proof.rubble_met >= min_u32(level->rubble, most) &&
           proof.holes_met >= min_u32(level->holes, most) &&
           proof.sleepers_met >= min_u32(level->sleepers, most);
}

static bool try_level(QuestBuilder *builder, Layout layout, bool is_strict) {
    bool good = layout_make(&layout) && (!layout.level->patrols || place_guards(builder, &layout));
    layout_free(&layout);
    if (good)
        place_landmarks(builder);
    return good && passes(builder->quest, builder->maze, layout.level, is_strict);
}

static void finish(QuestBuilder *builder, const char *seed, uint32_t level) {
    Quest *quest = builder->quest;
    Buffer plan = {0};
    quest_plan(quest, builder->maze, quest_first_place(builder->maze), false, &plan);
    quest->par_turns = (uint32_t)plan.length;
    buffer_free(&plan);
    quest->level = level;
    quest->voice = random_token(&builder->random);
    if (RUINS_LEVELS[level - 1].seals)
        quest->table = draw_table(seed);
}

bool ruins_check_size(uint32_t width, uint32_t height, Problem *problem) {
    return (width * height >= RUINS_FEWEST_CELLS && width * height <= RUINS_MOST_CELLS) ||
           problem_set(problem,
                       "the ruins need from %d to %d cells, and %ux%u has %u: choose a level",
                       RUINS_FEWEST_CELLS, RUINS_MOST_CELLS, width, height, width * height);
}

bool ruins_make(Quest *quest, Maze *maze, const char *seed, Problem *problem) {
    if (!ruins_check_size(maze->width, maze->height, problem))
        return false;
    uint32_t level = ruins_level_of(maze->width, maze->height);
    uint8_t walls[RUINS_MOST_CELLS];
    Maze given = *maze;
    memcpy(walls, maze->walls, maze_cells(maze));
    Random layout_random;
    QuestBuilder builder = {quest, maze};
    random_open(&layout_random, seed, "ruins-layout");
    random_open(&builder.random, seed, "ruins-things");
    bool made = false;
    for (uint32_t try = 0; !made && try < MOST_TRIES; try++) {
        quest_init(quest, maze);
        made = try_level(&builder, (Layout){&RUINS_LEVELS[level - 1], &layout_random, quest, maze},
                         try < STRICT_TRIES);
        if (made)
            break;
        quest_free(quest);
        memcpy(maze->walls, walls, maze_cells(maze));
        *maze = given;
    }
    if (made)
        finish(&builder, seed, level);
    random_close(&layout_random);
    random_close(&builder.random);
    return made || problem_set(problem,
                               "this %ux%u maze has no room for level %u of the ruins: choose "
                               "another seed, or a maze with longer passages and fewer loops",
                               maze->width, maze->height, level);
}
