/* A bot as a client: it enters one room, says when it is ready, and plays: through its planner in a
 * race, and as a partner in co-op. */
#pragma once

#include "client/bot/partner.h"
#include "game/planner.h"

typedef struct {
    BotProfile profile;
    const char *name; /* NULL gives a free name that suits its profile. */
    Keyring keyring;  /* It claims the name with this. */
    const char *invitation;
    bool is_local;
    const char *seed;
    Message entry; /* a join, create, queue or event_play; what it points to must outlive the bot */
    bool ready;
    bool plays_whole_event; /* enters again and again, until the event has no more for it */
    bool plays_match;       /* leaves it to the people in the room to hurry the next race */
    /* As in ClientConfig. */
    void (*on_message)(void *owner, Message *message);
    void *owner;
    void (*trace)(const char *line);
} BotConfig;

typedef struct {
    BotConfig config;
    Client client; /* closes with a failure if the bot is refused or loses its seat */
    Planner planner;
    Partner partner;
    bool declared;    /* A `ready` is on its way to the server. */
    bool has_entered; /* Once it has entered or waited, a refusal is no failure. */
    Millis entry_due; /* It enters again then. NEVER means no plan to. */
} Bot;

/* Makes a StepSource of a Planner. */
Intent bot_next_step(void *planner, const Race *race);

/* The bot must not move in memory afterwards. Pair with bot_free. */
void bot_init(Bot *bot, const BotConfig *config);
void bot_free(Bot *bot);

/* A ready bot stays so for one rematch after another. */
void bot_set_ready(Bot *bot, bool ready);
