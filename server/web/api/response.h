/* Filling in a Response. */
#pragma once

#include <jansson.h>

#include "server/web/api/api.h"

extern const char JSON_TYPE[];

/* Appends text to a URL. It escapes all but the unreserved characters and those in `kept`. */
void url_add_escaped(Buffer *url, const char *text, const char *kept);

/* Takes ownership of the value. */
void response_set_json(Response *response, json_t *value);

/* Refuses with the HTTP status that suits a wire error code. */
void response_refuse_wire_error(Response *response, const char *code, const char *sentence);
