#include "server/core/room/scoreboard.h"

#include <string.h>

#include "base/memory.h"
#include "server/core/session/names.h"

/* This leaves room for as many players who have left as can race at once. */
enum { MOST_ENTRIES = 2 * MAX_RACERS };

static ScoreEntry *find_player(const Scoreboard *board, uint32_t player) {
    for (size_t i = 0; i < board->count; i++)
        if (board->entries[i].player == player)
            return &board->entries[i];
    return NULL;
}

/* A name such as "Guest 2" goes to whoever comes next, so it finds nothing. */
static ScoreEntry *find_name(const Scoreboard *board, const char *name, bool is_seated) {
    if (board->count == 0 || names_is_anonymous(name))
        return NULL;
    ScoreEntry *found = NULL;
    char *wanted = name_key(name);
    for (size_t i = 0; !found && i < board->count; i++) {
        char *key =
            board->entries[i].is_seated == is_seated ? name_key(board->entries[i].name) : NULL;
        found = key && strcmp(key, wanted) == 0 ? &board->entries[i] : NULL;
        free(key);
    }
    free(wanted);
    return found;
}

ScoreEntry scoreboard_get(const Scoreboard *board, uint32_t player) {
    const ScoreEntry *entry = find_player(board, player);
    return entry ? *entry : (ScoreEntry){0};
}

void scoreboard_seat(Scoreboard *board, uint32_t player, const char *name) {
    ScoreEntry *entry = find_player(board, player);
    entry = entry ? entry : find_name(board, name, false);
    if (entry) {
        entry->player = player;
        entry->is_seated = true;
    }
}

void scoreboard_unseat(Scoreboard *board, uint32_t player) {
    ScoreEntry *entry = find_player(board, player);
    if (entry)
        entry->is_seated = false;
}

/* It spares those who are seated. So many of them can only be racers who now spectate. */
static void forget_one(Scoreboard *board) {
    size_t index = 0;
    while (index < board->count && board->entries[index].is_seated)
        index++;
    if (index == board->count)
        return;
    free(board->entries[index].name);
    memmove(board->entries + index, board->entries + index + 1,
            (--board->count - index) * sizeof(ScoreEntry));
}

void scoreboard_enter(Scoreboard *board, const Badge *badge) {
    ScoreEntry *entry = find_player(board, badge->player);
    if (!entry) {
        if (board->count >= MOST_ENTRIES)
            forget_one(board);
        board->entries =
            mem_grow(board->entries, board->count, &board->capacity, sizeof(ScoreEntry));
        entry = &board->entries[board->count++];
        *entry = (ScoreEntry){badge->player, mem_string(badge->name), .is_seated = true};
    }
    entry->letter[0] = badge->letter[0];
    entry->colour = badge->colour;
    entry->is_bot = badge->bot;
    entry->over_ssh = badge->over_ssh;
}

uint32_t scoreboard_add(Scoreboard *board, const Badge *badge, uint32_t points, bool has_won) {
    ScoreEntry *entry = find_player(board, badge->player);
    entry = entry ? entry : find_name(board, badge->name, true);
    entry = entry ? entry : find_name(board, badge->name, false);
    if (!entry)
        return 0;
    entry->score += points;
    return entry->wins += has_won;
}

static bool is_ahead(const ScoreRow *row, const ScoreRow *other) {
    return row->wins != other->wins ? row->wins > other->wins : row->score > other->score;
}

uint32_t scoreboard_rank(const Scoreboard *board, ScoreRow *rows) {
    uint32_t count = 0;
    for (size_t i = 0; i < board->count; i++) {
        const ScoreEntry *entry = &board->entries[i];
        ScoreRow row = {{entry->player, entry->name, entry->letter, entry->colour, entry->is_bot,
                         .over_ssh = entry->over_ssh},
                        .wins = entry->wins,
                        .score = entry->score};
        uint32_t at = count;
        for (; at > 0 && is_ahead(&row, &rows[at - 1]); at--)
            if (at < MAX_RACERS)
                rows[at] = rows[at - 1];
        if (at < MAX_RACERS)
            rows[at] = row;
        count = min_u32(count + 1, MAX_RACERS);
    }
    for (uint32_t i = 0; i < count; i++)
        rows[i].place = i > 0 && !is_ahead(&rows[i - 1], &rows[i]) ? rows[i - 1].place : i + 1;
    return count;
}

void scoreboard_clear(Scoreboard *board) {
    for (size_t i = 0; i < board->count; i++)
        free(board->entries[i].name);
    free(board->entries);
    *board = (Scoreboard){0};
}
