/* The key by which visitors know this server. */
#pragma once

#include <libssh/libssh.h>

#include "base/problem.h"

/* Makes the file if there is none. Returns NULL on failure. `fingerprint` gets the text that ssh
 * shows a new visitor. */
ssh_key host_key_load(const char *path, char *fingerprint, size_t size, Problem *problem);
