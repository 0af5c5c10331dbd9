#include "client/bot/ruins_navigator.h"

#include <string.h>

#include "client/bot/leading.h"
#include "client/core/phrases.h"
#include "client/core/ruins_phrases.h"
#include "game/ruins/play.h"

enum { PERSON_SILENCE_MS = 20000, MOST_SILENCES = 3, MOST_DODGES = BEATS };
enum { MOST_ROAMS = 60, NO_WAY = 1 << 20 };

/* A person takes about a second for each turn, talk included. */
enum { TURNS_WORTH_A_TOOL = TOOL_PENALTY_MS / 1000 };

void ruins_navigator_free(RuinsNavigator *navigator) {
    guide_free(&navigator->guide);
    guide_free(&navigator->wary);
    *navigator = (RuinsNavigator){0};
}

/* A bot reports by itself, and drops its orders at a pause. */
void ruins_navigator_begin(RuinsNavigator *navigator, const CoopGame *coop) {
    if (!navigator->guide.possible) {
        guide_init(&navigator->guide, &coop->quest, &coop->maze);
        guide_init(&navigator->wary, &coop->quest, &coop->maze);
        navigator->turns = coop->turns;
        navigator->strikes = coop->strikes;
        navigator->remark = guides_a_bot(coop) ? NULL : "My map does not show you.";
    }
    navigator->pending = guides_a_bot(coop) ? ADVICE_NONE : ADVICE_QUESTION;
    navigator->asks_at = 0;
}

/* Call after changing the possible cells. A wait moves none of them, and counts them again. */
static void recount(Guide *guide) {
    guide_follow(guide, NOWHERE);
}

static void copy_possible(Guide *to, const Guide *from) {
    memcpy(to->possible, from->possible, maze_cells(&to->maze));
    recount(to);
}

static void stop_trusting(RuinsNavigator *navigator) {
    copy_possible(&navigator->guide, &navigator->wary);
    navigator->leg.count = navigator->done = 0;
}

/* Even a person is trusted with a single turn, or no step could ever tell two places apart. */
static void count_turn(RuinsNavigator *navigator, const CoopGame *coop) {
    bool was_ordered = navigator->done < navigator->leg.count;
    Direction way = was_ordered ? navigator->leg.directions[navigator->done++] : NOWHERE;
    guide_follow(&navigator->guide, way);
    if (was_ordered && (guides_a_bot(coop) || navigator->leg.count == 1)) {
        guide_follow(&navigator->wary, way);
    } else {
        spread_possible(navigator->wary.possible, &navigator->guide.maze);
        recount(&navigator->wary);
    }
    if (!was_ordered)
        stop_trusting(navigator);
    navigator->is_fresh = false;
    navigator->asks_at = navigator->silences = 0;
    if (!guides_a_bot(coop) && navigator->done == navigator->leg.count && !navigator->has_asked)
        navigator->pending = ADVICE_WAY;
}

/* A capture takes a turn, and leads back to a landmark. A wrong stone takes none. */
static void take_strike(RuinsNavigator *navigator, const CoopGame *coop, bool was_caught) {
    if (was_caught) {
        for (Cell cell = 0; cell < maze_cells(&coop->maze); cell++)
            navigator->wary.possible[cell] = coop->quest.sites[cell].landmark != 0;
        stop_trusting(navigator);
        recount(&navigator->wary);
    }
    navigator->guide.last.copies = 0;
    if (guides_a_bot(coop))
        return;
    navigator->remark = was_caught ? "That was a monster." : "That was the wrong stone.";
    navigator->pending = was_caught ? ADVICE_QUESTION : ADVICE_STONE;
}

void ruins_navigator_take_journey(RuinsNavigator *navigator, const CoopGame *coop) {
    uint32_t turns = min_u32(coop->turns - navigator->turns, MAX_ORDERS);
    for (uint32_t turn = 0; turn < turns; turn++)
        count_turn(navigator, coop);
    if (coop->strikes != navigator->strikes)
        take_strike(navigator, coop, turns > 0);
    navigator->turns = coop->turns;
    navigator->strikes = coop->strikes;
    if (coop->explorer < maze_cells(&navigator->wary.maze)) {
        memset(navigator->wary.possible, 0, maze_cells(&navigator->wary.maze));
        navigator->wary.possible[coop->explorer] = 1;
        recount(&navigator->wary);
        copy_possible(&navigator->guide, &navigator->wary);
    }
}

static void take_report(RuinsNavigator *navigator, const Senses *told) {
    Guide *guide = &navigator->guide;
    if (!guide_fits(guide, told)) {
        navigator->remark = navigator->was_found ? "You are not where I thought." : NULL;
        navigator->was_found = false;
        stop_trusting(navigator);
    }
    guide_take_report(guide, told);
    guide_take_report(&navigator->wary, told);
    if (guide->possible_count == 0) {
        navigator->remark = "No room on my map is like that.";
        guide_spread(guide, UINT32_MAX);
        guide_spread(&navigator->wary, UINT32_MAX);
        guide->last.exits = (Optional){0};
    }
    navigator->is_fresh = true;
    navigator->has_asked = false;
}

void ruins_navigator_take_chat(RuinsNavigator *navigator, const char *text) {
    Senses told;
    bool reports = phrase_read_report(text, &told);
    bool dug = phrase_has_word(text, "dug"), lured = phrase_has_word(text, "gone");
    bool doubts = dug || lured || phrase_has_word(text, "lost") || phrase_has_word(text, "can't") ||
                  phrase_has_word(text, "wall") || phrase_has_word(text, "caught");
    navigator->has_dug |= dug;
    navigator->has_lured |= lured;
    navigator->asks_at = navigator->silences = 0;
    if (reports) {
        take_report(navigator, &told);
    } else if (phrase_has_word(text, "open")) {
        navigator->guide.last = (Senses){0};
        navigator->is_fresh = true;
    }
    bool asks = !reports || strchr(text, '?');
    navigator->pending = asks && phrase_has_word(text, "dig")     ? ADVICE_PICK
                         : asks && phrase_has_word(text, "bone")  ? ADVICE_BONE
                         : asks && phrase_has_word(text, "stone") ? ADVICE_STONE
                         : doubts && !reports                     ? ADVICE_QUESTION
                                                                  : ADVICE_WAY;
}

/* Returns what the explorer has said of the room that they are in, which may be nothing. */
static Senses known_here(const RuinsNavigator *navigator) {
    return navigator->is_fresh ? navigator->guide.last : (Senses){0};
}

static void ask(RuinsNavigator *navigator, const char *question, Buffer *speech) {
    navigator->has_asked = true;
    buffer_add_text(speech, question);
}

static void say_leg(RuinsNavigator *navigator, Orders leg, Buffer *speech) {
    navigator->leg = leg;
    navigator->done = 0;
    navigator->has_asked = false;
    phrase_orders(&leg, speech);
}

/* Returns the first turns of the guide's plan, or none if there is no way. */
static Orders plan(const RuinsNavigator *navigator, Guide *guide) {
    Buffer way = {0};
    Orders first = {0};
    guide_plan(guide, navigator->turns % BEATS, &way);
    for (; first.count < way.length && first.count < MAX_ORDERS; first.count++)
        first.directions[first.count] = way.bytes[first.count];
    buffer_free(&way);
    return first;
}

static uint32_t count_turns_left(RuinsNavigator *navigator) {
    Buffer way = {0};
    bool found = guide_plan(&navigator->guide, navigator->turns % BEATS, &way);
    uint32_t turns = found ? (uint32_t)way.length : NO_WAY;
    buffer_free(&way);
    return turns;
}

/* Counts the first turns that meet no known monster, wherever the explorer really is. */
static size_t count_safe(const RuinsNavigator *navigator, Orders leg) {
    const Guide *guide = &navigator->guide;
    for (Cell cell = 0; cell < maze_cells(&guide->maze); cell++) {
        Place place = {.cell = cell, .beat = navigator->turns % BEATS, .opens_seals = true};
        for (size_t i = 0; navigator->wary.possible[cell] && i < leg.count; i++) {
            Turn turn = quest_turn(&guide->quest, &guide->maze, &place, leg.directions[i]);
            if (turn.kind == TURN_CAUGHT)
                leg.count = i;
            if (!turn_was_taken(turn))
                break;
        }
    }
    return leg.count;
}

/* A leg ends before a sealed door. Otherwise it ends after enough steps, but not on a guard's path,
 * where there is no time to check the explorer's place. */
static size_t measure_leg(const Guide *guide, const Orders *way, size_t most_steps) {
    Cell cell = guide->cell;
    for (size_t i = 1, steps = 0; i < way->count; i++) {
        cell = maze_neighbour(&guide->maze, cell, way->directions[i - 1]);
        steps += way->directions[i - 1] != NOWHERE;
        const Site *site = &guide->quest.sites[cell];
        if (site->seals & way->directions[i] || (steps >= most_steps && !site->monster))
            return i;
    }
    return way->count;
}

/* The next turn could meet a guard, so this looks for one that cannot, and that shows more. */
static Orders dodge(RuinsNavigator *navigator, Orders risky) {
    Orders ways[] = {plan(navigator, &navigator->wary), {{NOWHERE}, 1}};
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        if (count_safe(navigator, ways[i]))
            return (Orders){{ways[i].directions[0]}, 1};
    return (Orders){{risky.directions[0]}, 1};
}

static void advise_on_stone(RuinsNavigator *navigator, const CoopGame *coop, Buffer *speech) {
    Senses here = known_here(navigator);
    const RuneTable *table = &navigator->guide.quest.table;
    const uint8_t *row = memchr(table->runes, (int)here.rune, RUNE_ROWS);
    if (!RUINS_LEVELS[coop_game_level(coop) - 1].seals)
        buffer_add_text(speech, "My map shows no sealed door.");
    else if (!here.copies)
        ask(navigator, "What runes are on the door, and how many?", speech);
    else if (!row)
        ask(navigator, "My table has no such rune. What runes are on the door?", speech);
    else
        buffer_printf(speech, "Press the %s stone.",
                      COLOUR_NAMES[table->answers[row - table->runes][here.copies - 1]]);
}

/* Returns how many turns the best use of the tool here would save, and its side. */
static uint32_t weigh_tool(RuinsNavigator *navigator, Advice tool, Direction *best) {
    Guide *guide = &navigator->guide;
    Senses here = known_here(navigator);
    Sides sides = (tool == ADVICE_PICK ? here.rubble : here.snores) &
                  maze_inner_sides(&guide->maze, guide->cell);
    uint32_t round = sides ? count_turns_left(navigator) : 0, saved = 0;
    for (; sides; sides &= sides - 1) {
        Direction side = sides_first(sides);
        Feature block = {FEATURE_RUBBLE, .cell = guide->cell, .side = side};
        if (tool == ADVICE_BONE)
            block =
                (Feature){FEATURE_SLEEPER, .cell = maze_neighbour(&guide->maze, guide->cell, side)};
        quest_mark(&guide->quest, &guide->maze, &block, false);
        uint32_t through = count_turns_left(navigator);
        quest_mark(&guide->quest, &guide->maze, &block, true);
        if (through + saved < round) {
            saved = round - through;
            *best = side;
        }
    }
    return saved;
}

static bool has_tool(const RuinsNavigator *navigator, Advice tool) {
    return !(tool == ADVICE_PICK ? navigator->has_dug : navigator->has_lured);
}

static void offer_tools(RuinsNavigator *navigator, Buffer *speech) {
    for (Advice tool = ADVICE_PICK; tool <= ADVICE_BONE; tool++) {
        Direction side = NOWHERE;
        uint32_t saved = has_tool(navigator, tool) ? weigh_tool(navigator, tool, &side) : 0;
        if (saved > 1)
            buffer_printf(speech,
                          "The way round that %s is %u steps longer, so %s is your choice. ",
                          tool == ADVICE_PICK ? "rubble" : "sleeper", saved,
                          tool == ADVICE_PICK ? "digging" : "the bone");
    }
}

/* A mistaken report may have been pencilled in, so the map is made clean when it leads nowhere. */
static Orders plan_leg(RuinsNavigator *navigator, const CoopGame *coop) {
    Guide *guide = &navigator->guide;
    Senses here = known_here(navigator);
    Orders leg = plan(navigator, guide);
    Sides walls = here.exits.set ? ~here.exits.value : 0;
    bool gives_up = leg.count == 0 && navigator->roams >= MOST_ROAMS;
    navigator->roams = leg.count || gives_up ? 0 : navigator->roams;
    if (guide->possible_count == 1 && (gives_up || leg.directions[0] & walls)) {
        Guide clean;
        guide_init(&clean, &coop->quest, &coop->maze);
        copy_possible(&clean, guide);
        guide_take_report(&clean, &here);
        guide_free(guide);
        *guide = clean;
        leg = plan(navigator, guide);
    }
    leg.count = measure_leg(guide, &leg, guides_a_bot(coop) ? LEG_FOR_BOT : LEG_FOR_PERSON);
    return leg;
}

/* Near a monster it checks the explorer's place, one turn at a time, until no doubt is left. Rooms
 * can be so alike that some is always left, so enough reports that fit also count as proof. */
static void lead(RuinsNavigator *navigator, Orders leg, Buffer *speech) {
    if (navigator->dodges >= MOST_DODGES && navigator->is_fresh)
        copy_possible(&navigator->wary, &navigator->guide);
    size_t safe = count_safe(navigator, leg);
    bool is_checking = safe == 0 || (navigator->dodges > 0 && safe < leg.count);
    if (is_checking && !navigator->is_fresh) {
        ask(navigator,
            navigator->dodges ? "Where are you now?" : "A monster may be near. Where are you?",
            speech);
    } else if (is_checking && navigator->wary.possible_count > 1 &&
               navigator->dodges < MOST_DODGES) {
        buffer_add_text(speech,
                        "I must be sure of your place before a monster, so take one turn. ");
        say_leg(navigator, dodge(navigator, leg), speech);
        navigator->dodges++;
    } else {
        leg.count = safe ? safe : 1;
        navigator->dodges = 0;
        say_leg(navigator, leg, speech);
    }
}

static void search(RuinsNavigator *navigator, const CoopGame *coop, Buffer *speech) {
    Senses here = known_here(navigator);
    Orders probe = here.exits.set ? plan_leg(navigator, coop) : (Orders){0};
    navigator->was_found = false;
    if (here.copies && (!guides_a_bot(coop) || probe.count == 0)) {
        advise_on_stone(navigator, coop, speech);
    } else if (probe.count == 0) {
        ask(navigator, navigator->is_fresh ? "Which exits does your room have?" : "Where are you?",
            speech);
    } else {
        buffer_printf(speech, "%u places fit, so take one turn and tell me what you find. ",
                      navigator->guide.possible_count);
        say_leg(navigator, count_safe(navigator, probe) ? probe : dodge(navigator, probe), speech);
    }
}

static void order_tool(RuinsNavigator *navigator, Advice tool, Direction side, Buffer *speech) {
    buffer_printf(speech, "%s %s.", tool == ADVICE_PICK ? "Dig" : "Throw the bone",
                  direction_name(side));
    navigator->leg.count = navigator->done = 0;
}

/* The only way on may be a hole that the explorer passed in silence. Unless a tool helps, they are
 * sent to look for it, through the rooms that they have been sent to least. */
static void roam(RuinsNavigator *navigator, Buffer *speech) {
    Guide *guide = &navigator->guide;
    Senses here = known_here(navigator);
    Direction best = NOWHERE;
    for (Advice tool = ADVICE_PICK; tool <= ADVICE_BONE; tool++) {
        if (has_tool(navigator, tool) && weigh_tool(navigator, tool, &best)) {
            buffer_add_text(speech, "I see no way round. ");
            order_tool(navigator, tool, best, speech);
            return;
        }
    }
    if (!here.exits.set) {
        ask(navigator, "Where are you?", speech);
        return;
    }
    uint32_t fewest = UINT32_MAX;
    for (Sides ways = here.exits.value & maze_inner_sides(&guide->maze, guide->cell); ways;
         ways &= ways - 1) {
        Direction way = sides_first(ways);
        uint32_t visits = guide->probes[maze_neighbour(&guide->maze, guide->cell, way)];
        if (visits < fewest && count_safe(navigator, (Orders){{(uint8_t)way}, 1})) {
            fewest = visits;
            best = way;
        }
    }
    guide->probes[guide->cell]++;
    navigator->roams++;
    buffer_add_text(speech, "I see no way on, so let us look for a hole. Report each room. ");
    say_leg(navigator, (Orders){{(uint8_t)best}, 1}, speech);
}

static void advise_on_way(RuinsNavigator *navigator, const CoopGame *coop, Advice asked,
                          Buffer *speech) {
    const Guide *guide = &navigator->guide;
    if (guide->possible_count != 1) {
        search(navigator, coop, speech);
        return;
    }
    if (!navigator->was_found)
        buffer_add_text(speech, "Found you. ");
    navigator->was_found = true;
    Senses here = known_here(navigator);
    Orders leg = plan_leg(navigator, coop);
    if (leg.count == 0 && !here.copies) {
        roam(navigator, speech);
    } else if (here.seal || here.copies) {
        advise_on_stone(navigator, coop, speech);
    } else if (!navigator->is_fresh && guide->quest.sites[guide->cell].seals & leg.directions[0]) {
        ask(navigator, "My map shows a sealed door there. What runes are on it?", speech);
    } else {
        if (asked == ADVICE_WAY && !guides_a_bot(coop))
            offer_tools(navigator, speech);
        lead(navigator, leg, speech);
    }
}

static void advise_on_tool(RuinsNavigator *navigator, const CoopGame *coop, Advice tool,
                           Buffer *speech) {
    Senses here = known_here(navigator);
    Direction side = NOWHERE;
    if (navigator->guide.possible_count != 1) {
        buffer_add_text(speech, "Not until I have found you. ");
    } else if (!has_tool(navigator, tool)) {
        buffer_add_text(speech, "It works only once. ");
    } else if (!(tool == ADVICE_PICK ? here.rubble : here.snores)) {
        ask(navigator, "I cannot tell yet. Where are you, and what is in the way?", speech);
        return;
    } else if (count_turns_left(navigator) != NO_WAY) {
        uint32_t saved = weigh_tool(navigator, tool, &side);
        buffer_printf(speech, "%s: it saves %u step%s, and costs %d seconds. ",
                      saved >= TURNS_WORTH_A_TOOL ? "Yes" : "No", saved, saved == 1 ? "" : "s",
                      TOOL_PENALTY_MS / 1000);
        if (saved >= TURNS_WORTH_A_TOOL) {
            order_tool(navigator, tool, side, speech);
            return;
        }
    }
    advise_on_way(navigator, coop, tool, speech);
}

/* The results may wait for the disk, so the last turn of a game needs no answer. */
static bool seems_over(const RuinsNavigator *navigator) {
    const Guide *guide = &navigator->guide;
    return navigator->strikes == MOST_STRIKES ||
           (guide->possible_count == 1 && guide->cell == guide->maze.exit);
}

bool ruins_navigator_act(RuinsNavigator *navigator, Client *client, Buffer *speech) {
    const CoopGame *coop = &client->coop;
    if (navigator->asks_at && client->now >= navigator->asks_at) {
        navigator->pending = ADVICE_QUESTION;
        navigator->silences += !guides_a_bot(coop) && speech;
    } else if (seems_over(navigator)) {
        navigator->pending = ADVICE_NONE;
    }
    Advice advice = navigator->pending;
    if (advice && speech) {
        if (navigator->remark)
            buffer_printf(speech, "%s ", navigator->remark);
        navigator->remark = NULL;
        navigator->pending = ADVICE_NONE;
        navigator->asks_at = 0;
        if (advice == ADVICE_QUESTION)
            ask(navigator, "Where are you?", speech);
        else if (advice == ADVICE_WAY)
            advise_on_way(navigator, coop, advice, speech);
        else if (advice == ADVICE_STONE)
            advise_on_stone(navigator, coop, speech);
        else
            advise_on_tool(navigator, coop, advice, speech);
    }
    if (!navigator->asks_at)
        navigator->asks_at =
            navigator->silences >= MOST_SILENCES
                ? NEVER
                : client->now + (guides_a_bot(coop) ? BOT_SILENCE_MS : PERSON_SILENCE_MS);
    return advice != ADVICE_NONE;
}
