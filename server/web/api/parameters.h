/* A request's parameters, checked against what the wire can carry. One that is left out, empty or
 * wrong reads as nothing. */
#pragma once

#include "base/pool.h"
#include "server/web/api/api.h"

typedef struct {
    const Request *request;
    Pool *pool;      /* holds the texts */
    Buffer *query;   /* gets "name=value&" for each that was read, but for the window's */
    Problem problem; /* empty while none is wrong */
} Parameters;

const char *parameters_text(Parameters *parameters, const char *name, size_t most_bytes);
Optional parameters_number(Parameters *parameters, const char *name);
bool parameters_flag(Parameters *parameters, const char *name);

/* Which items of a list are wanted. */
typedef struct {
    uint32_t offset, limit;
} Window;

Window parameters_window(Parameters *parameters);
