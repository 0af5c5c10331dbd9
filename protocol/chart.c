#include "protocol/chart.h"

#include "game/ruins/ruins.h"

static const RuneRow *describe_table(const RuneTable *table, Pool *pool) {
    RuneRow *rows = POOL_ARRAY(pool, RUNE_ROWS, RuneRow);
    for (uint32_t i = 0; i < RUNE_ROWS; i++)
        rows[i] = (RuneRow){table->runes[i], table->answers[i][0], table->answers[i][1],
                            table->answers[i][2]};
    return rows;
}

static Chart describe(const Quest *quest, const Maze *maze, Pool *pool) {
    FeatureInfo *features = POOL_ARRAY(pool, quest->feature_count, FeatureInfo);
    for (size_t i = 0; i < quest->feature_count; i++) {
        const Feature *feature = &quest->features[i];
        features[i] = (FeatureInfo){
            .kind = feature->kind,
            .name = feature_name(feature),
            .cell = feature->cell,
            .direction = {feature->side != NOWHERE, feature->side},
            .beat = {feature->kind == FEATURE_MONSTER, feature->beat},
        };
    }
    return (Chart){
        .width = maze->width,
        .height = maze->height,
        .start = {maze->start != NO_CELL, maze->start},
        .exit = maze->exit,
        .walls = pool_copy(pool, maze->walls, maze_cells(maze)),
        .walls_count = maze_cells(maze),
        .features = features,
        .features_count = (uint32_t)quest->feature_count,
        .runes = describe_table(&quest->table, pool),
        .runes_count = quest->level && RUINS_LEVELS[quest->level - 1].seals ? RUNE_ROWS : 0,
    };
}

Chart chart_of(const Game *game, Pool *pool) {
    Chart chart = describe(&game->quest, &game->maze, pool);
    chart.trail = game_is_over(game) ? game->journey.trail : NULL;
    chart.trail_count = maze_cells(&game->maze);
    return chart;
}

Chart chart_of_old_map(const Game *game, Pool *pool) {
    Quest mapped;
    Maze map;
    ruins_make_map(&game->quest, &game->maze, &mapped, &map);
    Chart chart = describe(&mapped, &map, pool);
    quest_free(&mapped);
    maze_free(&map);
    return chart;
}
