/* The end of a co-op game, and its replay. Both show the map with the path that was taken. */
#include <string.h>

#include "base/duration.h"
#include "client/tui/screens/game/coop.h"
#include "client/tui/screens/game/results.h"
#include "client/tui/widgets/coop_map.h"
#include "client/tui/widgets/ruins_panel.h"
#include "client/tui/widgets/splits.h"
#include "client/tui/widgets/standings.h"

enum { WORDY_FROM = 70 };

static bool has_scrolled_to_end; /* After the first frame, the player scrolls the map. */

/* The times of the levels that have been won since the first level of the ruins began. */
static uint32_t campaign_ms[LEVEL_COUNT];

static void enter(Ui *ui) {
    if (coop_game_level(&ui->client.coop) <= 1)
        memset(campaign_ms, 0, sizeof campaign_ms);
    has_scrolled_to_end = false;
}

static void draw_outcome(Rect *panel, const Results *results) {
    static const char *const ENDINGS[RACER_STATUS_COUNT] = {
        [RACER_FORFEITED] = "gave up", [RACER_LEFT] = "left for good"};
    const Result *explorer = &results->racers[EXPLORER];
    Text sentence = {"Time ran out."};
    if (explorer->status == RACER_FINISHED)
        sentence = formatted("Treasure found in %s", duration_exact(explorer->time_ms.value).text);
    else if (explorer->status == RACER_LOST)
        sentence = formatted("Three strikes: the level is lost.");
    else if (results->cancelled)
        sentence = formatted("The host cancelled the game.");
    for (const Result *racer = results->racers; racer < results->racers + ROLE_COUNT; racer++)
        if (ENDINGS[racer->status])
            sentence = formatted("%s %s, and neither can finish alone.", racer->badge.name,
                                 ENDINGS[racer->status]);
    draw_paragraph(panel, attr(explorer->status == RACER_FINISHED ? STYLE_GOOD : STYLE_WARNING),
                   sentence.text);
}

static bool has_cleared(const CoopGame *coop, FeatureKind kind) {
    for (size_t i = 0; i < coop->quest.feature_count && i < 32; i++)
        if (coop->quest.features[i].kind == kind && coop->cleared >> i & 1)
            return true;
    return false;
}

static void draw_costs(Rect *panel, const CoopGame *coop, const Results *results) {
    Pen pen = pen_next_row(panel);
    pen_strikes(&pen, coop);
    if (has_cleared(coop, FEATURE_RUBBLE))
        draw_line(panel, attr(STYLE_PLAIN), "Used the pick");
    if (has_cleared(coop, FEATURE_SLEEPER))
        draw_line(panel, attr(STYLE_PLAIN), "Used the bone");
    if (results->penalty_ms.value)
        draw_line(panel, attr(STYLE_WARNING),
                  formatted("Penalties: %u s", results->penalty_ms.value / 1000).text);
}

static bool is_won(const Results *results) {
    return results->racers[EXPLORER].status == RACER_FINISHED;
}

static void draw_campaign(Rect *panel, uint32_t level, bool won) {
    uint32_t total_ms = 0, wins = 0;
    for (uint32_t i = 0; i < LEVEL_COUNT; i++) {
        total_ms += campaign_ms[i];
        wins += campaign_ms[i] > 0;
    }
    draw_line(panel, attr(STYLE_STRONG), ruins_title(level).text);
    Pen pen = pen_next_row(panel);
    for (uint32_t i = 0; i < LEVEL_COUNT; i++)
        pen_write(&pen, attr(campaign_ms[i] ? STYLE_GOLD : STYLE_FAINT),
                  campaign_ms[i] ? glyph("★ ", "* ") : glyph("☆ ", ". "));
    if (!won || level < LEVEL_COUNT)
        return;
    draw_paragraph(panel, attr(STYLE_GOLD),
                   "THE RUINS ARE CONQUERED! You climb into the daylight.");
    if (wins == LEVEL_COUNT)
        draw_line(panel, attr(STYLE_GOLD),
                  formatted("All five in %s", duration_seconds(total_ms).text).text);
}

/* The room has already moved on, unless its maze is not one of the campaign's. */
static const char *name_next_game(const Client *client, bool wordy) {
    uint32_t level = coop_game_level(&client->coop);
    uint32_t next = preset_level(client_room(client)->settings.maze.preset);
    if (level && !is_won(client_results(client)))
        return "try again";
    if (level && next > level)
        return "next level";
    if (level && next)
        return wordy ? "new campaign, roles swapped" : "new campaign";
    return wordy ? "rematch, roles swapped" : "rematch";
}

static void draw_figures(Rect *panel, const Results *results, const CoopGame *coop) {
    uint32_t turns = results->racers[EXPLORER].steps;
    if (!coop_game_level(coop)) /* In the ruins, talk takes far longer than walking. */
        draw_line(panel, attr(STYLE_PLAIN),
                  formatted("Par %s", duration_exact(results->par_ms).text).text);
    draw_line(panel, attr(STYLE_PLAIN),
              formatted("%u turn%s, best %u", turns, turns == 1 ? "" : "s",
                        results->par_ms / coop->start.quest.rules.step_ms)
                  .text);
    if (coop_game_level(coop))
        draw_costs(panel, coop, results);
    else if (results->penalty_ms.value)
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
    uint32_t level = coop_game_level(coop);
    if (level)
        draw_campaign(&panel, level, is_won(results));
    draw_outcome(&panel, results);
    draw_figures(&panel, results, coop);
    results_draw_saving(&panel, &ui->client);
    results_draw_timing_notes(&panel, results);
    rect_cut_top(&panel, 1);
    for (CoopRole role = 0; role < ROLE_COUNT; role++) {
        Pen pen = pen_next_row(&panel);
        pen_racer(&pen, &results->racers[role].badge, role == coop->role);
        if (!level)
            draw_line(&panel, attr(STYLE_FAINT), formatted("    %s", ROLE_NAMES[role]).text);
    }
    rect_cut_top(&panel, !level);
    draw_paragraph(&panel, attr(STYLE_FAINT), "Dots: the path taken");
    if (level)
        coop_map_draw_legend(&panel, coop);
    rect_cut_top(&panel, 1);
    chat_draw(&ui->chat, panel, false);

    const SeatInfo *seat = client_seat(&ui->client);
    const char *again = name_next_game(&ui->client, area.width >= WORDY_FROM);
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
    uint32_t level = coop_game_level(&ui->client.coop);
    if (message->type != MSG_RESULTS)
        return false;
    if (ui->on_answer != ui_say)
        ui->prompt = (Prompt){0};
    if (level && is_won(client_results(&ui->client)))
        campaign_ms[level - 1] = client_results(&ui->client)->racers[EXPLORER].time_ms.value;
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
    if (coop_game_level(coop))
        splits_draw_figure(panel, "Strikes", formatted("%u", coop->strikes).text);
    else
        splits_draw_figure(panel, "Open gates", COLOUR_NAMES[coop->open]);
    if (coop->penalty_ms)
        splits_draw_figure(panel, coop_game_level(coop) ? "Penalties" : "Monsters",
                           split_span_text(coop->penalty_ms).text);
    rect_cut_top(panel, 1);
    coop_map_draw_legend(panel, coop);
}
