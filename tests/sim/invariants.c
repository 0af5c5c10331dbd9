#include "tests/sim/invariants.h"

#include "base/memory.h"
#include "game/ruins/play.h"
#include "maze/solve.h"
#include "server/core/events/event_room.h"
#include "tests/check.h"
#include "tests/sim/store_invariants.h"

typedef struct Page {
    struct Page *older;
    RoomCode code;
    uint32_t round;
    Token run;
    uint32_t first_restarts, last_restarts; /* of the world, when a server had the game */
    Maze maze;
    uint8_t *old_walls; /* of the navigator's map in the ruins */
    bool show_explorer;
    Rules rules;
    bool open_fog;
    bool shared_fog;
    bool stays_secret;
    bool over;
    uint32_t par_ms;
    Racer racers[MAX_RACERS];
    Standing shown[MAX_RACERS]; /* as final */
    bool is_excused;            /* The disk failed it, or its event plays it again. */
    bool is_stored;             /* with all that was shown */
    Buffer results;
} Page;

struct Ledger {
    Page *newest;
    Tally tally;
    HashMap owners; /* tokens, by the key of their name */
    Pool pool;
};

Ledger *ledger_new(void) {
    return MEM_NEW(Ledger);
}

void ledger_free(Ledger *ledger) {
    for (Page *page; (page = ledger->newest); free(page)) {
        ledger->newest = page->older;
        maze_free(&page->maze);
        free(page->old_walls);
        buffer_free(&page->results);
    }
    hash_map_free(&ledger->owners);
    pool_free(&ledger->pool);
    free(ledger);
}

Tally *ledger_tally(Ledger *ledger) {
    return &ledger->tally;
}

bool awaits_save(const Room *room) {
    return room->phase == PHASE_RACING && room->round->save == SAVE_PENDING;
}

void check_owner(Ledger *ledger, const char *name, const Token *token) {
    char *key = name_key(name);
    if (!hash_map_get(&ledger->owners, key))
        hash_map_add(&ledger->owners, pool_text(&ledger->pool, key),
                     pool_copy(&ledger->pool, token, sizeof *token));
    const Token *owner = hash_map_get(&ledger->owners, key);
    assert_string_equal(owner->text, token->text);
    ledger->tally.sign_ins++;
    free(key);
}

/* A game that a crash wiped out leaves its number to another. */
static Page *page_for(const Actor *actor, uint32_t round) {
    Page *page = actor->world->ledger->newest;
    while (page && (page->round != round || page->first_restarts > actor->wire->restarts ||
                    strcmp(page->code.text, client_room(&actor->client)->code) != 0))
        page = page->older;
    return page;
}

/* The last words of a server may arrive after the next has set the game back. */
static bool is_current(const Actor *actor, const Page *page) {
    return actor->wire->restarts == page->last_restarts;
}

static Page *page_of_run(const Ledger *ledger, const char *run) {
    Page *page = ledger->newest;
    while (page && strcmp(page->run.text, run) != 0)
        page = page->older;
    return page;
}

void ledger_excuse_run(Ledger *ledger, const char *run) {
    Page *page = page_of_run(ledger, run);
    if (page)
        page->is_excused = true;
}

/* A level moves its maze's ends and some of its walls. */
static void take_ruins(Page *page, const Game *game) {
    page->maze.start = game->maze.start;
    page->maze.exit = game->maze.exit;
    page->show_explorer = game->show_explorer;
    page->old_walls = mem_array(maze_cells(&game->maze), 1);
    for (Cell cell = 0; cell < maze_cells(&game->maze); cell++) {
        page->maze.walls[cell] = game->maze.walls[cell];
        page->old_walls[cell] = game->maze.walls[cell] | game->quest.sites[cell].holes;
    }
}

static Page *open_page(const World *world, const Room *room) {
    Ledger *ledger = world->ledger;
    const Game *game = &room->round->game;
    Page *page = MEM_NEW(Page);
    *page = (Page){ledger->newest,
                   room->code,
                   room->round_number,
                   room->round->run,
                   world->restarts,
                   world->restarts,
                   .rules = game->rules,
                   .open_fog = game->open_fog,
                   .shared_fog = game->shared_fog,
                   .stays_secret = room->settings.daily || event_room_of(room)};
    maze_build(&room->round->spec, &page->maze, NULL);
    if (game->quest.level)
        take_ruins(page, game);
    page->par_ms = maze_route_steps(&page->maze) * page->rules.step_ms;
    for (uint32_t i = 0; i < game->racer_count; i++)
        page->racers[i].cell = page->maze.start;
    ledger->tally.races++;
    ledger->tally.rivals += room->rival_count;
    return ledger->newest = page;
}

static void check_racer(Ledger *ledger, Page *page, const Racer *now, Racer *before,
                        const Room *room, bool is_rival) {
    uint32_t elapsed = round_elapsed(room), latest = elapsed + round_lead(room);
    uint32_t steps = now->steps - before->steps;
    if (now->cell != before->cell) {
        uint32_t *distances = maze_distances(&page->maze, before->cell);
        assert_in_range(distances[now->cell], 1, steps); /* No wall was crossed. */
        free(distances);
    }
    assert_true(now->stamp >= before->stamp + steps * page->rules.step_ms);
    assert_true(now->stamp <= latest + 25 + latest / 1000);
    if (before->status != RACER_RACING) {
        assert_int_equal(steps, 0);
        assert_int_equal(now->status, before->status);
    } else if (now->status == RACER_FINISHED) {
        assert_int_equal(now->cell, page->maze.exit);
        assert_in_range(now->time_ms, page->par_ms, page->rules.time_limit_ms);
        assert_true(is_rival ? now->time_ms == now->stamp
                             : now->time_ms + page->rules.lag_allowance_ms >= elapsed);
        ledger->tally.finishes++;
        ledger->tally.fogged_finishes += page->rules.fog > 0;
    }
    *before = *now;
}

/* The explorer may be carried back, so the race's checks on distance and time do not apply. */
static void check_pair(Ledger *ledger, Page *page, const Game *game) {
    const Racer *explorer = &game->racers[EXPLORER];
    bool won = explorer->status == RACER_FINISHED;
    page->par_ms = game->par_ms;
    assert_int_equal(won, game->racers[NAVIGATOR].status == RACER_FINISHED);
    assert_int_equal(won, explorer->cell == page->maze.exit);
    assert_true(!won || explorer->time_ms >= game->par_ms);
    assert_false(quest_monster_at(&game->quest, explorer->cell, explorer->steps % BEATS));
    assert_true(!game->quest.level ||
                (game->journey.strikes >= MOST_STRIKES) == (explorer->status == RACER_LOST));
    ledger->tally.quests_won += won && page->racers[EXPLORER].status == RACER_RACING;
    page->racers[EXPLORER] = *explorer;
}

static void check_seats(const Room *room) {
    uint32_t racers = 0;
    bool host_is_seated = false;
    for (size_t i = 0; i < room->seat_count; i++) {
        const Seat *seat = room->seats[i];
        assert_ptr_equal(seat->player->seat, seat);
        assert_true((seat->player->peer != NULL) != deadline_is_set(&seat->player->grace));
        racers += !seat->spectating;
        host_is_seated |= seat == room->host;
    }
    assert_true(room->seat_count > 0);
    assert_int_equal(racers, room->racer_count);
    bool has_host = !event_room_of(room) && !room->policy->is_rated;
    assert_true(room->host ? host_is_seated && has_host : racers == 0 || !has_host);
    assert_true(room_field(room) <= room->settings.mode->most_racers);
}

/* A restored game may lack its last steps. Results that it shows again may lack their ranks. */
static void take_restored_game(World *world, Page *page, const Game *game) {
    page->last_restarts = world->restarts;
    buffer_free(&page->results);
    for (uint32_t i = 0; i < game->racer_count; i++) {
        world->ledger->tally.set_back += game->racers[i].steps < page->racers[i].steps;
        assert_true(game->racers[i].status != RACER_FINISHED ||
                    game->racers[i].time_ms >= page->par_ms);
        page->racers[i] = game->racers[i];
    }
}

/* No game is scored twice, or goes into a set twice. */
static void check_scores(const Room *room) {
    const Round *round = room->round;
    for (size_t i = 0; room->phase == PHASE_RESULTS && i < room->seat_count; i++) {
        uint32_t racer = room->seats[i]->view.racer;
        if (racer != NO_RACER)
            assert_true(scoreboard_get(&room->scores, room->seats[i]->player->number).score <=
                        round->participants[racer].score_before + game_points(&round->game, racer));
    }
    for (uint32_t i = 1; i < room->average.count; i++)
        assert_string_not_equal(room->average.ids[i - 1].text, room->average.ids[i].text);
}

void check_server(World *world) {
    size_t cursor = 0;
    for (const Room *room; (room = slots_next(&world->server->rooms.all, &cursor));) {
        check_seats(room);
        assert_true(deadline_is_set(&room->phase_ends));
        assert_int_equal(room->round != NULL, room->phase >= PHASE_RACING);
        if (!room->round)
            continue;
        const Game *game = &room->round->game;
        assert_int_equal(game_is_over(game), room->phase == PHASE_RESULTS || awaits_save(room));
        Page *page = page_of_run(world->ledger, room->round->run.text);
        page = page ? page : open_page(world, room);
        if (page->last_restarts != world->restarts)
            take_restored_game(world, page, game);
        check_scores(room);
        page->over = game_is_over(game);
        if (game->mode->has_roles)
            check_pair(world->ledger, page, game);
        for (uint32_t i = 0; i < game->racer_count && !game->mode->has_roles; i++)
            check_racer(world->ledger, page, &game->racers[i], &page->racers[i], room,
                        i + room->round->rivals.rival_count >= game->racer_count);
    }
}

/* Whether the racer has been within sight of the cell. */
static bool has_been_near(const Race *race, const Page *page, Cell cell) {
    uint32_t *distances = maze_distances(&page->maze, cell);
    bool near = distances[page->maze.start] <= page->rules.fog;
    for (Cell other = 0; other < maze_cells(&page->maze); other++)
        near |= race->trail[other] && distances[other] <= page->rules.fog;
    free(distances);
    return near;
}

static void check_fog(const Actor *actor, const Page *page, const Message *message) {
    const Race *race = &actor->client.race;
    assert_null(race->to_exit);
    assert_false(race->go.go.par_ms.set);
    if (race->you == NO_RACER && page->shared_fog)
        return;
    if (race->you == NO_RACER) {
        assert_null(race->go.go.walls);
        for (uint32_t i = 0; i < race->racer_count; i++)
            assert_int_equal(race->cells[i], NO_CELL);
        return;
    }
    /* A client that had gone on from a restored game has forgotten where it walked. */
    if (actor->cheats || actor->was_refused || race->seq_before_taken > 0)
        return;
    for (Cell cell = 0; message->type == MSG_GO && cell < maze_cells(&race->maze); cell++)
        assert_true(!maze_is_seen(&race->maze, cell) || has_been_near(race, page, cell));
    for (uint32_t i = 0; message->type == MSG_STATE && i < message->state.reveals_count; i++)
        assert_true(has_been_near(race, page, message->state.reveals[i].cell));

    uint32_t *distances = maze_distances(&page->maze, race->confirmed.cell);
    for (uint32_t i = 0; i < race->racer_count; i++)
        if (i != race->you && race->cells[i] != NO_CELL)
            assert_true(distances[race->cells[i]] <= page->rules.fog);
    free(distances);
}

static void check_place(const Page *page, uint32_t racer, Optional place, Optional time_ms) {
    const Standing *shown = &page->shown[racer];
    if (shown->final &&
        (shown->place.value != place.value || shown->time_ms.value != time_ms.value))
        fail_msg("place %u in %u ms was shown, and is now place %u in %u ms", shown->place.value,
                 shown->time_ms.value, place.value, time_ms.value);
}

static void show_place(Page *page, uint32_t racer, Standing standing) {
    if (!standing.final || standing.status != RACER_FINISHED || page->shown[racer].final)
        return;
    page->shown[racer] = standing;
    page->is_stored = false;
}

static void check_final_places(const Race *race, Page *page) {
    for (uint32_t i = 0; i < race->racer_count; i++) {
        if (race->standings[i].final)
            check_place(page, i, race->standings[i].place, race->standings[i].time_ms);
        show_place(page, i, race->standings[i]);
    }
}

static const Room *room_of_page(const World *world, const Page *page) {
    const Room *room = hash_map_get(&world->server->rooms.by_code, page->code.text);
    return room && room->round && strcmp(room->round->run.text, page->run.text) == 0 ? room : NULL;
}

static bool is_played_again(const World *world, const Page *page) {
    for (size_t i = 0; i < world->server->events.stored_count; i++) {
        const EventGame *game = event_game(&world->server->events.stored[i]->event, page->run.text);
        if (game)
            return game->state == GAME_INTERRUPTED;
    }
    return false;
}

static void check_shown_places_of(World *world, Page *page) {
    const Room *room = room_of_page(world, page);
    Replay replay;
    page->is_stored = find_stored_replay(world, page->run.text, &replay);
    for (uint32_t i = 0; i < MAX_RACERS; i++) {
        if (!page->shown[i].final)
            continue;
        if (page->is_stored || room) {
            ReplayPlayer kept =
                page->is_stored ? replay.players[i] : replay_outcome(&room->round->game, i);
            check_place(page, i, kept.place, kept.time_ms);
            world->ledger->tally.places_kept += page->is_stored;
        } else if (page->is_excused || is_played_again(world, page)) {
            page->shown[i].final = false;
            world->ledger->tally.places_given_up++;
        } else {
            fail_msg("place %u of the run %s is lost", page->shown[i].place.value, page->run.text);
        }
    }
    if (page->is_stored)
        replay_free(&replay);
}

void check_shown_places(World *world) {
    for (Page *page = world->ledger->newest; page; page = page->older)
        if (!page->is_stored)
            check_shown_places_of(world, page);
}

static void check_results(const Actor *actor, Page *page, const Message *message) {
    const Results *results = &message->results;
    assert_int_equal(results->par_ms, page->par_ms);
    /* Results that say that they are not saved promise nothing new. */
    for (uint32_t i = 0; i < results->racers_count; i++) {
        const Result *result = &results->racers[i];
        check_place(page, i, result->place, result->time_ms);
        show_place(
            page, i,
            (Standing){result->status, result->place, result->time_ms, results->run != NULL});
    }
    if (!is_current(actor, page))
        return;
    Buffer encoded = {0};
    message_encode(message, &encoded);
    if (page->results.length == 0) {
        page->results = encoded;
        return;
    }
    assert_int_equal(encoded.length, page->results.length);
    assert_memory_equal(encoded.bytes, page->results.bytes, encoded.length);
    actor->world->ledger->tally.results_compared++;
    buffer_free(&encoded);
}

/* An honest step can only come too late. */
static void check_refusal(const Actor *actor, const Error *error) {
    static const char *const LATE[] = {"not_racing", "race_over", "past_limit"};
    bool late = false;
    for (size_t i = 0; i < COUNT_OF(LATE); i++)
        late |= strcmp(error->code, LATE[i]) == 0;
    actor->world->ledger->tally.refusals++;
    bool is_sent_again = actor->was_refused && actor->client.race.resumed;
    if (!late && !is_sent_again && !actor->cheats && !actor->hops)
        fail_msg("an honest step was refused: %s", error->code);
}

/* The navigator is sent nothing that only the explorer can find out, and nobody else a place. */
static void check_ruins_secrets(Ledger *ledger, const Page *page, uint32_t role,
                                const Message *message) {
    const Chart *chart = &message->chart;
    if (message->type == MSG_CHART && role == NAVIGATOR) {
        assert_false(chart->start.set || chart->trail);
        assert_memory_equal(chart->walls, page->old_walls, maze_cells(&page->maze));
        for (uint32_t i = 0; i < chart->features_count; i++)
            assert_true(chart->features[i].kind <= FEATURE_SEAL);
        ledger->tally.old_maps++;
    }
    bool sees_all = role == NO_RACER && page->open_fog;
    if (message->type == MSG_JOURNEY && !sees_all) {
        assert_false(message->journey.cleared.set);
        assert_true(!message->journey.explorer.set || (role == NAVIGATOR && page->show_explorer));
    }
    assert_true(message->type != MSG_SCENE || role == EXPLORER || sees_all);
}

/* Until the end, which begins with a chart that has the trail, each knows only their own half. */
static void check_coop_game(const Actor *actor, const Message *message) {
    const CoopGame *coop = &actor->client.coop;
    Ledger *ledger = actor->world->ledger;
    Page *page = page_for(actor, coop->round);
    if (!page) {
        fail_msg("a client has a quest before go");
        return;
    }
    bool may_see_map = coop->role == NO_RACER ? page->open_fog : coop->role == NAVIGATOR;
    bool is_running = page->racers[EXPLORER].status == RACER_RACING && is_current(actor, page);
    if (page->old_walls && is_running)
        check_ruins_secrets(ledger, page, coop->role, message);
    if (message->type == MSG_CHART) {
        assert_memory_equal(message->chart.walls,
                            message->chart.start.set ? page->maze.walls : page->old_walls,
                            maze_cells(&page->maze));
        assert_true(may_see_map || !is_running);
    }
    assert_false(message->type == MSG_SCENE && coop->role == NAVIGATOR);
    assert_false(message->type == MSG_ERROR && message->error.cell.set);
    if (message->type == MSG_RESULTS)
        check_results(actor, page, message);
}

void check_client(const Actor *actor, const Message *message) {
    const Client *client = &actor->client;
    const Race *race = &client->race;
    actor->world->ledger->tally.errors += message->type == MSG_ERROR;
    if (client->coop.active)
        check_coop_game(actor, message);
    else if (message->type == MSG_ERROR && message->error.seq.set)
        check_refusal(actor, &message->error);
    if (!race->active || race->awaits_go)
        return;
    Page *page = page_for(actor, race->round);
    if (!page) {
        fail_msg("a client has a maze before go");
        return;
    }
    for (Cell cell = 0; cell < maze_cells(&page->maze); cell++)
        if ((race->over && !page->stays_secret) || maze_is_seen(&race->maze, cell))
            assert_int_equal(race->maze.walls[cell], page->maze.walls[cell]);

    /* A snapshot of a game that waits for the store already shows it all. */
    bool revealed = page->over && !page->stays_secret && race->go.go.walls;
    bool hidden = page->rules.fog && !race->over && is_current(actor, page) &&
                  client_room(client)->phase == PHASE_RACING && !revealed &&
                  !(page->open_fog && race->you == NO_RACER);
    if (page->rules.fog && page->stays_secret && !page->open_fog && message->type == MSG_RESULTS)
        assert_null(message->results.walls);
    if (hidden)
        check_fog(actor, page, message);
    if (client_room(client)->phase == PHASE_RACING &&
        (message->type == MSG_GO || message->type == MSG_STANDINGS))
        check_final_places(race, page);
    if (message->type == MSG_RESULTS)
        check_results(actor, page, message);
}
