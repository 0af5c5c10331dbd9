#include "client/tui/widgets/trend.h"

enum { AXIS_COLUMNS = 10, WIDEST_BAR = 3, EIGHTHS = 8 };

static const char *block(int eighths) {
    static const char *const BLOCKS[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    static const char *const PLAIN[] = {" ", "_", "_", "_", "=", "=", "=", "#", "#"};
    int index = clamp_int(eighths, 0, EIGHTHS);
    return glyph(BLOCKS[index], PLAIN[index]);
}

void trend_draw(Rect area, const uint32_t *values, uint32_t count, TrendLabel *label) {
    int columns = area.width - AXIS_COLUMNS - 1, rows = area.height;
    if (count == 0 || columns < 1 || rows < 2)
        return;
    uint32_t shown = min_u32(count, (uint32_t)columns), least = UINT32_MAX, most = 0;
    values += count - shown;
    for (uint32_t i = 0; i < shown; i++) {
        least = min_u32(least, values[i]);
        most = max_u32(most, values[i]);
    }
    int bar = clamp_int(columns / (int)shown, 1, WIDEST_BAR), gap = bar == WIDEST_BAR;
    for (int row = rows - 1; row >= 0; row--) {
        Pen pen = pen_next_row(&area);
        bool is_marked = row == 0 || (row == rows - 1 && most > least);
        pen_printf(&pen, attr(STYLE_FAINT), "%*s %s", AXIS_COLUMNS - 1,
                   is_marked ? label(row ? most : least).text : "",
                   glyph(is_marked ? "┤" : "│", "|"));
        for (uint32_t i = 0; i < shown; i++) {
            int64_t above = (int64_t)(values[i] - least) * (rows * EIGHTHS - 1);
            int height = 1 + (int)(above / max_u32(most - least, 1));
            pen_skip(&pen, gap);
            pen_repeat(&pen, attr(STYLE_ACCENT), block(height - row * EIGHTHS), bar - gap);
        }
    }
}
