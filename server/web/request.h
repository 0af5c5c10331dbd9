/* Checks a request that libmicrohttpd has parsed, and collects the parts that routes need. */
#pragma once

#include "server/web/api/api.h"

enum { MOST_HEAD_BYTES = 8192 };

typedef struct {
    unsigned status;
    const char *code, *sentence;
} HttpRefusal;

struct MHD_Connection;

/* Its texts belong to libmicrohttpd, and last until the request is answered. */
typedef struct {
    Request target;
    const HttpRefusal *bad_target; /* NULL unless the path or a parameter is unacceptable */
    const char *if_none_match;
    const char *websocket_key; /* NULL unless it asks for a WebSocket */
    bool accepts_html, accepts_gzip;
    const char *host, *origin, *forwarded_for, *forwarded_proto; /* each empty if it is missing */
    const char *authorization;                                   /* likewise */
    struct MHD_Connection *handle;
} HttpRequest;

/* These two return NULL, or a refusal after which the connection is closed. The first takes the
 * path and query before they are percent-decoded. */
const HttpRefusal *request_check_escapes(const char *target);
const HttpRefusal *request_read(HttpRequest *request, struct MHD_Connection *connection,
                                const char *method, const char *path);

/* Each returns NULL if it was not given. */
const char *request_cookie(const HttpRequest *request, const char *name);
const char *request_parameter(const HttpRequest *request, const char *name);

bool request_is_for_api(const HttpRequest *request);

/* Whether it comes from a browser's address bar, or names a page without the "#". */
bool request_is_for_page(const HttpRequest *request);
