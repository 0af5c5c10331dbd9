#include "client/core/client.h"

#include <string.h>

#include "base/text.h"
#include "client/core/rating_words.h"

enum { CLOCK_CORRECTION_MS = 100 };

static void notify(Client *client, Message *message) {
    if (client->config.on_message && client->status != CLIENT_CLOSED)
        client->config.on_message(client->config.owner, message);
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
        client_forget_room(client);
        notify(client, &(Message){MSG_LEFT, .notice = {"moved", "you were moved to another room"}});
    } else if (client_room(client) && !welcome->room) {
        client_forget_room(client);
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
        client_forget_race(client);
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
        return connection_take_redirect(client, &message->redirect);
    case MSG_CHALLENGE:
        connection_take_challenge(client, &message->challenge);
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
        if (connection_is_logged_in(client))
            connection_transmit(client, &(Message){MSG_PONG, .ping = message->ping});
        return true;
    case MSG_PONG:
        if (message->ping.id == client->ping_id && client->pinged_at != NEVER)
            client->ping_ms = some((uint32_t)(client->now - client->pinged_at));
        return true;
    case MSG_ROOM:
        take_room(client, message);
        return true;
    case MSG_LEFT:
        client_forget_room(client);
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
        connection_trace(client, "<- ", &message);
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
    if (connection_is_logged_in(client))
        client->answer_due = NEVER;
}

/* A `pong` needs no answer, and changes nothing. See FOLLOW_UP_MS. */
static Millis follow_up_finish(Client *client, Millis now) {
    if (now >= client->follow_up_at) {
        client->follow_up_at = NEVER;
        if (connection_is_logged_in(client))
            connection_transmit(client, &(Message){MSG_PONG, .ping = {0}});
    }
    return client->follow_up_at;
}

Millis client_tick(Client *client, Millis now) {
    client->now = now;
    if (client->status == CLIENT_CLOSED)
        return NEVER;
    const StepSource *step_source = &client->config.step_source;
    Millis step_due = race_advance(&client->race, step_source, now);
    bool waits = !connection_is_logged_in(client) ||
                 (step_due != NEVER && step_source->holds_back &&
                  step_source->holds_back(step_source->self, &client->race));
    for (Message move = {MSG_MOVE}; !waits && race_next_move(&client->race, &move.move);) {
        connection_transmit(client, &move);
        if (client->race.predicted.status == RACER_FINISHED)
            client->follow_up_at = now + FOLLOW_UP_MS;
    }
    step_due = earliest(step_due, follow_up_finish(client, now));

    Millis tick_due =
        client->config.on_tick ? client->config.on_tick(client->config.owner, now) : NEVER;
    for (Message move = {MSG_MOVE}; coop_game_next_move(&client->coop, now, &move.move);)
        connection_transmit(client, &move);
    step_due = earliest(step_due, coop_game_deadline(&client->coop));
    return earliest(earliest(step_due, tick_due), connection_keep_alive(client, now));
}
