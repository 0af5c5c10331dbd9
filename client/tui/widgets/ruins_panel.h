/* The parts of a screen that only the ruins have. They cut their rows off the top of `area`. */
#pragma once

#include "client/core/coop_game.h"
#include "client/tui/terminal/draw.h"
#include "game/ruins/play.h"

/* Returns "Level 3: Sealed doors". */
Text ruins_title(uint32_t level);

/* Returns the level's title, followed by the briefing for the player's role. */
Text ruins_briefing(const CoopGame *coop);

/* Writes the mark for a sealed door, rubble, a hole or a sleeper. */
void pen_obstacle(Pen *pen, FeatureKind kind);

/* Writes "Strikes 1 of 3". */
void pen_strikes(Pen *pen, const CoopGame *coop);

/* Short items that fill a row before they take the next. Set `area` and nothing else. */
typedef struct {
    Rect *area;
    Pen row;
} Flow;

/* Adds a key or a symbol, with its meaning. */
void flow_add(Flow *flow, Attr with, const char *symbol, const char *meaning);

void flow_heading(Flow *flow, const char *heading);

/* Explains the marks of the things that this level has. */
void ruins_flow_legend(Flow *flow, const CoopGame *coop);

/* Draws the stone for each rune and number, if the level has doors. */
void ruins_draw_table(Rect *area, const CoopGame *coop);
