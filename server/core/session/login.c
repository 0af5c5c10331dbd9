#include "server/core/session/login.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "server/core/session/credentials.h"
#include "server/core/session/limits.h"
#include "server/core/session/ssh_visitor.h"

typedef struct Login {
    PlayerTable *players;
    uint32_t version;
    bool bot;
    bool any_name;
    bool has_admin_token;
    Token invitation; /* empty for none */
    bool is_reserved; /* The wanted name is kept for someone who was invited. */
    bool is_former;   /* Its owner has signed in by the name that they had before a rename. */
    bool is_unused;   /* Nobody else here has the name being tried. */
    bool has_blanks;  /* The name being tried is only for someone who already owns it. */
    PlayerKey key;
    Token ssh_visitor;
    char wanted[NAME_SIZE];
    uint32_t number;      /* put after the wanted name; 0 for none */
    char name[NAME_SIZE]; /* the one being tried */
    NameUse *use;
    Problem why_guest;
    bool has_why_guest;
    const StoreJob *job; /* identifies the answer to wait for; never dereferenced */
} Login;

/* Returns where to write why this player is only a guest. */
static Problem *why_guest(Login *login) {
    login->has_why_guest = true;
    return &login->why_guest;
}

static void end_login(Peer *peer) {
    Login *login = peer->login;
    peer->login = NULL;
    peer->awaits_store = false;
    names_release(&login->players->names, login->use);
    free(login);
}

static void welcome(Peer *peer, AccountId account) {
    Login *login = peer->login;
    if (peer->is_surplus && !account && !login->has_admin_token) {
        limits_turn_away(peer);
        return;
    }
    Token token = random_token(&peer->runtime->random);
    Player *player =
        player_new(login->players, login->name, account, 0, token_from_text(token.text));
    player->is_bot = login->bot;
    player->has_admin_token = login->has_admin_token;
    player->ssh_visitor = login->ssh_visitor;
    player_welcome(player, peer, login->version, token.text,
                   !account && login->has_why_guest ? login->why_guest.text : NULL);
    if (login->is_former)
        player_tell_name(player);
    end_login(peer);
    peer_retry_held(peer);
}

static void take_number(Peer *peer) {
    Login *login = peer->login;
    login->key.is_set = false;
    names_number(&login->players->names, &peer->runtime->random, login->wanted, &login->number,
                 login->name);
}

/* Without the store nobody knows who owns the wanted name, so it is not given out. */
static void welcome_nameless(Peer *peer, const char *reason) {
    Login *login = peer->login;
    problem_set(why_guest(login), "the name '%s' could not be checked: %s", login->wanted, reason);
    text_copy(login->wanted, NAME_SIZE, names_anonymous(login->bot));
    take_number(peer);
    welcome(peer, 0);
}

static void on_store_timeout(void *peer) {
    welcome_nameless(peer, "the server's disk is too slow");
}

/* Returns whether there is another name to try. If not, the peer has been turned away. */
static bool pass_over_taken_name(Peer *peer) {
    Login *login = peer->login;
    const Runtime *runtime = peer->runtime;
    const NameUse *use = names_find(&login->players->names, login->name);
    Problem problem;
    problem_set(&problem, "the name '%s' is taken", login->wanted);
    if (login->is_reserved)
        problem_set(&problem, "%s by someone who was invited", problem.text);
    else if (login->invitation.text[0])
        problem_set(&problem, "%s, and that code is wrong, used or too old", problem.text);
    if (login->any_name) {
        if (!login->has_why_guest) /* Another name would not have helped. */
            *why_guest(login) = problem;
        take_number(peer);
        return true;
    }
    if (login->is_reserved)
        problem_set(&problem, "%s: %s", problem.text,
                    login->invitation.text[0] ? "that is not their code"
                                              : "if that is you, add --invitation CODE");
    else if (use && use->guest && !use->guest->peer)
        problem_set(&problem, "%s by a player who dropped out: wait %u s, or choose another",
                    problem.text, millis_since(runtime->now, use->guest->grace.due) / 1000 + 1);
    else
        problem_set(&problem, "%s: choose another", problem.text);
    peer_fail(peer, login->is_reserved ? ERROR_NAME_RESERVED : ERROR_NAME_TAKEN, problem.text);
    return false;
}

static void take_answer(void *context, StoreJob *job);

/* A claim is charged for in advance, as many may be under way at once. */
static void ask_store(Peer *peer) {
    Login *login = peer->login;
    names_release(&login->players->names, login->use);
    login->use = names_hold(&login->players->names, login->name);
    StoreJob *job = runtime_add_store_job(peer->runtime, STORE_SIGN_IN,
                                          (StoreCallback){take_answer, peer->table, peer->id});
    job->sign_in = (SignIn){
        .name = pool_text(&job->pool, login->name),
        .name_key = pool_text(&job->pool, login->use->key),
        .key_hash = login->key.is_set ? pool_copy(&job->pool, login->key.hash, DIGEST_BYTES) : NULL,
        .invitation_hash = secret_hash(login->invitation.text, &job->pool),
        .may_claim = login->is_unused && !login->has_blanks && login->key.is_set &&
                     limits_allow(peer, ALLOW_CLAIMS),
    };
    login->job = job;
}

/* Only its owner may share a name that is in use, and only the store knows who that is. */
static void try_name(Peer *peer) {
    Login *login = peer->login;
    const Runtime *runtime = peer->runtime;
    bool claimable = runtime->config.records && !names_is_anonymous(login->name);
    bool in_use = names_find(&login->players->names, login->name) != NULL;
    if (in_use && !(claimable && login->key.is_set)) {
        if (pass_over_taken_name(peer))
            try_name(peer);
    } else if (!claimable) {
        welcome(peer, 0);
    } else if (runtime_check_store(runtime).code) {
        welcome_nameless(peer, runtime_check_store(runtime).message);
    } else {
        login->is_unused = !in_use;
        ask_store(peer);
    }
}

static void try_name_without_blanks(Peer *peer) {
    Login *login = peer->login;
    Problem problem;
    login->has_blanks = false;
    Refusal refusal = NO_REFUSAL;
    if (!name_drop_blanks(login->wanted, &problem))
        refusal = (Refusal){ERROR_BAD_NAME, problem.text};
    else if (!login->has_admin_token) /* Adding a blank must not get round a ban. */
        refusal = credentials_check_bans(login->players, peer, login->wanted, &problem);
    if (refusal.code) {
        peer_fail(peer, refusal.code, refusal.message);
        return;
    }
    text_copy(login->name, NAME_SIZE, login->wanted);
    try_name(peer);
}

/* Only the store knows whether a name with blanks was claimed by an earlier release. */
static void try_first_name(Peer *peer) {
    Login *login = peer->login;
    Problem unused;
    text_copy(login->name, NAME_SIZE, login->wanted);
    login->has_blanks =
        !name_drop_blanks(login->name, &unused) || strcmp(login->name, login->wanted) != 0;
    text_copy(login->name, NAME_SIZE, login->wanted);
    if (!login->has_blanks)
        try_name(peer);
    else if (login->key.is_set && !runtime_check_store(peer->runtime).code)
        ask_store(peer);
    else
        try_name_without_blanks(peer);
}

/* A ban has moved to the new name, which was not known until now. */
static void welcome_owner(Peer *peer, const SignIn *answer) {
    Login *login = peer->login;
    Problem problem;
    Refusal ban = answer->is_former && !login->has_admin_token
                      ? credentials_check_bans(login->players, peer, answer->claimed_as, &problem)
                      : NO_REFUSAL;
    login->is_former = answer->is_former;
    text_copy(login->name, NAME_SIZE, answer->claimed_as);
    if (ban.code)
        peer_fail(peer, ban.code, ban.message);
    else
        welcome(peer, answer->account);
}

/* Such a name was probably offensive, so nobody gets it with a number either. */
static void refuse_retired_name(Peer *peer) {
    Login *login = peer->login;
    problem_set(why_guest(login), "a moderator has withdrawn that name: choose another");
    if (!login->any_name) {
        peer_fail(peer, ERROR_NAME_TAKEN, login->why_guest.text);
        return;
    }
    text_copy(login->wanted, NAME_SIZE, names_anonymous(login->bot));
    take_number(peer);
    welcome(peer, 0);
}

static void take_answer(void *context, StoreJob *job) {
    const PeerTable *peers = context;
    Peer *peer = slots_get(&peers->all, job->callback.owner);
    if (!peer || !peer->login || peer->login->job != job)
        return;
    Login *login = peer->login;
    const SignIn *answer = &job->sign_in;
    if (answer->may_claim && !answer->was_claimed)
        limits_refund(peer, ALLOW_CLAIMS);
    login->is_reserved |= answer->status == NAME_RESERVED;
    if (answer->status == NAME_UNKNOWN) {
        welcome_nameless(peer, job->problem.text);
    } else if (answer->status == NAME_OWN) {
        welcome_owner(peer, answer);
    } else if (answer->status == NAME_RETIRED) {
        refuse_retired_name(peer);
    } else if (login->has_blanks) {
        try_name_without_blanks(peer);
    } else if (answer->status == NAME_FREE && login->is_unused) {
        if (login->key.is_set)
            problem_set(why_guest(login), "the name '%s' could not be claimed: %s", login->name,
                        job->refusal ? job->problem.text
                                     : "too many have been claimed from your address lately");
        welcome(peer, 0);
    } else if (pass_over_taken_name(peer)) {
        try_name(peer);
    }
}

/* The token gets past a ban, so that a host cannot lock themselves out. */
static Refusal read_hello(Peer *peer, const Hello *hello, Problem *problem) {
    Login *login = peer->login;
    if (!name_clean(hello->name ? hello->name : names_anonymous(hello->bot), login->wanted,
                    problem))
        return (Refusal){ERROR_BAD_NAME, problem->text};
    Refusal refusal = hello->admin_token
                          ? credentials_check_admin_token(peer, hello->admin_token)
                          : credentials_check_bans(login->players, peer, login->wanted, problem);
    if (refusal.code)
        return refusal;
    login->has_admin_token = hello->admin_token != NULL;
    if (!peer_is_trusted(peer)) { /* An eavesdropper could take the session over. */
        problem_set(why_guest(login), "%s",
                    peer->is_browser ? "in a browser, a name of your own needs HTTPS"
                                     : "from another machine, a name of your own needs TLS");
        login->any_name |= hello->token || hello->key;
        return refusal;
    }
    if (peer->is_ssh && !peer->ssh_key.is_set && peer->runtime->config.records)
        problem_set(why_guest(login), "a name of your own needs an ssh key, from ssh-keygen");
    if (hello->invitation && !token_parse(hello->invitation, &login->invitation))
        return (Refusal){ERROR_BAD_IDENTITY, "an invitation's code has 26 letters and digits"};
    return credentials_read_key(peer, hello, &login->key, problem)
               ? refusal
               : (Refusal){ERROR_BAD_IDENTITY, problem->text};
}

/* A crash may bring back the seat of someone whose name was banned just before it. */
static bool may_resume(const Peer *peer, const Player *player) {
    Problem unused;
    const char *name = player->has_admin_token ? NULL : player->name;
    return !credentials_check_bans(player->table, peer, name, &unused).code &&
           !(peer->is_browser && player->has_admin_token) &&
           (peer_is_trusted(peer) || !(player->account || player->has_admin_token));
}

/* The login has yet to prove it. */
static bool says_it_is_admin(const PlayerTable *players, const Hello *hello) {
    return !hello->session &&
           (hello->admin_token ||
            (hello->name && access_find_name(&players->access, ACCESS_ADMIN, hello->name)));
}

void handle_hello(PlayerTable *players, Peer *peer, const Message *message) {
    Runtime *runtime = peer->runtime;
    const Hello *hello = &message->hello;
    peer->update_delay_ms = hello->update_delay_ms.value;
    peer->edition = hello->edition.value;
    peer->keeps_steps = hello->keeps_steps.value;
    peer->follows_redirects = hello->follows_redirects.value;
    peer->was_redirected = hello->was_redirected.value;
    peer->takes_deltas = hello->takes_deltas.value;
    if (hello->version < 1) {
        peer_fail(peer, ERROR_BAD_VERSION, "this server speaks protocol version 1");
        return;
    }
    if (peer->is_surplus &&
        (peer->is_browser || peer->is_ssh || !says_it_is_admin(players, hello))) {
        limits_turn_away(peer);
        return;
    }
    Player *player = hello->session
                         ? hash_map_get(&players->by_session, token_from_text(hello->session).text)
                         : NULL;
    const char *token = hello->session;
    if (player && player->had_admin_token) { /* The host may have changed it for the restart. */
        player->had_admin_token = false;
        player->has_admin_token =
            hello->admin_token && !credentials_check_admin_token(peer, hello->admin_token).code;
    }
    if (!player || !may_resume(peer, player)) { /* A session outlives a change of the password. */
        Refusal refusal = credentials_check_password(peer, hello);
        if (refusal.code) {
            peer_fail(peer, refusal.code, refusal.message);
            return;
        }
        player = ssh_visitor_find_seated(players, peer, hello);
        token = NULL;
    }
    if (player && may_resume(peer, player)) {
        player_welcome(player, peer, hello->version, token, NULL);
        return;
    }
    if (runtime->is_draining) {
        peer_fail(peer, ERROR_SHUTDOWN, "the server is shutting down");
        return;
    }

    Login *login = peer->login = MEM_NEW(Login);
    peer->awaits_store = true;
    login->players = players;
    login->version = hello->version;
    login->bot = hello->bot;
    login->ssh_visitor = ssh_visitor_identify(peer, hello);
    login->any_name = hello->any_name || !hello->name;
    peer->on_close = end_login;
    peer->timeout.expire = on_store_timeout;
    Problem problem;
    Refusal refusal = read_hello(peer, hello, &problem);
    if (refusal.code) {
        peer_fail(peer, refusal.code, refusal.message);
    } else {
        runtime_set_deadline(runtime, &peer->timeout, STORE_TIMEOUT_MS);
        try_first_name(peer);
    }
}

static void admit_web_spectator(PlayerTable *players, Peer *peer) {
    Problem problem;
    Refusal refusal = credentials_check_bans(players, peer, NULL, &problem);
    if (refusal.code)
        peer_fail(peer, refusal.code, refusal.message);
    else
        player_attach_web_spectator(players, peer);
}

void login_admit(PlayerTable *players, Peer *peer) {
    if (peer->usage->remote.kind == PEER_WEB_SPECTATOR) { /* The web has applied its own limits. */
        admit_web_spectator(players, peer);
        return;
    }
    Refusal refusal = limits_check_connection(peer);
    if (refusal.message)
        peer_fail(peer, refusal.code, refusal.message);
    else if (refusal.code)
        peer_close(peer);
}
