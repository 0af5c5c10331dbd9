#include "server/core/recovery/room_keys.h"

#include <stdlib.h>

#include "protocol/codec.h"
#include "server/core/events/event_room.h"
#include "server/core/matchmaking/directory.h"

/* A key has no spaces, so it is a hash. */
Token room_key_of_name(const char *name) {
    char *key = name_key(name);
    Token hash = token_from_text(key);
    free(key);
    return hash;
}

void room_keys_describe(const Room *room, StoredRoom *entry, StoreJob *job) {
    bool is_public = !room->settings.is_private;
    Buffer keys = {0};
    buffer_add_text(&keys, room->code.text);
    for (size_t i = 0; i < room->seat_count; i++) {
        const Player *player = room->seats[i]->player;
        if (player_is_web_spectator(player))
            continue;
        buffer_printf(&keys, " %s", player->session.text);
        if (player->ssh_visitor.text[0])
            buffer_printf(&keys, " %s", player->ssh_visitor.text);
        if (is_public)
            buffer_printf(&keys, " %s", room_key_of_name(player->name).text);
    }
    entry->keys = pool_text(&job->pool, buffer_text(&keys));
    buffer_free(&keys);
    if (event_room_of(room))
        entry->event = pool_text(&job->pool, event_room_of(room)->live->id.text);
    if (is_public) {
        RoomSummary summary = directory_summarize(room);
        message_encode(&(Message){MSG_ROOMS, .rooms = {&summary, 1}}, &job->bytes);
        entry->listing = store_job_take_bytes(job);
    }
}
