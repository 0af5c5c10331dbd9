/* A bot as a client: it enters one room, says when it is ready, and plays: by its brain in a race,
 * and as a partner in co-op. */
#pragma once

#include "client/bot/brain.h"
#include "client/bot/partner.h"

typedef struct {
    Character character;
    const char *name; /* NULL for a free one that suits its character */
    Keyring keyring;  /* with which it claims that name */
    bool is_local;
    const char *seed;
    Message entry; /* a join or a create; what it points to must outlive the bot */
    bool ready;
    /* As in ClientConfig. */
    void (*on_message)(void *owner, Message *message);
    void *owner;
    void (*trace)(const char *line);
} BotConfig;

typedef struct {
    BotConfig config;
    Client client; /* closes with a failure if the bot is refused or loses its seat */
    Brain brain;
    Partner partner;
    bool declared; /* its readiness is on the way to the server */
} Bot;

/* The bot must not move in memory afterwards. Pair with bot_free. */
void bot_init(Bot *bot, const BotConfig *config);
void bot_free(Bot *bot);

/* A ready bot stays so for one rematch after another. */
void bot_set_ready(Bot *bot, bool ready);
