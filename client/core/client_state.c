#include "client/core/client_state.h"

#include <string.h>

#include "base/text.h"

void client_init(Client *client, const ClientConfig *config) {
    *client = (Client){.config = *config, .connection = CONNECTION_DIALING, .answer_due = NEVER};
    client->follow_up_at = NEVER;
    if (config->name)
        text_copy(client->name, sizeof client->name, config->name);
    client->config.name = NULL;
}

void client_forget_race(Client *client) {
    message_free(&client->results);
    race_free(&client->race);
    trial_run_free(&client->trial);
    coop_game_free(&client->coop);
}

void client_forget_room(Client *client) {
    message_free(&client->room);
    client_forget_race(client);
}

void client_free(Client *client) {
    client_forget_room(client);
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
