/* The end of a co-op game: both partners see the map, and the path that was taken. */
#include "base/duration.h"
#include "client/tui/app.h"
#include "client/tui/widgets/coop_map.h"

enum { WORDY_FROM = 70 };

static void draw_outcome(Rect *panel, const Results *results) {
    static const char *const ENDINGS[RACER_STATUS_COUNT] = {
        [RACER_FORFEITED] = "gave up", [RACER_LEFT] = "left for good"};
    const Result *explorer = &results->racers[EXPLORER];
    Problem sentence = {"Time ran out."};
    if (explorer->status == RACER_FINISHED)
        problem_set(&sentence, "Treasure found in %s",
                    duration_exact(explorer->time_ms.value).text);
    else if (results->cancelled)
        problem_set(&sentence, "The host cancelled the game.");
    for (const Result *racer = results->racers; racer < results->racers + ROLE_COUNT; racer++)
        if (ENDINGS[racer->status])
            problem_set(&sentence, "%s %s, and neither can finish alone.", racer->badge.name,
                        ENDINGS[racer->status]);
    draw_paragraph(panel, attr(explorer->status == RACER_FINISHED ? STYLE_GOOD : STYLE_WARNING),
                   sentence.text);
}

static void draw_figures(Rect *panel, const Results *results, const Rules *rules) {
    uint32_t turns = results->racers[EXPLORER].steps;
    Pen pen = pen_next_row(panel);
    pen_printf(&pen, attr(STYLE_PLAIN), "Par %s", duration_exact(results->par_ms).text);
    pen = pen_next_row(panel);
    pen_printf(&pen, attr(STYLE_PLAIN), "%u turn%s, best %u", turns, turns == 1 ? "" : "s",
               results->par_ms / rules->step_ms);
    if (results->penalty_ms.value) {
        pen = pen_next_row(panel);
        pen_printf(&pen, attr(STYLE_WARNING), "Monsters cost %u s",
                   results->penalty_ms.value / 1000);
    }
    if (results->was_paused.value)
        draw_paragraph(panel, attr(STYLE_WARNING), "Paused on the way");
}

static uint32_t draw(App *app, Rect area, Hints *hints) {
    const CoopGame *coop = &app->client.coop;
    const Results *results = client_results(&app->client);
    MazeLayout layout = maze_view_layout(&coop->maze, area);
    camera_follow(&app->race.camera, &layout, &coop->maze,
                  app->coop.shown_the_end ? NO_CELL : coop->explorer);
    app->coop.shown_the_end = true;
    coop_map_draw(&layout, app->race.camera, coop, coop->trail, NO_CELL);

    Rect panel = layout.panel;
    app_draw_header(app, pen_next_row(&panel), "Results");
    draw_outcome(&panel, results);
    draw_figures(&panel, results, &coop->start.quest.rules);
    saving_draw(&panel, &app->client);
    rect_cut_top(&panel, 1);
    for (CoopRole role = 0; role < ROLE_COUNT; role++) {
        Pen pen = pen_next_row(&panel);
        pen_racer(&pen, &results->racers[role].badge, role == coop->role);
        pen = pen_next_row(&panel);
        pen_printf(&pen, attr(STYLE_FAINT), "    %s", ROLE_NAMES[role]);
    }
    rect_cut_top(&panel, 1);
    draw_paragraph(&panel, attr(STYLE_FAINT), "Dots: the path taken");
    rect_cut_top(&panel, 1);
    chat_draw(&app->chat, panel, false);

    const SeatInfo *seat = client_seat(&app->client);
    const char *again = area.width >= WORDY_FROM ? "rematch, roles swapped" : "rematch";
    if (seat)
        hints_add(hints, ACTION_CONFIRM, seat->ready ? "unready" : again);
    hints_add(hints, ACTION_BACK, "room");
    if (layout.scrolls)
        hints_add(hints, ACTION_DOWN, "scroll");
    hints_add(hints, ACTION_BOARDS, "boards");
    hints_add(hints, ACTION_CHAT, "chat");
    hints_add(hints, ACTION_WATCH, "replay");
    return 0;
}

static void act(App *app, Action action) {
    if (action != ACTION_SWITCH) /* There is no table to switch to. */
        RESULTS_SCREEN.act(app, action);
}

const Screen COOP_RESULTS_SCREEN = {draw, act, .claims = CLAIM_RECORDS};
