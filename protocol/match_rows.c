#include "protocol/match_rows.h"

#include <stdio.h>

#include "event/match.h"

static const char *note_on(const Event *event, const Stage *match) {
    if (match->awarded_to)
        return "awarded";
    const Entrant *loser = match->sides[match->winner == match->sides[0]];
    if (loser && match->was_forfeited && match->winner == match->walkover_winner)
        return loser->has_withdrawn ? "withdrawal" : "disqualification";
    if (match->is_paused && !event->closed)
        return "paused";
    if (match_was_won_in_absence(match))
        return "both absent";
    if (match_loser_was_disqualified(match))
        return "disqualification";
    return event->closed && !match->over ? "never finished" : NULL;
}

static MatchInfo describe_match(const Event *event, uint32_t stage, MatchSide *sides, Pool *pool) {
    const Stage *match = &event->stages[stage];
    for (int side = 0; side < 2; side++) {
        if (match->sides[side])
            sides[side] = (MatchSide){match->sides[side]->name, some(match->sides[side]->index + 1),
                                      match->wins[side], match->checked_in[side]};
        sides[side].bye = only_if(match->is_bye[side]);
    }
    return (MatchInfo){
        .title = pool_text(pool, event_stage_name(event, stage).text),
        .round = match->round,
        .sides = sides,
        .sides_count = 2,
        .winner = {match->winner != NULL, match->winner && match->winner == match->sides[1]},
        .walkover = match->winner && match->walkover_winner == match->winner,
        .note = match->over && !match->winner ? "not needed" : note_on(event, match),
        .live = match->running > 0,
        .due = {match_is_open(match) && !match->running && !match->is_paused && !event->closed,
                match->due},
    };
}

static void say_who_comes(MatchSide *side, const char *who, const MatchInfo *from, Pool *pool) {
    char text[sizeof "winner of " + sizeof(StageName)];
    snprintf(text, sizeof text, "%s of %s", who, from->title);
    if (!side->name && !side->bye.value)
        side->awaits = pool_text(pool, text);
}

/* Only a winner who stays in the section gets a line. */
static void link_sides(const Event *event, const MatchInfo *rows, MatchSide *sides, Pool *pool) {
    for (uint32_t i = 0; i < event->stage_count; i++) {
        const Stage *match = &event->stages[i];
        uint32_t next = match->winner_to.value;
        if (match->winner_to.set && event->stages[next / 2].section == match->section)
            sides[next].from = some(i);
        else if (match->winner_to.set)
            say_who_comes(&sides[next], "winner", &rows[i], pool);
        if (match->loser_to.set)
            say_who_comes(&sides[match->loser_to.value], "loser", &rows[i], pool);
    }
}

static void add_sections(EventPage *page, const Event *event, Pool *pool) {
    SectionInfo *sections = POOL_ARRAY(pool, MAX_SECTIONS, SectionInfo), *section = NULL;
    RoundInfo *rounds = NULL;
    for (uint32_t i = 0; i < event->stage_count; i++) {
        const Stage *match = &event->stages[i];
        const MatchSection *own = &event->format->sections[match->section];
        if (!section || match->section != match[-1].section) {
            rounds = POOL_ARRAY(pool, MAX_ROUNDS, RoundInfo);
            section = &sections[page->sections_count++];
            *section = (SectionInfo){own->title, rounds, .prize = own->prize,
                                     .place = {own->place > 0, own->place}};
        }
        if (match->round == section->rounds_count)
            rounds[section->rounds_count++] =
                (RoundInfo){pool_text(pool, event->format->name_round(event, i).text), i};
        rounds[match->round].count++;
        /* The last match that is needed decides. */
        if (own->prize && (match->winner || !match->over))
            section->winner = match->winner ? match->winner->name : NULL;
    }
    page->sections = sections;
}

void match_rows_add(EventPage *page, const Event *event, Pool *pool) {
    MatchInfo *rows = POOL_ARRAY(pool, event->stage_count, MatchInfo);
    MatchSide *sides = POOL_ARRAY(pool, (size_t)2 * event->stage_count, MatchSide);
    for (uint32_t i = 0; i < event->stage_count; i++)
        rows[i] = describe_match(event, i, &sides[(size_t)2 * i], pool);
    link_sides(event, rows, sides, pool);
    page->matches = rows;
    page->matches_count = event->stage_count;
    add_sections(page, event, pool);
}
