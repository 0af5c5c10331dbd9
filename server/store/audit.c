/* The audit log of what admins and organisers have done. */
#include "protocol/report.h"
#include "server/store/tables.h"

void audit_add(Sql *sql, const AuditEntry *entry, Date now) {
    sql_send(sql,
             "INSERT INTO audit (date, actor, by_token, address, action, target, detail)"
             " VALUES (?, ?, ?, ?, ?, ?, ?)",
             "usfssss", now, entry->actor, entry->by_token, entry->address, entry->action,
             entry->target, entry->detail);
}

void audit_read(Store *store, StoreJob *job) {
    Sql *sql = &store->sql;
    uint32_t offset = job->query.offset;
    ReportDraft draft =
        report_begin(&job->pool, offset, "date actor authority address action target detail");
    draft.rows_offered = offset;
    Rows rows = sql_query(sql,
                          "SELECT date, actor, by_token, address, action, target, detail"
                          " FROM audit ORDER BY id LIMIT ? OFFSET ?",
                          "uu", (uint32_t)REPORT_MAX_ROWS + 1, offset);
    while (sql_next(sql, rows))
        report_add_row(&draft, "sssssss", date_iso(row_u32(rows, 0)).text, row_borrow_text(rows, 1),
                       row_u32(rows, 2) ? "token" : "role", row_borrow_text(rows, 3),
                       row_borrow_text(rows, 4), row_borrow_text(rows, 5),
                       row_borrow_text(rows, 6));
    job->reply = (Message){MSG_REPORT, .report = draft.report};
}
