/* Serves the requests under /api/. Few talk to the core at once, so that a game's save never waits
 * behind a crowd; the others wait here. */
#pragma once

#include "server/web/api/api.h"
#include "server/web/state.h"

/* Replies, now or later. */
void desk_take(Visitor *visitor, const Request *request);

/* Tells a visitor who has waited too long to try again. */
void desk_time_out(Visitor *visitor);

/* For one who wants no reply any more, or never asked. It does not call the pump. */
void desk_abandon(Visitor *visitor);

/* Refuses all that wait. Those that talk end by themselves once the core has stopped. */
void desk_close(Web *web);
