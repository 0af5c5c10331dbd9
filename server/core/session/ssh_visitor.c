#include "server/core/session/ssh_visitor.h"

#include <stdlib.h>
#include <string.h>

Token ssh_visitor_identify(const Peer *peer, const Hello *hello) {
    if (!peer->is_ssh)
        return (Token){""};
    Buffer text = {0};
    char *key = name_key(hello->name && !hello->bot ? hello->name : "");
    buffer_printf(&text, "%s %d %s",
                  peer->ssh_key.is_set ? digest_text(peer->ssh_key.hash).text : peer_address(peer),
                  hello->bot, key);
    Token visitor = token_from_text(buffer_text(&text));
    free(key);
    buffer_free(&text);
    return visitor;
}

static bool has_visitor_in_room(const PlayerTable *players, const Player *bot) {
    const char *room = players->seats->room_code(bot->seat);
    size_t cursor = 0;
    for (const Player *other; (other = hash_map_next(&players->by_session, &cursor));)
        if (other->peer && other->seat && player_is_over_ssh(other) &&
            strcmp(players->seats->room_code(other->seat), room) == 0)
            return true;
    return false;
}

/* A key takes its seat even from a connection that still looks alive, as one that was just cut
 * does. An address may be a whole school's, so without a key only an empty seat is given back. A
 * co-op bot ends with its visitor's client, and gets its seat back after they have. */
static bool may_take_seat(const Peer *peer, const Player *player) {
    if (player->is_bot)
        return !player->peer && has_visitor_in_room(player->table, player);
    return peer->ssh_key.is_set || !player->peer;
}

Player *ssh_visitor_find_seated(const PlayerTable *players, const Peer *peer, const Hello *hello) {
    Token visitor = ssh_visitor_identify(peer, hello);
    if (!visitor.text[0])
        return NULL;
    /* A code may give a guest the name. For its owner, it is only the same command run again. */
    bool may_gain_name = hello->invitation && peer->ssh_key.is_set;
    Player *found = NULL; /* The newest, as a key that was a guest at first may have two seats. */
    size_t cursor = 0;
    for (Player *player; (player = hash_map_next(&players->by_session, &cursor));)
        if (player->seat && strcmp(player->ssh_visitor.text, visitor.text) == 0 &&
            (player->account || !may_gain_name) && may_take_seat(peer, player))
            found = found && found->number > player->number ? found : player;
    return found;
}
