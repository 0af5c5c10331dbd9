/* The player's say in how a maze is shown: the zoom, and looking around. */
#pragma once

#include "client/tui/screens/common/ui.h"

/* Lays out a frame, and moves the camera after `cell` unless the player is looking around.
 * The panel's top row then says so. */
MazeLayout view_frame(Zoom zoom, Camera *camera, const Maze *maze, Rect area, Cell cell);

/* Returns whether the action was the view's. While the player looks around, every direction is. */
bool view_act(Ui *ui, Camera *camera, Action action);

/* Whether the last frame showed only a part of its maze. */
bool view_scrolls(void);

/* Moves the camera, if the action is a direction. */
void view_scroll(Camera *camera, Action action);

/* Names the view's keys, if they are of use. Looking around replaces the hints so far. */
void view_add_hints(const Camera *camera, Hints *hints);
