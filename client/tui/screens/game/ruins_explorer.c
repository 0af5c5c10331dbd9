/* The ruins for the explorer: the text adventure, with keys for what each room offers. */
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "client/core/phrases.h"
#include "client/tui/screens/game/explorer.h"
#include "client/tui/screens/game/ruins.h"
#include "client/tui/widgets/coop_map.h"
#include "client/tui/widgets/ruins_panel.h"

enum { PANEL_COLUMNS = 25, PANEL_FROM = 70, STRIKES_COLUMNS = 14, BRIEFING_FROM_ROWS = 12 };

/* The things that an explorer can act on. Each has a key to ask about it, and the next to act. */
typedef enum { DOOR, RUBBLE, SLEEPER, THINGS } Thing;
enum { FIRST_THING_KEY = '3' };

static const struct {
    const char *typed[2], *verb, *question, *deed, *absent;
} DEEDS[THINGS] = {
    {{"press", "push"}, "press", "Which stone?", "press", "There is no sealed door here."},
    {{"dig", "clear"}, "dig", "Shall I dig?", "dig", "Digging needs rubble, and your one pick."},
    {{"throw", "lure"},
     "lure",
     "Shall I throw the bone?",
     "throw bone",
     "That needs a sleeper next door, and your one bone."},
};

static const struct {
    TurnKind kind;
    const char *sentence;
} NEWS[] = {{TURN_UNSEALED, "The door is open."},
            {TURN_WRONG_STONE, "Wrong stone!"},
            {TURN_DUG, "I dug through."},
            {TURN_LURED, "The sleeper has gone."},
            {TURN_CAUGHT, "I was caught!"}};

static struct {
    const char *news; /* The next report begins with this, unless it is NULL. */
    Orders orders;    /* What is left of the partner's last way, while the arrows keep to it. */
    Thing asked;      /* The open question is about this. */
} state;

static const RuinsScene *ruins_of(const Scene *scene) {
    static const RuinsScene NOTHING = {.report = ""};
    return scene && scene->ruins ? scene->ruins : &NOTHING;
}

static const RuinsScene *room_of(const Ui *ui) {
    return ruins_of(coop_game_scene(&ui->client.coop));
}

/* Returns the sides on which the explorer can act. */
static Sides sides_of(const Ui *ui, Thing thing) {
    const RuinsScene *room = room_of(ui);
    return (const Sides[]){room->seal, room->pick ? room->rubble : 0,
                           room->bone ? room->snores : 0}[thing];
}

static void report(const Scene *scene, Buffer *out) {
    if (state.news)
        buffer_printf(out, "%s ", state.news);
    buffer_add_text(out, ruins_of(scene)->report);
    state.news = NULL;
}

static void list_inventory(const Scene *scene, Buffer *out) {
    const RuinsScene *room = ruins_of(scene);
    buffer_printf(out, "You carry a lamp%s%s.", room->pick ? " and a pick" : "",
                  room->bone ? " and a bone" : "");
}

static Message use_of_tool(Thing thing, Direction side) {
    return (Message){MSG_ACT, .act = {DEEDS[thing].verb, .direction = side}};
}

/* `text` is a stone or a side, or its first letter. Returns false if it is neither. */
static bool act_on(Ui *ui, Thing thing, const char *text) {
    for (uint32_t i = 0; i < (thing == DOOR ? COLOUR_COUNT : 4); i++) {
        Direction side = (Direction)(1U << i % 4);
        const char *name = thing == DOOR ? COLOUR_NAMES[i] : direction_name(side);
        if (!phrase_has_word(text, name) && strcasecmp(text, (char[]){name[0], '\0'}) != 0)
            continue;
        ui_send(ui, thing == DOOR ? (Message){MSG_ACT, .act = {DEEDS[DOOR].verb, name}}
                                  : use_of_tool(thing, side));
        return true;
    }
    return false;
}

static void take_choice(Ui *ui, const char *key) {
    act_on(ui, state.asked, key);
}

/* A second, different key is always needed, so that a held or stray one costs nothing. */
static void ask_to_act(Ui *ui, Thing thing) {
    Sides sides = sides_of(ui, thing);
    Text deed = capitalised(DEEDS[thing].deed);
    state.asked = thing;
    if (thing == DOOR)
        ui_ask(ui, PROMPT_ONE_KEY,
               "Press which stone? r red, b blue, g green, s silver, a amber, v violet, or Esc", 1,
               take_choice);
    else if (sides_count(sides) > 1)
        ui_ask(ui, PROMPT_ONE_KEY, formatted("%s which way? n, s, e, w or Esc", deed.text).text, 1,
               take_choice);
    else
        ui_confirm(ui,
                   formatted("%s %s? It works once, and adds %d s.", deed.text,
                             direction_name((Direction)sides), TOOL_PENALTY_MS / 1000)
                       .text,
                   use_of_tool(thing, (Direction)sides));
}

static bool press_digit(Ui *ui, Key key) {
    Thing thing = (Thing)((key - FIRST_THING_KEY) / 2);
    if (key == '2')
        ui_say(ui, "Which way?");
    else if (key < FIRST_THING_KEY || thing >= THINGS)
        return false;
    else if (!sides_of(ui, thing))
        explorer_answer(DEEDS[thing].absent);
    else if ((key - FIRST_THING_KEY) % 2 == 0)
        ui_say(ui, DEEDS[thing].question);
    else
        ask_to_act(ui, thing);
    return true;
}

static bool obey(Ui *ui, const char *verb, const char *rest) {
    state.orders.count = 0;
    for (Thing thing = 0; thing < THINGS; thing++) {
        if (text_find(verb, DEEDS[thing].typed, COUNT_OF(DEEDS[thing].typed), sizeof(char *)) < 0)
            continue;
        if (!sides_of(ui, thing))
            explorer_answer(DEEDS[thing].absent);
        else if (!act_on(ui, thing, rest))
            ask_to_act(ui, thing);
        return true;
    }
    if (strcasecmp(verb, "map") == 0)
        explorer_answer("Your partner has the map. Press 2 to ask the way.");
    else if (strcasecmp(verb, "open") == 0 || strcasecmp(verb, "unlock") == 0)
        explorer_answer("A sealed door opens to the right stone. Press 1 to tell its runes.");
    else
        return false;
    return true;
}

static const Adventure RUINS = {
    "Walk with the arrows, and wait with the dot. Your partner cannot see you: 1 tells them what "
    "you find. More keys are listed where they apply. Or type: east 3, press red, dig east, throw "
    "bone, look, say TEXT, give up, quit.",
    report, list_inventory, press_digit, obey};

static void enter(Ui *ui) {
    memset(&state, 0, sizeof state);
    explorer_enter(ui, &RUINS);
}

static bool press(Ui *ui, Key key) {
    const Orders *waiting = &ui->client.coop.waiting;
    bool is_arrow = key >= K_UP && key <= K_RIGHT;
    Direction way = is_arrow ? action_direction((Action)(ACTION_UP + key - K_UP)) : NOWHERE;
    if (ui->key_repeats && room_of(ui)->snores & way)
        return true; /* A held arrow stops short of a sleeper. */
    size_t before = waiting->count;
    explorer_press(ui, key);
    Orders *orders = &state.orders;
    if (waiting->count > before && orders->count > 0) {
        orders->count = orders->directions[0] == way ? orders->count - 1 : 0;
        memmove(orders->directions, orders->directions + 1, orders->count);
    }
    return true;
}

static void take_scene(CoopGame *coop, const Scene *scene) {
    if (strcmp(scene->event, TURN_NAMES[TURN_WALKED]) == 0)
        state.news = NULL;
    for (size_t i = 0; i < COUNT_OF(NEWS); i++)
        if (strcmp(scene->event, TURN_NAMES[NEWS[i].kind]) == 0)
            state.news = NEWS[i].sentence;
    /* A typed way stops short of a sleeper too. */
    if (ruins_of(scene)->snores & coop->waiting.directions[0])
        coop->waiting.count = 0;
    if (scene_is_setback(scene) && strcmp(scene->event, TURN_NAMES[TURN_UNSEALED]) != 0)
        state.orders.count = 0;
}

static bool take(Ui *ui, Message *message) {
    CoopGame *coop = &ui->client.coop;
    Orders orders;
    if (message->type == MSG_SCENE)
        take_scene(coop, &message->scene);
    if (message->type == MSG_CHAT && coop->active &&
        message->chat.player == coop_game_badge(coop, NAVIGATOR)->player &&
        phrase_find_orders(message->chat.text, &orders))
        state.orders = orders;
    return explorer_take(ui, message);
}

/* Returns FEATURE_KINDS for a side with nothing to remark on. */
static FeatureKind obstacle_at(const RuinsScene *room, Direction side) {
    return room->snores & side   ? FEATURE_SLEEPER
           : room->seal & side   ? FEATURE_SEAL
           : room->rubble & side ? FEATURE_RUBBLE
           : room->holes & side  ? FEATURE_HOLE
                                 : FEATURE_KINDS;
}

static void pen_side(Pen *pen, const Scene *scene, Direction side) {
    FeatureKind kind = obstacle_at(ruins_of(scene), side);
    if (kind == FEATURE_RUBBLE)
        pen_printf(pen, attr(STYLE_FAINT), "%c", direction_name(side)[0]);
    else
        explorer_pen_exit(pen, scene, side);
    pen_skip(pen, kind == FEATURE_SLEEPER);
    if (kind != FEATURE_KINDS)
        pen_obstacle(pen, kind);
}

static void draw_compass(Rect *panel, const Scene *scene) {
    static const struct {
        Direction side;
        int x, y;
    } POINTS[] = {{NORTH, 6, 0}, {WEST, 0, 1}, {EAST, 12, 1}, {SOUTH, 6, 2}};
    Pen rows[3];
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        rows[i] = pen_next_row(panel);
    for (size_t i = 0; i < COUNT_OF(POINTS); i++) {
        Pen pen = rows[POINTS[i].y];
        pen_skip(&pen, POINTS[i].x);
        pen_side(&pen, scene, POINTS[i].side);
    }
    pen_skip(&rows[1], 6);
    pen_write(&rows[1], attr(STYLE_FAINT), "+");
    pen_write_right(&rows[0], attr(STYLE_STRONG), scene->landmark ? scene->landmark : "");
}

static void draw_keys(const Ui *ui, Rect *area) {
    const RuinsScene *room = room_of(ui);
    Flow flow = {area};
    bool has_news = state.news || room->rubble | room->holes | room->seal | room->snores;
    flow_add(&flow, attr(has_news ? STYLE_SELECTED : STYLE_ACCENT), "1",
             has_news ? "report this!" : "report this room");
    flow_add(&flow, attr(STYLE_ACCENT), "2", "Which way?");
    for (Thing thing = 0; thing < THINGS; thing++) {
        if (!sides_of(ui, thing))
            continue;
        int key = FIRST_THING_KEY + 2 * (int)thing;
        flow_add(&flow, attr(STYLE_ACCENT), formatted("%c", key).text, DEEDS[thing].question);
        flow_add(&flow, attr(STYLE_ACCENT), formatted("%c", key + 1).text,
                 formatted(thing == DOOR ? "%s (wrong: a strike)" : "%s (+%d s)", DEEDS[thing].deed,
                           TOOL_PENALTY_MS / 1000)
                     .text);
    }
}

static void pen_tools(Pen *pen, const RuinsScene *room) {
    if (room->pick || room->bone)
        pen_printf(pen, attr(STYLE_FAINT), "You have:%s%s", room->pick ? " pick" : "",
                   room->bone ? " bone" : "");
}

static uint32_t draw_panel(Ui *ui, Rect panel, const Scene *scene) {
    header_draw(&ui->client, pen_next_row(&panel), "Explorer");
    uint32_t changes_in = coop_map_draw_clock(&panel, &ui->client);
    Pen pen = pen_next_row(&panel);
    pen_strikes(&pen, &ui->client.coop);
    pen = pen_next_row(&panel);
    pen_tools(&pen, ruins_of(scene));
    draw_compass(&panel, scene);
    rect_cut_top(&panel, 1);
    draw_keys(ui, &panel);
    return changes_in;
}

/* With no room for a panel, its contents go above the story. */
static uint32_t draw_brief(Ui *ui, Rect *area, const Scene *scene) {
    Pen pen = {area->x, area->y, area->width};
    uint32_t changes_in = coop_map_draw_clock(area, &ui->client);
    pen = pen_cut_right(&pen, STRIKES_COLUMNS);
    pen_strikes(&pen, &ui->client.coop);
    pen = pen_next_row(area);
    for (Sides sides = scene->exits | ruins_of(scene)->rubble; sides; sides &= sides - 1) {
        pen_side(&pen, scene, sides_first(sides));
        pen_skip(&pen, 2);
    }
    pen_tools(&pen, ruins_of(scene));
    draw_keys(ui, area);
    return changes_in;
}

static void draw_orders(Rect *area) {
    if (state.orders.count == 0)
        return;
    Buffer line = {0};
    buffer_add_text(&line, "Still to do: ");
    phrase_orders(&state.orders, &line);
    Rect row = rect_cut_bottom(area, 1);
    draw_line(&row, attr(STYLE_STRONG), buffer_text(&line));
    buffer_free(&line);
}

static uint32_t draw(Ui *ui, Rect area, Hints *hints) {
    static const Scene DARK;
    const CoopGame *coop = &ui->client.coop;
    const Scene *scene = coop_game_scene(coop) ? coop_game_scene(coop) : &DARK;
    area = explorer_draw_page(ui, area, hints);
    if (area.height >= BRIEFING_FROM_ROWS)
        draw_paragraph(&area, attr(STYLE_ACCENT), ruins_briefing(coop).text);
    draw_orders(&area);
    Rect story = area;
    uint32_t changes_in;
    if (area.width >= PANEL_FROM) {
        story = rect_cut_left(&area, area.width - PANEL_COLUMNS - 2);
        rect_cut_left(&area, 2);
        changes_in = draw_panel(ui, area, scene);
    } else {
        changes_in = draw_brief(ui, &story, scene);
    }
    explorer_draw_story(story);
    return changes_in;
}

const Screen RUINS_EXPLORER_SCREEN = {
    .enter = enter, .key = press, .paste = explorer_paste, .message = take, .draw = draw};
