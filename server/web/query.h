/* A request's path and parameters: their limits, and that they are plain text. */
#pragma once

#include "server/web/reply.h"

enum { MOST_PARAMETER_BYTES = 512 };

/* All zeroes to begin with. The request points into the rest, so it cannot be moved. */
typedef struct {
    Request request;
    HttpRefusal refusal; /* for the first thing that was wrong */
    char path[MOST_PARAMETER_BYTES + 1];
    char parameters[MOST_PARAMETERS][MOST_PARAMETER_BYTES + 1];
} WebQuery;

/* For a path and query as they were sent. */
HttpRefusal query_objection_to_target(const char *target, size_t length);

/* These take text that is already percent-decoded. A parameter is NAME=VALUE. */
void query_set_path(WebQuery *query, const char *path, size_t length);
void query_add(WebQuery *query, const char *parameter, size_t length);

/* NULL when it was not given. */
const char *query_get(const WebQuery *query, const char *name);
