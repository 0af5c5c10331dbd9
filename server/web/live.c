#include "server/web/live.h"

#include "base/memory.h"
#include "base/name.h"
#include "base/text.h"
#include "protocol/codec.h"
#include "protocol/fields.h"

typedef struct {
    Pump *pump;
    TaskQueue *tasks;
    Conn *conn;  /* NULL once it is closing */
    SlotId link; /* to the core */
} Spectator;

/* Returns what is wrong with the parameters, or else NULL and the message that joins. */
static const char *read_parameters(const HttpRequest *request, Message *join) {
    const char *room = request_parameter(request, "room");
    const char *event = request_parameter(request, "event");
    const char *stage = request_parameter(request, "stage"), *id = room ? room : event;
    const char *name = request_parameter(request, "name");
    Optional deltas = only_if(request_parameter(request, "deltas") != NULL);
    if (request->bad_target)
        return request->bad_target->sentence;
    if (name && !id && !stage && strlen(name) <= NAME_MAX_BYTES) {
        *join = (Message){MSG_JOIN,
                          .join = {"", .spectate = true, .follow = name, .takes_deltas = deltas}};
        return NULL;
    }
    if (!id || name || (room && (event || stage)))
        return "give room=CODE, name=NAME, or event=ID with an optional stage=N";
    if (strlen(id) > WORD_BYTES)
        return "a room's code or an event's ID has at most 64 bytes";
    if (room) {
        *join = (Message){MSG_JOIN, .join = {room, .spectate = true, .takes_deltas = deltas}};
        return NULL;
    }
    *join = (Message){MSG_EVENT_WATCH,
                      .event_request = {event, {stage != NULL}, .takes_deltas = deltas}};
    uint32_t *number = &join->event_request.stage.value;
    if (stage && !(text_to_number(stage, number) && *number < MAX_BRACKET - 1))
        return "that is no event's stage: give a whole number, counted from 0";
    return NULL;
}

static bool has_error_or_left(const uint8_t *bytes, size_t length) {
    for (size_t at = 0, size;
         at < length && prescan(bytes + at, length - at, REPLY_MAX_BYTES, &size) == SCAN_COMPLETE;
         at += size)
        if (message_is_of_type(bytes + at, size, MSG_ERROR) ||
            message_is_of_type(bytes + at, size, MSG_LEFT))
            return true;
    return false;
}

static void spectator_free(void *owner) {
    Spectator *spectator = owner;
    pump_close_web_spectator(spectator->pump, spectator->link);
    free(spectator);
}

static void on_core_output(void *owner, const uint8_t *bytes, size_t length, bool last) {
    Spectator *spectator = owner;
    if (!spectator->conn)
        return;
    conn_write(spectator->conn, bytes, length);
    if (last || has_error_or_left(bytes, length)) {
        conn_finish(spectator->conn);
        spectator->conn = NULL;
        /* The pump is flushing, and cannot be called from here. */
        task_queue_post(spectator->tasks, spectator_free, spectator);
    }
}

static void ignore_bytes(void *owner, const uint8_t *bytes, size_t length) {
    (void)owner, (void)bytes, (void)length;
}

static void on_closed(void *spectator, int status) {
    (void)status;
    spectator_free(spectator);
}

void live_open(Pump *pump, TaskQueue *tasks, Conn *conn, const Address *address,
               const HttpRequest *request) {
    static const ConnEvents EVENTS = {.on_bytes = ignore_bytes, .on_closed = on_closed};
    Message join;
    Buffer encoded = {0};
    const char *fault = read_parameters(request, &join);
    if (fault) {
        message_encode(&(Message){MSG_ERROR, .error = {"bad_parameter", fault, .fatal = true}},
                       &encoded);
        conn_write(conn, encoded.bytes, encoded.length);
        conn_finish(conn);
    } else {
        Spectator *spectator = MEM_NEW(Spectator);

        *spectator = (Spectator){pump, tasks, conn,
                                 pump_open_web_spectator(pump, address, on_core_output, spectator)};
        conn_set_events(conn, &EVENTS, spectator);
        message_encode(&join, &encoded);
        pump_feed_web_spectator(pump, spectator->link, &encoded);
    }
    buffer_free(&encoded);
}
