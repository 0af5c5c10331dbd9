/* News as the JSON of a Discord message. */
#pragma once

#include "server/core/server.h"

/* `site` may be empty, for no link. The caller frees the text. */
char *discord_message(const News *news, const char *site);
