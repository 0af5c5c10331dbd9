#include "client/bot/partner.h"

#include <stdlib.h>

/* A little under the server's limit, so that no line is ever refused. */
static const RateLimit CHAT_LIMIT = {.burst = 15, .interval_ms = 270};

void partner_free(Partner *partner) {
    free(partner->guide.possible);
    partner->guide.possible = NULL;
}

/* Whatever was said while one of the two was away may have been lost. */
static void start_over(Partner *partner, const Expedition *expedition) {
    if (expedition->role == EXPLORER)
        scout_restart(&partner->scout);
    else if (expedition->maze.walls)
        guide_begin(&partner->guide, expedition, expedition->turns == 0);
}

void partner_hear(Partner *partner, const Client *client, const Message *message) {
    const Expedition *expedition = &client->expedition;
    if (!expedition_is_running(expedition))
        return;
    bool explores = expedition->role == EXPLORER;
    if (message->type == MSG_QUEST || message->type == MSG_CHART)
        partner_free(partner);
    if (message->type == MSG_JOURNEY && partner->was_held && !expedition->held)
        start_over(partner, expedition);
    partner->was_held = expedition->held;

    const Badge *other = expedition_badge(expedition, explores ? NAVIGATOR : EXPLORER);
    bool spoken = message->type == MSG_CHAT && message->chat.player == other->player;
    if (explores && spoken)
        scout_hear_chat(&partner->scout, message->chat.text);
    else if (explores && message->type == MSG_SCENE)
        scout_hear_scene(&partner->scout, &message->scene, other->bot);
    else if (partner->guide.possible && spoken)
        guide_hear_chat(&partner->guide, expedition, message->chat.text);
    else if (partner->guide.possible && message->type == MSG_JOURNEY)
        guide_hear_journey(&partner->guide, expedition);
}

Millis partner_act(Partner *partner, Client *client, Millis now) {
    const Expedition *expedition = &client->expedition;
    bool explores = expedition->role == EXPLORER;
    if (!expedition_is_running(expedition) || expedition->held ||
        (explores ? !expedition_scene(expedition) : !partner->guide.possible))
        return NEVER;

    Rate after_speaking = partner->chat;
    Buffer line = {0}, *speech = rate_allows(&after_speaking, CHAT_LIMIT, now) ? &line : NULL;
    bool speaks = explores ? scout_act(&partner->scout, client, speech)
                           : guide_act(&partner->guide, client, speech);
    if (speaks && speech) {
        partner->chat = after_speaking;
        client_send(client, &(Message){MSG_SAY, .say = {buffer_text(speech)}});
    }
    buffer_free(&line);
    if (speaks && !speech)
        return now + CHAT_LIMIT.interval_ms;
    return explores ? NEVER : partner->guide.asks_again_at;
}
