#include "client/tui/board.h"

#include "render/walls.h"

enum { PANEL_NARROW = 18, PANEL_USUAL = 22, PANEL_WIDE = 36, NARROW_BELOW = 60, PANEL_ROWS = 23 };

typedef struct {
    const char *glyph;
    Ink ink;
} Mark;

const char *exit_glyph(void) {
    return glyph("★", "*");
}

BoardLayout board_layout(const Maze *maze, Rect area) {
    int least = area.width < NARROW_BELOW ? PANEL_NARROW : PANEL_USUAL;
    BoardLayout layout = {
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

void camera_follow(Camera *camera, const BoardLayout *layout, const Maze *maze, Cell cell) {
    camera->x = follow(camera->x, layout->cells_across, (int)maze->width,
                       cell == NO_CELL ? -1 : (int)maze_x(maze, cell));
    camera->y = follow(camera->y, layout->cells_down, (int)maze->height,
                       cell == NO_CELL ? -1 : (int)maze_y(maze, cell));
}

static Mark route_mark(bool walked, bool shortest) {
    if (walked && shortest)
        return (Mark){glyph("•", "o"), ink(STYLE_GOOD)};
    if (walked)
        return (Mark){glyph("×", "x"), ink(STYLE_WARNING)};
    return (Mark){shortest ? glyph("·", ".") : " ", ink(STYLE_ACCENT)};
}

/* The mark on one side of a cell, or for ALL_SIDES in its middle. */
static Mark mark_at(const Paths *paths, Cell cell, Sides sides) {
    bool walked = paths->trail[cell] & sides;
    if (paths->shortest)
        return route_mark(walked, paths->shortest[cell] & sides);
    if (walked)
        return (Mark){glyph("·", "."), paths->trail_ink};
    return (Mark){" ", ink(STYLE_PLAIN)};
}

static void pen_mark(Pen *pen, Mark mark) {
    pen_write(pen, mark.ink, mark.glyph);
}

static void pen_wall(Pen *pen, Sides sides, int count) {
    pen_repeat(pen, ink(STYLE_WALL),
               wall_glyph(sides, style_is_unicode() ? LINES_BOX : LINES_ASCII), count);
}

static void pen_fog(Pen *pen, int count) {
    pen_repeat(pen, ink(STYLE_FAINT), glyph("░", ":"), count);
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
    for (; pen.room > 0; x++) {
        Sides corner = walls_at_point(maze, x, y);
        if (!corner && all_fog(maze, x - 1, y - 1, x, y))
            pen_fog(&pen, 1);
        else
            pen_wall(&pen, corner, 1);
        if (pen.room == 0)
            break;
        if (corner & EAST) {
            pen_wall(&pen, EAST | WEST, CELL_COLUMNS - 1);
        } else if (all_fog(maze, x, y - 1, x, y)) {
            pen_fog(&pen, CELL_COLUMNS - 1);
        } else {
            pen_skip(&pen, 1);
            pen_mark(&pen, mark_at(paths, maze_cell(maze, x, y), NORTH));
            pen_skip(&pen, 1);
        }
    }
}

static void draw_cells(Pen pen, const Paths *paths, uint32_t x, uint32_t y) {
    const Maze *maze = paths->maze;
    for (; pen.room > 0; x++) {
        Cell cell = maze_cell(maze, x, y);
        if (wall_runs_south(maze, x, y))
            pen_wall(&pen, NORTH | SOUTH, 1);
        else if (all_fog(maze, x - 1, y, x, y))
            pen_fog(&pen, 1);
        else
            pen_mark(&pen, mark_at(paths, cell, WEST));
        if (pen.room == 0)
            break;
        if (cell == maze->exit) {
            pen_printf(&pen, ink(STYLE_EXIT), " %s ", exit_glyph());
        } else if (!maze_is_seen(maze, cell)) {
            pen_fog(&pen, CELL_COLUMNS - 1);
        } else {
            pen_skip(&pen, 1);
            pen_mark(&pen, mark_at(paths, cell, ALL_SIDES));
            pen_skip(&pen, 1);
        }
    }
}

Pen board_pen_in_cell(const BoardLayout *layout, Camera camera, const Maze *maze, Cell cell) {
    int x = (int)maze_x(maze, cell) - camera.x, y = (int)maze_y(maze, cell) - camera.y;
    if (x < 0 || x >= layout->cells_across || y < 0 || y >= layout->cells_down)
        return (Pen){0};
    return (Pen){layout->maze.x + x * CELL_COLUMNS + 1, layout->maze.y + y * CELL_ROWS + 1,
                 CELL_COLUMNS - 1};
}

Pen board_pen_in_passage(const BoardLayout *layout, Camera camera, const Maze *maze, Cell cell,
                         Direction side) {
    Pen pen = board_pen_in_cell(layout, camera, maze, cell);
    if (pen.room == 0) {
        pen = board_pen_in_cell(layout, camera, maze, maze_neighbour(maze, cell, side));
        side = direction_opposite(side);
    }
    return (Pen){pen.x + 1 + 2 * ((side == EAST) - (side == WEST)),
                 pen.y + (side == SOUTH) - (side == NORTH), pen.room > 0};
}

/* Those who have finished or dropped out would only hide the exit or the way. */
static bool is_on_board(const Race *race, uint32_t racer) {
    return race->cells[racer] != NO_CELL &&
           (racer == race->you || race->standings[racer].status == RACER_RACING);
}

/* Rivals who share a cell stand side by side. Our own racer is drawn over them all. */
static void draw_racers(const BoardLayout *layout, Camera camera, const Race *race) {
    for (uint32_t racer = 0; racer < race->racer_count; racer++) {
        if (racer == race->you || !is_on_board(race, racer))
            continue;
        int before = 0, sharing = 0;
        for (uint32_t other = 0; other < race->racer_count; other++) {
            bool shares = is_on_board(race, other) && race->cells[other] == race->cells[racer];
            sharing += shares;
            before += shares && other < racer;
        }
        const Badge *badge = race_badge(race, racer);
        Pen pen = board_pen_in_cell(layout, camera, &race->maze, race->cells[racer]);
        pen_skip(&pen, before);
        if (sharing == 1)
            pen_chip(&pen, badge, false);
        else
            pen_column(&pen, ink_of_racer(badge->colour, false), pen.room, badge->letter);
    }
    if (race->you != NO_RACER) {
        Pen pen = board_pen_in_cell(layout, camera, &race->maze, race->cells[race->you]);
        pen_chip(&pen, race_badge(race, race->you), true);
    }
}

void board_draw_paths(const BoardLayout *layout, Camera camera, const Paths *paths) {
    Rect rows = layout->maze;
    for (uint32_t x = (uint32_t)camera.x, y = (uint32_t)camera.y; rows.height > 0; y++) {
        draw_edges(pen_next_row(&rows), paths, x, y);
        draw_cells(pen_next_row(&rows), paths, x, y);
    }
}

void board_draw(const BoardLayout *layout, Camera camera, const Race *race,
                const uint8_t *shortest) {
    uint32_t colour = race->you == NO_RACER ? 0 : race_badge(race, race->you)->colour;
    board_draw_paths(layout, camera,
                     &(Paths){&race->maze, race->trail, ink_of_trail(colour), shortest});
    draw_racers(layout, camera, race);
}

static void pen_legend(Pen *pen, Mark mark, const char *meaning) {
    pen_mark(pen, mark);
    pen_printf(pen, ink(STYLE_FAINT), " %s", meaning);
    pen_skip(pen, 2);
}

void board_draw_legend(Rect *area, const Race *race) {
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
