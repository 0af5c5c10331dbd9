#include "server/core/records/link_code.h"

#include "server/core/records/store_request.h"
#include "server/core/session/limits.h"
#include "server/core/session/player.h"

enum { LASTS_S = 10 * 60 };

void handle_get_link_code(Peer *peer, const Message *message) {
    static const RateLimit LIMIT = {.burst = 5, .interval_ms = 2000}; /* Each costs a commit. */
    (void)message;
    Player *player = peer->player;
    if (!player->account) {
        peer_refuse(peer, ERROR_NO_SUCH_PLAYER, "a guest has no name to link a key to");
        return;
    }
    if (!rate_allows(&player->link_codes, LIMIT, peer->runtime->now)) {
        limits_refuse(peer, ERROR_TOO_MANY_REQUESTS, "codes", LIMIT);
        return;
    }
    StoreJob *job = store_request_limited(peer, STORE_ADD_LINK_CODE);
    if (!job)
        return;
    const char *code = pool_text(&job->pool, random_token(&peer->runtime->random).text);
    job->link_code =
        (NewLinkCode){player->account, secret_hash(code, &job->pool), job->now + LASTS_S};
    job->reply = (Message){MSG_LINK_CODE, .link_code = {code, LASTS_S}};
}
