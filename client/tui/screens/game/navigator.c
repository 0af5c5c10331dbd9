/* Co-op for the navigator: the whole map, the lever and the flares. Spectators share it. */
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/text.h"
#include "client/core/phrases.h"
#include "client/tui/screens/game/coop.h"
#include "client/tui/widgets/coop_map.h"
#include "client/tui/widgets/ruins_panel.h"
#include "client/tui/widgets/transcript.h"
#include "maze/solve.h"

enum { ROOMY_ROWS = 18, TRANSCRIPT_ROWS = 10, WORDY_FROM = 70 };

static const char *const PHRASES[] = {"Where are you?", "Stop!", "Wait.", "Lever pulled."};

static const Hint HELP_KEYS[] = {
    {ACTION_UP, "marker north"},
    {ACTION_DOWN, "marker south"},
    {ACTION_LEFT, "marker west"},
    {ACTION_RIGHT, "marker east"},
    {ACTION_START, "send marker's way"},
    {ACTION_EDIT, "find a landmark"},
    {ACTION_CONFIRM, "pull the lever"},
    {ACTION_FLARE, "light a flare"},
    {ACTION_CHAT, "chat"},
    {ACTION_SWITCH, "legend and phrases"},
    {ACTION_FORFEIT, "give up"},
    {ACTION_BACK, "leave"},
    {ACTION_HELP, "this help"},
    {ACTION_QUIT, "quit"},
};

static const Help NAVIGATOR_HELP = {
    HELP_KEYS, COUNT_OF(HELP_KEYS),
    "Lead the explorer, whom you cannot see, to the star. Walk your marker along the way, with . "
    "for a wait, and send that as chat; Backspace drops it. 1 to 4 are phrases.",
    "A door needs the key of its colour. The lever opens the shut gates, and shuts the open ones. "
    "Monsters take a step, as their arrows point, for each step or wait of the explorer's."};

static struct {
    Cell marker;  /* NO_CELL stands for the start. */
    Orders draft; /* The marker has come this way since a way was last sent. */
    bool shows_reference;
    Transcript transcript; /* Only a spectator sees it. */
} state;

static void enter(Ui *ui) {
    memset(&state, 0, sizeof state);
    state.marker = NO_CELL;
    ui->chat.count = 0; /* The last game's directions would mislead. */
}

static Cell marker_of(const Ui *ui) {
    const Maze *maze = &ui->client.coop.maze;
    return state.marker < maze_cells(maze) ? state.marker : maze->start;
}

/* Going back takes a step off the draft. Going through a wall, as when looking for the explorer
 * elsewhere, starts a new draft. */
static void move_marker(Ui *ui, Direction way) {
    const Maze *maze = &ui->client.coop.maze;
    Orders *draft = &state.draft;
    Cell marker = marker_of(ui);
    if (!(maze_inner_sides(maze, marker) & way))
        return;
    state.marker = maze_neighbour(maze, marker, way);
    if (!(maze_exits(maze, marker) & way) || draft->count == MAX_ORDERS)
        draft->count = 0;
    else if (draft->count > 0 && draft->directions[draft->count - 1] == direction_opposite(way))
        draft->count--;
    else
        draft->directions[draft->count++] = (uint8_t)way;
}

static void send_draft(Ui *ui) {
    if (state.draft.count == 0) {
        ui_toast(ui, "move the marker along the way first; then this key sends that way");
        return;
    }
    Buffer line = {0};
    phrase_orders(&state.draft, &line);
    ui_say(ui, buffer_text(&line));
    buffer_free(&line);
    state.draft.count = 0;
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

/* On a map that scrolls, the landmark that the explorer names is seldom visible. */
static void find_landmark(Ui *ui, const char *typed) {
    Cell cell = cell_named(&ui->client.coop, typed + strspn(typed, " "));
    if (cell != NO_CELL) {
        state.marker = cell;
        state.draft.count = 0;
    } else if (*typed) {
        ui_toast(ui, "no landmark on this map starts like that");
    }
}

/* The way not yet sent shows as dots behind the marker. */
static void draw_map(const Ui *ui, const MazeLayout *layout, Cell marker) {
    const CoopGame *coop = &ui->client.coop;
    const Orders *draft = &state.draft;
    uint8_t *way = mem_array(maze_cells(&coop->maze), 1);
    Cell cell = marker;
    for (size_t i = draft->count; i-- > 0;)
        if (draft->directions[i] != NOWHERE)
            cell =
                maze_trace_step(&coop->maze, way, cell, direction_opposite(draft->directions[i]));
    coop_map_draw(layout, ui->camera, coop, way, marker);
    free(way);
}

static void draw_lever(Rect *panel, const CoopGame *coop) {
    Pen pen = pen_next_row(panel);
    pen_write(&pen, attr(STYLE_PLAIN), "Open: ");
    pen_write(&pen, attr(STYLE_STRONG), COLOUR_NAMES[coop->open]);
    Text flares = formatted("%u flare%s", coop->flares, coop->flares == 1 ? "" : "s");
    if (pen.width <= text_width(flares.text))
        pen = pen_next_row(panel);
    pen_write_right(&pen, attr(STYLE_FAINT), flares.text);
}

static void draw_stakes(Rect *panel, const CoopGame *coop) {
    draw_line(panel, attr(STYLE_PLAIN), ruins_title(coop_game_level(coop)).text);
    Pen pen = pen_next_row(panel);
    pen_strikes(&pen, coop);
}

static void draw_marker_notes(Ui *ui, Rect *panel) {
    const CoopGame *coop = &ui->client.coop;
    uint8_t landmark = coop->quest.sites[marker_of(ui)].landmark;
    Pen pen = pen_next_row(panel);
    pen_write(&pen, attr(STYLE_SELECTED), "(?)");
    pen_printf(&pen, attr(STYLE_PLAIN), " %s%s", landmark ? "at " : "your marker",
               landmark ? LANDMARK_NAMES[landmark - 1] : "");
    if (state.draft.count == 0)
        return;
    Buffer line = {0};
    buffer_printf(&line, "%s sends: ", keymap_label(ui->keymap, ACTION_START).text);
    phrase_orders(&state.draft, &line);
    draw_paragraph(panel, attr(STYLE_ACCENT), buffer_text(&line));
    buffer_free(&line);
}

static void draw_reference(const Ui *ui, const MazeLayout *layout, Rect *panel) {
    coop_map_draw_legend(panel, &ui->client.coop);
    if (coop_game_level(&ui->client.coop)) {
        ruins_draw_table(panel, &ui->client.coop);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(PHRASES); i++) {
        Pen pen = pen_next_row(panel);
        pen_printf(&pen, attr(STYLE_ACCENT), "%zu ", i + 1);
        pen_write(&pen, attr(STYLE_PLAIN), PHRASES[i]);
    }
    coop_map_draw_landmarks(panel, layout, ui->camera, &ui->client.coop);
}

/* A narrow window has room for one hint, and its legend is behind that key. */
static void add_hints(const Ui *ui, int width, Hints *hints) {
    const char *other_view = state.shows_reference ? "back" : "legend";
    if (width < WORDY_FROM)
        hints_add(hints, ACTION_SWITCH, other_view);
    if (ui->client.coop.role == NAVIGATOR) {
        hints_add(hints, ACTION_CONFIRM, "lever");
        hints_add(hints, ACTION_START, "send way");
        hints_add(hints, ACTION_FLARE, "flare");
        hints_add(hints, ACTION_EDIT, "find");
    }
    hints_add(hints, ACTION_CHAT, "chat");
    if (width >= WORDY_FROM)
        hints_add(hints, ACTION_SWITCH, other_view);
}

static uint32_t draw_without_map(Ui *ui, Rect area, Hints *hints) {
    area = rect_page(area, 76, area.height);
    header_draw(&ui->client, pen_next_row(&area), "Watching co-op");
    uint32_t changes_in = coop_map_draw_clock(&area, &ui->client);
    draw_paragraph(&area, attr(STYLE_FAINT), "Spectators see the map when the game is over.");
    chat_draw(&ui->chat, draw_box(area, "Chat", false), true);
    hints_add(hints, ACTION_CHAT, "chat");
    hints_add(hints, ACTION_BACK, "leave");
    return changes_in;
}

static uint32_t draw(Ui *ui, Rect area, Hints *hints) {
    const CoopGame *coop = &ui->client.coop;
    if (!coop->maze.walls)
        return draw_without_map(ui, area, hints);
    bool navigates = coop->role == NAVIGATOR;
    MazeLayout layout = maze_view_layout(&coop->maze, area, ZOOM_LARGE);
    camera_follow(&ui->camera, &layout, &coop->maze, navigates ? marker_of(ui) : coop->explorer);
    draw_map(ui, &layout, navigates ? marker_of(ui) : NO_CELL);

    Rect panel = layout.panel;
    bool roomy = panel.height >= ROOMY_ROWS;
    uint32_t changes_in = 0;
    if (roomy || !state.shows_reference) {
        if (roomy)
            header_draw(&ui->client, pen_next_row(&panel), navigates ? "Navigator" : "Watching");
        changes_in = coop_map_draw_clock(&panel, &ui->client);
        (coop_game_level(coop) ? draw_stakes : draw_lever)(&panel, coop);
    }
    if (state.shows_reference) {
        draw_reference(ui, &layout, &panel);
    } else {
        if (roomy)
            coop_map_draw_legend(&panel, coop);
        if (navigates)
            draw_marker_notes(ui, &panel);
        else
            transcript_draw(&state.transcript, rect_cut_top(&panel, clamp_int(panel.height * 2 / 3,
                                                                              0, TRANSCRIPT_ROWS)));
        rect_cut_top(&panel, roomy);
        chat_draw(&ui->chat, panel, false);
    }
    add_hints(ui, area.width, hints);
    return changes_in;
}

static void navigate(Ui *ui, Action action) {
    const CoopGame *coop = &ui->client.coop;
    if (action <= ACTION_RIGHT)
        move_marker(ui, action_direction(action));
    else if (action == ACTION_CONFIRM)
        ui_send(ui, (Message){MSG_LEVER, .lever = {COLOUR_NAMES[other_gate_colour(coop->open)]}});
    else if (action == ACTION_FLARE)
        ui_send(ui, (Message){MSG_FLARE});
    else if (action == ACTION_START)
        send_draft(ui);
    else if (action == ACTION_EDIT)
        ui_ask(ui, PROMPT_TEXT, "Find landmark:", CHAT_MAX_BYTES, find_landmark);
    else if (action == ACTION_FORFEIT)
        ui_ask_to_forfeit(ui);
}

static bool is_navigator(const Ui *ui) {
    return ui->client.coop.role == NAVIGATOR && ui->client.coop.maze.walls;
}

static void act(Ui *ui, Action action) {
    if (action == ACTION_SWITCH)
        state.shows_reference = !state.shows_reference;
    else if (action == ACTION_BACK)
        ui_ask_to_leave(ui);
    else if (action == ACTION_CANCEL)
        ui_ask_to_cancel(ui);
    else if (is_navigator(ui))
        navigate(ui, action);
}

static bool press(Ui *ui, Key key) {
    Orders *draft = &state.draft;
    if (!is_navigator(ui))
        return false;
    if (key >= '1' && key < '1' + COUNT_OF(PHRASES))
        ui_say(ui, PHRASES[key - '1']);
    else if (key == '.' && draft->count < MAX_ORDERS)
        draft->directions[draft->count++] = NOWHERE;
    else if (key == K_BACKSPACE)
        draft->count = 0;
    else
        return false;
    return true;
}

static bool take(Ui *ui, Message *message) {
    const CoopGame *coop = &ui->client.coop;
    if (message->type == MSG_SCENE)
        transcript_add_scene(&state.transcript, &message->scene);
    /* The marker jumps to an explorer who is shown, unless a way is being drawn with it. */
    if (message->type == MSG_JOURNEY && coop->explorer != NO_CELL && state.draft.count == 0)
        state.marker = coop->explorer;
    return false;
}

const Screen NAVIGATOR_SCREEN = {.enter = enter,
                                 .key = press,
                                 .act = act,
                                 .message = take,
                                 .draw = draw,
                                 .help = &NAVIGATOR_HELP};
