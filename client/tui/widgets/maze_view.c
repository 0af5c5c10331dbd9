#include "client/tui/widgets/maze_view.h"

#include <assert.h>
#include <string.h>

#include "game/settings.h"
#include "render/walls.h"

enum { PANEL_NARROW = 18, PANEL_USUAL = 22, PANEL_WIDE = 36, NARROW_BELOW = 60, PANEL_ROWS = 23 };

const char *exit_glyph(void) {
    return glyph("★", "*");
}

MazeLayout maze_view_layout(const Maze *maze, Rect area) {
    int least = area.width < NARROW_BELOW ? PANEL_NARROW : PANEL_USUAL;
    MazeLayout layout = {
        .cells_across = clamp_int((area.width - least - 2) / CELL_COLUMNS, 1, (int)maze->width),
        .cells_down = clamp_int((area.height - 1) / CELL_ROWS, 1, (int)maze->height),
    };
    layout.scrolls = layout.cells_across * layout.cells_down < (int)maze_cells(maze);
    int columns = layout.cells_across * CELL_COLUMNS + 1, rows = layout.cells_down * CELL_ROWS + 1;
    int spare = area.width - columns, gap = spare > PANEL_USUAL + 2 ? 2 : 1;
    int panel = clamp_int(spare - gap, 0, PANEL_WIDE);

    layout.panel = rect_centred(area, columns + gap + panel, rows > PANEL_ROWS ? rows : PANEL_ROWS);
    layout.maze = rect_centred(rect_cut_left(&layout.panel, columns), columns, rows);
    rect_cut_left(&layout.panel, gap);
    return layout;
}

static int follow(int first, int shown, int total, int wanted) {
    int margin = (shown - 1) * 2 / 5;
    if (wanted >= 0)
        first = clamp_int(first, wanted + margin + 1 - shown, wanted - margin);
    return clamp_int(first, 0, total - shown);
}

void camera_follow(Camera *camera, const MazeLayout *layout, const Maze *maze, Cell cell) {
    camera->x = follow(camera->x, layout->cells_across, (int)maze->width,
                       cell == NO_CELL ? -1 : (int)maze_x(maze, cell));
    camera->y = follow(camera->y, layout->cells_down, (int)maze->height,
                       cell == NO_CELL ? -1 : (int)maze_y(maze, cell));
}

Pen maze_view_pen_in_cell(const MazeLayout *layout, Camera camera, const Maze *maze, Cell cell) {
    int x = (int)maze_x(maze, cell) - camera.x, y = (int)maze_y(maze, cell) - camera.y;
    if (x < 0 || x >= layout->cells_across || y < 0 || y >= layout->cells_down)
        return (Pen){0};
    return (Pen){layout->maze.x + x * CELL_COLUMNS + 1, layout->maze.y + y * CELL_ROWS + 1,
                 CELL_COLUMNS - 1};
}

Pen maze_view_pen_in_passage(const MazeLayout *layout, Camera camera, const Maze *maze, Cell cell,
                             Direction side) {
    Pen pen = maze_view_pen_in_cell(layout, camera, maze, cell);
    if (pen.width == 0) {
        pen = maze_view_pen_in_cell(layout, camera, maze, maze_neighbour(maze, cell, side));
        side = direction_opposite(side);
    }
    return (Pen){pen.x + 1 + 2 * ((side == EAST) - (side == WEST)),
                 pen.y + (side == SOUTH) - (side == NORTH), pen.width > 0};
}

/* Walls, fog and trails go on the canvas's background, and are redrawn only where they change. */
typedef struct {
    const char *glyph;
    Attr attr;
} Glyph;

/* All that the picture depends on, except each cell's own bytes. It is compared by memcmp. */
typedef struct {
    Rect area;
    Camera camera;
    uint32_t width, height;
    Cell exit;
    Attr trail_attr;
    uint32_t has_shortest;
} DrawKey;

enum { MOST_CELLS = ROOM_MAX_SIDE * ROOM_MAX_SIDE };

/* What is on the backdrop. */
static struct {
    DrawKey key;
    uint8_t walls[MOST_CELLS], trail[MOST_CELLS], shortest[MOST_CELLS];
} drawn;

static Glyph route_mark(bool walked, bool shortest) {
    if (walked && shortest)
        return (Glyph){glyph("•", "o"), attr(STYLE_GOOD)};
    if (walked)
        return (Glyph){glyph("×", "x"), attr(STYLE_WARNING)};
    return (Glyph){shortest ? glyph("·", ".") : " ", attr(STYLE_ACCENT)};
}

/* Returns the mark on one side of a cell, or for ALL_SIDES in its middle. */
static Glyph mark_at(const Paths *paths, Cell cell, Sides sides) {
    bool walked = paths->trail[cell] & sides;
    if (paths->shortest)
        return route_mark(walked, paths->shortest[cell] & sides);
    if (walked)
        return (Glyph){glyph("·", "."), paths->trail_attr};
    return (Glyph){" ", attr(STYLE_PLAIN)};
}

static void pen_mark(Pen *pen, Glyph mark) {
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

/* Whether no cell from (x0, y0) to (x1, y1) has been seen. Cells off the grid do not count. */
static bool all_fog(const Maze *maze, uint32_t x0, uint32_t y0, uint32_t x1, uint32_t y1) {
    const uint32_t xs[] = {x0, x1, x0, x1}, ys[] = {y0, y0, y1, y1};
    for (size_t i = 0; i < COUNT_OF(xs); i++)
        if (xs[i] < maze->width && ys[i] < maze->height &&
            maze_is_seen(maze, maze_cell(maze, xs[i], ys[i])))
            return false;
    return true;
}

/* Draws the line of walls above row `y`. */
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

/* Draws these cells, which must be visible, and the lines on all four sides of them. */
static void draw_block(const DrawKey *key, const Paths *paths, Rect cells) {
    Rect rows = {
        key->area.x + (cells.x - key->camera.x) * CELL_COLUMNS,
        key->area.y + (cells.y - key->camera.y) * CELL_ROWS,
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

/* A changed cell just out of view shares a wall with a visible one, so that one is redrawn. */
static void draw_changes(const DrawKey *key, const Paths *paths, Rect visible) {
    const Maze *maze = paths->maze;
    for (uint32_t y = 0; y < maze->height; y++) {
        if (!differs(paths, maze_cell(maze, 0, y), maze->width))
            continue;
        for (uint32_t x = 0; x < maze->width; x++)
            if (differs(paths, maze_cell(maze, x, y), 1))
                draw_block(key, paths,
                           (Rect){clamp_int((int)x, visible.x, visible.x + visible.width - 1),
                                  clamp_int((int)y, visible.y, visible.y + visible.height - 1), 1,
                                  1});
    }
}

static void remember(const DrawKey *key, const Paths *paths) {
    size_t count = maze_cells(paths->maze);
    assert(count <= MOST_CELLS);
    drawn.key = *key;
    memcpy(drawn.walls, paths->maze->walls, count);
    memcpy(drawn.trail, paths->trail, count);
    if (paths->shortest)
        memcpy(drawn.shortest, paths->shortest, count);
}

void maze_view_draw_paths(const MazeLayout *layout, Camera camera, const Paths *paths) {
    const Maze *maze = paths->maze;
    DrawKey key = {layout->maze,           camera,     maze->width,
                   maze->height,           maze->exit, paths->trail_attr,
                   paths->shortest != NULL};
    Rect visible = {camera.x, camera.y, layout->cells_across, layout->cells_down};
    if (canvas_open_background(memcmp(&key, &drawn.key, sizeof key) == 0))
        draw_changes(&key, paths, visible);
    else
        draw_block(&key, paths, visible);
    canvas_close_background();
    remember(&key, paths);
}

static void pen_legend(Pen *pen, Glyph mark, const char *meaning) {
    pen_mark(pen, mark);
    pen_printf(pen, attr(STYLE_FAINT), " %s", meaning);
    pen_skip(pen, 2);
}

void maze_view_draw_legend(Rect *panel, const Race *race) {
    Rect area = rect_cut_bottom(panel, 2);
    Pen pen = pen_next_row(&area);
    if (race->you == NO_RACER) {
        pen_legend(&pen, route_mark(false, true), "shortest route");
        return;
    }
    pen_legend(&pen, route_mark(true, true), "on the shortest way");
    pen = pen_next_row(&area);
    pen_legend(&pen, route_mark(true, false), "detour");
    pen_legend(&pen, route_mark(false, true), "not taken");
}

/* Racers who have finished or dropped out are hidden, since they would only cover the maze. */
static bool is_shown(const Race *race, const Cell *cells, uint32_t racer) {
    return cells[racer] != NO_CELL &&
           (racer == race->you || race->standings[racer].status == RACER_RACING);
}

/* Rivals who share a cell stand side by side. Our own racer is drawn over them all. */
static void draw_racers(const MazeLayout *layout, Camera camera, const Race *race,
                        const Cell *cells) {
    for (uint32_t racer = 0; racer < race->racer_count; racer++) {
        if (racer == race->you || !is_shown(race, cells, racer))
            continue;
        int before = 0, sharing = 0;
        for (uint32_t other = 0; other < race->racer_count; other++) {
            bool shares = is_shown(race, cells, other) && cells[other] == cells[racer];
            sharing += shares;
            before += shares && other < racer;
        }
        const Badge *badge = race_badge(race, racer);
        Pen pen = maze_view_pen_in_cell(layout, camera, &race->maze, cells[racer]);
        pen_skip(&pen, before);
        if (sharing == 1)
            pen_chip(&pen, badge, false);
        else
            pen_column(&pen, attr_of_racer(badge->colour, false), pen.width, badge->letter);
    }
    if (race->you != NO_RACER) {
        Pen pen = maze_view_pen_in_cell(layout, camera, &race->maze, cells[race->you]);
        pen_chip(&pen, race_badge(race, race->you), true);
    }
}

void maze_view_draw(const MazeLayout *layout, Camera camera, const Race *race, const Cell *cells,
                    const uint8_t *shortest) {
    uint32_t colour = race->you == NO_RACER ? 0 : race_badge(race, race->you)->colour;
    maze_view_draw_paths(layout, camera,
                         &(Paths){&race->maze, race->trail, attr_of_trail(colour), shortest});
    draw_racers(layout, camera, race, cells);
}
