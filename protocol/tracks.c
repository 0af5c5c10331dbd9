#include "protocol/tracks.h"

#include "base/memory.h"
#include "game/coop.h"
#include "game/journal.h"

static void add_pose(Tracks *tracks, const Game *game, uint32_t racer, uint32_t at_ms,
                     Direction way) {
    Track *track = &tracks->of[racer];
    /* A lever is timed by the server and a step by the player, so they can be out of order. */
    if (track->count > 0)
        at_ms = max_u32(at_ms, track->poses[track->count - 1].at_ms);
    track->poses = mem_grow(track->poses, track->count, &track->capacity, sizeof(Pose));
    track->poses[track->count++] = (Pose){
        .at_ms = at_ms,
        .cell = game->racers[racer].cell,
        .steps = game->racers[racer].steps,
        .penalty_ms = coop_penalty_ms(game),
        .cleared = game->journey.cleared,
        .strikes = (uint8_t)game->journey.strikes,
        .way = (uint8_t)way,
        .open = (uint8_t)game->journey.place.open,
        .is_wrong = tracks->trials.of[racer].was_wrong,
    };
}

void tracks_see(void *context, const Game *game, const Input *input) {
    Tracks *tracks = context;
    trials_see(&tracks->trials, game, input);
    if (!input) {
        for (uint32_t i = 0; i < game->racer_count; i++)
            add_pose(tracks, game, i, 0, NOWHERE);
        return;
    }
    uint32_t at_ms = input_moment(input);
    if (input->kind == INPUT_STEP)
        add_pose(tracks, game, input->racer, at_ms, (Direction)input->step.direction);
    else if (input->kind == INPUT_LEVER || input->kind == INPUT_ACT)
        add_pose(tracks, game, EXPLORER, at_ms, NOWHERE);
    /* A finish that reached the server late counts only from then. A pair's time has penalties. */
    if (input->kind == INPUT_STEP && !game->mode->has_roles)
        at_ms = max_u32(at_ms, game->racers[input->racer].time_ms);
    tracks->length_ms = max_u32(tracks->length_ms, at_ms);
    for (uint32_t i = 0; i < game->racer_count; i++)
        if (game->racers[i].status != RACER_RACING && !tracks->of[i].ended_ms.set)
            tracks->of[i].ended_ms = some(at_ms);
}

void tracks_free(Tracks *tracks) {
    for (uint32_t i = 0; i < MAX_RACERS; i++)
        free(tracks->of[i].poses);
    trials_free(&tracks->trials);
    *tracks = (Tracks){0};
}
