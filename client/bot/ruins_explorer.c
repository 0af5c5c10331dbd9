#include "client/bot/ruins_explorer.h"

#include <stdio.h>
#include <string.h>

#include "client/core/chat_word.h"
#include "client/core/phrases.h"
#include "client/core/ruins_phrases.h"

void ruins_explorer_restart(RuinsExplorer *explorer) {
    *explorer = (RuinsExplorer){.report_due = true};
}

static void stop_and_say(RuinsExplorer *explorer, const char *remark) {
    ruins_explorer_restart(explorer);
    text_copy(explorer->remark, sizeof explorer->remark, remark);
}

/* Names the first word that is part of no order, and shows an order that would do here. */
static void explain(RuinsExplorer *explorer, const RuinsScene *here, const char *text) {
    Word word;
    do
        word = word_next(&text);
    while (word.text[0] && (word_is_filler(word) || word_way(word).set || word_ends_order(word) ||
                            word_to_count(word, &(uint32_t){0})));
    bool quotes = word.text[0] && !word.text[strspn(word.text, "abcdefghijklmnopqrstuvwxyz'")];
    const char *hint = here->seal                   ? " Or name one stone, like: press red."
                       : here->rubble && here->pick ? " Or say: dig."
                       : here->snores && here->bone ? " Or say: throw the bone."
                                                    : "";
    ruins_explorer_restart(explorer);
    snprintf(explorer->remark, sizeof explorer->remark,
             "I did not understand \"%s\". Tell me the way, like: north 2, wait, east.%s",
             quotes ? word.text : "that", hint);
}

/* Each of a bot's orders answers one report, so orders that come on the way are repeats. */
void ruins_explorer_take_chat(RuinsExplorer *explorer, const CoopGame *coop, const char *text) {
    const Scene *scene = coop_game_scene(coop);
    if (!scene || !scene->ruins || (explorer->report_due && coop_game_badge(coop, NAVIGATOR)->bot))
        return;
    Act act;
    Orders orders;
    const char *rest = phrase_find_act(text, &act);
    bool has_orders = phrase_find_orders(rest ? rest : text, &orders);
    if (rest || has_orders)
        *explorer = (RuinsExplorer){.act = rest ? act : (Act){0},
                                    .awaits_outcome = explorer->awaits_outcome,
                                    .orders = has_orders ? orders : (Orders){.count = 0},
                                    .report_due = true};
    else if (phrase_has_word(text, "stop") || phrase_has_word(text, "where") ||
             phrase_has_word(text, "look") || phrase_has_word(text, "what") ||
             phrase_has_word(text, "runes"))
        ruins_explorer_restart(explorer);
    else if (!explorer->report_due)
        explain(explorer, scene->ruins, text);
}

/* A person who sends the explorer through a hole knows of it. A bot counts on a stop at each. */
static bool is_worth_a_stop(const RuinsExplorer *explorer, const CoopGame *coop,
                            const RuinsScene *here) {
    Sides known = 0;
    if (!coop_game_badge(coop, NAVIGATOR)->bot && explorer->done > 0) {
        const uint8_t *last = &explorer->orders.directions[explorer->done - 1];
        known = direction_opposite(*last) | (explorer->done < explorer->orders.count ? last[1] : 0);
    }
    return senses_have_news(
        &(Senses){.rubble = here->rubble, here->holes & ~known, here->seal, here->snores});
}

/* An action that works leaves the orders that came with it standing. */
void ruins_explorer_take_scene(RuinsExplorer *explorer, const CoopGame *coop, const Scene *scene) {
    static const char *const REMARKS[TURN_KINDS] = {
        [TURN_CAUGHT] = "I was caught!",         [TURN_WALL] = "That way is a wall.",
        [TURN_RUBBLE] = "I cannot go that way.", [TURN_SEALED] = "I cannot go that way.",
        [TURN_WRONG_STONE] = "Wrong stone!",     [TURN_UNSEALED] = "The door is open.",
        [TURN_DUG] = "I dug through.",           [TURN_LURED] = "The sleeper has gone.",
    };
    int kind = text_find(scene->event, TURN_NAMES, TURN_KINDS, sizeof TURN_NAMES[0]);
    const char *remark = kind >= 0 && REMARKS[kind] ? REMARKS[kind] : "";
    const RuinsScene *here = scene->ruins;
    explorer->awaits_outcome = false;
    if (kind >= TURN_UNSEALED)
        text_copy(explorer->remark, sizeof explorer->remark, remark);
    else if (scene_is_setback(scene))
        stop_and_say(explorer, remark);
    else if (kind == TURN_WALKED && here && is_worth_a_stop(explorer, coop, here))
        explorer->orders.count = explorer->done;
}

/* Returns why the action cannot be done here, or NULL. A lone target needs no direction. */
static const char *aim(Act *act, const RuinsScene *here) {
    if (act->stone)
        return here->seal ? NULL : "There is no sealed door here.";
    bool digs = strcmp(act->verb, "dig") == 0;
    if (!(digs ? here->pick : here->bone))
        return digs ? "I have no pick." : "I have no bone.";
    Sides targets = digs ? here->rubble : here->snores;
    act->direction = act->direction ? act->direction & targets : targets;
    if (!act->direction)
        return digs ? "There is no rubble there." : "Nothing snores there.";
    return sides_count(act->direction) > 1 ? "Say in which direction." : NULL;
}

static void obey(RuinsExplorer *explorer, Client *client, const RuinsScene *here) {
    if (explorer->act.verb) {
        const char *refusal = aim(&explorer->act, here);
        if (refusal)
            stop_and_say(explorer, refusal);
        else
            explorer->awaits_outcome =
                client_send(client, &(Message){MSG_ACT, .act = explorer->act});
        explorer->act = (Act){0};
    } else if (explorer->done < explorer->orders.count) {
        Direction way = explorer->orders.directions[explorer->done++];
        if (way & here->snores)
            stop_and_say(explorer, "I will not walk toward a snore.");
        else
            coop_game_order(&client->coop, way, client->now);
    }
}

static const char *question_for_a_person(const RuinsScene *here) {
    return here->seal                   ? " Which stone?"
           : here->rubble && here->pick ? " Shall I dig?"
           : here->snores && here->bone ? " Shall I throw the bone?"
                                        : "";
}

static bool is_idle(const RuinsExplorer *explorer, const CoopGame *coop) {
    return coop_game_is_at_rest(coop) && !explorer->awaits_outcome;
}

bool ruins_explorer_act(RuinsExplorer *explorer, Client *client, Buffer *speech) {
    const CoopGame *coop = &client->coop;
    const RuinsScene *here = coop_game_scene(coop)->ruins;
    if (here && is_idle(explorer, coop))
        obey(explorer, client, here);
    if (!here || !is_idle(explorer, coop) || !explorer->report_due)
        return false;
    if (!speech)
        return true;
    buffer_printf(speech, "%s%s%s%s", explorer->remark, explorer->remark[0] ? " " : "",
                  here->report,
                  coop_game_badge(coop, NAVIGATOR)->bot ? "" : question_for_a_person(here));
    *explorer = (RuinsExplorer){0};
    return true;
}
