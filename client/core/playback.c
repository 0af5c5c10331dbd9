#include "client/core/playback.h"

#include <string.h>

#include "base/memory.h"
#include "maze/solve.h"
#include "protocol/codec.h"

ReplayWatcher playback_watcher(Playback *playback) {
    return (ReplayWatcher){tracks_see, &playback->tracks};
}

static uint32_t first_to_follow(const Playback *playback, const char *name) {
    const Replay *replay = &playback->replay;
    uint32_t winner = 0;
    if (playback->game.mode->has_roles)
        return EXPLORER;
    for (uint32_t i = replay->players_count; i-- > 0;) {
        if (name && strcmp(replay->players[i].name, name) == 0)
            return i;
        winner = replay->players[i].place.value == 1 ? i : winner;
    }
    return winner;
}

void playback_begin(Playback *playback, const char *name) {
    const Game *game = &playback->game;
    for (uint32_t i = 0; i < game->racer_count; i++) {
        const ReplayPlayer *player = &playback->replay.players[i];
        playback->badges[i] =
            (Badge){i,           player->name,  player->letter,  player->colour.value,
                    player->bot, player->ghost, player->over_ssh};
    }
    playback->race = (Race){
        .active = true,
        .rules = game->rules,
        .maze = game->maze,
        .to_exit = maze_distances(&game->maze, game->maze.exit),
        .go = {MSG_GO, .go = {.racers = playback->badges}},
        .racer_count = game->racer_count,
        .you = first_to_follow(playback, name),
        .predicted = {.status = RACER_LEFT}, /* Nobody steers in a replay. */
        .trail = mem_array(maze_cells(&game->maze), 1),
    };
    playback->coop = (CoopGame){
        .active = game->mode->has_roles,
        .start = {MSG_QUEST,
                  .quest = {.racers = playback->badges, .level = some(game->quest.level)}},
        .maze = game->maze,
        .quest = game->quest,
    };
    playback_seek(playback, 0, playback->race.you);
}

void playback_free(Playback *playback) {
    tracks_free(&playback->tracks);
    free(playback->race.to_exit);
    free(playback->race.trail);
    game_free(&playback->game);
    replay_free(&playback->replay);
    message_free(&playback->first_piece);
    *playback = (Playback){0};
}

/* Counts the poses reached by this time. There is always at least one. */
static size_t poses_until(const Track *track, uint32_t clock_ms) {
    size_t reached = 1;
    for (size_t jump = track->count; jump > 0; jump /= 2)
        while (reached + jump <= track->count && track->poses[reached + jump - 1].at_ms <= clock_ms)
            reached += jump;
    return reached;
}

static void trace(Playback *playback, uint32_t followed, size_t reached) {
    Race *race = &playback->race;
    const Pose *poses = playback->tracks.of[followed].poses;
    if (followed != race->you || reached < playback->traced) {
        memset(race->trail, 0, maze_cells(&race->maze));
        playback->traced = 0;
    }
    race->you = followed;
    for (size_t i = playback->traced; i < reached; i++)
        if (poses[i].way != NOWHERE)
            maze_trace_step(&race->maze, race->trail, poses[i - 1].cell, (Direction)poses[i].way);
    playback->traced = reached;
}

uint32_t playback_seek(Playback *playback, uint32_t clock_ms, uint32_t followed) {
    Race *race = &playback->race;
    uint32_t next_ms = playback->tracks.length_ms;
    for (uint32_t i = 0; i < race->racer_count; i++) {
        const Track *track = &playback->tracks.of[i];
        const ReplayPlayer *player = &playback->replay.players[i];
        size_t reached = poses_until(track, clock_ms);
        race->cells[i] = track->poses[reached - 1].cell;
        race->standings[i] = clock_ms < track->ended_ms.value
                                 ? (Standing){RACER_RACING}
                                 : (Standing){player->status, player->place, player->time_ms, true};
        if (reached < track->count)
            next_ms = min_u32(next_ms, track->poses[reached].at_ms);
    }
    size_t reached = poses_until(&playback->tracks.of[followed], clock_ms);
    trace(playback, followed, reached);

    const Pose *pose = &playback->tracks.of[followed].poses[reached - 1];
    CoopGame *coop = &playback->coop;
    coop->over = race->over = clock_ms >= playback->tracks.length_ms;
    coop->explorer = pose->cell;
    coop->open = (Colour)pose->open;
    coop->turns = pose->steps;
    coop->penalty_ms = pose->penalty_ms;
    coop->strikes = pose->strikes;
    coop->cleared = pose->cleared;
    return next_ms;
}
