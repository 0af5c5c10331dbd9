#include "protocol/event_run.h"

#include <string.h>

#include "base/memory.h"
#include "base/name.h"
#include "maze/solve.h"
#include "protocol/replay.h"

RacerStatus event_run_status(const uint8_t *bytes, size_t length, const char *name) {
    RacerStatus status = RACER_LEFT;
    Replay replay = {0};
    Problem unused;
    if (length == 0 || !replay_decode_start(bytes, length, &replay, &unused))
        return status;
    char *key = name_key(name);
    for (uint32_t i = 0; i < replay.players_count; i++) {
        char *other = name_key(replay.players[i].name);
        status = strcmp(key, other) == 0 ? replay.players[i].status : status;
        free(other);
    }
    free(key);
    replay_free(&replay);
    return status;
}

uint32_t event_run_par_ms(const HistoryRow *row, const History *page) {
    for (const HistoryRow *at = page->rows; at < page->rows + page->rows_count; at++)
        if (at->event && strcmp(at->maze, row->maze) == 0)
            return at->par_ms;
    MazeSpec spec;
    Maze maze;
    Problem unused;
    if (!maze_id_parse(row->maze, &spec, &unused))
        return 0;
    maze_build(&spec, &maze, NULL);
    uint32_t steps = maze_route_steps(&maze);
    maze_free(&maze);
    return steps * row->board.step_ms.value;
}
