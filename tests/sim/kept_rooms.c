#include "tests/sim/kept_rooms.h"

#include "base/memory.h"
#include "server/core/events/event_room.h"
#include "tests/check.h"
#include "tests/sim/invariants.h"

struct KeptRooms {
    KeptRooms *next;
    RoomCode code;
    bool was_racing;
    Buffer portrait;
};

static Buffer portrait_of(const Room *room) {
    Buffer text = {0};
    message_print(&(Message){MSG_CONFIGURE, .settings = settings_describe(&room->settings)}, &text);
    buffer_printf(&text, " seed %s, password %s, host %u, %u in the set",
                  room->settings.maze.spec.seed,
                  room_is_locked(room) ? room_password_hash(room).text : "none",
                  room->host ? room->host->player->number : 0, room->average.count);
    for (size_t i = 0; i < room->seat_count; i++) {
        const Seat *seat = room->seats[i];
        buffer_printf(&text, "; seat %u %s %s %u %d %u", seat->player->number, seat->player->name,
                      seat->letter, seat->colour, seat->spectating, seat->role);
    }
    for (uint32_t i = 0; i < room->rival_count && !room_has_stand_ins(room); i++)
        buffer_printf(&text, "; bot %u %s", room->rivals[i].player, room->rivals[i].name);
    for (const ScoreEntry *entry = room->scores.entries;
         entry && entry < room->scores.entries + room->scores.count; entry++)
        buffer_printf(&text, "; score %u %u %u", entry->player, entry->score, entry->wins);
    return text;
}

/* An event's room comes back only for a game under way. A game that has ended is scored later. */
static bool must_come_back(const Server *server, const Room *room) {
    bool is_under_way = room->phase == PHASE_RACING && !awaits_save(room);
    return (server->runtime.is_stopping || !room->has_changed) &&
           (event_room_of(room) ? is_under_way && event_room_of(room)->live->saved_count ==
                                                      event_room_of(room)->live->event.fact_count
                                : !awaits_save(room));
}

KeptRooms *kept_rooms_note(const World *world) {
    const Server *server = world->server;
    if (server->runtime.store_jobs_out > 0 || server->room_saver.must_replace_all ||
        world->now < world->disk.full_until)
        return NULL;
    KeptRooms *first = NULL;
    size_t cursor = 0;
    for (const Room *room; (room = slots_next(&server->rooms.all, &cursor));) {
        if (!must_come_back(server, room))
            continue;
        KeptRooms *kept = MEM_NEW(KeptRooms);
        *kept = (KeptRooms){first, room->code, room->phase == PHASE_RACING, portrait_of(room)};
        first = kept;
    }
    return first;
}

static void check_room(KeptRooms *kept, World *world) {
    const Room *room = hash_map_get(&world->server->rooms.by_code, kept->code.text);
    if (!room) {
        fail_msg("a room did not come back: %s", buffer_text(&kept->portrait));
        return;
    }
    Buffer portrait = portrait_of(room);
    assert_string_equal(buffer_text(&portrait), buffer_text(&kept->portrait));
    assert_int_equal(room->phase == PHASE_RACING, kept->was_racing);
    buffer_free(&portrait);
    ledger_tally(world->ledger)->rooms_compared++;
}

/* The last save may be a second older than the end. A game that is void is scored, or closed. */
void kept_rooms_check(KeptRooms *kept, World *world, Millis downtime) {
    for (KeptRooms *next; kept; kept = next) {
        next = kept->next;
        if (!kept->was_racing || downtime + 1000 <= world->config.grace_ms)
            check_room(kept, world);
        buffer_free(&kept->portrait);
        free(kept);
    }
}
