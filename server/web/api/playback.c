/* A replay, checked and laid out for drawing. The long lists go straight to text, since a tree of
 * them would take ten times the memory. */
#include "base/memory.h"
#include "maze/solve.h"
#include "protocol/chart.h"
#include "protocol/json/json.h"
#include "protocol/tracks.h"
#include "render/narration.h"
#include "render/render.h"
#include "server/web/api/call.h"
#include "server/web/api/runs.h"

enum { MOST_STEPS = 500000, MOST_STORY_ENTRIES = 20000 };

typedef struct {
    Tracks tracks;
    Buffer story; /* JSON objects, separated by commas */
    uint32_t entries;
} Playback;

static void add_entry(Playback *playback, const Game *game, Cue cue) {
    const Track *track = &playback->tracks.of[EXPLORER];
    const Pose *pose = &track->poses[track->count - 1];
    Narration words = narrate(game, cue);
    json_t *entry =
        json_pack("{sI ss ss ss ss sI ss sI sI}", "at_ms", (json_int_t)pose->at_ms, "event",
                  words.event, "news", buffer_text(&words.news), "text", buffer_text(&words.text),
                  "now", buffer_text(&words.now), "keys", (json_int_t)game->journey.place.keys,
                  "open", COLOUR_NAMES[pose->open], "turns", (json_int_t)pose->steps, "penalty_ms",
                  (json_int_t)pose->penalty_ms);
    if (game->quest.level) {
        json_object_set_new(entry, "strikes", json_integer(pose->strikes));
        json_object_set_new(entry, "cleared", json_integer(pose->cleared));
        json_object_del(entry, "open");
    }
    buffer_add_text(&playback->story, playback->story.length ? "," : "");
    json_write(entry, JSON_COMPACT, &playback->story);
    json_decref(entry);
    narration_free(&words);
}

static void record_input(void *context, const Game *game, const Input *input) {
    Playback *playback = context;
    bool is_lever = input && input->kind == INPUT_LEVER;
    if (playback->entries > MOST_STORY_ENTRIES || (is_lever && !game->journey.lever_moved))
        return;
    tracks_see(&playback->tracks, game, input);
    bool is_told = !input || is_lever || input->kind == INPUT_STEP || input->kind == INPUT_ACT;
    if (!game->mode->has_roles || !is_told)
        return;
    playback->entries++;
    if (input)
        add_entry(playback, game, is_lever ? CUE_LEVER : CUE_LAST_TURN);
    else
        add_entry(playback, game, CUE_LOOK);
}

/* Writes a number of a JSON array. `before` goes before the first, and opens the array. */
static void write_item(Sink *sink, const char *before, bool is_first, uint32_t number) {
    buffer_add_text(&sink->buffer, is_first ? before : ",");
    sink_number(sink, number);
}

static void write_walls_and_route(Sink *sink, const Maze *maze) {
    for (Cell cell = 0; cell < maze_cells(maze); cell++)
        write_item(sink, ",\"walls\":[", cell == 0, maze->walls[cell]);
    uint32_t *to_exit = maze_distances(maze, maze->exit);
    for (Cell cell = maze->start;;) {
        write_item(sink, "],\"route\":[", cell == maze->start, cell);
        Direction way = maze_way_nearer(maze, to_exit, cell);
        if (way == NOWHERE)
            break;
        cell = maze_neighbour(maze, cell, way);
    }
    buffer_add_text(&sink->buffer, "]");
    free(to_exit);
}

/* A move of the lever, or an action, adds a pose but no step, so such poses are left out. */
static void write_track(Sink *sink, const Game *game, const Tracks *tracks, uint32_t racer) {
    const Track *track = &tracks->of[racer];
    const Pose *poses = track->poses;
    for (size_t i = 0; i < track->count; i++)
        if (i == 0 || poses[i].steps != poses[i - 1].steps)
            write_item(sink, "{\"cells\":[", i == 0, poses[i].cell);
    for (size_t i = 0; i < track->count; i++)
        if (i == 0 || poses[i].steps != poses[i - 1].steps)
            write_item(sink, "],\"at_ms\":[", i == 0, poses[i].at_ms);
    buffer_add_text(&sink->buffer, "],\"wrong_steps\":[");
    for (uint32_t i = 0, written = 0; i < track->count; i++)
        if (poses[i].is_wrong)
            write_item(sink, "", written++ == 0, i);
    buffer_printf(&sink->buffer, "],\"ended_ms\":%u", track->ended_ms.value);
    if (review_applies(game)) {
        json_t *review = review_to_json(review_of(&tracks->trials.of[racer], &game->racers[racer]));
        buffer_add_text(&sink->buffer, ",\"review\":");
        json_write(review, JSON_COMPACT, &sink->buffer);
        json_decref(review);
    }
    buffer_add_text(&sink->buffer, "}");
}

/* Returns every member except the long lists of numbers and the story. */
static json_t *describe(const Replay *replay, const Game *game, const Tracks *tracks) {
    Pool pool = {0};
    Chart chart = chart_of(game, &pool);
    chart.walls = chart.trail = NULL;
    json_t *whole = run_summary(replay);
    json_object_update_new(whole, record_to_json(MESSAGE_SCHEMAS[MSG_CHART].body, &chart));
    if (!game->mode->has_roles)
        json_object_del(whole, "features");
    if (game->quest.level)
        json_object_set_new(whole, "level", json_integer(game->quest.level));
    json_object_set_new(whole, "counted", json_boolean(replay_counted(replay, game->mode)));
    json_object_set_new(whole, "par_ms", json_integer(game->par_ms));
    json_object_set_new(whole, "length_ms", json_integer(tracks->length_ms));
    pool_free(&pool);
    return whole;
}

static Buffer lay_out(const Replay *replay, const Game *game, const Playback *playback) {
    Sink sink = {0};
    Buffer *out = &sink.buffer;
    json_t *members = describe(replay, game, &playback->tracks);
    buffer_add_text(out, "{");
    json_write(members, JSON_COMPACT | JSON_EMBED, out);
    json_decref(members);
    write_walls_and_route(&sink, &game->maze);
    for (uint32_t i = 0; i < game->racer_count; i++) {
        buffer_add_text(out, i ? "," : ",\"tracks\":[");
        write_track(&sink, game, &playback->tracks, i);
    }
    if (game->mode->has_roles) {
        buffer_add_text(out, "],\"story\":[");
        buffer_append(out, playback->story.bytes, playback->story.length);
    }
    buffer_add_text(out, "]}\n");
    return sink.buffer;
}

static uint64_t steps_in(const Replay *replay) {
    uint64_t steps = 0;
    for (uint32_t i = 0; i < replay->players_count; i++)
        steps += replay->players[i].steps;
    return steps;
}

static void refuse_length(ApiCall *call, int most, const char *what) {
    Problem excess;
    problem_set(&excess, "the game has over %d %s", most, what);
    api_call_refuse_size(call, excess.text, "replay watch");
}

void respond_playback(ApiCall *call) {
    Replay replay;
    Game game = {0};
    Playback playback = {0};
    Problem problem;
    bool was_read = replay_decode(call->replay.bytes, call->replay.length, &replay, &problem);
    if (was_read && steps_in(&replay) > MOST_STEPS) {
        refuse_length(call, MOST_STEPS, "steps");
    } else if (!was_read || !replay_verify(&replay, &(ReplayWatcher){record_input, &playback},
                                           &game, &problem)) {
        problem_set(&problem, "the replay does not verify: %s", problem.text);
        api_call_fail(call, &problem);
    } else if (playback.entries > MOST_STORY_ENTRIES) {
        refuse_length(call, MOST_STORY_ENTRIES, "scenes");
    } else {
        replay_annotate(&replay, &call->first_piece.replay);
        call->response = (Response){200, JSON_TYPE, lay_out(&replay, &game, &playback)};
    }
    tracks_free(&playback.tracks);
    buffer_free(&playback.story);
    game_free(&game);
    replay_free(&replay);
}
