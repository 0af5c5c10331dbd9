#include "server/core/cluster/changes.h"

#include "base/memory.h"
#include "protocol/codec.h"
#include "protocol/prescan.h"
#include "server/core/admin/commands.h"
#include "server/core/admin/moderation.h"
#include "server/core/admin/rename.h"
#include "server/core/recovery/restore.h"

/* Adopted rooms bring their own codes and players' numbers, and use up none of this server's. */
static void open_rooms(Cluster *cluster, const StoredRoom *first) {
    Admin *admin = cluster->admin;
    uint32_t spare_codes = admin->rooms->spare_code_count,
             last_number = admin->players->last_number;
    admin->rooms->spare_code_count = 0;
    if (first)
        room_saver_expect_restored(cluster->saver);
    restore_rooms(cluster->queue, admin->events, first);
    admin->rooms->spare_code_count = spare_codes;
    if (cluster->self)
        admin->players->last_number = last_number;
    if (!cluster->runtime->config.keeps_rooms)
        return;
    if (!cluster->saver->rooms)
        room_saver_start(cluster->saver, admin->rooms);
    if (first)
        room_saver_save_restored(cluster->saver);
}

bool changes_take_loaded(Cluster *cluster, const Loaded *loaded, Problem *problem) {
    Admin *admin = cluster->admin;
    bool is_whole = true;
    for (size_t i = 0; i < loaded->rule_count; i++)
        access_put(&admin->players->access, &loaded->rules[i]);
    for (size_t i = 0; i < loaded->event_count; i++) {
        Problem damage;
        if (!live_restore(admin->events, &loaded->events[i], cluster->self, &damage) && is_whole)
            is_whole = problem_set(
                problem, "the database is damaged, and was left as it is: in the event %s, %s",
                loaded->events[i].id, damage.text);
    }
    if (!is_whole && !cluster->saver->rooms) /* The server is not going to start. */
        return false;
    for (size_t i = 0; i < loaded->former_name_count; i++)
        renames_add(&cluster->runtime->renames, loaded->former_names[i].name,
                    loaded->former_names[i].current);
    if (loaded->is_rerating)
        moderation_continue_rerating(admin);
    if (loaded->rooms || loaded->event_count > 0 || !cluster->saver->rooms)
        open_rooms(cluster, loaded->rooms);
    return is_whole;
}

/* A server follows its own notices of rules too, as another may have changed the same rule. */
void changes_take_notices(Cluster *cluster, const ServerNotice *notices) {
    Admin *admin = cluster->admin;
    for (const ServerNotice *notice = notices; notice; notice = notice->next) {
        switch (notice->is_own && notice->kind != NOTICE_RULE ? NOTICE_NONE : notice->kind) {
        case NOTICE_RULE:
            commands_follow_rule(admin, notice);
            break;
        case NOTICE_ANNOUNCEMENT:
            commands_announce(admin, NULL, notice->text);
            break;
        case NOTICE_KICK:
            commands_expel_name(admin, notice->subject, notice->text);
            break;
        case NOTICE_RENAME:
            rename_follow(admin, notice->subject, notice->text);
            break;
        case NOTICE_LOBBY_LINE:
            lobby_add_line(cluster->lobby, admin->players, NULL, notice->subject, notice->text);
            break;
        case NOTICE_EVENT_DELETED:
            live_forget(admin->events, notice->subject);
            break;
        default:
            break;
        }
    }
}

static void list_free(MessageList *list) {
    while (list->count > 0)
        message_free(&list->items[--list->count]);
    free(list->items);
    list->items = NULL;
}

/* A newer release may write what this one cannot read, which is left out. */
static void list_add(MessageList *list, Blob blob, MessageType type) {
    Message message = {0};
    Problem unused;
    size_t size = 0;
    if (blob.length > 0 && prescan(blob.bytes, blob.length, blob.length, &size) == SCAN_COMPLETE &&
        message_decode(blob.bytes, size, TO_CLIENT, &message, &unused) == DECODED &&
        message.type == type && (type != MSG_ROOMS || message.rooms.rooms_count == 1))
        list->items[list->count++] = message;
    else
        message_free(&message);
}

void changes_free_lists(Cluster *cluster) {
    list_free(&cluster->listings);
    list_free(&cluster->online);
}

void changes_take_lists(Cluster *cluster, const Sync *sync) {
    changes_free_lists(cluster);
    cluster->listings.items = mem_array(sync->listing_count, sizeof(Message));
    cluster->online.items = mem_array(sync->server_count, sizeof(Message));
    for (size_t i = 0; i < sync->listing_count; i++)
        list_add(&cluster->listings, sync->listings[i], MSG_ROOMS);
    for (size_t i = 0; i < sync->server_count; i++)
        if (sync->servers[i].id != cluster->self)
            list_add(&cluster->online, sync->servers[i].online, MSG_ONLINE);
    cluster->admin->rooms->listed_elsewhere = cluster->listings.items;
    cluster->admin->rooms->listed_elsewhere_count = cluster->listings.count;
    cluster->lobby->online_elsewhere = cluster->online.items;
    cluster->lobby->online_elsewhere_count = cluster->online.count;
    cluster->lists_read_at = cluster->runtime->now;
}
