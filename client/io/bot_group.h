/* The bots that a player brings along. Each is an ordinary client with a connection of its own,
 * run by the player's process, and goes when the player goes. */
#pragma once

#include "base/slots.h"
#include "client/bot/bot.h"
#include "client/io/link.h"

/* Set the first three members, and leave the rest zero. */
typedef struct {
    const Link *player;
    /* Tells of a bot that failed before it got its seat. */
    void (*on_refused)(void *owner, const char *sentence);
    void *owner;
    Slots members;
    bool ready;
} BotGroup;

/* Sends one more bot into the room, past its password if we are the host. */
void bot_group_add(BotGroup *group, const RoomInfo *room, BotProfile profile);

void bot_group_set_ready(BotGroup *group, bool ready);

/* Returns the level of the strongest bot. */
BotLevel bot_group_level(const BotGroup *group);

/* Disconnects them all. The empty group can be used again. */
void bot_group_dismiss(BotGroup *group);

/* The same with no goodbye, so that the server keeps their seats. */
void bot_group_abandon(BotGroup *group);
