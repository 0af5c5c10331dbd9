/* The bodies of the messages about saved games: leaderboards, histories, splits and replays.
 * bodies.h explains the rows. */
/* clang-format off */

/* `limit` is 0 for a whole page. */
RECORD(GetBoard, NAMED,
    NESTED(GetBoard, board, REQUIRED, BoardOptions)
    NUMBER(GetBoard, offset, OPTIONAL, INT32_MAX)
    NUMBER(GetBoard, limit, OPTIONAL, ROWS_PER_PAGE)
    TEXT(GetBoard, name, OPTIONAL, NAME_MAX_BYTES))

/* One of the five runs of an average. An unfinished one has no time. */
RECORD(AverageRun, NAMED,
    MAYBE_NUMBER(AverageRun, time_ms, ANY)
    FLAG(AverageRun, dropped, OPTIONAL)
    TEXT(AverageRun, run, OPTIONAL, WORD_BYTES)) /* only on a board */

RECORD(BoardRow, NAMED,
    NUMBER(BoardRow, place, REQUIRED, ANY)
    TEXT(BoardRow, name, REQUIRED, NAME_MAX_BYTES)
    TEXT(BoardRow, partner, OPTIONAL, NAME_MAX_BYTES)
    NUMBER(BoardRow, time_ms, REQUIRED, ANY)
    TEXT(BoardRow, run, REQUIRED, WORD_BYTES)
    DATE(BoardRow, date)
    FLAG(BoardRow, was_paused, OPTIONAL)
    FLAG(BoardRow, own, OPTIONAL)
    MAYBE_LIST(BoardRow, runs, AverageRun, AVERAGE_RUNS)
    MAYBE_FLAG(BoardRow, over_ssh)
    WORDS(BoardRow, flags, RUN_FLAG_NAMES)
    TEXT(BoardRow, why_flagged, OPTIONAL, SENTENCE_BYTES))

RECORD(BoardPage, NAMED,
    NESTED(BoardPage, board, REQUIRED, BoardOptions)
    NUMBER(BoardPage, offset, REQUIRED, INT32_MAX)
    NUMBER(BoardPage, total, REQUIRED, ANY)
    LIST(BoardPage, rows, BoardRow, ROWS_PER_PAGE)
    LIST(BoardPage, own, BoardRow, 1) /* none or one */
    TEXT(BoardPage, maze, OPTIONAL, WORD_BYTES)
    MAYBE_NUMBER(BoardPage, closes_at, ANY))

RECORD(GetBoards, NAMED,
    NUMBER(GetBoards, offset, OPTIONAL, INT32_MAX)
    MAYBE_FLAG(GetBoards, averages))

RECORD(BoardSummary, NAMED,
    NESTED(BoardSummary, board, REQUIRED, BoardOptions)
    NUMBER(BoardSummary, total, REQUIRED, ANY)
    TEXT(BoardSummary, leader, REQUIRED, NAME_MAX_BYTES)
    NUMBER(BoardSummary, time_ms, REQUIRED, ANY))

RECORD(BoardList, NAMED,
    NUMBER(BoardList, offset, REQUIRED, INT32_MAX)
    FLAG(BoardList, more, OPTIONAL)
    LIST(BoardList, boards, BoardSummary, ROWS_PER_PAGE))

RECORD(Disqualification, NAMED,
    TEXT(Disqualification, name, REQUIRED, NAME_MAX_BYTES)
    TEXT(Disqualification, reason, REQUIRED, CHAT_MAX_BYTES))

/* The event that a run was part of. Rulings come later than the replay, so its file has none. */
RECORD(RunEvent, NAMED,
    TEXT(RunEvent, id, REQUIRED, TOKEN_LENGTH)
    TEXT(RunEvent, name, REQUIRED, EVENT_NAME_MAX_BYTES)
    TEXT(RunEvent, title, REQUIRED, WORD_BYTES)
    LIST(RunEvent, disqualified, Disqualification, MAX_RACERS))

RECORD(GetHistory, NAMED,
    TEXT(GetHistory, name, OPTIONAL, NAME_MAX_BYTES)
    FLAG(GetHistory, bests, OPTIONAL)
    NUMBER(GetHistory, offset, OPTIONAL, INT32_MAX)
    NUMBER(GetHistory, limit, OPTIONAL, ROWS_PER_PAGE)
    MAYBE_FLAG(GetHistory, averages)
    MAYBE_FLAG(GetHistory, fold)
    MAYBE_FLAG(GetHistory, events))

RECORD(HistoryRow, NAMED,
    TEXT(HistoryRow, run, REQUIRED, WORD_BYTES)
    DATE(HistoryRow, date)
    NESTED(HistoryRow, board, REQUIRED, BoardOptions)
    FLAG(HistoryRow, ranked, OPTIONAL)
    TEXT(HistoryRow, maze, OPTIONAL, WORD_BYTES)
    WORD(HistoryRow, status, RACER_STATUS_NAMES)
    MAYBE_NUMBER(HistoryRow, time_ms, ANY)
    NUMBER(HistoryRow, par_ms, REQUIRED, ANY)
    MAYBE_NUMBER(HistoryRow, place, ANY) /* in the race; among bests, on the board */
    NUMBER(HistoryRow, out_of, REQUIRED, ANY)
    MAYBE_NUMBER(HistoryRow, folded, ANY) /* how many runs the row stands for, if several */
    MAYBE_FLAG(HistoryRow, held)
    MAYBE_FLAG(HistoryRow, struck)
    MAYBE_FLAG(HistoryRow, over_ssh)
    MAYBE_NESTED(HistoryRow, event, RunEvent))

RECORD(History, NAMED,
    TEXT(History, name, REQUIRED, NAME_MAX_BYTES)
    FLAG(History, bests, OPTIONAL)
    NUMBER(History, offset, REQUIRED, INT32_MAX)
    NUMBER(History, total, REQUIRED, ANY)
    LIST(History, rows, HistoryRow, ROWS_PER_PAGE)
    MAYBE_NUMBER(History, games, ANY)) /* when folded, as `total` then counts rows */

RECORD(RecentGame, NAMED,
    TEXT(RecentGame, run, REQUIRED, WORD_BYTES)
    DATE(RecentGame, date)
    NESTED(RecentGame, board, REQUIRED, BoardOptions)
    NUMBER(RecentGame, racers, REQUIRED, MAX_RACERS)
    TEXT(RecentGame, winner, REQUIRED, NAME_MAX_BYTES)
    FLAG(RecentGame, bot, OPTIONAL)
    FLAG(RecentGame, ghost, OPTIONAL)
    NUMBER(RecentGame, time_ms, REQUIRED, ANY))

RECORD(Recent, NAMED, LIST(Recent, games, RecentGame, RECENT_GAMES))

RECORD(GetReplay, NAMED,
    TEXT(GetReplay, run, REQUIRED, WORD_BYTES)
    NUMBER(GetReplay, offset, OPTIONAL, REPLAY_MAX_BYTES))

/* What moderation has changed about one racer since a replay was saved. */
RECORD(RacerNote, NAMED,
    NUMBER(RacerNote, racer, REQUIRED, LAST_RACER)
    TEXT(RacerNote, name, OPTIONAL, NAME_MAX_BYTES)
    TEXT(RacerNote, struck, OPTIONAL, CHAT_MAX_BYTES) /* the reason */
    TEXT(RacerNote, why_flagged, OPTIONAL, SENTENCE_BYTES))

RECORD(ReplayPiece, NAMED,
    TEXT(ReplayPiece, run, REQUIRED, WORD_BYTES)
    NUMBER(ReplayPiece, offset, REQUIRED, REPLAY_MAX_BYTES)
    NUMBER(ReplayPiece, total, REQUIRED, REPLAY_MAX_BYTES)
    BYTES(ReplayPiece, bytes, REPLAY_PIECE_BYTES)
    MAYBE_NESTED(ReplayPiece, event, RunEvent) /* These two are only in the first piece. */
    MAYBE_LIST(ReplayPiece, notes, RacerNote, MAX_RACERS))

/* A player asks the moderators to look at a run, or else at a name. */
RECORD(FileReport, NAMED,
    TEXT(FileReport, run, OPTIONAL, WORD_BYTES)
    TEXT(FileReport, name, OPTIONAL, NAME_MAX_BYTES)
    TEXT(FileReport, reason, OPTIONAL, CHAT_MAX_BYTES))

RECORD(NewName, NAMED, TEXT(NewName, name, REQUIRED, NAME_MAX_BYTES))

RECORD(GetSplits, NAMED,
    NESTED(GetSplits, board, REQUIRED, BoardOptions)
    TEXT(GetSplits, name, OPTIONAL, NAME_MAX_BYTES))

/* The best run's time at a checkpoint, and the least that its segment has ever taken. */
RECORD(SplitRecord, NAMED,
    NUMBER(SplitRecord, best_ms, REQUIRED, LONGEST_RACE_MS)
    NUMBER(SplitRecord, segment_ms, REQUIRED, LONGEST_RACE_MS))

RECORD(GhostInfo, NAMED,
    FLAG(GhostInfo, is_record, OPTIONAL) /* or else the player's own best */
    TEXT(GhostInfo, name, REQUIRED, NAME_MAX_BYTES)
    NUMBER(GhostInfo, time_ms, REQUIRED, LONGEST_RACE_MS)
    BYTES(GhostInfo, inputs, GHOST_MAX_BYTES))

/* What a player runs against in a time trial. */
RECORD(Targets, NAMED,
    MAYBE_NUMBER(Targets, round, ANY)
    NESTED(Targets, board, REQUIRED, BoardOptions)
    NUMBER(Targets, attempts, REQUIRED, INT32_MAX)
    LIST(Targets, splits, SplitRecord, MAX_SPLITS)
    MAYBE_NUMBER(Targets, record_ms, LONGEST_RACE_MS)
    LIST(Targets, ghosts, GhostInfo, 2))

RECORD(Split, NAMED,
    NUMBER(Split, round, REQUIRED, ANY)
    NUMBER(Split, index, REQUIRED, MAX_SPLITS - 1)
    NUMBER(Split, of, REQUIRED, MAX_SPLITS)
    NUMBER(Split, time_ms, REQUIRED, LONGEST_RACE_MS))

RECORD(Review, NAMED,
    NUMBER(Review, round, REQUIRED, ANY)
    NUMBER(Review, wrong_turns, REQUIRED, MAX_RACER_STEPS)
    NUMBER(Review, wrong_turns_ms, REQUIRED, LONGEST_RACE_MS)
    NUMBER(Review, hesitations, REQUIRED, MAX_RACER_STEPS)
    NUMBER(Review, hesitations_ms, REQUIRED, LONGEST_RACE_MS)
    NUMBER(Review, late_ms, REQUIRED, LONGEST_RACE_MS)
    LIST(Review, worst, Loss, WORST_LOSSES))
