#include "server/core/room/match.h"

#include <stdio.h>

#include "server/core/room/round.h"

/* The scoreboard changes as players come and go, but a game's results must not. */
static const MatchScores *copy_scores(const Room *room, Pool *pool) {
    ScoreRow *rows = POOL_ARRAY(pool, room->scores.count, ScoreRow);
    MatchScores scores = {room->match.over, rows, scoreboard_rank(&room->scores, rows)};
    for (ScoreRow *row = rows; row < rows + scores.rows_count; row++) {
        row->badge.name = pool_text(pool, row->badge.name);
        row->badge.letter = pool_text(pool, row->badge.letter);
    }
    return pool_copy(pool, &scores, sizeof scores);
}

void match_score_game(Room *room) {
    Round *round = room->round;
    const Game *game = &round->game;
    uint32_t first_to = settings_first_to(&room->settings);
    uint32_t scorers = game->racer_count - (room_has_stand_ins(room) ? room->rival_count : 0);
    for (uint32_t i = 0; i < scorers; i++) {
        Badge badge = participant_badge(&round->participants[i]);
        uint32_t wins = scoreboard_add(&room->scores, &badge, game_points(game, i),
                                       first_to && game_place(game, i) == 1);
        room->match.over |= first_to && wins >= first_to;
    }
    round->match = first_to ? copy_scores(room, &round->pool) : NULL;
    /* A race that nobody finished stops the series, or an abandoned room would race for ever. */
    room->match.continues =
        first_to && !room->match.over && game_has_finisher(game) && !game->cancelled;
}

static void list_names(const char *const *names, size_t count, Buffer *text) {
    enum { MOST_NAMED = 2 };
    if (count > MOST_NAMED)
        buffer_printf(text, "%zu racers", count);
    for (size_t i = 0; count <= MOST_NAMED && i < count; i++)
        buffer_add_listed(text, names[i], i, count, "and");
}

static const char *name_in_note(const Participant *participant, Pool *pool) {
    char name[NAME_SIZE + 16];
    snprintf(name, sizeof name, "%s%s", participant->name, participant->is_ghost ? "'s ghost" : "");
    return pool_text(pool, name);
}

void match_describe_winners(const Room *room, Buffer *text) {
    const Round *round = room->round;
    const char *names[MAX_RACERS];
    size_t count = 0;
    Pool pool = {0};
    if (room->match.over) {
        for (; count < round->match->rows_count && round->match->rows[count].place == 1; count++)
            names[count] = round->match->rows[count].badge.name;
    } else if (settings_have_rivals(&room->settings) && round->game.racer_count > 1) {
        for (uint32_t i = 0; i < round->game.racer_count; i++)
            if (game_place(&round->game, i) == 1)
                names[count++] = name_in_note(&round->participants[i], &pool);
    }
    list_names(names, count, text);
    if (count > 0)
        buffer_printf(text, " %s the %s.", count > 1 ? "tied for" : "won",
                      room->match.over ? "match" : "race");
    pool_free(&pool);
}

/* A racer who is left alone must not collect the remaining wins. */
bool match_has_racers(const Room *room) {
    return room_count_racers_here(room) + room->rival_count >=
           min_u32((uint32_t)room->scores.count, 2);
}

void match_reset(Room *room) {
    scoreboard_clear(&room->scores);
    room->match = (MatchState){0};
}
