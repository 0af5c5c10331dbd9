#include "client/commands/headless.h"

#include <string.h>

#include "client/commands/report.h"
#include "client/io/bot_group.h"
#include "client/io/identities.h"
#include "client/io/local_server.h"
#include "net/loop.h"

typedef struct {
    const HeadlessGame *race;
    uv_loop_t loop;
    LocalServer server;
    StopSignals signals;
    Bot bot;
    Link *link;
    BotGroup bot_group;
    bool has_entered;
    Problem failure;
} Session;

static void enter(Session *session, const RoomInfo *room) {
    session->has_entered = true;
    report_room(room, session->race->as_json);
    for (size_t i = 0; i < session->race->bot_count; i++)
        bot_group_add(&session->bot_group, room, session->race->bots[i]);
}

static void on_message(void *owner, Message *message) {
    Session *session = owner;
    Client *client = &session->bot.client;
    /* One that arrives during a race, or just after one, waits for the next. */
    bool begins = (message->type == MSG_GO || message->type == MSG_QUEST) &&
                  !client->race.resumed && !client->coop.resumed;
    if (message->type == MSG_ROOM && !session->has_entered) {
        if (session->race->bot.name && client->why_guest.text[0])
            fprintf(stderr, "mazerace: playing as a guest, unranked: %s\n", client->why_guest.text);
        enter(session, &message->room);
    } else if (begins && client_is_playing(client)) {
        report_start(session->race->as_json);
    } else if (message->type == MSG_RESULTS && client_own_result(client)) {
        report_results(client, session->race->as_json);
        if (!session->race->bot.plays_whole_event)
            client_quit(client);
    } else if (message->type == MSG_LEFT) {
        session->has_entered = false;
    } else if (message->type == MSG_NOTICE &&
               error_code_named(message->notice.code) == ERROR_NO_MAZE) {
        client_fail(client, message->notice.message);
    }
}

static void on_change(void *owner) {
    Session *session = owner;
    if (session->bot.client.status != CLIENT_CLOSED)
        return;
    link_failure(session->link, &session->failure);
    link_close(session->link);
    bot_group_dismiss(&session->bot_group);
    stop_signals_close(&session->signals);
    if (session->race->on_own_server)
        local_server_stop(&session->server);
}

static void give_up(void *owner, const char *sentence) {
    Session *session = owner;
    client_fail(&session->bot.client, sentence);
    link_service(session->link);
}

static void on_signal(void *owner) {
    give_up(owner, "stopped before the race was over");
}

static void on_server_lost(void *owner) {
    give_up(owner, "the local server stopped");
}

static void play(Session *session, const Address *address) {
    Token secret = token_secret();
    BotConfig config = session->race->bot;
    config.seed = config.seed ? config.seed : secret.text;
    config.keyring = identities_keyring(address, true);
    config.is_local = session->race->on_own_server;
    config.ready = true;
    config.on_message = on_message;
    config.owner = session;
    bot_init(&session->bot, &config);

    session->bot_group = (BotGroup){&session->loop, *address, give_up, session, .ready = true};
    session->server.on_lost = on_server_lost;
    session->server.owner = session;
    stop_signals_watch(&session->signals, &session->loop, on_signal, session);
    session->link = link_open(&session->loop, address, &session->bot.client, on_change, session);
    uv_run(&session->loop, UV_RUN_DEFAULT);
    bot_free(&session->bot);
}

bool headless_run(const HeadlessGame *race, Problem *problem) {
    Session session = {.race = race};
    loop_open(&session.loop);
    if (!race->on_own_server)
        play(&session, &race->address);
    else if (local_server_start(&session.server, &session.loop, &session.failure))
        play(&session, &session.server.address);
    else
        local_server_stop(&session.server);
    loop_run_to_end(&session.loop);
    *problem = session.failure;
    return problem->text[0] == '\0';
}
