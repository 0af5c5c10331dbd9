/* A replay's file never changes. What moderators have done since goes beside it, as notes. */
#include <stdlib.h>

#include "base/name.h"
#include "server/store/moderation/moderation.h"

static RacerNote note_on(Sql *sql, const Replay *replay, uint32_t racer, Pool *pool) {
    RacerNote note = {racer};
    const char *saved_as = replay->players[racer].name;
    char *key = name_key(saved_as);
    Rows rows = sql_query(sql,
                          "SELECT players.name FROM former_names JOIN players ON id = player"
                          " WHERE former_names.name_key = ? AND players.name != ?",
                          "ss", key, saved_as);
    while (sql_next(sql, rows))
        note.name = row_text(rows, 0, pool);
    free(key);

    rows = sql_query(
        sql,
        "SELECT CASE WHEN struck != 0 THEN coalesce(why_struck, 'no reason was given') END,"
        " CASE WHEN struck = 0 THEN flags END FROM games JOIN runs ON game = id"
        " WHERE run = ? AND racer = ?",
        "su", replay->run, racer);
    while (sql_next(sql, rows)) {
        note.struck = row_text(rows, 0, pool);
        note.why_flagged = flags_in_words(row_u32(rows, 1), pool);
    }
    return note;
}

void notes_add(Sql *sql, ReplayPiece *piece, Pool *pool) {
    Replay replay;
    Problem unused;
    if (!replay_decode_start(piece->bytes, piece->bytes_count, &replay, &unused))
        return;
    RacerNote *notes = POOL_ARRAY(pool, replay.players_count, RacerNote);
    for (uint32_t i = 0; i < replay.players_count; i++) {
        RacerNote note = note_on(sql, &replay, i, pool);
        if (note.name || note.struck || note.why_flagged)
            notes[piece->notes_count++] = note;
    }
    piece->notes = notes;
    replay_free(&replay);
}
