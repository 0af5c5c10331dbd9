#include "client/tui/widgets/maze_view.h"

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

/* Those who have finished or dropped out would only hide the exit or the way. */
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
