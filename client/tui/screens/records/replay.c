#include "client/tui/screens/records/replay.h"

#include <string.h>

#include "base/text.h"
#include "client/tui/screens/common/view.h"
#include "client/tui/screens/records/reporting.h"
#include "client/tui/widgets/splits.h"
#include "net/loop.h"
#include "protocol/codec.h"

enum { SMALL_SEEK_MS = 1000, LARGE_SEEKS = 10, FRAME_MS = 25, CLOCK_TICK_MS = 100 };
enum { PANEL_COLUMNS = 28, ROOMY_ROWS = 14, USUAL_SPEED = 2 };

static const struct {
    const char *name;
    uint32_t quarters;
} SPEEDS[] = {{"0.25x", 1}, {"0.5x", 2}, {"1x", 4},   {"2x", 8},
              {"4x", 16},   {"8x", 32},  {"16x", 64}, {"64x", 256}};

static const Hint HELP_KEYS[] = {
    {ACTION_LEFT, "back a little"},
    {ACTION_RIGHT, "on a little"},
    {ACTION_PAGE_UP, "back a tenth"},
    {ACTION_PAGE_DOWN, "on a tenth"},
    {ACTION_FIRST, "to the start"},
    {ACTION_LAST, "to the end"},
    {ACTION_CONFIRM, "pause, play"},
    {ACTION_UP, "faster"},
    {ACTION_DOWN, "slower"},
    {ACTION_SWITCH, "follow the next racer"},
    {ACTION_ZOOM, "large or compact"},
    {ACTION_LOOK, "look around"},
    {ACTION_REPORT, "report a run or name"},
    {ACTION_BACK, "close"},
    {ACTION_QUIT, "quit"},
};

static const Help REPLAY_HELP = {HELP_KEYS, COUNT_OF(HELP_KEYS),
                                 "Every input of this replay has been checked against the rules. "
                                 "The racer whose letter stands out is the "
                                 "one followed, and the dots are their trail.",
                                 "A small seek is a second, or one step while paused."};

typedef struct {
    Playback *playback;
    uint32_t followed;
    uint32_t speed; /* an index into SPEEDS */
    bool paused;
    uint32_t clock_ms; /* as it was at `since` */
    Millis since;
    Camera camera;
} Viewer;

static Viewer viewer;

static struct {
    Token run; /* It is empty while nothing is being downloaded. */
    char name[NAME_SIZE];
    Buffer file;
    Message first_piece;
    Playback playback;
    ReplayArrived *on_arrived;
} download;

void replay_open(Ui *ui, Playback *playback) {
    viewer = (Viewer){playback, playback->race.you, USUAL_SPEED, .since = loop_now()};
    ui->app->open(ui, &REPLAY_SCREEN);
}

void replay_cancel_download(void) {
    download.run.text[0] = '\0';
    buffer_free(&download.file);
    message_free(&download.first_piece);
}

static void ask_for_piece(Ui *ui) {
    ui_send(ui, (Message){MSG_GET_REPLAY,
                          .get_replay = {download.run.text, (uint32_t)download.file.length}});
}

void replay_download(Ui *ui, const char *run, const char *name, ReplayArrived *on_arrived) {
    download.on_arrived = on_arrived;
    if (strcmp(download.run.text, run) == 0)
        return;
    replay_cancel_download();
    text_copy(download.run.text, sizeof download.run.text, run);
    text_copy(download.name, sizeof download.name, name);
    ask_for_piece(ui);
}

static void show(Ui *ui, Playback *playback, const char *name, const Problem *failure) {
    (void)name;
    if (failure) {
        playback_free(playback);
        ui_toast(ui, failure->text);
    } else {
        replay_open(ui, playback);
    }
}

void replay_watch(Ui *ui, const char *run, const char *name) {
    replay_download(ui, run, name, show);
}

static void finish_download(Ui *ui) {
    Playback *playback = &download.playback;
    ReplayWatcher watcher = playback_watcher(playback);
    Problem problem;
    if (replay_decode(download.file.bytes, download.file.length, &playback->replay, &problem) &&
        replay_verify(&playback->replay, &watcher, &playback->game, &problem)) {
        message_keep(&playback->first_piece, &download.first_piece);
        replay_annotate(&playback->replay, &playback->first_piece.replay);
        playback_begin(playback, download.name);
        download.on_arrived(ui, playback, download.name, NULL);
    } else {
        problem_set(&problem, "that replay does not verify: %s", problem.text);
        download.on_arrived(ui, playback, download.name, &problem);
    }
    replay_cancel_download();
}

static bool take(Ui *ui, Message *message) {
    const ReplayPiece *piece = &message->replay;
    if (message->type == MSG_WELCOME || message_refuses(message, MSG_GET_REPLAY))
        replay_cancel_download();
    if (message->type != MSG_REPLAY || !download.run.text[0] ||
        strcmp(piece->run, download.run.text) != 0 || piece->offset != download.file.length)
        return false;
    buffer_append(&download.file, piece->bytes, piece->bytes_count);
    if (piece->offset == 0)
        message_keep(&download.first_piece, message);
    if (piece->bytes_count > 0 && download.file.length < min_u32(piece->total, REPLAY_MAX_BYTES))
        ask_for_piece(ui);
    else
        finish_download(ui);
    return true;
}

static void leave(void) {
    playback_free(&download.playback);
}

static uint32_t clock_at(Millis now) {
    uint64_t played = viewer.paused ? 0 : millis_since(viewer.since, now);
    return (uint32_t)earliest(viewer.clock_ms + played * SPEEDS[viewer.speed].quarters / 4,
                              viewer.playback->tracks.length_ms);
}

static void draw_progress(Rect *panel, uint32_t clock) {
    uint32_t length = viewer.playback->tracks.length_ms;
    Pen pen = pen_next_row(panel);
    const char *state = viewer.paused ? "paused" : "";
    pen_write_right(&pen, attr(STYLE_STRONG), SPEEDS[viewer.speed].name);
    pen_write_right(&pen, attr(STYLE_FAINT), clock == length ? "end" : state);
    pen_write(&pen, attr(STYLE_ACCENT), "Replay");

    pen = pen_next_row(panel);
    bool is_still = viewer.paused || clock == length;
    pen_write(&pen, attr(STYLE_STRONG), (is_still ? duration_exact : duration_tenths)(clock).text);
    pen_write_right(&pen, attr(STYLE_FAINT), duration_exact(length).text);

    pen = pen_next_row(panel);
    int done =
        length ? (int)((uint64_t)clock * (uint64_t)clamp_int(pen.width - 1, 0, pen.width) / length)
               : 0;
    pen_repeat(&pen, attr(STYLE_ACCENT), glyph("━", "="), done);
    pen_write(&pen, attr(STYLE_ACCENT), glyph("●", "O"));
    pen_repeat(&pen, attr(STYLE_FAINT), glyph("─", "-"), pen.width);
}

static void draw_facts(Rect *panel, const Playback *playback) {
    const Replay *replay = &playback->replay;
    splits_draw_figure(panel, playback->game.mode->name, date_day(replay->date).text);
    splits_draw_figure(panel, "Par", duration_exact(playback->game.par_ms).text);
    if (replay->rules.fog)
        draw_line(panel, attr(STYLE_FAINT), formatted("Played in fog %u", replay->rules.fog).text);
    if (replay->outage_ms.set)
        draw_line(panel, attr(STYLE_FAINT),
                  formatted("Server away %.1f s", replay->outage_ms.value / 1e3).text);
    rect_cut_top(panel, 1);
}

/* A reason can be long, so the rulings get at most half of the panel. */
static void draw_rulings(Rect *panel, const Replay *replay) {
    Rect half = *panel;
    half.height /= 2;
    if (replay->event)
        draw_line(&half, attr(STYLE_ACCENT), replay->event->name);
    for (const ReplayPlayer *at = replay->players; at < replay->players + replay->players_count;
         at++)
        if (at->disqualified)
            draw_paragraph(&half, attr(STYLE_WARNING),
                           formatted("%s is disqualified: %s", at->name, at->disqualified).text);
        else if (at->struck)
            draw_paragraph(
                &half, attr(STYLE_WARNING),
                formatted("A moderator struck the run of %s: %s", at->name, at->struck).text);
        else if (at->why_flagged)
            draw_paragraph(&half, attr(STYLE_FAINT),
                           formatted("The run of %s is flagged as unusual.", at->name).text);
    rect_cut_top(panel, half.y - panel->y);
}

static void draw_game(const Ui *ui, Rect area, uint32_t clock) {
    const Playback *playback = viewer.playback;
    const Race *race = &playback->race;
    /* The symbols of a map for two roles need large cells. */
    Zoom zoom = playback->game.mode->has_roles ? ZOOM_LARGE : ui->zoom;
    MazeLayout layout = view_frame(zoom, &viewer.camera, &race->maze, area, race->cells[race->you]);
    Rect panel = layout.panel;
    if (!layout.scrolls) /* A minimap may need the whole width. */
        panel.width = clamp_int(panel.width, 0, PANEL_COLUMNS);
    draw_progress(&panel, clock);
    draw_rulings(&panel, &playback->replay);
    if (panel.height >= ROOMY_ROWS)
        draw_facts(&panel, playback);
    ui->app->screens_of(playback->game.mode->id)
        ->draw_replay(playback, &layout, viewer.camera, &panel, clock);
}

static bool has_rivals(const Playback *playback) {
    return playback->race.racer_count > 1 && !playback->game.mode->has_roles;
}

static uint32_t draw(Ui *ui, Rect area, Hints *hints) {
    uint32_t clock = clock_at(ui->client.now);
    uint32_t next_step = playback_seek(viewer.playback, clock, viewer.followed);
    bool over = viewer.playback->race.over;
    draw_game(ui, area, clock);

    const char *toggle = viewer.paused ? "play" : "pause";
    hints_add(hints, ACTION_CONFIRM, over ? "again" : toggle);
    hints_add(hints, ACTION_LEFT, "rewind");
    hints_add(hints, ACTION_UP, "faster");
    if (has_rivals(viewer.playback))
        hints_add(hints, ACTION_SWITCH, "follow");
    if (viewer.playback == &download.playback)
        hints_add(hints, ACTION_BACK, "back");
    hints_add(hints, ACTION_DOWN, "slower");
    view_add_hints(&viewer.camera, hints);
    if (viewer.paused || over)
        return 0;
    uint32_t changes_in = min_u32(next_step - clock, CLOCK_TICK_MS - clock % CLOCK_TICK_MS);
    return max_u32(changes_in * 4 / SPEEDS[viewer.speed].quarters, FRAME_MS);
}

static uint32_t seek_target(Action action) {
    const Playback *playback = viewer.playback;
    uint32_t clock = viewer.clock_ms, length = playback->tracks.length_ms;
    uint32_t distance = viewer.paused ? playback->game.rules.step_ms : SMALL_SEEK_MS;
    if (action == ACTION_PAGE_UP || action == ACTION_PAGE_DOWN)
        distance = max_u32(length / LARGE_SEEKS, 2 * distance);
    if (action == ACTION_LEFT || action == ACTION_PAGE_UP)
        return clock - min_u32(clock, distance);
    if (action == ACTION_RIGHT || action == ACTION_PAGE_DOWN)
        return clock + min_u32(length - clock, distance);
    if (action == ACTION_LAST)
        return length;
    return action == ACTION_FIRST ? 0 : clock;
}

static void act(Ui *ui, Action action) {
    if (action == ACTION_ZOOM && viewer.playback->game.mode->has_roles) {
        ui_toast(ui, "this mode's map is always drawn large");
        return;
    }
    if (view_act(ui, &viewer.camera, action))
        return;
    viewer.clock_ms = clock_at(ui->client.now);
    viewer.since = ui->client.now;
    bool at_end = viewer.clock_ms == viewer.playback->tracks.length_ms;
    viewer.paused |= at_end;
    if (action == ACTION_CONFIRM && at_end) {
        viewer.clock_ms = 0;
        viewer.paused = false;
    } else if (action == ACTION_CONFIRM) {
        viewer.paused = !viewer.paused;
    } else if (action == ACTION_UP) {
        viewer.speed += viewer.speed + 1 < COUNT_OF(SPEEDS);
    } else if (action == ACTION_DOWN) {
        viewer.speed -= viewer.speed > 0;
    } else if (action == ACTION_SWITCH && has_rivals(viewer.playback)) {
        viewer.followed = (viewer.followed + 1) % viewer.playback->race.racer_count;
    } else if (action == ACTION_REPORT && viewer.playback == &download.playback) {
        const Replay *replay = &viewer.playback->replay;
        reporting_begin(ui, replay->run, replay->players[viewer.followed].name);
    } else if (action == ACTION_BACK && viewer.playback != &download.playback) {
        client_quit(&ui->client);
    } else if (action == ACTION_BACK) {
        ui->app->close(ui);
    } else {
        viewer.clock_ms = seek_target(action);
    }
}

const Screen REPLAY_SCREEN = {.act = act,
                              .message = take,
                              .draw = draw,
                              .leave = leave,
                              .claims = CLAIM_PAGING | CLAIM_VIEW | CLAIM(ACTION_REPORT),
                              .help = &REPLAY_HELP};
