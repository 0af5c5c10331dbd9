#include "server/web/api/runs.h"

#include "protocol/fields.h"
#include "protocol/json/json.h"
#include "server/web/api/exchange.h"

json_t *run_summary(const Replay *replay) {
    Replay told = *replay;
    told.maze_hash = told.inputs = told.checksum = NULL;
    json_t *summary = record_to_json(&REPLAY_RECORD, &told);
    json_object_del(summary, "version");
    return summary;
}

static void ask_for_piece(Exchange *exchange) {
    GetReplay wanted = {exchange->id, (uint32_t)exchange->replay.length};
    exchange_plan(exchange, (Message){MSG_GET_REPLAY, .get_replay = wanted}, MSG_REPLAY);
}

void begin_run(Exchange *exchange, Parameters *parameters) {
    (void)parameters;
    Token run;
    if (token_parse(exchange->id, &run))
        exchange->id = pool_text(&exchange->pool, run.text);
    ask_for_piece(exchange);
}

/* The first piece is enough, however long the game was. */
void give_run(Exchange *exchange, Message *answer) {
    Replay replay;
    Problem problem;
    if (replay_decode_start(answer->replay.bytes, answer->replay.bytes_count, &replay, &problem)) {
        response_give_json(&exchange->response, run_summary(&replay));
        replay_free(&replay);
    } else {
        problem_set(&problem, "the replay cannot be read: %s", problem.text);
        exchange_fail(exchange, &problem);
    }
}

void gather_replay(Exchange *exchange, Message *answer) {
    const ReplayPiece *piece = &answer->replay;
    Problem problem;
    if (piece->total > MOST_DOWNLOAD_BYTES) {
        problem_set(&problem, "the replay is over %d MiB", MOST_DOWNLOAD_MIB);
        exchange_refuse_size(exchange, problem.text, "replay get");
    } else if (!replay_add_piece(&exchange->replay, exchange->id, piece, &problem)) {
        exchange_fail(exchange, &problem);
    } else if (exchange->replay.length < piece->total) {
        ask_for_piece(exchange);
    }
}

void give_replay(Exchange *exchange) {
    Response *response = &exchange->response;
    *response = (Response){200, "application/octet-stream", exchange->replay};
    exchange->replay = (Buffer){0};
    snprintf(response->file_name, sizeof response->file_name, "%s.replay", exchange->id);
}
