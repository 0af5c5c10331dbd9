/* Lets everyone in, and learns which key, if any, is theirs. */
#pragma once

#include <libssh/callbacks.h>

#include "base/name.h"
#include "base/token.h"

typedef struct {
    bool is_done;
    char name[NAME_SIZE]; /* empty if the ssh user is no valid name */
    bool has_key;
    uint8_t key_hash[DIGEST_BYTES];
    ssh_channel channel; /* the one session that may be opened; NULL until then */

    struct ssh_server_callbacks_struct callbacks;
    ssh_channel_callbacks channel_callbacks;
} Login;

/* The login and the callbacks must last as long as the session. */
void login_begin(Login *login, ssh_session session, ssh_channel_callbacks channel_callbacks);
