/* A request's parameters, checked against what the wire can carry. A parameter that is missing,
 * empty or wrong reads as absent. */
#pragma once

#include "base/pool.h"
#include "server/web/api/api.h"

typedef struct {
    const Request *request;
    Pool *pool;         /* holds the texts */
    Buffer *link_query; /* collects "name=value&" for the link to the next page */
    bool is_wrong;
    Problem problem; /* says which parameter is wrong */
} Parameters;

const char *parameters_text(Parameters *parameters, const char *name, size_t most_bytes);
Optional parameters_number(Parameters *parameters, const char *name);
bool parameters_flag_or(Parameters *parameters, const char *name, bool usual);

static inline bool parameters_flag(Parameters *parameters, const char *name) {
    return parameters_flag_or(parameters, name, false);
}

/* Which items of a list are wanted. */
typedef struct {
    uint32_t offset, limit;
} Paging;

Paging parameters_paging(Parameters *parameters);
