/* The explorer bot: does as it is told, a step at a time, and then says where it is. */
#include <string.h>

#include "client/bot/partner.h"

void explorer_bot_restart(ExplorerBot *explorer) {
    *explorer = (ExplorerBot){.report_due = true};
}

void explorer_bot_take_chat(ExplorerBot *explorer, const char *text) {
    Orders orders;
    bool understood = phrase_find_orders(text, &orders);
    bool halts = phrase_has_word(text, "stop") || phrase_has_word(text, "where") ||
                 phrase_has_word(text, "look");
    if (understood || halts) {
        explorer_bot_restart(explorer);
        explorer->orders = understood ? orders : (Orders){0};
    } else if (!explorer->report_due && !phrase_has_word(text, "lever")) {
        explorer->remark = "Tell me the way, like: north 2, wait, east.";
        explorer->report_due = true;
    }
}

/* At a shut gate the orders are kept for a person, who then only has to pull the lever. A navigator
 * bot sends new orders, so the old ones are dropped. */
void explorer_bot_take_scene(ExplorerBot *explorer, const Scene *scene, bool led_by_bot) {
    if (explorer->at_gate && strcmp(scene->event, "lever") == 0) {
        explorer->at_gate = false;
        explorer->report_due = true;
    }
    if (!led_by_bot && explorer->done > 0 &&
        strcmp(scene->event, TURN_NAMES[TURN_GATE_SHUT]) == 0) {
        explorer->done--;
        explorer->at_gate = true;
        explorer->remark = "Pull the lever, and I will go on.";
        return;
    }
    if (!scene_is_setback(scene))
        return;
    explorer_bot_restart(explorer);
    explorer->remark = strcmp(scene->event, TURN_NAMES[TURN_CAUGHT]) == 0 ? "A monster caught me!"
                                                                          : "I cannot go that way.";
}

bool explorer_bot_act(ExplorerBot *explorer, Client *client, Buffer *speech) {
    CoopGame *coop = &client->coop;
    const Scene *scene = coop_game_scene(coop);
    if (!coop_game_is_at_rest(coop))
        return false;
    if (explorer->done < explorer->orders.count && !explorer->at_gate) {
        coop_game_order(coop, explorer->orders.directions[explorer->done++], client->now);
        return false;
    }
    if (!explorer->report_due || !speech)
        return explorer->report_due;
    if (explorer->remark)
        buffer_printf(speech, "%s ", explorer->remark);
    phrase_location(scene, speech);
    explorer->report_due = false;
    explorer->remark = NULL;
    return true;
}
