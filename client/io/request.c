#include "client/io/request.h"

#include "base/rate.h"
#include "client/io/identities.h"
#include "client/io/local_server.h"
#include "files/files.h"

enum { ANSWER_WITHIN_MS = 60000 };

/* This is below the server's own limit. */
static const RateLimit SEND_RATE = {.burst = 50, .interval_ms = 25};

typedef struct {
    const Request *request;
    LocalServer *local;
    Client client;
    Link *link;
    char admin_token[256];
    Message message;
    MessageType answer;
    bool unsent;
    Rate requests;
    Millis answer_due;
    Problem *failure;
} Exchange;

void request_follow_up(Client *client, const Message *message) {
    Exchange *exchange = client->config.owner;
    exchange->message = *message;
    exchange->unsent = true;
}

void request_follow_up_for(Client *client, const Message *message, MessageType answer) {
    ((Exchange *)client->config.owner)->answer = answer;
    request_follow_up(client, message);
}

static void on_message(void *owner, Message *message) {
    Exchange *exchange = owner;
    const Request *request = exchange->request;
    Client *client = &exchange->client;
    Problem problem;
    if (message_says_unknown(message))
        client_fail(client, "the server is too old for this command: ask its host to upgrade it");
    else if (message->type == MSG_ERROR)
        client_fail(client, message->error.message);
    if (message->type == MSG_WELCOME && request->begin &&
        !request->begin(request->owner, client, &problem))
        client_fail(client, problem.text);
    if (message->type == MSG_REDIRECT && message->redirect.request_count && request->begin_again) {
        client_drop_requests(client);
        if (!request->begin_again(request->owner, client, &problem))
            client_fail(client, problem.text);
    }
    if (message->type != exchange->answer)
        return;
    if (!request->on_answer(request->owner, client, message, &problem))
        client_fail(client, problem.text);
    else if (!exchange->unsent)
        client_quit(client);
}

static Millis on_tick(void *owner, Millis now) {
    Exchange *exchange = owner;
    Client *client = &exchange->client;
    /* Only a redirected request is sent twice: any other may have been carried out. */
    if (client->status == CLIENT_RECONNECTING && !client->is_moving)
        client_fail(client, "the connection was lost before the server had answered");
    if (client->status != CLIENT_ONLINE)
        return NEVER;
    if (exchange->unsent) {
        if (!rate_allows(&exchange->requests, SEND_RATE, now))
            return now + SEND_RATE.interval_ms;
        exchange->unsent = !client_send(client, &exchange->message);
        exchange->answer_due = now + ANSWER_WITHIN_MS;
    }
    if (now >= exchange->answer_due)
        client_fail(client, "the server did not answer within a minute");
    return exchange->answer_due;
}

static void on_change(void *owner) {
    Exchange *exchange = owner;
    if (exchange->client.status != CLIENT_CLOSED)
        return;
    link_failure(exchange->link, exchange->failure);
    link_close(exchange->link);
    local_server_stop(exchange->local);
}

static bool run_exchange(void *owner, uv_loop_t *loop, LocalServer *local, Problem *problem) {
    Exchange *exchange = owner;
    const Address *address = local ? &local->address : &exchange->request->address;
    exchange->local = local;
    ClientConfig config = {
        .name = exchange->request->name,
        .any_name = true,
        .admin_token = exchange->admin_token[0] ? exchange->admin_token : NULL,
        .keyring = identities_keyring(address, exchange->request->claims_name),
        .on_message = on_message,
        .on_tick = on_tick,
        .owner = exchange,
    };
    client_init(&exchange->client, &config);
    exchange->link = link_open(loop, address, &exchange->client, on_change, exchange);
    uv_run(loop, UV_RUN_DEFAULT);
    client_free(&exchange->client);
    return problem->text[0] == '\0';
}

bool request_run(const Request *request, Problem *problem) {
    Exchange exchange = {request, .message = request->message, .answer = request->answer,
                         .unsent = true, .failure = problem};
    const char *token_file = request->admin_token_file;
    return (!token_file || files_read_word(token_file, exchange.admin_token,
                                           sizeof exchange.admin_token, problem)) &&
           local_server_run(request->on_own_server, run_exchange, NULL, &exchange, problem);
}
