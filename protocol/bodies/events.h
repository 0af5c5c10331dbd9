/* The bodies of the messages about competitions, and of the host's tools.
 * bodies.h explains the rows. */
/* clang-format off */

/* All requests about one event have this body. Each uses only some of the fields. */
RECORD(EventRequest, NAMED,
    TEXT(EventRequest, event, REQUIRED, WORD_BYTES) /* its ID, or the start of it */
    MAYBE_NUMBER(EventRequest, stage, LAST_STAGE)
    MAYBE_FLAG(EventRequest, practice)
    MAYBE_FLAG(EventRequest, as_logged) /* A bundle needs the names that its log has. */
    MAYBE_NUMBER(EventRequest, offset, INT32_MAX)
    MAYBE_NUMBER(EventRequest, skip, INT32_MAX)
    TEXT(EventRequest, name, OPTIONAL, NAME_MAX_BYTES)
    TEXT(EventRequest, run, OPTIONAL, WORD_BYTES)
    MAYBE_NUMBER(EventRequest, seconds, ANY)
    TEXT(EventRequest, reason, OPTIONAL, CHAT_MAX_BYTES)
    TEXT(EventRequest, replaces, OPTIONAL, NAME_MAX_BYTES)
    TEXT(EventRequest, match, OPTIONAL, CHAT_MAX_BYTES) /* its title, or one of its players */
    MAYBE_FLAG(EventRequest, takes_deltas)) /* only from /live, which says no hello */

RECORD(EventEdit, NAMED,
    TEXT(EventEdit, event, REQUIRED, WORD_BYTES)
    NESTED(EventEdit, plan, REQUIRED, EventPlan))

/* `code` is NULL in a roster, and for a name that was claimed already. */
RECORD(RosterEntry, NAMED,
    TEXT(RosterEntry, name, REQUIRED, NAME_MAX_BYTES)
    TEXT(RosterEntry, code, SECRET, WORD_BYTES))

RECORD(RosterPart, NAMED,
    NUMBER(RosterPart, offset, OPTIONAL, MAX_ENTRANTS)
    LIST(RosterPart, names, RosterEntry, MAX_ENTRANTS))

RECORD(EventCreated, NAMED,
    TEXT(EventCreated, id, REQUIRED, TOKEN_LENGTH)
    TEXT(EventCreated, commitment, REQUIRED, WORD_BYTES)
    LIST(EventCreated, invitations, RosterEntry, MAX_ENTRANTS))

RECORD(Leader, NAMED, TEXT(Leader, name, REQUIRED, NAME_MAX_BYTES))

/* The members from `entered` on are about the player who asked. */
RECORD(EventSummary, NAMED,
    TEXT(EventSummary, id, REQUIRED, TOKEN_LENGTH)
    TEXT(EventSummary, name, REQUIRED, EVENT_NAME_MAX_BYTES)
    WORD(EventSummary, format, EVENT_FORMAT_NAMES)
    WORD(EventSummary, state, EVENT_STATE_NAMES)
    DATE(EventSummary, opens)
    MAYBE_NUMBER(EventSummary, closes, ANY)
    NUMBER(EventSummary, entrants, REQUIRED, MAX_ENTRANTS)
    TEXT(EventSummary, leader, OPTIONAL, NAME_MAX_BYTES) /* the first of `leaders` */
    MAYBE_LIST(EventSummary, leaders, Leader, MOST_LEADERS_NAMED) /* who share first place */
    MAYBE_NUMBER(EventSummary, leaders_total, MAX_ENTRANTS)
    TEXT(EventSummary, season, OPTIONAL, SEASON_NAME_MAX_BYTES) /* if it counts in one */
    MAYBE_NUMBER(EventSummary, due, ANY) /* the next heat's start, or the deadline of your match */
    FLAG(EventSummary, entered, OPTIONAL)
    FLAG(EventSummary, can_play, OPTIONAL)
    TEXT(EventSummary, why_not, OPTIONAL, SENTENCE_BYTES)
    MAYBE_NUMBER(EventSummary, stage, LAST_STAGE) /* that you would play */
    MAYBE_NUMBER(EventSummary, attempts_left, ANY)
    MAYBE_NUMBER(EventSummary, place, MAX_ENTRANTS)
    MAYBE_FLAG(EventSummary, can_sign_up)
    MAYBE_FLAG(EventSummary, can_withdraw)
    MAYBE_FLAG(EventSummary, can_watch_runs))

RECORD(EventList, NAMED,
    NUMBER(EventList, offset, REQUIRED, INT32_MAX)
    NUMBER(EventList, total, REQUIRED, ANY)
    LIST(EventList, events, EventSummary, ROWS_PER_PAGE))

RECORD(StageResult, NAMED,
    MAYBE_NUMBER(StageResult, time_ms, LONGEST_RACE_MS)
    TEXT(StageResult, run, OPTIONAL, TOKEN_LENGTH)
    MAYBE_NUMBER(StageResult, place, MAX_ENTRANTS)
    MAYBE_NUMBER(StageResult, attempts_left, ANY))

RECORD(StandingRow, NAMED,
    MAYBE_NUMBER(StandingRow, place, MAX_ENTRANTS)
    TEXT(StandingRow, name, REQUIRED, NAME_MAX_BYTES)
    NUMBER(StandingRow, attempts, REQUIRED, ANY)
    MAYBE_NUMBER(StandingRow, finishes, MAX_STAGES)
    MAYBE_NUMBER(StandingRow, total_ms, ANY)
    MAYBE_NUMBER(StandingRow, points, ANY)
    TEXT(StandingRow, note, OPTIONAL, SENTENCE_BYTES)
    LIST(StandingRow, stages, StageResult, MAX_STAGES)
    MAYBE_FLAG(StandingRow, over_ssh)
    MAYBE_NUMBER(StandingRow, buchholz, ANY))

RECORD(MatchSide, NAMED,
    TEXT(MatchSide, name, OPTIONAL, NAME_MAX_BYTES) /* NULL for a bye, or while it is not known */
    MAYBE_NUMBER(MatchSide, seed, MAX_BRACKET)
    NUMBER(MatchSide, wins, REQUIRED, MAX_BEST_OF)
    FLAG(MatchSide, checked_in, OPTIONAL)
    MAYBE_FLAG(MatchSide, bye)
    MAYBE_NUMBER(MatchSide, from, LAST_STAGE) /* the match of the round before, whose winner it is */
    TEXT(MatchSide, awaits, OPTIONAL, WORD_BYTES)) /* else who will come: "loser of semi-final 1" */

RECORD(MatchInfo, NAMED,
    TEXT(MatchInfo, title, REQUIRED, WORD_BYTES)
    NUMBER(MatchInfo, round, REQUIRED, MAX_ROUNDS - 1)
    LIST(MatchInfo, sides, MatchSide, 2)
    MAYBE_NUMBER(MatchInfo, winner, 1) /* a side */
    FLAG(MatchInfo, walkover, OPTIONAL)
    FLAG(MatchInfo, live, OPTIONAL)
    MAYBE_NUMBER(MatchInfo, due, ANY)
    TEXT(MatchInfo, note, OPTIONAL, WORD_BYTES))

/* A run of an event's `matches`. */
RECORD(RoundInfo, NAMED,
    TEXT(RoundInfo, title, REQUIRED, WORD_BYTES)
    NUMBER(RoundInfo, first, REQUIRED, LAST_STAGE)
    NUMBER(RoundInfo, count, REQUIRED, MAX_BRACKET))

/* See MatchSection in event/format.h. With a `prize`, its rounds are drawn as a tree. */
RECORD(SectionInfo, NAMED,
    TEXT(SectionInfo, title, REQUIRED, WORD_BYTES)
    LIST(SectionInfo, rounds, RoundInfo, MAX_ROUNDS)
    TEXT(SectionInfo, prize, OPTIONAL, WORD_BYTES)
    MAYBE_NUMBER(SectionInfo, place, MAX_BRACKET)
    TEXT(SectionInfo, winner, OPTIONAL, NAME_MAX_BYTES))

RECORD(HeatInfo, NAMED,
    DATE(HeatInfo, starts)
    FLAG(HeatInfo, over, OPTIONAL)
    FLAG(HeatInfo, live, OPTIONAL))

RECORD(EventChange, NAMED,
    DATE(EventChange, date)
    TEXT(EventChange, text, REQUIRED, SENTENCE_BYTES)
    TEXT(EventChange, by, REQUIRED, NAME_MAX_BYTES))

RECORD(EventPage, NAMED,
    NESTED(EventPage, summary, REQUIRED, EventSummary)
    NESTED(EventPage, plan, REQUIRED, EventPlan)
    TEXT(EventPage, commitment, REQUIRED, WORD_BYTES)
    TEXT(EventPage, secret, OPTIONAL, WORD_BYTES)
    FLAG(EventPage, hidden, OPTIONAL) /* others' times are hidden */
    NUMBER(EventPage, offset, REQUIRED, INT32_MAX)
    LIST(EventPage, standings, StandingRow, STANDINGS_PER_PAGE)
    LIST(EventPage, own, StandingRow, 1) /* none or one */
    MAYBE_NESTED(EventPage, first_plan, EventPlan) /* if it has been edited */
    MAYBE_LIST(EventPage, changes, EventChange, MOST_CHANGES_SHOWN) /* the latest first */
    LIST(EventPage, heats, HeatInfo, MAX_STAGES)
    LIST(EventPage, matches, MatchInfo, MAX_MATCHES)
    MAYBE_LIST(EventPage, sections, SectionInfo, MAX_SECTIONS))

RECORD(GetSeason, NAMED,
    TEXT(GetSeason, name, REQUIRED, SEASON_NAME_MAX_BYTES)
    NUMBER(GetSeason, offset, OPTIONAL, INT32_MAX))

RECORD(SeasonEvent, NAMED,
    TEXT(SeasonEvent, id, REQUIRED, TOKEN_LENGTH)
    TEXT(SeasonEvent, name, REQUIRED, EVENT_NAME_MAX_BYTES)
    WORD(SeasonEvent, state, EVENT_STATE_NAMES)
    DATE(SeasonEvent, opens))

/* It is empty for an event that gave the player nothing. */
RECORD(SeasonResult, NAMED,
    MAYBE_NUMBER(SeasonResult, place, MAX_ENTRANTS)
    MAYBE_NUMBER(SeasonResult, points, MAX_POINTS))

RECORD(SeasonRow, NAMED,
    NUMBER(SeasonRow, place, REQUIRED, ANY)
    TEXT(SeasonRow, name, REQUIRED, NAME_MAX_BYTES)
    NUMBER(SeasonRow, points, REQUIRED, ANY)
    NUMBER(SeasonRow, wins, REQUIRED, MAX_SEASON_EVENTS)
    NUMBER(SeasonRow, events, REQUIRED, MAX_SEASON_EVENTS)
    LIST(SeasonRow, results, SeasonResult, MAX_SEASON_EVENTS)) /* one for each of the page's events */

RECORD(SeasonPage, NAMED,
    TEXT(SeasonPage, name, REQUIRED, SEASON_NAME_MAX_BYTES)
    TEXT(SeasonPage, rule, REQUIRED, SENTENCE_BYTES)
    LIST(SeasonPage, events, SeasonEvent, MAX_SEASON_EVENTS) /* in the order of their opening */
    NUMBER(SeasonPage, offset, REQUIRED, INT32_MAX)
    NUMBER(SeasonPage, total, REQUIRED, ANY)
    LIST(SeasonPage, rows, SeasonRow, ROWS_PER_PAGE)
    MAYBE_NESTED(SeasonPage, own, SeasonRow))

RECORD(EventRun, NAMED,
    TEXT(EventRun, run, REQUIRED, TOKEN_LENGTH)
    TEXT(EventRun, name, REQUIRED, NAME_MAX_BYTES)
    NUMBER(EventRun, stage, REQUIRED, LAST_STAGE)
    TEXT(EventRun, title, REQUIRED, WORD_BYTES)
    DATE(EventRun, date)
    WORD(EventRun, status, RUN_STATUS_NAMES)
    MAYBE_NUMBER(EventRun, time_ms, LONGEST_RACE_MS)
    TEXT(EventRun, reason, OPTIONAL, CHAT_MAX_BYTES)
    TEXT(EventRun, maze, OPTIONAL, WORD_BYTES)
    MAYBE_FLAG(EventRun, over_ssh)
    MAYBE_NUMBER(EventRun, outage_ms, ANY))

RECORD(EventRuns, NAMED,
    NUMBER(EventRuns, offset, REQUIRED, INT32_MAX)
    NUMBER(EventRuns, total, REQUIRED, ANY)
    LIST(EventRuns, runs, EventRun, REPORT_MAX_ROWS))

/* A piece of the stream of facts and replays. `offset` and `skip` ask for the next, if any. */
RECORD(EventLog, NAMED,
    BYTES(EventLog, bytes, EVENT_LOG_PIECE_BYTES)
    MAYBE_NUMBER(EventLog, offset, INT32_MAX)
    NUMBER(EventLog, skip, OPTIONAL, INT32_MAX))

/* All the admin_ requests have this body. Each uses only some of the fields. */
RECORD(AdminRequest, NAMED,
    TEXT(AdminRequest, name, OPTIONAL, NAME_MAX_BYTES)
    TEXT(AdminRequest, address, OPTIONAL, WORD_BYTES)
    TEXT(AdminRequest, room, OPTIONAL, WORD_BYTES)
    TEXT(AdminRequest, role, OPTIONAL, WORD_BYTES)
    TEXT(AdminRequest, text, OPTIONAL, CHAT_MAX_BYTES)
    MAYBE_NUMBER(AdminRequest, seconds, 3650 * SECONDS_IN_A_DAY)
    MAYBE_NUMBER(AdminRequest, offset, INT32_MAX)
    MAYBE_FLAG(AdminRequest, exact)
    TEXT(AdminRequest, run, OPTIONAL, WORD_BYTES)
    TEXT(AdminRequest, new_name, OPTIONAL, NAME_MAX_BYTES)
    MAYBE_NUMBER(AdminRequest, report, ANY))

/* Either text or a number, or neither. */
RECORD(ReportCell, COMPACT,
    TEXT(ReportCell, text, SECRET, 4096)
    MAYBE_NUMBER(ReportCell, number, ANY))

/* The answer to the host or an organiser: a sentence, a table, or both. */
RECORD(Report, NAMED,
    TEXT(Report, text, SECRET, 5000)
    LIST(Report, columns, ReportCell, REPORT_MAX_COLUMNS)
    LIST(Report, cells, ReportCell, REPORT_MAX_COLUMNS * REPORT_MAX_ROWS) /* row by row */
    MAYBE_NUMBER(Report, next, INT32_MAX)) /* the offset of the next page */
