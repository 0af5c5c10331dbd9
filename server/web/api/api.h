/* The routes under /api/, with no I/O and no clock. An ApiCall turns one HTTP request into wire
 * queries, which are sent to the core as a web spectator, and the core's replies into a response.
 */
#pragma once

#include "base/buffer.h"
#include "base/date.h"

enum { MOST_PARAMETERS = 16 };

/* An HTTP request. Its texts are already percent-decoded. */
typedef struct {
    const char *path;
    struct {
        const char *name, *value;
    } parameters[MOST_PARAMETERS];
    size_t parameter_count;

    /* These are for /api/server. */
    const char *version;
    const char *join_line, *ssh_line;
    Date date;
    bool keeps_records, allows_play;
} Request;

/* An HTTP response, which starts as all zeroes. Pair with response_free. */
typedef struct {
    unsigned status;
    const char *content_type; /* static */
    Buffer body;
    Buffer link;        /* the value of a Link header; empty for none */
    Buffer location;    /* the value of a Location header; empty for none */
    Optional total;     /* the value of X-Total-Count */
    char file_name[64]; /* set for a download */
    char cookie[128];   /* the value of Set-Cookie; empty for none */
} Response;

/* Replaces the response with the JSON error that docs/reference/web-api.md describes. */
void response_refuse(Response *response, unsigned status, const char *code, const char *sentence);
void response_free(Response *response);

/* Sends a browser from /boards?offset=25 to /#/boards?offset=25, where the pages are. */
Response response_redirect_to_page(const Request *request);

typedef struct ApiCall ApiCall;

typedef enum {
    API_CALL_HAS_QUERY,    /* call api_call_take_query, and send the query to the core */
    API_CALL_AWAITS_REPLY, /* give the core's output to api_call_receive */
    API_CALL_NEEDS_WORK,   /* call api_call_work on a worker thread */
    API_CALL_DONE,         /* take the response */
} ApiCallState;

/* Copies what it needs of the request. Pair with api_call_free, which may come at any point but
 * during api_call_work. */
ApiCall *api_call_new(const Request *request);
void api_call_free(ApiCall *call);

ApiCallState api_call_state(const ApiCall *call);

/* A heavy call may hold megabytes, so few should run at once. The result never changes. */
bool api_call_is_heavy(const ApiCall *call);

/* Appends the encoded query. The call then waits for the reply. */
void api_call_take_query(ApiCall *call, Buffer *query);

/* Takes any number of whole messages. */
void api_call_receive(ApiCall *call, const uint8_t *bytes, size_t length);

/* Does what is too slow for the loop. The call is then done. */
void api_call_work(ApiCall *call);

/* The caller owns the result. */
Response api_call_take_response(ApiCall *call);
