/* Asks for a secret on the bare terminal, before the game has the screen. */
#pragma once

#include "base/common.h"

/* Returns false if nothing was typed, or it was interrupted. */
bool password_ask(const char *question, char *password, size_t size);
