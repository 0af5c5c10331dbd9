/* Co-op for the navigator: the whole map, the lever and the flares. Spectators share it. */
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/text.h"
#include "client/core/phrases.h"
#include "client/tui/app.h"
#include "client/tui/widgets/coop_map.h"
#include "maze/solve.h"

enum { ROOMY_ROWS = 18, TRANSCRIPT_ROWS = 10, WORDY_FROM = 70 };

static const char *const PHRASES[] = {"Where are you?", "Stop!", "Wait.", "Lever pulled."};

static Cell marker_of(const App *app) {
    const Maze *maze = &app->client.coop.maze;
    return app->coop.marker < maze_cells(maze) ? app->coop.marker : maze->start;
}

/* The way that the marker has come since it was last sent. Going back undoes a step; going through
 * a wall, to look for the explorer elsewhere, starts afresh. */
static void move_marker(App *app, Direction way) {
    const Maze *maze = &app->client.coop.maze;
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

static bool starts_with(const char *name, const char *typed) {
    return *typed && strncasecmp(name, typed, strlen(typed)) == 0;
}

static Cell cell_named(const CoopGame *coop, const char *typed) {
    const Quest *quest = &coop->quest;
    for (size_t i = 0; i < quest->feature_count; i++)
        if (quest->features[i].kind == FEATURE_LANDMARK &&
            starts_with(feature_name(&quest->features[i]), typed))
            return quest->features[i].cell;
    return starts_with("treasure", typed) ? coop->maze.exit : NO_CELL;
}

/* On a map that scrolls, the landmark that the explorer names is seldom on show. */
static void find_landmark(App *app, const char *typed) {
    Cell cell = cell_named(&app->client.coop, typed + strspn(typed, " "));
    if (cell != NO_CELL) {
        app->coop.marker = cell;
        app->coop.draft.count = 0;
    } else if (*typed) {
        app_toast(app, "no landmark on this map starts like that");
    }
}

/* The way not yet sent shows as dots behind the marker. */
static void draw_map(const App *app, const MazeLayout *layout, Cell marker) {
    const CoopGame *coop = &app->client.coop;
    const Orders *draft = &app->coop.draft;
    uint8_t *way = mem_array(maze_cells(&coop->maze), 1);
    Cell cell = marker;
    for (size_t i = draft->count; i-- > 0;)
        if (draft->ways[i] != NOWHERE)
            cell = maze_trace_step(&coop->maze, way, cell, direction_opposite(draft->ways[i]));
    coop_map_draw(layout, app->race.camera, coop, way, marker);
    free(way);
}

static void draw_lever(Rect *panel, const CoopGame *coop) {
    Pen pen = pen_next_row(panel);
    pen_write(&pen, attr(STYLE_PLAIN), "Open: ");
    pen_write(&pen, attr(STYLE_STRONG), COLOUR_NAMES[coop->open]);
    char flares[24];
    snprintf(flares, sizeof flares, "%u flare%s", coop->flares, coop->flares == 1 ? "" : "s");
    if (pen.room <= text_width(flares))
        pen = pen_next_row(panel);
    pen_write_right(&pen, attr(STYLE_FAINT), flares);
}

static void draw_marker_notes(App *app, Rect *panel) {
    const CoopGame *coop = &app->client.coop;
    uint8_t landmark = coop->quest.sites[marker_of(app)].landmark;
    Pen pen = pen_next_row(panel);
    pen_write(&pen, attr(STYLE_SELECTED), "(?)");
    pen_printf(&pen, attr(STYLE_PLAIN), " %s%s", landmark ? "at " : "your marker",
               landmark ? LANDMARK_NAMES[landmark - 1] : "");
    if (app->coop.draft.count == 0)
        return;
    Buffer line = {0};
    buffer_printf(&line, "%s sends: ", app_key_for(app, ACTION_START).text);
    phrase_orders(&app->coop.draft, &line);
    draw_paragraph(panel, attr(STYLE_ACCENT), buffer_text(&line));
    buffer_free(&line);
}

static void draw_reference(const App *app, const MazeLayout *layout, Rect *panel) {
    coop_map_draw_legend(panel, &app->client.coop);
    for (size_t i = 0; i < COUNT_OF(PHRASES); i++) {
        Pen pen = pen_next_row(panel);
        pen_printf(&pen, attr(STYLE_ACCENT), "%zu ", i + 1);
        pen_write(&pen, attr(STYLE_PLAIN), PHRASES[i]);
    }
    coop_map_draw_landmarks(panel, layout, app->race.camera, &app->client.coop);
}

/* A narrow window has room for one hint, and its legend is behind that key. */
static void name_keys(const App *app, int width, Hints *hints) {
    const char *other_view = app->coop.shows_reference ? "back" : "legend";
    if (width < WORDY_FROM)
        hints_add(hints, ACTION_SWITCH, other_view);
    if (app->client.coop.role == NAVIGATOR) {
        hints_add(hints, ACTION_CONFIRM, "lever");
        hints_add(hints, ACTION_START, "send way");
        hints_add(hints, ACTION_FLARE, "flare");
        hints_add(hints, ACTION_EDIT, "find");
    }
    hints_add(hints, ACTION_CHAT, "chat");
    if (width >= WORDY_FROM)
        hints_add(hints, ACTION_SWITCH, other_view);
}

static uint32_t draw_without_map(App *app, Rect area, Hints *hints) {
    area = rect_centred(area, clamp_int(area.width - 2, 0, 76), area.height);
    app_draw_header(app, pen_next_row(&area), "Watching co-op");
    uint32_t changes_in = coop_map_draw_clock(&area, &app->client);
    draw_paragraph(&area, attr(STYLE_FAINT), "Spectators see the map when the game is over.");
    chat_draw(&app->chat, draw_box(area, "Chat", false), true);
    hints_add(hints, ACTION_CHAT, "chat");
    hints_add(hints, ACTION_BACK, "leave");
    return changes_in;
}

static uint32_t draw(App *app, Rect area, Hints *hints) {
    const CoopGame *coop = &app->client.coop;
    if (!coop->maze.walls)
        return draw_without_map(app, area, hints);
    bool navigates = coop->role == NAVIGATOR;
    MazeLayout layout = maze_view_layout(&coop->maze, area);
    camera_follow(&app->race.camera, &layout, &coop->maze,
                  navigates ? marker_of(app) : coop->explorer);
    draw_map(app, &layout, navigates ? marker_of(app) : NO_CELL);

    Rect panel = layout.panel;
    bool roomy = panel.height >= ROOMY_ROWS;
    uint32_t changes_in = 0;
    if (roomy || !app->coop.shows_reference) {
        if (roomy)
            app_draw_header(app, pen_next_row(&panel), navigates ? "Navigator" : "Watching");
        changes_in = coop_map_draw_clock(&panel, &app->client);
        draw_lever(&panel, coop);
    }
    if (app->coop.shows_reference) {
        draw_reference(app, &layout, &panel);
    } else {
        if (roomy)
            coop_map_draw_legend(&panel, coop);
        if (navigates)
            draw_marker_notes(app, &panel);
        else
            transcript_draw(
                &app->coop.transcript,
                rect_cut_top(&panel, clamp_int(panel.height * 2 / 3, 0, TRANSCRIPT_ROWS)));
        rect_cut_top(&panel, roomy);
        chat_draw(&app->chat, panel, false);
    }
    name_keys(app, area.width, hints);
    return changes_in;
}

static void navigate(App *app, Action action) {
    const CoopGame *coop = &app->client.coop;
    if (action <= ACTION_RIGHT)
        move_marker(app, action_direction(action));
    else if (action == ACTION_CONFIRM)
        app_send(app, (Message){MSG_LEVER, .lever = {COLOUR_NAMES[other_gate_colour(coop->open)]}});
    else if (action == ACTION_FLARE)
        app_send(app, (Message){MSG_FLARE});
    else if (action == ACTION_START)
        send_draft(app);
    else if (action == ACTION_EDIT)
        app_ask(app, PROMPT_TEXT, "Find landmark:", CHAT_MAX_BYTES, find_landmark);
    else if (action == ACTION_FORFEIT)
        app_ask_to_forfeit(app);
}

static bool is_navigator(const App *app) {
    return app->client.coop.role == NAVIGATOR && app->client.coop.maze.walls;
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

const Screen NAVIGATOR_SCREEN = {draw, act, press, .help = &NAVIGATOR_HELP};
