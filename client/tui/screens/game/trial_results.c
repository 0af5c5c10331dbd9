/* After a time trial: the time against your best, and where it went. */
#include "client/tui/app.h"
#include "client/tui/widgets/splits.h"
#include "client/tui/widgets/standings.h"

enum { PANEL_COLUMNS = 26, PAGE_COLUMNS = 64, SPLIT_ROWS = MAX_SPLITS + 1, WORDY_FROM = 50 };
enum { ONE_PAGE_FROM_ROWS = 23, LEAST_LOSS_ROWS = 5, LEGEND_COLUMNS = 21 };
enum { MAZE_PAGE, SUMMARY_PAGE, SPLITS_PAGE, LOSSES_PAGE, PAGE_COUNT };

static SplitTable split_table(const App *app) {
    return splits_of_run(&app->client.race, &app->client.trial, &app->trial.bests);
}

static void draw_time(const App *app, Rect *area) {
    const Race *race = &app->client.race;
    const Results *results = client_results(&app->client);
    const Standing *own = &race->standings[race->you];
    const Splits *best = &app->trial.bests.best;
    app_draw_header(app, pen_next_row(area), "Results");
    Pen pen = pen_next_row(area);
    pen_write(&pen, attr(own->time_ms.set ? STYLE_STRONG : STYLE_WARNING),
              standing_outcome(own).text);
    char par[32];
    snprintf(par, sizeof par, "par %s", duration_exact(results->par_ms).text);
    if (pen.room > 12)
        pen_write_right(&pen, attr(STYLE_FAINT), par);
    if (own->time_ms.set && best->count > 0) {
        pen = pen_next_row(area);
        pen_gap(&pen, own->time_ms.value, best->ms[best->count - 1]);
        pen_write(&pen, attr(STYLE_FAINT), "To best");
    }
    saving_draw(area, &app->client);
    event_room_draw_outcome(app, area);
}

static const char *loss_name(uint32_t kind, int columns) {
    bool is_brief = columns <= LEGEND_COLUMNS;
    if (kind == LOSS_WRONG_TURN)
        return is_brief ? "detour" : "wrong turn";
    return is_brief ? "wait" : "hesitation";
}

static void draw_total(Rect *area, uint32_t count, LossKind kind, uint32_t lost_ms) {
    char label[48];
    snprintf(label, sizeof label, "%u %s%s", count, loss_name(kind, area->width),
             count == 1 ? "" : "s");
    splits_draw_figure(area, label, split_span_text(lost_ms).text);
}

static void pen_loss_mark(Pen *pen, const Loss *loss, uint32_t index) {
    pen_printf(pen, attr(loss->kind == LOSS_WRONG_TURN ? STYLE_RED : STYLE_AMBER), " %u ",
               index + 1);
}

static void draw_loss(Pen pen, const Loss *loss, uint32_t index) {
    const char *name = loss_name(loss->kind, pen.room);
    bool wordy = pen.room >= WORDY_FROM, is_turn = loss->kind == LOSS_WRONG_TURN;
    pen_write_right(&pen, attr(STYLE_PLAIN), split_span_text(loss->lost_ms).text);
    pen_loss_mark(&pen, loss, index);
    pen_printf(&pen, attr(STYLE_PLAIN), " %s", name);
    if (wordy)
        pen_printf(&pen, attr(STYLE_FAINT), " at %s", duration_exact(loss->at_ms).text);
    if (wordy && is_turn)
        pen_printf(&pen, attr(STYLE_FAINT), ", %u steps wasted", loss->steps);
}

static void draw_losses(Rect *area, const Review *review) {
    if (!review)
        return;
    if (review->wrong_turns + review->hesitations + review->late_ms == 0) {
        draw_paragraph(area, attr(STYLE_GOOD), "A perfect run!");
        return;
    }
    draw_total(area, review->wrong_turns, LOSS_WRONG_TURN, review->wrong_turns_ms);
    draw_total(area, review->hesitations, LOSS_HESITATION, review->hesitations_ms);
    if (review->late_ms)
        splits_draw_figure(area, "Network lag", split_span_text(review->late_ms).text);
    uint32_t listed = min_u32(review->worst_count, (uint32_t)area->height);
    for (uint32_t i = 0; i < listed; i++)
        draw_loss(pen_next_row(area), &review->worst[i], i);
}

static bool draw_maze_page(App *app, Rect area) {
    const Race *race = &app->client.race;
    const Review *review = trial_run_review(&app->client.trial);
    MazeLayout layout = maze_view_layout(&race->maze, area);
    camera_follow(&app->race.camera, &layout, &race->maze,
                  value_or(app->trial.cell_to_show, NO_CELL));
    app->trial.cell_to_show.set = false;
    results_draw_maze(app, area);
    /* Of two in one cell, the dearer is drawn last. */
    for (uint32_t i = review ? review->worst_count : 0; i-- > 0;) {
        Pen pen =
            maze_view_pen_in_cell(&layout, app->race.camera, &race->maze, review->worst[i].cell);
        pen_loss_mark(&pen, &review->worst[i], i);
    }

    Rect panel = layout.panel;
    panel.width = clamp_int(panel.width, 0, PANEL_COLUMNS);
    draw_time(app, &panel);
    if (panel.height > SPLIT_ROWS + LEAST_LOSS_ROWS) {
        SplitTable table = split_table(app);
        rect_cut_top(&panel, 1);
        splits_draw(&panel, &table);
    }
    if (results_show_route(app) && panel.width >= LEGEND_COLUMNS &&
        panel.height > LEAST_LOSS_ROWS + 3) {
        Rect legend = rect_cut_bottom(&panel, 2);
        maze_view_draw_legend(&legend, race);
        rect_cut_bottom(&panel, 1);
    }
    draw_losses(&panel, review);
    return layout.scrolls;
}

static void draw_summary(const App *app, Rect *area) {
    const Results *results = client_results(&app->client);
    Problem text;
    draw_time(app, area);
    if (results->maze)
        problem_set(&text, "Maze %s", results->maze);
    else if (events_room(app))
        problem_set(&text, "Maze secret until the close");
    else
        problem_set(&text, "Maze secret until %s UTC",
                    date_minute(results->secret_until.value).text);
    draw_paragraph(area, attr(STYLE_FAINT), text.text);
}

/* A tall window has all three parts on one page. */
static void draw_detail_page(App *app, Rect area) {
    uint32_t page = app->trial.page;
    bool all = area.height >= ONE_PAGE_FROM_ROWS;
    SplitTable table = split_table(app);
    area = rect_centred(area, clamp_int(area.width - 2, 0, PAGE_COLUMNS), ONE_PAGE_FROM_ROWS + 6);
    if (all || page == SUMMARY_PAGE)
        draw_summary(app, &area);
    rect_cut_top(&area, all);
    if (all || page == SPLITS_PAGE) {
        draw_paragraph(&area, attr(STYLE_ACCENT), all ? "" : "Splits");
        splits_draw(&area, &table);
        if (table.bests->best.count > 0)
            splits_draw_figure(&area, "Sum of best",
                               duration_exact(bests_sum(table.bests, table.splits)).text);
    }
    if (all || page == LOSSES_PAGE) {
        const Review *review = trial_run_review(&app->client.trial);
        draw_paragraph(&area, attr(STYLE_ACCENT), "Where the time went");
        if (!review)
            draw_paragraph(&area, attr(STYLE_FAINT), "Only a finished run is reviewed.");
        draw_losses(&area, review);
    }
}

static uint32_t draw(App *app, Rect area, Hints *hints) {
    TrialState *trial = &app->trial;
    trial->page %= area.height >= ONE_PAGE_FROM_ROWS ? SPLITS_PAGE : PAGE_COUNT;
    bool on_maze = trial->page == MAZE_PAGE;
    bool scrolls = on_maze && draw_maze_page(app, area);
    if (!on_maze)
        draw_detail_page(app, area);

    hints_add(hints, ACTION_RESTART, "again");
    if (events_is_practice(app))
        hints_add(hints, ACTION_BACK, "event");
    if (on_maze && trial->kind != BOARD_DAILY)
        hints_add(hints, ACTION_PRACTISE,
                  client_room(&app->client)->seed_chosen ? "fresh" : "practise");
    hints_add(hints, ACTION_SWITCH, "more");
    if (on_maze)
        hints_add(hints, ACTION_BOARDS, "boards");
    hints_add(hints, ACTION_WATCH, "replay");
    hints_add(hints, ACTION_EXPORT, on_maze ? "export" : "export splits");
    if (!events_is_practice(app))
        hints_add(hints, ACTION_BACK, "room");
    if (scrolls)
        hints_add(hints, ACTION_DOWN, "scroll");
    return 0;
}

static void act(App *app, Action action) {
    if (action == ACTION_RESTART)
        trial_restart(app);
    else if (action == ACTION_PRACTISE)
        trial_toggle_practice(app);
    else if (action == ACTION_EXPORT)
        trial_export(app);
    else if (action == ACTION_SWITCH)
        app->trial.page++;
    else if (action != ACTION_GHOST)
        RESULTS_SCREEN.act(app, action);
}

/* A loss's number scrolls to its mark. */
static bool press(App *app, Key key) {
    const Review *review = trial_run_review(&app->client.trial);
    if (!review || key < '1' || key >= '1' + review->worst_count ||
        keymap_action(&app->options->preferences->keymap, key, TRIAL_RESULTS_SCREEN.claims) !=
            ACTION_NONE)
        return false;
    app->trial.cell_to_show = some(review->worst[key - '1'].cell);
    app->trial.page = MAZE_PAGE;
    return true;
}

const Screen TRIAL_RESULTS_SCREEN = {draw, act, press,
                                     .claims = CLAIM(ACTION_RESTART) | CLAIM(ACTION_GHOST) |
                                               CLAIM(ACTION_PRACTISE) | CLAIM(ACTION_EXPORT) |
                                               CLAIM_RECORDS,
                                     .help = &TRIAL_HELP};
