#include "server/core/admin/orders.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "protocol/report.h"
#include "server/core/admin/audit.h"
#include "server/core/admin/marks.h"
#include "server/core/errands.h"
#include "server/core/names.h"
#include "server/core/origins.h"
#include "server/core/peer.h"
#include "server/core/player.h"
#include "server/core/room.h"
#include "server/core/web_spectators.h"

/* The name or the address that an order is about. */
typedef struct {
    char shown[NAME_SIZE];
    char key[4 * NAME_SIZE];
    bool is_address;
} Subject;

static bool read_subject(Peer *peer, const Order *order, bool may_be_address, Subject *subject) {
    Problem problem;
    subject->is_address = may_be_address && order->address;
    if (!name_clean(order->name ? order->name : "", subject->shown, &problem) &&
        !subject->is_address) {
        peer_refuse(peer, ERROR_BAD_MESSAGE, problem.text);
        return false;
    }
    if (subject->is_address)
        text_copy(subject->shown, sizeof subject->shown, order->address);
    char *key = name_key(subject->shown);
    text_copy(subject->key, sizeof subject->key, key);
    free(key);
    return true;
}

static bool is_subject(const Player *player, const Subject *subject) {
    if (!subject->is_address)
        return strcmp(player->name_use->key, subject->key) == 0;
    return player->peer && strcmp(player->peer->origin->remote.address, subject->key) == 0;
}

/* Returns how many. One's leaving can take others along, so each is looked up afresh. */
static uint32_t expel(Server *server, const Player *spared, const Subject *subject, Refusal why) {
    Token *sessions = mem_array(server->players_by_session.count, sizeof(Token));
    uint32_t count = 0;
    size_t cursor = 0;
    for (const Player *player; (player = hash_map_next(&server->players_by_session, &cursor));)
        if (player != spared && is_subject(player, subject))
            sessions[count++] = player->session;
    for (uint32_t i = 0; i < count; i++) {
        Player *player = hash_map_get(&server->players_by_session, sessions[i].text);
        if (player)
            player_expel(player, why);
    }
    free(sessions);
    if (subject->is_address)
        web_spectators_expel(server, subject->key, why);
    return count;
}

/* What was done at once stays done, even if the disk has failed. */
static void answer(Server *server, StoreJob *job) {
    if (job->refusal == ERROR_STORE_FAILED && !job->action.needs_account) {
        job->refusal = ERROR_NONE;
        problem_set(&job->problem,
                    "%.200s But this is not in the audit log, and will not outlast a "
                    "restart: %s",
                    job->reply.report.text, job->problem.text);
        job->reply.report.text = job->problem.text;
    }
    errand_answer(server, job);
}

PRINTF_LIKE(4, 5)
static StoreJob *record(Peer *peer, const char *target, const char *detail, const char *format,
                        ...) {
    StoreJob *job = errand_for_request(peer, STORE_RECORD_ACTION);
    char sentence[1000];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    job->finish = answer;
    job->action.entry = audit_entry(peer, target, detail, &job->pool);
    job->reply = (Message){MSG_REPORT, .report = {pool_text(&job->pool, sentence)}};
    return job;
}

static void keep_mark(StoreJob *job, const Mark *mark, bool removes) {
    job->action.mark = mark_copy(mark, &job->pool);
    job->action.change = removes ? REMOVE_MARK : PUT_MARK;
}

static Mark mark_for(const Server *server, MarkKind kind, const Subject *subject,
                     const Order *order) {
    Date until = order->seconds.value ? server_date(server) + order->seconds.value : 0;
    return (Mark){subject->is_address ? MARK_BAN_ADDRESS : kind, subject->key, subject->shown,
                  until, order->text};
}

void handle_admin_announce(Peer *peer, const Message *message) {
    const char *text = message->order.text;
    if (!text || text[strspn(text, " ")] == '\0') {
        peer_refuse(peer, ERROR_BAD_MESSAGE, "there is nothing to announce");
        return;
    }
    uint32_t told = 0;
    size_t cursor = 0;
    for (Peer *other; (other = slots_next(&peer->server->peers, &cursor));) {
        if (other->player && other != peer) {
            peer_send(other, &(Message){MSG_ANNOUNCEMENT, .say = {text}});
            told++;
        }
    }
    record(peer, NULL, text, "Announced to %u.", told);
}

void handle_admin_kick(Peer *peer, const Message *message) {
    Subject subject;
    if (!read_subject(peer, &message->order, false, &subject))
        return;
    Problem why =
        mark_explain(&(Mark){.reason = message->order.text}, "the server's host sent you away");
    if (expel(peer->server, peer->player, &subject, (Refusal){ERROR_KICKED, why.text}) > 0)
        record(peer, subject.shown, message->order.text, "Kicked %s, who can come back.",
               subject.shown);
    else
        peer_refuse(peer, ERROR_NO_SUCH_PLAYER,
                    "nobody of that name is here: see the list of players");
}

static void put_mark(Peer *peer, const Order *order, MarkKind kind, const char *done) {
    Subject subject;
    if (!read_subject(peer, order, kind == MARK_BAN, &subject))
        return;
    Mark mark = mark_for(peer->server, kind, &subject, order);
    marks_put(peer->server, &mark);
    if (kind == MARK_BAN)
        expel(peer->server, peer->player, &subject,
              (Refusal){ERROR_BANNED, mark_explain(&mark, "you are banned from this server").text});
    Problem detail = mark_explain(&mark, done);
    keep_mark(record(peer, subject.shown, detail.text, "%s is %s.", subject.shown, detail.text),
              &mark, false);
}

static void lift_mark(Peer *peer, const Order *order, MarkKind kind, const char *what) {
    Subject subject;
    if (!read_subject(peer, order, kind == MARK_BAN, &subject))
        return;
    Mark mark = mark_for(peer->server, kind, &subject, order);
    Problem problem;
    problem_set(&problem, "%s is not %s", subject.shown, what);
    if (marks_remove(peer->server, mark.kind, mark.subject))
        keep_mark(
            record(peer, subject.shown, order->role, "%s is no longer %s.", subject.shown, what),
            &mark, true);
    else
        peer_refuse(peer, ERROR_NO_SUCH_MARK, problem.text);
}

void handle_admin_mute(Peer *peer, const Message *message) {
    put_mark(peer, &message->order, MARK_MUTE, "muted");
}

void handle_admin_unmute(Peer *peer, const Message *message) {
    lift_mark(peer, &message->order, MARK_MUTE, "muted");
}

void handle_admin_ban(Peer *peer, const Message *message) {
    put_mark(peer, &message->order, MARK_BAN, "banned");
}

void handle_admin_unban(Peer *peer, const Message *message) {
    lift_mark(peer, &message->order, MARK_BAN, "banned");
}

void handle_admin_close_room(Peer *peer, const Message *message) {
    RoomCode code;
    Problem problem;
    Room *room =
        room_find(peer->server, message->order.room ? message->order.room : "", &code, &problem);
    if (!room) {
        peer_refuse(peer, ERROR_NO_SUCH_ROOM, problem.text);
        return;
    }
    problem =
        mark_explain(&(Mark){.reason = message->order.text}, "the server's host closed the room");
    room_close(room, ERROR_CLOSED, problem.text);
    record(peer, code.text, message->order.text, "Closed room %s.", code.text);
}

static void answer_reset(Server *server, StoreJob *job) {
    Subject subject = {0};
    text_copy(subject.key, sizeof subject.key, job->action.needs_account);
    if (!job->refusal)
        expel(server, NULL, &subject,
              (Refusal){ERROR_KICKED, "the server's host has reset your name"});
    answer(server, job);
}

void handle_admin_reset(Peer *peer, const Message *message) {
    Subject subject;
    if (!read_subject(peer, &message->order, false, &subject))
        return;
    Token code = random_token(&peer->server->random);
    StoreJob *job = record(peer, subject.shown, NULL,
                           "No old token signs in as %s any more. The records are kept for whoever "
                           "joins under that name with: --invitation %s",
                           subject.shown, code.text);
    ReportDraft draft = report_begin(&job->pool, 0, "name invitation");
    report_add_row(&draft, "ss", subject.shown, code.text);
    draft.report.text = job->reply.report.text;
    job->reply.report = draft.report;
    job->finish = answer_reset;
    job->action.needs_account = pool_text(&job->pool, subject.key);
    job->action.change = RESET_IDENTITY;
    job->action.invitation_hash = secret_hash(code.text, &job->pool);
}

static bool read_role(Peer *peer, const Order *order, MarkKind *kind) {
    Problem problem;
    int role = text_choose("role", order->role ? order->role : MARK_NAMES[MARK_ORGANISER],
                           MARK_NAMES + MARK_ORGANISER, MARK_KINDS - MARK_ORGANISER,
                           sizeof MARK_NAMES[0], &problem);
    *kind = (MarkKind)(MARK_ORGANISER + role);
    if (role < 0)
        peer_refuse(peer, ERROR_BAD_MESSAGE, problem.text);
    return role >= 0;
}

/* A role on a name that nobody has claimed would go to whoever came first, so the store checks. */
static void answer_grant(Server *server, StoreJob *job) {
    if (!job->refusal)
        marks_put(server, &job->action.mark);
    answer(server, job);
}

void handle_admin_grant(Peer *peer, const Message *message) {
    Subject subject;
    MarkKind kind;
    if (!read_role(peer, &message->order, &kind) ||
        !read_subject(peer, &message->order, false, &subject))
        return;
    Mark mark = mark_for(peer->server, kind, &subject, &message->order);
    StoreJob *job = record(peer, subject.shown, MARK_NAMES[kind], "%s is an %s now.", subject.shown,
                           MARK_NAMES[kind]);
    keep_mark(job, &mark, false);
    job->finish = answer_grant;
    job->action.needs_account = job->action.mark.subject;
}

void handle_admin_revoke(Peer *peer, const Message *message) {
    MarkKind kind;
    if (read_role(peer, &message->order, &kind))
        lift_mark(peer, &message->order, kind, kind == MARK_ADMIN ? "an admin" : "an organiser");
}

static void answer_backup(Server *server, StoreJob *job) {
    server->is_backing_up = false;
    errand_answer(server, job);
}

void handle_admin_backup(Peer *peer, const Message *message) {
    (void)message;
    if (peer->server->is_backing_up) {
        peer_refuse(peer, ERROR_STORE_BUSY, "a backup is being taken already");
        return;
    }
    peer->server->is_backing_up = true;
    audit_note(peer, NULL, NULL);
    errand_for_request(peer, STORE_BACK_UP)->finish = answer_backup;
}
