/* The client's core in a cluster, with a made-up clock and servers that a test plays. */
#include "client/core/client.h"
#include "client/io/trust.h"
#include "tests/check.h"

static const ServerAddress SERVERS[] = {{"a:1"}, {"b:1"}, {"c:1"}};
static const Message JOIN = {MSG_JOIN, .join = {"K7F3XD"}};

static Client client;
static Millis now;
static uint32_t welcomes;

static void count_welcomes(void *owner, Message *message) {
    (void)owner;
    welcomes += message->type == MSG_WELCOME;
}

static void hear(Message message) {
    Buffer bytes = {0};
    message_encode(&message, &bytes);
    client_receive(&client, bytes.bytes, bytes.length, now);
    buffer_free(&bytes);
}

static bool print(void *text, const uint8_t *bytes, size_t size) {
    Message message;
    assert_int_equal(message_decode(bytes, size, TO_SERVER, &message, &(Problem){""}), DECODED);
    message_print(&message, text);
    buffer_add_text(text, ";");
    message_free(&message);
    return true;
}

/* What the client has sent since the last call. */
static const char *sent(void) {
    static Buffer text;
    text.length = 0;
    reader_feed(&(Reader){0}, client.output.bytes, client.output.length, REQUEST_MAX_BYTES, print,
                &text);
    client.output.length = 0;
    return buffer_text(&text);
}

static void redirect(const ServerAddress *server, const Message *request) {
    Buffer bytes = {0};
    if (request)
        message_encode(request, &bytes);
    hear((Message){MSG_REDIRECT, .redirect = {*server, .request = bytes.bytes,
                                              .request_count = (uint32_t)bytes.length}});
    buffer_free(&bytes);
}

static void reach(void) {
    client_connected(&client, now);
    hear((Message){MSG_CHALLENGE, .challenge = {.nonce = "n"}});
}

static void welcome(void) {
    hear((Message){MSG_WELCOME, .welcome = {1, 7, "Ann", "session", 30000}});
}

static void wait_for(ConnectionState wanted) {
    for (Millis due; due = client_tick(&client, now), client.connection != wanted; now = due)
        assert_true(due != NEVER);
}

static const char *next_dial(void) {
    wait_for(CONNECTION_DIALING);
    return client.route.current.address;
}

static void log_in(bool is_in_cluster) {
    client_free(&client);
    client_init(&client, &(ClientConfig){"Ann", .on_message = count_welcomes});
    reach();
    welcome();
    if (is_in_cluster)
        hear((Message){MSG_SERVERS, .servers = {.servers = SERVERS, .servers_count = 3}});
    sent();
    welcomes = 0;
}

static void say(const char *text) {
    assert_true(client_send(&client, &(Message){MSG_SAY, .say = {text}}));
}

TEST(a_redirected_request_and_all_after_it_go_to_the_next_server) {
    log_in(true);
    client.uses_via = true;
    say("before");
    client_send(&client, &JOIN);
    say("on the way");
    redirect(&SERVERS[1], &JOIN);
    assert_int_equal(client.connection, CONNECTION_DIALING);
    assert_int_equal(client.status, CLIENT_ONLINE);
    say("in between");
    reach();
    const char *login = sent();
    assert_mentions(login, "via {server=\"b:1\"};knock");
    assert_mentions(login, "any_name=true");
    assert_mentions(login, "was_redirected=true");
    assert_null(strstr(login, "session"));
    welcome();
    assert_string_equal(sent(), "join {code=\"K7F3XD\" spectate=false};say {text=\"on the "
                                "way\"};say {text=\"in between\"};");
    assert_int_equal(welcomes, 0);
}

TEST(what_is_held_has_a_limit_that_the_sender_hears_of) {
    log_in(true);
    redirect(&SERVERS[1], &JOIN);
    int held = 0;
    while (held < 1000 && client_send(&client, &JOIN))
        held++;
    assert_in_range(held, 100, 999);
}

TEST(ten_redirects_in_a_row_are_followed_and_no_more) {
    log_in(true);
    for (int i = 0; i < 10; i++, now += 3000) {
        redirect(&SERVERS[0], &JOIN);
        reach();
        welcome();
        assert_mentions(sent(), "join");
    }
    redirect(&SERVERS[0], &JOIN);
    assert_mentions(client.failure.text, "keep sending you on");
}

TEST(a_request_for_a_dead_server_goes_back_until_time_runs_out) {
    log_in(true);
    Millis began = now;
    for (;;) {
        redirect(&SERVERS[1], &JOIN);
        client_disconnected(&client, "refused", now);
        if (client.status == CLIENT_CLOSED)
            break;
        assert_string_equal(next_dial(), "");
        reach();
        welcome();
        assert_mentions(sent(), "join");
    }
    assert_in_range(now - began, 30000, 32000);
    assert_mentions(client.failure.text, "b:1, which cannot be reached: refused");
}

TEST(a_lost_connection_tries_each_server_in_turn) {
    const char *const order[] = {"a:1", "b:1", "c:1", "", "a:1", "b:1"};
    for (int is_restarting = 0; is_restarting < 2; is_restarting++) {
        log_in(true);
        if (is_restarting)
            hear((Message){MSG_RESTARTING});
        for (int i = 0; i < 5; i++) {
            client_disconnected(&client, "refused", now);
            assert_string_equal(next_dial(), order[i + is_restarting]);
        }
    }
}

TEST(a_frozen_server_costs_little_however_long_it_is_named) {
    log_in(true);
    assert_string_equal(next_dial(), "b:1");
    for (int accepts = 0; accepts < 2; accepts++) {
        reach();
        client_tick(&client, now += 3000);
        assert_mentions(sent(), "session");
        redirect(&SERVERS[0], NULL);
        Millis began = now;
        if (accepts)
            client_connected(&client, now);
        wait_for(CONNECTION_DOWN);
        assert_string_equal(next_dial(), "b:1");
        assert_in_range(now - began, 2000, 2400);
    }
    reach();
    welcome();
    assert_int_equal(welcomes, 1);
}

TEST(a_lone_server_is_dialled_again_with_no_hurry) {
    log_in(false);
    assert_string_equal(next_dial(), "");
    assert_true(client_tick(&client, now) == NEVER);
    client_connected(&client, now);
    assert_null(strstr(sent(), "knock"));
}

static const char *way_to(Trust trust, Destination destination) {
    static Problem problem;
    Address address;
    if (!trust_find_address(&trust, &destination, &address, &problem))
        return problem.text;
    assert_int_equal(address.must_be_remote, trust.has_left_machine);
    return address_wants_tls(&address) ? "TLS" : "plain";
}

TEST(a_server_cannot_lower_the_protection_of_a_client) {
    const Trust near = {{"127.0.0.1", 1, TRANSPORT_PLAIN}},
                near_tls = {{"127.0.0.1", 1, TRANSPORT_TLS}, .has_used_tls = true},
                far = {{"a.example", 1}, .has_left_machine = true, .has_used_tls = true};
    assert_string_equal(way_to(near, (Destination){"127.0.0.1:2"}), "plain");
    assert_string_equal(way_to(near, (Destination){"b.example:2"}), "TLS");
    assert_string_equal(way_to(near_tls, (Destination){"127.0.0.1:2"}), "TLS");
    assert_string_equal(way_to(far, (Destination){"b.example:2"}), "TLS");
    assert_mentions(way_to(far, (Destination){"localhost:2"}), "this machine");
    assert_mentions(way_to(far, (Destination){"[::ffff:127.0.0.1]:2"}), "this machine");
    assert_mentions(way_to(far, (Destination){"$(b):2"}), "bad address");
    assert_mentions(way_to(far, (Destination){"b.example:2", {"short"}}), "bad address");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_redirected_request_and_all_after_it_go_to_the_next_server),
        cmocka_unit_test(what_is_held_has_a_limit_that_the_sender_hears_of),
        cmocka_unit_test(ten_redirects_in_a_row_are_followed_and_no_more),
        cmocka_unit_test(a_request_for_a_dead_server_goes_back_until_time_runs_out),
        cmocka_unit_test(a_lost_connection_tries_each_server_in_turn),
        cmocka_unit_test(a_frozen_server_costs_little_however_long_it_is_named),
        cmocka_unit_test(a_lone_server_is_dialled_again_with_no_hurry),
        cmocka_unit_test(a_server_cannot_lower_the_protection_of_a_client),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
