#include "client/tui/widgets/maze_view.h"

enum {
    MOST_ROWS = 8,
    LEAST_ROWS = 2,
    LEAST_COLUMNS = 8,
    ROWS_FOR_THE_REST = 9,
    LEAST_AREA_ROWS = 7
};

typedef struct {
    Rect area;
    const Maze *maze;
    const Cell *cells; /* of the racers */
} Minimap;

static Pen pen_at_cell(const Minimap *map, Cell cell) {
    return (Pen){
        map->area.x + (int)maze_x(map->maze, cell) * map->area.width / (int)map->maze->width,
        map->area.y + (int)maze_y(map->maze, cell) * map->area.height / (int)map->maze->height,
        1,
    };
}

static void draw_window(const Minimap *map, const MazeLayout *layout, Camera camera) {
    Cell first = maze_cell(map->maze, (uint32_t)camera.x, (uint32_t)camera.y);
    Cell last = first + maze_cell(map->maze, (uint32_t)layout->cells_across - 1,
                                  (uint32_t)layout->cells_down - 1);
    Pen from = pen_at_cell(map, first), to = pen_at_cell(map, last);
    for (int y = from.y; y <= to.y; y++) {
        Pen pen = {from.x, y, to.x - from.x + 1};
        pen_repeat(&pen, attr(STYLE_WALL), glyph("▒", "#"), pen.width);
    }
}

static void draw_racer(const Minimap *map, const Race *race, uint32_t racer) {
    if (map->cells[racer] == NO_CELL)
        return;
    const Badge *badge = race_badge(race, racer);
    Pen pen = pen_at_cell(map, map->cells[racer]);
    pen_write(&pen, attr_of_racer(badge->colour, racer == race->you), badge->letter);
}

void minimap_draw(Rect *area, const MazeLayout *layout, Camera camera, const Race *race,
                  const Cell *cells, const Pin *pin) {
    const Maze *maze = &race->maze;
    if (area->height < LEAST_AREA_ROWS)
        return;
    int most_rows = clamp_int(area->height - ROWS_FOR_THE_REST, LEAST_ROWS, MOST_ROWS);
    /* A character is twice as tall as it is wide. */
    int columns = clamp_int(most_rows * 2 * (int)maze->width / (int)maze->height, LEAST_COLUMNS,
                            area->width - 4);
    int rows = clamp_int(columns * (int)maze->height / (int)maze->width / 2, LEAST_ROWS, most_rows);
    Rect frame = rect_centred(rect_cut_bottom(area, rows + 2), columns + 4, rows + 2);
    Minimap map = {draw_box(frame, "Map", false), maze, cells};

    Pen last = {0};
    for (Cell cell = 0; cell < maze_cells(maze); cell++) {
        Pen pen = race->trail[cell] ? pen_at_cell(&map, cell) : last;
        if (pen.x != last.x || pen.y != last.y) {
            last = pen;
            pen_write(&pen, attr(STYLE_FAINT), glyph("·", "."));
        }
    }
    draw_window(&map, layout, camera);
    for (uint32_t racer = 0; racer < race->racer_count; racer++)
        if (race->standings[racer].status == RACER_RACING)
            draw_racer(&map, race, racer);
    if (pin) {
        Pen pen = pen_at_cell(&map, pin->cell);
        pen_write(&pen, pin->attr, pin->letter);
    }
    Pen exit = pen_at_cell(&map, maze->exit);
    pen_write(&exit, attr(STYLE_EXIT), exit_glyph());
    if (race->you != NO_RACER)
        draw_racer(&map, race, race->you);
}
