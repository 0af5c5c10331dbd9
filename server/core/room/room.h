/* Rooms and their seats, as data. members.h changes who is in a room, phases.h opens, runs and
 * closes it, and policy.h says how one kind of room differs from another. */
#pragma once

#include "protocol/room_code.h"
#include "server/core/room/average.h"
#include "server/core/room/feed.h"
#include "server/core/room/rivals.h"
#include "server/core/room/scoreboard.h"

enum { MAX_SPECTATORS = 2000, KICKS_REMEMBERED = 32, MOST_SPARE_CODES = 128 };

typedef struct Room Room;

typedef enum {
    SAVE_LATER, /* within a second */
    SAVE_SOON,  /* Someone is waiting for it. */
    SAVE_NOW,   /* ahead of any store job that is queued next */
} Urgency;

/* How rooms reach the part that saves them. All zeroes on a server that keeps none. */
typedef struct {
    void (*on_changed)(void *context, Room *room, Urgency urgency);
    void (*on_closed)(void *context, const Room *room);
    void *context;
} RoomCallbacks;

typedef struct {
    Runtime *runtime;
    RoomCallbacks saver;
    uint32_t racing; /* how many rooms are in that phase */
    Slots all;
    HashMap by_code;
    struct MazeJob *first_maze_job, *last_maze_job; /* the queue for worker threads */
    size_t delayed_bytes;                           /* held by all feeds */

    /* A cluster keeps these up to date. The codes are reserved, so no other server draws them. */
    RoomCode spare_codes[MOST_SPARE_CODES];
    uint32_t spare_code_count;
    const Message *listed_elsewhere; /* each is `rooms`, with one */
    size_t listed_elsewhere_count;
} RoomTable;

/* What outages have done to one member's clock. See outage.h. */
typedef struct {
    uint32_t refunded_ms; /* taken off each of their stamps */
    uint32_t owed_ms;     /* The most that may yet be refunded, for standing still between these: */
    uint32_t owed_from, owed_until;
    Optional awaited_at_lead; /* the round's lead when the server stopped, until they are back */
} SeatClock;

/* A player's place in a room. As in Peer, the members that a move reads come first. */
typedef struct Seat {
    Room *room;
    Player *player;
    Feed *feed;          /* NULL unless this is a delayed spectator */
    View view;           /* what they may know of the round; `view.racer` is their index in it */
    Deadline standstill; /* set while the racer is moving; see updates.h */
    uint32_t seq;        /* the last step judged, accepted or not */
    bool spectating;

    bool ready;
    bool wants_rivals; /* if nobody comes to their quick race */
    Optional rating;   /* in a rated room */
    CoopRole role;
    bool chose_role;
    char letter[2];
    uint32_t colour;
    uint32_t splits_sent;
    SeatClock clock;
    uint32_t follows; /* A web spectator leaves with this player. 0 for nobody. */
} Seat;

/* A guest could come back under any name, so guests from the same address are kept out too. */
typedef struct {
    uint32_t player;
    AccountId account;
    Remote remote; /* empty where addresses are not limited */
} Kicked;

struct Room {
    Runtime *runtime;
    const struct RoomPolicy *policy;
    struct Round *round; /* set in the racing and results phases */
    uint32_t round_number;
    Phase phase;
    size_t seat_count;

    RoomTable *table;
    const struct RoomPolicy *opened_with; /* A change of settings can swap `policy` for a while. */
    void *policy_data;
    Deadline policy_timer;
    SlotId id;
    RoomCode code;
    Settings settings;
    Token invite; /* lets the host's bots past the password */
    Seat *host;   /* NULL if nobody has the role */
    Seat **seats; /* oldest first */
    size_t seat_capacity;
    uint32_t racer_count; /* seats that are not spectating */
    Rival *rivals;        /* They change only between games. */
    size_t rival_capacity;
    uint32_t rival_count;
    MazeId ghost_maze;  /* where the rivals that are ghosts ran; empty if there are none */
    bool awaits_ghosts; /* One search at a time, so that searches cannot crowd out saves. */
    uint32_t spectator_delay_ms;
    Kicked *kicked; /* the latest KICKS_REMEMBERED */
    uint32_t kick_count;
    Rate spectators_chat;
    Deadline recount; /* Spectators come and go in crowds, so their number is sent late. */

    Scoreboard scores;
    MatchState match; /* `race` counts from 1; with `continues`, the next race starts by itself. */
    Average average;  /* the set so far, with the setting `average` */

    Deadline phase_ends;
    struct MazeJob *maze_job; /* makes the maze while preparing, and holds it until go */
    bool skips_countdown;
    bool start_accepted;       /* The policy's before_go has accepted the latest start. */
    bool is_finished;          /* The policy allows no more games here. */
    bool has_changed;          /* since it was last saved */
    bool starts_on_return;     /* The server stopped between the start and go. */
    Deadline return_due;       /* set while racers are awaited after a restart */
    Millis results_held_until; /* A server that is stopping waits for the results to be read. */
};

/* A Handler for a message that finds or opens a room. */
typedef void RoomsHandler(RoomTable *rooms, Peer *peer, const Message *message);

/* Returns NULL, with the reason, if there is no such room. */
Room *rooms_find(const RoomTable *rooms, const char *typed, RoomCode *code, Problem *problem);

/* Checks that the server can hold another room. */
Refusal rooms_check_capacity(const RoomTable *rooms);

/* These two only manage memory. Call room_open and room_close of phases.h instead. */
Room *room_new(RoomTable *rooms, const Settings *settings);
void room_free(Room *room);

/* Gives a restored room the code that it had. */
void room_set_code(Room *room, const char *code);

/* Has the room saved, if the server keeps its rooms. */
void room_changed(Room *room, Urgency urgency);

/* What is stored in the place of a password. A restored room's settings have it after this mark,
 * which nobody can type. */
#define HASHED_PASSWORD_MARK "\1"
Token room_password_hash(const Room *room);
bool room_password_matches(const Room *room, const char *given);

/* Checks that there is a seat for one more racer, or one more spectator. */
Refusal room_check_capacity(const Room *room, bool spectating);

/* The same for this spectator. The last seats are kept for terminals. */
Refusal room_check_watching(const Room *room, const Player *player);

/* Checks that the player's client can show the mode. The sentence is kept in `problem`. */
Refusal room_check_client(const Player *player, const Mode *mode, Problem *problem);

/* Counts the racers who are connected. */
uint32_t room_count_racers_here(const Room *room);

/* Counts the seats other than web spectators'. */
size_t room_count_players(const Room *room);

void room_remove_rival(Room *room, uint32_t index);

/* Stand-ins are the rivals that are there for one race. */
bool room_has_stand_ins(const Room *room);
void room_remove_stand_ins(Room *room);

void room_remember_kick(Room *room, const Player *player);
bool room_has_kicked(const Room *room, const Player *player);

static inline uint32_t room_spectators(const Room *room) {
    return (uint32_t)room->seat_count - room->racer_count;
}

/* Counts the racers of the next game, rivals too. */
static inline uint32_t room_field(const Room *room) {
    return room->racer_count + room->rival_count;
}

/* The host's bots are ready when the host is. */
static inline bool room_rivals_are_ready(const Room *room) {
    return room->host && (room->host->ready || room->host->spectating);
}

static inline bool room_is_locked(const Room *room) {
    return room->settings.password[0] != '\0';
}

/* Send news of the room through these, so that a spectator's delay applies to it. */
void seat_send(const Seat *seat, const Message *message);
void seat_send_encoded(const Seat *seat, const Buffer *encoded);

/* Tells the player why they left, and frees the seat. A player who is away is freed too. */
void seat_free(Seat *seat, ErrorCode code, const char *sentence);
