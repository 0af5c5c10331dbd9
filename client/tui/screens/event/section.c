#include "client/tui/screens/event/section.h"

#include "base/text.h"
#include "client/core/event_words.h"

Style side_style(const SectionView *view, const MatchInfo *match, uint32_t side) {
    if (side_is_you(view, event_side(match, side)))
        return STYLE_GOOD;
    if (!match->winner.set)
        return STYLE_PLAIN;
    return match->winner.value == side ? STYLE_STRONG : STYLE_FAINT;
}

void pen_side(Pen *pen, Attr with, const SectionView *view, MatchSide side) {
    const char *mark = side_is_you(view, side) ? " (you)" : "";
    Pen kept = pen_cut_right(pen, text_width(mark));
    pen_write(pen, with, side.name);
    pen->width += kept.width;
    pen_write(pen, with, mark);
}

bool match_has_score(const MatchInfo *match) {
    MatchSide one = event_side(match, 0), other = event_side(match, 1);
    return one.name && other.name &&
           (match->live || one.wins + other.wins > 0 || (match->winner.set && !match->walkover));
}

const char *match_remark(const MatchInfo *match) {
    if (match->live)
        return glyph("● live", "* live");
    return match->note ? match->note : match->walkover ? "walkover" : "";
}
