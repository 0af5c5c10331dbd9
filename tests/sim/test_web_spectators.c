/* What the core lets a visitor from the web do, whatever the web's own code may pass on. */
#include "protocol/schema.h"
#include "tests/check.h"
#include "tests/sim/hosting.h"

enum { HOST, WEB_SPECTATOR, LINKS, NOW = 1000 };

static const Remote FAR_AWAY = {"192.0.2.1"};
static const Remote FAR_BROWSER = {"192.0.2.1", .kind = PEER_WEB_SPECTATOR};

typedef struct {
    Server *server;
    SlotId peers[LINKS];
    Message last[LINKS];
    RoomCode code;
} Scenery;

static bool keep_message(void *last, const uint8_t *bytes, size_t size) {
    message_free(last);
    assert_int_equal(message_decode(bytes, size, TO_CLIENT, last, &(Problem){""}), DECODED);
    return true;
}

static void take_output(void *context, uint64_t link, const uint8_t *bytes, size_t length,
                        bool last) {
    (void)last;
    Scenery *scenery = context;
    reader_feed(&(Reader){0}, bytes, length, REPLY_MAX_BYTES, keep_message, &scenery->last[link]);
}

/* Returns the code of the last thing that came back, or "" if that has none. */
static const char *say(Scenery *scenery, size_t link, const Message *message) {
    Buffer bytes = {0};
    message_encode(message, &bytes);
    server_receive(scenery->server, scenery->peers[link], bytes.bytes, bytes.length, NOW);
    server_flush(scenery->server, take_output, scenery);
    buffer_free(&bytes);
    return scenery->last[link].type == MSG_ERROR ? scenery->last[link].error.code : "";
}

static Scenery open_room(SettingsPatch settings) {
    Scenery scenery = {server_new(&SERVER_DEFAULTS, "web spectators")};
    scenery.peers[HOST] = server_connect(scenery.server, HOST, &FAR_AWAY, NOW);
    scenery.peers[WEB_SPECTATOR] = server_connect(scenery.server, WEB_SPECTATOR, &FAR_BROWSER, NOW);
    say(&scenery, HOST, &(Message){MSG_HELLO, .hello = {1}});
    assert_string_equal(say(&scenery, HOST, &(Message){MSG_CREATE, .settings = settings}), "");
    assert_true(room_code_parse(scenery.last[HOST].room.code, &scenery.code, &(Problem){""}));
    return scenery;
}

static void close_all(Scenery *scenery) {
    server_free(scenery->server);
    for (size_t link = 0; link < LINKS; link++)
        message_free(&scenery->last[link]);
}

static const char *come_in(Scenery *scenery) {
    return say(scenery, WEB_SPECTATOR,
               &(Message){MSG_JOIN, .join = {scenery->code.text, "sesame"}});
}

static bool only_reads(const char *name) {
    return strcmp(name, "list") == 0 || strcmp(name, "join") == 0 ||
           strcmp(name, "event_watch") == 0 ||
           (strncmp(name, "get_", 4) == 0 && strcmp(name, "get_online") != 0);
}

TEST(a_web_spectator_takes_no_racers_seat_and_may_change_nothing) {
    Scenery scenery = open_room((SettingsPatch){0});
    assert_string_equal(come_in(&scenery), "");
    assert_int_equal(scenery.last[WEB_SPECTATOR].room.seats_count, 1);
    assert_int_equal(scenery.last[WEB_SPECTATOR].room.spectators, 1);
    for (MessageType type = 0; type < MSG_COUNT; type++) {
        if (!(MESSAGE_SCHEMAS[type].recipients & TO_SERVER) ||
            only_reads(MESSAGE_SCHEMAS[type].name))
            continue;
        Message message = bare_message(type, "none");
        message_free(&scenery.last[WEB_SPECTATOR]);
        const char *code = say(&scenery, WEB_SPECTATOR, &message);
        if (strcmp(code, "forbidden") != 0 && strcmp(code, "bad_message") != 0)
            fail_msg("%s brings '%s'", MESSAGE_SCHEMAS[type].name, code);
    }
    close_all(&scenery);
}

TEST(neither_a_code_nor_a_password_opens_a_room_that_is_not_public) {
    Scenery hidden = open_room((SettingsPatch){.is_private = some(true)});
    assert_string_equal(come_in(&hidden), "no_such_room");
    close_all(&hidden);
    Scenery locked = open_room((SettingsPatch){.password = "sesame"});
    assert_string_equal(come_in(&locked), "password_needed");
    close_all(&locked);
}

TEST(a_room_that_stops_being_public_loses_its_web_spectators) {
    const SettingsPatch changes[] = {
        {.is_private = some(true)}, {.password = "sesame"}, {"solo", .daily = some(true)}};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        Scenery scenery = open_room((SettingsPatch){0});
        come_in(&scenery);
        assert_string_equal(say(&scenery, HOST, &(Message){MSG_CONFIGURE, .settings = changes[i]}),
                            "");
        assert_int_equal(scenery.last[WEB_SPECTATOR].type, MSG_LEFT);
        close_all(&scenery);
    }
}

TEST(a_web_spectators_seat_has_no_grace_and_keeps_no_room_open) {
    Scenery scenery = open_room((SettingsPatch){0});
    come_in(&scenery);
    server_disconnect(scenery.server, scenery.peers[WEB_SPECTATOR], NOW);
    server_tick(scenery.server, NOW);
    scenery.peers[WEB_SPECTATOR] = server_connect(scenery.server, WEB_SPECTATOR, &FAR_BROWSER, NOW);
    come_in(&scenery);
    assert_int_equal(scenery.last[WEB_SPECTATOR].room.spectators, 1);
    say(&scenery, HOST, &(Message){MSG_BYE});
    assert_int_equal(server_counts(scenery.server).rooms, 0);
    assert_string_equal(scenery.last[WEB_SPECTATOR].notice.code, "closed");
    close_all(&scenery);
}

TEST(the_last_seats_for_spectators_are_kept_for_terminals) {
    Scenery scenery = open_room((SettingsPatch){0});
    uint32_t admitted = 0;
    for (; !*come_in(&scenery); admitted++)
        scenery.peers[WEB_SPECTATOR] = server_connect(
            scenery.server, WEB_SPECTATOR, &(Remote){"127.0.0.1", true, PEER_WEB_SPECTATOR}, NOW);
    assert_int_equal(admitted, 1800);
    scenery.peers[HOST] = server_connect(scenery.server, HOST, &FAR_AWAY, NOW);
    say(&scenery, HOST, &(Message){MSG_HELLO, .hello = {1}});
    Message watch = {MSG_JOIN, .join = {scenery.code.text, .spectate = true}};
    assert_string_equal(say(&scenery, HOST, &watch), "");
    close_all(&scenery);
}

TEST(browsers_cannot_spend_the_allowance_of_players_at_their_address) {
    Scenery scenery = open_room((SettingsPatch){0});
    for (uint32_t i = 0; i < SERVER_DEFAULTS.limits.max_connections_per_address; i++)
        server_connect(scenery.server, WEB_SPECTATOR, &FAR_BROWSER, NOW);
    scenery.peers[HOST] = server_connect(scenery.server, HOST, &FAR_AWAY, NOW);
    assert_string_equal(say(&scenery, HOST, &(Message){MSG_HELLO, .hello = {1}}), "");
    close_all(&scenery);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_web_spectator_takes_no_racers_seat_and_may_change_nothing),
        cmocka_unit_test(neither_a_code_nor_a_password_opens_a_room_that_is_not_public),
        cmocka_unit_test(a_room_that_stops_being_public_loses_its_web_spectators),
        cmocka_unit_test(a_web_spectators_seat_has_no_grace_and_keeps_no_room_open),
        cmocka_unit_test(the_last_seats_for_spectators_are_kept_for_terminals),
        cmocka_unit_test(browsers_cannot_spend_the_allowance_of_players_at_their_address),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
