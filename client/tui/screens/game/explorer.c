/* Co-op for the explorer: a text adventure. Letters type, and only the arrows walk. */
#include "client/tui/screens/game/explorer.h"

#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "client/core/phrases.h"
#include "client/tui/screens/game/coop.h"
#include "client/tui/widgets/coop_map.h"
#include "client/tui/widgets/transcript.h"
#include "render/prose.h"

enum {
    MOST_WIDTH = 100,
    MOST_ROWS = 32,
    PANEL_COLUMNS = 25,
    PANEL_FROM = 64,
    BRIEF_COLUMNS = 21,
    MOST_CHAT_ROWS = 4,
    WORDY_FROM = 78,
    MOST_ARROWS_WAITING = 2
};

/* The first phrase is made from the scene. */
static const char *const PHRASES[] = {"where I am", "Which way?", "Pull the lever!",
                                      "I hear a monster.", "I am lost."};

static const char HELP[] =
    "Walk with the arrows, or type n, go south or east 3. Also: wait, look, inventory, "
    "say TEXT, give up, quit. Your partner cannot see you: 1 tells them where you are, "
    "and 2 to 5 are more phrases.";

static const Prompt EMPTY_LINE = {PROMPT_TEXT, ">", CHAT_MAX_BYTES};

static struct {
    const Adventure *adventure;
    Transcript transcript;
    Prompt line;
    bool report_due;
} state;

void explorer_enter(Ui *ui, const Adventure *adventure) {
    memset(&state, 0, sizeof state);
    state.adventure = adventure;
    state.line = EMPTY_LINE;
    ui->chat.count = 0; /* The last game's directions would mislead. */
}

static const Scene *scene_of(const Ui *ui) {
    return coop_game_scene(&ui->client.coop);
}

/* Says where the explorer is, if they asked for that, once all their steps have been answered. */
static void report_if_due(Ui *ui) {
    if (!state.report_due || !coop_game_is_at_rest(&ui->client.coop))
        return;
    state.report_due = false;
    Buffer line = {0};
    state.adventure->report(scene_of(ui), &line);
    ui_say(ui, buffer_text(&line));
    buffer_free(&line);
}

void explorer_answer(const char *sentence) {
    transcript_answer(&state.transcript, sentence);
}

static void list_inventory(Ui *ui) {
    Buffer line = {0};
    state.adventure->list_inventory(scene_of(ui), &line);
    explorer_answer(buffer_text(&line));
    buffer_free(&line);
}

static void show_help(Ui *ui) {
    (void)ui;
    explorer_answer(state.adventure->help);
}

static void tell_location(Ui *ui) {
    state.report_due = true;
    report_if_due(ui);
}

/* Each command either gives a fixed reply or calls a function. */
static const struct {
    const char *verbs[4];
    const char *reply;
    void (*run)(Ui *ui);
} COMMANDS[] = {
    {{"look", "l", "examine"}, "You look around."},
    {{"say"}, "Say what? For example: say which way now?"},
    {{"help", "h"}, .run = show_help},
    {{"inventory", "i", "inv"}, .run = list_inventory},
    {{"where"}, .run = tell_location},
    {{"give", "forfeit"}, .run = ui_ask_to_forfeit},
    {{"quit", "exit", "q"}, .run = ui_ask_to_quit},
};

static int command_named(const char *verb) {
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
        for (size_t j = 0; j < COUNT_OF(COMMANDS[i].verbs) && COMMANDS[i].verbs[j]; j++)
            if (strcasecmp(verb, COMMANDS[i].verbs[j]) == 0)
                return (int)i;
    return -1;
}

static void obey(Ui *ui, const char *line) {
    line += strspn(line, " ");
    size_t length = strcspn(line, " ");
    const char *rest = line + length + strspn(line + length, " ");
    char verb[16];
    text_copy(verb, min_u32((uint32_t)length + 1, sizeof verb), line);
    int command = command_named(verb);
    Orders orders;
    if (state.adventure->obey(ui, verb, rest))
        return;
    if (*rest && strcasecmp(verb, "say") == 0)
        ui_say(ui, rest);
    else if (command >= 0 && COMMANDS[command].run)
        COMMANDS[command].run(ui);
    else if (command >= 0)
        explorer_answer(COMMANDS[command].reply);
    else if (phrase_read_orders(line, &orders))
        for (size_t i = 0; i < orders.count; i++)
            coop_game_order(&ui->client.coop, orders.directions[i], ui->client.now);
    else if (phrase_has_word(verb, "go"))
        explorer_answer("Go which way? North, south, east or west.");
    else if (*line)
        explorer_answer(
            formatted("'%.60s' is not a command. To talk, start with say. Or try help.", line)
                .text);
}

bool explorer_press(Ui *ui, Key key) {
    CoopGame *coop = &ui->client.coop;
    bool empty = state.line.text[0] == '\0';
    if (key >= K_UP && key <= K_RIGHT) {
        /* A held arrow must not walk on long after it is let go. */
        if (coop->waiting.count < MOST_ARROWS_WAITING)
            coop_game_order(coop, action_direction((Action)(ACTION_UP + key - K_UP)),
                            ui->client.now);
    } else if (empty && key == '1') {
        tell_location(ui);
    } else if (empty && state.adventure->press_digit(ui, key)) {
        return true;
    } else if (empty && key == '.') {
        coop_game_order(coop, NOWHERE, ui->client.now);
    } else if ((empty && key == '?') || key == K_F1) {
        show_help(ui);
    } else if (empty && key == K_ESCAPE) {
        ui_ask_to_leave(ui);
    } else if (prompt_press(&state.line, key, ACTION_NONE) == PROMPT_ANSWERED) {
        obey(ui, state.line.text);
    }
    if (!prompt_is_open(&state.line))
        state.line = EMPTY_LINE;
    return true;
}

void explorer_paste(const char *text) {
    prompt_paste(&state.line, text);
}

void explorer_pen_exit(Pen *pen, const Scene *scene, Direction side) {
    Attr with = attr(STYLE_STRONG);
    for (uint32_t i = 0; i < scene->barriers_count; i++)
        if (scene->barriers[i].direction == side && !scene->barriers[i].passable)
            with = attr_of_colour((Colour)scene->barriers[i].colour);
    if (scene->exits & side)
        pen_printf(pen, with, "%c", direction_name(side)[0] - 'a' + 'A');
    else
        pen_write(pen, attr(STYLE_FAINT), glyph("·", "."));
}

static void pen_keys(Pen *pen, const Scene *scene) {
    pen_write(pen, attr(STYLE_FAINT), scene->keys ? "keys " : "no keys");
    for (Colour colour = 0; colour < AMBER; colour++) {
        if (scene->keys >> colour & 1) {
            pen_printf(pen, attr_of_colour(colour), "%c", COLOUR_NAMES[colour][0] - 'a' + 'A');
            pen_skip(pen, 1);
        }
    }
}

/* With no panel, and where the prose may be cut short, the exits stand beside the clock. */
static void draw_brief(Pen pen, const Scene *scene) {
    pen = pen_cut_right(&pen, BRIEF_COLUMNS);
    for (Sides exits = scene->exits; exits; exits &= exits - 1) {
        explorer_pen_exit(&pen, scene, sides_first(exits));
        pen_skip(&pen, 1);
    }
    pen_skip(&pen, 1);
    pen_keys(&pen, scene);
}

static void draw_compass(Rect *panel, const Scene *scene) {
    Pen rows[3];
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        rows[i] = pen_next_row(panel);
        pen_skip(&rows[i], i == 1 ? 1 : 3);
    }
    explorer_pen_exit(&rows[0], scene, NORTH);
    explorer_pen_exit(&rows[1], scene, WEST);
    pen_write(&rows[1], attr(STYLE_FAINT), " + ");
    explorer_pen_exit(&rows[1], scene, EAST);
    explorer_pen_exit(&rows[2], scene, SOUTH);

    pen_skip(&rows[0], 5);
    pen_write(&rows[0], attr(STYLE_STRONG), scene->landmark ? scene->landmark : "");
    pen_skip(&rows[2], 5);
    pen_keys(&rows[2], scene);
}

static void draw_panel(const Ui *ui, Rect panel) {
    if (scene_of(ui))
        draw_compass(&panel, scene_of(ui));
    rect_cut_top(&panel, 1);
    for (size_t i = 0; i < COUNT_OF(PHRASES); i++) {
        Pen pen = pen_next_row(&panel);
        pen_printf(&pen, attr(STYLE_ACCENT), "%zu ", i + 1);
        pen_printf(&pen, attr(STYLE_PLAIN), "%s%s", i ? "" : "say ", PHRASES[i]);
    }
}

Rect explorer_draw_page(Ui *ui, Rect area, Hints *hints) {
    area = rect_page(area, MOST_WIDTH, MOST_ROWS);
    bool roomy = area.height >= 20, wordy = area.width >= WORDY_FROM;
    prompt_draw(&state.line, rect_cut_bottom(&area, 1));
    Rect chat = rect_cut_bottom(
        &area, roomy ? MOST_CHAT_ROWS + 2
                     : clamp_int(chat_newest_rows(&ui->chat, area.width), 1, MOST_CHAT_ROWS));
    chat_draw(&ui->chat, roomy ? draw_box(chat, "Chat", false) : chat, false);
    hints->sentence =
        wordy ? "Arrows walk, . waits, 1 says where you are. Or type: n, look, say, help, quit"
              : "Arrows walk, 1 says where, ? help";
    return area;
}

void explorer_draw_story(Rect area) {
    transcript_draw(&state.transcript, area);
}

static uint32_t draw(Ui *ui, Rect area, Hints *hints) {
    area = explorer_draw_page(ui, area, hints);
    Rect transcript = area, *panel = &transcript;
    if (area.width >= PANEL_FROM) {
        transcript = rect_cut_left(&area, area.width - PANEL_COLUMNS);
        rect_cut_left(&area, 2);
        panel = &area;
        header_draw(&ui->client, pen_next_row(panel), "Explorer");
    }
    Pen top = {panel->x, panel->y, panel->width};
    uint32_t changes_in = coop_map_draw_clock(panel, &ui->client);
    if (panel == &area) {
        rect_cut_top(panel, 1);
        draw_panel(ui, area);
    } else if (scene_of(ui)) {
        draw_brief(top, scene_of(ui));
    }
    explorer_draw_story(transcript);
    return changes_in;
}

bool explorer_take(Ui *ui, Message *message) {
    const char *typed = state.line.text;
    if (message->type == MSG_SCENE) {
        transcript_add_scene(&state.transcript, &message->scene);
        report_if_due(ui);
    } else if (message->type == MSG_RESULTS && *typed) {
        /* A half-typed line becomes chat, or the rest of it would be taken for commands. */
        ui_ask(ui, PROMPT_TEXT, "Say:", CHAT_MAX_BYTES, ui_say);
        text_copy(ui->prompt.text, sizeof ui->prompt.text,
                  strncasecmp(typed, "say ", 4) == 0 ? typed + 4 : typed);
        state.line = EMPTY_LINE;
    }
    return false;
}

static void list_keys(const Scene *scene, Buffer *out) {
    buffer_add_text(out, "You carry a lamp and ");
    prose_list_keys(scene ? scene->keys : 0, out);
    buffer_add_text(out, ".");
}

static bool say_phrase(Ui *ui, Key key) {
    bool is_phrase = key - '1' < COUNT_OF(PHRASES);
    if (is_phrase)
        ui_say(ui, PHRASES[key - '1']);
    return is_phrase;
}

static bool explain_verb(Ui *ui, const char *verb, const char *rest) {
    static const char *const OF_DOORS[] = {"take", "get", "open", "unlock"};
    static const char *const OF_PARTNER[] = {"map", "lever", "pull"};
    (void)ui;
    (void)rest;
    if (text_find(verb, OF_DOORS, COUNT_OF(OF_DOORS), sizeof(char *)) >= 0)
        explorer_answer("No need: you pick up keys and open doors as you walk.");
    else if (text_find(verb, OF_PARTNER, COUNT_OF(OF_PARTNER), sizeof(char *)) >= 0)
        explorer_answer(
            "Your partner has the map and the lever. Press 2 to ask the way, 3 for the lever.");
    else
        return false;
    return true;
}

static void enter(Ui *ui) {
    static const Adventure CLASSIC = {HELP, phrase_location, list_keys, say_phrase, explain_verb};
    explorer_enter(ui, &CLASSIC);
}

const Screen EXPLORER_SCREEN = {.enter = enter,
                                .key = explorer_press,
                                .paste = explorer_paste,
                                .message = explorer_take,
                                .draw = draw};
