/* The navigator bot in the ruins. It knows only its old map, the counts of turns and strikes, and
 * the chat. */
#pragma once

#include "client/core/client.h"
#include "game/ruins/guide.h"

typedef enum {
    ADVICE_NONE,
    ADVICE_QUESTION,
    ADVICE_WAY,
    ADVICE_STONE,
    ADVICE_PICK,
    ADVICE_BONE
} Advice;

/* All zeroes until the map has come. */
typedef struct {
    Guide guide; /* where the explorer is if they have done as told */
    Guide wary;  /* where they could be, whatever they did */
    Orders leg;
    size_t done;
    uint32_t turns, strikes; /* as last seen */
    bool is_fresh;           /* The explorer has taken no turn since their last report. */
    bool has_asked;          /* for a report, and has had none yet */
    bool was_found;
    bool has_dug, has_lured;
    uint32_t dodges; /* turns in a row that were ordered only for caution */
    uint32_t roams;  /* turns in a row that were ordered to look for a hole */
    Advice pending;
    const char *remark; /* static; said before the next advice */
    Millis asks_at;     /* if all stays quiet; 0 when it must be set again */
    uint32_t silences;
} RuinsNavigator;

/* Call when the game starts, and when it goes on after a pause. */
void ruins_navigator_begin(RuinsNavigator *navigator, const CoopGame *coop);
void ruins_navigator_free(RuinsNavigator *navigator);

/* These work like those of the classic navigator, in partner.h. */
void ruins_navigator_take_chat(RuinsNavigator *navigator, const char *text);
void ruins_navigator_take_journey(RuinsNavigator *navigator, const CoopGame *coop);
bool ruins_navigator_act(RuinsNavigator *navigator, Client *client, Buffer *speech);
