/* An event as a function of its plan and its facts, with no clock of its own. The server runs
 * events with it, and `event verify` checks them with it. */
#pragma once

#include "base/hash_map.h"
#include "base/token.h"
#include "event/fact.h"
#include "event/plan.h"
#include "game/setup.h"

enum { MAX_EVENT_GAMES = 200000 };

typedef struct EventGame EventGame;
typedef struct Attempt Attempt;

typedef struct {
    const char *name;
    uint32_t index; /* in the order of entry, which is also the seeding */
    Attempt *last_attempt;
    uint32_t *granted; /* for each maze of a time attack */
} Entrant;

/* One entrant's part in a game. */
struct Attempt {
    Entrant *entrant;
    const EventGame *game;
    Attempt *earlier; /* of the same entrant */
    Optional time_ms;
    const char *disqualified; /* the reason, or NULL */
};

typedef enum { GAME_RUNNING, GAME_ENDED, GAME_INTERRUPTED } EventGameState;

/* One game of the event. */
struct EventGame {
    const char *run;
    const char *maze;
    uint32_t stage;
    EventGameState state;
    Date began;
    uint32_t ended_as; /* the number of that fact */
    Attempt *attempts;
    uint32_t attempt_count;
    EventGame *next; /* in the same stage */
};

/* One maze of a time attack, one heat, or one match. */
typedef struct {
    EventGame *first, *last;
    uint32_t running;
    bool over;
    Date due;        /* a heat's start, or the deadline for a match's next game */
    uint32_t reruns; /* of a heat that was interrupted */

    Entrant *sides[2]; /* NULL for a bye, or while an earlier match is undecided */
    bool checked_in[2];
    uint32_t wins[2];
    Entrant *winner;
    Entrant *walked_over; /* who won because the deadline passed */
} Stage;

typedef struct {
    Pool pool;
    EventPlan plan;
    Settings settings;
    Optional closes; /* with its extensions */
    bool closed;
    Date closed_at;
    uint32_t fact_count;

    Entrant *entrants[MAX_ENTRANTS];
    uint32_t entrant_count;
    HashMap entrants_by_key;
    Stage *stages;
    uint32_t stage_count;
    EventGame **games; /* in the order in which they began */
    size_t game_count;
    size_t game_capacity;
    HashMap games_by_run;
    uint32_t running;
} Event;

/* On success, pair with event_free. */
bool event_init(Event *event, const EventPlan *plan, Problem *problem);
void event_free(Event *event);

/* The only way an event changes. A fact that breaks the event's rules is refused, and changes
 * nothing. */
bool event_apply(Event *event, const Fact *fact, Problem *problem);

/* These are NULL when there is none. */
Entrant *event_entrant(const Event *event, const char *name);
Attempt *event_game_attempt(const EventGame *game, const Entrant *entrant);

static inline EventGame *event_game(const Event *event, const char *run) {
    return run ? hash_map_get(&event->games_by_run, run) : NULL;
}

/* The time that counts. */
static inline Optional attempt_time(const Attempt *attempt) {
    return attempt->game->state == GAME_ENDED && !attempt->disqualified ? attempt->time_ms
                                                                        : (Optional){0};
}

typedef enum {
    MAY_PLAY,
    MAY_PLAY_LATER,
    MAY_NOT_PLAY,
} Permission;

/* Whether an entrant, who is NULL before entering, can check in or start an attempt now, and if
 * so in which stage. Set `stage` first to ask for one maze of a time attack. Otherwise says why
 * not. */
Permission event_permits(const Event *event, const Entrant *entrant, Date now, Optional *stage,
                         Problem *problem);

/* Whether every heat or match is over. */
bool event_is_complete(const Event *event);

/* Begins making the maze of the next game in this stage. `entrant` is any one of its racers. */
void event_begin_maze(const Event *event, const char *secret, uint32_t stage,
                      const Entrant *entrant, Setup *setup);

typedef DigestText Commitment;

/* The SHA-256 of the secret's text, in hexadecimal. */
Commitment commitment_to(const char *secret);

typedef struct {
    char text[48];
} StageName;

/* "maze 2", "heat 3", "semi-final 1". */
StageName event_stage_name(const Event *event, uint32_t stage);
