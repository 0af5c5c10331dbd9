#include "client/tui/screens/game/trial.h"

#include "client/tui/screens/common/view.h"
#include "client/tui/screens/event/room.h"
#include "client/tui/screens/game/race.h"
#include "client/tui/widgets/average.h"

enum { ROOMY_ROWS = 14, PANEL_COLUMNS = 26, MAP_FROM_ROWS = 15, BESTS_ROWS = 3 };
enum { KEY_REPEAT_MS = 150, RESTART_TIMEOUT_MS = 3000 };

static const Hint HELP_KEYS[] = {
    {ACTION_UP, "north"},
    {ACTION_DOWN, "south"},
    {ACTION_LEFT, "west"},
    {ACTION_RIGHT, "east"},
    {ACTION_RESTART, "restart at once"},
    {ACTION_GHOST, "change the ghost"},
    {ACTION_ZOOM, "large or compact"},
    {ACTION_LOOK, "look around"},
    {ACTION_FORFEIT, "give up"},
    {ACTION_BACK, "settings, leave"},
    {ACTION_HELP, "this help"},
    {ACTION_QUIT, "quit"},
    {ACTION_CONFIRM, "again, with countdown"},
    {ACTION_SWITCH, "the run in detail"},
    {ACTION_PRACTISE, "practise, or go fresh"},
    {ACTION_WATCH, "watch the replay"},
    {ACTION_EXPORT, "export the splits"},
    {ACTION_BOARDS, "leaderboards"},
    {ACTION_HISTORY, "your games and bests"},
    {ACTION_CHAT, "chat"},
};

const Help TRIAL_HELP = {
    HELP_KEYS, COUNT_OF(HELP_KEYS),
    "A split is your time at a share of the way, with its gap to your best run: minus is ahead. "
    "After a run, numbers in the maze mark where you lost the most time; type one to scroll to "
    "it.",
    .claims = CLAIM(ACTION_RESTART)};

static struct {
    BoardKind kind;
    Bests
        bests; /* They are kept over a restart until new ones come, so the panel does not blink. */
    Millis restart_pressed_at;
} trial;

BoardKind trial_kind(void) {
    return trial.kind;
}

SplitTable trial_splits(const Ui *ui) {
    return splits_of_run(&ui->client.race, &ui->client.trial, &trial.bests);
}

void trial_restart(Ui *ui) {
    ui_send(ui, (Message){MSG_RESTART});
    if (ui->client.status == CLIENT_ONLINE)
        ui->frozen_until = ui->client.now + RESTART_TIMEOUT_MS;
}

void trial_press_restart(Ui *ui) {
    Millis now = ui->client.now;
    bool repeats =
        ui->previous_action == ACTION_RESTART && now < trial.restart_pressed_at + KEY_REPEAT_MS;
    trial.restart_pressed_at = now;
    if (!repeats && now >= ui->frozen_until)
        trial_restart(ui);
}

static void enter(Ui *ui) {
    const RoomInfo *room = client_room(&ui->client);
    BoardKind kind = room->seed_chosen ? BOARD_SET_SEED : BOARD_FIRST_SIGHT;
    kind = room->settings.daily.value ? BOARD_DAILY : kind;
    if (kind != trial.kind || !ui->frozen_until)
        trial.bests = (Bests){0};
    trial.bests.attempts.value += trial.bests.attempts.set;
    trial.kind = kind;
}

static bool take(Ui *ui, Message *message) {
    const Targets *targets = trial_run_targets(&ui->client.trial);
    if (message->type == MSG_TARGETS && message->targets.round.set && targets)
        trial.bests = bests_of(targets);
    if (message->type == MSG_LEFT)
        trial.bests = (Bests){0};
    if (message->type == MSG_RESULTS && message->results.average && message->results.average->over)
        ui->frozen_until = 0; /* A restart that ends a set brings no new run. */
    return message_refuses(message, MSG_GET_TARGETS); /* A run can do without targets. */
}

/* A ghost has round brackets and a small letter, where a racer has square ones and a capital. */
static const char *const GHOST_MARKS[GHOST_KINDS] = {"(b)", "(r)"};

static const char *ghost_mark(const Ui *ui) {
    return ui->chase.is_shown ? "(g)" : GHOST_MARKS[ui->ghost];
}

static const Ghost *shown_ghost(const Ui *ui) {
    if (ui->chase.is_shown)
        return &ui->chase.ghost;
    GhostKind kind = ui->ghost;
    const Ghost *ghosts = ui->client.trial.ghosts;
    return kind != GHOST_OFF && ghosts[kind].name ? &ghosts[kind] : NULL;
}

typedef struct {
    Cell cell;         /* NO_CELL for a ghost that is not to be seen */
    uint32_t moves_in; /* milliseconds */
} GhostPosition;

static GhostPosition ghost_at(const Ui *ui, uint32_t clock) {
    const Race *race = &ui->client.race;
    const Ghost *ghost = shown_ghost(ui);
    size_t steps = ghost ? ghost_steps_at(ghost, clock) : 0;
    if (!ghost || steps == ghost->step_count)
        return (GhostPosition){NO_CELL, UINT32_MAX};
    Cell cell = steps ? ghost->steps[steps - 1].cell : race->maze.start;
    bool shows = cell < maze_cells(&race->maze) && cell != race->cells[race->you] &&
                 maze_is_seen(&race->maze, cell);
    return (GhostPosition){shows ? cell : NO_CELL, ghost->steps[steps].stamp - clock};
}

static void draw_map(const Ui *ui, const MazeLayout *layout, Rect *panel, Cell ghost) {
    const char *letter = ui->ghost == GHOST_BEST ? "b" : "r";
    Pin pin = {ghost, attr(STYLE_GHOST), ui->chase.is_shown ? "g" : letter};
    panel->height -=
        BESTS_ROWS; /* The minimap leaves space for standings, but the splits need more. */
    panel->y += BESTS_ROWS;
    minimap_draw(panel, layout, ui->camera, &ui->client.race, ui->client.race.cells,
                 ghost == NO_CELL ? NULL : &pin);
    panel->y -= BESTS_ROWS;
    panel->height += BESTS_ROWS;
}

static const char *why_no_ghost(const Ui *ui) {
    if (ui->ghost == GHOST_OFF)
        return "Ghost off";
    if (trial.kind == BOARD_FIRST_SIGHT)
        return "New maze: no ghost";
    if (!trial_run_targets(&ui->client.trial))
        return "";
    if (ui->ghost == GHOST_BEST)
        return ui->client.is_guest ? "Guest: no best run" : "No best ghost yet";
    return trial.kind == BOARD_DAILY ? "Record is secret" : "No record yet";
}

static void draw_ghost_note(const Ui *ui, Rect *panel) {
    const Ghost *ghost = shown_ghost(ui);
    Pen pen = pen_next_row(panel);
    if (!ghost) {
        pen_write(&pen, attr(STYLE_FAINT), why_no_ghost(ui));
        return;
    }
    pen_write(&pen, attr(STYLE_GHOST), ghost_mark(ui));
    if (ui->chase.is_shown)
        pen_printf(&pen, attr(STYLE_PLAIN), " ghost: %s", ghost->name);
    else if (ui->ghost == GHOST_BEST)
        pen_write(&pen, attr(STYLE_PLAIN), " your best");
    else
        pen_printf(&pen, attr(STYLE_PLAIN), " record: %s", ghost->name);
}

static void draw_attempt(const Ui *ui, Rect *panel) {
    static const char *const KINDS[BOARD_KINDS] = {"fresh", "daily", "set seed"};
    const AverageInfo *average = client_room(&ui->client)->average;
    Optional before = trial.bests.attempts;
    Pen pen = pen_next_row(panel);
    bool unranked = !client_room(&ui->client)->ranked || ui->client.is_guest ||
                    (trial.kind == BOARD_DAILY && before.value > 0);
    if (average)
        pen_printf(&pen, attr(STYLE_PLAIN), "Run %u of %d", average->runs_count + !average->over,
                   AVERAGE_RUNS);
    else if (ui->client.is_guest)
        pen_write(&pen, attr(STYLE_PLAIN), "Guest");
    else if (before.set)
        pen_printf(&pen, attr(STYLE_PLAIN), "Attempt %u", before.value + 1);
    pen_skip(&pen, 1);
    pen_write_right(&pen, attr(unranked ? STYLE_WARNING : STYLE_FAINT),
                    unranked ? "unranked" : KINDS[trial.kind]);
}

static void draw_splits(const Ui *ui, Rect *panel, uint32_t clock) {
    const Race *race = &ui->client.race;
    SplitTable table = trial_splits(ui);
    bool withheld = race->rules.fog && trial.kind != BOARD_SET_SEED;
    table.clock_ms = some(race_is_running(race) ? clock : race->predicted.stamp);
    if (withheld) {
        draw_paragraph(panel, attr(STYLE_FAINT), "In fog, splits come at the finish.");
        rect_cut_top(panel, 1);
    } else {
        /* A short panel keeps a row for the best time. */
        int kept = panel->height <= MAX_SPLITS + 1 && table.bests->best.count > 0;
        panel->height -= kept;
        splits_draw(panel, &table);
        panel->height += kept;
    }
    splits_draw_bests(panel, &table);
}

static uint32_t draw(Ui *ui, Rect area, Hints *hints) {
    const Race *race = &ui->client.race;
    uint32_t clock = race_clock(race, ui->client.now);
    MazeLayout layout =
        view_frame(ui->zoom, &ui->camera, &race->maze, area, race->cells[race->you]);
    maze_view_draw(&layout, ui->camera, race, race->cells, NULL);
    race_draw_turns(ui, &layout, race->cells);
    GhostPosition ghost = ghost_at(ui, clock);
    if (ghost.cell != NO_CELL)
        maze_view_mark(&layout, ui->camera, &race->maze, ghost.cell, attr(STYLE_GHOST),
                       ghost_mark(ui));

    Rect panel = layout.panel;
    if (!layout.scrolls) /* A minimap may need the whole width. */
        panel.width = clamp_int(panel.width, 0, PANEL_COLUMNS);
    bool roomy = panel.height >= ROOMY_ROWS;
    bool counts = client_event(&ui->client) != NULL;
    event_room_draw_title(ui, &panel);
    if (roomy && !counts)
        header_draw(&ui->client, pen_next_row(&panel),
                    ui_is_practice(ui) ? "Practice" : "Time trial");
    uint32_t changes_in = min_u32(ghost.moves_in, race_draw_clock(&panel, race, clock));
    const AverageInfo *average = client_room(&ui->client)->average;
    if (!counts)
        draw_attempt(ui, &panel);
    if (average)
        average_draw_progress(&panel, average);
    else if (!counts)
        draw_ghost_note(ui, &panel);
    if (layout.scrolls && panel.height >= MAP_FROM_ROWS)
        draw_map(ui, &layout, &panel, ghost.cell);
    rect_cut_top(&panel, roomy);
    draw_splits(ui, &panel, clock);

    if (!counts)
        hints_add(hints, ACTION_RESTART, average ? "skip this maze" : "restart");
    if (trial.kind != BOARD_FIRST_SIGHT && !counts)
        hints_add(hints, ACTION_GHOST, "ghost");
    hints_add(hints, ACTION_FORFEIT, "give up");
    hints_add(hints, ACTION_BACK, ui_is_practice(ui) ? "event" : "leave");
    view_add_hints(&ui->camera, hints);
    return changes_in;
}

/* A chased ghost has its turn between none and your best. */
static void change_ghost(Ui *ui) {
    Chase *chase = &ui->chase;
    if (chase->is_shown)
        ui->ghost = GHOST_BEST;
    else
        ui->ghost = (ui->ghost + 1) % COUNT_OF(GHOST_NAMES);
    chase->is_shown = chase->state == CHASE_IN_ROOM && !chase->is_shown && ui->ghost == GHOST_BEST;
}

static void act(Ui *ui, Action action) {
    if (action == ACTION_RESTART && client_event(&ui->client))
        ui_toast(ui, "an event's attempt cannot be restarted");
    else if (action == ACTION_RESTART)
        trial_press_restart(ui);
    else if (action == ACTION_GHOST)
        change_ghost(ui);
    else
        RACE_SCREEN.act(ui, action);
}

const Screen TRIAL_SCREEN = {.enter = enter,
                             .act = act,
                             .message = take,
                             .draw = draw,
                             .claims = CLAIM(ACTION_RESTART) | CLAIM(ACTION_GHOST) | CLAIM_VIEW,
                             .help = &TRIAL_HELP};

void trial_draw_replay(const Playback *playback, const MazeLayout *layout, Camera camera,
                       Rect *panel, uint32_t clock) {
    race_draw_replay(playback, layout, camera, panel, clock);
    Splits reached = playback->game.trial.splits;
    while (!playback->race.over && reached.count > 0 && reached.ms[reached.count - 1] > clock)
        reached.count--;
    rect_cut_top(panel, panel->height > MAX_SPLITS);
    splits_draw(panel, &(SplitTable){&reached, checkpoint_count(playback->game.trial.route_steps),
                                     &(Bests){.attempts = {0}}});
}
