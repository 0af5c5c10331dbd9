#include "server/web/door.h"

#include <ctype.h>
#include <string.h>

#include "net/loop.h"
#include "server/web/admission.h"
#include "server/web/query.h"
#include "server/web/transport.h"
#include "server/web/visitor.h"

enum { MOST_ACCEPTED_IN_A_ROW = 16 };

static void turn_away(Web *web, Conn *conn, HttpRefusal refusal) {
    Buffer words = {0};
    reply_format_last_words(web, refusal, &words);
    conn_write(conn, words.bytes, words.length);
    conn_finish(conn);
    buffer_free(&words);
}

static bool has_whole_head(const Buffer *request) {
    size_t length = earliest(request->length, MOST_HEAD_BYTES);
    return memmem(request->bytes, length, "\n\r\n", 3) || memmem(request->bytes, length, "\n\n", 2);
}

static HttpRefusal objection_to_head(const char *head) {
    const char *target = head + strcspn(head, " \r\n");
    if (*target++ != ' ')
        return NOT_HTTP;
    size_t length = strcspn(target, " \r\n");
    if (strncmp(target + length, " HTTP/1.", strlen(" HTTP/1.")) != 0)
        return NOT_HTTP;
    if (strncmp(head, "GET ", strlen("GET ")) != 0 && strncmp(head, "HEAD ", strlen("HEAD ")) != 0)
        return WRONG_METHOD;
    return query_objection_to_target(target, length);
}

/* Apache's client for Java offers TLS with every request, and libwebsockets refuses an offer that
 * it does not know. Renames the header, and returns whether there was one. */
static bool hide_offer_of_tls(Buffer *request) {
    static const char OFFER[] = "\nUpgrade: TLS/";
    const char *head = buffer_text(request), *offer = strcasestr(head, OFFER);
    if (offer)
        request->bytes[offer + 1 - head] = 'X';
    return offer != NULL;
}

static void on_bytes(void *owner, const uint8_t *bytes, size_t length) {
    Visitor *visitor = owner;
    Buffer *request = &visitor->request;
    buffer_append(request, bytes, length);
    HttpRefusal refusal = {431, "too_large",
                           "a request's address and headers can have at most 8 KiB"};
    if (!isalpha(request->bytes[0]))
        refusal = NOT_HTTP;
    else if (has_whole_head(request))
        refusal = objection_to_head(buffer_text(request));
    else if (request->length < MOST_HEAD_BYTES)
        return;

    Conn *conn = visitor->conn;
    visitor->conn = NULL;
    if (refusal.status) {
        turn_away(visitor->web, conn, refusal);
        visitor_free(visitor);
    } else {
        visitor->is_one_off = hide_offer_of_tls(request); /* The next would not pass the door. */
        transport_adopt(visitor, conn_take_socket(conn));
    }
}

static void on_open(void *owner) {
    (void)owner;
}

static void on_closed(void *owner, int status) {
    (void)status;
    visitor_free(owner);
}

static void accept_caller(Web *web) {
    static const ConnEvents EVENTS = {on_open, on_bytes, on_closed};
    Conn *conn = conn_accept((uv_stream_t *)&web->listener.tcp, &web->door_policy, NULL, NULL);
    Address address = conn_remote_address(conn);
    HttpRefusal refusal = admission_objection_to_connection(web, &address);
    if (refusal.status) {
        turn_away(web, conn, refusal);
        return;
    }
    Visitor *visitor = visitor_new(web, &address);
    visitor->conn = conn;
    conn_hand_over(conn, &EVENTS, visitor);
}

static void resume_accepting(void *owner) {
    Web *web = owner;
    web->accepted_in_a_row = 0;
    accept_caller(web);
}

/* libuv brings no other caller while one is left waiting. */
static void on_caller(void *owner, uv_stream_t *stream) {
    (void)stream;
    Web *web = owner;
    if (++web->accepted_in_a_row < MOST_ACCEPTED_IN_A_ROW)
        accept_caller(web);
    else
        agenda_add(&web->agenda, &web->accepting);
}

bool door_open(Web *web, const Address *address, Problem *problem) {
    web->door_policy.output = (OutputBudget){MOST_HEAD_BYTES, SIZE_MAX};
    web->accepting = (Chore){{web}, resume_accepting};
    web->listener = (Listener){"--http", "give it only a port", on_caller, web};
    return listener_open(&web->listener, web->agenda.idle.loop, address, problem);
}

void door_close(Web *web) {
    waitlist_leave(&web->accepting.spot);
    loop_close_handle(&web->listener.tcp);
}
