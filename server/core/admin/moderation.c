#include "server/core/admin/moderation.h"

#include <stdlib.h>

#include "server/core/admin/name_check.h"
#include "server/core/records/audit.h"
#include "server/core/records/store_request.h"
#include "server/core/session/limits.h"

bool moderation_read_name(Peer *peer, const char *typed, char name[NAME_SIZE]) {
    Problem problem;
    return name_clean(typed ? typed : "", name, &problem) ||
           peer_passes(peer, (Refusal){ERROR_BAD_MESSAGE, problem.text});
}

const char *moderation_key(const char *name, Pool *pool) {
    char *key = name_key(name);
    const char *kept = pool_text(pool, key);
    free(key);
    return kept;
}

static bool read_run(Peer *peer, const char *typed, Token *run) {
    return token_parse(typed ? typed : "", run) ||
           peer_passes(peer, (Refusal){ERROR_NO_SUCH_RUN,
                                       "that is no run's ID, which has 26 letters and digits"});
}

StoreJob *moderation_request(Peer *peer, StoreJobKind kind, const char *target,
                             const char *detail) {
    StoreJob *job = store_request(peer, kind);
    const Player *sender = peer->player;
    job->moderation.entry = audit_entry(peer, target, detail, &job->pool);
    job->moderation.barred = player_authority(sender) == AUTHORITY_ADMIN ? 0 : sender->account;
    return job;
}

/* After a failure, the work waits for the next decision or the next start. */
static void take_step(void *context, StoreJob *job) {
    Admin *admin = context;
    admin->is_rerating = false;
    if (job->refusal)
        runtime_log(admin->peers->runtime, LOG_WARN, "the ratings were not worked out again: %s",
                    job->problem.text);
    else if (job->moderation.is_rerating)
        moderation_continue_rerating(admin);
}

void moderation_continue_rerating(Admin *admin) {
    Runtime *runtime = admin->peers->runtime;
    if (admin->is_rerating || runtime->is_draining || runtime->is_stopping)
        return;
    admin->is_rerating = true;
    runtime_add_store_job(runtime, STORE_RERATE, (StoreCallback){take_step, admin});
}

static void take_decision(void *context, StoreJob *job) {
    Admin *admin = context;
    if (!job->refusal && job->moderation.is_rerating)
        moderation_continue_rerating(admin);
    store_request_answer(admin->peers, job);
}

static bool is_about_one_run(MessageType type) {
    return type == MSG_ADMIN_STRIKE || type == MSG_ADMIN_RESTORE || type == MSG_ADMIN_APPROVE;
}

static Decision decision_of(MessageType type) {
    if (type == MSG_ADMIN_STRIKE || type == MSG_ADMIN_STRIKE_ALL)
        return DECISION_STRIKE;
    return type == MSG_ADMIN_RESTORE || type == MSG_ADMIN_RESTORE_ALL ? DECISION_RESTORE
                                                                      : DECISION_APPROVE;
}

static void judge(Admin *admin, Peer *peer, const AdminRequest *request, bool is_known) {
    (void)is_known;
    bool has_run = is_about_one_run(peer->handling), has_name = !has_run || request->name;
    char name[NAME_SIZE];
    Token run;
    if ((has_run && !read_run(peer, request->run, &run)) ||
        (has_name && !moderation_read_name(peer, request->name, name)))
        return;
    Buffer target = {0};
    buffer_printf(&target, "%s%s%s", has_run ? run.text : "", has_run && has_name ? ", " : "",
                  has_name ? name : "");
    StoreJob *job = moderation_request(peer, STORE_JUDGE_RUNS, buffer_text(&target), request->text);
    buffer_free(&target);
    Moderation *order = &job->moderation;
    order->decision = decision_of(peer->handling);
    order->run = has_run ? pool_text(&job->pool, run.text) : NULL;
    order->name = has_name ? pool_text(&job->pool, name) : NULL;
    order->name_key = has_name ? moderation_key(name, &job->pool) : NULL;
    order->reason = order->entry.detail;
    job->callback = (StoreCallback){take_decision, admin, peer->id};
}

void handle_admin_judge(Admin *admin, Peer *peer, const Message *message) {
    if (message->type == MSG_ADMIN_STRIKE_ALL)
        name_check_and_run(admin, peer, &message->admin, judge);
    else
        judge(admin, peer, &message->admin, true);
}

void handle_admin_review(Admin *admin, Peer *peer, const Message *message) {
    (void)admin;
    StoreJob *job = store_request_limited(
        peer, message->type == MSG_ADMIN_REVIEW ? STORE_READ_REVIEW : STORE_READ_STRIKES);
    if (job)
        job->query = (Query){.offset = message->admin.offset.value};
}

void handle_admin_dismiss(Admin *admin, Peer *peer, const Message *message) {
    (void)admin;
    moderation_request(peer, STORE_DISMISS_REPORT, NULL, message->admin.text)->moderation.report =
        message->admin.report.value;
}

void handle_file_report(Peer *peer, const Message *message) {
    const FileReport *wanted = &message->file_report;
    const Player *sender = peer->player;
    char typed[NAME_SIZE];
    Token run;
    if (!(wanted->run ? read_run(peer, wanted->run, &run)
                      : moderation_read_name(peer, wanted->name, typed)) ||
        !limits_allow_or_refuse(peer, ALLOW_REPORTS, "reports from one address"))
        return;
    StoreJob *job = store_request_limited(peer, STORE_FILE_REPORT);
    if (!job)
        return;
    Pool *pool = &job->pool;
    SavedReport *report = &job->report;
    report->reason = wanted->reason && *wanted->reason ? pool_text(pool, wanted->reason) : NULL;
    report->sender = pool_text(pool, sender->account ? sender->name_use->key : peer_address(peer));
    report->sender_name = pool_text(pool, sender->account ? sender->name : "a guest");
    if (wanted->run) {
        report->run = pool_text(pool, run.text);
        return;
    }
    report->name = pool_text(pool, renames_current(&peer->runtime->renames, typed));
    report->name_key = moderation_key(report->name, pool);
    report->is_name_in_use = names_find(&sender->table->names, report->name) != NULL;
}
