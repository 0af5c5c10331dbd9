/* The walls, the fog and the trails: the canvas's backdrop, redrawn only where it has changed. */
#include <string.h>

#include "client/tui/terminal/canvas.h"
#include "client/tui/widgets/maze_view.h"
#include "game/settings.h"
#include "render/walls.h"

typedef struct {
    const char *glyph;
    Attr attr;
} Mark;

/* All that the picture depends on, but for each cell's own bytes. It is compared as memory. */
typedef struct {
    Rect area;
    Camera camera;
    uint32_t width, height;
    Cell exit;
    Attr trail_attr;
    uint32_t has_shortest;
} Framing;

enum { MOST_CELLS = ROOM_MAX_SIDE * ROOM_MAX_SIDE };

/* What is on the backdrop. */
static struct {
    Framing framing;
    uint8_t walls[MOST_CELLS], trail[MOST_CELLS], shortest[MOST_CELLS];
} drawn;

static Mark route_mark(bool walked, bool shortest) {
    if (walked && shortest)
        return (Mark){glyph("•", "o"), attr(STYLE_GOOD)};
    if (walked)
        return (Mark){glyph("×", "x"), attr(STYLE_WARNING)};
    return (Mark){shortest ? glyph("·", ".") : " ", attr(STYLE_ACCENT)};
}

/* The mark on one side of a cell, or for ALL_SIDES in its middle. */
static Mark mark_at(const Paths *paths, Cell cell, Sides sides) {
    bool walked = paths->trail[cell] & sides;
    if (paths->shortest)
        return route_mark(walked, paths->shortest[cell] & sides);
    if (walked)
        return (Mark){glyph("·", "."), paths->trail_attr};
    return (Mark){" ", attr(STYLE_PLAIN)};
}

static void pen_mark(Pen *pen, Mark mark) {
    pen_write(pen, mark.attr, mark.glyph);
}

static void pen_gap(Pen *pen) {
    pen_write(pen, attr(STYLE_PLAIN), " ");
}

static void pen_wall(Pen *pen, Sides sides, int count) {
    pen_repeat(pen, attr(STYLE_WALL),
               wall_glyph(sides, style_is_unicode() ? LINES_BOX : LINES_ASCII), count);
}

static void pen_fog(Pen *pen, int count) {
    pen_repeat(pen, attr(STYLE_FAINT), glyph("░", ":"), count);
}

/* Whether no cell from (x0, y0) to (x1, y1) has been seen. Those off the grid do not count. */
static bool all_fog(const Maze *maze, uint32_t x0, uint32_t y0, uint32_t x1, uint32_t y1) {
    const uint32_t xs[] = {x0, x1, x0, x1}, ys[] = {y0, y0, y1, y1};
    for (size_t i = 0; i < COUNT_OF(xs); i++)
        if (xs[i] < maze->width && ys[i] < maze->height &&
            maze_is_seen(maze, maze_cell(maze, xs[i], ys[i])))
            return false;
    return true;
}

/* The line of walls above row `y`. */
static void draw_edges(Pen pen, const Paths *paths, uint32_t x, uint32_t y) {
    const Maze *maze = paths->maze;
    for (; pen.width > 0; x++) {
        Sides corner = walls_at_point(maze, x, y);
        if (!corner && all_fog(maze, x - 1, y - 1, x, y))
            pen_fog(&pen, 1);
        else
            pen_wall(&pen, corner, 1);
        if (pen.width == 0)
            break;
        if (corner & EAST) {
            pen_wall(&pen, EAST | WEST, CELL_COLUMNS - 1);
        } else if (all_fog(maze, x, y - 1, x, y)) {
            pen_fog(&pen, CELL_COLUMNS - 1);
        } else {
            pen_gap(&pen);
            pen_mark(&pen, mark_at(paths, maze_cell(maze, x, y), NORTH));
            pen_gap(&pen);
        }
    }
}

static void draw_cells(Pen pen, const Paths *paths, uint32_t x, uint32_t y) {
    const Maze *maze = paths->maze;
    for (; pen.width > 0; x++) {
        Cell cell = maze_cell(maze, x, y);
        if (wall_runs_south(maze, x, y))
            pen_wall(&pen, NORTH | SOUTH, 1);
        else if (all_fog(maze, x - 1, y, x, y))
            pen_fog(&pen, 1);
        else
            pen_mark(&pen, mark_at(paths, cell, WEST));
        if (pen.width == 0)
            break;
        if (cell == maze->exit) {
            pen_printf(&pen, attr(STYLE_EXIT), " %s ", exit_glyph());
        } else if (!maze_is_seen(maze, cell)) {
            pen_fog(&pen, CELL_COLUMNS - 1);
        } else {
            pen_gap(&pen);
            pen_mark(&pen, mark_at(paths, cell, ALL_SIDES));
            pen_gap(&pen);
        }
    }
}

/* Draws these cells, which must be on show, and the lines on all four sides of them. */
static void draw_block(const Framing *framing, const Paths *paths, Rect cells) {
    Rect rows = {
        framing->area.x + (cells.x - framing->camera.x) * CELL_COLUMNS,
        framing->area.y + (cells.y - framing->camera.y) * CELL_ROWS,
        cells.width * CELL_COLUMNS + 1,
        cells.height * CELL_ROWS + 1,
    };
    for (uint32_t x = (uint32_t)cells.x, y = (uint32_t)cells.y; rows.height > 0; y++) {
        draw_edges(pen_next_row(&rows), paths, x, y);
        draw_cells(pen_next_row(&rows), paths, x, y);
    }
}

static bool differs(const Paths *paths, Cell first, size_t count) {
    return memcmp(drawn.walls + first, paths->maze->walls + first, count) != 0 ||
           memcmp(drawn.trail + first, paths->trail + first, count) != 0 ||
           (paths->shortest && memcmp(drawn.shortest + first, paths->shortest + first, count) != 0);
}

/* A cell just off show has a say in the line that it shares with its neighbour on show. */
static void draw_changes(const Framing *framing, const Paths *paths, Rect on_show) {
    const Maze *maze = paths->maze;
    for (uint32_t y = 0; y < maze->height; y++) {
        if (!differs(paths, maze_cell(maze, 0, y), maze->width))
            continue;
        for (uint32_t x = 0; x < maze->width; x++)
            if (differs(paths, maze_cell(maze, x, y), 1))
                draw_block(framing, paths,
                           (Rect){clamp_int((int)x, on_show.x, on_show.x + on_show.width - 1),
                                  clamp_int((int)y, on_show.y, on_show.y + on_show.height - 1), 1,
                                  1});
    }
}

static void remember(const Framing *framing, const Paths *paths) {
    size_t count = maze_cells(paths->maze);
    assert(count <= MOST_CELLS);
    drawn.framing = *framing;
    memcpy(drawn.walls, paths->maze->walls, count);
    memcpy(drawn.trail, paths->trail, count);
    if (paths->shortest)
        memcpy(drawn.shortest, paths->shortest, count);
}

void maze_view_draw_paths(const MazeLayout *layout, Camera camera, const Paths *paths) {
    const Maze *maze = paths->maze;
    Framing framing = {layout->maze,           camera,     maze->width,
                       maze->height,           maze->exit, paths->trail_attr,
                       paths->shortest != NULL};
    Rect on_show = {camera.x, camera.y, layout->cells_across, layout->cells_down};
    if (canvas_open_background(memcmp(&framing, &drawn.framing, sizeof framing) == 0))
        draw_changes(&framing, paths, on_show);
    else
        draw_block(&framing, paths, on_show);
    canvas_close_background();
    remember(&framing, paths);
}

static void pen_legend(Pen *pen, Mark mark, const char *meaning) {
    pen_mark(pen, mark);
    pen_printf(pen, attr(STYLE_FAINT), " %s", meaning);
    pen_skip(pen, 2);
}

void maze_view_draw_legend(Rect *area, const Race *race) {
    Pen pen = pen_next_row(area);
    if (race->you == NO_RACER) {
        pen_legend(&pen, route_mark(false, true), "shortest route");
        return;
    }
    pen_legend(&pen, route_mark(true, true), "on the shortest way");
    pen = pen_next_row(area);
    pen_legend(&pen, route_mark(true, false), "detour");
    pen_legend(&pen, route_mark(false, true), "not taken");
}
