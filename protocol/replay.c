#include "protocol/replay.h"

#include <stdlib.h>
#include <string.h>

#include "base/deflate.h"
#include "base/name.h"
#include "game/letters.h"
#include "protocol/codec.h"
#include "protocol/fields.h"
#include "protocol/prescan.h"

/* clang-format off */
RECORD(ReplayPlayer, NAMED,
    TEXT(ReplayPlayer, name, REQUIRED, NAME_MAX_BYTES)
    FLAG(ReplayPlayer, bot, OPTIONAL)
    FLAG(ReplayPlayer, guest, OPTIONAL)
    WORD(ReplayPlayer, status, RACER_STATUS_NAMES)
    MAYBE_NUMBER(ReplayPlayer, place, MAX_RACERS)
    MAYBE_NUMBER(ReplayPlayer, time_ms, ANY)
    NUMBER(ReplayPlayer, steps, REQUIRED, ANY)
    TEXT(ReplayPlayer, letter, OPTIONAL, 1)
    MAYBE_NUMBER(ReplayPlayer, colour, LAST_RACER)
    MAYBE_FLAG(ReplayPlayer, ghost)
    MAYBE_FLAG(ReplayPlayer, over_ssh))

/* The checksum stays last: it is the end of the file. */
SHARED_RECORD(Replay, NAMED,
    NUMBER(Replay, version, REQUIRED, ANY)
    TEXT(Replay, run, REQUIRED, WORD_BYTES)
    NUMBER(Replay, date, REQUIRED, ANY)
    TEXT(Replay, mode, REQUIRED, WORD_BYTES)
    NESTED(Replay, rules, REQUIRED, Rules)
    FLAG(Replay, ranked, OPTIONAL)
    TEXT(Replay, maze, REQUIRED, WORD_BYTES)
    BYTES(Replay, maze_hash, DIGEST_BYTES)
    LIST(Replay, players, ReplayPlayer, MAX_RACERS)
    MAYBE_NUMBER(Replay, outage_ms, ANY)
    BYTES(Replay, inputs, REPLAY_MAX_BYTES)
    BYTES(Replay, checksum, DIGEST_BYTES))

DEFINE_RECORD(static const Record, Version, Replay, NAMED, NUMBER(Replay, version, REQUIRED, ANY))
/* clang-format on */

static const char START[] = "\x92\xafmazerace-replay";

static const MessageSchema FILE_SCHEMA = {"mazerace-replay", .body = &RECORD_OF(Replay)};
static const MessageSchema VERSION_SCHEMA = {"mazerace-replay", .body = &RECORD_OF(Version)};

void replay_hash_maze(const Maze *maze, uint8_t hash[DIGEST_BYTES]) {
    Buffer whole = {0};
    buffer_printf(&whole, "%u %u %u %u\n", maze->width, maze->height, maze->start, maze->exit);
    buffer_append(&whole, maze->walls, maze_cells(maze));
    sha256(whole.bytes, whole.length, hash);
    buffer_free(&whole);
}

ReplayPlayer replay_outcome(const Game *game, uint32_t racer) {
    const Racer *state = &game->racers[racer];
    bool finished = state->status == RACER_FINISHED;
    return (ReplayPlayer){
        .status = state->status,
        .place = {finished, game_place(game, racer)},
        .time_ms = {finished, state->time_ms},
        .steps = state->steps,
    };
}

void replay_encode(const Replay *replay, const Buffer *journal, Buffer *out) {
    static const uint8_t BLANK[DIGEST_BYTES];
    Buffer inputs = {0};
    deflate_append(journal, &inputs);
    Replay whole = *replay;
    whole.version = REPLAY_VERSION;
    whole.inputs = inputs.bytes;
    whole.inputs_count = (uint32_t)inputs.length;
    whole.checksum = BLANK;
    whole.checksum_count = DIGEST_BYTES;

    size_t start = out->length;
    schema_encode(&FILE_SCHEMA, &whole, out);
    size_t covered = out->length - start - DIGEST_BYTES;
    sha256(out->bytes + start, covered, out->bytes + start + covered);
    buffer_free(&inputs);
}

static bool check_frame(const uint8_t *bytes, size_t length, Problem *problem) {
    if (length == 0)
        return problem_set(problem, "it is empty");
    if (memcmp(bytes, START, earliest(length, sizeof START - 1)) != 0)
        return problem_set(problem, "it is not a mazerace replay");
    size_t size = 0;
    ScanStatus status = prescan(bytes, length, REPLAY_MAX_BYTES, &size);
    if (status == SCAN_PARTIAL)
        return problem_set(problem, "it is cut short after %zu bytes", length);
    if (status != SCAN_COMPLETE)
        return problem_set(problem, "it is damaged: its MessagePack cannot be read");
    return size == length ||
           problem_set(problem, "it is damaged: %zu bytes follow its end", length - size);
}

bool replay_decode(const uint8_t *bytes, size_t length, Replay *replay, Problem *problem) {
    *replay = (Replay){0};
    if (!check_frame(bytes, length, problem))
        return false;
    if (!schema_decode(&FILE_SCHEMA, bytes, length, replay, &replay->arena, problem)) {
        /* Another version may have other fields, and then the version is what is wrong. */
        Problem unused;
        problem_set(problem, "it is damaged: %s", problem->text);
        if (!schema_decode(&VERSION_SCHEMA, bytes, length, replay, &replay->arena, &unused) ||
            replay->version == REPLAY_VERSION) {
            replay_free(replay);
            return false;
        }
    }
    if (replay->version != REPLAY_VERSION) {
        problem_set(problem, "it is of version %u, and this mazerace reads version %d: upgrade",
                    replay->version, REPLAY_VERSION);
        replay_free(replay);
        return false;
    }
    if (replay->checksum_count == DIGEST_BYTES) {
        uint8_t digest[DIGEST_BYTES];
        sha256(bytes, length - DIGEST_BYTES, digest);
        replay->checksum_matches = memcmp(digest, replay->checksum, DIGEST_BYTES) == 0;
    }
    return true;
}

bool replay_decode_start(const uint8_t *bytes, size_t length, Replay *replay, Problem *problem) {
    enum { MAP_AT = sizeof START - 1, EMPTY_MAP = 0x80, FULLEST_SHORT_MAP = 0x8f };
    Buffer start = {0};
    buffer_append(&start, bytes, length);
    /* The map's first byte counts its fields. With fewer of them, it ends sooner. */
    size_t size = length;
    while (length > MAP_AT && start.bytes[MAP_AT] > EMPTY_MAP &&
           start.bytes[MAP_AT] <= FULLEST_SHORT_MAP &&
           prescan(start.bytes, length, REPLAY_MAX_BYTES, &size) == SCAN_PARTIAL)
        start.bytes[MAP_AT]--;
    bool decoded = replay_decode(start.bytes, size, replay, problem);
    buffer_free(&start);
    return decoded;
}

static const char *ruling_on(const RunEvent *event, const char *name) {
    const char *reason = NULL;
    char *key = name_key(name);
    for (uint32_t i = 0; event && i < event->disqualified_count; i++) {
        char *other = name_key(event->disqualified[i].name);
        reason = strcmp(key, other) == 0 ? event->disqualified[i].reason : reason;
        free(other);
    }
    free(key);
    return reason;
}

static void apply_note(ReplayPlayer *player, const RacerNote *note) {
    player->name = note->name ? note->name : player->name;
    player->struck = note->struck;
    player->why_flagged = note->why_flagged;
}

void replay_annotate(Replay *replay, const ReplayPiece *first_piece) {
    const RunEvent *event = first_piece->event;
    uint32_t count = replay->players_count;
    const ReplayPlayer *saved = replay->players;
    ReplayPlayer *players = POOL_ARRAY(&replay->annotations, count, ReplayPlayer);
    LetterSet taken = {0};
    for (uint32_t i = 0; i < count; i++) {
        players[i] = saved[i];
        for (uint32_t note = 0; note < first_piece->notes_count; note++)
            if (first_piece->notes[note].racer == i)
                apply_note(&players[i], &first_piece->notes[note]);
        players[i].disqualified = ruling_on(event, players[i].name);
        players[i].colour = some(value_or(saved[i].colour, i));
        if (!saved[i].letter || !*saved[i].letter)
            players[i].letter =
                pool_text(&replay->annotations, (char[]){letter_take(&taken, saved[i].name), 0});
    }
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t other = 0; other < count; other++)
            players[i].place.value -= players[other].disqualified && saved[other].place.set &&
                                      saved[other].place.value < saved[i].place.value;
        if (players[i].disqualified)
            players[i].place = (Optional){0};
    }
    replay->players = players;
    replay->event = event;
    replay->ranked &= !event;
}

bool replay_counted(const Replay *replay, const Mode *mode) {
    uint32_t uncounted = 0;
    for (uint32_t i = 0; i < replay->players_count; i++)
        uncounted += replay->players[i].guest || replay->players[i].struck;
    return replay->ranked && uncounted < (mode->has_roles ? 1 : replay->players_count);
}

bool replay_add_piece(Buffer *file, const char *run, const ReplayPiece *piece, Problem *problem) {
    if (strcmp(piece->run, run) != 0 || piece->offset != file->length || piece->bytes_count == 0 ||
        piece->offset + piece->bytes_count > piece->total)
        return problem_set(problem, "the server sent the wrong piece of the replay");
    buffer_append(file, piece->bytes, piece->bytes_count);
    return true;
}

void replay_free(Replay *replay) {
    arena_free(replay->arena);
    pool_free(&replay->annotations);
    *replay = (Replay){0};
}
