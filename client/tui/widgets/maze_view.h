/* The maze on the screen, with its racers, scrolling when it is larger than its place. */
#pragma once

#include "client/core/race.h"
#include "client/tui/terminal/draw.h"

/* The top left cell on show. */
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

/* Moves as little as keeps `cell` away from the edges. NO_CELL only keeps it inside the maze. */
void camera_follow(Camera *camera, const MazeLayout *layout, const Maze *maze, Cell cell);

typedef struct {
    const Maze *maze;
    const uint8_t *trail;
    Attr trail_attr;
    const uint8_t *shortest; /* as for maze_view_draw */
} Paths;

/* The maze with nobody in it. It lies under all else in the frame, which can have only one. */
void maze_view_draw_paths(const MazeLayout *layout, Camera camera, const Paths *paths);

/* Pens for drawing over it. They have no room where that part is not on show. */
Pen maze_view_pen_in_cell(const MazeLayout *layout, Camera camera, const Maze *maze, Cell cell);
Pen maze_view_pen_in_passage(const MazeLayout *layout, Camera camera, const Maze *maze, Cell cell,
                             Direction side);

/* `cells` has where to show each racer. `shortest` is NULL, or a route to hold the racer's trail
 * against. */
void maze_view_draw(const MazeLayout *layout, Camera camera, const Race *race, const Cell *cells,
                    const uint8_t *shortest);

/* What the marks mean when there is a shortest route. Cuts its rows off the top of `area`. */
void maze_view_draw_legend(Rect *area, const Race *race);

/* A letter on the minimap that is no racer's. */
typedef struct {
    Cell cell;
    Attr attr;
    const char *letter;
} Pin;

/* The whole maze in small, with the part on show. Cuts its rows off the bottom of `area`. `pin` may
 * be NULL. */
void minimap_draw(Rect *area, const MazeLayout *layout, Camera camera, const Race *race,
                  const Cell *cells, const Pin *pin);

const char *exit_glyph(void);
