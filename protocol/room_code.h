/* Room codes: six characters that cannot be misread or misheard for each other. */
#pragma once

#include "base/random.h"
#include "protocol/messages.h"

typedef struct {
    char text[ROOM_CODE_LENGTH + 1];
} RoomCode;

RoomCode room_code_draw(Random *random);

/* Takes either case, and skips spaces and dashes. */
bool room_code_parse(const char *text, RoomCode *code, Problem *problem);
