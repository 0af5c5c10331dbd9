/* A round is one game in a room, from go until the next game is prepared. */
#pragma once

#include "game/journal.h"
#include "server/core/room/presenter.h"

/* A racer as the results will show them, even if they have left by then. */
typedef struct {
    uint32_t player;
    char *name;
    char letter[2];
    uint32_t colour;
    bool is_bot;
    bool is_ghost;
    bool is_over_ssh;
    AccountId account;
    uint32_t score_before;
    Optional rank; /* on the leaderboard, once the game is saved */
    bool personal_best;
    bool is_held;        /* for a moderator to approve */
    RatingChange rating; /* Its tier is NULL unless the game moved the rating. */
} Participant;

/* This limit on round_lead keeps every clock within what the wire and the journal can hold. */
enum { LONGEST_LEAD_MS = MAX_TIME_LIMIT_S * 1000 / 2 };

typedef enum { SAVE_NOT_BEGUN, SAVE_PENDING, SAVE_DONE, SAVE_FAILED } SaveState;

/* As in Peer, the members that a move reads come first. */
typedef struct Round {
    const Presenter *presenter;
    Millis began_at;    /* Each pause and each outage moves it later. */
    uint32_t outage_ms; /* how long the server was not running */
    bool is_held;       /* The clock waits for racers to return after a restart. */
    Optional ended_ms;  /* The clock stands still once the game is over. */
    Journal journal;    /* every accepted input so far, which becomes the replay */
    uint32_t moving_seats;
    bool has_moves; /* since the last update began */
    ViewScratch scratch;
    Game game;

    Deadline update;
    size_t seats_to_update; /* left in the update that is under way */
    RivalPlan rivals;       /* The rivals are the last of the game's racers. */
    Deadline rivals_due;
    Millis stopped_at;    /* of the clock, while it is paused or held */
    uint32_t lead_ms;     /* see round_lead */
    uint32_t saved_ms;    /* A restart cannot set the clock back past this. */
    size_t journal_saved; /* the bytes that have gone to the store, with the room */
    Buffer old_results;   /* the message, if the results were shown before a restart */
    Deadline places_final;
    Deadline go_follow_up;
    Deadline standings_due;
    bool has_pieces;
    bool is_void;              /* see the policy's on_void */
    bool window_is_open;       /* The first finish has brought the time limit forward. */
    Participant *participants; /* one for each of the game's racers */
    MazeSpec spec;
    bool seed_chosen;
    Date date;
    const MatchScores *match; /* as this game left them; NULL outside a match */
    Average *average;         /* as this game left it; NULL outside a set */
    Pool pool;                /* owns those two */
    SaveState save;
    Problem why_unsaved; /* unless SAVE_DONE */
    const char *why_unrated;

    /* The room's policy may change these at go, and the game's secrecy too. */
    Token run;
    bool ranked;
    bool has_leaderboard;
    const char *why_unranked; /* NULL unless the reason is one that the settings do not show */
    Leaderboard board;
    Date secret_until; /* when a maze that `stays_secret` is published; 0 if no date is set */
    bool hides_route;  /* Even the racer is not told where their wrong turns were. */
} Round;

/* Takes over the maze of the room's maze job, and enters the racers. With too few of them, it does
 * nothing and returns false. */
bool round_open(Room *room, const Presenter *presenter);
void round_free(Room *room);

Badge participant_badge(const Participant *participant);

/* Gives a room a round that has no racers or game yet. */
Round *round_new_empty(Room *room, const Presenter *presenter, uint32_t racer_count);

uint32_t round_elapsed(const Room *room);

static inline bool round_clock_runs(const Round *round) {
    return !round->game.paused && !round->is_held && !round->ended_ms.set;
}

/* The round's clock stands still in an outage, and the members' own clocks do not. This is how far
 * theirs are ahead. */
uint32_t round_lead(const Room *room);

/* The clock of this member's client. A spectator's is the round's, once `owed_ms` is off it. */
static inline uint32_t round_elapsed_for(const Seat *seat) {
    return round_elapsed(seat->room) +
           (seat->view.racer == NO_RACER ? seat->clock.owed_ms : round_lead(seat->room));
}

/* Has the rules judge a racer's input, and the presenter answer it. */
Verdict round_input(Seat *seat, Input input);

/* Applies an input that needs no answer, such as a forfeit. Returns whether it changed anything. */
bool round_apply(Room *room, InputKind kind, uint32_t racer);

/* Takes the rivals' steps that are due, up to one that ends a rival's race, and returns whether one
 * did. Once only rivals are running, it puts the clock forward, so that nobody waits for them. */
bool round_play_rivals(Room *room);

/* Returns when to call round_play_rivals again, or NEVER. */
Millis round_rivals_due(const Room *room);

/* Call when the game is over. It clears `ranked` if what happened in the game calls for that. */
void round_decide_ranking(Round *round);

void round_set_paused(Room *room, bool paused);

/* Cancels the deadlines of one seat, or of the whole round. */
void round_stop_seat(Seat *seat);
void round_stop(Room *room);

/* The mode being played or shown. The host may already have chosen another for the next game. */
static inline const Mode *round_mode(const Room *room) {
    return room->round ? room->round->game.mode : room->settings.mode;
}
