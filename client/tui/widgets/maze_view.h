/* The maze on the screen, with its racers, scrolling when it is larger than its place. */
#pragma once

#include "client/core/race.h"
#include "client/tui/terminal/draw.h"

/* The top left cell that is visible. */
typedef struct {
    int x, y;
} Camera;

typedef struct {
    Rect maze;
    Rect panel;
    int cells_across, cells_down;
    bool scrolls;
} MazeLayout;

/* Shares the area between the maze and a panel beside it. */
MazeLayout maze_view_layout(const Maze *maze, Rect area);

/* Scrolls just enough to keep `cell`, which may be NO_CELL, away from the edges. */
void camera_follow(Camera *camera, const MazeLayout *layout, const Maze *maze, Cell cell);

typedef struct {
    const Maze *maze;
    const uint8_t *trail;
    Attr trail_attr;
    const uint8_t *shortest; /* as for maze_view_draw */
} Paths;

/* Draws the maze without racers. It is the frame's background, so a frame can have only one. */
void maze_view_draw_paths(const MazeLayout *layout, Camera camera, const Paths *paths);

/* These return pens for drawing over the maze. A pen has no width if its place is out of view. */
Pen maze_view_pen_in_cell(const MazeLayout *layout, Camera camera, const Maze *maze, Cell cell);
Pen maze_view_pen_in_passage(const MazeLayout *layout, Camera camera, const Maze *maze, Cell cell,
                             Direction side);

/* `cells` says where each racer is. `shortest` is NULL, or a route to compare our trail with. */
void maze_view_draw(const MazeLayout *layout, Camera camera, const Race *race, const Cell *cells,
                    const uint8_t *shortest);

/* Explains the marks of the shortest route, on two rows cut off the bottom of `panel`. */
void maze_view_draw_legend(Rect *panel, const Race *race);

/* An extra letter on the minimap, such as a ghost's. */
typedef struct {
    Cell cell;
    Attr attr;
    const char *letter;
} Pin;

/* Draws the whole maze small, and shades the visible part. Cuts its rows off the bottom of `area`.
 * `pin` may be NULL. */
void minimap_draw(Rect *area, const MazeLayout *layout, Camera camera, const Race *race,
                  const Cell *cells, const Pin *pin);

const char *exit_glyph(void);
