/* Scores each game of a room, and runs its match: races until someone has won `first_to` of them.
 */
#pragma once

#include "server/core/room/room.h"

/* Adds the points and wins of the game that has just ended. This may end the match. */
void match_score_game(Room *room);

/* Appends who won that game, and the match if it is over. A game with no rivals has no winner. */
void match_describe_winners(const Room *room, Buffer *text);

/* Whether enough racers are still here for a match to go on by itself. */
bool match_has_racers(const Room *room);

/* Sets all scores to zero. */
void match_reset(Room *room);
