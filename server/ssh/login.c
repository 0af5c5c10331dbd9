#include "server/ssh/login.h"

#include <libssh/server.h>
#include <string.h>

static void let_in(Login *login, const char *user) {
    Problem unfit;
    if (!name_clean(user, login->name, &unfit))
        login->name[0] = '\0';
    login->is_done = true;
}

/* A client first asks whether a key would do, which anyone can ask of any public key. Only the
 * second call, with a valid signature, proves anything. */
static int on_key(ssh_session session, const char *user, struct ssh_key_struct *key, char signature,
                  void *owner) {
    (void)session;
    Login *login = owner;
    unsigned char *hash = NULL;
    size_t length;
    if (signature == SSH_PUBLICKEY_STATE_NONE)
        return SSH_AUTH_SUCCESS;
    if (signature != SSH_PUBLICKEY_STATE_VALID ||
        ssh_get_publickey_hash(key, SSH_PUBLICKEY_HASH_SHA256, &hash, &length) != SSH_OK)
        return SSH_AUTH_DENIED;
    memcpy(login->key_hash, hash, DIGEST_BYTES);
    ssh_clean_pubkey_hash(&hash);
    login->has_key = true;
    let_in(login, user);
    return SSH_AUTH_SUCCESS;
}

/* Gets what no other callback has taken, and has libssh refuse it: forwarding, passwords, and the
 * method "none", after which no client would offer its key. Someone with no key comes in by
 * keyboard-interactive, which here asks nothing. */
static int on_other_request(ssh_session session, ssh_message message, void *owner) {
    enum { ANSWERED, REFUSE };
    (void)session;
    if (ssh_message_type(message) != SSH_REQUEST_AUTH ||
        ssh_message_subtype(message) != SSH_AUTH_METHOD_INTERACTIVE ||
        !ssh_message_auth_user(message))
        return REFUSE;
    let_in(owner, ssh_message_auth_user(message));
    ssh_message_auth_reply_success(message, 0);
    return ANSWERED;
}

static ssh_channel on_session_opened(ssh_session session, void *owner) {
    Login *login = owner;
    if (!login->is_done || login->channel)
        return NULL;
    login->channel = ssh_channel_new(session);
    ssh_set_channel_callbacks(login->channel, login->channel_callbacks);
    return login->channel;
}

void login_begin(Login *login, ssh_session session, ssh_channel_callbacks channel_callbacks) {
    *login = (Login){.channel_callbacks = channel_callbacks,
                     .callbacks = {.userdata = login,
                                   .auth_pubkey_function = on_key,
                                   .channel_open_request_session_function = on_session_opened}};
    ssh_callbacks_init(&login->callbacks);
    ssh_set_server_callbacks(session, &login->callbacks);
    ssh_set_message_callback(session, on_other_request, login);
    ssh_set_auth_methods(session, SSH_AUTH_METHOD_PUBLICKEY | SSH_AUTH_METHOD_INTERACTIVE);
}
