#include "tests/sim/hosting.h"

#include "protocol/schema.h"
#include "tests/check.h"

Actor *sign_in(World *world, const char *strategy, const char *name, const char *secret) {
    Actor *actor = world_add(world, strategy, 100);
    actor_name(actor, name, secret);
    WORLD_RUN_UNTIL(world, actor->client.status == CLIENT_ONLINE);
    assert_int_equal(actor->client.is_guest, !secret);
    return actor;
}

EventPlan short_event(const World *world) {
    Date now = runtime_date(&world->server->runtime);
    return (EventPlan){"Short",      EVENT_TIME_ATTACK, now,          some(now + 60),
                       .bots = true, .mazes = 1,        .attempts = 1};
}

Token event_create(Actor *organiser, EventPlan plan) {
    const Message *answer = actor_ask(organiser, (Message){MSG_EVENT_CREATE, .plan = plan});
    Token id = {0};
    if (answer->type != MSG_EVENT_CREATED || !token_parse(answer->event_created.id, &id))
        fail_msg("%s", answer->error.message);
    return id;
}

Message bare_message(MessageType type, const char *text) {
    Message message;
    memset(&message, 0, sizeof message);
    message.type = type;
    const Record *body = MESSAGE_SCHEMAS[type].body;
    for (size_t i = 0; body && i < body->field_count; i++)
        if (body->fields[i].kind == FIELD_TEXT && body->fields[i].presence == REQUIRED)
            memcpy((char *)&message + MESSAGE_BODY_OFFSET + body->fields[i].offset, &text,
                   sizeof text);
    if (type == MSG_EVENT_EDIT)
        message.event_edit.plan.name = text;
    return message;
}
