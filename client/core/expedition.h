/* The client's picture of one co-op game. An explorer has no map to predict with, so their steps
 * are only paced and stamped here, and the server's scenes say what came of them. */
#pragma once

#include "protocol/codec.h"

enum { MAX_ORDERS = 64 };

/* Turns to take in order: directions, with NOWHERE to wait. */
typedef struct {
    uint8_t ways[MAX_ORDERS];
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

    bool held; /* the clock stands still: the game is paused, or we are cut off */
    Millis began_at;
    uint32_t held_at_ms;
    uint32_t penalty_ms;
    uint32_t turns;
    uint32_t flares;

    Maze maze; /* with no walls until the chart has come */
    Quest quest;
    Colour open;
    Cell explorer;  /* NO_CELL unless shown */
    uint8_t *trail; /* empty until the end */

    Message scene;
    Orders waiting;
    uint32_t asked_ms; /* for the first of them */
    uint32_t sent_seq;
    Step last_step;
} Expedition;

/* Takes a quest, chart, journey, scene or results, keeping a quest or a scene. Returns false for
 * one that contradicts itself or the game. */
bool expedition_take(Expedition *expedition, Message *message, Millis now);

/* For a lost connection. The server pauses too, so the steps still waiting are dropped. */
void expedition_hold(Expedition *expedition, Millis now);

void expedition_free(Expedition *expedition);

/* Without the penalties. */
uint32_t expedition_clock(const Expedition *expedition, Millis now);

static inline bool expedition_is_running(const Expedition *expedition) {
    return expedition->active && !expedition->over && expedition->role != NO_RACER;
}

/* NULL until there is one. */
static inline const Scene *expedition_scene(const Expedition *expedition) {
    return expedition->scene.arena ? &expedition->scene.scene : NULL;
}

static inline const Badge *expedition_badge(const Expedition *expedition, CoopRole role) {
    return &expedition->start.quest.racers[role];
}

/* Whether the last scene is of where the explorer really is, with no step waiting or unanswered. */
static inline bool expedition_is_at_rest(const Expedition *expedition) {
    const Scene *scene = expedition_scene(expedition);
    return scene && scene->seq == expedition->sent_seq && expedition->waiting.count == 0;
}

/* Whether the last scene was of a step that went wrong, which drops those waiting behind it. */
bool scene_is_setback(const Scene *scene);

/* Queues one of the explorer's turns. */
void expedition_order(Expedition *expedition, Direction way, Millis now);

/* Gives the next step if it is due. The move points into the expedition. */
bool expedition_next_move(Expedition *expedition, Millis now, Move *move);

/* When the next waiting step is due, or NEVER. */
Millis expedition_deadline(const Expedition *expedition);
