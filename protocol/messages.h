/* Every message of the wire protocol as a struct. docs/reference/protocol.md says what the fields
 * mean, and schema.c how they travel. A list or run of bytes is a pointer with a `_count` beside
 * it. */
#pragma once

#include "game/coop.h"
#include "game/settings.h"
#include "game/view.h"
#include "protocol/errors.h"
#include "protocol/events.h"
#include "protocol/records.h"

enum {
    PROTOCOL_VERSION = 1,
    DEFAULT_PORT = 7337,
    REQUEST_MAX_BYTES = 4096,      /* one message to the server */
    REPLY_MAX_BYTES = 1024 * 1024, /* one message to a client */
    MESSAGE_MAX_DEPTH = 8,
    MOVE_MAX_STEPS = 256,
    MAX_UPDATE_DELAY_MS = 10000,
    CHAT_MAX_BYTES = 600,
    ROOM_CODE_LENGTH = 6,
    ROOMS_PER_PAGE = 100,
};

typedef enum {
    PHASE_LOBBY,
    PHASE_PREPARING,
    PHASE_COUNTDOWN,
    PHASE_RACING,
    PHASE_RESULTS,
    PHASE_COUNT
} Phase;
extern const char *const PHASE_NAMES[PHASE_COUNT];

/* From a client. */

typedef struct {
    uint32_t version;
    const char *name;
    bool any_name;
    bool bot;
    const char *session;
    const uint8_t *key;
    uint32_t key_count;
    const uint8_t *signature;
    uint32_t signature_count;
    const char *token;
    const char *invitation;
    const char *admin_token;
    Optional update_delay_ms; /* `patience_ms` on the wire */
} Hello;

typedef struct {
    uint32_t offset;
} ListRooms;

typedef struct {
    const char *code;
    const char *password;
    bool spectate;
    const char *role;
} Join;

typedef struct {
    bool ready;
} Ready;

typedef struct {
    bool spectate;
    const char *role;
} Role;

typedef struct {
    uint32_t player;
} Kick;

typedef struct {
    const char *text;
} Say;

typedef struct {
    uint32_t round;
    uint32_t seq;
    const Step *steps;
    uint32_t steps_count;
} Move;

typedef struct {
    const char *open;
} Lever;

/* Both ways. */

typedef struct {
    uint32_t id;
} Ping;

/* From the server. */

typedef struct {
    const char *server;
    const char *nonce;
} Challenge;

typedef struct {
    char text[200];
} ChallengeText;

/* Returns the text that a client signs to answer a challenge. Over TLS it includes the
 * certificate's fingerprint, so another server cannot relay the answer. Otherwise the fingerprint
 * is empty. */
ChallengeText challenge_text(const Challenge *challenge, const DigestText *fingerprint);

typedef struct {
    uint32_t version;
    uint32_t player;
    const char *name;
    const char *session;
    uint32_t grace_ms;
    const char *room;
    Optional guest;
    const char *why_guest;
    Optional date;
    const char *role;
} Welcome;

typedef struct {
    const char *code;
    const char *message;
    const char *about;
    bool fatal;
    Optional round;
    Optional seq;
    Optional cell;
} Error;

typedef struct {
    const char *code;
    const char *message;
} Notice;

typedef struct {
    const char *code;
    const char *host_name;
    uint32_t phase;
    uint32_t racers;
    uint32_t spectators;
    bool host_bot;
    bool locked;
    SettingsPatch settings;
} RoomSummary;

typedef struct {
    const RoomSummary *rooms;
    uint32_t rooms_count;
    uint32_t offset;
    uint32_t total;
} Rooms;

/* How a racer is shown. */
typedef struct {
    uint32_t player;
    const char *name;
    const char *letter;
    uint32_t colour;
    bool bot;
} Badge;

typedef struct {
    Badge badge;
    bool ready;
    bool away;
    uint32_t score;
    const char *role;
} SeatInfo;

/* The one game of an event that a room is for. */
typedef struct {
    const char *id;
    const char *name;
    uint32_t format;
    uint32_t stage;
    const char *title;
    Optional due;
    Optional spectator_delay_s;
} RoomEvent;

typedef struct {
    const char *code;
    uint32_t phase;
    uint32_t round;
    uint32_t phase_left_ms;
    uint32_t host;
    const char *host_name;
    SettingsPatch settings;
    bool locked;
    bool seed_chosen;
    bool ranked;
    const SeatInfo *seats;
    uint32_t seats_count;
    uint32_t spectators;
    const char *invite;
    const RoomEvent *event;
} RoomInfo;

typedef struct {
    uint32_t status;
    Optional place;
    Optional time_ms;
    bool final;
} Standing;

typedef struct {
    uint32_t round;
    const Standing *standings;
    uint32_t standings_count;
} Standings;

typedef struct {
    uint32_t round;
    uint32_t elapsed_ms;
    Rules rules;
    uint32_t width;
    uint32_t height;
    uint32_t start;
    uint32_t exit;
    const uint8_t *walls;
    uint32_t walls_count;
    Optional par_ms;
    const Badge *racers;
    uint32_t racers_count;
    const Standing *standings;
    uint32_t standings_count;
    const Sighting *others;
    uint32_t others_count;
    Optional you;
    Optional cell;
    uint32_t seq;
    uint32_t stamp;
} Go;

typedef struct {
    uint32_t round;
    uint32_t seq;
    Optional cell;
    const Sighting *others;
    uint32_t others_count;
    const Reveal *reveals;
    uint32_t reveals_count;
} State;

typedef struct {
    Badge badge;
    uint32_t status;
    Optional place;
    Optional time_ms;
    uint32_t steps;
    uint32_t cell;
    uint32_t points;
    uint32_t score;
    Optional guest;
    Optional rank;
    Optional personal_best;
} Result;

typedef struct {
    uint32_t round;
    const char *maze;
    uint32_t par_ms;
    bool ranked;
    bool cancelled;
    const Result *racers;
    uint32_t racers_count;
    const uint8_t *walls;
    uint32_t walls_count;
    Optional penalty_ms;
    Optional was_paused;
    const char *run;
    const char *unsaved;
    const BoardOptions *board;
    Optional secret_until;
} Results;

typedef struct {
    uint32_t player;
    const char *name;
    const char *text;
} Chat;

/* From the server, in co-op. */

typedef struct {
    uint32_t round;
    Rules rules;
    const Badge *racers;
    uint32_t racers_count;
    Optional you;
    uint32_t seq;
    uint32_t stamp;
} QuestStart;

typedef struct {
    uint32_t kind;
    const char *name;
    uint32_t cell;
    Optional direction;
    Optional beat;
} FeatureInfo;

typedef struct {
    uint32_t width;
    uint32_t height;
    uint32_t start;
    uint32_t exit;
    const uint8_t *walls;
    uint32_t walls_count;
    const FeatureInfo *features;
    uint32_t features_count;
    const uint8_t *trail;
    uint32_t trail_count;
} Chart;

typedef struct {
    uint32_t elapsed_ms;
    bool paused;
    uint32_t penalty_ms;
    uint32_t turns;
    uint32_t flares;
    const char *open;
    Optional explorer;
} JourneyInfo;

typedef struct {
    uint32_t direction;
    uint32_t colour;
    bool passable;
} BarrierInfo;

typedef struct {
    uint32_t seq;
    const char *event;
    const char *news;
    const char *text;
    const char *now;
    const char *landmark;
    uint32_t exits;
    const BarrierInfo *barriers;
    uint32_t barriers_count;
    uint32_t keys;
} Scene;

typedef enum {
    MSG_MOVE,
    MSG_STATE,
    MSG_PING,
    MSG_PONG,
    MSG_HELLO,
    MSG_BYE,
    MSG_LIST,
    MSG_CREATE,
    MSG_JOIN,
    MSG_QUICK,
    MSG_LEAVE,
    MSG_READY,
    MSG_ROLE,
    MSG_CONFIGURE,
    MSG_START,
    MSG_CANCEL,
    MSG_KICK,
    MSG_SAY,
    MSG_FORFEIT,
    MSG_WELCOME,
    MSG_ERROR,
    MSG_NOTICE,
    MSG_ROOMS,
    MSG_ROOM,
    MSG_LEFT,
    MSG_GO,
    MSG_STANDINGS,
    MSG_RESULTS,
    MSG_CHAT,
    MSG_LEVER,
    MSG_FLARE,
    MSG_QUEST,
    MSG_CHART,
    MSG_JOURNEY,
    MSG_SCENE,
    MSG_KNOCK,
    MSG_CHALLENGE,
    MSG_RESTART,
    MSG_SPLIT,
    MSG_REVIEW,
    MSG_GET_TARGETS,
    MSG_GET_SPLITS,
    MSG_TARGETS,
    MSG_GET_BOARD,
    MSG_BOARD,
    MSG_GET_BOARDS,
    MSG_BOARDS,
    MSG_GET_HISTORY,
    MSG_HISTORY,
    MSG_GET_REPLAY,
    MSG_REPLAY,
    MSG_GET_EVENTS,
    MSG_EVENTS,
    MSG_GET_EVENT,
    MSG_EVENT,
    MSG_GET_EVENT_RUNS,
    MSG_EVENT_RUNS,
    MSG_GET_EVENT_LOG,
    MSG_EVENT_LOG,
    MSG_EVENT_PLAY,
    MSG_EVENT_WATCH,
    MSG_EVENT_ROSTER,
    MSG_EVENT_CREATE,
    MSG_EVENT_CREATED,
    MSG_EVENT_CLOSE,
    MSG_EVENT_EXTEND,
    MSG_EVENT_GRANT,
    MSG_EVENT_DISQUALIFY,
    MSG_EVENT_REINSTATE,
    MSG_ADMIN_STATUS,
    MSG_ADMIN_ROOMS,
    MSG_ADMIN_PLAYERS,
    MSG_ADMIN_MARKS,
    MSG_ADMIN_AUDIT,
    MSG_ADMIN_ANNOUNCE,
    MSG_ADMIN_KICK,
    MSG_ADMIN_MUTE,
    MSG_ADMIN_UNMUTE,
    MSG_ADMIN_BAN,
    MSG_ADMIN_UNBAN,
    MSG_ADMIN_CLOSE_ROOM,
    MSG_ADMIN_RESET,
    MSG_ADMIN_GRANT,
    MSG_ADMIN_REVOKE,
    MSG_ADMIN_BACKUP,
    MSG_REPORT,
    MSG_ANNOUNCEMENT,
    MSG_COUNT
} MessageType;

typedef struct {
    MessageType type;
    union {
        Move move;
        State state;
        Ping ping; /* and pong */
        Hello hello;
        ListRooms list;         /* and get_events */
        SettingsPatch settings; /* create and configure */
        Join join;
        Ready ready;
        Role role;
        Kick kick;
        Say say; /* and announcement */
        Welcome welcome;
        Error error;
        Notice notice; /* and left */
        Rooms rooms;
        RoomInfo room;
        Go go;
        Standings standings;
        Results results;
        Chat chat;
        Lever lever;
        QuestStart quest;
        Chart chart;
        JourneyInfo journey;
        Scene scene;
        Challenge challenge;
        Split split;
        Review review;
        GetSplits get_splits;
        Targets targets;
        GetBoard get_board;
        BoardPage board;
        GetBoards get_boards;
        BoardList boards;
        GetHistory get_history;
        History history;
        GetReplay get_replay;
        ReplayPiece replay;
        EventRequest event_request;
        EventList events;
        EventPage event;
        EventRuns event_runs;
        EventLog event_log;
        RosterPart roster;
        EventPlan plan; /* event_create */
        EventCreated event_created;
        AdminRequest admin;
        Report report;
    };
    /* Owns what a decoded message points to. NULL in a message built to be sent. */
    void *arena;
} Message;
