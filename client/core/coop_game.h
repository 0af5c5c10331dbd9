/* The client's picture of one co-op game. An explorer has no map to predict with, so their steps
 * are only paced and stamped here, and the server's scenes say what came of them. */
#pragma once

#include "protocol/codec.h"

enum { MAX_ORDERS = 64 };

/* Turns to take in order: directions, with NOWHERE to wait. */
typedef struct {
    uint8_t directions[MAX_ORDERS];
    size_t count;
} Orders;

/* All zeroes is "no game". */
typedef struct {
    bool active;
    bool resumed; /* the last `quest` was for the game already running */
    bool over;
    uint32_t round;
    uint32_t role; /* NO_RACER when watching */
    Message start; /* kept for its rules and badges */

    bool held; /* The clock stands still, because the game is paused or we are cut off. */
    uint32_t off_clock_ms; /* what the server takes off the clock for its outages */
    Millis began_at;
    uint32_t held_at_ms;
    uint32_t penalty_ms;
    uint32_t turns;
    uint32_t flares;
    uint32_t strikes;
    uint32_t cleared; /* a bit for each of the first features; 0 unless the map is the real one */

    Maze maze; /* with no walls until the map has come; an old map's start is NO_CELL */
    Quest quest;
    Colour open;
    Cell explorer;  /* NO_CELL unless shown */
    uint8_t *trail; /* empty until the end */

    Message scene;
    Orders waiting;
    uint32_t asked_ms; /* when the first waiting step was asked for */
    uint32_t sent_seq;
    Step last_step;
} CoopGame;

/* Takes a quest, chart, journey, scene or results, keeping a quest or a scene. Returns false for
 * one that contradicts itself or the game. */
bool coop_game_take(CoopGame *coop, Message *message, Millis now);

/* Call when the connection is lost. The server pauses too, so waiting steps are dropped. */
void coop_game_hold(CoopGame *coop, Millis now);

void coop_game_free(CoopGame *coop);

/* Returns the time since go, without the penalties. */
uint32_t coop_game_clock(const CoopGame *coop, Millis now);

static inline bool coop_game_is_running(const CoopGame *coop) {
    return coop->active && !coop->over && coop->role != NO_RACER;
}

/* Returns NULL until a scene has come. */
static inline const Scene *coop_game_scene(const CoopGame *coop) {
    return coop->scene.arena ? &coop->scene.scene : NULL;
}

/* Returns 0 in a classic quest. */
static inline uint32_t coop_game_level(const CoopGame *coop) {
    return coop->start.quest.level.value;
}

static inline const Badge *coop_game_badge(const CoopGame *coop, CoopRole role) {
    return &coop->start.quest.racers[role];
}

/* Whether the last scene shows where the explorer really is, with no step waiting or unanswered. */
static inline bool coop_game_is_at_rest(const CoopGame *coop) {
    const Scene *scene = coop_game_scene(coop);
    return scene && scene->seq == coop->sent_seq && coop->waiting.count == 0;
}

/* Whether the scene reports a step that went wrong. The steps waiting behind it are dropped. */
bool scene_is_setback(const Scene *scene);

/* Queues one of the explorer's turns. */
void coop_game_order(CoopGame *coop, Direction way, Millis now);

/* Gives the next step if it is due. The move points into the game. */
bool coop_game_next_move(CoopGame *coop, Millis now, Move *move);

/* Returns when the next waiting step is due, or NEVER. */
Millis coop_game_deadline(const CoopGame *coop);
