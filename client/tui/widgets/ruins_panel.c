#include "client/tui/widgets/ruins_panel.h"

#include "base/text.h"
#include "client/tui/widgets/maze_view.h"

enum { RUNE_COLUMNS = 6, STONE_COLUMNS = 7, SHORT_STONE_COLUMNS = 4 };

/* A printed map's letters would read as part of a landmark's name, so Unicode has lookalikes. */
static const struct {
    const char *unicode, *ascii, *meaning;
    Style style;
} OBSTACLES[FEATURE_KINDS] = {
    [FEATURE_SEAL] = {"#", "#", "sealed door", STYLE_GOLD},
    [FEATURE_RUBBLE] = {"×", "x", "rubble", STYLE_WARNING},
    [FEATURE_HOLE] = {"○", "o", "hole", STYLE_GOOD},
    [FEATURE_SLEEPER] = {"zZz", "zZz", "sleeper", STYLE_WARNING},
};

Text ruins_title(uint32_t level) {
    return formatted("Level %u: %s", level, RUINS_LEVELS[level - 1].title);
}

Text ruins_briefing(const CoopGame *coop) {
    uint32_t level = coop_game_level(coop);
    return formatted("%s %s %s", ruins_title(level).text, glyph("·", "-"),
                     RUINS_LEVELS[level - 1].briefings[coop->role == NAVIGATOR]);
}

static const char *mark_of(FeatureKind kind) {
    return glyph(OBSTACLES[kind].unicode, OBSTACLES[kind].ascii);
}

void pen_obstacle(Pen *pen, FeatureKind kind) {
    pen_write(pen, attr(OBSTACLES[kind].style), mark_of(kind));
}

void pen_strikes(Pen *pen, const CoopGame *coop) {
    pen_printf(pen, attr(coop->strikes ? STYLE_WARNING : STYLE_FAINT), "Strikes %u of %d",
               coop->strikes, MOST_STRIKES);
}

void flow_add(Flow *flow, Attr with, const char *symbol, const char *meaning) {
    if (flow->row.width <= text_width(symbol) + text_width(meaning))
        flow->row = pen_next_row(flow->area);
    pen_write(&flow->row, with, symbol);
    pen_printf(&flow->row, attr(STYLE_PLAIN), " %s", meaning);
    pen_skip(&flow->row, 2);
}

void flow_heading(Flow *flow, const char *heading) {
    if (flow->row.width < 2 * text_width(heading))
        flow->row = pen_next_row(flow->area);
    pen_printf(&flow->row, attr(STYLE_FAINT), "%s ", heading);
}

void ruins_flow_legend(Flow *flow, const CoopGame *coop) {
    const RuinsLevel *level = &RUINS_LEVELS[coop_game_level(coop) - 1];
    const uint32_t counts[] = {level->seals, level->rubble, level->holes, level->sleepers};
    flow_add(flow, attr(STYLE_EXIT), exit_glyph(), "goal");
    flow_add(flow, attr(STYLE_STRONG), "Clo", "landmark");
    for (FeatureKind kind = FEATURE_SEAL; kind < FEATURE_KINDS; kind++)
        if (counts[kind - FEATURE_SEAL])
            flow_add(flow, attr(OBSTACLES[kind].style), mark_of(kind), OBSTACLES[kind].meaning);
    if (level->patrols) {
        flow_add(flow, attr(STYLE_WARNING), ">M<", "guard");
        flow_add(flow, attr(STYLE_WARNING), "~", "its path");
    }
}

void ruins_draw_table(Rect *area, const CoopGame *coop) {
    static const char *const COPIES[RUNE_MOST_COPIES] = {"one", "two", "three"};
    const RuneTable *table = &coop->quest.table;
    if (!RUINS_LEVELS[coop_game_level(coop) - 1].seals)
        return;
    bool fits = area->width >= RUNE_COLUMNS + RUNE_MOST_COPIES * STONE_COLUMNS - 1;
    int columns = fits ? STONE_COLUMNS : SHORT_STONE_COLUMNS;
    for (int row = -1; row < RUNE_ROWS; row++) {
        Pen pen = pen_next_row(area);
        pen_column(&pen, attr(row < 0 ? STYLE_FAINT : STYLE_STRONG), RUNE_COLUMNS,
                   row < 0 ? "Runes" : RUNE_NAMES[table->runes[row]]);
        for (int copies = 0; copies < RUNE_MOST_COPIES; copies++) {
            Pen cell = pen;
            Colour stone = row < 0 ? RED : table->answers[row][copies];
            if (row < 0)
                pen_write(&cell, attr(STYLE_FAINT), COPIES[copies]);
            else
                pen_printf(&cell, attr_of_colour(stone), "%.*s", columns - 1, COLOUR_NAMES[stone]);
            pen_skip(&pen, columns);
        }
    }
}
