/* The fields of the messages in records.h. */
#include "base/name.h"
#include "protocol/fields.h"
#include "protocol/replay.h"

/* clang-format off */
SHARED_RECORD(BOARD_OPTIONS_RECORD, BoardOptions, NAMED,
    TEXT(BoardOptions, mode, OPTIONAL, WORD_BYTES),
    TEXT(BoardOptions, preset, OPTIONAL, WORD_BYTES),
    TEXT(BoardOptions, id, OPTIONAL, WORD_BYTES),
    TEXT(BoardOptions, day, OPTIONAL, WORD_BYTES),
    MAYBE_NUMBER(BoardOptions, step_ms, ANY),
    MAYBE_NUMBER(BoardOptions, fog, ANY),
    MAYBE_NUMBER(BoardOptions, lag_allowance_ms, ANY),
    FLAG(BoardOptions, bots, OPTIONAL));

SHARED_RECORD(GET_BOARD_RECORD, GetBoard, NAMED,
    NESTED(GetBoard, board, REQUIRED, BOARD_OPTIONS_RECORD),
    NUMBER(GetBoard, offset, OPTIONAL, INT32_MAX),
    NUMBER(GetBoard, limit, OPTIONAL, ROWS_PER_PAGE),
    TEXT(GetBoard, name, OPTIONAL, NAME_MAX_BYTES));

RECORD(BOARD_ROW, BoardRow, NAMED,
    NUMBER(BoardRow, place, REQUIRED, ANY),
    TEXT(BoardRow, name, REQUIRED, NAME_MAX_BYTES),
    TEXT(BoardRow, partner, OPTIONAL, NAME_MAX_BYTES),
    NUMBER(BoardRow, time_ms, REQUIRED, ANY),
    TEXT(BoardRow, run, REQUIRED, WORD_BYTES),
    NUMBER(BoardRow, date, REQUIRED, ANY),
    FLAG(BoardRow, was_paused, OPTIONAL),
    FLAG(BoardRow, own, OPTIONAL));

SHARED_RECORD(BOARD_PAGE_RECORD, BoardPage, NAMED,
    NESTED(BoardPage, board, REQUIRED, BOARD_OPTIONS_RECORD),
    NUMBER(BoardPage, offset, REQUIRED, INT32_MAX),
    NUMBER(BoardPage, total, REQUIRED, ANY),
    LIST(BoardPage, rows, BOARD_ROW, ROWS_PER_PAGE),
    LIST(BoardPage, own, BOARD_ROW, 1),
    TEXT(BoardPage, maze, OPTIONAL, WORD_BYTES),
    MAYBE_NUMBER(BoardPage, closes_at, ANY));

SHARED_RECORD(GET_BOARDS_RECORD, GetBoards, NAMED, NUMBER(GetBoards, offset, OPTIONAL, INT32_MAX));

RECORD(BOARD_SUMMARY, BoardSummary, NAMED,
    NESTED(BoardSummary, board, REQUIRED, BOARD_OPTIONS_RECORD),
    NUMBER(BoardSummary, total, REQUIRED, ANY),
    TEXT(BoardSummary, leader, REQUIRED, NAME_MAX_BYTES),
    NUMBER(BoardSummary, time_ms, REQUIRED, ANY));

SHARED_RECORD(BOARD_LIST_RECORD, BoardList, NAMED,
    NUMBER(BoardList, offset, REQUIRED, INT32_MAX),
    FLAG(BoardList, more, OPTIONAL),
    LIST(BoardList, boards, BOARD_SUMMARY, ROWS_PER_PAGE));

SHARED_RECORD(GET_HISTORY_RECORD, GetHistory, NAMED,
    TEXT(GetHistory, name, OPTIONAL, NAME_MAX_BYTES),
    FLAG(GetHistory, bests, OPTIONAL),
    NUMBER(GetHistory, offset, OPTIONAL, INT32_MAX),
    NUMBER(GetHistory, limit, OPTIONAL, ROWS_PER_PAGE));

RECORD(HISTORY_ROW, HistoryRow, NAMED,
    TEXT(HistoryRow, run, REQUIRED, WORD_BYTES),
    NUMBER(HistoryRow, date, REQUIRED, ANY),
    NESTED(HistoryRow, board, REQUIRED, BOARD_OPTIONS_RECORD),
    FLAG(HistoryRow, ranked, OPTIONAL),
    TEXT(HistoryRow, maze, OPTIONAL, WORD_BYTES),
    WORD(HistoryRow, status, RACER_STATUS_NAMES),
    MAYBE_NUMBER(HistoryRow, time_ms, ANY),
    NUMBER(HistoryRow, par_ms, REQUIRED, ANY),
    MAYBE_NUMBER(HistoryRow, place, ANY),
    NUMBER(HistoryRow, out_of, REQUIRED, ANY));

SHARED_RECORD(HISTORY_RECORD, History, NAMED,
    TEXT(History, name, REQUIRED, NAME_MAX_BYTES),
    FLAG(History, bests, OPTIONAL),
    NUMBER(History, offset, REQUIRED, INT32_MAX),
    NUMBER(History, total, REQUIRED, ANY),
    LIST(History, rows, HISTORY_ROW, ROWS_PER_PAGE));

SHARED_RECORD(GET_REPLAY_RECORD, GetReplay, NAMED,
    TEXT(GetReplay, run, REQUIRED, WORD_BYTES),
    NUMBER(GetReplay, offset, OPTIONAL, REPLAY_MAX_BYTES));

SHARED_RECORD(REPLAY_PIECE_RECORD, ReplayPiece, NAMED,
    TEXT(ReplayPiece, run, REQUIRED, WORD_BYTES),
    NUMBER(ReplayPiece, offset, REQUIRED, REPLAY_MAX_BYTES),
    NUMBER(ReplayPiece, total, REQUIRED, REPLAY_MAX_BYTES),
    BYTES(ReplayPiece, bytes, REPLAY_PIECE_BYTES));

SHARED_RECORD(GET_SPLITS_RECORD, GetSplits, NAMED,
    NESTED(GetSplits, board, REQUIRED, BOARD_OPTIONS_RECORD),
    TEXT(GetSplits, name, OPTIONAL, NAME_MAX_BYTES));

RECORD(SPLIT_RECORD_ROW, SplitRecord, NAMED,
    NUMBER(SplitRecord, best_ms, REQUIRED, LONGEST_RACE_MS),
    NUMBER(SplitRecord, segment_ms, REQUIRED, LONGEST_RACE_MS));

RECORD(GHOST, GhostInfo, NAMED,
    FLAG(GhostInfo, is_record, OPTIONAL),
    TEXT(GhostInfo, name, REQUIRED, NAME_MAX_BYTES),
    NUMBER(GhostInfo, time_ms, REQUIRED, LONGEST_RACE_MS),
    BYTES(GhostInfo, inputs, GHOST_MAX_BYTES));

SHARED_RECORD(TARGETS_RECORD, Targets, NAMED,
    MAYBE_NUMBER(Targets, round, ANY),
    NESTED(Targets, board, REQUIRED, BOARD_OPTIONS_RECORD),
    NUMBER(Targets, attempts, REQUIRED, INT32_MAX),
    LIST(Targets, splits, SPLIT_RECORD_ROW, MAX_SPLITS),
    MAYBE_NUMBER(Targets, record_ms, LONGEST_RACE_MS),
    LIST(Targets, ghosts, GHOST, 2));

SHARED_RECORD(SPLIT_RECORD, Split, NAMED,
    NUMBER(Split, round, REQUIRED, ANY),
    NUMBER(Split, index, REQUIRED, MAX_SPLITS - 1),
    NUMBER(Split, of, REQUIRED, MAX_SPLITS),
    NUMBER(Split, time_ms, REQUIRED, LONGEST_RACE_MS));

RECORD(LOSS, Loss, NAMED,
    WORD(Loss, kind, LOSS_NAMES),
    NUMBER(Loss, cell, REQUIRED, LAST_CELL),
    NUMBER(Loss, at_ms, REQUIRED, LONGEST_RACE_MS),
    NUMBER(Loss, lost_ms, REQUIRED, LONGEST_RACE_MS),
    NUMBER(Loss, steps, REQUIRED, MAX_RACER_STEPS));

SHARED_RECORD(REVIEW_RECORD, Review, NAMED,
    NUMBER(Review, round, REQUIRED, ANY),
    NUMBER(Review, wrong_turns, REQUIRED, MAX_RACER_STEPS),
    NUMBER(Review, wrong_turns_ms, REQUIRED, LONGEST_RACE_MS),
    NUMBER(Review, hesitations, REQUIRED, MAX_RACER_STEPS),
    NUMBER(Review, hesitations_ms, REQUIRED, LONGEST_RACE_MS),
    NUMBER(Review, late_ms, REQUIRED, LONGEST_RACE_MS),
    LIST(Review, worst, LOSS, WORST_LOSSES));
/* clang-format on */
