/* The fields of the messages in events.h, and of an event's plan and facts. */
#include "base/name.h"
#include "protocol/fields.h"

const char *const EVENT_STATE_NAMES[EVENT_STATES] = {"upcoming", "open", "closing", "closed"};
const char *const RUN_STATUS_NAMES[RUN_STATUSES] = {"running", "finished", "unfinished",
                                                    "interrupted", "disqualified"};

enum { LAST_STAGE = MAX_BRACKET - 2 };

/* clang-format off */
SHARED_RECORD(PLAN_RECORD, EventPlan, NAMED,
    TEXT(EventPlan, name, REQUIRED, EVENT_NAME_MAX_BYTES),
    WORD(EventPlan, format, EVENT_FORMAT_NAMES),
    NUMBER(EventPlan, opens, REQUIRED, LATEST_DATE),
    MAYBE_NUMBER(EventPlan, closes, LATEST_DATE),
    FLAG(EventPlan, bots, OPTIONAL),
    FLAG(EventPlan, has_roster, OPTIONAL),
    FLAG(EventPlan, invitations, OPTIONAL),
    NESTED(EventPlan, settings, OPTIONAL, SETTINGS_RECORD),
    NUMBER(EventPlan, mazes, OPTIONAL, MAX_STAGES),
    NUMBER(EventPlan, attempts, OPTIONAL, ANY),
    FLAG(EventPlan, same_maze, OPTIONAL),
    FLAG(EventPlan, hide_times, OPTIONAL),
    NUMBERS(EventPlan, heats, MAX_STAGES),
    NUMBERS(EventPlan, points, MAX_RACERS),
    NUMBER(EventPlan, check_in_s, OPTIONAL, ANY),
    NUMBER(EventPlan, best_of, OPTIONAL, ANY),
    NUMBER(EventPlan, no_show_s, OPTIONAL, ANY),
    TEXT(EventPlan, qualifier, OPTIONAL, TOKEN_LENGTH),
    NUMBER(EventPlan, qualify, OPTIONAL, ANY),
    MAYBE_NUMBER(EventPlan, spectator_delay_s, ANY));

RECORD(FACT_RACER, FactRacer, NAMED,
    TEXT(FactRacer, name, REQUIRED, NAME_MAX_BYTES),
    MAYBE_NUMBER(FactRacer, time_ms, LONGEST_RACE_MS));

RECORD(FACT, Fact, NAMED,
    WORD(Fact, kind, FACT_NAMES),
    NUMBER(Fact, date, REQUIRED, LATEST_DATE),
    TEXT(Fact, name, OPTIONAL, NAME_MAX_BYTES),
    MAYBE_NUMBER(Fact, stage, LAST_STAGE),
    TEXT(Fact, run, OPTIONAL, TOKEN_LENGTH),
    TEXT(Fact, maze, OPTIONAL, WORD_BYTES),
    MAYBE_LIST(Fact, racers, FACT_RACER, MAX_RACERS),
    MAYBE_NUMBER(Fact, seconds, ANY),
    TEXT(Fact, reason, OPTIONAL, CHAT_MAX_BYTES),
    TEXT(Fact, by, OPTIONAL, NAME_MAX_BYTES));

SHARED_RECORD(EVENT_REQUEST_RECORD, EventRequest, NAMED,
    TEXT(EventRequest, event, REQUIRED, WORD_BYTES),
    MAYBE_NUMBER(EventRequest, stage, LAST_STAGE),
    MAYBE_FLAG(EventRequest, practice),
    MAYBE_NUMBER(EventRequest, offset, INT32_MAX),
    MAYBE_NUMBER(EventRequest, skip, INT32_MAX),
    TEXT(EventRequest, name, OPTIONAL, NAME_MAX_BYTES),
    TEXT(EventRequest, run, OPTIONAL, WORD_BYTES),
    MAYBE_NUMBER(EventRequest, seconds, ANY),
    TEXT(EventRequest, reason, OPTIONAL, CHAT_MAX_BYTES));

RECORD(ROSTER_ENTRY, RosterEntry, NAMED,
    TEXT(RosterEntry, name, REQUIRED, NAME_MAX_BYTES),
    TEXT(RosterEntry, code, SECRET, WORD_BYTES));

SHARED_RECORD(ROSTER_PART_RECORD, RosterPart, NAMED,
    NUMBER(RosterPart, offset, OPTIONAL, MAX_ENTRANTS),
    LIST(RosterPart, names, ROSTER_ENTRY, MAX_ENTRANTS));

SHARED_RECORD(EVENT_CREATED_RECORD, EventCreated, NAMED,
    TEXT(EventCreated, id, REQUIRED, TOKEN_LENGTH),
    TEXT(EventCreated, commitment, REQUIRED, WORD_BYTES),
    LIST(EventCreated, invitations, ROSTER_ENTRY, MAX_ENTRANTS));

SHARED_RECORD(EVENT_SUMMARY_RECORD, EventSummary, NAMED,
    TEXT(EventSummary, id, REQUIRED, TOKEN_LENGTH),
    TEXT(EventSummary, name, REQUIRED, EVENT_NAME_MAX_BYTES),
    WORD(EventSummary, format, EVENT_FORMAT_NAMES),
    WORD(EventSummary, state, EVENT_STATE_NAMES),
    NUMBER(EventSummary, opens, REQUIRED, ANY),
    MAYBE_NUMBER(EventSummary, closes, ANY),
    NUMBER(EventSummary, entrants, REQUIRED, MAX_ENTRANTS),
    TEXT(EventSummary, leader, OPTIONAL, NAME_MAX_BYTES),
    MAYBE_NUMBER(EventSummary, due, ANY),
    FLAG(EventSummary, entered, OPTIONAL),
    FLAG(EventSummary, can_play, OPTIONAL),
    TEXT(EventSummary, why_not, OPTIONAL, SENTENCE_BYTES),
    MAYBE_NUMBER(EventSummary, stage, LAST_STAGE),
    MAYBE_NUMBER(EventSummary, attempts_left, ANY),
    MAYBE_NUMBER(EventSummary, place, MAX_ENTRANTS));

SHARED_RECORD(EVENT_LIST_RECORD, EventList, NAMED,
    NUMBER(EventList, offset, REQUIRED, INT32_MAX),
    NUMBER(EventList, total, REQUIRED, ANY),
    LIST(EventList, events, EVENT_SUMMARY_RECORD, ROWS_PER_PAGE));

RECORD(STAGE_RESULT, StageResult, NAMED,
    MAYBE_NUMBER(StageResult, time_ms, LONGEST_RACE_MS),
    TEXT(StageResult, run, OPTIONAL, TOKEN_LENGTH),
    MAYBE_NUMBER(StageResult, place, MAX_ENTRANTS),
    MAYBE_NUMBER(StageResult, attempts_left, ANY));

SHARED_RECORD(STANDING_ROW_RECORD, StandingRow, NAMED,
    MAYBE_NUMBER(StandingRow, place, MAX_ENTRANTS),
    TEXT(StandingRow, name, REQUIRED, NAME_MAX_BYTES),
    NUMBER(StandingRow, attempts, REQUIRED, ANY),
    MAYBE_NUMBER(StandingRow, finishes, MAX_STAGES),
    MAYBE_NUMBER(StandingRow, total_ms, ANY),
    MAYBE_NUMBER(StandingRow, points, ANY),
    TEXT(StandingRow, note, OPTIONAL, SENTENCE_BYTES),
    LIST(StandingRow, stages, STAGE_RESULT, MAX_STAGES));

RECORD(MATCH_SIDE, MatchSide, NAMED,
    TEXT(MatchSide, name, OPTIONAL, NAME_MAX_BYTES),
    MAYBE_NUMBER(MatchSide, seed, MAX_BRACKET),
    NUMBER(MatchSide, wins, REQUIRED, MAX_BEST_OF),
    FLAG(MatchSide, checked_in, OPTIONAL));

RECORD(MATCH, MatchInfo, NAMED,
    TEXT(MatchInfo, title, REQUIRED, WORD_BYTES),
    NUMBER(MatchInfo, round, REQUIRED, 7),
    LIST(MatchInfo, sides, MATCH_SIDE, 2),
    MAYBE_NUMBER(MatchInfo, winner, 1),
    FLAG(MatchInfo, walkover, OPTIONAL),
    FLAG(MatchInfo, live, OPTIONAL),
    MAYBE_NUMBER(MatchInfo, due, ANY));

RECORD(HEAT, HeatInfo, NAMED,
    NUMBER(HeatInfo, starts, REQUIRED, ANY),
    FLAG(HeatInfo, over, OPTIONAL),
    FLAG(HeatInfo, live, OPTIONAL));

SHARED_RECORD(EVENT_PAGE_RECORD, EventPage, NAMED,
    NESTED(EventPage, summary, REQUIRED, EVENT_SUMMARY_RECORD),
    NESTED(EventPage, plan, REQUIRED, PLAN_RECORD),
    TEXT(EventPage, commitment, REQUIRED, WORD_BYTES),
    TEXT(EventPage, secret, OPTIONAL, WORD_BYTES),
    FLAG(EventPage, hidden, OPTIONAL),
    NUMBER(EventPage, offset, REQUIRED, INT32_MAX),
    LIST(EventPage, standings, STANDING_ROW_RECORD, STANDINGS_PER_PAGE),
    LIST(EventPage, own, STANDING_ROW_RECORD, 1),
    LIST(EventPage, heats, HEAT, MAX_STAGES),
    LIST(EventPage, matches, MATCH, MAX_BRACKET - 1));

SHARED_RECORD(EVENT_RUN_RECORD, EventRun, NAMED,
    TEXT(EventRun, run, REQUIRED, TOKEN_LENGTH),
    TEXT(EventRun, name, REQUIRED, NAME_MAX_BYTES),
    NUMBER(EventRun, stage, REQUIRED, LAST_STAGE),
    TEXT(EventRun, title, REQUIRED, WORD_BYTES),
    NUMBER(EventRun, date, REQUIRED, ANY),
    WORD(EventRun, status, RUN_STATUS_NAMES),
    MAYBE_NUMBER(EventRun, time_ms, LONGEST_RACE_MS),
    TEXT(EventRun, reason, OPTIONAL, CHAT_MAX_BYTES),
    TEXT(EventRun, maze, OPTIONAL, WORD_BYTES));

SHARED_RECORD(EVENT_RUNS_RECORD, EventRuns, NAMED,
    NUMBER(EventRuns, offset, REQUIRED, INT32_MAX),
    NUMBER(EventRuns, total, REQUIRED, ANY),
    LIST(EventRuns, runs, EVENT_RUN_RECORD, REPORT_MAX_ROWS));

SHARED_RECORD(EVENT_LOG_RECORD, EventLog, NAMED,
    BYTES(EventLog, bytes, EVENT_LOG_PIECE_BYTES),
    MAYBE_NUMBER(EventLog, offset, INT32_MAX),
    NUMBER(EventLog, skip, OPTIONAL, INT32_MAX));

SHARED_RECORD(ADMIN_REQUEST_RECORD, AdminRequest, NAMED,
    TEXT(AdminRequest, name, OPTIONAL, NAME_MAX_BYTES),
    TEXT(AdminRequest, address, OPTIONAL, WORD_BYTES),
    TEXT(AdminRequest, room, OPTIONAL, WORD_BYTES),
    TEXT(AdminRequest, role, OPTIONAL, WORD_BYTES),
    TEXT(AdminRequest, text, OPTIONAL, CHAT_MAX_BYTES),
    MAYBE_NUMBER(AdminRequest, seconds, 3650 * SECONDS_IN_A_DAY),
    MAYBE_NUMBER(AdminRequest, offset, INT32_MAX));

RECORD(REPORT_CELL, ReportCell, COMPACT,
    TEXT(ReportCell, text, SECRET, 4096),
    MAYBE_NUMBER(ReportCell, number, ANY));

SHARED_RECORD(REPORT_RECORD, Report, NAMED,
    TEXT(Report, text, SECRET, 5000),
    LIST(Report, columns, REPORT_CELL, REPORT_MAX_COLUMNS),
    LIST(Report, cells, REPORT_CELL, REPORT_MAX_COLUMNS * REPORT_MAX_ROWS),
    MAYBE_NUMBER(Report, next, INT32_MAX));
/* clang-format on */

const MessageSchema PLAN_SCHEMA = {"plan", .body = &PLAN_RECORD};
const MessageSchema FACT_SCHEMA = {"fact", .body = &FACT};
const MessageSchema STANDING_SCHEMA = {"standing", .body = &STANDING_ROW_RECORD};
