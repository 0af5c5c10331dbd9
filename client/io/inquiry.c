#include "client/io/inquiry.h"

#include "base/rate.h"
#include "client/io/identities.h"
#include "client/io/local_server.h"
#include "files/files.h"
#include "net/loop.h"

enum { ANSWER_WITHIN_MS = 60000 };

/* Under the server's own limit. */
static const RateLimit PACE = {.burst = 50, .interval_ms = 25};

typedef struct {
    const Inquiry *inquiry;
    uv_loop_t loop;
    LocalServer server;
    Client client;
    Link *link;
    char admin_token[256];
    Message request;
    MessageType answer;
    bool unsent;
    Rate requests;
    Millis answer_due;
    Problem failure;
} Visit;

void inquiry_ask(Client *client, const Message *request) {
    Visit *visit = client->config.owner;
    visit->request = *request;
    visit->unsent = true;
}

void inquiry_ask_for(Client *client, const Message *request, MessageType answer) {
    ((Visit *)client->config.owner)->answer = answer;
    inquiry_ask(client, request);
}

static void on_message(void *owner, Message *message) {
    Visit *visit = owner;
    const Inquiry *inquiry = visit->inquiry;
    Client *client = &visit->client;
    Problem problem;
    if (message->type == MSG_ERROR)
        client_fail(client, message->error.message);
    if (message->type == MSG_WELCOME && inquiry->begin &&
        !inquiry->begin(inquiry->owner, client, &problem))
        client_fail(client, problem.text);
    if (message->type != visit->answer)
        return;
    if (!inquiry->on_answer(inquiry->owner, client, message, &problem))
        client_fail(client, problem.text);
    else if (!visit->unsent)
        client_quit(client);
}

static Millis on_tick(void *owner, Millis now) {
    Visit *visit = owner;
    Client *client = &visit->client;
    /* A request is never sent twice: it may have been carried out. */
    if (client->status == CLIENT_RECONNECTING)
        client_fail(client, "the connection was lost before the server had answered");
    if (client->status != CLIENT_ONLINE)
        return NEVER;
    if (visit->unsent) {
        if (!rate_allows(&visit->requests, PACE, now))
            return now + PACE.interval_ms;
        visit->unsent = !client_send(client, &visit->request);
        visit->answer_due = now + ANSWER_WITHIN_MS;
    }
    if (now >= visit->answer_due)
        client_fail(client, "the server did not answer within a minute");
    return visit->answer_due;
}

static void on_change(void *owner) {
    Visit *visit = owner;
    if (visit->client.status != CLIENT_CLOSED)
        return;
    link_failure(visit->link, &visit->failure);
    link_close(visit->link);
    if (visit->inquiry->on_own_server)
        local_server_stop(&visit->server);
}

static void pay_visit(Visit *visit, const Address *address) {
    ClientConfig config = {
        .name = visit->inquiry->name,
        .any_name = true,
        .admin_token = visit->admin_token[0] ? visit->admin_token : NULL,
        .keyring = identities_keyring(address, false),
        .on_message = on_message,
        .on_tick = on_tick,
        .owner = visit,
    };
    client_init(&visit->client, &config);
    visit->link = link_open(&visit->loop, address, &visit->client, on_change, visit);
    uv_run(&visit->loop, UV_RUN_DEFAULT);
    client_free(&visit->client);
}

bool inquiry_run(const Inquiry *inquiry, Problem *problem) {
    Visit visit = {inquiry, .request = inquiry->request, .answer = inquiry->answer, .unsent = true};
    const char *token_file = inquiry->admin_token_file;
    if (token_file &&
        !files_read_word(token_file, visit.admin_token, sizeof visit.admin_token, problem))
        return false;
    loop_open(&visit.loop);
    if (!inquiry->on_own_server)
        pay_visit(&visit, &inquiry->address);
    else if (local_server_start(&visit.server, &visit.loop, &visit.failure))
        pay_visit(&visit, &visit.server.address);
    else
        local_server_stop(&visit.server);
    loop_run_to_end(&visit.loop);
    *problem = visit.failure;
    return problem->text[0] == '\0';
}
