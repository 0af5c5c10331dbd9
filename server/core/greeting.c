#include "server/core/greeting.h"

#include <openssl/crypto.h>
#include <string.h>

#include "base/memory.h"
#include "base/signature.h"
#include "base/text.h"
#include "server/core/admin/marks.h"
#include "server/core/errands.h"
#include "server/core/limits.h"
#include "server/core/names.h"
#include "server/core/origins.h"
#include "server/core/peer.h"
#include "server/core/player.h"

enum { SHORTEST_TOKEN = 16 };

struct Greeting {
    uint32_t version;
    bool bot;
    bool any_name;
    bool has_admin_token;
    Token invitation; /* empty for none */
    bool is_reserved; /* the wanted name, for someone who was invited */
    bool is_alone;    /* nobody else had the name being tried */
    bool has_key;
    uint8_t key_hash[DIGEST_BYTES];
    char wanted[NAME_SIZE];
    uint32_t number;      /* put after the wanted name; 0 for none */
    char name[NAME_SIZE]; /* the one being tried */
    NameUse *use;
    Problem why_guest;
    const StoreJob *job;
};

static Challenge challenge_for(const Peer *peer) {
    const ServerRecords *records = peer->server->config.records;
    return (Challenge){records ? records->server_id.text : NULL, peer->nonce.text};
}

void handle_knock(Peer *peer, const Message *message) {
    (void)message;
    peer->nonce = random_token(&peer->server->random);
    peer_send(peer, &(Message){MSG_CHALLENGE, .challenge = challenge_for(peer)});
}

void greeting_drop(Peer *peer) {
    Greeting *greeting = peer->greeting;
    if (!greeting)
        return;
    peer->greeting = NULL;
    names_release(peer->server, greeting->use);
    free(greeting);
}

static void welcome(Peer *peer, AccountId account) {
    Greeting *greeting = peer->greeting;
    Player *player = player_new(peer->server, greeting->name, greeting->bot, account);
    player->has_admin_token = greeting->has_admin_token;
    const char *why_guest = greeting->why_guest.text;
    player_welcome(player, peer, greeting->version, !account && *why_guest ? why_guest : NULL);
    greeting_drop(peer);
    peer_retry_held(peer);
}

static void take_number(Peer *peer) {
    Greeting *greeting = peer->greeting;
    greeting->has_key = false;
    names_number(peer->server, greeting->wanted, &greeting->number, greeting->name);
}

/* Nobody can say whose the wanted name is, so it is not given out. */
static void welcome_nameless(Peer *peer, const char *reason) {
    Greeting *greeting = peer->greeting;
    problem_set(&greeting->why_guest, "the name '%s' could not be checked: %s", greeting->wanted,
                reason);
    text_copy(greeting->wanted, NAME_SIZE, names_anonymous(greeting->bot));
    take_number(peer);
    welcome(peer, 0);
}

void greeting_give_up(Peer *peer) {
    welcome_nameless(peer, "the server's disk is too slow");
}

/* Returns whether there is another name to try. If not, the peer has been turned away. */
static bool pass_over_taken_name(Peer *peer) {
    Greeting *greeting = peer->greeting;
    const Server *server = peer->server;
    const NameUse *use = names_find(server, greeting->name);
    Problem problem;
    problem_set(&problem, "the name '%s' is taken", greeting->wanted);
    if (greeting->is_reserved)
        problem_set(&problem, "%s by someone who was invited", problem.text);
    if (greeting->any_name) {
        greeting->why_guest = limits_trust(peer) ? problem : greeting->why_guest;
        take_number(peer);
        return true;
    }
    if (greeting->is_reserved)
        problem_set(&problem, "%s: %s", problem.text,
                    greeting->invitation.text[0] ? "that is not their code"
                                                 : "if that is you, add --invitation CODE");
    else if (use && use->guest && !use->guest->peer)
        problem_set(&problem, "%s by a player who dropped out: wait %u s, or choose another",
                    problem.text, millis_since(server->now, use->guest->grace.due) / 1000 + 1);
    else
        problem_set(&problem, "%s: choose another", problem.text);
    peer_fail(peer, greeting->is_reserved ? ERROR_NAME_RESERVED : ERROR_NAME_TAKEN, problem.text);
    return false;
}

static void take_answer(Server *server, StoreJob *job);

/* A claim is charged for in advance, as many may be under way at once. */
static void ask_store(Peer *peer) {
    Greeting *greeting = peer->greeting;
    names_release(peer->server, greeting->use);
    greeting->use = names_hold(peer->server, greeting->name);
    StoreJob *job = errand_send(peer->server, STORE_SIGN_IN, peer->id, take_answer);
    job->sign_in = (SignIn){
        .name = pool_text(&job->pool, greeting->name),
        .name_key = pool_text(&job->pool, greeting->use->key),
        .key_hash =
            greeting->has_key ? pool_copy(&job->pool, greeting->key_hash, DIGEST_BYTES) : NULL,
        .invitation_hash = secret_hash(greeting->invitation.text, &job->pool),
        .may_claim = greeting->is_alone && greeting->has_key && limits_allow(peer, ALLOW_CLAIMS),
    };
    greeting->job = job;
}

/* A name that is in use can be had only by its owner, whom the store knows. */
static void try_name(Peer *peer) {
    Greeting *greeting = peer->greeting;
    const Server *server = peer->server;
    bool claimable = server->config.records && !names_is_anonymous(greeting->name);
    bool in_use = names_find(server, greeting->name) != NULL;
    if (in_use && !(claimable && greeting->has_key)) {
        if (pass_over_taken_name(peer))
            try_name(peer);
    } else if (!claimable) {
        welcome(peer, 0);
    } else if (errand_objection(server).code) {
        welcome_nameless(peer, errand_objection(server).message);
    } else {
        greeting->is_alone = !in_use;
        ask_store(peer);
    }
}

static void take_answer(Server *server, StoreJob *job) {
    Peer *peer = slots_get(&server->peers, job->owner);
    if (!peer || !peer->greeting || peer->greeting->job != job)
        return;
    Greeting *greeting = peer->greeting;
    const SignIn *answer = &job->sign_in;
    if (answer->may_claim && !answer->was_claimed)
        limits_refund(peer, ALLOW_CLAIMS);
    greeting->is_reserved |= answer->standing == NAME_RESERVED;
    if (answer->standing == NAME_UNKNOWN) {
        welcome_nameless(peer, job->problem.text);
    } else if (answer->standing == NAME_OWN) {
        text_copy(greeting->name, NAME_SIZE, answer->claimed_as);
        welcome(peer, answer->account);
    } else if (answer->standing == NAME_FREE && greeting->is_alone) {
        if (greeting->has_key)
            problem_set(&greeting->why_guest, "the name '%s' could not be claimed: %s",
                        greeting->name,
                        job->refusal ? job->problem.text
                                     : "too many have been claimed from your address lately");
        welcome(peer, 0);
    } else if (pass_over_taken_name(peer)) {
        try_name(peer);
    }
}

/* A simple client may show its token instead of signing with it. */
static bool read_key(const Peer *peer, const Hello *hello, Greeting *greeting, Problem *problem) {
    greeting->has_key = hello->token || hello->key || hello->signature;
    if (hello->token) {
        sha256(signature_make(hello->token, "").key, PUBLIC_KEY_BYTES, greeting->key_hash);
        return strlen(hello->token) >= SHORTEST_TOKEN ||
               problem_set(problem, "a token has at least %d random characters", SHORTEST_TOKEN);
    }
    if (!greeting->has_key)
        return true;
    Challenge challenge = challenge_for(peer);
    if (hello->key_count != PUBLIC_KEY_BYTES || hello->signature_count != SIGNATURE_BYTES ||
        !peer->nonce.text[0] ||
        !signature_verify(hello->key, hello->signature,
                          challenge_text(&challenge, &peer->fingerprint).text))
        return problem_set(problem, "that is no signature of this connection's challenge");
    sha256(hello->key, PUBLIC_KEY_BYTES, greeting->key_hash);
    return true;
}

/* Once an address has guessed too often, even the right token is not looked at. */
static Refusal check_admin_token(Peer *peer, const char *given) {
    const Server *server = peer->server;
    if (!limits_trust(peer))
        return (Refusal){ERROR_NEEDS_TLS, "from another machine, the admin token needs TLS"};
    if (!limits_has_left(peer, ALLOW_WRONG_TOKENS))
        return (Refusal){ERROR_TOO_MANY_GUESSES,
                         "too many wrong tokens have come from your address: wait a while"};
    const char *real = server->config.admin_token;
    if (real &&
        CRYPTO_memcmp(token_from_text(given).text, token_from_text(real).text, TOKEN_LENGTH) == 0)
        return NO_REFUSAL;
    limits_allow(peer, ALLOW_WRONG_TOKENS);
    server_log(server, LOG_WARN, "a wrong admin token came from %s", peer->origin->remote.address);
    return (Refusal){
        ERROR_WRONG_TOKEN,
        "that is not this server's admin token, which is in admin.token in its data directory"};
}

static Refusal check_bans(const Peer *peer, Problem *problem) {
    char *key = name_key(peer->greeting->wanted);
    const Mark *ban = marks_find(peer->server, MARK_BAN_ADDRESS, peer->origin->remote.address);
    ban = ban ? ban : marks_find(peer->server, MARK_BAN, key);
    free(key);
    if (!ban)
        return NO_REFUSAL;
    *problem = mark_explain(ban, "you are banned from this server");
    return (Refusal){ERROR_BANNED, problem->text};
}

/* The token gets past a ban, so that a host cannot lock themselves out. */
static Refusal read_hello(Peer *peer, const Hello *hello, Problem *problem) {
    Greeting *greeting = peer->greeting;
    if (!name_clean(hello->name ? hello->name : names_anonymous(hello->bot), greeting->wanted,
                    problem))
        return (Refusal){ERROR_BAD_NAME, problem->text};
    Refusal objection = hello->admin_token ? check_admin_token(peer, hello->admin_token)
                                           : check_bans(peer, problem);
    if (objection.code)
        return objection;
    greeting->has_admin_token = hello->admin_token != NULL;
    if (!limits_trust(peer)) { /* Anyone on the way could take the session over. */
        problem_set(&greeting->why_guest, "from another machine, a name of your own needs TLS");
        greeting->any_name |= hello->token || hello->key;
        return objection;
    }
    if (hello->invitation && !token_parse(hello->invitation, &greeting->invitation))
        return (Refusal){ERROR_BAD_IDENTITY, "an invitation's code has 26 letters and digits"};
    return read_key(peer, hello, greeting, problem) ? objection
                                                    : (Refusal){ERROR_BAD_IDENTITY, problem->text};
}

static bool may_resume(const Peer *peer, const Player *player) {
    return !marks_find(peer->server, MARK_BAN_ADDRESS, peer->origin->remote.address) &&
           (limits_trust(peer) || !(player->account || player->has_admin_token));
}

void handle_hello(Peer *peer, const Message *message) {
    Server *server = peer->server;
    const Hello *hello = &message->hello;
    peer->patience_ms = hello->update_delay_ms.value;
    if (hello->version < 1) {
        peer_fail(peer, ERROR_BAD_VERSION, "this server speaks protocol version 1");
        return;
    }
    Player *player =
        hello->session ? hash_map_get(&server->players_by_session, hello->session) : NULL;
    if (player && may_resume(peer, player)) {
        player_welcome(player, peer, hello->version, NULL);
        return;
    }
    if (server->is_draining) {
        peer_fail(peer, ERROR_SHUTDOWN, "the server is shutting down");
        return;
    }

    Greeting *greeting = peer->greeting = MEM_NEW(Greeting);
    greeting->version = hello->version;
    greeting->bot = hello->bot;
    greeting->any_name = hello->any_name || !hello->name;
    Problem problem;
    Refusal objection = read_hello(peer, hello, &problem);
    if (objection.code) {
        peer_fail(peer, objection.code, objection.message);
    } else {
        text_copy(greeting->name, NAME_SIZE, greeting->wanted);
        server_set_deadline(server, &peer->heartbeat, STORE_PATIENCE_MS);
        try_name(peer);
    }
}
