#include "server/core/admin/name_check.h"

#include <string.h>

#include "base/memory.h"

/* Each word takes a character and a space. */
enum { MOST_WORDS = NAME_MAX_CHARACTERS / 2 + 1 };

/* It lives in its job's pool. */
typedef struct {
    Admin *admin;
    NamedCommand *command;
    AdminRequest request;
    const char
        *names[MOST_WORDS]; /* the name as given, then with each further word of the reason */
} NameCheck;

static bool is_known(const NameCheck *check, const StoreJob *job, size_t index) {
    return job->names.is_claimed[index] ||
           names_find(&check->admin->players->names, check->names[index]);
}

static void take_answer(void *context, StoreJob *job) {
    const NameCheck *check = context;
    Peer *peer = slots_get(&check->admin->peers->all, job->callback.owner);
    if (!peer || peer->closing)
        return;
    size_t longest = job->names.count - 1;
    while (longest > 0 && !is_known(check, job, longest))
        longest--;
    peer->handling = job->request;
    if (longest == 0) {
        check->command(check->admin, peer, &check->request,
                       job->refusal || is_known(check, job, 0));
    } else {
        Problem problem;
        problem_set(&problem,
                    "nothing was done, as you may mean '%s'. If so, put quotes round that name. If "
                    "you mean '%s', give the reason with --reason",
                    check->names[longest], check->names[0]);
        peer_refuse(peer, ERROR_BAD_MESSAGE, problem.text);
    }
    peer->handling = MSG_COUNT;
    peer->awaits_store = false;
    peer_retry_held(peer);
}

static void add_name(NameCheck *check, StoreJob *job, const char *name) {
    char *key = name_key(name);
    check->names[job->names.count] = pool_text(&job->pool, name);
    job->names.keys[job->names.count++] = pool_text(&job->pool, key);
    free(key);
}

static void list_names(NameCheck *check, StoreJob *job, const char *reason) {
    Buffer longer = {0};
    add_name(check, job, check->request.name);
    buffer_add_text(&longer, check->request.name);
    while (*(reason += strspn(reason, " ")) && job->names.count < MOST_WORDS) {
        int length = (int)strcspn(reason, " ");
        buffer_printf(&longer, " %.*s", length, reason);
        add_name(check, job, buffer_text(&longer));
        reason += length;
    }
    buffer_free(&longer);
}

void name_check_and_run(Admin *admin, Peer *peer, const AdminRequest *request,
                        NamedCommand *command) {
    const char *reason = request->text && !request->exact.value ? request->text : "";
    if (!request->name || request->address ||
        (!*reason && names_find(&admin->players->names, request->name))) {
        command(admin, peer, request, true);
        return;
    }
    StoreJob *job = runtime_add_store_job(peer->runtime, STORE_FIND_NAMES, NO_CALLBACK);
    Pool *pool = &job->pool;
    NameCheck *check = POOL_ARRAY(pool, 1, NameCheck);
    *check = (NameCheck){admin,
                         command,
                         {.name = pool_text(pool, request->name),
                          .text = pool_text(pool, request->text),
                          .seconds = request->seconds}};
    job->callback = (StoreCallback){take_answer, check, peer->id};
    job->request = peer->handling;
    job->names = (NameSearch){POOL_ARRAY(pool, MOST_WORDS, const char *),
                              .is_claimed = POOL_ARRAY(pool, MOST_WORDS, bool)};
    list_names(check, job, reason);
    peer->awaits_store = true;
}
