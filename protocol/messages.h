/* Every message of the wire protocol. */
#pragma once

#include "game/coop.h"
#include "protocol/bodies.h"
#include "protocol/errors.h"

/* Each row gives a message's type, its name on the wire, which way it travels, and its body. The
 * decoder searches in this order, so the most frequent come first. */
#define MESSAGES(X)                                                    \
    X(MOVE, "move", TO_SERVER, Move)                                   \
    X(STATE, "state", TO_CLIENT, State)                                \
    X(PING, "ping", TO_SERVER | TO_CLIENT, Ping)                       \
    X(PONG, "pong", TO_SERVER | TO_CLIENT, Ping)                       \
    X(HELLO, "hello", TO_SERVER, Hello)                                \
    X(BYE, "bye", TO_SERVER, Empty)                                    \
    X(LIST, "list", TO_SERVER, ListRooms)                              \
    X(CREATE, "create", TO_SERVER, SettingsPatch)                      \
    X(JOIN, "join", TO_SERVER, Join)                                   \
    X(QUICK, "quick", TO_SERVER, Quick)                                \
    X(LEAVE, "leave", TO_SERVER, Empty)                                \
    X(READY, "ready", TO_SERVER, Ready)                                \
    X(ROLE, "role", TO_SERVER, Role)                                   \
    X(CONFIGURE, "configure", TO_SERVER, SettingsPatch)                \
    X(START, "start", TO_SERVER, Empty)                                \
    X(CANCEL, "cancel", TO_SERVER, Empty)                              \
    X(KICK, "kick", TO_SERVER, Kick)                                   \
    X(SAY, "say", TO_SERVER, Say)                                      \
    X(FORFEIT, "forfeit", TO_SERVER, Empty)                            \
    X(WELCOME, "welcome", TO_CLIENT, Welcome)                          \
    X(ERROR, "error", TO_CLIENT, Error)                                \
    X(NOTICE, "notice", TO_CLIENT, Notice)                             \
    X(ROOMS, "rooms", TO_CLIENT, Rooms)                                \
    X(ROOM, "room", TO_CLIENT, RoomInfo)                               \
    X(LEFT, "left", TO_CLIENT, Notice)                                 \
    X(GO, "go", TO_CLIENT, Go)                                         \
    X(STANDINGS, "standings", TO_CLIENT, Standings)                    \
    X(RESULTS, "results", TO_CLIENT, Results)                          \
    X(CHAT, "chat", TO_CLIENT, Chat)                                   \
    X(LEVER, "lever", TO_SERVER, Lever)                                \
    X(FLARE, "flare", TO_SERVER, Empty)                                \
    X(QUEST, "quest", TO_CLIENT, QuestStart)                           \
    X(CHART, "chart", TO_CLIENT, Chart)                                \
    X(JOURNEY, "journey", TO_CLIENT, JourneyInfo)                      \
    X(SCENE, "scene", TO_CLIENT, Scene)                                \
    X(KNOCK, "knock", TO_SERVER, Empty)                                \
    X(CHALLENGE, "challenge", TO_CLIENT, Challenge)                    \
    X(RESTART, "restart", TO_SERVER, Empty)                            \
    X(SPLIT, "split", TO_CLIENT, Split)                                \
    X(REVIEW, "review", TO_CLIENT, Review)                             \
    X(GET_TARGETS, "get_targets", TO_SERVER, Empty)                    \
    X(GET_SPLITS, "get_splits", TO_SERVER, GetSplits)                  \
    X(TARGETS, "targets", TO_CLIENT, Targets)                          \
    X(GET_BOARD, "get_board", TO_SERVER, GetBoard)                     \
    X(BOARD, "board", TO_CLIENT, BoardPage)                            \
    X(GET_BOARDS, "get_boards", TO_SERVER, GetBoards)                  \
    X(BOARDS, "boards", TO_CLIENT, BoardList)                          \
    X(GET_HISTORY, "get_history", TO_SERVER, GetHistory)               \
    X(HISTORY, "history", TO_CLIENT, History)                          \
    X(GET_REPLAY, "get_replay", TO_SERVER, GetReplay)                  \
    X(REPLAY, "replay", TO_CLIENT, ReplayPiece)                        \
    X(GET_EVENTS, "get_events", TO_SERVER, ListRooms)                  \
    X(EVENTS, "events", TO_CLIENT, EventList)                          \
    X(GET_EVENT, "get_event", TO_SERVER, EventRequest)                 \
    X(EVENT, "event", TO_CLIENT, EventPage)                            \
    X(GET_EVENT_RUNS, "get_event_runs", TO_SERVER, EventRequest)       \
    X(EVENT_RUNS, "event_runs", TO_CLIENT, EventRuns)                  \
    X(GET_EVENT_LOG, "get_event_log", TO_SERVER, EventRequest)         \
    X(EVENT_LOG, "event_log", TO_CLIENT, EventLog)                     \
    X(EVENT_PLAY, "event_play", TO_SERVER, EventRequest)               \
    X(EVENT_WATCH, "event_watch", TO_SERVER, EventRequest)             \
    X(EVENT_ROSTER, "event_roster", TO_SERVER, RosterPart)             \
    X(EVENT_CREATE, "event_create", TO_SERVER, EventPlan)              \
    X(EVENT_CREATED, "event_created", TO_CLIENT, EventCreated)         \
    X(EVENT_CLOSE, "event_close", TO_SERVER, EventRequest)             \
    X(EVENT_EXTEND, "event_extend", TO_SERVER, EventRequest)           \
    X(EVENT_GRANT, "event_grant", TO_SERVER, EventRequest)             \
    X(EVENT_DISQUALIFY, "event_disqualify", TO_SERVER, EventRequest)   \
    X(EVENT_REINSTATE, "event_reinstate", TO_SERVER, EventRequest)     \
    X(EVENT_SIGN_UP, "event_sign_up", TO_SERVER, EventRequest)         \
    X(EVENT_ADD, "event_add", TO_SERVER, EventRequest)                 \
    X(EVENT_WITHDRAW, "event_withdraw", TO_SERVER, EventRequest)       \
    X(EVENT_EDIT, "event_edit", TO_SERVER, EventEdit)                  \
    X(EVENT_DELETE, "event_delete", TO_SERVER, EventRequest)           \
    X(EVENT_AWARD, "event_award", TO_SERVER, EventRequest)             \
    X(EVENT_REPLAY, "event_replay", TO_SERVER, EventRequest)           \
    X(EVENT_PAUSE, "event_pause", TO_SERVER, EventRequest)             \
    X(EVENT_RESUME, "event_resume", TO_SERVER, EventRequest)           \
    X(EVENT_HOLD, "event_hold", TO_SERVER, EventRequest)               \
    X(EVENT_DRAW, "event_draw", TO_SERVER, EventRequest)               \
    X(ADMIN_STATUS, "admin_status", TO_SERVER, AdminRequest)           \
    X(ADMIN_ROOMS, "admin_rooms", TO_SERVER, AdminRequest)             \
    X(ADMIN_PLAYERS, "admin_players", TO_SERVER, AdminRequest)         \
    X(ADMIN_MARKS, "admin_marks", TO_SERVER, AdminRequest)             \
    X(ADMIN_AUDIT, "admin_audit", TO_SERVER, AdminRequest)             \
    X(ADMIN_ANNOUNCE, "admin_announce", TO_SERVER, AdminRequest)       \
    X(ADMIN_KICK, "admin_kick", TO_SERVER, AdminRequest)               \
    X(ADMIN_MUTE, "admin_mute", TO_SERVER, AdminRequest)               \
    X(ADMIN_UNMUTE, "admin_unmute", TO_SERVER, AdminRequest)           \
    X(ADMIN_BAN, "admin_ban", TO_SERVER, AdminRequest)                 \
    X(ADMIN_UNBAN, "admin_unban", TO_SERVER, AdminRequest)             \
    X(ADMIN_CLOSE_ROOM, "admin_close_room", TO_SERVER, AdminRequest)   \
    X(ADMIN_RESET, "admin_reset", TO_SERVER, AdminRequest)             \
    X(ADMIN_GRANT, "admin_grant", TO_SERVER, AdminRequest)             \
    X(ADMIN_REVOKE, "admin_revoke", TO_SERVER, AdminRequest)           \
    X(ADMIN_BACKUP, "admin_backup", TO_SERVER, AdminRequest)           \
    X(ADMIN_REVIEW, "admin_review", TO_SERVER, AdminRequest)           \
    X(ADMIN_STRIKES, "admin_strikes", TO_SERVER, AdminRequest)         \
    X(ADMIN_APPROVE, "admin_approve", TO_SERVER, AdminRequest)         \
    X(ADMIN_APPROVE_ALL, "admin_approve_all", TO_SERVER, AdminRequest) \
    X(ADMIN_DISMISS, "admin_dismiss", TO_SERVER, AdminRequest)         \
    X(ADMIN_STRIKE, "admin_strike", TO_SERVER, AdminRequest)           \
    X(ADMIN_STRIKE_ALL, "admin_strike_all", TO_SERVER, AdminRequest)   \
    X(ADMIN_RESTORE, "admin_restore", TO_SERVER, AdminRequest)         \
    X(ADMIN_RESTORE_ALL, "admin_restore_all", TO_SERVER, AdminRequest) \
    X(ADMIN_RENAME, "admin_rename", TO_SERVER, AdminRequest)           \
    X(FILE_REPORT, "file_report", TO_SERVER, FileReport)               \
    X(RENAMED, "renamed", TO_CLIENT, NewName)                          \
    X(REPORT, "report", TO_CLIENT, Report)                             \
    X(ANNOUNCEMENT, "announcement", TO_CLIENT, Say)                    \
    X(NOTE, "note", TO_CLIENT, Say)                                    \
    X(GET_ONLINE, "get_online", TO_SERVER, Empty)                      \
    X(ONLINE, "online", TO_CLIENT, Online)                             \
    X(LOBBY_SAY, "lobby_say", TO_SERVER, Say)                          \
    X(LOBBY_CHAT, "lobby_chat", TO_CLIENT, Chat)                       \
    X(GET_STATS, "get_stats", TO_SERVER, GetStats)                     \
    X(STATS, "stats", TO_CLIENT, PlayerStats)                          \
    X(ADD_BOT, "add_bot", TO_SERVER, BotKind)                          \
    X(QUEUE, "queue", TO_SERVER, Empty)                                \
    X(UNQUEUE, "unqueue", TO_SERVER, Empty)                            \
    X(QUEUED, "queued", TO_CLIENT, Queued)                             \
    X(UNQUEUED, "unqueued", TO_CLIENT, Notice)                         \
    X(GET_RATINGS, "get_ratings", TO_SERVER, GetRatings)               \
    X(RATINGS, "ratings", TO_CLIENT, Ratings)                          \
    X(GET_RATING_HISTORY, "get_rating_history", TO_SERVER, GetRatings) \
    X(RATING_HISTORY, "rating_history", TO_CLIENT, RatingHistory)      \
    X(ACT, "act", TO_SERVER, Act)                                      \
    X(GET_LINK, "get_link", TO_SERVER, GetLink)                        \
    X(LINK, "link", TO_CLIENT, WebLink)                                \
    X(GET_RECENT, "get_recent", TO_SERVER, Empty)                      \
    X(RECENT, "recent", TO_CLIENT, Recent)                             \
    X(OUTAGE, "outage", TO_CLIENT, Outage)                             \
    X(RESTARTING, "restarting", TO_CLIENT, Empty)                      \
    X(GET_LINK_CODE, "get_link_code", TO_SERVER, Empty)                \
    X(LINK_CODE, "link_code", TO_CLIENT, LinkCode)                     \
    X(GET_SEASON, "get_season", TO_SERVER, GetSeason)                  \
    X(SEASON, "season", TO_CLIENT, SeasonPage)                         \
    X(VIA, "via", TO_SERVER, Via)                                      \
    X(RELAYED, "relayed", TO_SERVER, Relayed)                          \
    X(SERVERS, "servers", TO_CLIENT, Servers)                          \
    X(REDIRECT, "redirect", TO_CLIENT, Redirect)                       \
    X(DELTA, "delta", TO_CLIENT, Delta)

#define MESSAGE_ENUM_MEMBER(type, name, recipients, Body) MSG_##type,
typedef enum { MESSAGES(MESSAGE_ENUM_MEMBER) MSG_COUNT } MessageType;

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
        Quick quick;
        BotKind add_bot;
        Ready ready;
        Role role;
        Kick kick;
        Say say; /* and announcement, note and lobby_say */
        Welcome welcome;
        Error error;
        Notice notice; /* and left and unqueued */
        Rooms rooms;
        RoomInfo room;
        Go go;
        Standings standings;
        Results results;
        Chat chat; /* and lobby_chat */
        Online online;
        GetLink get_link;
        WebLink link;
        LinkCode link_code;
        Outage outage;
        Via via;
        Relayed relayed;
        Servers servers;
        Redirect redirect;
        Delta delta;
        Recent recent;
        Lever lever;
        Act act;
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
        GetStats get_stats;
        PlayerStats stats;
        Queued queued;
        GetRatings get_ratings; /* and get_rating_history */
        Ratings ratings;
        RatingHistory rating_history;
        GetReplay get_replay;
        ReplayPiece replay;
        EventRequest event_request;
        EventList events;
        EventPage event;
        EventRuns event_runs;
        EventLog event_log;
        GetSeason get_season;
        SeasonPage season;
        RosterPart roster;
        EventPlan plan; /* event_create */
        EventCreated event_created;
        EventEdit event_edit;
        AdminRequest admin;
        Report report;
        FileReport file_report;
        NewName renamed;
    };
    /* Owns what a decoded message points to. NULL in a message built to be sent. */
    void *arena;
} Message;

typedef struct {
    char text[200];
} ChallengeText;

/* Returns the text that a client signs to answer a challenge. Over TLS it includes the
 * certificate's fingerprint, so another server cannot relay the answer. Otherwise the fingerprint
 * is empty. */
ChallengeText challenge_text(const Challenge *challenge, const DigestText *fingerprint);
