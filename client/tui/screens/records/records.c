#include "client/tui/screens/records/records.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "client/tui/app.h"

static const ModeId MODE_TABS[MODE_COUNT] = {MODE_SOLO, MODE_RACE, MODE_COOP};

void records_draw_tabs(const Records *records, Pen pen) {
    for (size_t i = 0; i < MODE_COUNT; i++)
        pen_tab(&pen, MODES[MODE_TABS[i]].name, MODE_TABS[i] == records->mode);
    pen_skip(&pen, 2);
    pen_tab(&pen, "people", !records->bots);
    pen_tab(&pen, "bots", records->bots);
}

bool records_switch_tab(Records *records, Action action) {
    size_t tab = 0;
    while (tab < MODE_COUNT - 1 && MODE_TABS[tab] != records->mode)
        tab++;
    if (action == ACTION_SWITCH)
        records->mode = MODE_TABS[(tab + 1) % MODE_COUNT];
    records->bots ^= action == ACTION_BOTS;
    return action == ACTION_SWITCH || action == ACTION_BOTS;
}

void records_drop_download(Records *records) {
    records->run.text[0] = '\0';
    buffer_free(&records->file);
}

static void ask_for_piece(App *app) {
    Records *records = &app->records;
    app_send(app, (Message){MSG_GET_REPLAY,
                            .get_replay = {records->run.text, (uint32_t)records->file.length}});
}

void records_watch(App *app, const char *run, const char *name) {
    Records *records = &app->records;
    if (strcmp(records->run.text, run) == 0)
        return;
    records_drop_download(records);
    text_copy(records->run.text, sizeof records->run.text, run);
    text_copy(records->run_by, sizeof records->run_by, name);
    ask_for_piece(app);
}

static void play_download(App *app) {
    Records *records = &app->records;
    Playback *playback = &records->playback;
    ReplayWatcher watcher = playback_watcher(playback);
    Problem problem;
    playback_free(playback);
    if (replay_decode(records->file.bytes, records->file.length, &playback->replay, &problem) &&
        replay_verify(&playback->replay, &watcher, &playback->game, &problem)) {
        playback_begin(playback, records->run_by);
        viewer_open(app, playback);
    } else {
        problem_set(&problem, "that replay does not verify: %s", problem.text);
        app_toast(app, problem.text);
    }
    records_drop_download(records);
}

static void take_piece(App *app, const ReplayPiece *piece) {
    Records *records = &app->records;
    if (!records->run.text[0] || strcmp(piece->run, records->run.text) != 0 ||
        piece->offset != records->file.length)
        return;
    buffer_append(&records->file, piece->bytes, piece->bytes_count);
    if (piece->bytes_count > 0 && records->file.length < min_u32(piece->total, REPLAY_MAX_BYTES))
        ask_for_piece(app);
    else
        play_download(app);
}

void records_act_on_results(App *app, Action action) {
    const Results *results = client_results(&app->client);
    if (action == ACTION_HISTORY) {
        history_open(app);
    } else if (action == ACTION_BOARDS) {
        boards_open(app);
        if (results->board)
            board_open_described(app, results->board);
    } else if (action == ACTION_WATCH && results->run) {
        records_watch(app, results->run, app->client.name);
    } else if (action == ACTION_WATCH) {
        app_toast(app, "this game was not saved, so it has no replay");
    }
}

static void ask_again(Records *records) {
    listing_ask_again(&records->index);
    listing_ask_again(&records->rows);
    listing_ask_again(&records->games);
    records_drop_download(records);
}

bool records_take(App *app, Message *message) {
    Records *records = &app->records;
    if (message_answers(message, MSG_GET_BOARDS, MSG_BOARDS)) {
        if (listing_take(&records->index, message))
            boards_take_page(app, &message->boards);
    } else if (message_answers(message, MSG_GET_BOARD, MSG_BOARD)) {
        if (listing_take(&records->rows, message))
            records->rows.total = message->board.total;
    } else if (message_answers(message, MSG_GET_HISTORY, MSG_HISTORY)) {
        if (listing_take(&records->games, message))
            records->games.total = message->history.total;
    } else if (message->type == MSG_REPLAY) {
        take_piece(app, &message->replay);
    } else {
        if (message_answers(message, MSG_GET_REPLAY, MSG_REPLAY))
            records_drop_download(records);
        if (message->type == MSG_WELCOME)
            ask_again(records);
        return false;
    }
    return true;
}

void records_free(Records *records) {
    listing_reset(&records->index);
    listing_reset(&records->rows);
    listing_reset(&records->games);
    records_drop_download(records);
    playback_free(&records->playback);
    free(records->known);
}
