/* A co-op map on the screen, and the parts of the side panel that both roles have. */
#pragma once

#include "client/core/client.h"
#include "client/tui/widgets/maze_view.h"

/* The game must have its map. `trail` is as in Paths, and `marker` may be NO_CELL. */
void coop_map_draw(const MazeLayout *layout, Camera camera, const CoopGame *coop,
                   const uint8_t *trail, Cell marker);

/* These cut the rows they use off the top of `area`. */
void coop_map_draw_legend(Rect *area, const CoopGame *coop);
void coop_map_draw_landmarks(Rect *area, const MazeLayout *layout, Camera camera,
                             const CoopGame *coop);

/* Draws the clock with its penalties, and why it has stopped. Returns when it next changes. */
uint32_t coop_map_draw_clock(Rect *area, const Client *client);
