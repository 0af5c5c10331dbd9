/* An event as a function of its plan and its facts, with no clock of its own. The server runs
 * events with it, and `event verify` checks them with it. */
#pragma once

#include "base/lookup.h"
#include "base/token.h"
#include "event/fact.h"
#include "event/plan.h"
#include "game/setup.h"

enum { MAX_BOUTS = 200000 };

typedef struct Bout Bout;
typedef struct Attempt Attempt;

typedef struct {
    const char *name;
    uint32_t index; /* in the order of entry, which is also the seeding */
    Attempt *last_attempt;
    uint32_t *granted; /* for each maze of a time attack */
} Competitor;

/* One competitor's part in a bout. */
struct Attempt {
    Competitor *competitor;
    const Bout *bout;
    Attempt *earlier; /* of the same competitor */
    Optional time_ms;
    const char *disqualified; /* the reason, or NULL */
};

typedef enum { BOUT_RUNNING, BOUT_ENDED, BOUT_INTERRUPTED } BoutState;

/* One game of the event. */
struct Bout {
    const char *run;
    const char *maze;
    uint32_t stage;
    BoutState state;
    Date began;
    uint32_t ended_as; /* the number of that fact */
    Attempt *attempts;
    uint32_t attempt_count;
    Bout *next; /* in the same stage */
};

/* One maze of a time attack, one heat, or one match. */
typedef struct {
    Bout *first, *last;
    uint32_t running;
    bool over;
    Date due;        /* a heat's start, or the deadline for a match's next game */
    uint32_t reruns; /* of a heat that was interrupted */

    Competitor *sides[2]; /* NULL for a bye, or while an earlier match is undecided */
    bool checked_in[2];
    uint32_t wins[2];
    Competitor *winner;
    Competitor *walked_over; /* who won because the deadline passed */
} Stage;

typedef struct {
    Pool pool;
    EventPlan plan;
    Settings settings;
    Optional closes; /* with its extensions */
    bool closed;
    Date closed_at;
    uint32_t fact_count;

    Competitor *competitors[MAX_ENTRANTS];
    uint32_t competitor_count;
    Lookup competitors_by_key;
    Stage *stages;
    uint32_t stage_count;
    Bout **bouts; /* in the order in which they began */
    size_t bout_count;
    size_t bout_capacity;
    Lookup bouts_by_run;
    uint32_t running;
} Event;

/* On success, pair with event_free. */
bool event_init(Event *event, const EventPlan *plan, Problem *problem);
void event_free(Event *event);

/* The only way an event changes. A fact that breaks the event's rules is refused, and changes
 * nothing. */
bool event_apply(Event *event, const Fact *fact, Problem *problem);

/* These are NULL when there is none. */
Competitor *event_competitor(const Event *event, const char *name);
Attempt *bout_attempt(const Bout *bout, const Competitor *competitor);

static inline Bout *event_bout(const Event *event, const char *run) {
    return run ? lookup_get(&event->bouts_by_run, run) : NULL;
}

/* The time that counts. */
static inline Optional attempt_time(const Attempt *attempt) {
    return attempt->bout->state == BOUT_ENDED && !attempt->disqualified ? attempt->time_ms
                                                                        : (Optional){0};
}

typedef enum {
    MAY_PLAY,
    MAY_PLAY_LATER,
    MAY_NOT_PLAY,
} Permission;

/* Whether a competitor, who is NULL before entering, can check in or start an attempt now, and if
 * so in which stage. Set `stage` first to ask for one maze of a time attack. Otherwise says why
 * not. */
Permission event_permits(const Event *event, const Competitor *competitor, Date now,
                         Optional *stage, Problem *problem);

/* Whether every heat or match is over. */
bool event_is_complete(const Event *event);

/* Begins making the maze of the next bout in this stage. `competitor` is any one of its racers. */
void event_begin_maze(const Event *event, const char *secret, uint32_t stage,
                      const Competitor *competitor, Setup *setup);

typedef DigestText Commitment;

/* The SHA-256 of the secret's text, in hexadecimal. */
Commitment commitment_to(const char *secret);

typedef struct {
    char text[48];
} StageName;

/* "maze 2", "heat 3", "semi-final 1". */
StageName event_stage_name(const Event *event, uint32_t stage);
