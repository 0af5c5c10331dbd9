/* Striking, restoring and approving: one run, or all of a name's. */
#include "protocol/report.h"
#include "server/store/moderation/moderation.h"

/* The values of the column `struck`. Restoring a name's runs leaves those that were struck alone.
 */
enum { NOT_STRUCK, STRUCK_ALONE, STRUCK_WITH_NAME };

/* In these statements ?1 is the player, and ?2 the game, or 0 for all of theirs. */
#define CHOSEN_RUNS \
    " WHERE player = ?1 AND game BETWEEN ?2 AND coalesce(nullif(?2, 0), 9223372036854775807)"

/* Whether the new value ?3 replaces a row's. One run's decision overrides that for the name. */
#define CHANGES " AND struck != ?3 AND (?2 != 0 OR struck != 1)"

static const struct {
    const char *done, *nothing;
} WORDS[] = {
    [DECISION_STRIKE] = {"Struck", "left to strike"},
    [DECISION_RESTORE] = {"Restored", "to restore"},
    [DECISION_APPROVE] = {"Approved", "flagged"},
};

typedef struct {
    uint32_t runs;
    bool changes_ratings;
} Outcome;

/* The ledger outlasts the games, so it has marks of its own. Returns whether any changed. */
static bool mark_ledger(Sql *sql, AccountId player, const char *run, uint32_t struck) {
    Rows rows = sql_query(sql,
                          "UPDATE rating_ledger SET struck = ?3 WHERE player = ?1"
                          " AND (?2 IS NULL OR run = ?2) AND struck != ?3"
                          " AND (?2 IS NOT NULL OR struck != 1) RETURNING id",
                          "isu", player, run, struck);
    int64_t first = INT64_MAX;
    while (sql_next(sql, rows))
        first = row_i64(rows, 0) < first ? row_i64(rows, 0) : first;
    if (first != INT64_MAX)
        rerating_begin(sql, first);
    return first != INT64_MAX;
}

static Outcome decide(Sql *sql, const Moderation *order, AccountId player, int64_t game) {
    bool approves = order->decision == DECISION_APPROVE;
    uint32_t struck = order->decision == DECISION_RESTORE ? NOT_STRUCK
                      : game                              ? STRUCK_ALONE
                                                          : STRUCK_WITH_NAME;
    uint32_t changed =
        approves ? sql_run(sql,
                           "UPDATE runs SET flags = 0, held = false" CHOSEN_RUNS
                           " AND flags != 0 AND struck = 0",
                           "ii", player, game)
                 : sql_run(sql, "UPDATE runs SET struck = ?3, why_struck = ?4" CHOSEN_RUNS CHANGES,
                           "iius", player, game, struck, order->reason);
    Outcome outcome = {changed};
    outcome.changes_ratings = !approves && mark_ledger(sql, player, order->run, struck);
    if (changed == 0)
        return outcome;
    next_best_settle(sql, player);
    keeping_settle(sql, player);
    if (!approves)
        trials_mark_stale(sql, player, game);
    return outcome;
}

/* Lists whom the order is about. Returns 0 after refusing the job. */
static uint32_t list_players(Sql *sql, StoreJob *job, int64_t game, AccountId players[MAX_RACERS]) {
    const Moderation *order = &job->moderation;
    players[0] = order->name_key ? moderation_need_player(sql, job, NULL) : 0;
    if (job->refusal || !game)
        return !job->refusal;
    Rows rows = sql_query(sql,
                          "SELECT DISTINCT player FROM runs WHERE game = ?1 AND ?2 IN (0, player)"
                          " ORDER BY player LIMIT ?3",
                          "iiu", game, players[0], (uint32_t)MAX_RACERS);
    uint32_t count = 0;
    while (sql_next(sql, rows))
        players[count++] = row_i64(rows, 0);
    if (count == 0 && order->name)
        moderation_refuse(job, ERROR_NO_SUCH_PLAYER, "%s was not in that run", order->name);
    else if (count == 0)
        moderation_refuse(job, ERROR_NO_SUCH_PLAYER,
                          "only guests were in that run, and it is on no board");
    return count;
}

static void add_name(Sql *sql, AccountId player, Buffer *names) {
    Rows rows = sql_query(sql, "SELECT name FROM players WHERE id = ?", "i", player);
    while (sql_next(sql, rows))
        buffer_printf(names, "%s%s", names->length ? ", " : "", row_borrow_text(rows, 0));
}

static void answer(StoreJob *job, Outcome total, uint32_t player_count, const char *names) {
    enum { MOST_NAMED = 4 };
    const Moderation *order = &job->moderation;
    Buffer text = {0};
    buffer_printf(&text, "%s %u run%s of ", WORDS[order->decision].done, total.runs,
                  total.runs == 1 ? "" : "s");
    if (player_count > MOST_NAMED)
        buffer_printf(&text, "%u players.", player_count);
    else
        buffer_printf(&text, "%s.", names);
    if (player_count > 1 && order->decision == DECISION_STRIKE)
        buffer_add_text(&text, " To put one of them back, use restore with --player NAME.");
    if (total.changes_ratings)
        buffer_printf(&text, " The ratings %s worked out again.",
                      order->is_rerating ? "are being" : "were");
    moderation_answer(job, "%s", buffer_text(&text));
    buffer_free(&text);
}

static void decide_for_all(Sql *sql, StoreJob *job, int64_t game, const AccountId *players,
                           uint32_t count) {
    Moderation *order = &job->moderation;
    Outcome total = {0};
    Buffer names = {0};
    uint32_t changed = 0;
    for (uint32_t i = 0; i < count; i++) {
        Outcome outcome = decide(sql, order, players[i], game);
        if (outcome.runs == 0 && !outcome.changes_ratings)
            continue;
        total =
            (Outcome){total.runs + outcome.runs, total.changes_ratings || outcome.changes_ratings};
        add_name(sql, players[i], &names);
        changed++;
    }
    if (changed == 0) {
        moderation_refuse(job, ERROR_NO_SUCH_MARK, "%s has nothing %s",
                          game ? "that run" : order->name, WORDS[order->decision].nothing);
        return;
    }
    if (order->decision != DECISION_RESTORE)
        sql_send(sql,
                 "DELETE FROM reports WHERE run = ?1 OR ?1 IS NULL AND EXISTS (SELECT 1 FROM games"
                 " JOIN runs ON game = games.id WHERE games.run = reports.run AND player = ?2 AND "
                 "struck != 0)",
                 "si", order->run, players[0]);
    order->is_rerating = total.changes_ratings && rerating_step(sql);
    audit_add(sql, &order->entry, job->now);
    answer(job, total, changed, buffer_text(&names));
    buffer_free(&names);
}

void strikes_judge(Store *store, StoreJob *job) {
    Sql *sql = &store->sql;
    const Moderation *order = &job->moderation;
    AccountId players[MAX_RACERS];
    int64_t game = order->run ? moderation_need_game(sql, job, order->run) : 0;
    uint32_t count = job->refusal ? 0 : list_players(sql, job, game, players);
    for (uint32_t i = 0; i < count; i++)
        if (players[i] == order->barred && order->decision != DECISION_STRIKE)
            moderation_refuse(job, ERROR_FORBIDDEN,
                              "that run is your own: ask another moderator, or an admin");
    if (!job->refusal)
        decide_for_all(sql, job, game, players, count);
}

/* The runs that were struck with their name make one row. */
void strikes_read(Store *store, StoreJob *job) {
    Sql *sql = &store->sql;
    ReportDraft draft = report_begin(&job->pool, job->query.offset, "name run runs reason");
    draft.rows_offered = job->query.offset;
    Rows rows = sql_query(
        sql,
        "SELECT name, coalesce((SELECT run FROM games WHERE id = alone), 'all'), total, why"
        " FROM (SELECT player, CASE WHEN struck = 1 THEN game END AS alone, count(*) AS total,"
        "  max(why_struck) AS why, min(game) AS earliest FROM " STRUCK_RUNS
        "  GROUP BY 1, 2) strikes" THEN_JOIN
        "players ON players.id = player ORDER BY name, earliest LIMIT ? OFFSET ?",
        "uu", (uint32_t)REPORT_MAX_ROWS + 1, job->query.offset);
    while (sql_next(sql, rows))
        report_add_row(&draft, "ssus", row_borrow_text(rows, 0), row_borrow_text(rows, 1),
                       row_u32(rows, 2), row_borrow_text(rows, 3));
    job->reply = (Message){MSG_REPORT, .report = draft.report};
}
