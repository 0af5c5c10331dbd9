#include "protocol/messages.h"

#include <stdio.h>

const char *const PHASE_NAMES[PHASE_COUNT] = {"lobby", "preparing", "countdown", "racing",
                                              "results"};
const char *const EVENT_STATE_NAMES[EVENT_STATES] = {"upcoming", "open", "closing", "closed"};
const char *const RUN_STATUS_NAMES[RUN_STATUSES] = {"running", "finished", "unfinished",
                                                    "interrupted", "disqualified"};

ChallengeText challenge_text(const Challenge *challenge, const DigestText *fingerprint) {
    ChallengeText result;
    snprintf(result.text, sizeof result.text, "mazerace hello %s %s%s%s",
             challenge->server ? challenge->server : "", challenge->nonce,
             fingerprint->text[0] ? " " : "", fingerprint->text);
    return result;
}
