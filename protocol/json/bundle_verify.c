#include <string.h>
#include <strings.h>

#include "base/duration.h"
#include "base/memory.h"
#include "protocol/json/bundle.h"
#include "protocol/replay.h"
#include "protocol/standing_rows.h"

typedef struct {
    Event event;
    const char *secret;
    HashMap mazes_by_seed; /* so that a maze that many play is searched for once */
    Pool pool;
    BundleTally *tally;
} Audit;

static const char *text_in(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static bool check_head(json_t *bundle, Problem *problem) {
    json_int_t version = json_integer_value(json_object_get(bundle, "version"));
    if (strcmp(text_in(bundle, "kind"), "mazerace-event") != 0)
        return problem_set(problem, "it is not the bundle of a mazerace event");
    if (version != BUNDLE_VERSION)
        return problem_set(problem, "it is of version %lld, and this mazerace reads version %d",
                           (long long)version, BUNDLE_VERSION);
    if (strcasecmp(commitment_to(text_in(bundle, "secret")).text, text_in(bundle, "commitment")) !=
        0)
        return problem_set(problem, "the commitment is not the SHA-256 of the secret");
    return true;
}

/* The ID of the maze that the secret gives; empty if it gives none. */
static const char *derive_maze(Audit *audit, uint32_t stage, const Entrant *entrant) {
    Setup setup;
    event_begin_maze(&audit->event, audit->secret, stage, entrant, &setup);
    const char *seed = pool_text(&audit->pool, setup.search.recipe.spec.seed);
    MazeId *id = hash_map_get(&audit->mazes_by_seed, seed);
    if (!id) {
        while (setup.search.status == SEARCH_GOING)
            setup_continue(&setup, NULL);
        id = POOL_ARRAY(&audit->pool, 1, MazeId);
        if (setup.search.status == SEARCH_FOUND)
            *id = maze_id_of(&setup.search.spec);
        hash_map_add(&audit->mazes_by_seed, seed, id);
        audit->tally->mazes++;
    }
    setup_free(&setup);
    return id->text;
}

/* What else may be wrong with the fact is left for the event to find. */
static bool check_maze(Audit *audit, const Fact *fact, Problem *problem) {
    const Entrant *entrant =
        fact->racers_count ? event_entrant(&audit->event, fact->racers[0].name) : NULL;
    if (!entrant || !fact->maze || fact->stage.value >= audit->event.stage_count)
        return true;
    const char *derived = derive_maze(audit, fact->stage.value, entrant);
    return strcmp(derived, fact->maze) == 0 ||
           problem_set(problem, "the maze is %s, but the secret gives %s", fact->maze, derived);
}

static const char *in_words(Optional time_ms, DurationText *text) {
    *text = duration_exact(time_ms.value);
    return time_ms.set ? text->text : "no finish";
}

static bool compare_racers(const Audit *audit, const Fact *fact, const Replay *replay,
                           Problem *problem) {
    if (replay->players_count != fact->racers_count)
        return problem_set(problem, "the replay has other players than the log");
    for (uint32_t i = 0; i < fact->racers_count; i++) {
        const ReplayPlayer *player = &replay->players[i];
        const FactRacer *racer = &fact->racers[i];
        DurationText said, real;
        if (event_entrant(&audit->event, player->name) != event_entrant(&audit->event, racer->name))
            return problem_set(problem, "the replay has %s, where the log has %s", player->name,
                               racer->name);
        if (player->bot && !audit->event.plan.bots)
            return problem_set(problem, "%s is a bot, and the event allows none", player->name);
        if (!optional_equals(player->time_ms, racer->time_ms))
            return problem_set(problem, "the time of %s is %s in the log, but %s in the replay",
                               racer->name, in_words(racer->time_ms, &said),
                               in_words(player->time_ms, &real));
    }
    return true;
}

static bool compare_replay(const Audit *audit, const Fact *fact, const Replay *replay,
                           Problem *problem) {
    const Settings *settings = &audit->event.settings;
    const EventGame *game = event_game(&audit->event, fact->run);
    Rules rules = settings_rules(settings);
    if (strcmp(replay->run, game->run) != 0 || strcmp(replay->maze, game->maze) != 0)
        return problem_set(problem, "the replay is of another run, or another maze");
    if (strcmp(replay->mode, settings->mode->name) != 0 ||
        memcmp(&rules, &replay->rules, sizeof rules) != 0)
        return problem_set(problem, "the replay was not played under the event's rules");
    return compare_racers(audit, fact, replay, problem);
}

/* A game that everyone left in the moment before go has no replay. */
static bool check_replay(Audit *audit, const Fact *fact, const json_t *encoded, Problem *problem) {
    if (!encoded)
        return fact->racers_count == 0 || problem_set(problem, "its replay is missing");
    Buffer file = {0};
    Replay replay = {0};
    Game game = {0};
    bool good = (json_read_base64(encoded, &file) || problem_set(problem, "it is not base64")) &&
                replay_decode(file.bytes, file.length, &replay, problem) &&
                replay_verify(&replay, NULL, &game, problem);
    if (!good)
        problem_set(problem, "its replay does not verify: %s", problem->text);
    good = good && compare_replay(audit, fact, &replay, problem);
    audit->tally->replays++;
    game_free(&game);
    replay_free(&replay);
    buffer_free(&file);
    return good;
}

static bool check_fact(Audit *audit, json_t *entry, Problem *problem) {
    Fact fact = {0};
    void *arena = NULL;
    bool good = schema_from_json(&FACT_SCHEMA, entry, &fact, &arena, problem) &&
                (fact.kind != FACT_BEGAN || check_maze(audit, &fact, problem)) &&
                event_apply(&audit->event, &fact, problem) &&
                (fact.kind != FACT_ENDED ||
                 check_replay(audit, &fact, json_object_get(entry, "replay"), problem));
    arena_free(arena);
    return good;
}

static bool check_log(Audit *audit, const json_t *log, const Progress *progress, Problem *problem) {
    for (size_t i = 0; i < json_array_size(log); i++) {
        json_t *entry = json_array_get(log, i);
        const char *run = text_in(entry, "run");
        progress_report(progress, "Verifying", i, json_array_size(log));
        if (!check_fact(audit, entry, problem))
            return problem_set(problem, "entry %zu of the log (%.20s%s%.26s): %s", i + 1,
                               text_in(entry, "kind"), *run ? ", run " : "", run, problem->text);
    }
    for (size_t i = 0; i < audit->event.game_count; i++) {
        const EventGame *game = audit->event.games[i];
        audit->tally->interrupted += game->state == GAME_INTERRUPTED;
        for (uint32_t racer = 0; racer < game->attempt_count; racer++)
            audit->tally->disqualified += game->attempts[racer].disqualified != NULL;
    }
    return audit->event.closed || problem_set(problem, "the log ends before the event closes");
}

/* The name of the first member in which two objects differ, or NULL. The note is only prose. */
static const char *first_difference(const json_t *said, const json_t *real) {
    const Record *record = STANDING_SCHEMA.body;
    for (const Field *field = record->fields; field < record->fields + record->field_count;
         field++) {
        const json_t *a = json_object_get(said, field->name),
                     *b = json_object_get(real, field->name);
        if ((a || b) && !json_equal(a, b) && strcmp(field->name, "note") != 0)
            return field->name;
    }
    return NULL;
}

static bool check_standings(Audit *audit, const json_t *standings, Problem *problem) {
    const Event *event = &audit->event;
    if (json_array_size(standings) != event->entrant_count)
        return problem_set(problem, "the standings have %zu rows, but the log has %u entrants",
                           json_array_size(standings), event->entrant_count);
    const Score *scores = event_standings(event, &audit->pool);
    for (uint32_t i = 0; i < event->entrant_count; i++) {
        StandingRow row = standing_row(event, &scores[i], &audit->pool);
        json_t *real = record_to_json(STANDING_SCHEMA.body, &row);
        const char *difference = first_difference(json_array_get(standings, i), real);
        json_decref(real);
        if (difference)
            return problem_set(problem,
                               "row %u of the standings, which should be %s's, differs "
                               "from what the log gives in its '%s'",
                               i + 1, row.name, difference);
    }
    return true;
}

bool bundle_verify(json_t *bundle, const Progress *progress, BundleTally *tally, Problem *problem) {
    *tally = (BundleTally){0};
    if (!check_head(bundle, problem))
        return false;
    EventPlan plan = {0};
    void *arena = NULL;
    Audit *audit = MEM_NEW(Audit);
    audit->secret = text_in(bundle, "secret");
    audit->tally = tally;
    bool good = (schema_from_json(&PLAN_SCHEMA, json_object_get(bundle, "settings"), &plan, &arena,
                                  problem) &&
                 event_init(&audit->event, &plan, problem)) ||
                problem_set(problem, "in its settings, %s", problem->text);
    good = good && check_log(audit, json_object_get(bundle, "log"), progress, problem) &&
           check_standings(audit, json_object_get(bundle, "standings"), problem);
    arena_free(arena);
    event_free(&audit->event);
    hash_map_free(&audit->mazes_by_seed);
    pool_free(&audit->pool);
    free(audit);
    return good;
}
