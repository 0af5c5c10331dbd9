/* What must hold whatever happens. The ledger keeps its own copy of each race's maze, built again
 * from the spec, and holds the server and every client against it. */
#pragma once

#include "tests/sim/world.h"

typedef struct Ledger Ledger;

typedef struct {
    uint32_t races, finishes, fogged_finishes, results_compared, refusals, errors, quests_won,
        old_maps;
    uint32_t resumed_races, sign_ins, replays, dailies, ranks, holds, store_failures, too_slow;
    uint32_t rating_changes, rivals, deltas;
    uint32_t event_games, unsaved_starts, secrets_told;
    uint32_t rooms_compared, places_kept, places_given_up, set_back;
} Tally;

Ledger *ledger_new(void);
void ledger_free(Ledger *ledger);
Tally *ledger_tally(Ledger *ledger);

/* Whether the game is over, and its results wait for the store. */
bool awaits_save(const Room *room);

/* Call when a name has been granted to a token. */
void check_owner(Ledger *ledger, const char *name, const Token *token);

/* Call after each thing that the server does, before its output goes. */
void check_server(World *world);

/* The store has refused this run, so its places may be lost. */
void ledger_excuse_run(Ledger *ledger, const char *run);

/* Each place that was shown as final must be in a game that goes on, or else in the store. */
void check_shown_places(World *world);

/* Call when a client has taken in a message. */
void check_client(const Actor *actor, const Message *message);
