#include "client/core/race.h"

#include <string.h>

#include "base/memory.h"
#include "maze/solve.h"

void race_free(Race *race) {
    maze_free(&race->maze);
    message_free(&race->go);
    free(race->to_exit);
    free(race->unconfirmed);
    free(race->taken);
    free(race->trail);
    *race = (Race){0};
}

uint32_t race_clock(const Race *race, Millis now) {
    return millis_since(race->began_at + race->off_clock_ms, now);
}

Optional race_first_finish(const Race *race) {
    for (uint32_t i = 0; i < race->racer_count; i++)
        if (race->standings[i].place.value == 1)
            return race->standings[i].time_ms;
    return (Optional){0};
}

bool race_is_running(const Race *race) {
    return race->active && !race->over && race->you != NO_RACER &&
           race->standings[race->you].status == RACER_RACING &&
           race->predicted.status == RACER_RACING;
}

/* `walls` is NULL when none are known. What has been seen is never forgotten. */
static void learn_walls(Race *race, const uint8_t *walls) {
    bool whole = true;
    for (Cell cell = 0; cell < maze_cells(&race->maze); cell++) {
        if (walls && walls[cell] != WALLS_UNSEEN)
            maze_learn(&race->maze, cell, walls[cell]);
        whole &= maze_is_seen(&race->maze, cell);
    }
    /* A small maze can be wholly in sight in fog, where the other racers' progress is secret. */
    if (whole && !race->to_exit && (race->go.go.par_ms.set || race->over))
        race->to_exit = maze_distances(&race->maze, race->maze.exit);
}

static bool predict(Race *race, Step step) {
    Rules rules = race->rules;
    rules.time_limit_ms += race->off_clock_ms; /* Our stamps include it. */
    Verdict verdict = rules_step(&rules, &race->maze, &race->predicted, step, step.stamp);
    race->cells[race->you] = race->predicted.cell;
    return verdict == STEP_ACCEPTED;
}

/* Drops the steps that the server has judged, and replays the rest from where it says we are. */
static void confirm(Race *race, uint32_t seq, Cell cell) {
    size_t judged = min_u32(seq - race->confirmed_seq, (uint32_t)race->unconfirmed_count);
    if (judged > 0) {
        race->confirmed.stamp = race->unconfirmed[judged - 1].stamp;
        race->unconfirmed_count -= judged;
        race->sent_count -= min_u32((uint32_t)judged, (uint32_t)race->sent_count);
        memmove(race->unconfirmed, race->unconfirmed + judged,
                race->unconfirmed_count * sizeof(Step));
    }
    race->confirmed_seq = seq;
    race->confirmed.cell = cell;
    race->confirmed.status = cell == race->maze.exit ? RACER_FINISHED : RACER_RACING;

    Cell expected = race->predicted.cell;
    race->predicted = race->confirmed;
    race->cells[race->you] = cell;
    for (size_t i = 0; i < race->unconfirmed_count; i++)
        predict(race, race->unconfirmed[i]);
    if (race->predicted.cell != expected)
        race->planned = (Intent){0};
}

static bool take_sightings(Race *race, const Sighting *sightings, uint32_t count) {
    for (const Sighting *seen = sightings; seen < sightings + count; seen++) {
        if (seen->racer >= race->racer_count || seen->racer == race->you ||
            seen->cell.value >= maze_cells(&race->maze))
            return false;
        race->cells[seen->racer] = value_or(seen->cell, NO_CELL);
    }
    return true;
}

static bool is_coherent(const Go *go) {
    uint32_t cells = go->width * go->height;
    return go->start < cells && go->exit < cells && go->cell.value < cells &&
           (!go->walls || go->walls_count == cells) && go->rules.step_ms >= MIN_STEP_MS &&
           go->you.value < go->racers_count && go->standings_count == go->racers_count;
}

static bool continues(const Race *race, const Go *go) {
    return race->active && race->round == go->round && race->you == value_or(go->you, NO_RACER) &&
           race->maze.width == go->width && race->maze.height == go->height &&
           go->seq >= (race->over ? race->confirmed_seq : race->seq_before_taken);
}

/* A server that has restarted may lack steps that it had confirmed. */
static void unconfirm_lost_steps(Race *race, const Go *go) {
    if (go->seq >= race->confirmed_seq)
        return;
    size_t first = earliest(go->seq - race->seq_before_taken, race->taken_count);
    free(race->unconfirmed);
    race->unconfirmed_count = race->unconfirmed_capacity = race->taken_count - first;
    race->unconfirmed = mem_array(race->unconfirmed_count, sizeof(Step));
    for (size_t i = first; i < race->taken_count; i++)
        race->unconfirmed[i - first] = race->taken[i];
    race->confirmed_seq = go->seq;
    race->confirmed.stamp = go->stamp;
}

static void begin(Race *race, const Go *go, Millis now) {
    race_free(race);
    maze_init(&race->maze, go->width, go->height);
    memset(race->maze.walls, WALLS_UNSEEN, maze_cells(&race->maze));
    race->active = true;
    race->round = go->round;
    race->maze.start = go->start;
    race->maze.exit = go->exit;
    race->began_at = now - go->elapsed_ms;
    race->you = value_or(go->you, NO_RACER);
    race->confirmed.stamp = go->stamp;
    race->seq_before_taken = go->seq;
    race->trail = mem_array(maze_cells(&race->maze), 1);
}

bool race_take_go(Race *race, Message *message, Millis now) {
    const Go *go = &message->go;
    if (!is_coherent(go))
        return false;
    race->resumed = continues(race, go);
    if (race->resumed)
        unconfirm_lost_steps(race, go);
    else
        begin(race, go, now);
    if (race->you == NO_RACER) /* A spectator's clock is the server's, which an outage stops. */
        race->began_at = now - go->elapsed_ms;
    race->rules = go->rules; /* A finish window may have opened while we were away. */
    message_keep(&race->go, message);
    race->racer_count = go->racers_count;
    race->sent_count = 0;
    race->awaits_go = false;
    learn_walls(race, go->walls);
    memcpy(race->standings, go->standings, go->standings_count * sizeof(Standing));
    for (uint32_t i = 0; i < race->racer_count; i++)
        race->cells[i] = NO_CELL;
    if (race->you != NO_RACER)
        confirm(race, go->seq, go->cell.value);
    return take_sightings(race, go->others, go->others_count);
}

static bool is_about(const Race *race, uint32_t round) {
    return race->active && race->round == round;
}

void race_take_outage(Race *race, const Outage *outage) {
    if (is_about(race, outage->round))
        race->off_clock_ms = outage->off_clock_ms;
}

bool race_take_state(Race *race, const State *state) {
    if (!is_about(race, state->round))
        return true;
    for (uint32_t i = 0; i < state->reveals_count; i++) {
        if (state->reveals[i].cell >= maze_cells(&race->maze))
            return false;
        maze_learn(&race->maze, state->reveals[i].cell, (uint8_t)state->reveals[i].walls);
    }
    if (race->you != NO_RACER) {
        if (value_or(state->cell, NO_CELL) >= maze_cells(&race->maze) ||
            state->seq < race->confirmed_seq)
            return false;
        confirm(race, state->seq, state->cell.value);
    }
    return take_sightings(race, state->others, state->others_count);
}

bool race_take_standings(Race *race, const Standings *standings) {
    if (!is_about(race, standings->round))
        return true;
    if (standings->standings_count != race->racer_count)
        return false;
    race->rules.time_limit_ms = value_or(standings->time_limit_ms, race->rules.time_limit_ms);
    memcpy(race->standings, standings->standings, race->racer_count * sizeof(Standing));
    return true;
}

bool race_take_results(Race *race, const Results *results) {
    if (!is_about(race, results->round) || results->racers_count != race->racer_count ||
        (results->walls && results->walls_count != maze_cells(&race->maze)))
        return false;
    race->over = true;
    if (results->walls)
        learn_walls(race, results->walls);
    for (uint32_t i = 0; i < race->racer_count; i++) {
        const Result *result = &results->racers[i];
        if (result->cell >= maze_cells(&race->maze))
            return false;
        race->standings[i] = (Standing){result->status, result->place, result->time_ms, true};
        race->cells[i] = result->cell;
    }
    return true;
}

static bool take_step(Race *race, Step step) {
    Cell from = race->predicted.cell;
    if (!predict(race, step))
        return false;
    maze_trace_step(&race->maze, race->trail, from, (Direction)step.direction);
    race->unconfirmed = mem_grow(race->unconfirmed, race->unconfirmed_count,
                                 &race->unconfirmed_capacity, sizeof(Step));
    race->unconfirmed[race->unconfirmed_count++] = step;
    race->taken = mem_grow(race->taken, race->taken_count, &race->taken_capacity, sizeof(Step));
    race->taken[race->taken_count++] = step;
    return true;
}

/* Stamps come from the asking and the pace, never from when this happens to run, so a late timer
 * costs nothing: the overdue steps are simply taken together. */
Millis race_advance(Race *race, const StepSource *step_source, Millis now) {
    while (step_source->next && race_is_running(race) &&
           race->unconfirmed_count < MAX_UNCONFIRMED_STEPS) {
        uint32_t stamp = rules_stamp(&race->rules, &race->predicted, race->planned.asked_ms);
        if (stamp > millis_since(race->began_at, now))
            return race->began_at + stamp;

        Step step = {race->planned.direction, stamp};
        race->planned = (Intent){0};
        if (step.direction != NOWHERE) {
            if (!take_step(race, step))
                break;
        } else {
            if (maze_is_seen(&race->maze, race->predicted.cell))
                race->planned = step_source->next(step_source->self, race);
            if (race->planned.direction == NOWHERE)
                break;
        }
    }
    return NEVER;
}

bool race_next_move(Race *race, Move *move) {
    if (race->over || race->awaits_go || race->sent_count == race->unconfirmed_count)
        return false;
    uint32_t unsent = (uint32_t)(race->unconfirmed_count - race->sent_count);
    *move = (Move){
        .round = race->round,
        .seq = race->confirmed_seq + (uint32_t)race->sent_count + 1,
        .steps = race->unconfirmed + race->sent_count,
        .steps_count = min_u32(unsent, MOVE_MAX_STEPS),
    };
    race->sent_count += move->steps_count;
    return true;
}

bool race_shows_progress(const Race *race, uint32_t racer) {
    return race->to_exit && race->cells[racer] != NO_CELL && !race_is_running(race);
}

static uint64_t sort_key(const Race *race, uint32_t racer) {
    const Standing *standing = &race->standings[racer];
    if (standing->status == RACER_FINISHED)
        return value_or(standing->place, UINT32_MAX); /* A disqualified racer has no place. */
    uint64_t group = standing->status == RACER_RACING ? 1 : 2;
    return group << 32 | (race_shows_progress(race, racer) ? race->to_exit[race->cells[racer]] : 0);
}

void race_order(const Race *race, uint32_t order[MAX_RACERS]) {
    for (uint32_t racer = 0; racer < race->racer_count; racer++) {
        uint32_t at = racer;
        for (; at > 0 && sort_key(race, order[at - 1]) > sort_key(race, racer); at--)
            order[at] = order[at - 1];
        order[at] = racer;
    }
}
