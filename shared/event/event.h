/* An event as a function of its plan and its facts, with no clock of its own. The server runs
 * events with it, and `event verify` checks them with it. */
#pragma once

#include "base/renames.h"
#include "base/token.h"
#include "event/format.h"
#include "game/setup.h"

enum { MAX_EVENT_GAMES = 200000, MAX_SIGN_UPS = 10000, MAX_SIGN_UPS_EACH = 5, MAX_EDITS = 1000 };

typedef struct EventGame EventGame;
typedef struct Attempt Attempt;

struct Entrant {
    const char *name;
    uint32_t index; /* in the order of entry, which is also the seeding */
    Attempt *last_attempt;
    uint32_t *granted; /* extra attempts, for each maze */
    bool has_left;     /* withdrawn or disqualified, so they play no more */
    bool has_withdrawn;
    const char *key;          /* of the name */
    const char *disqualified; /* the reason, or NULL */
};

/* One entrant's part in a game. */
struct Attempt {
    Entrant *entrant;
    const EventGame *game;
    Attempt *earlier; /* the same entrant's attempt before this one */
    Optional time_ms;
    bool is_over_ssh;
    const char *disqualified; /* the reason, or NULL */
};

typedef enum { GAME_RUNNING, GAME_ENDED, GAME_INTERRUPTED } EventGameState;

/* One game of the event. */
struct EventGame {
    const char *run;
    const char *maze;
    uint32_t stage;
    EventGameState state;
    bool is_void; /* its match was started again */
    Date began;
    Optional outage_ms;
    uint32_t ended_as; /* the number of the fact that ended it */
    Attempt *attempts;
    uint32_t attempt_count;
    EventGame *next; /* in the same stage */
};

/* One maze, one heat or one match. */
typedef struct {
    EventGame *first, *last;
    uint32_t running;
    Date due;        /* a heat's start, or the deadline for a match's next game */
    uint32_t reruns; /* how often a heat was interrupted and run again */
    bool over;

    /* The rest is for a match. */
    bool is_paused;
    bool is_bye[2];   /* nobody will ever take this side */
    uint32_t section; /* an index into the format's sections */
    uint32_t round;   /* in its section, from 0 */
    /* In a bracket, the sides that its players go on to, each as 2 * stage + side. */
    Optional winner_to, loser_to;
    uint32_t depth; /* of two who go out, the one whose last match is deeper is placed higher */
    bool checked_in[2];
    bool both_absent;   /* at the deadline */
    bool was_forfeited; /* the walkover came because the loser had left the event */
    Entrant *sides[2];  /* NULL for a bye, or while an earlier match is undecided */
    uint32_t wins[2];
    Entrant *winner;
    Entrant *walkover_winner; /* who won because the deadline passed */
    Entrant *awarded_to;      /* by a ruling, whatever the games say */
} Stage;

/* A change or a ruling, as a sentence for people. */
typedef struct {
    Date date;
    const char *text; /* with a mark for each name; see change_text */
    const char *names[2];
    const char *by;
    bool is_about_run; /* so it could give away a hidden time */
} Change;

struct Event {
    Pool pool;
    EventPlan plan;
    const EventPlan *first_plan; /* NULL until it is edited */
    const EventFormat *format;
    Settings settings;
    Optional closes; /* with its extensions */
    bool closed;
    Date closed_at;
    /* An event that the first release closed keeps the standings that it was published with: terse
     * notes, and places for those still in a knockout. Such a close has no reason. */
    bool has_first_release_standings;
    Date discarded_due; /* the latest deadline of a discarded draw, which the next draw honours */
    uint32_t fact_count;
    bool has_later_facts;  /* of kinds that the first release cannot read */
    bool has_own_entrants; /* they were changed by hand, so they no longer follow a qualifier */
    bool is_draw_held;
    bool has_qualified_racers; /* for heats, once the qualifier has given them */
    uint32_t sign_ups, edits;
    HashMap sign_ups_by_key; /* each player's count */
    HashMap watchers;        /* the keys of organisers who have seen a run before the close */
    Change *changes;         /* the oldest first */
    size_t change_count, change_capacity;

    Entrant *entrants[MAX_ENTRANTS];
    uint32_t entrant_count;
    HashMap entrants_by_key;
    const Renames *renames; /* On a server, it finds an entrant by any name that they have had. */
    Stage *stages;
    uint32_t stage_count;
    EventGame **games; /* in the order in which they began */
    size_t game_count;
    size_t game_capacity;
    HashMap games_by_run;
    uint32_t running;
};

/* On success, pair with event_free. */
bool event_init(Event *event, const EventPlan *plan, Problem *problem);
void event_free(Event *event);

/* The only way an event changes. A fact that breaks the event's rules is refused, and changes
 * nothing. */
bool event_apply(Event *event, const Fact *fact, Problem *problem);

/* These return NULL if there is none. */
Entrant *event_entrant(const Event *event, const char *name);
Attempt *event_game_attempt(const EventGame *game, const Entrant *entrant);

static inline EventGame *event_game(const Event *event, const char *run) {
    return run ? hash_map_get(&event->games_by_run, run) : NULL;
}

/* An attempt has no time that counts unless its game ended, and nobody disqualified it or its
 * racer. */
static inline Optional attempt_time(const Attempt *attempt) {
    bool is_struck = attempt->disqualified || attempt->entrant->disqualified;
    return attempt->game->state == GAME_ENDED && !is_struck ? attempt->time_ms : (Optional){0};
}

/* In such an event, anyone enters by playing. */
static inline bool event_is_open_to_all(const Event *event) {
    return !event->plan.has_roster && !event->plan.qualifier &&
           event->format->stage_kind != STAGE_MATCH;
}

/* Whether its matches are made, or its heats have their racers from a qualifier. */
static inline bool event_is_drawn(const Event *event) {
    return event->format->stage_kind == STAGE_MATCH ? event->stage_count > 0
                                                    : event->has_qualified_racers;
}

/* Whether a game has begun, or a match has been decided by its deadline or a ruling. */
bool event_has_begun(const Event *event);

/* Whether a player may add themselves, or withdraw themselves, at this moment. */
bool event_may_sign_up(const Event *event, const char *name, Date now, Problem *problem);
bool event_may_sign_off(const Event *event, const char *name, Date now, Problem *problem);

/* `entrant` is NULL for someone who has not entered yet. */
uint32_t event_attempts_left(const Event *event, const Entrant *entrant, uint32_t maze);

/* A match is open while both sides are known and neither has won. */
static inline bool match_is_open(const Stage *match) {
    return match->sides[0] && match->sides[1] && !match->over;
}

/* Such a match goes by a walkover at once, without waiting for its deadline. */
static inline bool match_is_forfeited(const Stage *match) {
    return match_is_open(match) && (match->sides[0]->has_left || match->sides[1]->has_left);
}

/* Tells whether an entrant can check in or start an attempt now, and sets the stage or the problem.
 * `entrant` is NULL for someone who has not entered yet. Set `stage` first to ask for one maze. */
Permission event_permits(const Event *event, const Entrant *entrant, Date now, Optional *stage,
                         Problem *problem);

/* Returns the first stage that is not over, or the number of stages once all are. */
uint32_t event_current_stage(const Event *event);

/* Whether every heat or match is over. */
bool event_is_complete(const Event *event);

/* A bracket follows its qualifier's standings until a match has begun or been decided, or its
 * entrants have been changed by hand. */
bool event_may_redraw(const Event *event);

/* Begins making the maze for the stage's next game. `entrant` is any one of its racers. */
void event_begin_maze(const Event *event, const char *secret, uint32_t stage,
                      const Entrant *entrant, Setup *setup);

typedef DigestText Commitment;

/* Returns the SHA-256 of the secret's text, in hexadecimal. */
Commitment commitment_to(const char *secret);

/* Returns a name such as "maze 2 of 3", "heat 1 of 4" or "semi-final 1". */
StageName event_stage_name(const Event *event, uint32_t stage);

/* The rest is for formats. */

/* Any earlier stages are freed. */
void event_make_stages(Event *event, uint32_t count);

/* Finds the stage that a fact is about, by its run or its number. Returns NULL if there is none. */
Stage *event_stage_of(const Event *event, const Fact *fact);

/* Sets the problem, and gives `answer`, which is a Permission. */
#define DENY(answer, problem, ...) (problem_set(problem, __VA_ARGS__), answer)

/* After a restart of the server, entrants get this long to come back. */
static inline uint32_t time_to_return(uint32_t usual_wait_s) {
    return min_u32(usual_wait_s, 5 * 60);
}
