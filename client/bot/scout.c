/* The explorer bot: does as it is told, a step at a time, and then says where it is. */
#include <string.h>

#include "client/bot/partner.h"

void scout_restart(Scout *scout) {
    *scout = (Scout){.owes_report = true};
}

void scout_hear_chat(Scout *scout, const char *text) {
    Orders orders;
    bool understood = phrase_find_orders(text, &orders);
    bool halts = phrase_has_word(text, "stop") || phrase_has_word(text, "where") ||
                 phrase_has_word(text, "look");
    if (understood || halts) {
        scout_restart(scout);
        scout->orders = understood ? orders : (Orders){0};
    } else if (!scout->owes_report && !phrase_has_word(text, "lever")) {
        scout->remark = "Tell me the way, like: north 2, wait, east.";
        scout->owes_report = true;
    }
}

/* A person who forgot the lever need not say the way again. A bot would, and both would be obeyed.
 */
void scout_hear_scene(Scout *scout, const Scene *scene, bool led_by_bot) {
    if (scout->at_gate && strcmp(scene->event, "lever") == 0) {
        scout->at_gate = false;
        scout->owes_report = true;
    }
    if (!led_by_bot && scout->done > 0 && strcmp(scene->event, TURN_NAMES[TURN_GATE_SHUT]) == 0) {
        scout->done--;
        scout->at_gate = true;
        scout->remark = "Pull the lever, and I will go on.";
        return;
    }
    if (!scene_is_setback(scene))
        return;
    scout_restart(scout);
    scout->remark = strcmp(scene->event, TURN_NAMES[TURN_CAUGHT]) == 0 ? "A monster caught me!"
                                                                       : "I cannot go that way.";
}

bool scout_act(Scout *scout, Client *client, Buffer *speech) {
    Expedition *expedition = &client->expedition;
    const Scene *scene = expedition_scene(expedition);
    if (!expedition_is_at_rest(expedition))
        return false;
    if (scout->done < scout->orders.count && !scout->at_gate) {
        expedition_order(expedition, scout->orders.ways[scout->done++], client->now);
        return false;
    }
    if (!scout->owes_report || !speech)
        return scout->owes_report;
    if (scout->remark)
        buffer_printf(speech, "%s ", scout->remark);
    phrase_whereabouts(scene, speech);
    scout->owes_report = false;
    scout->remark = NULL;
    return true;
}
