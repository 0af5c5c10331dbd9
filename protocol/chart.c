#include "protocol/chart.h"

Chart chart_of(const Game *game, Pool *pool) {
    const Quest *quest = &game->quest;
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
        .width = game->maze.width,
        .height = game->maze.height,
        .start = game->maze.start,
        .exit = game->maze.exit,
        .walls = game->maze.walls,
        .walls_count = maze_cells(&game->maze),
        .features = features,
        .features_count = (uint32_t)quest->feature_count,
        .trail = game_is_over(game) ? game->journey.trail : NULL,
        .trail_count = maze_cells(&game->maze),
    };
}
