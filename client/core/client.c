#include "client/core/client.h"

#include <string.h>

#include "base/signature.h"
#include "base/text.h"
#include "client/core/rating_words.h"

enum {
    ANSWER_WITHIN_MS = 5000,
    PING_IN_ROOM_MS = 2000,
    PING_OUTSIDE_MS = 35000, /* Longer than the server's, whose pings go out in batches. */
    PING_EARLY_MS = 500,
    FIRST_REDIAL_MS = 100,
    LONGEST_REDIAL_MS = 1000,
    MIN_RECONNECT_MS = 5000,
    CLOCK_CORRECTION_MS = 100,
    /* A frozen server still accepts connections, so each step of a try has only this long. */
    SHORT_TRY_MS = 2000,
    HURRY_MS = 15000,
    MOVE_WITHIN_MS = 30000,
    SETTLED_MS = 10000, /* A redirect this long after a login is not one more in a row. */
};

void client_init(Client *client, const ClientConfig *config) {
    *client = (Client){.config = *config, .connection = CONNECTION_DIALING, .answer_due = NEVER};
    client->follow_up_at = NEVER;
    if (config->name)
        text_copy(client->name, sizeof client->name, config->name);
    client->config.name = NULL;
}

static void forget_race(Client *client) {
    message_free(&client->results);
    race_free(&client->race);
    trial_run_free(&client->trial);
    coop_game_free(&client->coop);
}

static void forget_room(Client *client) {
    message_free(&client->room);
    forget_race(client);
}

void client_free(Client *client) {
    forget_room(client);
    message_free(&client->queued);
    route_free(&client->route);
    outbox_free(&client->outbox);
    buffer_free(&client->output);
    reader_reset(&client->reader);
    delta_reader_reset(&client->deltas);
}

const RoomInfo *client_room(const Client *client) {
    return client->room.arena ? &client->room.room : NULL;
}

const Results *client_results(const Client *client) {
    return client->results.arena ? &client->results.results : NULL;
}

const Queued *client_queued(const Client *client) {
    return client->queued.arena ? &client->queued.queued : NULL;
}

bool client_is_in_rated_room(const Client *client) {
    return client_room(client) && client_room(client)->rated.value;
}

const SeatInfo *client_seat_of(const Client *client, uint32_t player) {
    const RoomInfo *room = client_room(client);
    for (uint32_t i = 0; room && i < room->seats_count; i++)
        if (room->seats[i].badge.player == player)
            return &room->seats[i];
    return NULL;
}

const SeatInfo *client_seat(const Client *client) {
    return client_seat_of(client, client->player);
}

uint32_t client_phase_left(const Client *client) {
    Millis left = client_room(client)->phase_left_ms;
    return (uint32_t)(left - earliest(left, client->now - client->room_heard_at));
}

const RoomEvent *client_event(const Client *client) {
    return client_room(client) ? client_room(client)->event : NULL;
}

uint32_t client_own_racer(const Client *client) {
    return client->coop.active ? client->coop.role : client->race.you;
}

const Result *client_own_result(const Client *client) {
    const Results *results = client_results(client);
    uint32_t you = client_own_racer(client);
    return results && you < results->racers_count ? &results->racers[you] : NULL;
}

bool client_is_playing(const Client *client) {
    return race_is_running(&client->race) || coop_game_is_running(&client->coop);
}

bool client_is_host(const Client *client) {
    const RoomInfo *room = client_room(client);
    return room && room->host == client->player;
}

bool message_refuses(const Message *message, MessageType request) {
    return message->type == MSG_ERROR && message->error.about &&
           strcmp(message->error.about, MESSAGE_SCHEMAS[request].name) == 0;
}

bool message_says_unknown(const Message *message) {
    return message->type == MSG_ERROR &&
           error_code_named(message->error.code) == ERROR_UNKNOWN_MESSAGE;
}

bool message_calls_off(const Message *message) {
    return message->type == MSG_NOTICE &&
           error_code_named(message->notice.code) != ERROR_SETTINGS_CHANGED;
}

Date client_date(const Client *client) {
    return client->welcome_date + (Date)((client->now - client->welcomed_at) / 1000);
}

static void trace(const Client *client, const char *arrow, const Message *message) {
    if (!client->config.trace)
        return;
    Buffer line = {0};
    buffer_add_text(&line, arrow);
    message_print(message, &line);
    client->config.trace(buffer_text(&line));
    buffer_free(&line);
}

static void transmit(Client *client, const Message *message) {
    trace(client, "-> ", message);
    message_encode(message, &client->output);
}

static bool is_logged_in(const Client *client) {
    return client->status == CLIENT_ONLINE && !client->is_moving;
}

bool client_send(Client *client, const Message *message) {
    if (client->status != CLIENT_ONLINE)
        return false;
    if (client->is_moving) {
        trace(client, "-> ", message);
        return outbox_hold(&client->outbox, message);
    }
    outbox_note_sent(&client->outbox, message);
    transmit(client, message);
    return true;
}

void client_drop_requests(Client *client) {
    buffer_free(&client->outbox.requests);
}

void client_quit(Client *client) {
    if (is_logged_in(client))
        transmit(client, &(Message){MSG_BYE});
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
    transmit(client, &(Message){MSG_HELLO, .hello = hello});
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
        transmit(client, &(Message){MSG_VIA, .via = {client->route.current.address}});
    /* A live server may hold a `hello` for a while, but it answers a `knock` at once. */
    client->awaits_challenge = wants_own_name(client) || hurries(client, now);
    if (client->awaits_challenge)
        transmit(client, &(Message){MSG_KNOCK});
    else
        say_hello(client, NULL);
}

/* The token itself never travels, so a server that poses as another learns nothing. */
static void take_challenge(Client *client, const Challenge *challenge) {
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
    } else if (is_logged_in(client)) {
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

static void notify(Client *client, Message *message) {
    if (client->config.on_message && client->status != CLIENT_CLOSED)
        client->config.on_message(client->config.owner, message);
}

/* Returns false for a request that cannot be ours. */
static bool begin_move(Client *client, const uint8_t *request, size_t size) {
    if (!is_logged_in(client))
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

static bool take_redirect(Client *client, const Redirect *redirect) {
    if (redirect->request_count > 0 &&
        !begin_move(client, redirect->request, redirect->request_count))
        return false;
    hang_up(client, client->now);
    if (is_logged_in(client))
        begin_reconnecting(client, false, client->now);
    if (client->status != CLIENT_RECONNECTING && client->route.redirects == 0)
        begin_tries(client, MOVE_WITHIN_MS, client->now);
    if (route_follow(&client->route, &redirect->server))
        dial(client, client->now);
    else
        client_fail(client, "the servers keep sending you on to each other: try again in a minute");
    return true;
}

static void take_welcome(Client *client, const Welcome *welcome) {
    const Buffer *held = &client->outbox.requests;
    if (!client->is_moving) {
        client_drop_requests(client);
        route_end_redirects(&client->route);
    } else if (held->length > 0) {
        buffer_append(&client->output, held->bytes, held->length);
    }
    client->is_moving = client->route.is_redirected = false;
    client->status = CLIENT_ONLINE;
    client->server_is_restarting = false;
    client->player = welcome->player;
    client->grace_ms = welcome->grace_ms;
    client->pinged_at = NEVER;
    client->welcome_date = welcome->date.value;
    client->welcomed_at = client->now;
    client->is_guest = value_or(welcome->guest, true);
    client->server_has_bots = welcome->has_bots.value;
    client->has_web_play = welcome->web_play.value;
    if (welcome->why_guest && !client->why_guest.text[0])
        problem_set(&client->why_guest, "%s", welcome->why_guest);
    if (!client->is_guest && client->server_id.text[0])
        client->config.keyring.note_accepted(&client->config.keyring, &client->server_id,
                                             client->name);
    text_copy(client->name, sizeof client->name, welcome->name);
    text_copy(client->session, sizeof client->session, welcome->session ? welcome->session : "");
    text_copy(client->join_address, sizeof client->join_address,
              welcome->join_address ? welcome->join_address : "");
    text_copy(client->join_fingerprint.text, sizeof client->join_fingerprint.text,
              welcome->join_fingerprint ? welcome->join_fingerprint : "");
    text_copy(client->ssh_host, sizeof client->ssh_host,
              welcome->ssh_host ? welcome->ssh_host : "");
    client->ssh_port = (uint16_t)welcome->ssh_port.value;
    bool was_moved = welcome->room && (!client_room(client) ||
                                       strcmp(welcome->room, client_room(client)->code) != 0);
    if (was_moved)
        message_free(&client->queued);
    if (client_queued(client)) /* The place in the queue may have gone with the connection. */
        client_send(client, &(Message){MSG_QUEUE});
    if (client_room(client) && was_moved) {
        forget_room(client);
        notify(client, &(Message){MSG_LEFT, .notice = {"moved", "you were moved to another room"}});
    } else if (client_room(client) && !welcome->room) {
        forget_room(client);
        notify(client, &(Message){MSG_LEFT, .notice = {"timed_out", "your seat was gone when the "
                                                                    "connection came back"}});
    }
}

static void take_new_name(Client *client, const char *name) {
    const Keyring *keyring = &client->config.keyring;
    if (client->token_name[0] && keyring->note_renamed)
        keyring->note_renamed(&client->server_id, client->token_name, name);
    text_copy(client->name, sizeof client->name, name);
}

/* Whether a later try, or another server, may get past this fatal error. */
static bool may_pass(const Client *client, ErrorCode code) {
    bool is_returning = client->status == CLIENT_RECONNECTING || client->is_moving;
    bool has_others = route_is_in_cluster(&client->route);
    return (is_returning && (code == ERROR_SERVER_FULL || code == ERROR_TOO_MANY_CONNECTIONS)) ||
           (has_others && (code == ERROR_LEASE_LOST || (is_returning && code == ERROR_SHUTDOWN)));
}

static void take_error(Client *client, const Error *error) {
    Problem problem;
    problem_set(&problem, "%s", error->message);
    if (error_code_named(error->code) == ERROR_NAME_TAKEN && client->server_id.text[0])
        problem_set(&problem, "%s. If it is yours, %s", error->message,
                    client->why_guest.text[0]
                        ? client->why_guest.text
                        : "bring it from your other machine: see mazerace identity --help");
    if (error->fatal && !may_pass(client, error_code_named(error->code))) {
        client->fatal_error = error_code_named(error->code);
        client_fail(client, problem.text);
    }
    /* Only a broken clock runs ahead. Holding it back lets the racer go on. */
    if (error_code_named(error->code) == ERROR_AHEAD_OF_CLOCK)
        client->race.began_at += CLOCK_CORRECTION_MS;
}

static void take_room(Client *client, Message *message) {
    uint32_t round = client->coop.active ? client->coop.round : client->race.round;
    if (message->room.phase < PHASE_RACING || message->room.round != round)
        forget_race(client);
    message_keep(&client->room, message);
    client->room_heard_at = client->now;
}

static bool take_go(Client *client, Message *message) {
    const RoomInfo *room = client_room(client);
    message_free(&client->results);
    coop_game_free(&client->coop);
    if (!room || !race_take_go(&client->race, message, client->now))
        return false;
    if (!client->race.resumed)
        trial_run_free(&client->trial);
    if (client->config.wants_targets && settings_describe_mode(&room->settings, MODE_SOLO) &&
        room->phase == PHASE_RACING && client->race.you != NO_RACER &&
        !trial_run_targets(&client->trial))
        client_send(client, &(Message){MSG_GET_TARGETS});
    return true;
}

/* Returns false for a message that makes no sense. */
static bool take(Client *client, Message *message) {
    if (message->type == MSG_ROOM || message->type == MSG_QUEUED)
        route_end_redirects(&client->route);
    switch (message->type) {
    case MSG_SERVERS:
        message_keep(&client->route.servers, message);
        client->route.turn = 0;
        return true;
    case MSG_REDIRECT:
        return take_redirect(client, &message->redirect);
    case MSG_CHALLENGE:
        take_challenge(client, &message->challenge);
        return true;
    case MSG_WELCOME:
        take_welcome(client, &message->welcome);
        return true;
    case MSG_RENAMED:
        take_new_name(client, message->renamed.name);
        return true;
    case MSG_ERROR:
        rating_explain_unknown(&message->error);
        take_error(client, &message->error);
        if (message_refuses(message, MSG_QUEUE))
            message_free(&client->queued);
        return true;
    case MSG_QUEUED:
        message_keep(&client->queued, message);
        client->queued_heard_at = client->now;
        return true;
    case MSG_UNQUEUED:
        message_free(&client->queued);
        return true;
    case MSG_PING:
        if (!client_room(client) && client->pinged_at != NEVER)
            client->pinged_at = client->now;
        if (is_logged_in(client))
            transmit(client, &(Message){MSG_PONG, .ping = message->ping});
        return true;
    case MSG_PONG:
        if (message->ping.id == client->ping_id && client->pinged_at != NEVER)
            client->ping_ms = some((uint32_t)(client->now - client->pinged_at));
        return true;
    case MSG_ROOM:
        take_room(client, message);
        return true;
    case MSG_LEFT:
        forget_room(client);
        return true;
    case MSG_GO:
        return take_go(client, message);
    case MSG_SPLIT:
    case MSG_TARGETS:
    case MSG_REVIEW:
        return trial_run_take(&client->trial, &client->race, message);
    case MSG_QUEST:
        message_free(&client->results);
        race_free(&client->race);
        return client_room(client) && coop_game_take(&client->coop, message, client->now);
    case MSG_CHART:
    case MSG_JOURNEY:
    case MSG_SCENE:
        return coop_game_take(&client->coop, message, client->now);
    case MSG_OUTAGE:
        race_take_outage(&client->race, &message->outage);
        client->coop.off_clock_ms = message->outage.off_clock_ms;
        return true;
    case MSG_RESTARTING:
        client->server_is_restarting = true;
        return true;
    case MSG_STATE:
        return race_take_state(&client->race, &message->state);
    case MSG_STANDINGS:
        return race_take_standings(&client->race, &message->standings);
    case MSG_RESULTS:
        if (client->coop.active ? !coop_game_take(&client->coop, message, client->now)
                                : !race_take_results(&client->race, &message->results))
            return false;
        message_keep(&client->results, message);
        return true;
    default:
        return true;
    }
}

static void fail_on_nonsense(Client *client, const char *detail) {
    Problem problem;
    problem_set(&problem, "the other side does not speak mazerace's protocol: %s", detail);
    client_fail(client, problem.text);
}

static bool on_bytes_of_message(void *context, const uint8_t *bytes, size_t size) {
    Client *client = context;
    Message message;
    Problem problem;
    DecodeStatus status = delta_decode(&client->deltas, bytes, size, &message, &problem);
    bool is_last = status == DECODED && message.type == MSG_REDIRECT;
    if (status == DECODED) {
        trace(client, "<- ", &message);
        bool ends_move = client->is_moving && message.type == MSG_WELCOME;
        if (!take(client, &message))
            fail_on_nonsense(client, is_last ? "a redirect has no request of ours"
                                             : "a message contradicts the race");
        else if (!ends_move)
            notify(client, &message);
    } else if (status != DECODE_UNKNOWN_TYPE) {
        fail_on_nonsense(client, problem.text);
    }
    message_free(&message);
    return client->status != CLIENT_CLOSED && !is_last;
}

void client_receive(Client *client, const uint8_t *bytes, size_t length, Millis now) {
    client->now = now;
    if (client->status == CLIENT_CLOSED)
        return;
    if (reader_feed(&client->reader, bytes, length, REPLY_MAX_BYTES, on_bytes_of_message, client) !=
        SCAN_PARTIAL)
        fail_on_nonsense(client, "check the address and the port");
    if (is_logged_in(client))
        client->answer_due = NEVER;
}

static Millis ping_interval(const Client *client) {
    return client_room(client) ? PING_IN_ROOM_MS : PING_OUTSIDE_MS;
}

void client_ping_after(Client *client, Millis delay) {
    client->pinged_at = client->now + delay - ping_interval(client);
    client->ping_id++;
}

/* Pings, and reconnects when a ping gets no answer. Returns the next deadline. */
static Millis keep_alive(Client *client, Millis now) {
    if (now >= client->answer_due)
        lose(client, "no answer", true, now);
    if (client->status != CLIENT_CLOSED && client->connection == CONNECTION_DOWN) {
        if (now < client->redial_at)
            return client->redial_at;
        dial(client, now);
    }
    if (!is_logged_in(client) || client->answer_due != NEVER)
        return client->answer_due;

    /* A ping that goes with a move costs neither side a write of its own. */
    Millis due = client->pinged_at + ping_interval(client);
    if (client->pinged_at != NEVER && now + (client->output.length ? PING_EARLY_MS : 0) < due)
        return due;
    client->pinged_at = now;
    client->answer_due = now + ANSWER_WITHIN_MS;
    transmit(client, &(Message){MSG_PING, .ping = {++client->ping_id}});
    return client->answer_due;
}

/* A `pong` needs no answer, and changes nothing. See FOLLOW_UP_MS. */
static Millis follow_up_finish(Client *client, Millis now) {
    if (now >= client->follow_up_at) {
        client->follow_up_at = NEVER;
        if (is_logged_in(client))
            transmit(client, &(Message){MSG_PONG, .ping = {0}});
    }
    return client->follow_up_at;
}

Millis client_tick(Client *client, Millis now) {
    client->now = now;
    if (client->status == CLIENT_CLOSED)
        return NEVER;
    const StepSource *step_source = &client->config.step_source;
    Millis step_due = race_advance(&client->race, step_source, now);
    bool waits =
        !is_logged_in(client) || (step_due != NEVER && step_source->holds_back &&
                                  step_source->holds_back(step_source->self, &client->race));
    for (Message move = {MSG_MOVE}; !waits && race_next_move(&client->race, &move.move);) {
        transmit(client, &move);
        if (client->race.predicted.status == RACER_FINISHED)
            client->follow_up_at = now + FOLLOW_UP_MS;
    }
    step_due = earliest(step_due, follow_up_finish(client, now));

    Millis tick_due =
        client->config.on_tick ? client->config.on_tick(client->config.owner, now) : NEVER;
    for (Message move = {MSG_MOVE}; coop_game_next_move(&client->coop, now, &move.move);)
        transmit(client, &move);
    step_due = earliest(step_due, coop_game_deadline(&client->coop));
    return earliest(earliest(step_due, tick_due), keep_alive(client, now));
}
