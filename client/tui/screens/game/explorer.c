/* Co-op for the explorer: a text adventure. Letters type, and only the arrows walk. */
#include <string.h>

#include "base/text.h"
#include "client/core/phrases.h"
#include "client/tui/app.h"
#include "client/tui/widgets/coop_map.h"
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
static const char *const PHRASES[][2] = {
    {"where I am", NULL},
    {"Which way?", "Which way?"},
    {"Pull the lever!", "Pull the lever!"},
    {"I hear a monster.", "I hear a monster."},
    {"I am lost.", "I am lost."},
};

static const Scene *scene_of(const App *app) {
    return coop_game_scene(&app->client.coop);
}

void explorer_report_if_due(App *app) {
    if (!app->coop.report_due || !coop_game_is_at_rest(&app->client.coop))
        return;
    app->coop.report_due = false;
    Buffer line = {0};
    phrase_whereabouts(scene_of(app), &line);
    app_say(app, buffer_text(&line));
    buffer_free(&line);
}

static void say_phrase(App *app, size_t number) {
    if (PHRASES[number][1])
        app_say(app, PHRASES[number][1]);
    app->coop.report_due |= !PHRASES[number][1];
    explorer_report_if_due(app);
}

static void look(App *app, const char *rest) {
    (void)rest;
    transcript_answer(&app->coop.transcript, "You look around.");
}

static void list_inventory(App *app, const char *rest) {
    (void)rest;
    Buffer line = {0};
    buffer_add_text(&line, "You carry a lamp and ");
    prose_list_keys(scene_of(app) ? scene_of(app)->keys : 0, &line);
    buffer_add_text(&line, ".");
    transcript_answer(&app->coop.transcript, buffer_text(&line));
    buffer_free(&line);
}

static void say(App *app, const char *rest) {
    if (*rest)
        app_say(app, rest);
    else
        transcript_answer(&app->coop.transcript, "Say what? For example: say which way now?");
}

static void tell_whereabouts(App *app, const char *rest) {
    (void)rest;
    say_phrase(app, 0);
}

static void explain_taking(App *app, const char *rest) {
    (void)rest;
    transcript_answer(&app->coop.transcript,
                      "No need: you pick up keys and open doors as you walk.");
}

static void explain_partner(App *app, const char *rest) {
    (void)rest;
    transcript_answer(
        &app->coop.transcript,
        "Your partner has the map and the lever. Press 2 to ask the way, 3 for the lever.");
}

static void ask_which_way(App *app) {
    transcript_answer(&app->coop.transcript, "Go which way? North, south, east or west.");
}

static void help(App *app, const char *rest) {
    (void)rest;
    transcript_answer(
        &app->coop.transcript,
        "Walk with the arrows, or type n, go south or east 3. Also: wait, look, inventory, "
        "say TEXT, give up, quit. Your partner cannot see you: 1 tells them where you are, "
        "and 2 to 5 are more phrases.");
}

static void give_up(App *app, const char *rest) {
    (void)rest;
    app_ask_to_forfeit(app);
}

static void quit(App *app, const char *rest) {
    (void)rest;
    app_ask_to_quit(app);
}

static const struct {
    const char *name;
    void (*obey)(App *app, const char *rest);
} COMMANDS[] = {
    {"look", look},
    {"l", look},
    {"examine", look},
    {"inventory", list_inventory},
    {"i", list_inventory},
    {"inv", list_inventory},
    {"say", say},
    {"where", tell_whereabouts},
    {"take", explain_taking},
    {"get", explain_taking},
    {"open", explain_taking},
    {"unlock", explain_taking},
    {"map", explain_partner},
    {"lever", explain_partner},
    {"pull", explain_partner},
    {"help", help},
    {"h", help},
    {"give", give_up},
    {"forfeit", give_up},
    {"quit", quit},
    {"exit", quit},
    {"q", quit},
};

static void obey(App *app, const char *line) {
    line += strspn(line, " ");
    size_t length = strcspn(line, " ");
    char verb[16];
    text_copy(verb, min_u32((uint32_t)length + 1, sizeof verb), line);
    int command = text_find(verb, COMMANDS, COUNT_OF(COMMANDS), sizeof COMMANDS[0]);
    Orders orders;
    if (command >= 0) {
        COMMANDS[command].obey(app, line + length + strspn(line + length, " "));
    } else if (phrase_read_orders(line, &orders)) {
        for (size_t i = 0; i < orders.count; i++)
            coop_game_order(&app->client.coop, orders.ways[i], app->client.now);
    } else if (phrase_has_word(verb, "go")) {
        ask_which_way(app);
    } else if (*line) {
        Problem answer;
        problem_set(&answer, "'%.60s' is not a command. To talk, start with say. Or try help.",
                    line);
        transcript_answer(&app->coop.transcript, answer.text);
    }
}

static Prompt *command_line(App *app) {
    if (!prompt_is_open(&app->coop.line))
        app->coop.line = (Prompt){PROMPT_TEXT, ">", obey, CHAT_MAX_BYTES};
    return &app->coop.line;
}

static bool press(App *app, Key key) {
    CoopGame *coop = &app->client.coop;
    bool empty = command_line(app)->text[0] == '\0';
    if (key >= K_UP && key <= K_RIGHT) {
        /* A held arrow must not walk on long after it is let go. */
        if (coop->waiting.count < MOST_ARROWS_WAITING)
            coop_game_order(coop, action_direction((Action)(ACTION_UP + key - K_UP)),
                            app->client.now);
    } else if (empty && key >= '1' && key < '1' + COUNT_OF(PHRASES)) {
        say_phrase(app, key - '1');
    } else if (empty && key == '.') {
        coop_game_order(coop, NOWHERE, app->client.now);
    } else if ((empty && key == '?') || key == K_F1) {
        help(app, "");
    } else if (empty && key == K_ESCAPE) {
        app_ask_to_leave(app);
    } else {
        prompt_press(command_line(app), app, key, ACTION_NONE);
    }
    return true;
}

static void pen_exit(Pen *pen, const Scene *scene, Direction side) {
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
        pen_exit(&pen, scene, sides_first(exits));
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
    pen_exit(&rows[0], scene, NORTH);
    pen_exit(&rows[1], scene, WEST);
    pen_write(&rows[1], attr(STYLE_FAINT), " + ");
    pen_exit(&rows[1], scene, EAST);
    pen_exit(&rows[2], scene, SOUTH);

    pen_skip(&rows[0], 5);
    pen_write(&rows[0], attr(STYLE_STRONG), scene->landmark ? scene->landmark : "");
    pen_skip(&rows[2], 5);
    pen_keys(&rows[2], scene);
}

static void draw_panel(const App *app, Rect panel) {
    if (scene_of(app))
        draw_compass(&panel, scene_of(app));
    rect_cut_top(&panel, 1);
    for (size_t i = 0; i < COUNT_OF(PHRASES); i++) {
        Pen pen = pen_next_row(&panel);
        pen_printf(&pen, attr(STYLE_ACCENT), "%zu ", i + 1);
        pen_printf(&pen, attr(STYLE_PLAIN), "%s%s", i ? "" : "say ", PHRASES[i][0]);
    }
}

static uint32_t draw(App *app, Rect area, Hints *hints) {
    area = rect_centred(area, clamp_int(area.width - 2, 0, MOST_WIDTH), MOST_ROWS);
    bool roomy = area.height >= 20, wordy = area.width >= WORDY_FROM;
    prompt_draw(command_line(app), rect_cut_bottom(&area, 1));
    Rect chat = rect_cut_bottom(
        &area, roomy ? MOST_CHAT_ROWS + 2
                     : clamp_int(chat_newest_rows(&app->chat, area.width), 1, MOST_CHAT_ROWS));
    chat_draw(&app->chat, roomy ? draw_box(chat, "Chat", false) : chat, false);

    Rect transcript = area, *panel = &transcript;
    if (area.width >= PANEL_FROM) {
        transcript = rect_cut_left(&area, area.width - PANEL_COLUMNS);
        rect_cut_left(&area, 2);
        panel = &area;
        app_draw_header(app, pen_next_row(panel), "Explorer");
    }
    Pen top = {panel->x, panel->y, panel->width};
    uint32_t changes_in = coop_map_draw_clock(panel, &app->client);
    if (panel == &area) {
        rect_cut_top(panel, 1);
        draw_panel(app, area);
    } else if (scene_of(app)) {
        draw_brief(top, scene_of(app));
    }
    transcript_draw(&app->coop.transcript, transcript);
    hints->sentence =
        wordy ? "Arrows walk, . waits, 1 says where you are. Or type: n, look, say, help, quit"
              : "Arrows walk, 1 says where, ? help";
    return changes_in;
}

const Screen EXPLORER_SCREEN = {draw, .press = press};
