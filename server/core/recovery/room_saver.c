#include "server/core/recovery/room_saver.h"

#include <string.h>

#include "base/memory.h"
#include "server/core/events/event_room.h"
#include "server/core/recovery/describe.h"
#include "server/core/recovery/room_keys.h"
#include "server/core/room/broadcast.h"
#include "server/core/room/round.h"

enum { PERIOD_MS = 1000, SHORTEST_PERIOD_MS = 250, RETRY_MS = 2000, SWEEP_EVERY_MS = 60000 };

static void save_within(RoomSaver *saver, Millis delay) {
    Runtime *runtime = saver->rooms->runtime;
    Millis due = runtime->now + delay;
    if (due < saver->saved_at + SHORTEST_PERIOD_MS)
        due = saver->saved_at + SHORTEST_PERIOD_MS;
    if (!deadline_is_set(&saver->due) || due < saver->due.due)
        deadlines_set(&runtime->deadlines, &saver->due, due);
}

static bool would_go_on(const Room *room, const char *run) {
    const EventRoom *own = event_room_of(room);
    return room->phase == PHASE_RACING && strcmp(room->round->run.text, run) == 0 &&
           (!own || own->live->saved_count >= own->facts_at_start);
}

/* A save that was queued before a failure came back may follow a gap, so it proves nothing. */
static void take_answer(void *context, StoreJob *job) {
    RoomSaver *saver = context;
    const SavedRooms *saved = &job->rooms;
    if (!saver->rooms)
        return;
    saver->is_saving &= !saved->is_complete;
    if (job->refusal) {
        saver->failures++;
        saver->must_replace_all = true;
        save_within(saver, RETRY_MS);
        return;
    }
    for (const StoredRoom *one = saved->first; one && saved->failures == saver->failures;
         one = one->next) {
        Room *room = one->run ? slots_get(&saver->rooms->all, one->id) : NULL;
        if (room && would_go_on(room, one->run))
            broadcast_saved_places(room, one->round_ms);
    }
    if (saver->is_wanted_again && !saver->is_saving)
        save_within(saver, 0);
}

static StoreJob *begin_job(RoomSaver *saver) {
    Runtime *runtime = saver->rooms->runtime;
    StoreJob *job =
        runtime_add_store_job(runtime, STORE_SAVE_ROOMS, (StoreCallback){take_answer, saver});
    job->rooms = (SavedRooms){.now = {runtime->now, runtime->now + runtime->date_offset},
                              .adoption = saver->adoption,
                              .failures = saver->failures};
    return job;
}

static StoredRoom *add_entry(StoreJob *job, const char *code) {
    StoredRoom entry = {job->rooms.first, pool_text(&job->pool, code)};
    return job->rooms.first = pool_copy(&job->pool, &entry, sizeof entry);
}

/* While a round is held, its lead grows with no other change. */
static void add_room(StoreJob *job, Room *room) {
    const Round *round = room->round;
    bool has_changed = room->has_changed || (round && round->is_held);
    if (!has_changed && room->phase != PHASE_RACING)
        return;
    StoredRoom *entry = add_entry(job, room->code.text);
    entry->id = room->id;
    room->has_changed = false;
    if (has_changed) {
        describe_room_state(room, &job->bytes);
        entry->state = store_job_take_bytes(job);
    }
    if (has_changed && room->runtime->config.is_clustered)
        room_keys_describe(room, entry, job);
    if (!round)
        return;
    entry->run = pool_text(&job->pool, round->run.text);
    entry->round_ms = round_elapsed(room);
    if (!round->has_pieces || round->journal_saved < round->journal.bytes.length ||
        (has_changed && room->phase == PHASE_RACING && round->outage_ms)) {
        describe_next_piece(room, &job->bytes);
        entry->piece = store_job_take_bytes(job);
    }
}

/* The store goes through the list from its start, so the closed rooms, added last, come first. */
static void save_all(RoomSaver *saver) {
    Runtime *runtime = saver->rooms->runtime;
    StoreJob *job = begin_job(saver);
    SavedRooms *saved = &job->rooms;
    saved->is_complete = true;
    saved->replaces_all = saver->must_replace_all;
    saved->ends_adoption = saver->is_adopting;
    saved->drops_old_pieces = runtime->now >= saver->swept_at + SWEEP_EVERY_MS;
    size_t cursor = 0;
    for (Room *room; (room = slots_next(&saver->rooms->all, &cursor));) {
        room->has_changed |= saved->replaces_all;
        if (room->round && saved->replaces_all) {
            room->round->journal_saved = 0;
            room->round->has_pieces = false;
        }
        add_room(job, room);
    }
    while (saver->closed_count > 0)
        add_entry(job, saver->closed[--saver->closed_count].text)->is_closed = true;

    saver->is_saving = true;
    saver->is_wanted_again = saver->must_replace_all = saver->is_adopting = false;
    saver->saved_at = runtime->now;
    saver->swept_at = saved->drops_old_pieces ? runtime->now : saver->swept_at;
    if (saver->rooms->racing > 0)
        save_within(saver, PERIOD_MS);
}

static void on_due(void *owner) {
    RoomSaver *saver = owner;
    saver->is_wanted_again = true;
    if (!saver->is_saving)
        save_all(saver);
}

/* A store that has fallen far behind takes no more jobs, so the room waits its turn. */
static void on_changed(void *context, Room *room, Urgency urgency) {
    RoomSaver *saver = context;
    if (urgency == SAVE_NOW && !saver->must_replace_all && !saver->is_adopting &&
        !runtime_check_store(room->runtime).code)
        add_room(begin_job(saver), room);
    save_within(saver, saver->must_replace_all ? RETRY_MS : urgency == SAVE_SOON ? 0 : PERIOD_MS);
}

static void on_closed(void *context, const Room *room) {
    RoomSaver *saver = context;
    saver->closed =
        mem_grow(saver->closed, saver->closed_count, &saver->closed_capacity, sizeof(RoomCode));
    saver->closed[saver->closed_count++] = room->code;
    save_within(saver, PERIOD_MS);
}

void room_saver_start(RoomSaver *saver, RoomTable *rooms) {
    *saver = (RoomSaver){rooms, {.expire = on_due, .owner = saver}};
    rooms->saver = (RoomCallbacks){on_changed, on_closed, saver};
}

void room_saver_expect_restored(RoomSaver *saver) {
    saver->is_adopting = saver->rooms != NULL;
}

void room_saver_save_restored(RoomSaver *saver) {
    saver->must_replace_all |= !saver->is_adopting;
    saver->adoption++;
    save_all(saver);
}

void room_saver_finish(RoomSaver *saver) {
    if (!saver->rooms)
        return;
    if (deadline_is_set(&saver->due) || saver->is_wanted_again || saver->must_replace_all)
        save_all(saver);
    runtime_cancel_deadline(saver->rooms->runtime, &saver->due);
    saver->rooms->saver = (RoomCallbacks){0};
    free(saver->closed);
    *saver = (RoomSaver){0};
}
