#include "client/io/bot_group.h"

#include "base/memory.h"
#include "base/text.h"
#include "protocol/room_code.h"

typedef struct {
    BotGroup *group;
    SlotId id;
    Bot bot;
    Link *link;
    bool was_seated;
    RoomCode code;
    char invite[PASSWORD_MAX_BYTES + 1];
} Member;

static void member_free(Member *member) {
    link_close(member->link);
    bot_free(&member->bot);
    slots_remove(&member->group->members, member->id);
    free(member);
}

static void on_change(void *owner) {
    Member *member = owner;
    BotGroup *group = member->group;
    member->was_seated |= client_room(&member->bot.client) != NULL;
    if (member->bot.client.status != CLIENT_CLOSED)
        return;
    Problem problem;
    bool refused = link_failure(member->link, &problem) && !member->was_seated;
    member_free(member);
    if (refused)
        group->on_refused(group->owner, problem.text);
}

void bot_group_add(BotGroup *group, const RoomInfo *room, BotProfile profile) {
    Member *member = MEM_NEW(Member);
    member->group = group;
    member->id = slots_add(&group->members, member);
    text_copy(member->code.text, sizeof member->code.text, room->code);
    text_copy(member->invite, sizeof member->invite, room->invite ? room->invite : "");

    Token seed = token_secret();
    BotConfig config = {
        .profile = profile,
        .seed = seed.text,
        .entry = {MSG_JOIN, .join = {.code = member->code.text, .password = member->invite}},
        .ready = group->ready,
    };
    bot_init(&member->bot, &config);
    member->link = link_open_beside(group->player, &member->bot.client, on_change, member);
}

void bot_group_set_ready(BotGroup *group, bool ready) {
    if (group->ready == ready)
        return;
    group->ready = ready;
    size_t cursor = 0;
    for (Member *member; (member = slots_next(&group->members, &cursor));) {
        bot_set_ready(&member->bot, ready);
        link_service(member->link);
    }
}

BotLevel bot_group_level(const BotGroup *group) {
    BotLevel level = LEVEL_NONE;
    size_t cursor = 0;
    for (const Member *member; (member = slots_next(&group->members, &cursor));)
        level = max_u32(level, profile_level(member->bot.config.profile));
    return level;
}

void bot_group_abandon(BotGroup *group) {
    size_t cursor = 0;
    for (Member *member; (member = slots_next(&group->members, &cursor));)
        member->bot.client.status = CLIENT_CLOSED;
    bot_group_dismiss(group);
}

void bot_group_dismiss(BotGroup *group) {
    size_t cursor = 0;
    for (Member *member; (member = slots_next(&group->members, &cursor));)
        member_free(member);
    slots_free(&group->members);
    group->ready = false;
}
