#include "base/name.h"
#include "base/signature.h"
#include "protocol/fields.h"

/* clang-format off */
/* A badge's fields lie flat in each record that starts with one. */
#define BADGE_FIELD_LIST \
    NUMBER(Badge, player, REQUIRED, ANY), \
    TEXT(Badge, name, REQUIRED, NAME_MAX_BYTES), \
    TEXT(Badge, letter, REQUIRED, 1), \
    NUMBER(Badge, colour, REQUIRED, LAST_RACER), \
    FLAG(Badge, bot, OPTIONAL)
_Static_assert(offsetof(SeatInfo, badge) == 0 && offsetof(Result, badge) == 0, "badges come first");

static const Record EMPTY = {NAMED, 0, NULL, 0};

/* Settings are checked where they are applied, which can say more than "too large". */
RECORD(MAZE_OPTIONS, MazeOptions, NAMED,
    TEXT(MazeOptions, id, SECRET, SENTENCE_BYTES),
    TEXT(MazeOptions, preset, OPTIONAL, WORD_BYTES),
    TEXT(MazeOptions, algorithm, OPTIONAL, WORD_BYTES),
    MAYBE_NUMBER(MazeOptions, width, ANY),
    MAYBE_NUMBER(MazeOptions, height, ANY),
    MAYBE_NUMBER(MazeOptions, loops, ANY),
    TEXT(MazeOptions, ends, OPTIONAL, WORD_BYTES),
    MAYBE_NUMBER(MazeOptions, route_min, ANY),
    MAYBE_NUMBER(MazeOptions, route_max, ANY),
    TEXT(MazeOptions, seed, SECRET, SEED_BYTES),
    FLAG(MazeOptions, forget_seed, OPTIONAL));

SHARED_RECORD(SETTINGS_RECORD, SettingsPatch, NAMED,
    TEXT(SettingsPatch, mode, OPTIONAL, WORD_BYTES),
    NESTED(SettingsPatch, maze, OPTIONAL, MAZE_OPTIONS),
    MAYBE_NUMBER(SettingsPatch, players, ANY),
    MAYBE_NUMBER(SettingsPatch, step_ms, ANY),
    MAYBE_NUMBER(SettingsPatch, countdown_s, ANY),
    MAYBE_NUMBER(SettingsPatch, fog, ANY),
    MAYBE_NUMBER(SettingsPatch, lag_allowance_ms, ANY),
    MAYBE_NUMBER(SettingsPatch, time_limit_s, ANY),
    MAYBE_FLAG(SettingsPatch, open_fog),
    {FIELD_AS("private", SettingsPatch, is_private, FIELD_MAYBE_FLAG, OPTIONAL, 1)},
    TEXT(SettingsPatch, password, SECRET, PASSWORD_MAX_BYTES),
    MAYBE_FLAG(SettingsPatch, show_explorer),
    TEXT(SettingsPatch, role, OPTIONAL, WORD_BYTES),
    MAYBE_FLAG(SettingsPatch, daily));

RECORD(HELLO, Hello, NAMED,
    NUMBER(Hello, version, REQUIRED, ANY),
    TEXT(Hello, name, OPTIONAL, SENTENCE_BYTES),
    FLAG(Hello, any_name, OPTIONAL),
    FLAG(Hello, bot, OPTIONAL),
    TEXT(Hello, session, SECRET, WORD_BYTES),
    BYTES(Hello, key, PUBLIC_KEY_BYTES),
    BYTES(Hello, signature, SIGNATURE_BYTES),
    TEXT(Hello, token, SECRET, WORD_BYTES),
    TEXT(Hello, invitation, SECRET, WORD_BYTES),
    TEXT(Hello, admin_token, SECRET, SENTENCE_BYTES),
    {FIELD_AS("patience_ms", Hello, update_delay_ms, FIELD_MAYBE_NUMBER, OPTIONAL,
              MAX_UPDATE_DELAY_MS)});

RECORD(CHALLENGE, Challenge, NAMED,
    TEXT(Challenge, server, OPTIONAL, TOKEN_LENGTH),
    TEXT(Challenge, nonce, REQUIRED, WORD_BYTES));

RECORD(LIST_ROOMS, ListRooms, NAMED, NUMBER(ListRooms, offset, OPTIONAL, ANY));

RECORD(JOIN, Join, NAMED,
    TEXT(Join, code, REQUIRED, WORD_BYTES),
    TEXT(Join, password, SECRET, PASSWORD_MAX_BYTES),
    FLAG(Join, spectate, OPTIONAL),
    TEXT(Join, role, OPTIONAL, WORD_BYTES));

RECORD(READY, Ready, NAMED, FLAG(Ready, ready, REQUIRED));
RECORD(ROLE, Role, NAMED, FLAG(Role, spectate, OPTIONAL), TEXT(Role, role, OPTIONAL, WORD_BYTES));
RECORD(KICK, Kick, NAMED, NUMBER(Kick, player, REQUIRED, ANY));
RECORD(SAY, Say, NAMED, TEXT(Say, text, REQUIRED, CHAT_MAX_BYTES));
RECORD(PING, Ping, NAMED, NUMBER(Ping, id, OPTIONAL, ANY));

RECORD(STEP, Step, COMPACT,
    NUMBER(Step, direction, REQUIRED, ANY),
    NUMBER(Step, stamp, REQUIRED, ANY));

RECORD(MOVE, Move, COMPACT,
    NUMBER(Move, round, REQUIRED, ANY),
    NUMBER(Move, seq, REQUIRED, INT32_MAX),
    LIST(Move, steps, STEP, MOVE_MAX_STEPS));

RECORD(WELCOME, Welcome, NAMED,
    NUMBER(Welcome, version, REQUIRED, ANY),
    NUMBER(Welcome, player, REQUIRED, ANY),
    TEXT(Welcome, name, REQUIRED, NAME_MAX_BYTES),
    TEXT(Welcome, session, SECRET, WORD_BYTES),
    NUMBER(Welcome, grace_ms, REQUIRED, ANY),
    TEXT(Welcome, room, OPTIONAL, ROOM_CODE_LENGTH),
    MAYBE_FLAG(Welcome, guest),
    TEXT(Welcome, why_guest, OPTIONAL, SENTENCE_BYTES),
    MAYBE_NUMBER(Welcome, date, ANY),
    TEXT(Welcome, role, OPTIONAL, WORD_BYTES));

RECORD(ERROR, Error, NAMED,
    TEXT(Error, code, REQUIRED, WORD_BYTES),
    TEXT(Error, message, REQUIRED, SENTENCE_BYTES),
    TEXT(Error, about, OPTIONAL, WORD_BYTES),
    FLAG(Error, fatal, OPTIONAL),
    MAYBE_NUMBER(Error, round, ANY),
    MAYBE_NUMBER(Error, seq, ANY),
    MAYBE_NUMBER(Error, cell, LAST_CELL));

RECORD(NOTICE, Notice, NAMED,
    TEXT(Notice, code, REQUIRED, WORD_BYTES),
    TEXT(Notice, message, REQUIRED, SENTENCE_BYTES));

RECORD(ROOM_SUMMARY, RoomSummary, NAMED,
    TEXT(RoomSummary, code, REQUIRED, ROOM_CODE_LENGTH),
    TEXT(RoomSummary, host_name, OPTIONAL, NAME_MAX_BYTES),
    FLAG(RoomSummary, host_bot, OPTIONAL),
    WORD(RoomSummary, phase, PHASE_NAMES),
    NUMBER(RoomSummary, racers, REQUIRED, MAX_RACERS),
    NUMBER(RoomSummary, spectators, REQUIRED, ANY),
    FLAG(RoomSummary, locked, OPTIONAL),
    NESTED(RoomSummary, settings, REQUIRED, SETTINGS_RECORD));

RECORD(ROOMS, Rooms, NAMED,
    LIST(Rooms, rooms, ROOM_SUMMARY, ROOMS_PER_PAGE),
    NUMBER(Rooms, offset, REQUIRED, ANY),
    NUMBER(Rooms, total, REQUIRED, ANY));

RECORD(BADGE, Badge, NAMED, BADGE_FIELD_LIST);

RECORD(SEAT, SeatInfo, NAMED,
    BADGE_FIELD_LIST,
    FLAG(SeatInfo, ready, OPTIONAL),
    FLAG(SeatInfo, away, OPTIONAL),
    NUMBER(SeatInfo, score, REQUIRED, ANY),
    TEXT(SeatInfo, role, OPTIONAL, WORD_BYTES));

RECORD(ROOM_EVENT, RoomEvent, NAMED,
    TEXT(RoomEvent, id, REQUIRED, TOKEN_LENGTH),
    TEXT(RoomEvent, name, REQUIRED, EVENT_NAME_MAX_BYTES),
    WORD(RoomEvent, format, EVENT_FORMAT_NAMES),
    NUMBER(RoomEvent, stage, REQUIRED, MAX_BRACKET),
    TEXT(RoomEvent, title, REQUIRED, WORD_BYTES),
    MAYBE_NUMBER(RoomEvent, due, ANY),
    MAYBE_NUMBER(RoomEvent, spectator_delay_s, MAX_SPECTATOR_DELAY_S));

RECORD(ROOM, RoomInfo, NAMED,
    TEXT(RoomInfo, code, REQUIRED, ROOM_CODE_LENGTH),
    WORD(RoomInfo, phase, PHASE_NAMES),
    NUMBER(RoomInfo, round, REQUIRED, ANY),
    NUMBER(RoomInfo, phase_left_ms, REQUIRED, ANY),
    NUMBER(RoomInfo, host, REQUIRED, ANY),
    TEXT(RoomInfo, host_name, OPTIONAL, NAME_MAX_BYTES),
    NESTED(RoomInfo, settings, REQUIRED, SETTINGS_RECORD),
    FLAG(RoomInfo, locked, OPTIONAL),
    FLAG(RoomInfo, seed_chosen, OPTIONAL),
    FLAG(RoomInfo, ranked, OPTIONAL),
    LIST(RoomInfo, seats, SEAT, MAX_RACERS),
    NUMBER(RoomInfo, spectators, REQUIRED, ANY),
    TEXT(RoomInfo, invite, SECRET, WORD_BYTES),
    MAYBE_NESTED(RoomInfo, event, ROOM_EVENT));

RECORD(STANDING, Standing, NAMED,
    WORD(Standing, status, RACER_STATUS_NAMES),
    MAYBE_NUMBER(Standing, place, MAX_RACERS),
    MAYBE_NUMBER(Standing, time_ms, LONGEST_RACE_MS),
    FLAG(Standing, final, OPTIONAL));

RECORD(STANDINGS, Standings, NAMED,
    NUMBER(Standings, round, REQUIRED, ANY),
    LIST(Standings, standings, STANDING, MAX_RACERS));

SHARED_RECORD(RULES_RECORD, Rules, NAMED,
    NUMBER(Rules, step_ms, REQUIRED, MAX_STEP_MS),
    NUMBER(Rules, fog, REQUIRED, MAX_FOG),
    NUMBER(Rules, lag_allowance_ms, REQUIRED, MAX_LAG_ALLOWANCE_MS),
    NUMBER(Rules, time_limit_ms, REQUIRED, MAX_TIME_LIMIT_S * 1000));

RECORD(SIGHTING, Sighting, COMPACT,
    NUMBER(Sighting, racer, REQUIRED, LAST_RACER),
    MAYBE_NUMBER(Sighting, cell, LAST_CELL));

RECORD(REVEAL, Reveal, COMPACT,
    NUMBER(Reveal, cell, REQUIRED, LAST_CELL),
    NUMBER(Reveal, walls, REQUIRED, ALL_SIDES));

RECORD(GO, Go, NAMED,
    NUMBER(Go, round, REQUIRED, ANY),
    NUMBER(Go, elapsed_ms, REQUIRED, LONGEST_RACE_MS),
    NESTED(Go, rules, REQUIRED, RULES_RECORD),
    NUMBER(Go, width, REQUIRED, ROOM_MAX_SIDE),
    NUMBER(Go, height, REQUIRED, ROOM_MAX_SIDE),
    NUMBER(Go, start, REQUIRED, LAST_CELL),
    NUMBER(Go, exit, REQUIRED, LAST_CELL),
    BYTES(Go, walls, ROOM_CELLS),
    MAYBE_NUMBER(Go, par_ms, LONGEST_RACE_MS),
    LIST(Go, racers, BADGE, MAX_RACERS),
    LIST(Go, standings, STANDING, MAX_RACERS),
    LIST(Go, others, SIGHTING, MAX_RACERS),
    MAYBE_NUMBER(Go, you, LAST_RACER),
    MAYBE_NUMBER(Go, cell, LAST_CELL),
    NUMBER(Go, seq, REQUIRED, ANY),
    NUMBER(Go, stamp, REQUIRED, LONGEST_RACE_MS));

RECORD(STATE, State, COMPACT,
    NUMBER(State, round, REQUIRED, ANY),
    NUMBER(State, seq, REQUIRED, ANY),
    MAYBE_NUMBER(State, cell, LAST_CELL),
    LIST(State, others, SIGHTING, MAX_RACERS),
    LIST(State, reveals, REVEAL, ROOM_CELLS));

RECORD(RESULT, Result, NAMED,
    BADGE_FIELD_LIST,
    WORD(Result, status, RACER_STATUS_NAMES),
    MAYBE_NUMBER(Result, place, MAX_RACERS),
    MAYBE_NUMBER(Result, time_ms, ANY),
    NUMBER(Result, steps, REQUIRED, ANY),
    NUMBER(Result, cell, REQUIRED, LAST_CELL),
    NUMBER(Result, points, REQUIRED, ANY),
    NUMBER(Result, score, REQUIRED, ANY),
    MAYBE_FLAG(Result, guest),
    MAYBE_NUMBER(Result, rank, ANY),
    MAYBE_FLAG(Result, personal_best));

RECORD(RESULTS, Results, NAMED,
    NUMBER(Results, round, REQUIRED, ANY),
    TEXT(Results, maze, OPTIONAL, WORD_BYTES),
    NUMBER(Results, par_ms, REQUIRED, LONGEST_RACE_MS),
    FLAG(Results, ranked, OPTIONAL),
    FLAG(Results, cancelled, OPTIONAL),
    LIST(Results, racers, RESULT, MAX_RACERS),
    BYTES(Results, walls, ROOM_CELLS),
    MAYBE_NUMBER(Results, penalty_ms, ANY),
    MAYBE_FLAG(Results, was_paused),
    TEXT(Results, run, OPTIONAL, WORD_BYTES),
    TEXT(Results, unsaved, OPTIONAL, SENTENCE_BYTES),
    MAYBE_NESTED(Results, board, BOARD_OPTIONS_RECORD),
    MAYBE_NUMBER(Results, secret_until, ANY));

RECORD(CHAT, Chat, NAMED,
    NUMBER(Chat, player, REQUIRED, ANY),
    TEXT(Chat, name, REQUIRED, NAME_MAX_BYTES),
    TEXT(Chat, text, REQUIRED, CHAT_MAX_BYTES));

RECORD(LEVER, Lever, NAMED, TEXT(Lever, open, REQUIRED, WORD_BYTES));

RECORD(QUEST, QuestStart, NAMED,
    NUMBER(QuestStart, round, REQUIRED, ANY),
    NESTED(QuestStart, rules, REQUIRED, RULES_RECORD),
    LIST(QuestStart, racers, BADGE, ROLE_COUNT),
    MAYBE_NUMBER(QuestStart, you, NAVIGATOR),
    NUMBER(QuestStart, seq, REQUIRED, ANY),
    NUMBER(QuestStart, stamp, REQUIRED, LONGEST_RACE_MS));

RECORD(FEATURE, FeatureInfo, NAMED,
    WORD(FeatureInfo, kind, FEATURE_KIND_NAMES),
    TEXT(FeatureInfo, name, REQUIRED, WORD_BYTES),
    NUMBER(FeatureInfo, cell, REQUIRED, LAST_CELL),
    MAYBE_NUMBER(FeatureInfo, direction, WEST),
    MAYBE_NUMBER(FeatureInfo, beat, BEATS - 1));

RECORD(CHART, Chart, NAMED,
    NUMBER(Chart, width, REQUIRED, ROOM_MAX_SIDE),
    NUMBER(Chart, height, REQUIRED, ROOM_MAX_SIDE),
    NUMBER(Chart, start, REQUIRED, LAST_CELL),
    NUMBER(Chart, exit, REQUIRED, LAST_CELL),
    BYTES(Chart, walls, ROOM_CELLS),
    LIST(Chart, features, FEATURE, QUEST_MAX_FEATURES),
    BYTES(Chart, trail, ROOM_CELLS));

RECORD(JOURNEY, JourneyInfo, NAMED,
    NUMBER(JourneyInfo, elapsed_ms, REQUIRED, LONGEST_RACE_MS),
    FLAG(JourneyInfo, paused, OPTIONAL),
    NUMBER(JourneyInfo, penalty_ms, REQUIRED, ANY),
    NUMBER(JourneyInfo, turns, REQUIRED, MAX_RACER_STEPS),
    NUMBER(JourneyInfo, flares, REQUIRED, ANY),
    TEXT(JourneyInfo, open, OPTIONAL, WORD_BYTES),
    MAYBE_NUMBER(JourneyInfo, explorer, LAST_CELL));

RECORD(BARRIER, BarrierInfo, NAMED,
    NUMBER(BarrierInfo, direction, REQUIRED, WEST),
    WORD(BarrierInfo, colour, COLOUR_NAMES),
    FLAG(BarrierInfo, passable, OPTIONAL));

RECORD(SCENE, Scene, NAMED,
    NUMBER(Scene, seq, REQUIRED, ANY),
    TEXT(Scene, event, REQUIRED, WORD_BYTES),
    TEXT(Scene, news, REQUIRED, PROSE_BYTES),
    TEXT(Scene, text, REQUIRED, PROSE_BYTES),
    TEXT(Scene, now, REQUIRED, PROSE_BYTES),
    TEXT(Scene, landmark, OPTIONAL, WORD_BYTES),
    NUMBER(Scene, exits, REQUIRED, ALL_SIDES),
    LIST(Scene, barriers, BARRIER, 4),
    NUMBER(Scene, keys, REQUIRED, (1 << KEY_COLOURS) - 1));
/* clang-format on */

const MessageSchema MESSAGE_SCHEMAS[MSG_COUNT] = {
    [MSG_MOVE] = {"move", TO_SERVER, &MOVE},
    [MSG_STATE] = {"state", TO_CLIENT, &STATE},
    [MSG_PING] = {"ping", TO_SERVER | TO_CLIENT, &PING},
    [MSG_PONG] = {"pong", TO_SERVER | TO_CLIENT, &PING},
    [MSG_HELLO] = {"hello", TO_SERVER, &HELLO},
    [MSG_BYE] = {"bye", TO_SERVER, &EMPTY},
    [MSG_LIST] = {"list", TO_SERVER, &LIST_ROOMS},
    [MSG_CREATE] = {"create", TO_SERVER, &SETTINGS_RECORD},
    [MSG_JOIN] = {"join", TO_SERVER, &JOIN},
    [MSG_QUICK] = {"quick", TO_SERVER, &EMPTY},
    [MSG_LEAVE] = {"leave", TO_SERVER, &EMPTY},
    [MSG_READY] = {"ready", TO_SERVER, &READY},
    [MSG_ROLE] = {"role", TO_SERVER, &ROLE},
    [MSG_CONFIGURE] = {"configure", TO_SERVER, &SETTINGS_RECORD},
    [MSG_START] = {"start", TO_SERVER, &EMPTY},
    [MSG_CANCEL] = {"cancel", TO_SERVER, &EMPTY},
    [MSG_KICK] = {"kick", TO_SERVER, &KICK},
    [MSG_SAY] = {"say", TO_SERVER, &SAY},
    [MSG_FORFEIT] = {"forfeit", TO_SERVER, &EMPTY},
    [MSG_WELCOME] = {"welcome", TO_CLIENT, &WELCOME},
    [MSG_ERROR] = {"error", TO_CLIENT, &ERROR},
    [MSG_NOTICE] = {"notice", TO_CLIENT, &NOTICE},
    [MSG_ROOMS] = {"rooms", TO_CLIENT, &ROOMS},
    [MSG_ROOM] = {"room", TO_CLIENT, &ROOM},
    [MSG_LEFT] = {"left", TO_CLIENT, &NOTICE},
    [MSG_GO] = {"go", TO_CLIENT, &GO},
    [MSG_STANDINGS] = {"standings", TO_CLIENT, &STANDINGS},
    [MSG_RESULTS] = {"results", TO_CLIENT, &RESULTS},
    [MSG_CHAT] = {"chat", TO_CLIENT, &CHAT},
    [MSG_LEVER] = {"lever", TO_SERVER, &LEVER},
    [MSG_FLARE] = {"flare", TO_SERVER, &EMPTY},
    [MSG_QUEST] = {"quest", TO_CLIENT, &QUEST},
    [MSG_CHART] = {"chart", TO_CLIENT, &CHART},
    [MSG_JOURNEY] = {"journey", TO_CLIENT, &JOURNEY},
    [MSG_SCENE] = {"scene", TO_CLIENT, &SCENE},
    [MSG_KNOCK] = {"knock", TO_SERVER, &EMPTY},
    [MSG_CHALLENGE] = {"challenge", TO_CLIENT, &CHALLENGE},
    [MSG_RESTART] = {"restart", TO_SERVER, &EMPTY},
    [MSG_SPLIT] = {"split", TO_CLIENT, &SPLIT_RECORD},
    [MSG_REVIEW] = {"review", TO_CLIENT, &REVIEW_RECORD},
    [MSG_GET_TARGETS] = {"get_targets", TO_SERVER, &EMPTY},
    [MSG_GET_SPLITS] = {"get_splits", TO_SERVER, &GET_SPLITS_RECORD},
    [MSG_TARGETS] = {"targets", TO_CLIENT, &TARGETS_RECORD},
    [MSG_GET_BOARD] = {"get_board", TO_SERVER, &GET_BOARD_RECORD},
    [MSG_BOARD] = {"board", TO_CLIENT, &BOARD_PAGE_RECORD},
    [MSG_GET_BOARDS] = {"get_boards", TO_SERVER, &GET_BOARDS_RECORD},
    [MSG_BOARDS] = {"boards", TO_CLIENT, &BOARD_LIST_RECORD},
    [MSG_GET_HISTORY] = {"get_history", TO_SERVER, &GET_HISTORY_RECORD},
    [MSG_HISTORY] = {"history", TO_CLIENT, &HISTORY_RECORD},
    [MSG_GET_REPLAY] = {"get_replay", TO_SERVER, &GET_REPLAY_RECORD},
    [MSG_REPLAY] = {"replay", TO_CLIENT, &REPLAY_PIECE_RECORD},
    [MSG_GET_EVENTS] = {"get_events", TO_SERVER, &LIST_ROOMS},
    [MSG_EVENTS] = {"events", TO_CLIENT, &EVENT_LIST_RECORD},
    [MSG_GET_EVENT] = {"get_event", TO_SERVER, &EVENT_REQUEST_RECORD},
    [MSG_EVENT] = {"event", TO_CLIENT, &EVENT_PAGE_RECORD},
    [MSG_GET_EVENT_RUNS] = {"get_event_runs", TO_SERVER, &EVENT_REQUEST_RECORD},
    [MSG_EVENT_RUNS] = {"event_runs", TO_CLIENT, &EVENT_RUNS_RECORD},
    [MSG_GET_EVENT_LOG] = {"get_event_log", TO_SERVER, &EVENT_REQUEST_RECORD},
    [MSG_EVENT_LOG] = {"event_log", TO_CLIENT, &EVENT_LOG_RECORD},
    [MSG_EVENT_PLAY] = {"event_play", TO_SERVER, &EVENT_REQUEST_RECORD},
    [MSG_EVENT_WATCH] = {"event_watch", TO_SERVER, &EVENT_REQUEST_RECORD},
    [MSG_EVENT_ROSTER] = {"event_roster", TO_SERVER, &ROSTER_PART_RECORD},
    [MSG_EVENT_CREATE] = {"event_create", TO_SERVER, &PLAN_RECORD},
    [MSG_EVENT_CREATED] = {"event_created", TO_CLIENT, &EVENT_CREATED_RECORD},
    [MSG_EVENT_CLOSE] = {"event_close", TO_SERVER, &EVENT_REQUEST_RECORD},
    [MSG_EVENT_EXTEND] = {"event_extend", TO_SERVER, &EVENT_REQUEST_RECORD},
    [MSG_EVENT_GRANT] = {"event_grant", TO_SERVER, &EVENT_REQUEST_RECORD},
    [MSG_EVENT_DISQUALIFY] = {"event_disqualify", TO_SERVER, &EVENT_REQUEST_RECORD},
    [MSG_EVENT_REINSTATE] = {"event_reinstate", TO_SERVER, &EVENT_REQUEST_RECORD},
    [MSG_ADMIN_STATUS] = {"admin_status", TO_SERVER, &ADMIN_REQUEST_RECORD},
    [MSG_ADMIN_ROOMS] = {"admin_rooms", TO_SERVER, &ADMIN_REQUEST_RECORD},
    [MSG_ADMIN_PLAYERS] = {"admin_players", TO_SERVER, &ADMIN_REQUEST_RECORD},
    [MSG_ADMIN_MARKS] = {"admin_marks", TO_SERVER, &ADMIN_REQUEST_RECORD},
    [MSG_ADMIN_AUDIT] = {"admin_audit", TO_SERVER, &ADMIN_REQUEST_RECORD},
    [MSG_ADMIN_ANNOUNCE] = {"admin_announce", TO_SERVER, &ADMIN_REQUEST_RECORD},
    [MSG_ADMIN_KICK] = {"admin_kick", TO_SERVER, &ADMIN_REQUEST_RECORD},
    [MSG_ADMIN_MUTE] = {"admin_mute", TO_SERVER, &ADMIN_REQUEST_RECORD},
    [MSG_ADMIN_UNMUTE] = {"admin_unmute", TO_SERVER, &ADMIN_REQUEST_RECORD},
    [MSG_ADMIN_BAN] = {"admin_ban", TO_SERVER, &ADMIN_REQUEST_RECORD},
    [MSG_ADMIN_UNBAN] = {"admin_unban", TO_SERVER, &ADMIN_REQUEST_RECORD},
    [MSG_ADMIN_CLOSE_ROOM] = {"admin_close_room", TO_SERVER, &ADMIN_REQUEST_RECORD},
    [MSG_ADMIN_RESET] = {"admin_reset", TO_SERVER, &ADMIN_REQUEST_RECORD},
    [MSG_ADMIN_GRANT] = {"admin_grant", TO_SERVER, &ADMIN_REQUEST_RECORD},
    [MSG_ADMIN_REVOKE] = {"admin_revoke", TO_SERVER, &ADMIN_REQUEST_RECORD},
    [MSG_ADMIN_BACKUP] = {"admin_backup", TO_SERVER, &ADMIN_REQUEST_RECORD},
    [MSG_REPORT] = {"report", TO_CLIENT, &REPORT_RECORD},
    [MSG_ANNOUNCEMENT] = {"announcement", TO_CLIENT, &SAY},
};
