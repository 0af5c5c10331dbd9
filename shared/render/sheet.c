#include "render/sheet.h"

#include "game/coop.h"
#include "game/ruins/ruins.h"
#include "maze/id.h"

enum { MOST_NOTES = LEVEL_COUNT + 2, COLUMNS = RUNE_MOST_COPIES + 1 };

/* These are in millimetres. The page fits both A4 and Letter. */
enum { PAGE_WIDTH = 190, MARGIN = 5, LINE = 5, ROW = 7, COLUMN = 26 };
enum { MAP_TOP = 20, MAP_HEIGHT = 125, LARGEST_CELL = 22 };

static const char *const TABLE_TITLE = "The stone to press, by the runes on the door:";

static const RuinsLevel *level_of(const Picture *picture) {
    return &RUINS_LEVELS[picture->quest->level - 1];
}

static void write_title(const Picture *picture, Buffer *out) {
    buffer_printf(out, "The ruins, level %u: %s", picture->quest->level, level_of(picture)->title);
}

/* Players on paper may begin at any level, so the sheet has the earlier briefings too. */
static size_t list_notes(const Picture *picture, const char *notes[MOST_NOTES]) {
    size_t count = 0;
    notes[count++] =
        picture->maze->start == NO_CELL
            ? "Lead the explorer to the treasure, and keep this sheet to yourself."
            : "This is the solution. It shows the start, and all that the old map leaves out.";
    for (uint32_t i = 0; i < picture->quest->level; i++)
        notes[count++] = RUINS_LEVELS[i].briefings[NAVIGATOR];
    if (level_of(picture)->patrols)
        notes[count++] =
            "Ask what the chime strikes. Each step or wait is one beat, and after 6 comes 1.";
    return count;
}

/* The first row and the first column are headings. */
static const char *table_word(const RuneTable *table, uint32_t row, uint32_t column) {
    static const char *const HEADINGS[COLUMNS] = {"rune", "one", "two", "three"};
    if (row == 0)
        return HEADINGS[column];
    return column ? COLOUR_NAMES[table->answers[row - 1][column - 1]]
                  : RUNE_NAMES[table->runes[row - 1]];
}

void sheet_write_text(const Picture *picture, Buffer *out) {
    const char *notes[MOST_NOTES];
    buffer_add_text(out, "\n");
    write_title(picture, out);
    buffer_add_text(out, "\nNorth is up.\n");
    for (size_t i = 0, count = list_notes(picture, notes); i < count; i++)
        buffer_printf(out, "%s\n", notes[i]);
    if (!level_of(picture)->seals)
        return;
    buffer_printf(out, "\n%s\n", TABLE_TITLE);
    for (uint32_t row = 0; row <= RUNE_ROWS; row++)
        for (uint32_t column = 0; column < COLUMNS; column++)
            buffer_printf(out, column + 1 < COLUMNS ? "  %-7s" : "  %s\n",
                          table_word(&picture->quest->table, row, column));
}

/* Returns where the next line goes. */
static double write_line(Buffer *out, double y, const char *text) {
    buffer_printf(out, "<text x=\"%d\" y=\"%.1f\">%s</text>\n", MARGIN, y, text);
    return y + LINE;
}

static double write_table(const RuneTable *table, double y, Buffer *out) {
    double top = write_line(out, y + LINE / 2.0, TABLE_TITLE) - LINE / 2.0;
    buffer_add_text(out, "<g id=\"runes\" text-anchor=\"middle\" font-size=\"4\">\n");
    for (uint32_t row = 0; row <= RUNE_ROWS; row++) {
        for (uint32_t column = 0; column < COLUMNS; column++) {
            bool is_heading = !row || !column;
            buffer_printf(out,
                          "<g transform=\"translate(%u %.1f)\"><rect width=\"%d\" height=\"%d\" "
                          "fill=\"%s\" stroke=\"#111\" stroke-width=\".2\"/><text x=\"%d\" y=\"5\" "
                          "font-weight=\"%s\">%s</text></g>\n",
                          MARGIN + column * COLUMN, top + row * ROW, COLUMN, ROW,
                          is_heading ? "#eee" : "none", COLUMN / 2, is_heading ? "bold" : "normal",
                          table_word(table, row, column));
        }
    }
    buffer_add_text(out, "</g>\n");
    return top + (RUNE_ROWS + 1) * ROW + LINE;
}

static double write_below_map(const Picture *picture, double y, Buffer *out) {
    y = write_line(out, y, "North is up. The star is the treasure, and a word is a landmark.");
    if (level_of(picture)->seals)
        y = write_line(out, y, "Each door is sealed, and opens only to the right stone.");
    if (level_of(picture)->patrols)
        y = write_line(out, y, "A guard is in each shaded room on the beats written there.");
    y += LINE / 2.0;
    const char *notes[MOST_NOTES];
    for (size_t i = 0, count = list_notes(picture, notes); i < count; i++)
        y = write_line(out, y, notes[i]);
    return level_of(picture)->seals ? write_table(&picture->quest->table, y, out) : y;
}

/* Faint lines help to count the rooms along a corridor. */
static void write_grid(const Maze *maze, Buffer *out) {
    buffer_add_text(out, "<path stroke=\"#bbb\" stroke-width=\".012\" d=\"");
    for (uint32_t x = 1; x < maze->width; x++)
        buffer_printf(out, "M%u 0v%u", x, maze->height);
    for (uint32_t y = 1; y < maze->height; y++)
        buffer_printf(out, "M0 %uh%u", y, maze->width);
    buffer_add_text(out, "\"/>\n");
}

void sheet_open_svg(const Picture *picture, Buffer *out) {
    const Maze *maze = picture->maze;
    MazeId id = maze_id_of(picture->spec);
    double across = (PAGE_WIDTH - 2.0 * MARGIN) / maze->width;
    double down = (double)MAP_HEIGHT / maze->height, cell = across < down ? across : down;
    cell = cell < LARGEST_CELL ? cell : LARGEST_CELL;

    Buffer words = {0};
    double height = write_below_map(picture, MAP_TOP + cell * maze->height + 2 * LINE, &words);
    buffer_printf(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%dmm\" height=\"%.1fmm\" "
                  "viewBox=\"0 0 %d %.1f\" font-family=\"sans-serif\" font-size=\"3.6\">\n"
                  "<title>Maze %s</title>\n<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n"
                  "<text x=\"%d\" y=\"9\" font-size=\"6\" font-weight=\"bold\">",
                  PAGE_WIDTH, height, PAGE_WIDTH, height, id.text, MARGIN);
    write_title(picture, out);
    buffer_printf(out,
                  "</text>\n<text x=\"%d\" y=\"14.5\" font-family=\"monospace\" font-size=\"3\" "
                  "fill=\"#555\">%s</text>\n%s<g transform=\"translate(%d %d) scale(%.6f)\">\n",
                  MARGIN, id.text, buffer_text(&words), MARGIN, MAP_TOP, cell);
    write_grid(maze, out);
    buffer_free(&words);
}
