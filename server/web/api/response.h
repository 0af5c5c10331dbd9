/* Filling in a Response. */
#pragma once

#include <jansson.h>

#include "server/web/api/api.h"

extern const char JSON_TYPE[];

/* Takes over the value. */
void response_give_json(Response *response, json_t *value);

/* Refuses with the status that suits this code of the wire's. */
void response_pass_on_error(Response *response, const char *code, const char *sentence);
