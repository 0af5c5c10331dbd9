/* The navigator bot. It gives a few turns at a time, and counts them off by the monsters' beat.
 * Beside that hopeful belief it keeps every cell that the explorer could really be in, and narrows
 * those down by what they say. */
#include <string.h>

#include "base/memory.h"
#include "client/bot/partner.h"

/* A person can keep fewer turns in mind than a bot. A bot that is silent has missed something. */
enum { LEG_FOR_PERSON = 5, LEG_FOR_BOT = 12, BOT_SILENCE_MS = 5000 };

static bool guides_a_bot(const Expedition *expedition) {
    return expedition_badge(expedition, EXPLORER)->bot;
}

static void place_at(Guide *guide, const Expedition *expedition, Cell cell) {
    memset(guide->possible, 0, maze_cells(&expedition->maze));
    guide->possible[cell] = 1;
    guide->believed.cell = cell;
    guide->lost = false;
    uint8_t key = expedition->quest.sites[cell].key;
    guide->believed.keys |= key ? 1U << (key - 1) : 0;
}

/* A bot says where it is unasked. */
static void lose_track(Guide *guide, const Expedition *expedition) {
    guide->lost = true;
    guide->leg.count = guide->done = 0;
    guide->owes = guides_a_bot(expedition) ? OWES_NOTHING : OWES_QUESTION;
}

void guide_begin(Guide *guide, const Expedition *expedition, bool from_the_start) {
    const Maze *maze = &expedition->maze;
    uint8_t *possible = mem_resize(guide->possible, maze_cells(maze), 1);
    memset(possible, 1, maze_cells(maze));
    uint32_t keys = from_the_start ? 0 : guide->believed.keys; /* They are never lost. */
    *guide = (Guide){
        .believed = quest_first_place(maze),
        .possible = possible,
        .turns = expedition->turns,
        .penalty_ms = expedition->penalty_ms,
    };
    guide->believed.keys = keys;
    lose_track(guide, expedition);
    if (from_the_start) {
        place_at(guide, expedition, maze->start);
        guide->owes = guides_a_bot(expedition) ? OWES_NOTHING : OWES_ORDERS;
        guide->remark = guides_a_bot(expedition) ? NULL : "If you meet a wall, press 1.";
    }
}

static void spread_possible(Guide *guide, const Maze *maze) {
    enum { BEFORE = 1, NEWLY = 2 };
    for (Cell cell = 0; cell < maze_cells(maze); cell++)
        for (Sides exits = guide->possible[cell] & BEFORE ? maze_exits(maze, cell) : 0; exits;
             exits &= exits - 1)
            guide->possible[maze_neighbour(maze, cell, sides_first(exits))] |= NEWLY;
    for (Cell cell = 0; cell < maze_cells(maze); cell++)
        guide->possible[cell] = guide->possible[cell] != 0;
}

static void count_turn(Guide *guide, const Expedition *expedition) {
    spread_possible(guide, &expedition->maze);
    guide->believed.open = expedition->open;
    guide->believed.beat = guide->turns++ % BEATS;
    if (guide->lost)
        return;
    if (guide->done == guide->leg.count) {
        lose_track(guide, expedition);
        return;
    }
    quest_turn(&expedition->quest, &expedition->maze, &guide->believed,
               guide->leg.ways[guide->done++]);
    if (guide->done == guide->leg.count && !guides_a_bot(expedition))
        guide->owes = OWES_ORDERS;
}

void guide_hear_journey(Guide *guide, const Expedition *expedition) {
    if (expedition->turns == guide->turns + 1)
        count_turn(guide, expedition);
    else if (expedition->turns != guide->turns)
        guide_begin(guide, expedition, false);

    if (expedition->penalty_ms != guide->penalty_ms) {
        guide->penalty_ms = expedition->penalty_ms;
        for (Cell cell = 0; cell < maze_cells(&expedition->maze); cell++)
            guide->possible[cell] = expedition->quest.sites[cell].landmark != 0;
        lose_track(guide, expedition);
        guide->remark = "That was a monster.";
    }
    if (expedition->explorer != NO_CELL) {
        bool surprise = guide->lost || expedition->explorer != guide->believed.cell;
        place_at(guide, expedition, expedition->explorer);
        if (surprise && (guide->awaits_flare || !guides_a_bot(expedition)))
            guide->owes = OWES_ORDERS;
        guide->awaits_flare = false;
    }
}

static bool fits(const Expedition *expedition, const Whereabouts *told, Cell cell) {
    return value_or(told->landmark, expedition->quest.sites[cell].landmark) ==
               expedition->quest.sites[cell].landmark &&
           value_or(told->exits, maze_exits(&expedition->maze, cell)) ==
               maze_exits(&expedition->maze, cell);
}

/* Returns how many cells are left, and one of them. */
static uint32_t narrow_down(Guide *guide, const Expedition *expedition, const Whereabouts *told,
                            Cell *example) {
    uint32_t count = 0;
    for (Cell cell = 0; cell < maze_cells(&expedition->maze); cell++) {
        guide->possible[cell] &= fits(expedition, told, cell);
        count += guide->possible[cell];
        *example = guide->possible[cell] ? cell : *example;
    }
    return count;
}

void guide_hear_chat(Guide *guide, const Expedition *expedition, const char *text) {
    Whereabouts told;
    bool doubts = phrase_has_word(text, "lost") || phrase_has_word(text, "not") ||
                  phrase_has_word(text, "can't") || phrase_has_word(text, "wall");
    if (!phrase_read_whereabouts(text, &told) || (doubts && !told.exits.set)) {
        guide->owes = guide->lost || doubts ? OWES_QUESTION : OWES_ORDERS;
        return;
    }
    Cell example = NO_CELL;
    uint32_t count = narrow_down(guide, expedition, &told, &example);
    if (count == 0) { /* Something said earlier was wrong. */
        memset(guide->possible, 1, maze_cells(&expedition->maze));
        count = narrow_down(guide, expedition, &told, &example);
    }
    guide->believed.keys = value_or(told.keys, guide->believed.keys);
    if (count == 1)
        place_at(guide, expedition, example);
    guide->lost |= !guide->possible[guide->believed.cell];
    guide->owes = guide->lost ? OWES_SEARCH : OWES_ORDERS;
    guide->exits_told = told.exits.value;
    guide->told_of_shut_gate = phrase_has_word(text, "shut");
    if (count == 0) {
        guide->remark = "No room on my map is like that.";
        guide->owes = OWES_QUESTION;
    }
}

static void pull_lever(Client *client) {
    const char *colour = COLOUR_NAMES[other_gate_colour(client->expedition.open)];
    client_send(client, &(Message){MSG_LEVER, .lever = {colour}});
}

/* A leg ends before the lever must move again. Returns false if there is no way from there. */
static bool plan_leg(Guide *guide, Client *client) {
    const Expedition *expedition = &client->expedition;
    Buffer plan = {0};
    guide->believed.open = expedition->open;
    guide->believed.beat = guide->turns % BEATS;
    quest_plan(&expedition->quest, &expedition->maze, guide->believed, true, &plan);

    size_t longest = guides_a_bot(expedition) ? LEG_FOR_BOT : LEG_FOR_PERSON;
    Orders *leg = &guide->leg;
    guide->done = leg->count = 0;
    for (; leg->count < plan.length && leg->count < longest; leg->count++) {
        if (plan.bytes[leg->count] & PULL_LEVER && leg->count > 0)
            break;
        leg->ways[leg->count] = plan.bytes[leg->count] & ALL_SIDES;
    }
    if (plan.length > 0 && plan.bytes[0] & PULL_LEVER) {
        pull_lever(client);
        guide->remark = "I have opened the gate.";
    }
    buffer_free(&plan);
    return leg->count > 0;
}

/* Any step tells the possible rooms apart in the end. Each exit has its turn, as one may be barred.
 */
static Orders step_to_probe(Guide *guide, Client *client) {
    if (guide->told_of_shut_gate)
        pull_lever(client);
    Sides exits = guide->exits_told ? guide->exits_told : ALL_SIDES;
    guide->probes++;
    for (uint32_t skip = guide->probes % sides_count(exits); skip > 0; skip--)
        exits &= exits - 1;
    return (Orders){{(uint8_t)sides_first(exits)}, 1};
}

static void pay(Guide *guide, Client *client, Debt debt, Buffer *speech) {
    if (debt == OWES_ORDERS && !plan_leg(guide, client)) {
        guide->lost = true;
        debt = OWES_QUESTION;
    }
    if (guide->remark)
        buffer_printf(speech, "%s ", guide->remark);
    guide->remark = NULL;

    if (debt == OWES_ORDERS) {
        phrase_orders(&guide->leg, speech);
    } else if (debt == OWES_QUESTION) {
        buffer_add_text(speech, "Where are you?");
    } else if (client->expedition.flares > 0 && !guide->awaits_flare) {
        guide->awaits_flare = client_send(client, &(Message){MSG_FLARE});
        buffer_add_text(speech, "Several rooms are like that. Stop while I light a flare.");
    } else {
        Orders probe = step_to_probe(guide, client);
        buffer_add_text(speech, "Several rooms are like that, so tell me of the next one too. ");
        phrase_orders(&probe, speech);
    }
}

bool guide_act(Guide *guide, Client *client, Buffer *speech) {
    const Expedition *expedition = &client->expedition;
    if (!guide->asks_again_at || guide->turns != guide->turns_when_timed) {
        guide->turns_when_timed = guide->turns;
        guide->asks_again_at = guides_a_bot(expedition) ? client->now + BOT_SILENCE_MS : NEVER;
    }
    if (guide->owes == OWES_NOTHING && client->now >= guide->asks_again_at)
        guide->owes = OWES_QUESTION;
    if (guide->owes == OWES_NOTHING || !speech)
        return guide->owes != OWES_NOTHING;

    pay(guide, client, guide->owes, speech);
    guide->owes = OWES_NOTHING;
    if (guides_a_bot(expedition))
        guide->asks_again_at = client->now + BOT_SILENCE_MS;
    return true;
}
