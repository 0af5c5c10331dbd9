/* The results of a time trial: the time against your best, and where time was lost. */
#include <string.h>

#include "base/text.h"
#include "client/io/splits_file.h"
#include "client/tui/screens/event/room.h"
#include "client/tui/screens/game/daily.h"
#include "client/tui/screens/game/losses.h"
#include "client/tui/screens/game/next_steps.h"
#include "client/tui/screens/game/results.h"
#include "client/tui/screens/game/trial.h"
#include "client/tui/widgets/average.h"
#include "client/tui/widgets/standings.h"

enum { PANEL_COLUMNS = 26, PAGE_COLUMNS = 64, SPLIT_ROWS = MAX_SPLITS + 1 };
enum { ONE_PAGE_FROM_ROWS = 23, LEAST_LOSS_ROWS = 5 };
enum { MAZE_PAGE, SUMMARY_PAGE, SPLITS_PAGE, LOSSES_PAGE, PAGE_COUNT };

static uint32_t page;
static Cell cell_to_show; /* The next frame scrolls to it, unless it is NO_CELL. */

/* The mazes were drawn from these before practice began in this room. */
static struct {
    RoomCode room;
    char preset[24];
    Optional route_min, route_max;
    Optional average;
} before_practice;

static void enter(Ui *ui) {
    const char *room = client_room(&ui->client)->code;
    if (strcmp(room, before_practice.room.text) != 0)
        memset(&before_practice, 0, sizeof before_practice);
    text_copy(before_practice.room.text, sizeof before_practice.room.text, room);
    page = MAZE_PAGE;
    cell_to_show = NO_CELL;
}

static void draw_time(const Ui *ui, Rect *area) {
    const Race *race = &ui->client.race;
    const Results *results = client_results(&ui->client);
    const Standing *own = &race->standings[race->you];
    const Splits *best = &trial_splits(ui).bests->best;
    header_draw(&ui->client, pen_next_row(area), "Results");
    if (results->average) {
        average_draw_results(area, results->average);
        rect_cut_top(area, area->height > SPLIT_ROWS + LEAST_LOSS_ROWS);
        draw_line(area, attr(STYLE_FAINT), "This run");
    }
    Pen pen = pen_next_row(area);
    pen_write(&pen, attr(own->time_ms.set ? STYLE_STRONG : STYLE_WARNING),
              standing_outcome(own).text);
    Text par = formatted("par %s", duration_exact(results->par_ms).text);
    if (pen.width > 12)
        pen_write_right(&pen, attr(STYLE_FAINT), par.text);
    else if (area->height > SPLIT_ROWS + LEAST_LOSS_ROWS)
        draw_line(area, attr(STYLE_FAINT), par.text);
    if (own->time_ms.set && best->count > 0) {
        pen = pen_next_row(area);
        pen_time_gap(&pen, own->time_ms.value, best->ms[best->count - 1]);
        pen_write(&pen, attr(STYLE_FAINT), "To best");
    }
    if (own->time_ms.set && ui->chase.time_ms.set) {
        pen = pen_next_row(area);
        pen_time_gap(&pen, own->time_ms.value, ui->chase.time_ms.value);
        pen_printf(&pen, attr(STYLE_FAINT), "To ghost %s", ui->chase.name);
    }
    results_draw_saving(area, &ui->client);
    results_draw_timing_notes(area, results);
    daily_draw_streak(ui, area);
    next_steps_draw_medal(ui, area);
    event_room_draw_outcome(ui, area);
}

static bool draw_maze_page(Ui *ui, Rect area) {
    const Race *race = &ui->client.race;
    const Review *review = trial_run_review(&ui->client.trial);
    MazeLayout layout = results_draw_maze(ui, area, cell_to_show);
    cell_to_show = NO_CELL;
    losses_mark(ui, &layout, review);

    Rect panel = layout.panel;
    panel.width = clamp_int(panel.width, 0, PANEL_COLUMNS);
    draw_time(ui, &panel);
    if (panel.height > SPLIT_ROWS + LEAST_LOSS_ROWS) {
        SplitTable table = trial_splits(ui);
        rect_cut_top(&panel, 1);
        splits_draw(&panel, &table);
    }
    if (results_show_route(ui) && panel.height > LEAST_LOSS_ROWS + 3) {
        maze_view_draw_legend(&panel, race);
        rect_cut_bottom(&panel, 1);
    }
    losses_draw(&panel, review);
    return layout.scrolls;
}

static void draw_summary(const Ui *ui, Rect *area) {
    const Results *results = client_results(&ui->client);
    Text text = {"Maze secret until the close"};
    draw_time(ui, area);
    if (results->maze)
        text = formatted("Maze %s", results->maze);
    else if (!client_event(&ui->client))
        text = formatted("Maze secret until %s UTC", date_minute(results->secret_until.value).text);
    draw_paragraph(area, attr(STYLE_FAINT), text.text);
}

/* A tall window has all three parts on one page. */
static void draw_detail_page(Ui *ui, Rect area) {
    bool all = area.height >= ONE_PAGE_FROM_ROWS;
    SplitTable table = trial_splits(ui);
    area = rect_page(area, PAGE_COLUMNS, ONE_PAGE_FROM_ROWS + 6);
    if (all || page == SUMMARY_PAGE)
        draw_summary(ui, &area);
    rect_cut_top(&area, all);
    if (all || page == SPLITS_PAGE) {
        draw_paragraph(&area, attr(STYLE_ACCENT), all ? "" : "Splits");
        splits_draw(&area, &table);
        if (table.bests->best.count > 0)
            splits_draw_figure(&area, "Sum of best",
                               duration_exact(bests_sum(table.bests, table.splits)).text);
    }
    if (all || page == LOSSES_PAGE) {
        const Review *review = trial_run_review(&ui->client.trial);
        draw_paragraph(&area, attr(STYLE_ACCENT), "Where the time went");
        if (!review)
            draw_paragraph(&area, attr(STYLE_FAINT), "Only a finished run is reviewed.");
        losses_draw(&area, review);
    }
}

static uint32_t draw(Ui *ui, Rect area, Hints *hints) {
    page %= area.height >= ONE_PAGE_FROM_ROWS ? SPLITS_PAGE : PAGE_COUNT;
    bool on_maze = page == MAZE_PAGE;
    daily_draw_line(ui, &area, on_maze ? 2 * (int)ui->client.race.maze.height + 1 : 0);
    bool scrolls = on_maze && draw_maze_page(ui, area);
    if (!on_maze)
        draw_detail_page(ui, area);

    const AverageInfo *average = client_room(&ui->client)->average;
    bool is_mid_set = average && !average->over;
    hints_add(hints, ACTION_RESTART, is_mid_set ? "next run" : average ? "new set" : "again");
    if (ui_is_practice(ui))
        hints_add(hints, ACTION_BACK, "event");
    if (on_maze && trial_kind() != BOARD_DAILY && !is_mid_set)
        hints_add(hints, ACTION_PRACTISE,
                  client_room(&ui->client)->seed_chosen ? "fresh" : "practise");
    hints_add(hints, ACTION_SWITCH, "more");
    if (on_maze)
        hints_add(hints, ACTION_BOARDS, "boards");
    hints_add(hints, ACTION_WATCH, "replay");
    if (!ui->client.config.is_kiosk)
        hints_add(hints, ACTION_EXPORT, on_maze ? "export" : "export splits");
    if (!ui_is_practice(ui))
        hints_add(hints, ACTION_BACK, "room");
    if (scrolls)
        hints_add(hints, ACTION_DOWN, "scroll");
    if (on_maze)
        hints_add(hints, ACTION_ZOOM, "zoom");
    return 0;
}

/* Goes on with this same maze, or goes back from a chosen maze to fresh ones. */
static void toggle_practice(Ui *ui) {
    const RoomInfo *room = client_room(&ui->client);
    const MazeOptions *present = &room->settings.maze;
    MazeOptions wanted = {.id = client_results(&ui->client)->maze};
    if (!wanted.id || !client_is_host(&ui->client)) {
        ui_toast(ui, wanted.id ? "only the room's host can change the maze"
                               : "the daily maze stays the same all day: restart to practise it");
        return;
    }
    if (room->average && !room->average->over && room->average->runs_count > 0) {
        ui_toast(ui, "practice would end this set: finish its five runs first");
        return;
    }
    if (!room->seed_chosen) {
        before_practice.average = room->settings.average;
        text_copy(before_practice.preset, sizeof before_practice.preset,
                  present->preset ? present->preset : "");
        before_practice.route_min = present->route_min;
        before_practice.route_max = present->route_max;
    } else if (before_practice.preset[0]) {
        wanted = (MazeOptions){.preset = before_practice.preset, .forget_seed = true};
    } else {
        wanted = (MazeOptions){.route_min = before_practice.route_min,
                               .route_max = before_practice.route_max,
                               .forget_seed = true};
    }
    Optional average = room->seed_chosen ? before_practice.average : (Optional){0};
    ui_send(ui, (Message){MSG_CONFIGURE, .settings = {.maze = wanted, .average = average}});
    trial_restart(ui);
}

static void ask_for_splits(Ui *ui) {
    const BoardOptions *board = client_results(&ui->client)->board;
    if (ui->client.config.is_kiosk)
        ui_toast(ui, "no file can be written over ssh: use mazerace splits on your own machine");
    else if (ui->client.is_guest || !board)
        ui_toast(ui, "a guest's splits are not kept, so there are none to export");
    else
        ui_send(ui, (Message){MSG_GET_SPLITS, .get_splits = {*board}});
}

static void act(Ui *ui, Action action) {
    if (action == ACTION_RESTART)
        trial_press_restart(ui);
    else if (action == ACTION_PRACTISE)
        toggle_practice(ui);
    else if (action == ACTION_EXPORT)
        ask_for_splits(ui);
    else if (action == ACTION_SWITCH)
        page++;
    else
        results_act(ui, action);
}

/* A loss's number scrolls to its mark. */
static bool press(Ui *ui, Key key) {
    cell_to_show = losses_cell_of_key(ui, trial_run_review(&ui->client.trial), key);
    if (cell_to_show == NO_CELL)
        return false;
    page = MAZE_PAGE;
    return true;
}

static bool take(Ui *ui, Message *message) {
    if (message->type != MSG_TARGETS || message->targets.round.set || ui->client.config.is_kiosk)
        return daily_take(ui, message);
    Path path;
    Problem problem;
    bool written = splits_file_write(&message->targets, &path, &problem);
    ui_toast(ui, written ? formatted("Splits written to %s", path.text).text : problem.text);
    return true;
}

const Screen TRIAL_RESULTS_SCREEN = {.enter = enter,
                                     .key = press,
                                     .act = act,
                                     .message = take,
                                     .draw = draw,
                                     .claims = CLAIM(ACTION_RESTART) | CLAIM(ACTION_GHOST) |
                                               CLAIM(ACTION_PRACTISE) | CLAIM(ACTION_EXPORT) |
                                               CLAIM_RECORDS | CLAIM(ACTION_ZOOM),
                                     .help = &TRIAL_HELP};
