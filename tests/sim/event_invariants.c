#include "tests/sim/event_invariants.h"

#include "base/memory.h"
#include "server/core/events/event_room.h"
#include "server/core/runtime/runtime.h"
#include "server/store/tables.h"
#include "tests/check.h"
#include "tests/sim/invariants.h"

/* One game, from the end of its countdown. */
typedef struct GameRecord {
    struct GameRecord *older;
    Token event, run;
    uint32_t stage;
    uint32_t restarts;
    Millis waits_since;
    bool is_excused;
    const char *seed; /* NULL until go */
    bool was_saved;   /* at go */
} GameRecord;

struct EventChecker {
    GameRecord *newest;
    Pool pool;
};

EventChecker *event_checker_new(void) {
    return MEM_NEW(EventChecker);
}

void event_checker_free(EventChecker *event_checker) {
    pool_free(&event_checker->pool);
    free(event_checker);
}

static GameRecord *record_for(World *world, const EventRoom *room) {
    EventChecker *event_checker = world->event_checker;
    for (GameRecord *game = event_checker->newest; game; game = game->older)
        if (strcmp(game->run.text, room->run.text) == 0)
            return game;
    GameRecord game = {event_checker->newest, room->live->id,  room->run,
                       room->stage,           world->restarts, world->now};
    return event_checker->newest = pool_copy(&event_checker->pool, &game, sizeof game);
}

/* A start that a crash wiped out is dealt again, and all the rooms of a heat share a maze. */
static bool may_share_maze(const EventPlan *plan, const GameRecord *earlier,
                           const GameRecord *game) {
    bool same_life = earlier->restarts == game->restarts;
    return earlier->stage == game->stage &&
           (plan->same_maze || (same_life ? plan->format == EVENT_HEATS : !earlier->was_saved));
}

static void check_go(World *world, const Room *room, GameRecord *game) {
    game->was_saved = sql_number(&world->disk.store->sql,
                                 "SELECT 1 FROM event_facts WHERE instr(body, CAST(? AS BLOB))",
                                 "s", game->run.text);
    if (!game->was_saved && !game->is_excused && world->now < game->waits_since + STORE_TIMEOUT_MS)
        fail_msg("go came before the run %s was on the disk", game->run.text);
    const char *seed = room->round->spec.seed;
    for (const GameRecord *earlier = world->event_checker->newest; earlier;
         earlier = earlier->older)
        if (earlier->seed && strcmp(earlier->seed, seed) == 0 &&
            !may_share_maze(&event_room_of(room)->live->event.plan, earlier, game))
            fail_msg("the run %s has the maze of the run %s", game->run.text, earlier->run.text);
    game->seed = pool_text(&world->event_checker->pool, seed);
    ledger_tally(world->ledger)->event_games++;
    ledger_tally(world->ledger)->unsaved_starts += !game->was_saved;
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

void event_checker_check_games(World *world) {
    size_t cursor = 0;
    for (const Room *room; (room = slots_next(&world->server->rooms.all, &cursor));) {
        if (!event_room_of(room))
            continue;
        assert_true(room->start_accepted || !room->round);
        GameRecord *game = room->start_accepted ? record_for(world, event_room_of(room)) : NULL;
        if (game && room->round && !game->seed)
            check_go(world, room, game);
    }
    for (size_t i = 0; i < world->server->events.stored_count; i++)
        check_one_seat_each(world->server->events.stored[i]);
}

void event_checker_excuse_waiting_games(World *world, const char *event) {
    for (GameRecord *game = world->event_checker->newest; game; game = game->older)
        game->is_excused |= strcmp(game->event.text, event) == 0;
}

static void check_untold(World *world, const Token *event, const char *secret, Blob message) {
    if (!secret || !memmem(message.bytes, message.length, secret, strlen(secret)))
        return;
    if (!sql_number(&world->disk.store->sql, "SELECT closed FROM events WHERE id = ?", "s",
                    event->text))
        fail_msg("%s was told before the close of its event was saved", secret);
    ledger_tally(world->ledger)->secrets_told++;
}

void event_checker_check_secrecy(World *world, const uint8_t *message, size_t size) {
    for (size_t i = 0; i < world->server->events.stored_count; i++) {
        const LiveEvent *live = world->server->events.stored[i];
        check_untold(world, &live->id, live->secret.text, (Blob){message, size});
    }
    for (const GameRecord *game = world->event_checker->newest; game; game = game->older)
        check_untold(world, &game->event, game->seed, (Blob){message, size});
}
