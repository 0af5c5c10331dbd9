#include "server/core/session/credentials.h"

#include <string.h>

#include "base/signature.h"
#include "server/core/session/limits.h"

enum { SHORTEST_TOKEN = 16 };

static Challenge challenge_for(const Peer *peer) {
    const ServerRecords *records = peer->runtime->config.records;
    return (Challenge){records ? records->server_id.text : NULL,
                       peer->nonce.text,
                       {peer->is_browser, records && peer_is_trusted(peer)}};
}

void handle_knock(Peer *peer, const Message *message) {
    (void)message;
    peer->nonce = random_token(&peer->runtime->random);
    peer_send(peer, &(Message){MSG_CHALLENGE, .challenge = challenge_for(peer)});
}

/* A simple client may show its token instead of signing with it. */
bool credentials_read_key(const Peer *peer, const Hello *hello, PlayerKey *key, Problem *problem) {
    if (peer->is_ssh) { /* A visitor's bots must not claim names with the visitor's key. */
        *key = hello->bot ? (PlayerKey){0} : peer->ssh_key;
        return true;
    }
    key->is_set = hello->token || hello->key || hello->signature;
    if (hello->token) {
        sha256(signature_make(hello->token, "").key, PUBLIC_KEY_BYTES, key->hash);
        return strlen(hello->token) >= SHORTEST_TOKEN ||
               problem_set(problem, "a token has at least %d random characters", SHORTEST_TOKEN);
    }
    if (!key->is_set)
        return true;
    Challenge challenge = challenge_for(peer);
    if (hello->key_count != PUBLIC_KEY_BYTES || hello->signature_count != SIGNATURE_BYTES ||
        !peer->nonce.text[0] ||
        !signature_verify(hello->key, hello->signature,
                          challenge_text(&challenge, &peer->fingerprint).text))
        return problem_set(problem, "that is no signature of this connection's challenge");
    sha256(hello->key, PUBLIC_KEY_BYTES, key->hash);
    return true;
}

/* The web has asked a browser for it already. The admin token is checked later, and is worth more.
 */
Refusal credentials_check_password(Peer *peer, const Hello *hello) {
    const char *real = peer->runtime->config.password;
    if (!real[0] || peer->is_browser || (hello->admin_token && !peer->is_ssh))
        return NO_REFUSAL;
    if (!hello->server_password)
        return (Refusal){ERROR_SERVER_PASSWORD_NEEDED,
                         "this server needs its password: give --server-password-file FILE, which "
                         "an older mazerace does not have"};
    if (!limits_has_left(peer, ALLOW_GUESSES))
        return (Refusal){ERROR_TOO_MANY_GUESSES,
                         "too many wrong passwords have come from your address: wait a while"};
    if (secrets_match(hello->server_password, real))
        return NO_REFUSAL;
    limits_allow(peer, ALLOW_GUESSES);
    return (Refusal){ERROR_WRONG_SERVER_PASSWORD, "that is not this server's password"};
}

/* Once an address has guessed too often, even the right token is not looked at. */
Refusal credentials_check_admin_token(Peer *peer, const char *given) {
    Runtime *runtime = peer->runtime;
    if (peer->is_browser)
        return (Refusal){ERROR_FORBIDDEN,
                         "a browser cannot use the admin token: use mazerace admin"};
    if (peer->is_ssh)
        return (Refusal){ERROR_FORBIDDEN, "the admin token does not work over ssh"};
    if (!peer_is_trusted(peer))
        return (Refusal){ERROR_NEEDS_TLS, "from another machine, the admin token needs TLS"};
    if (!limits_has_left(peer, ALLOW_WRONG_TOKENS))
        return (Refusal){ERROR_TOO_MANY_GUESSES,
                         "too many wrong tokens have come from your address: wait a while"};
    const char *real = runtime->config.admin_token;
    if ((real && secrets_match(given, real)) ||
        strstr(buffer_text(&runtime->admin_token_hashes), token_from_text(given).text))
        return NO_REFUSAL;
    limits_allow(peer, ALLOW_WRONG_TOKENS);
    runtime_log(runtime, LOG_WARN, "a wrong admin token came from %s", peer_address(peer));
    return (Refusal){
        ERROR_WRONG_TOKEN,
        "that is not this server's admin token, which is in admin.token in its data directory"};
}

Refusal credentials_check_bans(const PlayerTable *players, const Peer *peer, const char *name,
                               Problem *problem) {
    const AccessRule *ban = access_find(&players->access, ACCESS_BAN_ADDRESS, peer_address(peer));
    if (!ban && name)
        ban = access_find_name(&players->access, ACCESS_BAN, name);
    if (!ban)
        return NO_REFUSAL;
    *problem = access_explain(ban, "you are banned from this server");
    return (Refusal){ERROR_BANNED, problem->text};
}
