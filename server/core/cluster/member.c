#include "server/core/cluster/member.h"

#include "protocol/fields.h"
#include "server/core/cluster/rows.h"

const MessageSchema SERVER_STATUS_SCHEMA = {"status", .body = &RECORD_OF(ServerStatus)};
