/* Every code that an `error`, `notice` or `left` message can carry. To add one, add a row. */
#pragma once

#include "game/rules.h"

#define ERROR_CODES(X)                                    \
    /* The message itself is wrong. */                    \
    X(BAD_MESSAGE, "bad_message")                         \
    X(UNKNOWN_MESSAGE, "unknown_message")                 \
    X(MALFORMED, "malformed")                             \
    X(TOO_LARGE, "too_large")                             \
    X(TOO_DEEP, "too_deep")                               \
    /* The sender or the moment is wrong. */              \
    X(ELSEWHERE, "elsewhere")                             \
    X(LEASE_LOST, "lease_lost")                           \
    X(NO_HELLO, "no_hello")                               \
    X(OUT_OF_TURN, "out_of_turn")                         \
    X(FORBIDDEN, "forbidden")                             \
    X(IN_ROOM, "in_room")                                 \
    X(NOT_IN_ROOM, "not_in_room")                         \
    X(NOT_HOST, "not_host")                               \
    X(SPECTATOR, "spectator")                             \
    X(EVENT_ROOM, "event_room")                           \
    X(RATED_ROOM, "rated_room")                           \
    X(MUTED, "muted")                                     \
    /* A limit was reached, or the server is stopping. */ \
    X(SERVER_FULL, "server_full")                         \
    X(TOO_MANY_CONNECTIONS, "too_many_connections")       \
    X(TOO_MANY_REQUESTS, "too_many_requests")             \
    X(TOO_MANY_GUESSES, "too_many_guesses")               \
    X(TOO_MANY_ROOMS, "too_many_rooms")                   \
    X(QUEUE_FULL, "queue_full")                           \
    X(TOO_MUCH_CHAT, "too_much_chat")                     \
    X(FLOODING, "flooding")                               \
    X(SHUTTING_DOWN, "shutting_down")                     \
    X(SHUTDOWN, "shutdown")                               \
    /* Logging in. */                                     \
    X(BAD_VERSION, "bad_version")                         \
    X(BAD_NAME, "bad_name")                               \
    X(BAD_IDENTITY, "bad_identity")                       \
    X(NAME_TAKEN, "name_taken")                           \
    X(NAME_RESERVED, "name_reserved")                     \
    X(NEEDS_TLS, "needs_tls")                             \
    X(WRONG_TOKEN, "wrong_token")                         \
    X(BANNED, "banned")                                   \
    X(REPLACED, "replaced")                               \
    /* Entering and running a room. */                    \
    X(NO_SUCH_ROOM, "no_such_room")                       \
    X(SERVER_PASSWORD_NEEDED, "server_password_needed")   \
    X(WRONG_SERVER_PASSWORD, "wrong_server_password")     \
    X(PASSWORD_NEEDED, "password_needed")                 \
    X(WRONG_PASSWORD, "wrong_password")                   \
    X(UPDATE_NEEDED, "update_needed")                     \
    X(ROOM_FULL, "room_full")                             \
    X(BAD_ROLE, "bad_role")                               \
    X(ROLE_TAKEN, "role_taken")                           \
    X(BAD_SETTINGS, "bad_settings")                       \
    X(NO_RACERS, "no_racers")                             \
    X(NO_WEB_PLAY, "no_web_play")                         \
    X(NO_MAZE, "no_maze")                                 \
    X(NOT_A_TRIAL, "not_a_trial")                         \
    X(SECRET_MAZE, "secret_maze")                         \
    X(CANCELLED, "cancelled")                             \
    X(SETTINGS_CHANGED, "settings_changed")               \
    /* A step, a lever or a flare was refused. */         \
    X(NOT_STARTED, "not_started")                         \
    X(RACE_OVER, "race_over")                             \
    X(BAD_SEQ, "bad_seq")                                 \
    X(NOT_RACING, "not_racing")                           \
    X(BAD_DIRECTION, "bad_direction")                     \
    X(OFF_GRID, "off_grid")                               \
    X(WALL, "wall")                                       \
    X(TOO_FAST, "too_fast")                               \
    X(AHEAD_OF_CLOCK, "ahead_of_clock")                   \
    X(PAST_LIMIT, "past_limit")                           \
    X(LOCKED, "locked")                                   \
    X(GATE_SHUT, "gate_shut")                             \
    X(WRONG_ROLE, "wrong_role")                           \
    X(PAUSED, "paused")                                   \
    X(NO_FLARES, "no_flares")                             \
    X(NO_USE, "no_use")                                   \
    /* Reading and changing the records. */               \
    X(NO_RECORDS, "no_records")                           \
    X(STORE_BUSY, "store_busy")                           \
    X(STORE_FAILED, "store_failed")                       \
    X(BAD_BOARD, "bad_board")                             \
    X(NO_SUCH_PLAYER, "no_such_player")                   \
    X(NO_SUCH_RUN, "no_such_run")                         \
    X(NO_SUCH_MARK, "no_such_mark")                       \
    /* Events. */                                         \
    X(NO_SUCH_SEASON, "no_such_season")                   \
    X(NO_SUCH_EVENT, "no_such_event")                     \
    X(NOT_YET, "not_yet")                                 \
    X(CANNOT_PLAY, "cannot_play")                         \
    X(ALREADY_PLAYING, "already_playing")                 \
    X(GUEST, "guest")                                     \
    X(NO_BOTS, "no_bots")                                 \
    X(NO_SPECTATORS, "no_spectators")                     \
    X(BAD_EVENT, "bad_event")                             \
    X(BAD_RULING, "bad_ruling")                           \
    /* Why a player left a room. */                       \
    X(LEFT, "left")                                       \
    X(MOVED, "moved")                                     \
    X(KICKED, "kicked")                                   \
    X(TIMED_OUT, "timed_out")                             \
    X(CLOSED, "closed")                                   \
    X(IDLE, "idle")                                       \
    X(PRIVATE, "private")                                 \
    X(GAME_OVER, "game_over")                             \
    X(EVENT_OVER, "event_over")                           \
    X(INTERRUPTED, "interrupted")                         \
    X(WALKOVER, "walkover")                               \
    X(BRACKET_CHANGED, "bracket_changed")

#define ERROR_ENUM_MEMBER(name, text) ERROR_##name,
typedef enum { ERROR_NONE, ERROR_CODES(ERROR_ENUM_MEMBER) ERROR_CODE_COUNT } ErrorCode;

/* The codes as the wire spells them. */
extern const char *const ERROR_NAMES[ERROR_CODE_COUNT];

/* Returns ERROR_NONE for a code that only a newer server knows. */
ErrorCode error_code_named(const char *name);

/* The result of a check: a code, and a sentence for a person. */
typedef struct {
    ErrorCode code;
    const char *message;
} Refusal;

#define NO_REFUSAL ((Refusal){ERROR_NONE})

/* What a racer is told for each verdict of the rules. */
extern const Refusal VERDICT_REFUSALS[VERDICT_COUNT];
