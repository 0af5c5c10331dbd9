#include "tests/unit/recording.h"

#include <stdio.h>

#include "base/memory.h"
#include "game/coop.h"
#include "game/setup.h"
#include "maze/solve.h"

static void insist(bool holds, const Problem *problem) {
    if (holds)
        return;
    fprintf(stderr, "no game to record: %s\n", problem->text);
    exit(EXIT_FAILURE);
}

void recording_begin(Recording *recording, const SettingsPatch *patch, const char *seed,
                     uint32_t racers) {
    Settings settings;
    Problem problem;
    insist(settings_create(&settings, patch, &problem), &problem);
    Setup setup;
    setup_begin(&setup, settings.mode, &settings.maze, token_from_text(seed));
    while (setup.search.status == SEARCH_GOING)
        setup_continue(&setup, NULL);
    insist(setup.search.status == SEARCH_FOUND, &setup.search.problem);

    *recording = (Recording){.spec = setup.search.spec};
    Rules rules = settings_rules(&settings);
    game_init(&recording->game, settings.mode, &rules, &setup.search.maze, &setup.quest, racers);
    setup_free(&setup);
}

void recording_free(Recording *recording) {
    game_free(&recording->game);
    buffer_free(&recording->journal.bytes);
    free(recording->inputs);
    pool_free(&recording->pool);
}

Verdict recording_apply(Recording *recording, Input input) {
    Verdict verdict = journal_apply(&recording->journal, &recording->game, &input);
    if (verdict == STEP_ACCEPTED) {
        recording->inputs = mem_grow(recording->inputs, recording->input_count,
                                     &recording->input_capacity, sizeof input);
        recording->inputs[recording->input_count++] = input;
    }
    return verdict;
}

Verdict recording_step(Recording *recording, uint32_t racer, Direction way, uint32_t pause_ms) {
    const Game *game = &recording->game;
    uint32_t stamp = game->racers[racer].stamp + game->rules.step_ms + pause_ms;
    return recording_apply(recording, (Input){INPUT_STEP, stamp, racer, {way, stamp}});
}

/* What ends a game is rare, so that many are played to the exit. */
static InputKind any_kind(const Game *game, Random *random) {
    static const InputKind ENDINGS[] = {INPUT_FORFEIT, INPUT_LEAVE, INPUT_TIME_UP, INPUT_CANCEL};
    uint32_t roll = random_below(random, 2000);
    if (roll < COUNT_OF(ENDINGS))
        return ENDINGS[roll];
    if (roll < 20 && game->mode->pauses)
        return INPUT_PAUSE;
    if (roll < 100)
        return game->paused ? INPUT_RESUME : INPUT_FLARE;
    return roll < 300 ? INPUT_LEVER : roll < 500 ? INPUT_ACT : INPUT_STEP;
}

static Input any_input(const Game *game, uint32_t now, Random *random) {
    Input input = {any_kind(game, random), now, random_below(random, game->racer_count)};
    if (input.kind == INPUT_TIME_UP)
        input.elapsed_ms = max_u32(now, game->rules.time_limit_ms);
    if (input.kind == INPUT_LEVER)
        input.open = random_coin(random) ? AMBER : VIOLET;
    if (input.kind == INPUT_ACT)
        input.action = random_below(random, 20);
    if (input.kind != INPUT_STEP)
        return input;
    uint32_t soonest = game->racers[input.racer].stamp + game->rules.step_ms;
    uint32_t sent_at = now - random_below(random, min_u32(now, 1000) + 1);
    input.step =
        (Step){1U << random_below(random, 5) >> 1, random_coin(random) ? soonest : sent_at};
    return input;
}

void recording_at_random(Recording *recording, ModeId mode, Random *random) {
    SettingsPatch patch = {
        .mode = MODES[mode].name,
        .maze = {.algorithm = "wilson",
                 .width = some(4 + random_below(random, 2)),
                 .height = some(4),
                 .loops = some(random_below(random, 2) * 30)},
        .step_ms = some(MIN_STEP_MS + random_below(random, 200)),
        .lag_allowance_ms = some(random_below(random, 500)),
        .time_limit_s = some(MAX_TIME_LIMIT_S),
    };
    if (MODES[mode].has_levels)
        patch.maze = (MazeOptions){.preset = LEVEL_PRESETS[random_below(random, LEVEL_COUNT)].name};
    uint32_t crowd = random_below(random, 8) ? 1 + random_below(random, 4) : MAX_RACERS;
    recording_begin(recording, &patch, random_token(random).text,
                    mode == MODE_RACE ? crowd : MODES[mode].most_racers);
    /* The long gaps need the longer varints. */
    for (uint32_t now = 0; !game_is_over(&recording->game);) {
        now += random_below(random, random_below(random, 200) ? 200 : 400000);
        recording_apply(recording, any_input(&recording->game, now, random));
    }
}

static Direction any_of(Sides sides, Random *random) {
    for (uint32_t skipped = random_below(random, sides_count(sides)); skipped > 0; skipped--)
        sides &= sides - 1;
    return sides_first(sides);
}

static uint32_t pause_before_step(Gait gait, Sides exits, Random *random) {
    if (gait == PAUSES_EVERYWHERE)
        return random_below(random, 500);
    /* A person runs along corridors, and thinks where there is a choice or a dead end. */
    bool thinks = gait == PAUSES_AT_JUNCTIONS && sides_count(exits) != 2;
    return thinks ? 150 + random_below(random, 1350) : 0;
}

void recording_of_walk(Recording *recording, uint32_t steps, Gait gait, Random *random) {
    SettingsPatch patch = {.mode = "solo", .maze = {.preset = "marathon"}};
    recording_begin(recording, &patch, random_token(random).text, 1);
    const Game *game = &recording->game;
    const Racer *racer = &game->racers[0];
    const uint32_t *to_exit = game->trial.to_exit;
    Direction way = NOWHERE;
    for (uint32_t left = steps; left > 0; left--) {
        Sides exits = maze_exits(&game->maze, racer->cell);
        Sides onward = exits & ~(Sides)direction_opposite(way);
        way = to_exit[racer->cell] >= left ? maze_way_nearer(&game->maze, to_exit, racer->cell)
                                           : any_of(onward ? onward : exits, random);
        recording_step(recording, 0, way, pause_before_step(gait, exits, random));
    }
}

Replay recording_replay(Recording *recording) {
    const Game *game = &recording->game;
    Pool *pool = &recording->pool;
    ReplayPlayer *players = POOL_ARRAY(pool, game->racer_count, ReplayPlayer);
    for (uint32_t i = 0; i < game->racer_count; i++) {
        players[i] = replay_outcome(game, i);
        players[i].name = i == 0 ? "Ann" : "Bob";
    }
    uint8_t *hash = pool_array(pool, DIGEST_BYTES, 1);
    replay_hash_maze(&game->maze, hash);
    return (Replay){
        .run = pool_text(pool, token_from_text(recording->spec.seed).text),
        .date = 1800000000,
        .mode = game->mode->name,
        .rules = game->rules,
        .ranked = true,
        .maze = pool_text(pool, maze_id_of(&recording->spec).text),
        .maze_hash = hash,
        .maze_hash_count = DIGEST_BYTES,
        .players = players,
        .players_count = game->racer_count,
    };
}
