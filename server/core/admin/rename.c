#include "server/core/admin/rename.h"

#include <string.h>

#include "server/core/admin/moderation.h"
#include "server/core/records/store_request.h"
#include "server/core/room/broadcast.h"

static void move_rules(AccessList *access, const char *old_key, const char *new_key,
                       const char *new_name, Pool *pool) {
    for (AccessKind kind = 0; kind < ACCESS_KINDS; kind++) {
        const AccessRule *rule =
            kind == ACCESS_BAN_ADDRESS ? NULL : access_find(access, kind, old_key);
        if (!rule)
            continue;
        AccessRule moved = access_rule_copy(rule, pool);
        moved.subject = new_key;
        moved.shown = new_name;
        access_remove(access, kind, old_key);
        access_put(access, &moved);
    }
}

static void move_events(const EventTable *events, const char *old_key, const char *new_key) {
    size_t cursor = 0;
    for (LiveEvent *live; (live = slots_next(&events->all, &cursor));)
        if (live->owner && strcmp(live->owner, old_key) == 0)
            live->owner = pool_text(&live->event.pool, new_key);
}

static void rename_players(const PlayerTable *players, const char *old_key, const char *name) {
    size_t cursor = 0;
    for (Player *player; (player = hash_map_next(&players->by_session, &cursor));) {
        if (!player->account || strcmp(player->name_use->key, old_key) != 0)
            continue;
        player_rename(player, name);
        player_tell_name(player);
        if (player->seat)
            broadcast_room(player->seat->room);
    }
}

void rename_follow(Admin *admin, const char *old_name, const char *new_name) {
    Renames *renames = &admin->peers->runtime->renames;
    Pool pool = {0};
    const char *old_key = moderation_key(renames_current(renames, old_name), &pool);
    const char *new_key = moderation_key(new_name, &pool);
    renames_add(renames, old_name, new_name);
    move_rules(&admin->players->access, old_key, new_key, new_name, &pool);
    move_events(admin->events, old_key, new_key);
    rename_players(admin->players, old_key, new_name);
    pool_free(&pool);
}

static void take_answer(void *context, StoreJob *job) {
    Admin *admin = context;
    if (!job->refusal)
        rename_follow(admin, job->moderation.old_name, job->moderation.new_name);
    store_request_answer(admin->peers, job);
}

/* The store checks the claimed names. */
static Refusal check_new_name(const PlayerTable *players, char name[NAME_SIZE], Problem *problem) {
    if (!name_drop_blanks(name, problem))
        return (Refusal){ERROR_BAD_NAME, problem->text};
    const NameUse *use = names_find(&players->names, name);
    if (names_is_anonymous(name))
        return (Refusal){ERROR_BAD_NAME, "that name is kept for guests: choose another"};
    if (use && use->guest)
        return (Refusal){ERROR_NAME_TAKEN, "a guest is using that name: choose another"};
    if (access_find_name(&players->access, ACCESS_BAN, name) ||
        access_find_name(&players->access, ACCESS_MUTE, name))
        return (Refusal){ERROR_BAD_NAME, "that name is banned or muted: choose another"};
    return NO_REFUSAL;
}

/* A roster can hold a name that nobody has claimed. */
static Refusal check_rosters(const EventTable *events, const char *old_name, const char *new_name) {
    for (size_t i = 0; i < events->stored_count; i++) {
        const Entrant *own = event_entrant(&events->stored[i]->event, old_name);
        const Entrant *other = own ? event_entrant(&events->stored[i]->event, new_name) : NULL;
        if (other && other != own)
            return (Refusal){
                ERROR_NAME_TAKEN,
                "another entrant in one of their events has that name: choose another"};
    }
    return NO_REFUSAL;
}

void handle_admin_rename(Admin *admin, Peer *peer, const Message *message) {
    char old_name[NAME_SIZE], new_name[NAME_SIZE];
    Problem problem;
    if (!moderation_read_name(peer, message->admin.name, old_name) ||
        !moderation_read_name(peer, message->admin.new_name, new_name) ||
        !peer_passes(peer, check_new_name(admin->players, new_name, &problem)) ||
        !peer_passes(peer, check_rosters(admin->events, old_name, new_name)))
        return;
    StoreJob *job = moderation_request(peer, STORE_RENAME, old_name, new_name);
    Moderation *order = &job->moderation;
    order->name = order->entry.target;
    order->name_key = moderation_key(old_name, &job->pool);
    order->new_name = order->entry.detail;
    order->new_key = moderation_key(new_name, &job->pool);
    job->callback = (StoreCallback){take_answer, admin, peer->id};
    store_job_add_notice(job, NOTICE_RENAME, old_name, new_name);
}
