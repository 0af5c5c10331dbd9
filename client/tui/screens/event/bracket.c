/* A knockout drawn as a tree. The leftmost visible round has no spare rows between its matches, so
 * that the late rounds of a large bracket fit a window as well as the early ones. */
#include <string.h>

#include "base/text.h"
#include "client/core/event_words.h"
#include "client/tui/screens/event/tabs.h"

enum { LEAST_NAME_COLUMNS = 10, MOST_NAME_COLUMNS = 26, SCORE_COLUMNS = 3, JOINT_COLUMNS = 2 };

typedef struct {
    const EventPage *page;
    const char *you; /* NULL for one who has not entered */
    Rect area;
    uint32_t rounds;
    uint32_t first_round;
    int top; /* the tree's row that is first in the area */
    int seed_columns;
    int column_width;
} Tree;

/* The matches are listed round by round, and the final is the last. */
static uint32_t matches_in(const EventPage *page, uint32_t round) {
    return (page->matches_count + 1) >> (round + 1);
}

static uint32_t first_of(const EventPage *page, uint32_t round) {
    return page->matches_count + 1 - 2 * matches_in(page, round);
}

static uint32_t round_of(const EventPage *page, uint32_t match) {
    uint32_t round = 0;
    while (matches_in(page, round + 1) > 0 && match >= first_of(page, round + 1))
        round++;
    return round;
}

static MatchSide side_of(const MatchInfo *match, uint32_t side) {
    return side < match->sides_count ? match->sides[side] : (MatchSide){0};
}

static bool is_you(const char *you, MatchSide side) {
    return you && side.name && strcmp(side.name, you) == 0;
}

/* Returns the row of a round's nth name. It lies midway between the two names that feed it. */
static int row_of(const Tree *tree, uint32_t round, uint32_t slot) {
    return (int)((2 * slot + 1) << (round - tree->first_round)) - 1;
}

static Pen pen_at(const Tree *tree, uint32_t round, int row) {
    int x = (int)(round - tree->first_round) * tree->column_width, y = row - tree->top;
    bool shows = y >= 0 && y < tree->area.height;
    return (Pen){tree->area.x + x, tree->area.y + y,
                 shows ? clamp_int(tree->area.width - x, 0, tree->column_width) : 0};
}

static void pen_entrant(Pen *pen, const Tree *tree, MatchSide side, bool advanced, Attr with) {
    const char *mark = is_you(tree->you, side) ? " (you)" : "";
    Words seed = event_figure_words(side.seed);
    pen_repeat(pen, attr(STYLE_WALL), advanced ? glyph("─", "-") : " ",
               tree->seed_columns - text_width(seed.text) - 1);
    pen_printf(pen, attr(STYLE_FAINT), " %s ", seed.text);
    Pen kept = pen_cut_right(pen, text_width(mark));
    pen_write(pen, with, side.name);
    pen->width += kept.width;
    pen_write(pen, with, mark);
}

static Style style_of(const Tree *tree, const MatchInfo *match, uint32_t side) {
    if (is_you(tree->you, side_of(match, side)))
        return STYLE_GOOD;
    if (!match->winner.set)
        return STYLE_PLAIN;
    return match->winner.value == side ? STYLE_STRONG : STYLE_FAINT;
}

static void draw_side(const Tree *tree, Pen pen, const MatchInfo *match, uint32_t index,
                      bool selected) {
    MatchSide side = side_of(match, index), other = side_of(match, 1 - index);
    Attr line = attr(selected ? STYLE_ACCENT : STYLE_WALL);
    Attr with = attr(selected ? STYLE_SELECTED : style_of(tree, match, index));
    bool has_score =
        side.name && other.name &&
        (match->live || side.wins + other.wins > 0 || (match->winner.set && !match->walkover));
    pen_cut_right(&pen, 1);
    Pen score = pen_cut_right(&pen, has_score ? SCORE_COLUMNS + (side.wins > 9) : 0);
    pen_printf(&score, attr(style_of(tree, match, index)), " %u ", side.wins);
    if (side.name)
        pen_entrant(&pen, tree, side, match->round > 0, with);
    else if (match->round == 0)
        pen_printf(&pen, attr(STYLE_FAINT), "%*s bye", tree->seed_columns, "");
    pen_skip(&pen, side.name || match->round == 0);
    pen_repeat(&pen, line, glyph("─", "-"), pen.width);
}

static void draw_remark(Pen pen, const Tree *tree, const MatchInfo *match, bool selected) {
    pen_cut_right(&pen, JOINT_COLUMNS);
    if (match->live)
        pen_write_right(&pen, attr(STYLE_WARNING), glyph("● live", "* live"));
    else if (match->note || match->walkover)
        pen_write_right(&pen, attr(STYLE_FAINT), match->note ? match->note : "walkover");
    pen_skip(&pen, tree->seed_columns - 1);
    if (selected)
        pen_write(&pen, attr(STYLE_ACCENT), glyph("▸", ">"));
}

static void draw_match(const Tree *tree, uint32_t round, uint32_t number, bool selected) {
    const MatchInfo *match = &tree->page->matches[first_of(tree->page, round) + number];
    int upper = row_of(tree, round, 2 * number), lower = row_of(tree, round, 2 * number + 1);
    int middle = (upper + lower) / 2;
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

static void draw_champion(const Tree *tree) {
    const MatchInfo *final = &tree->page->matches[tree->page->matches_count - 1];
    MatchSide winner = final->winner.set ? side_of(final, final->winner.value) : (MatchSide){0};
    Pen pen = pen_at(tree, tree->rounds, row_of(tree, tree->rounds, 0));
    pen_write(&pen, attr(STYLE_WALL), glyph("─ ", "- "));
    pen_write(&pen, attr(winner.name ? STYLE_GOLD : STYLE_FAINT), glyph("★ ", "* "));
    if (winner.name)
        pen_printf(&pen, attr(STYLE_GOLD), "%s%s", winner.name,
                   is_you(tree->you, winner) ? " (you)" : "");
}

static void draw_round_name(const Tree *tree, Pen pen, uint32_t round) {
    static const char *const NAMES[] = {"Winner", "Final", "Semi-finals", "Quarter-finals"};
    uint32_t to_go = tree->rounds - round;
    pen_skip(&pen, (int)(round - tree->first_round) * tree->column_width);
    pen.width = clamp_int(pen.width, 0, tree->column_width);
    bool hides_earlier = round > 0 && round == tree->first_round;
    pen_column(&pen, attr(STYLE_FAINT), tree->seed_columns + 1,
               hides_earlier ? glyph("◂", "<") : "");
    if (to_go < COUNT_OF(NAMES))
        pen_write(&pen, attr(STYLE_FAINT), NAMES[to_go]);
    else
        pen_printf(&pen, attr(STYLE_FAINT), "Round of %u", 1U << to_go);
}

/* Columns are as wide as the names need, but give way so that more rounds show. */
static uint32_t fit_columns(Tree *tree) {
    const EventPage *page = tree->page;
    int longest = 0;
    for (uint32_t i = 0; i < 2 * matches_in(page, 0); i++) {
        MatchSide side = side_of(&page->matches[i / 2], i % 2);
        int width = side.name ? text_width(side.name) : 0;
        width += is_you(tree->you, side) ? text_width(" (you)") : 0;
        longest = width > longest ? width : longest;
    }
    tree->seed_columns = 3 + (page->summary.entrants > 9) + (page->summary.entrants > 99);
    int fixed = tree->seed_columns + 1 + SCORE_COLUMNS + JOINT_COLUMNS;
    int least = fixed + LEAST_NAME_COLUMNS, width = tree->area.width;
    int wanted = fixed + clamp_int(longest + 1, LEAST_NAME_COLUMNS, MOST_NAME_COLUMNS);
    int columns = clamp_int(width / ((least + wanted) / 2), 1, (int)tree->rounds + 1);
    tree->column_width = clamp_int(width / columns, 1, wanted + JOINT_COLUMNS);
    return (uint32_t)columns;
}

/* Scrolls so that the match and its winner's next slot are visible, with as many earlier rounds as
 * still fit. */
static void scroll_to_match(Tree *tree, uint32_t match, uint32_t columns) {
    const EventPage *page = tree->page;
    uint32_t round = round_of(page, match), depth = min_u32(round, max_u32(columns, 2) - 2);
    while (depth > 0 && (2 << depth) + 1 > tree->area.height)
        depth--;
    tree->first_round = round - depth;
    int rows = (int)(4 * matches_in(page, tree->first_round)) - 1;
    int middle = row_of(tree, round + 1, match - first_of(page, round));
    tree->top = (int)first_visible_row((uint32_t)middle, (uint32_t)rows, tree->area.height);
}

/* The cursor starts on your latest match, or else a live one, or else the first still to play. */
static uint32_t match_to_begin_on(const EventPage *page, const char *you) {
    uint32_t chosen = page->matches_count - 1;
    for (uint32_t i = page->matches_count; i-- > 0;) {
        const MatchInfo *match = &page->matches[i];
        if (is_you(you, side_of(match, 0)) || is_you(you, side_of(match, 1)))
            return i;
        if (match->live || (match->due.set && !page->matches[chosen].live))
            chosen = i;
    }
    return chosen;
}

static void draw(EventView *view, Rect area, Hints *hints) {
    const EventPage *page = view->page;
    uint32_t count = page->matches_count;
    if (count == 0 || (count & (count + 1)) != 0) {
        draw_paragraph(&area, attr(STYLE_FAINT), "  The bracket is not drawn yet.");
        return;
    }
    Rect foot = rect_cut_bottom(&area, area.height > 4);
    Pen headings = area.height > 3 ? pen_next_row(&area) : (Pen){0};
    Tree tree = {page, page->own_count ? page->own->name : NULL, area,
                 round_of(page, count - 1) + 1};
    uint32_t cursor = min_u32(value_or(view->stage, match_to_begin_on(page, tree.you)), count - 1);
    view->stage = (Optional){view->stage.set || events_fresh_page(), cursor};
    uint32_t columns = fit_columns(&tree);
    scroll_to_match(&tree, cursor, columns);
    for (uint32_t round = tree.first_round;
         round < tree.first_round + columns && round <= tree.rounds; round++) {
        draw_round_name(&tree, headings, round);
        for (uint32_t i = 0; i < matches_in(page, round); i++)
            draw_match(&tree, round, i, first_of(page, round) + i == cursor);
        if (round == tree.rounds)
            draw_champion(&tree);
    }
    Pen pen = pen_next_row(&foot);
    Words words = event_match_words(&page->matches[cursor], client_date(&view->ui->client));
    pen_write(&pen, attr(STYLE_STRONG), as_sentence(words.text).text);
    if (count > 1)
        hints_add(hints, ACTION_DOWN, "move");
}

static bool act(EventView *view, Action action) {
    const EventPage *page = view->page;
    enum { PAGE_MATCHES = 4 };
    uint32_t match = view->stage.value;
    if (match >= page->matches_count)
        return false;
    uint32_t round = round_of(page, match);
    Listing column = {match - first_of(page, round), matches_in(page, round), PAGE_MATCHES};
    if (action == ACTION_LEFT && round > 0)
        match = first_of(page, round - 1) + 2 * column.cursor;
    else if (action == ACTION_RIGHT && matches_in(page, round + 1) > 0)
        match = first_of(page, round + 1) + column.cursor / 2;
    else if (action != ACTION_LEFT && action != ACTION_RIGHT) {
        listing_act(&column, action);
        match = first_of(page, round) + column.cursor;
    }
    if (match != view->stage.value)
        view->stage = some(match);
    return false;
}

const EventTab BRACKET_TAB = {"Bracket", draw, act};
