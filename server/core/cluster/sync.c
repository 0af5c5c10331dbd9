#include "server/core/cluster/sync.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "protocol/codec.h"
#include "server/core/cluster/changes.h"
#include "server/core/cluster/members.h"
#include "server/core/cluster/redirect.h"
#include "server/core/cluster/status.h"

enum {
    PERIOD_MS = 250,
    SHORTEST_PERIOD_MS = 20, /* while someone waits */
    ONLINE_PERIOD_MS = 1000,
    LONGEST_LOOKUP_MS = 3000,
    MOST_ADOPTED = 100, /* at a time, so that the rooms of a large server are shared out */
    MOST_LISTINGS = 1000,
};

static ServerId owner_found(const Cluster *cluster, const Lookup *lookup, const Sync *sync) {
    if (!lookup->key.text[0] || cluster_is_cut_off(cluster))
        return NO_SERVER;
    ServerId owner =
        sync && lookup->answer.set ? sync->owners[lookup->answer.value] : BETWEEN_SERVERS;
    const Member *member = members_find(cluster, owner);
    return !owner || (member && member_is_responsive(member)) ? owner : BETWEEN_SERVERS;
}

/* A room between two servers is asked for again, until one has it or the peer has waited enough.
 * `sync` is NULL if there is no answer. */
static void answer_lookups(Cluster *cluster, const Sync *sync) {
    size_t kept = 0;
    for (size_t i = 0; i < cluster->lookup_count; i++) {
        const Lookup *lookup = &cluster->lookups[i];
        Peer *peer = slots_get(&cluster->admin->peers->all, lookup->peer);
        ServerId owner = owner_found(cluster, lookup, sync);
        if (peer && (cluster_is_cut_off(cluster) ||
                     cluster->runtime->now >= lookup->since + LONGEST_LOOKUP_MS ||
                     (sync && lookup->answer.set && owner != BETWEEN_SERVERS))) {
            peer->lookup.is_done = true;
            peer->lookup.owner = owner;
            peer->awaits_store = false;
            peer_retry_held(peer);
        } else if (peer) {
            cluster->lookups[kept++] = *lookup;
        }
    }
    cluster->lookup_count = kept;
}

static void keep_codes(RoomTable *rooms, const char *codes) {
    for (; strlen(codes) >= ROOM_CODE_LENGTH; codes += strspn(codes, " ")) {
        text_copy(rooms->spare_codes[rooms->spare_code_count++].text, ROOM_CODE_LENGTH + 1, codes);
        codes += ROOM_CODE_LENGTH;
    }
}

static void take_changes(Cluster *cluster, const Sync *sync) {
    Problem problem;
    cluster->self = sync->self;
    cluster->cursor.length = 0;
    buffer_add_text(&cluster->cursor, sync->cursor);
    members_take(cluster, sync->servers, sync->server_count);
    keep_codes(cluster->admin->rooms, sync->reserved_codes);
    bool is_whole = changes_take_loaded(cluster, &sync->loaded, &problem);
    if (!is_whole && sync->since)
        runtime_log(cluster->runtime, LOG_ERROR, "%s", problem.text);
    else if (!is_whole)
        cluster->load_problem = problem;
    changes_take_notices(cluster, sync->notices);
    if (sync->most_listings > 0)
        changes_take_lists(cluster, sync);
    redirect_queue(cluster);
}

static void sync_soon(Cluster *cluster) {
    Runtime *runtime = cluster->runtime;
    Millis due = cluster->synced_at + SHORTEST_PERIOD_MS;
    if (!cluster->is_syncing)
        deadlines_set(&runtime->deadlines, &cluster->sync_due,
                      due > runtime->now ? due : runtime->now);
}

static void take_answer(void *context, StoreJob *job) {
    Cluster *cluster = context;
    Runtime *runtime = cluster->runtime;
    cluster->is_syncing = false;
    if (job->refusal && !job->sync.since)
        cluster->load_problem = job->problem;
    if (runtime->is_stopping || cluster->load_problem.text[0])
        return;
    if (job->refusal && !cluster_is_cut_off(cluster))
        runtime_log(runtime, LOG_ERROR, "the store failed: %s", job->problem.text);
    runtime_set_warning(runtime, WARNING_DATABASE_AWAY, job->refusal);
    if (job->refusal)
        cluster->online_version_written--;
    else
        take_changes(cluster, &job->sync);
    bool has_newcomer =
        cluster->lookup_count > 0 && !cluster->lookups[cluster->lookup_count - 1].answer.set;
    answer_lookups(cluster, job->refusal ? NULL : &job->sync);
    if (!job->refusal && (has_newcomer || job->sync.loaded.rooms))
        sync_soon(cluster);
}

static const char *take_words(StoreJob *job) {
    const char *words = pool_text(&job->pool, buffer_text(&job->bytes));
    job->bytes.length = 0;
    return words;
}

static void describe_self(Cluster *cluster, StoreJob *job) {
    const PlayerTable *players = cluster->admin->players;
    Millis now = cluster->runtime->now;
    ServerStatus status = status_describe(cluster, &job->pool);
    schema_encode(&SERVER_STATUS_SCHEMA, &status, &job->bytes);
    job->sync.status = store_job_take_bytes(job);
    if (players->online_version == cluster->online_version_written ||
        now < cluster->online_written_at + ONLINE_PERIOD_MS)
        return;
    OnlinePlayer page[ROWS_PER_PAGE];
    message_encode(&(Message){MSG_ONLINE, .online = lobby_list_online(players, NULL, 0, page)},
                   &job->bytes);
    job->sync.online = store_job_take_bytes(job);
    cluster->online_version_written = players->online_version;
    cluster->online_written_at = now;
}

static void add_questions(Cluster *cluster, StoreJob *job) {
    Sync *sync = &job->sync;
    uint32_t spare = cluster->admin->rooms->spare_code_count;
    for (uint32_t i = spare; spare <= MOST_SPARE_CODES * 3 / 4 && i < MOST_SPARE_CODES; i++)
        buffer_printf(&job->bytes, "%s%s", i > spare ? " " : "",
                      room_code_draw(&cluster->runtime->random).text);
    sync->new_codes = take_words(job);
    for (Lookup *lookup = cluster->lookups; lookup < cluster->lookups + cluster->lookup_count;
         lookup++) {
        lookup->answer = some(sync->key_count);
        if (lookup->key.text[0])
            buffer_printf(&job->bytes, "%s%s", sync->key_count++ ? " " : "", lookup->key.text);
    }
    sync->keys = take_words(job);
    sync->owners = POOL_ARRAY(&job->pool, sync->key_count, ServerId);
    sync->most_listings = cluster->wants_lists ? MOST_LISTINGS : 0;
    cluster->wants_lists = false;
}

static void on_due(void *owner) {
    Cluster *cluster = owner;
    Runtime *runtime = cluster->runtime;
    const ClusterConfig *config = &runtime->config.cluster;
    if (runtime->is_stopping)
        return;
    runtime_set_deadline(runtime, &cluster->sync_due, PERIOD_MS);
    if (cluster->is_syncing) {
        answer_lookups(cluster, NULL);
        return;
    }
    StoreJob *job =
        runtime_add_store_job(runtime, STORE_SYNC, (StoreCallback){take_answer, cluster});
    bool adopts = !runtime->is_draining && members_choose_for_room(cluster) == cluster->self;
    job->sync = (Sync){
        .address = pool_text(&job->pool, config->address),
        .identity = pool_text(&job->pool, config->identity.text),
        .since = cluster->self ? pool_text(&job->pool, buffer_text(&cluster->cursor)) : NULL,
        .adoption = cluster->saver->adoption,
        .most_adopted = adopts ? MOST_ADOPTED : 0,
    };
    describe_self(cluster, job);
    add_questions(cluster, job);
    cluster->is_syncing = true;
    cluster->synced_at = runtime->now;
}

/* Players' numbers start at random, so those of a room that is taken over stay their own. */
void sync_start(Cluster *cluster) {
    Random *random = &cluster->runtime->random;
    cluster->relay_token = random_token(random);
    cluster->admin->players->last_number = random_below(random, INT32_MAX / 2);
    cluster->sync_due = (Deadline){.expire = on_due, .owner = cluster};
    on_due(cluster);
}

void sync_look_up(Cluster *cluster, Peer *peer, const char *key) {
    cluster->lookups = mem_grow(cluster->lookups, cluster->lookup_count, &cluster->lookup_capacity,
                                sizeof(Lookup));
    Lookup *lookup = &cluster->lookups[cluster->lookup_count++];
    *lookup = (Lookup){peer->id, .since = cluster->runtime->now};
    text_copy(lookup->key.text, sizeof lookup->key.text, key);
    peer->awaits_store = true;
    sync_soon(cluster);
}

void sync_leave(Cluster *cluster) {
    if (cluster->self)
        runtime_add_store_job(cluster->runtime, STORE_LEAVE_CLUSTER, NO_CALLBACK);
}

void sync_free(Cluster *cluster) {
    members_free(cluster);
    changes_free_lists(cluster);
    buffer_free(&cluster->cursor);
    buffer_free(&cluster->runtime->servers_message);
    buffer_free(&cluster->runtime->admin_token_hashes);
    free(cluster->lookups);
}
