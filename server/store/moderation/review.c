/* What waits for a moderator: players' reports, and flagged runs. */
#include "base/duration.h"
#include "protocol/report.h"
#include "server/store/moderation/moderation.h"

enum { MOST_OPEN_REPORTS = 1000, MOST_OPEN_REPORTS_OF_A_SENDER = 20 };

static void check_report(Sql *sql, StoreJob *job) {
    const SavedReport *report = &job->report;
    if (report->run)
        moderation_need_game(sql, job, report->run);
    else if (!report->is_name_in_use && !accounts_find(sql, report->name_key, NULL, NULL))
        moderation_refuse(job, ERROR_NO_SUCH_PLAYER, "nobody here has the name '%s'", report->name);
    if (sql_number(sql,
                   "SELECT count(*) >= ? OR count(*) FILTER (WHERE sender = ?) >= ? FROM reports",
                   "usu", (uint32_t)MOST_OPEN_REPORTS, report->sender,
                   (uint32_t)MOST_OPEN_REPORTS_OF_A_SENDER))
        moderation_refuse(job, ERROR_TOO_MANY_REQUESTS,
                          "too many reports are waiting: try again once a moderator has read them");
}

/* A second report of the same thing replaces the sender's reason. */
void review_file_report(Store *store, StoreJob *job) {
    const SavedReport *report = &job->report;
    const char *name = report->name;
    transaction_lock(&store->sql, LOCK_REPORTS);
    check_report(&store->sql, job);
    if (job->refusal)
        return;
    accounts_find(&store->sql, report->name_key, &name, &job->pool); /* as it was claimed */
    sql_send(&store->sql,
             "INSERT INTO reports (date, subject, run, name, reason, sender, sender_name)"
             " VALUES (?1, coalesce(?2, ?3), ?2, ?4, ?5, ?6, ?7)"
             " ON CONFLICT (subject, sender) DO UPDATE SET reason = coalesce(?5, reports.reason)",
             "ussssss", job->now, report->run, report->name_key, name, report->reason,
             report->sender, report->sender_name);
    moderation_answer(job, "Thank you. The %s is reported to this server's moderators.",
                      report->run ? "run" : "name");
}

void review_dismiss(Store *store, StoreJob *job) {
    Sql *sql = &store->sql;
    const Moderation *order = &job->moderation;
    AuditEntry entry = order->entry;
    bool is_own = false;
    Rows rows = sql_query(
        sql,
        "SELECT coalesce(run, name), ?2 IN (SELECT id FROM players WHERE name_key = subject"
        " UNION SELECT player FROM games JOIN runs ON game = games.id"
        " WHERE games.run = subject) FROM reports WHERE id = ?1",
        "ui", order->report, order->barred);
    while (sql_next(sql, rows)) {
        entry.target = row_text(rows, 0, &job->pool);
        is_own = row_u32(rows, 1);
    }
    uint32_t count =
        is_own
            ? 0
            : sql_run(
                  sql,
                  "DELETE FROM reports WHERE subject = (SELECT subject FROM reports WHERE id = ?)",
                  "u", order->report);
    if (is_own) {
        moderation_refuse(job, ERROR_FORBIDDEN,
                          "that report is about you: ask another moderator, or an admin");
    } else if (count > 0) {
        moderation_answer(job, "Dismissed %u report%s of %s.", count, count == 1 ? "" : "s",
                          entry.target);
        audit_add(sql, &entry, job->now);
    } else {
        moderation_refuse(job, ERROR_NO_SUCH_MARK, "there is no open report %u: see admin review",
                          order->report);
    }
}

/* One row stands for all of a player's flagged runs on a board, and shows the fastest. A report of
 * a run is shown with the run's winner. */
static const char WAITING[] =
    "SELECT 'report', reports.id, coalesce(reports.name, players.name), reports.run, board_key,"
    "  time_ms, NULL, reports.date, sender_name, reason, 0 FROM reports"
    " LEFT JOIN games USING (run) LEFT JOIN runs ON game = games.id AND racer ="
    "  (SELECT racer FROM runs WHERE game = games.id ORDER BY place NULLS LAST, racer LIMIT 1)"
    " LEFT JOIN players ON players.id = player"
    " UNION ALL SELECT CASE WHEN held THEN 'held' ELSE 'flagged' END, NULL, name, run, board_key,"
    "  time_ms, total, date, NULL, NULL, flags FROM (SELECT player, game, board_key, time_ms, held,"
    "  flags, count(*) OVER (PARTITION BY player, board_key) AS total,"
    "  row_number() OVER (PARTITION BY player, board_key ORDER BY time_ms, game) AS nth"
    "  FROM " FLAGGED_RUNS ") flagged" THEN_JOIN "players ON players.id = player" THEN_JOIN
    "games ON games.id = game WHERE nth = 1"
    " ORDER BY 8, 2 NULLS FIRST, 4, 3 LIMIT ? OFFSET ?";

static const char *name_board(const char *key, Pool *pool) {
    BoardOptions board = boards_describe(key, pool);
    Problem name;
    problem_set(&name, "%s, %s", board_title(&board).text, board.mode);
    return pool_text(pool, name.text);
}

void review_read(Store *store, StoreJob *job) {
    Sql *sql = &store->sql;
    Pool *pool = &job->pool;
    ReportDraft draft =
        report_begin(pool, job->query.offset, "kind report name run board time runs date by why");
    draft.rows_offered = job->query.offset;
    Rows rows = sql_query(sql, WAITING, "uu", (uint32_t)REPORT_MAX_ROWS + 1, job->query.offset);
    while (sql_next(sql, rows)) {
        const char *key = row_borrow_text(rows, 4),
                   *flags = flags_in_words(row_u32(rows, 10), pool);
        Optional time_ms = row_optional(rows, 5);
        DurationText time = duration_exact(time_ms.value);
        report_add_row(&draft, "sossssosss", row_borrow_text(rows, 0), row_optional(rows, 1),
                       row_borrow_text(rows, 2), row_borrow_text(rows, 3),
                       key ? name_board(key, pool) : NULL, time_ms.set ? time.text : NULL,
                       row_optional(rows, 6), date_iso(row_u32(rows, 7)).text,
                       row_borrow_text(rows, 8), flags ? flags : row_borrow_text(rows, 9));
    }
    job->reply = (Message){MSG_REPORT, .report = draft.report};
}
