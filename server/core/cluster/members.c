#include "server/core/cluster/members.h"

#include <string.h>

#include "base/memory.h"
#include "protocol/codec.h"
#include "server/core/recovery/restore_round.h"

/* A move costs the player a new connection, so a small difference in load is left as it is. */
enum { SPARE_PLAYERS = 64, NEARLY_FULL_PERCENT = 80 };

void members_free(Cluster *cluster) {
    while (cluster->member_count > 0)
        arena_free(cluster->members[--cluster->member_count].arena);
    free(cluster->members);
    cluster->members = NULL;
}

const Member *members_find(const Cluster *cluster, ServerId id) {
    for (size_t i = 0; i < cluster->member_count; i++)
        if (cluster->members[i].id == id)
            return &cluster->members[i];
    return NULL;
}

const Member *members_find_at(const Cluster *cluster, const char *address) {
    for (size_t i = 0; i < cluster->member_count; i++)
        if (strcmp(cluster->members[i].status.address, address) == 0)
            return &cluster->members[i];
    return NULL;
}

/* Each server lists those that follow it, so that a large cluster's clients spread out. */
static void tell_players(Cluster *cluster) {
    const Member *own = members_find(cluster, cluster->self);
    ServerAddress addresses[MOST_SERVERS_TOLD];
    Servers servers = {addresses};
    while (own && servers.servers_count < earliest(cluster->member_count, MOST_SERVERS_TOLD)) {
        size_t index =
            ((size_t)(own - cluster->members) + servers.servers_count) % cluster->member_count;
        const ServerStatus *status = &cluster->members[index].status;
        addresses[servers.servers_count++] = (ServerAddress){status->address, status->fingerprint};
    }
    Buffer fresh = {0}, *told = &cluster->runtime->servers_message;
    message_encode(&(Message){MSG_SERVERS, .servers = servers}, &fresh);
    bool is_news =
        fresh.length != told->length || memcmp(fresh.bytes, told->bytes, fresh.length) != 0;
    buffer_free(told);
    *told = fresh;
    size_t cursor = 0;
    for (const Player *player;
         is_news && (player = hash_map_next(&cluster->admin->players->by_session, &cursor));)
        player_tell_servers(player);
}

void members_take(Cluster *cluster, const StoredServer *servers, size_t count) {
    PlayerTable *players = cluster->admin->players;
    Buffer *hashes = &cluster->runtime->admin_token_hashes;
    members_free(cluster);
    cluster->members = mem_array(count, sizeof(Member));
    hashes->length = players->online_version_elsewhere = 0;
    for (const StoredServer *stored = servers; stored < servers + count; stored++) {
        Member member = {stored->id, stored->silent_ms};
        Problem unused;
        if (!saved_decode(&SERVER_STATUS_SCHEMA, stored->status, &member.status, &member.arena,
                          &unused)) {
            arena_free(member.arena);
            continue;
        }
        cluster->members[cluster->member_count++] = member;
        if (member.id != cluster->self) {
            buffer_printf(hashes, "%s ", member.status.admin_token_hash);
            players->online_version_elsewhere += member.status.online_version;
        }
    }
    tell_players(cluster);
}

/* This server's own numbers are taken as they are now. */
static ServerStatus load_of(const Cluster *cluster, const Member *member) {
    ServerStatus status = member->status;
    if (member->id == cluster->self) {
        status.connections = (uint32_t)cluster->admin->peers->all.count;
        status.players = (uint32_t)cluster->admin->players->by_session.count;
        status.rooms = (uint32_t)cluster->admin->rooms->all.count;
        status.is_draining = cluster->runtime->is_draining;
    }
    return status;
}

static bool is_below(const Cluster *cluster, const Member *member, uint64_t percent) {
    ServerStatus load = load_of(cluster, member);
    return member_is_responsive(member) && !load.is_draining &&
           load.connections * UINT64_C(100) < load.max_connections * percent &&
           load.rooms * UINT64_C(100) < load.max_rooms * percent;
}

/* One that is only late counts, as handing over loses nothing and shutting down closes the rooms.
 */
bool members_have_successor(const Cluster *cluster) {
    for (const Member *other = cluster->members; other < cluster->members + cluster->member_count;
         other++)
        if (other->id != cluster->self && !other->status.is_draining)
            return !cluster_is_cut_off(cluster);
    return false;
}

ServerId members_choose_for_room(const Cluster *cluster) {
    const Member *own = members_find(cluster, cluster->self), *quietest = NULL;
    for (const Member *other = cluster->members; other < cluster->members + cluster->member_count;
         other++)
        if (other != own && is_below(cluster, other, 100) &&
            (!quietest || other->status.players < quietest->status.players))
            quietest = other;
    if (!own || !quietest)
        return cluster->self;
    uint32_t least = quietest->status.players;
    return is_below(cluster, own, 100) &&
                   load_of(cluster, own).players <= least + max_u32(SPARE_PLAYERS, least / 4)
               ? cluster->self
               : quietest->id;
}

ServerId members_choose_for_matchmaking(const Cluster *cluster) {
    for (size_t i = 0; i < cluster->member_count; i++)
        if (is_below(cluster, &cluster->members[i], NEARLY_FULL_PERCENT))
            return cluster->members[i].id;
    return members_choose_for_room(cluster);
}
