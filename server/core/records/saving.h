/* Sends a game that is over to the store. server/store/games.c writes it to the database. */
#pragma once

#include "server/core/room/round.h"

/* A RoomPolicy's `save`, for games that go on leaderboards and into histories. */
bool saving_save_game(Room *room, Problem *why_not);

/* Checks that the round's inputs fit in a replay. */
bool saving_check_journal(const Round *round, Problem *why_not);

/* Everything in the round's replay but its journal. It points into the pool. */
Replay saving_describe_replay(const Round *round, Pool *pool);
