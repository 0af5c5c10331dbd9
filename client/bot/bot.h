/* A bot as a client: it enters one room, says when it is ready, and plays: by its brain in a race,
 * and as a partner in co-op. */
#pragma once

#include "client/bot/partner.h"
#include "client/bot/planner.h"

typedef struct {
    BotProfile profile;
    const char *name; /* NULL for a free one that suits its character */
    Keyring keyring;  /* with which it claims that name */
    const char *invitation;
    bool is_local;
    const char *seed;
    Message entry; /* a join, create or event_play; what it points to must outlive the bot */
    bool ready;
    bool plays_whole_event; /* enters again and again, until the event has no more for it */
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
    bool declared;    /* its readiness is on the way to the server */
    bool has_entered; /* or has been told to wait, so a later refusal is just the end */
    Millis entry_due; /* when to enter again; NEVER while it has no cause to */
} Bot;

/* The bot must not move in memory afterwards. Pair with bot_free. */
void bot_init(Bot *bot, const BotConfig *config);
void bot_free(Bot *bot);

/* A ready bot stays so for one rematch after another. */
void bot_set_ready(Bot *bot, bool ready);
