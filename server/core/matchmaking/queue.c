#include "server/core/matchmaking/queue.h"

#include "base/memory.h"
#include "protocol/ratings.h"
#include "server/core/matchmaking/grouping.h"
#include "server/core/matchmaking/hosted.h"
#include "server/core/room/members.h"
#include "server/core/room/phases.h"

enum { MOST_ENTRIES = 4096, CHECK_EVERY_MS = 250, PENALTY_MS = 30000 };

typedef enum {
    ENTRY_LOADING, /* The store has yet to give the rating. */
    ENTRY_WAITING,
    ENTRY_OUT, /* It is kept only for its penalty or its store job. */
} EntryState;

/* An entry names its player by session, so nothing has to tell the queue when a player goes. */
struct QueueEntry {
    AccountId account;
    Token session;
    bool is_bot;
    EntryState state;
    bool
        is_being_read; /* One store job at a time, so that entering again cannot crowd out saves. */
    Rating rating;
    Millis since;
    Millis penalty_until;
    uint32_t told_waiting;
};

static QueueEntry *find_entry(const RatedQueue *queue, AccountId account) {
    for (size_t i = 0; i < queue->count; i++)
        if (queue->entries[i].account == account)
            return &queue->entries[i];
    return NULL;
}

static Player *player_of(const RatedQueue *queue, const QueueEntry *entry) {
    return hash_map_get(&queue->players->by_session, entry->session.text);
}

/* A daily attempt or an event's would be spent if the queue took the player out of it. */
static bool may_wait_there(const Seat *seat) {
    return !seat || seat->spectating || rated_room_is_over(seat->room) ||
           (seat->room->policy == &HOSTED_POLICY && seat->room->settings.mode->is_trial);
}

static void take_out(const RatedQueue *queue, QueueEntry *entry, ErrorCode code, const char *why) {
    const Player *player = player_of(queue, entry);
    if (player && entry->state != ENTRY_OUT)
        peer_send(player->peer, &(Message){MSG_UNQUEUED, .notice = {ERROR_NAMES[code], why}});
    entry->state = ENTRY_OUT;
}

static uint32_t count_waiting(const RatedQueue *queue, bool bots) {
    uint32_t count = 0;
    for (size_t i = 0; i < queue->count; i++)
        count += queue->entries[i].state == ENTRY_WAITING && queue->entries[i].is_bot == bots;
    return count;
}

static Message describe_wait(QueueEntry *entry, uint32_t waiting, Millis now) {
    entry->told_waiting = waiting;
    return (Message){MSG_QUEUED, .queued = {rating_show(entry->rating), waiting,
                                            millis_since(entry->since, now),
                                            millis_since(now, entry->penalty_until)}};
}

/* Everyone who is seated gets the penalty, and on_stayed lifts it. */
static void open_room(void *context, void *const *entries, uint32_t count) {
    RatedQueue *queue = context;
    Room *room = queue_open_room(queue);
    for (uint32_t i = 0; i < count; i++) {
        QueueEntry *entry = entries[i];
        Player *player = player_of(queue, entry);
        take_out(queue, entry, ERROR_MOVED, "your rated race is starting");
        entry->penalty_until = room->runtime->now + (Millis)RATED_COUNTDOWN_S * 1000 + PENALTY_MS;
        if (player->seat && !player->seat->spectating && player->seat->room->phase == PHASE_RACING)
            phases_cancel(player->seat->room); /* So the run does not count as given up. */
        if (player->seat)
            members_remove(player->seat, ERROR_MOVED, "your rated race is starting");
        members_add(room, player, false, NULL)->rating = some(rating_number(entry->rating));
    }
    phases_start(room);
}

static void on_stayed(void *context, Player *player, bool was_called_off) {
    QueueEntry *entry = find_entry(context, player->account);
    if (!entry)
        return;
    entry->penalty_until = 0;
    if (was_called_off && entry->state == ENTRY_OUT && player_of(context, entry) == player) {
        entry->state = ENTRY_WAITING;
        entry->told_waiting = 0;
    }
}

Room *queue_open_room(RatedQueue *queue) {
    queue->callbacks = (RatedCallbacks){on_stayed, queue};
    return rated_room_open(queue->rooms, &queue->callbacks);
}

static void drop_absent(RatedQueue *queue, const Runtime *runtime) {
    size_t kept = 0;
    for (QueueEntry *entry = queue->entries; entry < queue->entries + queue->count; entry++) {
        const Player *player = player_of(queue, entry);
        if (runtime->is_draining)
            take_out(queue, entry, ERROR_SHUTTING_DOWN, "the server is shutting down");
        else if (!player || !may_wait_there(player->seat))
            take_out(queue, entry, ERROR_IN_ROOM, "you left the rated queue for another game");
        if (entry->state != ENTRY_OUT || entry->is_being_read ||
            entry->penalty_until > runtime->now)
            queue->entries[kept++] = *entry;
    }
    queue->count = kept;
}

static void serve(RatedQueue *queue, bool bots, Millis now) {
    Candidate *candidates = mem_array(queue->count, sizeof(Candidate));
    size_t count = 0;
    for (QueueEntry *entry = queue->entries; entry < queue->entries + queue->count; entry++)
        if (entry->state == ENTRY_WAITING && entry->is_bot == bots && entry->penalty_until <= now &&
            player_of(queue, entry)->peer)
            candidates[count++] =
                (Candidate){entry->rating.mu, entry, millis_since(entry->since, now)};
    grouping_run(candidates, count, open_room, queue);
    free(candidates);

    uint32_t waiting = count_waiting(queue, bots);
    for (QueueEntry *entry = queue->entries; entry < queue->entries + queue->count; entry++) {
        if (entry->state == ENTRY_WAITING && entry->is_bot == bots &&
            entry->told_waiting != waiting) {
            Message news = describe_wait(entry, waiting, now);
            peer_send(player_of(queue, entry)->peer, &news);
        }
    }
}

static void check(void *owner) {
    RatedQueue *queue = owner;
    Runtime *runtime = queue->rooms->runtime;
    drop_absent(queue, runtime);
    serve(queue, false, runtime->now);
    serve(queue, true, runtime->now);
    if (queue->count > 0)
        runtime_set_deadline(runtime, &queue->next_check, CHECK_EVERY_MS);
}

static void on_rating_read(void *context, StoreJob *job);

static void read_rating(RatedQueue *queue, QueueEntry *entry) {
    entry->is_being_read = true;
    runtime_add_store_job(queue->rooms->runtime, STORE_READ_RATING,
                          (StoreCallback){on_rating_read, queue})
        ->rating = (RatingLookup){entry->account, entry->is_bot};
}

static void on_rating_read(void *context, StoreJob *job) {
    RatedQueue *queue = context;
    QueueEntry *entry = find_entry(queue, job->rating.player);
    entry->is_being_read = false;
    if (entry->state != ENTRY_LOADING)
        return;
    if (entry->is_bot != job->rating.is_bot) {
        read_rating(queue, entry);
        return;
    }
    const Player *player = player_of(queue, entry);
    if (job->refusal || !player) {
        take_out(queue, entry, job->refusal, job->problem.text);
        return;
    }
    entry->state = ENTRY_WAITING;
    entry->rating = job->rating.rating;
    Message news = describe_wait(entry, count_waiting(queue, entry->is_bot), player->runtime->now);
    peer_send(player->peer, &news);
}

Refusal queue_check_entry(const RatedQueue *queue, const Player *player) {
    Refusal refusal = runtime_check_store(player->runtime);
    if (refusal.code)
        return refusal;
    if (!player->account)
        return (Refusal){ERROR_GUEST, "a guest has no rating: play under a name of your own"};
    if (!may_wait_there(player->seat))
        return (Refusal){ERROR_IN_ROOM, "leave your room first"};
    if (queue->count >= MOST_ENTRIES && !find_entry(queue, player->account))
        return (Refusal){ERROR_QUEUE_FULL, "the rated queue is full, at 4096: try again soon"};
    return NO_REFUSAL;
}

void handle_queue(RatedQueue *queue, Peer *peer, const Message *message) {
    (void)message;
    const Player *player = peer->player;
    Runtime *runtime = peer->runtime;
    if (!peer_passes(peer, queue_check_entry(queue, player)))
        return;
    QueueEntry *entry = find_entry(queue, player->account);
    if (!entry) {
        queue->entries =
            mem_grow(queue->entries, queue->count, &queue->capacity, sizeof(QueueEntry));
        entry = &queue->entries[queue->count++];
        *entry = (QueueEntry){player->account, .state = ENTRY_OUT};
    }
    if (player_of(queue, entry) != player)
        take_out(queue, entry, ERROR_REPLACED, "you entered the queue on another connection");
    entry->told_waiting = 0;
    if (entry->state != ENTRY_OUT)
        return;
    entry->session = player->session;
    entry->is_bot = player->is_bot;
    entry->state = ENTRY_LOADING;
    entry->since = runtime->now;
    if (!entry->is_being_read)
        read_rating(queue, entry);
    if (!deadline_is_set(&queue->next_check)) {
        queue->next_check = (Deadline){.expire = check, .owner = queue};
        runtime_set_deadline(runtime, &queue->next_check, CHECK_EVERY_MS);
    }
}

bool queue_has(const RatedQueue *queue, const Player *player) {
    const QueueEntry *entry = find_entry(queue, player->account);
    return entry && entry->state != ENTRY_OUT && player_of(queue, entry) == player;
}

void queue_remove(RatedQueue *queue, const Player *player, Refusal why) {
    if (queue_has(queue, player))
        take_out(queue, find_entry(queue, player->account), why.code, why.message);
}

void handle_unqueue(RatedQueue *queue, Peer *peer, const Message *message) {
    (void)message;
    queue_remove(queue, peer->player, (Refusal){ERROR_LEFT, "you left the rated queue"});
}

Player *queue_next_waiting(const RatedQueue *queue, Millis at_least, size_t *cursor) {
    Millis now = queue->rooms->runtime->now;
    while (*cursor < queue->count) {
        const QueueEntry *entry = &queue->entries[(*cursor)++];
        if (entry->state == ENTRY_WAITING && entry->since + at_least <= now &&
            entry->penalty_until <= now && player_of(queue, entry))
            return player_of(queue, entry);
    }
    return NULL;
}

void queue_free(RatedQueue *queue) {
    runtime_cancel_deadline(queue->rooms->runtime, &queue->next_check);
    free(queue->entries);
}
