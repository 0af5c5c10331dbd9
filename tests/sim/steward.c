#include "tests/sim/steward.h"

#include "base/memory.h"
#include "server/core/events/event_room.h"
#include "server/core/runtime/runtime.h"
#include "server/store/tables.h"
#include "tests/check.h"
#include "tests/sim/invariants.h"

/* One game, from the end of its countdown. */
typedef struct Deal {
    struct Deal *older;
    Token event, run;
    uint32_t stage;
    uint32_t restarts;
    Millis waits_since;
    bool is_excused;
    const char *seed; /* NULL until go */
    bool was_saved;   /* at go */
} Deal;

struct Steward {
    Deal *newest;
    Pool pool;
};

Steward *steward_new(void) {
    return MEM_NEW(Steward);
}

void steward_free(Steward *steward) {
    pool_free(&steward->pool);
    free(steward);
}

static Deal *deal_for(World *world, const EventRoom *room) {
    Steward *steward = world->steward;
    for (Deal *deal = steward->newest; deal; deal = deal->older)
        if (strcmp(deal->run.text, room->run.text) == 0)
            return deal;
    Deal deal = {steward->newest, room->live->id,  room->run,
                 room->stage,     world->restarts, world->now};
    return steward->newest = pool_copy(&steward->pool, &deal, sizeof deal);
}

/* A start that a crash wiped out is dealt again, and all the rooms of a heat share a maze. */
static bool may_share_maze(const EventPlan *plan, const Deal *earlier, const Deal *deal) {
    bool same_life = earlier->restarts == deal->restarts;
    return earlier->stage == deal->stage &&
           (plan->same_maze || (same_life ? plan->format == EVENT_HEATS : !earlier->was_saved));
}

static void check_go(World *world, const Room *room, Deal *deal) {
    deal->was_saved = sql_number(&world->disk.store->sql,
                                 "SELECT 1 FROM event_facts WHERE instr(body, CAST(? AS BLOB))",
                                 "s", deal->run.text);
    if (!deal->was_saved && !deal->is_excused && world->now < deal->waits_since + STORE_TIMEOUT_MS)
        fail_msg("go came before the run %s was on the disk", deal->run.text);
    const char *seed = room->round->spec.seed;
    for (const Deal *earlier = world->steward->newest; earlier; earlier = earlier->older)
        if (earlier->seed && strcmp(earlier->seed, seed) == 0 &&
            !may_share_maze(&event_room_of(room)->live->event.plan, earlier, deal))
            fail_msg("the run %s has the maze of the run %s", deal->run.text, earlier->run.text);
    deal->seed = pool_text(&world->steward->pool, seed);
    ledger_tally(world->ledger)->event_games++;
    ledger_tally(world->ledger)->unsaved_starts += !deal->was_saved;
}

static void check_one_seat_each(const LiveEvent *live) {
    AccountId seated[MAX_WIRES];
    size_t count = 0, cursor = 0;
    for (const Room *room; (room = slots_next(&live->rooms, &cursor));)
        for (size_t i = 0; i < room->seat_count && !room->is_finished; i++)
            if (!room->seats[i]->spectating)
                seated[count++] = room->seats[i]->player->account;
    while (count-- > 0) {
        assert_int_not_equal(seated[count], 0);
        for (size_t other = 0; other < count; other++)
            assert_int_not_equal(seated[other], seated[count]);
    }
}

void steward_check_games(World *world) {
    size_t cursor = 0;
    for (const Room *room; (room = slots_next(&world->server->rooms.all, &cursor));) {
        if (!event_room_of(room))
            continue;
        assert_true(room->is_committed || !room->round);
        Deal *deal = room->is_committed ? deal_for(world, event_room_of(room)) : NULL;
        if (deal && room->round && !deal->seed)
            check_go(world, room, deal);
    }
    for (size_t i = 0; i < world->server->events.stored_count; i++)
        check_one_seat_each(world->server->events.stored[i]);
}

void steward_excuse_waiting_games(World *world, const char *event) {
    for (Deal *deal = world->steward->newest; deal; deal = deal->older)
        deal->is_excused |= strcmp(deal->event.text, event) == 0;
}

static void check_untold(World *world, const Token *event, const char *secret, Blob message) {
    if (!secret || !memmem(message.bytes, message.length, secret, strlen(secret)))
        return;
    if (!sql_number(&world->disk.store->sql, "SELECT closed FROM events WHERE id = ?", "s",
                    event->text))
        fail_msg("%s was told before the close of its event was saved", secret);
    ledger_tally(world->ledger)->secrets_told++;
}

void steward_check_secrecy(World *world, const uint8_t *message, size_t size) {
    for (size_t i = 0; i < world->server->events.stored_count; i++) {
        const LiveEvent *live = world->server->events.stored[i];
        check_untold(world, &live->id, live->secret.text, (Blob){message, size});
    }
    for (const Deal *deal = world->steward->newest; deal; deal = deal->older)
        check_untold(world, &deal->event, deal->seed, (Blob){message, size});
}
