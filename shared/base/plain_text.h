/* Plain text is valid UTF-8 with no control character, line break or direction override, so it
 * can go to a terminal or a log as it is. */
#pragma once

#include "base/common.h"

bool text_is_plain(const char *text, size_t length);

/* Replaces each byte of whatever is not plain with '?'. */
void text_make_plain(char *text);
