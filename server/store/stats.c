/* A player's progress on one preset, over races and time trials under the usual rules. Other people
 * see no private room's run. */
#include <string.h>

#include "server/store/tables.h"

static bool is_counted(const Leaderboard *board) {
    return board->kind == BOARD_FIRST_SIGHT && !board->mode->has_roles &&
           leaderboard_has_usual_rules(board);
}

/* What is gathered from the latest finishes. */
typedef struct {
    uint32_t times_ms[TREND_LENGTH]; /* the latest first */
    uint32_t count;
    uint32_t reviewed;
    uint64_t wrong_turns_ms, hesitations_ms;
} Latest;

static void count_run(PlayerStats *stats, Latest *latest, Rows rows) {
    Optional time_ms = row_optional(rows, 1), wrong_turns_ms = row_optional(rows, 2);
    stats->runs++;
    if (!time_ms.set)
        return;
    stats->finishes++;
    stats->best_ms = some(min_u32(value_or(stats->best_ms, UINT32_MAX), time_ms.value));
    if (latest->count == TREND_LENGTH)
        return;
    latest->times_ms[latest->count++] = time_ms.value;
    latest->reviewed += wrong_turns_ms.set;
    latest->wrong_turns_ms += wrong_turns_ms.value;
    latest->hesitations_ms += row_u32(rows, 3);
}

static void read_runs(Sql *sql, AccountId player, StoreJob *job, Latest *latest) {
    PlayerStats *stats = &job->reply.stats;
    PresetRuns *played = POOL_ARRAY(&job->pool, PRESET_COUNT, PresetRuns);
    Rows rows = sql_query(sql,
                          "SELECT board_key, time_ms, wrong_turns_ms, hesitations_ms FROM runs"
                          " WHERE player = ? AND (NOT private OR ?) AND struck = 0"
                          " ORDER BY game DESC",
                          "if", player, player == job->query.asker);
    for (Leaderboard board; sql_next(sql, rows);) {
        if (!leaderboard_from_key(&board, row_borrow_text(rows, 0)) || !is_counted(&board))
            continue;
        for (size_t i = 0; i < PRESET_COUNT; i++) {
            if (strcmp(PRESETS[i].name, board.subject) != 0)
                continue;
            played[i].runs++;
            stats->preset = stats->preset ? stats->preset : PRESETS[i].name;
            if (strcmp(stats->preset, board.subject) == 0)
                count_run(stats, latest, rows);
        }
    }
    for (size_t i = 0; i < PRESET_COUNT; i++)
        if (played[i].runs > 0)
            played[stats->presets_count++] = (PresetRuns){PRESETS[i].name, played[i].runs};
    stats->presets = played;
}

static Optional average_from(const Latest *latest, uint32_t first) {
    uint32_t end = min_u32(latest->count, first + RECENT_FINISHES);
    uint64_t sum = 0;
    for (uint32_t i = first; i < end; i++)
        sum += latest->times_ms[i];
    return end > first ? some((uint32_t)(sum / (end - first))) : (Optional){0};
}

static uint32_t percent(uint64_t part, uint64_t whole) {
    return whole ? (uint32_t)((100 * part + whole / 2) / whole) : 0;
}

static LostTime lost_time(const Latest *latest) {
    uint64_t lost_ms = latest->wrong_turns_ms + latest->hesitations_ms;
    uint32_t wrong = percent(latest->wrong_turns_ms, lost_ms);
    return (LostTime){latest->reviewed, (uint32_t)(lost_ms / latest->reviewed), wrong,
                      lost_ms ? 100 - wrong : 0};
}

void stats_read(Store *store, StoreJob *job) {
    const char *name = NULL, *preset = job->query.board.subject;
    AccountId player = accounts_need_subject(&store->sql, job, &name);
    if (!player)
        return;
    job->reply = (Message){MSG_STATS, .stats = {name, preset[0] ? preset : NULL}};
    PlayerStats *stats = &job->reply.stats;
    Latest latest = {0};
    read_runs(&store->sql, player, job, &latest);

    uint32_t *trend_ms = POOL_ARRAY(&job->pool, TREND_LENGTH, uint32_t);
    for (uint32_t i = 0; i < latest.count; i++)
        trend_ms[i] = latest.times_ms[latest.count - 1 - i];
    stats->trend_ms = trend_ms;
    stats->trend_ms_count = latest.count;
    stats->finish_percent = (Optional){stats->runs > 0, percent(stats->finishes, stats->runs)};
    stats->average_ms = average_from(&latest, 0);
    stats->earlier_average_ms = average_from(&latest, RECENT_FINISHES);
    if (latest.reviewed > 0) {
        LostTime lost = lost_time(&latest);
        stats->lost = pool_copy(&job->pool, &lost, sizeof lost);
    }
    stats->daily = streaks_read(&store->sql, player, job->now, &job->pool);
}
