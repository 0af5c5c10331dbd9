#include "client/io/crew.h"

#include "base/memory.h"
#include "base/text.h"
#include "protocol/room_code.h"

typedef struct {
    Crew *crew;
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
    slots_remove(&member->crew->members, member->id);
    free(member);
}

static void on_change(void *owner) {
    Member *member = owner;
    Crew *crew = member->crew;
    member->was_seated |= client_room(&member->bot.client) != NULL;
    if (member->bot.client.status != CLIENT_CLOSED)
        return;
    Problem problem;
    bool refused = link_failure(member->link, &problem) && !member->was_seated;
    member_free(member);
    if (refused)
        crew->on_refused(crew->owner, problem.text);
}

void crew_add(Crew *crew, const RoomInfo *room, Character character) {
    Member *member = MEM_NEW(Member);
    member->crew = crew;
    member->id = slots_add(&crew->members, member);
    text_copy(member->code.text, sizeof member->code.text, room->code);
    text_copy(member->invite, sizeof member->invite, room->invite ? room->invite : "");

    Token seed = token_secret();
    BotConfig config = {
        .character = character,
        .seed = seed.text,
        .entry = {MSG_JOIN, .join = {.code = member->code.text, .password = member->invite}},
        .ready = crew->ready,
    };
    bot_init(&member->bot, &config);
    member->link = link_open(crew->loop, &crew->address, &member->bot.client, on_change, member);
}

void crew_set_ready(Crew *crew, bool ready) {
    if (crew->ready == ready)
        return;
    crew->ready = ready;
    size_t cursor = 0;
    for (Member *member; (member = slots_next(&crew->members, &cursor));) {
        bot_set_ready(&member->bot, ready);
        link_service(member->link);
    }
}

void crew_forfeit(Crew *crew) {
    size_t cursor = 0;
    for (Member *member; (member = slots_next(&crew->members, &cursor));) {
        if (race_is_running(&member->bot.client.race))
            client_send(&member->bot.client, &(Message){MSG_FORFEIT});
        link_service(member->link);
    }
}

bool crew_has_player(const Crew *crew, uint32_t player) {
    size_t cursor = 0;
    for (const Member *member; (member = slots_next(&crew->members, &cursor));)
        if (member->bot.client.player == player)
            return true;
    return false;
}

void crew_dismiss(Crew *crew) {
    size_t cursor = 0;
    for (Member *member; (member = slots_next(&crew->members, &cursor));)
        member_free(member);
    slots_free(&crew->members);
    crew->ready = false;
}
