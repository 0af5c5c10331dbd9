#include "client/core/expedition.h"

#include <string.h>

#include "base/memory.h"

static void forget_chart(Expedition *expedition) {
    maze_free(&expedition->maze);
    quest_free(&expedition->quest);
    free(expedition->trail);
    expedition->trail = NULL;
}

void expedition_free(Expedition *expedition) {
    forget_chart(expedition);
    message_free(&expedition->start);
    message_free(&expedition->scene);
    *expedition = (Expedition){0};
}

uint32_t expedition_clock(const Expedition *expedition, Millis now) {
    return expedition->held ? expedition->held_at_ms : millis_since(expedition->began_at, now);
}

void expedition_hold(Expedition *expedition, Millis now) {
    expedition->held_at_ms = expedition_clock(expedition, now);
    expedition->held = true;
    expedition->waiting.count = 0;
}

/* The clock is held until the journey that follows sets it. */
static bool take_start(Expedition *expedition, Message *message) {
    const QuestStart *start = &message->quest;
    if (start->racers_count != ROLE_COUNT || start->rules.step_ms < MIN_STEP_MS)
        return false;
    bool resumed = expedition->active && expedition->round == start->round;
    expedition_free(expedition);
    *expedition = (Expedition){
        .active = true,
        .resumed = resumed,
        .round = start->round,
        .role = value_or(start->you, NO_RACER),
        .held = true,
        .open = AMBER,
        .explorer = NO_CELL,
        .sent_seq = start->seq,
        .last_step.stamp = start->stamp,
    };
    message_keep(&expedition->start, message);
    return true;
}

static bool take_feature(Expedition *expedition, const FeatureInfo *info) {
    const Maze *maze = &expedition->maze;
    Feature feature = {(FeatureKind)info->kind, .cell = info->cell,
                       .side = (Direction)info->direction.value, .beat = info->beat.value};
    if (!feature_set_name(&feature, info->name) || feature.cell >= maze_cells(maze))
        return false;
    if ((feature.kind == FEATURE_DOOR || feature.kind == FEATURE_GATE) &&
        !(direction_is_valid(feature.side) && maze_exits(maze, feature.cell) & feature.side))
        return false;
    quest_add(&expedition->quest, maze, feature);
    return true;
}

static bool take_chart(Expedition *expedition, const Chart *chart) {
    uint32_t cells = chart->width * chart->height;
    if (chart->start >= cells || chart->exit >= cells || chart->walls_count != cells ||
        (chart->trail && chart->trail_count != cells))
        return false;
    forget_chart(expedition);
    Maze *maze = &expedition->maze;
    maze_init(maze, chart->width, chart->height);
    maze->start = chart->start;
    maze->exit = chart->exit;
    for (Cell cell = 0; cell < cells; cell++)
        maze_learn(maze, cell, chart->walls[cell]);
    expedition->explorer = NO_CELL;
    expedition->trail = mem_array(cells, 1);
    if (chart->trail)
        memcpy(expedition->trail, chart->trail, cells);

    quest_init(&expedition->quest, maze);
    for (uint32_t i = 0; i < chart->features_count; i++)
        if (!take_feature(expedition, &chart->features[i]))
            return false;
    return true;
}

/* A running clock is left alone, as in a race: a message that was delayed must not set it back. */
static bool take_journey(Expedition *expedition, const JourneyInfo *journey, Millis now) {
    Problem unknown;
    if (journey->open && !gate_colour_named(journey->open, &expedition->open, &unknown))
        return false;
    if (journey->explorer.set &&
        (!expedition->maze.walls || journey->explorer.value >= maze_cells(&expedition->maze)))
        return false;
    if (expedition->held)
        expedition->began_at = now - journey->elapsed_ms;
    if (journey->paused)
        expedition->waiting.count = 0;
    expedition->held = journey->paused;
    expedition->held_at_ms = journey->elapsed_ms;
    expedition->penalty_ms = journey->penalty_ms;
    expedition->turns = journey->turns;
    expedition->flares = journey->flares;
    expedition->explorer = value_or(journey->explorer, NO_CELL);
    return true;
}

bool scene_is_setback(const Scene *scene) {
    for (TurnKind kind = TURN_CAUGHT; kind < TURN_KINDS; kind++)
        if (strcmp(scene->event, TURN_NAMES[kind]) == 0)
            return true;
    return strcmp(scene->event, "refused") == 0;
}

bool expedition_take(Expedition *expedition, Message *message, Millis now) {
    if (message->type == MSG_QUEST)
        return take_start(expedition, message);
    if (!expedition->active)
        return false;
    if (message->type == MSG_CHART)
        return take_chart(expedition, &message->chart);
    if (message->type == MSG_JOURNEY)
        return take_journey(expedition, &message->journey, now);
    if (message->type == MSG_SCENE) {
        if (scene_is_setback(&message->scene))
            expedition->waiting.count = 0;
        message_keep(&expedition->scene, message);
        return true;
    }
    expedition->over = true;
    expedition_hold(expedition, now);
    return message->results.racers_count == ROLE_COUNT && expedition->maze.walls;
}

void expedition_order(Expedition *expedition, Direction way, Millis now) {
    Orders *waiting = &expedition->waiting;
    if (!expedition_is_running(expedition) || expedition->held || waiting->count == MAX_ORDERS)
        return;
    if (waiting->count == 0)
        expedition->asked_ms = expedition_clock(expedition, now);
    waiting->ways[waiting->count++] = (uint8_t)way;
}

static uint32_t next_stamp(const Expedition *expedition) {
    return rules_stamp(&expedition->start.quest.rules,
                       &(Racer){.stamp = expedition->last_step.stamp}, expedition->asked_ms);
}

Millis expedition_deadline(const Expedition *expedition) {
    return expedition->waiting.count ? expedition->began_at + next_stamp(expedition) : NEVER;
}

bool expedition_next_move(Expedition *expedition, Millis now, Move *move) {
    Orders *waiting = &expedition->waiting;
    if (waiting->count == 0 || next_stamp(expedition) > expedition_clock(expedition, now))
        return false;
    expedition->last_step = (Step){waiting->ways[0], next_stamp(expedition)};
    memmove(waiting->ways, waiting->ways + 1, --waiting->count);
    *move = (Move){expedition->round, ++expedition->sent_seq, &expedition->last_step, 1};
    return true;
}
