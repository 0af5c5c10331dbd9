#include "client/core/connection.h"

#include "base/signature.h"
#include "base/text.h"

enum {
    ANSWER_WITHIN_MS = 5000,
    PING_IN_ROOM_MS = 2000,
    PING_OUTSIDE_MS = 35000, /* Longer than the server's, whose pings go out in batches. */
    PING_EARLY_MS = 500,
    FIRST_REDIAL_MS = 100,
    LONGEST_REDIAL_MS = 1000,
    MIN_RECONNECT_MS = 5000,
    /* A frozen server still accepts connections, so each step of a try has only this long. */
    SHORT_TRY_MS = 2000,
    HURRY_MS = 15000,
    MOVE_WITHIN_MS = 30000,
    SETTLED_MS = 10000, /* A redirect this long after a login is not one more in a row. */
};

void connection_trace(const Client *client, const char *arrow, const Message *message) {
    if (!client->config.trace)
        return;
    Buffer line = {0};
    buffer_add_text(&line, arrow);
    message_print(message, &line);
    client->config.trace(buffer_text(&line));
    buffer_free(&line);
}

void connection_transmit(Client *client, const Message *message) {
    connection_trace(client, "-> ", message);
    message_encode(message, &client->output);
}

bool connection_is_logged_in(const Client *client) {
    return client->status == CLIENT_ONLINE && !client->is_moving;
}

bool client_send(Client *client, const Message *message) {
    if (client->status != CLIENT_ONLINE)
        return false;
    if (client->is_moving) {
        connection_trace(client, "-> ", message);
        return outbox_hold(&client->outbox, message);
    }
    outbox_note_sent(&client->outbox, message);
    connection_transmit(client, message);
    return true;
}

void client_drop_requests(Client *client) {
    buffer_free(&client->outbox.requests);
}

void client_quit(Client *client) {
    if (connection_is_logged_in(client))
        connection_transmit(client, &(Message){MSG_BYE});
    client->status = CLIENT_CLOSED;
}

void client_fail(Client *client, const char *sentence) {
    if (client->status != CLIENT_CLOSED)
        problem_set(&client->failure, "%s", sentence);
    client_quit(client);
}

/* `proof` is NULL for a guest. */
static void say_hello(Client *client, const Signed *proof) {
    const Keyring *keyring = &client->config.keyring;
    bool is_named = client->name[0] && (proof || !keyring->find || keyring->claims);
    Hello hello = {
        .version = PROTOCOL_VERSION,
        .name = is_named ? client->name : NULL,
        .any_name = client->config.any_name || (client->is_moving && client->is_guest),
        .bot = client->config.bot,
        .edition = some(WIRE_EDITION),
        .server_password = client->server_password,
        .keeps_steps = only_if(client->race.active),
        .session = client->session[0] ? client->session : NULL,
        .invitation = client->config.invitation,
        .admin_token = client->config.admin_token,
        .key = proof ? proof->key : NULL,
        .key_count = PUBLIC_KEY_BYTES,
        .signature = proof ? proof->signature : NULL,
        .signature_count = SIGNATURE_BYTES,
        .update_delay_ms = client->config.update_delay_ms,
        .follows_redirects = some(true),
        .was_redirected = only_if(client->is_moving),
        .takes_deltas = some(true),
    };
    connection_transmit(client, &(Message){MSG_HELLO, .hello = hello});
}

/* A player who was made a guest stays one, and does not claim "Ann 2". */
static bool wants_own_name(const Client *client) {
    return client->config.keyring.find && client->name[0] && !client->is_guest;
}

static bool hurries(const Client *client, Millis now) {
    return route_is_in_cluster(&client->route) && now < client->hurries_until;
}

static void dial(Client *client, Millis now) {
    client->connection = CONNECTION_DIALING;
    client->answer_due = hurries(client, now) ? now + SHORT_TRY_MS : NEVER;
}

void client_connected(Client *client, Millis now) {
    client->connection = CONNECTION_UP;
    client->answer_due = now + (hurries(client, now) ? SHORT_TRY_MS : ANSWER_WITHIN_MS);
    reader_reset(&client->reader);
    delta_reader_reset(&client->deltas);
    if (client->uses_via && client->route.current.address[0])
        connection_transmit(client, &(Message){MSG_VIA, .via = {client->route.current.address}});
    /* A live server may hold a `hello` for a while, but it answers a `knock` at once. */
    client->awaits_challenge = wants_own_name(client) || hurries(client, now);
    if (client->awaits_challenge)
        connection_transmit(client, &(Message){MSG_KNOCK});
    else
        say_hello(client, NULL);
}

/* The token itself never travels, so a server that poses as another learns nothing. */
void connection_take_challenge(Client *client, const Challenge *challenge) {
    const Keyring *keyring = &client->config.keyring;
    if (!client->awaits_challenge)
        return;
    client->awaits_challenge = false;
    client->answer_due = client->now + ANSWER_WITHIN_MS;
    Token token;
    if (!wants_own_name(client) || !challenge->server ||
        !token_parse(challenge->server, &client->server_id) ||
        !keyring->find(keyring, &client->server_id, client->name, &token, &client->why_guest)) {
        say_hello(client, NULL);
        return;
    }
    text_copy(client->token_name, sizeof client->token_name, client->name);
    Signed proof = signature_make(token.text, challenge_text(challenge, &client->fingerprint).text);
    say_hello(client, &proof);
}

static void hang_up(Client *client, Millis now) {
    client->connection = CONNECTION_DOWN;
    client->answer_due = NEVER;
    client->ping_ms = (Optional){0};
    client->race.awaits_go = true;
    coop_game_hold(&client->coop, now);
    buffer_free(&client->output);
}

static void begin_tries(Client *client, Millis patience, Millis now) {
    client->give_up_at = now + patience;
    client->hurries_until = now + HURRY_MS;
    client->redial_delay = FIRST_REDIAL_MS;
}

static void begin_reconnecting(Client *client, bool was_silent, Millis now) {
    client->status = CLIENT_RECONNECTING;
    begin_tries(client, max_u32(client->config.is_local ? 0 : client->grace_ms, MIN_RECONNECT_MS),
                now);
    route_note_loss(&client->route, was_silent || client->server_is_restarting);
}

static void give_up(Client *client, const char *reason) {
    Problem problem;
    if (client->route.is_redirected)
        problem_set(&problem, "sent on to the server at %.80s, which cannot be reached: %s",
                    client->route.current.address, reason);
    else
        problem_set(&problem, "lost the server, and could not reconnect: %s", reason);
    client_fail(client, problem.text);
}

static void lose(Client *client, const char *reason, bool was_silent, Millis now) {
    hang_up(client, now);
    if (client->status == CLIENT_CONNECTING && !route_is_in_cluster(&client->route)) {
        client->never_reached = true;
        client_fail(client, reason);
    } else if (connection_is_logged_in(client)) {
        begin_reconnecting(client, was_silent, now);
    } else if (now >= client->give_up_at) {
        give_up(client, reason);
    } else {
        if (client->status == CLIENT_ONLINE)
            client->status = CLIENT_RECONNECTING;
        route_note_failure(&client->route);
        client->redial_delay = earliest(client->redial_delay * 2, LONGEST_REDIAL_MS);
    }
    client->redial_at = now + client->redial_delay;
}

void client_disconnected(Client *client, const char *reason, Millis now) {
    lose(client, reason, false, now);
}

void client_refuse_server(Client *client, const char *sentence, Millis now) {
    if (client->route.is_redirected)
        client_fail(client, sentence);
    else
        client_disconnected(client, sentence, now);
}

/* Returns false for a request that cannot be ours. */
static bool begin_move(Client *client, const uint8_t *request, size_t size) {
    if (!connection_is_logged_in(client))
        return false;
    if (!outbox_is_repeat(&client->outbox, request, size) ||
        client->now >= client->welcomed_at + SETTLED_MS)
        route_end_redirects(&client->route);
    if (!outbox_rewind(&client->outbox, request, size))
        return false;
    client->is_moving = true;
    client->session[0] = '\0';
    message_free(&client->queued);
    return true;
}

bool connection_take_redirect(Client *client, const Redirect *redirect) {
    if (redirect->request_count > 0 &&
        !begin_move(client, redirect->request, redirect->request_count))
        return false;
    hang_up(client, client->now);
    if (connection_is_logged_in(client))
        begin_reconnecting(client, false, client->now);
    if (client->status != CLIENT_RECONNECTING && client->route.redirects == 0)
        begin_tries(client, MOVE_WITHIN_MS, client->now);
    if (route_follow(&client->route, &redirect->server))
        dial(client, client->now);
    else
        client_fail(client, "the servers keep sending you on to each other: try again in a minute");
    return true;
}

static Millis ping_interval(const Client *client) {
    return client_room(client) ? PING_IN_ROOM_MS : PING_OUTSIDE_MS;
}

void client_ping_after(Client *client, Millis delay) {
    client->pinged_at = client->now + delay - ping_interval(client);
    client->ping_id++;
}

Millis connection_keep_alive(Client *client, Millis now) {
    if (now >= client->answer_due)
        lose(client, "no answer", true, now);
    if (client->status != CLIENT_CLOSED && client->connection == CONNECTION_DOWN) {
        if (now < client->redial_at)
            return client->redial_at;
        dial(client, now);
    }
    if (!connection_is_logged_in(client) || client->answer_due != NEVER)
        return client->answer_due;

    /* A ping that goes with a move costs neither side a write of its own. */
    Millis due = client->pinged_at + ping_interval(client);
    if (client->pinged_at != NEVER && now + (client->output.length ? PING_EARLY_MS : 0) < due)
        return due;
    client->pinged_at = now;
    client->answer_due = now + ANSWER_WITHIN_MS;
    connection_transmit(client, &(Message){MSG_PING, .ping = {++client->ping_id}});
    return client->answer_due;
}
