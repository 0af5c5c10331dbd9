/* Builds libmicrohttpd's responses, each with the headers that keep a browser safe. */
#pragma once

#include <microhttpd.h>

#include "server/web/api/api.h"
#include "server/web/assets.h"

enum { RETRY_AFTER_MS = 1000 };

/* Takes the response's body, and frees the rest. With `allows_cors`, any site may read it. */
struct MHD_Response *reply_from_response(Response *response, bool allows_cors);

struct MHD_Response *reply_from_asset(const Asset *asset, const Buffer *gzipped);
struct MHD_Response *reply_for_websocket(const char *key, MHD_UpgradeHandler handler, void *owner);
