/* Every message to the server is for admins alone, unless it is listed here. So one that is added
 * to the protocol fails these tests until it is either guarded or listed. */
#include "protocol/schema.h"
#include "tests/check.h"
#include "tests/sim/hosting.h"

static const MessageType OPEN_TO_ALL[] = {
    MSG_VIA,
    MSG_RELAYED,
    MSG_KNOCK,
    MSG_HELLO,
    MSG_BYE,
    MSG_PING,
    MSG_PONG,
    MSG_LIST,
    MSG_GET_ONLINE,
    MSG_LOBBY_SAY,
    MSG_GET_BOARD,
    MSG_GET_BOARDS,
    MSG_GET_HISTORY,
    MSG_GET_REPLAY,
    MSG_GET_SPLITS,
    MSG_CREATE,
    MSG_JOIN,
    MSG_QUICK,
    MSG_LEAVE,
    MSG_SAY,
    MSG_ROLE,
    MSG_READY,
    MSG_MOVE,
    MSG_FORFEIT,
    MSG_LEVER,
    MSG_FLARE,
    MSG_RESTART,
    MSG_GET_TARGETS,
    MSG_CONFIGURE,
    MSG_START,
    MSG_CANCEL,
    MSG_KICK,
    MSG_GET_EVENTS,
    MSG_GET_SEASON,
    MSG_GET_EVENT,
    MSG_GET_EVENT_RUNS,
    MSG_GET_EVENT_LOG,
    MSG_EVENT_PLAY,
    MSG_EVENT_WATCH,
    MSG_EVENT_SIGN_UP,
    MSG_EVENT_WITHDRAW,
    MSG_GET_STATS,
    MSG_ADD_BOT,
    MSG_GET_LINK,
    MSG_GET_LINK_CODE,
    MSG_GET_RECENT,
    MSG_FILE_REPORT,
    MSG_ACT,
    MSG_QUEUE,
    MSG_UNQUEUE,
    MSG_GET_RATINGS,
    MSG_GET_RATING_HISTORY,
};

static const MessageType FOR_ORGANISERS[] = {
    MSG_EVENT_ROSTER, MSG_EVENT_CREATE,     MSG_EVENT_CLOSE,     MSG_EVENT_EXTEND,
    MSG_EVENT_GRANT,  MSG_EVENT_DISQUALIFY, MSG_EVENT_REINSTATE, MSG_EVENT_ADD,
    MSG_EVENT_EDIT,   MSG_EVENT_AWARD,      MSG_EVENT_REPLAY,    MSG_EVENT_PAUSE,
    MSG_EVENT_RESUME, MSG_EVENT_HOLD,       MSG_EVENT_DRAW,      MSG_EVENT_DELETE,
};

static const MessageType FOR_MODERATORS[] = {
    MSG_ADMIN_REVIEW,      MSG_ADMIN_STRIKES, MSG_ADMIN_APPROVE,    MSG_ADMIN_APPROVE_ALL,
    MSG_ADMIN_DISMISS,     MSG_ADMIN_STRIKE,  MSG_ADMIN_STRIKE_ALL, MSG_ADMIN_RESTORE,
    MSG_ADMIN_RESTORE_ALL, MSG_ADMIN_RENAME,
};

static bool is_among(MessageType type, const MessageType *types, size_t count) {
    while (count > 0 && types[count - 1] != type)
        count--;
    return count > 0;
}

static bool is_forbidden(Actor *actor, Message message) {
    world_run(actor->world, 20); /* within the limit on requests */
    const Message *answer = actor_ask(actor, message);
    return answer->type == MSG_ERROR && strcmp(answer->error.code, "forbidden") == 0;
}

static void assert_reach(Actor *actor, const MessageType *granted, size_t count) {
    uint32_t refused = 0;
    for (MessageType type = 0; type < MSG_COUNT; type++) {
        if (!(MESSAGE_SCHEMAS[type].recipients & TO_SERVER) ||
            is_among(type, OPEN_TO_ALL, COUNT_OF(OPEN_TO_ALL)))
            continue;
        bool allowed = is_among(type, granted, count);
        if (is_forbidden(actor, bare_message(type, "none")) == allowed)
            fail_msg("%s is %s", MESSAGE_SCHEMAS[type].name, allowed ? "forbidden" : "let through");
        refused += !allowed;
    }
    assert_true(refused > 0);
}

static void order(Actor *admin, MessageType type, const char *name) {
    assert_int_equal(actor_ask(admin, (Message){type, .admin = {name}})->type, MSG_REPORT);
}

TEST(a_guest_a_player_and_the_host_of_a_room_have_no_privileges) {
    World *world = world_new("players");
    assert_reach(sign_in(world, NULL, "Gus", NULL), NULL, 0);
    assert_reach(sign_in(world, NULL, "Ann", "hers"), NULL, 0);
    assert_reach(world_host(world, NULL, 0, (SettingsPatch){0}), NULL, 0);
    world_free(world);
}

TEST(an_organiser_has_only_the_events_and_only_while_the_role_lasts) {
    World *world = world_new("organiser");
    Actor *admin = world_admin(world), *ann = sign_in(world, NULL, "Ann", "hers");
    order(admin, MSG_ADMIN_GRANT, "ann");
    assert_reach(ann, FOR_ORGANISERS, COUNT_OF(FOR_ORGANISERS));
    order(admin, MSG_ADMIN_REVOKE, "Ann");
    assert_reach(ann, NULL, 0);
    world_free(world);
}

TEST(a_moderator_has_only_the_records) {
    World *world = world_new("moderator");
    Actor *admin = world_admin(world), *ann = sign_in(world, NULL, "Ann", "hers");
    actor_ask(admin, (Message){MSG_ADMIN_GRANT, .admin = {"Ann", .role = "moderator"}});
    assert_reach(ann, FOR_MODERATORS, COUNT_OF(FOR_MODERATORS));
    world_free(world);
}

TEST(an_organiser_cannot_rule_on_the_event_of_another) {
    World *world = world_new("rivals");
    Actor *admin = world_admin(world), *ann = sign_in(world, NULL, "Ann", "hers"),
          *bob = sign_in(world, NULL, "Bob", "his");
    order(admin, MSG_ADMIN_GRANT, "Ann");
    order(admin, MSG_ADMIN_GRANT, "Bob");
    Token id = event_create(ann, short_event(world));
    for (size_t i = 0; i < COUNT_OF(FOR_ORGANISERS); i++) {
        if (MESSAGE_SCHEMAS[FOR_ORGANISERS[i]].body != MESSAGE_SCHEMAS[MSG_EVENT_CLOSE].body)
            continue;
        Message ruling = bare_message(FOR_ORGANISERS[i], id.text);
        assert_true(is_forbidden(bob, ruling));
        assert_false(is_forbidden(ann, ruling));
        assert_false(is_forbidden(admin, ruling));
    }
    world_free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_guest_a_player_and_the_host_of_a_room_have_no_privileges),
        cmocka_unit_test(an_organiser_has_only_the_events_and_only_while_the_role_lasts),
        cmocka_unit_test(a_moderator_has_only_the_records),
        cmocka_unit_test(an_organiser_cannot_rule_on_the_event_of_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
