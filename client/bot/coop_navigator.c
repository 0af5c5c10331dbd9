/* The navigator bot. It gives a few turns at a time, and assumes that they are followed. It also
 * tracks every cell that the explorer could really be in, and narrows those down from chat. */
#include <string.h>

#include "base/memory.h"
#include "client/bot/leading.h"
#include "client/bot/partner.h"

static void place_at(NavigatorBot *navigator, const CoopGame *coop, Cell cell) {
    memset(navigator->possible, 0, maze_cells(&coop->maze));
    navigator->possible[cell] = 1;
    navigator->believed.cell = cell;
    navigator->lost = false;
    uint8_t key = coop->quest.sites[cell].key;
    navigator->believed.keys |= key ? 1U << (key - 1) : 0;
}

/* Only a person is asked where they are, since a bot reports by itself. */
static void lose_track(NavigatorBot *navigator, const CoopGame *coop) {
    navigator->lost = true;
    navigator->leg.count = navigator->done = 0;
    navigator->pending = guides_a_bot(coop) ? REPLY_NOTHING : REPLY_QUESTION;
}

void navigator_bot_begin(NavigatorBot *navigator, const CoopGame *coop, bool from_the_start) {
    const Maze *maze = &coop->maze;
    uint8_t *possible = mem_resize(navigator->possible, maze_cells(maze), 1);
    memset(possible, 1, maze_cells(maze));
    uint32_t keys = from_the_start ? 0 : navigator->believed.keys; /* Keys are never lost. */
    *navigator = (NavigatorBot){
        .believed = quest_first_place(maze),
        .possible = possible,
        .turns = coop->turns,
        .penalty_ms = coop->penalty_ms,
    };
    navigator->believed.keys = keys;
    lose_track(navigator, coop);
    if (from_the_start) {
        place_at(navigator, coop, maze->start);
        navigator->pending = guides_a_bot(coop) ? REPLY_NOTHING : REPLY_ORDERS;
        navigator->remark = guides_a_bot(coop) ? NULL : "If you meet a wall, press 1.";
    }
}

static void count_turn(NavigatorBot *navigator, const CoopGame *coop) {
    spread_possible(navigator->possible, &coop->maze);
    navigator->believed.open = coop->open;
    navigator->believed.beat = navigator->turns++ % BEATS;
    if (navigator->lost)
        return;
    if (navigator->done == navigator->leg.count) {
        lose_track(navigator, coop);
        return;
    }
    quest_turn(&coop->quest, &coop->maze, &navigator->believed,
               navigator->leg.directions[navigator->done++]);
    if (navigator->done == navigator->leg.count && !guides_a_bot(coop))
        navigator->pending = REPLY_ORDERS;
}

void navigator_bot_take_journey(NavigatorBot *navigator, const CoopGame *coop) {
    if (coop->turns == navigator->turns + 1)
        count_turn(navigator, coop);
    else if (coop->turns != navigator->turns)
        navigator_bot_begin(navigator, coop, false);

    if (coop->penalty_ms != navigator->penalty_ms) {
        navigator->penalty_ms = coop->penalty_ms;
        for (Cell cell = 0; cell < maze_cells(&coop->maze); cell++)
            navigator->possible[cell] = coop->quest.sites[cell].landmark != 0;
        lose_track(navigator, coop);
        navigator->remark = "That was a monster.";
    }
    if (coop->explorer != NO_CELL) {
        bool surprise = navigator->lost || coop->explorer != navigator->believed.cell;
        place_at(navigator, coop, coop->explorer);
        if (surprise && (navigator->awaits_flare || !guides_a_bot(coop)))
            navigator->pending = REPLY_ORDERS;
        navigator->awaits_flare = false;
    }
}

static bool fits(const CoopGame *coop, const Location *told, Cell cell) {
    return value_or(told->landmark, coop->quest.sites[cell].landmark) ==
               coop->quest.sites[cell].landmark &&
           value_or(told->exits, maze_exits(&coop->maze, cell)) == maze_exits(&coop->maze, cell);
}

/* Returns how many cells are left, and one of them. */
static uint32_t narrow_down(NavigatorBot *navigator, const CoopGame *coop, const Location *told,
                            Cell *example) {
    uint32_t count = 0;
    for (Cell cell = 0; cell < maze_cells(&coop->maze); cell++) {
        navigator->possible[cell] &= fits(coop, told, cell);
        count += navigator->possible[cell];
        *example = navigator->possible[cell] ? cell : *example;
    }
    return count;
}

void navigator_bot_take_chat(NavigatorBot *navigator, const CoopGame *coop, const char *text) {
    Location told;
    bool doubts = phrase_has_word(text, "lost") || phrase_has_word(text, "not") ||
                  phrase_has_word(text, "can't") || phrase_has_word(text, "wall");
    if (!phrase_read_location(text, &told) || (doubts && !told.exits.set)) {
        navigator->pending = navigator->lost || doubts ? REPLY_QUESTION : REPLY_ORDERS;
        return;
    }
    Cell example = NO_CELL;
    uint32_t count = narrow_down(navigator, coop, &told, &example);
    if (count == 0) { /* Something said earlier was wrong. */
        memset(navigator->possible, 1, maze_cells(&coop->maze));
        count = narrow_down(navigator, coop, &told, &example);
    }
    navigator->believed.keys = value_or(told.keys, navigator->believed.keys);
    if (count == 1)
        place_at(navigator, coop, example);
    navigator->lost |= !navigator->possible[navigator->believed.cell];
    navigator->pending = navigator->lost ? REPLY_SEARCH : REPLY_ORDERS;
    navigator->exits_told = told.exits.value;
    navigator->told_of_shut_gate = phrase_has_word(text, "shut");
    if (count == 0) {
        navigator->remark = "No room on my map is like that.";
        navigator->pending = REPLY_QUESTION;
    }
}

static void pull_lever(Client *client) {
    const char *colour = COLOUR_NAMES[other_gate_colour(client->coop.open)];
    client_send(client, &(Message){MSG_LEVER, .lever = {colour}});
}

/* Plans the next few turns, up to the next pull of the lever.
 * Returns false if there is no way from there. */
static bool plan_leg(NavigatorBot *navigator, Client *client) {
    const CoopGame *coop = &client->coop;
    Buffer plan = {0};
    navigator->believed.open = coop->open;
    navigator->believed.beat = navigator->turns % BEATS;
    quest_plan(&coop->quest, &coop->maze, navigator->believed, true, &plan);

    size_t longest = guides_a_bot(coop) ? LEG_FOR_BOT : LEG_FOR_PERSON;
    Orders *leg = &navigator->leg;
    navigator->done = leg->count = 0;
    for (; leg->count < plan.length && leg->count < longest; leg->count++) {
        if (plan.bytes[leg->count] & PULL_LEVER && leg->count > 0)
            break;
        leg->directions[leg->count] = plan.bytes[leg->count] & ALL_SIDES;
    }
    if (plan.length > 0 && plan.bytes[0] & PULL_LEVER) {
        pull_lever(client);
        navigator->remark = "I have opened the gate.";
    }
    buffer_free(&plan);
    return leg->count > 0;
}

/* More steps tell similar rooms apart. The exits are tried in turn, since one may be blocked. */
static Orders step_to_probe(NavigatorBot *navigator, Client *client) {
    if (navigator->told_of_shut_gate)
        pull_lever(client);
    Sides exits = navigator->exits_told ? navigator->exits_told : ALL_SIDES;
    navigator->probes++;
    for (uint32_t skip = navigator->probes % sides_count(exits); skip > 0; skip--)
        exits &= exits - 1;
    return (Orders){{(uint8_t)sides_first(exits)}, 1};
}

static void give_reply(NavigatorBot *navigator, Client *client, PendingReply reply,
                       Buffer *speech) {
    if (reply == REPLY_ORDERS && !plan_leg(navigator, client)) {
        navigator->lost = true;
        reply = REPLY_QUESTION;
    }
    if (navigator->remark)
        buffer_printf(speech, "%s ", navigator->remark);
    navigator->remark = NULL;

    if (reply == REPLY_ORDERS) {
        phrase_orders(&navigator->leg, speech);
    } else if (reply == REPLY_QUESTION) {
        buffer_add_text(speech, "Where are you?");
    } else if (client->coop.flares > 0 && !navigator->awaits_flare) {
        navigator->awaits_flare = client_send(client, &(Message){MSG_FLARE});
        buffer_add_text(speech, "Several rooms are like that. Stop while I light a flare.");
    } else {
        Orders probe = step_to_probe(navigator, client);
        buffer_add_text(speech, "Several rooms are like that, so tell me of the next one too. ");
        phrase_orders(&probe, speech);
    }
}

bool navigator_bot_act(NavigatorBot *navigator, Client *client, Buffer *speech) {
    const CoopGame *coop = &client->coop;
    if (!navigator->asks_again_at || navigator->turns != navigator->turns_when_timed) {
        navigator->turns_when_timed = navigator->turns;
        navigator->asks_again_at = guides_a_bot(coop) ? client->now + BOT_SILENCE_MS : NEVER;
    }
    if (navigator->pending == REPLY_NOTHING && client->now >= navigator->asks_again_at)
        navigator->pending = REPLY_QUESTION;
    if (navigator->pending == REPLY_NOTHING || !speech)
        return navigator->pending != REPLY_NOTHING;

    give_reply(navigator, client, navigator->pending, speech);
    navigator->pending = REPLY_NOTHING;
    if (guides_a_bot(coop))
        navigator->asks_again_at = client->now + BOT_SILENCE_MS;
    return true;
}
