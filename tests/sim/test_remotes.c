/* Connections from other machines, which the end-to-end tests cannot make. */
#include "protocol/codec.h"
#include "protocol/reader.h"
#include "tests/check.h"
#include "tests/sim/counts.h"
#include "tests/sim/disk.h"

#define ADMIN_TOKEN "the admin token of this test"
#define ANNS_TOKEN "the secret token of Ann"

static const Remote HERE = {"127.0.0.1", true}, THERE = {"192.0.2.1"}, ELSEWHERE = {"192.0.2.2"};
typedef enum { PLAIN, WITH_TLS } Security;

static struct {
    Disk disk;
    ServerConfig config;
    Server *server;
    Millis now;
    uint64_t link; /* of the latest connection, which is the one that is heard */
    SlotId peer;
    Message heard;
} bench;

static bool hear(void *context, const uint8_t *bytes, size_t size) {
    (void)context;
    Problem problem;
    message_free(&bench.heard);
    assert_int_equal(message_decode(bytes, size, TO_CLIENT, &bench.heard, &problem), DECODED);
    return true;
}

static void take_output(void *context, uint64_t link, const uint8_t *bytes, size_t length,
                        bool last) {
    (void)last;
    if (link == bench.link)
        reader_feed(&(Reader){0}, bytes, length, REPLY_MAX_BYTES, hear, context);
}

static void settle(void) {
    for (StoreJob *job; (job = disk_work(&bench.disk, bench.server, bench.now));)
        server_finish_store_job(bench.server, job, bench.now);
    server_flush(bench.server, take_output, NULL);
}

static int start(void **state) {
    (void)state;
    disk_open(&bench.disk, "remotes");
    bench.config = SERVER_DEFAULTS;
    bench.config.records = &bench.disk.records;
    bench.config.admin_token = ADMIN_TOKEN;
    bench.server = server_new(&bench.config, "remotes");
    bench.now = 1000;
    server_set_date(bench.server, 1800000000000, bench.now);
    settle();
    return 0;
}

static int stop(void **state) {
    (void)state;
    server_shut_down(bench.server, bench.now);
    settle();
    server_free(bench.server);
    disk_close(&bench.disk);
    message_free(&bench.heard);
    return 0;
}

/* Returns the code of the error that answers it, or "". */
static const char *ask(Message message) {
    Buffer bytes = {0};
    message_encode(&message, &bytes);
    server_receive(bench.server, bench.peer, bytes.bytes, bytes.length, bench.now);
    buffer_free(&bytes);
    settle();
    return bench.heard.type == MSG_ERROR ? bench.heard.error.code : "";
}

static const char *greet(const Remote *remote, Security security, Hello hello) {
    bench.peer = server_connect(bench.server, ++bench.link, remote, bench.now);
    if (security == WITH_TLS)
        server_secure(bench.server, bench.peer, &(DigestText){"f00d"});
    hello.version = PROTOCOL_VERSION;
    return ask((Message){MSG_HELLO, .hello = hello});
}

static bool is_guest(const Remote *remote, Security security, Hello hello) {
    assert_string_equal(greet(remote, security, hello), "");
    assert_int_equal(bench.heard.type, MSG_WELCOME);
    return value_or(bench.heard.welcome.guest, true);
}

static Token session_heard(void) {
    Token session;
    assert_true(token_parse(bench.heard.welcome.session, &session));
    return session;
}

static const Hello ANN = {.name = "Ann", .token = ANNS_TOKEN}, ADMIN = {.admin_token = ADMIN_TOKEN};
static const Message STATUS = {MSG_ADMIN_STATUS};

TEST(plain_from_another_machine_is_a_guest_who_can_play) {
    assert_false(is_guest(&THERE, WITH_TLS, ANN));
    assert_false(is_guest(&HERE, PLAIN, ANN));
    assert_true(is_guest(&THERE, PLAIN, ANN));
    assert_string_equal(bench.heard.welcome.name, "Ann 2");
    assert_mentions(bench.heard.welcome.why_guest, "TLS");
    assert_true(is_guest(&THERE, PLAIN, (Hello){.name = "Bob", .token = ANNS_TOKEN}));
    assert_string_equal(ask((Message){MSG_CREATE}), "");
    assert_int_equal(bench.heard.type, MSG_ROOM);
}

TEST(neither_the_admin_token_nor_a_role_counts_over_plain) {
    assert_false(is_guest(&THERE, WITH_TLS, ANN));
    assert_string_equal(greet(&THERE, PLAIN, ADMIN), "needs_tls");
    assert_string_equal(greet(&THERE, WITH_TLS, ADMIN), "");
    assert_string_equal(ask((Message){MSG_ADMIN_GRANT, .admin = {"Ann", .role = "admin"}}), "");
    assert_string_equal(greet(&THERE, WITH_TLS, ANN), "");
    assert_string_equal(ask(STATUS), "");
    assert_string_equal(greet(&THERE, PLAIN, ANN), "");
    assert_string_equal(ask(STATUS), "forbidden");
}

TEST(only_a_guests_session_can_be_resumed_over_plain) {
    const Hello *hellos[] = {&ANN, &ADMIN, &(Hello){.name = "Gus"}};
    for (size_t i = 0; i < COUNT_OF(hellos); i++) {
        assert_string_equal(greet(&THERE, WITH_TLS, *hellos[i]), "");
        uint32_t player = bench.heard.welcome.player;
        Token session = session_heard();
        assert_true(is_guest(&THERE, PLAIN, (Hello){.session = session.text}));
        assert_int_equal(bench.heard.welcome.player == player, i == 2);
        assert_string_equal(greet(&ELSEWHERE, WITH_TLS, (Hello){.session = session.text}), "");
        assert_int_equal(bench.heard.welcome.player, player);
    }
}

TEST(a_host_can_choose_to_trust_plain) {
    bench.config.trusts_plain = true;
    server_reconfigure(bench.server, &bench.config);
    assert_false(is_guest(&THERE, PLAIN, ANN));
    assert_string_equal(greet(&THERE, PLAIN, ADMIN), "");
    assert_string_equal(ask(STATUS), "");
}

TEST(an_address_has_its_own_allowance_which_outlasts_its_connections) {
    bench.config.limits.per_address[ALLOW_GUESSES] = (RateLimit){1, 5000};
    server_reconfigure(bench.server, &bench.config);
    const struct {
        const Remote *remote;
        Millis after_ms;
        const char *answer;
    } guesses[] = {{&THERE, 0, "no_such_room"},
                   {&THERE, 4999, "too_many_guesses"},
                   {&ELSEWHERE, 0, "no_such_room"},
                   {&THERE, 1, "no_such_room"}};
    for (size_t i = 0; i < COUNT_OF(guesses); i++) {
        server_tick(bench.server, bench.now += guesses[i].after_ms);
        assert_string_equal(greet(guesses[i].remote, PLAIN, (Hello){0}), "");
        assert_string_equal(ask((Message){MSG_JOIN, .join = {"222222"}}), guesses[i].answer);
        ask((Message){MSG_BYE});
    }
    server_tick(bench.server, bench.now += 5000);
    assert_int_equal(server_counts(bench.server).deadlines, 0);
}

#define ON_BENCH(test) cmocka_unit_test_setup_teardown(test, start, stop)

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BENCH(plain_from_another_machine_is_a_guest_who_can_play),
        ON_BENCH(neither_the_admin_token_nor_a_role_counts_over_plain),
        ON_BENCH(only_a_guests_session_can_be_resumed_over_plain),
        ON_BENCH(a_host_can_choose_to_trust_plain),
        ON_BENCH(an_address_has_its_own_allowance_which_outlasts_its_connections),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
