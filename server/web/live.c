#include "server/web/live.h"

#include <string.h>

#include "base/text.h"
#include "net/loop.h"
#include "protocol/codec.h"
#include "protocol/fields.h"
#include "server/web/visitor.h"

enum { MOST_FRAME_BYTES = 125, MOST_PINGS_UNANSWERED = 2 };

static const RateLimit FRAME_LIMIT = {.burst = 20, .interval_ms = 500};

static const char *read_query(const WebQuery *query, Message *request) {
    const char *room = query_get(query, "room"), *event = query_get(query, "event");
    const char *stage = query_get(query, "stage"), *id = room ? room : event;
    if (query->refusal.status)
        return query->refusal.sentence;
    if (!id || (room && (event || stage)))
        return "give room=CODE, or event=ID with an optional stage=N";
    if (strlen(id) > WORD_BYTES)
        return "a room's code or an event's ID has at most 64 bytes";
    if (room) {
        *request = (Message){MSG_JOIN, .join = {room, .spectate = true}};
        return NULL;
    }
    *request = (Message){MSG_EVENT_WATCH, .about = {event, {stage != NULL}}};
    uint32_t *number = &request->about.stage.value;
    if (stage && !(text_to_number(stage, number) && *number < MAX_BRACKET - 1))
        return "that is no event's stage: give a whole number, counted from 0";
    return NULL;
}

void live_prepare(Visitor *visitor, const WebQuery *query) {
    Message request;
    const char *fault = read_query(query, &request);
    if (fault)
        message_encode(&(Message){MSG_ERROR, .error = {"bad_parameter", fault, .fatal = true}},
                       &visitor->outbox.bytes);
    else
        message_encode(&request, &visitor->request);
}

void live_begin(Visitor *visitor) {
    visitor->is_websocket = true;
    visitor->web->responses[101]++;
    visitor_enter(visitor, visitor->request.length > 0 ? VISIT_WATCHING : VISIT_PARTING);
    visitor_send(visitor);
}

/* A message is a short array that starts with its short name, so each has a header of one byte. */
static bool is_of_type(const uint8_t *message, size_t size, MessageType type) {
    enum { SHORT_TEXT = 0xa0 };
    const char *name = MESSAGE_SCHEMAS[type].name;
    size_t length = strlen(name);
    return size >= 2 + length && message[1] == SHORT_TEXT + length &&
           memcmp(message + 2, name, length) == 0;
}

static bool has_farewell(const uint8_t *bytes, size_t length) {
    for (size_t at = 0, size;
         at < length && prescan(bytes + at, length - at, REPLY_MAX_BYTES, &size) == SCAN_COMPLETE;
         at += size)
        if (is_of_type(bytes + at, size, MSG_ERROR) || is_of_type(bytes + at, size, MSG_LEFT))
            return true;
    return false;
}

static void pass_on(void *owner, const uint8_t *bytes, size_t length, bool last) {
    Visitor *visitor = owner;
    if (visitor->stage != VISIT_WATCHING)
        return;
    buffer_append(&visitor->outbox.bytes, bytes, length);
    if (last || has_farewell(bytes, length))
        visitor_enter(visitor, VISIT_PARTING);
    visitor_send(visitor);
}

void live_ask_core(Visitor *visitor) {
    Web *web = visitor->web;
    if (web->stops_at) {
        visitor_drop(visitor, DROP_IDLE);
        return;
    }
    web->spectators++;
    visitor->web_spectator =
        pump_open_web_spectator(web->pump, &visitor->address, pass_on, visitor);
    pump_feed_web_spectator(web->pump, visitor->web_spectator, &visitor->request);
    buffer_free(&visitor->request);
}

void live_count_frame(Visitor *visitor, size_t length) {
    if (length > MOST_FRAME_BYTES || !rate_allows(&visitor->frames, FRAME_LIMIT, loop_now()))
        visitor_drop(visitor, DROP_FLOODING);
}

void live_check_pulse(Visitor *visitor) {
    if (visitor->pings_unanswered++ == MOST_PINGS_UNANSWERED) {
        visitor_drop(visitor, DROP_STALLED);
        return;
    }
    visitor->owes_ping = true;
    visitor_enter(visitor, VISIT_WATCHING);
    visitor_send(visitor);
}

void live_leave(Visitor *visitor) {
    if (!visitor->web_spectator)
        return;
    visitor->web->spectators--;
    pump_close_web_spectator(visitor->web->pump, visitor->web_spectator);
}
