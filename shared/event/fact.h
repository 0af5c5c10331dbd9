/* One thing that happened in an event. The plan and the facts are all that is stored or published:
 * schedule, attempts, bracket and standings follow from them. */
#pragma once

#include "event/plan.h"

typedef enum {
    FACT_ENTERED,      /* name; after a draw, it begins the list of entrants anew */
    FACT_DRAWN,        /* the matches or the heats' racers, seeded in the order of entry */
    FACT_CHECKED_IN,   /* name, stage */
    FACT_BEGAN,        /* run, stage, maze, racers */
    FACT_ENDED,        /* run, racers with their times */
    FACT_HEAT_OVER,    /* stage */
    FACT_WALKOVER,     /* name, stage; reason, if both were absent */
    FACT_RESUMED,      /* the server started again, so every game under way is void */
    FACT_EXTENDED,     /* seconds, by */
    FACT_GRANTED,      /* name, stage, by */
    FACT_DISQUALIFIED, /* run, name, reason, by */
    FACT_REINSTATED,   /* run, name, by */
    FACT_CLOSED,       /* reason; by, unless it ended by itself */
    /* The first release knows none of the rest. */
    FACT_WITHDREW,    /* name; by and perhaps a reason, if an organiser did it */
    FACT_ADDED,       /* name; by and perhaps replaces, unless they signed up */
    FACT_EXCLUDED,    /* name, reason, by: the person is disqualified */
    FACT_READMITTED,  /* name, by */
    FACT_EDITED,      /* plan, by */
    FACT_AWARDED,     /* name, stage, reason, by */
    FACT_REPLAYED,    /* stage, reason, by: the match starts again */
    FACT_PAUSED,      /* stage, by */
    FACT_UNPAUSED,    /* stage, by */
    FACT_HELD,        /* by: the draw waits for the organiser */
    FACT_RELEASED,    /* by */
    FACT_WATCHED,     /* by, who was shown a replay before the close */
    FACT_CONTINUED,   /* the server started again, and the games under way go on */
    FACT_INTERRUPTED, /* run: after a restart, that game could not go on, and is void */
    FACT_KINDS
} FactKind;
extern const char *const FACT_NAMES[FACT_KINDS];

typedef struct {
    const char *name;
    Optional time_ms;
    Optional over_ssh;
} FactRacer;

typedef struct {
    uint32_t kind;
    Date date;
    const char *name;
    Optional stage; /* from 0: a time attack's maze, a heat, or a match */
    const char *run;
    const char *maze;
    const FactRacer *racers;
    uint32_t racers_count;
    Optional seconds;
    const char *reason;
    const char *by;
    const char *replaces;
    const EventPlan *plan;
    Optional outage_ms;
} Fact;

/* Whether it is a ruling that can change who won a match. */
static inline bool fact_rules_on_result(const Fact *fact) {
    return fact->kind == FACT_DISQUALIFIED || fact->kind == FACT_REINSTATED ||
           fact->kind == FACT_AWARDED || fact->kind == FACT_REPLAYED;
}
