/* Co-op for the navigator: the whole map, the lever and the flares. Spectators share it. */
#include "client/core/phrases.h"
#include "client/tui/app.h"
#include "client/tui/chart.h"

enum { ROOMY_ROWS = 18, STORY_ROWS = 10 };

static const char *const PHRASES[] = {"Where are you?", "Stop!", "Wait.",
                                      "I have moved the lever."};

static Cell marker_of(const App *app) {
    const Maze *maze = &app->client.expedition.maze;
    return app->coop.marker < maze_cells(maze) ? app->coop.marker : maze->start;
}

/* The way that the marker has come since it was last sent. Going back undoes a step; going through
 * a wall, to look for the explorer elsewhere, starts afresh. */
static void move_marker(App *app, Direction way) {
    const Maze *maze = &app->client.expedition.maze;
    Orders *draft = &app->coop.draft;
    Cell marker = marker_of(app);
    if (!(maze_inner_sides(maze, marker) & way))
        return;
    app->coop.marker = maze_neighbour(maze, marker, way);
    if (!(maze_exits(maze, marker) & way) || draft->count == MAX_ORDERS)
        draft->count = 0;
    else if (draft->count > 0 && draft->ways[draft->count - 1] == direction_opposite(way))
        draft->count--;
    else
        draft->ways[draft->count++] = (uint8_t)way;
}

static void send_draft(App *app) {
    if (app->coop.draft.count == 0) {
        app_toast(app, "move the marker along the way first; then this key sends that way");
        return;
    }
    Buffer line = {0};
    phrase_orders(&app->coop.draft, &line);
    app_say(app, buffer_text(&line));
    buffer_free(&line);
    app->coop.draft.count = 0;
}

static void draw_lever(Rect *panel, const Expedition *expedition) {
    Pen pen = pen_next_row(panel);
    pen_write(&pen, ink(STYLE_PLAIN), "Open: ");
    pen_write(&pen, ink(STYLE_STRONG), COLOUR_NAMES[expedition->open]);
    char flares[24];
    snprintf(flares, sizeof flares, "%u flare%s", expedition->flares,
             expedition->flares == 1 ? "" : "s");
    if (pen.room > 8)
        pen_write_right(&pen, ink(STYLE_FAINT), flares);
}

static void draw_marker_notes(App *app, Rect *panel) {
    const Expedition *expedition = &app->client.expedition;
    uint8_t landmark = expedition->quest.sites[marker_of(app)].landmark;
    Pen pen = pen_next_row(panel);
    pen_write(&pen, ink(STYLE_SELECTED), "(?)");
    pen_printf(&pen, ink(STYLE_PLAIN), " %s",
               landmark ? LANDMARK_NAMES[landmark - 1] : "your marker");
    if (app->coop.draft.count == 0)
        return;
    Buffer line = {0};
    buffer_printf(&line, "%s sends: ", app_key_for(app, ACTION_START).text);
    phrase_orders(&app->coop.draft, &line);
    draw_paragraph(panel, ink(STYLE_ACCENT), buffer_text(&line));
    buffer_free(&line);
}

static void draw_reference(const App *app, Rect *panel) {
    for (size_t i = 0; i < COUNT_OF(PHRASES); i++) {
        Pen pen = pen_next_row(panel);
        pen_printf(&pen, ink(STYLE_ACCENT), "%zu ", i + 1);
        pen_write(&pen, ink(STYLE_PLAIN), PHRASES[i]);
    }
    chart_draw_landmarks(panel, &app->client.expedition);
}

static void name_keys(const App *app, Hints *hints) {
    if (app->client.expedition.role == NAVIGATOR) {
        hints_add(hints, ACTION_CONFIRM, "lever");
        hints_add(hints, ACTION_START, "send way");
        hints_add(hints, ACTION_FLARE, "flare");
    }
    hints_add(hints, ACTION_CHAT, "chat");
    hints_add(hints, ACTION_SWITCH, app->coop.shows_reference ? "chat" : "legend");
}

static uint32_t draw_without_map(App *app, Rect area, Hints *hints) {
    area = rect_centred(area, clamp_int(area.width - 2, 0, 76), area.height);
    app_draw_header(app, pen_next_row(&area), "Watching co-op");
    uint32_t changes_in = chart_draw_clock(&area, &app->client);
    draw_paragraph(&area, ink(STYLE_FAINT), "Spectators see the map when the game is over.");
    chat_draw(&app->chat, draw_box(area, "Chat", false), true);
    hints_add(hints, ACTION_CHAT, "chat");
    hints_add(hints, ACTION_BACK, "leave");
    return changes_in;
}

static uint32_t draw(App *app, Rect area, Hints *hints) {
    const Expedition *expedition = &app->client.expedition;
    if (!expedition->maze.walls)
        return draw_without_map(app, area, hints);
    bool navigates = expedition->role == NAVIGATOR;
    BoardLayout layout = board_layout(&expedition->maze, area);
    camera_follow(&app->race.camera, &layout, &expedition->maze,
                  navigates ? marker_of(app) : expedition->explorer);
    chart_draw(&layout, app->race.camera, expedition, navigates ? marker_of(app) : NO_CELL);

    Rect panel = layout.panel;
    app_draw_header(app, pen_next_row(&panel), navigates ? "Navigator" : "Watching");
    uint32_t changes_in = chart_draw_clock(&panel, &app->client);
    draw_lever(&panel, expedition);
    if (panel.height >= ROOMY_ROWS || app->coop.shows_reference)
        chart_draw_legend(&panel, expedition);
    if (app->coop.shows_reference) {
        draw_reference(app, &panel);
    } else {
        if (navigates)
            draw_marker_notes(app, &panel);
        else
            story_draw(&app->coop.story, rect_cut_top(&panel, STORY_ROWS));
        rect_cut_top(&panel, panel.height > 6);
        chat_draw(&app->chat, panel, false);
    }
    name_keys(app, hints);
    return changes_in;
}

static void navigate(App *app, Action action) {
    const Expedition *expedition = &app->client.expedition;
    if (action <= ACTION_RIGHT)
        move_marker(app, action_direction(action));
    else if (action == ACTION_CONFIRM)
        app_send(app, (Message){MSG_LEVER,
                                .lever = {COLOUR_NAMES[other_gate_colour(expedition->open)]}});
    else if (action == ACTION_FLARE)
        app_send(app, (Message){MSG_FLARE});
    else if (action == ACTION_START)
        send_draft(app);
    else if (action == ACTION_FORFEIT)
        app_ask_to_forfeit(app);
}

static bool is_navigator(const App *app) {
    return app->client.expedition.role == NAVIGATOR && app->client.expedition.maze.walls;
}

static void act(App *app, Action action) {
    if (action == ACTION_SWITCH)
        app->coop.shows_reference = !app->coop.shows_reference;
    else if (action == ACTION_BACK)
        app_ask_to_leave(app);
    else if (action == ACTION_CANCEL)
        app_ask_to_cancel(app);
    else if (is_navigator(app))
        navigate(app, action);
}

static bool press(App *app, Key key) {
    Orders *draft = &app->coop.draft;
    if (!is_navigator(app))
        return false;
    if (key >= '1' && key < '1' + COUNT_OF(PHRASES))
        app_say(app, PHRASES[key - '1']);
    else if (key == '.' && draft->count < MAX_ORDERS)
        draft->ways[draft->count++] = NOWHERE;
    else if (key == K_BACKSPACE)
        draft->count = 0;
    else
        return false;
    return true;
}

const Screen NAVIGATOR_SCREEN = {draw, act, press};
