/* Company for players who are in no room: who is online, and a chat. */
#pragma once

#include "server/core/session/player.h"

enum { LOBBY_LINES_KEPT = 20 };

typedef struct {
    uint32_t player;
    char name[NAME_SIZE];
    char text[CHAT_MAX_BYTES + 1];
} LobbyLine;

/* All zeroes is a lobby in which nothing has been said. */
typedef struct {
    LobbyLine lines[LOBBY_LINES_KEPT]; /* the latest, as a ring */
    uint32_t line_count;               /* since the server started */
    Rate rate;
} Lobby;

typedef void LobbyHandler(Lobby *lobby, Peer *peer, const Message *message);

LobbyHandler handle_get_online, handle_lobby_say;
