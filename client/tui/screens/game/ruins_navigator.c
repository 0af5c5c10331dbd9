/* The ruins for the navigator: the old map, a way and pencil marks on it, and keys for orders. */
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "client/core/phrases.h"
#include "client/core/ruins_phrases.h"
#include "client/core/sketch.h"
#include "client/tui/screens/game/ruins.h"
#include "client/tui/widgets/coop_map.h"
#include "client/tui/widgets/ruins_panel.h"

enum { MOST_STATUS_ROWS = 2, LEAST_TALK_ROWS = 4, BRIEFING_FROM_ROWS = 20 };
enum { PLAIN_PANEL_ROWS = 11, ROOMY_PANEL_ROWS = 17 };
enum { FIRST_STONE_KEY = '3', DIG_KEY = '9', BONE_KEY = '0' };

#define CLAIMS \
    (CLAIM(ACTION_NEXT_PLACE) | CLAIM(ACTION_RUBBLE) | CLAIM(ACTION_HOLE) | CLAIM(ACTION_SLEEPER))

static const Hint HELP_KEYS[] = {
    {ACTION_UP, "draw north"},
    {ACTION_DOWN, "draw south"},
    {ACTION_LEFT, "draw west"},
    {ACTION_RIGHT, "draw east"},
    {ACTION_CONFIRM, "send the way"},
    {ACTION_NEXT_PLACE, "@ to the next twin"},
    {ACTION_EDIT, "move @ anywhere"},
    {ACTION_RUBBLE, "pencil in rubble"},
    {ACTION_HOLE, "pencil in a hole"},
    {ACTION_SLEEPER, "pencil in a sleeper"},
    {ACTION_CHAT, "chat"},
    {ACTION_SWITCH, "legend and chat"},
    {ACTION_FORFEIT, "give up"},
    {ACTION_BACK, "leave"},
    {ACTION_HELP, "this help"},
    {ACTION_QUIT, "quit"},
};

static const Help NAVIGATOR_HELP = {
    HELP_KEYS, COUNT_OF(HELP_KEYS),
    "@ is your guess of the explorer's place: compare their exits with the map. Draw a way from @ "
    "to the star, with . for a wait and Backspace to undo, and send it. @ follows that way as they "
    "walk.",
    "A pencil's key and a direction mark that side of @, or rub the mark out. Guards are shown "
    "where they will be at the end of your way. The digits are orders.",
    CLAIMS};

/* What the next direction does. */
typedef enum {
    TOOL_WAY,
    TOOL_PLACE,
    TOOL_RUBBLE,
    TOOL_HOLE,
    TOOL_SLEEPER,
    TOOL_DIG,
    TOOL_BONE
} Tool;

static const struct {
    const char *question;
    FeatureKind mark;
    const char *order;
} TOOLS[] = {
    [TOOL_PLACE] = {"Move @ with the arrows. Then press Enter."},
    [TOOL_RUBBLE] = {"Rubble on which side of @? Press an arrow.", FEATURE_RUBBLE},
    [TOOL_HOLE] = {"A hole on which side of @? Press an arrow.", FEATURE_HOLE},
    [TOOL_SLEEPER] = {"A sleeper on which side of @? Press an arrow.", FEATURE_SLEEPER},
    [TOOL_DIG] = {"Dig which way? Press an arrow.", .order = "Dig"},
    [TOOL_BONE] = {"Throw the bone which way? Press an arrow.", .order = "Throw the bone"},
};

static struct {
    Sketch sketch;
    Tool tool;
    Problem refusal; /* of the last key */
    bool shows_reference;

    Text report;
    Senses told;
    uint32_t told_on_turn;
    size_t report_line; /* the length of the chat with the report in it */
    bool is_guessing;   /* The player has jumped to a twin, and sent no way from there. */
} state;

static void enter(Ui *ui) {
    memset(&state, 0, sizeof state);
    state.sketch.from = NO_CELL;
    ui->chat.count = 0; /* The last game's directions would mislead. */
}

static const RuinsLevel *level_of(const Ui *ui) {
    return &RUINS_LEVELS[coop_game_level(&ui->client.coop) - 1];
}

static bool is_twin(const CoopGame *coop, Cell cell) {
    return coop->quest.sites[cell].landmark == state.told.landmark.value;
}

static bool has_place(const Ui *ui) {
    return state.sketch.from != NO_CELL ||
           problem_set(&state.refusal, "First find the explorer: %s jumps to their landmark.",
                       keymap_label(ui->keymap, ACTION_NEXT_PLACE).text);
}

static void send_way(Ui *ui) {
    Sketch *sketch = &state.sketch;
    if (sketch->way.count == 0) {
        problem_set(&state.refusal, "Draw a way with the arrows first.");
    } else if (sketch_first_capture(sketch, &ui->client.coop)) {
        ui_toast(ui, "not sent: this way meets a guard");
    } else if (!ui->key_repeats || sketch->sent < sketch->way.count) {
        Buffer line = {0};
        phrase_orders(&sketch->way, &line);
        ui_say(ui, buffer_text(&line));
        buffer_free(&line);
        sketch->sent = sketch->way.count;
        state.is_guessing = false;
    }
}

static void use_tool(Ui *ui, Tool tool, Direction way) {
    CoopGame *coop = &ui->client.coop;
    Sketch *sketch = &state.sketch;
    if (TOOLS[tool].order) {
        ui_say(ui, formatted("%s %s.", TOOLS[tool].order, direction_name(way)).text);
    } else if (tool == TOOL_PLACE) {
        state.tool = TOOL_PLACE;
        if (maze_inner_sides(&coop->maze, sketch->from) & way)
            sketch_place(sketch, maze_neighbour(&coop->maze, sketch->from, way));
    } else if (has_place(ui) && tool == TOOL_WAY) {
        sketch_extend(sketch, coop, way, &state.refusal);
    } else if (has_place(ui)) {
        sketch_pencil(sketch, coop, TOOLS[tool].mark, way, &state.refusal);
    }
}

/* The order needs no direction if the last report leaves only one. */
static void order_tool(Ui *ui, Tool tool, Sides reported) {
    if (sides_count(reported) == 1)
        use_tool(ui, tool, (Direction)reported);
    else
        state.tool = tool;
}

static void act(Ui *ui, Action action) {
    const CoopGame *coop = &ui->client.coop;
    Tool tool = state.tool;
    state.tool = TOOL_WAY;
    if (tool != TOOL_WAY && (action == ACTION_BACK || action == ACTION_CONFIRM))
        return;
    if (action == ACTION_BACK) {
        ui_ask_to_leave(ui);
    } else if (action == ACTION_CANCEL) {
        ui_ask_to_cancel(ui);
    } else if (action == ACTION_FORFEIT) {
        ui_ask_to_forfeit(ui);
    } else if (action == ACTION_SWITCH) {
        state.shows_reference = !state.shows_reference;
    } else if (!coop->maze.walls) {
        return;
    } else if (action <= ACTION_RIGHT) {
        use_tool(ui, tool, action_direction(action));
    } else if (action == ACTION_CONFIRM || action == ACTION_START) {
        send_way(ui);
    } else if (action == ACTION_NEXT_PLACE) {
        state.is_guessing = sketch_jump(&state.sketch, coop, &state.refusal);
    } else if (action == ACTION_EDIT && tool != TOOL_PLACE) {
        state.tool = TOOL_PLACE;
        sketch_place(&state.sketch, state.sketch.from == NO_CELL ? 0 : state.sketch.from);
    } else if (action >= ACTION_RUBBLE && action <= ACTION_SLEEPER && has_place(ui)) {
        state.tool = (Tool)(TOOL_RUBBLE + action - ACTION_RUBBLE);
    }
}

static bool press(Ui *ui, Key key) {
    const RuinsLevel *level = level_of(ui);
    Tool tool = state.tool;
    state.tool = TOOL_WAY;
    state.refusal.text[0] = '\0';
    if (key >= '0' && key <= '9' && ui->key_repeats)
        return true; /* An order that was sent twice could cost two strikes. */
    if (key == '1' || key == '2')
        ui_say(ui, key == '1' ? "Where are you?" : "Stop!");
    else if (key - FIRST_STONE_KEY < COLOUR_COUNT && level->seals)
        ui_say(ui, formatted("Press the %s stone.", COLOUR_NAMES[key - FIRST_STONE_KEY]).text);
    else if (key == DIG_KEY && level->rubble)
        order_tool(ui, TOOL_DIG, state.told.rubble);
    else if (key == BONE_KEY && level->sleepers)
        order_tool(ui, TOOL_BONE, state.told.snores);
    else if (key == '.' && ui->client.coop.maze.walls)
        use_tool(ui, TOOL_WAY, NOWHERE);
    else if (key == K_BACKSPACE)
        sketch_undo(&state.sketch);
    else
        state.tool = tool;
    return key == '.' || key == K_BACKSPACE || (key >= '0' && key <= '9');
}

static void take_chat(Ui *ui, const Chat *chat) {
    const CoopGame *coop = &ui->client.coop;
    Senses told;
    if (chat->player != coop_game_badge(coop, EXPLORER)->player ||
        !phrase_read_report(chat->text, &told))
        return;
    state.told = told;
    state.told_on_turn = coop->turns;
    state.report = formatted("Last report: %s", chat->text);
    state.report_line = ui->chat.count + 1;
    if (told.landmark.value)
        sketch_take_landmark(&state.sketch, told.landmark.value);
}

static bool take(Ui *ui, Message *message) {
    CoopGame *coop = &ui->client.coop;
    if (!coop->maze.walls)
        return false;
    /* The real map, which has a start, comes just before the results. */
    if (message->type == MSG_CHART && coop->maze.start != NO_CELL)
        state.sketch = (Sketch){.from = NO_CELL};
    else if (message->type == MSG_CHART)
        sketch_restore(&state.sketch, coop);
    else if (message->type == MSG_JOURNEY)
        sketch_follow(&state.sketch, coop);
    else if (message->type == MSG_CHAT)
        take_chat(ui, &message->chat);
    return false;
}

/* Whether the explorer stands at the landmark that they last reported. */
static bool is_at_landmark(const CoopGame *coop) {
    return state.told.landmark.value && state.told_on_turn == coop->turns;
}

/* The guards are drawn where they will be at the end of the way. */
static void draw_map(Ui *ui, const MazeLayout *layout) {
    const Sketch *sketch = &state.sketch;
    CoopGame later = ui->client.coop;
    const Maze *maze = &later.maze;
    size_t capture = sketch_first_capture(sketch, &later);
    bool shows_twins = is_at_landmark(&later);
    later.turns += (uint32_t)sketch->way.count;
    uint8_t *trail = mem_array(maze_cells(maze), 1);
    Cell end = sketch_cell_after(sketch, maze, sketch->way.count, trail);
    camera_follow(&ui->camera, layout, maze, sketch->sent < sketch->way.count ? end : sketch->from);
    coop_map_draw(layout, ui->camera, &later, trail, end);
    free(trail);
    for (Cell cell = 0; shows_twins && cell < maze_cells(maze); cell++)
        if (is_twin(&later, cell))
            maze_view_mark(
                layout, ui->camera, maze, cell, attr(STYLE_SELECTED),
                formatted("%.2s?", capitalised(LANDMARK_NAMES[sketch->landmark - 1]).text).text);
    if (sketch->from != NO_CELL)
        maze_view_mark(layout, ui->camera, maze, sketch->from, attr(STYLE_SELECTED), "[@]");
    if (capture)
        maze_view_mark(layout, ui->camera, maze, sketch_cell_after(sketch, maze, capture, NULL),
                       attr(STYLE_WARNING), "!X!");
}

/* Names the keys for the first thing in a fresh report that the map at @ does not agree with. */
static bool advise(const Ui *ui, Buffer *line) {
    static const char *const ARROWS[] = {"Up", "Down", "Right", "Left"};
    const CoopGame *coop = &ui->client.coop;
    const Senses *told = &state.told;
    if (state.told_on_turn != coop->turns || state.sketch.from == NO_CELL)
        return false;
    Senses drawn = ruins_sense(&coop->quest, &coop->maze, state.sketch.from);
    const Sides reported[] = {told->rubble, told->holes, told->snores};
    const Sides pencilled[] = {drawn.rubble, drawn.holes, drawn.snores};
    for (size_t i = 0; i < COUNT_OF(reported); i++) {
        Direction side =
            sides_first(told->exits.set ? reported[i] ^ pencilled[i] : reported[i] & ~pencilled[i]);
        if (!side)
            continue;
        buffer_printf(line, "To %s the %s, press %s and %s.",
                      side & reported[i] ? "pencil in" : "rub out",
                      FEATURE_KIND_NAMES[FEATURE_RUBBLE + i],
                      keymap_label(ui->keymap, (Action)(ACTION_RUBBLE + i)).text,
                      ARROWS[direction_index(side)]);
        return true;
    }
    if (told->seal)
        buffer_add_text(line, "Look up the runes in your table, and press that stone's digit.");
    return told->seal;
}

/* Says what to do next. It leaves the exits for the player to compare. */
static Style write_status(const Ui *ui, Buffer *line) {
    const CoopGame *coop = &ui->client.coop;
    const Sketch *sketch = &state.sketch;
    size_t capture = sketch_first_capture(sketch, coop);
    KeyLabel jump = keymap_label(ui->keymap, ACTION_NEXT_PLACE);
    bool is_astray =
        is_at_landmark(coop) && (sketch->from == NO_CELL || !is_twin(coop, sketch->from));
    if (state.tool != TOOL_WAY || state.refusal.text[0]) {
        buffer_add_text(line, state.tool ? TOOLS[state.tool].question : state.refusal.text);
        return STYLE_WARNING;
    }
    if (capture) {
        buffer_printf(line,
                      "Turn %zu meets a guard, at !X!. Backspace, then wait with . or step aside.",
                      capture);
        return STYLE_WARNING;
    }
    if (is_astray && sketch->sent == sketch->way.count) {
        buffer_printf(line, "The explorer is at a place marked ?. Press %s to put @ there.",
                      jump.text);
    } else if (sketch->sent == sketch->way.count && advise(ui, line)) {
        return STYLE_GOOD;
    } else if (sketch->way.count > 0) {
        buffer_printf(line, "%s sends%s: ", keymap_label(ui->keymap, ACTION_CONFIRM).text,
                      sketch->sent == sketch->way.count ? " the rest again" : "");
        phrase_orders(&sketch->way, line);
    } else if (state.is_guessing) {
        buffer_printf(
            line, "Do the exits fit? %s tries the twin. If both fit, send one step and ask again.",
            jump.text);
    } else if (sketch->from == NO_CELL) {
        buffer_printf(line,
                      "Press 1 to ask for a landmark, or %s to put @ where you think they are.",
                      keymap_label(ui->keymap, ACTION_EDIT).text);
    } else {
        buffer_printf(line,
                      "Draw a way from @ with the arrows. If the report does not fit @, press %s.",
                      jump.text);
    }
    return STYLE_ACCENT;
}

static void draw_status(const Ui *ui, Rect *area) {
    Buffer line = {0};
    Style style = write_status(ui, &line);
    Rect rows = rect_cut_bottom(
        area, clamp_int(paragraph_rows(buffer_text(&line), area->width), 1, MOST_STATUS_ROWS));
    draw_paragraph(&rows, attr(style), buffer_text(&line));
    buffer_free(&line);
}

/* The last report stays whole, whatever is said after it. */
static int count_report_rows(const Ui *ui, int width) {
    return state.report_line < ui->chat.count ? paragraph_rows(state.report.text, width) : 0;
}

static void draw_talk(Ui *ui, Rect area) {
    int report = count_report_rows(ui, area.width);
    if (report > 0) {
        area = rect_cut_bottom(&area, report + chat_newest_rows(&ui->chat, area.width));
        draw_paragraph(&area, attr(STYLE_STRONG), state.report.text);
    }
    chat_draw(&ui->chat, area, false);
}

/* The map keeps its place while lines come and go below it, unless a report needs its rows. */
static Rect cut_map_area(const Ui *ui, Rect *area, int height) {
    int report = count_report_rows(ui, area->width);
    int needed = report ? report : chat_newest_rows(&ui->chat, area->width);
    int wanted = clamp_int(2 * (int)ui->client.coop.maze.height + 1,
                           level_of(ui)->seals ? ROOMY_PANEL_ROWS : PLAIN_PANEL_ROWS, height);
    int most = height - LEAST_TALK_ROWS;
    if (area->height - needed < most)
        most = area->height - needed;
    return rect_cut_top(area, clamp_int(wanted < most ? wanted : most, height / 2, height));
}

static void flow_action(Flow *flow, const Ui *ui, Action action, const char *meaning) {
    flow_add(flow, attr(STYLE_ACCENT), keymap_label(ui->keymap, action).text, meaning);
}

static void draw_keys(const Ui *ui, Rect *area) {
    const RuinsLevel *level = level_of(ui);
    Attr key = attr(STYLE_ACCENT);
    Flow flow = {area};
    if (level->seals)
        flow_heading(&flow, "Press:");
    for (Colour stone = 0; level->seals && stone < COLOUR_COUNT; stone++)
        flow_add(&flow, key, formatted("%c", FIRST_STONE_KEY + stone).text, COLOUR_NAMES[stone]);
    flow = (Flow){area};
    flow_add(&flow, key, "1", "Where?");
    flow_add(&flow, key, "2", "Stop!");
    if (level->rubble)
        flow_add(&flow, key, "9", "Dig");
    if (level->sleepers)
        flow_add(&flow, key, "0", "Bone");
    if (level->rubble) {
        flow_heading(&flow, "Pencil:");
        flow_action(&flow, ui, ACTION_RUBBLE, "rubble");
        flow_action(&flow, ui, ACTION_HOLE, "hole");
    }
    if (level->sleepers)
        flow_action(&flow, ui, ACTION_SLEEPER, "sleeper");
}

static void draw_legend(const Ui *ui, Rect *area) {
    Flow flow = {area};
    flow_add(&flow, attr(STYLE_SELECTED), "@", "your guess");
    ruins_flow_legend(&flow, &ui->client.coop);
}

static uint32_t draw_panel(Ui *ui, Rect panel) {
    const CoopGame *coop = &ui->client.coop;
    int gap = !level_of(ui)->seals || panel.height > ROOMY_PANEL_ROWS + 1;
    if (gap || panel.height >= ROOMY_PANEL_ROWS)
        header_draw(&ui->client, pen_next_row(&panel), "Navigator");
    uint32_t changes_in = coop_map_draw_clock(&panel, &ui->client);
    Pen pen = pen_next_row(&panel);
    pen_strikes(&pen, coop);
    ruins_draw_table(&panel, coop);
    draw_keys(ui, &panel);
    rect_cut_top(&panel, gap);
    draw_legend(ui, &panel);
    return changes_in;
}

/* This page has all that a small window leaves out. */
static void draw_reference(Ui *ui, Rect area) {
    draw_paragraph(&area, attr(STYLE_ACCENT), ruins_briefing(&ui->client.coop).text);
    draw_legend(ui, &area);
    ruins_draw_table(&area, &ui->client.coop);
    draw_keys(ui, &area);
    chat_draw(&ui->chat, area, false);
}

static uint32_t draw(Ui *ui, Rect area, Hints *hints) {
    const CoopGame *coop = &ui->client.coop;
    if (!coop->maze.walls)
        return 0;
    if (state.shows_reference) {
        draw_reference(ui, rect_page(area, area.width, area.height));
        hints_add(hints, ACTION_SWITCH, "map");
        return 0;
    }
    if (area.height >= BRIEFING_FROM_ROWS || !level_of(ui)->seals)
        draw_paragraph(&area, attr(STYLE_ACCENT), ruins_briefing(coop).text);
    int height = area.height;
    draw_status(ui, &area);
    MazeLayout layout = maze_view_layout(&coop->maze, cut_map_area(ui, &area, height), ZOOM_LARGE);
    draw_talk(ui, area);
    draw_map(ui, &layout);

    hints_add(hints, ACTION_CONFIRM, "send way");
    hints_add(hints, ACTION_NEXT_PLACE, "twin");
    hints_add(hints, ACTION_SWITCH, "legend");
    hints_add(hints, ACTION_EDIT, "move @");
    hints_add(hints, ACTION_CHAT, "chat");
    return draw_panel(ui, layout.panel);
}

const Screen RUINS_NAVIGATOR_SCREEN = {.enter = enter,
                                       .key = press,
                                       .act = act,
                                       .message = take,
                                       .draw = draw,
                                       .claims = CLAIMS,
                                       .help = &NAVIGATOR_HELP};
