/* A quest on the printed map. Everything is named in words, so it prints in black and white. */
#include <string.h>

#include "render/render.h"

static const char *const INKS[COLOUR_COUNT] = {"#d21f1f", "#1450d2", "#0a7d32",
                                               "#6b7280", "#b86e00", "#8528c8"};
static const char *const UNMAPPED_INK = "#8a4b12";

typedef struct {
    double x, y;
} Point;

static Point centre_of(const Maze *maze, Cell cell) {
    return (Point){maze_x(maze, cell) + 0.5, maze_y(maze, cell) + 0.5};
}

/* The label is scaled, since browsers round tiny font sizes. A long word shrinks to fit a cell. */
static void write_label(Buffer *out, Point at, const char *ink, const char *text) {
    double size = strlen(text) > 5 ? 1.3 / (double)strlen(text) : 0.24;
    buffer_printf(out,
                  "<text transform=\"translate(%.2f %.2f) scale(%.4f)\" y=\"3.5\" fill=\"%s\">%s"
                  "</text>\n",
                  at.x, at.y, size / 10, ink, text);
}

static void write_barrier(Buffer *out, const Maze *maze, const Feature *barrier) {
    Point a = centre_of(maze, barrier->cell);
    Point b = centre_of(maze, maze_neighbour(maze, barrier->cell, barrier->side));
    bool upright = barrier->side & (EAST | WEST), is_gate = barrier->kind == FEATURE_GATE;
    bool is_hollow = is_gate || barrier->kind == FEATURE_HOLE || barrier->kind == FEATURE_SEAL;
    const char *ink = barrier->kind < FEATURE_SEAL    ? INKS[barrier->which]
                      : barrier->kind == FEATURE_SEAL ? "#111"
                                                      : UNMAPPED_INK;
    buffer_printf(out,
                  "<g class=\"%s\" transform=\"translate(%.1f %.1f) rotate(%d)\"><rect x=\"-.44\" "
                  "y=\"-.15\" width=\".88\" height=\".3\" rx=\"%s\" fill=\"%s\" stroke=\"%s\" "
                  "stroke-width=\".04\"/>",
                  FEATURE_KIND_NAMES[barrier->kind], (a.x + b.x) / 2, (a.y + b.y) / 2,
                  upright ? -90 : 0, is_hollow ? ".15" : "0", is_hollow ? "#fff" : ink, ink);
    write_label(out, (Point){0, 0}, is_hollow ? ink : "#fff",
                is_gate                         ? GATE_WORD_NAMES[barrier->word]
                : barrier->kind == FEATURE_SEAL ? "door"
                                                : feature_name(barrier));
    buffer_add_text(out, "</g>\n");
}

/* Each cell of a patrol is drawn once, on the first of its beats. */
static void write_patrol_cell(Buffer *out, const Quest *quest, Point at, const Feature *monster) {
    unsigned beats = quest->sites[monster->cell].beats;
    if (beats & ((1U << monster->beat) - 1))
        return;
    Buffer text = {0};
    for (uint32_t beat = 0; beat < BEATS; beat++)
        if (beats >> beat & 1)
            buffer_printf(&text, "%s%u", text.length ? ", " : "", beat + 1);
    buffer_printf(out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\".4\" fill=\"#fde0dc\"/>\n", at.x, at.y);
    write_label(out, (Point){at.x, at.y - 0.13}, "#8c1d12", feature_name(monster));
    write_label(out, (Point){at.x, at.y + 0.15}, "#111", buffer_text(&text));
    buffer_free(&text);
}

void svg_write_quest(const Quest *quest, const Maze *maze, Buffer *out) {
    buffer_add_text(out, "<g id=\"quest\" font-family=\"sans-serif\" font-size=\"10\" "
                         "text-anchor=\"middle\">\n");
    for (const Feature *feature = quest->features; feature < quest->features + quest->feature_count;
         feature++) {
        Point at = centre_of(maze, feature->cell);
        if (feature->kind == FEATURE_LANDMARK) {
            write_label(out, at, "#111", feature_name(feature));
        } else if (feature->kind == FEATURE_KEY) {
            write_label(out, (Point){at.x, at.y - 0.13}, INKS[feature->which],
                        feature_name(feature));
            write_label(out, (Point){at.x, at.y + 0.13}, INKS[feature->which], "key");
        } else if (feature->kind == FEATURE_MONSTER) {
            write_patrol_cell(out, quest, at, feature);
        } else if (feature->kind == FEATURE_SLEEPER) {
            write_label(out, (Point){at.x, at.y - 0.13}, UNMAPPED_INK, feature_name(feature));
            write_label(out, (Point){at.x, at.y + 0.13}, UNMAPPED_INK, "asleep");
        } else {
            write_barrier(out, maze, feature);
        }
    }
    buffer_add_text(out, "</g>\n");
}
