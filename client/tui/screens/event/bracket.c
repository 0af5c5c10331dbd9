/* A section drawn as a tree. The leftmost visible round has no spare rows between its matches, so
 * that the late rounds of a large bracket fit a window as well as the early ones. */
#include "base/text.h"
#include "client/core/event_words.h"
#include "client/tui/screens/event/section.h"

enum { LEAST_NAME_COLUMNS = 10, MOST_NAME_COLUMNS = 26, SCORE_COLUMNS = 3, JOINT_COLUMNS = 2 };

typedef struct {
    int upper, lower;
} Rows;

typedef struct {
    const SectionView *view;
    Rect area;
    uint32_t first_round;
    int top; /* the tree's row that is first in the area */
    int seed_columns;
    int column_width;
    Rows rows[MAX_MATCHES]; /* of each match's two names */
    Rows extent;
} Tree;

static int middle_of(Rows rows) {
    return (rows.upper + rows.lower) / 2;
}

/* A name is level with the match that it comes from. One from elsewhere goes next to the other. */
static Rows place_match(const Tree *tree, uint32_t round, uint32_t number) {
    const RoundInfo *own = &tree->view->section->rounds[round];
    bool is_fed[2];
    int rows[2];
    for (uint32_t side = 0; side < 2; side++) {
        Optional from = event_side(&tree->view->page->matches[own->first + number], side).from;
        is_fed[side] = round > tree->first_round && from.set && round_has(own - 1, from.value);
        rows[side] = is_fed[side] ? middle_of(tree->rows[from.value]) : 4 * (int)number;
    }
    if (!is_fed[1])
        return (Rows){rows[0], rows[0] + 2};
    return (Rows){is_fed[0] ? rows[0] : rows[1] - 2, rows[1]};
}

static void lay_out(Tree *tree, uint32_t first_round) {
    const SectionInfo *section = tree->view->section;
    tree->first_round = first_round;
    tree->extent = (Rows){0};
    for (uint32_t round = first_round; round < section->rounds_count; round++) {
        for (uint32_t i = 0; i < section->rounds[round].count; i++) {
            Rows rows = tree->rows[section->rounds[round].first + i] = place_match(tree, round, i);
            tree->extent.upper = rows.upper < tree->extent.upper ? rows.upper : tree->extent.upper;
            tree->extent.lower = rows.lower > tree->extent.lower ? rows.lower : tree->extent.lower;
        }
    }
}

static Pen pen_at(const Tree *tree, uint32_t round, int row) {
    int x = (int)(round - tree->first_round) * tree->column_width, y = row - tree->top;
    bool shows = y >= 0 && y < tree->area.height;
    return (Pen){tree->area.x + x, tree->area.y + y,
                 shows ? clamp_int(tree->area.width - x, 0, tree->column_width) : 0};
}

static void draw_side(const Tree *tree, Pen pen, const MatchInfo *match, uint32_t index,
                      bool selected) {
    MatchSide side = event_side(match, index);
    Attr own = attr(side_style(tree->view, match, index));
    const char *absent = side.bye.value ? "bye" : side.awaits;
    pen_cut_right(&pen, 1);
    Pen score = pen_cut_right(&pen, match_has_score(match) ? SCORE_COLUMNS + (side.wins > 9) : 0);
    pen_printf(&score, own, " %u ", side.wins);
    if (side.name) {
        Words seed = event_figure_words(side.seed);
        pen_repeat(&pen, attr(STYLE_WALL), side.from.set ? glyph("─", "-") : " ",
                   tree->seed_columns - text_width(seed.text) - 1);
        pen_printf(&pen, attr(STYLE_FAINT), " %s ", seed.text);
        pen_side(&pen, selected ? attr(STYLE_SELECTED) : own, tree->view, side);
    } else if (absent && !event_match_is_empty(match)) {
        pen_printf(&pen, attr(STYLE_FAINT), "%*s %s", side.bye.value ? tree->seed_columns : 0, "",
                   absent);
    }
    pen_skip(&pen, side.name || (absent && !event_match_is_empty(match)));
    pen_repeat(&pen, attr(selected ? STYLE_ACCENT : STYLE_WALL), glyph("─", "-"), pen.width);
}

static void draw_remark(Pen pen, const Tree *tree, const MatchInfo *match, bool selected) {
    pen_cut_right(&pen, JOINT_COLUMNS);
    pen_write_right(&pen, attr(match->live ? STYLE_WARNING : STYLE_FAINT), match_remark(match));
    pen_skip(&pen, tree->seed_columns - 1);
    if (selected)
        pen_write(&pen, attr(STYLE_ACCENT), glyph("▸", ">"));
}

static void draw_match(const Tree *tree, uint32_t round, uint32_t stage) {
    const MatchInfo *match = &tree->view->page->matches[stage];
    bool selected = stage == tree->view->cursor;
    int upper = tree->rows[stage].upper, lower = tree->rows[stage].lower;
    int middle = middle_of(tree->rows[stage]);
    if (lower < tree->top || upper >= tree->top + tree->area.height)
        return;
    draw_side(tree, pen_at(tree, round, upper), match, 0, selected);
    draw_side(tree, pen_at(tree, round, lower), match, 1, selected);
    draw_remark(pen_at(tree, round, middle), tree, match, selected);
    for (int row = upper; row <= lower; row++) {
        Pen pen = pen_at(tree, round, row);
        const char *joint = row == middle ? glyph("├", "+") : glyph("│", "|");
        if (row == upper || row == lower)
            joint = row == upper ? glyph("╮", ".") : glyph("╯", "'");
        pen_write_right(&pen, attr(selected ? STYLE_ACCENT : STYLE_WALL), joint);
    }
}

static void draw_winner(const Tree *tree) {
    const SectionInfo *section = tree->view->section;
    uint32_t last = section->rounds[section->rounds_count - 1].first;
    Pen pen = pen_at(tree, section->rounds_count, middle_of(tree->rows[last]));
    bool is_champion = section->place.value == 1;
    Style style = !section->winner ? STYLE_FAINT : is_champion ? STYLE_GOLD : STYLE_STRONG;
    pen_write(&pen, attr(STYLE_WALL), glyph("─ ", "- "));
    pen_write(&pen, attr(style), is_champion ? glyph("★ ", "* ") : "");
    if (section->winner)
        pen_side(&pen, attr(style), tree->view, (MatchSide){section->winner});
}

static void draw_heading(const Tree *tree, Pen pen, uint32_t round) {
    const SectionInfo *section = tree->view->section;
    bool is_last = round == section->rounds_count;
    pen_skip(&pen, (int)(round - tree->first_round) * tree->column_width);
    pen.width = clamp_int(pen.width, 0, tree->column_width);
    bool hides_earlier = round > 0 && round == tree->first_round;
    pen_column(&pen, attr(STYLE_FAINT), is_last ? JOINT_COLUMNS : tree->seed_columns + 1,
               hides_earlier ? glyph("◂", "<") : "");
    pen_write(&pen, attr(STYLE_FAINT), is_last ? section->prize : section->rounds[round].title);
}

/* Columns are as wide as the names need, but give way so that more rounds show. */
static uint32_t fit_columns(Tree *tree) {
    const SectionView *view = tree->view;
    const EventPage *page = view->page;
    uint32_t first = view->section->rounds->first;
    int longest = 0;
    for (uint32_t i = 0; i < 2 * page->matches_count; i++) {
        MatchSide side = event_side(&page->matches[i / 2], i % 2);
        /* A later section's first round shows who is awaited, if there is room. */
        const char *text = first > 0 && !side.name && i / 2 == first ? side.awaits : side.name;
        int width = (text ? text_width(text) : 0) + side_is_you(view, side) * text_width(" (you)");
        longest = width > longest ? width : longest;
    }
    tree->seed_columns = 3 + (page->summary.entrants > 9) + (page->summary.entrants > 99);
    int fixed = tree->seed_columns + 1 + SCORE_COLUMNS + JOINT_COLUMNS;
    int least = fixed + LEAST_NAME_COLUMNS, width = tree->area.width;
    int wanted = fixed + clamp_int(longest + 1, LEAST_NAME_COLUMNS, MOST_NAME_COLUMNS);
    int columns =
        clamp_int(width / ((least + wanted) / 2), 1, (int)view->section->rounds_count + 1);
    tree->column_width = clamp_int(width / columns, 1, wanted + JOINT_COLUMNS);
    return (uint32_t)columns;
}

/* Scrolls so that the match and its winner's next slot are visible, with as many earlier rounds as
 * still fit. */
static void scroll_to_cursor(Tree *tree, uint32_t columns) {
    uint32_t round = tree->view->round;
    const Rows *match = &tree->rows[tree->view->cursor];
    lay_out(tree, round - min_u32(round, max_u32(columns, 2) - 2));
    while (tree->first_round < round && match->lower - match->upper >= tree->area.height)
        lay_out(tree, tree->first_round + 1);
    Rows all = tree->extent;
    tree->top = all.upper + (int)first_visible_row((uint32_t)(middle_of(*match) - all.upper),
                                                   (uint32_t)(all.lower - all.upper + 1),
                                                   tree->area.height);
}

void bracket_draw(const SectionView *view, Rect area) {
    const SectionInfo *section = view->section;
    Pen headings = area.height > 3 ? pen_next_row(&area) : (Pen){0};
    Tree tree = {view, area};
    uint32_t columns = fit_columns(&tree);
    scroll_to_cursor(&tree, columns);
    for (uint32_t round = tree.first_round;
         round < tree.first_round + columns && round <= section->rounds_count; round++) {
        draw_heading(&tree, headings, round);
        if (round == section->rounds_count)
            draw_winner(&tree);
        else
            for (uint32_t i = 0; i < section->rounds[round].count; i++)
                draw_match(&tree, round, section->rounds[round].first + i);
    }
}
