/* What the formats that eliminate share: matches that send their winners and losers on to others.
 * A player must only ever go on to a match with a higher number. */
#pragma once

#include "event/match.h"

/* The number of first sides: the entrants, and byes up to a power of two. */
uint32_t bracket_size(const Event *event);

/* Makes the stages. The first `size - 1` become a tree, round by round, with the winners linked. */
void bracket_make_tree(Event *event, uint32_t stage_count);

/* Seats the entrants by their seeds, and plays out the byes. Call it once all links are made. */
void bracket_seed(Event *event, Date date);

/* Sends on the players of a match whose winner has changed, or calls them back. */
void bracket_pass_on(const Event *event, const Stage *match, Date date);

/* Makes a match that is not needed into one between two byes. */
void bracket_skip(Stage *match);

/* These are ready to go in a format's row. */
bool bracket_check_fact(const Event *event, const Fact *fact, Problem *problem);
void bracket_score(const Event *event, Score *scores, Pool *pool);
