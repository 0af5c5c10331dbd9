#include "server/web/api/runs.h"

#include "protocol/codec.h"
#include "protocol/fields.h"
#include "protocol/json/json.h"
#include "server/web/api/call.h"

json_t *run_summary(const Replay *replay) {
    Replay brief = *replay;
    brief.maze_hash = brief.inputs = brief.checksum = NULL;
    json_t *summary = record_to_json(&RECORD_OF(Replay), &brief);
    json_object_del(summary, "version");
    json_object_set_new(summary, "event", run_event_to_json(replay->event));
    for (uint32_t i = 0; i < replay->players_count; i++) {
        const ReplayPlayer *player = &replay->players[i];
        json_object_update_new(json_array_get(json_object_get(summary, "players"), i),
                               json_pack("{ss* ss* ss*}", "disqualified", player->disqualified,
                                         "struck", player->struck, "why_flagged",
                                         player->why_flagged));
    }
    return summary;
}

static void ask_for_piece(ApiCall *call) {
    GetReplay wanted = {call->id, (uint32_t)call->replay.length};
    api_call_set_query(call, (Message){MSG_GET_REPLAY, .get_replay = wanted}, MSG_REPLAY);
}

void begin_run(ApiCall *call, Parameters *parameters) {
    (void)parameters;
    Token run;
    if (token_parse(call->id, &run))
        call->id = pool_text(&call->pool, run.text);
    ask_for_piece(call);
}

/* The first piece is enough, however long the game was. */
void respond_run(ApiCall *call, Message *reply) {
    Replay replay;
    Problem problem;
    if (replay_decode_start(reply->replay.bytes, reply->replay.bytes_count, &replay, &problem)) {
        replay_annotate(&replay, &reply->replay);
        response_set_json(&call->response, run_summary(&replay));
        replay_free(&replay);
    } else {
        problem_set(&problem, "the replay cannot be read: %s", problem.text);
        api_call_fail(call, &problem);
    }
}

void receive_replay(ApiCall *call, Message *reply) {
    const ReplayPiece *piece = &reply->replay;
    Problem problem;
    if (piece->total > MOST_DOWNLOAD_BYTES) {
        problem_set(&problem, "the replay is over %d MiB", MOST_DOWNLOAD_MIB);
        api_call_refuse_size(call, problem.text, "replay get");
    } else if (!replay_add_piece(&call->replay, call->id, piece, &problem)) {
        api_call_fail(call, &problem);
    } else if (call->replay.length < piece->total) {
        ask_for_piece(call);
    }
    if (piece->offset == 0)
        message_keep(&call->first_piece, reply);
}

void respond_replay(ApiCall *call) {
    Response *response = &call->response;
    *response = (Response){200, "application/octet-stream", call->replay};
    call->replay = (Buffer){0};
    snprintf(response->file_name, sizeof response->file_name, "%s.replay", call->id);
}
