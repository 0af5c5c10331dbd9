/* Co-op on the wire: the explorer gets scenes, the navigator the chart, and both the journey. */
#include "base/memory.h"
#include "render/prose.h"
#include "server/core/fanout.h"
#include "server/core/peer.h"
#include "server/core/presenter.h"
#include "server/core/round.h"

static const Game *game_of(const Seat *seat) {
    return &seat->room->round->game;
}

static bool sees_map(const Seat *seat) {
    return seat->view.sight == SIGHT_ALL;
}

static bool sees_scenes(const Seat *seat) {
    return seat->view.racer == EXPLORER || (seat->view.racer == NO_RACER && sees_map(seat));
}

static void send_chart(const Seat *seat) {
    const Game *game = game_of(seat);
    const Quest *quest = &game->quest;
    FeatureInfo *features = mem_array(quest->feature_count, sizeof *features);
    for (size_t i = 0; i < quest->feature_count; i++) {
        const Feature *feature = &quest->features[i];
        features[i] = (FeatureInfo){
            .kind = feature->kind,
            .name = feature_name(feature),
            .cell = feature->cell,
            .direction = {feature->side != NOWHERE, feature->side},
            .beat = {feature->kind == FEATURE_MONSTER, feature->beat},
        };
    }
    Chart chart = {
        .width = game->maze.width,
        .height = game->maze.height,
        .start = game->maze.start,
        .exit = game->maze.exit,
        .walls = game->maze.walls,
        .walls_count = maze_cells(&game->maze),
        .features = features,
        .features_count = (uint32_t)quest->feature_count,
        .trail = game_is_over(game) ? game->journey.trail : NULL,
        .trail_count = maze_cells(&game->maze),
    };
    peer_send(seat->player->peer, &(Message){MSG_CHART, .chart = chart});
    free(features);
}

/* Only `after_chart`, at the end, may it tell what was hidden from this member. */
static void send_journey(const Seat *seat, bool after_chart) {
    const Game *game = game_of(seat);
    const Journey *journey = &game->journey;
    uint32_t elapsed = round_elapsed(seat->room);
    bool shown =
        sees_map(seat) && (seat->view.racer == NO_RACER || coop_shows_explorer(game, elapsed));
    JourneyInfo info = {
        .elapsed_ms = elapsed,
        .paused = game->paused,
        .penalty_ms = coop_penalty_ms(game),
        .turns = game->racers[EXPLORER].steps,
        .flares = FLARES - journey->flares_used,
        .open = sees_map(seat) || after_chart ? COLOUR_NAMES[journey->place.open] : NULL,
        .explorer = {shown || after_chart, journey->place.cell},
    };
    peer_send(seat->player->peer, &(Message){MSG_JOURNEY, .journey = info});
}

/* `turn` is NULL for an event that the explorer did not cause. */
static void send_scene(const Seat *seat, const char *event, const char *sentence,
                       const Turn *turn) {
    const Game *game = game_of(seat);
    const Place *place = &game->journey.place;
    Teller teller = teller_for(&game->quest, &game->maze, place->cell);
    Buffer news = {0}, text = {0}, now = {0};
    buffer_add_text(&news, sentence);
    if (turn)
        prose_turn(&teller, *turn, &news);
    prose_room(&teller, &text);
    prose_now(&teller, place, &now);

    uint8_t landmark = game->quest.sites[place->cell].landmark;
    BarrierInfo barriers[4];
    Scene scene = {
        .seq = seat->seq,
        .event = event,
        .news = buffer_text(&news),
        .text = buffer_text(&text),
        .now = buffer_text(&now),
        .landmark = landmark ? LANDMARK_NAMES[landmark - 1] : NULL,
        .exits = maze_exits(&game->maze, place->cell),
        .barriers = barriers,
        .keys = place->keys,
    };
    for (Sides exits = scene.exits; exits; exits &= exits - 1) {
        Colour colour = quest_barrier(&game->quest, place->cell, sides_first(exits));
        if (colour != NO_BARRIER)
            barriers[scene.barriers_count++] =
                (BarrierInfo){sides_first(exits), colour, place_opens(place, colour)};
    }
    peer_send(seat->player->peer, &(Message){MSG_SCENE, .scene = scene});
    buffer_free(&news);
    buffer_free(&text);
    buffer_free(&now);
}

static void send_start(Seat *seat) {
    const Round *round = seat->room->round;
    Badge badges[ROLE_COUNT];
    for (CoopRole role = 0; role < ROLE_COUNT; role++)
        badges[role] = entrant_badge(&round->entrants[role]);
    QuestStart start = {
        .round = seat->room->round_number,
        .rules = round->game.rules,
        .racers = badges,
        .racers_count = ROLE_COUNT,
        .you = {seat->view.racer != NO_RACER, seat->view.racer},
        .seq = seat->seq,
        .stamp = round->game.racers[EXPLORER].stamp,
    };
    peer_send(seat->player->peer, &(Message){MSG_QUEST, .quest = start});
    if (game_is_over(&round->game))
        return;
    if (sees_map(seat))
        send_chart(seat);
    send_journey(seat, false);
    if (sees_scenes(seat))
        send_scene(seat, "look", "", NULL);
}

/* Comes again when a flare has burnt out. */
static void send_journeys(void *owner) {
    Room *room = owner;
    const Game *game = &room->round->game;
    for (size_t i = 0; i < room->seat_count; i++)
        send_journey(room->seats[i], false);
    if (!game->paused && game->journey.lit_until_ms > round_elapsed(room))
        server_set_deadline(room->server, &room->round->update,
                            game->journey.lit_until_ms - round_elapsed(room));
}

static void tell_scene(Room *room, const char *event, const char *sentence, const Turn *turn) {
    for (size_t i = 0; i < room->seat_count; i++)
        if (sees_scenes(room->seats[i]))
            send_scene(room->seats[i], event, sentence, turn);
}

/* Every step of the explorer's is answered by a scene, so that the story has no gaps. */
static void tell_outcome(Seat *seat, InputKind kind, Verdict verdict) {
    const Turn *turn = &game_of(seat)->journey.last_turn;
    bool blocked = verdict == STEP_INTO_WALL || verdict == STEP_LOCKED || verdict == STEP_GATE_SHUT;
    if (verdict == STEP_ACCEPTED)
        send_journeys(seat->room);

    if (kind == INPUT_STEP && verdict == STEP_ACCEPTED)
        tell_scene(seat->room, TURN_NAMES[turn->kind], "", turn);
    else if (kind == INPUT_STEP && blocked)
        send_scene(seat, TURN_NAMES[turn->kind], "", turn);
    else if (kind == INPUT_STEP && seat->view.racer == EXPLORER)
        send_scene(seat, "refused", "", NULL);
    else if (kind == INPUT_LEVER && verdict == STEP_ACCEPTED && game_of(seat)->journey.lever_moved)
        tell_scene(seat->room, "lever", "Chains rattle in the walls: the lever has moved.", NULL);
    else if (kind == INPUT_FLARE && verdict == STEP_ACCEPTED)
        tell_scene(seat->room, "flare", "A flare bursts overhead, and your partner sees you.",
                   NULL);
}

static void send_end(Seat *seat) {
    send_chart(seat);
    send_journey(seat, true);
}

const Presenter COOP_PRESENTER = {
    .start = send_start,
    .input_judged = tell_outcome,
    .update = send_journeys,
    .end = send_end,
};
