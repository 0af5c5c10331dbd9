/* Which part of the web answers a request. */
#pragma once

#include "server/web/query.h"

/* `cached_tags` is the value of If-None-Match. */
void routes_answer(Visitor *visitor, WebQuery *query, const char *cached_tags);

/* Has no status if the request may become a WebSocket. */
HttpRefusal routes_objection_to_upgrade(Visitor *visitor, const WebQuery *query);
