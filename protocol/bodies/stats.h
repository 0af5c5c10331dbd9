/* The bodies of the messages about a player's progress. bodies.h explains the rows. */
/* clang-format off */

RECORD(GetStats, NAMED,
    TEXT(GetStats, name, OPTIONAL, NAME_MAX_BYTES)
    TEXT(GetStats, preset, OPTIONAL, WORD_BYTES))

RECORD(PresetRuns, NAMED,
    TEXT(PresetRuns, preset, REQUIRED, WORD_BYTES)
    NUMBER(PresetRuns, runs, REQUIRED, ANY))

RECORD(LostTime, NAMED,
    NUMBER(LostTime, finishes, REQUIRED, TREND_LENGTH)
    NUMBER(LostTime, average_ms, REQUIRED, ANY)
    NUMBER(LostTime, wrong_turns_percent, REQUIRED, 100)
    NUMBER(LostTime, hesitation_percent, REQUIRED, 100))

RECORD(DailyStreak, NAMED,
    NUMBER(DailyStreak, streak, REQUIRED, ANY)
    NUMBER(DailyStreak, longest_streak, REQUIRED, ANY)
    TEXT(DailyStreak, day, OPTIONAL, WORD_BYTES) /* the last of the streak, which `line` is about */
    TEXT(DailyStreak, line, OPTIONAL, CHAT_MAX_BYTES))

RECORD(PlayerStats, NAMED,
    TEXT(PlayerStats, name, REQUIRED, NAME_MAX_BYTES)
    TEXT(PlayerStats, preset, OPTIONAL, WORD_BYTES)
    LIST(PlayerStats, presets, PresetRuns, ROWS_PER_PAGE)
    NUMBER(PlayerStats, runs, REQUIRED, ANY)
    NUMBER(PlayerStats, finishes, REQUIRED, ANY)
    MAYBE_NUMBER(PlayerStats, finish_percent, 100)
    MAYBE_NUMBER(PlayerStats, best_ms, ANY)
    MAYBE_NUMBER(PlayerStats, average_ms, ANY)
    MAYBE_NUMBER(PlayerStats, earlier_average_ms, ANY)
    NUMBERS(PlayerStats, trend_ms, TREND_LENGTH)
    MAYBE_NESTED(PlayerStats, lost, LostTime)
    NESTED(PlayerStats, daily, REQUIRED, DailyStreak))
