#include "client/tui/screens/game/trial_actions.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "client/tui/app.h"
#include "files/files.h"

enum { KEY_REPEAT_MS = 150, RESTART_PATIENCE_MS = 3000 };

bool trial_is_set_up(const Client *client) {
    return client_seat(client) && settings_describe_mode(&client_room(client)->settings, MODE_SOLO);
}

static void send_restart(App *app) {
    app_send(app, (Message){MSG_RESTART});
    if (app->client.status == CLIENT_ONLINE)
        app->trial.restart_awaited_until = app->client.now + RESTART_PATIENCE_MS;
}

void trial_restart(App *app) {
    TrialState *trial = &app->trial;
    Millis now = app->client.now;
    bool repeats = trial->restart_pressed_at && now < trial->restart_pressed_at + KEY_REPEAT_MS;
    trial->restart_pressed_at = now;
    if (!repeats && now >= trial->restart_awaited_until)
        send_restart(app);
}

void trial_cycle_ghost(App *app) {
    app->trial.ghost = (app->trial.ghost + 1) % COUNT_OF(GHOST_NAMES);
}

void trial_toggle_practice(App *app) {
    TrialState *trial = &app->trial;
    const RoomInfo *room = client_room(&app->client);
    const MazeOptions *present = &room->settings.maze;
    MazeOptions wanted = {.id = client_results(&app->client)->maze};
    if (!wanted.id || !client_is_host(&app->client)) {
        app_toast(app, wanted.id ? "only the room's host can change the maze"
                                 : "the daily maze stays the same all day: restart to practise it");
        return;
    }
    if (!room->seed_chosen) {
        text_copy(trial->preset, sizeof trial->preset, present->preset ? present->preset : "");
        trial->route_min = present->route_min;
        trial->route_max = present->route_max;
    } else if (trial->preset[0]) {
        wanted = (MazeOptions){.preset = trial->preset, .forget_seed = true};
    } else {
        wanted = (MazeOptions){
            .route_min = trial->route_min, .route_max = trial->route_max, .forget_seed = true};
    }
    app_send(app, (Message){MSG_CONFIGURE, .settings = {.maze = wanted}});
    send_restart(app);
}

void trial_export(App *app) {
    const BoardOptions *board = client_results(&app->client)->board;
    if (app->client.is_guest || !board)
        app_toast(app, "a guest's splits are not kept, so there are none to export");
    else
        app_send(app, (Message){MSG_GET_SPLITS, .get_splits = {*board}});
}

static const char *subject_of(const BoardOptions *board) {
    if (board->preset)
        return board->preset;
    return board->id ? board->id : board->day;
}

/* A file for each board, so that one export never overwrites another's. */
static Path splits_path(const char *directory, const BoardOptions *board) {
    char name[160];
    const char *subject = subject_of(board);
    snprintf(name, sizeof name, "%.100s-pace%u-fog%u-lag%u.lss", subject ? subject : "splits",
             board->step_ms.value, board->fog.value, board->lag_allowance_ms.value);
    for (char *at = name; *at; at++)
        if (!isalnum((unsigned char)*at) && !strchr("-.", *at))
            *at = '_';
    return path_join(directory, name);
}

static void write_splits(App *app, const Targets *targets) {
    Path directory = path_in_data("splits"), path = splits_path(directory.text, &targets->board);
    Buffer file = {0};
    Problem outcome = {"there are no splits to export until you finish a run"};
    if (targets_to_livesplit(targets, &file) && files_make_directory(directory.text, &outcome) &&
        files_write_private(path.text, buffer_text(&file), true, &outcome))
        problem_set(&outcome, "Splits written to %s", path.text);
    buffer_free(&file);
    app_toast(app, outcome.text);
}

static void take_go(App *app) {
    TrialState *trial = &app->trial;
    const RoomInfo *room = client_room(&app->client);
    BoardKind kind = room->seed_chosen ? BOARD_SET_SEED : BOARD_FIRST_SIGHT;
    kind = room->settings.daily.value ? BOARD_DAILY : kind;
    if (app->client.race.resumed)
        return;
    if (kind != trial->kind || !trial->restart_awaited_until)
        trial->bests = (Bests){0};
    trial->bests.attempts.value += trial->bests.attempts.set;
    trial->is_ours = trial_is_set_up(&app->client) && app->client.race.you != NO_RACER;
    trial->kind = kind;
    trial->page = 0;
    trial->cell_to_show.set = false;
    trial->restart_awaited_until = 0;
}

static bool is_about(const Error *error, MessageType request) {
    return error->about && strcmp(error->about, MESSAGE_SCHEMAS[request].name) == 0;
}

bool trial_take(App *app, const Message *message) {
    TrialState *trial = &app->trial;
    const Targets *targets = trial_run_targets(&app->client.trial);
    switch (message->type) {
    case MSG_GO:
        take_go(app);
        return false;
    case MSG_TARGETS:
        if (!message->targets.round.set)
            write_splits(app, &message->targets);
        else if (targets)
            trial->bests = bests_of(targets);
        return true;
    case MSG_ERROR:
        /* A run can do without targets, and late steps of the run before are no fault. */
        if (is_about(&message->error, MSG_GET_TARGETS) || is_about(&message->error, MSG_MOVE))
            return is_about(&message->error, MSG_GET_TARGETS);
        trial->restart_awaited_until = 0;
        return is_about(&message->error, MSG_RESTART) &&
               error_code_named(message->error.code) == ERROR_TOO_MANY_REQUESTS;
    case MSG_NOTICE:
        trial->restart_awaited_until = 0;
        return false;
    case MSG_LEFT:
        *trial = (TrialState){.ghost = trial->ghost};
        return false;
    default:
        return false;
    }
}
