/* The results: your path against the shortest one, or everyone's figures as a table. */
#include "base/duration.h"
#include "base/memory.h"
#include "client/tui/app.h"
#include "client/tui/widgets/standings.h"
#include "maze/solve.h"

enum { PAN_CELLS = 3, TABLE_WIDTH = 78, TABLE_FULL_FROM = 70 };
enum { LEGEND_COLUMNS = 21, MAP_FROM_ROWS = 12 };

static void draw_heading(const App *app, Rect *area) {
    const Results *results = client_results(&app->client);
    app_draw_header(app, pen_next_row(area), "Results");
    Pen pen = pen_next_row(area);
    pen_printf(&pen, attr(STYLE_PLAIN), "Par %s", duration_exact(results->par_ms).text);
    if (results->cancelled)
        pen_write_right(&pen, attr(STYLE_WARNING), "cancelled");
}

static void draw_own_figures(Rect *area, const Race *race, const Results *results) {
    if (race->you == NO_RACER || results->racers[race->you].status != RACER_FINISHED)
        return;
    const Result *own = &results->racers[race->you];
    uint32_t over_par = own->time_ms.value - min_u32(own->time_ms.value, results->par_ms);
    Pen pen = pen_next_row(area);
    if (over_par == 0)
        pen_write(&pen, attr(STYLE_GOOD), "A perfect run!");
    else
        pen_printf(&pen, attr(STYLE_PLAIN), "You +%s", duration_exact(over_par).text);
    pen = pen_next_row(area);
    pen_printf(&pen, attr(STYLE_PLAIN), "%u steps, best %u", own->steps,
               results->par_ms / race->rules.step_ms);
}

bool results_show_route(const App *app) {
    if (!app->client.race.to_exit) /* A maze that is kept back keeps its fog. */
        return false;
    if (!events_room(app))
        return true;
    const EventPage *page = events_page(app);
    if (!page)
        return false;
    /* The other rooms of a large heat may still be racing on this maze. */
    bool is_shared = page->plan.same_maze ||
                     (page->plan.format == EVENT_HEATS && page->summary.entrants > MAX_RACERS);
    return !is_shared || page->summary.state == EVENT_CLOSED;
}

MazeLayout results_draw_maze(App *app, Rect area) {
    const Race *race = &app->client.race;
    MazeLayout layout = maze_view_layout(&race->maze, area);
    camera_follow(&app->race.camera, &layout, &race->maze, NO_CELL);
    uint8_t *shortest = results_show_route(app) ? maze_route(&race->maze) : NULL;
    maze_view_draw(&layout, app->race.camera, race, race->cells, shortest);
    free(shortest);
    return layout;
}

/* Returns whether the maze is larger than its place. */
static bool draw_paths(App *app, Rect area) {
    const Race *race = &app->client.race;
    MazeLayout layout = results_draw_maze(app, area);
    Rect panel = layout.panel;
    draw_heading(app, &panel);
    draw_own_figures(&panel, race, client_results(&app->client));
    saving_draw(&panel, &app->client);
    event_room_draw_outcome(app, &panel);
    rect_cut_top(&panel, panel.height > (int)race->racer_count);
    if (results_show_route(app) && panel.width >= LEGEND_COLUMNS &&
        panel.height > (int)min_u32(race->racer_count, 4) + 3) {
        Rect legend = rect_cut_bottom(&panel, 2);
        maze_view_draw_legend(&legend, race);
    }
    if (layout.scrolls && panel.height >= MAP_FROM_ROWS)
        minimap_draw(&panel, &layout, app->race.camera, race, race->cells, NULL);
    standings_draw(&panel, &app->client, race->you);
    chat_draw(&app->chat, panel, false);
    return layout.scrolls;
}

static void draw_table_row(Pen pen, const Race *race, const Results *results, uint32_t racer,
                           bool has_score) {
    const Result *result = &results->racers[racer];
    if (pen.room >= TABLE_FULL_FROM) {
        char over_par[24] = "";
        if (result->time_ms.set)
            snprintf(over_par, sizeof over_par, "+%s",
                     duration_exact(result->time_ms.value - results->par_ms).text);
        Pen figures = pen_cut_right(&pen, has_score ? 34 : 20);
        pen_printf(&figures, attr(STYLE_PLAIN), "%13s%7u", over_par, result->steps);
        pen_printf(&figures, attr(STYLE_PLAIN), "%7u%7u", result->points, result->score);
    } else if (has_score) {
        Pen score = pen_cut_right(&pen, 7);
        pen_printf(&score, attr(STYLE_FAINT), "%4u pt", result->score);
    }
    pen_write_right(&pen, attr(STYLE_STRONG), standing_outcome(&race->standings[racer]).text);
    if (result->place.set)
        pen_printf(&pen, attr(STYLE_STRONG), "%2u  ", result->place.value);
    else
        pen_write(&pen, attr(STYLE_FAINT), " -  ");
    pen_racer(&pen, &result->badge, racer == race->you);
}

/* Returns whether there are more racers than rows. */
static bool draw_table(App *app, Rect area) {
    const Race *race = &app->client.race;
    const Results *results = client_results(&app->client);
    area = rect_centred(area, clamp_int(area.width - 2, 0, TABLE_WIDTH), area.height);
    draw_heading(app, &area);
    char maze[128];
    snprintf(maze, sizeof maze, "Maze %s", results->maze ? results->maze : "kept secret");
    draw_paragraph(&area, attr(STYLE_PLAIN), maze);
    saving_draw(&area, &app->client);
    event_room_draw_outcome(app, &area);
    rect_cut_top(&area, area.height > (int)race->racer_count + 1);

    Pen pen = pen_next_row(&area);
    bool has_score = !events_room(app); /* An event gives points of its own. */
    if (pen.room >= TABLE_FULL_FROM)
        pen_write_right(&pen, attr(STYLE_FAINT),
                        has_score ? "Time     Over par  Steps Points  Score"
                                  : "Time     Over par  Steps");
    pen_write(&pen, attr(STYLE_FAINT), " #  Racer");

    Rect rows = rect_cut_top(&area, clamp_int((int)race->racer_count, 0, area.height));
    bool scrolls = rows.height < (int)race->racer_count;
    uint32_t order[MAX_RACERS];
    race_order(race, order);
    app->race.first_row = min_u32(app->race.first_row, race->racer_count - (uint32_t)rows.height);
    for (uint32_t i = app->race.first_row; rows.height > 0; i++)
        draw_table_row(pen_next_row(&rows), race, results, order[i], has_score);
    rect_cut_top(&area, 1);
    chat_draw(&app->chat, area, true);
    return scrolls;
}

static uint32_t draw(App *app, Rect area, Hints *hints) {
    bool scrolls = app->race.as_table ? draw_table(app, area) : draw_paths(app, area);
    const SeatInfo *seat = client_seat(&app->client);
    if (seat)
        hints_add(hints, ACTION_CONFIRM, seat->ready ? "unready" : "rematch");
    hints_add(hints, ACTION_SWITCH, app->race.as_table ? "maze" : "table");
    hints_add(hints, ACTION_BACK, "room");
    if (scrolls)
        hints_add(hints, ACTION_DOWN, "scroll");
    hints_add(hints, ACTION_BOARDS, "boards");
    hints_add(hints, ACTION_CHAT, "chat");
    hints_add(hints, ACTION_WATCH, "replay");
    if (client_is_host(&app->client))
        hints_add(hints, ACTION_START, "start now");
    return 0;
}

static void scroll_by(App *app, int across, int down) {
    if (app->race.as_table) {
        app->race.first_row = (uint32_t)clamp_int((int)app->race.first_row + down, 0, MAX_RACERS);
    } else {
        app->race.camera.x += across * PAN_CELLS;
        app->race.camera.y += down * PAN_CELLS;
    }
}

static void act(App *app, Action action) {
    if (action <= ACTION_RIGHT)
        scroll_by(app, (action == ACTION_RIGHT) - (action == ACTION_LEFT),
                  (action == ACTION_DOWN) - (action == ACTION_UP));
    else if (action == ACTION_CONFIRM)
        app_toggle_ready(app);
    else if (action == ACTION_SWITCH)
        app->race.as_table = !app->race.as_table;
    else if (action == ACTION_BACK && events_is_practice(app))
        app_ask_to_leave(app);
    else if (action == ACTION_BACK)
        app->race.results_dismissed = true;
    else if (action == ACTION_START)
        app_send(app, (Message){MSG_START});
    else
        records_act_on_results(app, action);
}

const Screen RESULTS_SCREEN = {draw, act, .claims = CLAIM_RECORDS};
