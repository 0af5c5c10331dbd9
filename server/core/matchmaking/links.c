#include "server/core/matchmaking/links.h"

#include <string.h>

#include "server/core/session/limits.h"

/* The address by which the asker reached the server works, which beats the server's own guess. */
static void write_site(const WebPlay *web, const char *reached, Buffer *link) {
    if (web->is_advertised || !reached)
        buffer_add_text(link, web->url);
    else if (strstr(reached, "://"))
        buffer_add_text(link, reached);
    else
        buffer_printf(link, strchr(reached, ':') ? "http://[%s]:%u/" : "http://%s:%u/", reached,
                      web->port);
}

void handle_get_link(Peer *peer, const Message *message) {
    static const RateLimit LIMIT = {.burst = 10, .interval_ms = 1000}; /* A code is slow to draw. */
    const WebPlay *web = &peer->runtime->config.web_play;
    const Seat *seat = peer->player->seat;
    if (!web->draw_qr) {
        peer_refuse(peer, ERROR_NO_WEB_PLAY, "this server's host has not turned on --web-play");
        return;
    }
    if (!rate_allows(&peer->player->links, LIMIT, peer->runtime->now)) {
        limits_refuse(peer, ERROR_TOO_MANY_REQUESTS, "links", LIMIT);
        return;
    }
    Buffer url = {0}, modules = {0};
    write_site(web, message->get_link.reached, &url);
    buffer_printf(&url, seat ? "#/join/%s" : "#/play%s", seat ? seat->room->code.text : "");
    uint32_t side = web->draw_qr(buffer_text(&url), &modules);
    peer_send(peer,
              &(Message){MSG_LINK, .link = {buffer_text(&url), side, modules.bytes, side * side}});
    buffer_free(&url);
    buffer_free(&modules);
}
