/* The inside of an Exchange, and the parts that routes are made of. */
#pragma once

#include "protocol/json/event_download.h"
#include "server/web/api/parameters.h"
#include "server/web/api/response.h"

/* Of a replay, or an event's log. That is 64 questions, so within a peer's usual burst of 100. */
enum { MOST_DOWNLOAD_MIB = 8, MOST_DOWNLOAD_BYTES = MOST_DOWNLOAD_MIB * 1024 * 1024 };

/* Sets the first question, or else the response. */
typedef void Beginning(Exchange *exchange, Parameters *parameters);

/* Sets the next question, or the response, or neither when it is time for the work. A light route's
 * always sets the response. It may touch nothing but the exchange and the answer. */
typedef void Hearing(Exchange *exchange, Message *answer);

/* Sets the response. It may touch nothing but the exchange. */
typedef void Work(Exchange *exchange);

typedef struct {
    const char *pattern; /* a star stands for an ID */
    Beginning *begin;
    Hearing *hear;
    Work *work; /* only a heavy route has it */
} WebRoute;

struct Exchange {
    const WebRoute *route;
    ExchangeNeed need;
    Pool pool;
    const char *id;
    Message question;
    MessageType awaited;
    Response response;

    Window window;
    Buffer query;   /* as in Parameters */
    Buffer put_off; /* a light route's answer, if it is to be heard as work */
    Buffer replay;
    EventDownload *event;
};

/* NULL if there is none. `*id` and `*id_length` are set to what the star matched. */
const WebRoute *route_find(const char *path, const char **id, size_t *id_length);

/* What the question points to must last as long as the exchange. */
void exchange_plan(Exchange *exchange, Message question, MessageType awaited);

/* For what the server has kept, and cannot make sense of. */
void exchange_fail(Exchange *exchange, const Problem *problem);

/* `command` is the one that takes it. */
void exchange_refuse_size(Exchange *exchange, const char *excess, const char *command);

/* listings.c */
Beginning begin_rooms, begin_boards, begin_board, begin_history, begin_events, begin_event,
    begin_event_runs;
Hearing give_list, give_page;

/* runs.c and playback.c */
Beginning begin_run;
Hearing give_run, gather_replay;
Work give_replay, give_playback;

/* event_files.c */
Beginning begin_standings, begin_bundle;
Hearing gather_event;
Work give_standings, give_bundle;
