/* A race with nobody at the keyboard: one bot plays it, and what happens is printed. */
#pragma once

#include "client/bot/bot.h"
#include "net/address.h"

typedef struct {
    Address address;
    bool on_own_server;     /* start a local server, and ignore `address` */
    BotConfig bot;          /* its profile, name, entry and trace; with no seed, a secret one */
    const BotProfile *bots; /* brought along into a room that the bot creates */
    size_t bot_count;
    bool as_json;
    bool plays_campaign;  /* stays in the ruins until the last level is won */
    uint32_t rated_races; /* how many to play, if the entry is the rated queue */
} HeadlessGame;

/* Succeeds once the results are printed, wherever the bot came in them. */
bool headless_run(const HeadlessGame *game, Problem *problem);
