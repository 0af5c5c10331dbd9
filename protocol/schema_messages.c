/* The codec's tables: first for the structs that shared/ declares, then for the bodies. */
#include "base/name.h"
#include "base/signature.h"
#include "protocol/fields.h"
#include "protocol/replay.h"

/* clang-format off */
/* Settings are checked where they are applied, which can say more than "too large". */
RECORD(MazeOptions, NAMED,
    TEXT(MazeOptions, id, SECRET, SENTENCE_BYTES)
    TEXT(MazeOptions, preset, OPTIONAL, WORD_BYTES)
    TEXT(MazeOptions, algorithm, OPTIONAL, WORD_BYTES)
    MAYBE_NUMBER(MazeOptions, width, ANY)
    MAYBE_NUMBER(MazeOptions, height, ANY)
    MAYBE_NUMBER(MazeOptions, loops, ANY)
    TEXT(MazeOptions, ends, OPTIONAL, WORD_BYTES)
    MAYBE_NUMBER(MazeOptions, route_min, ANY)
    MAYBE_NUMBER(MazeOptions, route_max, ANY)
    TEXT(MazeOptions, seed, SECRET, SEED_BYTES)
    FLAG(MazeOptions, forget_seed, OPTIONAL))

SHARED_RECORD(SettingsPatch, NAMED,
    TEXT(SettingsPatch, mode, OPTIONAL, WORD_BYTES)
    NESTED(SettingsPatch, maze, OPTIONAL, MazeOptions)
    MAYBE_NUMBER(SettingsPatch, players, ANY)
    MAYBE_NUMBER(SettingsPatch, step_ms, ANY)
    MAYBE_NUMBER(SettingsPatch, countdown_s, ANY)
    MAYBE_NUMBER(SettingsPatch, fog, ANY)
    MAYBE_NUMBER(SettingsPatch, lag_allowance_ms, ANY)
    MAYBE_NUMBER(SettingsPatch, time_limit_s, ANY)
    MAYBE_FLAG(SettingsPatch, open_fog)
    MAYBE_FLAG_AS("private", SettingsPatch, is_private)
    TEXT(SettingsPatch, password, SECRET, PASSWORD_MAX_BYTES)
    MAYBE_FLAG(SettingsPatch, show_explorer)
    TEXT(SettingsPatch, role, OPTIONAL, WORD_BYTES)
    MAYBE_FLAG(SettingsPatch, daily)
    MAYBE_NUMBER(SettingsPatch, first_to, ANY)
    MAYBE_NUMBER(SettingsPatch, finish_window_s, ANY)
    MAYBE_FLAG(SettingsPatch, auto_window)
    MAYBE_FLAG(SettingsPatch, average))

SHARED_RECORD(Rules, NAMED,
    NUMBER(Rules, step_ms, REQUIRED, MAX_STEP_MS)
    NUMBER(Rules, fog, REQUIRED, MAX_FOG)
    NUMBER(Rules, lag_allowance_ms, REQUIRED, MAX_LAG_ALLOWANCE_MS)
    NUMBER(Rules, time_limit_ms, REQUIRED, MAX_TIME_LIMIT_S * 1000))

RECORD(Step, COMPACT,
    NUMBER(Step, direction, REQUIRED, ANY)
    NUMBER(Step, stamp, REQUIRED, ANY))

RECORD(Sighting, COMPACT,
    NUMBER(Sighting, racer, REQUIRED, LAST_RACER)
    MAYBE_NUMBER(Sighting, cell, LAST_CELL))

RECORD(Reveal, COMPACT,
    NUMBER(Reveal, cell, REQUIRED, LAST_CELL)
    NUMBER(Reveal, walls, REQUIRED, ALL_SIDES))

RECORD(BoardOptions, NAMED,
    TEXT(BoardOptions, mode, OPTIONAL, WORD_BYTES)
    TEXT(BoardOptions, preset, OPTIONAL, WORD_BYTES)
    TEXT(BoardOptions, id, OPTIONAL, WORD_BYTES)
    TEXT(BoardOptions, day, OPTIONAL, WORD_BYTES)
    MAYBE_NUMBER(BoardOptions, step_ms, ANY)
    MAYBE_NUMBER(BoardOptions, fog, ANY)
    MAYBE_NUMBER(BoardOptions, lag_allowance_ms, ANY)
    FLAG(BoardOptions, bots, OPTIONAL)
    MAYBE_FLAG(BoardOptions, average))

RECORD(Loss, NAMED,
    WORD(Loss, kind, LOSS_NAMES)
    NUMBER(Loss, cell, REQUIRED, LAST_CELL)
    NUMBER(Loss, at_ms, REQUIRED, LONGEST_RACE_MS)
    NUMBER(Loss, lost_ms, REQUIRED, LONGEST_RACE_MS)
    NUMBER(Loss, steps, REQUIRED, MAX_RACER_STEPS))

RECORD(EventPlan, NAMED,
    TEXT(EventPlan, name, REQUIRED, EVENT_NAME_MAX_BYTES)
    WORD(EventPlan, format, EVENT_FORMAT_NAMES)
    NUMBER(EventPlan, opens, REQUIRED, LATEST_DATE)
    MAYBE_NUMBER(EventPlan, closes, LATEST_DATE)
    FLAG(EventPlan, bots, OPTIONAL)
    FLAG(EventPlan, has_roster, OPTIONAL)
    FLAG(EventPlan, invitations, OPTIONAL)
    NESTED(EventPlan, settings, OPTIONAL, SettingsPatch)
    TEXT(EventPlan, description, OPTIONAL, DESCRIPTION_MAX_BYTES)
    MAYBE_FLAG(EventPlan, unlisted)
    MAYBE_FLAG(EventPlan, sign_up)
    MAYBE_NUMBER(EventPlan, created, LATEST_DATE)
    NUMBER(EventPlan, mazes, OPTIONAL, MAX_STAGES)
    NUMBER(EventPlan, attempts, OPTIONAL, ANY)
    FLAG(EventPlan, same_maze, OPTIONAL)
    FLAG(EventPlan, hide_times, OPTIONAL)
    NUMBERS(EventPlan, heats, MAX_STAGES)
    NUMBERS(EventPlan, points, MAX_RACERS)
    NUMBER(EventPlan, check_in_s, OPTIONAL, ANY)
    NUMBER(EventPlan, best_of, OPTIONAL, ANY)
    NUMBER(EventPlan, no_show_s, OPTIONAL, ANY)
    TEXT(EventPlan, qualifier, OPTIONAL, TOKEN_LENGTH)
    NUMBER(EventPlan, qualify, OPTIONAL, ANY)
    TEXT(EventPlan, season, OPTIONAL, SEASON_NAME_MAX_BYTES)
    MAYBE_FLAG(EventPlan, third_place)
    MAYBE_FLAG(EventPlan, final_reset)
    MAYBE_NUMBER(EventPlan, rounds, ANY)
    MAYBE_NUMBER(EventPlan, spectator_delay_s, ANY))

RECORD(FactRacer, NAMED,
    TEXT(FactRacer, name, REQUIRED, NAME_MAX_BYTES)
    MAYBE_NUMBER(FactRacer, time_ms, LONGEST_RACE_MS)
    MAYBE_FLAG(FactRacer, over_ssh))

RECORD(Fact, NAMED,
    WORD(Fact, kind, FACT_NAMES)
    NUMBER(Fact, date, REQUIRED, LATEST_DATE)
    TEXT(Fact, name, OPTIONAL, NAME_MAX_BYTES)
    MAYBE_NUMBER(Fact, stage, LAST_STAGE)
    TEXT(Fact, run, OPTIONAL, TOKEN_LENGTH)
    TEXT(Fact, maze, OPTIONAL, WORD_BYTES)
    MAYBE_LIST(Fact, racers, FactRacer, MAX_RACERS)
    MAYBE_NUMBER(Fact, seconds, ANY)
    TEXT(Fact, reason, OPTIONAL, CHAT_MAX_BYTES)
    TEXT(Fact, by, OPTIONAL, NAME_MAX_BYTES)
    TEXT(Fact, replaces, OPTIONAL, NAME_MAX_BYTES)
    MAYBE_NESTED(Fact, plan, EventPlan)
    MAYBE_NUMBER(Fact, outage_ms, ANY))
/* clang-format on */

#include "protocol/bodies/events.h"
#include "protocol/bodies/ratings.h"
#include "protocol/bodies/records.h"
#include "protocol/bodies/rooms.h"
#include "protocol/bodies/stats.h"

_Static_assert(offsetof(SeatInfo, badge) == 0 && offsetof(Result, badge) == 0, "badges come first");
_Static_assert(offsetof(RatingChange, shown) == 0 && offsetof(Queued, shown) == 0 &&
                   offsetof(RatingRow, shown) == 0,
               "shown ratings come first");

static const Record RECORD_OF(Empty) = {NAMED, 0, NULL, 0};

#define MESSAGE_SCHEMA(type, name, recipients, Body) {name, recipients, &RECORD_OF(Body)},
const MessageSchema MESSAGE_SCHEMAS[MSG_COUNT] = {MESSAGES(MESSAGE_SCHEMA)};

const MessageSchema PLAN_SCHEMA = {"plan", .body = &RECORD_OF(EventPlan)};
const MessageSchema FACT_SCHEMA = {"fact", .body = &RECORD_OF(Fact)};
const MessageSchema STANDING_SCHEMA = {"standing", .body = &RECORD_OF(StandingRow)};
