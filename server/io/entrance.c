#include "server/io/entrance.h"

#include "base/memory.h"
#include "net/loop.h"
#include "net/proxy_header.h"

enum { HEADER_WITHIN_MS = 5000, MOST_WAITING = 256, MOST_IN_A_TURN = 8 };

typedef struct {
    Entrance *entrance;
    SlotId id;
    Conn *conn;
    Address proxy;
    uv_timer_t timer;
    Buffer start;     /* what has come of the header */
    bool is_nameless; /* The header was whole, and named nobody. */
} Arrival;

/* A health check would repeat it for ever. */
static void tell_once(Entrance *entrance, bool *has_told, const Address *from, const char *what) {
    if (*has_told)
        return;
    *has_told = true;
    Problem line;
    problem_set(&line, "%.64s sent a PROXY header%s", from->host, what);
    entrance->log(LOG_WARN, line.text);
}

static void free_arrival(uv_handle_t *timer) {
    Arrival *arrival = timer->data;
    buffer_free(&arrival->start);
    free(arrival);
}

static void stop_waiting(Arrival *arrival) {
    slots_remove(&arrival->entrance->waiting, arrival->id);
    conn_set_preface_reader(arrival->conn, NULL);
    uv_close((uv_handle_t *)&arrival->timer, free_arrival);
}

static void drop(Arrival *arrival) {
    stop_waiting(arrival);
    conn_abort(arrival->conn);
}

static void queue_handshake_as(Entrance *entrance, Conn *conn, const Address *caller) {
    char key[sizeof(Remote){0}.address] = "";
    address_limit_key(caller->host, key, sizeof key);
    conn_set_handshakes(conn, &entrance->handshakes, key);
}

/* Loopback's trust needs both a caller and a proxy on this machine. */
static void admit_caller(Arrival *arrival, const Address *caller) {
    stop_waiting(arrival);
    const Address *address = caller->host[0] ? caller : &arrival->proxy;
    queue_handshake_as(arrival->entrance, arrival->conn, address);
    pump_add_proxied(arrival->entrance->pump, arrival->conn, address,
                     address_is_loopback(caller) && address_is_loopback(&arrival->proxy));
}

/* Without a header, it is someone on the proxy's own machine. */
static void admit_unnamed(Arrival *arrival) {
    admit_caller(arrival, arrival->is_nameless ? &(Address){""} : &arrival->proxy);
}

/* A header that names nobody is mostly a health check's, which the core need not hear of. */
static size_t read_header(void *owner, const uint8_t *bytes, size_t length) {
    Arrival *arrival = owner;
    Entrance *entrance = arrival->entrance;
    size_t before = arrival->start.length;
    buffer_append(&arrival->start, bytes, earliest(length, PROXY_HEADER_MAX_BYTES - before));
    ProxyHeader header;
    switch (arrival->is_nameless
                ? HEADER_ABSENT
                : proxy_header_parse(arrival->start.bytes, arrival->start.length, &header)) {
    case HEADER_ABSENT:
        admit_unnamed(arrival);
        return 0;
    case HEADER_WHOLE:
        arrival->is_nameless = !header.source.host[0];
        if (!arrival->is_nameless)
            admit_caller(arrival, &header.source);
        return header.size - before;
    case HEADER_BAD:
        tell_once(entrance, &entrance->has_told_of_bad_header, &arrival->proxy,
                  " that cannot be read, so its connection was closed");
        drop(arrival);
        return length;
    default:
        return length;
    }
}

/* After a stall of this process, the header may have come and not been read. */
static void on_timeout(uv_timer_t *timer) {
    Arrival *arrival = timer->data;
    conn_read_now(arrival->conn);
    if (!uv_is_closing((uv_handle_t *)timer))
        (arrival->start.length > 0 ? drop : admit_unnamed)(arrival);
}

static void on_closed(void *arrival, int status) {
    (void)status;
    stop_waiting(arrival);
}

static void wait_for_header(Entrance *entrance, uv_loop_t *loop, Conn *conn, const Address *proxy) {
    static const ConnEvents EVENTS = {.on_closed = on_closed};
    Arrival *arrival = MEM_NEW(Arrival);
    *arrival = (Arrival){entrance, slots_add(&entrance->waiting, arrival), conn, *proxy};
    uv_timer_init(loop, &arrival->timer);
    arrival->timer.data = arrival;
    uv_timer_start(&arrival->timer, on_timeout, HEADER_WITHIN_MS, 0);
    conn_set_events(conn, &EVENTS, arrival);
    conn_set_preface_reader(conn, read_header);
    if (entrance->waiting.count > MOST_WAITING)
        on_timeout(&arrival->timer);
}

/* The core refuses it as junk. This only helps a host who forgot the flag. */
static void look_for_stranger(Entrance *entrance, const Conn *conn, const Address *from) {
    enum { TELLING_BYTES = 6 };
    uint8_t start[TELLING_BYTES];
    if (!entrance->has_told_of_stranger && conn_peek(conn, start, sizeof start) == sizeof start &&
        proxy_header_parse(start, sizeof start, &(ProxyHeader){0}) == HEADER_PARTIAL)
        tell_once(entrance, &entrance->has_told_of_stranger, from,
                  ", and was refused. If it is your proxy, add it to --trusted-proxy");
}

static void accept_one(Entrance *entrance, uv_stream_t *listener) {
    Conn *conn = conn_accept(listener, &entrance->pump->policy);
    Address from = conn_remote_address(conn);
    if (!from.host[0]) { /* It was reset already, as haproxy's health checks are. */
        conn_abort(conn);
    } else if (address_list_has(entrance->trusted_proxies, from.host)) {
        wait_for_header(entrance, listener->loop, conn, &from);
    } else {
        look_for_stranger(entrance, conn, &from);
        queue_handshake_as(entrance, conn, &from);
        pump_add_connection(entrance->pump, conn);
    }
}

void entrance_open(Entrance *entrance, uv_loop_t *loop) {
    uv_idle_init(loop, &entrance->next_turn);
    entrance->next_turn.data = entrance;
    handshakes_start(&entrance->handshakes, loop);
}

static void on_next_turn(uv_idle_t *next_turn) {
    Entrance *entrance = next_turn->data;
    uv_idle_stop(next_turn);
    entrance->accepted = 0;
    accept_one(entrance, entrance->listener);
}

/* libuv would accept thousands in one turn of the loop, while the racers wait. It stops when one
 * is left waiting. */
void entrance_accept(void *owner, uv_stream_t *listener) {
    Entrance *entrance = owner;
    if (++entrance->accepted < MOST_IN_A_TURN) {
        accept_one(entrance, listener);
        return;
    }
    entrance->listener = listener;
    uv_idle_start(&entrance->next_turn, on_next_turn);
}

void entrance_close(Entrance *entrance) {
    loop_close_handle(&entrance->next_turn);
    size_t cursor = 0;
    for (Arrival *arrival; (arrival = slots_next(&entrance->waiting, &cursor));)
        drop(arrival);
    slots_free(&entrance->waiting);
    handshakes_stop(&entrance->handshakes);
}
