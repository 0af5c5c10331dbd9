#include "client/bot/partner.h"

#include <stdlib.h>

/* A little under the server's limit, so that no line is ever refused. */
static const RateLimit CHAT_LIMIT = {.burst = 15, .interval_ms = 270};

void partner_free(Partner *partner) {
    free(partner->navigator.possible);
    partner->navigator.possible = NULL;
}

/* Whatever was said while one of the two was away may have been lost. */
static void start_over(Partner *partner, const CoopGame *coop) {
    if (coop->role == EXPLORER)
        explorer_bot_restart(&partner->explorer);
    else if (coop->maze.walls)
        navigator_bot_begin(&partner->navigator, coop, coop->turns == 0);
}

void partner_take(Partner *partner, const Client *client, const Message *message) {
    const CoopGame *coop = &client->coop;
    if (!coop_game_is_running(coop))
        return;
    bool explores = coop->role == EXPLORER;
    if (message->type == MSG_QUEST || message->type == MSG_CHART)
        partner_free(partner);
    if (message->type == MSG_JOURNEY && partner->was_held && !coop->held)
        start_over(partner, coop);
    partner->was_held = coop->held;

    const Badge *other = coop_game_badge(coop, explores ? NAVIGATOR : EXPLORER);
    bool spoken = message->type == MSG_CHAT && message->chat.player == other->player;
    if (explores && spoken)
        explorer_bot_take_chat(&partner->explorer, message->chat.text);
    else if (explores && message->type == MSG_SCENE)
        explorer_bot_take_scene(&partner->explorer, &message->scene, other->bot);
    else if (partner->navigator.possible && spoken)
        navigator_bot_take_chat(&partner->navigator, coop, message->chat.text);
    else if (partner->navigator.possible && message->type == MSG_JOURNEY)
        navigator_bot_take_journey(&partner->navigator, coop);
}

Millis partner_act(Partner *partner, Client *client, Millis now) {
    const CoopGame *coop = &client->coop;
    bool explores = coop->role == EXPLORER;
    if (!coop_game_is_running(coop) || coop->held ||
        (explores ? !coop_game_scene(coop) : !partner->navigator.possible))
        return NEVER;

    Rate after_speaking = partner->chat;
    Buffer line = {0}, *speech = rate_allows(&after_speaking, CHAT_LIMIT, now) ? &line : NULL;
    bool speaks = explores ? explorer_bot_act(&partner->explorer, client, speech)
                           : navigator_bot_act(&partner->navigator, client, speech);
    if (speaks && speech) {
        partner->chat = after_speaking;
        client_send(client, &(Message){MSG_SAY, .say = {buffer_text(speech)}});
    }
    buffer_free(&line);
    if (speaks && !speech)
        return now + CHAT_LIMIT.interval_ms;
    return explores ? NEVER : partner->navigator.asks_again_at;
}
