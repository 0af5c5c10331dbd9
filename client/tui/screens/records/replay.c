/* The replay viewer, for a game of any mode. */
#include "client/tui/app.h"
#include "client/tui/widgets/coop_map.h"
#include "client/tui/widgets/splits.h"
#include "client/tui/widgets/standings.h"

enum { SMALL_SEEK_MS = 1000, LARGE_SEEKS = 10, FRAME_MS = 25, CLOCK_TICK_MS = 100 };
enum { PANEL_COLUMNS = 28, ROOMY_ROWS = 14, MAP_FROM_ROWS = 14, USUAL_SPEED = 2 };

static const struct {
    const char *name;
    uint32_t quarters;
} SPEEDS[] = {{"0.25x", 1}, {"0.5x", 2}, {"1x", 4},   {"2x", 8},
              {"4x", 16},   {"8x", 32},  {"16x", 64}, {"64x", 256}};

void viewer_open(App *app, Playback *playback) {
    app->viewer = (Viewer){playback, playback->race.you, USUAL_SPEED, .since = loop_now()};
    app_open(app, &REPLAY_SCREEN);
}

static uint32_t clock_at(const Viewer *viewer, Millis now) {
    uint64_t played = viewer->paused ? 0 : millis_since(viewer->since, now);
    return (uint32_t)earliest(viewer->clock_ms + played * SPEEDS[viewer->speed].quarters / 4,
                              viewer->playback->tracks.length_ms);
}

static void draw_progress(Rect *panel, const Viewer *viewer, uint32_t clock) {
    uint32_t length = viewer->playback->tracks.length_ms;
    Pen pen = pen_next_row(panel);
    const char *state = viewer->paused ? "paused" : "";
    pen_write_right(&pen, attr(STYLE_STRONG), SPEEDS[viewer->speed].name);
    pen_write_right(&pen, attr(STYLE_FAINT), clock == length ? "end" : state);
    pen_write(&pen, attr(STYLE_ACCENT), "Replay");

    pen = pen_next_row(panel);
    bool is_still = viewer->paused || clock == length;
    pen_write(&pen, attr(STYLE_STRONG), (is_still ? duration_exact : duration_tenths)(clock).text);
    pen_write_right(&pen, attr(STYLE_FAINT), duration_exact(length).text);

    pen = pen_next_row(panel);
    int done =
        length ? (int)((uint64_t)clock * (uint64_t)clamp_int(pen.room - 1, 0, pen.room) / length)
               : 0;
    pen_repeat(&pen, attr(STYLE_ACCENT), glyph("━", "="), done);
    pen_write(&pen, attr(STYLE_ACCENT), glyph("●", "O"));
    pen_repeat(&pen, attr(STYLE_FAINT), glyph("─", "-"), pen.room);
}

static void draw_facts(Rect *panel, const Playback *playback) {
    const Replay *replay = &playback->replay;
    splits_draw_figure(panel, playback->game.mode->name, date_day(replay->date).text);
    splits_draw_figure(panel, "Par", duration_exact(playback->game.par_ms).text);
    if (replay->rules.fog) {
        Pen pen = pen_next_row(panel);
        pen_printf(&pen, attr(STYLE_FAINT), "Played in fog %u", replay->rules.fog);
    }
    rect_cut_top(panel, 1);
}

static void draw_pair(Rect *panel, const Playback *playback) {
    const CoopGame *coop = &playback->coop;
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

static void draw_splits(Rect *panel, const Playback *playback, uint32_t clock) {
    const Trial *trial = &playback->game.trial;
    Splits reached = trial->splits;
    while (!playback->race.over && reached.count > 0 && reached.ms[reached.count - 1] > clock)
        reached.count--;
    rect_cut_top(panel, panel->height > MAX_SPLITS);
    splits_draw(panel, &(SplitTable){&reached, checkpoint_count(trial->route_steps),
                                     &(Bests){.attempts = {0}}});
}

static void draw_game(Viewer *viewer, Rect area, uint32_t clock) {
    const Playback *playback = viewer->playback;
    const Race *race = &playback->race;
    MazeLayout layout = maze_view_layout(&race->maze, area);
    camera_follow(&viewer->camera, &layout, &race->maze, race->cells[race->you]);
    Rect panel = layout.panel;
    panel.width = clamp_int(panel.width, 0, PANEL_COLUMNS);
    draw_progress(&panel, viewer, clock);
    if (panel.height >= ROOMY_ROWS)
        draw_facts(&panel, playback);
    if (playback->coop.active) {
        coop_map_draw(&layout, viewer->camera, &playback->coop, race->trail, NO_CELL);
        draw_pair(&panel, playback);
        return;
    }
    maze_view_draw(&layout, viewer->camera, race, race->cells, NULL);
    if (layout.scrolls && panel.height >= MAP_FROM_ROWS)
        minimap_draw(&panel, &layout, viewer->camera, race, race->cells, NULL);
    standings_draw_replayed(&panel, race);
    if (playback->game.mode->is_trial)
        draw_splits(&panel, playback, clock);
}

static bool has_rivals(const Playback *playback) {
    return playback->race.racer_count > 1 && !playback->coop.active;
}

static uint32_t draw(App *app, Rect area, Hints *hints) {
    Viewer *viewer = &app->viewer;
    uint32_t clock = clock_at(viewer, app->client.now);
    uint32_t next_step = playback_seek(viewer->playback, clock, viewer->followed);
    bool over = viewer->playback->race.over;
    draw_game(viewer, area, clock);

    const char *toggle = viewer->paused ? "play" : "pause";
    hints_add(hints, ACTION_CONFIRM, over ? "again" : toggle);
    hints_add(hints, ACTION_LEFT, "rewind");
    hints_add(hints, ACTION_UP, "faster");
    if (has_rivals(viewer->playback))
        hints_add(hints, ACTION_SWITCH, "follow");
    if (!app->options->playback)
        hints_add(hints, ACTION_BACK, "back");
    hints_add(hints, ACTION_DOWN, "slower");
    if (viewer->paused || over)
        return 0;
    uint32_t changes_in = min_u32(next_step - clock, CLOCK_TICK_MS - clock % CLOCK_TICK_MS);
    return max_u32(changes_in * 4 / SPEEDS[viewer->speed].quarters, FRAME_MS);
}

static uint32_t sought(const Viewer *viewer, Action action) {
    const Playback *playback = viewer->playback;
    uint32_t clock = viewer->clock_ms, length = playback->tracks.length_ms;
    uint32_t stride = viewer->paused ? playback->game.rules.step_ms : SMALL_SEEK_MS;
    if (action == ACTION_PAGE_UP || action == ACTION_PAGE_DOWN)
        stride = max_u32(length / LARGE_SEEKS, 2 * stride);
    if (action == ACTION_LEFT || action == ACTION_PAGE_UP)
        return clock - min_u32(clock, stride);
    if (action == ACTION_RIGHT || action == ACTION_PAGE_DOWN)
        return clock + min_u32(length - clock, stride);
    if (action == ACTION_LAST)
        return length;
    return action == ACTION_FIRST ? 0 : clock;
}

static void act(App *app, Action action) {
    Viewer *viewer = &app->viewer;
    viewer->clock_ms = clock_at(viewer, app->client.now);
    viewer->since = app->client.now;
    bool at_end = viewer->clock_ms == viewer->playback->tracks.length_ms;
    viewer->paused |= at_end;
    if (action == ACTION_CONFIRM && at_end) {
        viewer->clock_ms = 0;
        viewer->paused = false;
    } else if (action == ACTION_CONFIRM) {
        viewer->paused = !viewer->paused;
    } else if (action == ACTION_UP) {
        viewer->speed += viewer->speed + 1 < COUNT_OF(SPEEDS);
    } else if (action == ACTION_DOWN) {
        viewer->speed -= viewer->speed > 0;
    } else if (action == ACTION_SWITCH && has_rivals(viewer->playback)) {
        viewer->followed = (viewer->followed + 1) % viewer->playback->race.racer_count;
    } else if (action == ACTION_BACK && app->options->playback) {
        client_quit(&app->client);
    } else if (action == ACTION_BACK) {
        app_close(app);
    } else {
        viewer->clock_ms = sought(viewer, action);
    }
}

const Screen REPLAY_SCREEN = {draw, act, .claims = CLAIM_PAGING, .help = &REPLAY_HELP};
