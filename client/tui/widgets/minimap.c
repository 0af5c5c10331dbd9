#include "client/tui/widgets/maze_view.h"

#include "base/text.h"
#include "game/settings.h"
#include "render/walls.h"

enum {
    MOST_ROWS = 8,
    LEAST_ROWS = 2,
    LEAST_COLUMNS = 8,
    ROWS_FOR_THE_REST = 9,
    LEAST_AREA_ROWS = 7,
    ROWS_BESIDE_WALLS = 4,
};

typedef struct {
    Rect area;
    const Maze *maze;
    const Cell *cells; /* of the racers */
    bool has_walls;
} Minimap;

static Pen pen_at_cell(const Minimap *map, Cell cell) {
    if (map->has_walls)
        return (Pen){map->area.x + (int)maze_x(map->maze, cell),
                     map->area.y + (int)maze_y(map->maze, cell) / 2, 1};
    return (Pen){
        map->area.x + (int)maze_x(map->maze, cell) * map->area.width / (int)map->maze->width,
        map->area.y + (int)maze_y(map->maze, cell) * map->area.height / (int)map->maze->height,
        1,
    };
}

/* A Braille character has two dots by four, which hold the north and west walls of two cells. */
static uint32_t braille_at(const Maze *maze, uint32_t x, uint32_t y) {
    static const struct {
        uint8_t corner, north, west;
    } DOTS[] = {{0x01, 0x08, 0x02}, {0x04, 0x20, 0x40}};
    uint32_t character = 0x2800;
    for (uint32_t i = 0; i < COUNT_OF(DOTS) && y + i <= maze->height; i++) {
        Sides walls = walls_at_point(maze, x, y + i);
        character |= (walls ? DOTS[i].corner : 0U) | (walls & EAST ? DOTS[i].north : 0U) |
                     (walls & SOUTH ? DOTS[i].west : 0U);
    }
    return character;
}

/* Draws the walls from the pen up to the screen's column `end`. */
static void pen_walls(Pen *pen, const Minimap *map, int end, Style style) {
    char text[4 * (ROOM_MAX_SIDE + 1)];
    size_t length = 0;
    for (int x = pen->x; x < end; x++)
        length += text_encode(braille_at(map->maze, (uint32_t)(x - map->area.x),
                                         2 * (uint32_t)(pen->y - map->area.y)),
                              text + length);
    text[length] = '\0';
    pen_write(pen, attr(style), text);
}

static void draw_trail(const Minimap *map, const Race *race) {
    Pen last = {0};
    for (Cell cell = 0; cell < maze_cells(map->maze); cell++) {
        Pen pen = race->trail[cell] ? pen_at_cell(map, cell) : last;
        if (pen.x != last.x || pen.y != last.y) {
            last = pen;
            pen_write(&pen, attr(STYLE_FAINT), glyph("·", "."));
        }
    }
}

/* The part that is in view has bold walls, or else is shaded. */
static void draw_ground(const Minimap *map, const MazeLayout *layout, Camera camera) {
    Cell first = maze_cell(map->maze, (uint32_t)camera.x, (uint32_t)camera.y);
    Cell last = first + maze_cell(map->maze, (uint32_t)layout->cells_across - 1,
                                  (uint32_t)layout->cells_down - 1);
    Pen from = pen_at_cell(map, first), to = pen_at_cell(map, last);
    for (Rect rows = map->area; rows.height > 0;) {
        Pen pen = pen_next_row(&rows);
        bool in_view = pen.y >= from.y && pen.y <= to.y;
        if (map->has_walls) {
            pen_walls(&pen, map, from.x, STYLE_FAINT);
            pen_walls(&pen, map, to.x + 2, in_view ? STYLE_ACCENT : STYLE_FAINT);
            pen_walls(&pen, map, pen.x + pen.width, STYLE_FAINT);
        } else if (in_view) {
            pen_repeat(&(Pen){from.x, pen.y, pen.width}, attr(STYLE_WALL), glyph("▒", "#"),
                       to.x - from.x + 1);
        }
    }
}

static void draw_racer(const Minimap *map, const Race *race, uint32_t racer) {
    if (map->cells[racer] == NO_CELL)
        return;
    const Badge *badge = race_badge(race, racer);
    Pen pen = pen_at_cell(map, map->cells[racer]);
    pen_write(&pen, attr_of_racer(badge->colour, racer == race->you), badge->letter);
}

static Rect size_without_walls(const Maze *maze, Rect area) {
    int most_rows = clamp_int(area.height - ROWS_FOR_THE_REST, LEAST_ROWS, MOST_ROWS);
    /* A character is twice as tall as it is wide. */
    int columns = clamp_int(most_rows * 2 * (int)maze->width / (int)maze->height, LEAST_COLUMNS,
                            area.width - MINIMAP_FRAME_COLUMNS);
    int rows = clamp_int(columns * (int)maze->height / (int)maze->width / 2, LEAST_ROWS, most_rows);
    return (Rect){.width = columns + MINIMAP_FRAME_COLUMNS, .height = rows + MINIMAP_FRAME_ROWS};
}

void minimap_draw(Rect *area, const MazeLayout *layout, Camera camera, const Race *race,
                  const Cell *cells, const Pin *pin) {
    const Maze *maze = &race->maze;
    if (area->height < LEAST_AREA_ROWS)
        return;
    Rect size = minimap_size_with_walls(maze);
    bool has_walls = style_is_unicode() && size.width <= area->width &&
                     size.height + ROWS_BESIDE_WALLS <= area->height;
    if (!has_walls)
        size = size_without_walls(maze, *area);
    Rect frame = rect_centred(rect_cut_bottom(area, size.height), size.width, size.height);
    Minimap map = {draw_box(frame, "Map", false), maze, cells, has_walls};

    if (!has_walls)
        draw_trail(&map, race);
    draw_ground(&map, layout, camera);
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
