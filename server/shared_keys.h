/* The certificate and the ssh host key, which servers that share a database must all show. */
#pragma once

#include "server/settings.h"

enum { SHARED_CERTIFICATE, SHARED_KEY, SHARED_HOST_KEY, SHARED_KEYS };

/* Where the server reads one. With --database that is a copy of the database's, in a folder of its
 * own, so that the host's files stay as they are. */
Path shared_keys_path(const Config *config, int which);

/* Writes those copies. A database that lacks one gets the data directory's, or else a new one. */
bool shared_keys_fetch(const Config *config, Store *store, Problem *problem);

/* Reads those that the directory has. Pair with shared_keys_free, also after a failure. */
bool shared_keys_read(const char *directory, SharedFile files[SHARED_KEYS], Problem *problem);
void shared_keys_free(SharedFile files[SHARED_KEYS]);
