#include "client/bot/partner.h"

#include <stdlib.h>

/* A little under the server's limit, so that no line is ever refused. */
static const RateLimit CHAT_LIMIT = {.burst = 15, .interval_ms = 270};

static void forget_classic_map(Partner *partner) {
    free(partner->navigator.possible);
    partner->navigator.possible = NULL;
}

void partner_free(Partner *partner) {
    forget_classic_map(partner);
    ruins_navigator_free(&partner->ruins_navigator);
}

/* What a message means to a bot. Words that were said around a pause may have been lost. */
typedef enum { CUE_OTHER, CUE_RESUMED, CUE_SPOKEN_TO } PartnerCue;

static void explore_classic(Partner *partner, const CoopGame *coop, const Message *message,
                            PartnerCue cue) {
    if (cue == CUE_RESUMED)
        explorer_bot_restart(&partner->explorer);
    else if (cue == CUE_SPOKEN_TO)
        explorer_bot_take_chat(&partner->explorer, message->chat.text);
    else if (message->type == MSG_SCENE)
        explorer_bot_take_scene(&partner->explorer, &message->scene,
                                coop_game_badge(coop, NAVIGATOR)->bot);
}

static void navigate_classic(Partner *partner, const CoopGame *coop, const Message *message,
                             PartnerCue cue) {
    NavigatorBot *navigator = &partner->navigator;
    if (cue == CUE_RESUMED && coop->maze.walls)
        navigator_bot_begin(navigator, coop, coop->turns == 0);
    if (navigator->possible && cue == CUE_SPOKEN_TO)
        navigator_bot_take_chat(navigator, coop, message->chat.text);
    else if (navigator->possible && message->type == MSG_JOURNEY)
        navigator_bot_take_journey(navigator, coop);
}

static void explore_ruins(Partner *partner, const CoopGame *coop, const Message *message,
                          PartnerCue cue) {
    if (cue == CUE_RESUMED)
        ruins_explorer_restart(&partner->ruins_explorer);
    else if (cue == CUE_SPOKEN_TO)
        ruins_explorer_take_chat(&partner->ruins_explorer, coop, message->chat.text);
    else if (message->type == MSG_SCENE)
        ruins_explorer_take_scene(&partner->ruins_explorer, coop, &message->scene);
}

/* What it has pencilled in outlasts a lost connection, but not a map of another size. */
static void navigate_ruins(Partner *partner, const CoopGame *coop, const Message *message,
                           PartnerCue cue) {
    RuinsNavigator *navigator = &partner->ruins_navigator;
    const Maze *known = &navigator->guide.maze;
    if (!coop->maze.walls)
        return;
    if (known->width != coop->maze.width || known->height != coop->maze.height)
        ruins_navigator_free(navigator);
    if (known->walls && cue == CUE_SPOKEN_TO)
        ruins_navigator_take_chat(navigator, message->chat.text);
    else if (known->walls && message->type == MSG_JOURNEY)
        ruins_navigator_take_journey(navigator, coop);
    if (cue == CUE_RESUMED)
        ruins_navigator_begin(navigator, coop);
}

void partner_take(Partner *partner, const Client *client, const Message *message) {
    const CoopGame *coop = &client->coop;
    if (!coop_game_is_running(coop))
        return;
    if (message->type == MSG_QUEST && !coop->resumed)
        partner_free(partner);
    else if (message->type == MSG_QUEST || message->type == MSG_CHART)
        forget_classic_map(partner);

    bool explores = coop->role == EXPLORER;
    const Badge *other = coop_game_badge(coop, explores ? NAVIGATOR : EXPLORER);
    PartnerCue cue = CUE_OTHER;
    if (message->type == MSG_JOURNEY && partner->was_held && !coop->held)
        cue = CUE_RESUMED;
    else if (message->type == MSG_CHAT && message->chat.player == other->player)
        cue = CUE_SPOKEN_TO;
    partner->was_held = coop->held;
    if (coop_game_level(coop))
        (explores ? explore_ruins : navigate_ruins)(partner, coop, message, cue);
    else
        (explores ? explore_classic : navigate_classic)(partner, coop, message, cue);
}

static bool act(Partner *partner, Client *client, Buffer *speech) {
    bool explores = client->coop.role == EXPLORER;
    if (coop_game_level(&client->coop))
        return explores ? ruins_explorer_act(&partner->ruins_explorer, client, speech)
                        : ruins_navigator_act(&partner->ruins_navigator, client, speech);
    return explores ? explorer_bot_act(&partner->explorer, client, speech)
                    : navigator_bot_act(&partner->navigator, client, speech);
}

Millis partner_act(Partner *partner, Client *client, Millis now) {
    const CoopGame *coop = &client->coop;
    bool explores = coop->role == EXPLORER, is_ruins = coop_game_level(coop);
    bool has_map = is_ruins ? partner->ruins_navigator.guide.possible && coop->maze.walls
                            : partner->navigator.possible != NULL;
    if (!coop_game_is_running(coop) || coop->held || (explores ? !coop_game_scene(coop) : !has_map))
        return NEVER;

    Rate after_speaking = partner->chat;
    Buffer line = {0}, *speech = rate_allows(&after_speaking, CHAT_LIMIT, now) ? &line : NULL;
    bool speaks = act(partner, client, speech);
    if (speaks && speech) {
        partner->chat = after_speaking;
        client_send(client, &(Message){MSG_SAY, .say = {buffer_text(speech)}});
    }
    buffer_free(&line);
    if (speaks && !speech)
        return now + CHAT_LIMIT.interval_ms;
    if (explores)
        return NEVER;
    return is_ruins ? partner->ruins_navigator.asks_at : partner->navigator.asks_again_at;
}
