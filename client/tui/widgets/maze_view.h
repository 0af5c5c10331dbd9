/* The maze on the screen, with its racers, scrolling when it is larger than its place. */
#pragma once

#include "client/core/race.h"
#include "client/tui/terminal/draw.h"

/* A large cell is four columns by two rows, and a compact one is two columns by one row. */
typedef enum { ZOOM_AUTO, ZOOM_LARGE, ZOOM_COMPACT, ZOOM_COUNT } Zoom;
extern const char *const ZOOM_NAMES[ZOOM_COUNT];

typedef struct {
    int x, y;          /* the top left cell that is visible */
    int across, down;  /* how many cells were visible in the last frame */
    bool looks_around; /* The player moves the camera, and it follows nobody. */
} Camera;

typedef struct {
    Rect maze;
    Rect panel;
    int cells_across, cells_down;
    bool scrolls;
    Zoom zoom; /* It is never ZOOM_AUTO. */
} MazeLayout;

/* Shares the area between the maze and a panel beside it. ZOOM_AUTO is large if that fits. */
MazeLayout maze_view_layout(const Maze *maze, Rect area, Zoom zoom);

/* Like maze_view_layout, but a large drawing that scrolls leaves room for a minimap with walls. */
MazeLayout maze_view_layout_with_map(const Maze *maze, Rect area, Zoom zoom);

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

/* These return pens for drawing over the maze. A pen has no width if its place is out of view.
 * A compact cell's one character also holds its south wall, so write there with maze_view_mark. */
Pen maze_view_pen_in_cell(const MazeLayout *layout, Camera camera, const Maze *maze, Cell cell);
Pen maze_view_pen_in_passage(const MazeLayout *layout, Camera camera, const Maze *maze, Cell cell,
                             Direction side);

/* Marks a cell, and hides no wall. `text` is three columns wide, and a compact cell shows only
 * the middle one. */
void maze_view_mark(const MazeLayout *layout, Camera camera, const Maze *maze, Cell cell, Attr with,
                    const char *text);

/* `cells` says where each racer is. `shortest` is NULL, or a route to compare our trail with. */
void maze_view_draw(const MazeLayout *layout, Camera camera, const Race *race, const Cell *cells,
                    const uint8_t *shortest);

/* Explains the marks of the shortest route, on rows cut off the bottom of `panel`. */
void maze_view_draw_legend(Rect *panel, const Race *race);

/* An extra letter on the minimap, such as a ghost's. */
typedef struct {
    Cell cell;
    Attr attr;
    const char *letter;
} Pin;

enum { MINIMAP_FRAME_COLUMNS = 4, MINIMAP_FRAME_ROWS = 2 };

/* The room that the minimap needs to show every wall. */
Rect minimap_size_with_walls(const Maze *maze);

/* Draws the whole maze small, with its walls if they fit, and marks the visible part. Cuts its rows
 * off the bottom of `area`. `pin` may be NULL. */
void minimap_draw(Rect *area, const MazeLayout *layout, Camera camera, const Race *race,
                  const Cell *cells, const Pin *pin);

/* Whether `maze_view_draw` shows a racer in the cell. */
bool maze_view_has_racer(const Race *race, const Cell *cells, Cell cell);

const char *arrow_glyph(Direction way);
const char *exit_glyph(void);
