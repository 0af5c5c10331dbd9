/* The bodies of the messages about competitions, and of the host's tools. */
#pragma once

#include "event/event.h"

enum {
    STANDINGS_PER_PAGE = 100,
    EVENT_LOG_PIECE_BYTES = 128 * 1024,
    REPORT_MAX_ROWS = 500,
    REPORT_MAX_COLUMNS = 16
};

typedef enum { EVENT_UPCOMING, EVENT_OPEN, EVENT_CLOSING, EVENT_CLOSED, EVENT_STATES } EventState;
extern const char *const EVENT_STATE_NAMES[EVENT_STATES];

typedef enum {
    RUN_RUNNING,
    RUN_FINISHED,
    RUN_UNFINISHED,
    RUN_INTERRUPTED,
    RUN_DISQUALIFIED,
    RUN_STATUSES
} RunStatus;
extern const char *const RUN_STATUS_NAMES[RUN_STATUSES];

/* All requests about one event have this body. Each uses only some of the fields. */
typedef struct {
    const char *event; /* its ID, or the start of it */
    Optional stage;
    Optional practice;
    Optional offset;
    Optional skip;
    const char *name;
    const char *run;
    Optional seconds;
    const char *reason;
} EventRequest;

typedef struct {
    const char *name;
    const char *code; /* NULL in a roster, and for a name that was claimed already */
} RosterEntry;

typedef struct {
    uint32_t offset;
    const RosterEntry *names;
    uint32_t names_count;
} RosterPart;

typedef struct {
    const char *id;
    const char *commitment;
    const RosterEntry *invitations;
    uint32_t invitations_count;
} EventCreated;

/* The members from `entered` on are about the player who asked. */
typedef struct {
    const char *id;
    const char *name;
    uint32_t format;
    uint32_t state;
    Date opens;
    Optional closes;
    uint32_t entrants;
    const char *leader;
    Optional due; /* the next heat's start, or the deadline of your match */
    bool entered;
    bool can_play;
    const char *why_not;
    Optional stage; /* that you would play */
    Optional attempts_left;
    Optional place;
} EventSummary;

typedef struct {
    uint32_t offset;
    uint32_t total;
    const EventSummary *events;
    uint32_t events_count;
} EventList;

typedef struct {
    Optional time_ms;
    const char *run;
    Optional place;
    Optional attempts_left;
} StageResult;

typedef struct {
    Optional place;
    const char *name;
    uint32_t attempts;
    Optional finishes;
    Optional total_ms;
    Optional points;
    const char *note;
    const StageResult *stages;
    uint32_t stages_count;
} StandingRow;

typedef struct {
    const char *name; /* NULL for a bye, or while it is not known */
    Optional seed;
    uint32_t wins;
    bool checked_in;
} MatchSide;

typedef struct {
    const char *title;
    uint32_t round;
    const MatchSide *sides;
    uint32_t sides_count;
    Optional winner; /* a side */
    bool walkover;
    bool live;
    Optional due;
} MatchInfo;

typedef struct {
    Date starts;
    bool over;
    bool live;
} HeatInfo;

typedef struct {
    EventSummary summary;
    EventPlan plan;
    const char *commitment;
    const char *secret;
    bool hidden; /* others' times are hidden */
    uint32_t offset;
    const StandingRow *standings;
    uint32_t standings_count;
    const StandingRow *own; /* none or one */
    uint32_t own_count;
    const HeatInfo *heats;
    uint32_t heats_count;
    const MatchInfo *matches;
    uint32_t matches_count;
} EventPage;

typedef struct {
    const char *run;
    const char *name;
    uint32_t stage;
    const char *title;
    Date date;
    uint32_t status;
    Optional time_ms;
    const char *reason;
    const char *maze;
} EventRun;

typedef struct {
    uint32_t offset;
    uint32_t total;
    const EventRun *runs;
    uint32_t runs_count;
} EventRuns;

/* A piece of the stream of facts and replays. `offset` and `skip` ask for the next, if any. */
typedef struct {
    const uint8_t *bytes;
    uint32_t bytes_count;
    Optional offset;
    uint32_t skip;
} EventLog;

/* All the admin_ requests have this body. Each uses only some of the fields. */
typedef struct {
    const char *name;
    const char *address;
    const char *room;
    const char *role;
    const char *text;
    Optional seconds;
    Optional offset;
} AdminRequest;

/* Either text or a number, or neither. */
typedef struct {
    const char *text;
    Optional number;
} ReportCell;

/* The answer to the host or an organiser: a sentence, a table, or both. */
typedef struct {
    const char *text;
    const ReportCell *columns;
    uint32_t columns_count;
    const ReportCell *cells; /* row by row */
    uint32_t cells_count;
    Optional next; /* the offset of the next page */
} Report;
