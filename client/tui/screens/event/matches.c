/* The tabs of an event's matches, one for each section, and the cursor that moves through them. */
#include "client/core/event_words.h"
#include "client/tui/screens/event/section.h"
#include "client/tui/screens/event/tabs.h"

enum { PAGE_MATCHES = 4, ALL_SECTIONS_FROM = 66 };

/* The rounds must cover the matches in order. The first release's server gives none. */
static bool has_layout(const EventPage *page) {
    uint32_t next = 0;
    for (uint32_t i = 0; i < page->sections_count; i++) {
        const SectionInfo *section = &page->sections[i];
        if (section->rounds_count == 0)
            return false;
        for (uint32_t round = 0; round < section->rounds_count; round++) {
            if (section->rounds[round].first != next || section->rounds[round].count == 0)
                return false;
            next += section->rounds[round].count;
        }
    }
    return next > 0 && next == page->matches_count;
}

static uint32_t end_of(const SectionInfo *section) {
    const RoundInfo *last = &section->rounds[section->rounds_count - 1];
    return last->first + last->count;
}

static SectionView view_at(const EventPage *page, uint32_t cursor) {
    static RoundInfo only_round = {"All matches"};
    static const SectionInfo PLAIN_LIST = {"Matches", &only_round, 1};
    only_round.count = page->matches_count;
    SectionView view = {page, has_layout(page) ? page->sections : &PLAIN_LIST, 0,
                        min_u32(cursor, page->matches_count - 1),
                        page->own_count ? page->own->name : NULL};
    while (view.cursor >= end_of(view.section))
        view.section++;
    while (!round_has(&view.section->rounds[view.round], view.cursor))
        view.round++;
    return view;
}

/* Chooses your latest match, or else a live one, or else the first still to play, or else the top
 * of the latest round that has a player. */
static uint32_t match_to_begin_on(const EventPage *page, uint32_t first, uint32_t end) {
    SectionView view = view_at(page, first);
    Optional open = {0}, latest = {0};
    for (uint32_t i = end; i-- > first;) {
        const MatchInfo *match = &page->matches[i];
        MatchSide one = event_side(match, 0), other = event_side(match, 1);
        if (side_is_you(&view, one) || side_is_you(&view, other))
            return i;
        if (match->live || (match->due.set && !(open.set && page->matches[open.value].live)))
            open = some(i);
        if (!latest.set && (one.name || other.name))
            latest = some(i);
    }
    view = view_at(page, value_or(latest, first));
    return value_or(open, view.section->rounds[view.round].first);
}

/* The cursor starts afresh when a new round is paired. */
static SectionView current(EventView *view) {
    const EventPage *page = view->page;
    bool keeps = view->stage.set && view->matches_seen == page->matches_count;
    SectionView shown =
        view_at(page, keeps ? view->stage.value : match_to_begin_on(page, 0, page->matches_count));
    view->stage = (Optional){keeps || events_fresh_page(), shown.cursor};
    view->matches_seen = page->matches_count;
    return shown;
}

static void pen_labels(EventView *view, Pen *pen) {
    const EventPage *page = view->page;
    bool is_shown = view->tab == TAB_STAGES;
    if (page->matches_count == 0) {
        pen_tab(pen, event_format(page->plan.format)->sections->title, is_shown);
        return;
    }
    const SectionInfo *own = current(view).section;
    if (pen->width < ALL_SECTIONS_FROM || !has_layout(page))
        pen_tab(pen, own->title, is_shown);
    else
        for (uint32_t i = 0; i < page->sections_count; i++)
            pen_tab(pen, page->sections[i].title, is_shown && own == &page->sections[i]);
}

static void draw(EventView *view, Rect area, Hints *hints) {
    const EventPage *page = view->page;
    if (page->matches_count == 0) {
        draw_paragraph(&area, attr(STYLE_FAINT), "  The matches are not drawn yet.");
        return;
    }
    SectionView shown = current(view);
    Rect foot = rect_cut_bottom(&area, area.height > 4);
    (shown.section->prize ? bracket_draw : pairings_draw)(&shown, area);
    Pen pen = pen_next_row(&foot);
    Words words = event_match_words(&page->matches[shown.cursor], client_date(&view->ui->client));
    pen_write(&pen, attr(STYLE_STRONG), as_sentence(words.text).text);
    if (page->matches_count > 1)
        hints_add(hints, ACTION_DOWN, "move");
}

/* Returns false after the last section, and leaves the cursor in the first for next time. */
static bool turn_section(EventView *view, const SectionView *shown) {
    uint32_t first = end_of(shown->section) % view->page->matches_count;
    const SectionInfo *next = view_at(view->page, first).section;
    if (next != shown->section)
        view->stage = some(match_to_begin_on(view->page, first, end_of(next)));
    return first > 0;
}

static bool act(EventView *view, Action action) {
    if (view->page->matches_count == 0)
        return false;
    SectionView shown = current(view);
    if (action == ACTION_SWITCH)
        return turn_section(view, &shown);
    const RoundInfo *round = &shown.section->rounds[shown.round], *to = round;
    Listing column = {shown.cursor - round->first, round->count, PAGE_MATCHES};
    if (action == ACTION_LEFT)
        to -= shown.round > 0;
    else if (action == ACTION_RIGHT)
        to += shown.round + 1 < shown.section->rounds_count;
    else
        listing_act(&column, action);
    uint32_t match = to->first + column.cursor * to->count / round->count;
    if (match != shown.cursor)
        view->stage = some(match);
    return false;
}

const EventTab MATCHES_TAB = {.draw = draw, .act = act, .pen_labels = pen_labels};
