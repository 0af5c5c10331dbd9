#include "server/core/admin/commands.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "protocol/report.h"
#include "server/core/admin/name_check.h"
#include "server/core/records/audit.h"
#include "server/core/records/store_request.h"
#include "server/core/room/phases.h"

/* The name or the address that a command is about. */
typedef struct {
    char shown[NAME_SIZE];
    char key[4 * NAME_SIZE];
    bool is_address;
} Subject;

static bool read_subject(Peer *peer, const AdminRequest *request, bool may_be_address,
                         Subject *subject) {
    Problem problem;
    subject->is_address = may_be_address && request->address;
    if (!name_clean(request->name ? request->name : "", subject->shown, &problem) &&
        !subject->is_address) {
        peer_refuse(peer, ERROR_BAD_MESSAGE, problem.text);
        return false;
    }
    const char *meant = subject->is_address
                            ? request->address
                            : renames_current(&peer->runtime->renames, subject->shown);
    if (meant != subject->shown)
        text_copy(subject->shown, sizeof subject->shown, meant);
    char *key = name_key(subject->shown);
    text_copy(subject->key, sizeof subject->key, key);
    free(key);
    return true;
}

static bool is_subject(const Player *player, const Subject *subject) {
    if (!subject->is_address)
        return strcmp(player->name_use->key, subject->key) == 0;
    return player->peer && strcmp(peer_address(player->peer), subject->key) == 0;
}

/* Returns how many players it expelled. Expelling one can free others, so each is looked up again.
 */
static uint32_t expel(const Admin *admin, const Player *spared, const Subject *subject,
                      Refusal why) {
    Token *sessions = mem_array(admin->players->by_session.count, sizeof(Token));
    uint32_t count = 0;
    size_t cursor = 0;
    for (const Player *player; (player = hash_map_next(&admin->players->by_session, &cursor));)
        if (player != spared && is_subject(player, subject))
            sessions[count++] = player->session;
    for (uint32_t i = 0; i < count; i++) {
        Player *player = hash_map_get(&admin->players->by_session, sessions[i].text);
        if (player)
            player_expel(player, why);
    }
    free(sessions);
    cursor = 0;
    for (Peer *peer; subject->is_address && (peer = slots_next(&admin->peers->all, &cursor));)
        if (peer->usage->remote.kind == PEER_WEB_SPECTATOR &&
            strcmp(peer_address(peer), subject->key) == 0)
            peer_fail(peer, why.code, why.message);
    return count;
}

static void expel_banned(const Admin *admin, const Player *spared, const AccessRule *ban) {
    Subject subject = {.is_address = ban->kind == ACCESS_BAN_ADDRESS};
    text_copy(subject.key, sizeof subject.key, ban->subject);
    expel(admin, spared, &subject,
          (Refusal){ERROR_BANNED, access_explain(ban, "you are banned from this server").text});
}

void commands_expel_name(const Admin *admin, const char *key, const char *why) {
    Subject subject = {0};
    text_copy(subject.key, sizeof subject.key, key);
    expel(admin, NULL, &subject, (Refusal){ERROR_KICKED, why});
}

void commands_follow_rule(Admin *admin, const ServerNotice *notice) {
    const AccessRule *rule = notice->rule;
    int kind = text_find(notice->text, ACCESS_NAMES, ACCESS_KINDS, sizeof ACCESS_NAMES[0]);
    if (rule)
        access_put(&admin->players->access, rule);
    else if (kind >= 0)
        access_remove(&admin->players->access, (AccessKind)kind, notice->subject);
    if (rule && !notice->is_own && (kind == ACCESS_BAN || kind == ACCESS_BAN_ADDRESS))
        expel_banned(admin, NULL, rule);
}

uint32_t commands_announce(const Admin *admin, const Peer *sender, const char *text) {
    uint32_t told = 0;
    size_t cursor = 0;
    for (Peer *other; (other = slots_next(&admin->peers->all, &cursor));) {
        if (other->player && other != sender) {
            peer_send(other, &(Message){MSG_ANNOUNCEMENT, .say = {text}});
            told++;
        }
    }
    return told;
}

/* A command that has already taken effect stays in force, even if the disk has failed. */
static void answer(void *context, StoreJob *job) {
    Admin *admin = context;
    if (job->refusal == ERROR_STORE_FAILED && !job->action.needs_account) {
        job->refusal = ERROR_NONE;
        problem_set(&job->problem,
                    "%.200s But this is not in the audit log, and will not outlast a "
                    "restart: %s",
                    job->reply.report.text, job->problem.text);
        job->reply.report.text = job->problem.text;
    }
    store_request_answer(admin->peers, job);
}

PRINTF_LIKE(5, 6)
static StoreJob *record(Admin *admin, Peer *peer, const char *target, const char *detail,
                        const char *format, ...) {
    StoreJob *job = store_request(peer, STORE_RECORD_ACTION);
    char sentence[1000];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    job->callback = (StoreCallback){answer, admin, peer->id};
    job->action.entry = audit_entry(peer, target, detail, &job->pool);
    job->reply = (Message){MSG_REPORT, .report = {pool_text(&job->pool, sentence)}};
    return job;
}

static void save_rule(StoreJob *job, const AccessRule *rule, bool removes) {
    job->action.rule = access_rule_copy(rule, &job->pool);
    job->action.change = removes ? REMOVE_RULE : PUT_RULE;
    store_job_add_notice(job, NOTICE_RULE, rule->subject, ACCESS_NAMES[rule->kind]);
}

static AccessRule rule_for(const Runtime *runtime, AccessKind kind, const Subject *subject,
                           const AdminRequest *request) {
    Date until = request->seconds.value ? runtime_date(runtime) + request->seconds.value : 0;
    return (AccessRule){subject->is_address ? ACCESS_BAN_ADDRESS : kind, subject->key,
                        subject->shown, until, request->text};
}

void handle_admin_announce(Admin *admin, Peer *peer, const Message *message) {
    const char *text = message->admin.text;
    if (!text || text[strspn(text, " ")] == '\0') {
        peer_refuse(peer, ERROR_BAD_MESSAGE, "there is nothing to announce");
        return;
    }
    StoreJob *job = record(
        admin, peer, NULL, text, "Announced to %u%s.", commands_announce(admin, peer, text),
        peer->runtime->config.is_clustered ? " here, and to everyone on the other servers" : "");
    store_job_add_notice(job, NOTICE_ANNOUNCEMENT, "", text);
}

static void kick(Admin *admin, Peer *peer, const AdminRequest *request, bool is_known) {
    Subject subject;
    if (!read_subject(peer, request, false, &subject))
        return;
    Problem why =
        access_explain(&(AccessRule){.reason = request->text}, "the server's host sent you away");
    bool was_here =
        is_known && expel(admin, peer->player, &subject, (Refusal){ERROR_KICKED, why.text}) > 0;
    if (was_here || peer->runtime->config.is_clustered)
        store_job_add_notice(record(admin, peer, subject.shown, request->text,
                                    "Kicked %s%s, who can come back.", subject.shown,
                                    was_here ? "" : " from any other server"),
                             NOTICE_KICK, subject.key, why.text);
    else
        peer_refuse(peer, ERROR_NO_SUCH_PLAYER,
                    "nobody of that name is here: see the list of players");
}

void handle_admin_kick(Admin *admin, Peer *peer, const Message *message) {
    name_check_and_run(admin, peer, &message->admin, kick);
}

/* A name can be banned or muted before anyone takes it, but that may also be a typing mistake. */
static void ban_or_mute(Admin *admin, Peer *peer, const AdminRequest *request, bool is_known) {
    AccessKind kind = peer->handling == MSG_ADMIN_BAN ? ACCESS_BAN : ACCESS_MUTE;
    Subject subject;
    if (!read_subject(peer, request, kind == ACCESS_BAN, &subject))
        return;
    AccessRule rule = rule_for(peer->runtime, kind, &subject, request);
    access_put(&admin->players->access, &rule);
    if (kind == ACCESS_BAN)
        expel_banned(admin, peer->player, &rule);
    Problem detail = access_explain(&rule, kind == ACCESS_BAN ? "banned" : "muted");
    StoreJob *job =
        is_known
            ? record(admin, peer, subject.shown, detail.text, "%s is %s.", subject.shown,
                     detail.text)
            : record(admin, peer, subject.shown, detail.text,
                     "Nobody has the name %s here: check the spelling. Anyone who takes it is %s.",
                     subject.shown, detail.text);
    save_rule(job, &rule, false);
}

static void lift_rule(Admin *admin, Peer *peer, const AdminRequest *request, AccessKind kind,
                      const char *what) {
    Subject subject;
    if (!read_subject(peer, request, kind == ACCESS_BAN, &subject))
        return;
    AccessRule rule = rule_for(peer->runtime, kind, &subject, request);
    Problem problem;
    problem_set(&problem, "%s is not %s", subject.shown, what);
    if (access_remove(&admin->players->access, rule.kind, rule.subject))
        save_rule(record(admin, peer, subject.shown, request->role, "%s is no longer %s.",
                         subject.shown, what),
                  &rule, true);
    else
        peer_refuse(peer, ERROR_NO_SUCH_MARK, problem.text);
}

void handle_admin_mute(Admin *admin, Peer *peer, const Message *message) {
    name_check_and_run(admin, peer, &message->admin, ban_or_mute);
}

void handle_admin_unmute(Admin *admin, Peer *peer, const Message *message) {
    lift_rule(admin, peer, &message->admin, ACCESS_MUTE, "muted");
}

void handle_admin_ban(Admin *admin, Peer *peer, const Message *message) {
    name_check_and_run(admin, peer, &message->admin, ban_or_mute);
}

void handle_admin_unban(Admin *admin, Peer *peer, const Message *message) {
    lift_rule(admin, peer, &message->admin, ACCESS_BAN, "banned");
}

void handle_admin_close_room(Admin *admin, Peer *peer, const Message *message) {
    RoomCode code;
    Problem problem;
    Room *room =
        rooms_find(admin->rooms, message->admin.room ? message->admin.room : "", &code, &problem);
    if (!room) {
        peer_refuse(peer, ERROR_NO_SUCH_ROOM, problem.text);
        return;
    }
    problem = access_explain(&(AccessRule){.reason = message->admin.text},
                             "the server's host closed the room");
    room_close(room, ERROR_CLOSED, problem.text);
    record(admin, peer, code.text, message->admin.text, "Closed room %s.", code.text);
}

static void answer_reset(void *context, StoreJob *job) {
    Admin *admin = context;
    if (!job->refusal)
        commands_expel_name(admin, job->notice.subject, job->notice.text);
    answer(admin, job);
}

void handle_admin_reset(Admin *admin, Peer *peer, const Message *message) {
    Subject subject;
    if (!read_subject(peer, &message->admin, false, &subject))
        return;
    Token code = random_token(&peer->runtime->random);
    StoreJob *job = record(admin, peer, subject.shown, NULL,
                           "No old token signs in as %s any more. The records are kept for whoever "
                           "joins under that name with: --invitation %s",
                           subject.shown, code.text);
    ReportDraft draft = report_begin(&job->pool, 0, "name invitation");
    report_add_row(&draft, "ss", subject.shown, code.text);
    draft.report.text = job->reply.report.text;
    job->reply.report = draft.report;
    job->callback.on_done = answer_reset;
    job->action.needs_account = pool_text(&job->pool, subject.key);
    job->action.change = RESET_IDENTITY;
    store_job_add_notice(job, NOTICE_KICK, subject.key, "the server's host has reset your name");
    job->action.invitation_hash = secret_hash(code.text, &job->pool);
}

static const char *role_in_words(AccessKind role) {
    return role == ACCESS_ADMIN       ? "an admin"
           : role == ACCESS_ORGANISER ? "an organiser"
                                      : "a moderator";
}

static bool read_role(Peer *peer, const AdminRequest *request, AccessKind *kind) {
    Problem problem;
    int role = text_choose("role", request->role ? request->role : ACCESS_NAMES[ACCESS_ORGANISER],
                           ACCESS_NAMES + ACCESS_ORGANISER, ACCESS_KINDS - ACCESS_ORGANISER,
                           sizeof ACCESS_NAMES[0], &problem);
    *kind = (AccessKind)(ACCESS_ORGANISER + role);
    if (role < 0)
        peer_refuse(peer, ERROR_BAD_MESSAGE, problem.text);
    return role >= 0;
}

/* A role on a name that nobody has claimed would go to whoever came first, so the store checks. */
static void answer_grant(void *context, StoreJob *job) {
    Admin *admin = context;
    if (!job->refusal)
        access_put(&admin->players->access, &job->action.rule);
    answer(admin, job);
}

void handle_admin_grant(Admin *admin, Peer *peer, const Message *message) {
    Subject subject;
    AccessKind kind;
    if (!read_role(peer, &message->admin, &kind) ||
        !read_subject(peer, &message->admin, false, &subject))
        return;
    AccessRule rule = rule_for(peer->runtime, kind, &subject, &message->admin);
    StoreJob *job = record(admin, peer, subject.shown, ACCESS_NAMES[kind], "%s is %s now.",
                           subject.shown, role_in_words(kind));
    save_rule(job, &rule, false);
    job->callback.on_done = answer_grant;
    job->action.needs_account = job->action.rule.subject;
}

void handle_admin_revoke(Admin *admin, Peer *peer, const Message *message) {
    AccessKind kind;
    if (read_role(peer, &message->admin, &kind))
        lift_rule(admin, peer, &message->admin, kind, role_in_words(kind));
}

static void answer_backup(void *context, StoreJob *job) {
    Admin *admin = context;
    admin->is_backing_up = false;
    store_request_answer(admin->peers, job);
}

void handle_admin_backup(Admin *admin, Peer *peer, const Message *message) {
    (void)message;
    if (admin->is_backing_up) {
        peer_refuse(peer, ERROR_STORE_BUSY, "a backup is being taken already");
        return;
    }
    admin->is_backing_up = true;
    audit_note(peer, NULL, NULL);
    store_request(peer, STORE_BACK_UP)->callback = (StoreCallback){answer_backup, admin, peer->id};
}
