/* A maze in characters, with its ID below. S and E mark the ends. */
#include "base/text.h"
#include "maze/id.h"
#include "render/render.h"
#include "render/sheet.h"
#include "render/symbols.h"
#include "render/walls.h"

enum { HEAT_BANDS = 10 };

/* These are pale enough to show black digits. */
static const uint8_t HEAT_COLOURS[HEAT_BANDS] = {230, 229, 228, 227, 221, 215, 209, 203, 205, 170};

typedef struct {
    const Picture *picture;
    LineStyle style;
    uint32_t farthest;
    Buffer *out;
} Writer;

static const char *route_mark(const Writer *writer, Cell cell, Sides sides) {
    const uint8_t *route = writer->picture->route;
    if (!route || !(route[cell] & sides))
        return " ";
    return writer->style == LINES_BOX ? "•" : "*";
}

static MapSymbol passage_mark(const Writer *writer, Cell cell, Direction side) {
    const Picture *picture = writer->picture;
    Colour barrier = picture->quest ? quest_barrier(picture->quest, cell, side) : NO_BARRIER;
    if (barrier != NO_BARRIER)
        return symbol_of_barrier(barrier, quest_first_place(picture->maze).open);
    MapSymbol mark =
        picture->quest ? symbol_of_obstacle(&picture->quest->sites[cell], side) : (MapSymbol){""};
    if (!mark.text[0])
        text_copy(mark.text, sizeof mark.text, route_mark(writer, cell, side));
    return mark;
}

static void write_between_spaces(Buffer *out, const char *mark) {
    buffer_append(out, " ", 1);
    buffer_add_text(out, mark);
    buffer_append(out, " ", 1);
}

static void write_edges(const Writer *writer, uint32_t y) {
    const Maze *maze = writer->picture->maze;
    const char *wall = writer->style == LINES_BOX ? "───" : "---";
    for (uint32_t x = 0; x <= maze->width; x++) {
        Sides corner = walls_at_point(maze, x, y);
        buffer_add_text(writer->out,
                        writer->style == LINES_BOX ? wall_glyph(corner, LINES_BOX) : "+");
        if (corner & EAST)
            buffer_add_text(writer->out, wall);
        else if (x < maze->width)
            write_between_spaces(writer->out,
                                 passage_mark(writer, maze_cell(maze, x, y), NORTH).text);
    }
    buffer_append(writer->out, "\n", 1);
}

/* Only the solution of the ruins has a start, and it is shown in place of its landmark. */
static MapSymbol site_mark(const Picture *picture, Cell cell) {
    if (!picture->quest || (picture->quest->level && cell == picture->from))
        return (MapSymbol){""};
    const Site *site = &picture->quest->sites[cell];
    return picture->quest->level && site->monster ? symbol_of_beats(site) : symbol_of_site(site, 0);
}

static void write_cell(const Writer *writer, Cell cell) {
    const Picture *picture = writer->picture;
    const char *mark = route_mark(writer, cell, ALL_SIDES);
    char digit[2] = "";
    bool tinted = picture->distances && picture->coloured;
    if (picture->distances) {
        uint32_t band = heat_band(picture->distances[cell], writer->farthest, HEAT_BANDS);
        digit[0] = (char)('0' + band);
        mark = *mark == ' ' ? digit : mark;
        if (tinted)
            buffer_printf(writer->out, "\x1b[30;48;5;%um", HEAT_COLOURS[band]);
    }
    if (cell == picture->from || cell == picture->to)
        mark = cell == picture->from ? "S" : "E";
    MapSymbol feature = site_mark(picture, cell);
    if (feature.text[0])
        buffer_add_text(writer->out, feature.text);
    else
        write_between_spaces(writer->out, mark);
    if (tinted)
        buffer_add_text(writer->out, "\x1b[m");
}

static void write_cells(const Writer *writer, uint32_t y) {
    const Maze *maze = writer->picture->maze;
    const char *wall = wall_glyph(NORTH | SOUTH, writer->style);
    for (uint32_t x = 0; x < maze->width; x++) {
        Cell cell = maze_cell(maze, x, y);
        buffer_add_text(writer->out,
                        maze->walls[cell] & WEST ? wall : passage_mark(writer, cell, WEST).text);
        write_cell(writer, cell);
    }
    buffer_printf(writer->out, "%s\n", wall);
}

static bool write_maze(const Picture *picture, Sink *sink, LineStyle style) {
    const Maze *maze = picture->maze;
    Writer writer = {picture, style, picture_farthest(picture), &sink->buffer};
    for (uint32_t y = 0; y < maze->height; y++) {
        write_edges(&writer, y);
        write_cells(&writer, y);
        if (!sink_row_done(sink, y, maze->height))
            return false;
    }
    write_edges(&writer, maze->height);
    buffer_printf(writer.out, "%s\n", maze_id_of(picture->spec).text);
    if (picture->distances)
        buffer_printf(writer.out, "Digits are the distance from S, in tenths of %u steps.\n",
                      writer.farthest);
    if (picture->quest)
        symbols_write_legend(picture->quest, writer.out);
    if (picture_is_of_ruins(picture))
        sheet_write_text(picture, writer.out);
    if (picture->stats)
        render_stats(picture->stats, writer.out);
    return true;
}

bool render_text(const Picture *picture, Sink *sink) {
    return write_maze(picture, sink, LINES_BOX);
}

bool render_ascii(const Picture *picture, Sink *sink) {
    return write_maze(picture, sink, LINES_ASCII);
}
