/* The bots that a player brings along. Each is an ordinary client with a connection of its own,
 * run by the player's process, and goes when the player goes. */
#pragma once

#include "base/slots.h"
#include "client/bot/bot.h"
#include "client/io/link.h"

/* Set the first four members, and leave the rest zero. */
typedef struct {
    uv_loop_t *loop;
    Address address;
    /* Tells of a bot that failed before it got its seat. */
    void (*on_refused)(void *owner, const char *sentence);
    void *owner;
    Slots members;
    bool ready;
} Crew;

/* Sends one more bot into the room, past its password if we are the host. */
void crew_add(Crew *crew, const RoomInfo *room, Character character);

void crew_set_ready(Crew *crew, bool ready);

/* Those still running give up. */
void crew_forfeit(Crew *crew);

bool crew_has_player(const Crew *crew, uint32_t player);

/* Leaves an empty crew that can be used again. */
void crew_dismiss(Crew *crew);
