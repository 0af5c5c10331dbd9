#include "server/core/records/queries.h"

#include "base/memory.h"
#include "base/name.h"
#include "server/core/records/store_request.h"
#include "server/core/room/round.h"

/* `name` is NULL when the query is about whoever asks. */
static StoreJob *ask(Peer *peer, StoreJobKind kind, const char *name, Query query) {
    StoreJob *job = store_request_limited(peer, kind);
    if (!job)
        return NULL;
    char *key = name ? name_key(name) : NULL;
    query.asker = peer->player->account;
    query.edition = peer->player->edition;
    query.name_key = pool_text(&job->pool, key);
    query.run = pool_text(&job->pool, query.run);
    query.limit = query.limit ? query.limit : ROWS_PER_PAGE;
    job->query = query;
    free(key);
    return job;
}

static bool choose_board(Peer *peer, const BoardOptions *options, Leaderboard *board) {
    Problem problem;
    bool chosen = leaderboard_choose(board, options, runtime_date(peer->runtime), &problem);
    if (!chosen)
        peer_refuse(peer, ERROR_BAD_BOARD, problem.text);
    return chosen;
}

void handle_get_board(Peer *peer, const Message *message) {
    const GetBoard *wanted = &message->get_board;
    Query query = {.offset = wanted->offset, .limit = wanted->limit};
    if (choose_board(peer, &wanted->board, &query.board))
        ask(peer, STORE_READ_BOARD, wanted->name, query);
}

void handle_get_boards(Peer *peer, const Message *message) {
    const GetBoards *wanted = &message->get_boards;
    ask(peer, STORE_LIST_BOARDS, NULL,
        (Query){.offset = wanted->offset, .averages = wanted->averages.value});
}

StoreJob *queries_ask_for_history(Peer *peer, const GetHistory *wanted) {
    return ask(peer, STORE_READ_HISTORY, wanted->name,
               (Query){.offset = wanted->offset,
                       .limit = wanted->limit,
                       .bests = wanted->bests,
                       .averages = wanted->averages.value,
                       .folds = wanted->fold.value});
}

void handle_get_stats(Peer *peer, const Message *message) {
    const GetStats *wanted = &message->get_stats;
    Query query = {0};
    if (!wanted->preset ||
        choose_board(peer, &(BoardOptions){.preset = wanted->preset}, &query.board))
        ask(peer, STORE_READ_STATS, wanted->name, query);
}

void handle_get_recent(Peer *peer, const Message *message) {
    (void)message;
    ask(peer, STORE_READ_RECENT, NULL, (Query){0});
}

void handle_get_ratings(Peer *peer, const Message *message) {
    const GetRatings *wanted = &message->get_ratings;
    ask(peer, message->type == MSG_GET_RATINGS ? STORE_READ_LADDER : STORE_READ_RATING_HISTORY,
        wanted->name,
        (Query){.offset = wanted->offset, .limit = wanted->limit, .board.bots = wanted->bots});
}

StoreJob *queries_ask_for_replay(Peer *peer, const GetReplay *wanted) {
    Token run;
    if (token_parse(wanted->run, &run))
        return ask(peer, STORE_READ_REPLAY, NULL,
                   (Query){.run = run.text, .offset = wanted->offset});
    peer_refuse(peer, ERROR_NO_SUCH_RUN, "that is no run's ID, which has 26 letters and digits");
    return NULL;
}

void handle_get_splits(Peer *peer, const Message *message) {
    Query query = {0};
    if (choose_board(peer, &message->get_splits.board, &query.board))
        ask(peer, STORE_READ_TARGETS, message->get_splits.name, query);
}

void handle_get_targets(Peer *peer, const Message *message) {
    (void)message;
    const Room *room = peer->player->seat->room;
    if (!room->round || !room->round->game.mode->is_trial) {
        peer_refuse(peer, ERROR_OUT_OF_TURN, "no time trial is under way");
        return;
    }
    if (!room->round->has_leaderboard) {
        peer_send(peer, &(Message){MSG_TARGETS, .targets = {some(room->round_number)}});
        return;
    }
    Query query = {.board = room->round->board, .round = some(room->round_number)};
    query.board.bots = peer->player->is_bot;
    ask(peer, STORE_READ_TARGETS, NULL, query);
}
