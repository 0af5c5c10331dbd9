#include "client/io/link.h"

#include <string.h>

#include "base/duration.h"
#include "base/memory.h"
#include "client/io/trust.h"
#include "net/dial.h"
#include "net/loop.h"

/* TCP doubles its wait after each try, so it comes back seconds after a black-out has ended, and
 * never after a change of address. A racer does better to dial again. A server that has only
 * stalled is not dialled again, as its machine still acknowledges. */
enum { RACER_RESENDS_FOR_MS = 2000 };

struct Link {
    uv_timer_t timer;
    Millis timer_due;
    Client *client; /* NULL once closed */
    Dial *dial;
    Conn *conn;
    bool limits_resending; /* on that connection */
    LinkCallback *on_change;
    LinkTimer *set_timer; /* NULL if the link uses its own */
    void *owner;
    Trust trust;
    Address address; /* of the latest dial */
    TlsTicket *ticket;
};

static const char *describe(int status) {
    if (status == UV_EOF)
        return "the connection was closed";
    if (status == UV_EPROTO)
        return "TLS failed, so it is no mazerace server, or one too busy to answer";
    bool unknown_name = status == UV_EAI_NONAME || status == UV_EAI_NODATA;
    return unknown_name || status == UV_EAI_AGAIN ? "no host of that name was found"
                                                  : uv_strerror(status);
}

static void on_bytes(void *owner, const uint8_t *bytes, size_t length) {
    Link *link = owner;
    client_receive(link->client, bytes, length, loop_now());
    link_service(link);
}

/* Only a server that passed trust_check gets this far, so no other's ticket is kept. */
static void keep_ticket(Link *link) {
    tls_ticket_free(link->ticket);
    link->ticket = conn_ticket(link->conn);
}

/* A resumed session counts as showing the certificate that the first one showed. */
static bool may_resume(const Link *link) {
    return link->ticket && strcmp(tls_ticket_fingerprint(link->ticket).text,
                                  trust_wanted(&link->trust, &link->address)->text) == 0;
}

static void on_closed(void *owner, int status) {
    Link *link = owner;
    if (link->conn)
        keep_ticket(link);
    link->conn = NULL;
    client_disconnected(link->client, describe(status), loop_now());
    link_service(link);
}

static void on_dialed(void *owner, Conn *conn, int status) {
    static const ConnEvents EVENTS = {.on_bytes = on_bytes, .on_closed = on_closed};
    Link *link = owner;
    link->dial = NULL;
    if (!conn) {
        on_closed(link, status);
        return;
    }
    Problem problem;
    if (trust_check(&link->trust, &link->address, conn, &problem)) {
        link->client->fingerprint = conn_fingerprint(conn);
        link->conn = conn;
        link->limits_resending = false;
        conn_set_events(conn, &EVENTS, link);
        client_connected(link->client, loop_now());
    } else {
        conn_abort(conn);
        if (trust_is_first(&link->trust, &link->address))
            client_fail(link->client, problem.text);
        else
            client_refuse_server(link->client, problem.text, loop_now());
    }
    link_service(link);
}

static void on_timer(uv_timer_t *timer) {
    link_service(timer->data);
}

static void limit_resending(Link *link) {
    const Race *race = &link->client->race;
    bool is_racing = race->active && !race->over && race->you != NO_RACER;
    if (is_racing != link->limits_resending)
        conn_limit_resending(link->conn, is_racing ? RACER_RESENDS_FOR_MS : 0);
    link->limits_resending = is_racing;
}

/* Returns false if that changed the client, which then needs a tick. */
static bool sync_connection(Link *link) {
    Client *client = link->client;
    if (link->conn && client->connection != CONNECTION_UP) {
        keep_ticket(link);
        conn_abort(link->conn);
        link->conn = NULL;
    }
    if (link->dial && client->connection != CONNECTION_DIALING) {
        dial_cancel(link->dial);
        link->dial = NULL;
    }
    if (link->conn) {
        limit_resending(link);
        conn_write(link->conn, client->output.bytes, client->output.length);
        buffer_consume(&client->output, client->output.length);
    } else if (client->connection == CONNECTION_DIALING && !link->dial &&
               client->status != CLIENT_CLOSED) {
        Problem problem;
        if (!trust_find_address(&link->trust, &client->route.current, &link->address, &problem)) {
            client_refuse_server(client, problem.text, loop_now());
            return false;
        }
        link->dial = dial_start(link->timer.loop, &link->address, on_dialed, link);
        if (may_resume(link))
            dial_resume(link->dial, link->ticket);
    }
    return true;
}

void link_service(Link *link) {
    Millis due = client_tick(link->client, loop_now());
    link->on_change(link->owner);
    if (!link->client)
        return;
    if (!sync_connection(link))
        due = 0;
    if (link->set_timer)
        link->set_timer(link->owner, due);
    else if (due != link->timer_due || !uv_is_active((uv_handle_t *)&link->timer))
        loop_set_timer(&link->timer, on_timer, due);
    link->timer_due = due;
}

static Link *open_with(uv_loop_t *loop, const Trust *trust, Client *client, LinkCallback *on_change,
                       void *owner) {
    const Address *address = &trust->first;
    Link *link = MEM_NEW(Link);
    *link = (Link){.trust = *trust, .client = client, .on_change = on_change, .owner = owner};
    client->server_password = address->password[0] ? link->trust.first.password : NULL;
    client->uses_via = address->transport == TRANSPORT_KIOSK;
    uv_timer_init(loop, &link->timer);
    link->timer.data = link;
    sync_connection(link);
    return link;
}

Link *link_open(uv_loop_t *loop, const Address *address, Client *client, LinkCallback *on_change,
                void *owner) {
    return open_with(loop, &(Trust){*address}, client, on_change, owner);
}

Link *link_open_beside(const Link *other, Client *client, LinkCallback *on_change, void *owner) {
    client->route.current = other->client->route.current;
    return open_with(other->timer.loop, &other->trust, client, on_change, owner);
}

void link_use_timer(Link *link, LinkTimer *set_timer) {
    link->set_timer = set_timer;
}

static void free_link(uv_handle_t *timer) {
    Link *link = timer->data;
    tls_ticket_free(link->ticket);
    free(link);
}

void link_close(Link *link) {
    client_quit(link->client);
    sync_connection(link);
    if (link->conn)
        conn_finish(link->conn);
    if (link->dial)
        dial_cancel(link->dial);
    link->client = NULL;
    uv_close((uv_handle_t *)&link->timer, free_link);
}

bool link_failure(const Link *link, Problem *problem) {
    const Client *client = link->client;
    if (client->never_reached)
        problem_set(problem,
                    "cannot reach a server at %s: %s. Check the address, and that mazerace-server "
                    "runs there (with --public, if on another machine). To race bots with no "
                    "server, try: mazerace play",
                    address_format(&link->trust.first).text, client->failure.text);
    else
        *problem = client->failure;
    return client->failure.text[0] != '\0';
}

/* People paste a join line into a shell, so it takes nothing from the server that could run there.
 */
static Address safe_address(const char *given, const Address *dialled) {
    Address shared;
    return trust_parse_address(given, dialled->port, &shared) ? shared : *dialled;
}

Address link_address_to_share(const Client *client, const Address *dialled) {
    Address shared = safe_address(client->join_address, dialled);
    Problem unused;
    if (!fingerprint_parse(client->join_fingerprint.text, &shared.fingerprint, &unused))
        shared.fingerprint = (Fingerprint){0};
    return shared;
}

JoinLine link_ssh_line(const Client *client, const Address *dialled, const char *name,
                       const char *code) {
    Address shared = safe_address(client->ssh_host, dialled);
    shared.port = client->ssh_port;
    return shared.port ? ssh_line(&shared, name, code) : (JoinLine){""};
}

LinkInstructions link_instructions(const Client *client, const Address *dialled,
                                   const LinkCode *link) {
    LinkInstructions how = {0};
    Token code = {""};
    if (link->code)
        token_parse(link->code, &code);
    if (client->ssh_port) {
        how.ways[0].heading = "To link an ssh key to your name, type this where the key is:";
        how.ways[how.count++].command = link_ssh_line(client, dialled, client->name, code.text);
    }
    Address shared = link_address_to_share(client, dialled);
    Buffer options = {0};
    buffer_printf(&options, "--name %s --invitation %s", shell_word(client->name).text, code.text);
    how.ways[how.count].heading = "To link a machine that has the terminal client:";
    how.ways[how.count++].command = join_line("join", &shared, buffer_text(&options));
    buffer_free(&options);
    snprintf(how.warning, sizeof how.warning,
             "The code works once, within %s. Whoever uses it can play as you.",
             span_text(link->lasts_s).text);
    return how;
}

Message link_ask_for_web_link(const Address *dialled) {
    bool is_useful = !address_is_loopback(dialled) && strlen(dialled->host) <= URL_MAX_BYTES;
    return (Message){MSG_GET_LINK, .get_link = {is_useful ? dialled->host : NULL}};
}
