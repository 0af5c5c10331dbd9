/* The inside of an ApiCall, and the parts that routes are made of. */
#pragma once

#include "protocol/json/event_download.h"
#include "server/web/api/parameters.h"
#include "server/web/api/response.h"

/* The largest replay or event log. It takes 64 queries, which a peer's usual burst of 100 allows.
 */
enum { MOST_DOWNLOAD_MIB = 8, MOST_DOWNLOAD_BYTES = MOST_DOWNLOAD_MIB * 1024 * 1024 };

/* Sets the first query, or else the response. */
typedef void RouteStart(ApiCall *call, Parameters *parameters);

/* Sets the next query or the response. A heavy route may set neither, and its work then runs. This
 * can run on a worker thread, so it may touch only its arguments. */
typedef void RouteReply(ApiCall *call, Message *reply);

/* Sets the response. It runs on a worker thread, so it may touch only the call. */
typedef void RouteWork(ApiCall *call);

typedef struct {
    const char *pattern; /* a star stands for an ID */
    RouteStart *begin;
    RouteReply *on_reply;
    RouteWork *work; /* only a heavy route has it */
} ApiRoute;

struct ApiCall {
    const ApiRoute *route;
    ApiCallState state;
    Pool pool;
    const char *id;
    Message query;
    MessageType awaited;
    Response response;

    Paging paging;
    Buffer link_query; /* as in Parameters */
    Buffer deferred;   /* a light route's large reply, left for a worker thread */
    Buffer replay;
    Message first_piece; /* of the replay */
    EventDownload *event;
    bool with_bom;
};

/* Returns NULL if there is no such route. `*id` and `*id_length` are set to what the star matched.
 */
const ApiRoute *route_find(const char *path, const char **id, size_t *id_length);

/* What the query points to must last as long as the call. */
void api_call_set_query(ApiCall *call, Message query, MessageType awaited);

/* Responds with 500, for a saved record that cannot be read. */
void api_call_fail(ApiCall *call, const Problem *problem);

/* Responds with 422, and names the terminal `command` that has no such limit. */
void api_call_refuse_size(ApiCall *call, const char *excess, const char *command);

/* listings.c */
RouteStart begin_recent, begin_rooms, begin_boards, begin_board, begin_history, begin_events,
    begin_event, begin_stats, begin_event_runs;
RouteStart begin_ratings, begin_rating_history, begin_season;
RouteReply respond_recent, respond_list, respond_page, respond_stats;

/* runs.c and playback.c */
RouteStart begin_run;
RouteReply respond_run, receive_replay;
RouteWork respond_replay, respond_playback;

/* event_files.c */
RouteStart begin_standings, begin_bundle;
RouteReply receive_event;
RouteWork respond_standings, respond_bundle;
