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
    const Message *online_elsewhere; /* the `online` of each other server of a cluster */
    size_t online_elsewhere_count;
} Lobby;

typedef void LobbyHandler(Lobby *lobby, Peer *peer, const Message *message);

LobbyHandler handle_get_online, handle_lobby_say;

/* Lists this server's players, and those of the `other` lists, in `page`. */
Online lobby_list_online(const PlayerTable *players, const Message *others, size_t other_count,
                         OnlinePlayer page[ROWS_PER_PAGE]);

/* `sender` is NULL for a line that was said on another server. */
void lobby_add_line(Lobby *lobby, const PlayerTable *players, const Player *sender,
                    const char *name, const char *text);
