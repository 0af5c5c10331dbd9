/* One server of a cluster, as the others last heard of it. */
#pragma once

#include "protocol/schema.h"
#include "server/core/runtime/store_job.h"

/* clang-format off */
#include "protocol/bodies/structs_begin.h"
#include "server/core/cluster/rows.h"
#include "protocol/bodies/structs_end.h"
/* clang-format on */

extern const MessageSchema SERVER_STATUS_SCHEMA;

typedef struct {
    ServerId id;
    uint32_t silent_ms; /* since it last renewed its lease */
    ServerStatus status;
    void *arena;
} Member;

/* A server that is late is probably dead, though it still has its lease. */
static inline bool member_is_responsive(const Member *member) {
    enum { LATE_MS = 1500 };
    return member->silent_ms < LATE_MS;
}
