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
} Verifier;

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

/* Returns the ID of the maze that the secret gives, or an empty text if it gives none. */
static const char *derive_maze(Verifier *verifier, uint32_t stage, const Entrant *entrant) {
    Setup setup;
    event_begin_maze(&verifier->event, verifier->secret, stage, entrant, &setup);
    const char *seed = pool_text(&verifier->pool, setup.search.recipe.spec.seed);
    MazeId *id = hash_map_get(&verifier->mazes_by_seed, seed);
    if (!id) {
        while (setup.search.status == SEARCH_GOING)
            setup_continue(&setup, NULL);
        id = POOL_ARRAY(&verifier->pool, 1, MazeId);
        if (setup.search.status == SEARCH_FOUND)
            *id = maze_id_of(&setup.search.spec);
        hash_map_add(&verifier->mazes_by_seed, seed, id);
        verifier->tally->mazes++;
    }
    setup_free(&setup);
    return id->text;
}

/* Checks only the maze. event_apply finds anything else that is wrong with the fact. */
static bool check_maze(Verifier *verifier, const Fact *fact, Problem *problem) {
    const Entrant *entrant =
        fact->racers_count ? event_entrant(&verifier->event, fact->racers[0].name) : NULL;
    if (!entrant || !fact->maze || fact->stage.value >= verifier->event.stage_count)
        return true;
    const char *derived = derive_maze(verifier, fact->stage.value, entrant);
    return strcmp(derived, fact->maze) == 0 ||
           problem_set(problem, "the maze is %s, but the secret gives %s", fact->maze, derived);
}

static const char *in_words(Optional time_ms, DurationText *text) {
    *text = duration_exact(time_ms.value);
    return time_ms.set ? text->text : "no finish";
}

static bool compare_racers(const Verifier *verifier, const Fact *fact, const Replay *replay,
                           Problem *problem) {
    if (replay->players_count != fact->racers_count)
        return problem_set(problem, "the replay has other players than the log");
    for (uint32_t i = 0; i < fact->racers_count; i++) {
        const ReplayPlayer *player = &replay->players[i];
        const FactRacer *racer = &fact->racers[i];
        DurationText said, real;
        if (event_entrant(&verifier->event, player->name) !=
            event_entrant(&verifier->event, racer->name))
            return problem_set(problem, "the replay has %s, where the log has %s", player->name,
                               racer->name);
        if (player->bot && !verifier->event.plan.bots)
            return problem_set(problem, "%s is a bot, and the event allows none", player->name);
        if (!optional_equals(player->time_ms, racer->time_ms))
            return problem_set(problem, "the time of %s is %s in the log, but %s in the replay",
                               racer->name, in_words(racer->time_ms, &said),
                               in_words(player->time_ms, &real));
    }
    return true;
}

static bool compare_replay(const Verifier *verifier, const Fact *fact, const Replay *replay,
                           Problem *problem) {
    const Settings *settings = &verifier->event.settings;
    const EventGame *game = event_game(&verifier->event, fact->run);
    Rules rules = settings_rules(settings);
    if (strcmp(replay->run, game->run) != 0 || strcmp(replay->maze, game->maze) != 0)
        return problem_set(problem, "the replay is of another run, or another maze");
    if (strcmp(replay->mode, settings->mode->name) != 0 ||
        memcmp(&rules, &replay->rules, sizeof rules) != 0)
        return problem_set(problem, "the replay was not played under the event's rules");
    return compare_racers(verifier, fact, replay, problem);
}

/* A game that everyone left in the moment before go has no replay. */
static bool check_replay(Verifier *verifier, const Fact *fact, const json_t *encoded,
                         Problem *problem) {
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
    good = good && compare_replay(verifier, fact, &replay, problem);
    verifier->tally->replays++;
    game_free(&game);
    replay_free(&replay);
    buffer_free(&file);
    return good;
}

static bool check_fact(Verifier *verifier, json_t *entry, Problem *problem) {
    Fact fact = {0};
    void *arena = NULL;
    bool good = schema_from_json(&FACT_SCHEMA, entry, &fact, &arena, problem) &&
                (fact.kind != FACT_BEGAN || check_maze(verifier, &fact, problem)) &&
                event_apply(&verifier->event, &fact, problem) &&
                (fact.kind != FACT_ENDED ||
                 check_replay(verifier, &fact, json_object_get(entry, "replay"), problem));
    arena_free(arena);
    return good;
}

static bool check_log(Verifier *verifier, const json_t *log, const Progress *progress,
                      Problem *problem) {
    for (size_t i = 0; i < json_array_size(log); i++) {
        json_t *entry = json_array_get(log, i);
        const char *run = text_in(entry, "run");
        progress_report(progress, "Verifying", i, json_array_size(log));
        if (!check_fact(verifier, entry, problem))
            return problem_set(problem, "entry %zu of the log (%.20s%s%.26s): %s", i + 1,
                               text_in(entry, "kind"), *run ? ", run " : "", run, problem->text);
    }
    for (size_t i = 0; i < verifier->event.game_count; i++) {
        const EventGame *game = verifier->event.games[i];
        verifier->tally->interrupted += game->state == GAME_INTERRUPTED;
        for (uint32_t racer = 0; racer < game->attempt_count; racer++)
            verifier->tally->disqualified += game->attempts[racer].disqualified != NULL;
    }
    return verifier->event.closed || problem_set(problem, "the log ends before the event closes");
}

/* Returns the first member in which two rows differ, or NULL. A note may be worded differently. */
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

static bool check_standings(Verifier *verifier, const json_t *standings, Problem *problem) {
    const Event *event = &verifier->event;
    if (json_array_size(standings) != event->entrant_count)
        return problem_set(problem, "the standings have %zu rows, but the log has %u entrants",
                           json_array_size(standings), event->entrant_count);
    const Score *scores = event_standings(event, &verifier->pool);
    for (uint32_t i = 0; i < event->entrant_count; i++) {
        StandingRow row = standing_row(event, &scores[i], &verifier->pool);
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

/* Whether the edits in the log lead from the first settings to those that are published. */
static bool check_edited_settings(const Event *event, json_t *bundle, Problem *problem) {
    if (!event->first_plan && !json_object_get(bundle, "first_settings"))
        return true;
    json_t *real = record_to_json(PLAN_SCHEMA.body, &event->plan);
    bool is_same = json_equal(real, json_object_get(bundle, "settings"));
    json_decref(real);
    return is_same || problem_set(problem, "its settings are not those that the log's edits give");
}

bool bundle_verify(json_t *bundle, const Progress *progress, BundleTally *tally, Problem *problem) {
    *tally = (BundleTally){0};
    if (!check_head(bundle, problem))
        return false;
    EventPlan plan = {0};
    void *arena = NULL;
    Verifier *verifier = MEM_NEW(Verifier);
    verifier->secret = text_in(bundle, "secret");
    verifier->tally = tally;
    json_t *first = json_object_get(bundle, "first_settings");
    bool good = (schema_from_json(&PLAN_SCHEMA, first ? first : json_object_get(bundle, "settings"),
                                  &plan, &arena, problem) &&
                 event_init(&verifier->event, &plan, problem)) ||
                problem_set(problem, "in its settings, %s", problem->text);
    good = good && check_log(verifier, json_object_get(bundle, "log"), progress, problem) &&
           check_edited_settings(&verifier->event, bundle, problem) &&
           check_standings(verifier, json_object_get(bundle, "standings"), problem);
    arena_free(arena);
    event_free(&verifier->event);
    hash_map_free(&verifier->mazes_by_seed);
    pool_free(&verifier->pool);
    free(verifier);
    return good;
}
