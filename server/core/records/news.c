#include "server/core/records/news.h"

#include "base/duration.h"

static void tell(const Runtime *runtime, const SavedGame *game, uint32_t racer, bool is_average) {
    const ReplayPlayer *players = game->replay.players;
    BoardOptions board = leaderboard_describe(&game->board);
    board.average = only_if(is_average);
    Buffer text = {0};
    buffer_printf(&text, "New record by %s",
                  renames_current(&runtime->renames, players[racer].name));
    if (game->board.mode->has_roles)
        buffer_printf(&text, " and %s",
                      renames_current(&runtime->renames, players[1 - racer].name));
    buffer_printf(
        &text, ": %s\n%s (%s)",
        duration_exact(is_average ? game->average->time_ms : players[racer].time_ms.value).text,
        board_title(&board).text, board_rules(&board).text);
    /* A secret maze's replay cannot be watched yet. */
    runtime_tell_news(runtime, &text, game->secret_until ? "#/boards" : "#/run/",
                      game->secret_until ? "" : game->replay.run);
}

/* The fastest racer is entered first, so only one racer or one pair can have a record. */
void news_tell_records(const Runtime *runtime, const SavedGame *game) {
    for (uint32_t racer = 0; racer < game->replay.players_count; racer++) {
        if (game->racers[racer].is_record) {
            tell(runtime, game, racer, false);
            break;
        }
    }
    if (game->average && game->average->racer.is_record)
        tell(runtime, game, 0, true);
}
