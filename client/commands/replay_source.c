#include "client/commands/replay_source.h"

#include "client/commands/request_flags.h"
#include "files/files.h"

typedef struct {
    Token run;
    Buffer *file;
} Download;

static bool take_piece(void *owner, Client *client, Message *answer, Problem *problem) {
    Download *download = owner;
    const ReplayPiece *piece = &answer->replay;
    if (!replay_add_piece(download->file, download->run.text, piece, problem))
        return false;
    uint32_t offset = (uint32_t)download->file->length;
    if (offset < piece->total)
        request_follow_up(client,
                          &(Message){MSG_GET_REPLAY, .get_replay = {download->run.text, offset}});
    return true;
}

CommandStatus replay_source_read(const Arguments *arguments, Buffer *file, Problem *problem) {
    const char *run = arguments->operands[1];
    if (!run)
        return files_read_bytes(arguments->operands[0], REPLAY_MAX_BYTES, file, problem)
                   ? COMMAND_DONE
                   : COMMAND_FAILED;

    Download download = {.file = file};
    Request request = {.message = {MSG_GET_REPLAY, .get_replay = {download.run.text}},
                       .answer = MSG_REPLAY,
                       .on_answer = take_piece,
                       .owner = &download};
    if (!flags_read_request_server(arguments, &request, problem))
        return COMMAND_MISUSED;
    if (!token_parse(run, &download.run)) {
        problem_set(problem,
                    "there is no run '%.40s': an ID has 26 letters and digits. Copy one "
                    "from mazerace board or mazerace history",
                    run);
        return COMMAND_FAILED;
    }
    return request_run(&request, problem) ? COMMAND_DONE : COMMAND_FAILED;
}

CommandStatus replay_source_verify(const Arguments *arguments, const ReplayWatcher *watcher,
                                   Replay *replay, Game *game, Problem *problem) {
    Buffer file = {0};
    CommandStatus status = replay_source_read(arguments, &file, problem);
    if (status == COMMAND_DONE && !(replay_decode(file.bytes, file.length, replay, problem) &&
                                    replay_verify(replay, watcher, game, problem))) {
        problem_set(problem, "the replay %.120s does not verify: %s",
                    arguments->operands[arguments->operands[1] != NULL], problem->text);
        replay_free(replay);
        status = COMMAND_FAILED;
    }
    buffer_free(&file);
    return status;
}
