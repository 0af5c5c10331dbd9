/* A co-op map on the screen, and the parts of the side panel that both roles have. */
#pragma once

#include "client/core/client.h"
#include "client/tui/board.h"

/* The expedition must have its chart. `trail` is as in Paths, and `marker` may be NO_CELL. */
void chart_draw(const BoardLayout *layout, Camera camera, const Expedition *expedition,
                const uint8_t *trail, Cell marker);

/* These cut the rows they use off the top of `area`. */
void chart_draw_legend(Rect *area, const Expedition *expedition);
void chart_draw_landmarks(Rect *area, const BoardLayout *layout, Camera camera,
                          const Expedition *expedition);

/* The shared clock with its penalties, and why it has stopped. Returns when it next changes. */
uint32_t chart_draw_clock(Rect *area, const Client *client);

Ink ink_of_colour(Colour colour);
