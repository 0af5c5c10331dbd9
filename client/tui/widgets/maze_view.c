#include "client/tui/widgets/maze_view.h"

#include <assert.h>
#include <string.h>

#include "game/settings.h"
#include "render/walls.h"

enum { PANEL_NARROW = 18, PANEL_USUAL = 22, PANEL_WIDE = 36, NARROW_BELOW = 60, PANEL_ROWS = 23 };
enum { ROWS_BESIDE_MAP = 8 };

const char *const ZOOM_NAMES[ZOOM_COUNT] = {"auto", "large", "compact"};

static const struct {
    int columns, rows;
} CELL_SIZES[ZOOM_COUNT] = {[ZOOM_LARGE] = {CELL_COLUMNS, CELL_ROWS}, [ZOOM_COMPACT] = {2, 1}};

const char *arrow_glyph(Direction way) {
    static const char *const ARROWS[][2] = {
        [NORTH] = {"↑", "^"}, [SOUTH] = {"↓", "v"}, [EAST] = {"→", ">"}, [WEST] = {"←", "<"}};
    return glyph(ARROWS[way][0], ARROWS[way][1]);
}

const char *exit_glyph(void) {
    return glyph("★", "*");
}

static MazeLayout lay_out(const Maze *maze, Rect area, Zoom zoom, int least_panel) {
    int wide = CELL_SIZES[zoom].columns, tall = CELL_SIZES[zoom].rows;
    MazeLayout layout = {
        .cells_across = clamp_int((area.width - least_panel - 2) / wide, 1, (int)maze->width),
        .cells_down = clamp_int((area.height - 1) / tall, 1, (int)maze->height),
        .zoom = zoom,
    };
    layout.scrolls = layout.cells_across * layout.cells_down < (int)maze_cells(maze);
    int columns = layout.cells_across * wide + 1, rows = layout.cells_down * tall + 1;
    int spare = area.width - columns, gap = spare > least_panel + 2 ? 2 : 1;
    int panel = clamp_int(spare - gap, 0, least_panel > PANEL_WIDE ? least_panel : PANEL_WIDE);

    layout.panel = rect_centred(area, columns + gap + panel, rows > PANEL_ROWS ? rows : PANEL_ROWS);
    layout.maze = rect_centred(rect_cut_left(&layout.panel, columns), columns, rows);
    rect_cut_left(&layout.panel, gap);
    return layout;
}

MazeLayout maze_view_layout(const Maze *maze, Rect area, Zoom zoom) {
    int least = area.width < NARROW_BELOW ? PANEL_NARROW : PANEL_USUAL;
    MazeLayout large = lay_out(maze, area, ZOOM_LARGE, least);
    if (zoom == ZOOM_LARGE || (zoom == ZOOM_AUTO && !large.scrolls))
        return large;
    /* A narrow panel is worth it if the maze's whole width then shows. */
    MazeLayout tight = lay_out(maze, area, ZOOM_COMPACT, PANEL_NARROW);
    MazeLayout usual = lay_out(maze, area, ZOOM_COMPACT, least);
    return tight.cells_across > usual.cells_across && tight.cells_across == (int)maze->width
               ? tight
               : usual;
}

Rect minimap_size_with_walls(const Maze *maze) {
    return (Rect){.width = (int)maze->width + 1 + MINIMAP_FRAME_COLUMNS,
                  .height = (int)maze->height / 2 + 1 + MINIMAP_FRAME_ROWS};
}

MazeLayout maze_view_layout_with_map(const Maze *maze, Rect area, Zoom zoom) {
    MazeLayout layout = maze_view_layout(maze, area, zoom);
    Rect map = minimap_size_with_walls(maze);
    bool makes_room = layout.scrolls && layout.zoom == ZOOM_LARGE && style_is_unicode() &&
                      map.width > layout.panel.width && map.width <= area.width / 2 &&
                      map.height + ROWS_BESIDE_MAP <= area.height;
    return makes_room ? lay_out(maze, area, ZOOM_LARGE, map.width) : layout;
}

static int follow(int first, int shown, int total, int wanted) {
    int margin = (shown - 1) * 2 / 5;
    if (wanted >= 0)
        first = clamp_int(first, wanted + margin + 1 - shown, wanted - margin);
    return clamp_int(first, 0, total - shown);
}

void camera_follow(Camera *camera, const MazeLayout *layout, const Maze *maze, Cell cell) {
    /* A change of zoom or of window keeps the middle of the view. */
    if (camera->across > 0) {
        camera->x += (camera->across - layout->cells_across) / 2;
        camera->y += (camera->down - layout->cells_down) / 2;
    }
    camera->across = layout->cells_across;
    camera->down = layout->cells_down;
    camera->x = follow(camera->x, layout->cells_across, (int)maze->width,
                       cell == NO_CELL ? -1 : (int)maze_x(maze, cell));
    camera->y = follow(camera->y, layout->cells_down, (int)maze->height,
                       cell == NO_CELL ? -1 : (int)maze_y(maze, cell));
}

Pen maze_view_pen_in_cell(const MazeLayout *layout, Camera camera, const Maze *maze, Cell cell) {
    int x = (int)maze_x(maze, cell) - camera.x, y = (int)maze_y(maze, cell) - camera.y;
    if (x < 0 || x >= layout->cells_across || y < 0 || y >= layout->cells_down)
        return (Pen){0};
    int wide = CELL_SIZES[layout->zoom].columns, tall = CELL_SIZES[layout->zoom].rows;
    return (Pen){layout->maze.x + x * wide + 1, layout->maze.y + y * tall + 1, wide - 1};
}

Pen maze_view_pen_in_passage(const MazeLayout *layout, Camera camera, const Maze *maze, Cell cell,
                             Direction side) {
    Pen pen = maze_view_pen_in_cell(layout, camera, maze, cell);
    if (pen.width == 0) {
        pen = maze_view_pen_in_cell(layout, camera, maze, maze_neighbour(maze, cell, side));
        side = direction_opposite(side);
    }
    if (layout->zoom == ZOOM_COMPACT)
        return (Pen){pen.x + (side == EAST) - (side == WEST), pen.y - (side == NORTH), pen.width};
    return (Pen){pen.x + 1 + 2 * ((side == EAST) - (side == WEST)),
                 pen.y + (side == SOUTH) - (side == NORTH), pen.width > 0};
}

typedef struct {
    const char *glyph;
    Attr attr;
} Glyph;

/* ASCII's lines are so thin that they need the full brightness of text. */
static Glyph compact_wall(void) {
    return style_is_unicode() ? (Glyph){"▁", attr(STYLE_WALL)} : (Glyph){"_", attr(STYLE_PLAIN)};
}

/* A mark that stands on a compact wall is underlined. The wall also carries on in the column to its
 * left, for a terminal that does not underline. */
void maze_view_mark(const MazeLayout *layout, Camera camera, const Maze *maze, Cell cell, Attr with,
                    const char *text) {
    Pen pen = maze_view_pen_in_cell(layout, camera, maze, cell);
    if (layout->zoom == ZOOM_LARGE || pen.width == 0) {
        pen_write(&pen, with, text);
        return;
    }
    uint32_t x = maze_x(maze, cell), y = maze_y(maze, cell);
    if (wall_runs_east(maze, x, y + 1)) {
        pen_write(&(Pen){pen.x - 1, pen.y, 1}, compact_wall().attr,
                  wall_runs_south(maze, x, y) ? glyph("⎣", "\\") : compact_wall().glyph);
        with = attr_underlined(with);
    }
    pen_printf(&pen, with, "%.*s", (int)strlen(text) - 2, text + 1);
}

/* Walls, fog and trails go on the canvas's background, and are redrawn only where they change.
 * This is all that they depend on, except each cell's own bytes. It is compared by memcmp. */
typedef struct {
    Rect area, visible;
    Zoom zoom;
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

static Glyph fog(void) {
    return (Glyph){glyph("░", ":"), attr(STYLE_FAINT)};
}

static void pen_fog(Pen *pen, int count) {
    pen_repeat(pen, fog().attr, fog().glyph, count);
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

/* In the compact drawing a cell is two characters: its west side, then its south side. Each holds a
 * wall or else the mark of the passage, so a trail never covers a wall. */
static Glyph compact_south(const Paths *paths, uint32_t x, uint32_t y) {
    const Maze *maze = paths->maze;
    if (wall_runs_east(maze, x, y + 1))
        return compact_wall();
    Cell cell = maze_cell(maze, x, y);
    return maze_is_seen(maze, cell) ? mark_at(paths, cell, SOUTH) : fog();
}

static Glyph compact_west(const Paths *paths, uint32_t x, uint32_t y, bool is_visible) {
    const Maze *maze = paths->maze;
    if (is_visible && wall_runs_south(maze, x, y))
        return (Glyph){glyph("┃", "|"), compact_wall().attr};
    Glyph mark = {" ", attr(STYLE_PLAIN)};
    if (is_visible)
        mark = all_fog(maze, x - 1, y, x, y) ? fog() : mark_at(paths, maze_cell(maze, x, y), WEST);
    /* A wall that runs on below the passage is drawn without a break. */
    if (!wall_runs_east(maze, x - 1, y + 1) || !wall_runs_east(maze, x, y + 1))
        return mark;
    return *mark.glyph == ' ' ? compact_wall() : (Glyph){mark.glyph, attr_underlined(mark.attr)};
}

/* The row above the view shows only its south walls. Above the maze, `y` has wrapped round.
 * A scroll redraws every row, so characters of one style are written together. */
static void draw_compact_row(Pen pen, const Paths *paths, uint32_t x, uint32_t y, bool is_visible) {
    char text[sizeof "░" * (2 * ROOM_MAX_SIDE + 1)] = "", *end = text;
    Attr plain = compact_wall().attr, style = plain;
    for (uint32_t column = 0, count = (uint32_t)pen.width; column < count; column++) {
        Glyph next = column % 2 ? compact_south(paths, x + column / 2, y)
                                : compact_west(paths, x + column / 2, y, is_visible);
        Attr wanted = *next.glyph == ' ' ? plain : next.attr;
        if (wanted != style) {
            pen_write(&pen, style, text);
            style = wanted;
            end = text;
        }
        end = stpcpy(end, next.glyph);
    }
    pen_write(&pen, style, text);
}

/* Draws these cells, which must be visible, and the lines on all four sides of them. */
static void draw_block(const DrawKey *key, const Paths *paths, Rect cells) {
    int wide = CELL_SIZES[key->zoom].columns, tall = CELL_SIZES[key->zoom].rows;
    Rect rows = {
        key->area.x + (cells.x - key->visible.x) * wide,
        key->area.y + (cells.y - key->visible.y) * tall,
        cells.width * wide + 1,
        cells.height * tall + 1,
    };
    for (uint32_t x = (uint32_t)cells.x, y = (uint32_t)cells.y; rows.height > 0; y++) {
        if (key->zoom == ZOOM_COMPACT) {
            draw_compact_row(pen_next_row(&rows), paths, x, y - 1, (int)y > key->visible.y);
        } else {
            draw_edges(pen_next_row(&rows), paths, x, y);
            draw_cells(pen_next_row(&rows), paths, x, y);
        }
    }
}

static bool differs(const Paths *paths, Cell first, size_t count) {
    return memcmp(drawn.walls + first, paths->maze->walls + first, count) != 0 ||
           memcmp(drawn.trail + first, paths->trail + first, count) != 0 ||
           (paths->shortest && memcmp(drawn.shortest + first, paths->shortest + first, count) != 0);
}

/* A changed cell just out of view shares a wall with a visible one, so that one is redrawn. */
static void draw_changes(const DrawKey *key, const Paths *paths) {
    Rect visible = key->visible;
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
    Rect visible = {camera.x, camera.y, layout->cells_across, layout->cells_down};
    DrawKey key = {layout->maze, visible,    layout->zoom,      maze->width,
                   maze->height, maze->exit, paths->trail_attr, paths->shortest != NULL};
    if (canvas_open_background(memcmp(&key, &drawn.key, sizeof key) == 0))
        draw_changes(&key, paths);
    else
        draw_block(&key, paths, key.visible);
    canvas_close_background();
    remember(&key, paths);
    if (layout->zoom == ZOOM_COMPACT)
        maze_view_mark(layout, camera, maze, maze->exit, attr(STYLE_EXIT),
                       formatted(" %s ", exit_glyph()).text);
}

static void pen_legend(Pen *pen, Glyph mark, const char *meaning) {
    pen_mark(pen, mark);
    pen_printf(pen, attr(STYLE_FAINT), " %s", meaning);
    pen_skip(pen, 2);
}

void maze_view_draw_legend(Rect *panel, const Race *race) {
    bool is_narrow = panel->width < PANEL_USUAL - 1;
    Rect area = rect_cut_bottom(panel, 2 + is_narrow);
    Pen pen = pen_next_row(&area);
    if (race->you == NO_RACER) {
        pen_legend(&pen, route_mark(false, true), "shortest route");
        return;
    }
    pen_legend(&pen, route_mark(true, true), is_narrow ? "shortest way" : "on the shortest way");
    pen = pen_next_row(&area);
    pen_legend(&pen, route_mark(true, false), "detour");
    if (is_narrow)
        pen = pen_next_row(&area);
    pen_legend(&pen, route_mark(false, true), "not taken");
}

/* Racers who have finished or dropped out are hidden, since they would only cover the maze. */
static bool is_shown(const Race *race, const Cell *cells, uint32_t racer) {
    return cells[racer] != NO_CELL &&
           (racer == race->you || race->standings[racer].status == RACER_RACING);
}

bool maze_view_has_racer(const Race *race, const Cell *cells, Cell cell) {
    for (uint32_t racer = 0; racer < race->racer_count; racer++)
        if (cells[racer] == cell && is_shown(race, cells, racer))
            return true;
    return false;
}

/* Rivals who share a large cell stand side by side. Our own racer is drawn over them all. A compact
 * cell has no room for brackets, so there only our own letter has a background. */
static void draw_racers(const MazeLayout *layout, Camera camera, const Race *race,
                        const Cell *cells) {
    for (uint32_t racer = 0; racer < race->racer_count; racer++) {
        if (racer == race->you || !is_shown(race, cells, racer))
            continue;
        const Badge *badge = race_badge(race, racer);
        if (layout->zoom == ZOOM_COMPACT) {
            maze_view_mark(layout, camera, &race->maze, cells[racer], attr_of_rival(badge->colour),
                           formatted(" %s ", badge->letter).text);
            continue;
        }
        int before = 0, sharing = 0;
        for (uint32_t other = 0; other < race->racer_count; other++) {
            bool shares = is_shown(race, cells, other) && cells[other] == cells[racer];
            sharing += shares;
            before += shares && other < racer;
        }
        Pen pen = maze_view_pen_in_cell(layout, camera, &race->maze, cells[racer]);
        pen_skip(&pen, before);
        if (sharing == 1)
            pen_chip(&pen, badge, false);
        else
            pen_column(&pen, attr_of_racer(badge->colour, false), pen.width, badge->letter);
    }
    if (race->you != NO_RACER) {
        const Badge *badge = race_badge(race, race->you);
        maze_view_mark(layout, camera, &race->maze, cells[race->you],
                       attr_of_racer(badge->colour, true), formatted("[%1s]", badge->letter).text);
    }
}

void maze_view_draw(const MazeLayout *layout, Camera camera, const Race *race, const Cell *cells,
                    const uint8_t *shortest) {
    uint32_t colour = race->you == NO_RACER ? 0 : race_badge(race, race->you)->colour;
    maze_view_draw_paths(layout, camera,
                         &(Paths){&race->maze, race->trail, attr_of_trail(colour), shortest});
    draw_racers(layout, camera, race, cells);
}
