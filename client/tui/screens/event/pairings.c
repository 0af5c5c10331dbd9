/* One round's matches as a list, for a format whose rounds make no tree. */
#include "client/core/event_words.h"
#include "client/tui/screens/event/section.h"

enum { SEED_COLUMNS = 4, SCORE_COLUMNS = 7, REMARK_COLUMNS = 16, MOST_SIDE_COLUMNS = 32 };
enum { WIDE_FROM = 60 };

static void draw_side(const SectionView *view, Pen pen, const MatchInfo *match, uint32_t index,
                      bool selected) {
    MatchSide side = event_side(match, index);
    Attr faint = attr(selected ? STYLE_SELECTED : STYLE_FAINT);
    pen_printf(&pen, faint, "%*s ", SEED_COLUMNS - 1,
               side.name ? event_figure_words(side.seed).text : "");
    if (side.name)
        pen_side(&pen, selected ? faint : attr(side_style(view, match, index)), view, side);
    else
        pen_write(&pen, faint, side.bye.value ? "bye" : "?");
}

static void draw_row(const SectionView *view, Pen pen, uint32_t stage) {
    const MatchInfo *match = &view->page->matches[stage];
    bool selected = stage == view->cursor;
    Attr with = listing_begin_row(&pen, selected, STYLE_PLAIN);
    int remark = pen.width >= WIDE_FROM ? REMARK_COLUMNS : 0;
    int side = clamp_int((pen.width - SCORE_COLUMNS - remark) / 2, 0, MOST_SIDE_COLUMNS);
    draw_side(view, (Pen){pen.x, pen.y, side}, match, 0, selected);
    pen_skip(&pen, side);
    Text score = formatted("%3u-%u", event_side(match, 0).wins, event_side(match, 1).wins);
    pen_column(&pen, with, SCORE_COLUMNS, match_has_score(match) ? score.text : "   v");
    draw_side(view, (Pen){pen.x, pen.y, side}, match, 1, selected);
    pen_skip(&pen, side + 1);
    if (remark)
        pen_write(&pen, selected ? with : attr(match->live ? STYLE_WARNING : STYLE_FAINT),
                  match_remark(match));
}

void pairings_draw(const SectionView *view, Rect area) {
    const RoundInfo *round = &view->section->rounds[view->round];
    if (area.height > 2) {
        Pen pen = pen_next_row(&area);
        if ((int)round->count > area.height)
            pen_write_right(
                &pen, attr(STYLE_FAINT),
                formatted("%u of %u", view->cursor - round->first + 1, round->count).text);
        pen_printf(&pen, attr(STYLE_FAINT), "%s %s %s", view->round > 0 ? glyph("◂", "<") : " ",
                   round->title,
                   view->round + 1 < view->section->rounds_count ? glyph("▸", ">") : "");
    }
    for (uint32_t i = first_visible_row(view->cursor - round->first, round->count, area.height);
         i < round->count && area.height > 0; i++)
        draw_row(view, pen_next_row(&area), round->first + i);
}
