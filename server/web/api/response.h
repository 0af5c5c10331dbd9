/* Filling in a Response. */
#pragma once

#include <jansson.h>

#include "server/web/api/api.h"

extern const char JSON_TYPE[];

/* Takes ownership of the value. */
void response_set_json(Response *response, json_t *value);

/* Refuses with the HTTP status that suits a wire error code. */
void response_refuse_wire_error(Response *response, const char *code, const char *sentence);
