/* The two ways to draw a section of an event's matches. The server says which, and lays it out. */
#pragma once

#include <string.h>

#include "client/tui/widgets/listing.h"

typedef struct {
    const EventPage *page;
    const SectionInfo *section; /* Its rounds are not empty, and lie within the page's matches. */
    uint32_t round;             /* that the cursor is in */
    uint32_t cursor;            /* one of the page's matches */
    const char *you;            /* NULL for one who has not entered */
} SectionView;

void bracket_draw(const SectionView *view, Rect area);

/* Lists the matches of the cursor's round. */
void pairings_draw(const SectionView *view, Rect area);

static inline bool round_has(const RoundInfo *round, uint32_t match) {
    return match >= round->first && match - round->first < round->count;
}

static inline bool side_is_you(const SectionView *view, MatchSide side) {
    return view->you && side.name && strcmp(side.name, view->you) == 0;
}

Style side_style(const SectionView *view, const MatchInfo *match, uint32_t side);

/* Writes the name, and keeps room for "(you)". */
void pen_side(Pen *pen, Attr with, const SectionView *view, MatchSide side);

bool match_has_score(const MatchInfo *match);

/* "live", "walkover", the match's note, or nothing. */
const char *match_remark(const MatchInfo *match);
