/* A bot as one half of a co-op pair. It knows what its role is shown, and what is said in chat. */
#pragma once

#include "base/rate.h"
#include "client/core/client.h"
#include "client/core/phrases.h"

typedef struct {
    Orders orders;
    size_t done;
    bool at_gate; /* the orders wait for the lever */
    bool owes_report;
    const char *remark; /* static; said before the next report */
} Scout;

typedef enum { OWES_NOTHING, OWES_QUESTION, OWES_ORDERS, OWES_SEARCH } Debt;

typedef struct {
    Place believed;    /* true if the explorer has done as told */
    bool lost;         /* the belief is known to be wrong */
    uint8_t *possible; /* for each cell, whether the explorer could be there, whatever they did */
    Orders leg;
    size_t done;
    uint32_t turns, penalty_ms; /* as last seen */
    Debt owes;
    bool awaits_flare;
    Sides exits_told;
    bool told_of_shut_gate;
    uint32_t probes;
    Millis asks_again_at; /* if the turns are still `turns_when_timed` then */
    uint32_t turns_when_timed;
    const char *remark;
} Guide;

/* All zeroes to begin with. */
typedef struct {
    Rate chat;
    bool was_held;
    Scout scout;
    Guide guide;
} Partner;

/* Call with every message, after the client has taken it in. */
void partner_hear(Partner *partner, const Client *client, const Message *message);

/* Fits a ClientConfig's on_tick. */
Millis partner_act(Partner *partner, Client *client, Millis now);

void partner_free(Partner *partner);

/* The two roles, for partner.c. `speech` is NULL while the bot must keep quiet; each `act` then
 * returns whether it had something to say. */
void scout_restart(Scout *scout);
void scout_hear_chat(Scout *scout, const char *text);
void scout_hear_scene(Scout *scout, const Scene *scene, bool led_by_bot);
bool scout_act(Scout *scout, Client *client, Buffer *speech);

void guide_begin(Guide *guide, const Expedition *expedition, bool from_the_start);
void guide_hear_chat(Guide *guide, const Expedition *expedition, const char *text);
void guide_hear_journey(Guide *guide, const Expedition *expedition);
bool guide_act(Guide *guide, Client *client, Buffer *speech);
