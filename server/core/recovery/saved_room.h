/* A room as the store keeps it: its state, and the pieces of its round's journal. */
#pragma once

#include "protocol/replay.h"
#include "protocol/schema.h"
#include "server/core/room/room.h"

/* clang-format off */
#include "protocol/bodies/structs_begin.h"
#include "server/core/recovery/rows.h"
#include "protocol/bodies/structs_end.h"
/* clang-format on */

extern const MessageSchema SAVED_ROOM_SCHEMA, SAVED_PIECE_SCHEMA;
