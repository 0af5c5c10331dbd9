#include "server/core/admin/marks.h"

#include "base/memory.h"
#include "server/core/names.h"

typedef struct {
    Mark mark;
    Pool pool;
} HeldMark;

static void held_free(HeldMark *held) {
    pool_free(&held->pool);
    free(held);
}

static bool is_in_force(const Server *server, const HeldMark *held) {
    return held && (held->mark.until == 0 || held->mark.until > server_date(server));
}

bool marks_remove(Server *server, MarkKind kind, const char *subject) {
    HeldMark *held = hash_map_get(&server->marks[kind], subject);
    bool was_in_force = is_in_force(server, held);
    if (held) {
        hash_map_remove(&server->marks[kind], subject);
        held_free(held);
    }
    return was_in_force;
}

void marks_put(Server *server, const Mark *mark) {
    HeldMark *held = MEM_NEW(HeldMark);
    held->mark = mark_copy(mark, &held->pool);
    marks_remove(server, mark->kind, mark->subject);
    hash_map_add(&server->marks[mark->kind], held->mark.subject, held);
}

const Mark *marks_find(const Server *server, MarkKind kind, const char *subject) {
    const HeldMark *held = hash_map_get(&server->marks[kind], subject);
    return is_in_force(server, held) ? &held->mark : NULL;
}

const Mark *marks_next(const Server *server, MarkKind kind, size_t *cursor) {
    for (const HeldMark *held; (held = hash_map_next(&server->marks[kind], cursor));)
        if (is_in_force(server, held))
            return &held->mark;
    return NULL;
}

void marks_free(Server *server) {
    for (MarkKind kind = 0; kind < MARK_KINDS; kind++) {
        size_t cursor = 0;
        for (HeldMark *held; (held = hash_map_next(&server->marks[kind], &cursor));)
            held_free(held);
        hash_map_free(&server->marks[kind]);
    }
}

Problem mark_explain(const Mark *mark, const char *what) {
    Problem sentence;
    problem_set(&sentence, "%s", what);
    if (mark->until)
        problem_set(&sentence, "%s until %s UTC", sentence.text, date_minute(mark->until).text);
    if (mark->reason)
        problem_set(&sentence, "%s: %s", sentence.text, mark->reason);
    return sentence;
}

Authority authority_of(const Player *player) {
    const char *key = player->account ? player->name_use->key : NULL;
    if (player->has_admin_token || (key && marks_find(player->server, MARK_ADMIN, key)))
        return AUTHORITY_ADMIN;
    return key && marks_find(player->server, MARK_ORGANISER, key) ? AUTHORITY_ORGANISER
                                                                  : AUTHORITY_NONE;
}

const char *authority_name(Authority authority) {
    if (authority == AUTHORITY_NONE)
        return NULL;
    return MARK_NAMES[authority == AUTHORITY_ADMIN ? MARK_ADMIN : MARK_ORGANISER];
}
