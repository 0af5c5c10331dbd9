/* What the ruins add to an ink story: strikes, stones, the pick and the bone. */
#pragma once

#include "render/prose.h"

/* What can be cleared away in one room or beside it, as indexes of the quest's features. The story
 * has a variable for each, `gone_` and its index. */
typedef struct {
    uint32_t features[1 + 2 * 4]; /* a sleeper here, and on each side a barrier and a sleeper */
    uint32_t count;
} Obstacles;

Obstacles ink_obstacles_at(const Quest *quest, const Maze *maze, Cell cell);

void ink_write_ruins_variables(const Quest *quest, Buffer *out);
void ink_write_ruins_briefing(const Quest *quest, Buffer *out);

/* Writes a choice for each action in the room. Each leads back to `knot`. */
void ink_write_actions(const Narrator *narrator, const char *knot, Buffer *out);

/* Writes the tunnel `strike`, which ends the story at the last one. */
void ink_write_strike(Buffer *out);
