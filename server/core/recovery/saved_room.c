#include "server/core/recovery/saved_room.h"

#include "protocol/fields.h"
#include "server/core/recovery/rows.h"

const MessageSchema SAVED_ROOM_SCHEMA = {"room", .body = &RECORD_OF(SavedRoom)};
const MessageSchema SAVED_PIECE_SCHEMA = {"piece", .body = &RECORD_OF(SavedPiece)};
