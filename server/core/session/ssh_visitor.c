#include "server/core/session/ssh_visitor.h"

#include <stdlib.h>
#include <string.h>

Token ssh_visitor_identify(const Peer *peer, const Hello *hello) {
    if (!peer->is_ssh || hello->bot)
        return (Token){""};
    Buffer text = {0};
    char *key = name_key(hello->name ? hello->name : "");
    buffer_printf(&text, "%s %s",
                  peer->ssh_key.is_set ? digest_text(peer->ssh_key.hash).text : peer_address(peer),
                  key);
    Token visitor = token_from_text(buffer_text(&text));
    free(key);
    buffer_free(&text);
    return visitor;
}

/* A key takes its seat even from a connection that still looks alive, as one that was just cut
 * does. An address may be a whole school's, so without a key only an empty seat is given back. */
Player *ssh_visitor_find_seated(const PlayerTable *players, const Peer *peer, const Hello *hello) {
    Token visitor = ssh_visitor_identify(peer, hello);
    if (!visitor.text[0] || hello->invitation)
        return NULL;
    size_t cursor = 0;
    for (Player *player; (player = hash_map_next(&players->by_session, &cursor));)
        if (player->seat && (peer->ssh_key.is_set || !player->peer) &&
            strcmp(player->ssh_visitor.text, visitor.text) == 0)
            return player;
    return NULL;
}
