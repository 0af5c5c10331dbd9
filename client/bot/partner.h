/* A bot as one half of a co-op pair. It knows what its role is shown, and what is said in chat. */
#pragma once

#include "base/rate.h"
#include "client/bot/ruins_explorer.h"
#include "client/bot/ruins_navigator.h"
#include "client/core/phrases.h"

typedef struct {
    Orders orders;
    size_t done;
    bool at_gate; /* The orders wait for the lever. */
    bool report_due;
    const char *remark; /* static; said before the next report */
} ExplorerBot;

typedef enum { REPLY_NOTHING, REPLY_QUESTION, REPLY_ORDERS, REPLY_SEARCH } PendingReply;

typedef struct {
    Place believed;    /* The explorer is here if they have done as told. */
    bool lost;         /* `believed` is known to be wrong. */
    uint8_t *possible; /* for each cell, whether the explorer could be there, whatever they did */
    Orders leg;
    size_t done;
    uint32_t turns, penalty_ms; /* as last seen */
    PendingReply pending;
    bool awaits_flare;
    Sides exits_told;
    bool told_of_shut_gate;
    uint32_t probes;
    Millis asks_again_at; /* if the turns are still `turns_when_timed` then */
    uint32_t turns_when_timed;
    const char *remark;
} NavigatorBot;

/* All zeroes to begin with. */
typedef struct {
    Rate chat;
    bool was_held;
    ExplorerBot explorer;
    NavigatorBot navigator;
    RuinsExplorer ruins_explorer;
    RuinsNavigator ruins_navigator;
} Partner;

/* Call with every message, after the client has taken it in. */
void partner_take(Partner *partner, const Client *client, const Message *message);

/* Call from a ClientConfig's on_tick. Returns when to call again, or NEVER. */
Millis partner_act(Partner *partner, Client *client, Millis now);

void partner_free(Partner *partner);

/* partner.c calls these for the classic roles. `speech` is NULL while the bot must keep quiet; each
 * `act` then returns whether it had something to say. */
void explorer_bot_restart(ExplorerBot *explorer);
void explorer_bot_take_chat(ExplorerBot *explorer, const char *text);
void explorer_bot_take_scene(ExplorerBot *explorer, const Scene *scene, bool led_by_bot);
bool explorer_bot_act(ExplorerBot *explorer, Client *client, Buffer *speech);

void navigator_bot_begin(NavigatorBot *navigator, const CoopGame *coop, bool from_the_start);
void navigator_bot_take_chat(NavigatorBot *navigator, const CoopGame *coop, const char *text);
void navigator_bot_take_journey(NavigatorBot *navigator, const CoopGame *coop);
bool navigator_bot_act(NavigatorBot *navigator, Client *client, Buffer *speech);
