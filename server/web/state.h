/* What the files of the web server share. */
#pragma once

#include "base/hash_map.h"
#include "server/io/listener.h"
#include "server/web/agenda.h"
#include "server/web/lag.h"
#include "server/web/outbox.h"
#include "server/web/web.h"

enum { MOST_HEAD_BYTES = 8192, HTTP_STATUSES = 600 };

typedef struct Household Household;
typedef struct Ticket Ticket;

typedef enum {
    VISIT_AWAITING,  /* a request, or the rest of one */
    VISIT_QUEUED,    /* at the desk */
    VISIT_ASKING,    /* the desk is working on its request */
    VISIT_ANSWERING, /* its response is being sent */
    VISIT_RESTING,   /* it was told to slow down, and is not read meanwhile */
    VISIT_WATCHING,  /* a WebSocket */
    VISIT_PARTING,   /* a WebSocket that closes once all is sent */
    VISIT_CLOSING,   /* it has been sent the closing frame */
    VISIT_DROPPED,
} VisitStage;

typedef enum { DROP_IDLE, DROP_STALLED, DROP_FLOODING, DROP_REASONS } DropReason;

/* What a response depends on, beside its content. */
typedef struct {
    bool wants_head_only;
    bool is_last; /* of its connection */
    bool is_for_programs;
} Manner;

/* One connection. It is at the door, with a `conn`, until its first request has come, and from then
 * on is libwebsockets', with a `socket`. */
typedef struct {
    Web *web;
    Household *household; /* NULL where addresses are not limited */
    Conn *conn;
    struct lws *socket;
    Address address;
    VisitStage stage;
    Buffer request; /* at the door its head so far; for a WebSocket, what the core is to be asked */
    Spot presence;
    Chore chore;
    Deadline deadline;

    Outbox outbox;
    size_t charged;
    Spot backlog;

    /* While it is HTTP. */
    Ticket *ticket;
    Deadline retry; /* while its socket is full */
    uint32_t retry_ms;
    Manner manner;
    bool is_one_off; /* its first request is its last */
    bool must_rest;
    bool is_paused; /* nothing is read from it */

    bool is_websocket;
    bool awaits_writing;
    bool owes_ping;
    uint32_t pings_unanswered;
    SlotId web_spectator;
    Rate frames;
} Visitor;

/* Those that have work for another thread, which one does at a time. */
typedef struct {
    Waitlist waiting;
    bool is_working;
} Lane;

/* The requests under /api/. */
typedef struct {
    Waitlist light, heavy; /* that wait to talk to the core */
    size_t talking, talking_heavy;
    Lane light_work, heavy_work;
} Desk;

struct Web {
    WebConfig config;
    Pump *pump;
    Agenda agenda;

    Listener listener;
    ConnPolicy door_policy;
    uint32_t accepted_in_a_row;
    Chore accepting;

    struct lws_context *context;
    struct lws_vhost *host;
    Visitor *arriving; /* while libwebsockets is taking its socket */

    Waitlist visitors;
    HashMap households;
    Rate requests;
    Waitlist backlogs; /* of those with output waiting, the longest stalled first */
    size_t queued_bytes;
    Desk desk;

    Millis stops_at; /* 0 until web_stop */
    Chore winding_up;

    Lag lag;
    uint64_t started_ms;
    size_t spectators;
    uint64_t responses[HTTP_STATUSES];
    uint64_t drops[DROP_REASONS];
};

/* Every time limit is a multiple of this. */
static inline Millis web_patience_ms(const Web *web) {
    return (Millis)web->config.limits.hello_timeout_s * 1000;
}

/* Call when something that a stop waits for has ended. */
static inline void web_review_stop(Web *web) {
    if (web->stops_at)
        agenda_add(&web->agenda, &web->winding_up);
}
