#include "server/core/matchmaking/lobby.h"

#include <stdlib.h>
#include <strings.h>

#include "base/text.h"
#include "server/core/session/limits.h"

/* Sends the lines that this player has not had yet, as far as they are still kept. */
static void send_new_lines(const Lobby *lobby, Player *player) {
    uint32_t oldest = lobby->line_count - min_u32(lobby->line_count, LOBBY_LINES_KEPT);
    for (uint32_t i = max_u32(player->lobby_lines_seen.value, oldest); i < lobby->line_count; i++) {
        const LobbyLine *line = &lobby->lines[i % LOBBY_LINES_KEPT];
        peer_send(player->peer,
                  &(Message){MSG_LOBBY_CHAT, .chat = {line->player, line->name, line->text}});
    }
    player->lobby_lines_seen = some(lobby->line_count);
}

static int compare_players(const void *left, const void *right) {
    const OnlinePlayer *a = left, *b = right;
    return a->bot != b->bot ? a->bot - b->bot : strcasecmp(a->name, b->name);
}

/* People come before bots, as a long list is cut short. */
Online lobby_list_online(const PlayerTable *players, const Message *others, size_t other_count,
                         OnlinePlayer page[ROWS_PER_PAGE]) {
    Online online = {(uint32_t)players->by_session.count, page};
    for (int bots = 0; bots <= 1; bots++) {
        size_t cursor = 0;
        for (const Player *player; online.players_count < ROWS_PER_PAGE &&
                                   (player = hash_map_next(&players->by_session, &cursor));)
            if (player->is_bot == bots)
                page[online.players_count++] =
                    (OnlinePlayer){player->name, player->is_bot, player->seat != NULL};
        for (size_t i = 0; i < other_count; i++) {
            const Online *other = &others[i].online;
            online.total += bots ? 0 : other->total;
            for (uint32_t j = 0; j < other->players_count && online.players_count < ROWS_PER_PAGE;
                 j++)
                if (other->players[j].bot == bots)
                    page[online.players_count++] = other->players[j];
        }
    }
    qsort(page, online.players_count, sizeof *page, compare_players);
    return online;
}

void handle_get_online(Lobby *lobby, Peer *peer, const Message *message) {
    (void)message;
    OnlinePlayer page[ROWS_PER_PAGE];
    peer_send(peer, &(Message){MSG_ONLINE, .online = lobby_list_online(
                                               peer->player->table, lobby->online_elsewhere,
                                               lobby->online_elsewhere_count, page)});
    send_new_lines(lobby, peer->player);
}

void lobby_add_line(Lobby *lobby, const PlayerTable *players, const Player *sender,
                    const char *name, const char *text) {
    LobbyLine *line = &lobby->lines[lobby->line_count++ % LOBBY_LINES_KEPT];
    line->player = sender ? sender->number : 0;
    text_copy(line->name, sizeof line->name, name);
    text_copy(line->text, sizeof line->text, text);
    size_t cursor = 0;
    for (Player *player; (player = hash_map_next(&players->by_session, &cursor));)
        if (player == sender || (player->lobby_lines_seen.set && !player->seat))
            send_new_lines(lobby, player);
}

/* Every line goes to the whole lobby, so the lobby has a rate of its own, like a room's spectators.
 */
void handle_lobby_say(Lobby *lobby, Peer *peer, const Message *message) {
    Player *sender = peer->player;
    RateLimit limit = peer->runtime->config.limits.chat;
    if (!player_may_chat(sender, message->say.text))
        return;
    if (!rate_allows(&lobby->rate, limit, peer->runtime->now)) {
        limits_refuse(peer, ERROR_TOO_MUCH_CHAT, "lines from everyone in the lobby", limit);
        return;
    }
    lobby_add_line(lobby, sender->table, sender, sender->name, message->say.text);
    if (peer->runtime->config.is_clustered && !runtime_check_store(peer->runtime).code)
        store_job_add_notice(runtime_add_store_job(peer->runtime, STORE_SEND_NOTICE, NO_CALLBACK),
                             NOTICE_LOBBY_LINE, sender->name, message->say.text);
}
