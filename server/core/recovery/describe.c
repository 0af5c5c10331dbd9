#include "server/core/recovery/describe.h"

#include "protocol/codec.h"
#include "server/core/events/event_room.h"
#include "server/core/records/saving.h"
#include "server/core/recovery/saved_room.h"
#include "server/core/room/broadcast.h"
#include "server/core/room/policy.h"

static SavedSeat describe_seat(const Seat *seat) {
    const Player *player = seat->player;
    const Room *room = seat->room;
    return (SavedSeat){
        .player = player->number,
        .name = player->name,
        .account = (uint32_t)player->account,
        .session = player->session.text,
        .ssh_visitor = player->ssh_visitor.text,
        .bot = player->is_bot,
        .edition = player->edition,
        .had_admin_token = only_if(player->has_admin_token || player->had_admin_token),
        .spectating = seat->spectating,
        .ready = seat->ready,
        .wants_rivals = seat->wants_rivals,
        .rating = seat->rating,
        .role = seat->role,
        .chose_role = seat->chose_role,
        .letter = seat->letter,
        .colour = seat->colour,
        .racer = {seat->view.racer != NO_RACER, seat->view.racer},
        .awaited_at_lead =
            player->peer ? some(room->round ? round_lead(room) : 0) : seat->clock.awaited_at_lead,
    };
}

/* Browsers that watch come back by the room's code. */
static void describe_members(const Room *room, SavedRoom *saved, Pool *pool) {
    SavedSeat *seats = POOL_ARRAY(pool, room->seat_count, SavedSeat);
    for (size_t i = 0; i < room->seat_count; i++)
        if (!player_is_web_spectator(room->seats[i]->player))
            seats[saved->seats_count++] = describe_seat(room->seats[i]);
    SavedRival *rivals = POOL_ARRAY(pool, room->rival_count, SavedRival);
    for (; saved->rivals_count < room->rival_count; saved->rivals_count++) {
        const Rival *rival = &room->rivals[saved->rivals_count];
        bool is_bot = !rival_is_ghost(rival);
        rivals[saved->rivals_count] = (SavedRival){rival->player,
                                                   rival->name,
                                                   rival->letter,
                                                   rival->colour,
                                                   is_bot ? rival->profile.strategy->name : NULL,
                                                   is_bot ? rival->profile.skill->name : NULL,
                                                   rival->for_one_race};
    }
    saved->kicks_count = min_u32(room->kick_count, KICKS_REMEMBERED);
    SavedKick *kicks = POOL_ARRAY(pool, saved->kicks_count, SavedKick);
    for (uint32_t i = 0; i < saved->kicks_count; i++)
        kicks[i] = (SavedKick){room->kicked[i].player, (uint32_t)room->kicked[i].account,
                               room->kicked[i].remote.address};
    saved->seats = seats;
    saved->rivals = rivals;
    saved->kicks = kicks;
}

static void describe_scores(const Room *room, SavedRoom *saved, Pool *pool) {
    SavedScore *scores = POOL_ARRAY(pool, room->scores.count, SavedScore);
    for (; saved->scores_count < room->scores.count; saved->scores_count++) {
        const ScoreEntry *entry = &room->scores.entries[saved->scores_count];
        scores[saved->scores_count] = (SavedScore){entry->player,    entry->name,   entry->letter,
                                                   entry->colour,    entry->is_bot, entry->over_ssh,
                                                   entry->is_seated, entry->score,  entry->wins};
    }
    SavedTrial *trials = POOL_ARRAY(pool, room->average.count, SavedTrial);
    for (uint32_t i = 0; i < room->average.count; i++)
        trials[i] = (SavedTrial){room->average.ids[i].text, room->average.runs[i].time_ms};
    saved->scores = scores;
    saved->trials = trials;
    saved->trials_count = room->average.count;
}

static SavedRound describe_round(const Room *room, const Buffer *results, Pool *pool) {
    const Round *round = room->round;
    const Game *game = &round->game;
    SavedParticipant *participants = POOL_ARRAY(pool, game->racer_count, SavedParticipant);
    for (uint32_t i = 0; i < game->racer_count; i++) {
        const Participant *one = &round->participants[i];
        participants[i] =
            (SavedParticipant){one->player, (uint32_t)one->account, one->score_before};
    }
    return (SavedRound){
        .header = saving_describe_replay(round, pool),
        .participants = participants,
        .participants_count = game->racer_count,
        .rival_count = round->rivals.rival_count,
        .elapsed_ms = round_elapsed(room),
        .clock_runs = round_clock_runs(round),
        .lead_ms = round_lead(room),
        .board =
            round->has_leaderboard ? pool_text(pool, leaderboard_key(&round->board).text) : NULL,
        .why_unranked = round->why_unranked,
        .why_unrated = round->why_unrated,
        .secret_until = round->secret_until,
        .seed_chosen = round->seed_chosen,
        .window_is_open = round->window_is_open,
        .hides_route = round->hides_route,
        .is_void = round->is_void,
        .stays_secret = game->stays_secret,
        .open_fog = game->open_fog,
        .shared_fog = game->shared_fog,
        .show_explorer = game->show_explorer,
        .results = results->bytes,
        .results_count = (uint32_t)results->length,
    };
}

void describe_room_state(const Room *room, Buffer *out) {
    Pool pool = {0};
    Buffer results = {0};
    const EventRoom *event_room = event_room_of(room);
    Token password_hash = room_is_locked(room) ? room_password_hash(room) : (Token){""};
    SavedRoom saved = {
        .kind = room->opened_with->name,
        .phase = room->starts_on_return ? PHASE_PREPARING : room->phase,
        .settings = settings_describe(&room->settings),
        .seed = room->settings.maze.spec.seed,
        .password_hash = password_hash.text[0] ? password_hash.text : NULL,
        .round_number = room->round_number,
        .host = room->host ? room->host->player->number : 0,
        .is_finished = room->is_finished,
        .match_race =
            room->match.race + (room->starts_on_return && settings_first_to(&room->settings)),
        .match_over = room->match.over,
        .match_continues = room->match.continues,
        .ghost_maze = room->ghost_maze.text,
        .event = event_room ? event_room->live->id.text : NULL,
        .stage = event_room ? event_room->stage : 0,
    };
    saved.settings.maze =
        room->settings.daily ? (MazeOptions){0} : maze_recipe_request(&room->settings.maze);
    describe_members(room, &saved, &pool);
    describe_scores(room, &saved, &pool);
    if (room->round && room->phase == PHASE_RESULTS)
        broadcast_encode_results(room, &results);
    SavedRound round = room->round ? describe_round(room, &results, &pool) : (SavedRound){0};
    saved.round = room->round ? &round : NULL;
    schema_encode(&SAVED_ROOM_SCHEMA, &saved, out);
    buffer_free(&results);
    pool_free(&pool);
}

void describe_next_piece(Room *room, Buffer *out) {
    Round *round = room->round;
    const Buffer *journal = &round->journal.bytes;
    SavedClock clocks[MAX_RACERS];
    SavedPiece piece = {.at = (uint32_t)round->journal_saved,
                        .journal = journal->bytes ? journal->bytes + round->journal_saved : NULL,
                        .journal_count = (uint32_t)(journal->length - round->journal_saved),
                        .clocks = clocks};
    for (size_t i = 0; i < room->seat_count; i++) {
        const Seat *seat = room->seats[i];
        const SeatClock *clock = &seat->clock;
        if (seat->view.racer != NO_RACER)
            clocks[piece.clocks_count++] =
                (SavedClock){seat->view.racer, seat->seq,        clock->refunded_ms,
                             clock->owed_ms,   clock->owed_from, clock->owed_until};
    }
    Pool pool = {0};
    uint32_t count = round->has_pieces ? 0 : (uint32_t)round->rivals.step_count;
    SavedRivalStep *steps = count ? POOL_ARRAY(&pool, count, SavedRivalStep) : NULL;
    for (uint32_t i = 0; i < count; i++) {
        const RivalStep *step = &round->rivals.steps[i];
        steps[i] = (SavedRivalStep){step->rival, step->direction, step->stamp};
    }
    piece.rival_steps = steps;
    piece.rival_steps_count = count;
    schema_encode(&SAVED_PIECE_SCHEMA, &piece, out);
    pool_free(&pool);
    round->journal_saved = journal->length;
    round->has_pieces = true;
}
