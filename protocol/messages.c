#include "protocol/messages.h"

#include <stdio.h>

const char *const PHASE_NAMES[PHASE_COUNT] = {"lobby", "preparing", "countdown", "racing",
                                              "results"};

ChallengeText challenge_text(const Challenge *challenge) {
    ChallengeText result;
    snprintf(result.text, sizeof result.text, "mazerace hello %s %s",
             challenge->server ? challenge->server : "", challenge->nonce);
    return result;
}
