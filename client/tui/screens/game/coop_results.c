/* The end of a co-op game, and its replay. Both show the map with the path that was taken. */
#include "base/duration.h"
#include "client/tui/screens/game/coop.h"
#include "client/tui/screens/game/results.h"
#include "client/tui/widgets/coop_map.h"
#include "client/tui/widgets/splits.h"
#include "client/tui/widgets/standings.h"

enum { WORDY_FROM = 70 };

static bool has_scrolled_to_end; /* After the first frame, the player scrolls the map. */

static void enter(Ui *ui) {
    (void)ui;
    has_scrolled_to_end = false;
}

static void draw_outcome(Rect *panel, const Results *results) {
    static const char *const ENDINGS[RACER_STATUS_COUNT] = {
        [RACER_FORFEITED] = "gave up", [RACER_LEFT] = "left for good"};
    const Result *explorer = &results->racers[EXPLORER];
    Text sentence = {"Time ran out."};
    if (explorer->status == RACER_FINISHED)
        sentence = formatted("Treasure found in %s", duration_exact(explorer->time_ms.value).text);
    else if (results->cancelled)
        sentence = formatted("The host cancelled the game.");
    for (const Result *racer = results->racers; racer < results->racers + ROLE_COUNT; racer++)
        if (ENDINGS[racer->status])
            sentence = formatted("%s %s, and neither can finish alone.", racer->badge.name,
                                 ENDINGS[racer->status]);
    draw_paragraph(panel, attr(explorer->status == RACER_FINISHED ? STYLE_GOOD : STYLE_WARNING),
                   sentence.text);
}

static void draw_figures(Rect *panel, const Results *results, const Rules *rules) {
    uint32_t turns = results->racers[EXPLORER].steps;
    draw_line(panel, attr(STYLE_PLAIN),
              formatted("Par %s", duration_exact(results->par_ms).text).text);
    draw_line(panel, attr(STYLE_PLAIN),
              formatted("%u turn%s, best %u", turns, turns == 1 ? "" : "s",
                        results->par_ms / rules->step_ms)
                  .text);
    if (results->penalty_ms.value)
        draw_line(panel, attr(STYLE_WARNING),
                  formatted("Monsters cost %u s", results->penalty_ms.value / 1000).text);
    if (results->was_paused.value)
        draw_paragraph(panel, attr(STYLE_WARNING), "Paused on the way");
}

static uint32_t draw(Ui *ui, Rect area, Hints *hints) {
    const CoopGame *coop = &ui->client.coop;
    const Results *results = client_results(&ui->client);
    MazeLayout layout = maze_view_layout(&coop->maze, area, ZOOM_LARGE);
    camera_follow(&ui->camera, &layout, &coop->maze,
                  has_scrolled_to_end ? NO_CELL : coop->explorer);
    has_scrolled_to_end = true;
    coop_map_draw(&layout, ui->camera, coop, coop->trail, NO_CELL);

    Rect panel = layout.panel;
    header_draw(&ui->client, pen_next_row(&panel), "Results");
    draw_outcome(&panel, results);
    draw_figures(&panel, results, &coop->start.quest.rules);
    results_draw_saving(&panel, &ui->client);
    rect_cut_top(&panel, 1);
    for (CoopRole role = 0; role < ROLE_COUNT; role++) {
        Pen pen = pen_next_row(&panel);
        pen_racer(&pen, &results->racers[role].badge, role == coop->role);
        draw_line(&panel, attr(STYLE_FAINT), formatted("    %s", ROLE_NAMES[role]).text);
    }
    rect_cut_top(&panel, 1);
    draw_paragraph(&panel, attr(STYLE_FAINT), "Dots: the path taken");
    rect_cut_top(&panel, 1);
    chat_draw(&ui->chat, panel, false);

    const SeatInfo *seat = client_seat(&ui->client);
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

/* Only chat stays open, since any other question was about the game. */
static bool take(Ui *ui, Message *message) {
    if (message->type == MSG_RESULTS && ui->on_answer != ui_say)
        ui->prompt = (Prompt){0};
    return false;
}

const Screen COOP_RESULTS_SCREEN = {
    .enter = enter, .act = results_act, .message = take, .draw = draw, .claims = CLAIM_RECORDS};

void coop_draw_replay(const Playback *playback, const MazeLayout *layout, Camera camera,
                      Rect *panel, uint32_t clock) {
    (void)clock;
    const CoopGame *coop = &playback->coop;
    coop_map_draw(layout, camera, coop, playback->race.trail, NO_CELL);
    for (CoopRole role = 0; role < ROLE_COUNT; role++) {
        Pen pen = pen_next_row(panel);
        pen_racer(&pen, coop_game_badge(coop, role), role == EXPLORER);
    }
    if (coop->over)
        splits_draw_figure(panel, "Result",
                           standing_outcome(&playback->race.standings[EXPLORER]).text);
    splits_draw_figure(panel, "Open gates", COLOUR_NAMES[coop->open]);
    if (coop->penalty_ms)
        splits_draw_figure(panel, "Monsters", split_span_text(coop->penalty_ms).text);
    rect_cut_top(panel, 1);
    coop_map_draw_legend(panel, coop);
}
