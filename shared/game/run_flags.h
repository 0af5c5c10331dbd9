/* Flags for a first sight run that a person is unlikely to have made. A flag only asks a moderator
 * to look. docs/reference/moderation.md says what the thresholds rest on. */
#pragma once

#include "base/problem.h"
#include "game/trial.h"

typedef enum { FLAG_NO_LOOK, FLAG_NO_HESITATION, RUN_FLAG_COUNT } RunFlag;
extern const char *const RUN_FLAG_NAMES[RUN_FLAG_COUNT];

#define FLAGS_ACCUSE_NOBODY "A flag is automatic and proves nothing. A moderator has yet to look."

/* A bit for each RunFlag. The database keeps these. */
typedef uint32_t RunFlags;

/* All zeroes is a racer who has not moved. */
typedef struct {
    uint32_t junctions; /* passed; one counts again at each visit */
    bool is_at_junction;
    bool has_erred;
    bool opened_at_once; /* The first junctions took no time and no wrong turn. */
} Pacing;

/* Takes the racer after each of their accepted steps, and their trial once it has followed it. */
void pacing_follow(Pacing *pacing, const Maze *maze, const Rules *rules, const Racer *racer,
                   const Trial *trial);

/* A racer who has not finished gets none. */
RunFlags pacing_flags(const Pacing *pacing, const Rules *rules, const Racer *racer);

/* Returns a sentence for each flag. */
Problem run_flags_explain(RunFlags flags);
