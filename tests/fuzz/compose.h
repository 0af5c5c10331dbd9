/* Requests built through the schema's tables, from values that a server is likely to take. */
#pragma once

#include "base/pool.h"
#include "protocol/schema.h"
#include "tests/fuzz/script.h"

#define ADMIN_TOKEN "the-admin-token-of-the-fuzzer"

typedef enum {
    HEARD_ROOM,
    HEARD_EVENT,
    HEARD_RUN,
    HEARD_SESSION,
    HEARD_INVITATION,
    HEARD_MAZE,
    HEARD_KINDS
} HeardKind;

/* What the server drew at random and then told someone: the latest first. All zeroes to begin. */
typedef struct {
    char words[HEARD_KINDS][4][72];
    Date date;
} Heard;

void heard_note(Heard *heard, const Message *reply);

/* Any request. What it points to is static, or in `heard` or the pool. */
Message compose_any(Script *script, const Heard *heard, Pool *pool);

/* One of the few sound requests that lead into rooms, games and events. */
Message compose_usual(Script *script, const Heard *heard, Pool *pool);
