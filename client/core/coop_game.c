#include "client/core/coop_game.h"

#include <string.h>

#include "base/memory.h"

static void forget_map(CoopGame *coop) {
    maze_free(&coop->maze);
    quest_free(&coop->quest);
    free(coop->trail);
    coop->trail = NULL;
}

void coop_game_free(CoopGame *coop) {
    forget_map(coop);
    message_free(&coop->start);
    message_free(&coop->scene);
    *coop = (CoopGame){0};
}

uint32_t coop_game_clock(const CoopGame *coop, Millis now) {
    return coop->held ? coop->held_at_ms : millis_since(coop->began_at, now);
}

void coop_game_hold(CoopGame *coop, Millis now) {
    coop->held_at_ms = coop_game_clock(coop, now);
    coop->held = true;
    coop->waiting.count = 0;
}

/* The clock is held until the journey that follows sets it. */
static bool take_start(CoopGame *coop, Message *message) {
    const QuestStart *start = &message->quest;
    if (start->racers_count != ROLE_COUNT || start->rules.step_ms < MIN_STEP_MS)
        return false;
    bool resumed = coop->active && coop->round == start->round;
    coop_game_free(coop);
    *coop = (CoopGame){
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
    message_keep(&coop->start, message);
    return true;
}

static bool take_feature(CoopGame *coop, const FeatureInfo *info) {
    const Maze *maze = &coop->maze;
    Feature feature = {(FeatureKind)info->kind, .cell = info->cell,
                       .side = (Direction)info->direction.value, .beat = info->beat.value};
    if (!feature_set_name(&feature, info->name) || feature.cell >= maze_cells(maze))
        return false;
    if (feature_is_in_passage(&feature)
            ? !(direction_is_valid(feature.side) && maze_exits(maze, feature.cell) & feature.side)
            : feature.side != NOWHERE)
        return false;
    quest_add(&coop->quest, maze, feature);
    return true;
}

static bool take_chart(CoopGame *coop, const Chart *chart) {
    uint32_t cells = chart->width * chart->height;
    if (chart->start.value >= cells || (!chart->start.set && !coop_game_level(coop)) ||
        chart->exit >= cells || chart->walls_count != cells ||
        (chart->trail && chart->trail_count != cells))
        return false;
    forget_map(coop);
    Maze *maze = &coop->maze;
    maze_init(maze, chart->width, chart->height);
    maze->start = value_or(chart->start, NO_CELL);
    maze->exit = chart->exit;
    for (Cell cell = 0; cell < cells; cell++)
        maze_learn(maze, cell, chart->walls[cell]);
    coop->explorer = NO_CELL;
    coop->trail = mem_array(cells, 1);
    if (chart->trail)
        memcpy(coop->trail, chart->trail, cells);

    quest_init(&coop->quest, maze);
    coop->quest.level = coop_game_level(coop);
    RuneTable *table = &coop->quest.table;
    for (uint32_t i = 0; i < chart->runes_count; i++) {
        const RuneRow *row = &chart->runes[i];
        table->runes[i] = (uint8_t)row->rune;
        memcpy(table->answers[i],
               (uint8_t[]){(uint8_t)row->one, (uint8_t)row->two, (uint8_t)row->three},
               RUNE_MOST_COPIES);
    }
    for (uint32_t i = 0; i < chart->features_count; i++)
        if (!take_feature(coop, &chart->features[i]))
            return false;
    return true;
}

/* A running clock is left alone, as in a race: a message that was delayed must not set it back. */
static bool take_journey(CoopGame *coop, const JourneyInfo *journey, Millis now) {
    Problem unknown;
    if (journey->open && !gate_colour_named(journey->open, &coop->open, &unknown))
        return false;
    if (journey->explorer.set &&
        (!coop->maze.walls || journey->explorer.value >= maze_cells(&coop->maze)))
        return false;
    if (coop->held)
        coop->began_at = now - journey->elapsed_ms;
    if (journey->paused)
        coop->waiting.count = 0;
    coop->held = journey->paused;
    coop->held_at_ms = journey->elapsed_ms;
    coop->penalty_ms = journey->penalty_ms;
    coop->turns = journey->turns;
    coop->flares = journey->flares;
    coop->strikes = journey->strikes.value;
    coop->cleared = journey->cleared.value;
    coop->explorer = value_or(journey->explorer, NO_CELL);
    return true;
}

bool scene_is_setback(const Scene *scene) {
    for (TurnKind kind = TURN_CAUGHT; kind < TURN_KINDS; kind++)
        if (strcmp(scene->event, TURN_NAMES[kind]) == 0)
            return true;
    return strcmp(scene->event, "refused") == 0;
}

bool coop_game_take(CoopGame *coop, Message *message, Millis now) {
    if (message->type == MSG_QUEST)
        return take_start(coop, message);
    if (!coop->active)
        return false;
    if (message->type == MSG_CHART)
        return take_chart(coop, &message->chart);
    if (message->type == MSG_JOURNEY)
        return take_journey(coop, &message->journey, now);
    if (message->type == MSG_SCENE) {
        if (scene_is_setback(&message->scene))
            coop->waiting.count = 0;
        message_keep(&coop->scene, message);
        return true;
    }
    coop->over = true;
    coop_game_hold(coop, now);
    return message->results.racers_count == ROLE_COUNT && coop->maze.walls;
}

void coop_game_order(CoopGame *coop, Direction way, Millis now) {
    Orders *waiting = &coop->waiting;
    if (!coop_game_is_running(coop) || coop->held || waiting->count == MAX_ORDERS)
        return;
    if (waiting->count == 0)
        coop->asked_ms = coop_game_clock(coop, now);
    waiting->directions[waiting->count++] = (uint8_t)way;
}

static uint32_t next_stamp(const CoopGame *coop) {
    return rules_stamp(&coop->start.quest.rules, &(Racer){.stamp = coop->last_step.stamp},
                       coop->asked_ms);
}

Millis coop_game_deadline(const CoopGame *coop) {
    return coop->waiting.count ? coop->began_at + next_stamp(coop) : NEVER;
}

bool coop_game_next_move(CoopGame *coop, Millis now, Move *move) {
    Orders *waiting = &coop->waiting;
    if (waiting->count == 0 || next_stamp(coop) > coop_game_clock(coop, now))
        return false;
    coop->last_step = (Step){waiting->directions[0], next_stamp(coop)};
    memmove(waiting->directions, waiting->directions + 1, --waiting->count);
    *move = (Move){coop->round, ++coop->sent_seq, &coop->last_step, 1};
    return true;
}
