/* The records of a saved room. protocol/bodies.h explains the rows. A later release must read what
 * an earlier one wrote, so fields are only ever added. */
/* clang-format off */

/* No token or password is here. `session` and `password_hash` are hashes. */
RECORD(SavedSeat, NAMED,
    NUMBER(SavedSeat, player, REQUIRED, ANY)
    TEXT(SavedSeat, name, REQUIRED, NAME_MAX_BYTES)
    NUMBER(SavedSeat, account, REQUIRED, ANY)
    TEXT(SavedSeat, session, REQUIRED, TOKEN_LENGTH)
    TEXT(SavedSeat, ssh_visitor, REQUIRED, TOKEN_LENGTH)
    FLAG(SavedSeat, bot, REQUIRED)
    NUMBER(SavedSeat, edition, REQUIRED, ANY)
    FLAG(SavedSeat, spectating, REQUIRED)
    FLAG(SavedSeat, ready, REQUIRED)
    FLAG(SavedSeat, wants_rivals, REQUIRED)
    MAYBE_NUMBER(SavedSeat, rating, INT32_MAX)
    NUMBER(SavedSeat, role, REQUIRED, NAVIGATOR)
    FLAG(SavedSeat, chose_role, REQUIRED)
    TEXT(SavedSeat, letter, REQUIRED, 1)
    NUMBER(SavedSeat, colour, REQUIRED, LAST_RACER)
    MAYBE_FLAG(SavedSeat, had_admin_token)
    MAYBE_NUMBER(SavedSeat, racer, LAST_RACER)
    MAYBE_NUMBER(SavedSeat, awaited_at_lead, ANY)) /* left out for someone who was away anyway */

/* A ghost has no strategy. */
RECORD(SavedRival, NAMED,
    NUMBER(SavedRival, player, REQUIRED, ANY)
    TEXT(SavedRival, name, REQUIRED, NAME_MAX_BYTES)
    TEXT(SavedRival, letter, REQUIRED, 1)
    NUMBER(SavedRival, colour, REQUIRED, LAST_RACER)
    TEXT(SavedRival, strategy, OPTIONAL, WORD_BYTES)
    TEXT(SavedRival, skill, OPTIONAL, WORD_BYTES)
    FLAG(SavedRival, for_one_race, REQUIRED))

RECORD(SavedScore, NAMED,
    NUMBER(SavedScore, player, REQUIRED, ANY)
    TEXT(SavedScore, name, REQUIRED, NAME_MAX_BYTES)
    TEXT(SavedScore, letter, REQUIRED, 1)
    NUMBER(SavedScore, colour, REQUIRED, LAST_RACER)
    FLAG(SavedScore, bot, REQUIRED)
    MAYBE_FLAG(SavedScore, over_ssh)
    FLAG(SavedScore, is_seated, REQUIRED)
    NUMBER(SavedScore, score, REQUIRED, ANY)
    NUMBER(SavedScore, wins, REQUIRED, MAX_FIRST_TO))

RECORD(SavedKick, NAMED,
    NUMBER(SavedKick, player, REQUIRED, ANY)
    NUMBER(SavedKick, account, REQUIRED, ANY)
    TEXT(SavedKick, address, REQUIRED, WORD_BYTES))

RECORD(SavedTrial, NAMED,
    TEXT(SavedTrial, run, REQUIRED, TOKEN_LENGTH)
    MAYBE_NUMBER(SavedTrial, time_ms, LONGEST_RACE_MS))

/* What the replay's header lacks of a racer. */
RECORD(SavedParticipant, NAMED,
    NUMBER(SavedParticipant, player, REQUIRED, ANY)
    NUMBER(SavedParticipant, account, REQUIRED, ANY)
    NUMBER(SavedParticipant, score_before, REQUIRED, ANY))

RECORD(SavedRound, NAMED,
    NESTED(SavedRound, header, REQUIRED, Replay)
    LIST(SavedRound, participants, SavedParticipant, MAX_RACERS)
    NUMBER(SavedRound, rival_count, REQUIRED, MAX_RACERS)
    NUMBER(SavedRound, elapsed_ms, REQUIRED, ANY)
    FLAG(SavedRound, clock_runs, REQUIRED)
    NUMBER(SavedRound, lead_ms, REQUIRED, ANY)
    TEXT(SavedRound, board, OPTIONAL, SENTENCE_BYTES)
    TEXT(SavedRound, why_unranked, OPTIONAL, SENTENCE_BYTES)
    TEXT(SavedRound, why_unrated, OPTIONAL, SENTENCE_BYTES)
    NUMBER(SavedRound, secret_until, REQUIRED, ANY)
    FLAG(SavedRound, seed_chosen, REQUIRED)
    FLAG(SavedRound, window_is_open, REQUIRED)
    FLAG(SavedRound, hides_route, REQUIRED)
    FLAG(SavedRound, is_void, REQUIRED)
    FLAG(SavedRound, stays_secret, REQUIRED)
    FLAG(SavedRound, open_fog, REQUIRED)
    FLAG(SavedRound, shared_fog, REQUIRED)
    FLAG(SavedRound, show_explorer, REQUIRED)
    BYTES(SavedRound, results, REPLY_MAX_BYTES)) /* the message, once it has been sent */

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the fields go by subject. */
RECORD(SavedRoom, NAMED,
    TEXT(SavedRoom, kind, REQUIRED, WORD_BYTES)
    WORD(SavedRoom, phase, PHASE_NAMES)
    NESTED(SavedRoom, settings, REQUIRED, SettingsPatch)
    TEXT(SavedRoom, seed, REQUIRED, SEED_BYTES)
    TEXT(SavedRoom, password_hash, OPTIONAL, TOKEN_LENGTH)
    NUMBER(SavedRoom, round_number, REQUIRED, ANY)
    NUMBER(SavedRoom, host, REQUIRED, ANY)
    FLAG(SavedRoom, is_finished, REQUIRED)
    NUMBER(SavedRoom, match_race, REQUIRED, ANY)
    FLAG(SavedRoom, match_over, REQUIRED)
    FLAG(SavedRoom, match_continues, REQUIRED)
    LIST(SavedRoom, seats, SavedSeat, MAX_RACERS + MAX_SPECTATORS)
    LIST(SavedRoom, rivals, SavedRival, MAX_RACERS)
    LIST(SavedRoom, scores, SavedScore, ANY)
    LIST(SavedRoom, kicks, SavedKick, KICKS_REMEMBERED)
    LIST(SavedRoom, trials, SavedTrial, AVERAGE_RUNS)
    TEXT(SavedRoom, ghost_maze, REQUIRED, SENTENCE_BYTES)
    TEXT(SavedRoom, event, OPTIONAL, TOKEN_LENGTH)
    NUMBER(SavedRoom, stage, REQUIRED, ANY)
    MAYBE_NESTED(SavedRoom, round, SavedRound))

RECORD(SavedClock, COMPACT,
    NUMBER(SavedClock, racer, REQUIRED, LAST_RACER)
    NUMBER(SavedClock, seq, REQUIRED, ANY)
    NUMBER(SavedClock, refunded_ms, REQUIRED, ANY)
    NUMBER(SavedClock, owed_ms, REQUIRED, ANY)
    NUMBER(SavedClock, owed_from, REQUIRED, ANY)
    NUMBER(SavedClock, owed_until, REQUIRED, ANY))

RECORD(SavedRivalStep, COMPACT,
    NUMBER(SavedRivalStep, rival, REQUIRED, LAST_RACER)
    NUMBER(SavedRivalStep, direction, REQUIRED, WEST)
    NUMBER(SavedRivalStep, stamp, REQUIRED, LONGEST_RACE_MS))

/* What a round has added since its last piece. Only the first has the rivals' steps. */
RECORD(SavedPiece, NAMED,
    NUMBER(SavedPiece, at, REQUIRED, ANY)
    BYTES(SavedPiece, journal, JOURNAL_MAX_BYTES)
    LIST(SavedPiece, clocks, SavedClock, MAX_RACERS)
    MAYBE_LIST(SavedPiece, rival_steps, SavedRivalStep, ANY))
