/* An event in words, for the terminal game and the command line alike. */
#pragma once

#include "protocol/bodies.h"

typedef struct {
    char text[384];
} Words;

Words event_format_words(const EventPlan *plan);
Words event_maze_words(const EventPlan *plan);
Words event_rule_words(const EventPlan *plan);
Words event_entry_words(const EventPlan *plan);

/* "opens in 2h 5m", "45m left", "heat in 3m 10s", "closed". */
Words event_time_words(const EventSummary *event, Date now);

/* The asker's part in a few words: "2nd, 3 attempts", "check in now". */
Words event_part_words(const EventSummary *event);

/* What the asker can do next, or why nothing. */
Words event_next_words(const EventPage *page, Date now);

/* All who share first place: "Ann", "Ann and Bob", "Ann, Bob and 3 others", or nothing. */
Words event_leader_words(const EventSummary *event);

/* Sentences on who won a closed event, and where the asker came. */
Words event_outcome_words(const EventSummary *event);

/* The first release's server marks no byes, but only a bye is over with a side missing. */
static inline MatchSide event_side(const MatchInfo *match, uint32_t index) {
    MatchSide side = index < match->sides_count ? match->sides[index] : (MatchSide){0};
    side.bye.value |= match->winner.set && !side.name;
    return side;
}

/* Whether the match is not needed, as nobody will take either side. */
static inline bool event_match_is_empty(const MatchInfo *match) {
    return !match->winner.set && event_side(match, 0).bye.value && event_side(match, 1).bye.value;
}

/* "Ann 1-0 Bob", or nothing unless both are known. */
Words event_score_words(const MatchInfo *match);

/* Who plays whom, and how it stands. */
Words event_match_words(const MatchInfo *match, Date now);

/* For tables: "0:12.340", "7" and "2nd", or "-" for none. */
Words event_result_words(Optional time_ms);
Words event_figure_words(Optional figure);
Words event_place_words(Optional place);
