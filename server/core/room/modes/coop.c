#include "server/core/room/modes/coop.h"

#include "base/text.h"
#include "game/ruins/play.h"
#include "protocol/chart.h"
#include "render/narration.h"
#include "render/prose.h"
#include "render/ruins_prose.h"
#include "server/core/room/phases.h"
#include "server/core/room/round.h"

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
    Pool pool = {0};
    const Game *game = game_of(seat);
    bool is_old = game->quest.level && seat->view.racer == NAVIGATOR && !game_is_over(game);
    seat_send(seat,
              &(Message){MSG_CHART, .chart = (is_old ? chart_of_old_map : chart_of)(game, &pool)});
    pool_free(&pool);
}

/* At the end of the game it also tells what was hidden from this member. */
static void send_journey(const Seat *seat, bool is_end) {
    const Game *game = game_of(seat);
    const Journey *journey = &game->journey;
    uint32_t elapsed = round_elapsed(seat->room);
    bool shown =
        sees_map(seat) && (seat->view.racer == NO_RACER || coop_shows_explorer(game, elapsed));
    bool is_ruins = game->quest.level > 0;
    JourneyInfo info = {
        .elapsed_ms = is_end ? elapsed : round_elapsed_for(seat),
        .paused = game->paused,
        .penalty_ms = coop_penalty_ms(game),
        .turns = game->racers[EXPLORER].steps,
        .flares = is_ruins ? 0 : FLARES - journey->flares_used,
        .open = !is_ruins && (sees_map(seat) || is_end) ? COLOUR_NAMES[journey->place.open] : NULL,
        .strikes = {is_ruins, journey->strikes},
        .cleared = {is_ruins && (is_end || (shown && seat->view.racer == NO_RACER)),
                    journey->cleared},
        .explorer = {shown || is_end, journey->place.cell},
    };
    seat_send(seat, &(Message){MSG_JOURNEY, .journey = info});
}

static RuinsScene describe_ruins(const Game *game, const Senses *senses, Buffer *report) {
    ruins_prose_report(senses, report);
    return (RuinsScene){senses->rubble,
                        senses->holes,
                        senses->seal,
                        senses->snores,
                        senses->seal ? RUNE_NAMES[senses->rune] : NULL,
                        senses->copies,
                        ruins_has_pick(game),
                        ruins_has_bone(game),
                        buffer_text(report)};
}

static void send_scene(const Seat *seat, Cue cue) {
    const Game *game = game_of(seat);
    const Place *place = &game->journey.place;
    Narration words = narrate(game, cue);
    uint8_t landmark = game->quest.sites[place->cell].landmark;
    Senses senses = ruins_sense(&game->quest, &game->maze, place->cell);
    Buffer report = {0};
    RuinsScene ruins = describe_ruins(game, &senses, &report);
    BarrierInfo barriers[4];
    Scene scene = {
        .seq = seat->seq,
        .event = words.event,
        .news = buffer_text(&words.news),
        .text = buffer_text(&words.text),
        .now = buffer_text(&words.now),
        .landmark = landmark ? LANDMARK_NAMES[landmark - 1] : NULL,
        .exits = senses.exits.value,
        .barriers = barriers,
        .keys = place->keys,
        .ruins = game->quest.level ? &ruins : NULL,
    };
    Whereabouts here = {scene.landmark, scene.exits, scene.keys};
    for (Sides exits = scene.exits; exits; exits &= exits - 1) {
        Colour colour = quest_barrier(&game->quest, place->cell, sides_first(exits));
        if (colour == NO_BARRIER)
            continue;
        bool is_passable = place_opens(place, colour);
        barriers[scene.barriers_count++] = (BarrierInfo){sides_first(exits), colour, is_passable};
        if (!is_passable)
            here.barred[here.barred_count++] = (struct Barred){sides_first(exits), colour};
    }
    Buffer location = {0};
    prose_report(&here, &location);
    scene.report = !scene.ruins && seat->player->edition >= 1 ? buffer_text(&location) : NULL;
    seat_send(seat, &(Message){MSG_SCENE, .scene = scene});
    narration_free(&words);
    buffer_free(&report);
    buffer_free(&location);
}

static void send_start(Seat *seat) {
    const Round *round = seat->room->round;
    Badge badges[ROLE_COUNT];
    for (CoopRole role = 0; role < ROLE_COUNT; role++)
        badges[role] = participant_badge(&round->participants[role]);
    QuestStart start = {
        .round = seat->room->round_number,
        .rules = round->game.rules,
        .racers = badges,
        .racers_count = ROLE_COUNT,
        .you = {seat->view.racer != NO_RACER, seat->view.racer},
        .seq = seat->seq,
        .stamp = round->game.racers[EXPLORER].stamp + seat->clock.refunded_ms,
        .level = {round->game.quest.level > 0, round->game.quest.level},
    };
    seat_send(seat, &(Message){MSG_QUEST, .quest = start});
    if (game_is_over(&round->game))
        return;
    if (sees_map(seat))
        send_chart(seat);
    send_journey(seat, false);
    if (sees_scenes(seat))
        send_scene(seat, CUE_LOOK);
}

/* Runs again when a flare has burnt out. */
static void send_journeys(void *owner) {
    Room *room = owner;
    const Game *game = &room->round->game;
    for (size_t i = 0; i < room->seat_count; i++)
        send_journey(room->seats[i], false);
    if (!game->paused && game->journey.lit_until_ms > round_elapsed(room))
        runtime_set_deadline(room->runtime, &room->round->update,
                             game->journey.lit_until_ms - round_elapsed(room));
}

/* Someone who came while the game was being saved has no map yet to show the explorer on. */
static void update(void *room) {
    if (!game_is_over(&((Room *)room)->round->game))
        send_journeys(room);
}

static void tell_scene(Room *room, Cue cue) {
    for (size_t i = 0; i < room->seat_count; i++)
        if (sees_scenes(room->seats[i]))
            send_scene(room->seats[i], cue);
}

/* Every step of the explorer's is answered by a scene, so that the story has no gaps. */
static void tell_outcome(Seat *seat, InputKind kind, Verdict verdict) {
    bool blocked = verdict == STEP_INTO_WALL || verdict == STEP_LOCKED || verdict == STEP_GATE_SHUT;
    if (verdict == STEP_ACCEPTED)
        send_journeys(seat->room);

    if ((kind == INPUT_STEP || kind == INPUT_ACT) && verdict == STEP_ACCEPTED)
        tell_scene(seat->room, CUE_LAST_TURN);
    else if (kind == INPUT_STEP && blocked)
        send_scene(seat, CUE_LAST_TURN);
    else if (kind == INPUT_STEP && seat->view.racer == EXPLORER)
        send_scene(seat, CUE_REFUSED);
    else if (kind == INPUT_LEVER && verdict == STEP_ACCEPTED && game_of(seat)->journey.lever_moved)
        tell_scene(seat->room, CUE_LEVER);
    else if (kind == INPUT_FLARE && verdict == STEP_ACCEPTED)
        tell_scene(seat->room, CUE_FLARE);
}

static void send_end(Seat *seat) {
    send_chart(seat);
    send_journey(seat, true);
}

static void take_input(Peer *peer, Input input) {
    Seat *seat = peer->player->seat;
    Verdict verdict = seat->view.racer == NO_RACER ? STEP_NOT_RACING : round_input(seat, input);
    if (peer_passes(peer, VERDICT_REFUSALS[verdict]) && game_is_over(game_of(seat)))
        phases_racer_stopped(seat->room);
}

void handle_lever(Peer *peer, const Message *message) {
    Input input = {INPUT_LEVER};
    Problem problem;
    if (gate_colour_named(message->lever.open, &input.open, &problem))
        take_input(peer, input);
    else
        peer_refuse(peer, ERROR_BAD_MESSAGE, problem.text);
}

void handle_flare(Peer *peer, const Message *message) {
    (void)message;
    take_input(peer, (Input){INPUT_FLARE});
}

static bool read_action(const Act *act, uint32_t *action, Problem *problem) {
    static const struct {
        const char *verb;
        RuinsAction action;
    } VERBS[] = {{"press", ACT_PRESS}, {"dig", ACT_DIG}, {"lure", ACT_LURE}};
    int verb = TEXT_CHOOSE("verb", act->verb, VERBS, problem), number = -1;
    if (verb < 0)
        return false;
    if (VERBS[verb].action == ACT_PRESS)
        number = TEXT_CHOOSE("stone", act->stone ? act->stone : "", COLOUR_NAMES, problem);
    else if (direction_is_valid(act->direction))
        number = direction_index((Direction)act->direction);
    else
        problem_set(problem, "%s needs a direction: 1, 2, 4 or 8", act->verb);
    *action = VERBS[verb].action + (uint32_t)number;
    return number >= 0;
}

void handle_act(Peer *peer, const Message *message) {
    Input input = {INPUT_ACT};
    Problem problem;
    if (read_action(&message->act, &input.action, &problem))
        take_input(peer, input);
    else
        peer_refuse(peer, ERROR_BAD_MESSAGE, problem.text);
}

const Presenter COOP_PRESENTER = {
    .start = send_start,
    .input_judged = tell_outcome,
    .update = update,
    .end = send_end,
};
