/* A time trial under way: the maze with a ghost in it, and beside it the clock and the splits. */
#include "client/tui/app.h"
#include "client/tui/widgets/splits.h"

enum { ROOMY_ROWS = 14, PANEL_COLUMNS = 26, MAP_FROM_ROWS = 15, BESTS_ROWS = 3 };

/* Round brackets and a small letter, where a racer has square ones and a capital. */
static const char *const GHOST_MARKS[GHOST_KINDS] = {"(b)", "(r)"};

static const Ghost *shown_ghost(const App *app) {
    GhostKind kind = app->trial.ghost;
    const Ghost *ghosts = app->client.trial.ghosts;
    return kind != GHOST_OFF && ghosts[kind].name ? &ghosts[kind] : NULL;
}

typedef struct {
    Cell cell;         /* NO_CELL for a ghost that is not to be seen */
    uint32_t moves_in; /* milliseconds */
} Haunt;

static Haunt haunt_at(const App *app, uint32_t clock) {
    const Race *race = &app->client.race;
    const Ghost *ghost = shown_ghost(app);
    size_t steps = ghost ? ghost_steps_at(ghost, clock) : 0;
    if (!ghost || steps == ghost->step_count)
        return (Haunt){NO_CELL, UINT32_MAX};
    Cell cell = steps ? ghost->steps[steps - 1].cell : race->maze.start;
    bool shows = cell != race->cells[race->you] && maze_is_seen(&race->maze, cell);
    return (Haunt){shows ? cell : NO_CELL, ghost->steps[steps].stamp - clock};
}

static void draw_map(const App *app, const MazeLayout *layout, Rect *panel, Cell ghost) {
    Pin pin = {ghost, attr(STYLE_GHOST), app->trial.ghost == GHOST_BEST ? "b" : "r"};
    panel->height -= BESTS_ROWS; /* The map leaves room only for a race's standings. */
    panel->y += BESTS_ROWS;
    minimap_draw(panel, layout, app->race.camera, &app->client.race, app->client.race.cells,
                 ghost == NO_CELL ? NULL : &pin);
    panel->y -= BESTS_ROWS;
    panel->height += BESTS_ROWS;
}

static const char *why_no_ghost(const App *app) {
    const TrialState *trial = &app->trial;
    if (trial->ghost == GHOST_OFF)
        return "Ghost off";
    if (trial->kind == BOARD_FIRST_SIGHT)
        return "New maze: no ghost";
    if (!trial_run_targets(&app->client.trial))
        return "";
    if (trial->ghost == GHOST_BEST)
        return app->client.is_guest ? "Guest: no best run" : "No best ghost yet";
    return trial->kind == BOARD_DAILY ? "Record is secret" : "No record yet";
}

static void draw_ghost_note(const App *app, Rect *panel) {
    const Ghost *ghost = shown_ghost(app);
    Pen pen = pen_next_row(panel);
    if (!ghost) {
        pen_write(&pen, attr(STYLE_FAINT), why_no_ghost(app));
        return;
    }
    pen_write(&pen, attr(STYLE_GHOST), GHOST_MARKS[app->trial.ghost]);
    if (app->trial.ghost == GHOST_BEST)
        pen_write(&pen, attr(STYLE_PLAIN), " your best");
    else
        pen_printf(&pen, attr(STYLE_PLAIN), " record: %s", ghost->name);
}

static void draw_attempt(const App *app, Rect *panel) {
    static const char *const KINDS[BOARD_KINDS] = {"fresh", "daily", "set seed"};
    const TrialState *trial = &app->trial;
    Optional before = trial->bests.attempts;
    Pen pen = pen_next_row(panel);
    bool unranked = !client_room(&app->client)->ranked || app->client.is_guest ||
                    (trial->kind == BOARD_DAILY && before.value > 0);
    if (app->client.is_guest)
        pen_write(&pen, attr(STYLE_PLAIN), "Guest");
    else if (before.set)
        pen_printf(&pen, attr(STYLE_PLAIN), "Attempt %u", before.value + 1);
    pen_skip(&pen, 1);
    pen_write_right(&pen, attr(unranked ? STYLE_WARNING : STYLE_FAINT),
                    unranked ? "unranked" : KINDS[trial->kind]);
}

static void draw_splits(const App *app, Rect *panel, uint32_t clock) {
    const Race *race = &app->client.race;
    SplitTable table = splits_of_run(race, &app->client.trial, &app->trial.bests);
    bool withheld = race->rules.fog && app->trial.kind != BOARD_SET_SEED;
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

static uint32_t draw(App *app, Rect area, Hints *hints) {
    const Race *race = &app->client.race;
    uint32_t clock = race_clock(race, app->client.now);
    MazeLayout layout = maze_view_layout(&race->maze, area);
    camera_follow(&app->race.camera, &layout, &race->maze, race->cells[race->you]);
    maze_view_draw(&layout, app->race.camera, race, race->cells, NULL);
    Haunt ghost = haunt_at(app, clock);
    if (ghost.cell != NO_CELL) {
        Pen pen = maze_view_pen_in_cell(&layout, app->race.camera, &race->maze, ghost.cell);
        pen_write(&pen, attr(STYLE_GHOST), GHOST_MARKS[app->trial.ghost]);
    }

    Rect panel = layout.panel;
    panel.width = clamp_int(panel.width, 0, PANEL_COLUMNS);
    bool roomy = panel.height >= ROOMY_ROWS;
    bool counts = events_room(app) != NULL;
    event_room_draw_title(app, &panel);
    if (roomy && !counts)
        app_draw_header(app, pen_next_row(&panel),
                        events_is_practice(app) ? "Practice" : "Time trial");
    uint32_t changes_in = min_u32(ghost.moves_in, race_draw_clock(&panel, race, clock));
    if (!counts) {
        draw_attempt(app, &panel);
        draw_ghost_note(app, &panel);
    }
    if (layout.scrolls && panel.height >= MAP_FROM_ROWS)
        draw_map(app, &layout, &panel, ghost.cell);
    rect_cut_top(&panel, roomy);
    draw_splits(app, &panel, clock);

    if (!counts)
        hints_add(hints, ACTION_RESTART, "restart");
    if (app->trial.kind != BOARD_FIRST_SIGHT && !counts)
        hints_add(hints, ACTION_GHOST, "ghost");
    hints_add(hints, ACTION_FORFEIT, "give up");
    hints_add(hints, ACTION_BACK, events_is_practice(app) ? "event" : "leave");
    return changes_in;
}

static void act(App *app, Action action) {
    if (action == ACTION_RESTART && events_room(app))
        app_toast(app, "an event's attempt cannot be restarted");
    else if (action == ACTION_RESTART)
        trial_restart(app);
    else if (action == ACTION_GHOST)
        trial_cycle_ghost(app);
    else
        RACE_SCREEN.act(app, action);
}

const Screen TRIAL_SCREEN = {draw, act, .claims = CLAIM(ACTION_RESTART) | CLAIM(ACTION_GHOST),
                             .help = &TRIAL_HELP};
