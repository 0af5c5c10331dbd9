/* A maze as an SVG that prints on A4 or Letter. One unit is one cell. Each row has elements of its
 * own, since XML readers refuse an attribute that is megabytes long. */
#include <string.h>

#include "base/memory.h"
#include "maze/id.h"
#include "render/render.h"
#include "render/sheet.h"
#include "render/walls.h"

enum { HEAT_BANDS = 48, STEPS_PER_PATH = 2000 };

/* These are in millimetres. */
static const double PAGE_SHORT = 190, PAGE_LONG = 255, MARGIN = 4, CAPTION = 7, LARGEST_CELL = 14;
static const double LETTER_HEIGHT = 3, LETTER_WIDTH = 1.85;

static const char *const QUEST_LEGEND[] = {
    "Lead the explorer from the entrance to the star.",
    "A square bar is a door: it needs the key of its colour.",
    "A round bar is a gate, and shows the word that opens it.",
    "A monster is in each pink room on the beats written there.",
    "Each step or wait is one beat, and after 6 comes 1.",
};
static const double LEGEND_LINE = 4.5, LEGEND_WIDTH = 110;

static double smaller(double a, double b) {
    return a < b ? a : b;
}

static void write_head(const Picture *picture, Buffer *out) {
    const Maze *maze = picture->maze;
    MazeId id = maze_id_of(picture->spec);
    size_t legend_lines = picture->quest ? COUNT_OF(QUEST_LEGEND) : 0;
    double caption = CAPTION + LEGEND_LINE * (double)legend_lines;
    bool landscape = maze->width > maze->height;
    double room_across = (landscape ? PAGE_LONG : PAGE_SHORT) - 2 * MARGIN;
    double room_down = (landscape ? PAGE_SHORT : PAGE_LONG) - 2 * MARGIN - caption;
    double cell =
        smaller(LARGEST_CELL, smaller(room_across / maze->width, room_down / maze->height));

    double across = cell * maze->width,
           caption_width = picture->quest ? LEGEND_WIDTH : LETTER_WIDTH * (double)strlen(id.text);
    double width = 2 * MARGIN + (across > caption_width ? across : caption_width);
    double height = 2 * MARGIN + caption + cell * maze->height;
    buffer_printf(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.1fmm\" height=\"%.1fmm\" "
                  "viewBox=\"0 0 %.1f %.1f\">\n<title>Maze %s</title>\n"
                  "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
                  width, height, width, height, id.text);
    buffer_printf(out,
                  "<text x=\"%.1f\" y=\"%.1f\" font-family=\"monospace\" font-size=\"%.1f\" "
                  "text-anchor=\"middle\" fill=\"#555\">%s</text>\n",
                  width / 2, height - MARGIN, LETTER_HEIGHT, id.text);
    for (size_t line = 0; line < legend_lines; line++)
        buffer_printf(out,
                      "<text x=\"%.1f\" y=\"%.1f\" font-family=\"sans-serif\" font-size=\"%.1f\" "
                      "text-anchor=\"middle\">%s</text>\n",
                      width / 2, height - MARGIN - LEGEND_LINE * (double)(legend_lines - line),
                      LETTER_HEIGHT, QUEST_LEGEND[line]);
    buffer_printf(out, "<g transform=\"translate(%.2f %.2f) scale(%.6f)\">\n", (width - across) / 2,
                  MARGIN, cell);
}

/* From cream through orange to violet, darkening all the way so that it also prints in grey. */
static uint32_t heat_colour(uint32_t band) {
    static const uint8_t STOPS[][3] = {
        {255, 250, 220}, {253, 205, 110}, {240, 120, 100}, {150, 95, 200}};
    uint32_t along = band * (COUNT_OF(STOPS) - 1), stop = along / HEAT_BANDS, colour = 0;
    uint32_t part = along % HEAT_BANDS;
    for (int channel = 0; channel < 3; channel++)
        colour = colour << 8 |
                 (STOPS[stop][channel] * (HEAT_BANDS - part) + STOPS[stop + 1][channel] * part) /
                     HEAT_BANDS;
    return colour;
}

static bool write_heat(const Picture *picture, Sink *sink) {
    const Maze *maze = picture->maze;
    uint32_t farthest = picture_farthest(picture);
    buffer_add_text(&sink->buffer, "<g id=\"heat\" shape-rendering=\"crispEdges\">\n");
    for (uint32_t y = 0; y < maze->height; y++) {
        const uint32_t *row = picture->distances + maze_cell(maze, 0, y);
        for (uint32_t x = 0, end; x < maze->width; x = end) {
            uint32_t band = heat_band(row[x], farthest, HEAT_BANDS);
            for (end = x + 1;
                 end < maze->width && heat_band(row[end], farthest, HEAT_BANDS) == band;)
                end++;
            buffer_printf(&sink->buffer,
                          "<rect x=\"%u\" y=\"%u\" width=\"%u\" height=\"1\" fill=\"#%06x\"/>\n", x,
                          y, end - x, heat_colour(band));
        }
        if (!sink_row_done(sink, y, maze->height))
            return false;
    }
    buffer_add_text(&sink->buffer, "</g>\n");
    return true;
}

static void write_line(Sink *sink, uint32_t x, uint32_t y, const char *command, uint32_t length) {
    buffer_append(&sink->buffer, "M", 1);
    sink_number(sink, x);
    buffer_append(&sink->buffer, " ", 1);
    sink_number(sink, y);
    buffer_append(&sink->buffer, command, 1);
    sink_number(sink, length);
}

/* Walls in a straight line become one stroke, written on the row where it ends. */
static bool write_walls(const Maze *maze, Sink *sink) {
    uint32_t *down = mem_array((size_t)maze->width + 1, sizeof *down);
    bool written = true;
    buffer_add_text(&sink->buffer, "<g id=\"walls\" fill=\"none\" stroke=\"#111\" "
                                   "stroke-width=\"0.12\" stroke-linecap=\"square\">\n");
    for (uint32_t y = 0; y <= maze->height && written; y++) {
        buffer_add_text(&sink->buffer, "<path d=\"");
        for (uint32_t x = 0, across = 0; x <= maze->width; x++) {
            bool east = wall_runs_east(maze, x, y), south = wall_runs_south(maze, x, y);
            if (across && !east)
                write_line(sink, x - across, y, "h", across);
            if (down[x] && !south)
                write_line(sink, x, y - down[x], "v", down[x]);
            across = east ? across + 1 : 0;
            down[x] = south ? down[x] + 1 : 0;
        }
        buffer_add_text(&sink->buffer, "\"/>\n");
        written = sink_row_done(sink, y, maze->height);
    }
    buffer_add_text(&sink->buffer, "</g>\n");
    free(down);
    return written;
}

static bool write_route(const Picture *picture, Sink *sink) {
    static const char *const STROKES[] = {
        [NORTH] = "v-1", [SOUTH] = "v1", [EAST] = "h1", [WEST] = "h-1"};
    const Maze *maze = picture->maze;
    /* The paler ink lets a landmark's name be read. */
    buffer_printf(&sink->buffer,
                  "<g id=\"solution\" fill=\"none\" stroke=\"%s\" stroke-width=\"0.24\" "
                  "stroke-linecap=\"round\" stroke-linejoin=\"round\">\n",
                  picture_is_of_ruins(picture) ? "#a9c8f5" : "#1565d8");
    Direction way = NOWHERE;
    for (Cell cell = picture->from; cell != picture->to;) {
        buffer_printf(&sink->buffer, "<path d=\"M%u.5 %u.5", maze_x(maze, cell),
                      maze_y(maze, cell));
        for (int steps = 0; steps < STEPS_PER_PATH && cell != picture->to; steps++) {
            way = route_onward(picture->route, cell, way);
            cell = maze_neighbour(maze, cell, way);
            buffer_add_text(&sink->buffer, STROKES[way]);
        }
        buffer_add_text(&sink->buffer, "\"/>\n");
        if (!sink_row_done(sink, 0, 0))
            return false;
    }
    buffer_add_text(&sink->buffer, "</g>\n");
    return true;
}

/* A disc and a star, which differ in black and white too. */
static void write_ends(const Picture *picture, Buffer *out) {
    const Maze *maze = picture->maze;
    if (picture->quest)
        svg_write_quest(picture->quest, maze, out);
    if (picture_is_of_ruins(picture) && picture->from != NO_CELL)
        buffer_printf(out,
                      "<circle id=\"start\" cx=\"%u.5\" cy=\"%u.5\" r=\"0.4\" fill=\"none\" "
                      "stroke=\"#1565d8\" stroke-width=\"0.06\"/>\n",
                      maze_x(maze, picture->from), maze_y(maze, picture->from));
    else if (!picture->quest)
        buffer_printf(out,
                      "<circle id=\"start\" cx=\"%u.5\" cy=\"%u.5\" r=\"0.3\" fill=\"#1565d8\"/>\n",
                      maze_x(maze, picture->from), maze_y(maze, picture->from));
    buffer_printf(
        out,
        "<path id=\"exit\" fill=\"#0a7d32\" d=\"M%u.5 %u.12l.1.28h.3l-.24.19.09.29-.25-.17"
        "-.25.17.09-.29-.24-.19h.3z\"/>\n",
        maze_x(maze, picture->to), maze_y(maze, picture->to));
}

bool render_svg(const Picture *picture, Sink *sink) {
    (picture_is_of_ruins(picture) ? sheet_open_svg : write_head)(picture, &sink->buffer);
    if ((picture->distances && !write_heat(picture, sink)) || !write_walls(picture->maze, sink) ||
        (picture->route && !write_route(picture, sink)))
        return false;
    write_ends(picture, &sink->buffer);
    buffer_add_text(&sink->buffer, "</g>\n</svg>\n");
    return true;
}
